//! Reference: the chance of each number of wins, updated spin by spin.
//!
//! Chances below 1e-18 are dropped from both ends, which loses under 1e-12 in all and
//! keeps a few thousand entries instead of 100,000. O(plays^1.5).

use proconio::input;

const NEGLIGIBLE: f64 = 1e-18;

fn main() {
    input! {
        slots: usize,
        payout: usize,
        plays: usize,
        side: usize,
    }
    let win = 1.0 / slots as f64;
    let mut fewest = 0; // `chances[i]` is the chance of `fewest + i` wins.
    let mut chances = vec![1.0];
    for _ in 0..plays {
        let mut next = Vec::with_capacity(chances.len() + 1);
        next.push(chances[0] * (1.0 - win));
        next.extend(chances.windows(2).map(|pair| pair[0] * win + pair[1] * (1.0 - win)));
        next.push(chances[chances.len() - 1] * win);
        if next[next.len() - 1] < NEGLIGIBLE {
            next.pop();
        }
        if next[0] < NEGLIGIBLE {
            next.remove(0);
            fewest += 1;
        }
        chances = next;
    }
    let (mut not_behind, mut back) = (0.0, 0.0);
    for (wins, chance) in (fewest..).zip(chances) {
        let mut money = wins * (payout + 1);
        if money >= plays {
            not_behind += chance;
            money += 2 * side;
        }
        back += chance * money as f64;
    }
    println!("{not_behind:.6} {back:.6} {:.6}", back - (plays + side) as f64);
}
