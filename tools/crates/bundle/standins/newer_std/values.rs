// Methods of bool, Option, Result, Ordering, char and str that std gained after Rust 1.41.

// since 1.42
#[macro_export]
macro_rules! matches {
    ($value:expr, $($pattern:tt)+) => {
        match $value {
            $($pattern)+ => true,
            _ => false,
        }
    };
}

// since 1.50
pub trait BoolThen {
    fn then<T, F: FnOnce() -> T>(self, f: F) -> Option<T>;
}
impl BoolThen for bool {
    fn then<T, F: FnOnce() -> T>(self, f: F) -> Option<T> {
        if self { Some(f()) } else { None }
    }
}

// since 1.62
pub trait BoolThenSome {
    fn then_some<T>(self, value: T) -> Option<T>;
}
impl BoolThenSome for bool {
    fn then_some<T>(self, value: T) -> Option<T> {
        if self { Some(value) } else { None }
    }
}

// since 1.46
pub trait OptionZip<T> {
    fn zip<U>(self, other: Option<U>) -> Option<(T, U)>;
}
impl<T> OptionZip<T> for Option<T> {
    fn zip<U>(self, other: Option<U>) -> Option<(T, U)> {
        Some((self?, other?))
    }
}

// since 1.66
pub trait OptionUnzip<T, U> {
    fn unzip(self) -> (Option<T>, Option<U>);
}
impl<T, U> OptionUnzip<T, U> for Option<(T, U)> {
    fn unzip(self) -> (Option<T>, Option<U>) {
        self.map_or((None, None), |(a, b)| (Some(a), Some(b)))
    }
}

// since 1.70
pub trait OptionIsSomeAnd<T> {
    fn is_some_and<F: FnOnce(T) -> bool>(self, f: F) -> bool;
}
impl<T> OptionIsSomeAnd<T> for Option<T> {
    fn is_some_and<F: FnOnce(T) -> bool>(self, f: F) -> bool {
        self.map_or(false, f)
    }
}

// since 1.82
pub trait OptionIsNoneOr<T> {
    fn is_none_or<F: FnOnce(T) -> bool>(self, f: F) -> bool;
}
impl<T> OptionIsNoneOr<T> for Option<T> {
    fn is_none_or<F: FnOnce(T) -> bool>(self, f: F) -> bool {
        self.map_or(true, f)
    }
}

// since 1.80
pub trait OptionTakeIf<T> {
    fn take_if<F: FnOnce(&mut T) -> bool>(&mut self, f: F) -> Option<T>;
}
impl<T> OptionTakeIf<T> for Option<T> {
    fn take_if<F: FnOnce(&mut T) -> bool>(&mut self, f: F) -> Option<T> {
        if f(self.as_mut()?) { self.take() } else { None }
    }
}

// since 1.83
pub trait OptionDefaulting<T> {
    fn get_or_insert_default(&mut self) -> &mut T;
}
impl<T: Default> OptionDefaulting<T> for Option<T> {
    fn get_or_insert_default(&mut self) -> &mut T {
        self.get_or_insert_with(T::default)
    }
}

// since 1.70
pub trait ResultTests<T, E> {
    fn is_ok_and<F: FnOnce(T) -> bool>(self, f: F) -> bool;
    fn is_err_and<F: FnOnce(E) -> bool>(self, f: F) -> bool;
}
impl<T, E> ResultTests<T, E> for Result<T, E> {
    fn is_ok_and<F: FnOnce(T) -> bool>(self, f: F) -> bool {
        self.ok().map_or(false, f)
    }
    fn is_err_and<F: FnOnce(E) -> bool>(self, f: F) -> bool {
        self.err().map_or(false, f)
    }
}

// since 1.53
pub trait OrderingTests: Into<::std::cmp::Ordering> {
    fn is_eq(self) -> bool {
        self.into() as i8 == 0
    }
    fn is_ne(self) -> bool {
        self.into() as i8 != 0
    }
    fn is_lt(self) -> bool {
        (self.into() as i8) < 0
    }
    fn is_le(self) -> bool {
        self.into() as i8 <= 0
    }
    fn is_gt(self) -> bool {
        self.into() as i8 > 0
    }
    fn is_ge(self) -> bool {
        self.into() as i8 >= 0
    }
}
impl OrderingTests for ::std::cmp::Ordering {}

// since 1.52
pub trait CharFromNumber {
    fn from_u32(code: u32) -> Option<char> {
        ::std::char::from_u32(code)
    }
    fn from_digit(digit: u32, radix: u32) -> Option<char> {
        ::std::char::from_digit(digit, radix)
    }
}
impl CharFromNumber for char {}

// since 1.45
pub trait TextAffixes {
    fn strip_prefix<P: TextPattern>(&self, pattern: P) -> Option<&str>;
    fn strip_suffix<P: TextPattern>(&self, pattern: P) -> Option<&str>;
}
impl TextAffixes for str {
    fn strip_prefix<P: TextPattern>(&self, pattern: P) -> Option<&str> {
        Some(pattern.cut_leftmost(self, true)?.1)
    }
    fn strip_suffix<P: TextPattern>(&self, pattern: P) -> Option<&str> {
        Some(pattern.cut_rightmost(self, true)?.0)
    }
}

// since 1.52
pub trait TextSplitOnce {
    fn split_once<P: TextPattern>(&self, pattern: P) -> Option<(&str, &str)>;
    fn rsplit_once<P: TextPattern>(&self, pattern: P) -> Option<(&str, &str)>;
}
impl TextSplitOnce for str {
    fn split_once<P: TextPattern>(&self, pattern: P) -> Option<(&str, &str)> {
        pattern.cut_leftmost(self, false)
    }
    fn rsplit_once<P: TextPattern>(&self, pattern: P) -> Option<(&str, &str)> {
        pattern.cut_rightmost(self, false)
    }
}

// since 1.52
pub trait TextPattern {
    fn cut_leftmost(self, text: &str, at_edge: bool) -> Option<(&str, &str)>;
    fn cut_rightmost(self, text: &str, at_edge: bool) -> Option<(&str, &str)>;
}
macro_rules! text_patterns {
    ($([$($generics:tt)*] $t:ty: $bind:pat => $pattern:expr,)*) => {$(
        impl<$($generics)*> TextPattern for $t {
            fn cut_leftmost(self, text: &str, at_edge: bool) -> Option<(&str, &str)> {
                let $bind = self;
                if at_edge && !text.starts_with($pattern) {
                    return None;
                }
                let (at, found) = text.match_indices($pattern).next()?;
                Some((&text[..at], &text[at + found.len()..]))
            }
            fn cut_rightmost(self, text: &str, at_edge: bool) -> Option<(&str, &str)> {
                let $bind = self;
                if at_edge && !text.ends_with($pattern) {
                    return None;
                }
                let (at, found) = text.rmatch_indices($pattern).next()?;
                Some((&text[..at], &text[at + found.len()..]))
            }
        }
    )*};
}
text_patterns! {
    [] char: letter => letter,
    [] &str: word => word,
    [] &&str: word => *word,
    [] &String: word => &word[..],
    [] &[char]: letters => letters,
    [F: FnMut(char) -> bool] F: mut f => &mut f,
}

// since 1.51
pub trait TextSplitInclusive {
    fn split_inclusive<P: TextPattern + Clone>(&self, pattern: P) -> ::std::vec::IntoIter<&str>;
}
impl TextSplitInclusive for str {
    fn split_inclusive<P: TextPattern + Clone>(&self, pattern: P) -> ::std::vec::IntoIter<&str> {
        let (mut parts, mut rest) = (vec![], self);
        while !rest.is_empty() {
            let after = pattern.clone().cut_leftmost(rest, false).map_or("", |halves| halves.1);
            assert!(after.len() < rest.len(), "an empty pattern is not supported");
            parts.push(&rest[..rest.len() - after.len()]);
            rest = after;
        }
        parts.into_iter()
    }
}

// since 1.47
pub trait RangeEmptiness {
    fn is_empty(&self) -> bool;
}
impl<T: PartialOrd> RangeEmptiness for ::std::ops::Range<T> {
    fn is_empty(&self) -> bool {
        !self.contains(&self.start)
    }
}
impl<T> RangeEmptiness for ::std::ops::RangeInclusive<T>
where
    Self: Iterator,
{
    fn is_empty(&self) -> bool {
        self.size_hint().0 == 0
    }
}

// since 1.53
pub fn cmp_min_by<T, F: FnOnce(&T, &T) -> ::std::cmp::Ordering>(a: T, b: T, f: F) -> T {
    if f(&a, &b) as i8 > 0 { b } else { a }
}

// since 1.53
pub fn cmp_max_by<T, F: FnOnce(&T, &T) -> ::std::cmp::Ordering>(a: T, b: T, f: F) -> T {
    if f(&a, &b) as i8 > 0 { a } else { b }
}

// since 1.53
pub fn cmp_min_by_key<T, F: FnMut(&T) -> K, K: Ord>(a: T, b: T, mut f: F) -> T {
    cmp_min_by(a, b, |a, b| f(a).cmp(&f(b)))
}

// since 1.53
pub fn cmp_max_by_key<T, F: FnMut(&T) -> K, K: Ord>(a: T, b: T, mut f: F) -> T {
    cmp_max_by(a, b, |a, b| f(a).cmp(&f(b)))
}
