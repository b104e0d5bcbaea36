//! Numbers from a range. Each version has one method for a single draw and another for `Uniform`.

use std::ops::{Range, RangeInclusive, RangeTo, RangeToInclusive};

use crate::{IS_0_8, RngCore};

pub trait SampleRange<T> {
    /// The last says whether the higher end is included.
    fn ends(self) -> (T, T, bool);
}

impl<T> SampleRange<T> for Range<T> {
    fn ends(self) -> (T, T, bool) {
        (self.start, self.end, false)
    }
}

impl<T> SampleRange<T> for RangeInclusive<T> {
    fn ends(self) -> (T, T, bool) {
        let (low, high) = self.into_inner();
        (low, high, true)
    }
}

impl<T: Default> SampleRange<T> for RangeTo<T> {
    fn ends(self) -> (T, T, bool) {
        (T::default(), self.end, false)
    }
}

impl<T: Default> SampleRange<T> for RangeToInclusive<T> {
    fn ends(self) -> (T, T, bool) {
        (T::default(), self.end, true)
    }
}

pub trait SampleUniform: Copy + PartialOrd {
    /// What `draw` needs beside `low`: the last integer, or a float's scale.
    fn prepare(low: Self, high: Self, is_closed: bool) -> Self;

    fn draw<R: RngCore + ?Sized>(rng: &mut R, low: Self, prepared: Self) -> Self;

    fn draw_once<R: RngCore + ?Sized>(rng: &mut R, low: Self, high: Self, is_closed: bool) -> Self;
}

#[inline(always)]
pub fn random_bits<R: RngCore + ?Sized>(rng: &mut R, bits: u32) -> u128 {
    match bits {
        128 => rng.next_u64() as u128 | (rng.next_u64() as u128) << 64,
        64 => rng.next_u64().into(),
        _ => rng.next_u32().into(),
    }
}

/// The whole part and the fraction of `count` times a random fraction of `bits`.
#[inline(always)]
fn scaled<R: RngCore + ?Sized>(rng: &mut R, count: u128, bits: u32) -> (u128, u128) {
    let fraction = random_bits(rng, bits);
    if bits < 128 {
        return (fraction * count >> bits, fraction * count & ((1 << bits) - 1));
    }
    let halves = |value: u128| (value >> 64, value as u64 as u128);
    let ((a, b), (c, d)) = (halves(fraction), halves(count));
    let first = halves(a * d + (b * d >> 64));
    (a * c + first.0 + (b * c + first.1 >> 64), fraction.wrapping_mul(count))
}

/// A number from `low` to `low + span`, of which the low `size` bits count.
#[inline(always)]
fn within<R: RngCore + ?Sized>(
    rng: &mut R,
    low: u128,
    span: u128,
    size: u32,
    is_once: bool,
) -> u128 {
    let bits = size.max(32);
    let (most, span) = (!0 >> (128 - bits), span & !0 >> (128 - size));
    if span == !0 >> (128 - size) {
        return random_bits(rng, bits);
    }
    let count = span + 1;
    loop {
        let (mut offset, fraction) = scaled(rng, count, bits);
        let is_fair = if !IS_0_8 && is_once {
            let is_close = fraction > most - span;
            offset += (is_close && scaled(rng, count, bits).0 > most - fraction) as u128;
            true
        } else if is_once && size >= 32 {
            fraction < count << (count.leading_zeros() + bits - 128)
        } else {
            let margin = if IS_0_8 { most - fraction } else { fraction };
            margin >= count || margin >= (most - span) % count
        };
        if is_fair {
            return low.wrapping_add(offset);
        }
    }
}

// Version 0.9 draws a small `usize` as a `u32`.
macro_rules! integers {
    ($($t:ty, $size:expr;)*) => {$(
        impl SampleUniform for $t {
            fn prepare(_: $t, high: $t, is_closed: bool) -> $t { high - !is_closed as $t }

            fn draw<R: RngCore + ?Sized>(rng: &mut R, low: $t, last: $t) -> $t {
                within(rng, low as u128, last.wrapping_sub(low) as u128, $size(last), false) as $t
            }

            fn draw_once<R: RngCore + ?Sized>(rng: &mut R, low: $t, high: $t, is_closed: bool) -> $t {
                let span = (high - !is_closed as $t).wrapping_sub(low);
                within(rng, low as u128, span as u128, $size(high), true) as $t
            }
        }
    )*};
}

integers! {
    u8, |_| 8; u16, |_| 16; u32, |_| 32; u64, |_| 64; u128, |_| 128;
    i8, |_| 8; i16, |_| 16; i32, |_| 32; i64, |_| 64; i128, |_| 128; isize, |_| 64;
    usize, |high| if IS_0_8 || high as u64 >> 32 > 0 { 64 } else { 32 };
}

/// Numbered without the gap of the surrogates.
impl SampleUniform for char {
    fn prepare(_: char, high: char, is_closed: bool) -> char {
        numbered(number(high) - !is_closed as u32)
    }

    fn draw<R: RngCore + ?Sized>(rng: &mut R, low: char, last: char) -> char {
        numbered(u32::draw(rng, number(low), number(last)))
    }

    fn draw_once<R: RngCore + ?Sized>(rng: &mut R, low: char, high: char, is_closed: bool) -> char {
        Self::draw(rng, low, Self::prepare(low, high, is_closed))
    }
}

fn number(letter: char) -> u32 {
    letter as u32 - if letter as u32 >= 0xd800 { 0x800 } else { 0 }
}

fn numbered(number: u32) -> char {
    std::char::from_u32(number + if number >= 0xd800 { 0x800 } else { 0 }).unwrap()
}

macro_rules! floats {
    ($($t:ident $next:ident $spare:tt)*) => {$(
        impl SampleUniform for $t {
            fn prepare(low: $t, high: $t, is_closed: bool) -> $t {
                let most = 1.0 - std::$t::EPSILON;
                let mut scale = (high - low) / if is_closed { most } else { 1.0 };
                assert!(scale.is_finite(), "the range is not finite");
                let is_beyond = |top| top > high || top == high && IS_0_8 && !is_closed;
                while is_beyond(scale * most + low) {
                    scale = $t::from_bits(scale.to_bits() - 1);
                }
                scale
            }

            fn draw<R: RngCore + ?Sized>(rng: &mut R, low: $t, scale: $t) -> $t {
                (rng.$next() >> $spare) as $t * std::$t::EPSILON * scale + low
            }

            fn draw_once<R: RngCore + ?Sized>(rng: &mut R, low: $t, high: $t, is_closed: bool) -> $t {
                let scale = if IS_0_8 && is_closed { Self::prepare(low, high, true) } else { high - low };
                assert!(scale.is_finite(), "the range is not finite");
                loop {
                    let value = Self::draw(rng, low, scale);
                    if value < high || is_closed || !IS_0_8 {
                        return value;
                    }
                }
            }
        }
    )*};
}

floats!(f32 next_u32 9 f64 next_u64 12);
