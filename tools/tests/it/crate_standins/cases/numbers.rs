//! Prints what num gives. It is written for Rust 1.41, and built against both versions of num.

use std::convert::TryFrom;
use std::fmt::Write;

use num::bigint::{Sign, ToBigInt, ToBigUint};
use num::integer::{self, Roots};
use num::rational::Ratio;
use num::traits::{AsPrimitive, Euclid, NumAssign, Pow, WrappingMul};
use num::{BigInt, BigUint, Complex, Float, FromPrimitive, Integer, Num, PrimInt, Signed};
use num::{Bounded, CheckedSub, NumCast, One, ToPrimitive, Zero};

macro_rules! show {
    ($out:ident: $($value:expr),* $(,)?) => {
        $(writeln!($out, "{} = {:?}", line!(), $value).unwrap();)*
    };
}

pub fn transcript() -> String {
    let mut out = String::new();
    let small = [0i64, 1, -1, 2, 6, -6, 7, -7, 18, 27, -27, 1 << 31, 999_999_937, -1_000_000_000];
    for &a in &small {
        for &b in &small {
            integers(&mut out, a, b);
            integers(&mut out, a.abs() as usize, b.abs() as usize);
            integers(&mut out, BigInt::from(a), BigInt::from(b));
            if b != 0 {
                fractions(&mut out, a % 100, b);
            }
        }
    }
    primitives(&mut out);
    texts(&mut out);
    let numbers = awkward_numbers();
    for a in &numbers {
        one_big(&mut out, a);
        numbers.iter().for_each(|b| two_big(&mut out, a, b));
    }
    let signed = numbers.iter().filter(|it| it.bits() < 200).map(|it| it.to_bigint().unwrap());
    let signed: Vec<_> = signed.flat_map(|it| vec![-&it, it]).collect();
    for a in &signed {
        signed.iter().for_each(|b| two_signed(&mut out, a, b));
    }
    out
}

fn integers<T: Integer + Clone + std::fmt::Debug>(out: &mut String, a: T, b: T) {
    show!(out: a, b, a.gcd_lcm(&b), integer::lcm(a.clone(), b.clone()), a.is_multiple_of(&b), a.is_odd());
    if !b.is_zero() {
        show!(out: a.div_rem(&b), a.div_mod_floor(&b), a.div_ceil(&b), a.next_multiple_of(&b));
        show!(out: a.prev_multiple_of(&b), integer::div_floor(a.clone(), b.clone()), a.mod_floor(&b));
    }
}

fn fractions(out: &mut String, a: i64, b: i64) {
    let (gcd, (x, y)) = (a.extended_gcd(&b), (Ratio::new(a, b), Ratio::new(b % 50 + 51, 9)));
    show!(out: (gcd.gcd, gcd.x, gcd.y), x + y, x - &y, &x * y, x / y, -x * 3, x.cmp(&y), x.floor(), x.ceil());
    show!(out: x.to_integer(), format!("{:>9}", x), x.cmp(&Ratio::new(a + 1, b + b.signum())), y.recip());
    let (z, w) = (Complex::new(a as f64, 0.5), Complex::from_polar(b as f64, 1.0));
    let bits = |z: Complex<f64>| (z.re.to_bits(), z.im.to_bits());
    show!(out: bits(z + w), bits(z - 2.0), bits(&z * &w), bits(z / w), bits(2.0 * z.conj()), bits(w.inv()));
    show!(out: bits(z.exp()), bits(z.powu(5)), w.norm().to_bits(), w.arg().to_bits(), Complex::new(a, b) / Complex::new(2, 1));
}

fn generic<T: PrimInt + NumAssign, F: Float>(mut value: T, float: F) -> (u32, T, Option<u64>) {
    value *= T::from(3).unwrap();
    (
        value.count_ones(),
        value.pow(2) >> 1 | T::one(),
        (float.sqrt() + F::from(value).unwrap()).floor().to_u64(),
    )
}

fn floats<F: Float + std::fmt::Debug>(out: &mut String, x: F) {
    show!(out: x.integer_decode(), x.classify(), x.is_normal(), x.mul_add(x, F::one()).integer_decode());
    let all = [x.exp2(), x.exp_m1(), x.ln_1p(), x.sinh(), x.cosh(), x.tanh(), x.sin_cos().1];
    show!(out: all.iter().map(|it| (*it * F::from(100).unwrap()).to_i32()).collect::<Vec<_>>());
}

fn primitives(out: &mut String) {
    for &x in &[0.0, Float::neg_zero(), 0.75, -0.3, 1e-40, 5e-324, Float::min_positive_value()] {
        floats::<f64>(out, x);
        floats(out, x as f32);
    }
    for shift in 0..128 {
        for &n in &[1, 2, 3, 5, 64, 200] {
            let (value, power) = (!0u128 >> shift, (!0u128 >> shift).nth_root(n).pow(n));
            show!(out: value.nth_root(n), power.nth_root(n), (power - 1).nth_root(n));
        }
        let value = (1u128 << shift) as i128;
        show!(out: value.cbrt(), value.to_i32(), value.to_usize(), u8::from_i128(value), i64::from_f64(value as f64));
        show!(out: num::cast::<_, i16>(value), <u64 as NumCast>::from(-0.5 + value as f64), AsPrimitive::<i8>::as_(value));
    }
    show!(out: integer::sqrt(99u8), integer::binomial(66u64, 33), integer::binomial(3, 5), integer::multinomial(&[2u32, 3, 4]));
    show!(out: num::pow(3u8, 5), num::pow(7, 0), num::checked_pow(2u8, 8), num::checked_pow(2u8, 7), Pow::pow(2u64, 9usize));
    show!(out: num::abs(-3), num::signum(-2.5), num::abs_sub(2, 5), num::clamp(9, 1, 5), Signed::is_negative(&-0.0));
    show!(out: <i16 as Bounded>::min_value(), <u8 as Num>::from_str_radix("ff", 16), num::zero::<u8>(), 1.0f32.is_one());
    show!(out: generic(5u16, 17f64), WrappingMul::wrapping_mul(&200u8, &2), Euclid::rem_euclid(&-7, &3), std::f64::NAN.to_u8());
}

fn texts(out: &mut String) {
    for text in
        &["", "0", "-0", "+12", "-12", "-+1", "+-1", "++1", "1_000", "_1", "1 ", "12a", "007", "-"]
    {
        show!(out: text.parse::<BigUint>().ok(), text.parse::<BigInt>().ok(), BigInt::from_str_radix(text, 16).ok());
    }
    let (mut a, mut b) = (BigInt::from(-255), BigUint::one());
    show!(out: format!("{0:>8} {0:#x} {0:#X} {0:+012b} {0:o} {1:+}", a, b), 7 - &a, 3u8 * &b, &a * 2, a.clone().into_parts());
    a += 5;
    a %= 7i64;
    b <<= 70;
    b -= 1u32;
    b.set_bit(200, true);
    b.set_bit(3, false);
    show!(out: a, b, (1..30u32).product::<BigUint>(), vec![a.clone(), a.clone()].iter().sum::<BigInt>(), (-1).to_biguint());
    show!(out: BigInt::new(Sign::Minus, vec![1, 2, 0]), Pow::pow(&a, 65u64), Pow::pow(b, 2u8), BigUint::ZERO.is_zero());
    show!(out: BigInt::from_f64(-1e30), BigUint::from_f64(-0.5), BigUint::from_i32(-1), BigInt::from(std::i128::MIN).to_i128());
}

/// Lengths on both sides of each change of method, with limbs that carry and that mislead a guess.
fn awkward_numbers() -> Vec<BigUint> {
    let mut state = 1u64;
    let mut numbers = vec![BigUint::zero(), BigUint::one(), BigUint::from(10u8).pow(38u32)];
    for &limbs in &[1, 2, 3, 39, 41, 83, 130, 260] {
        for &choices in &[1, 4, 64] {
            let mut limb = || {
                state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
                *[!0, 0, 1 << 63, 1].get((state >> 40) as usize % choices).unwrap_or(&state)
            };
            numbers.push((0..limbs).fold(BigUint::zero(), |high, _| (high << 64) + limb()));
        }
    }
    numbers
}

/// Long numbers would make the transcript large.
fn digest(number: &BigUint) -> u64 {
    number
        .to_u64_digits()
        .iter()
        .fold(1, |sum, &limb| (sum ^ limb).wrapping_mul(0x100_0000_01b3).rotate_left(9))
}

fn one_big(out: &mut String, a: &BigUint) {
    for &radix in &[2, 7, 8, 10, 36] {
        let text = a.to_str_radix(radix);
        show!(out: text, BigUint::parse_bytes(text.as_bytes(), radix).as_ref() == Some(a));
    }
    show!(out: a.bits(), a.count_ones(), a.trailing_zeros(), a.to_u64(), a.to_u128(), a.to_f64().map(f64::to_bits));
    show!(out: digest(&a.sqrt()), digest(&a.cbrt()), digest(&a.nth_root(70)), digest(&BigUint::pow(a, 3)), digest(&(a >> 67)));
    show!(out: a.to_bytes_be(), a.to_u32_digits(), a.to_radix_le(100), u64::try_from(a).ok(), a % 1_000_000_007u32);
    show!(out: BigUint::from_bytes_le(&a.to_bytes_le()) == *a, BigUint::new(a.to_u32_digits()) == *a);
    let mut copy = BigUint::from(7u8);
    copy.assign_from_slice(&a.iter_u32_digits().collect::<Vec<_>>());
    show!(out: copy == *a, a.iter_u32_digits().len(), a.iter_u64_digits().next_back(), a.trailing_ones());
}

fn two_big(out: &mut String, a: &BigUint, b: &BigUint) {
    show!(out: digest(&(a + b)), a.checked_sub(b).as_ref().map(digest), digest(&(a * b)), a.cmp(b));
    show!(out: digest(&(a & b)), digest(&(a | b)), digest(&(a ^ b)));
    if !b.is_zero() {
        for dividend in &[a.clone(), a * b + b - 1u8, (b << a.bits()) - 1u8] {
            let (quotient, rest) = dividend.div_rem(b);
            show!(out: digest(&quotient), digest(&rest));
        }
    }
    if a.bits().min(b.bits()) < 200 {
        show!(out: digest(&a.gcd(b)));
    }
}

fn two_signed(out: &mut String, a: &BigInt, b: &BigInt) {
    show!(out: a + b, a - b, a * b, a & b, a | b, a ^ b, a.cmp(b), a >> (b.bits() / 2), a.bit(b.bits()), !a.clone());
    show!(out: a.abs(), a.signum(), a.cbrt(), a.to_i64(), a.to_f64().map(f64::to_bits), a.checked_div(b));
    let ((sign, bytes), mut copy) = (a.to_bytes_le(), b.clone());
    show!(out: BigInt::from_bytes_le(sign, &bytes), BigInt::from_bytes_be(sign, &bytes), BigInt::from_radix_le(sign, &bytes, 256));
    copy.assign_from_slice(sign, &a.iter_u32_digits().collect::<Vec<_>>());
    copy.set_bit(b.bits(), b.is_even());
    show!(out: copy, a.to_bytes_be(), a.iter_u64_digits().next());
    if b.bits() > 1 {
        show!(out: a % b, a.div_euclid(b), a.rem_euclid(b), a.modinv(b), a.modpow(&BigInt::from(a.bits()), b));
    }
}
