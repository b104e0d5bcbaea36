//! Linux: orphans are handed to the launcher, and `/proc` tells what every process has used.

mod footprint;

use std::collections::HashMap;
use std::ffi::c_void;
use std::fs::{self, File};
use std::io::{self, Read};
use std::mem::{self, MaybeUninit};
use std::os::unix::fs::DirEntryExt;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, process, ptr};

use libc::{c_int, pid_t};

use super::Member;
use super::launch::Launch;
pub(super) use footprint::Footprint;
use support::units::{KB, MB};

pub(super) const MAXRSS_UNIT: u64 = KB;
pub(super) const CAN_TRACE: bool = true;

/// Still the running program after cargo has replaced its file.
pub(crate) fn own_executable() -> io::Result<PathBuf> {
    Ok(env::current_exe().ok().filter(|path| path.exists()).unwrap_or("/proc/self/exe".into()))
}

pub(super) fn become_launcher() {
    // SAFETY: these take only numbers and a string that ends with a zero.
    unsafe {
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong);
        // Under another name, `killall -9 spar` leaves us to clean up.
        libc::prctl(libc::PR_SET_NAME, c"judge-launcher".as_ptr());
    }
}

/// As `posix_spawn` does, lends our memory to the new process instead of copying it.
pub(super) fn spawn(launch: Launch) -> io::Result<pid_t> {
    extern "C" fn enter(shared: *mut c_void) -> c_int {
        // SAFETY: this is the new process, and `spawn` sleeps until it execs or exits.
        unsafe {
            let (launch, error) = &mut *shared.cast::<(Launch, i32)>();
            *error = launch.exec();
            libc::_exit(127)
        }
    }
    let mut shared = (launch, 0);
    let mut stack = MaybeUninit::<[u128; 2048]>::uninit();
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: `stack` and `shared` outlive their use, because this thread waits meanwhile.
    let pid = unsafe {
        libc::clone(enter, stack.as_mut_ptr().add(1).cast(), flags, (&raw mut shared).cast())
    };
    match (pid, shared.1) {
        (-1, _) => Err(io::Error::last_os_error()),
        (_, 0) => Ok(pid),
        (_, error) => {
            // SAFETY: the status may be null.
            unsafe { libc::waitpid(pid, ptr::null_mut(), 0) };
            Err(io::Error::from_raw_os_error(error))
        }
    }
}

pub(super) fn before_exec(traced: bool) {
    // SAFETY: these take only numbers.
    unsafe {
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
        if traced {
            libc::ptrace(libc::PTRACE_TRACEME, 0, 0usize, 0usize);
        }
    }
}

pub(super) fn resume_traced(pid: pid_t, signal: c_int) {
    // Each exec raises a trap that is meant for the tracer.
    let signal = if signal == libc::SIGTRAP { 0 } else { signal };
    // SAFETY: this takes only numbers.
    unsafe { libc::ptrace(libc::PTRACE_CONT, pid, 0usize, signal as usize) };
}

/// Whether a stopped process's stack pointer has reached the limit.
pub(super) fn stack_is_full(pid: pid_t, limit: u64) -> Option<bool> {
    let hex = |text: &str| u64::from_str_radix(text.trim_start_matches("0x"), 16).ok();
    let registers = fs::read_to_string(format!("/proc/{pid}/syscall")).ok()?;
    let pointer = hex(registers.split_whitespace().nth_back(1)?)?;
    let maps = fs::read(format!("/proc/{pid}/maps")).ok()?;
    let maps = String::from_utf8_lossy(&maps);
    let stack = maps.lines().find(|line| line.ends_with("[stack]"))?;
    let depth = hex(stack.split(['-', ' ']).nth(1)?)?.saturating_sub(pointer);
    // One huge frame can jump far past the limit; further still, the pointer is just corrupt.
    Some((limit.saturating_sub(4 * KB)..limit.saturating_add(1 << 36)).contains(&depth))
}

/// Every descendant is our child or has an ancestor that is, so no child means no strays.
pub(super) fn may_have_strays() -> bool {
    let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
    // SAFETY: zeros are a valid `siginfo_t`.
    unsafe { libc::waitid(libc::P_ALL, 0, &mut mem::zeroed(), options) == 0 }
}

/// The resident size of several processes, with the pages they share counted once.
pub(super) fn memory_of(family: &[Member]) -> u64 {
    let largest = family.iter().map(|member| member.memory).max().unwrap_or(0);
    // Shares are slow to read, and a wrapper such as `sh` adds next to nothing.
    if family.iter().map(|member| member.memory).sum::<u64>() - largest < 8 * MB {
        return largest;
    }
    let share = |member: &Member| {
        let totals = fs::read_to_string(format!("/proc/{}/smaps_rollup", member.pid)).ok()?;
        let line = totals.lines().find_map(|line| line.strip_prefix("Pss:"))?;
        Some(line.split_whitespace().next()?.parse::<u64>().ok()? * KB)
    };
    largest.max(family.iter().filter_map(share).sum())
}

/// Finds the launcher's descendants among all processes.
#[derive(Default)]
pub(super) struct Census {
    /// Processes known to be none of ours, so that each is read only once. The inode of its
    /// folder tells a process from a later one with the same id.
    strangers: HashMap<pid_t, u64>,
}

impl Census {
    /// All our descendants but those of the `other` program.
    pub(super) fn family(&mut self, _leader: pid_t, other: Option<pid_t>) -> Vec<Member> {
        let launcher = process::id() as pid_t;
        let known = mem::take(&mut self.strangers);
        self.strangers.reserve(known.len());
        let mut unplaced = Vec::new();
        for entry in fs::read_dir("/proc").into_iter().flatten().flatten() {
            let Some(pid) = entry.file_name().to_str().and_then(|name| name.parse().ok()) else {
                continue;
            };
            if known.get(&pid) == Some(&entry.ino()) {
                self.strangers.insert(pid, entry.ino());
            } else if pid != launcher {
                unplaced.extend(read_member(pid).map(|member| (member, entry.ino())));
            }
        }
        let mut family: Vec<Member> = Vec::new();
        // Parents mostly come before their children, so this takes few rounds.
        loop {
            let waiting = unplaced.len();
            for (member, inode) in mem::take(&mut unplaced) {
                if member.parent == launcher
                    && ![member.pid, member.group].map(Some).contains(&other)
                    || family.iter().any(|parent| parent.pid == member.parent)
                {
                    family.push(member);
                } else if member.parent == 0 || self.strangers.contains_key(&member.parent) {
                    self.strangers.insert(member.pid, inode);
                } else {
                    unplaced.push((member, inode));
                }
            }
            if unplaced.len() == waiting {
                for member in family.iter_mut().filter(|member| !member.runnable) {
                    member.runnable = has_runnable_thread(member.pid);
                }
                return family;
            }
        }
    }
}

fn page_size() -> u64 {
    // SAFETY: this takes only a number.
    unsafe { libc::sysconf(libc::_SC_PAGESIZE) as u64 }
}

/// The fields of a `stat` file from the third on. The name before them may hold anything.
fn stat_fields(path: impl AsRef<Path>, buffer: &mut [u8; 1024]) -> Option<Vec<&str>> {
    let length = File::open(path).ok()?.read(buffer).ok()?;
    let name_end = buffer[..length].iter().rposition(|&byte| byte == b')')?;
    Some(str::from_utf8(&buffer[name_end + 1..length]).ok()?.split_whitespace().take(22).collect())
}

fn wants_processor(fields: &[&str]) -> bool {
    matches!(fields.first(), Some(&("R" | "D")))
}

/// A process's own state is that of its main thread, which may only be waiting for another.
fn has_runnable_thread(pid: pid_t) -> bool {
    let mut threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    threads.any(|thread| {
        stat_fields(thread.path().join("stat"), &mut [0; 1024])
            .is_some_and(|it| wants_processor(&it))
    })
}

fn read_member(pid: pid_t) -> Option<Member> {
    let mut buffer = [0; 1024];
    let fields = stat_fields(format!("/proc/{pid}/stat"), &mut buffer)?;
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    // SAFETY: this takes only a number.
    let ticks_per_second = unsafe { libc::sysconf(libc::_SC_CLK_TCK) };
    let ticks = (14..=17).map(field).sum::<Option<u64>>()?;
    Some(Member {
        pid,
        parent: field(4)? as pid_t,
        group: field(5)? as pid_t,
        cpu: Duration::from_millis(ticks * 1000 / ticks_per_second as u64),
        memory: field(24)? * page_size(),
        runnable: wants_processor(&fields),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_process_wants_a_processor_if_any_of_its_threads_does() {
        // This one is running, while the main thread waits for the tests.
        let seen = std::thread::spawn(|| has_runnable_thread(process::id() as pid_t));
        assert!(seen.join().unwrap());
        let mut idle = process::Command::new("sleep").arg("60").spawn().unwrap();
        let comes_to_rest = (0..1000).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            !has_runnable_thread(idle.id() as pid_t)
        });
        idle.kill().and(idle.wait()).unwrap();
        assert!(comes_to_rest);
    }
}
