//! Card table: the chance of every sequence of hands that one character can be dealt.
//!
//! The other characters' ten cards act as a fourth colour. A turn takes five of the cards
//! left, and the ways to take a given hand are a product of one binomial per colour.
//! O(1) for each of at most 108 lines.

use itertools::iproduct;
use proconio::input;

fn choose(n: usize, k: usize) -> usize {
    (0..k).fold(1, |ways, i| ways * (n - i) / (i + 1))
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 {
        a
    } else {
        gcd(b, a % b)
    }
}

/// Prints every way to go on from `hands`, whose chance is `ways / all`.
fn deal(turns: usize, left: [usize; 4], hands: &str, ways: usize, all: usize) {
    if turns == 0 {
        let common = gcd(ways, all);
        println!("{hands}{}/{} {:.6}", ways / common, all / common, ways as f64 / all as f64);
        return;
    }
    for (a, b, q) in iproduct!(0..=left[0], 0..=left[1], 0..=left[2]) {
        let others = 5 - a - b - q;
        if others > left[3] {
            continue;
        }
        let (mut rest, mut ways) = (left, ways);
        for (pile, &taken) in rest.iter_mut().zip(&[a, b, q, others]) {
            ways *= choose(*pile, taken);
            *pile -= taken;
        }
        let cards = "A".repeat(a) + &"B".repeat(b) + &"Q".repeat(q);
        let hand = if cards.is_empty() { "0" } else { &cards };
        let all = all * choose(left.iter().sum(), 5);
        deal(turns - 1, rest, &format!("{hands}{hand} "), ways, all);
    }
}

fn main() {
    input! {
        deck: String,
        turns: usize,
    }
    let count = |colour| deck.matches(colour).count();
    deal(turns, [count('A'), count('B'), count('Q'), 10], "", 1, 1);
}
