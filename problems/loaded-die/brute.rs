//! Reference: always pairs the face that needs least with the one that needs most.
//!
//! Its cards differ from the solution's, and the checker accepts both. O(n log n).

use proconio::{fastout, input};
use std::collections::BTreeSet;

#[fastout]
fn main() {
    input! { weights: [u64] }
    let n = weights.len() as u64;
    let total: u64 = weights.iter().sum();
    let mut needs: BTreeSet<(u64, u64)> = weights.iter().map(|w| w * n).zip(1..).collect();
    while let Some((least, front)) = needs.pop_first() {
        let mut back = front;
        if let Some((most, face)) = needs.pop_last() {
            needs.insert((most + least - total, face));
            back = face;
        }
        println!("{} {} {}", front, back, least);
    }
}
