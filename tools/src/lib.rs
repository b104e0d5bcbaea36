//! The `spar` program. Its interface is the command line; see `docs/architecture.md`.
//!
//! Each group of modules imports only from the groups above it.

mod diagnostic;
mod files;
mod pairing;
mod progress;
mod text;
mod units;
mod verdict;

mod clipboard;
mod compare;
mod literal;
mod process;

mod bundle;
mod method;
mod spec;

mod import;

mod workspace;

mod build;

mod judge;

mod check;

mod export;
mod listen;
mod scaffold;
mod stress;
mod watch;

mod contest;

mod report;

mod cli;

pub use cli::main;
