//! What a puzzle's stored solution adds to the tests that judge a submission: more answers.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use check::Session;
use check::judge::build::Flavor;
use check::judge::{self, Criteria, Outcome};
use puzzle::verdict::Verdict;
use puzzle::{Data, Puzzle, Test, TestKind};
use runner::process::Program;
use support::progress::Silent;

pub(super) fn has_tests(puzzle: &Puzzle) -> Result<bool> {
    Ok(puzzle.generates() || puzzle.has_script() || !puzzle.stored_tests()?.tests.is_empty())
}

/// Whether nothing beyond the samples could show an answer to be wrong.
pub(super) fn has_only_samples(session: &Session, puzzle: &Puzzle) -> Result<bool> {
    let stored = puzzle.stored_tests()?.tests;
    let mut kept = stored.iter().filter(|test| test.kind != TestKind::Sample);
    let has_inputs = puzzle.generates() || kept.clone().next().is_some();
    let has_reference = puzzle.reference.is_some() && !puzzle.reference_is_a_copy();
    let has_referee = puzzle.interactor.is_some() || puzzle.checker.is_some();
    let has_more = kept.any(|test| test.answer.is_some())
        || puzzle.generates() && has_reference
        || has_inputs && has_referee
        || has_inputs
            && answering_solution(session, puzzle, &session.criteria(puzzle)?, &stored)?.is_some();
    Ok(!has_more)
}

/// Gives `tests` the answers that can be trusted for judging the source at `attempt`. New ones are
/// written in `folder`.
pub(super) fn settle_answers(
    session: &Session,
    puzzle: &Puzzle,
    (attempt, folder): (&Path, &Path),
    criteria: &Criteria,
    tests: &mut [Test],
) -> Result<()> {
    // A program agrees with its own copy, right or wrong.
    let is_the_attempt = |other: Option<&Path>| {
        let mut pair = puzzle.clone();
        (pair.solution, pair.reference) = (attempt.to_owned(), other.map(Path::to_owned));
        pair.reference_is_a_copy()
    };
    if is_the_attempt(puzzle.reference.as_deref()) {
        let generated = tests.iter_mut().filter(|test| test.kind == TestKind::Generated);
        generated.for_each(|test| test.answer = None);
    }
    let mut criteria = criteria.for_any_input();
    criteria.limits.stack = puzzle.config.limits.stack;
    if tests.iter().any(|test| test.answer.is_none())
        && criteria.interactor.is_none()
        && !is_the_attempt(Some(&puzzle.solution))
        && let Some(solution) = answering_solution(session, puzzle, &criteria, tests)?
    {
        add_answers(session, &solution, &criteria, tests, folder)?;
    }
    Ok(())
}

/// With overflow checks, so that it gives no answer that has wrapped.
fn answering_solution(
    session: &Session,
    puzzle: &Puzzle,
    criteria: &Criteria,
    tests: &[Test],
) -> Result<Option<Program>> {
    let flavor = if puzzle.config.wraps { Flavor::Judge } else { Flavor::Checked };
    proven_solution(session, puzzle, flavor, criteria, tests)
}

/// The stored solution, if it passes every test that has an answer.
pub(super) fn proven_solution(
    session: &Session,
    puzzle: &Puzzle,
    flavor: Flavor,
    criteria: &Criteria,
    tests: &[Test],
) -> Result<Option<Program>> {
    if session.workspace.is_untouched(puzzle) {
        return Ok(None);
    }
    let Ok(built) = session.builder.solution(puzzle, &puzzle.solution, flavor)? else {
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
