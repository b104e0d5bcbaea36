//! The `import` command.

use crate::verdict::Status;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> anyhow::Result<Status> {
    anyhow::bail!("`import` is not built yet")
}
