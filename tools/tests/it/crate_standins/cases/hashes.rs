//! Prints what rustc-hash gives.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet, FxHasher};

fn hash(value: impl Hash) -> u64 {
    let mut hasher = FxHasher::default();
    value.hash(&mut hasher);
    hasher.finish()
}

pub fn transcript() -> String {
    let mut counts = FxHashMap::with_capacity_and_hasher(4, FxBuildHasher);
    "one two one".split(' ').for_each(|word| *counts.entry(word).or_insert(0) += 1);
    // Texts hash otherwise, but must spread over a table's buckets wherever they differ.
    let buckets = |at: usize| {
        let text = |number| format!("{}{:03}{}", &"abcdefgh"[..at], number, &"abcdefgh"[at..]);
        (0..1000).map(|number| hash(text(number)) % 1024).collect::<FxHashSet<_>>().len()
    };
    let hashes = [hash(7u8), hash((-1i32, 2usize)), hash(1u128 << 90), hash('a'), hash(Some(3i16))];
    format!("{:?} {} {}\n", hashes, counts["one"], (0..8).all(|at| buckets(at) > 500))
}
