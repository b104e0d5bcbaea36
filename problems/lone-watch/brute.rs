//! Counts the shifts that cover each gap between two times of the input.

use std::io::Read;

fn split<T: std::str::FromStr>(text: &str, marks: &str) -> Vec<T> {
    let parts = text.split(|c| marks.contains(c)).map(str::trim).filter(|s| !s.is_empty());
    parts.map(|s| s.parse().ok().unwrap()).collect()
}

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    let ends: Vec<i64> = split(&input, "[],");
    let mut times = ends.clone();
    times.sort_unstable();
    let covering = |time| ends.chunks(2).filter(|it| it[0] <= time && time < it[1]).count();
    let gaps = times.windows(2).filter(|gap| covering(gap[0]) == 1);
    println!("{}", gaps.map(|gap| gap[1] - gap[0]).sum::<i64>());
}
