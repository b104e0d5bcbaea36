//! The `input` command.

use anyhow::{Result, ensure};

use super::shared;
use crate::report;
use puzzle::scaffold;
use puzzle::verdict::Status;

/// Rewrite the `input!` block of a solution from the puzzle's input description
#[derive(clap::Args)]
#[command(after_help = "Example:\n  spar input boats    (after correcting `input` in puzzle.toml)")]
pub(super) struct Args {
    /// The puzzle [default: the one whose folder you are in, or that was saved last]
    #[arg(add = shared::puzzle_names())]
    puzzle: Option<String>,
}

pub(super) fn run(args: Args) -> Result<Status> {
    let puzzle = shared::puzzle(&shared::workspace()?, args.puzzle.as_deref())?;
    ensure!(
        !puzzle.config.is_method,
        "`{}` is a core-code puzzle, which reads no input",
        puzzle.name
    );
    ensure!(
        !puzzle.config.interactive && puzzle.interactor.is_none(),
        "`{}` is interactive, so its description is of what the interactor reads",
        puzzle.name
    );
    let description = puzzle.description(None)?.ok_or_else(|| puzzle.lacks_description())?;
    for (path, outcome) in scaffold::rewrite_input(&puzzle, &description)? {
        report::import::rewritten(&path, &outcome);
    }
    Ok(Status::Passed)
}
