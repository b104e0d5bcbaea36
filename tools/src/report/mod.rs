//! The only place that prints.
//!
//! Text for people goes to stdout, or to stderr under `--json`. Callers pass users' text through
//! `text::escape`. A closed pipe drops the rest of the output and changes nothing else.

pub mod bundle;
pub mod contest;
mod diagnostic;
pub mod import;
pub mod style;

use std::fmt::Display;
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::diagnostic::Diagnostic;

static STDOUT_IS_DATA: AtomicBool = AtomicBool::new(false);
static STDOUT_IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// From now on stdout carries only [`json`] or [`data`].
pub fn reserve_stdout() {
    STDOUT_IS_DATA.store(true, Relaxed);
}

/// Whether the reader has gone, for commands that would otherwise never end.
pub fn is_closed() -> bool {
    STDOUT_IS_CLOSED.load(Relaxed)
}

pub fn line(text: impl Display) {
    if STDOUT_IS_DATA.load(Relaxed) {
        aside(text);
    } else if writeln!(anstream::stdout().lock(), "{text}").is_err() {
        STDOUT_IS_CLOSED.store(true, Relaxed);
    }
}

/// A line on stderr.
pub fn aside(text: impl Display) {
    let _ = writeln!(anstream::stderr().lock(), "{text}");
}

/// Bytes on stdout, as they are. Unlike a message, losing them to a full disk is an error.
pub fn data(bytes: &[u8]) -> anyhow::Result<()> {
    let mut stdout = std::io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            anyhow::bail!("cannot write to stdout: {error}")
        }
        _ => Ok(()),
    }
}

pub fn json(value: &serde_json::Value) -> anyhow::Result<()> {
    data(format!("{value}\n").as_bytes())
}

pub fn error(error: &Diagnostic) {
    aside(diagnostic::render(style::bad("error"), error));
}

pub fn warning(warning: &Diagnostic) {
    aside(diagnostic::render(style::caution("warning"), warning));
}
