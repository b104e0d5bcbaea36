//! Loaded die: n two-faced cards that together roll a die with the given weights.
//!
//! Face i needs `n * weight` tickets, and a card holds `total`, the average need. Give a face
//! that needs less a card, and fill it up from a face that needs at least the average. That
//! removes one card and one face, so the average stays. This is Walker's alias method. O(n).

use proconio::{fastout, input};

#[fastout]
fn main() {
    input! {
        n: usize,
        weights: [u64; n],
    }
    let total: u64 = weights.iter().sum();
    let needs = weights.iter().map(|weight| weight * n as u64).zip(1..=n);
    let (mut light, mut heavy): (Vec<_>, Vec<_>) = needs.partition(|face| face.0 < total);
    while let Some((need, face)) = heavy.pop() {
        let (tickets, front) = match light.pop() {
            Some(light_face) => light_face,
            None => {
                println!("{face} {face} {total}");
                continue;
            }
        };
        println!("{front} {face} {tickets}");
        let left = need - (total - tickets);
        let pile = if left < total { &mut light } else { &mut heavy };
        pile.push((left, face));
    }
}
