//! Windows. Each program runs in a Job Object, which holds everything that it starts.

mod channel;
mod console;
mod host;
mod job;
mod stack;

use std::fs::File;
use std::os::windows::io::FromRawHandle;
use std::{io, ptr};

pub(crate) use channel::Channel;
pub(crate) use console::{catch_ctrl_c, saw_ctrl_c};
pub(crate) use host::{Child, Host};
pub use stack::with_stack;
pub(crate) use std::env::current_exe as own_executable;
use windows_sys::Win32::System::Pipes::CreatePipe;

/// Any size can be written into an executable.
pub fn max_stack() -> u64 {
    u64::MAX
}

/// The reading end and the writing end. It holds as much as on Linux; the default is only 4 KB.
pub(crate) fn pipe() -> io::Result<(File, File)> {
    let (mut reader, mut writer) = (ptr::null_mut(), ptr::null_mut());
    // SAFETY: on success both handles are new, and ours alone.
    unsafe {
        succeeded(CreatePipe(&mut reader, &mut writer, ptr::null(), 64 * 1024))?;
        Ok((File::from_raw_handle(reader), File::from_raw_handle(writer)))
    }
}

fn succeeded(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
