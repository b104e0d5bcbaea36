//! The `judges` command.

use std::io::IsTerminal;

use anyhow::Result;

use crate::report;
use puzzle::Workspace;
use puzzle::judges::probe::{self, Findings};
use puzzle::judges::{self, Profile};
use puzzle::verdict::Status;
use support::clipboard;
use support::diagnostic::{Diagnostic, nearest};

/// Show what is known of each judge, or find out what compiler one really has
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  spar judges\n  spar judges probe --copy\n  \
    spar judges learn nowcoder \"rustc=1.44 edition=2018 ...\"")]
pub(super) struct Args {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Give a small program to run in the judge's custom-test box
    Probe {
        /// Copy it to the clipboard
        #[arg(short, long)]
        copy: bool,
    },
    /// Store the line that the probe printed as a judge's profile
    Learn {
        /// A judge that `spar judges` lists, or a new one
        name: String,
        /// What the probe printed
        #[arg(required = true)]
        line: Vec<String>,
    },
}

pub(super) fn run(args: Args) -> Result<Status> {
    match args.action {
        None => list()?,
        Some(Action::Probe { copy }) => give_probe(copy)?,
        Some(Action::Learn { name, line }) => learn(name.trim(), &line.join(" "))?,
    }
    Ok(Status::Passed)
}

fn list() -> Result<()> {
    let workspace = Workspace::find().ok();
    let usual = judges::profile(None, workspace.as_ref(), None).ok();
    report::judges::table(&judges::all(workspace.as_ref())?, usual.as_ref());
    Ok(())
}

fn give_probe(copy: bool) -> Result<()> {
    report::reserve_stdout();
    if !(copy && std::io::stdout().is_terminal()) {
        report::data(probe::SOURCE.as_bytes())?;
    }
    if copy {
        clipboard::copy(probe::SOURCE)?;
    }
    report::judges::probe_steps(copy);
    Ok(())
}

fn learn(name: &str, line: &str) -> Result<()> {
    if name.is_empty() || name.contains('=') {
        let help = "run `spar judges learn NAME LINE`, with a name such as nowcoder";
        return Err(Diagnostic::new("the judge's name is missing").help(help).into());
    }
    let findings = Findings::read(line)?;
    let workspace = Workspace::find()?;
    let all = judges::all(Some(&workspace))?;
    let known = all.iter().find(|judge| judge.is_named(name));
    findings.store(&workspace, known.unwrap_or(&Profile::cautious(name)))?;
    report::judges::learned(&judges::profile(Some(name), Some(&workspace), None)?);
    if known.is_none() {
        report::judges::added(name, nearest(name, all.iter().map(|judge| judge.name.as_str())));
    }
    Ok(())
}
