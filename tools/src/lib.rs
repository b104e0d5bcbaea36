//! The `spar` program. Its interface is the command line; see `docs/architecture.md`.
//!
//! Each group of modules imports only from the groups above it.

pub mod diagnostic;
pub mod files;
pub mod pairing;
pub mod progress;
pub mod text;
pub mod units;
pub mod verdict;

pub mod clipboard;
pub mod compare;
pub mod literal;
pub mod process;

pub mod bundle;
pub mod method;
pub mod spec;

pub mod import;

pub mod workspace;

pub mod build;

pub mod judge;

pub mod check;

pub mod export;
pub mod listen;
pub mod scaffold;
pub mod stress;
pub mod watch;

pub mod contest;

pub mod report;

mod cli;

pub use cli::main;
