//! Battery pairs: light the most torches, each with two batteries that add up to `need`.
//!
//! A battery that is too weak beside the strongest is too weak beside any. Otherwise the two may as
//! well go together, as swapping partners keeps both torches lit. O(n log n).

use std::io::Read;

fn split<T: std::str::FromStr>(text: &str, marks: &str) -> Vec<T> {
    let parts = text.split(|c| marks.contains(c)).map(str::trim).filter(|s| !s.is_empty());
    parts.map(|s| s.parse().ok().unwrap()).collect()
}

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    let mut lines = input.lines();
    let mut charges: Vec<i64> = split(lines.next().unwrap(), ",");
    let need: i64 = lines.next().unwrap().trim().parse().unwrap();
    charges.sort_unstable();
    let (mut weakest, mut strongest, mut torches) = (0, charges.len() - 1, 0);
    while weakest < strongest {
        if charges[weakest] + charges[strongest] >= need {
            torches += 1;
            strongest -= 1;
        }
        weakest += 1;
    }
    println!("{}", torches);
}
