//! Busiest hour: the most people who enter in 60 minutes in a row, on a day that repeats.
//!
//! Two days laid end to end hold every hour, also those that cross midnight. O(n + 60 × 2880).

use std::io::Read;

fn split<T: std::str::FromStr>(text: &str, marks: &str) -> Vec<T> {
    let parts = text.split(|c| marks.contains(c)).map(str::trim).filter(|s| !s.is_empty());
    parts.map(|s| s.parse().ok().unwrap()).collect()
}

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    let mut entered = vec![0; 24 * 60];
    for record in split::<usize>(&input, ":/\n").chunks(3) {
        entered[60 * record[0] + record[1]] += record[2];
    }
    let two_days = entered.repeat(2);
    let busiest = two_days.windows(60).map(|hour| hour.iter().sum::<usize>()).max();
    println!("{}", busiest.unwrap());
}
