//! Linux and macOS. What the two do not share is in `linux` and `macos`.

mod channel;
mod host;
mod launch;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod os;
mod signals;

use std::fs::File;
use std::io;
use std::os::fd::{OwnedFd, RawFd};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub(crate) use channel::Channel;
pub(crate) use host::{Child, Host};
use libc::pid_t;
pub(crate) use os::own_executable;
pub(crate) use signals::{catch_ctrl_c, saw_ctrl_c};

/// A process that a program is, or has started.
struct Member {
    pid: pid_t,
    parent: pid_t,
    group: pid_t,
    /// With that of the children it has waited for.
    cpu: Duration,
    memory: u64,
    runnable: bool,
}

/// Here the stack is set as a program starts, so the executable serves as it is.
pub fn with_stack(executable: &Path, _bytes: u64, _cache: &Path) -> io::Result<PathBuf> {
    Ok(executable.to_owned())
}

/// The largest stack that a program can be given as it starts.
pub fn max_stack() -> u64 {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: the pointer is to a live value.
    unsafe { libc::getrlimit(libc::RLIMIT_STACK, &mut limit) };
    limit.rlim_max as _
}

/// The reading end and the writing end.
pub(crate) fn pipe() -> io::Result<(File, File)> {
    let (reader, writer) = io::pipe()?;
    Ok((OwnedFd::from(reader).into(), OwnedFd::from(writer).into()))
}

/// Waits until one of the descriptors can be read or is closed, and says which. A signal may
/// end the wait early. Negative descriptors are skipped.
fn readable(descriptors: impl IntoIterator<Item = RawFd>, timeout: Duration) -> Vec<bool> {
    let watch = |fd| libc::pollfd { fd, events: libc::POLLIN, revents: 0 };
    let mut watched: Vec<_> = descriptors.into_iter().map(watch).collect();
    let milliseconds = timeout.as_micros().div_ceil(1000) as i32;
    // SAFETY: the pointer and the length are those of one vector.
    unsafe { libc::poll(watched.as_mut_ptr(), watched.len() as _, milliseconds) };
    watched.iter().map(|watch| watch.revents != 0).collect()
}

fn never_block(descriptor: RawFd) {
    // SAFETY: this takes only numbers.
    unsafe { libc::fcntl(descriptor, libc::F_SETFL, libc::O_NONBLOCK) };
}
