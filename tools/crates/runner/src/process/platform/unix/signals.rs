//! The signals that the tool and its launchers catch, and the names of those that end programs.

use std::fs::File;
use std::os::fd::{AsRawFd, IntoRawFd};
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::SeqCst};
use std::{io, mem, ptr};

use libc::c_int;

use super::{never_block, pipe};

static CTRL_C: AtomicBool = AtomicBool::new(false);
static QUIT: AtomicBool = AtomicBool::new(false);
static BELL: AtomicI32 = AtomicI32::new(-1);

pub(crate) fn catch_ctrl_c() {
    extern "C" fn note(_: c_int) {
        CTRL_C.store(true, SeqCst);
    }
    catch(libc::SIGINT, note, libc::SA_RESETHAND);
}

pub(crate) fn saw_ctrl_c() -> bool {
    CTRL_C.load(SeqCst)
}

/// Sets up a launcher's signals. The pipe becomes readable when a child has changed state.
pub(super) fn listen() -> io::Result<File> {
    extern "C" fn ring(_: c_int) {
        // SAFETY: `write` may be called in a handler. The pipe is emptied at every wait, so the
        // call succeeds and leaves `errno` alone.
        unsafe { libc::write(BELL.load(SeqCst), b"!".as_ptr().cast(), 1) };
    }
    extern "C" fn quit(_: c_int) {
        QUIT.store(true, SeqCst);
    }
    let (reader, writer) = pipe()?;
    never_block(reader.as_raw_fd());
    never_block(writer.as_raw_fd());
    BELL.store(writer.into_raw_fd(), SeqCst);
    catch(libc::SIGCHLD, ring, 0);
    for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM] {
        catch(signal, quit, 0);
    }
    Ok(reader)
}

pub(super) fn told_to_quit() -> bool {
    QUIT.load(SeqCst)
}

fn catch(signal: c_int, handler: extern "C" fn(c_int), flags: c_int) {
    // SAFETY: zeros are a valid `sigaction`, and our handlers do only what a handler may.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = handler as usize;
        action.sa_flags = flags | libc::SA_RESTART;
        libc::sigaction(signal, &action, ptr::null_mut());
    }
}

pub(super) fn describe(signal: c_int) -> String {
    let known = match signal {
        libc::SIGSEGV => "SIGSEGV (invalid memory access)",
        libc::SIGBUS => "SIGBUS (invalid memory access)",
        libc::SIGABRT => "SIGABRT (aborted)",
        libc::SIGFPE => "SIGFPE (arithmetic error, such as division by zero)",
        libc::SIGILL => "SIGILL (illegal instruction)",
        libc::SIGTRAP => "SIGTRAP (trap)",
        libc::SIGKILL => "SIGKILL (killed)",
        libc::SIGTERM => "SIGTERM (terminated)",
        libc::SIGINT => "SIGINT (interrupted)",
        libc::SIGQUIT => "SIGQUIT (quit)",
        libc::SIGHUP => "SIGHUP (hung up)",
        libc::SIGPIPE => "SIGPIPE (wrote to a closed pipe)",
        libc::SIGALRM => "SIGALRM (alarm)",
        libc::SIGSYS => "SIGSYS (bad system call)",
        libc::SIGUSR1 => "SIGUSR1",
        libc::SIGUSR2 => "SIGUSR2",
        libc::SIGXCPU => "SIGXCPU (the system's CPU time limit)",
        libc::SIGXFSZ => "SIGXFSZ (the system's file size limit)",
        _ => return format!("signal {signal}"),
    };
    known.to_owned()
}
