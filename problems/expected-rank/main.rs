//! Expected rank: each candidate's mean place when equal scores are ordered by lot.
//!
//! Those who share a score take the places after everyone above them, each place equally
//! likely, so the mean is the middle one. There are few scores: count them, and format each
//! one's answer only once. O(n + TOP).

use itertools::Itertools;
use proconio::input;

const TOP: usize = 750;

fn main() {
    input! {
        n: usize,
        scores: [usize; n],
    }
    let mut tied = [0; TOP + 1];
    for &score in &scores {
        tied[score] += 1;
    }
    let mut rank = vec![String::new(); TOP + 1];
    let mut above = 0;
    for score in (0..=TOP).rev() {
        rank[score] = format!("{:.1}", f64::from(2 * above + tied[score] + 1) / 2.0);
        above += tied[score];
    }
    println!("{}", scores.iter().map(|&score| &rank[score]).join(" "));
}
