use std::ops::{Add, Mul};

pub trait Zero: Sized + Add<Self, Output = Self> {
    fn zero() -> Self;

    fn is_zero(&self) -> bool;

    fn set_zero(&mut self) {
        *self = Self::zero();
    }
}

pub trait One: Sized + Mul<Self, Output = Self> {
    fn one() -> Self;

    fn is_one(&self) -> bool
    where
        Self: PartialEq,
    {
        *self == Self::one()
    }

    fn set_one(&mut self) {
        *self = Self::one();
    }
}

macro_rules! identities {
    ($($t:ty)*) => {$(
        impl Zero for $t {
            fn zero() -> $t { 0 as $t }
            fn is_zero(&self) -> bool { *self == 0 as $t }
        }

        impl One for $t {
            fn one() -> $t { 1 as $t }
        }
    )*};
}

identities!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64);

pub fn zero<T: Zero>() -> T {
    T::zero()
}

pub fn one<T: One>() -> T {
    T::one()
}
