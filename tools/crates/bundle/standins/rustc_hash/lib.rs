//! Stands in for rustc-hash 2. Integers hash as they do there; text and slices do not.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, Hasher};

pub type FxHashMap<K, V> = HashMap<K, V, FxBuildHasher>;

pub type FxHashSet<T> = HashSet<T, FxBuildHasher>;

#[derive(Clone, Copy, Default)]
pub struct FxBuildHasher;

impl BuildHasher for FxBuildHasher {
    type Hasher = FxHasher;

    fn build_hasher(&self) -> FxHasher {
        FxHasher(0)
    }
}

#[derive(Clone, Default)]
pub struct FxHasher(u64);

impl FxHasher {
    pub const fn with_seed(seed: usize) -> Self {
        FxHasher(seed as u64)
    }
}

macro_rules! words {
    ($($method:ident $t:ident $unsigned:ty),*) => {$(
        fn $method(&mut self, value: $t) { self.write_u64(value as $unsigned as u64) }
    )*};
}

impl Hasher for FxHasher {
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            // A product carries nothing downwards, so without this a word's last bytes are lost.
            self.write_u64(u64::from_le_bytes(word));
            self.0 ^= self.0 >> 32;
        }
    }

    fn write_u64(&mut self, value: u64) {
        self.0 = self.0.wrapping_add(value).wrapping_mul(0xf135_7aea_2e62_a9c5);
    }

    fn write_u128(&mut self, value: u128) {
        self.write_u64(value as u64);
        self.write_u64((value >> 64) as u64);
    }

    fn write_i128(&mut self, value: i128) {
        self.write_u128(value as u128)
    }

    words!(write_u8 u8 u8, write_u16 u16 u16, write_u32 u32 u32, write_usize usize usize);
    words!(write_i8 i8 u8, write_i16 i16 u16, write_i32 i32 u32, write_i64 i64 u64);
    words!(write_isize isize usize);

    fn finish(&self) -> u64 {
        self.0.rotate_left(26)
    }
}
