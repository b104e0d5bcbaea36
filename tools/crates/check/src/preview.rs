//! Runs the samples on a quick build while the judge's build compiles.
//!
//! What it finds is told at once, and never becomes a verdict. Only a compile error is final.

use std::sync::{Mutex, OnceLock};
use std::thread;

use super::overflow::is_in_the_logic;
use super::{Event, Options, Session, Tell};
use crate::judge::build::{CompileError, Compiled, Manner};
use crate::judge::{self, Apart, Criteria, Outcome, Pool};
use puzzle::{Puzzle, Test};
use runner::process::{Cancel, Program};
use support::progress::Silent;

/// The samples run side by side, so that one that is slow unoptimised hides no failure of another.
const MAX_AT_ONCE: usize = 6;

struct Preview<'a> {
    session: &'a Session<'a>,
    puzzle: &'a Puzzle,
    samples: &'a [Test],
    options: &'a Options,
    tell: Tell<'a>,
    /// A compile error ends the judge's build, and the judge's build ends the quick run.
    stop: Cancel,
    /// The threads of the judge's build. It leaves one core free until the quick build is done.
    threads: Option<jobserver::Client>,
    compile_error: Mutex<Option<CompileError>>,
    failure: OnceLock<Outcome>,
}

impl Session<'_> {
    /// The judge's build of the solution, and the failure that was told while it compiled.
    pub(super) fn build_with_preview(
        &self,
        puzzle: &Puzzle,
        samples: &[Test],
        options: &Options,
        tell: Tell,
    ) -> (Compiled, Option<Outcome>) {
        let preview = Preview {
            session: self,
            puzzle,
            samples,
            options,
            tell,
            stop: Cancel::default(),
            threads: jobserver::Client::new(judge::default_jobs().saturating_sub(2)).ok(),
            compile_error: Mutex::default(),
            failure: OnceLock::new(),
        };
        let started = OnceLock::new();
        let compiled = thread::scope(|scope| {
            let start = || {
                if !samples.is_empty() && started.set(()).is_ok() {
                    scope.spawn(|| preview.run());
                }
            };
            let manner = Manner {
                is_quick: false,
                stop: Some(&preview.stop),
                threads: preview.threads.as_ref().filter(|_| !samples.is_empty()),
                on_compile: Some(&start),
            };
            let compiled =
                self.builder.solution_in(manner, puzzle, &puzzle.solution, options.flavor());
            preview.stop.cancel();
            compiled
        });
        let compiled =
            match (compiled, preview.compile_error.into_inner().expect("no worker panics")) {
                (Err(_), Some(error)) => Ok(Err(error)),
                (compiled, _) => compiled,
            };
        (compiled, preview.failure.into_inner())
    }
}

impl Preview<'_> {
    /// Whatever goes wrong here, the judge's build will meet it too, or it does not matter.
    fn run(&self) {
        let (builder, puzzle) = (&self.session.builder, self.puzzle);
        // It is finished even if it comes second. Otherwise the next one would start cold too.
        let manner = Manner { is_quick: true, ..Manner::default() };
        let compiled = builder.solution_in(manner, puzzle, &puzzle.solution, self.options.flavor());
        let _ = self.threads.as_ref().map(jobserver::Client::release_raw);
        match compiled {
            _ if self.stop.is_cancelled() => {}
            Ok(Ok(built)) => {
                if let Ok(criteria) = self.session.criteria_but_description(puzzle) {
                    self.judge(&built.program, &criteria.for_any_input());
                }
            }
            Ok(Err(error)) => {
                *self.compile_error.lock().expect("no worker panics") = Some(error);
                self.stop.cancel();
            }
            Err(_) => {}
        }
    }

    /// The failure with the case that it lies in, if the sample has several.
    fn with_case(
        &self,
        pool: &Pool,
        program: &Program,
        test: &Test,
        failed: &Outcome,
    ) -> Option<Outcome> {
        let (criteria, mut outcome) = (self.session.criteria(self.puzzle).ok()?, failed.clone());
        let located = pool.alone(|runner| {
            Apart::of(runner, program, &criteria, test)
                .map_or(Ok(()), |mut it| it.locate(&mut outcome))
        });
        located.ok().map(|()| outcome)
    }

    fn judge(&self, program: &Program, criteria: &Criteria) {
        let (puzzle, session) = (&self.puzzle.name, self.session);
        let pool = Pool::new(MAX_AT_ONCE, self.stop.clone());
        let tell_first_failure = |outcome: &Outcome| {
            let is_first = is_in_the_logic(outcome) && self.failure.set(outcome.clone()).is_ok();
            if is_first {
                let test = outcome.test_among(self.samples);
                let located = test.and_then(|test| self.with_case(&pool, program, test, outcome));
                let outcome = located.as_ref().unwrap_or(outcome);
                (self.tell)(Event::Failing { puzzle, outcome, criteria });
                if let Some(test) = test.filter(|_| !self.options.overflow_checks) {
                    session.tell_overflow(self.puzzle, criteria, test, self.tell);
                }
            }
            is_first
        };
        let outcomes =
            judge::all(&pool, program, criteria, self.samples, &Silent, &tell_first_failure);
        if let Ok(samples) = &outcomes
            && samples.len() == self.samples.len()
            && samples.iter().all(|outcome| outcome.failure.is_none())
        {
            (self.tell)(Event::Provisional { puzzle, samples });
        }
        session.progress.begin(&format!("{puzzle}: compiling as the judge does"), None);
    }
}
