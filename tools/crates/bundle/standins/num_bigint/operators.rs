//! Each type writes its assigning operators, and gets the others from here.

use std::borrow::Cow;

/// What may stand on the right of a `B`.
pub trait Operand<B: Clone> {
    fn big(&self) -> Cow<'_, B>;
}

impl<'a, B: Clone, T: Operand<B>> Operand<B> for &'a T {
    fn big(&self) -> Cow<'_, B> {
        T::big(self)
    }
}

macro_rules! binary {
    ($big:ty, $bound:path: $($op:ident $method:ident $assign:tt)*) => {$(
        impl<T: $bound> std::ops::$op<T> for $big {
            type Output = $big;
            fn $method(mut self, other: T) -> $big { self $assign other; self }
        }
        impl<'a, T: $bound> std::ops::$op<T> for &'a $big {
            type Output = $big;
            fn $method(self, other: T) -> $big { self.clone().$method(other) }
        }
    )*};
}

macro_rules! on_the_left {
    ($big:ty, $t:ty: $($op:ident $method:ident)*) => {$(
        impl std::ops::$op<$big> for $t {
            type Output = $big;
            fn $method(self, other: $big) -> $big { <$big>::from(self).$method(other) }
        }
        impl<'a> std::ops::$op<&'a $big> for $t {
            type Output = $big;
            fn $method(self, other: &$big) -> $big { <$big>::from(self).$method(other) }
        }
    )*};
}

/// All that the two types have alike. `$t` are the primitives that mix with `$big`.
macro_rules! arithmetic {
    ($big:ty: $($t:ty)*) => {
        binary!($big, Operand<$big>: Add add += Sub sub -= Mul mul *= Div div /= Rem rem %=);
        binary!($big, Operand<$big>: BitAnd bitand &= BitOr bitor |= BitXor bitxor ^=);
        binary!($big, TryInto<usize>: Shl shl <<= Shr shr >>=);
        $(
            on_the_left!($big, $t: Add add Sub sub Mul mul Div div Rem rem);
            impl Operand<$big> for $t {
                fn big(&self) -> Cow<'_, $big> { Cow::Owned((*self).into()) }
            }
        )*
        impl Operand<$big> for $big {
            fn big(&self) -> Cow<'_, $big> { Cow::Borrowed(self) }
        }
        impl<T: Operand<$big>> std::ops::DivAssign<T> for $big {
            fn div_assign(&mut self, other: T) { *self = self.divided(&other.big()).0 }
        }
        impl<T: Operand<$big>> std::ops::RemAssign<T> for $big {
            fn rem_assign(&mut self, other: T) { *self = self.divided(&other.big()).1 }
        }
        impl<T: Operand<$big>> std::ops::BitAndAssign<T> for $big {
            fn bitand_assign(&mut self, other: T) { self.combine(&other.big(), |a, b| a & b) }
        }
        impl<T: Operand<$big>> std::ops::BitOrAssign<T> for $big {
            fn bitor_assign(&mut self, other: T) { self.combine(&other.big(), |a, b| a | b) }
        }
        impl<T: Operand<$big>> std::ops::BitXorAssign<T> for $big {
            fn bitxor_assign(&mut self, other: T) { self.combine(&other.big(), |a, b| a ^ b) }
        }
        impl<T: Operand<$big>> std::iter::Sum<T> for $big {
            fn sum<I: Iterator<Item = T>>(all: I) -> $big { all.fold(0u8.into(), |a, b| a + b) }
        }
        impl<T: Operand<$big>> std::iter::Product<T> for $big {
            fn product<I: Iterator<Item = T>>(all: I) -> $big { all.fold(1u8.into(), |a, b| a * b) }
        }
        impl PartialOrd for $big {
            fn partial_cmp(&self, other: &$big) -> Option<Ordering> { Some(self.cmp(other)) }
        }
        impl num_traits::Zero for $big {
            fn zero() -> $big { 0u8.into() }
            fn is_zero(&self) -> bool { self.bits() == 0 }
        }
        impl num_traits::One for $big {
            fn one() -> $big { 1u8.into() }
        }
        impl<T: Operand<BigUint>> num_traits::Pow<T> for $big {
            type Output = $big;
            fn pow(self, exponent: T) -> $big { num_traits::Pow::pow(&self, exponent) }
        }
        impl<'a, T: Operand<BigUint>> num_traits::Pow<T> for &'a $big {
            type Output = $big;
            fn pow(self, exponent: T) -> $big { exponent.big().raise::<$big, _>(self, |power| power) }
        }
        impl num_traits::CheckedAdd for $big {
            fn checked_add(&self, other: &$big) -> Option<$big> { Some(self + other) }
        }
        impl num_traits::CheckedMul for $big {
            fn checked_mul(&self, other: &$big) -> Option<$big> { Some(self * other) }
        }
        impl num_traits::CheckedDiv for $big {
            fn checked_div(&self, other: &$big) -> Option<$big> {
                if other.bits() == 0 { None } else { Some(self / other) }
            }
        }
    };
}
