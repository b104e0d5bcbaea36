//! A Job Object: a program and all that it starts, measured and ended together.

use std::collections::BTreeMap;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle, RawHandle};
use std::time::Duration;
use std::{io, mem, ptr};

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation,
    JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation, QueryInformationJobObject,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION, PROCESS_SYNCHRONIZE, PROCESS_VM_READ,
    WaitForSingleObject,
};

use super::succeeded;
use support::units::MB;

/// How many of a job's processes are measured at once. All are ended.
const MEASURED: usize = 256;

pub(crate) struct Job {
    handle: OwnedHandle,
    /// An open handle keeps a process's peak readable after it has ended.
    members: BTreeMap<u32, OwnedHandle>,
    peak: u64,
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for the list.
#[repr(C)]
struct ProcessIds {
    assigned: u32,
    listed: u32,
    ids: [usize; MEASURED],
}

impl Job {
    /// Closing the job, as happens even if the launcher is killed, ends all its processes.
    pub(crate) fn around(process: RawHandle, id: u32) -> io::Result<Job> {
        // SAFETY: zeros are valid limits, the size is theirs, and the new handle is ours alone.
        unsafe {
            let job = CreateJobObjectW(ptr::null(), ptr::null());
            succeeded(i32::from(!job.is_null()))?;
            let handle = OwnedHandle::from_raw_handle(job);
            let mut limits: JOBOBJECT_EXTENDED_LIMIT_INFORMATION = mem::zeroed();
            limits.BasicLimitInformation.LimitFlags =
                JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
            let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
            succeeded(SetInformationJobObject(job, class, (&raw const limits).cast(), size))?;
            succeeded(AssignProcessToJobObject(job, process))?;
            Ok(Job { handle, members: open(id).map(|it| (id, it)).into_iter().collect(), peak: 0 })
        }
    }

    pub(crate) fn cpu(&self) -> Duration {
        // SAFETY: that is the type of this class, and it holds only numbers.
        let totals: JOBOBJECT_BASIC_ACCOUNTING_INFORMATION =
            unsafe { self.query(JobObjectBasicAccountingInformation) };
        Duration::from_nanos((totals.TotalUserTime + totals.TotalKernelTime) as u64 * 100)
    }

    /// The peak working set so far.
    pub(crate) fn memory(&mut self) -> u64 {
        // SAFETY: that is the layout of this class, and it holds only numbers.
        let list: ProcessIds = unsafe { self.query(JobObjectBasicProcessIdList) };
        let live = &list.ids[..MEASURED.min(list.listed as usize)];
        for id in live.iter().map(|&id| id as u32) {
            if !self.members.contains_key(&id) {
                self.members.extend(open(id).map(|handle| (id, handle)));
            }
        }
        let mut together = 0;
        for counters in self.members.values().map(counters) {
            self.peak = self.peak.max(counters.PeakWorkingSetSize as u64);
            // A small process is mostly the system's libraries, which all of them share.
            together += Some(counters.WorkingSetSize as u64).filter(|&it| it > 8 * MB).unwrap_or(0);
        }
        self.members.retain(|&id, _| live.contains(&(id as usize)));
        self.peak = self.peak.max(together);
        self.peak
    }

    /// Ends every process, and waits until they have let go of their files.
    pub(crate) fn end(&mut self) {
        self.memory();
        // SAFETY: all the handles are open.
        unsafe {
            TerminateJobObject(self.handle.as_raw_handle(), 1);
            for member in self.members.values() {
                WaitForSingleObject(member.as_raw_handle(), 5000);
            }
        }
    }

    /// Gives zeros for whatever the system does not fill in.
    ///
    /// # Safety
    /// `T` must be the class's type, and valid when zeroed.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS) -> T {
        let (job, size) = (self.handle.as_raw_handle(), size_of::<T>() as u32);
        // SAFETY: the caller vouches for `T`, and the size is its own.
        unsafe {
            let mut answer: T = mem::zeroed();
            QueryInformationJobObject(job, class, (&raw mut answer).cast(), size, ptr::null_mut());
            answer
        }
    }
}

fn open(id: u32) -> Option<OwnedHandle> {
    let rights = PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ | PROCESS_SYNCHRONIZE;
    // SAFETY: a handle that is not null is new, and ours alone.
    unsafe {
        let process = OpenProcess(rights, 0, id);
        (!process.is_null()).then(|| OwnedHandle::from_raw_handle(process))
    }
}

fn counters(process: &OwnedHandle) -> PROCESS_MEMORY_COUNTERS {
    // SAFETY: zeros are valid counters, the size is theirs, and the handle is open.
    unsafe {
        let mut counters: PROCESS_MEMORY_COUNTERS = mem::zeroed();
        let size = size_of_val(&counters) as u32;
        K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size);
        counters
    }
}
