// Integer and float methods and constants that std gained after Rust 1.41.

// since 1.43
pub trait NumberLimits {
    const MIN: Self;
    const MAX: Self;
}
macro_rules! number_limits {
    ($($t:ident)*) => {$(
        impl NumberLimits for $t {
            const MIN: $t = ::std::$t::MIN;
            const MAX: $t = ::std::$t::MAX;
        }
    )*};
}
number_limits!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64);

// since 1.43
pub trait FloatLimits {
    const INFINITY: Self;
    const NEG_INFINITY: Self;
    const NAN: Self;
    const EPSILON: Self;
    const MIN_POSITIVE: Self;
}
macro_rules! float_limits {
    ($($t:ident)*) => {$(
        impl FloatLimits for $t {
            const INFINITY: $t = ::std::$t::INFINITY;
            const NEG_INFINITY: $t = ::std::$t::NEG_INFINITY;
            const NAN: $t = ::std::$t::NAN;
            const EPSILON: $t = ::std::$t::EPSILON;
            const MIN_POSITIVE: $t = ::std::$t::MIN_POSITIVE;
        }
    )*};
}
float_limits!(f32 f64);

// since 1.53
pub trait IntegerBits: Sized {
    const BITS: u32 = ::std::mem::size_of::<Self>() as u32 * 8;
}
macro_rules! integer_bits {
    ($($t:ident)*) => {$(impl IntegerBits for $t {})*};
}
integer_bits!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

// since 1.45
pub trait SaturatingSign {
    fn saturating_abs(self) -> Self;
    fn saturating_neg(self) -> Self;
}
macro_rules! saturating_sign {
    ($($t:ident)*) => {$(
        impl SaturatingSign for $t {
            fn saturating_abs(self) -> $t {
                self.max(self.saturating_mul(-1))
            }
            fn saturating_neg(self) -> $t {
                self.saturating_mul(-1)
            }
        }
    )*};
}
saturating_sign!(i8 i16 i32 i64 i128 isize);

// since 1.46
pub trait RunsOfOnes {
    fn leading_ones(self) -> u32;
    fn trailing_ones(self) -> u32;
}
macro_rules! runs_of_ones {
    ($($t:ident)*) => {$(
        impl RunsOfOnes for $t {
            fn leading_ones(self) -> u32 {
                (!self).leading_zeros()
            }
            fn trailing_ones(self) -> u32 {
                (!self).trailing_zeros()
            }
        }
    )*};
}
runs_of_ones!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

// since 1.51
pub trait UnsignedMagnitude<U> {
    fn unsigned_abs(self) -> U;
}
macro_rules! unsigned_magnitude {
    ($($t:ident $u:ident)*) => {$(
        impl UnsignedMagnitude<$u> for $t {
            fn unsigned_abs(self) -> $u {
                self.wrapping_abs() as $u
            }
        }
    )*};
}
unsigned_magnitude!(i8 u8 i16 u16 i32 u32 i64 u64 i128 u128 isize usize);

// since 1.60
pub trait IntegerDistance<U> {
    fn abs_diff(self, other: Self) -> U;
}
macro_rules! integer_distance {
    ($($u:ident: $($t:ident)*,)*) => {$($(
        impl IntegerDistance<$u> for $t {
            fn abs_diff(self, other: $t) -> $u {
                self.max(other).wrapping_sub(self.min(other)) as $u
            }
        }
    )*)*};
}
integer_distance! {
    u8: u8 i8, u16: u16 i16, u32: u32 i32, u64: u64 i64, u128: u128 i128, usize: usize isize,
}

// since 1.66
pub trait SignedAddition<S>: Sized {
    fn overflowing_add_signed(self, step: S) -> (Self, bool);
    fn wrapping_add_signed(self, step: S) -> Self {
        SignedAddition::overflowing_add_signed(self, step).0
    }
    fn checked_add_signed(self, step: S) -> Option<Self> {
        let (sum, wrapped) = SignedAddition::overflowing_add_signed(self, step);
        Some(sum).filter(|_| !wrapped)
    }
    fn saturating_add_signed(self, step: S) -> Self;
}
macro_rules! signed_addition {
    ($($t:ident $s:ident)*) => {$(
        impl SignedAddition<$s> for $t {
            fn overflowing_add_signed(self, step: $s) -> ($t, bool) {
                let (sum, carry) = self.overflowing_add(step as $t);
                (sum, carry != (step < 0))
            }
            fn saturating_add_signed(self, step: $s) -> $t {
                let limit = if step < 0 { 0 } else { !0 };
                SignedAddition::checked_add_signed(self, step).unwrap_or(limit)
            }
        }
    )*};
}
signed_addition!(u8 i8 u16 i16 u32 i32 u64 i64 u128 i128 usize isize);

// since 1.66
pub trait UnsignedSteps<U>: Sized {
    fn checked_add_unsigned(self, step: U) -> Option<Self>;
    fn checked_sub_unsigned(self, step: U) -> Option<Self>;
    fn saturating_add_unsigned(self, step: U) -> Self;
    fn saturating_sub_unsigned(self, step: U) -> Self;
}
macro_rules! unsigned_steps {
    ($($t:ident $u:ident)*) => {$(
        impl UnsignedSteps<$u> for $t {
            fn checked_add_unsigned(self, step: $u) -> Option<$t> {
                Some(self.wrapping_add(step as $t)).filter(|&sum| sum >= self)
            }
            fn checked_sub_unsigned(self, step: $u) -> Option<$t> {
                Some(self.wrapping_sub(step as $t)).filter(|&rest| rest <= self)
            }
            fn saturating_add_unsigned(self, step: $u) -> $t {
                UnsignedSteps::checked_add_unsigned(self, step).unwrap_or($t::max_value())
            }
            fn saturating_sub_unsigned(self, step: $u) -> $t {
                UnsignedSteps::checked_sub_unsigned(self, step).unwrap_or($t::min_value())
            }
        }
    )*};
}
unsigned_steps!(i8 u8 i16 u16 i32 u32 i64 u64 i128 u128 isize usize);

// since 1.67
pub trait IntegerLog2: Sized {
    fn checked_ilog2(self) -> Option<u32>;
    fn ilog2(self) -> u32 {
        IntegerLog2::checked_ilog2(self).expect("no logarithm")
    }
}
macro_rules! integer_log2 {
    ($($t:ident)*) => {$(
        impl IntegerLog2 for $t {
            fn checked_ilog2(self) -> Option<u32> {
                if self > 0 { Some((1 as $t).leading_zeros() - self.leading_zeros()) } else { None }
            }
        }
    )*};
}
integer_log2!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

// since 1.67
pub trait IntegerLog: Sized {
    fn checked_ilog(self, base: Self) -> Option<u32>;
    fn checked_ilog10(self) -> Option<u32>;
    fn ilog(self, base: Self) -> u32 {
        IntegerLog::checked_ilog(self, base).expect("no logarithm")
    }
    fn ilog10(self) -> u32 {
        IntegerLog::checked_ilog10(self).expect("no logarithm")
    }
}
macro_rules! integer_log {
    ($($t:ident)*) => {$(
        impl IntegerLog for $t {
            fn checked_ilog(self, base: $t) -> Option<u32> {
                if self < 1 || base < 2 {
                    return None;
                }
                let powers = ::std::iter::successors(Some(base), |power| power.checked_mul(base));
                Some(powers.take_while(|&power| power <= self).count() as u32)
            }
            fn checked_ilog10(self) -> Option<u32> {
                IntegerLog::checked_ilog(self, 10)
            }
        }
    )*};
}
integer_log!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

// since 1.73
pub trait RoundingUp {
    fn div_ceil(self, divisor: Self) -> Self;
    fn next_multiple_of(self, step: Self) -> Self;
}
macro_rules! rounding_up {
    ($($t:ident)*) => {$(
        impl RoundingUp for $t {
            fn div_ceil(self, divisor: $t) -> $t {
                self / divisor + (self % divisor > 0) as $t
            }
            fn next_multiple_of(self, step: $t) -> $t {
                RoundingUp::div_ceil(self, step) * step
            }
        }
    )*};
}
rounding_up!(u8 u16 u32 u64 u128 usize);

// since 1.84
pub trait IntegerRoot: Sized {
    fn checked_isqrt(self) -> Option<Self>;
    fn isqrt(self) -> Self {
        IntegerRoot::checked_isqrt(self).expect("no square root")
    }
}
macro_rules! integer_root {
    ($($t:ident)*) => {$(
        impl IntegerRoot for $t {
            fn checked_isqrt(self) -> Option<$t> {
                if self < 1 {
                    return Some(0).filter(|_| self == 0);
                }
                // One Newton step from the float's estimate lands on the root or just above it.
                let guess = (self as f64).sqrt() as $t;
                let root = (guess + self / guess) / 2;
                Some(root - root.checked_mul(root).map_or(true, |square| square > self) as $t)
            }
        }
    )*};
}
integer_root!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

// since 1.87
pub trait HalfwayPoint {
    fn midpoint(self, other: Self) -> Self;
}
macro_rules! halfway_point {
    ($($t:ident)*; $($f:ident)*) => {
        $(impl HalfwayPoint for $t {
            fn midpoint(self, other: $t) -> $t {
                let floor = (self & other) + ((self ^ other) >> 1);
                floor + ((self ^ other) & (floor != floor.max(0)) as $t)
            }
        })*
        $(impl HalfwayPoint for $f {
            fn midpoint(self, other: $f) -> $f {
                let sum = self + other;
                if sum.is_finite() { sum / 2.0 } else { self / 2.0 + other / 2.0 }
            }
        })*
    };
}
halfway_point!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize; f32 f64);

// since 1.87
pub trait Divisibility {
    fn is_multiple_of(self, divisor: Self) -> bool;
}
macro_rules! divisibility {
    ($($t:ident)*) => {$(
        impl Divisibility for $t {
            fn is_multiple_of(self, divisor: $t) -> bool {
                self.checked_rem(divisor).unwrap_or(self) == 0
            }
        }
    )*};
}
divisibility!(u8 u16 u32 u64 u128 usize);

// since 1.87
pub trait SignCasts<S, U> {
    fn cast_signed(self) -> S;
    fn cast_unsigned(self) -> U;
}
macro_rules! sign_casts {
    ($($s:ident $u:ident)*) => {$(sign_casts!($s, $s $u); sign_casts!($u, $s $u);)*};
    ($t:ident, $s:ident $u:ident) => {
        impl SignCasts<$s, $u> for $t {
            fn cast_signed(self) -> $s {
                self as $s
            }
            fn cast_unsigned(self) -> $u {
                self as $u
            }
        }
    };
}
sign_casts!(i8 u8 i16 u16 i32 u32 i64 u64 i128 u128 isize usize);

// since 1.50
pub trait Clamping: PartialOrd + Sized {
    fn clamp(self, low: Self, high: Self) -> Self {
        assert!(low <= high);
        let raised = if self < low { low } else { self };
        if raised > high { high } else { raised }
    }
}
impl<T: Ord + OnlyWithout<[(); HAS_RUST_1_52]>> Clamping for T {}

// since 1.50
pub trait FloatClamping: PartialOrd + Sized {
    fn clamp(self, low: Self, high: Self) -> Self {
        assert!(low <= high);
        let raised = if self < low { low } else { self };
        if raised > high { high } else { raised }
    }
}
impl FloatClamping for f32 {}
impl FloatClamping for f64 {}

// since 1.62
pub trait TotalOrder {
    fn total_cmp(&self, other: &Self) -> ::std::cmp::Ordering;
}
macro_rules! total_order {
    ($($t:ident)*) => {$(
        impl TotalOrder for $t {
            fn total_cmp(&self, other: &$t) -> ::std::cmp::Ordering {
                let rank = |x: &$t| match x.is_sign_positive() {
                    true => (1, x.to_bits()),
                    false => (0, !x.to_bits()),
                };
                rank(self).cmp(&rank(other))
            }
        }
    )*};
}
total_order!(f32 f64);

// since 1.77
pub trait EvenRounding {
    fn round_ties_even(self) -> Self;
}
macro_rules! even_rounding {
    ($($t:ident)*) => {$(
        impl EvenRounding for $t {
            fn round_ties_even(self) -> $t {
                if self.fract().abs() == 0.5 { (self / 2.0).round() * 2.0 } else { self.round() }
            }
        }
    )*};
}
even_rounding!(f32 f64);

// since 1.66
pub trait UnsignedWrapping<U> {
    fn wrapping_add_unsigned(self, step: U) -> Self;
    fn wrapping_sub_unsigned(self, step: U) -> Self;
}
macro_rules! unsigned_wrapping {
    ($($t:ident $u:ident)*) => {$(
        impl UnsignedWrapping<$u> for $t {
            fn wrapping_add_unsigned(self, step: $u) -> $t {
                self.wrapping_add(step as $t)
            }
            fn wrapping_sub_unsigned(self, step: $u) -> $t {
                self.wrapping_sub(step as $t)
            }
        }
    )*};
}
unsigned_wrapping!(i8 u8 i16 u16 i32 u32 i64 u64 i128 u128 isize usize);

// since 1.87
pub trait UnboundedShifts {
    fn unbounded_shl(self, places: u32) -> Self;
    fn unbounded_shr(self, places: u32) -> Self;
}
macro_rules! unbounded_shifts {
    ($($t:ident)*) => {$(
        impl UnboundedShifts for $t {
            fn unbounded_shl(self, places: u32) -> $t {
                self.checked_shl(places).unwrap_or(0)
            }
            fn unbounded_shr(self, places: u32) -> $t {
                self.checked_shr(places).unwrap_or(if self != self.max(0) { !0 } else { 0 })
            }
        }
    )*};
}
unbounded_shifts!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

// since 1.47
pub const f32_consts_TAU: f32 = 2.0 * ::std::f32::consts::PI;

// since 1.47
pub const f64_consts_TAU: f64 = 2.0 * ::std::f64::consts::PI;
