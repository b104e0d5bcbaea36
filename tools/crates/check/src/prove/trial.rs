//! Judges a bundle on its puzzle's tests, with the judge's stack and beside its own build.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;

use super::build::Compiled;
use super::job::{Job, Refusal};
use super::twins::{Cause, Difference, Run, Twin, Twins, overflowed};
use crate::judge::build::Flavor;
use crate::judge::{self, Criteria, Outcome};
use crate::{Checked, Session};
use puzzle::verdict::{Status, Verdict};
use puzzle::{Puzzle, Test, TestKind};
use runner::process::Program;
use support::diagnostic::Diagnostic;
use support::{files, text, units};

/// Trailing blanks are a habit, so a few tests are enough to show them.
const TESTS_FOR_BLANKS: usize = 5;

/// After this many, a thorough trial would cost minutes and say nothing new.
const MAX_TIMEOUTS: usize = 3;

pub struct Proof {
    pub built: Compiled,
    /// `None` if there was no test to run.
    pub checked: Option<Checked>,
    pub differences: Vec<Difference>,
    /// How many tests both builds were run on.
    pub compared: usize,
}

impl Proof {
    pub fn untested(built: Compiled) -> Self {
        Self { built, checked: None, differences: Vec::new(), compared: 0 }
    }

    pub fn status(&self) -> Status {
        self.checked.as_ref().map_or(Status::Passed, Checked::status)
    }
}

/// A puzzle's tests, ready for a bundle.
struct Trial<'a> {
    session: &'a Session<'a>,
    puzzle: &'a Puzzle,
    criteria: Criteria,
    tests: Vec<Test>,
    /// With the puzzle's own stack, which `criteria` has cut to the judge's.
    own: Option<(Program, Criteria)>,
    is_thorough: bool,
}

impl Job<'_> {
    /// Builds the bundle and judges it, up to the first failure unless it `is_thorough`.
    pub fn prove(&self, session: &Session, puzzle: &Puzzle, is_thorough: bool) -> Result<Proof> {
        session.progress.begin(&format!("{}: compiling the bundle", puzzle.name), None);
        let mut proof = Proof::untested(self.build(None)?);
        let (name, has_reference) = (puzzle.name.clone(), puzzle.reference.is_some());
        let mut checked = Checked { name, has_reference, ..Checked::default() };
        match self.fill(&mut proof, &mut checked, session, puzzle, is_thorough) {
            Err(error) if error.is::<Refusal>() => return Err(error),
            Err(error) => checked.errors.push(Diagnostic::from(&error)),
            Ok(()) => {}
        }
        let is_empty = checked.outcomes.is_empty() && checked.errors.is_empty();
        if is_empty {
            proof.built.bundle.warnings.append(&mut checked.warnings);
        }
        Ok(Proof { checked: (!is_empty).then_some(checked), ..proof })
    }

    fn fill(
        &self,
        proof: &mut Proof,
        checked: &mut Checked,
        session: &Session,
        puzzle: &Puzzle,
        is_thorough: bool,
    ) -> Result<()> {
        let mut criteria = session.criteria(puzzle)?;
        let tests = tests(session, puzzle, &criteria, checked)?;
        let own_criteria = criteria.clone();
        criteria.limits.stack = Some(self.judge.stack);
        checked.criteria = criteria.clone();
        if tests.is_empty() {
            return Ok(());
        }
        let own =
            self.own_build(session, puzzle, &mut checked.warnings).map(|it| (it, own_criteria));
        let trial = Trial { session, puzzle, criteria, tests, own, is_thorough };
        let runs = self.run_with_enough_stack(&trial, &mut proof.built)?;
        checked.not_run = trial.tests.len() - runs.len();
        proof.compared = runs.iter().filter(|run| run.is_compared).count();
        let (doubtful, sound): (Vec<_>, _) =
            runs.into_iter().partition(|it| trial.doubts(&it.outcome));
        checked.warnings.extend(doubtful_failures(&doubtful));
        for Run { outcome, difference, .. } in sound {
            checked.outcomes.push(outcome);
            proof.differences.extend(difference);
        }
        let Trial { criteria, tests, .. } = &trial;
        if checked.status() == Status::Passed {
            judge::try_crlf(
                &session.pool,
                &proof.built.program,
                criteria,
                tests,
                &mut checked.outcomes,
            )?;
        }
        let warnings = self.warnings(&trial, &proof.built, checked)?;
        checked.warnings.extend(warnings);
        let Trial { session, puzzle, criteria, tests, .. } = &trial;
        checked.overflow = session.unanswered_overflow(puzzle, criteria, tests, &checked.outcomes);
        Ok(())
    }

    /// The solution as `check` would build it for this judge.
    fn own_build(
        &self,
        session: &Session,
        puzzle: &Puzzle,
        warnings: &mut Vec<Diagnostic>,
    ) -> Option<Program> {
        session.progress.begin(&format!("{}: compiling", puzzle.name), None);
        let mut puzzle = puzzle.clone();
        puzzle.config.judge = Some(self.judge.name.clone());
        let built = session.builder.solution(&puzzle, &puzzle.solution, Flavor::Judge);
        if let Ok(Ok(built)) = built {
            return Some(built.program);
        }
        let message =
            "the solution does not build by itself, so the bundle was not compared with it";
        warnings
            .push(Diagnostic::new(message).help(format!("`spar check {}` shows why", puzzle.name)));
        None
    }

    /// After a stack overflow the bundle is built again, with `main` on a larger stack.
    fn run_with_enough_stack(&self, trial: &Trial, built: &mut Compiled) -> Result<Vec<Run>> {
        // Half first: some judges count a thread's whole stack against the memory limit.
        let sizes = [trial.criteria.limits.memory / 2, trial.criteria.limits.memory];
        let can_grow_to = |size: &u64| *size > self.judge.stack && !trial.puzzle.config.is_method;
        let mut larger = sizes.into_iter().filter(can_grow_to);
        loop {
            let runs = trial.run(&built.program, self.judge.optimised)?;
            match runs.iter().any(|run| overflowed(&run.outcome)).then(|| larger.next()).flatten() {
                Some(size) => *built = self.build(Some(size))?,
                None => return Ok(runs),
            }
        }
    }

    fn warnings(
        &self,
        Trial { session, puzzle, criteria, tests, .. }: &Trial,
        built: &Compiled,
        checked: &Checked,
    ) -> Result<Vec<Diagnostic>> {
        let mut warnings = Vec::new();
        if puzzle.config.is_method && checked.outcomes.iter().any(overflowed) {
            warnings.push(self.method_overflow());
        }
        let has_plain_output = criteria.interactor.is_none() && criteria.signature.is_none();
        if self.judge.strict_blanks && has_plain_output && checked.status() == Status::Passed {
            warnings.extend(self.trailing_blanks(session, built, criteria, tests)?);
        }
        Ok(warnings)
    }

    fn method_overflow(&self) -> Diagnostic {
        let (judge, stack) = (&self.judge.name, units::size(self.judge.stack));
        let message =
            format!("{judge} calls the method on its own {stack} stack, which cannot grow");
        Diagnostic::new(message).help(
            "use a loop, or recurse inside `std::thread::Builder::new().stack_size(64 << 20).spawn(..)`",
        )
    }

    /// A warning if the output has a line that ends in a blank, where the answer has none.
    fn trailing_blanks(
        &self,
        session: &Session,
        built: &Compiled,
        criteria: &Criteria,
        tests: &[Test],
    ) -> Result<Option<Diagnostic>> {
        let first_in = |path: &std::path::Path| {
            let bytes = files::read(path, files::TEXT_LIMIT).ok()?;
            let mut lines = bytes.split(|&byte| byte == b'\n');
            lines.position(|line| matches!(line, [.., b' ' | b'\t'] | [.., b' ' | b'\t', b'\r']))
        };
        for test in tests.iter().take(TESTS_FOR_BLANKS) {
            let line = session.pool.alone(|runner| {
                judge::test(runner, &built.program, criteria, test)?;
                Ok(first_in(&judge::output_path(runner)))
            })?;
            let in_answer = test.answer.as_ref().and_then(|answer| first_in(answer.path()?));
            if let (Some(line), None) = (line, in_answer) {
                let (line, test, judge) = (line + 1, &test.name, &self.judge.name);
                let message = format!(
                    "line {line} of the output for {test} has a trailing blank, which {judge} can reject as 格式错误"
                );
                return Ok(Some(
                    Diagnostic::new(message).help("print the line with `.join(\" \")`"),
                ));
            }
        }
        Ok(None)
    }
}

/// The stored tests and the generated ones. A fault in making those is noted in `checked`.
fn tests(
    session: &Session,
    puzzle: &Puzzle,
    criteria: &Criteria,
    checked: &mut Checked,
) -> Result<Vec<Test>> {
    if puzzle.lacks_interactor() {
        checked.warnings.push(puzzle.no_interactor());
        return Ok(Vec::new());
    }
    let mut tests = puzzle.stored_tests()?.tests;
    // An attempt is not shown the tests that will judge it.
    if puzzle.is_attempt() {
        return Ok(tests);
    }
    let is_imported = puzzle.description_is_imported();
    match session.generate(puzzle, criteria, None) {
        Ok(generated) => {
            checked.warnings.extend(generated.warnings);
            match generated.blame {
                Some(blame) if is_imported => checked.warnings.extend(doubtful_failures(&[Run {
                    outcome: blame,
                    difference: None,
                    is_compared: false,
                }])),
                blame => checked.outcomes.extend(blame),
            }
            tests.extend(generated.tests);
        }
        Err(error) if is_imported => checked.warnings.push(Diagnostic::from(&error)),
        Err(error) => checked.errors.push(Diagnostic::from(&error)),
    }
    Ok(tests)
}

fn doubtful_failures(runs: &[Run]) -> Option<Diagnostic> {
    let Run { outcome: first, difference, .. } = runs.first()?;
    let what = match difference {
        Some(_) => "differs from the solution's own build".into(),
        None => format!("gets {}", first.verdict),
    };
    let more =
        (runs.len() > 1).then(|| format!(", and fails {}", text::count(runs.len() - 1, "other")));
    let message = format!(
        "the bundle {what} on the generated test {}{}",
        first.name,
        more.unwrap_or_default()
    );
    Some(Diagnostic::new(message).help(
        "its description was read from the statement, so the input may break a promise of the \
         story; `spar check` shows it",
    ))
}

impl Trial<'_> {
    /// Whether it failed on an input that may not be valid, which blocks no bundle.
    fn doubts(&self, outcome: &Outcome) -> bool {
        outcome.kind == TestKind::Generated
            && outcome.verdict.status() != Status::Passed
            && self.puzzle.description_is_imported()
    }

    fn run(&self, bundle: &Program, are_built_alike: bool) -> Result<Vec<Run>> {
        let Self { session: Session { pool, progress, .. }, puzzle, criteria, tests, .. } = self;
        progress.begin(&format!("{}: judging the bundle", puzzle.name), Some(tests.len() as u64));
        let own = self.own.as_ref().map(|(program, criteria)| Twin { program, criteria });
        let twins = Twins { bundle: Twin { program: bundle, criteria }, own, are_built_alike };
        let run = |test: &Test| pool.alone(|runner| twins.run(runner, test));
        let timeouts = AtomicUsize::new(0);
        let counted = |test: &Test| run(test).inspect(|_| progress.step());
        let runs = pool.map(tests, counted, |run| self.is_enough(run, &timeouts))?;
        let settle = |(first, test): (Run, _)| {
            if first.outcome.is_borderline { run(test) } else { Ok(first) }
        };
        runs.into_iter().zip(tests).map(settle).collect()
    }

    /// Whether a run is a reason to start no more tests.
    fn is_enough(&self, Run { outcome, difference, .. }: &Run, timeouts: &AtomicUsize) -> bool {
        if outcome.verdict.status() == Status::Passed || outcome.is_borderline {
            return false;
        }
        let unexcused = difference.as_ref().filter(|it| it.cause == Cause::Bundling);
        let is_timeout = unexcused.map_or(outcome, |it| &it.bundle).verdict == Verdict::Tle;
        !(self.is_thorough || self.doubts(outcome))
            || is_timeout && timeouts.fetch_add(1, Relaxed) + 1 >= MAX_TIMEOUTS
    }
}
