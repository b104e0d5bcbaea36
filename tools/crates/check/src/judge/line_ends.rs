//! Finds a solution that passes only because its input's CRLF was mended.

use std::io::Read;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::trial::test_fed;
use super::{Criteria, Doubt, Outcome, Pool};
use puzzle::verdict::Status;
use puzzle::{Test, TestKind};
use runner::process::Program;

/// A solution that trips on a carriage return does so on most tests, so a few are enough.
const MAX_TESTS: usize = 20;
const MAX_TIME: Duration = Duration::from_secs(1);

/// Adds a doubt to the first passed test that fails as it is stored. `outcomes` are of `tests`.
pub fn try_crlf(
    pool: &Pool,
    program: &Program,
    criteria: &Criteria,
    tests: &[Test],
    outcomes: &mut [Outcome],
) -> Result<()> {
    // An interactor or a method's driver reads the input, and not the solution.
    if !criteria.tries_crlf || criteria.interactor.is_some() || criteria.signature.is_some() {
        return Ok(());
    }
    let (criteria, mut spent) = (criteria.for_any_input(), Duration::ZERO);
    let passed = tests.iter().zip(outcomes).filter(|(test, outcome)| {
        test.kind != TestKind::Generated && outcome.verdict.status() == Status::Passed
    });
    for (test, outcome) in passed.take(MAX_TESTS) {
        let Some(stored) = test.input.path().filter(|path| starts_with_crlf(path)) else {
            continue;
        };
        let again =
            pool.alone(|runner| test_fed(runner, program, &criteria, test, Some(stored)))?;
        if again.verdict.status() == Status::Failed && !again.is_borderline {
            outcome.doubts.push(Doubt::FailsOnCrlf(again.verdict));
            break;
        }
        spent += again.cpu;
        if spent > MAX_TIME {
            break;
        }
    }
    Ok(())
}

/// Only plain text counts: a byte-order mark or GBK is the work of the user's editor.
fn starts_with_crlf(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = std::fs::File::open(path).and_then(|it| it.take(1 << 20).read_to_end(&mut start));
    read.is_ok() && start.is_ascii() && memchr::memmem::find(&start, b"\r\n").is_some()
}
