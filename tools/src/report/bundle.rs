//! What `bundle` says about a file: how it was proved, and what may still go wrong.

use std::path::Path;

use super::failure::{self, Setting};
use super::{line, style};
use check::Options;
use check::judge::Outcome;
use check::prove::{Compiled, Difference, Job, Proof};
use puzzle::Puzzle;
use puzzle::verdict::Status;
use support::diagnostic::Diagnostic;
use support::{text, units};

pub(crate) fn refused(job: &Job, errors: &[Diagnostic]) {
    errors.iter().for_each(super::error);
    line(format!("{} for {}", style::bad("no bundle was made"), style::message(&job.judge.name)));
}

pub(crate) fn proof(job: &Job, Proof { built, checked, differences, compared }: &Proof) {
    built.bundle.warnings.iter().for_each(super::warning);
    compiler(job, built);
    if let Some(size) = built.own_stack {
        let (judge, size) = (units::size(job.judge.stack), units::size(size));
        note(format!(
            "it overflowed the judge's {judge} stack, so `main` now runs on a thread with {size}"
        ));
    }
    let Some(checked) = checked else {
        return note("it was compiled but not run, since it has no test that can be judged".into());
    };
    super::check::puzzle(checked, &Options::default(), 0);
    if let Some((first, others)) = differences.split_first() {
        difference(first, others.len(), &Setting::of(&checked.criteria));
    }
    if differences.is_empty() && *compared > 0 && checked.status() == Status::Passed {
        line(format!(
            "compared with the solution's own build on {}",
            text::count(compared, "test")
        ));
    }
}

fn difference(difference: &Difference, more: usize, setting: &Setting) {
    let Difference { own, bundle, is_borrowed } = difference;
    let more = if more > 0 { format!(" and {more} more") } else { String::new() };
    let fact = format!("the bundle and the solution's own build differ on test {}{more}", own.name);
    super::error(
        &Diagnostic::new(format!("{fact}: this is spar's fault, not yours"))
            .help("docs/old-compilers.md lists code that means something else on an old compiler"),
    );
    let (side, failed) = match bundle.failure {
        Some(_) => ("the bundle", bundle),
        None => ("the solution's own build, on a test that the bundle passes", own),
    };
    let against = if *is_borrowed { ", compared with the solution's own build" } else { "" };
    failure::print(&failure::render_as(&format!("{side}{against}, on test"), failed, setting));
}

pub(crate) fn held_back(job: &Job) {
    let judge = style::message(&job.judge.name);
    line(format!("{} for {judge}; `--force` makes it anyway", style::bad("no bundle was made")));
}

pub(crate) fn forced(Proof { checked, differences, .. }: &Proof) {
    const MAX_NAMED: usize = 10;
    let Some(checked) = checked else { return };
    let differs = |outcome: &Outcome| differences.iter().any(|it| it.own.is_of_same_test(outcome));
    let failed = checked.outcomes.iter().filter(|it| it.verdict.status() != Status::Passed);
    let faults = failed.map(|outcome| match differs(outcome) {
        true => format!("the builds differ on {}", outcome.name),
        false => format!("{} on {}", outcome.verdict, outcome.name),
    });
    let unjudged = checked.errors.first().map(|_| "not everything could be judged".into());
    let faults = text::first_few(unjudged.into_iter().chain(faults), MAX_NAMED);
    super::warning(&Diagnostic::new(format!("`--force` ignored this: {faults}")));
}

pub(crate) fn kept(path: &Path, former: &Path) {
    let (path, former) = (style::path(path), style::path(former));
    line(format!("{}: what {path} held is kept in {former}", style::strong("note")));
}

fn compiler(Job { judge, compiler, .. }: &Job, built: &Compiled) {
    let editions: Vec<_> = built.editions.accepted.iter().map(u32::to_string).collect();
    let editions = editions.join(" and ");
    for (edition, errors) in &built.editions.rejected {
        let Some(error) = errors.first() else { continue };
        let message = format!(
            "it compiles only as edition {editions}, and {} may use {edition}: {}",
            judge.name, error.message
        );
        super::warning(&Diagnostic { message, ..error.clone() });
    }
    let how = match (editions.is_empty(), built.bundle.crates.is_empty()) {
        (true, _) => "with the workspace's crates".into(),
        (false, true) => format!("by rustc {} as edition {editions}", compiler.version),
        (false, false) => format!(
            "by rustc {} as edition {editions}, with stand-ins for the judge's crates",
            compiler.version
        ),
    };
    line(format!("compiled {}", style::message(&how)));
    if let Some(local) = compiler.linked_by.get() {
        let (old, new) = (&compiler.version, &local.version);
        note(format!("rustc {old} cannot link on this machine, so what ran was built by {new}"));
    }
    let (name, release) = (&judge.name, judge.rustc);
    if compiler.is_only_local(judge) {
        let message =
            format!("it was checked only on the local compiler, and {name} has Rust {release}");
        let help = format!("to be sure, run `{}`", super::judges::install_command(judge));
        super::warning(&Diagnostic::new(message).help(help));
    } else if compiler.release > release {
        note(format!("{name} has Rust {release}, which is older"));
    }
    if judge.pointer_bits < usize::BITS {
        let message =
            format!("`usize` has {} bits on {name}, and {} here", judge.pointer_bits, usize::BITS);
        super::warning(&Diagnostic::new(message).help("use `u64` for numbers that may not fit"));
    }
}

pub(crate) fn remembered(job: &Job, puzzle: &Puzzle) {
    note(format!("`{}` is bundled for {} from now on", puzzle.name, job.judge.name));
}

fn note(text: String) {
    line(format!("{}: {}", style::strong("note"), style::message(&text)));
}

pub(crate) fn delivered(job: &Job, proof: &Proof, file: Option<&Path>, is_copied: bool) {
    let bundle = &proof.built.bundle;
    let (size, limit) = (units::size(bundle.text.len() as u64), units::size(job.judge.size_limit));
    let file = file.map(|path| format!(", in {}", style::path(path))).unwrap_or_default();
    let copied = if is_copied { ", copied to the clipboard" } else { "" };
    line(format!(
        "{} for {}: {size} of {limit}{file}{copied}",
        style::good("bundled"),
        style::message(&job.judge.name)
    ));
}
