//! Wrong: waits for `want - have` particular kinds.
//!
//! Any new kinds will do, so this is right only for a full set.

use proconio::input;

fn main() {
    input! {
        n: u32,
        have: u32,
        want: u32,
    }
    let boxes = (1..=want - have).fold(0.0, |boxes, k| boxes + f64::from(n) / f64::from(k));
    println!("{boxes:.6}");
}
