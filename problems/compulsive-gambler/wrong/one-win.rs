//! Wrong: takes one win to be enough.
//!
//! So it is in the book, with 36 plays at 35 to 1, but only while plays ≤ payout + 1.

use proconio::input;

fn main() {
    input! {
        slots: f64,
        payout: f64,
        plays: f64,
        side: f64,
    }
    let chance = 1.0 - (1.0 - 1.0 / slots).powf(plays);
    let back = plays * (payout + 1.0) / slots + 2.0 * side * chance;
    println!("{chance:.6} {back:.6} {:.6}", back - plays - side);
}
