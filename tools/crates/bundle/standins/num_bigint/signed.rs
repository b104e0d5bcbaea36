use std::borrow::Cow;
use std::cmp::Ordering;
use std::convert::TryInto;
use std::ops::{AddAssign, MulAssign, Neg, Not, ShlAssign, ShrAssign, SubAssign};

use num_integer::{Integer, Roots};

use crate::operators::Operand;
use crate::unsigned::BigUint;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sign {
    Minus,
    NoSign,
    Plus,
}

/// Zero is not negative.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct BigInt {
    pub(crate) is_minus: bool,
    pub(crate) size: BigUint,
}

arithmetic!(BigInt: u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl BigInt {
    pub const ZERO: BigInt = BigInt { is_minus: false, size: BigUint::ZERO };

    pub(crate) fn signed(is_minus: bool, size: BigUint) -> Self {
        BigInt { is_minus: is_minus && size.bits() > 0, size }
    }

    pub fn from_biguint(sign: Sign, size: BigUint) -> Self {
        if sign == Sign::NoSign { Self::default() } else { Self::signed(sign == Sign::Minus, size) }
    }

    pub fn sign(&self) -> Sign {
        match (self.is_minus, self.bits()) {
            (true, _) => Sign::Minus,
            (_, 0) => Sign::NoSign,
            _ => Sign::Plus,
        }
    }

    pub fn magnitude(&self) -> &BigUint {
        &self.size
    }

    pub fn into_parts(self) -> (Sign, BigUint) {
        (self.sign(), self.size)
    }

    pub fn to_biguint(&self) -> Option<BigUint> {
        if self.is_minus { None } else { Some(self.size.clone()) }
    }

    fn increase(&mut self, is_minus: bool, size: &BigUint) {
        if self.is_minus == is_minus {
            self.size += size;
        } else if self.size > *size {
            self.size -= size;
        } else {
            *self = Self::signed(is_minus, size - &self.size);
        }
    }

    fn divided(&self, divisor: &Self) -> (Self, Self) {
        let (quotient, rest) = self.size.divided(&divisor.size);
        (
            Self::signed(self.is_minus != divisor.is_minus, quotient),
            Self::signed(self.is_minus, rest),
        )
    }

    /// In two's complement, a negative number has the opposite bits of `-1` less it.
    fn combine(&mut self, other: &Self, both: impl Fn(u64, u64) -> u64) {
        let mask = |number: &Self| 0u64.wrapping_sub(number.is_minus as u64);
        let (own, others) = (mask(self), mask(other));
        let result = both(own, others);
        let mut bits = &self.size - (own & 1);
        bits.combine(&(&other.size - (others & 1)), |a, b| both(a ^ own, b ^ others) ^ result);
        *self = Self::signed(result != 0, bits + (result & 1));
    }

    /// `rest` modulo the size of `modulus`, with the sign of `modulus`.
    fn reduced(is_minus: bool, rest: BigUint, modulus: &Self) -> Self {
        let is_turned = is_minus != modulus.is_minus && rest.bits() > 0;
        Self::signed(modulus.is_minus, if is_turned { &modulus.size - rest } else { rest })
    }

    pub fn pow(&self, exponent: u32) -> Self {
        Self::signed(self.is_minus && exponent % 2 == 1, BigUint::pow(&self.size, exponent))
    }

    pub fn modpow(&self, exponent: &Self, modulus: &Self) -> Self {
        assert!(!exponent.is_minus, "the exponent is negative");
        let rest = self.size.modpow(&exponent.size, &modulus.size);
        Self::reduced(self.is_minus && exponent.size.bit(0), rest, modulus)
    }

    pub fn modinv(&self, modulus: &Self) -> Option<Self> {
        Some(Self::reduced(self.is_minus, self.size.modinv(&modulus.size)?, modulus))
    }

    pub fn nth_root(&self, n: u32) -> Self {
        assert!(!self.is_minus || n % 2 == 1, "a negative number has no even root");
        Self::signed(self.is_minus, self.size.nth_root(n))
    }

    pub fn sqrt(&self) -> Self {
        self.nth_root(2)
    }

    pub fn cbrt(&self) -> Self {
        self.nth_root(3)
    }

    pub fn bits(&self) -> u64 {
        self.size.bits()
    }

    pub fn bit(&self, at: u64) -> bool {
        let is_flipped = self.is_minus && Some(at) > self.size.trailing_zeros();
        self.size.bit(at) != is_flipped
    }

    pub fn set_bit(&mut self, at: u64, value: bool) {
        if self.bit(at) != value {
            self.increase(!value, &(BigUint::from(1u8) << at));
        }
    }

    pub fn trailing_zeros(&self) -> Option<u64> {
        self.size.trailing_zeros()
    }

    pub fn checked_add(&self, other: &Self) -> Option<Self> {
        Some(self + other)
    }

    pub fn checked_sub(&self, other: &Self) -> Option<Self> {
        Some(self - other)
    }

    pub fn checked_mul(&self, other: &Self) -> Option<Self> {
        Some(self * other)
    }

    pub fn checked_div(&self, other: &Self) -> Option<Self> {
        num_traits::CheckedDiv::checked_div(self, other)
    }
}

macro_rules! from_size {
    ($($t:ty)*) => {$(
        impl From<$t> for BigInt {
            fn from(value: $t) -> Self { Self::signed(false, value.into()) }
        }
    )*};
}

from_size!(bool u8 u16 u32 u64 u128 usize BigUint);

macro_rules! from_signed {
    ($($t:ty)*) => {$(
        impl From<$t> for BigInt {
            fn from(value: $t) -> Self {
                Self::signed(value < 0, ((value as i128).wrapping_abs() as u128).into())
            }
        }
    )*};
}

from_signed!(i8 i16 i32 i64 i128 isize);

impl Ord for BigInt {
    fn cmp(&self, other: &Self) -> Ordering {
        let (a, b) = if self.is_minus { (other, self) } else { (self, other) };
        other.is_minus.cmp(&self.is_minus).then_with(|| a.size.cmp(&b.size))
    }
}

impl Neg for BigInt {
    type Output = Self;

    fn neg(self) -> Self {
        Self::signed(!self.is_minus, self.size)
    }
}

impl<'a> Neg for &'a BigInt {
    type Output = BigInt;

    fn neg(self) -> BigInt {
        -self.clone()
    }
}

impl Not for BigInt {
    type Output = Self;

    fn not(self) -> Self {
        -self - 1u8
    }
}

impl<T: Operand<BigInt>> AddAssign<T> for BigInt {
    fn add_assign(&mut self, other: T) {
        let other = other.big();
        self.increase(other.is_minus, &other.size);
    }
}

impl<T: Operand<BigInt>> SubAssign<T> for BigInt {
    fn sub_assign(&mut self, other: T) {
        let other = other.big();
        self.increase(!other.is_minus, &other.size);
    }
}

impl<T: Operand<BigInt>> MulAssign<T> for BigInt {
    fn mul_assign(&mut self, other: T) {
        let other = other.big();
        self.size *= &other.size;
        self.is_minus = self.is_minus != other.is_minus && self.bits() > 0;
    }
}

impl<T: TryInto<usize>> ShlAssign<T> for BigInt {
    fn shl_assign(&mut self, shift: T) {
        self.size <<= shift;
    }
}

/// It rounds down, as on a primitive.
impl<T: TryInto<usize>> ShrAssign<T> for BigInt {
    fn shr_assign(&mut self, shift: T) {
        self.size -= self.is_minus as u8;
        self.size >>= shift;
        self.size += self.is_minus as u8;
    }
}

impl num_traits::Signed for BigInt {
    fn abs(&self) -> Self {
        self.size.clone().into()
    }

    fn abs_sub(&self, other: &Self) -> Self {
        (self - other).max(Self::default())
    }

    fn signum(&self) -> Self {
        Self::signed(self.is_minus, self.bits().min(1).into())
    }

    fn is_positive(&self) -> bool {
        !self.is_minus && self.bits() > 0
    }

    fn is_negative(&self) -> bool {
        self.is_minus
    }
}

impl num_traits::CheckedSub for BigInt {
    fn checked_sub(&self, other: &Self) -> Option<Self> {
        Some(self - other)
    }
}

impl num_traits::Euclid for BigInt {
    fn div_euclid(&self, other: &Self) -> Self {
        (self - self.rem_euclid(other)) / other
    }

    fn rem_euclid(&self, other: &Self) -> Self {
        Self::reduced(self.is_minus, &self.size % &other.size, &other.size.clone().into())
    }
}

impl Integer for BigInt {
    fn div_rem(&self, other: &Self) -> (Self, Self) {
        self.divided(other)
    }

    fn gcd(&self, other: &Self) -> Self {
        self.size.gcd(&other.size).into()
    }

    fn is_even(&self) -> bool {
        !self.size.bit(0)
    }
}

impl Roots for BigInt {
    fn nth_root(&self, n: u32) -> Self {
        BigInt::nth_root(self, n)
    }
}
