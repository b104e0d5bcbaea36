//! Not a puzzle: spar builds this to compile the crates that solutions use.

fn main() {}
