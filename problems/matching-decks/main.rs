//! Matching decks: how many shuffles agree with the sorted deck in exactly m places, for each m.
//!
//! Insisting on k matches within a rank of c cards can be done in C(c, k)² k! ways, and ranks
//! multiply as polynomials. The other cards fall freely, in (n - k)! ways. A shuffle with m matches
//! is so counted C(m, k) times, and substituting x - 1 for x undoes that. O(n²) for n cards.

use itertools::{iproduct, Itertools};
use proconio::input;

const MODULUS: i64 = 1_000_000_007;

fn multiply(a: &[i64], b: &[i64]) -> Vec<i64> {
    let mut product = vec![0; a.len() + b.len() - 1];
    for (i, j) in iproduct!(0..a.len(), 0..b.len()) {
        product[i + j] = (product[i + j] + a[i] * b[j]) % MODULUS;
    }
    product
}

fn main() {
    input! {
        ranks: usize,
        copies: [i64; ranks],
    }
    let mut insisted = vec![1];
    for c in copies {
        let mut ways = vec![1];
        for k in 0..c {
            ways.push(ways[k as usize] * (c - k) * (c - k) / (k + 1));
        }
        insisted = multiply(&insisted, &ways);
    }
    let mut shuffles = vec![insisted.pop().unwrap()];
    let mut factorial = 1;
    for (free, ways) in (1..).zip(insisted.iter().rev()) {
        factorial = factorial * free % MODULUS;
        shuffles = multiply(&shuffles, &[MODULUS - 1, 1]);
        shuffles[0] = (shuffles[0] + ways * factorial) % MODULUS;
    }
    println!("{}", shuffles.iter().join(" "));
}
