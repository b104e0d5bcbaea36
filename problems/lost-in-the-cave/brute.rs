//! Reference: solves the walk's linear equations by elimination, leaves first, with no recursion.
//!
//! Chamber v has `degree × E[v] = degree + Σ E[neighbour]`, and E[1] = 0. Every value on the way
//! is an integer below 2^53, so the floats are exact. O(n).

use itertools::Itertools;
use proconio::{input, marker::Usize1};

fn main() {
    input! {
        n: usize,
        edges: [(Usize1, Usize1); n - 1],
    }
    // What is left of v's equation: `factor[v] × E[v] = constant[v] + Σ E[neighbour]`.
    let mut degree = vec![0; n];
    let mut neighbours = vec![0; n]; // Their xor, which names the last one left.
    for (u, v) in edges.into_iter().flat_map(|(u, v)| [(u, v), (v, u)]) {
        degree[u] += 1;
        neighbours[u] ^= v;
    }
    let mut factor = degree.iter().map(|&d| f64::from(d)).collect_vec();
    let mut constant = factor.clone();
    let mut leaves = (1..n).filter(|&v| degree[v] == 1).collect_vec();
    let mut eliminated = Vec::new();
    while let Some(leaf) = leaves.pop() {
        let next = neighbours[leaf];
        factor[next] -= 1.0 / factor[leaf];
        constant[next] += constant[leaf] / factor[leaf];
        neighbours[next] ^= leaf;
        degree[next] -= 1;
        if next != 0 && degree[next] == 1 {
            leaves.push(next);
        }
        eliminated.push(leaf);
    }
    let mut expected = vec![0.0; n];
    for v in eliminated.into_iter().rev() {
        expected[v] = (constant[v] + expected[neighbours[v]]) / factor[v];
    }
    println!("{}", expected.iter().map(|steps| steps.round() as u64).join(" "));
}
