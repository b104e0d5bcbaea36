use std::num::FpCategory;
use std::ops::Neg;

use crate::{Num, NumCast};

pub trait Float: Num + Copy + NumCast + PartialOrd + Neg<Output = Self> {
    fn nan() -> Self;

    fn infinity() -> Self;

    fn neg_infinity() -> Self;

    fn epsilon() -> Self;

    fn min_value() -> Self;

    fn max_value() -> Self;

    fn is_nan(self) -> bool;

    fn is_infinite(self) -> bool;

    fn is_finite(self) -> bool;

    fn is_sign_positive(self) -> bool;

    fn is_sign_negative(self) -> bool;

    fn floor(self) -> Self;

    fn ceil(self) -> Self;

    fn round(self) -> Self;

    fn trunc(self) -> Self;

    fn fract(self) -> Self;

    fn abs(self) -> Self;

    fn signum(self) -> Self;

    fn recip(self) -> Self;

    fn sqrt(self) -> Self;

    fn cbrt(self) -> Self;

    fn exp(self) -> Self;

    fn ln(self) -> Self;

    fn log2(self) -> Self;

    fn log10(self) -> Self;

    fn sin(self) -> Self;

    fn cos(self) -> Self;

    fn tan(self) -> Self;

    fn asin(self) -> Self;

    fn acos(self) -> Self;

    fn atan(self) -> Self;

    fn to_degrees(self) -> Self;

    fn to_radians(self) -> Self;

    fn min(self, other: Self) -> Self;

    fn max(self, other: Self) -> Self;

    fn powf(self, other: Self) -> Self;

    fn log(self, other: Self) -> Self;

    fn hypot(self, other: Self) -> Self;

    fn atan2(self, other: Self) -> Self;

    fn powi(self, n: i32) -> Self;

    fn neg_zero() -> Self;

    fn min_positive_value() -> Self;

    fn is_normal(self) -> bool;

    fn classify(self) -> FpCategory;

    fn exp2(self) -> Self;

    fn exp_m1(self) -> Self;

    fn ln_1p(self) -> Self;

    fn sinh(self) -> Self;

    fn cosh(self) -> Self;

    fn tanh(self) -> Self;

    fn asinh(self) -> Self;

    fn acosh(self) -> Self;

    fn atanh(self) -> Self;

    fn sin_cos(self) -> (Self, Self);

    fn mul_add(self, factor: Self, term: Self) -> Self;

    fn integer_decode(self) -> (u64, i16, i8);
}

macro_rules! float {
    ($($t:ident)*) => {$(
        impl Float for $t {
            fn nan() -> Self { std::$t::NAN }
            fn infinity() -> Self { std::$t::INFINITY }
            fn neg_infinity() -> Self { std::$t::NEG_INFINITY }
            fn epsilon() -> Self { std::$t::EPSILON }
            fn min_value() -> Self { std::$t::MIN }
            fn max_value() -> Self { std::$t::MAX }
            fn is_nan(self) -> bool { <$t>::is_nan(self) }
            fn is_infinite(self) -> bool { <$t>::is_infinite(self) }
            fn is_finite(self) -> bool { <$t>::is_finite(self) }
            fn is_sign_positive(self) -> bool { <$t>::is_sign_positive(self) }
            fn is_sign_negative(self) -> bool { <$t>::is_sign_negative(self) }
            fn floor(self) -> Self { <$t>::floor(self) }
            fn ceil(self) -> Self { <$t>::ceil(self) }
            fn round(self) -> Self { <$t>::round(self) }
            fn trunc(self) -> Self { <$t>::trunc(self) }
            fn fract(self) -> Self { <$t>::fract(self) }
            fn abs(self) -> Self { <$t>::abs(self) }
            fn signum(self) -> Self { <$t>::signum(self) }
            fn recip(self) -> Self { <$t>::recip(self) }
            fn sqrt(self) -> Self { <$t>::sqrt(self) }
            fn cbrt(self) -> Self { <$t>::cbrt(self) }
            fn exp(self) -> Self { <$t>::exp(self) }
            fn ln(self) -> Self { <$t>::ln(self) }
            fn log2(self) -> Self { <$t>::log2(self) }
            fn log10(self) -> Self { <$t>::log10(self) }
            fn sin(self) -> Self { <$t>::sin(self) }
            fn cos(self) -> Self { <$t>::cos(self) }
            fn tan(self) -> Self { <$t>::tan(self) }
            fn asin(self) -> Self { <$t>::asin(self) }
            fn acos(self) -> Self { <$t>::acos(self) }
            fn atan(self) -> Self { <$t>::atan(self) }
            fn to_degrees(self) -> Self { <$t>::to_degrees(self) }
            fn to_radians(self) -> Self { <$t>::to_radians(self) }
            fn min(self, other: Self) -> Self { <$t>::min(self, other) }
            fn max(self, other: Self) -> Self { <$t>::max(self, other) }
            fn powf(self, other: Self) -> Self { <$t>::powf(self, other) }
            fn log(self, other: Self) -> Self { <$t>::log(self, other) }
            fn hypot(self, other: Self) -> Self { <$t>::hypot(self, other) }
            fn atan2(self, other: Self) -> Self { <$t>::atan2(self, other) }
            fn powi(self, n: i32) -> Self { <$t>::powi(self, n) }
            fn neg_zero() -> Self { -0.0 }
            fn min_positive_value() -> Self { std::$t::MIN_POSITIVE }
            fn is_normal(self) -> bool { <$t>::is_normal(self) }
            fn classify(self) -> FpCategory { <$t>::classify(self) }
            fn exp2(self) -> Self { <$t>::exp2(self) }
            fn exp_m1(self) -> Self { <$t>::exp_m1(self) }
            fn ln_1p(self) -> Self { <$t>::ln_1p(self) }
            fn sinh(self) -> Self { <$t>::sinh(self) }
            fn cosh(self) -> Self { <$t>::cosh(self) }
            fn tanh(self) -> Self { <$t>::tanh(self) }
            fn asinh(self) -> Self { <$t>::asinh(self) }
            fn acosh(self) -> Self { <$t>::acosh(self) }
            fn atanh(self) -> Self { <$t>::atanh(self) }
            fn sin_cos(self) -> (Self, Self) { <$t>::sin_cos(self) }
            fn mul_add(self, factor: Self, term: Self) -> Self { <$t>::mul_add(self, factor, term) }
            fn integer_decode(self) -> (u64, i16, i8) {
                let (bits, places) = (self.to_bits() as u64, std::$t::MANTISSA_DIGITS - 1);
                let exponent = (bits >> places) as i16 & (2 * std::$t::MAX_EXP as i16 - 1);
                let fraction = bits & ((1 << places) - 1);
                let mantissa = if exponent == 0 { fraction << 1 } else { fraction | 1 << places };
                let bias = std::$t::MAX_EXP as i16 - 1 + places as i16;
                (mantissa, exponent - bias, if self.is_sign_negative() { -1 } else { 1 })
            }
        }
    )*};
}

float!(f32 f64);
