//! Reference: tallies all 756,756 deals once, then counts those that meet each query.
//!
//! Deals that look alike share an entry. The entries that meet a condition are kept as a set
//! of bits, so a query is an intersection; one that is asked again is not worked out again.

use itertools::Itertools;
use proconio::{fastout, input, marker::Usize1};
use std::collections::HashMap;

/// The cards of one turn, counted by character and colour.
type Turn = [[u8; 3]; 3];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Condition {
    exact: bool,
    turn: usize,
    who: usize,
    cards: [u8; 3],
}

impl Condition {
    fn holds(&self, deal: &[Turn; 3]) -> bool {
        let held = deal[self.turn][self.who];
        held == self.cards || (!self.exact && (0..3).all(|c| held[c] >= self.cards[c]))
    }

    /// A bit for each entry of the tally, set where the condition holds.
    fn entries(&self, tally: &[([Turn; 3], usize)]) -> Vec<u64> {
        let word = |entries: &[([Turn; 3], usize)]| {
            entries.iter().rfold(0, |word, entry| word << 1 | u64::from(self.holds(&entry.0)))
        };
        tally.chunks(64).map(word).collect()
    }
}

fn colours(cards: &str) -> [u8; 3] {
    ['A', 'B', 'Q'].map(|colour| cards.matches(colour).count() as u8)
}

/// Every draw of five from `pile`: what is drawn and what is left, and in how many ways.
fn draws(pile: Turn) -> HashMap<(Turn, Turn), usize> {
    let kinds = (0..3).cartesian_product(0..3);
    let cards = kinds.flat_map(|(who, c)| vec![(who, c); pile[who][c].into()]);
    let draw = |five: [(usize, usize); 5]| {
        let (mut drawn, mut left) = ([[0; 3]; 3], pile);
        for (who, c) in five {
            drawn[who][c] += 1;
            left[who][c] -= 1;
        }
        (drawn, left)
    };
    cards.array_combinations().map(draw).counts()
}

#[fastout]
fn main() {
    input! {
        decks: [String; 3],
        queries: [(String, [(Usize1, char, String)])],
    }
    let mut tally = Vec::new();
    for ((first, rest), ways) in draws([0, 1, 2].map(|who| colours(&decks[who]))) {
        for ((second, third), more_ways) in draws(rest) {
            tally.push(([first, second, third], ways * more_ways));
        }
    }
    let all: usize = tally.iter().map(|entry| entry.1).sum();
    assert_eq!(all, 756_756);

    let mut meeting = HashMap::new();
    let mut answers = HashMap::new();
    for (mode, conditions) in queries {
        let condition = |(turn, who, cards): (usize, char, String)| Condition {
            exact: mode == "exact",
            turn,
            who: "xyz".find(who).unwrap(),
            cards: colours(&cards),
        };
        let query = conditions.into_iter().map(condition).sorted().dedup().collect_vec();
        let good = *answers.entry(query).or_insert_with_key(|query| {
            let mut set = vec![u64::MAX; tally.len().div_ceil(64)];
            for &condition in query {
                let other = meeting.entry(condition).or_insert_with(|| condition.entries(&tally));
                set.iter_mut().zip(other).for_each(|(word, other)| *word &= *other);
            }
            let mut good = 0;
            for (mut word, entries) in set.into_iter().zip(tally.chunks(64)) {
                while word != 0 {
                    good += entries[word.trailing_zeros() as usize].1;
                    word &= word - 1;
                }
            }
            good
        });
        let (mut top, mut bottom) = (good, all);
        for prime in [2, 3, 7, 11, 13] {
            while (top % prime, bottom % prime) == (0, 0) {
                (top, bottom) = (top / prime, bottom / prime);
            }
        }
        println!("{}/{} {:.6}", top, bottom, good as f64 / all as f64);
    }
}
