//! Turns a solution into one file that needs no crates, and that an old compiler accepts.
//!
//! The solution comes first and keeps its line numbers. Its modules follow, then the used parts
//! of its crates and of the stand-ins. The same sources give the same file. Nothing is compiled or
//! written here; proving the file is left to `prove`.

mod gather;
mod layout;
mod lower;
mod prune;
mod standins;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

pub use self::gather::Sources;
use self::gather::Supply;
use self::lower::Wanted;
pub use self::lower::{IN_MAIN, advice, misfit};
pub use self::prune::Plan;
use self::prune::Pruned;
pub use self::standins::is_in_every_workspace;
use puzzle::judges::{Profile, Release};
use support::diagnostic::Diagnostic;
use support::units;
use syntax::{Flat, Shape, with_stack};

/// The line between the user's code and what was added. It also tells a bundle from a source.
pub const SIGNATURE: &str = "// Bundled by spar. Anything below stands in for a library.";

#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub judge: &'a Profile,
    /// Runs `main` on a thread with this much stack.
    pub stack: Option<u64>,
    /// Whether it will be judged, which shows trailing blanks better than its source does.
    pub has_tests: bool,
    pub plan: Plan,
}

pub struct Bundle {
    pub text: String,
    pub warnings: Vec<Diagnostic>,
    /// Code that is too new for the judge, and has no rewrite.
    pub obstacles: Vec<Obstacle>,
    /// The judge's own crates that it uses.
    pub crates: BTreeSet<String>,
    /// Crates that were left out, and that may be why it does not compile.
    pub suspects: Vec<Diagnostic>,
    /// The one that it was made by.
    pub plan: Plan,
    /// The plans to try if it does not.
    pub alternatives: Vec<Plan>,
    pub sources: Arc<Sources>,
    marks: layout::Marks,
    /// Where the user's code ends, and ours starts.
    added: usize,
}

pub struct Obstacle {
    /// The first release that accepts it.
    pub since: Release,
    pub diagnostic: Diagnostic,
}

/// Bundles `source`, the contents of the file at `path`.
pub fn bundle(path: &Path, source: &str, options: Options) -> Result<Bundle> {
    with_stack(|| assemble(path, source, options))
}

fn assemble(path: &Path, source: &str, options: Options) -> Result<Bundle> {
    let Options { judge, stack, has_tests, plan } = options;
    let pruned = prune::prune(Supply::around(path, judge), path, source, plan)?;
    let Pruned { sources, edition, plan, mut alternatives, .. } = pruned;
    let own_lines = &|line: usize| sources.origins[line].file == 0;
    let expands_proconio = pruned.has_proconio;
    let doubts_iterators = plan != Plan::KnownArrays;
    let lowering = lower::Options {
        judge,
        edition,
        expands_proconio,
        doubts_iterators,
        stack,
        has_tests,
        own_lines,
    };
    let locate = |fault| sources.locate(&pruned.text, fault);
    let lowered = lower::lower(&pruned.text, &lowering).map_err(|it| sources.blame(locate(it)))?;
    alternatives.extend(lowered.has_doubted.then_some(Plan::KnownArrays));
    let warnings = lowered.warnings.into_iter().map(locate).chain(pruned.warnings).collect();
    let obstacles = lowered.obstacles.into_iter();
    let obstacles =
        obstacles.map(|(since, it)| Obstacle { since, diagnostic: locate(it) }).collect();
    let newer_std = newer_std(&lowered.wanted, judge)?;
    let code = Flat::new(lowered.text.clone()).map_err(|it| sources.locate(&lowered.text, it))?;

    let ending = format!("{}\n{SIGNATURE}\n{}{newer_std}", lowered.ending, pruned.stand_ins);
    let fits = |text: &str| (text.len() + ending.len()) as u64 <= judge.size_limit;
    let roomy = layout::lay_out(&code, &sources, false);
    let (text, marks) = if fits(&roomy.0) { roomy } else { layout::lay_out(&code, &sources, true) };
    if !fits(&text) && plan == Plan::Items && alternatives.contains(&Plan::OwnFile) {
        return assemble(path, source, Options { plan: Plan::OwnFile, ..options });
    } else if !fits(&text) {
        return Err(too_large(judge, &sources, &marks, text.len(), ending.len()).into());
    }
    Ok(Bundle {
        added: text.len(),
        text: text + &ending,
        warnings,
        obstacles,
        crates: pruned.judges_crates,
        suspects: pruned.suspects,
        plan,
        alternatives,
        sources: Arc::new(sources),
        marks,
    })
}

/// The module that supplies what the judge's standard library lacks.
fn newer_std(wanted: &BTreeSet<(Wanted, String)>, judge: &Profile) -> Result<String> {
    if wanted.is_empty() {
        return Ok(String::new());
    }
    let mentions = wanted.iter().map(|(kind, name)| match kind {
        Wanted::Item => format!("newer_std::{name};"),
        Wanted::Member => format!("it.{name}();"),
        Wanted::Prelude => format!("use newer_std::{name}::*;"),
        Wanted::Macro => format!("newer_std::{name}!();"),
    });
    let user = format!("use newer_std::*; fn main() {{ {} }}", mentions.collect::<String>());
    Ok(prune::prune(Supply::new(judge), Path::new(""), &user, Plan::default())?.stand_ins)
}

/// `written` is the length of the solution with its crates, and `ending` that of what follows.
fn too_large(
    judge: &Profile,
    sources: &Sources,
    marks: &layout::Marks,
    written: usize,
    ending: usize,
) -> Diagnostic {
    let own = marks.iter().find(|mark| sources.files[mark.1.file].is_library);
    let (own, whole) = (own.map_or(written, |mark| mark.0) as u64, (written + ending) as u64);
    let [limit, own, added, size] = [judge.size_limit, own, whole - own, whole].map(units::size);
    let name = &judge.name;
    let message = format!(
        "the bundle is {size} ({whole} bytes) even when shrunk, over {name}'s limit of {limit}: \
         {own} is your code and {added} was added"
    );
    // The crate in the middle of the file is likely the one that fills it.
    let middle = marks.iter().rfind(|mark| mark.0 <= written / 2);
    let refusal = middle.and_then(|mark| sources.files[mark.1.file].refusal(&message));
    refusal.unwrap_or_else(|| Diagnostic::new(message).help(format!("shorten the code, or correct `size_limit_kb` under [workspace.metadata.spar.judges.{name}]")))
}

impl Bundle {
    /// An error at the user's own file and line, unless `bytes` of the bundle are added code.
    pub fn diagnose(&self, bytes: Range<usize>, message: &str) -> Option<Diagnostic> {
        let index = self.marks.partition_point(|mark| mark.0 <= bytes.start).checked_sub(1)?;
        let (start, origin) = self.marks[index];
        let columns = bytes.start - start..bytes.end - start;
        let diagnose =
            || self.sources.diagnose(origin, &self.text[start..], columns, message.into());
        (bytes.start < self.added).then(diagnose)
    }

    /// The names of the methods and constants of all its traits.
    pub fn trait_members(&self) -> HashSet<String> {
        let Ok(code) = with_stack(|| Flat::new(self.text.clone())) else { return HashSet::new() };
        let traits = code.all().filter(|&at| code.at(at) == "trait").map(|at| code.piece(at));
        let bodies = traits.filter(|piece| piece.shape == Shape::Trait);
        let heads = bodies.flat_map(|piece| code.siblings(code.partner(piece.span.end - 1) + 1));
        let keywords = heads.filter(|&at| matches!(code.at(at), "fn" | "const"));
        keywords.map(|at| code.at(at + 1).to_owned()).collect()
    }

    /// The files that it was made from.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.sources.files.iter().map(|file| file.path.as_path()).filter(|path| path.is_file())
    }
}
