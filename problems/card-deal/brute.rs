//! Reference: tallies all 756,756 deals once, then counts those that meet each query.
//!
//! Deals that look alike share an entry. The entries that meet a condition are kept as a set
//! of bits, so a query is an intersection; one that is asked again is not worked out again.

use itertools::Itertools;
use proconio::{fastout, input, marker::Usize1};
use std::collections::HashMap;

/// Cards counted by character and colour, a hex digit for each, so that piles add and subtract.
type Pile = u64;

fn card(who: usize, colour: usize) -> Pile {
    1 << (4 * (3 * who + colour))
}

fn count(pile: Pile, who: usize, colour: usize) -> u64 {
    (pile >> card(who, colour).ilog2()) & 0xf
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Condition {
    exact: bool,
    turn: usize,
    who: usize,
    cards: [u64; 3],
}

impl Condition {
    fn holds(&self, deal: &[Pile; 3]) -> bool {
        let held = [0, 1, 2].map(|colour| count(deal[self.turn], self.who, colour));
        held == self.cards || (!self.exact && (0..3).all(|c| held[c] >= self.cards[c]))
    }

    /// A bit for each entry of the tally, set where the condition holds.
    fn entries(&self, tally: &[([Pile; 3], usize)]) -> Vec<u64> {
        let word = |entries: &[([Pile; 3], usize)]| {
            entries.iter().rfold(0, |word, entry| word << 1 | u64::from(self.holds(&entry.0)))
        };
        tally.chunks(64).map(word).collect()
    }
}

fn colours(cards: &str) -> [u64; 3] {
    ['A', 'B', 'Q'].map(|colour| cards.matches(colour).count() as u64)
}

/// Every draw of five from `pile`, after its number of ways.
fn draws(pile: Pile) -> impl Iterator<Item = (usize, Pile)> {
    let copies = |(who, colour)| vec![card(who, colour); count(pile, who, colour) as usize];
    let cards = (0..3).cartesian_product(0..3).flat_map(copies).collect_vec();
    let fives = cards.iter().tuple_combinations().map(|(a, b, c, d, e)| a + b + c + d + e);
    fives.sorted_unstable().dedup_with_count()
}

#[fastout]
fn main() {
    input! {
        decks: [String; 3],
        queries: [(String, [(Usize1, char, String)])],
    }
    let mut tally = Vec::new();
    let own = |who: usize| decks[who].chars().map(move |c| card(who, "ABQ".find(c).unwrap()));
    let pile = (0..3).flat_map(own).sum();
    for (ways, first) in draws(pile) {
        for (more_ways, second) in draws(pile - first) {
            tally.push(([first, second, pile - first - second], ways * more_ways));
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
