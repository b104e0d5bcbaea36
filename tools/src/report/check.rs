//! What `check` and `gen` print.

use serde_json::{Value, json};

use super::failure::{self, Setting};
use super::{line, outcomes, style};
use check::judge::build::CompileError;
use check::judge::{Doubt, Outcome};
use check::{Checked, Event, Evidence, Generated, Options, Other, Stop, disk};
use puzzle::verdict::{Status, Verdict};
use puzzle::{Puzzle, Test};
use support::diagnostic::Diagnostic;
use support::{text, units};

const COMPILER_LINES: usize = 60;

/// `columns` is the width of the longest name in this check.
pub(crate) fn event(event: Event, options: &Options, columns: usize) {
    match event {
        Event::Provisional { puzzle, samples } => line(style::faint(format!(
            "... {}: {} on a quick build (provisional)",
            text::escape(puzzle),
            match samples.iter().all(|it| it.verdict == Verdict::Ac) {
                true => format!("passes {}", text::count(samples.len(), "sample")),
                false => format!("runs {}", text::count(samples.len(), "sample")),
            }
        ))),
        Event::Failing { puzzle, outcome, criteria } => {
            line(format!("... {}: fails a sample on a quick build", text::escape(puzzle)));
            failure::show(outcome, &Setting::of(criteria));
            line(failure::field("rerun", &rerun(puzzle, &outcome.name, options)));
        }
        Event::Judged(checked) => puzzle(checked, options, columns),
    }
}

pub(crate) fn puzzle(checked: &Checked, options: &Options, columns: usize) {
    let name = text::pad(&text::escape(&checked.name), columns);
    let puzzle = checked.puzzle.as_ref();
    let title =
        puzzle.and_then(|it| it.config.title.as_deref()).map(text::escape).unwrap_or_default();
    let details = match &checked.compile_error {
        Some(_) => "does not compile".to_owned(),
        None if checked.outcomes.is_empty() => "not judged".to_owned(),
        None => {
            let figures = outcomes::worst_figures(&checked.outcomes, &checked.criteria.limits);
            let is_off = checked.others.iter().any(|other| other.status() != Status::Passed);
            let title = if is_off { style::bad("other solutions not as expected") } else { title };
            let evidence = match checked.evidence() {
                _ if checked.status() != Status::Passed => String::new(),
                Evidence::Samples => style::caution("samples only") + "  ",
                Evidence::Limits => style::caution("samples and limits only") + "  ",
                Evidence::Answers => "compared with answers  ".into(),
            };
            format!("{:>16}  {figures}  {evidence}{title}", outcomes::tally(&checked.outcomes))
        }
    };
    line(
        format!("{} {}  {details}", style::verdict(checked.verdict()), style::strong(name))
            .trim_end(),
    );

    checked.compile_error.iter().for_each(compile_error);
    failures(checked, options);
    let generates =
        options.runs_every_test() && puzzle.is_some_and(|it| it.generates() && !it.is_attempt());
    let has_stopped = options.stop == Stop::AtWrongSample
        && checked.outcomes.iter().any(|it| options.stop.is_at(it));
    if has_stopped && (generates || checked.not_run() > 0) {
        line("  the other tests were not run, since a sample fails; `--all-tests` runs them");
    } else if checked.not_run() > 0 {
        line(format!("  {} not run", text::count(checked.not_run(), "later test")));
    }
    checked.uncovered.iter().for_each(super::coverage::show);
    checked.others.iter().for_each(other);
    checked.warnings.iter().for_each(super::warning);
    checked.errors.iter().for_each(super::error);
    // They were told in full when the tests were made. Later they only qualify a pass.
    for note in &checked.notes {
        if checked.are_notes_new {
            super::warning(note);
        } else if checked.status() == Status::Passed {
            line(style::faint(format!("  note: {}", style::message(&note.message))));
        }
    }
    let is_weak_pass =
        checked.status() == Status::Passed && checked.evidence() != Evidence::Answers;
    if let Some(puzzle) = puzzle.filter(|_| is_weak_pass && options.only_test.is_none()) {
        line(format!("  {}: {}", style::strong("next"), next_step(puzzle, checked, options)));
    }
}

/// The one thing that would make a pass mean more.
fn next_step(puzzle: &Puzzle, checked: &Checked, options: &Options) -> String {
    let name = style::argument(&puzzle.name);
    let spar =
        |verb: &str, flag: &str| format!("`{}`", style::command(format!("{verb} {name}{flag}")));
    let has_others = puzzle.generates()
        || puzzle.stored_tests().is_ok_and(|all| all.tests.len() > checked.tests.len());
    let copy = puzzle.reference.as_ref().filter(|_| puzzle.reference_is_a_copy());
    if puzzle.is_attempt() {
        format!("{} runs the hidden tests", spar("contest submit", ""))
    } else if options.only_samples && has_others {
        format!("{} runs all the tests", spar("check", ""))
    } else if puzzle.checker.is_some()
        && checked.outcomes.iter().any(|it| it.verdict == Verdict::Ran)
    {
        "tests with no answer satisfied the checker; if it needs none, set \
         `checker_needs_answer = false` in puzzle.toml, or else write a brute force"
            .into()
    } else if puzzle.draft_description().is_some() && !puzzle.generates() {
        format!(
            "finish the description in puzzle.toml; {} then generates tests",
            spar("input", " --activate")
        )
    } else if !puzzle.generates() {
        format!(
            "write a description with {}, to get generated tests",
            spar("input", " --set \"n: 1..=100\"")
        )
    } else if puzzle.config.many_answers {
        format!("many answers are right, so start a checker with {}", spar("new", " --checker"))
    } else if let Some(path) = puzzle.unfinished_reference.as_ref().or(copy) {
        format!("write the brute force in {}, to get answers", style::path(path))
    } else if puzzle.reference.is_some() {
        "the reference answered no test; make it faster, or set `stress_where` in puzzle.toml"
            .into()
    } else {
        format!("start a brute force with {}, to get answers", spar("new", " --brute"))
    }
}

fn rerun(puzzle: &str, test: &str, options: &Options) -> String {
    let flag = if options.overflow_checks { " --overflow-checks" } else { "" };
    let (name, test) = (style::argument(puzzle), style::argument(test));
    style::command(format!("check {name} --test {test}{flag}"))
}

/// A failure that a quick build has shown is not shown again, nor are others of its verdict.
fn failures(checked: &Checked, options: &Options) {
    let (all, setting) = (&checked.outcomes, Setting::of(&checked.criteria));
    let rerun = |outcome: &Outcome| rerun(&checked.name, &outcome.name, options);
    let Some(shown) = all.iter().find(|outcome| checked.was_previewed(outcome)) else {
        if let Some(told) = checked.previewed.as_ref().filter(|_| !all.is_empty()) {
            let (verdict, name) = (told.verdict, text::escape(&told.name));
            line(format!(
                "  the quick build's {verdict} on {name} does not occur in the judge's build"
            ));
        }
        return outcomes::failures(all, &setting, &rerun);
    };
    let failed = all.iter().filter(|it| it.failure.is_some() && !checked.was_previewed(it));
    let (alike, unlike): (Vec<_>, Vec<_>) =
        failed.cloned().partition(|it| it.verdict == shown.verdict);
    let mut names = format!("{}, as shown above", text::escape(&shown.name));
    if !alike.is_empty() {
        names +=
            &format!("; {}", text::first_few(alike.iter().map(|it| text::escape(&it.name)), 5));
    }
    line(format!("  {} {names}", style::verdict(shown.verdict)));
    outcomes::failures(&unlike, &setting, &rerun);
}

pub(crate) fn compile_error(error: &CompileError) {
    let message = style::message(error.message.trim_end());
    let is_footer = |text: &&str| {
        text.starts_with("For more information") || text.starts_with("error: aborting")
    };
    let lines: Vec<_> = message.lines().filter(|text| !is_footer(text)).collect();
    for text in lines.iter().take(COMPILER_LINES) {
        line(
            format!(
                "  {}",
                if text.starts_with("error") { style::bad(text) } else { text.to_string() }
            )
            .trim_end(),
        );
    }
    if lines.len() > COMPILER_LINES {
        line(style::faint(format!("  ... {} more lines", lines.len() - COMPILER_LINES)));
    }
}

fn other(other: &Other) {
    let path = text::escape(&other.expectation.path);
    let telling = other.telling_outcome();
    let got = match telling {
        Some(outcome) => format!("{} on {}", other.verdict(), text::escape(&outcome.name)),
        None => format!("{} on {}", other.verdict(), text::count(other.outcomes.len(), "test")),
    };
    if other.status() == Status::Passed {
        return line(format!("    {path}: {got}, as expected"));
    }
    let expected = other.expectation.verdict.map_or("a failure".into(), |it| it.to_string());
    line(format!("    {path}: {}, but {got}", style::bad(format!("expected {expected}"))));
    other.compile_error.iter().for_each(compile_error);
    match telling {
        Some(outcome) => failure::show(outcome, &Setting::of(&other.criteria)),
        None if other.compile_error.is_none() => {
            line(failure::field(
                "help",
                "the tests are too weak: add one that this solution fails",
            ));
        }
        None => {}
    }
}

pub(crate) fn summary(all: &[Checked], status: Status) {
    let tests = || all.iter().flat_map(|checked| &checked.outcomes);
    let passed = all.iter().filter(|checked| checked.status() == Status::Passed).count();
    let puzzles = match status {
        Status::Passed => text::count(all.len(), "puzzle"),
        _ => format!("{} of {}", all.len() - passed, text::count(all.len(), "puzzle")),
    };
    let word = outcomes::conclusion(
        status,
        all.iter().any(|it| check::judge::rank::is_proved(&it.outcomes)),
    );
    let accepted = text::count(tests().filter(|it| it.verdict == Verdict::Ac).count(), "test");
    let ran = tests().filter(|it| it.verdict == Verdict::Ran);
    let ran = match ran.filter(|it| !it.doubts.iter().any(Doubt::withholds_proof)).count() {
        0 => String::new(),
        count => format!("; {count} ran within the limits, and had no answer to compare"),
    };
    line(format!("{word}: {puzzles}; {accepted} AC{ran}"));
}

pub(crate) fn json(all: &[Checked], status: Status) -> Value {
    let other = |other: &Other| {
        let (path, expected) = (&other.expectation.path, other.expectation.verdict);
        let passed = other.status() == Status::Passed;
        json!({ "path": path, "expected": expected, "verdict": other.verdict(), "passed": passed })
    };
    let puzzles = all.iter().map(|checked| {
        let mut puzzle = json!({
            "name": checked.name,
            "passed": checked.status() == Status::Passed,
            "verdict": checked.verdict(),
            "evidence": checked.evidence(),
            "tests": outcomes::json(&checked.outcomes),
            "solutions": checked.others.iter().map(other).collect::<Value>(),
            "errors": checked.errors.iter().map(ToString::to_string).collect::<Value>(),
        });
        if let Some(uncovered) = &checked.uncovered {
            puzzle["uncovered"] = super::coverage::json(uncovered);
        }
        puzzle
    });
    json!({ "passed": status == Status::Passed, "puzzles": puzzles.collect::<Value>() })
}

pub(crate) fn generated(puzzle: &Puzzle, generated: &Generated, setting: &Setting) {
    generated.warnings.iter().for_each(super::warning);
    if let Some(blame) = &generated.blame {
        return failure::show(blame, setting);
    }
    let answered = generated.tests.iter().filter(|test| test.answer.is_some()).count();
    let state = if generated.were_up_to_date { "up to date" } else { "written" };
    let (tests, folder) = (text::count(generated.tests.len(), "test"), puzzle.generated_folder());
    line(format!("{tests} {state} in {}; the reference answered {answered}", style::path(&folder)));
}

pub(crate) fn scripted(puzzle: &Puzzle, tests: &[Test], failures: &[Diagnostic]) {
    failures.iter().for_each(super::error);
    let answered = tests.iter().filter(|test| test.answer.is_some()).count();
    let (tests, folder) = (text::count(tests.len(), "test"), style::path(&puzzle.tests_folder));
    line(format!("{tests} in {folder}, {answered} with an answer"));
}

pub(crate) fn untouched(name: &str) {
    line(style::faint(format!("    {}: not started yet", text::escape(name))));
}

pub(crate) fn watching(changed: bool) {
    let terminal = console::Term::stdout();
    if changed && terminal.is_term() {
        super::finish();
        let _ = terminal.clear_screen();
    }
    line(style::faint(if changed { "--- saved ---" } else { "watching for saves; Ctrl-C ends" }));
}

pub(crate) fn cleaned(cleaned: &disk::Cleaned) {
    line(format!("removed {} of builds and generated tests", units::size(cleaned.bytes)));
    for folder in &cleaned.left {
        line(format!("left {}: git tracks it, or it holds files of yours", style::path(folder)));
    }
}
