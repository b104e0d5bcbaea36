//! Starts an hour at each record, and adds up the records inside it.

use std::io::Read;

fn split<T: std::str::FromStr>(text: &str, marks: &str) -> Vec<T> {
    let parts = text.split(|c| marks.contains(c)).map(str::trim).filter(|s| !s.is_empty());
    parts.map(|s| s.parse().ok().unwrap()).collect()
}

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    let numbers: Vec<i64> = split(&input, ":/\n");
    let records: Vec<_> = numbers.chunks(3).map(|it| (60 * it[0] + it[1], it[2])).collect();
    let hour_from = |start: i64| -> i64 {
        records.iter().filter(|it| (it.0 - start).rem_euclid(1440) < 60).map(|it| it.1).sum()
    };
    println!("{}", records.iter().map(|it| hour_from(it.0)).max().unwrap());
}
