//! Stands in for num-integer 0.1.

mod roots;

use num_traits::Num;

pub use crate::roots::{Roots, cbrt, nth_root, sqrt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExtendedGcd<T> {
    pub gcd: T,
    pub x: T,
    pub y: T,
}

pub trait Integer: Num + Ord + Clone {
    fn div_rem(&self, other: &Self) -> (Self, Self);

    fn gcd(&self, other: &Self) -> Self;

    fn is_even(&self) -> bool;

    fn is_odd(&self) -> bool {
        !self.is_even()
    }

    fn div_mod_floor(&self, other: &Self) -> (Self, Self) {
        let (quotient, rest) = self.div_rem(other);
        if !rest.is_zero() && (rest < Self::zero()) != (*other < Self::zero()) {
            (quotient - Self::one(), rest + other.clone())
        } else {
            (quotient, rest)
        }
    }

    fn div_floor(&self, other: &Self) -> Self {
        self.div_mod_floor(other).0
    }

    fn mod_floor(&self, other: &Self) -> Self {
        self.div_mod_floor(other).1
    }

    fn div_ceil(&self, other: &Self) -> Self {
        let (quotient, rest) = self.div_mod_floor(other);
        if rest.is_zero() { quotient } else { quotient + Self::one() }
    }

    fn lcm(&self, other: &Self) -> Self {
        self.gcd_lcm(other).1
    }

    fn gcd_lcm(&self, other: &Self) -> (Self, Self) {
        let gcd = self.gcd(other);
        if gcd.is_zero() {
            return (gcd, Self::zero());
        }
        let lcm = other.clone() / gcd.clone() * self.clone();
        (gcd, if lcm < Self::zero() { Self::zero() - lcm } else { lcm })
    }

    fn extended_gcd(&self, other: &Self) -> ExtendedGcd<Self> {
        let mut row = ExtendedGcd { gcd: self.clone(), x: Self::one(), y: Self::zero() };
        let mut next = ExtendedGcd { gcd: other.clone(), x: Self::zero(), y: Self::one() };
        while !next.gcd.is_zero() {
            let (times, gcd) = row.gcd.div_rem(&next.gcd);
            let (x, y) = (row.x - times.clone() * next.x.clone(), row.y - times * next.y.clone());
            row = std::mem::replace(&mut next, ExtendedGcd { gcd, x, y });
        }
        if row.gcd >= Self::zero() {
            return row;
        }
        ExtendedGcd {
            gcd: Self::zero() - row.gcd,
            x: Self::zero() - row.x,
            y: Self::zero() - row.y,
        }
    }

    fn extended_gcd_lcm(&self, other: &Self) -> (ExtendedGcd<Self>, Self) {
        (self.extended_gcd(other), self.lcm(other))
    }

    fn is_multiple_of(&self, other: &Self) -> bool {
        if other.is_zero() { self.is_zero() } else { self.div_rem(other).1.is_zero() }
    }

    fn divides(&self, other: &Self) -> bool {
        self.is_multiple_of(other)
    }

    fn next_multiple_of(&self, other: &Self) -> Self {
        let rest = self.mod_floor(other);
        self.clone() + if rest.is_zero() { rest } else { other.clone() - rest }
    }

    fn prev_multiple_of(&self, other: &Self) -> Self {
        self.clone() - self.mod_floor(other)
    }

    fn inc(&mut self) {
        *self = self.clone() + Self::one();
    }

    fn dec(&mut self) {
        *self = self.clone() - Self::one();
    }
}

macro_rules! integers {
    ($($t:ty: $u:ty),*) => {$(
        impl Integer for $t {
            fn div_rem(&self, other: &$t) -> ($t, $t) { (self / other, self % other) }

            fn gcd(&self, other: &$t) -> $t {
                let size = |value: $t| if value > 0 { value } else { value.wrapping_neg() } as $u;
                let (mut a, mut b) = (size(*self), size(*other));
                if a == 0 || b == 0 {
                    return (a | b) as $t;
                }
                let twos = (a | b).trailing_zeros();
                a >>= a.trailing_zeros();
                while b != 0 {
                    b >>= b.trailing_zeros();
                    let least = a.min(b);
                    b = a.max(b) - least;
                    a = least;
                }
                (a << twos) as $t
            }

            fn is_even(&self) -> bool { self & 1 == 0 }
        }
    )*};
}

integers!(u8: u8, u16: u16, u32: u32, u64: u64, u128: u128, usize: usize);
integers!(i8: u8, i16: u16, i32: u32, i64: u64, i128: u128, isize: usize);

pub fn gcd<T: Integer>(a: T, b: T) -> T {
    a.gcd(&b)
}

pub fn lcm<T: Integer>(a: T, b: T) -> T {
    a.lcm(&b)
}

pub fn gcd_lcm<T: Integer>(a: T, b: T) -> (T, T) {
    a.gcd_lcm(&b)
}

pub fn div_rem<T: Integer>(a: T, b: T) -> (T, T) {
    a.div_rem(&b)
}

pub fn div_floor<T: Integer>(a: T, b: T) -> T {
    a.div_floor(&b)
}

pub fn mod_floor<T: Integer>(a: T, b: T) -> T {
    a.mod_floor(&b)
}

pub fn div_mod_floor<T: Integer>(a: T, b: T) -> (T, T) {
    a.div_mod_floor(&b)
}

pub fn div_ceil<T: Integer>(a: T, b: T) -> T {
    a.div_ceil(&b)
}

/// `value * times / divisor`, which must be whole. It overflows only if the result does.
fn scaled<T: Integer>(value: T, times: T, divisor: T) -> T {
    let shared = value.gcd(&divisor);
    value / shared.clone() * (times / (divisor / shared))
}

pub fn binomial<T: Integer>(n: T, k: T) -> T {
    if k > n {
        return T::zero();
    }
    let fewer = k.clone().min(n.clone() - k);
    let (mut ways, mut taken) = (T::one(), T::zero());
    while taken < fewer {
        let left = n.clone() - taken.clone();
        taken.inc();
        ways = scaled(ways, left, taken.clone());
    }
    ways
}

pub fn multinomial<T: Integer>(groups: &[T]) -> T {
    let (mut ways, mut total) = (T::one(), T::zero());
    for group in groups {
        total = total + group.clone();
        ways = ways * binomial(total.clone(), group.clone());
    }
    ways
}
