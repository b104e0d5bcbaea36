use std::borrow::Borrow;
use std::marker::PhantomData;
use std::ops::Add;

use crate::Rng;
use crate::uniform::{SampleRange, SampleUniform, random_bits};

pub use self::StandardUniform as Standard;

pub mod uniform {
    pub use crate::distr::Uniform;
    pub use crate::uniform::{SampleRange, SampleUniform};
}

pub mod weighted {
    pub use crate::distr::WeightedIndex;
}

pub trait Distribution<T> {
    fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> T;

    fn sample_iter<R: Rng>(self, rng: R) -> Iter<Self, R, T>
    where
        Self: Sized,
    {
        Iter(self, rng, PhantomData)
    }
}

impl<'a, T, D: Distribution<T>> Distribution<T> for &'a D {
    fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> T {
        D::sample(self, rng)
    }
}

pub struct Iter<D, R, T>(D, R, PhantomData<T>);

impl<T, D: Distribution<T>, R: Rng> Iterator for Iter<D, R, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        Some(self.0.sample(&mut self.1))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct StandardUniform;

macro_rules! standard {
    (|$rng:ident| $($($t:ty),* => $value:expr;)*) => {$($(
        impl Distribution<$t> for StandardUniform {
            fn sample<R: Rng + ?Sized>(&self, $rng: &mut R) -> $t { $value as $t }
        }
    )*)*};
}

standard! {
    |rng|
    u8, u16, u32, i8, i16, i32 => rng.next_u32();
    u64, usize, i64, isize => rng.next_u64();
    u128, i128 => random_bits(rng, 128);
    bool => rng.next_u32() >> 31 == 1;
    f32 => (rng.next_u32() >> 8) as f32 / 16777216.0;
    f64 => (rng.next_u64() >> 11) as f64 / 9007199254740992.0;
}

impl<A, B> Distribution<(A, B)> for StandardUniform
where
    StandardUniform: Distribution<A> + Distribution<B>,
{
    fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> (A, B) {
        (rng.random::<A>(), rng.random::<B>())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Alphanumeric;

impl Distribution<u8> for Alphanumeric {
    fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> u8 {
        let mut signs = (b'A'..=b'Z').chain(b'a'..=b'z').chain(b'0'..=b'9');
        signs.nth((rng.next_u32() >> 26) as usize).unwrap_or_else(|| self.sample(rng))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Uniform<T>(T, T);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Error;

impl<T: SampleUniform> Uniform<T> {
    pub(crate) fn over(range: impl SampleRange<T>) -> Result<Self, Error> {
        let (low, high, is_closed) = range.ends();
        let is_valid = low < high || is_closed && low == high;
        if is_valid { Ok(Uniform(low, T::prepare(low, high, is_closed))) } else { Err(Error) }
    }

    #[cfg(feature = "v0_8")]
    pub fn new(low: T, high: T) -> Self {
        Self::over(low..high).unwrap()
    }

    #[cfg(feature = "v0_8")]
    pub fn new_inclusive(low: T, high: T) -> Self {
        Self::over(low..=high).unwrap()
    }

    #[cfg(feature = "v0_8")]
    pub fn from(range: impl SampleRange<T>) -> Self {
        Self::over(range).unwrap()
    }

    #[cfg(not(feature = "v0_8"))]
    pub fn new(low: T, high: T) -> Result<Self, Error> {
        Self::over(low..high)
    }

    #[cfg(not(feature = "v0_8"))]
    pub fn new_inclusive(low: T, high: T) -> Result<Self, Error> {
        Self::over(low..=high)
    }

    #[cfg(not(feature = "v0_8"))]
    pub fn try_from(range: impl SampleRange<T>) -> Result<Self, Error> {
        Self::over(range)
    }
}

impl<T: SampleUniform> Distribution<T> for Uniform<T> {
    fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> T {
        T::draw(rng, self.0, self.1)
    }
}

/// A weight, or a reference to one.
pub trait Weight<T>: Borrow<T> {}

impl<T: SampleUniform> Weight<T> for T {}

impl<'a, T: SampleUniform> Weight<T> for &'a T {}

#[derive(Clone, Debug)]
pub struct WeightedIndex<T> {
    sums: Vec<T>,
    below_total: Uniform<T>,
}

impl<T: SampleUniform + Default + Add<Output = T>> WeightedIndex<T> {
    pub fn new<W: Weight<T>>(weights: impl IntoIterator<Item = W>) -> Result<Self, Error> {
        let (mut sums, mut total) = (Vec::new(), T::default());
        for weight in weights {
            total = total + Some(*weight.borrow()).filter(|&it| it >= T::default()).ok_or(Error)?;
            sums.push(total);
        }
        sums.pop();
        Ok(WeightedIndex { sums, below_total: Uniform::over(..total)? })
    }
}

impl<T: SampleUniform> Distribution<usize> for WeightedIndex<T> {
    fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> usize {
        use std::cmp::Ordering::{Greater, Less};
        let point = self.below_total.sample(rng);
        self.sums.binary_search_by(|&sum| if sum <= point { Less } else { Greater }).unwrap_err()
    }
}
