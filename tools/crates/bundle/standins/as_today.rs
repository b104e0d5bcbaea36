// Parts of std that an old compiler has with another meaning, or only for other types. Each
// `name_as_today` does what `name` does now. A bundle holds these in `newer_std`.

// Generic code prints and sums floats too, so a float is known by its type's name. The optimiser
// works that out while compiling.
#[inline]
fn float_in<T: ?Sized>(value: &T) -> Option<f64> {
    let mut name = ::std::any::type_name::<T>();
    let mut at = value as *const T as *const u8;
    if !name.ends_with("f64") && !name.ends_with("f32") {
        return None;
    }
    // SAFETY: `at` always points at a live value of the type `name`. Only the primitive types and
    // references have names with no path.
    unsafe {
        while name.as_bytes()[0] == b'&' {
            name = name[1..].trim_start_matches("mut ");
            at = *(at as *const *const u8);
        }
        match name {
            "f64" => Some(*(at as *const f64)),
            "f32" => Some(*(at as *const f32) as f64),
            _ => None,
        }
    }
}

// Old Rust prints -0.0 without its sign, and rounds 0.5 up where it rounds other halves to even.
pub struct Shown<T>(pub T);
impl<T: ::std::fmt::Display> ::std::fmt::Display for Shown<T> {
    fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
        match float_in(&self.0) {
            Some(x) if x == 0.0 || x.abs() == 0.5 && f.precision() == Some(0) => {
                let zero = format!("{:.*}", f.precision().unwrap_or(0), 0.0);
                f.pad_integral(x.is_sign_positive(), "", &zero)
            }
            _ => self.0.fmt(f),
        }
    }
}

pub struct ShownExp<T>(pub T);
impl<T: ::std::fmt::LowerExp> ::std::fmt::LowerExp for ShownExp<T> {
    fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
        if !is_negative_zero(&self.0) {
            return self.0.fmt(f);
        }
        f.pad_integral(false, "", &format!("{:.*}e0", f.precision().unwrap_or(0), 0.0))
    }
}

pub trait FmtAsToday: ::std::fmt::Display {
    fn fmt_as_today(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
        ::std::fmt::Display::fmt(&Shown(self), f)
    }
}
impl FmtAsToday for f32 {}
impl FmtAsToday for f64 {}

pub trait ToStringAsToday: ToString {
    fn to_string_as_today(&self) -> String {
        if is_negative_zero(self) { "-0".into() } else { self.to_string() }
    }
}
impl<T: ToString + ?Sized> ToStringAsToday for T {}

fn is_negative_zero<T: ?Sized>(value: &T) -> bool {
    float_in(value).map(f64::to_bits) == Some(1 << 63)
}

// A sum of floats now starts from -0.0.
pub trait SumAsToday: Iterator + Sized {
    fn sum_as_today<S: ::std::iter::Sum<Self::Item>>(self) -> S {
        let mut is_negative = true;
        let mut sum: S =
            self.inspect(|item| is_negative = is_negative && is_negative_zero(item)).sum();
        // SAFETY: the name shows that `S` is this very type.
        match ::std::any::type_name::<S>() {
            "f64" if is_negative => unsafe { *(&mut sum as *mut S as *mut f64) = -0.0 },
            "f32" if is_negative => unsafe { *(&mut sum as *mut S as *mut f32) = -0.0 },
            _ => {}
        }
        sum
    }
}
impl<I: Iterator> SumAsToday for I {}

pub trait ParseAsToday {
    fn parse_as_today<F: ::std::str::FromStr>(&self) -> Result<F, F::Err>;
}
impl ParseAsToday for str {
    fn parse_as_today<F: ::std::str::FromStr>(&self) -> Result<F, F::Err> {
        self.parse().or_else(|error| match ::std::any::type_name::<F>() {
            "f64" | "f32" => plain_float(self).parse(),
            _ => Err(error),
        })
    }
}
// Old Rust takes only the spellings `inf` and `NaN`, and a number of digits that falls with the
// power of ten. A last digit stands for those that are cut off.
fn plain_float(written: &str) -> String {
    let text = written.to_ascii_lowercase().replace("infinity", "inf").replace("nan", "NaN");
    let (sign, rest) = text.split_at(text.starts_with(&['+', '-'][..]) as usize);
    let (number, power) = rest.split_at(rest.find('e').unwrap_or(rest.len()));
    let all = number.replacen('.', "", 1);
    let digits = all.trim_start_matches('0');
    match power.get(1..).unwrap_or("0").parse::<i32>() {
        Ok(power) if !all.is_empty() && all.bytes().all(|b| b.is_ascii_digit()) => {
            let point = number.find('.').unwrap_or(number.len()) + digits.len();
            let scale = power as i64 + point as i64 - all.len() as i64;
            let kept = digits.len().min(((356 + scale) / 2).max(16).min(170) as usize);
            let more = digits[kept..].bytes().any(|b| b > b'0') as u8;
            format!("{}0.{}{}e{}", sign, &digits[..kept], more, scale)
        }
        _ => text.clone(),
    }
}

// Before 1.45, a cast from a float that the integer cannot hold is undefined.
#[inline]
pub fn cast<T, I: Saturating, F: FnOnce(T) -> I>(value: T, plain: F) -> I {
    float_in(&value).and_then(I::saturated).unwrap_or_else(|| plain(value))
}
pub trait Saturating: Sized {
    fn saturated(x: f64) -> Option<Self>;
}
macro_rules! saturating {
    ($($t:ident)*) => {$(
        impl Saturating for $t {
            #[inline]
            fn saturated(x: f64) -> Option<$t> {
                let (min, max) = (::std::$t::MIN, ::std::$t::MAX);
                if x > min as f64 && x < max as f64 {
                    return None;
                }
                Some(if x > 0.0 { max } else if x < 0.0 { min } else { 0 })
            }
        }
    )*};
}
saturating!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

// Old Rust asks `cmp`, and today's asks `<`.
pub trait OrdAsToday: Ord + Sized {
    fn max_as_today(self, other: Self) -> Self {
        if other < self { self } else { other }
    }
    fn min_as_today(self, other: Self) -> Self {
        if other < self { other } else { self }
    }
}
impl<T: Ord> OrdAsToday for T {}

pub fn cmp_max<T: Ord>(a: T, b: T) -> T {
    OrdAsToday::max_as_today(a, b)
}

pub fn cmp_min<T: Ord>(a: T, b: T) -> T {
    OrdAsToday::min_as_today(a, b)
}

// A receiver of unknown type may be a float, whose `max` is its own. Before 1.46, `asinh` is wrong
// for negative numbers.
pub trait FloatAsToday {
    fn max_as_today(self, other: Self) -> Self;
    fn min_as_today(self, other: Self) -> Self;
    fn asinh_as_today(self) -> Self;
}
macro_rules! float_as_today {
    ($($t:ident)*) => {$(
        impl FloatAsToday for $t {
            fn max_as_today(self, other: $t) -> $t {
                self.max(other)
            }
            fn min_as_today(self, other: $t) -> $t {
                self.min(other)
            }
            fn asinh_as_today(self) -> $t {
                let (x, inverse) = (self.abs(), self.abs().recip());
                (x + x / (inverse.hypot(1.0) + inverse)).ln_1p().copysign(self)
            }
        }
    )*};
}
float_as_today!(f32 f64);

// Old Rust takes a `\r` off the end of the text too, so it is given one to take.
pub trait LinesAsToday {
    fn lines_as_today(&self) -> ::std::str::Lines<'_>;
}
impl LinesAsToday for str {
    fn lines_as_today(&self) -> ::std::str::Lines<'_> {
        if self.ends_with('\r') && "\r".lines().eq(Some("")) {
            return Box::leak(Box::new(format!("{}\r", self))).lines();
        }
        self.lines()
    }
}

pub trait InsertAsToday<T> {
    fn insert_as_today(&mut self, value: T) -> &mut T;
}
impl<T> InsertAsToday<T> for Option<T> {
    fn insert_as_today(&mut self, value: T) -> &mut T {
        *self = None;
        self.get_or_insert(value)
    }
}

pub trait CollectAsToday: Iterator + Sized {
    fn collect_as_today<P: PairOfCollections<Self::Item>>(self) -> P {
        P::unzipped(self)
    }
}
impl<I: Iterator> CollectAsToday for I {}
pub trait PairOfCollections<T> {
    fn unzipped<I: Iterator<Item = T>>(pairs: I) -> Self;
}
impl<A, B, C: Default + Extend<A>, D: Default + Extend<B>> PairOfCollections<(A, B)> for (C, D) {
    fn unzipped<I: Iterator<Item = (A, B)>>(pairs: I) -> Self {
        pairs.unzip()
    }
}

pub trait FromAsToday<T> {
    fn from_as_today(value: T) -> Self;
}
macro_rules! from_as_today {
    ($($from:ident $to:ident $convert:expr,)*) => {$(
        impl FromAsToday<$from> for $to {
            fn from_as_today(value: $from) -> $to {
                $convert(value)
            }
        }
    )*};
}
from_as_today! {
    char String |c: char| c.to_string(),
    char u64 |c| c as u64,
    char u128 |c| c as u128,
    bool f32 |b| b as u8 as f32,
    bool f64 |b| b as u8 as f64,
}

pub trait IntoAsToday: Sized {
    fn into_as_today<T: FromAsToday<Self>>(self) -> T {
        T::from_as_today(self)
    }
}
impl IntoAsToday for char {}
impl IntoAsToday for bool {}
