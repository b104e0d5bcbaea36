//! Many tests at a glance: counts, the worst figures, and JSON.

use std::time::Duration;

use serde_json::{Value, json};

use super::failure::{self, Setting};
use super::{line, style};
use check::judge::Outcome;
use puzzle::Limits;
use puzzle::verdict::{Status, Verdict};
use support::{text, units};

/// `judge` lists every test only up to this many.
const MAX_LISTED: usize = 40;
const MAX_EXPLAINED: usize = 3;

/// `3 AC, 1 WA`.
pub(crate) fn tally(outcomes: &[Outcome]) -> String {
    let counts = Verdict::ALL.iter().filter_map(|verdict| {
        let count = outcomes.iter().filter(|outcome| outcome.verdict == *verdict).count();
        (count > 0).then(|| format!("{count} {verdict}"))
    });
    counts.collect::<Vec<_>>().join(", ")
}

/// The slowest time and the peak memory, against the limits.
pub(crate) fn worst_figures(outcomes: &[Outcome], limits: &Limits) -> String {
    let cpu = outcomes.iter().map(|outcome| outcome.cpu).max().unwrap_or_default();
    let memory = outcomes.iter().map(|outcome| outcome.memory).max().unwrap_or_default();
    let (time_limit, memory_limit) = (units::time(limits.time), units::size(limits.memory));
    format!(
        "{:>7} / {time_limit:7}  {:>8} / {memory_limit:7}",
        units::time(cpu),
        units::size(memory)
    )
}

/// Explains the first failure of each verdict, names the other failed tests, and warns of doubts.
pub(crate) fn failures(
    outcomes: &[Outcome],
    setting: &Setting,
    rerun: &dyn Fn(&Outcome) -> String,
) {
    let mut explained = Vec::new();
    let mut others = Vec::new();
    for outcome in outcomes.iter().filter(|outcome| outcome.failure.is_some()) {
        if explained.len() < MAX_EXPLAINED && !explained.contains(&outcome.verdict) {
            explained.push(outcome.verdict);
            failure::show(outcome, setting);
            line(failure::field("rerun", &rerun(outcome)));
        } else {
            others.push(outcome);
        }
    }
    if !others.is_empty() {
        let named = others.iter().map(|it| format!("{} ({})", text::escape(&it.name), it.verdict));
        line(format!("  also failed: {}", text::first_few(named, 5)));
    }
    let has_stderr = |outcome: &&Outcome| explained.is_empty() && !outcome.stderr.is_empty();
    if let Some(outcome) = outcomes.iter().find(has_stderr) {
        failure::print(&failure::stderr(
            &format!("stderr of {} (not judged)", text::escape(&outcome.name)),
            outcome,
        ));
    }
    super::doubts::show(outcomes);
}

/// What `judge` prints.
pub(crate) fn table(outcomes: &[Outcome], setting: &Setting, rerun: &dyn Fn(&Outcome) -> String) {
    if outcomes.len() <= MAX_LISTED {
        let names: Vec<_> = outcomes.iter().map(|outcome| text::escape(&outcome.name)).collect();
        let columns = names.iter().map(|name| text::width(name)).max().unwrap_or(0);
        for (outcome, name) in outcomes.iter().zip(&names) {
            let (cpu, memory) = (units::time(outcome.cpu), units::size(outcome.memory));
            let verdict = style::verdict(outcome.verdict);
            line(format!("{verdict} {}  {cpu:>7}  {memory:>8}", text::pad(name, columns)));
        }
    }
    failures(outcomes, setting, rerun);
    let figures = worst_figures(outcomes, &setting.limits);
    let has_proof = check::judge::rank::is_proved(outcomes);
    let word = conclusion(check::judge::status(outcomes), has_proof);
    line(format!("{word}: {}  {}", tally(outcomes), figures.trim_end()));
}

pub(crate) fn conclusion(status: Status, has_proof: bool) -> String {
    match status {
        Status::Passed if has_proof => style::good("passed"),
        Status::Passed => style::caution("ran, with no answer to compare"),
        Status::Failed => style::bad("failed"),
        Status::Unjudged => style::bad("could not judge everything"),
    }
}

pub(crate) fn json(outcomes: &[Outcome]) -> Value {
    let whole_ms = |time: Duration| (time.as_micros() as u64 + 500) / 1000;
    let tests = outcomes.iter().map(|outcome| {
        json!({
            "name": outcome.name,
            "kind": outcome.kind,
            "verdict": outcome.verdict,
            "cpu_ms": whole_ms(outcome.cpu),
            "wall_ms": whole_ms(outcome.wall),
            "memory_kib": outcome.memory / units::KB,
        })
    });
    tests.collect()
}
