//! Starts programs, waits for them, and leaves none of their processes behind.

use std::fs::File;
use std::io::{self, Read};
use std::os::windows::io::{AsRawHandle, RawHandle};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, WaitForMultipleObjects,
};

use super::super::{Remains, Streams, Usage};
use super::job::Job;
use super::stack::Stacks;
use super::{console, pipe};
use crate::process::capture::Clip;
use crate::process::{Caps, Ending, Program};
use support::files;

#[link(name = "ntdll")]
unsafe extern "system" {
    /// `ResumeThread` needs a handle that the standard library keeps to itself.
    fn NtResumeProcess(process: RawHandle) -> i32;
}

pub(crate) struct Host {
    stacks: Stacks,
}

pub(crate) struct Child {
    process: process::Child,
    job: Job,
    stack: Option<u64>,
    stderr: Option<JoinHandle<Clip>>,
}

impl Host {
    pub(crate) fn new(scratch: &Path) -> io::Result<Host> {
        console::listen();
        // SAFETY: this takes only a number. Programs inherit the mode, and so crash with no dialog.
        unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
        Ok(Host { stacks: Stacks::new(scratch) })
    }

    pub(crate) fn told_to_quit(&self) -> bool {
        console::told_to_quit()
    }

    /// A stack overflow has an exit status of its own here.
    pub(crate) fn tracing_could_explain_last_crash(&self) -> bool {
        false
    }

    pub(crate) fn start(
        &mut self,
        program: &Program,
        limits: &Caps,
        streams: Option<Streams>,
    ) -> io::Result<Child> {
        let (mut command, stack) = self.stacks.command(program, limits.stack);
        // It must not start anything before it is in the job.
        command.args(&program.args).creation_flags(CREATE_SUSPENDED);
        let mut stderr = None;
        if let Some(Streams { stdin, stdout, .. }) = streams {
            let (ours, theirs) = pipe()?;
            command.stdin(stdin.try_clone()?).stdout(stdout.try_clone()?).stderr(theirs);
            // In a group of its own it gets no Ctrl-C, which would look like a crash.
            command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP);
            stderr = Some(thread::Builder::new().spawn(|| clip(ours))?);
        }
        let mut process = files::retry(|| command.spawn())?;
        let job = Job::around(process.as_raw_handle(), process.id()).inspect_err(|_| {
            let _ = process.kill();
        })?;
        // SAFETY: the handle is open.
        match unsafe { NtResumeProcess(process.as_raw_handle()) } {
            0.. => Ok(Child { process, job, stack, stderr }),
            status => Err(io::Error::other(format!("Windows refused with status {status:#X}"))),
        }
    }

    pub(crate) fn pause(&mut self, children: &mut [&mut Child], timeout: Duration) {
        let handles: Vec<_> = children.iter().map(|child| child.process.as_raw_handle()).collect();
        let milliseconds = timeout.as_micros().div_ceil(1000) as u32;
        // SAFETY: the pointer and the length are those of one vector of open handles.
        unsafe { WaitForMultipleObjects(handles.len() as u32, handles.as_ptr(), 0, milliseconds) };
    }

    pub(crate) fn has_ended(&mut self, child: &mut Child) -> bool {
        !matches!(child.process.try_wait(), Ok(None))
    }

    pub(crate) fn sample(&mut self, child: &mut Child) -> Usage {
        Usage { cpu: child.job.cpu(), memory: child.job.memory(), runnable: false }
    }

    pub(crate) fn finish(&mut self, mut child: Child) -> Remains {
        child.job.end();
        let status = child.process.wait().ok().and_then(|status| status.code());
        Remains {
            ending: ending(status.unwrap_or(1)),
            cpu: child.job.cpu(),
            memory: child.job.memory(),
            stack: child.stack,
            stderr: child.stderr.and_then(|reader| reader.join().ok()).unwrap_or_default(),
        }
    }
}

fn clip(mut stream: File) -> Clip {
    let (mut clip, mut buffer) = (Clip::default(), [0; 16 * 1024]);
    while let Ok(length @ 1..) = stream.read(&mut buffer) {
        clip.push(&buffer[..length]);
    }
    clip
}

/// A crash ends a process with the NTSTATUS of its exception.
fn ending(status: i32) -> Ending {
    let known = match status as u32 {
        0xC000_00FD => return Ending::StackOverflow,
        0x8000_0003 => "STATUS_BREAKPOINT (trap)",
        0xC000_0005 => "STATUS_ACCESS_VIOLATION (invalid memory access)",
        0xC000_0017 => "STATUS_NO_MEMORY (out of memory)",
        0xC000_001D => "STATUS_ILLEGAL_INSTRUCTION (illegal instruction)",
        0xC000_007B => "STATUS_INVALID_IMAGE_FORMAT (a DLL is for another processor)",
        0xC000_0094 => "STATUS_INTEGER_DIVIDE_BY_ZERO (division by zero)",
        0xC000_0095 => "STATUS_INTEGER_OVERFLOW (overflow in a division)",
        0xC000_0135 => "STATUS_DLL_NOT_FOUND (a DLL that it needs is not on PATH)",
        0xC000_0139 => "STATUS_ENTRYPOINT_NOT_FOUND (a DLL on PATH is the wrong version)",
        0xC000_013A => "STATUS_CONTROL_C_EXIT (interrupted)",
        0xC000_0374 => "STATUS_HEAP_CORRUPTION (wrote outside an allocation)",
        0xC000_0409 => "STATUS_STACK_BUFFER_OVERRUN (aborted)",
        0xE06D_7363 => "an uncaught C++ exception",
        code @ 0xC000_0000..=0xC000_FFFF => return Ending::Crashed(format!("exception {code:#X}")),
        _ => return Ending::Exited(status),
    };
    Ending::Crashed(known.to_owned())
}
