//! A helper that fails gives `JE` or no answer, and never changes who is right.

use super::{Square, described, printing};

#[test]
#[cfg_attr(lacks = "python", ignore = "needs python")]
fn a_validator_rejects_by_an_assertion_or_its_status_and_otherwise_crashes() {
    let square = Square::new(&described());
    let verdict = |validator: &str| {
        square.put("validator.py", &format!("import os\nn = int(input())\n{validator}"));
        square.field("panic", "verdict")
    };
    assert_eq!(verdict("assert n > 1"), "AC");
    assert_eq!(verdict("exit(n == 1)"), "AC");
    for crash in ["1 / (n - 1)", "if n == 1: os.abort()", "inptu()", "assert n > 2"] {
        assert_eq!(verdict(crash), "JE", "{crash}");
    }
    square.put("gen.py", "print(1)");
    assert_eq!(verdict("assert n > 1"), "JE");
}

#[test]
fn tests_of_the_jury_that_cannot_be_made_are_an_error() {
    let square = Square::new("");
    square.put("generators/g.rs", "fn main() { oops }");
    square.put("generators/script.toml", "[tests]\n02 = { run = ['generators/g.rs'] }");
    for command in ["check", "bundle sq", "contest start sq"] {
        square.with("", command).exits(2).says("lacks some of the jury's tests");
    }
}

#[test]
fn a_reference_that_overflows_gives_no_answer_even_if_it_was_lucky_on_a_sample() {
    let square = Square::new(&described());
    square.put(
        "brute.rs",
        &printing("if n == 2 { n + i32::MAX + 2 - i32::MAX } else { n << (n * 32) }"),
    );
    square.with("", "check").exits(0).says("left without an answer");
    square.put("puzzle.toml", &format!("reference_wraps = true\n{}", described()));
    square.with("", "check").exits(1);
}
