//! Wrong: splits the line into words and joins them up again, so a run of blanks becomes one.

use itertools::Itertools;
use std::io::stdin;

fn main() {
    for line in stdin().lines().skip(1) {
        let phrase = line.unwrap().split_whitespace().join(" ");
        let mut keystrokes = 0;
        for k in (1..=phrase.len()).rev() {
            keystrokes += u64::from(phrase.ends_with(&phrase[..k]));
            keystrokes = keystrokes * 27 % 1_000_000_007;
        }
        println!("{keystrokes}");
    }
}
