//! Judges an attempt as a judge would, and records it.

use std::fs;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result};

use super::record::{self, Event};
use super::{Contest, Failure, Problem, RECORD, Submission, hidden, subtasks};
use check::Session;
use check::judge::{self, Criteria, Outcome};
use check::prove::{Job, Refusal};
use puzzle::verdict::{Status, Verdict};
use puzzle::{Data, Puzzle, Test, TestKind};
use runner::process::Program;
use support::diagnostic::Diagnostic;
use support::progress::Silent;
use support::{files, units};

/// Generated tests grow, so after this many an endless loop would only cost minutes more.
const MAX_TIMEOUTS: usize = 10;

/// What is kept of a submission, by suffix.
type Evidence = Vec<(&'static str, Vec<u8>)>;

/// What went wrong, for `report` to put into words.
pub(crate) enum Trouble {
    Compiling(Vec<Diagnostic>),
    /// The deciding test's place, its outcome, and what it was judged by.
    Test(usize, Box<(Outcome, Criteria)>),
}

/// A submission that is not in the record yet.
pub(crate) struct Judged {
    submission: Submission,
    evidence: Evidence,
    pub trouble: Option<Trouble>,
}

impl Judged {
    /// `explanation` is the trouble in words. Once this returns, the submission is on the disk;
    /// after an error, it was never made.
    pub(crate) fn record(self, contest: &Contest, explanation: String) -> Result<Submission> {
        let mut submission = self.submission;
        match self.trouble {
            Some(Trouble::Compiling(_)) => submission.compile_error = Some(explanation),
            Some(Trouble::Test(at, _)) => {
                submission.failure = Some(Failure { test: at + 1, explanation })
            }
            None => {}
        }
        store(contest, &mut submission, &self.evidence)
            .context("the submission was not recorded")?;
        Ok(submission)
    }
}

/// It is timed by `contest`, so judging costs the contestant nothing.
pub(crate) fn judge(session: &Session, contest: &Contest, problem: &Problem) -> Result<Judged> {
    let (puzzle, source) = contest.puzzle_and_attempt(problem)?;
    let limits = puzzle.config.limits;
    let submission = Submission {
        number: 0,
        letter: problem.letter,
        second: contest.elapsed,
        upsolving: contest.is_over(),
        verdict: Verdict::Ce,
        tests: Vec::new(),
        skipped: 0,
        subtasks: Vec::new(),
        cpu_ms: 0,
        memory_kib: 0,
        time_limit_ms: limits.time.as_millis() as u64,
        memory_limit_kib: limits.memory / units::KB,
        failure: None,
        compile_error: None,
    };
    let evidence = vec![("rs", files::read(&source, files::TEXT_LIMIT)?)];
    let mut judged = Judged { submission, evidence, trouble: None };
    // The puzzle's own settings count, whatever has been done to the attempt's copy.
    let mut job = Job::new(&source, Some(&session.workspace), Some(&puzzle), None, None)?;
    // Where the judge's stack is too small, `bundle` gives a program a larger one of its own.
    if !puzzle.config.is_method {
        job.judge.stack = limits.stack();
    }
    match job.build(None) {
        Ok(built) => {
            let is_partial = contest.header.rules.is_partial();
            let trial = Trial { session, puzzle: &puzzle, job: &job, is_partial };
            trial.judge(&built.program, &mut judged)?;
            judged.evidence.push(("bundle.rs", built.bundle.text.into_bytes()));
        }
        Err(error) => judged.trouble = Some(Trouble::Compiling(error.downcast::<Refusal>()?.0)),
    }
    Ok(judged)
}

struct Trial<'a> {
    session: &'a Session<'a>,
    puzzle: &'a Puzzle,
    job: &'a Job<'a>,
    is_partial: bool,
}

impl Trial<'_> {
    /// Fills in the results, with the files of the test that failed.
    fn judge(&self, program: &Program, judged: &mut Judged) -> Result<()> {
        let submission = &mut judged.submission;
        let mut criteria = self.session.criteria(self.puzzle)?;
        let hidden = hidden::gather(self.session, self.puzzle, &criteria, self.job.source)?;
        criteria.limits.stack = Some(self.job.judge.stack);
        let fails = |outcome: &Outcome| outcome.verdict.status() != Status::Passed;
        let is_timeout =
            |it: &Outcome| it.verdict == Verdict::Tle && it.kind == TestKind::Generated;
        let (is_strike, strikes): (&(dyn Fn(&Outcome) -> bool + Sync), _) =
            if self.is_partial { (&is_timeout, MAX_TIMEOUTS) } else { (&fails, 1) };
        let seen = AtomicUsize::new(0);
        let is_enough = |outcome: &Outcome| {
            is_strike(outcome)
                && !outcome.is_borderline
                && seen.fetch_add(1, Relaxed) + 1 >= strikes
        };
        let mut outcomes =
            judge::all(&self.session.pool, program, &criteria, &hidden.tests, &Silent, &is_enough)?;
        outcomes.extend(hidden.blame);
        // Whatever other workers finished after that must not change the result.
        if let Some(last) =
            (0..outcomes.len()).filter(|&at| is_strike(&outcomes[at])).nth(strikes - 1)
        {
            outcomes.truncate(last + 1);
        }
        if self.is_partial {
            submission.skipped = hidden.tests.len().saturating_sub(outcomes.len());
            submission.subtasks =
                subtasks::earned(&self.puzzle.config.subtasks, &passes(&hidden.tests, &outcomes));
        }

        let (verdict, deciding) = judge::rank::of_submission(&outcomes);
        submission.verdict = verdict;
        submission.tests = outcomes.iter().map(|it| (it.name.clone(), it.verdict)).collect();
        submission.cpu_ms = outcomes.iter().map(|it| it.cpu.as_millis() as u64).max().unwrap_or(0);
        submission.memory_kib = outcomes.iter().map(|it| it.memory / units::KB).max().unwrap_or(0);

        // A copy, since generated tests change with the description.
        let failed =
            deciding.filter(|_| verdict != Verdict::Je).and_then(|at| hidden.tests.get(at));
        let files =
            failed.iter().flat_map(|it| [("in", Some(&it.input)), ("out", it.answer.as_ref())]);
        for (suffix, data) in files {
            judged.evidence.extend(data.map(Data::read_clean).transpose()?.map(|it| (suffix, it)));
        }
        judged.trouble =
            deciding.map(|at| Trouble::Test(at, Box::new((outcomes.swap_remove(at), criteria))));
        Ok(())
    }
}

/// Whether each test passed. One that was not run failed, and one that only ran does not count.
fn passes<'a>(tests: &'a [Test], outcomes: &[Outcome]) -> Vec<(&'a str, bool)> {
    let verdicts = outcomes.iter().map(|it| Some(it.verdict)).chain(std::iter::repeat(None));
    let counted = tests.iter().zip(verdicts).filter(|(_, verdict)| *verdict != Some(Verdict::Ran));
    counted.map(|(test, verdict)| (test.name.as_str(), verdict == Some(Verdict::Ac))).collect()
}

/// The files go first, so that a line in the record always has them.
fn store(contest: &Contest, submission: &mut Submission, evidence: &Evidence) -> Result<()> {
    let _alone = super::lock(&contest.workspace)?;
    let present = contest.reread()?;
    // A kill may have left the files of one that never reached the record.
    let names = files::names_in(&contest.folder.join("submissions"))?;
    let on_disk = names.iter().filter_map(|name| name.split('-').next()?.parse().ok());
    let taken = present.submissions.iter().map(|earlier| earlier.number).chain(on_disk);
    submission.number = taken.max().unwrap_or(0).saturating_add(1);

    let source = contest.source_of(submission);
    let write = || {
        for (suffix, contents) in evidence {
            files::create(&source.with_extension(suffix), contents)?;
        }
        record::sync_folder_of(&source);
        record::append(&contest.folder.join(RECORD), &Event::Submission(submission.clone()))
    };
    write().inspect_err(|_| {
        evidence
            .iter()
            .for_each(|(suffix, _)| drop(fs::remove_file(source.with_extension(suffix))));
    })
}
