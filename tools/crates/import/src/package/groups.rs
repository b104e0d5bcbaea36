//! Turns a package's groups of tests, where each test may have points and limits of its own,
//! into subtasks.

use std::time::Duration;

use super::problem::Problem;
use puzzle::subtask::{Scoring, Subtask};
use puzzle::{Limits, names};
use support::units::MB;

#[derive(Default)]
pub(super) struct Group {
    pub name: String,
    /// With none, the sum of its cases' points.
    pub points: Option<f64>,
    pub scoring: Scoring,
    pub needs: Vec<String>,
    pub cases: Vec<Case>,
}

#[derive(Clone, Default)]
pub(super) struct Case {
    /// The name that it is stored under.
    pub test: String,
    pub points: Option<f64>,
    pub time_ms: Option<u64>,
    pub memory_mb: Option<u64>,
}

impl Case {
    pub(super) fn plain(test: String) -> Self {
        Self { test, ..Self::default() }
    }

    fn limits(&self) -> (Option<u64>, Option<u64>) {
        (self.time_ms, self.memory_mb)
    }
}

/// Gives those that state no points an equal part of what the others leave of `total`.
pub(super) fn share_out(total: f64, mut points: Vec<&mut Option<f64>>) {
    let left = (total - points.iter().filter_map(|it| **it).sum::<f64>()).max(0.0);
    points.retain(|it| it.is_none());
    let each = left / points.len() as f64;
    points.into_iter().for_each(|it| *it = Some(each));
}

impl Problem<'_> {
    pub(super) fn add_groups(&mut self, mut groups: Vec<Group>) {
        let empty = groups.iter().filter(|group| group.cases.is_empty());
        let empty: Vec<_> = empty.map(|group| group.name.clone()).collect();
        self.warn_of("left out subtasks that have no tests", &empty);
        groups.retain(|group| !group.cases.is_empty());
        lift(&mut groups, &mut self.draft.time_limit_ms, |case| &mut case.time_ms);
        lift(&mut groups, &mut self.draft.memory_limit_mb, |case| &mut case.memory_mb);

        let mut subtasks: Vec<Subtask> = Vec::new();
        for group in &groups {
            for mut subtask in group.subtasks() {
                subtask.needs.retain(|name| groups.iter().any(|it| key(&it.name) == *name));
                while subtasks.iter().any(|it| it.name == subtask.name) {
                    subtask.name += "_";
                }
                subtasks.push(subtask);
            }
        }
        let says_something =
            |it: &Subtask| it.points > 0.0 || it.time.is_some() || it.memory.is_some();
        if subtasks.iter().any(says_something) {
            self.draft.subtasks = subtasks;
        }
    }

    /// Adds a subtask that earns nothing, and only says how its tests are judged.
    pub(super) fn add_judging(&mut self, subtask: Subtask) {
        let mut names = (1..).map(|number| format!("judging-{number}"));
        let name = names.find(|name| self.draft.subtasks.iter().all(|it| it.name != *name));
        self.draft.subtasks.push(Subtask { name: name.unwrap_or_default(), ..subtask });
    }
}

/// Where every case states a limit, the widest becomes the problem's. Cases keep what differs.
fn lift(groups: &mut [Group], whole: &mut Option<u64>, own: fn(&mut Case) -> &mut Option<u64>) {
    let mut limits: Vec<_> = groups.iter_mut().flat_map(|it| &mut it.cases).map(own).collect();
    if limits.iter().all(|limit| limit.is_some()) {
        *whole = limits.iter().filter_map(|limit| **limit).max().or(*whole);
    }
    limits.iter_mut().filter(|limit| ***limit == *whole).for_each(|limit| **limit = None);
}

fn key(name: &str) -> String {
    names::from_text(name).unwrap_or_else(|| name.to_owned())
}

impl Group {
    /// The one of this name, which is added with `scoring` if it is not there.
    pub(super) fn named<'a>(
        groups: &'a mut Vec<Self>,
        name: &str,
        scoring: Scoring,
    ) -> &'a mut Self {
        let at = groups.iter().position(|group| group.name == name).unwrap_or_else(|| {
            groups.push(Self { name: name.into(), scoring, ..Self::default() });
            groups.len() - 1
        });
        &mut groups[at]
    }

    /// One subtask, and where its cases differ, one more for each kind of case.
    fn subtasks(&self) -> Vec<Subtask> {
        let is_each = self.scoring == Scoring::Each;
        let kind = |case: &Case| (case.points.filter(|_| is_each), case.limits());
        let mut kinds: Vec<Vec<&Case>> = Vec::new();
        for case in &self.cases {
            match kinds.iter_mut().find(|cases| kind(cases[0]) == kind(case)) {
                Some(cases) => cases.push(case),
                None => kinds.push(vec![case]),
            }
        }
        let sum = |cases: &[&Case]| cases.iter().filter_map(|case| case.points).sum::<f64>();
        let all: Vec<_> = self.cases.iter().collect();
        let points = self.points.unwrap_or_else(|| sum(&all));
        let whole = self.subtask(key(&self.name), &all, points);
        if kinds.len() == 1 {
            return vec![whole];
        }
        let parts_earn = is_each && all.iter().all(|case| case.points.is_some());
        let points = if parts_earn { 0.0 } else { whole.points };
        let parts = kinds.iter().zip(1..).map(|(cases, number)| {
            let points = if parts_earn { sum(cases) } else { 0.0 };
            self.subtask(format!("{}-part-{number}", key(&self.name)), cases, points)
        });
        [Subtask { points, time: None, memory: None, ..whole }].into_iter().chain(parts).collect()
    }

    fn subtask(&self, name: String, cases: &[&Case], points: f64) -> Subtask {
        let (time, memory) = cases[0].limits();
        Subtask {
            name,
            points: if points > 0.0 { (points.min(1e9) * 1e6).round() / 1e6 } else { 0.0 },
            tests: cases.iter().map(|case| case.test.clone()).collect(),
            scoring: self.scoring,
            needs: self.needs.iter().map(|name| key(name)).collect(),
            time: time.map(|ms| Duration::from_millis(ms.clamp(1, Limits::MAX_MS.into()))),
            memory: memory.map(|megabytes| megabytes.clamp(1, Limits::MAX_MB.into()) * MB),
            ..Subtask::default()
        }
    }
}
