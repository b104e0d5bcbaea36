//! Tries every partner for the last battery, or none.

use std::io::Read;

fn split<T: std::str::FromStr>(text: &str, marks: &str) -> Vec<T> {
    let parts = text.split(|c| marks.contains(c)).map(str::trim).filter(|s| !s.is_empty());
    parts.map(|s| s.parse().ok().unwrap()).collect()
}

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    let mut lines = input.lines();
    let charges: Vec<i64> = split(lines.next().unwrap(), ",");
    let need: i64 = lines.next().unwrap().trim().parse().unwrap();
    println!("{}", most(&charges, need));
}

fn most(charges: &[i64], need: i64) -> usize {
    let (last, rest) = match charges.split_last() {
        Some(parts) => parts,
        None => return 0,
    };
    let paired = (0..rest.len()).filter(|&i| rest[i] + last >= need);
    let paired = paired.map(|i| 1 + most(&[&rest[..i], &rest[i + 1..]].concat(), need));
    paired.fold(most(rest, need), usize::max)
}
