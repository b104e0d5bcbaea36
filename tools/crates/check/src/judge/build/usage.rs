//! Tells whoever clears derived files that they are in use, and how much they have grown.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};

use puzzle::Workspace;

/// A lock that many readers share, or that one writer holds.
pub struct Lease(File);

impl Lease {
    /// Holds nothing yet. What it comes to hold, it holds until it is dropped.
    pub fn on(workspace: &Workspace, what: &str) -> Result<Self> {
        let folder = workspace.locks();
        let path = folder.join(format!("{what}.lease"));
        let open =
            || File::options().create(true).truncate(false).read(true).write(true).open(&path);
        let file = open().or_else(|_| fs::create_dir_all(&folder).and_then(|()| open()));
        file.map(Self).with_context(|| format!("cannot lock {}", path.display()))
    }

    /// Every command shares this one while it uses anything derived.
    pub(crate) fn on_everything(workspace: &Workspace) -> Result<Self> {
        Self::on(workspace, "everything")
    }

    pub fn shared(self) -> Result<Self> {
        self.0.lock_shared().context("cannot wait for another command")?;
        Ok(self)
    }

    /// Calls `waiting` first if another command is in the way.
    pub fn alone(self, waiting: impl FnOnce()) -> Result<Self> {
        if self.0.try_lock().is_err() {
            waiting();
            self.0.lock().context("cannot wait for another command")?;
        }
        Ok(self)
    }

    pub(crate) fn alone_at_once(self) -> Option<Self> {
        self.0.try_lock().is_ok().then_some(self)
    }
}

/// The folder of all units.
pub fn builds(workspace: &Workspace) -> PathBuf {
    workspace.cache().join("build")
}

fn tally(workspace: &Workspace) -> PathBuf {
    workspace.cache().join("grown")
}

/// Measuring everything would slow each command, so those that write keep a tally.
pub(crate) fn add_growth(workspace: &Workspace, bytes: u64) {
    let file = File::options().create(true).append(true).open(tally(workspace));
    let _ = file.and_then(|mut file| file.write_all(format!("{bytes}\n").as_bytes()));
}

/// Roughly how many bytes were added since [`forget_growth`].
pub fn growth(workspace: &Workspace) -> u64 {
    let tally = fs::read_to_string(tally(workspace)).unwrap_or_default();
    tally.lines().filter_map(|line| line.parse().ok()).fold(0, u64::saturating_add)
}

pub(crate) fn forget_growth(workspace: &Workspace) {
    let _ = fs::remove_file(tally(workspace));
}
