//! Too slow: follows every path with its own chance.
//!
//! The answers are right, but a 20×20 field has 35 billion paths.

use proconio::{input, is_stdin_empty};

type Cell = (u32, u32);

fn walk((x, y): Cell, (n, m): Cell, mushrooms: &[Cell], chance: f64) -> f64 {
    if mushrooms.contains(&(x, y)) {
        return 0.0;
    }
    let step = |cell, chance| walk(cell, (n, m), mushrooms, chance);
    match (x < n, y < m) {
        (true, true) => step((x + 1, y), chance / 2.0) + step((x, y + 1), chance / 2.0),
        (true, false) => step((x + 1, y), chance),
        (false, true) => step((x, y + 1), chance),
        (false, false) => chance,
    }
}

fn main() {
    while !is_stdin_empty() {
        input! {
            goal: (u32, u32),
            mushrooms: [(u32, u32)],
        }
        println!("{:.2}", walk((1, 1), goal, &mushrooms, 1.0));
    }
}
