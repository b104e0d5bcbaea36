//! All that differs between systems, and the only `unsafe` code. Each system provides:
//!
//! - `Host`, which starts, waits for, samples and finishes a `Child` with all its descendants;
//! - `Channel`, which starts a launcher and carries messages to and from it;
//! - the few functions named below.

#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod system;

use std::fs::File;
use std::io::{self, Read, Write};
use std::time::Duration;

pub(super) use system::{Channel, Child, Host, catch_ctrl_c, own_executable, pipe, saw_ctrl_c};
pub use system::{max_stack, with_stack};

use super::Ending;
use super::capture::Clip;

/// Where a program reads and writes. Its stderr is captured.
pub(super) struct Streams<'a> {
    pub stdin: &'a File,
    pub stdout: &'a File,
    /// Watch for a crash as a debugger would, to tell whether the stack overflowed.
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    pub traced: bool,
}

/// What a running program and its descendants have used so far.
#[derive(Default)]
pub(super) struct Usage {
    pub cpu: Duration,
    pub memory: u64,
    /// Some process wants a processor. False where the system does not say.
    pub runnable: bool,
}

/// What is known once a program and its descendants are gone.
pub(super) struct Remains {
    pub ending: Ending,
    pub cpu: Duration,
    pub memory: u64,
    pub stack: Option<u64>,
    pub stderr: Clip,
}

fn write_message(to: &mut impl Write, message: &[u8]) -> io::Result<()> {
    to.write_all(&[&(message.len() as u32).to_le_bytes(), message].concat())
}

fn read_message(from: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut length = [0; 4];
    from.read_exact(&mut length)?;
    let mut message = vec![0; u32::from_le_bytes(length) as usize];
    from.read_exact(&mut message)?;
    Ok(message)
}
