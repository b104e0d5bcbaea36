//! The `listen` command.

use crate::verdict::Status;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> anyhow::Result<Status> {
    anyhow::bail!("`listen` is not built yet")
}
