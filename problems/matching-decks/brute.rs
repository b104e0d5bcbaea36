//! Reference: builds every shuffle rank by rank, with no inclusion and exclusion.
//!
//! The state is the matches so far and the number of cards still unplaced, which equals the
//! number of places still empty. Some of a new rank's cards take its own places, some take older
//! empty places, and some older cards take its places. O(n² × ranks × copies³).

use itertools::{iproduct, Itertools};
use proconio::input;

const MODULUS: u64 = 1_000_000_007;

/// The ways to make `k` pairs between `a` cards and `b` places.
fn pairings(a: usize, b: usize, k: usize) -> u64 {
    let ways = (0..k).fold(1, |ways, i| ways * ((a - i) * (b - i)) as u128 / (i + 1) as u128);
    (ways % u128::from(MODULUS)) as u64
}

fn main() {
    input! { copies: [usize] }
    let n: usize = copies.iter().sum();
    let mut ways = vec![vec![0; n + 1]; n + 1]; // By cards unplaced, then by matches.
    ways[0][0] = 1;
    let mut seen = 0;
    for c in copies {
        let mut next = vec![vec![0; n + 1]; n + 1];
        // The ranks to come must have a place for every card left over.
        for (open, own) in iproduct!(0..=seen.min(n - seen), 0..=c) {
            let crossings = (0..=open.min(c - own)).map(|k| (k, pairings(c - own, open, k)));
            let inside = pairings(c, c, own);
            for ((out, a), (back, b)) in iproduct!(crossings.clone(), crossings.collect_vec()) {
                let choices = inside * a % MODULUS * b % MODULUS;
                let row = &mut next[open + c - own - out - back][own..];
                for (to, from) in row.iter_mut().zip(&ways[open][..=seen - open]) {
                    *to = (*to + from * choices) % MODULUS;
                }
            }
        }
        ways = next;
        seen += c;
    }
    println!("{}", ways[0].iter().join(" "));
}
