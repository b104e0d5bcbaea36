//! A solution as it stands, for an exam whose editor has the judge's compiler and nothing else.

use std::path::Path;
use std::sync::Arc;

use crate::gather::{Origin, Sources};
use crate::lower::{self, Rewrites};
use crate::{Bundle, Hints, Obstacle};
use puzzle::judges::{Profile, Release};
use support::diagnostic::{Diagnostic, Fault};
use syntax::{Flat, with_stack};

/// Until 1.61 a lock borrowed from its handle. With these, a new compiler holds a program to that.
const BORROWING_LOCKS: &str = "
trait SparIn { fn loc_(&self) -> ::std::io::StdinLock<'_>; }
impl SparIn for ::std::io::Stdin { fn loc_(&self) -> ::std::io::StdinLock<'_> { self.lock() } }
trait SparOut { fn loc_(&self) -> ::std::io::StdoutLock<'_>; }
impl SparOut for ::std::io::Stdout { fn loc_(&self) -> ::std::io::StdoutLock<'_> { self.lock() } }
";

/// A bundle in which nothing is rewritten. Each line that needs a rewrite is an obstacle.
pub fn as_typed(path: &Path, source: &str, judge: &Profile) -> Bundle {
    let sources = Sources::of_one(path, source);
    let lowered = |rewrites| {
        let options = lower::Options {
            judge,
            edition: judge.editions[0],
            rewrites,
            hints: &Hints::default(),
            origins: &sources.origins,
            expands_proconio: false,
            stack: None,
            has_tests: true,
        };
        with_stack(|| lower::lower(source, &options)).ok()
    };
    let starts = source
        .split_inclusive('\n')
        .scan(0, |end, line| Some(std::mem::replace(end, *end + line.len())));
    let marks: Vec<(usize, Origin)> = starts.zip(sources.origins.iter().copied()).collect();
    let mut obstacles = Vec::new();
    if let Some(lowered) = lowered(Rewrites::Certain) {
        let located =
            |(since, it)| Obstacle { since, diagnostic: sources.locate(&lowered.source, it) };
        obstacles.extend(lowered.obstacles.iter().cloned().map(located));
        let lines = source.lines().zip(lowered.text.lines()).zip(&marks);
        for ((typed, _), (start, _)) in lines.filter(|((typed, rewritten), _)| typed != rewritten) {
            let (end, name) = (start + typed.trim_end().len(), &judge.name);
            let message =
                format!("this line is too new for {name}, which has Rust {}", judge.rustc);
            let diagnostic =
                Fault::new(message, end - typed.trim().len()..end).locate(path, source);
            obstacles.push(Obstacle { since: Release(judge.rustc.0 + 1), diagnostic });
        }
    }
    Bundle {
        text: if judge.rustc < Release(61) { with_borrowing_locks(source) } else { source.into() },
        obstacles,
        rewritten: Some(lowered(Rewrites::ToCompile).map(|it| it.text).unwrap_or_default()),
        added: source.len(),
        sources: Arc::new(sources),
        marks,
        ..Bundle::default()
    }
}

/// No byte of `source` moves.
fn with_borrowing_locks(source: &str) -> String {
    let (code, mut text) =
        (with_stack(|| Flat::new(source.into())).unwrap_or_default(), source.to_owned());
    // The traits are seen only in the crate's root.
    for at in code.all().take_while(|&at| code.at(at) != "mod") {
        if matches!(code.at(at), "stdin" | "stdout") && code.reads(at + 1, &["(", ")", ".", "lock"])
        {
            text.replace_range(code.bytes(at + 4..at + 5), "loc_");
        }
    }
    if text == source { text } else { text + BORROWING_LOCKS }
}

impl Bundle {
    /// Gives an error in a solution as typed its rewritten line, if that needs nothing of ours.
    pub fn show_rewrite(&self, error: Diagnostic) -> Diagnostic {
        let line =
            |text: &str| Some(text.lines().nth(error.place.as_ref()?.line - 1)?.trim().to_owned());
        let rewritten = self.rewritten.as_deref().and_then(line);
        let is_plain = |it: &String| {
            !["newer_std", "lock_static", "from_array"].iter().any(|ours| it.contains(ours))
        };
        match rewritten
            .filter(is_plain)
            .filter(|it| Some(it) != line(&self.sources.files[0].text).as_ref())
        {
            Some(rewritten) if rewritten.is_empty() => error.help("remove this line"),
            Some(rewritten) => error.help(format!("write `{rewritten}`")),
            None => error,
        }
    }
}
