//! Card deal: the chance that three turns of five cards meet a query's conditions.
//!
//! A deal gives each card a turn. Count each character's 3^5 choices alone, grouped by how
//! many cards fall in turns 1 and 2. Three groups make a deal exactly when both turns add
//! up to five. O(3^5 k + 6^4) a query.

use itertools::{iproduct, Itertools};
use proconio::{fastout, input, marker::Usize1};

const DEALS: usize = 756_756; // 15! / (5! 5! 5!)

/// How many cards of each colour.
type Hand = [usize; 3];

fn hand(cards: &str) -> Hand {
    let count = |colour| cards.bytes().filter(|&card| card == colour).count();
    [count(b'A'), count(b'B'), count(b'Q')]
}

/// The hands that a deck can give in turns 1 to 3, each with its number of ways.
fn splits(deck: &str) -> Vec<([Hand; 3], usize)> {
    let mut splits = vec![[[0; 3]; 3]];
    for colour in deck.chars().filter_map(|card| "ABQ".find(card)) {
        let place = |(mut split, turn): ([Hand; 3], usize)| {
            split[turn][colour] += 1;
            split
        };
        splits = iproduct!(splits, 0..3).map(place).collect();
    }
    splits.into_iter().counts().into_iter().collect()
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 {
        a
    } else {
        gcd(b, a % b)
    }
}

#[fastout]
fn main() {
    input! {
        decks: [String; 3],
        q: usize,
    }
    let splits = decks.iter().map(|deck| splits(deck)).collect_vec();
    for _ in 0..q {
        input! {
            mode: String,
            k: usize,
            conditions: [(Usize1, char, String); k],
        }
        let exact = mode == "exact";
        let mut ways = [[[0; 6]; 6]; 3];
        for (who, name) in "xyz".chars().enumerate() {
            let own = conditions.iter().filter(|condition| condition.1 == name);
            let wanted = own.map(|(turn, _, cards)| (*turn, hand(cards))).collect_vec();
            let meets = |held: Hand, want: Hand| {
                (0..3).all(|c| if exact { held[c] == want[c] } else { held[c] >= want[c] })
            };
            for (split, count) in &splits[who] {
                if wanted.iter().all(|&(turn, want)| meets(split[turn], want)) {
                    let size = |turn: usize| split[turn].iter().sum::<usize>();
                    ways[who][size(0)][size(1)] += count;
                }
            }
        }
        let mut deals = 0;
        for (x1, x2) in iproduct!(0..=5, 0..=5) {
            for (y1, y2) in iproduct!(0..=5 - x1, 0..=5 - x2) {
                deals += ways[0][x1][x2] * ways[1][y1][y2] * ways[2][5 - x1 - y1][5 - x2 - y2];
            }
        }
        let common = gcd(deals, DEALS);
        println!("{}/{} {:.6}", deals / common, DEALS / common, deals as f64 / DEALS as f64);
    }
}
