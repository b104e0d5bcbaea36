//! Turns the command line into one job, and its outcome into the exit status.

mod bundle;
mod check;
mod clean;
mod completions;
mod contest;
mod generate;
mod import;
mod init;
mod input;
mod judge;
mod judges;
mod list;
mod listen;
mod new;
mod run;
mod shared;
mod stress;

use std::process::ExitCode;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::CompleteEnv;

use crate::report;
use puzzle::verdict::Status;
use support::diagnostic::Diagnostic;

/// Check, stress, bundle and practise online-judge solutions written in Rust
#[derive(Parser)]
#[command(name = "spar", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Example, after copying a problem's page:
  spar import --name boats
  spar check boats
  spar bundle boats --copy

Exit status: 0, nothing failed; 1, a solution failed; 2, something could not be judged.";

#[derive(Subcommand)]
enum Command {
    Check(check::Args),
    Run(run::Args),
    Stress(stress::Args),
    Bundle(bundle::Args),
    Import(import::Args),
    Listen(listen::Args),
    New(new::Args),
    Input(input::Args),
    Gen(generate::Args),
    List(list::Args),
    Judge(judge::Args),
    Judges(judges::Args),
    Contest(contest::Args),
    Clean(clean::Args),
    Init(init::Args),
    Completions(completions::Args),
}

pub(crate) fn main() -> ExitCode {
    runner::process::serve_if_launcher();
    CompleteEnv::with_factory(Cli::command).var(completions::VARIABLE).complete();
    let matches = Cli::command().get_matches();
    let wants_json = wants_json(&matches);
    if wants_json {
        report::reserve_stdout();
    }
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let status = dispatch(cli.command).unwrap_or_else(|error| {
        let error = Diagnostic::from(&error);
        report::error(&error);
        if wants_json {
            report::json_error(matches.subcommand_name().unwrap_or_default(), &error);
        }
        Status::Unjudged
    });
    report::finish();
    ExitCode::from(status as u8)
}

fn wants_json(matches: &ArgMatches) -> bool {
    matches!(matches.try_get_one("json"), Ok(Some(true)))
        || matches.subcommand().is_some_and(|(_, inner)| wants_json(inner))
}

fn dispatch(command: Command) -> anyhow::Result<Status> {
    match command {
        Command::Check(args) => check::run(args),
        Command::Run(args) => run::run(args),
        Command::Stress(args) => stress::run(args),
        Command::Bundle(args) => bundle::run(args),
        Command::Import(args) => import::run(args),
        Command::Listen(args) => listen::run(args),
        Command::New(args) => new::run(args),
        Command::Input(args) => input::run(args),
        Command::Gen(args) => generate::run(args),
        Command::List(args) => list::run(args),
        Command::Judge(args) => judge::run(args),
        Command::Judges(args) => judges::run(args),
        Command::Contest(args) => contest::run(args),
        Command::Clean(args) => clean::run(args),
        Command::Init(args) => init::run(args),
        Command::Completions(args) => completions::run(args),
    }
}
