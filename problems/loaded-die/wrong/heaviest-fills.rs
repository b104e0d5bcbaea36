//! Wrong: fills every card from the heaviest face.
//!
//! That works only when no other face needs more than one card.

use proconio::{fastout, input};

#[fastout]
fn main() {
    input! {
        n: usize,
        weights: [u64; n],
    }
    let total: u64 = weights.iter().sum();
    let heaviest = (0..n).max_by_key(|&face| weights[face]).unwrap();
    for (face, weight) in weights.iter().enumerate() {
        println!("{} {} {}", face + 1, heaviest + 1, total.min(weight * n as u64));
    }
}
