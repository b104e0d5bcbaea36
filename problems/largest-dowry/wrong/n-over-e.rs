//! Wrong: passes n / e offers, rounded.
//!
//! That is the limit for large n, and it is often off by one.

use proconio::input;

fn main() {
    input! { n: u32 }
    let passed = (f64::from(n) / std::f64::consts::E).round() as u32;
    let wins: f64 = (passed + 1..n).map(|k| f64::from(passed) / f64::from(k)).sum();
    println!("{passed} {:.6}", (1.0 + wins) / f64::from(n));
}
