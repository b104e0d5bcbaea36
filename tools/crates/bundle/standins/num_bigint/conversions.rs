//! Between big integers and primitives, where the value may not fit.

use std::convert::TryFrom;

use num_traits::{FromPrimitive, ToPrimitive};

use crate::signed::BigInt;
use crate::unsigned::BigUint;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TryFromBigIntError;

impl BigUint {
    fn narrowed<T: TryFrom<u128>>(&self) -> Option<T> {
        let wide = self.0.iter().rev().take(2).fold(0, |high, &low| high << 64 | low as u128);
        T::try_from(wide).ok().filter(|_| self.0.len() <= 2)
    }
}

impl BigInt {
    fn narrowed<T: TryFrom<u128> + TryFrom<i128>>(&self) -> Option<T> {
        match self.is_minus {
            true => T::try_from(!(&self.size - 1u8).narrowed::<i128>()?).ok(),
            false => self.size.narrowed(),
        }
    }
}

macro_rules! to_primitives {
    ($big:ty: $($t:ty)*) => {$(
        impl<'a> TryFrom<&'a $big> for $t {
            type Error = TryFromBigIntError;
            fn try_from(big: &$big) -> Result<$t, Self::Error> { big.narrowed().ok_or(TryFromBigIntError) }
        }
        impl TryFrom<$big> for $t {
            type Error = TryFromBigIntError;
            fn try_from(big: $big) -> Result<$t, Self::Error> { Self::try_from(&big) }
        }
    )*};
}

to_primitives!(BigUint: u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
to_primitives!(BigInt: u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

macro_rules! casts {
    ($big:ty, $to_float:expr, $from_float:expr, $from_signed:expr) => {
        impl ToPrimitive for $big {
            fn to_i64(&self) -> Option<i64> {
                self.narrowed()
            }
            fn to_u64(&self) -> Option<u64> {
                self.narrowed()
            }
            fn to_i128(&self) -> Option<i128> {
                self.narrowed()
            }
            fn to_u128(&self) -> Option<u128> {
                self.narrowed()
            }
            fn to_f64(&self) -> Option<f64> {
                Some($to_float(self))
            }
        }

        impl FromPrimitive for $big {
            fn from_i64(value: i64) -> Option<Self> {
                $from_signed(value.into())
            }
            fn from_u64(value: u64) -> Option<Self> {
                Some(value.into())
            }
            fn from_i128(value: i128) -> Option<Self> {
                $from_signed(value)
            }
            fn from_u128(value: u128) -> Option<Self> {
                Some(value.into())
            }
            fn from_f64(value: f64) -> Option<Self> {
                $from_float(value)
            }
        }
    };
}

fn nearest_float(number: &BigUint) -> f64 {
    let dropped = number.bits().saturating_sub(64);
    let is_inexact = number.trailing_zeros().map_or(false, |zeros| zeros < dropped);
    let top = (number >> dropped).0.first().map_or(0, |&limb| limb) | is_inexact as u64;
    top as f64 * 2f64.powi(dropped.min(2000) as i32)
}

fn whole_part(value: f64) -> Option<BigUint> {
    if !value.is_finite() || value <= -1.0 {
        return None;
    }
    let dropped = ((value.to_bits() >> 52 & 0x7ff) as i32 - 1023 - 62).max(0);
    Some(BigUint::from((value.abs() / 2f64.powi(dropped)) as u64) << dropped)
}

casts!(BigUint, nearest_float, whole_part, |value: i128| u128::try_from(value)
    .ok()
    .map(Self::from));
casts!(
    BigInt,
    |number: &BigInt| nearest_float(&number.size) * if number.is_minus { -1.0 } else { 1.0 },
    |value: f64| Some(BigInt::signed(value < 0.0, whole_part(value.abs())?)),
    |value: i128| Some(BigInt::from(value))
);

pub trait ToBigInt {
    fn to_bigint(&self) -> Option<BigInt>;
}

pub trait ToBigUint {
    fn to_biguint(&self) -> Option<BigUint>;
}

macro_rules! to_big {
    ($($t:ty)*) => {$(
        impl ToBigInt for $t {
            fn to_bigint(&self) -> Option<BigInt> { Some(self.clone().into()) }
        }

        impl ToBigUint for $t {
            fn to_biguint(&self) -> Option<BigUint> { BigInt::from(self.clone()).to_biguint() }
        }
    )*};
}

to_big!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize BigUint BigInt);
