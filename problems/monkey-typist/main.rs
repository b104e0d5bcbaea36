//! Monkey typist: the expected number of random keystrokes until a phrase appears.
//!
//! Before each key a new gambler bets 1 at fair odds that the phrase starts there, and lets it
//! ride. So the expected total staked, one a key, equals what they hold at the end: 27^k for
//! each k such that the phrase ends with its own first k characters. O(length²) a phrase.

use std::io::{stdin, BufRead};

const KEYS: u64 = 27;
const MODULUS: u64 = 1_000_000_007;

fn main() {
    for line in stdin().lock().lines().skip(1) {
        let phrase = line.unwrap();
        let mut keystrokes = 0;
        for k in (1..=phrase.len()).rev() {
            keystrokes = (keystrokes + u64::from(phrase.ends_with(&phrase[..k]))) * KEYS % MODULUS;
        }
        println!("{keystrokes}");
    }
}
