//! Big integers in other bases, and as text.

use std::fmt;

use crate::limbs;
use crate::signed::{BigInt, Sign};
use crate::unsigned::BigUint;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseBigIntError;

impl fmt::Display for ParseBigIntError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("invalid digit found in string")
    }
}

impl std::error::Error for ParseBigIntError {}

/// Up to 2^`FLAT` limbs are converted one by one.
const FLAT: usize = 5;

/// The most digits that fit a limb, and `radix` to that power.
fn limb_base(radix: u32) -> (usize, u64) {
    assert!(radix >= 2 && radix <= 256, "the radix is out of range");
    let powers = std::iter::successors(Some(1u64), |power| power.checked_mul(radix.into()));
    powers.enumerate().last().unwrap()
}

/// `base` to the powers 1, 2, 4 and so on, below `count`.
fn squares(base: u64, count: usize) -> Vec<BigUint> {
    let mut all = vec![BigUint::from(base)];
    while 1 << all.len() < count {
        all.push(BigUint::pow(&all[all.len() - 1], 2));
    }
    all
}

/// `parts` are in base `powers[0]`, least first.
fn join(parts: &[u64], powers: &[BigUint]) -> BigUint {
    if parts.len() <= 1 << FLAT {
        let mut number = Vec::new();
        parts.iter().rev().for_each(|&part| limbs::scale(&mut number, powers[0].0[0], part));
        return BigUint(number);
    }
    let level = parts.len().next_power_of_two().trailing_zeros() as usize - 1;
    let (low, high) = parts.split_at(1 << level);
    join(high, powers) * &powers[level] + join(low, powers)
}

fn split(number: BigUint, parts: &mut [u64], powers: &[BigUint]) {
    if parts.len() == 1 || number < powers[0] {
        parts[0] = number.0.first().map_or(0, |&limb| limb);
        return;
    }
    let level = parts.len().next_power_of_two().trailing_zeros() as usize - 1;
    let ((high, low), parts) = (number.divided(&powers[level]), parts.split_at_mut(1 << level));
    split(low, parts.0, powers);
    split(high, parts.1, powers);
}

/// The same bits in groups of another width, least first.
fn regroup(groups: &[u64], from: u32, to: u32) -> Vec<u64> {
    let (mut all, mut held, mut count) = (Vec::new(), 0, 0);
    for &group in groups {
        held |= (group as u128) << count;
        count += from;
        while count >= to {
            all.push(held as u64 & !0 >> (64 - to));
            held >>= to;
            count -= to;
        }
    }
    all.push(held as u64);
    all
}

impl BigUint {
    pub fn from_radix_be(digits: &[u8], radix: u32) -> Option<Self> {
        let (width, base) = limb_base(radix);
        if digits.iter().any(|&digit| u32::from(digit) >= radix) {
            return None;
        }
        let value = |part: &[u8]| part.iter().fold(0, |sum, &it| sum * radix as u64 + it as u64);
        let parts: Vec<u64> = digits.rchunks(width).map(value).collect();
        Some(match radix.is_power_of_two() {
            true => Self::of(regroup(&parts, base.trailing_zeros(), 64)),
            false => join(&parts, &squares(base, parts.len())),
        })
    }

    pub fn to_radix_le(&self, radix: u32) -> Vec<u8> {
        let (width, base) = limb_base(radix);
        let mut digits = Vec::new();
        if radix.is_power_of_two() {
            digits.extend(regroup(&self.0, 64, radix.trailing_zeros()).iter().map(|&it| it as u8));
        } else {
            let mut parts = vec![0; (self.bits() as f64 / (base as f64).log2()) as usize + 2];
            let powers = squares(base, parts.len());
            split(self.clone(), &mut parts, &powers);
            for mut part in parts {
                for _ in 0..width {
                    // Dividing by a constant is several times faster.
                    let rest = if radix == 10 { part / 10 } else { part / radix as u64 };
                    digits.push((part - rest * radix as u64) as u8);
                    part = rest;
                }
            }
        }
        digits.truncate(digits.iter().rposition(|&digit| digit > 0).unwrap_or(0) + 1);
        digits
    }

    pub fn from_radix_le(digits: &[u8], radix: u32) -> Option<Self> {
        Self::from_radix_be(&digits.iter().rev().cloned().collect::<Vec<_>>(), radix)
    }

    pub fn to_radix_be(&self, radix: u32) -> Vec<u8> {
        self.to_radix_le(radix).into_iter().rev().collect()
    }

    pub fn parse_bytes(text: &[u8], radix: u32) -> Option<Self> {
        let text = &text[text.starts_with(b"+") as usize..];
        text.first().filter(|&&first| first != b'_')?;
        let digit = |&byte: &u8| (byte as char).to_digit(36).unwrap_or(255) as u8;
        let digits: Vec<u8> = text.iter().filter(|&&byte| byte != b'_').map(digit).collect();
        Self::from_radix_be(&digits, radix)
    }

    pub fn to_str_radix(&self, radix: u32) -> String {
        let letter = |&digit: &u8| b"0123456789abcdefghijklmnopqrstuvwxyz"[digit as usize];
        String::from_utf8(self.to_radix_le(radix).iter().rev().map(letter).collect()).unwrap()
    }

    pub fn new(digits: Vec<u32>) -> Self {
        Self::from_slice(&digits)
    }

    pub fn from_slice(digits: &[u32]) -> Self {
        Self::of(regroup(&digits.iter().map(|&it| it.into()).collect::<Vec<_>>(), 32, 64))
    }

    pub fn assign_from_slice(&mut self, digits: &[u32]) {
        *self = Self::from_slice(digits);
    }

    pub fn to_u32_digits(&self) -> Vec<u32> {
        Self::of(regroup(&self.0, 64, 32)).0.iter().map(|&digit| digit as u32).collect()
    }

    pub fn to_u64_digits(&self) -> Vec<u64> {
        self.0.clone()
    }

    pub fn iter_u32_digits(&self) -> std::vec::IntoIter<u32> {
        self.to_u32_digits().into_iter()
    }

    pub fn iter_u64_digits(&self) -> std::vec::IntoIter<u64> {
        self.to_u64_digits().into_iter()
    }

    pub fn from_bytes_be(bytes: &[u8]) -> Self {
        Self::from_radix_be(bytes, 256).unwrap()
    }

    pub fn from_bytes_le(bytes: &[u8]) -> Self {
        Self::from_radix_le(bytes, 256).unwrap()
    }

    pub fn to_bytes_be(&self) -> Vec<u8> {
        self.to_radix_be(256)
    }

    pub fn to_bytes_le(&self) -> Vec<u8> {
        self.to_radix_le(256)
    }

    fn show(
        &self,
        f: &mut fmt::Formatter,
        is_minus: bool,
        prefix: &str,
        radix: u32,
    ) -> fmt::Result {
        let mut text = self.to_str_radix(radix);
        if prefix == "0X" {
            text.make_ascii_uppercase();
        }
        f.pad_integral(!is_minus, &prefix.to_ascii_lowercase(), &text)
    }
}

impl BigInt {
    pub fn new(sign: Sign, digits: Vec<u32>) -> Self {
        Self::from_slice(sign, &digits)
    }

    pub fn from_slice(sign: Sign, digits: &[u32]) -> Self {
        Self::from_biguint(sign, BigUint::from_slice(digits))
    }

    pub fn assign_from_slice(&mut self, sign: Sign, digits: &[u32]) {
        *self = Self::from_slice(sign, digits);
    }

    pub fn from_bytes_be(sign: Sign, bytes: &[u8]) -> Self {
        Self::from_biguint(sign, BigUint::from_bytes_be(bytes))
    }

    pub fn from_bytes_le(sign: Sign, bytes: &[u8]) -> Self {
        Self::from_biguint(sign, BigUint::from_bytes_le(bytes))
    }

    pub fn to_bytes_be(&self) -> (Sign, Vec<u8>) {
        self.to_radix_be(256)
    }

    pub fn to_bytes_le(&self) -> (Sign, Vec<u8>) {
        self.to_radix_le(256)
    }

    pub fn from_radix_le(sign: Sign, digits: &[u8], radix: u32) -> Option<Self> {
        Some(Self::from_biguint(sign, BigUint::from_radix_le(digits, radix)?))
    }

    pub fn from_radix_be(sign: Sign, digits: &[u8], radix: u32) -> Option<Self> {
        Some(Self::from_biguint(sign, BigUint::from_radix_be(digits, radix)?))
    }

    pub fn to_radix_be(&self, radix: u32) -> (Sign, Vec<u8>) {
        (self.sign(), self.size.to_radix_be(radix))
    }

    pub fn to_radix_le(&self, radix: u32) -> (Sign, Vec<u8>) {
        (self.sign(), self.size.to_radix_le(radix))
    }

    pub fn to_u32_digits(&self) -> (Sign, Vec<u32>) {
        (self.sign(), self.size.to_u32_digits())
    }

    pub fn to_u64_digits(&self) -> (Sign, Vec<u64>) {
        (self.sign(), self.size.to_u64_digits())
    }

    pub fn iter_u32_digits(&self) -> std::vec::IntoIter<u32> {
        self.size.iter_u32_digits()
    }

    pub fn iter_u64_digits(&self) -> std::vec::IntoIter<u64> {
        self.size.iter_u64_digits()
    }

    pub fn parse_bytes(text: &[u8], radix: u32) -> Option<Self> {
        let is_minus = text.starts_with(b"-") && !text.starts_with(b"-+");
        Some(Self::signed(is_minus, BigUint::parse_bytes(&text[is_minus as usize..], radix)?))
    }

    pub fn to_str_radix(&self, radix: u32) -> String {
        format!("{}{}", if self.is_minus { "-" } else { "" }, self.size.to_str_radix(radix))
    }

    fn show(&self, f: &mut fmt::Formatter, _: bool, prefix: &str, radix: u32) -> fmt::Result {
        self.size.show(f, self.is_minus, prefix, radix)
    }
}

macro_rules! text {
    ($big:ty) => {
        text!($big: Display "" 10 Debug "" 10 Binary "0b" 2 Octal "0o" 8 LowerHex "0x" 16 UpperHex "0X" 16);

        impl std::str::FromStr for $big {
            type Err = ParseBigIntError;

            fn from_str(text: &str) -> Result<Self, ParseBigIntError> {
                Self::parse_bytes(text.as_bytes(), 10).ok_or(ParseBigIntError)
            }
        }

        impl num_traits::Num for $big {
            type FromStrRadixErr = ParseBigIntError;

            fn from_str_radix(text: &str, radix: u32) -> Result<Self, ParseBigIntError> {
                Self::parse_bytes(text.as_bytes(), radix).ok_or(ParseBigIntError)
            }
        }
    };
    ($big:ty: $($format:ident $prefix:tt $radix:tt)*) => {$(
        impl fmt::$format for $big {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { self.show(f, false, $prefix, $radix) }
        }
    )*};
}

text!(BigUint);
text!(BigInt);
