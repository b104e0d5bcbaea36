//! Wrong: the battery in the middle may be paired with itself.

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
    while weakest <= strongest && strongest > 0 {
        if charges[weakest] + charges[strongest] >= need {
            torches += 1;
            strongest -= 1;
        }
        weakest += 1;
    }
    println!("{}", torches);
}
