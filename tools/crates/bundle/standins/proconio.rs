// proconio 0.6. Every source reads straight from its reader's buffer, and never waits for more
// than the next token, so one type serves whole files and interactive judges alike.

use ::std::io::BufRead;

// Stdin's own buffer holds all the state, so reading may move from one thread to another.
#[macro_export]
macro_rules! input {
    (@$s:ident) => {};
    (@$s:ident mut $name:tt: $($rest:tt)*) => { $crate::input!(@let $s [mut $name] $($rest)*); };
    (@$s:ident $name:tt: $($rest:tt)*) => { $crate::input!(@let $s [$name] $($rest)*); };
    (@let $s:ident [$($name:tt)*] with $reader:expr $(, $($rest:tt)*)?) => {
        let $($name)* = $crate::read_value!(@$s with $reader);
        $crate::input!(@$s $($($rest)*)?);
    };
    (@let $s:ident [$($name:tt)*] $kind:tt $(, $($rest:tt)*)?) => {
        let $($name)* = $crate::read_value!(@$s $kind);
        $crate::input!(@$s $($($rest)*)?);
    };
    (@let $s:ident $name:tt $kind:ty $(, $($rest:tt)*)?) => {
        $crate::input!(@let $s $name $kind $(, $($rest)*)?);
    };
    (@$($rest:tt)*) => { compile_error!("expected `name: kind`"); };
    (from $source:expr, $($rest:tt)*) => {
        #[allow(unused)]
        let mut s = $source;
        $crate::input!(@s $($rest)*);
    };
    ($($rest:tt)*) => {
        let handle = ::std::io::stdin();
        let mut s = $crate::LineSource::new(handle.lock());
        $crate::input!(@s $($rest)*);
        ::std::mem::drop(s);
    };
}

#[macro_export]
macro_rules! read_value {
    (@$s:ident with $reader:expr) => { $crate::source::RuntimeReadable::read($reader, &mut $s) };
    (@$s:ident [$kind:ident; $($len:tt)*]) => {{
        let length = $($len)*;
        $crate::read_value!(@$s $kind => read_list, (0..length).size_hint().0)
    }};
    (@$s:ident [$kind:tt; $($len:tt)*]) => {{
        let length = $($len)*;
        (0..length).map(|_| $crate::read_value!(@$s $kind)).collect::<Vec<_>>()
    }};
    (@$s:ident [$kind:tt]) => { $crate::read_value!(@$s [$kind; $crate::read_value!(@$s usize)]) };
    (@$s:ident [$kind:ty $(; $($len:tt)*)?]) => { $crate::read_value!(@$s [$kind $(; $($len)*)?]) };
    (@$s:ident ($($kinds:tt)*)) => { $crate::read_value!(@($s) $($kinds)*) };
    (@($s:ident $($done:tt)*)) => { ($($crate::read_value!(@$s $done),)*) };
    (@($($done:tt)*) $kind:tt $(, $($rest:tt)*)?) => {
        $crate::read_value!(@($($done)* $kind) $($($rest)*)?)
    };
    (@($($done:tt)*) $kind:ty $(, $($rest:tt)*)?) => {
        $crate::read_value!(@($($done)* $kind) $($($rest)*)?)
    };
    (@$s:ident $kind:ty) => { $crate::read_value!(@$s $kind => read_one) };
    (@$s:ident $kind:ty => $method:tt $($rest:tt)*) => {{
        #[allow(unused)]
        use $crate::AnyKind as _;
        $crate::Kind::<$kind>::$method(&mut $s $($rest)*)
    }};
    (@$($rest:tt)*) => { compile_error!("not a kind") };
    (from $source:expr, $($rest:tt)*) => {{
        let mut s = $source;
        $crate::read_value!(@s $($rest)*)
    }};
    ($($rest:tt)*) => {{
        $crate::input!(value: $($rest)*);
        value
    }};
}

#[macro_export]
macro_rules! input_once { ($($all:tt)*) => { $crate::input! { $($all)* } }; }

#[macro_export]
macro_rules! input_interactive { ($($all:tt)*) => { $crate::input! { $($all)* } }; }

#[macro_export]
macro_rules! read_value_once { ($($all:tt)*) => { $crate::read_value!($($all)*) }; }

#[macro_export]
macro_rules! read_value_interactive { ($($all:tt)*) => { $crate::read_value!($($all)*) }; }

pub fn is_stdin_empty() -> bool {
    LineSource::new(::std::io::stdin().lock()).is_empty()
}

pub trait Source<R: BufRead> {
    fn next_token(&mut self) -> Option<&str>;
    fn is_empty(&mut self) -> bool;
    fn next_token_unwrap(&mut self) -> &str {
        self.next_token().expect("the input ended too early")
    }
    // Where integers can be read without copying them.
    fn reader(&mut self) -> Option<&mut R> {
        None
    }
}
impl<R: BufRead, S: Source<R>> Source<R> for &mut S {
    fn next_token(&mut self) -> Option<&str> {
        (**self).next_token()
    }
    fn is_empty(&mut self) -> bool {
        (**self).is_empty()
    }
    fn reader(&mut self) -> Option<&mut R> {
        (**self).reader()
    }
}

// The length of the Unicode blank that `bytes` starts with, or 0.
fn blank(bytes: &[u8]) -> usize {
    match bytes[0] {
        9..=13 | 32 => 1,
        0..=0xC1 => 0,
        _ => {
            let start = String::from_utf8_lossy(&bytes[..bytes.len().min(3)]);
            start.chars().next().filter(|c| c.is_whitespace()).map_or(0, char::len_utf8)
        }
    }
}

pub struct LineSource<R>(R, Vec<u8>);
impl<R: BufRead> LineSource<R> {
    pub fn new(reader: R) -> Self {
        LineSource(reader, Vec::new())
    }
}
impl<'a> From<&'a str> for LineSource<::std::io::BufReader<&'a [u8]>> {
    fn from(text: &'a str) -> Self {
        Self::new(::std::io::BufReader::new(text.as_bytes()))
    }
}
impl<R: BufRead> Source<R> for LineSource<R> {
    fn next_token(&mut self) -> Option<&str> {
        self.1.clear();
        self.is_empty();
        loop {
            let bytes = self.0.fill_buf().unwrap();
            let plain = bytes.iter().take_while(|&&b| b > 32 && b < 128).count();
            let taken = bytes.len().min(plain + 1);
            self.1.extend_from_slice(&bytes[..taken]);
            self.0.consume(taken);
            // A wide blank may arrive in parts, so it is sought at the end of what was taken.
            let end = self.1.len();
            let gap = (1..=end.min(3)).find(|&n| blank(&self.1[end - n..]) == n).unwrap_or(0);
            self.1.truncate(end - gap);
            if taken == 0 || gap > 0 && end > gap {
                return Some(::std::str::from_utf8(&self.1).unwrap()).filter(|s| !s.is_empty());
            }
        }
    }
    fn is_empty(&mut self) -> bool {
        loop {
            let gap = match self.0.fill_buf().unwrap() {
                [] => return true,
                bytes => blank(bytes),
            };
            if gap == 0 {
                return false;
            }
            self.0.consume(gap);
        }
    }
    fn reader(&mut self) -> Option<&mut R> {
        Some(&mut self.0)
    }
}

// The plain integer that `bytes` start with, and how many bytes it takes up.
#[inline(always)]
fn integer(bytes: &[u8]) -> Option<(i64, usize)> {
    let first = bytes.iter().position(|b| !b.is_ascii_whitespace())?;
    let sign = (bytes[first] == b'-') as usize;
    // A window of known length spares the bounds checks.
    let bytes = bytes.get(first + sign..)?.get(..20)?;
    // Up to eight digits at once: count them, then add up pairs, fours and eights.
    // `ones` has a 1 in each byte, and adding 118 sets the top bit of a byte over 9.
    let mut word = [0; 8];
    word.copy_from_slice(&bytes[..8]);
    let ones = !0 / 255;
    let word = u64::from_le_bytes(word) ^ ones * 48;
    let add_up = |mut value: u64| {
        value = value.wrapping_mul(2561) >> 8 & !0 / 257;
        value = value.wrapping_mul(6553601) >> 16 & !0 / 65537;
        value.wrapping_mul(10000 << 32 | 1) >> 32
    };
    let others = (word.wrapping_add(ones * 118) | word) & ones * 128;
    let mut end = 8;
    let mut value = add_up(word);
    // A branch lets the processor go on to the next number before this one is counted.
    if others == 0 {
        while end < 18 && bytes[end] ^ 48 < 10 {
            value = value * 10 + (bytes[end] ^ 48) as u64;
            end += 1;
        }
    } else {
        end = others.trailing_zeros() as usize / 8;
        value = add_up(word.checked_shl(64 - 8 * end as u32)?);
    }
    // Only `parse` knows which types take `-0`.
    if !bytes[end].is_ascii_whitespace() || value < sign as u64 {
        return None;
    }
    Some((value as i64 * (1 - 2 * sign as i64), first + sign + end + 1))
}

pub enum StdinSource<R> {
    Line(LineSource<R>),
    Once(LineSource<R>),
}
impl<R: BufRead> Source<R> for StdinSource<R> {
    fn next_token(&mut self) -> Option<&str> {
        match self {
            StdinSource::Line(tokens) | StdinSource::Once(tokens) => tokens.next_token(),
        }
    }
    fn is_empty(&mut self) -> bool {
        match self {
            StdinSource::Line(tokens) | StdinSource::Once(tokens) => tokens.is_empty(),
        }
    }
}

pub use self::LineSource as OnceSource;

pub use self::LineSource as AutoSource;

pub trait Readable {
    type Output;
    fn read<R: BufRead, S: Source<R>>(tokens: &mut S) -> Self::Output;
}
impl<T: ::std::str::FromStr> Readable for T
where
    T::Err: ::std::fmt::Debug,
{
    type Output = T;
    fn read<R: BufRead, S: Source<R>>(tokens: &mut S) -> T {
        let token = tokens.next_token_unwrap();
        token.parse().unwrap_or_else(|error| panic!("cannot read `{}`: {:?}", token, error))
    }
}

// An inherent function wins over a trait's wherever its bounds hold. So integers get the quick
// functions, and every other kind gets `AnyKind`'s.
pub struct Kind<T>(T);
pub trait AnyKind<T: Readable> {
    fn read_one<R: BufRead>(tokens: &mut impl Source<R>) -> T::Output {
        T::read(tokens)
    }
    fn read_list<R: BufRead>(tokens: &mut impl Source<R>, count: usize) -> Vec<T::Output> {
        (0..count).map(|_| T::read(tokens)).collect()
    }
}
impl<T: Readable> AnyKind<T> for Kind<T> {}
pub trait Integer: Readable<Output = Self> + ::std::convert::TryFrom<i64> {}
macro_rules! integers { ($($t:ty)*) => { $(impl Integer for $t {})* }; }
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
impl<T: Integer> Kind<T> {
    #[inline]
    pub fn read_one<R: BufRead>(tokens: &mut impl Source<R>) -> T {
        let mut quick = || {
            let buffered = tokens.reader()?;
            let (value, taken) = integer(buffered.fill_buf().ok()?)?;
            let value = T::try_from(value).ok()?;
            buffered.consume(taken);
            Some(value)
        };
        quick().unwrap_or_else(|| T::read(tokens))
    }
    // Each call into stdin's buffer costs as much as a number, so a list takes all that it holds.
    pub fn read_list<R: BufRead>(tokens: &mut impl Source<R>, count: usize) -> Vec<T> {
        let mut list = Vec::with_capacity(count);
        while list.len() < count {
            list.push(Self::read_one(tokens));
            if let Some(buffered) = tokens.reader().filter(|_| list.len() < count) {
                let bytes = buffered.fill_buf().unwrap();
                let mut end = 0;
                while let Some((value, taken)) = integer(&bytes[end..]) {
                    match T::try_from(value) {
                        Ok(value) if list.len() < count => list.push(value),
                        _ => break,
                    }
                    end += taken;
                }
                buffered.consume(end);
            }
        }
        list
    }
}

pub enum Chars {}
impl Readable for Chars {
    type Output = Vec<char>;
    fn read<R: BufRead, S: Source<R>>(tokens: &mut S) -> Vec<char> {
        tokens.next_token_unwrap().chars().collect()
    }
}

pub enum Bytes {}
impl Readable for Bytes {
    type Output = Vec<u8>;
    fn read<R: BufRead, S: Source<R>>(tokens: &mut S) -> Vec<u8> {
        tokens.next_token_unwrap().into()
    }
}

pub enum Usize1 {}
impl Readable for Usize1 {
    type Output = usize;
    fn read<R: BufRead, S: Source<R>>(tokens: &mut S) -> usize {
        Kind::<usize>::read_one(tokens).checked_sub(1).expect("a Usize1 cannot be 0")
    }
}

pub enum Isize1 {}
impl Readable for Isize1 {
    type Output = isize;
    fn read<R: BufRead, S: Source<R>>(tokens: &mut S) -> isize {
        Kind::<isize>::read_one(tokens).checked_sub(1).expect("too low for an Isize1")
    }
}

pub mod marker {
    pub use super::*;
}

pub mod source {
    pub use super::*;

    pub trait RuntimeReadable {
        type Output;
        fn read<R: BufRead, S: Source<R>>(self, tokens: &mut S) -> Self::Output;
    }
}

pub mod line {
    pub use super::*;
}

pub mod once {
    pub use super::*;
}

pub mod auto {
    pub use super::*;
}
