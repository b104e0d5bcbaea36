//! Wrong: no hour runs past midnight.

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
    let busiest = entered.windows(60).map(|hour| hour.iter().sum::<usize>()).max();
    println!("{}", busiest.unwrap());
}
