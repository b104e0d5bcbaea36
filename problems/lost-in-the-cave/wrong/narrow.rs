//! Wrong: counts steps in 32 bits.
//!
//! From the far end of a single corridor the walk takes (n - 1)², up to 4e10.

use itertools::Itertools;
use proconio::{input, marker::Usize1};

fn measure(v: usize, parent: usize, tunnels: &[Vec<usize>], size: &mut [u32]) {
    for &child in tunnels[v].iter().filter(|&&u| u != parent) {
        measure(child, v, tunnels, size);
        size[v] += size[child];
    }
}

fn descend(v: usize, parent: usize, tunnels: &[Vec<usize>], size: &[u32], steps: &mut [u32]) {
    for &child in tunnels[v].iter().filter(|&&u| u != parent) {
        steps[child] = steps[v] + 2 * size[child] - 1;
        descend(child, v, tunnels, size, steps);
    }
}

fn main() {
    input! {
        n: usize,
        edges: [(Usize1, Usize1); n - 1],
    }
    let mut tunnels = vec![vec![]; n];
    for (u, v) in edges {
        tunnels[u].push(v);
        tunnels[v].push(u);
    }
    let (mut size, mut steps) = (vec![1; n], vec![0; n]);
    measure(0, 0, &tunnels, &mut size);
    descend(0, 0, &tunnels, &size, &mut steps);
    println!("{}", steps.iter().join(" "));
}
