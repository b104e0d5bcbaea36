//! Runs programs under limits and measures them. Judging the measurements belongs to `judge`.
//!
//! Each [`Runner`] starts the tool again as a small *launcher*, which starts the programs. A child
//! inherits its parent's peak memory, so only a small parent gets a true figure; and a launcher
//! outlives a killed tool just long enough to end the programs and delete the scratch folder.

mod cancel;
mod capture;
mod interaction;
mod launcher;
mod mach_o;
mod platform;
mod runner;
mod supervise;
mod wire;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use cancel::{Cancel, cancel_on_ctrl_c};
pub use launcher::serve_if_launcher;
pub use platform::{max_stack, with_stack};
pub use runner::Runner;

/// The step in which the system counts CPU time, at most.
pub const CPU_TICK: Duration = Duration::from_micros(if cfg!(windows) { 15_625 } else { 1000 });

/// The linker's flag for a stack of this size, where the stack cannot be set as the program starts.
pub fn stack_link_arg(bytes: u64) -> Option<String> {
    (cfg!(target_os = "macos") && bytes > max_stack()).then(|| mach_o::stack_flag(bytes))
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "(OsString, Vec<OsString>)", from = "(OsString, Vec<OsString>)")]
pub struct Program {
    /// A bare name is looked up on `PATH`.
    pub path: PathBuf,
    pub args: Vec<OsString>,
}

impl From<Program> for (OsString, Vec<OsString>) {
    fn from(program: Program) -> Self {
        (program.path.into(), program.args)
    }
}

impl From<(OsString, Vec<OsString>)> for Program {
    fn from((path, args): (OsString, Vec<OsString>)) -> Self {
        Self { path: path.into(), args }
    }
}

/// Where a program runs, if not in the tool's own folder.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Folder {
    pub path: OsString,
    /// A file that counts as output, beside stdout.
    pub output: Option<OsString>,
}

/// Sizes are in bytes. A program and all the processes it starts share one set of limits.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Caps {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: u64,
    pub output: u64,
    /// On Windows, a program with arguments gets this only through [`with_stack`].
    pub stack: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    Cpu,
    Wall,
    Memory,
    Output,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    /// The cause in words, such as `SIGSEGV (invalid memory access)`.
    Crashed(String),
    StackOverflow,
    /// The program passed this limit, even if it ended before it could be stopped.
    /// Memory and output outrank time.
    Stopped(Limit),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub ending: Ending,
    pub cpu: Duration,
    pub wall: Duration,
    /// Peak resident bytes.
    pub memory: u64,
    /// The stack that the program really had, if that is known.
    pub stack: Option<u64>,
    /// Bytes written to stdout.
    pub output: u64,
    /// At most 16 KB. If any is omitted, the first half is the start and the second half the end.
    pub stderr: Vec<u8>,
    pub stderr_omitted: u64,
}

impl Run {
    /// Whether it reached the wall limit with next to no CPU time, as when it sleeps or blocks.
    pub fn timed_out_idle(&self) -> bool {
        self.ending == Ending::Stopped(Limit::Wall) && self.cpu * 30 <= self.wall
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Interaction {
    /// Stopped at [`Limit::Wall`] if it lingers after the interactor has rejected it.
    pub solution: Run,
    pub interactor: Run,
    /// The interactor ended before it could know that the solution had, so its verdict is about
    /// what the solution said. False if the solution was stopped at a limit first.
    pub interactor_ended_first: bool,
    /// The last turns, each clipped to its end.
    pub transcript: Vec<(Speaker, Vec<u8>)>,
    /// How many earlier turns the transcript leaves out.
    pub turns_omitted: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Speaker {
    Solution,
    Interactor,
}
