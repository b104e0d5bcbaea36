//! Turns the command line into one job, and its outcome into the exit status.

mod bundle;
mod contest;
mod import;
mod listen;
mod new;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::report;
use crate::verdict::Status;

/// Check, stress, bundle and practise online-judge solutions written in Rust
#[derive(Parser)]
#[command(name = "spar", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Bundle(bundle::Args),
    New(new::Args),
    Import(import::Args),
    Listen(listen::Args),
    Contest(contest::Args),
}

pub fn main() -> ExitCode {
    crate::process::serve_if_launcher();
    let outcome = match Cli::parse().command {
        Command::Bundle(args) => bundle::run(args),
        Command::New(args) => new::run(args),
        Command::Import(args) => import::run(args),
        Command::Listen(args) => listen::run(args),
        Command::Contest(args) => contest::run(args),
    };
    let status = outcome.unwrap_or_else(|error| {
        report::error(&(&error).into());
        Status::Unjudged
    });
    ExitCode::from(status as u8)
}
