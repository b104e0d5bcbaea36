//! Lost in the cave: the expected steps of a random walk from each chamber of a tree to chamber 1.
//!
//! A walk returns to a leaf after twice as many steps as there are edges, on average. Seen from
//! a subtree, its parent is such a leaf, so climbing out of `size` chambers takes `2 size - 1`.
//! The climbs add up along the way to the root. O(n), and the recursion is up to n deep.

use itertools::Itertools;
use proconio::{input, marker::Usize1};

fn measure(v: usize, parent: usize, tunnels: &[Vec<usize>], size: &mut [u64]) {
    for &child in tunnels[v].iter().filter(|&&u| u != parent) {
        measure(child, v, tunnels, size);
        size[v] += size[child];
    }
}

fn descend(v: usize, parent: usize, tunnels: &[Vec<usize>], size: &[u64], steps: &mut [u64]) {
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
