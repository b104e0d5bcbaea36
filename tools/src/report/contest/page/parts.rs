//! The pieces that every part of the page uses.
//!
//! Whatever came from a user, a program, a record or a scoreboard goes in through [`escaped`].

use std::fmt::Display;

use crate::contest::{Problem, Told};
use puzzle::verdict::Verdict;
use support::text;

pub(super) fn escaped(text: impl Display) -> String {
    html_escape::encode_quoted_attribute(&text::escape_lines(&text.to_string())).into_owned()
}

pub(super) fn name(problem: &Problem) -> String {
    escaped(problem.title.as_ref().unwrap_or(&problem.name))
}

/// The class that colours a result, and its short label.
pub(super) fn badge(told: &Told) -> (&'static str, String) {
    match (told.verdict, told.fraction()) {
        (Some(Verdict::Ac), _) => ("good", "AC".into()),
        (Some(free @ (Verdict::Ce | Verdict::Je | Verdict::Ran)), _) => ("plain", free.to_string()),
        (Some(failed), Some(share)) if share > 0.0 => ("part", failed.to_string()),
        (Some(failed), _) => ("bad", failed.to_string()),
        (None, Some(share)) => (tone(share), format!("{}%", (share * 100.0).floor())),
        (None, None) => ("plain", "?".into()),
    }
}

pub(super) fn tone(share: f64) -> &'static str {
    match share {
        1.0.. => "good",
        0.0 => "bad",
        _ => "part",
    }
}

/// Nothing, if there are no rows.
pub(super) fn table(columns: &[&str], rows: impl Iterator<Item = String>) -> String {
    let rows: String = rows.collect();
    if rows.is_empty() {
        return rows;
    }
    let columns: String = columns.iter().map(|it| format!("<th>{it}</th>")).collect();
    format!("<table><thead><tr>{columns}</tr></thead>\n<tbody>\n{rows}</tbody></table>")
}
