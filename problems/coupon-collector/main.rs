//! Coupon collector: the expected number of boxes to go from `have` kinds of coupon to `want`.
//!
//! With k kinds in hand a box brings a new one with chance (n - k) / n, so the wait for it
//! averages n / (n - k). Expected waits add up. O(n).

use proconio::input;

fn main() {
    input! {
        n: u32,
        have: u32,
        want: u32,
    }
    let boxes = (have..want).fold(0.0, |boxes, k| boxes + f64::from(n) / f64::from(n - k));
    println!("{boxes:.6}");
}
