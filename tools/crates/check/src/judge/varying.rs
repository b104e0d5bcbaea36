//! Finds a program whose output changes from run to run.

use std::time::Duration;

use anyhow::Result;

use super::{Clip, Criteria, Outcome, Reason, result, test};
use puzzle::verdict::Verdict;
use puzzle::{Data, Test};
use runner::process::{Program, Runner};

/// Two items in hash order come out alike this often in a row once in 4,096 times.
const MAX_RERUNS: u32 = 12;
const TIME_FOR_RERUNS: Duration = Duration::from_secs(3);

/// `test` with what `program` prints as its answer, so that the puzzle's tolerance or checker does
/// the comparing. `Err` is the outcome of a run that failed.
pub fn answered_by(
    runner: &mut Runner,
    program: &Program,
    criteria: &Criteria,
    asked: &Test,
) -> Result<Result<Test, Outcome>> {
    let outcome = test(runner, program, criteria, asked)?;
    if outcome.failure.is_some() {
        return Ok(Err(outcome));
    }
    let own = || anyhow::Ok(Data::Bytes(result(runner, criteria)?));
    let answer = match &asked.answer {
        None if criteria.needs_answer() => Some(own()?),
        answer => answer.clone(),
    };
    Ok(Ok(Test { answer, ..asked.clone() }))
}

/// A failed run, for a program that has passed `asked` once: it now fails the test's answer or,
/// without one, disagrees with itself. Time and memory vary anyway, and do not count.
pub fn varies(
    runner: &mut Runner,
    program: &Program,
    criteria: &Criteria,
    asked: &Test,
) -> Result<Option<Outcome>> {
    let answered = match answered_by(runner, program, criteria, asked)? {
        Ok(answered) => answered,
        Err(failed) => return Ok(failed.is_logic_error().then_some(failed)),
    };
    let mut spent = Duration::ZERO;
    for _ in 0..MAX_RERUNS {
        let mut again = test(runner, program, criteria, &answered)?;
        if again.is_logic_error() {
            if let (None, Some(first), Some(failure)) =
                (&asked.answer, &answered.answer, &mut again.failure)
                && again.verdict != Verdict::Re
            {
                let outputs = from_first_difference(&first.read()?, &result(runner, criteria)?);
                (again.verdict, failure.reason) = (Verdict::Wa, Reason::Varies(outputs));
                failure.output = Clip::default();
            }
            return Ok(Some(again));
        }
        spent += again.cpu;
        if spent > TIME_FOR_RERUNS {
            break;
        }
    }
    Ok(None)
}

/// Both outputs, from the line on which they part.
fn from_first_difference(first: &[u8], second: &[u8]) -> [Clip; 2] {
    let same = first.iter().zip(second).take_while(|(left, right)| left == right).count();
    let start = memchr::memrchr(b'\n', &first[..same]).map_or(0, |at| at + 1);
    [first, second].map(|output| Clip::of(&output[start..]))
}
