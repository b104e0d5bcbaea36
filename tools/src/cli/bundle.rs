//! The `bundle` command.

use crate::verdict::Status;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> anyhow::Result<Status> {
    anyhow::bail!("`bundle` is not built yet")
}
