//! Runs a bundle beside the solution's own build, and finds where the two part.
//!
//! Where a test has no answer, the own build's output takes its place, so that the puzzle's
//! tolerance or checker does the comparing. Agreeing with that earns `RAN`, never `AC`.

use std::fs;
use std::time::Duration;

use anyhow::Result;
use xxhash_rust::xxh64::xxh64;

use crate::judge::{self, Criteria, Doubt, Outcome, Reason, Transcript};
use puzzle::verdict::{Status, Verdict};
use puzzle::{Data, Test};
use runner::process::{Ending, Program, Runner, Speaker};

/// Two items in hash order come out alike this often in a row, on both sides, once in 65,536.
const MAX_RERUNS: u32 = 8;
const TIME_FOR_RERUNS: Duration = Duration::from_secs(3);

/// An old compiler's code may be slower or larger, but not by this much.
const UNLIKELY_FACTOR: u32 = 20;

pub(super) struct Twins<'a> {
    pub bundle: Twin<'a>,
    /// `None` if the solution does not compile by itself.
    pub own: Option<Twin<'a>>,
    /// Whether both are optimised, so that their times can be compared.
    pub are_built_alike: bool,
}

/// One build, and how it is judged. Only the stack differs between the two.
#[derive(Clone, Copy)]
pub(super) struct Twin<'a> {
    pub program: &'a Program,
    pub criteria: &'a Criteria,
}

/// Both builds on one test.
pub(super) struct Run {
    /// The bundle's. It is `JE` where bundling is at fault.
    pub outcome: Outcome,
    pub difference: Option<Difference>,
    pub is_compared: bool,
}

/// A test on which the two builds do not do the same.
pub struct Difference {
    pub cause: Cause,
    pub own: Outcome,
    pub bundle: Outcome,
    /// Whether the bundle's answer was the own build's output.
    pub is_borrowed: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    /// Nothing excuses it.
    Bundling,
    /// Both outputs may be right.
    ManyAnswers,
    /// One build differs from itself between runs.
    Chance,
}

/// One build on one test.
struct Side {
    outcome: Outcome,
    /// A digest of what it printed.
    printed: u64,
}

impl Twin<'_> {
    /// Also gives what is judged of the output.
    fn run(self, runner: &mut Runner, test: &Test) -> Result<(Side, Vec<u8>)> {
        // A test that cannot be judged is not run, and leaves no output.
        let _ = fs::remove_file(judge::output_path(runner));
        let outcome = judge::test(runner, self.program, self.criteria, test)?;
        let is_printed = self.criteria.interactor.is_none() && judge::output_path(runner).exists();
        let output = if is_printed { judge::result(runner, self.criteria)? } else { Vec::new() };
        Ok((Side { outcome, printed: xxh64(&output, 0) }, output))
    }
}

impl Side {
    /// Whether it is unlike the answer, in a puzzle that has many.
    fn is_unlike(&self) -> bool {
        self.outcome.doubts.iter().any(|doubt| matches!(doubt, Doubt::Differs { .. }))
    }

    /// What it told the interactor. Where one turn ends depends on timing.
    fn said(&self) -> Option<Vec<u8>> {
        let Transcript { turns, turns_omitted } = &self.outcome.transcript;
        let own = turns.iter().filter(|turn| turn.0 == Speaker::Solution);
        (*turns_omitted == 0).then(|| own.flat_map(|turn| turn.1.clone()).collect())
    }

    fn has_passed(&self) -> bool {
        self.outcome.verdict.status() == Status::Passed
    }

    fn is_over_a_limit(&self) -> bool {
        matches!(self.outcome.verdict, Verdict::Tle | Verdict::Mle) || overflowed(&self.outcome)
    }
}

pub(super) fn overflowed(outcome: &Outcome) -> bool {
    let reason = outcome.failure.as_ref().map(|failure| &failure.reason);
    matches!(reason, Some(Reason::Ending(Ending::StackOverflow)))
}

impl Twins<'_> {
    pub(super) fn run(&self, runner: &mut Runner, test: &Test) -> Result<Run> {
        let Some(own_build) = self.own else {
            let outcome = judge::test(runner, self.bundle.program, self.bundle.criteria, test)?;
            return Ok(Run { outcome, difference: None, is_compared: false });
        };
        let (own, output) = own_build.run(runner, test)?;
        let is_borrowed =
            test.answer.is_none() && self.bundle.criteria.needs_answer() && own.has_passed();
        let borrowed =
            is_borrowed.then(|| Test { answer: Some(Data::Bytes(output)), ..test.clone() });
        let asked = borrowed.as_ref().unwrap_or(test);
        let (bundle, _) = self.bundle.run(runner, asked)?;
        let mut cause = self.cause(&own, &bundle);
        let both = [(own_build, test, &own), (self.bundle, asked, &bundle)];
        if cause == Some(Cause::Bundling) && varies(runner, both)? {
            cause = Some(Cause::Chance);
        }
        let outcome = match cause {
            Some(Cause::Bundling) => with_verdict(&bundle.outcome, Verdict::Je),
            _ if is_borrowed && !has_ended_badly(&bundle.outcome) => {
                with_verdict(&bundle.outcome, Verdict::Ran)
            }
            _ => bundle.outcome.clone(),
        };
        let is_compared = !own.is_over_a_limit() && own.outcome.verdict != Verdict::Je;
        let (own, bundle) = (own.outcome, bundle.outcome);
        let difference = cause.map(|cause| Difference { cause, own, bundle, is_borrowed });
        Ok(Run { outcome, difference, is_compared })
    }

    /// `None` if the two agree, or if a limit leaves nothing to compare.
    fn cause(&self, own: &Side, bundle: &Side) -> Option<Cause> {
        if own.is_over_a_limit() {
            return None;
        }
        if bundle.is_over_a_limit() {
            return (own.has_passed() && self.is_runaway(own, bundle)).then_some(Cause::Bundling);
        }
        let criteria = self.bundle.criteria;
        let has_ended_alike = has_ended_badly(&own.outcome) == has_ended_badly(&bundle.outcome);
        if own.printed == bundle.printed && has_ended_alike && criteria.interactor.is_none() {
            return None;
        }
        match (own.has_passed(), bundle.has_passed()) {
            (false, false) => None,
            (true, true) => {
                let is_open = criteria.checker.is_some() || own.is_unlike() || bundle.is_unlike();
                (is_open && own.printed != bundle.printed).then_some(Cause::ManyAnswers)
            }
            _ => Some(Cause::Bundling),
        }
    }

    /// Whether the bundle broke a limit that the own build came nowhere near.
    fn is_runaway(&self, own: &Side, bundle: &Side) -> bool {
        let (own, bundle) = (&own.outcome, &bundle.outcome);
        match bundle.verdict {
            Verdict::Tle => {
                let is_surely_slow =
                    !bundle.is_borderline && bundle.cpu > own.cpu * UNLIKELY_FACTOR;
                self.are_built_alike && is_surely_slow
            }
            Verdict::Mle => bundle.memory > own.memory * u64::from(UNLIKELY_FACTOR),
            _ => false,
        }
    }
}

/// Whether either build does something else when it is run again.
fn varies(runner: &mut Runner, runs: [(Twin, &Test, &Side); 2]) -> Result<bool> {
    let mut spent = Duration::ZERO;
    for _ in 0..MAX_RERUNS {
        for (twin, test, first) in runs.iter().filter(|it| !it.2.is_over_a_limit()) {
            let (again, _) = twin.run(runner, test)?;
            let is_alike = again.printed == first.printed
                && again.has_passed() == first.has_passed()
                && again.said() == first.said();
            if !is_alike && !again.is_over_a_limit() {
                return Ok(true);
            }
            spent += again.outcome.cpu;
        }
        if spent > TIME_FOR_RERUNS {
            break;
        }
    }
    Ok(false)
}

/// For an outcome that was reached against no true answer.
fn with_verdict(outcome: &Outcome, verdict: Verdict) -> Outcome {
    let mut outcome = Outcome { verdict, failure: None, ..outcome.clone() };
    outcome.doubts.retain(|doubt| !matches!(doubt, Doubt::Differs { .. }));
    outcome
}

fn has_ended_badly(outcome: &Outcome) -> bool {
    outcome.failure.as_ref().is_some_and(|failure| matches!(failure.reason, Reason::Ending(_)))
}
