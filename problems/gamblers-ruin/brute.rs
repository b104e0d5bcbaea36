//! Reference: solves the game's linear equations by elimination, from Ann's ruin upwards.
//!
//! From i dollars she reaches i + 1 before ruin with chance `up`, and one or the other happens
//! after `wait` rounds on average. Both follow from their values at i - 1. O(a + b).

use proconio::input;

fn main() {
    input! {
        a: usize,
        b: usize,
        percent: f64,
    }
    let (p, q) = (percent / 100.0, 1.0 - percent / 100.0);
    let (mut up, mut wait) = (0.0, 0.0);
    let (mut chance, mut rounds) = (1.0, 0.0);
    for dollars in 1..a + b {
        // She loses a round and climbs back to try again with chance `q * up`.
        let tries = 1.0 / (1.0 - q * up);
        (up, wait) = (p * tries, (1.0 + q * wait) * tries);
        if dollars >= a {
            rounds += chance * wait;
            chance *= up;
        }
    }
    println!("{chance:.6} {rounds:.6}");
}
