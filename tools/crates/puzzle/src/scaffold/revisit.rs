//! Adds a statement to a puzzle that came without one, as those from `listen` do.

use anyhow::Result;

use super::blocks::{self, Rewrite};
use super::{settings, template};
use crate::draft::Draft;
use crate::{Puzzle, Workspace};
use description::Description;
use support::files;

/// The puzzle that has this statement's samples and no statement.
pub(super) fn find(
    workspace: &Workspace,
    draft: &Draft,
    name: Option<&str>,
) -> Result<Option<Puzzle>> {
    let words = |samples: &[(String, String)]| -> Vec<String> {
        let texts = samples.iter().flat_map(|(input, answer)| [input, answer]);
        texts.flat_map(|text| text.split_whitespace()).map(String::from).collect()
    };
    if draft.statement.is_none() || draft.tests.is_empty() || !draft.hidden.is_empty() {
        return Ok(None);
    }
    let wanted = words(&draft.samples());
    let mut names = workspace.names()?;
    names.retain(|own| name.is_none_or(|name| own.eq_ignore_ascii_case(name)));
    names.retain(|own| {
        !crate::is_attempt(own) && !workspace.problems().join(own).join("README.md").exists()
    });
    let mut found: Vec<_> = names.iter().filter_map(|name| workspace.puzzle(name).ok()).collect();
    found.retain(|puzzle| template::stored_samples(puzzle).is_ok_and(|own| words(&own) == wanted));
    // The easy and hard versions of a problem can share their samples.
    found.retain(|puzzle| match (&puzzle.config.title, &draft.title) {
        (Some(own), Some(title)) if name.is_none() => own.contains(title) || title.contains(own),
        _ => true,
    });
    Ok(found.pop().filter(|_| found.is_empty()))
}

/// Says whether the solution's `input!` block was rewritten.
pub(super) fn complete(puzzle: &Puzzle, draft: &Draft) -> Result<bool> {
    let mut present = puzzle.config_source.clone();
    if puzzle.config.input.is_none() {
        present = settings::with_input(&present, draft, &template::stored_samples(puzzle)?);
    }
    let merged = settings::with_missing_keys(&present, &settings::puzzle_toml(draft, None));
    merged.map_or(Ok(()), |merged| files::edit(&puzzle.config_path, &merged))?;
    files::create(&puzzle.folder.join("README.md"), settings::readme(draft).unwrap_or_default())?;
    let reading = draft
        .reading
        .as_ref()
        .filter(|it| it.has_shape && puzzle.config.input.is_none() && !draft.core_code);
    let Some(description) = reading.and_then(|it| Description::parse(&it.description).ok()) else {
        return Ok(false);
    };
    Ok(blocks::rewrite(puzzle, &description)?.first().is_some_and(|(_, it)| *it == Rewrite::Done))
}
