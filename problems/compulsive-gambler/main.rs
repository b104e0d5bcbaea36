//! Compulsive gambler: Brown's prospects at the wheel, with a side bet on not being behind.
//!
//! Wins are binomial, and each returns `payout + 1` against `plays` staked in all. The first
//! term underflows on a long evening, so step from term to term in logarithms; dividing by
//! the terms' total cancels the rounding that builds up on the way. O(plays).

use proconio::input;

fn main() {
    input! {
        slots: f64,
        payout: f64,
        plays: f64,
        side: f64,
    }
    let mut log_term = plays * (1.0 - 1.0 / slots).ln();
    let (mut enough, mut total) = (0.0, 0.0);
    for wins in (0..=plays as u32).map(f64::from) {
        let term = log_term.exp();
        total += term;
        if wins * (payout + 1.0) >= plays {
            enough += term;
        }
        log_term += ((plays - wins) / (wins + 1.0) / (slots - 1.0)).ln();
    }
    let chance = enough / total;
    let back = plays * (payout + 1.0) / slots + 2.0 * side * chance;
    let gain = back - plays - side;
    println!("{chance:.6} {back:.6} {gain:.6}");
}
