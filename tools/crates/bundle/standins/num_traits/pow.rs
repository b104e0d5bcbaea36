use crate::{CheckedMul, One};

pub trait Pow<E> {
    type Output;

    fn pow(self, exponent: E) -> Self::Output;
}

macro_rules! powers {
    ($method:ident $wide:ty, $exponents:tt, $($t:ty)*) => {$(powers!($method $wide, $exponents for $t);)*};
    ($method:ident $wide:ty, [$($e:ty)*] for $t:ty) => {$(
        impl Pow<$e> for $t {
            type Output = $t;

            fn pow(self, exponent: $e) -> $t { <$t>::$method(self, exponent as $wide) }
        }
    )*};
}

powers!(pow u32, [u8 u16 u32 usize], u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
powers!(powi i32, [i8 u8 i16 u16 i32], f32 f64);
powers!(powf f32, [f32], f32);
powers!(powf f64, [f32 f64], f64);

pub fn pow<T: Clone + One>(base: T, exponent: usize) -> T {
    by_squaring(base, exponent, |a, b| Some(a.clone() * b.clone())).unwrap()
}

pub fn checked_pow<T: Clone + One + CheckedMul>(base: T, exponent: usize) -> Option<T> {
    by_squaring(base, exponent, T::checked_mul)
}

/// Squares no further than it must, since that could overflow.
fn by_squaring<T: One>(
    mut base: T,
    mut exponent: usize,
    times: impl Fn(&T, &T) -> Option<T>,
) -> Option<T> {
    let mut power = None;
    while exponent > 1 {
        let square = times(&base, &base)?;
        if exponent % 2 == 1 {
            power = Some(match power {
                Some(power) => times(&power, &base)?,
                None => base,
            });
        }
        base = square;
        exponent /= 2;
    }
    match power {
        Some(power) => times(&power, &base),
        None => Some(if exponent == 0 { T::one() } else { base }),
    }
}
