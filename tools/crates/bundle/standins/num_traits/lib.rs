//! Stands in for the everyday parts of num-traits 0.2.

pub mod bounds;
pub mod cast;
pub mod float;
pub mod identities;
pub mod int;
pub mod ops;
pub mod pow;
pub mod sign;

use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Rem, RemAssign, Sub, SubAssign};

pub use crate::bounds::Bounded;
pub use crate::cast::{AsPrimitive, FromPrimitive, NumCast, ToPrimitive, cast};
pub use crate::float::Float;
pub use crate::identities::{One, Zero, one, zero};
pub use crate::int::PrimInt;
pub use crate::ops::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub, Euclid, Inv, Saturating};
pub use crate::ops::{WrappingAdd, WrappingMul, WrappingSub};
pub use crate::pow::{Pow, checked_pow, pow};
pub use crate::sign::{Signed, Unsigned, abs, abs_sub, signum};

pub trait NumOps<R = Self, O = Self>:
    Add<R, Output = O>
    + Sub<R, Output = O>
    + Mul<R, Output = O>
    + Div<R, Output = O>
    + Rem<R, Output = O>
{
}

impl<T, R, O> NumOps<R, O> for T where
    T: Add<R, Output = O>
        + Sub<R, Output = O>
        + Mul<R, Output = O>
        + Div<R, Output = O>
        + Rem<R, Output = O>
{
}

pub trait NumAssignOps<R = Self>:
    AddAssign<R> + SubAssign<R> + MulAssign<R> + DivAssign<R> + RemAssign<R>
{
}

impl<T, R> NumAssignOps<R> for T where
    T: AddAssign<R> + SubAssign<R> + MulAssign<R> + DivAssign<R> + RemAssign<R>
{
}

pub trait NumAssign: Num + NumAssignOps {}

impl<T: Num + NumAssignOps> NumAssign for T {}

pub trait Num: PartialEq + Zero + One + NumOps {
    type FromStrRadixErr;

    fn from_str_radix(text: &str, radix: u32) -> Result<Self, Self::FromStrRadixErr>;
}

macro_rules! integer_num {
    ($($t:ty)*) => {$(
        impl Num for $t {
            type FromStrRadixErr = std::num::ParseIntError;

            fn from_str_radix(text: &str, radix: u32) -> Result<$t, Self::FromStrRadixErr> {
                <$t>::from_str_radix(text, radix)
            }
        }
    )*};
}

integer_num!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

macro_rules! float_num {
    ($($t:ty)*) => {$(
        impl Num for $t {
            type FromStrRadixErr = std::num::ParseFloatError;

            fn from_str_radix(text: &str, radix: u32) -> Result<$t, Self::FromStrRadixErr> {
                assert!(radix == 10, "a bundle reads floats only in base 10");
                text.parse()
            }
        }
    )*};
}

float_num!(f32 f64);

pub fn clamp<T: PartialOrd>(value: T, least: T, most: T) -> T {
    if value < least {
        least
    } else if value > most {
        most
    } else {
        value
    }
}
