//! Random choices that depend on the seed alone: no floats, and no type whose width varies.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::expr::Interval;

pub(crate) struct Random(SplitMix64);

impl Random {
    /// Each `stream` of a seed is unrelated to the others.
    pub(crate) fn new(seed: u64, stream: u64) -> Self {
        let mixed = xxhash_rust::xxh64::xxh64(&stream.to_le_bytes(), seed);
        Self(SplitMix64::seed_from_u64(mixed))
    }

    #[inline]
    pub(crate) fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    #[inline]
    pub(crate) fn below(&mut self, count: usize) -> usize {
        (u128::from(self.bits()).wrapping_mul(count as u128) >> 64) as usize
    }

    #[inline]
    pub(crate) fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    #[inline]
    pub(crate) fn between(&mut self, (low, high): Interval) -> i128 {
        let count = high.wrapping_sub(low).wrapping_add(1) as u128;
        let bits = u128::from(self.bits());
        let offset = if count >> 56 == 0 {
            bits.wrapping_mul(count) >> 64
        } else {
            (bits << 64 | u128::from(self.bits())) % count
        };
        low.wrapping_add(offset as i128)
    }

    /// From 0 to `most`, with each number of binary digits about as likely as any other.
    pub(crate) fn magnitude(&mut self, most: i128) -> i128 {
        match self.below((129 - most.leading_zeros()) as usize) {
            0 => 0,
            digits => self.between((1 << (digits - 1), most.min(i128::MAX >> (127 - digits)))),
        }
    }

    pub(crate) fn among<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        let mut left = items.len();
        while left > 1 {
            items.swap(left - 1, self.below(left));
            left -= 1;
        }
    }
}
