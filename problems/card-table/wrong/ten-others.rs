//! Wrong: takes the other characters' cards to be ten at every turn.
//!
//! The first turn uses some of them up, so only tables of one turn come out right.

use itertools::iproduct;
use proconio::input;

fn choose(n: usize, k: usize) -> usize {
    (0..k).fold(1, |ways, i| ways * (n - i) / (i + 1))
}

fn deal(turns: usize, [a, b, q]: [usize; 3], hands: &str, ways: usize, all: usize) {
    if turns == 0 {
        let (mut common, mut rest) = (ways, all);
        while rest > 0 {
            (common, rest) = (rest, common % rest);
        }
        println!("{hands}{}/{} {:.6}", ways / common, all / common, ways as f64 / all as f64);
        return;
    }
    for (i, j, k) in iproduct!(0..=a, 0..=b, 0..=q) {
        let ways = ways * choose(a, i) * choose(b, j) * choose(q, k) * choose(10, 5 - i - j - k);
        let cards = "A".repeat(i) + &"B".repeat(j) + &"Q".repeat(k);
        let hand = if cards.is_empty() { "0" } else { &cards };
        let all = all * choose(a + b + q + 10, 5);
        deal(turns - 1, [a - i, b - j, q - k], &format!("{hands}{hand} "), ways, all);
    }
}

fn main() {
    input! {
        deck: String,
        turns: usize,
    }
    deal(turns, ['A', 'B', 'Q'].map(|colour| deck.matches(colour).count()), "", 1, 1);
}
