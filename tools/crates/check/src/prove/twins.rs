//! Runs the solution's own build on the tests that judged its bundle, and finds where they part.

use anyhow::Result;

use super::{Job, Proof};
use crate::judge::build::Flavor;
use crate::judge::{self, Criteria, Outcome};
use crate::{Checked, Session};
use puzzle::verdict::Verdict;
use puzzle::{Puzzle, Test};
use runner::process::{Program, Runner};
use support::diagnostic::Diagnostic;

/// An old compiler's code may be slower or larger, but not by this much.
const UNLIKELY_FACTOR: u32 = 20;
/// A program that fails by chance half the time does so this often in a row once in 256 times.
const RERUNS_OF_A_FAILURE: usize = 8;

/// A test on which bundling changed what the program does.
pub struct Difference {
    pub own: Outcome,
    pub bundle: Outcome,
    /// Whether the bundle's answer was the own build's output.
    pub is_borrowed: bool,
}

/// One build, and how it is judged. Only the stack differs between the two.
type Twin<'a> = (&'a Program, &'a Criteria);

enum Compared {
    /// A limit, or a fault of the test, left nothing to compare.
    Not,
    Alike,
    /// The solution fails on some runs, in either build.
    Flaky(Box<Outcome>),
    Differs(Box<Difference>),
}

impl Proof {
    /// A difference makes its test `JE`, since it is not the solution's fault.
    pub(super) fn compare(
        &mut self,
        job: &Job,
        session: &Session,
        puzzle: &Puzzle,
        checked: &mut Checked,
    ) -> Result<()> {
        session.progress.begin(&format!("{}: compiling", puzzle.name), None);
        let Ok(Ok(own)) = session.builder.solution(puzzle, &puzzle.solution, Flavor::Judge) else {
            let said =
                "the solution does not build by itself, so the bundle was not compared with it";
            checked.warnings.push(
                Diagnostic::new(said).help(format!("`spar check {}` shows why", puzzle.name)),
            );
            return Ok(());
        };
        let mut own_criteria = checked.criteria.clone();
        own_criteria.limits.stack = puzzle.config.limits.stack;
        let twins = [(&own.program, &own_criteria), (&self.built.program, &checked.criteria)];
        let pairs: Vec<_> = checked.tests.iter().zip(&checked.outcomes).collect();
        let label = format!("{}: comparing the two builds", puzzle.name);
        session.progress.begin(&label, Some(pairs.len() as u64));
        let compare = |&(test, bundle): &(&Test, &Outcome)| {
            session.progress.step();
            session.pool.alone(|runner| compare(runner, twins, test, bundle, job.judge.optimised))
        };
        let compared = session.pool.map(&pairs, compare, |_| false)?;
        for (outcome, compared) in checked.outcomes.iter_mut().zip(compared) {
            self.compared += usize::from(!matches!(compared, Compared::Not));
            match compared {
                Compared::Not | Compared::Alike => {}
                Compared::Flaky(failed) => *outcome = *failed,
                Compared::Differs(difference) => {
                    (outcome.verdict, outcome.failure) = (Verdict::Je, None);
                    self.differences.push(*difference);
                }
            }
        }
        Ok(())
    }
}

fn compare(
    runner: &mut Runner,
    twins @ [own_build, bundle_build]: [Twin; 2],
    test: &Test,
    bundle: &Outcome,
    is_optimised: bool,
) -> Result<Compared> {
    let run =
        |runner: &mut Runner, twin: Twin, test: &Test| judge::test(runner, twin.0, twin.1, test);
    let is_over_a_limit =
        |it: &Outcome| matches!(it.verdict, Verdict::Tle | Verdict::Mle) || it.is_stack_overflow();
    if bundle.verdict == Verdict::Je || bundle.is_found_by_rerun() {
        return Ok(Compared::Not);
    }
    let (own, mut bundle) = (run(runner, own_build, test)?, bundle.clone());
    let (own_fails, bundle_fails) = (own.failure.is_some(), bundle.failure.is_some());
    if is_over_a_limit(&own) || own.verdict == Verdict::Je {
        return Ok(Compared::Not);
    }
    let is_borrowed = !own_fails && !bundle_fails && test.answer.is_none();
    if is_borrowed
        && own.digest != bundle.digest
        && let Ok(answered) = judge::answered_by(runner, own_build.0, own_build.1, test)?
    {
        bundle = run(runner, bundle_build, &answered)?;
    }
    if own_fails == bundle.failure.is_some() {
        return Ok(Compared::Alike);
    }
    if is_over_a_limit(&bundle) {
        let is_runaway = match bundle.verdict {
            Verdict::Tle => {
                is_optimised && !bundle.is_borderline && bundle.cpu > own.cpu * UNLIKELY_FACTOR
            }
            Verdict::Mle => bundle.memory > own.memory * u64::from(UNLIKELY_FACTOR),
            _ => false,
        };
        if !is_runaway {
            return Ok(Compared::Not);
        }
    } else {
        for (twin, failed) in
            twins.into_iter().zip([own_fails.then_some(&own), bundle_fails.then_some(&bundle)])
        {
            let Some(failed) = failed else {
                match judge::varies(runner, twin.0, twin.1, test)? {
                    Some(failed) => return Ok(Compared::Flaky(Box::new(failed))),
                    None => continue,
                }
            };
            for _ in 0..RERUNS_OF_A_FAILURE {
                let again = run(runner, twin, test)?;
                if (again.verdict, again.digest) != (failed.verdict, failed.digest) {
                    return Ok(Compared::Flaky(Box::new(failed.clone())));
                }
            }
        }
    }
    Ok(Compared::Differs(Box::new(Difference { own, bundle, is_borrowed })))
}
