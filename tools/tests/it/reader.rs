//! The stand-in for proconio must read what the real crate reads, and panic where it panics.

#[allow(unused, unreachable_pub, clippy::all)]
#[macro_use]
#[path = "../../crates/bundle/standins/proconio.rs"]
pub(crate) mod proconio;

use std::io::{BufReader, Read};
use std::panic::catch_unwind;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const TOKENS: [&str; 33] = [
    "0",
    "1",
    "2",
    "3",
    "1",
    "2",
    "-0",
    "-1",
    "+2",
    "007",
    "-",
    "127",
    "128",
    "-128",
    "255",
    "256",
    "9223372036854775807",
    "-9223372036854775808",
    "9999999999999999999",
    "18446744073709551615",
    "18446744073709551616",
    "12345678",
    "-123456789",
    "999999999999999999",
    "1234567:",
    "12345678/",
    "1.5",
    "1e3",
    "12x",
    "x",
    "蘑",
    "é\u{1}菇",
    "true",
];
const BLANKS: [&str; 9] = [" ", " ", "\n", "\r\n", "\t", "  \n\n", "\u{b}", "\u{3000}", "\u{a0}"];

/// Reads `$kind` until the input ends or the reader panics, with both crates.
macro_rules! compare {
    ($text:expr, $capacity:expr; $($kind:tt)|*) => {$({
        let real = {
            #[allow(unused)]
            use ::proconio::{marker::{self, *}, source::{Source, line::LineSource}};
            let mut source = LineSource::from($text);
            until_panic(|| (!source.is_empty()).then(|| ::proconio::read_value!(from &mut source, $kind)))
        };
        let ours = {
            #[allow(unused)]
            use crate::reader::proconio::*;
            let mut source = LineSource::new(BufReader::with_capacity($capacity, $text.as_bytes()));
            until_panic(|| (!source.is_empty()).then(|| read_value!(from &mut source, $kind)))
        };
        prop_assert_eq!(ours, real, "as {}", stringify!($kind));
    })*};
}

fn until_panic<T: std::fmt::Debug>(mut read: impl FnMut() -> Option<T>) -> Vec<String> {
    let mut values = Vec::new();
    loop {
        match catch_unwind(std::panic::AssertUnwindSafe(&mut read)) {
            Ok(Some(value)) => values.push(format!("{value:?}")),
            Ok(None) => return values,
            Err(_) => return [values, vec!["panic".into()]].concat(),
        }
    }
}

fn text(tokens: &'static [&'static str]) -> impl Strategy<Value = String> {
    let pairs = (prop::sample::select(&BLANKS[..]), prop::sample::select(tokens));
    let ending = prop::sample::select(&["", "\n", " \r\n\n                        "][..]);
    (prop::collection::vec(pairs, 0..12), ending).prop_map(|(pairs, ending)| {
        pairs.into_iter().flat_map(|(blank, token)| [blank, token]).chain([ending]).collect()
    })
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn single_values_match(text in text(&TOKENS), capacity in prop_oneof![1..8usize, Just(64), Just(4096)]) {
        compare!(&text[..], capacity;
            i8 | u8 | i64 | u64 | i128 | usize | f64 | bool | char | String | Chars | Bytes | Usize1 | Isize1);
    }

    #[test]
    fn long_lists_match(
        numbers in prop::collection::vec((any::<i64>(), 0..64u32, prop::sample::select(&BLANKS[..6])), 0..200),
        odd in text(&TOKENS),
        capacity in 1..500usize,
    ) {
        let write = |(n, shift, blank): &(i64, u32, &str)| format!("{}{blank}", n >> shift);
        let plain: String = numbers.iter().map(write).collect();
        let text = format!("{plain}{odd} {plain}");
        compare!(&text[..], capacity; [i64; 7] | [i128; 50u8] | [i32; 3] | [u64; 2] | [String; 9]);
    }

    #[test]
    fn compound_values_match(text in text(&TOKENS[..8]), capacity in 1..40usize) {
        compare!(&text[..], capacity;
            [i32; 2] | [i32] | [[u8]; 2] | [[marker::Usize1; 1 + 1]] | (u8) | (u8, marker::Chars,)
            | [(i8, [i8], (char, Isize1)); 2]);
    }
}

#[test]
fn nothing_is_awaited_beyond_the_line() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            panic!("an interactive judge would wait here for ever")
        }
    }
    for capacity in [1, 64] {
        let reader = || BufReader::with_capacity(capacity, b"12 yes\n".chain(Silent));
        input!(from proconio::LineSource::new(reader()), n: u32, word: String);
        assert_eq!((n, word.as_str()), (12, "yes"));
        let numbers = b"1 2 3 4 5 6 7 8 9 10 11 12 13 14 15\n".chain(Silent);
        let source = proconio::LineSource::new(BufReader::with_capacity(capacity, numbers));
        assert_eq!(read_value!(from source, [u8; 15]), Vec::from_iter(1..=15));
    }
}
