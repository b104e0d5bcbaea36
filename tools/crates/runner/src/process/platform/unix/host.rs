//! Starts programs, waits for them, and leaves none of their processes behind.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::AsRawFd;
use std::path::Path;
use std::time::Duration;
use std::{mem, process};

use libc::{c_int, pid_t};

use super::super::{Remains, Streams, Usage};
use super::launch::Launch;
use super::os::{self, Census, Footprint};
use super::{Member, never_block, pipe, readable, signals};
use crate::process::capture::Clip;
use crate::process::{Caps, Ending, Program};
use support::units::MB;

pub(crate) struct Host {
    /// Readable when a child has changed state.
    bell: File,
    census: Census,
    footprint: Footprint,
    /// The programs that are not yet finished.
    leaders: Vec<pid_t>,
    tool_group: pid_t,
    last_crash_unexplained: bool,
}

pub(crate) struct Child {
    pid: pid_t,
    status: Option<c_int>,
    stack: u64,
    /// Known only if it crashed while traced.
    overflowed: Option<bool>,
    cpu: Duration,
    memory: u64,
    stderr_pipe: Option<File>,
    stderr: Clip,
}

impl Host {
    pub(crate) fn new(_scratch: &Path) -> io::Result<Host> {
        let bell = signals::listen()?;
        // SAFETY: these take only numbers and a pointer to a live value.
        let tool_group = unsafe {
            libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 });
            libc::getpgid(libc::getppid())
        };
        os::become_launcher();
        Ok(Host {
            bell,
            census: Census::default(),
            footprint: Footprint::new(),
            leaders: Vec::new(),
            tool_group,
            last_crash_unexplained: false,
        })
    }

    pub(crate) fn told_to_quit(&self) -> bool {
        signals::told_to_quit()
    }

    pub(crate) fn tracing_could_explain_last_crash(&self) -> bool {
        os::CAN_TRACE && self.last_crash_unexplained
    }

    pub(crate) fn start(
        &mut self,
        program: &Program,
        limits: &Caps,
        streams: Option<Streams>,
    ) -> io::Result<Child> {
        let mut launch = Launch::new(program, limits.stack)?;
        let stderr = streams.as_ref().map(|_| pipe()).transpose()?;
        if let Some((Streams { stdin, stdout, traced }, (ours, theirs))) =
            streams.zip(stderr.as_ref())
        {
            never_block(ours.as_raw_fd());
            launch.streams = Some([stdin, stdout, theirs].map(File::as_raw_fd));
            launch.traced = traced;
        } else {
            // Only the terminal's foreground group may read from it.
            launch.group = self.tool_group;
        }
        let stack = launch.stack_in_force();
        self.footprint.shrink();
        let pid = os::spawn(launch)?;
        self.leaders.push(pid);
        Ok(Child {
            pid,
            status: None,
            stack,
            overflowed: None,
            cpu: Duration::ZERO,
            memory: 0,
            stderr_pipe: stderr.map(|(ours, _)| ours),
            stderr: Clip::default(),
        })
    }

    pub(crate) fn pause(&mut self, children: &mut [&mut Child], timeout: Duration) {
        let pipes = children.iter().map(|c| c.stderr_pipe.as_ref().map_or(-1, File::as_raw_fd));
        let ready = readable(pipes.chain([self.bell.as_raw_fd()]), timeout);
        let _ = self.bell.read(&mut [0; 256]);
        for (child, _) in children.iter_mut().zip(ready).filter(|(_, ready)| *ready) {
            child.read_stderr();
        }
    }

    pub(crate) fn has_ended(&mut self, child: &mut Child) -> bool {
        child.reap(libc::WNOHANG);
        child.status.is_some()
    }

    pub(crate) fn sample(&mut self, child: &mut Child) -> Usage {
        let family = self.family(child.pid);
        Usage {
            cpu: family.iter().map(|member| member.cpu).sum(),
            memory: os::memory_of(&family),
            runnable: family.iter().any(|member| member.runnable),
        }
    }

    pub(crate) fn finish(&mut self, mut child: Child) -> Remains {
        while child.status.is_none() {
            // Look first: on macOS a parent is the only trail to its children.
            self.family(child.pid);
            kill(-child.pid);
            if !kill(child.pid) && !self.has_ended(&mut child) {
                break;
            }
            child.reap(0);
        }
        self.sweep(&mut child);
        self.leaders.retain(|&leader| leader != child.pid);
        // A pipe holds 1 MB at most; the bound is for a writer that we could not kill.
        (0..64).take_while(|_| child.read_stderr()).for_each(drop);

        let status = child.status.unwrap_or(libc::SIGKILL);
        let segfault = libc::WIFSIGNALED(status) && libc::WTERMSIG(status) == libc::SIGSEGV;
        self.last_crash_unexplained = segfault && child.overflowed.is_none();
        // Untraced, a crash with just about a stack's worth of memory is the best sign there is.
        let stackful = child.stack..child.stack.saturating_add(8 * MB);
        let ending = if libc::WIFEXITED(status) {
            Ending::Exited(libc::WEXITSTATUS(status))
        } else if segfault && child.overflowed.unwrap_or(stackful.contains(&child.memory)) {
            Ending::StackOverflow
        } else {
            Ending::Crashed(signals::describe(libc::WTERMSIG(status)))
        };
        let Child { cpu, memory, stack, stderr, .. } = child;
        Remains { ending, cpu, memory, stack: Some(stack), stderr }
    }

    /// Kills what the program started, and adds what that used to the program's own figures.
    fn sweep(&mut self, child: &mut Child) {
        let launcher = process::id() as pid_t;
        while os::may_have_strays() {
            let mut killed = self.family(child.pid);
            killed.retain(|member| {
                // The group too, since a process may have forked after we looked.
                if ![self.tool_group, launcher, 0, 1].contains(&member.group) {
                    kill(-member.group);
                }
                kill(member.pid)
            });
            if killed.is_empty() {
                break;
            }
            for orphan in killed.iter().filter(|member| member.parent == launcher) {
                child.wait_for(orphan.pid, 0);
            }
        }
    }

    fn family(&mut self, leader: pid_t) -> Vec<Member> {
        let other = self.leaders.iter().copied().find(|&other| other != leader);
        self.census.family(leader, other)
    }
}

impl Child {
    fn reap(&mut self, options: c_int) {
        if self.status.is_some() {
            return;
        }
        match self.wait_for(self.pid, options) {
            Some(status) if libc::WIFSTOPPED(status) => {
                let signal = libc::WSTOPSIG(status);
                if signal == libc::SIGSEGV {
                    self.overflowed = os::stack_is_full(self.pid, self.stack);
                }
                os::resume_traced(self.pid, signal);
            }
            status => self.status = status,
        }
    }

    /// Gives the status of the program or of one of its orphans, and counts what that used.
    fn wait_for(&mut self, pid: pid_t, options: c_int) -> Option<c_int> {
        let mut status = 0;
        // SAFETY: zeros are a valid `rusage`, and both pointers are to live values.
        let (found, usage) = unsafe {
            let mut usage: libc::rusage = mem::zeroed();
            (libc::wait4(pid, &mut status, options, &mut usage), usage)
        };
        if found == pid && !libc::WIFSTOPPED(status) {
            for time in [usage.ru_utime, usage.ru_stime] {
                self.cpu += Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
            }
            self.memory = self.memory.max(usage.ru_maxrss as u64 * os::MAXRSS_UNIT);
        }
        (found == pid).then_some(status)
    }

    /// Says whether there was anything to read.
    fn read_stderr(&mut self) -> bool {
        let Some(pipe) = &mut self.stderr_pipe else { return false };
        let mut buffer = [0; 16 * 1024];
        match pipe.read(&mut buffer) {
            Ok(0) => self.stderr_pipe = None,
            Ok(length) => {
                self.stderr.push(&buffer[..length]);
                return true;
            }
            Err(_) => {}
        }
        false
    }
}

/// Kills a process or, by its negated id, a group.
fn kill(pid: pid_t) -> bool {
    // SAFETY: this takes only numbers.
    unsafe { libc::kill(pid, libc::SIGKILL) == 0 }
}
