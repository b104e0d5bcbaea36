//! What `contest` prints, and its HTML page. `contest` has already withheld what the rules hide.

pub(crate) mod page;
pub(crate) mod review;
pub(crate) mod status;

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use anstream::adapter::strip_str;

use super::failure::{self, Setting};
use super::{diagnostic, line, style};
use crate::contest::{
    Board, Contest, Earned, Excuse, Kept, Problem, Rules, Standings, Started, Submission, Told,
    Trouble,
};
use check::judge::{self, Outcome};
use puzzle::verdict::{Status, Verdict};
use support::diagnostic::Diagnostic;
use support::{text, units};

const MAX_NAMED: usize = 5;

/// `1:02:03`.
fn clock(seconds: u64) -> String {
    format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

fn title(problem: &Problem) -> String {
    text::clip_end(problem.title.as_ref().unwrap_or(&problem.name).as_bytes(), 40)
}

/// The figures that the rules rank by.
fn standing(contest: &Contest, board: &Board) -> String {
    let (penalty, problems) = (board.penalty_minutes, board.lines.len());
    let points = format!("{} of {} points", board.score, contest.full_score());
    match contest.header.rules {
        Rules::Acm => format!("{} of {problems} solved, penalty {penalty}", board.solved),
        Rules::Atcoder => format!("{points}, penalty {penalty}"),
        Rules::Ioi | Rules::Oi => points,
    }
}

/// What follows the verdict, or stands in its place.
fn detail(told: &Told) -> String {
    let test = told.test.map(|test| format!("on test {test}"));
    let share = told
        .share
        .map(|(passed, counted)| format!("{passed} of {} passed", text::count(counted, "test")));
    let skipped = told
        .everything
        .filter(|whole| whole.skipped > 0)
        .map(|whole| format!("{} not run", whole.skipped));
    let unjudged = (told.unjudged > 0).then(|| format!("{} could not be judged", told.unjudged));
    [test, share, skipped, unjudged].into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// `small 30/30, large 0/70`.
fn subtasks(told: &Told) -> Option<String> {
    let round = |points: f64| (points * 100.0).round() / 100.0;
    let shown =
        |it: &Earned| format!("{} {}/{}", text::escape(&it.name), round(it.points), round(it.of));
    let (_, subtasks) = told.earned.filter(|(_, subtasks)| !subtasks.is_empty())?;
    Some(subtasks.iter().map(shown).collect::<Vec<_>>().join(", "))
}

/// The failed tests after the first.
fn also_failed(submission: &Submission) -> Option<String> {
    let failed = submission.tests.iter().filter(|(_, verdict)| verdict.status() != Status::Passed);
    let named = failed.skip(1).map(|(name, verdict)| format!("{} ({verdict})", text::escape(name)));
    Some(text::first_few(named, MAX_NAMED)).filter(|names| !names.is_empty())
}

/// Time and memory, each against its limit.
fn figures(submission: &Submission) -> [String; 2] {
    let time = |ms| units::time(Duration::from_millis(ms));
    let size = |kib: u64| units::size(kib.saturating_mul(units::KB));
    [
        format!("{} / {}", time(submission.cpu_ms), time(submission.time_limit_ms)),
        format!("{} / {}", size(submission.memory_kib), size(submission.memory_limit_kib)),
    ]
}

/// In plain text, for the record.
pub(crate) fn trouble(trouble: &Trouble) -> String {
    match trouble {
        Trouble::Compiling(errors) => compile_errors(errors),
        Trouble::Test(_, failed) => explanation(&failed.0, &failed.1),
    }
}

fn compile_errors(errors: &[Diagnostic]) -> String {
    let shown = errors.iter().take(MAX_NAMED).map(|it| diagnostic::render("error".into(), it));
    strip_str(&shown.collect::<Vec<_>>().join("\n")).to_string()
}

/// A failed test as `check` would show it.
fn explanation(outcome: &Outcome, criteria: &judge::Criteria) -> String {
    let shown = strip_str(&failure::render(outcome, &Setting::of(criteria))).to_string();
    let lines = shown.lines().map(|line| line.strip_prefix("      ").unwrap_or(line.trim_start()));
    lines.collect::<Vec<_>>().join("\n")
}

pub(crate) fn started(Started { contest, standings, warnings, put_away }: &Started) {
    warnings.iter().for_each(super::warning);
    if let Some(folder) = put_away {
        line(style::faint(format!("the earlier attempts are now in {}", style::path(folder))));
    }
    let header = &contest.header;
    let penalty = match header.rules.is_partial() {
        true => String::new(),
        false => {
            format!(", {} per rejection", text::count(header.penalty_minutes, "minute"))
        }
    };
    line(format!(
        "{}: {} rules, {}{penalty}",
        style::strong(format!("contest {} has started", contest.number)),
        header.rules.name(),
        text::count(header.minutes, "minute"),
    ));
    let real = header.title.iter().map(|title| text::clip_end(title.as_bytes(), 80));
    let beside =
        standings.iter().map(|it| format!("against {}", text::count(it.teams.len(), "team")));
    let real: Vec<_> = real.chain(beside).collect();
    if !real.is_empty() {
        line(real.join(", "));
    }
    let columns = header.problems.iter().map(|it| text::width(&title(it))).max().unwrap_or(0);
    for problem in &header.problems {
        let mut row = vec![style::strong(problem.letter), text::pad(&title(problem), columns)];
        row.push(style::path(&contest.attempt_source(problem)));
        row.extend((header.rules != Rules::Acm).then(|| text::count(problem.points, "point")));
        row.extend(problem.only_samples.then(|| style::caution("only samples")));
        line(format!("  {}", row.join("  ")));
    }
    if header.problems.iter().any(|problem| problem.only_samples) {
        line("A pass means little where there are only samples to judge by.");
    }
    let has_statement = |it| contest.attempt_source(it).with_file_name("README.md").exists();
    if header.problems.iter().any(has_statement) {
        line("A statement is the README.md beside its main.rs.");
    }
    line("As you go:");
    let first = header.problems[0].letter;
    for command in
        [&format!("check {first}"), &format!("contest submit {first}"), "contest status --watch"]
    {
        line(format!("  {}", style::command(command)));
    }
}

pub(crate) fn submitted(
    contest: &Contest,
    standings: Option<&Standings>,
    problem: &Problem,
    submission: &Submission,
) {
    let told = contest.told(submission);
    if let Some(message) = told.compile_error {
        line(style::message(message));
    }
    line(summary(problem, submission, &told));
    subtasks(&told).inspect(|it| line(format!("  subtasks: {it}")));
    let name = style::argument(&problem.name);
    match told.verdict {
        Some(Verdict::Je) => line(format!(
            "  the puzzle's tests, checker or reference are at fault, so this costs no penalty; `{}` shows why",
            style::command(format!("check {name}"))
        )),
        Some(Verdict::Ran) => line(
            "  the output was not checked: the tests have no answers, or many answers are right and there is no checker",
        ),
        Some(Verdict::Ac) if problem.only_samples => line("  this puzzle has only samples"),
        Some(Verdict::Ac) if submission.tests.iter().any(|test| test.1 == Verdict::Ran) => {
            line("  some tests had no answer, so on them only the limits were checked")
        }
        _ => {}
    }
    if let Some(excuse) = told.excuse {
        let settings = |name: &str| text::escape(format!("problems/{name}/puzzle.toml"));
        line(match excuse {
            Excuse::Overflow => format!(
                "  an integer overflows on a test that has no answer, so this costs no penalty; if it \
                 is meant to wrap, put `wraps = true` in {}",
                settings(&problem.attempt())
            ),
            Excuse::Description => format!(
                "  the test comes from an input description that you have not confirmed, so this costs no \
                 penalty; if it allows more than the statement, correct or delete `input` in {}",
                settings(&problem.name)
            ),
        });
    }
    if !submission.upsolving {
        line(format!("{}; {}", status::score(contest, standings), status::time(contest)));
    }
}

pub(crate) fn heading(contest: &Contest, submission: &Submission) {
    if let Ok(problem) = contest.problem(&submission.letter.to_string()) {
        line(format!("\n{}", summary(problem, submission, &contest.told(submission))));
    }
}

fn summary(problem: &Problem, submission: &Submission, told: &Told) -> String {
    let result = match (told.verdict, told.share) {
        (Some(verdict), _) => {
            let paint = match verdict.status() {
                _ if verdict == Verdict::Ac => style::good,
                Status::Failed => style::bad,
                _ => style::caution,
            };
            let (verdict, detail) = (paint(verdict), detail(told));
            let gap = if told.test.is_some() { " " } else { ", " };
            if detail.is_empty() { verdict } else { format!("{verdict}{gap}{detail}") }
        }
        (None, Some(_)) => style::strong(detail(told)),
        (None, None) => style::strong("received"),
    };
    let when = match submission.upsolving {
        true => "upsolving, so it does not count".to_owned(),
        false => format!("at {}", clock(submission.second)),
    };
    let note = style::faint(format!("(submission {}, {when})", submission.number));
    format!("{} {}: {result} {note}", style::strong(problem.letter), title(problem))
}

/// `rerun` names the test among the attempt's own.
pub(crate) fn failing_test(contest: &Contest, submission: &Submission, rerun: Option<&str>) {
    let Some(submission) = contest.told(submission).everything else { return };
    if let Some(failure) = &submission.failure {
        style::message(&failure.explanation).lines().for_each(|it| line(format!("      {it}")));
    }
    if let Some(names) = also_failed(submission) {
        line(failure::field("also failed", &names));
    }
    if let Some(test) = rerun {
        let command = format!("check {} --test {}", submission.letter, style::argument(test));
        line(failure::field("rerun", &style::command(command)));
    }
}

pub(crate) fn question(problem: &Problem) -> String {
    let (letter, name) = (problem.letter, text::escape(&problem.name));
    format!("Keep {letter} as the solution of {name}? The old one stays beside it. [y/N] ")
}

pub(crate) fn ask(question: &str) {
    super::finish();
    let _ = write!(anstream::stderr(), "{question}");
}

pub(crate) fn offer(problems: &[&Problem]) {
    let letters: Vec<_> = problems.iter().map(|problem| problem.letter.to_string()).collect();
    if !letters.is_empty() {
        let command = style::command(format!("contest end --keep {}", letters.join(" ")));
        line(format!("\nTo keep accepted attempts as their puzzles' solutions: {command}"));
    }
}

pub(crate) fn kept(problem: &Problem, kept: &Kept) {
    let (letter, solution) = (problem.letter, style::path(&kept.solution));
    line(match &kept.previous {
        Some(old) => format!("{letter} is now {solution}; the old one is {}", style::path(old)),
        None => format!("{letter} is {solution} already"),
    });
}

/// The score is said again, since what was revealed may have pushed it off the screen.
pub(crate) fn next_steps(contest: &Contest, standings: Option<&Standings>) {
    line(format!("\n{}", style::strong(status::score(contest, standings))));
    let report = style::command("contest report");
    line(format!("The attempts stay for upsolving. For the full report: {report}"));
    line(format!(
        "For the unsolved problems of all contests: {}",
        style::command("contest upsolve")
    ));
}

pub(crate) fn wrote(page: &Path) {
    line(format!("wrote {}", style::path(page)));
}
