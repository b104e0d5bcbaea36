//! Wrong: takes each overlap off twice, which is too much where three shifts meet.

use std::io::Read;

fn split<T: std::str::FromStr>(text: &str, marks: &str) -> Vec<T> {
    let parts = text.split(|c| marks.contains(c)).map(str::trim).filter(|s| !s.is_empty());
    parts.map(|s| s.parse().ok().unwrap()).collect()
}

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    let ends: Vec<i64> = split(&input, "[],");
    let mut changes: Vec<_> = ends.iter().zip([1, -1].iter().cycle()).collect();
    changes.sort_unstable();
    let (mut on_duty, mut alone) = (0, 0);
    for pair in changes.windows(2) {
        on_duty += pair[0].1;
        if on_duty > 0 {
            alone += (2 - on_duty) * (pair[1].0 - pair[0].0);
        }
    }
    println!("{}", alone);
}
