//! The tests that judge a submission, with every answer that can be trusted.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::TempDir;

use check::Session;
use check::judge::build::Flavor;
use check::judge::{self, Criteria, Outcome};
use puzzle::verdict::Verdict;
use puzzle::{Data, Puzzle, Test, TestKind};
use runner::process::Program;
use support::progress::Silent;

pub(super) struct Hidden {
    pub tests: Vec<Test>,
    /// The test that the puzzle's own reference or generator got wrong.
    pub blame: Option<Outcome>,
    /// Holds the stored solution's answers.
    _answers: TempDir,
}

/// A description that nobody has checked may allow inputs that the problem does not, and those
/// must not cost a try.
fn generates(puzzle: &Puzzle) -> bool {
    let is_described = puzzle.config.input.as_ref().is_some_and(|it| !it.trim().is_empty());
    puzzle.generator.is_some() || is_described && !puzzle.description_is_imported()
}

pub(super) fn has_tests(puzzle: &Puzzle) -> Result<bool> {
    Ok(generates(puzzle) || puzzle.has_script() || !puzzle.stored_tests()?.tests.is_empty())
}

/// Whether nothing beyond the samples could show an answer to be wrong.
pub(super) fn has_only_samples(session: &Session, puzzle: &Puzzle) -> Result<bool> {
    let stored = puzzle.stored_tests()?.tests;
    let mut kept = stored.iter().filter(|test| test.kind != TestKind::Sample);
    let has_inputs = generates(puzzle) || kept.clone().next().is_some();
    let has_reference = puzzle.reference.is_some() && !puzzle.reference_is_a_copy();
    let has_referee = puzzle.interactor.is_some() || puzzle.checker.is_some();
    let has_more = kept.any(|test| test.answer.is_some())
        || generates(puzzle) && has_reference
        || has_inputs && has_referee
        || has_inputs
            && proven_solution(session, puzzle, &session.criteria(puzzle)?, &stored)?.is_some();
    Ok(!has_more)
}

/// `puzzle`'s stored and generated tests, for judging the source at `attempt`.
pub(super) fn gather(
    session: &Session,
    puzzle: &Puzzle,
    criteria: &Criteria,
    attempt: &Path,
) -> Result<Hidden> {
    // A program agrees with its own copy, right or wrong.
    let is_the_attempt = |other: Option<&Path>| {
        let mut pair = puzzle.clone();
        (pair.solution, pair.reference) = (attempt.to_owned(), other.map(Path::to_owned));
        pair.reference_is_a_copy()
    };
    let generated = generates(puzzle).then(|| session.generate(puzzle, criteria, None));
    let mut generated = generated.transpose()?.unwrap_or_default();
    if is_the_attempt(puzzle.reference.as_deref()) {
        generated.tests.iter_mut().for_each(|test| test.answer = None);
    }
    let mut tests = puzzle.stored_tests()?.tests;
    tests.extend(generated.tests);

    let answers = tempfile::tempdir().context("cannot make a temporary folder")?;
    if tests.iter().any(|test| test.answer.is_none())
        && criteria.interactor.is_none()
        && !is_the_attempt(Some(&puzzle.solution))
        && let Some(solution) = proven_solution(session, puzzle, criteria, &tests)?
    {
        add_answers(session, &solution, criteria, &mut tests, answers.path())?;
    }
    Ok(Hidden { tests, blame: generated.blame, _answers: answers })
}

/// The stored solution, if it passes every test that has an answer. It may be a blank template.
pub(super) fn proven_solution(
    session: &Session,
    puzzle: &Puzzle,
    criteria: &Criteria,
    tests: &[Test],
) -> Result<Option<Program>> {
    let Ok(built) = session.builder.solution(puzzle, &puzzle.solution, Flavor::Judge)? else {
        return Ok(None);
    };
    let answered: Vec<_> = tests.iter().filter(|test| test.answer.is_some()).cloned().collect();
    let fails = |outcome: &Outcome| outcome.verdict != Verdict::Ac;
    let is_enough = |outcome: &Outcome| fails(outcome) && !outcome.is_borderline;
    let outcomes =
        judge::all(&session.pool, &built.program, criteria, &answered, &Silent, &is_enough)?;
    Ok((!outcomes.is_empty() && !outcomes.iter().any(fails)).then_some(built.program))
}

/// Adds none if the solution fails one of these tests too.
fn add_answers(
    session: &Session,
    solution: &Program,
    criteria: &Criteria,
    tests: &mut [Test],
    folder: &Path,
) -> Result<()> {
    let mut open: Vec<_> = tests.iter_mut().filter(|test| test.answer.is_none()).collect();
    let paths: Vec<_> = (0..open.len()).map(|index| folder.join(index.to_string())).collect();
    // A busy machine must not decide which tests have an answer.
    let mut criteria = criteria.clone();
    criteria.limits.time *= 2;
    session.pool.each(0..open.len() as u64, &|runner, index| {
        if judge::test(runner, solution, &criteria, open[index as usize])?.verdict != Verdict::Ran {
            return Ok(false);
        }
        let path = &paths[index as usize];
        let written = fs::write(path, judge::result(runner, &criteria)?);
        written.map(|()| true).with_context(|| format!("cannot write {}", path.display()))
    })?;
    if paths.iter().all(|path| path.exists()) {
        open.iter_mut().zip(paths).for_each(|(test, path)| test.answer = Some(Data::File(path)));
    }
    Ok(())
}
