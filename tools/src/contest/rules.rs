//! The four kinds of contest, and what each tells a contestant.

use super::record::{Excuse, Submission};
use super::subtasks::Earned;
pub(crate) use puzzle::set::Rules;
use puzzle::verdict::{Status, Verdict};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Feedback {
    Nothing,
    Share,
    Verdict,
    Everything,
}

impl Feedback {
    /// What `rules` tell while the clock runs.
    pub(crate) fn during(rules: Rules) -> Self {
        match rules {
            Rules::Acm | Rules::Atcoder => Self::Verdict,
            Rules::Ioi => Self::Share,
            Rules::Oi => Self::Nothing,
        }
    }
}

/// What may be said of a submission. Whatever is shown of one must come from here.
#[derive(Clone, Copy, Default)]
pub(crate) struct Told<'a> {
    pub verdict: Option<Verdict>,
    /// The exit status, unless the rules hide it.
    status: Option<Status>,
    pub excuse: Option<Excuse>,
    /// The number of the first test that failed.
    pub test: Option<usize>,
    /// Tests passed, and tests that count.
    pub share: Option<(usize, usize)>,
    /// Those of them that nothing could judge.
    pub unjudged: usize,
    /// How much of the points it earns, and what of each subtask.
    pub earned: Option<(f64, &'a [Earned])>,
    pub compile_error: Option<&'a str>,
    pub everything: Option<&'a Submission>,
}

impl Told<'_> {
    pub(crate) fn fraction(&self) -> Option<f64> {
        self.earned.map(|(fraction, _)| fraction)
    }

    pub(crate) fn status(&self) -> Status {
        self.status.unwrap_or(Status::Passed)
    }
}

impl Submission {
    pub(super) fn told(&self, rules: Rules, feedback: Feedback) -> Told<'_> {
        let has_share = rules.is_partial() && !matches!(self.verdict, Verdict::Ce | Verdict::Je);
        let all = Told {
            verdict: Some(self.verdict),
            status: Some(self.verdict.status()),
            excuse: self.excuse,
            unjudged: self.unjudged,
            test: self.failure.as_ref().map(|failure| failure.test),
            share: has_share.then(|| self.share()),
            earned: has_share.then(|| (self.fraction(), &self.subtasks[..])),
            compile_error: self.compile_error.as_deref(),
            everything: Some(self),
        };
        match (feedback, self.verdict) {
            (Feedback::Everything, _) => all,
            // It says nothing of the solution, and the contestant must know that it was not taken.
            (_, Verdict::Je) => {
                Told { verdict: all.verdict, status: all.status, ..Told::default() }
            }
            (Feedback::Nothing, _) => Told::default(),
            (Feedback::Verdict, _) | (_, Verdict::Ce) => Told { everything: None, ..all },
            (Feedback::Share, _) => Told { verdict: None, test: None, everything: None, ..all },
        }
    }
}
