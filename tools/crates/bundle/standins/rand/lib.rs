//! Stands in for the everyday parts of rand 0.9 or, with the feature `v0_8`, of rand 0.8.
//!
//! From the same seed it draws the same numbers as that version does on a 64-bit machine, so a
//! bundle can be compared with its source. The names of both versions are here.

pub mod distr;
pub mod rngs;
pub mod seq;
mod uniform;

use std::hash::{BuildHasher, Hasher};

use crate::distr::{Distribution, StandardUniform};
use crate::rngs::ThreadRng;
use crate::uniform::{SampleRange, SampleUniform};

pub mod distributions {
    pub use crate::distr::*;
}

pub mod prelude {
    pub use crate::distr::Distribution;
    pub use crate::rngs::{SmallRng, StdRng, ThreadRng};
    pub use crate::seq::{IndexedMutRandom, IndexedRandom, IteratorRandom, SliceRandom};
    pub use crate::{Rng, RngCore, SeedableRng};
    #[cfg(feature = "v0_8")]
    pub use crate::{random, thread_rng};
}

#[cfg(feature = "v0_8")]
const IS_0_8: bool = true;

#[cfg(not(feature = "v0_8"))]
const IS_0_8: bool = false;

pub trait RngCore {
    fn next_u32(&mut self) -> u32;

    fn next_u64(&mut self) -> u64;

    fn fill_bytes(&mut self, bytes: &mut [u8]) {
        for chunk in bytes.chunks_mut(8) {
            let word = if chunk.len() > 4 { self.next_u64() } else { self.next_u32().into() };
            chunk.copy_from_slice(&word.to_le_bytes()[..chunk.len()]);
        }
    }
}

impl<'a, R: RngCore + ?Sized> RngCore for &'a mut R {
    fn next_u32(&mut self) -> u32 {
        R::next_u32(self)
    }

    fn next_u64(&mut self) -> u64 {
        R::next_u64(self)
    }
}

pub trait SeedableRng: Sized {
    type Seed: Default + AsMut<[u8]>;

    fn from_seed(seed: Self::Seed) -> Self;

    fn seed_from_u64(state: u64) -> Self {
        Self::from_seed(seed_by_pcg(state))
    }

    #[cfg(feature = "v0_8")]
    fn from_rng(source: impl RngCore) -> Result<Self, std::fmt::Error> {
        Ok(Self::from_seed(seed_from(source)))
    }

    #[cfg(not(feature = "v0_8"))]
    fn from_rng(source: &mut impl RngCore) -> Self {
        Self::from_seed(seed_from(source))
    }

    /// The standard library takes its hash keys from the system.
    fn from_os_rng() -> Self {
        Self::seed_from_u64(std::collections::hash_map::RandomState::new().build_hasher().finish())
    }

    fn from_entropy() -> Self {
        Self::from_os_rng()
    }
}

fn seed_from<S: Default + AsMut<[u8]>>(mut source: impl RngCore) -> S {
    let mut seed = S::default();
    source.fill_bytes(seed.as_mut());
    seed
}

fn seed_by_pcg<S: Default + AsMut<[u8]>>(mut state: u64) -> S {
    let mut seed = S::default();
    for chunk in seed.as_mut().chunks_mut(4) {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(11634580027462260723);
        let word = (((state >> 18 ^ state) >> 27) as u32).rotate_right((state >> 59) as u32);
        chunk.copy_from_slice(&word.to_le_bytes()[..chunk.len()]);
    }
    seed
}

pub trait Rng: RngCore {
    fn random<T>(&mut self) -> T
    where
        StandardUniform: Distribution<T>,
    {
        StandardUniform.sample(self)
    }

    fn random_range<T: SampleUniform, R: SampleRange<T>>(&mut self, range: R) -> T {
        let (low, high, is_closed) = range.ends();
        assert!(low < high || is_closed && low == high, "cannot sample empty range");
        T::draw_once(self, low, high, is_closed)
    }

    fn random_bool(&mut self, chance: f64) -> bool {
        assert!(chance >= 0.0 && chance <= 1.0, "the chance is not in 0..=1");
        chance == 1.0 || self.next_u64() < (chance * 18446744073709551616.0) as u64
    }

    fn random_ratio(&mut self, numerator: u32, denominator: u32) -> bool {
        self.random_bool(numerator as f64 / denominator as f64)
    }

    fn r#gen<T>(&mut self) -> T
    where
        StandardUniform: Distribution<T>,
    {
        StandardUniform.sample(self)
    }

    fn gen_range<T: SampleUniform, R: SampleRange<T>>(&mut self, range: R) -> T {
        self.random_range(range)
    }

    fn gen_bool(&mut self, chance: f64) -> bool {
        self.random_bool(chance)
    }

    fn gen_ratio(&mut self, numerator: u32, denominator: u32) -> bool {
        self.random_ratio(numerator, denominator)
    }

    fn sample<T, D: Distribution<T>>(&mut self, distribution: D) -> T {
        distribution.sample(self)
    }

    fn sample_iter<T, D: Distribution<T>>(self, distribution: D) -> distr::Iter<D, Self, T>
    where
        Self: Sized,
    {
        distribution.sample_iter(self)
    }
}

impl<R: RngCore + ?Sized> Rng for R {}

#[cfg(not(feature = "v0_8"))]
pub fn rng() -> ThreadRng {
    ThreadRng
}

pub fn thread_rng() -> ThreadRng {
    ThreadRng
}

pub fn random<T>() -> T
where
    StandardUniform: Distribution<T>,
{
    ThreadRng.random()
}

#[cfg(not(feature = "v0_8"))]
pub fn random_range<T: SampleUniform, R: SampleRange<T>>(range: R) -> T {
    ThreadRng.random_range(range)
}

#[cfg(not(feature = "v0_8"))]
pub fn random_bool(chance: f64) -> bool {
    ThreadRng.random_bool(chance)
}
