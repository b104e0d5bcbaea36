//! Adds puzzles to the workspace: imported or blank, whole or not at all.
//!
//! No file that is there is ever replaced. Commands that run at once take turns.

mod activate;
mod blocks;
mod helper;
mod importer;
mod merge;
mod settings;
mod stamp;
mod store;
mod template;

use std::path::{Path, PathBuf};

use anyhow::Result;

pub use self::activate::{DraftDescription, activate};
pub use self::blocks::{Rewrite, rewrite as rewrite_input};
pub use self::helper::{Helper, adopt_reference, helper};
pub use self::importer::Importer;
pub use self::merge::{Difference, Merged};
pub use self::store::Files;
use self::template::{Blank, Origin};
use crate::draft::Draft;
use crate::{Workspace, names};
use description::Description;
use support::diagnostic::Diagnostic;
use support::files;
use support::progress::Silent;
use syntax::core_code::Signature;

pub struct Added {
    pub name: String,
    pub solution: PathBuf,
    pub needs_interactor: bool,
    /// What changed, if the puzzle was already there.
    pub merged: Option<Merged>,
}

pub fn check_name(name: &str) -> Result<()> {
    if names::is_valid(name) && !crate::is_attempt(name) {
        return Ok(());
    }
    let other = names::from_text(name)
        .filter(|other| other != name)
        .map(|other| format!(", such as `{other}`"));
    let help = format!(
        "use up to 64 ASCII letters, digits, `-` and `_`, in a name that is not reserved{}",
        other.unwrap_or_default()
    );
    Err(Diagnostic::new(format!("`{name}` cannot be a puzzle's name")).help(help).into())
}

/// The name that a draft gets while no other puzzle has it.
pub fn natural_name(draft: &Draft) -> String {
    let name = draft.name_words().as_deref().and_then(names::from_text);
    name.filter(|name| check_name(name).is_ok()).unwrap_or_else(|| "puzzle".into())
}

/// The folder that `name` would clash with, on a disk that ignores case.
fn clash(present: &[String], name: &str) -> Option<String> {
    present.iter().find(|folder| folder.eq_ignore_ascii_case(name)).cloned()
}

/// Adds blank puzzles, or none if one of the names cannot be used.
pub fn blank(
    workspace: &Workspace,
    names: &[String],
    description: Option<&str>,
) -> Result<Vec<Added>> {
    let parse = |text| {
        Description::parse(text).map_err(|fault| {
            fault.locate(Path::new("--input"), text).under("the input description is not valid")
        })
    };
    let parsed = description.map(parse).transpose()?;
    let _alone = store::lock(workspace)?;
    let mut present = workspace.names()?;
    for name in names {
        check_name(name)?;
        if let Some(taken) = clash(&present, name) {
            let taken = Diagnostic::new(format!("there is already a puzzle `{taken}`"));
            return Err(taken
                .help("choose another name, or add a brute force to it with --brute")
                .into());
        }
        present.push(name.clone());
    }
    let settings = settings::puzzle_toml(&Draft::default(), description);
    let mut added = Vec::new();
    for name in names {
        let origin = Origin::stdin(workspace.is_for_exams()?);
        let solution = Blank { name, description: parsed.as_ref(), origin, ..Blank::default() }
            .solution(workspace)?;
        let block = parsed.as_ref().map(|it| origin.block(Some(it)));
        let mut files = Vec::from_iter(block.map(|block| (blocks::FILE.into(), block.into())));
        files.extend([
            ("puzzle.toml".into(), settings.clone().into()),
            ("main.rs".into(), solution.into()),
        ]);
        store::publish(workspace, name, &files, &Files::new(), &Silent)?;
        let solution = workspace.problems().join(name).join("main.rs");
        added.push(Added { name: name.clone(), solution, needs_interactor: false, merged: None });
    }
    workspace.sync_targets()?;
    Ok(added)
}

/// Adds a puzzle from its files and its tests' files.
pub fn create(workspace: &Workspace, name: &str, puzzle: &Files, tests: &Files) -> Result<()> {
    let _alone = store::lock(workspace)?;
    store::publish(workspace, name, puzzle, tests, &Silent)?;
    workspace.sync_targets()
}

/// A solution to the puzzle that only reads its input.
pub fn blank_solution(workspace: &Workspace, puzzle: &crate::Puzzle) -> Result<String> {
    blank_with(workspace, puzzle, "")
}

/// `ending` follows the statements that read the input.
fn blank_with(workspace: &Workspace, puzzle: &crate::Puzzle, ending: &str) -> Result<String> {
    let samples = template::stored_samples(puzzle)?;
    let config = &puzzle.config;
    if config.is_method
        && let Ok(source) = files::read_text(&puzzle.solution)
        && let Ok(signature) = Signature::find(&source, config.method.as_deref())
    {
        return Ok(signature.blank());
    }
    let description = if config.is_method { None } else { template::description_of(puzzle)? };
    let blank = Blank {
        name: &puzzle.name,
        title: config.title.as_deref(),
        source: config.source.as_deref(),
        description: description.as_ref(),
        samples: &samples,
        core_code: config.is_method,
        interactive: config.interactive || puzzle.interactor.is_some(),
        origin: Origin::of(&config.files, config.exam),
        ending,
    };
    blank.solution(workspace)
}
