//! The only place that prints.
//!
//! Text for people goes to stdout, or to stderr under `--json`. Callers pass users' text through
//! `text::escape`. A closed pipe drops the rest of the output and changes nothing else.

pub(crate) mod bundle;
pub(crate) mod check;
pub(crate) mod contest;
pub(crate) mod coverage;
mod diagnostic;
mod diff;
pub(crate) mod doubts;
pub(crate) mod failure;
pub(crate) mod import;
pub(crate) mod judges;
pub(crate) mod list;
pub(crate) mod outcomes;
mod progress;
pub(crate) mod run;
pub(crate) mod stress;
pub(crate) mod style;

use std::fmt::Display;
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde_json::json;

pub(crate) use progress::{Bar, clear as finish};
use support::diagnostic::Diagnostic;

static STDOUT_IS_DATA: AtomicBool = AtomicBool::new(false);
static STDOUT_IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// From now on stdout carries only [`json`] or [`data`].
pub(crate) fn reserve_stdout() {
    STDOUT_IS_DATA.store(true, Relaxed);
}

/// Whether the reader has gone, for commands that would otherwise never end.
pub(crate) fn is_closed() -> bool {
    STDOUT_IS_CLOSED.load(Relaxed)
}

pub(crate) fn line(text: impl Display) {
    progress::clear();
    if STDOUT_IS_DATA.load(Relaxed) {
        aside(text);
    } else if writeln!(anstream::stdout().lock(), "{text}").is_err() {
        STDOUT_IS_CLOSED.store(true, Relaxed);
    }
}

/// A line on stderr.
pub(crate) fn aside(text: impl Display) {
    progress::clear();
    let _ = writeln!(anstream::stderr().lock(), "{text}");
}

/// Bytes on stdout, as they are. Unlike a message, losing them to a full disk is an error.
pub(crate) fn data(bytes: &[u8]) -> anyhow::Result<()> {
    progress::clear();
    let mut stdout = std::io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            anyhow::bail!("cannot write to stdout: {error}")
        }
        _ => Ok(()),
    }
}

pub(crate) fn json(value: &serde_json::Value) -> anyhow::Result<()> {
    // Windows PowerShell decodes a program's output by the console's code page, which spares only ASCII.
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii() => char::from(byte).into(),
        _ => format!("\\u{unit:04x}"),
    };
    data(format!("{value}\n").encode_utf16().map(escape).collect::<String>().as_bytes())
}

/// Even when `command` could not start, a script gets an object with the fields that it reads.
pub(crate) fn json_error(command: &str, error: &Diagnostic) {
    let mut object = match command {
        "judge" => json!({ "passed": false, "tests": [] }),
        "check" => json!({ "passed": false, "puzzles": [] }),
        "stress" => json!({ "found": false, "cases": 0, "input": null }),
        "import" | "list" => json!({ "puzzles": [] }),
        _ => json!({}),
    };
    object["error"] = error.to_string().into();
    let _ = json(&object);
}

pub(crate) fn error(error: &Diagnostic) {
    aside(diagnostic::render(style::bad("error"), error));
}

pub(crate) fn warning(warning: &Diagnostic) {
    aside(diagnostic::render(style::caution("warning"), warning));
}
