//! What `import`, `listen` and `new` print: what was taken, what was guessed, and the next step.

use std::path::Path;

use serde_json::{Value, json};

use super::{line, style, warning};
use puzzle::draft::{Draft, Reading};
use puzzle::scaffold::{Added, Effect, Helper, Rewrite};
use puzzle::set::Set;
use support::diagnostic::Diagnostic;
use support::text;

const MAX_SAMPLES: usize = 5;
const MAX_NOTES: usize = 12;
/// Of a longer sample the last lines are shown too: that is where a guess goes wrong.
const HEAD: usize = 5;
const TAIL: usize = 2;
const WIDEST: usize = 36;

pub(crate) fn draft(name: &str, draft: &Draft, with_samples: bool) {
    let title =
        draft.title.as_ref().map(|title| format!("  {}", text::clip_end(title.as_bytes(), 70)));
    line(format!("{}{}", style::strong(name), title.unwrap_or_default()));
    if let Some(source) = &draft.source {
        line(format!("  {}", style::faint(text::clip_end(source.as_bytes(), 100))));
    }
    line(format!("  {}", facts(draft).join(", ")));
    let samples = if with_samples { draft.samples() } else { Vec::new() };
    for (at, (input, answer)) in samples.iter().enumerate().take(MAX_SAMPLES) {
        let (input, answer) = (excerpt(input), excerpt(answer));
        let label = format!("sample-{}", at + 1);
        let width = input.iter().chain([&label]).map(|line| text::width(line)).max().unwrap_or(0);
        let bar = style::faint("|");
        line(format!(
            "  {} {bar} {}",
            style::faint(text::pad(&label, width)),
            style::faint("answer")
        ));
        for row in 0..input.len().max(answer.len()) {
            let [left, right] =
                [&input, &answer].map(|lines| lines.get(row).map_or("", String::as_str));
            line(format!("  {} {bar} {right}", text::pad(left, width)).trim_end());
        }
    }
    let is_worth_telling = with_samples || draft.statement.is_some();
    if let Some(reading) = draft.description().filter(|_| is_worth_telling) {
        description(&reading, with_samples);
    }
    for message in &draft.warnings {
        warning(&Diagnostic::new(message));
    }
}

fn description(reading: &Reading, in_full: bool) {
    let verdict = match (reading.is_complete(), reading.is_guess) {
        (true, _) => style::good("the input, read from the statement").to_string(),
        (_, true) => style::caution(
            "the input, guessed from the samples; it is commented out in puzzle.toml",
        )
        .to_string(),
        _ => style::caution("the input, read in part; it is commented out in puzzle.toml")
            .to_string(),
    };
    line(format!("  {verdict}"));
    for own in reading.description.lines().filter(|_| in_full) {
        line(format!("    {}", text::escape(own)));
    }
    let unread = reading.unread.iter().map(|sentence| format!("not understood: {sentence}"));
    let others = reading.doubts.iter().chain(&reading.misfit).chain(&reading.assumptions).cloned();
    for note in unread.chain(others).filter(|_| in_full).take(MAX_NOTES) {
        line(format!("  - {}", text::clip_end(note.as_bytes(), 160)));
    }
}

pub(crate) fn rewritten(path: &Path, outcome: &Rewrite) {
    let path = style::path(path);
    match outcome {
        Rewrite::Done => line(format!("{} the `input!` block of {path}", style::good("rewrote"))),
        Rewrite::Current => line(format!("{path} already reads the input as described")),
        Rewrite::Left(block) => {
            line(format!(
                "{} {path} reads the input in a way of its own. The block is:",
                style::caution("unchanged:")
            ));
            line(text::escape_lines(block));
        }
    }
}

fn facts(draft: &Draft) -> Vec<String> {
    let (samples, others) = (draft.tests.len(), draft.hidden.len());
    let solutions = draft.files.iter().filter(|file| file.expected.is_some()).count();
    let has =
        |role: &str| draft.files.iter().any(|file| file.path.starts_with(&format!("{role}.")));
    let tolerance = draft.comparison.tolerance;
    let facts = [
        Some(draft.time_limit_ms.map_or("no time limit stated".into(), |ms| format!("{ms} ms"))),
        Some(
            draft.memory_limit_mb.map_or("no memory limit stated".into(), |mb| format!("{mb} MB")),
        ),
        tolerance.absolute.or(tolerance.relative).map(|most| format!("tolerance {most:e}")),
        draft.comparison.ignore_case.then(|| "any case".into()),
        draft.core_code.then(|| "core code".into()),
        Some(text::count(samples, "sample")),
        (others > 0).then(|| text::count(others, "other test")),
        (!draft.subtasks.is_empty()).then(|| text::count(draft.subtasks.len(), "subtask")),
        has("checker").then(|| "a checker".into()),
        has("interactor").then(|| "an interactor".into()),
        (solutions > 0).then(|| text::count(solutions, "solution")),
    ];
    facts.into_iter().flatten().collect()
}

fn excerpt(text: &str) -> Vec<String> {
    let count = text.lines().count();
    let shown = |line: &str| text::clip_end(line.as_bytes(), WIDEST);
    if count <= HEAD + TAIL + 1 {
        return text.lines().map(shown).collect();
    }
    let gap = format!("({} more lines)", count - HEAD - TAIL);
    text.lines()
        .take(HEAD)
        .map(shown)
        .chain([gap])
        .chain(text.lines().skip(count - TAIL).map(shown))
        .collect()
}

pub(crate) fn added(added: &Added) {
    let solution = style::path(&added.solution);
    let done = match added.outcome {
        Effect::Created => format!("{} {solution}", style::good("created")),
        Effect::Completed => {
            format!("{} to {solution}, which is unchanged", style::good("added the tests"))
        }
        Effect::Described { rewrote_input } => {
            let change = if rewrote_input {
                "whose `input!` block was rewritten"
            } else {
                "which is unchanged"
            };
            format!("{} to {solution}, {change}", style::good("added the statement"))
        }
        Effect::AlreadyThere => {
            format!("{} {solution}", style::caution("already there, unchanged:"))
        }
    };
    line(format!("{done}; judge it with `{}`", style::command(format!("check {}", added.name))));
}

pub(crate) fn set(set: &Set) {
    let problems = set.problems.iter().map(|(letter, name)| format!("{letter} {name}"));
    let problems = text::escape(problems.collect::<Vec<_>>().join(", "));
    line(format!("\nset {}: {problems}", style::strong(text::escape(&set.name))));
    let start = style::command(format!("contest start {}", style::argument(&set.name)));
    line(format!("rehearse it with `{start}`"));
}

pub(crate) fn set_json(set: &Set) -> Value {
    let problems =
        set.problems.iter().map(|(letter, name)| json!({ "letter": letter, "name": name }));
    json!({
        "name": set.name,
        "title": set.title,
        "minutes": set.minutes,
        "rules": set.rules,
        "problems": problems.collect::<Vec<_>>(),
    })
}

pub(crate) fn helper(name: &str, helper: Helper, path: &Path) {
    let (step, command) = match helper {
        Helper::Brute => ("write the simplest solution there", "stress"),
        Helper::Checker => ("finish its `check` function", "check"),
        Helper::Interactor => {
            ("finish its `play` function, and write a test for it to read", "check")
        }
        Helper::Generator => ("make it print an input", "stress"),
        Helper::Validator => ("assert there what every input must obey", "check"),
    };
    let command = style::command(format!("{command} {}", style::argument(name)));
    line(format!("{} {}; {step}, then `{command}`", style::good("created"), style::path(path)));
}

pub(crate) fn json(name: &str, draft: &Draft) -> Value {
    let samples = draft
        .samples()
        .into_iter()
        .map(|(input, output)| json!({ "input": input, "output": output }));
    let reading = draft.description();
    json!({
        "name": name,
        "title": draft.title,
        "source": draft.source,
        "mode": if draft.core_code { "method" } else { "program" },
        "time_limit_ms": draft.time_limit_ms,
        "memory_limit_mb": draft.memory_limit_mb,
        "samples": samples.collect::<Vec<_>>(),
        "other_tests": draft.hidden.len(),
        "description": reading.as_ref().map(|it| &it.description),
        "complete": reading.as_ref().is_some_and(Reading::is_complete),
        "guessed": reading.as_ref().is_some_and(|it| it.is_guess),
        "unread": reading.iter().flat_map(|it| &it.unread).collect::<Vec<_>>(),
        "doubts": reading.iter().flat_map(|it| it.doubts.iter().chain(&it.misfit)).collect::<Vec<_>>(),
        "warnings": draft.warnings.iter().chain(reading.iter().flat_map(|it| &it.assumptions)).collect::<Vec<_>>(),
    })
}

pub(crate) fn listening(port: u16) {
    line(format!(
        "listening on 127.0.0.1:{port}; click Competitive Companion's button, or stop with Ctrl-C"
    ));
}

pub(crate) fn batch_progress(count: u64, size: u64) {
    line(style::faint(format!("problem {count} of {size}")));
}

pub(crate) fn refused(reason: &str) {
    warning(&Diagnostic::new(format!("refused a request: {reason}")));
}
