//! Core-code puzzles, where the judge calls one method instead of running a program.
//!
//! The method's [`Signature`] is all that describes such a puzzle. From it come the [`driver`]
//! that makes the solution a program, and the comparison of its result with an answer.
//! Nothing here touches the disk or runs anything.

mod choose;
mod driver;
pub mod literal;
mod outline;
mod signature;
mod skeleton;
#[cfg(test)]
mod tests;

pub use driver::{RUNTIME, driver, is_copy, standalone, submission, without_driver};
pub use signature::Signature;
pub use skeleton::skeleton;

use self::outline::with_outline;
use support::diagnostic::Fault;

/// What a driver prints between the method's own output and its result.
const RESULT_MARKER: &str = "\nreturned: ";

/// Whether `source` has an `impl Solution` and no `fn main`.
pub fn is_core_code(source: &str) -> bool {
    // Every command asks this of every puzzle, and most need no closer look.
    source.contains("Solution")
        && with_outline(source, |outline| match outline {
            Ok(outline) => outline.solution_impl.is_some() && outline.main.is_none(),
            Err(_) => source.contains("impl Solution") && !source.contains("fn main"),
        })
}

/// A `main` that reads no input, beside an `impl Solution`: likely core code with a hand-made trial.
pub fn leftover_main(source: &str) -> Option<Fault> {
    let reads_input = ["stdin", "input", "read_value"].iter().any(|it| source.contains(it));
    if reads_input || !source.contains("Solution") {
        return None;
    }
    let main = with_outline(source, |it| it.ok().filter(|it| it.solution_impl.is_some())?.main)?;
    let message = "this `main` makes the file a program, but it reads no input";
    Some(Fault::new(message, main).help(
        "if the judge calls a method, remove `main`, or put `mode = \"method\"` in puzzle.toml",
    ))
}

impl Signature {
    pub fn check_input(&self, input: &[u8]) -> Result<(), Fault> {
        literal::check_arguments(input, &self.parameters)
    }

    pub fn check_answer(&self, answer: &[u8]) -> Result<(), Fault> {
        // What a class must answer depends on the calls, so `compare` finds any fault.
        if self.operations().is_some() { Ok(()) } else { self.read_answer(answer).map(drop) }
    }

    /// What the method printed, and its result, which is missing if it never returned.
    pub fn split_output<'a>(&self, stdout: &'a [u8]) -> (&'a [u8], Option<&'a [u8]>) {
        let body = stdout.strip_suffix(b"\n").unwrap_or_default();
        let (printed, last_line) = stdout.split_at(memchr::memrchr(b'\n', body).unwrap_or(0));
        match last_line.strip_prefix(RESULT_MARKER.as_bytes()) {
            Some(result) if !body.is_empty() => (printed, Some(result)),
            _ => (stdout, None),
        }
    }

    pub fn read_answer(&self, answer: &[u8]) -> Result<literal::Value, Fault> {
        literal::parse_value(answer, "answer", &self.result).map_err(|fault| {
            fault.help(format!("the result of `{}` is {}", self.name, self.result))
        })
    }
}
