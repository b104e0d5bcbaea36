//! The `clean` command.

use anyhow::Result;

use super::shared;
use crate::report::{self, Bar};
use check::disk;
use puzzle::verdict::Status;

/// Remove the builds and generated tests, which are made again when needed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  spar clean")]
pub(super) struct Args {}

pub(super) fn run(_: Args) -> Result<Status> {
    report::check::cleaned(&disk::clean(&shared::workspace()?, &Bar)?);
    Ok(Status::Passed)
}
