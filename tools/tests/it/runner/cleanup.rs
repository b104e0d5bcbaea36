//! Nothing outlives its test: no process, and no temporary file.
//!
//! Each process under watch holds a lock on a file, which only its death releases.

use std::fs::File;
use std::process::Stdio;

use super::*;
use crate::common::{Running, wait_until};

const WATCHED: [&str; 4] = ["solution", "child", "daemon", "orphan"];

/// Starts a child, a daemon in its own session, and a daemon whose parent exits. All but the
/// child ignore the signals that they can.
const BROOD: &str = "hold:solution spawn:hold:child,hang daemon:detach,hold:daemon,hang \
    child:detach,daemon:obey detach await:child.held await:daemon.held await:orphan.held";

fn nursery() -> Sandbox {
    let sandbox = one_test();
    sandbox.write("tests/1.in", "hold:orphan hang\n").write("temporary/keep", "");
    sandbox
}

fn command(sandbox: &Sandbox, flags: &[&str], last_steps: &str) -> Command {
    let mut command =
        judge_command(sandbox, flags, &fixture_with(&format!("{BROOD} {last_steps}")));
    command.env("TMPDIR", sandbox.path("temporary")).env("TMP", sandbox.path("temporary"));
    command
}

fn survivors(sandbox: &Sandbox) -> Vec<&'static str> {
    let is_alive = |name: &&str| File::open(sandbox.path(name)).unwrap().try_lock().is_err();
    // macOS may lose sight of the last one.
    let certain = if cfg!(target_os = "macos") { &WATCHED[..2] } else { &WATCHED };
    certain.iter().copied().filter(is_alive).collect()
}

fn is_clean(sandbox: &Sandbox) -> bool {
    survivors(sandbox).is_empty() && sandbox.list("temporary") == ["keep"]
}

/// Starts the tool, and returns once the whole brood is alive.
fn start(sandbox: &Sandbox) -> Running {
    let mut command = command(sandbox, &["--time-limit", "500000"], "hold:ready hang");
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let tool = Running(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    wait_until("the brood is alive", || sandbox.path("ready.held").exists());
    assert!(survivors(sandbox).contains(&"child") && sandbox.list("temporary").len() == 2);
    tool
}

#[test]
fn after_a_verdict() {
    for (flags, last_steps, verdict) in [
        (&[][..], "say:ok", "AC"),
        (&[], "panic", "RE"),
        (&["--output-limit", "1"], "print-mb:2 hang", "OLE"),
        (&["--time-limit", "2000"], "hang", "TLE"),
    ] {
        let sandbox = nursery();
        Ran::of(&mut command(&sandbox, flags, last_steps)).gives(verdict);
        assert!(is_clean(&sandbox), "after {verdict}: {:?}", survivors(&sandbox));
    }
}

#[test]
fn after_the_tool_is_killed() {
    let sandbox = nursery();
    drop(start(&sandbox));
    wait_until("all is gone", || is_clean(&sandbox));
}

#[test]
#[cfg(windows)]
fn after_ctrl_c() {
    let sandbox = nursery();
    let command = command(&sandbox, &["--time-limit", "500000"], "hold:ready hang");
    let screen = on_gbk_console(&sandbox, &command, "ready.held");
    assert!(!screen.contains("RE"), "{screen}");
    wait_until("all is gone", || is_clean(&sandbox));
}

#[test]
#[cfg(unix)]
fn after_ctrl_c_or_any_signal_to_the_tools_group() {
    for signal in ["INT", "HUP", "TERM", "KILL"] {
        let sandbox = nursery();
        let mut tool = start(&sandbox);
        let kill = format!("kill -{signal} -{}", tool.0.id());
        Ran::of(Command::new("sh").args(["-c", &kill])).exits(0);
        if !is_ignored(signal) {
            let status = tool.0.wait().unwrap();
            assert!(!matches!(status.code(), Some(0 | 1)), "a verdict was given after SIG{signal}");
        }
        drop(tool);
        wait_until("all is gone", || is_clean(&sandbox));
    }
}

/// A shell's background job ignores SIGINT, and `nohup` SIGHUP. So would the tool that they start.
#[cfg(unix)]
fn is_ignored(signal: &str) -> bool {
    Command::new("sh").args(["-c", &format!("kill -{signal} $$")]).status().unwrap().success()
}

#[test]
fn before_the_next_test_starts() {
    let sandbox = one_test();
    sandbox.write("tests/1.in", "spawn:detach,hold:lock,hang await:lock.held sleep:50 say:ok\n");
    sandbox.write("tests/2.in", "hold:lock say:ok\n").write("tests/2.out", "ok\n");
    judge_in(&sandbox, &["--jobs", "1", "--time-limit", "10000"], "obey").gives("AC AC");
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_goes_on_after_the_tools_file_is_removed() {
    let sandbox = one_test();
    Ran::of(sandbox.program("cp").args([crate::common::SPAR, "spar"])).exits(0);
    let tool = File::open(sandbox.path("spar")).unwrap();
    fs::remove_file(sandbox.path("spar")).unwrap();
    // Started from an open file with no name, it is as if cargo had just replaced it.
    let mut command = sandbox.program("/proc/self/fd/0");
    command.stdin(tool).args(["judge", "--json", "--tests", "tests", "--", fixture(), "say:ok"]);
    Ran::of(&mut command).gives("AC");
}
