//! Wrong: safe paths divided by all paths.
//!
//! A path that reaches the last row or column early tosses fewer coins, so it is likelier
//! than the others. The 2×2 sample hides that: both of its paths toss one.

use proconio::{input, is_stdin_empty};

fn paths(n: usize, m: usize, mushrooms: &[(usize, usize)]) -> f64 {
    let mut count = vec![vec![0u64; m + 1]; n + 1];
    count[0][1] = 1;
    for x in 1..=n {
        for y in 1..=m {
            if !mushrooms.contains(&(x, y)) {
                count[x][y] = count[x - 1][y] + count[x][y - 1];
            }
        }
    }
    count[n][m] as f64
}

fn main() {
    while !is_stdin_empty() {
        input! {
            n: usize,
            m: usize,
            mushrooms: [(usize, usize)],
        }
        println!("{:.2}", paths(n, m, &mushrooms) / paths(n, m, &[]));
    }
}
