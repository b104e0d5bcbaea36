//! Reference: the best play, found backwards from the last offer, with no rule assumed.
//!
//! Offer k is a record with chance 1 / k, and a record there is the best of all with chance
//! k / n. Take it if that is at least the chance of winning by going on. O(n).

use proconio::input;

fn main() {
    input! { n: u32 }
    let (mut passed, mut going_on) = (0, 0.0);
    for k in (1..=n).rev() {
        let taking = f64::from(k) / f64::from(n);
        if taking >= going_on {
            going_on += (taking - going_on) / f64::from(k);
        } else {
            passed += 1;
        }
    }
    println!("{passed} {going_on:.6}");
}
