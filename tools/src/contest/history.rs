//! The contests that are over, and what they add up to.

use std::collections::BTreeMap;

use anyhow::Result;

use super::{Contest, numbers};
use crate::diagnostic::Diagnostic;
use crate::workspace::Workspace;

const MOST_COMPARED: usize = 3;

#[derive(Default)]
pub struct History {
    /// Oldest first. A running contest is left out, since its tags and results are secret.
    pub contests: Vec<Contest>,
    /// Of records that cannot be read.
    pub warnings: Vec<Diagnostic>,
}

/// The problems that had one tag.
#[derive(Default)]
pub struct Tag {
    pub name: String,
    /// For each, oldest first: its contest, and the share of its points that was won.
    pub results: Vec<(u32, f64)>,
    pub solved: usize,
    pub upsolved: usize,
}

impl History {
    pub fn read(workspace: &Workspace) -> Result<Self> {
        let (numbers, mut history) = (numbers(workspace)?, Self::default());
        for number in &numbers {
            match Contest::read(workspace, *number, Some(number) != numbers.last()) {
                Ok(contest) if contest.is_over() => history.contests.push(contest),
                Ok(_) => {}
                Err(error) => history.warnings.push(Diagnostic::from(&error)),
            }
        }
        Ok(history)
    }

    /// The last few times that the same puzzles were played, in any order. Latest first.
    pub fn earlier_runs(&self, contest: &Contest) -> Vec<&Contest> {
        fn set(contest: &Contest) -> Vec<&str> {
            let mut names: Vec<_> = contest.header.problems.iter().map(|it| &*it.name).collect();
            names.sort();
            names
        }
        let is_earlier_run = |it: &&Contest| it.number < contest.number && set(it) == set(contest);
        self.contests.iter().rev().filter(is_earlier_run).take(MOST_COMPARED).collect()
    }

    /// The number of the last contest that had each puzzle.
    pub(super) fn last_practised(&self) -> BTreeMap<&str, u32> {
        let mut last = BTreeMap::new();
        for contest in &self.contests {
            last.extend(contest.header.problems.iter().map(|it| (&*it.name, contest.number)));
        }
        last
    }

    /// The weakest first.
    pub fn by_tag(&self) -> Vec<Tag> {
        let mut tags = BTreeMap::<String, Tag>::new();
        for contest in &self.contests {
            for (problem, line) in contest.header.problems.iter().zip(contest.board().lines) {
                let untagged = problem.tags.is_empty().then(|| "untagged".to_owned());
                for name in problem.tags.iter().map(|tag| tag.to_lowercase()).chain(untagged) {
                    let tag = tags.entry(name.clone()).or_insert(Tag { name, ..Tag::default() });
                    let share = line.score / f64::from(problem.points.max(1));
                    tag.results.push((contest.number, share));
                    match line.solved_at {
                        Some(_) => tag.solved += 1,
                        None => tag.upsolved += usize::from(contest.is_upsolved(problem.letter)),
                    }
                }
            }
        }
        let mut tags: Vec<_> = tags.into_values().collect();
        tags.sort_by(|a, b| (a.solved * b.results.len()).cmp(&(b.solved * a.results.len())));
        tags
    }
}
