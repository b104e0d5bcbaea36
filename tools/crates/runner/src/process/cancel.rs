//! Asks running programs to stop, from another thread or from Ctrl-C.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::platform;

/// Clones share one switch, which stays on once it is on.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    cancelled: Arc<AtomicBool>,
    follows_ctrl_c: bool,
}

impl Cancel {
    /// Kills the programs of every runner that has this switch. Their runs, and all later ones,
    /// give [`io::ErrorKind::Interrupted`].
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed) || self.follows_ctrl_c && platform::saw_ctrl_c()
    }
}

/// Makes the first Ctrl-C cancel instead of ending the tool. A second one still ends it.
pub fn cancel_on_ctrl_c() -> Cancel {
    platform::catch_ctrl_c();
    Cancel { follows_ctrl_c: true, ..Cancel::default() }
}

pub(super) fn interrupted() -> io::Error {
    io::Error::new(io::ErrorKind::Interrupted, "the run was cancelled")
}
