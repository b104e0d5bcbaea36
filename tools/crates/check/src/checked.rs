//! What is asked of a check, and what comes of it.

use super::Other;
use crate::judge::build::inputs::Inputs;
use crate::judge::build::{CompileError, Flavor};
use crate::judge::{Clip, Criteria, Outcome, rank};
use puzzle::verdict::{Status, Verdict};
use support::diagnostic::Diagnostic;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub only_samples: bool,
    pub only_test: Option<String>,
    pub overflow_checks: bool,
    pub all_solutions: bool,
    /// Stop after the samples if one of them fails.
    pub samples_first: bool,
}

impl Options {
    pub(super) fn flavor(&self) -> Flavor {
        if self.overflow_checks { Flavor::Checked } else { Flavor::Judge }
    }
}

/// What a check tells as soon as it knows.
pub enum Event<'a> {
    /// A quick build passes every sample. The judge's build is still to come.
    Provisional { puzzle: &'a str, samples: &'a [Outcome] },
    /// A quick build gets a sample wrong, or panics on it.
    Failing { puzzle: &'a str, outcome: &'a Outcome, criteria: &'a Criteria },
    /// Told once for each puzzle.
    Judged(&'a Checked),
    /// The overflow behind a failure that has been told.
    Overflow { test: &'a str, overflow: &'a str },
}

pub type Tell<'a> = &'a (dyn Fn(Event) + Sync);

/// An integer that wraps on a test with no answer.
pub struct Overflow {
    pub test: String,
    pub input: Clip,
    /// The operation, and where it is.
    pub what: String,
}

/// What came of one puzzle.
#[derive(Default)]
pub struct Checked {
    pub name: String,
    pub title: Option<String>,
    pub criteria: Criteria,
    pub compile_error: Option<CompileError>,
    pub outcomes: Vec<Outcome>,
    pub not_run: usize,
    pub has_reference: bool,
    pub overflow: Option<Overflow>,
    pub others: Vec<Other>,
    /// What could not be judged.
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// The failure that a quick build gave, and that has been told already.
    pub previewed: Option<Outcome>,
    /// Of all that the solution was built from.
    pub digest: u64,
    /// What this command has read.
    pub inputs: Inputs,
}

impl Checked {
    /// The first failure, `JE` for what could not be judged, or else how much was proved.
    pub fn verdict(&self) -> Verdict {
        rank::of_check(self.compile_error.is_none(), &self.outcomes, !self.errors.is_empty())
    }

    /// Whether `outcome` only confirms what a quick build has told.
    pub fn was_previewed(&self, outcome: &Outcome) -> bool {
        let is_it =
            |told: &Outcome| told.is_of_same_test(outcome) && told.verdict == outcome.verdict;
        self.previewed.as_ref().is_some_and(is_it)
    }

    pub fn status(&self) -> Status {
        let (compiled, has_errors) = (self.compile_error.is_none(), !self.errors.is_empty());
        let own = rank::status_of_check(compiled, &self.outcomes, has_errors);
        self.others.iter().map(Other::status).fold(own, Status::max)
    }
}
