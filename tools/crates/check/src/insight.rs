//! Learns more from further runs, with no reference: whether cases depend on each other, which case
//! a failure lies in, and how the time grows.

use std::time::Duration;

use anyhow::Result;

use super::{Session, folder};
use crate::judge::{self, Apart, Criteria, Growth, Outcome, Timing};
use puzzle::verdict::{Status, Verdict};
use puzzle::{Data, Puzzle, Test, TestKind};
use runner::process::{Program, Runner};

/// The cases of about this many tests are run alone, which costs a fifth of a suite's runs.
const TESTS_TAKEN_APART: usize = 5;
const QUICK_TEST: Duration = Duration::from_millis(100);
/// Below this, a time is mostly that of starting the program.
const MEASURABLE: Duration = Duration::from_millis(4);
const MAX_HALVINGS: u32 = 10;

impl Session<'_> {
    pub(super) fn look_closer(
        &self,
        puzzle: &Puzzle,
        program: &Program,
        criteria: &Criteria,
        tests: &[Test],
        outcomes: &mut [Outcome],
    ) -> Result<()> {
        if criteria.description.is_none() {
            return Ok(());
        }
        self.progress.begin(&format!("{}: looking closer", puzzle.name), None);
        let has_passed = judge::status(outcomes) == Status::Passed;
        let mut pairs: Vec<_> =
            outcomes.iter_mut().filter_map(|it| Some((it.test_among(tests)?, it))).collect();
        self.pool.alone(|runner| {
            if has_passed {
                return judge_independence(runner, puzzle, program, criteria, &mut pairs);
            }
            // The report explains the first failure of each verdict.
            let mut explained = vec![Verdict::Je];
            for (test, outcome) in pairs.iter_mut().filter(|it| it.1.failure.is_some()) {
                if !explained.contains(&outcome.verdict) {
                    explained.push(outcome.verdict);
                    explain(runner, puzzle, program, criteria, test, outcome)?;
                }
            }
            Ok(())
        })
    }
}

fn explain(
    runner: &mut Runner,
    puzzle: &Puzzle,
    program: &Program,
    criteria: &Criteria,
    test: &Test,
    outcome: &mut Outcome,
) -> Result<()> {
    if let Some(mut apart) = Apart::of(runner, program, criteria, test) {
        apart.locate(outcome)?;
    }
    let is_planned = test.kind == TestKind::Generated && puzzle.generator.is_none();
    if let (Verdict::Tle, true, Some(failure)) = (outcome.verdict, is_planned, &mut outcome.failure)
    {
        let seed = folder::seed(&puzzle.generated_folder()).unwrap_or(folder::DEFAULT_SEED);
        failure.growth = growth(runner, program, criteria, &test.name, seed)?;
    }
    Ok(())
}

/// Takes apart the kept tests that have no answer, and a spread of the generated ones.
fn judge_independence(
    runner: &mut Runner,
    puzzle: &Puzzle,
    program: &Program,
    criteria: &Criteria,
    pairs: &mut [(&Test, &mut Outcome)],
) -> Result<()> {
    let is_unproved = |it: &Outcome| it.verdict == Verdict::Ran && it.cpu < QUICK_TEST;
    let count = pairs.iter().filter(|it| is_unproved(it.1)).count();
    if count == 0 {
        return Ok(());
    }
    let by_samples = judge::cases_add_up(runner, program, criteria, &puzzle.stored_tests()?.tests)?;
    let (mut passed_over, gap) = (0, count / TESTS_TAKEN_APART);
    // From the end, so that the largest quick test is among them.
    for (test, outcome) in pairs.iter_mut().rev().filter(|it| is_unproved(it.1)) {
        passed_over += 1;
        // A test that the user keeps may be one that `stress` found this way.
        if passed_over != 1 && passed_over <= gap && test.kind == TestKind::Generated {
            continue;
        }
        let Some(mut apart) = Apart::of(runner, program, criteria, test) else {
            passed_over -= 1;
            continue;
        };
        apart.judge_independence(by_samples, outcome)?;
        passed_over = 1;
    }
    Ok(())
}

/// Times inputs like the test `name`, doubling their size until one nears the limit.
fn growth(
    runner: &mut Runner,
    program: &Program,
    criteria: &Criteria,
    name: &str,
    seed: u64,
) -> Result<Option<Growth>> {
    let scaled = |halvings: u32| criteria.description.as_ref()?.scaled(name, seed, 1 << halvings);
    let Some(full) = scaled(0) else { return Ok(None) };
    let (unchecked, mut timings) = (criteria.for_any_input(), Vec::<Timing>::new());
    for smaller in (1..=MAX_HALVINGS).rev().filter_map(scaled) {
        if timings.last().is_some_and(|last| last.size >= smaller.size) || smaller.size < 1 {
            continue;
        }
        let test = Test::generated(name.to_owned(), Data::Bytes(smaller.input));
        let outcome = judge::test(runner, program, &unchecked, &test)?;
        if outcome.verdict == Verdict::Tle {
            break;
        }
        timings.push(Timing { size: smaller.size, cpu: outcome.cpu });
        if outcome.cpu > criteria.limits.time / 8
            && timings.iter().rev().nth(1).is_some_and(is_measurable)
        {
            break;
        }
    }
    let Some(larger) = timings.pop().filter(|it| it.size < full.size) else { return Ok(None) };
    let smaller = timings.pop().filter(is_measurable);
    Ok(Some(Growth { name: full.name, full_size: full.size, smaller, larger }))
}

fn is_measurable(timing: &Timing) -> bool {
    timing.cpu >= MEASURABLE
}
