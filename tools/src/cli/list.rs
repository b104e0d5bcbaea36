//! The `list` command.

use anyhow::Result;

use super::shared;
use crate::report;
use puzzle::verdict::Status;

/// Show the puzzles
#[derive(clap::Args)]
#[command(after_help = "Example:\n  spar list")]
pub(super) struct Args {
    /// Put one JSON object on stdout
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Result<Status> {
    let workspace = shared::workspace()?;
    let (mut puzzles, mut errors) = (Vec::new(), Vec::new());
    for name in workspace.names()? {
        match workspace.puzzle(&name).and_then(|it| Ok((it.stored_tests()?.tests.len(), it))) {
            Ok((tests, puzzle)) => puzzles.push((puzzle, tests)),
            Err(error) => errors.push(error),
        }
    }
    match args.json {
        true => report::json(&report::list::json(&puzzles))?,
        false => report::list::puzzles(&puzzles),
    }
    errors.iter().for_each(|error| report::error(&error.into()));
    Ok(if errors.is_empty() { Status::Passed } else { Status::Unjudged })
}
