//! Running programs, through `spar judge`. `fixture.rs` plays every part, so that the same tests
//! run on Windows.

mod cleanup;
mod endings;
mod limits;
mod referees;
mod unusual;

use std::process::Command;
use std::sync::OnceLock;
use std::{env, fs};

use crate::common::{Ran, Sandbox, column};

fn fixture() -> &'static str {
    static PATH: OnceLock<String> = OnceLock::new();
    PATH.get_or_init(|| crate::common::compiled(include_str!("fixture.rs")))
}

/// Whether to leave out what Wine cannot show.
fn wine_lacks(what: &str) -> bool {
    let is_wine = env::var_os("SPAR_UNDER_WINE").is_some();
    if is_wine {
        eprintln!("skipped: Wine lacks {what}");
    }
    is_wine
}

/// A folder with one test, whose answer is `ok`.
fn one_test() -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write("tests/1.in", "5\n").write("tests/1.out", "ok\n");
    sandbox
}

/// Unless `flags` sets one, the time limit is too long for a loaded machine to matter.
fn judge_command(sandbox: &Sandbox, flags: &[&str], program: &[&str]) -> Command {
    let mut command = sandbox.command(&["judge", "--json", "--tests", "tests"]);
    if !flags.contains(&"--time-limit") {
        command.args(["--time-limit", "60000"]);
    }
    command.args(flags).arg("--").args(program);
    command
}

fn fixture_with(steps: &str) -> Vec<&str> {
    [fixture()].into_iter().chain(steps.split_whitespace()).collect()
}

fn judge_in(sandbox: &Sandbox, flags: &[&str], steps: &str) -> Ran {
    Ran::of(&mut judge_command(sandbox, flags, &fixture_with(steps)))
}

fn judge(flags: &[&str], steps: &str) -> Ran {
    judge_in(&one_test(), flags, steps)
}

/// Runs `command` on a hidden console of its own, whose code page is GBK, and gives the screen.
/// If `cue` names a file, Ctrl-C is pressed once it exists.
#[cfg(windows)]
fn on_gbk_console(sandbox: &Sandbox, command: &Command, cue: &str) -> String {
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    let mut host = sandbox.program(fixture());
    host.args([&format!("on-gbk-console:{cue}"), "--", crate::common::SPAR])
        .args(command.get_args());
    host.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    Ran::of(std::os::windows::process::CommandExt::creation_flags(&mut host, CREATE_NO_WINDOW))
        .exits(0);
    sandbox.read("screen")
}

impl Ran {
    /// Checks the verdicts, and the exit status that goes with them.
    #[track_caller]
    fn gives(self, verdicts: &str) -> Self {
        assert_eq!(column(&self.json()["tests"], "verdict"), verdicts, "{}", self.text());
        let status = |verdict| match verdict {
            "AC" | "RAN" => 0,
            "JE" => 2,
            _ => 1,
        };
        self.exits(verdicts.split(' ').map(status).max().unwrap())
    }

    fn figure(&self, test: usize, field: &str) -> u64 {
        self.json()["tests"][test][field].as_f64().unwrap() as u64
    }
}
