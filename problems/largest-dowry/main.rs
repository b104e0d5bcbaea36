//! Largest dowry: how many of n offers to let pass before taking the next record.
//!
//! After passing s, offer k + 1 is taken and is the best with chance (1 / n)(s / k): it must be
//! the best, and the best of the first k must be among those passed. Passing one more changes the
//! sum by (1/(s+1) + ... + 1/(n-1) - 1) / n, so pass the fewest for which that is no gain. O(n).

use proconio::input;

fn main() {
    input! { n: u32 }
    let mut passed = n - 1;
    let mut tail = 0.0; // 1 / (passed + 1) + ... + 1 / (n - 1)
    while passed > 0 && tail + 1.0 / f64::from(passed) <= 1.0 {
        tail += 1.0 / f64::from(passed);
        passed -= 1;
    }
    let chance = (1.0 + f64::from(passed) * tail) / f64::from(n);
    println!("{passed} {chance:.6}");
}
