//! Reference: recursion from the goal backwards, in exact integers.
//!
//! A walk tosses at most 37 coins, so every chance is a whole number of 2^-40ths. O(nm + k).

use proconio::{input, is_stdin_empty};
use std::collections::HashMap;

type Cell = (u32, u32);

const CERTAIN: u64 = 1 << 40;

/// The chance of getting safely from `(x, y)` to `(n, m)`, out of `CERTAIN`.
fn chance((x, y): Cell, (n, m): Cell, known: &mut HashMap<Cell, u64>) -> u64 {
    if let Some(&answer) = known.get(&(x, y)) {
        return answer;
    }
    let mut from = |cell| chance(cell, (n, m), known);
    let answer = match (x < n, y < m) {
        (true, true) => (from((x + 1, y)) + from((x, y + 1))) / 2,
        (true, false) => from((x + 1, y)),
        (false, true) => from((x, y + 1)),
        (false, false) => CERTAIN,
    };
    known.insert((x, y), answer);
    answer
}

fn main() {
    while !is_stdin_empty() {
        input! {
            goal: (u32, u32),
            mushrooms: [(u32, u32)],
        }
        let mut known = mushrooms.into_iter().map(|cell| (cell, 0)).collect();
        let scaled = 100 * chance((1, 1), goal, &mut known);
        let (floor, rest) = (scaled / CERTAIN, scaled % CERTAIN);
        let rounds_up = 2 * rest > CERTAIN || (2 * rest == CERTAIN && floor % 2 == 1);
        let hundredths = floor + u64::from(rounds_up);
        println!("{}.{:02}", hundredths / 100, hundredths % 100);
    }
}
