//! Reference: sorts the candidates, and averages the places that each score occupies. O(n log n).

use itertools::Itertools;
use proconio::input;
use std::cmp::Reverse;
use std::collections::BTreeMap;

fn main() {
    input! { scores: [u16] }
    let list = scores.iter().sorted_unstable_by_key(|&score| Reverse(score)).zip(1u64..);
    let mut mean = BTreeMap::new();
    for (score, group) in &list.chunk_by(|entry| entry.0) {
        let places = group.map(|entry| entry.1).collect_vec();
        let tenths = 10 * places.iter().sum::<u64>() / places.len() as u64;
        mean.insert(score, format!("{}.{}", tenths / 10, tenths % 10));
    }
    println!("{}", scores.iter().map(|score| &mean[score]).join(" "));
}
