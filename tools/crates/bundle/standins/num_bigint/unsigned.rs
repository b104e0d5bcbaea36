use std::borrow::Cow;
use std::cmp::Ordering;
use std::convert::TryInto;
use std::ops::{AddAssign, MulAssign, ShlAssign, ShrAssign, SubAssign};

use num_integer::{Integer, Roots};

use crate::limbs;
use crate::operators::Operand;

/// Its last limb is not zero.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct BigUint(pub(crate) Vec<u64>);

arithmetic!(BigUint: u8 u16 u32 u64 u128 usize);

impl BigUint {
    pub const ZERO: BigUint = BigUint(Vec::new());

    pub(crate) fn of(limbs: Vec<u64>) -> Self {
        let mut number = BigUint(limbs);
        number.trim();
        number
    }

    fn trim(&mut self) {
        while self.0.last() == Some(&0) {
            self.0.pop();
        }
    }

    pub(crate) fn divided(&self, divisor: &Self) -> (Self, Self) {
        let shift = divisor.0.last().expect("attempt to divide by zero").leading_zeros();
        if self < divisor {
            return (Self::default(), self.clone());
        }
        let mut rest = self << shift;
        rest.0.resize(self.0.len() + 1, 0);
        let quotient = limbs::divide(&mut rest.0, &(divisor << shift).0);
        (Self::of(quotient), Self::of(rest.0) >> shift)
    }

    pub(crate) fn combine(&mut self, other: &Self, both: impl Fn(u64, u64) -> u64) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        let (shared, beyond) = self.0.split_at_mut(other.0.len());
        shared.iter_mut().zip(&other.0).for_each(|(a, &b)| *a = both(*a, b));
        beyond.iter_mut().for_each(|a| *a = both(*a, 0));
        self.trim();
    }

    /// `base` to the power of `self`, with `reduce` applied after each product.
    pub(crate) fn raise<B, F: Fn(B) -> B>(&self, base: &B, reduce: F) -> B
    where
        B: From<u8>,
        for<'a> &'a B: std::ops::Mul<Output = B>,
    {
        (0..self.bits()).rev().fold(reduce(1.into()), |power, at| {
            let square = reduce(&power * &power);
            if self.bit(at) { reduce(&square * base) } else { square }
        })
    }

    pub fn pow(&self, exponent: u32) -> Self {
        Self::from(exponent).raise::<Self, _>(self, |power| power)
    }

    pub fn modpow(&self, exponent: &Self, modulus: &Self) -> Self {
        exponent.raise::<Self, _>(&(self % modulus), |power| power % modulus)
    }

    pub fn modinv(&self, modulus: &Self) -> Option<Self> {
        // Each pair is a remainder, and the multiple of `self` that gives it.
        let mut row = (modulus.clone(), Self::default());
        let mut next = (self % modulus, Self::from(1u8));
        while next.0.bits() > 0 {
            let (times, rest) = row.0.divided(&next.0);
            let multiple = (row.1 + modulus - times * &next.1 % modulus) % modulus;
            row = std::mem::replace(&mut next, (rest, multiple));
        }
        if row.0.bits() == 1 { Some(row.1) } else { None }
    }

    pub fn nth_root(&self, n: u32) -> Self {
        assert!(n > 0, "there is no root of degree 0");
        let half = self.bits() / u64::from(n) / 2;
        if self.bits() <= u64::from(n) {
            return Self::from(self.bits().min(1));
        }
        // From above, Newton's steps fall until they reach the root.
        let mut root = match half {
            0 => Self::from(4u8),
            _ => (Self::nth_root(&(self >> (half * u64::from(n))), n) + 1u8) << half,
        };
        loop {
            let next = (&root * (n - 1) + self / Self::pow(&root, n - 1)) / n;
            if next >= root {
                return root;
            }
            root = next;
        }
    }

    pub fn sqrt(&self) -> Self {
        self.nth_root(2)
    }

    pub fn cbrt(&self) -> Self {
        self.nth_root(3)
    }

    pub fn bits(&self) -> u64 {
        self.0.last().map_or(0, |top| self.0.len() as u64 * 64 - top.leading_zeros() as u64)
    }

    pub fn bit(&self, at: u64) -> bool {
        self.0.get((at / 64) as usize).map_or(false, |limb| limb >> (at % 64) & 1 == 1)
    }

    pub fn set_bit(&mut self, at: u64, value: bool) {
        if self.bit(at) != value {
            self.0.resize(self.0.len().max((at / 64 + 1) as usize), 0);
            self.0[(at / 64) as usize] ^= 1 << (at % 64);
            self.trim();
        }
    }

    pub fn count_ones(&self) -> u64 {
        self.0.iter().map(|limb| limb.count_ones() as u64).sum()
    }

    pub fn trailing_ones(&self) -> u64 {
        (self + 1u8).trailing_zeros().unwrap_or(0)
    }

    pub fn trailing_zeros(&self) -> Option<u64> {
        let at = self.0.iter().position(|&limb| limb != 0)?;
        Some(at as u64 * 64 + self.0[at].trailing_zeros() as u64)
    }
}

macro_rules! from_unsigned {
    ($($t:ty)*) => {$(
        impl From<$t> for BigUint {
            fn from(value: $t) -> Self { Self::of(vec![value as u64, (value as u128 >> 64) as u64]) }
        }
    )*};
}

from_unsigned!(bool u8 u16 u32 u64 u128 usize);

impl Ord for BigUint {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_limbs = || self.0.iter().rev().cmp(other.0.iter().rev());
        self.0.len().cmp(&other.0.len()).then_with(by_limbs)
    }
}

impl<T: Operand<BigUint>> AddAssign<T> for BigUint {
    fn add_assign(&mut self, other: T) {
        let other = other.big();
        self.0.resize(self.0.len().max(other.0.len()), 0);
        if limbs::add(&mut self.0, &other.0) {
            self.0.push(1);
        }
    }
}

impl<T: Operand<BigUint>> SubAssign<T> for BigUint {
    fn sub_assign(&mut self, other: T) {
        let other = other.big();
        assert!(*self >= *other, "a BigUint cannot be negative");
        limbs::subtract(&mut self.0, &other.0);
        self.trim();
    }
}

impl<T: Operand<BigUint>> MulAssign<T> for BigUint {
    fn mul_assign(&mut self, other: T) {
        match &other.big().0[..] {
            &[factor] => limbs::scale(&mut self.0, factor, 0),
            factor => *self = Self::of(limbs::product(&self.0, factor)),
        }
    }
}

fn limbs_and_bits(shift: impl TryInto<usize>) -> (usize, usize) {
    let shift = shift.try_into().ok().expect("attempt to shift by a negative amount");
    (shift / 64, shift % 64)
}

impl<T: TryInto<usize>> ShlAssign<T> for BigUint {
    fn shl_assign(&mut self, shift: T) {
        let (whole, bits) = limbs_and_bits(shift);
        limbs::scale(&mut self.0, 1 << bits, 0);
        if whole > 0 {
            *self = Self::of([&vec![0; whole][..], &self.0].concat());
        }
    }
}

impl<T: TryInto<usize>> ShrAssign<T> for BigUint {
    fn shr_assign(&mut self, shift: T) {
        let (whole, bits) = limbs_and_bits(shift);
        self.0.drain(..whole.min(self.0.len()));
        let mut above = 0;
        for limb in self.0.iter_mut().rev() {
            let own = *limb;
            *limb = own >> bits | above << 1 << (63 - bits);
            above = own;
        }
        self.trim();
    }
}

impl num_traits::Unsigned for BigUint {}

impl num_traits::CheckedSub for BigUint {
    fn checked_sub(&self, other: &Self) -> Option<Self> {
        if self < other { None } else { Some(self - other) }
    }
}

impl Integer for BigUint {
    fn div_rem(&self, other: &Self) -> (Self, Self) {
        self.divided(other)
    }

    fn gcd(&self, other: &Self) -> Self {
        let twos = match (self.trailing_zeros(), other.trailing_zeros()) {
            (Some(a), Some(b)) => (a, b),
            _ => return self + other,
        };
        let (mut small, mut large) = (self >> twos.0, other >> twos.1);
        while let Some(zeros) = large.trailing_zeros() {
            large >>= zeros;
            if small > large {
                std::mem::swap(&mut small, &mut large);
            }
            if large.0.len() > small.0.len() + 1 {
                large %= &small;
            } else {
                large -= &small;
            }
        }
        small << twos.0.min(twos.1)
    }

    fn is_even(&self) -> bool {
        !self.bit(0)
    }
}

impl Roots for BigUint {
    fn nth_root(&self, n: u32) -> Self {
        BigUint::nth_root(self, n)
    }
}
