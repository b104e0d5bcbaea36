use std::ops::{Add, Div, Mul, Rem, Sub};

pub trait CheckedAdd: Sized + Add<Self, Output = Self> {
    fn checked_add(&self, other: &Self) -> Option<Self>;
}

pub trait CheckedSub: Sized + Sub<Self, Output = Self> {
    fn checked_sub(&self, other: &Self) -> Option<Self>;
}

pub trait CheckedMul: Sized + Mul<Self, Output = Self> {
    fn checked_mul(&self, other: &Self) -> Option<Self>;
}

pub trait CheckedDiv: Sized + Div<Self, Output = Self> {
    fn checked_div(&self, other: &Self) -> Option<Self>;
}

pub trait WrappingAdd: Sized + Add<Self, Output = Self> {
    fn wrapping_add(&self, other: &Self) -> Self;
}

pub trait WrappingSub: Sized + Sub<Self, Output = Self> {
    fn wrapping_sub(&self, other: &Self) -> Self;
}

pub trait WrappingMul: Sized + Mul<Self, Output = Self> {
    fn wrapping_mul(&self, other: &Self) -> Self;
}

pub trait Saturating {
    fn saturating_add(self, other: Self) -> Self;

    fn saturating_sub(self, other: Self) -> Self;
}

pub trait Euclid: Sized + Div<Self, Output = Self> + Rem<Self, Output = Self> {
    fn div_euclid(&self, other: &Self) -> Self;

    fn rem_euclid(&self, other: &Self) -> Self;
}

macro_rules! integer_operations {
    ($($t:ty)*) => {$(
        impl CheckedAdd for $t {
            fn checked_add(&self, other: &Self) -> Option<Self> { <$t>::checked_add(*self, *other) }
        }

        impl CheckedSub for $t {
            fn checked_sub(&self, other: &Self) -> Option<Self> { <$t>::checked_sub(*self, *other) }
        }

        impl CheckedMul for $t {
            fn checked_mul(&self, other: &Self) -> Option<Self> { <$t>::checked_mul(*self, *other) }
        }

        impl CheckedDiv for $t {
            fn checked_div(&self, other: &Self) -> Option<Self> { <$t>::checked_div(*self, *other) }
        }

        impl WrappingAdd for $t {
            fn wrapping_add(&self, other: &Self) -> Self { <$t>::wrapping_add(*self, *other) }
        }

        impl WrappingSub for $t {
            fn wrapping_sub(&self, other: &Self) -> Self { <$t>::wrapping_sub(*self, *other) }
        }

        impl WrappingMul for $t {
            fn wrapping_mul(&self, other: &Self) -> Self { <$t>::wrapping_mul(*self, *other) }
        }

        impl Saturating for $t {
            fn saturating_add(self, other: Self) -> Self { <$t>::saturating_add(self, other) }
            fn saturating_sub(self, other: Self) -> Self { <$t>::saturating_sub(self, other) }
        }

        impl Euclid for $t {
            fn div_euclid(&self, other: &Self) -> Self { <$t>::div_euclid(*self, *other) }
            fn rem_euclid(&self, other: &Self) -> Self { <$t>::rem_euclid(*self, *other) }
        }
    )*};
}

integer_operations!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

pub trait Inv {
    type Output;

    fn inv(self) -> Self::Output;
}

macro_rules! inverse {
    ($($t:ty)*) => {$(
        impl Inv for $t {
            type Output = $t;
            fn inv(self) -> $t { 1.0 / self }
        }
    )*};
}

inverse!(f32 f64);
