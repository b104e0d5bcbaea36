//! Gambler's ruin: the chance that Ann takes all of Ben's money, and how long the game lasts.
//!
//! With r = q / p, r^(Ann's money) keeps its mean, so she wins with chance
//! (1 - r^a) / (1 - r^(a+b)). Take the side of the better player, where r < 1, so that the powers
//! cannot overflow. Her expected gain, divided by her gain per round, is the length. O(log(a + b)).

use proconio::input;

/// The chance of winning for a player with `own` dollars, who takes most of the rounds.
fn favourite_wins(own: i32, other: i32, percent: i32) -> f64 {
    let r = f64::from(100 - percent) / f64::from(percent);
    (1.0 - r.powi(own)) / (1.0 - r.powi(own + other))
}

fn main() {
    input! {
        a: i32,
        b: i32,
        percent: i32,
    }
    let (stake, pot) = (f64::from(a), f64::from(a + b));
    let chance = match percent {
        50 => stake / pot,
        51..=100 => favourite_wins(a, b, percent),
        _ => 1.0 - favourite_wins(b, a, 100 - percent),
    };
    let rounds = match percent {
        50 => stake * (pot - stake),
        _ => (chance * pot - stake) * 100.0 / f64::from(2 * percent - 100),
    };
    println!("{chance:.6} {rounds:.6}");
}
