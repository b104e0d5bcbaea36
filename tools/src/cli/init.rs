//! The `init` command.

use std::path::PathBuf;

use crate::report;
use puzzle::verdict::Status;

/// Make a new workspace
#[derive(clap::Args)]
#[command(after_help = "Example:\n  spar init my-puzzles\n  spar init my-puzzles --examples")]
pub(super) struct Args {
    /// The folder to make it in
    dir: PathBuf,
    /// Start with spar's own puzzles, and their sets `weekly-round` and `written-exam`
    #[arg(long)]
    examples: bool,
    /// Practise for written exams: solutions use std only, and must compile on the judge as typed
    #[arg(long)]
    exam: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<Status> {
    let workspace = puzzle::init(&args.dir, args.examples)?;
    if args.exam {
        workspace.use_for_exams()?;
    }
    super::judges::offer_compiler(&puzzle::judges::profile(None, Some(&workspace), None)?);
    report::list::new_workspace(&args.dir, args.examples, args.exam);
    Ok(Status::Passed)
}
