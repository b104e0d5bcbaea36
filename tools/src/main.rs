//! The `spar` program: the command line, practice contests, and everything that is printed.
//!
//! Its interface is the command line. The other work is in `crates`; see `docs/architecture.md`.

mod cli;
mod contest;
mod report;

fn main() -> std::process::ExitCode {
    cli::main()
}
