//! Reference: puts as many coins in each pan as the later weighings can still tell apart.
//!
//! With w weighings left after this one, that is 3^w, or half the suspects if that is fewer.

use proconio::input;

fn main() {
    input! { n: u32 }
    let mut suspects = 1..n + 1;
    while suspects.len() > 1 {
        let count = suspects.end - suspects.start;
        let pan = 3u32.pow((count - 1).ilog(3)).min(count / 2);
        let (left, right) = (suspects.start, suspects.end - pan);
        println!("? {left} {right} {pan}");
        input! { heavier: String }
        suspects = match heavier.as_str() {
            "left" => left..left + pan,
            "right" => right..right + pan,
            _ => left + pan..right,
        };
    }
    println!("! {}", suspects.start);
}
