//! Wrong: multiplies the chances of a query's conditions.
//!
//! They are not independent: a card dealt in one turn is missing from the others, and the
//! characters compete for a turn's five places. Queries of one condition come out right.

use itertools::iproduct;
use proconio::{fastout, input};

fn choose(n: u128, k: u128) -> u128 {
    (0..k).fold(1, |ways, i| ways * (n - i) / (i + 1))
}

fn colours(cards: &str) -> [u128; 3] {
    ['A', 'B', 'Q'].map(|colour| cards.matches(colour).count() as u128)
}

#[fastout]
fn main() {
    input! {
        decks: [String; 3],
        queries: [(String, [(u8, char, String)])],
    }
    for (mode, conditions) in queries {
        let (mut good, mut all) = (1, 1);
        for (_, who, cards) in conditions {
            let [a, b, q] = colours(&decks["xyz".find(who).unwrap()]);
            let want = colours(&cards);
            good *= iproduct!(want[0]..=a, want[1]..=b, want[2]..=q)
                .filter(|&(i, j, k)| mode == "atleast" || [i, j, k] == want)
                .map(|(i, j, k)| {
                    choose(a, i) * choose(b, j) * choose(q, k) * choose(10, 5 - i - j - k)
                })
                .sum::<u128>();
            all *= choose(15, 5);
        }
        let (mut common, mut rest) = (good, all);
        while rest > 0 {
            (common, rest) = (rest, common % rest);
        }
        println!("{}/{} {:.6}", good / common, all / common, good as f64 / all as f64);
    }
}
