//! What a new process does before it becomes the program.

use std::ffi::{CString, OsStr, c_char};
use std::fs::File;
use std::io::Read;
use std::os::fd::RawFd;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::{env, io, iter, ptr};

use libc::pid_t;

use super::{max_stack, os};
use crate::process::{Program, mach_o};

/// Everything is prepared beforehand, because the new process must not allocate.
pub(super) struct Launch {
    path: CString,
    _words: Vec<CString>,
    argv: Vec<*const c_char>,
    /// Its stdin, stdout and stderr, if not ours.
    pub streams: Option<[RawFd; 3]>,
    /// The process group to join; 0 for a new one.
    pub group: pid_t,
    stack: u64,
    pub traced: bool,
}

impl Launch {
    pub(super) fn new(program: &Program, stack: u64) -> io::Result<Launch> {
        let words = iter::once(program.path.as_os_str()).chain(program.args.iter().map(|a| &**a));
        let words = words.map(c_string).collect::<io::Result<Vec<_>>>()?;
        Ok(Launch {
            path: locate(&program.path)?,
            argv: words.iter().map(|word| word.as_ptr()).chain([ptr::null()]).collect(),
            _words: words,
            streams: None,
            group: 0,
            // macOS wants whole pages.
            stack: stack.min(1 << 40).next_multiple_of(16 * 1024).min(max_stack()),
            traced: false,
        })
    }

    /// The stack that the program will really have.
    pub(super) fn stack_in_force(&self) -> u64 {
        let linked = || {
            let (file, mut start) = (File::open(self.path.to_str().ok()?).ok()?, Vec::new());
            file.take(16 * 1024).read_to_end(&mut start).ok()?;
            mach_o::linked_stack(&start)
        };
        cfg!(target_os = "macos").then(linked).flatten().unwrap_or(self.stack)
    }

    /// Becomes the program, or returns the error number.
    ///
    /// # Safety
    /// Only for a process that was just forked, and that exits if this returns.
    pub(super) unsafe fn exec(&self) -> i32 {
        // SAFETY: all of these may be called between fork and exec, and `argv` ends with null.
        unsafe {
            libc::setpgid(0, self.group);
            for (target, &source) in (0..).zip(self.streams.iter().flatten()) {
                libc::dup2(source, target);
            }
            let mut stack = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
            libc::getrlimit(libc::RLIMIT_STACK, &mut stack);
            stack.rlim_cur = self.stack as _;
            libc::setrlimit(libc::RLIMIT_STACK, &stack);
            // Rust's runtime ignores this signal, and that would be inherited.
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            os::before_exec(self.traced);
            libc::execv(self.path.as_ptr(), self.argv.as_ptr());
        }
        io::Error::last_os_error().raw_os_error().unwrap_or(libc::EINVAL)
    }
}

/// `execvp` would search too, but it hands a file that is no program to the shell.
fn locate(program: &Path) -> io::Result<CString> {
    if program.as_os_str().as_bytes().contains(&b'/') {
        return c_string(program.as_os_str());
    }
    for folder in env::split_paths(&env::var_os("PATH").unwrap_or("/usr/bin:/bin".into())) {
        let candidate = folder.join(program);
        let path = c_string(candidate.as_os_str())?;
        // SAFETY: the string ends with a zero.
        if unsafe { libc::access(path.as_ptr(), libc::X_OK) } == 0 && candidate.is_file() {
            return Ok(path);
        }
    }
    Err(io::ErrorKind::NotFound.into())
}

fn c_string(text: &OsStr) -> io::Result<CString> {
    Ok(CString::new(text.as_bytes())?)
}
