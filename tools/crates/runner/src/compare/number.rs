//! Reads numbers from bytes. A comparison under a tolerance spends its time here.

use super::stream::{LOOKAHEAD, is_blank};

/// Up to this many digits, both the digits and the power of ten are exact in an `f64`, so
/// their product or quotient is correctly rounded.
const EXACT_DIGITS: usize = 15;
const POWERS: [f64; EXACT_DIGITS + 1] =
    [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];

/// `nan` and `inf` are text.
pub(super) fn parse(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|value: &f64| value.is_finite())
}

pub(super) fn is_integer(token: &[u8]) -> bool {
    let digits = token.strip_prefix(b"-").unwrap_or(token);
    !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
}

/// The number that starts at `start` and has a blank after it, and where it ends.
///
/// Plain loops, since this must be quick in the lightly optimised build of `cargo run` too.
#[inline(always)]
pub(super) fn read(bytes: &[u8], start: usize) -> Option<(f64, usize)> {
    let is_negative = start < bytes.len() && bytes[start] == b'-';
    let first_digit = start + is_negative as usize;
    let (mut at, mut digits, mut point) = (first_digit, 0_u64, 0);
    while at < bytes.len() {
        let digit = bytes[at].wrapping_sub(b'0');
        if digit < 10 {
            digits = digits.wrapping_mul(10).wrapping_add(digit as u64);
        } else if bytes[at] == b'.' && point == 0 {
            point = at + 1;
        } else {
            break;
        }
        at += 1;
    }
    let count = at - first_digit - (point > 0) as usize;
    let mut power = if point > 0 { point as isize - at as isize } else { 0 };
    if let Some((exponent, length)) = exponent(&bytes[at..]) {
        (power, at) = (power + exponent, at + length);
    }
    let is_exact = count > 0 && count <= EXACT_DIGITS && power.unsigned_abs() <= EXACT_DIGITS;
    if at < bytes.len() && is_blank(bytes[at]) && is_exact {
        let (digits, scale) = (digits as i64 as f64, POWERS[power.unsigned_abs()]);
        let size = if power > 0 { digits * scale } else { digits / scale };
        return Some((if is_negative { -size } else { size }, at));
    }
    while at < bytes.len() && !is_blank(bytes[at]) {
        at += 1;
    }
    if at == bytes.len() || at - start >= LOOKAHEAD {
        return None;
    }
    Some((parse(&bytes[start..at])?, at))
}

/// An exponent of one or two digits, and its length.
#[inline(always)]
fn exponent(bytes: &[u8]) -> Option<(isize, usize)> {
    let (sign, start) = match bytes {
        [b'e' | b'E', b'-', ..] => (-1, 2),
        [b'e' | b'E', b'+', ..] => (1, 2),
        [b'e' | b'E', ..] => (1, 1),
        _ => return None,
    };
    match bytes[start..] {
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9', ..] => {
            Some((sign * ((tens - b'0') * 10 + (ones - b'0')) as isize, start + 2))
        }
        [ones @ b'0'..=b'9', ..] => Some((sign * (ones - b'0') as isize, start + 1)),
        _ => None,
    }
}
