//! macOS: nothing hands orphans to the launcher, so descendants are found by their group, by
//! their parent, or by having been seen before. One that leaves its group and loses its parent
//! between two samples escapes.

use std::ffi::c_void;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;
use std::{io, mem};

use libc::{c_int, pid_t};
pub(crate) use std::env::current_exe as own_executable;

use super::Member;
use super::launch::Launch;

pub(crate) const MAXRSS_UNIT: u64 = 1;
pub(crate) const CAN_TRACE: bool = false;

/// From `<sys/proc_info.h>`.
const PROC_PGRP_ONLY: u32 = 2;
const PROC_PPID_ONLY: u32 = 6;

#[repr(C)]
struct Timebase {
    numerator: u32,
    denominator: u32,
}

unsafe extern "C" {
    fn mach_timebase_info(timebase: *mut Timebase) -> c_int;
}

pub(crate) fn become_launcher() {}

/// Nothing is done about the launcher's size here.
pub(crate) struct Footprint;

impl Footprint {
    pub(crate) fn new() -> Footprint {
        Footprint
    }

    pub(crate) fn shrink(&self) {}
}

/// `Command` forks, and reports the error if our own exec fails. It never gets to its own.
pub(crate) fn spawn(launch: Launch) -> io::Result<pid_t> {
    let address = &raw const launch as usize;
    let mut command = Command::new("/usr/bin/false");
    // SAFETY: the closure runs just after the fork, where a copy of `launch` is at that address.
    unsafe {
        command.pre_exec(move || {
            Err(io::Error::from_raw_os_error((*(address as *const Launch)).exec()))
        });
    }
    Ok(command.spawn()?.id() as pid_t)
}

pub(crate) fn before_exec(_traced: bool) {}

pub(crate) fn resume_traced(_pid: pid_t, _signal: c_int) {}

pub(crate) fn stack_is_full(_pid: pid_t, _limit: u64) -> Option<bool> {
    None
}

pub(crate) fn may_have_strays() -> bool {
    true
}

/// Shared pages cannot be told apart here, so several processes count as the largest.
pub(crate) fn memory_of(family: &[Member]) -> u64 {
    family.iter().map(|member| member.memory).max().unwrap_or(0)
}

#[derive(Default)]
pub(crate) struct Census {
    seen: Vec<Sighting>,
}

struct Sighting {
    leader: pid_t,
    pid: pid_t,
    /// Tells the process from a later one with the same id.
    started: (u64, u64),
}

impl Census {
    pub(crate) fn family(&mut self, leader: pid_t, _other: Option<pid_t>) -> Vec<Member> {
        let mut candidates = list(PROC_PGRP_ONLY, leader);
        candidates.push(leader);
        for sighting in self.seen.extract_if(.., |sighting| sighting.leader == leader) {
            if read_member(sighting.pid).is_some_and(|(_, started)| started == sighting.started) {
                candidates.push(sighting.pid);
            }
        }
        let mut family: Vec<Member> = Vec::new();
        while let Some(pid) = candidates.pop() {
            if family.iter().all(|member| member.pid != pid)
                && let Some((member, started)) = read_member(pid)
            {
                family.push(member);
                self.seen.push(Sighting { leader, pid, started });
                candidates.extend(list(PROC_PPID_ONLY, pid));
            }
        }
        family
    }
}

fn list(relation: u32, pid: pid_t) -> Vec<pid_t> {
    let mut pids = [0 as pid_t; 1024];
    let size = size_of_val(&pids) as c_int;
    // SAFETY: the pointer and the size are those of one array.
    unsafe { libc::proc_listpids(relation, pid as u32, pids.as_mut_ptr().cast(), size) };
    pids.into_iter().filter(|&pid| pid > 0).collect()
}

/// A live process, and when it started.
fn read_member(pid: pid_t) -> Option<(Member, (u64, u64))> {
    let mut timebase = Timebase { numerator: 1, denominator: 1 };
    // SAFETY: zeros are a valid `proc_taskallinfo`, and the size is its own.
    let info = unsafe {
        mach_timebase_info(&mut timebase);
        let mut info: libc::proc_taskallinfo = mem::zeroed();
        let (buffer, size) = ((&raw mut info).cast::<c_void>(), size_of_val(&info) as c_int);
        (libc::proc_pidinfo(pid, libc::PROC_PIDTASKALLINFO, 0, buffer, size) == size)
            .then_some(info)?
    };
    let ticks = info.ptinfo.pti_total_user + info.ptinfo.pti_total_system;
    let member = Member {
        pid,
        parent: info.pbsd.pbi_ppid as pid_t,
        group: info.pbsd.pbi_pgid as pid_t,
        cpu: Duration::from_nanos(ticks) * timebase.numerator / timebase.denominator,
        memory: info.ptinfo.pti_resident_size,
        runnable: info.ptinfo.pti_numrunning > 0,
    };
    Some((member, (info.pbsd.pbi_start_tvsec, info.pbsd.pbi_start_tvusec)))
}
