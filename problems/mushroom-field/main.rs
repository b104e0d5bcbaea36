//! Mushroom field: the chance that a random walk right and down meets no mushroom.
//!
//! Paths are not equally likely, since a step along the last row or column is forced.
//! So push chance through the grid, not path counts; a mushroom swallows it. O(nm + k).

use proconio::{input, is_stdin_empty, marker::Usize1};

fn main() {
    while !is_stdin_empty() {
        input! {
            n: usize,
            m: usize,
            k: usize,
            mushrooms: [(Usize1, Usize1); k],
        }
        let mut safe = vec![vec![1.0; m]; n];
        for (x, y) in mushrooms {
            safe[x][y] = 0.0;
        }
        let mut chance = vec![vec![0.0f64; m + 1]; n + 1];
        chance[0][0] = 1.0;
        for x in 0..n {
            for y in 0..m {
                chance[x][y] *= safe[x][y];
                let share = if x + 1 < n && y + 1 < m { 0.5 } else { 1.0 };
                chance[x + 1][y] += chance[x][y] * share;
                chance[x][y + 1] += chance[x][y] * share;
            }
        }
        println!("{:.2}", chance[n - 1][m - 1]);
    }
}
