//! Tries case after case on all cores, and finds the first that fails.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use xxhash_rust::xxh64::xxh64;

use super::{Finding, Hunt, Options};
use crate::judge::{self, Apart, Criteria, Outcome};
use crate::{Answer, Generator, Reference, Session};
use description::Description;
use puzzle::verdict::Verdict;
use puzzle::{Data, Puzzle, Test};
use runner::process::{Program, Runner};
use support::diagnostic::Diagnostic;

/// A generator is judged for repeating itself on this many of its first inputs.
const WATCHED_INPUTS: u64 = 1000;
/// This many cases without an answer are run again with overflow checks.
const MAX_UNANSWERED: usize = 16;

/// A case whose input the validator refuses is drawn this many times in all.
const DRAWS: u64 = 8;
/// A hunt gives up if this many cases go by before the validator accepts one.
const MAX_REFUSED: u64 = 100;

pub(super) struct Hunter<'a> {
    pub session: &'a Session<'a>,
    pub puzzle: &'a Puzzle,
    pub criteria: &'a Criteria,
    pub program: Program,
    pub reference: Option<Reference>,
    pub generator: Option<Generator>,
    /// What inputs are made from and shrunk within.
    pub description: Option<Arc<Description>>,
    pub seed: u64,
    /// What the samples say of taking an input apart.
    pub cases_add_up: Option<bool>,
}

#[derive(Default)]
struct Tally {
    finished: u64,
    uncompared: u64,
    inputs: HashSet<u64>,
    /// The inputs of the latest cases that had no answer.
    unanswered: BTreeMap<u64, Vec<u8>>,
    failures: BTreeMap<u64, Finding>,
}

impl Hunter<'_> {
    /// Case N depends only on the seed, and the lowest N wins, so the number of jobs cannot matter.
    pub(super) fn hunt(&self, options: &Options, hunt: &mut Hunt) -> Result<Option<Finding>> {
        let (pool, progress) = (&self.session.pool, self.session.progress);
        progress.begin(
            &format!("{}: hunting", self.puzzle.name),
            Some(options.cases.unwrap_or(u64::MAX)),
        );
        let started = Instant::now();
        let has_time = || options.time.is_none_or(|budget| started.elapsed() < budget);
        let has_wrapping_build = !hunt.used_overflow_checks && self.reference.is_some();
        let mut tally = Tally::default();
        let mut from = 0;
        let found = loop {
            let shared = Mutex::new(tally);
            let ended = pool.each(from..options.cases.unwrap_or(u64::MAX), &|runner, index| {
                let tried = self.try_case(runner, index)?;
                progress.step();
                let mut tally = shared.lock().expect("no worker panics");
                let Some(tried) = tried else {
                    let help = "narrow the input description towards what it accepts";
                    let refusal = Diagnostic::new("the validator refuses every input that is made");
                    ensure!(tally.finished > 0 || index < MAX_REFUSED, refusal.help(help));
                    return Ok(tally.failures.is_empty() && has_time());
                };
                tally.finished += 1;
                tally.uncompared += u64::from(tried.outcome.verdict == Verdict::Ran);
                if index < WATCHED_INPUTS {
                    tally.inputs.insert(xxh64(&tried.input, 0));
                }
                if tried.outcome.failure.is_some() {
                    tally.failures.insert(index, tried);
                } else if tried.answer.is_none() && has_wrapping_build {
                    tally.unanswered.insert(index, tried.input);
                    if tally.unanswered.len() > MAX_UNANSWERED {
                        tally.unanswered.pop_first();
                    }
                }
                Ok(tally.failures.is_empty() && has_time())
            });
            tally = shared.into_inner().expect("no worker panics");
            let Some((index, mut finding)) = std::mem::take(&mut tally.failures).pop_first() else {
                break if pool.cancel.is_cancelled() { None } else { ended.map(|()| None)? };
            };
            tally.finished = index + 1;
            if finding.outcome.is_borderline && !pool.cancel.is_cancelled() {
                finding = pool.alone(|runner| self.try_input(runner, finding.input))?;
            }
            if finding.outcome.failure.is_some() {
                break Some(finding);
            }
            from = index + 1;
        };
        (hunt.cases, hunt.uncompared) = (tally.finished, tally.uncompared.min(tally.finished));
        let (distinct, watched) = (tally.inputs.len() as u64, hunt.cases.min(WATCHED_INPUTS));
        hunt.warnings
            .extend(self.generator.as_ref().and_then(|it| it.repetition(distinct, watched)));
        if found.is_none() && !tally.unanswered.is_empty() {
            let as_test = |(index, input): (u64, _)| {
                Test::generated(format!("case {}", index + 1), Data::Bytes(input))
            };
            let tests: Vec<_> = tally.unanswered.into_iter().map(as_test).collect();
            let found = self.session.first_overflow(self.puzzle, self.criteria, &tests);
            return Ok(found.map(|(outcome, input)| Finding {
                first_size: input.len(),
                input,
                answer: None,
                outcome,
            }));
        }
        Ok(found)
    }

    /// `None` if the validator refuses what is made for it.
    pub(super) fn try_case(&self, runner: &mut Runner, index: u64) -> Result<Option<Finding>> {
        let Some(generator) = &self.generator else {
            let description = self.description.as_ref().context("there is no description")?;
            for draw in 0..DRAWS {
                let input = description.stress_case(self.seed ^ draw << 48, index);
                let input = input.map_err(|fault| self.puzzle.in_description(fault))?;
                if let Some(tried) = self.try_if_valid(runner, input)? {
                    return Ok(Some(tried));
                }
            }
            return Ok(None);
        };
        let input = generator.input(runner, self.seed, index)?;
        let Some(why) = generator.blame(self.criteria, &input, &self.blamed_path(&input)) else {
            return self.try_if_valid(runner, input);
        };
        let outcome =
            Outcome::unjudged(&Test::generated(String::new(), Data::Bytes(Vec::new())), why);
        Ok(Some(Finding { first_size: input.len(), input, answer: None, outcome }))
    }

    pub(super) fn try_if_valid(
        &self,
        runner: &mut Runner,
        input: Vec<u8>,
    ) -> Result<Option<Finding>> {
        judge::is_valid(runner, self.criteria, &input)?
            .then(|| self.try_input(runner, input))
            .transpose()
    }

    fn try_input(&self, runner: &mut Runner, input: Vec<u8>) -> Result<Finding> {
        let mut test = Test::generated(String::new(), Data::Bytes(input.clone()));
        let (answer, crash) =
            match self.reference.as_ref().map(|it| it.answer(runner, &test)).transpose()? {
                Some(Answer::Given(answer)) => (Some(answer), None),
                Some(Answer::Crashed(why)) => (None, Some(why)),
                Some(Answer::TooHard) | None => (None, None),
            };
        test.answer = answer.clone().map(Data::Bytes);
        let mut outcome = match crash {
            Some(why) => Outcome::unjudged(&test, why),
            None => judge::test(runner, &self.program, self.criteria, &test)?,
        };
        if self.reference.is_none()
            && outcome.verdict == Verdict::Ran
            && let Some(mut apart) = Apart::of(runner, &self.program, self.criteria, &test)
        {
            apart.judge_independence(self.cases_add_up, &mut outcome)?;
        }
        Ok(Finding { first_size: input.len(), input, answer, outcome })
    }

    /// Where an input that a helper failed on is kept. Its suffix is not a test's.
    pub(super) fn blamed_path(&self, input: &[u8]) -> PathBuf {
        self.puzzle.tests_folder.join(format!("unjudged-{:08x}.txt", xxh64(input, 0) as u32))
    }
}
