//! Stands in for the everyday parts of num-complex 0.4.

use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use num_traits::{Float, Num, One, Zero};

pub type Complex32 = Complex<f32>;

pub type Complex64 = Complex<f64>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Complex<T> {
    pub re: T,
    pub im: T,
}

impl<T> Complex<T> {
    pub const fn new(re: T, im: T) -> Self {
        Complex { re, im }
    }
}

impl<T: Num + Clone> Complex<T> {
    pub fn i() -> Self {
        Self::new(T::zero(), T::one())
    }

    pub fn norm_sqr(&self) -> T {
        self.re.clone() * self.re.clone() + self.im.clone() * self.im.clone()
    }

    pub fn scale(&self, factor: T) -> Self {
        self.clone() * factor
    }

    pub fn unscale(&self, divisor: T) -> Self {
        self.clone() / divisor
    }

    pub fn powu(&self, exponent: u32) -> Self {
        num_traits::pow(self.clone(), exponent as usize)
    }
}

impl<T: Num + Clone + Neg<Output = T>> Complex<T> {
    pub fn conj(&self) -> Self {
        Self::new(self.re.clone(), -self.im.clone())
    }

    pub fn inv(&self) -> Self {
        self.conj() / self.norm_sqr()
    }
}

impl<T: Float> Complex<T> {
    pub fn norm(self) -> T {
        self.re.hypot(self.im)
    }

    pub fn arg(self) -> T {
        self.im.atan2(self.re)
    }

    pub fn to_polar(self) -> (T, T) {
        (self.norm(), self.arg())
    }

    pub fn from_polar(radius: T, angle: T) -> Self {
        Self::cis(angle) * radius
    }

    pub fn cis(angle: T) -> Self {
        Self::new(angle.cos(), angle.sin())
    }

    pub fn exp(self) -> Self {
        Self::from_polar(self.re.exp(), self.im)
    }
}

impl<T: Num> From<T> for Complex<T> {
    fn from(re: T) -> Self {
        Self::new(re, T::zero())
    }
}

macro_rules! operator {
    ($op:ident $method:ident $assign:ident $assigning:ident |$a:ident, $b:ident| $($right:ty => $value:expr),*) => {$(
        impl<T: Num + Clone> $op<$right> for Complex<T> {
            type Output = Self;
            fn $method(self, $b: $right) -> Self { let $a = self; $value }
        }
        impl<T: Num + Clone> $assign<$right> for Complex<T> {
            fn $assigning(&mut self, other: $right) { *self = self.clone().$method(other) }
        }
    )*
        impl<'a, T: Num + Clone> $op<&'a Self> for Complex<T> {
            type Output = Self;
            fn $method(self, other: &Self) -> Self { self.$method(other.clone()) }
        }
        impl<'a, T: Clone, R> $op<R> for &'a Complex<T> where Complex<T>: $assign<R> {
            type Output = Complex<T>;
            fn $method(self, other: R) -> Complex<T> { let mut own = self.clone(); own.$assigning(other); own }
        }
        impl<'a, T: Num + Clone> $assign<&'a Self> for Complex<T> {
            fn $assigning(&mut self, other: &Self) { self.$assigning(other.clone()) }
        }
    };
}

operator!(Add add AddAssign add_assign |a, b|
    Self => Self::new(a.re + b.re, a.im + b.im),
    T => Self::new(a.re + b, a.im));
operator!(Sub sub SubAssign sub_assign |a, b|
    Self => Self::new(a.re - b.re, a.im - b.im),
    T => Self::new(a.re - b, a.im));
operator!(Mul mul MulAssign mul_assign |a, b|
    Self => Self::new(a.re.clone() * b.re.clone() - a.im.clone() * b.im.clone(), a.re * b.im + a.im * b.re),
    T => Self::new(a.re * b.clone(), a.im * b));
operator!(Div div DivAssign div_assign |a, b|
    Self => Self::new(
        a.re.clone() * b.re.clone() + a.im.clone() * b.im.clone(),
        a.im * b.re.clone() - a.re * b.im.clone(),
    ) / b.norm_sqr(),
    T => Self::new(a.re / b.clone(), a.im / b));

impl Mul<Complex<f64>> for f64 {
    type Output = Complex<f64>;

    fn mul(self, other: Complex<f64>) -> Complex<f64> {
        other * self
    }
}

impl<T: Neg<Output = T>> Neg for Complex<T> {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.re, -self.im)
    }
}

impl<T: Num + Clone> Zero for Complex<T> {
    fn zero() -> Self {
        T::zero().into()
    }

    fn is_zero(&self) -> bool {
        self.re.is_zero() && self.im.is_zero()
    }
}

impl<T: Num + Clone> One for Complex<T> {
    fn one() -> Self {
        T::one().into()
    }
}

impl<T: Num + Clone> std::iter::Sum for Complex<T> {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::zero(), |a, b| a + b)
    }
}
