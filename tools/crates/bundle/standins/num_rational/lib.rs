//! Stands in for the everyday parts of num-rational 0.4.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use num_integer::Integer;
use num_traits::{One, Zero};

pub type Rational32 = Ratio<i32>;

pub type Rational64 = Ratio<i64>;

pub type BigRational = Ratio<num_bigint::BigInt>;

/// In lowest terms, with a positive denominator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ratio<T> {
    numer: T,
    denom: T,
}

impl<T: Integer> Ratio<T> {
    pub fn new(numer: T, denom: T) -> Self {
        assert!(!denom.is_zero(), "denominator == 0");
        let gcd = numer.gcd(&denom);
        let gcd = if denom < T::zero() { T::zero() - gcd } else { gcd };
        Ratio { numer: numer / gcd.clone(), denom: denom / gcd }
    }

    pub fn from_integer(numer: T) -> Self {
        Ratio { numer, denom: T::one() }
    }

    pub fn numer(&self) -> &T {
        &self.numer
    }

    pub fn denom(&self) -> &T {
        &self.denom
    }

    pub fn is_integer(&self) -> bool {
        self.denom == T::one()
    }

    pub fn to_integer(&self) -> T {
        self.numer.div_rem(&self.denom).0
    }

    pub fn floor(&self) -> Self {
        self.numer.div_floor(&self.denom).into()
    }

    pub fn ceil(&self) -> Self {
        Integer::div_ceil(&self.numer, &self.denom).into()
    }

    pub fn recip(&self) -> Self {
        Self::new(self.denom.clone(), self.numer.clone())
    }

    fn over_one_denominator(self, other: Self, join: fn(T, T) -> T) -> Self {
        let denom = self.denom.lcm(&other.denom);
        let numer = |ratio: Self| ratio.numer * (denom.clone() / ratio.denom);
        Self::new(join(numer(self), numer(other)), denom)
    }

    fn times(self, other: Self) -> Self {
        let (a, b) = (Self::new(self.numer, other.denom), Self::new(other.numer, self.denom));
        Ratio { numer: a.numer * b.numer, denom: a.denom * b.denom }
    }
}

impl<T: Integer> From<T> for Ratio<T> {
    fn from(numer: T) -> Self {
        Self::from_integer(numer)
    }
}

/// By continued fractions, since cross products could overflow.
impl<T: Integer> Ord for Ratio<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        let (a, b) =
            (self.numer.div_mod_floor(&self.denom), other.numer.div_mod_floor(&other.denom));
        if a.0 != b.0 || a.1.is_zero() || b.1.is_zero() {
            return a.cmp(&b);
        }
        let inverse = |ratio: &Self, rest| Ratio { numer: ratio.denom.clone(), denom: rest };
        inverse(other, b.1).cmp(&inverse(self, a.1))
    }
}

impl<T: Integer> PartialOrd for Ratio<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

macro_rules! operator {
    ($op:ident $method:ident $assign:ident $assigning:ident |$a:ident, $b:ident| $value:expr) => {
        operator!($op $method $assign $assigning Ratio<T>, |$a, $b| $value);
        operator!($op $method $assign $assigning T, |a, b| a.$method(Ratio::from_integer(b)));
        operator!($op $method $assign $assigning &'a Ratio<T>, |a, b| a.$method(b.clone()));
    };
    ($op:ident $method:ident $assign:ident $assigning:ident $right:ty, |$a:ident, $b:ident| $value:expr) => {
        impl<'a, T: Integer> $op<$right> for Ratio<T> {
            type Output = Self;
            fn $method(self, $b: $right) -> Self { let $a = self; $value }
        }
        impl<'a, 'b, T: Integer> $op<$right> for &'b Ratio<T> {
            type Output = Ratio<T>;
            fn $method(self, other: $right) -> Ratio<T> { self.clone().$method(other) }
        }
        impl<'a, T: Integer> $assign<$right> for Ratio<T> {
            fn $assigning(&mut self, other: $right) { *self = self.clone().$method(other) }
        }
    };
}

operator!(Add add AddAssign add_assign |a, b| a.over_one_denominator(b, T::add));
operator!(Sub sub SubAssign sub_assign |a, b| a.over_one_denominator(b, T::sub));
operator!(Mul mul MulAssign mul_assign |a, b| a.times(b));
operator!(Div div DivAssign div_assign |a, b| a.times(b.recip()));

impl<T: Neg<Output = T>> Neg for Ratio<T> {
    type Output = Self;

    fn neg(self) -> Self {
        Ratio { numer: -self.numer, denom: self.denom }
    }
}

impl<T: Integer> Zero for Ratio<T> {
    fn zero() -> Self {
        T::zero().into()
    }

    fn is_zero(&self) -> bool {
        self.numer.is_zero()
    }
}

impl<T: Integer> One for Ratio<T> {
    fn one() -> Self {
        T::one().into()
    }
}

impl<T: Integer> std::iter::Sum for Ratio<T> {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::zero(), |a, b| a + b)
    }
}

impl<T: Integer + fmt::Display> fmt::Display for Ratio<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let below = if self.is_integer() { String::new() } else { format!("/{}", self.denom) };
        let text = format!("{}{}", self.numer, below);
        f.pad_integral(self.numer >= T::zero(), "", text.trim_start_matches('-'))
    }
}
