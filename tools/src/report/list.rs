//! What `list` and `init` print.

use std::path::Path;

use serde_json::{Value, json};

use super::{line, style};
use puzzle::Puzzle;
use support::{text, units};

/// Each puzzle comes with its number of stored tests.
pub(crate) fn puzzles(puzzles: &[(Puzzle, usize)]) {
    if puzzles.is_empty() {
        return line(format!("no puzzles yet; {}", first_steps()));
    }
    let header = ["name", "title", "level", "limits", "tests", "tags"].map(String::from);
    let rows = puzzles.iter().map(|(puzzle, tests)| {
        let config = &puzzle.config;
        let has_generated = config.input.is_some() || puzzle.generator.is_some();
        [
            text::escape(&puzzle.name),
            text::clip_end(config.title.as_deref().unwrap_or("").as_bytes(), 32),
            config.difficulty.map_or("", |it| it.name()).to_owned(),
            format!("{}, {}", units::time(config.limits.time), units::size(config.limits.memory)),
            format!("{tests}{}", if has_generated { " + generated" } else { "" }),
            text::escape(config.tags.join(", ")),
        ]
    });
    columns(&std::iter::once(header).chain(rows).collect::<Vec<_>>());
}

/// The first row is the header.
pub(crate) fn columns<const N: usize>(rows: &[[String; N]]) {
    let widths: [_; N] =
        std::array::from_fn(|at| rows.iter().map(|row| text::width(&row[at])).max());
    for (index, row) in rows.iter().enumerate() {
        let cells = row.iter().zip(widths).map(|(cell, width)| text::pad(cell, width.unwrap_or(0)));
        let row = cells.collect::<Vec<_>>().join("  ");
        line(if index == 0 { style::faint(row.trim_end()) } else { row.trim_end().to_owned() });
    }
}

pub(crate) fn json(puzzles: &[(Puzzle, usize)]) -> Value {
    let puzzles = puzzles.iter().map(|(puzzle, tests)| {
        let config = &puzzle.config;
        json!({
            "name": puzzle.name,
            "title": config.title,
            "difficulty": config.difficulty.map(|it| it.name()),
            "tags": config.tags,
            "time_limit_ms": config.limits.time.as_millis() as u64,
            "memory_limit_mb": config.limits.memory / units::MB,
            "stored_tests": tests,
        })
    });
    json!({ "puzzles": puzzles.collect::<Value>() })
}

pub(crate) fn new_workspace(folder: &Path, has_examples: bool, is_exam: bool) {
    let set = if is_exam { "written-exam" } else { "weekly-round" };
    let start = format!("try `{} {set}`", style::command("contest start"));
    let next = if has_examples { start } else { first_steps() };
    line(format!("made a workspace in {}\ngo to that folder, then {next}", style::path(folder)));
    line(style::faint(
        "in VS Code, Ctrl+Shift+B checks the open file, and Run Test Task copies its bundle",
    ));
}

fn first_steps() -> String {
    format!(
        "copy a problem's page and run `{}`, or start blank with `{}`",
        style::command("import"),
        style::command("new NAME")
    )
}
