//! Finds integers that a judge's build lets wrap, by running a test again with overflow checks.

use std::time::Duration;

use super::{Event, Overflow, Session, Tell};
use crate::judge::build::{Flavor, Manner};
use crate::judge::{self, Clip, Criteria, Outcome};
use puzzle::verdict::{Status, Verdict};
use puzzle::{Puzzle, Test};
use support::diagnostic::Diagnostic;
use support::progress::Silent;
use support::units::KB;

const SMALL_INPUT: u64 = 64 * KB;
/// About what an optimised build would take to compile.
const QUICK_TIMEOUT: Duration = Duration::from_millis(500);

/// Whether it is a failure that owes nothing to time, memory or stack, and so to the optimiser.
pub(super) fn is_in_the_logic(outcome: &Outcome) -> bool {
    matches!(outcome.verdict, Verdict::Wa | Verdict::Pe)
        || outcome.verdict == Verdict::Re
            && outcome.panic().is_some()
            && !outcome.stderr.contains("has overflowed its stack")
}

impl Session<'_> {
    /// Tells the overflow behind a failure on `test`, if there is one.
    pub(super) fn tell_overflow(
        &self,
        puzzle: &Puzzle,
        criteria: &Criteria,
        test: &Test,
        tell: Tell,
    ) {
        self.progress.begin(&format!("{}: looking for an overflow", puzzle.name), None);
        if let Some((test, overflow)) =
            &self.first_overflow(puzzle, criteria, std::slice::from_ref(test))
        {
            tell(Event::Overflow { test, overflow });
        }
    }

    /// Adds to a failure the overflow behind it, if there is one.
    pub fn look_for_overflow(
        &self,
        puzzle: &Puzzle,
        criteria: &Criteria,
        test: &Test,
        outcome: &mut Outcome,
    ) {
        self.progress.begin(&format!("{}: looking for an overflow", puzzle.name), None);
        if let Some(failure) = &mut outcome.failure {
            let found = self.first_overflow(puzzle, criteria, std::slice::from_ref(test));
            failure.overflow = found.map(|(_, overflow)| overflow);
        }
    }

    /// The tests that are too large for a reference are the likeliest to overflow, and on them no
    /// answer would show it. It is only a warning, since a hash wraps on purpose.
    pub fn unanswered_overflow(
        &self,
        puzzle: &Puzzle,
        criteria: &Criteria,
        tests: &[Test],
        outcomes: &[Outcome],
    ) -> Option<Overflow> {
        let unanswered: Vec<_> =
            tests.iter().filter(|test| test.answer.is_none()).cloned().collect();
        if judge::status(outcomes) != Status::Passed
            || unanswered.is_empty()
            || criteria.interactor.is_some()
        {
            return None;
        }
        self.progress.begin(&format!("{}: looking for an overflow", puzzle.name), None);
        let (test, what) = self.first_overflow(puzzle, criteria, &unanswered)?;
        let input = unanswered.iter().find(|it| it.name == test)?.input.read().unwrap_or_default();
        Some(Overflow { input: Clip::of(&input), test, what })
    }

    /// The first test that overflows, and what and where.
    pub fn first_overflow(
        &self,
        puzzle: &Puzzle,
        criteria: &Criteria,
        tests: &[Test],
    ) -> Option<(String, String)> {
        // A quick build is there sooner, but only on a small input does it also finish sooner.
        let is_small = matches!(tests, [test] if test.input.size() <= SMALL_INPUT);
        let quickly = is_small.then(|| self.overflow_in(true, puzzle, criteria, tests)).flatten();
        quickly.or_else(|| self.overflow_in(false, puzzle, criteria, tests))?
    }

    /// The outer `None` means that this build could not tell.
    fn overflow_in(
        &self,
        is_quick: bool,
        puzzle: &Puzzle,
        criteria: &Criteria,
        tests: &[Test],
    ) -> Option<Option<(String, String)>> {
        let manner = Manner { is_quick, ..Manner::default() };
        let build =
            |flavor| self.builder.solution_in(manner, puzzle, &puzzle.solution, flavor).ok()?.ok();
        let program = build(Flavor::Checked)?.program;
        let mut brief = criteria.for_any_input();
        if is_quick {
            brief.limits.time = brief.limits.time.min(QUICK_TIMEOUT);
        }
        let enough = &Outcome::has_overflowed;
        let outcomes = judge::all(&self.pool, &program, &brief, tests, &Silent, enough).ok()?;
        let Some((outcome, test)) = outcomes.iter().zip(tests).find(|(it, _)| it.has_overflowed())
        else {
            let has_finished = |it: &Outcome| it.failure.is_none() || is_in_the_logic(it);
            return outcomes.iter().all(has_finished).then_some(None);
        };
        let (place, message) = outcome.panic()?;
        // In `sum()` or `pow()` the panic names a file of the standard library.
        let traced = judge::is_in_library(place).then(|| build(Flavor::Traced)).flatten();
        let own = traced.and_then(|built| judge::own_line(&built.program, criteria, test));
        let overflow = format!("{message}, at {}", own.as_deref().unwrap_or(place));
        Some(Some((test.name.clone(), overflow)))
    }
}

pub fn overflow_warning(test: &str, overflow: &str) -> Diagnostic {
    Diagnostic::new(format!("{test} has no answer, and the solution overflows on it: {overflow}"))
        .help(
            "a judge's build wraps silently; widen the type, or use `wrapping_*` if that is meant. \
             `--overflow-checks` makes this a failure",
        )
}
