//! Timing, peak memory, and the peers.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::common::{Ran, SPAR, Sandbox, repository};

pub(crate) fn succeed(command: &mut Command) {
    let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
    assert!(status.success(), "{command:?}: {status}");
}

/// The median seconds of each contestant. They take turns, so that drift hits all alike.
pub(crate) fn race<const N: usize>(
    rounds: usize,
    mut contestants: [&mut dyn FnMut(); N],
) -> [f64; N] {
    let mut times = [(); N].map(|()| Vec::new());
    for _ in 0..rounds {
        for (contestant, times) in contestants.iter_mut().zip(&mut times) {
            let started = Instant::now();
            contestant();
            times.push(started.elapsed());
        }
    }
    times.map(|mut times| {
        times.sort();
        times[times.len() / 2].as_secs_f64()
    })
}

/// The peak resident MB of the process itself, sampled every millisecond.
pub(crate) fn peak_memory(command: &mut Command) -> f64 {
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut kilobytes = 0.0;
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        kilobytes =
            peak.and_then(|it| it.trim_end_matches("kB").trim().parse().ok()).unwrap_or(kilobytes);
        thread::sleep(Duration::from_millis(1));
    }
    assert!(child.wait().unwrap().success(), "{command:?}");
    kilobytes / 1024.0
}

/// `program`, without the library folders that `cargo bench` adds, which slow every start.
pub(crate) fn plain(sandbox: &Sandbox, program: impl AsRef<Path>) -> Command {
    let mut command = sandbox.program(program.as_ref().to_str().unwrap());
    command.env_remove("LD_LIBRARY_PATH");
    command
}

/// The two ways that people start the tool.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Way {
    Installed,
    CargoRun,
}

impl Way {
    pub(crate) const BOTH: [Self; 2] = [Self::Installed, Self::CargoRun];

    /// A workspace with no puzzles. For `cargo run` it holds the tool too, as the repository does.
    pub(crate) fn workspace(self) -> Sandbox {
        let sandbox = Sandbox::workspace();
        if let Self::CargoRun = self {
            for name in ["Cargo.toml", "Cargo.lock", "tools"] {
                // With their dates, so that cargo need not build the tool again.
                succeed(sandbox.program("cp").arg("-a").arg(repository().join(name)).arg("."));
            }
        }
        sandbox
    }

    pub(crate) fn spar(self, sandbox: &Sandbox, arguments: &[&str]) -> Command {
        let mut command = plain(sandbox, SPAR);
        if let Self::CargoRun = self {
            command = plain(sandbox, env!("CARGO"));
            command.args(["run", "-p", "tools"]);
            if !sandbox.path("tools").exists() {
                command.arg("--manifest-path").arg(repository().join("Cargo.toml"));
            }
            command
                .arg("--target-dir")
                .arg(Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap())
                .arg("--");
        }
        command.args(arguments);
        command
    }
}

pub(crate) fn compile(sandbox: &Sandbox, name: &str) -> PathBuf {
    Ran::of(sandbox.program("rustc").args(["-O", "--edition=2021", &format!("{name}.rs")]))
        .exits(0);
    sandbox.path(name)
}

fn peers() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("peers")
}

pub(crate) fn oj(sandbox: &Sandbox, arguments: &[&str]) -> Command {
    let program = peers().join("bin/oj");
    if !program.exists() {
        succeed(Command::new("python3").args(["-m", "venv"]).arg(peers()));
        let packages = ["install", "online-judge-tools==11.5.1", "setuptools"];
        succeed(Command::new(peers().join("bin/pip")).args(packages));
    }
    let mut command = plain(sandbox, program);
    command.arg("test").args(arguments);
    command
}

pub(crate) fn quicktest(sandbox: &Sandbox) -> Command {
    let program = peers().join("bin/quicktest");
    if !program.exists() {
        succeed(
            Command::new(env!("CARGO"))
                .args(["install", "quicktest@1.0.10", "--root"])
                .arg(peers()),
        );
    }
    // It looks for what it has built in cargo's usual place.
    let mut command = plain(sandbox, program);
    command.env_remove("CARGO_TARGET_DIR");
    command
}
