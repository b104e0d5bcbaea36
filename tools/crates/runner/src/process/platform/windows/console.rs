//! Ctrl-C and a closing window, which Windows announces to every process on the console.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};

static CTRL_C: AtomicBool = AtomicBool::new(false);
static QUIT: AtomicBool = AtomicBool::new(false);

pub(crate) fn catch_ctrl_c() {
    extern "system" fn note(event: u32) -> i32 {
        i32::from(event == CTRL_C_EVENT && !CTRL_C.swap(true, SeqCst))
    }
    // SAFETY: the handler is a plain function that only sets a flag.
    unsafe { SetConsoleCtrlHandler(Some(note), 1) };
}

pub(crate) fn saw_ctrl_c() -> bool {
    CTRL_C.load(SeqCst)
}

/// A launcher leaves Ctrl-C to the tool, and cleans up when the window closes.
pub(crate) fn listen() {
    extern "system" fn stay(event: u32) -> i32 {
        if ![CTRL_C_EVENT, CTRL_BREAK_EVENT].contains(&event) {
            QUIT.store(true, SeqCst);
            // The process is ended as soon as this returns.
            thread::sleep(Duration::from_secs(5));
        }
        1
    }
    // SAFETY: the handler is a plain function, and runs on a thread of its own.
    unsafe { SetConsoleCtrlHandler(Some(stay), 1) };
}

pub(crate) fn told_to_quit() -> bool {
    QUIT.load(SeqCst)
}
