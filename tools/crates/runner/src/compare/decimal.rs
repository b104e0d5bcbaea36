//! Compares numbers by their digits, where a float is too coarse.

use crate::comparison::Tolerance;

/// Digits with an optional sign and point, and no exponent.
pub(super) struct Decimal<'a> {
    is_negative: bool,
    whole: &'a [u8],
    fraction: &'a [u8],
}

impl<'a> Decimal<'a> {
    pub(super) fn parse(token: &'a [u8]) -> Option<Self> {
        let digits = token.strip_prefix(b"-").or(token.strip_prefix(b"+")).unwrap_or(token);
        let mut parts = digits.splitn(2, |&byte| byte == b'.');
        let (whole, fraction) = (parts.next()?, parts.next().unwrap_or_default());
        let is_valid = whole.iter().chain(fraction).all(u8::is_ascii_digit);
        let is_negative = token.starts_with(b"-");
        (is_valid && whole.len() + fraction.len() > 0).then_some(Self {
            is_negative,
            whole,
            fraction,
        })
    }

    pub(super) fn is_within(&self, tolerance: &Tolerance, expected: &Self) -> bool {
        let whole = self.whole.len().max(expected.whole.len()) + 1;
        let fraction = self.fraction.len().max(expected.fraction.len());
        let [found, wanted] = [self, expected].map(|it| it.padded(whole, fraction));
        let sign = if self.is_negative == expected.is_negative { -1 } else { 1 };
        let distance = combine((&found).max(&wanted), (&found).min(&wanted), sign);
        // Both sides of the relative test are scaled, so that neither is infinite.
        let scale = wanted.iter().skip_while(|&&digit| digit == b'0').count();
        let is_near = |most: f64| value(&distance, fraction) <= most;
        let is_in_proportion = |most: f64| value(&distance, scale) <= most * value(&wanted, scale);
        distance.iter().all(|&digit| digit == b'0')
            || tolerance.absolute.is_some_and(is_near)
            || tolerance.relative.is_some_and(|most| most > 0.0 && is_in_proportion(most))
    }

    /// The digits alone, with zeros before and after up to these lengths.
    fn padded(&self, whole: usize, fraction: usize) -> Vec<u8> {
        let mut digits = vec![b'0'; whole - self.whole.len()];
        digits.extend(self.whole.iter().chain(self.fraction));
        digits.resize(whole + fraction, b'0');
        digits
    }
}

/// `larger + sign * smaller`, of digits that are equally many and start with a spare zero.
fn combine(larger: &[u8], smaller: &[u8], sign: i8) -> Vec<u8> {
    let (mut result, mut carry) = (larger.to_vec(), 0);
    for (digit, other) in result.iter_mut().zip(smaller).rev() {
        let sum = (*digit - b'0') as i8 + sign * (other - b'0') as i8 + carry;
        (*digit, carry) = (b'0' + sum.rem_euclid(10) as u8, sum.div_euclid(10));
    }
    result
}

/// The digits as a number with this many of them behind the point.
fn value(digits: &[u8], decimals: usize) -> f64 {
    format!("{}e-{decimals}", String::from_utf8_lossy(digits)).parse().unwrap_or(f64::INFINITY)
}
