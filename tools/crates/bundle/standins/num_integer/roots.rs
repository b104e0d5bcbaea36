use crate::Integer;

pub trait Roots: Integer {
    fn nth_root(&self, n: u32) -> Self;

    fn sqrt(&self) -> Self {
        self.nth_root(2)
    }

    fn cbrt(&self) -> Self {
        self.nth_root(3)
    }
}

/// A float gives the root nearly, and exact powers settle it.
fn floor_root(value: u128, n: u32) -> u128 {
    assert!(n > 0, "there is no root of degree 0");
    let mut root = match n {
        1 => return value,
        2 if value >> 64 == 0 => (value as u64 as f64).sqrt() as u64 as u128,
        2 => {
            let near = (value as f64).sqrt() as u128;
            (near + value / near) / 2
        }
        _ => (value as f64).powf(1.0 / n as f64) as u128,
    };
    let fits = |root: u128| match n {
        2 => root >> 64 == 0 && root * root <= value,
        _ => root.checked_pow(n).map_or(false, |power| power <= value),
    };
    while !fits(root) {
        root -= 1;
    }
    while fits(root + 1) {
        root += 1;
    }
    root
}

macro_rules! roots {
    ($($t:ty)*) => {$(
        impl Roots for $t {
            fn nth_root(&self, n: u32) -> $t {
                if *self > 0 || *self == 0 {
                    return floor_root(*self as u128, n) as $t;
                }
                assert!(n % 2 == 1, "a negative number has no even root");
                (floor_root((*self as u128).wrapping_neg(), n) as $t).wrapping_neg()
            }
        }
    )*};
}

roots!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

pub fn sqrt<T: Roots>(value: T) -> T {
    value.sqrt()
}

pub fn cbrt<T: Roots>(value: T) -> T {
    value.cbrt()
}

pub fn nth_root<T: Roots>(value: T, n: u32) -> T {
    value.nth_root(n)
}
