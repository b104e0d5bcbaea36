use std::ops::Neg;

use crate::Num;

pub trait Signed: Num + Neg<Output = Self> {
    fn abs(&self) -> Self;

    fn abs_sub(&self, other: &Self) -> Self;

    fn signum(&self) -> Self;

    fn is_positive(&self) -> bool;

    fn is_negative(&self) -> bool;
}

// The sign of a float's zero counts, as it does for `signum`.
macro_rules! signed {
    ($($t:ty)*) => {$(
        impl Signed for $t {
            fn abs(&self) -> $t { <$t>::abs(*self) }
            fn abs_sub(&self, other: &$t) -> $t { if self <= other { 0 as $t } else { self - other } }
            fn signum(&self) -> $t { <$t>::signum(*self) }
            fn is_positive(&self) -> bool { <$t>::signum(*self) > 0 as $t }
            fn is_negative(&self) -> bool { <$t>::signum(*self) < (0 as $t) }
        }
    )*};
}

signed!(i8 i16 i32 i64 i128 isize f32 f64);

pub trait Unsigned: Num {}

macro_rules! unsigned {
    ($($t:ty)*) => {$(
        impl Unsigned for $t {}
    )*};
}

unsigned!(u8 u16 u32 u64 u128 usize);

pub fn abs<T: Signed>(value: T) -> T {
    value.abs()
}

pub fn abs_sub<T: Signed>(left: T, right: T) -> T {
    left.abs_sub(&right)
}

pub fn signum<T: Signed>(value: T) -> T {
    value.signum()
}
