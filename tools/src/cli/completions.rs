//! The `completions` command.

use anyhow::{Context, Result};
use clap_complete::env::Shells;

use crate::report;
use puzzle::verdict::Status;

/// The shell's script calls `spar` with this variable set, so puzzle names are always current.
pub(super) const VARIABLE: &str = "SPAR_COMPLETE";

/// Print the script that completes commands, flags and puzzle names in your shell
#[derive(clap::Args)]
#[command(after_help = "Examples, for the shell's start-up file:\n  \
    source <(spar completions bash)\n  \
    spar completions fish | source\n  \
    spar completions powershell | Out-String | Invoke-Expression")]
pub(super) struct Args {
    #[arg(value_parser = ["bash", "elvish", "fish", "powershell", "zsh"])]
    shell: String,
}

pub(super) fn run(args: Args) -> Result<Status> {
    let shells = Shells::builtins();
    let shell = shells.completer(&args.shell).context("that shell has no completions")?;
    let mut script = Vec::new();
    shell.write_registration(VARIABLE, "spar", "spar", "spar", &mut script)?;
    report::data(&script)?;
    Ok(Status::Passed)
}
