//! Reference: goes through all 756,756 deals and tallies what the character holds.
//!
//! A set of cards is a mask of 15 bits, of which the lowest five are the character's.

use itertools::Itertools;
use proconio::input;
use std::collections::BTreeMap;

const OWN: usize = 0b11111;
const COLOURS: [&str; 3] = ["A", "B", "Q"];

fn main() {
    input! {
        deck: String,
        turns: usize,
    }
    let mut tally = [[0; OWN + 1]; OWN + 1];
    let picks: Vec<[usize; 5]> = (0..10).array_combinations().collect();
    let cards = (0..15).map(|card| 1 << card);
    for five in cards.clone().combinations(5) {
        let first: usize = five.iter().sum();
        let rest = cards.clone().filter(|card| card & first == 0).collect_vec();
        for pick in &picks {
            let second: usize = pick.iter().map(|&i| rest[i]).sum();
            tally[first & OWN][second & OWN] += 1;
        }
    }
    let hand = |set: usize| {
        COLOURS.map(|colour| deck.match_indices(colour).filter(|at| set >> at.0 & 1 == 1).count())
    };
    let mut table = BTreeMap::new();
    for (first, second) in (0..=OWN).cartesian_product(0..=OWN) {
        if tally[first][second] > 0 {
            let hands = [first, second, OWN - first - second].map(hand);
            *table.entry(hands[..turns].to_vec()).or_insert(0) += tally[first][second];
        }
    }
    let all: u32 = table.values().sum();
    assert_eq!(all, 756_756);
    for (hands, good) in table {
        for hand in hands {
            let cards = (0..3).map(|c| COLOURS[c].repeat(hand[c])).join("");
            print!("{} ", if cards.is_empty() { "0" } else { &cards });
        }
        let (mut top, mut bottom) = (good, all);
        for prime in [2, 3, 7, 11, 13] {
            while (top % prime, bottom % prime) == (0, 0) {
                (top, bottom) = (top / prime, bottom / prime);
            }
        }
        println!("{top}/{bottom} {:.6}", f64::from(good) / f64::from(all));
    }
}
