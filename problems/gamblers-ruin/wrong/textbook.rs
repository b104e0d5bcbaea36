//! Wrong: the textbook formula, whoever is the favourite.
//!
//! When Ann is the weaker player r exceeds 1, its powers overflow, and ∞ / ∞ is NaN.

use proconio::input;

fn main() {
    input! {
        a: f64,
        b: f64,
        percent: f64,
    }
    if percent == 50.0 {
        println!("{:.6} {:.6}", a / (a + b), a * b);
        return;
    }
    let r = (100.0 - percent) / percent;
    let chance = (1.0 - r.powf(a)) / (1.0 - r.powf(a + b));
    println!("{chance:.6} {:.6}", (chance * (a + b) - a) / (percent / 50.0 - 1.0));
}
