//! The judges' profiles: those of `judges.toml`, with the user's changes from
//! `[workspace.metadata.spar.judges]`.

pub mod probe;
mod profile;
mod settings;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use anyhow::{Result, bail};

use crate::{Puzzle, Workspace};
pub use profile::{Fact, Profile, Release};
use settings::Settings;
use support::diagnostic::{Diagnostic, nearest};

const DEFAULT: &str = "nowcoder";

pub(crate) static BUILT_IN: LazyLock<Vec<Profile>> = LazyLock::new(|| {
    let listed = toml_edit::de::from_str(include_str!("judges.toml")).map_err(Into::into);
    listed.and_then(|listed| changed(Vec::new(), listed)).expect("judges.toml is valid")
});

/// The built-in judges and the user's own.
pub fn all(workspace: Option<&Workspace>) -> Result<Vec<Profile>> {
    let Some(workspace) = workspace else { return Ok(BUILT_IN.clone()) };
    let mut judges = changed(BUILT_IN.clone(), workspace.setting("judges")?.unwrap_or_default())?;
    for path in judges.iter_mut().filter_map(|judge| judge.compiler.as_mut()) {
        *path = workspace.root.join(&path);
    }
    Ok(judges)
}

fn changed(mut judges: Vec<Profile>, changes: BTreeMap<String, Settings>) -> Result<Vec<Profile>> {
    for (name, settings) in changes {
        match judges.iter_mut().find(|judge| judge.is_named(&name)) {
            Some(judge) => *judge = settings.apply(judge.clone())?,
            None => judges.push(settings.apply(Profile::cautious(&name))?),
        }
    }
    Ok(judges)
}

/// The judge that was `typed`, or else the puzzle's, the workspace's, or Nowcoder.
pub fn profile(
    typed: Option<&str>,
    workspace: Option<&Workspace>,
    puzzle: Option<&Puzzle>,
) -> Result<Profile> {
    let judges = all(workspace)?;
    let usual = workspace.map(|it| it.setting::<String>("judge")).transpose()?.flatten();
    let name = typed.or(puzzle.and_then(|puzzle| puzzle.config.judge.as_deref()));
    let name = name.or(usual.as_deref()).unwrap_or(DEFAULT).trim();
    if let Some(found) = judges.iter().find(|judge| judge.is_named(name)) {
        return Ok(found.clone());
    }
    let names: Vec<&str> = judges.iter().map(|judge| judge.name.as_str()).collect();
    let help = match nearest(name, names.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!(
            "use one of {}, or add [workspace.metadata.spar.judges.{name}] to Cargo.toml",
            names.join(", ")
        ),
    };
    bail!(Diagnostic::new(format!("there is no judge `{name}`")).help(help))
}
