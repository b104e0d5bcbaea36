//! Builds puzzles and judges them on their tests.

mod checked;
pub mod disk;
mod folder;
mod frontier;
mod generated;
mod insight;
pub mod judge;
mod making;
mod others;
mod overflow;
mod preview;
pub mod prove;
mod reference;
pub mod run;
mod scripted;
mod session;
pub mod stress;
mod warnings;
pub mod watch;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Result;

use crate::judge::{Criteria, Outcome};
pub use checked::{Checked, Event, Options, Overflow, Tell};
pub use making::{Generated, Generator, copy_warning};
pub use others::Other;
pub use overflow::overflow_warning;
use puzzle::verdict::Verdict;
use puzzle::{Puzzle, Test, TestKind, test_files};
pub use reference::{Answer, Reference, narrowed};
use runner::process::Program;
pub use session::Session;
use support::diagnostic::Diagnostic;
pub use warnings::{imported_description, unpaired};

/// After this many, the other generated tests would cost minutes and say nothing new.
const MAX_TIMEOUTS: usize = 3;

impl Session<'_> {
    /// Compiles the solutions of `names` on all cores. Failures are left for [`Self::check`].
    pub fn build_ahead(&self, names: &[String], options: &Options) {
        self.progress.begin("compiling", Some(names.len() as u64));
        let _ = self.pool.spread(0..names.len() as u64, &|index| {
            if let Ok(puzzle) = self.workspace.puzzle(&names[index as usize]) {
                let _ = self.builder.solution(&puzzle, &puzzle.solution, options.flavor());
            }
            self.progress.step();
            Ok(true)
        });
    }

    /// Never fails: whatever goes wrong is this puzzle's alone.
    pub fn check(&self, name: &str, options: &Options, tell: Tell) -> Checked {
        let mut checked = Checked { name: name.to_owned(), ..Checked::default() };
        let judged = self.open(name).and_then(|puzzle| {
            let tests = self.judge_puzzle(&mut checked, &puzzle, options, tell)?;
            Ok((puzzle, tests))
        });
        checked.errors.extend(judged.as_ref().err().map(Diagnostic::from));
        tell(Event::Judged(&checked));
        if let Ok((puzzle, tests)) = judged
            && let Some((outcome, test)) = first_wrong(&checked.outcomes, &tests)
            && !options.overflow_checks
            && !checked.was_previewed(outcome)
        {
            self.tell_overflow(&puzzle, &checked.criteria, test, tell);
        }
        checked
    }

    /// Gives the tests that the outcomes are of.
    fn judge_puzzle(
        &self,
        checked: &mut Checked,
        puzzle: &Puzzle,
        options: &Options,
        tell: Tell,
    ) -> Result<Vec<Test>> {
        checked.title = puzzle.config.title.clone();
        checked.has_reference = puzzle.reference.is_some();
        if !options.only_samples && options.only_test.is_none() {
            checked.warnings = self.follow_script(puzzle)?;
        }
        let stored = puzzle.stored_tests()?;
        checked.warnings.extend(unpaired(&stored, puzzle.needs_answers()));
        checked.warnings.extend(warnings::settings(&self.workspace, puzzle));
        let mut tests = stored.tests;
        tests.retain(|test| test.kind == TestKind::Sample || !options.only_samples);

        let Some(program) = self.compile(checked, puzzle, &tests, options, tell)? else {
            return Ok(tests);
        };
        checked.criteria = self.criteria(puzzle).or_else(|error| {
            let lesser = self.criteria_but_description(puzzle)?;
            checked.errors.push(Diagnostic::from(&error));
            anyhow::Ok(lesser)
        })?;
        if let Some(typed) = &options.only_test {
            tests = vec![self.test_named(puzzle, typed)?];
        }
        self.judge_in_turn(checked, puzzle, &program, &mut tests, options)?;
        if checked.outcomes.is_empty() && checked.errors.is_empty() {
            return Err(warnings::no_tests(puzzle, options).into());
        }
        self.look_closer(puzzle, &program, &checked.criteria, &tests, &mut checked.outcomes)?;
        self.add_doubts(checked, puzzle, &tests, options);
        if options.all_solutions {
            checked.others = self.judge_others(puzzle, &checked.criteria, &tests)?;
        }
        Ok(tests)
    }

    /// `None` after a compile error, which every test then gets.
    fn compile(
        &self,
        checked: &mut Checked,
        puzzle: &Puzzle,
        tests: &[Test],
        options: &Options,
        tell: Tell,
    ) -> Result<Option<Program>> {
        self.progress.begin(&format!("{}: compiling", puzzle.name), None);
        let samples = match &options.only_test {
            Some(typed) => test_files::named(tests, typed).into_iter().collect(),
            None => tests.to_vec(),
        };
        let samples: Vec<_> =
            samples.into_iter().filter(|it| it.kind == TestKind::Sample).collect();
        let (compiled, previewed) = self.build_with_preview(puzzle, &samples, options, tell);
        checked.previewed = previewed;
        Ok(match compiled? {
            Ok(built) => {
                (checked.digest, checked.inputs) = (built.digest, self.builder.inputs.clone());
                Some(built.program)
            }
            Err(error) => {
                checked.compile_error = Some(error);
                let outcomes = tests.iter().map(|test| Outcome::without_run(test, Verdict::Ce));
                checked.outcomes = outcomes.collect();
                None
            }
        })
    }

    /// Judges the stored `tests`, then adds the generated ones to them and judges those.
    fn judge_in_turn(
        &self,
        checked: &mut Checked,
        puzzle: &Puzzle,
        program: &Program,
        tests: &mut Vec<Test>,
        options: &Options,
    ) -> Result<()> {
        let criteria = &checked.criteria.clone();
        let samples = tests.partition_point(|test| test.kind == TestKind::Sample);
        let first = if options.samples_first { samples } else { tests.len() };
        checked.outcomes = self.judge(puzzle, program, criteria, &tests[..first])?;
        let has_failed = checked.outcomes.iter().any(|outcome| outcome.failure.is_some());
        if !(options.samples_first && has_failed) {
            let is_narrowed = options.only_samples || options.only_test.is_some();
            // An attempt is not shown the tests that will judge it.
            if !is_narrowed && !puzzle.is_attempt() && checked.errors.is_empty() {
                tests.extend(self.generated_for(checked, puzzle, criteria));
            }
            checked.outcomes.extend(self.judge(puzzle, program, criteria, &tests[first..])?);
        }
        checked.not_run = tests.len().saturating_sub(checked.outcomes.len());
        Ok(())
    }

    /// Warns of what may make a failure, or a pass, mean less than it seems to.
    fn add_doubts(
        &self,
        checked: &mut Checked,
        puzzle: &Puzzle,
        tests: &[Test],
        options: &Options,
    ) {
        let Checked { outcomes, criteria, warnings, .. } = checked;
        if let Some((outcome, test)) = first_wrong(outcomes, tests) {
            warnings.extend(warnings::imported_description(puzzle, test));
            if outcome.verdict == Verdict::Wa {
                warnings.extend(puzzle.leftover_main());
                warnings.extend(self.doubt_answer(puzzle, criteria, test));
            }
        }
        if !options.overflow_checks {
            checked.overflow = self.unanswered_overflow(puzzle, criteria, tests, outcomes);
        }
    }

    /// A fault in making them leaves the stored tests to be judged.
    fn generated_for(
        &self,
        checked: &mut Checked,
        puzzle: &Puzzle,
        criteria: &Criteria,
    ) -> Vec<Test> {
        match self.generate(puzzle, criteria, None) {
            Ok(generated) => {
                checked.warnings.extend(generated.warnings);
                checked.outcomes.extend(generated.blame);
                generated.tests
            }
            Err(error) => {
                checked.errors.push(Diagnostic::from(&error));
                Vec::new()
            }
        }
    }

    fn judge(
        &self,
        puzzle: &Puzzle,
        program: &Program,
        criteria: &Criteria,
        tests: &[Test],
    ) -> Result<Vec<Outcome>> {
        self.progress.begin(&format!("{}: judging", puzzle.name), Some(tests.len() as u64));
        let timeouts = AtomicUsize::new(0);
        let enough = |outcome: &Outcome| {
            let is_timeout = outcome.verdict == Verdict::Tle && !outcome.is_borderline;
            is_timeout
                && timeouts.fetch_add(1, Relaxed) + 1 >= MAX_TIMEOUTS
                && outcome.kind == TestKind::Generated
        };
        judge::all(&self.pool, program, criteria, tests, self.progress, &enough)
    }

    /// A stored test or, failing that, a generated one.
    pub fn test_named(&self, puzzle: &Puzzle, typed: &str) -> Result<Test> {
        let mut tests = puzzle.stored_tests()?.tests;
        let stored = test_files::named(&tests, typed);
        if puzzle.is_attempt() || stored.is_ok() && !typed.contains("generated") {
            return stored;
        }
        tests.splice(..0, self.generate(puzzle, &self.criteria(puzzle)?, None)?.tests);
        test_files::named(&tests, typed)
    }
}

/// The first wrong answer or crash, and its test.
fn first_wrong<'a>(outcomes: &'a [Outcome], tests: &'a [Test]) -> Option<(&'a Outcome, &'a Test)> {
    let outcome = outcomes.iter().find(|it| matches!(it.verdict, Verdict::Wa | Verdict::Re))?;
    Some((outcome, outcome.test_among(tests)?))
}
