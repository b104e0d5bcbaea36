//! Closed pipes, kills, two commands at once and many tests: the right result or a clear error.

use std::process::Stdio;
use std::thread;

use crate::common::sum::{ALSO_RIGHT, DESCRIPTION, RIGHT, printing};
use crate::common::{Ran, Running, Sandbox, wait_until};

#[test]
fn a_closed_pipe_changes_no_exit_status() {
    let sandbox = Sandbox::workspace();
    for (expression, status) in [(RIGHT, 0), ("0", 1)] {
        sandbox.sum_puzzle("sum", expression);
        for arguments in [&["check"][..], &["check", "--json"], &["run", "sum", "1"]] {
            let (reader, writer) = std::io::pipe().unwrap();
            drop(reader);
            Ran::of(sandbox.command(arguments).stdout(writer)).exits(status).omits("panicked");
        }
    }
}

#[test]
fn a_kill_among_the_answers_leaves_what_the_next_command_mends() {
    let sandbox = Sandbox::described_sum(RIGHT);
    let pause = "while n == 50 && std::fs::rename(\"armed\", \"paused\").is_ok() { \
        loop { std::thread::park() } }";
    sandbox.write("problems/sum/brute.rs", printing(&format!("{{ {pause} {ALSO_RIGHT} }}")));
    let settings = format!("reference_time_limit_ms = 600000\n{DESCRIPTION}");
    sandbox.write("problems/sum/puzzle.toml", settings).write("armed", "");
    let count = |suffix| {
        sandbox.list("testcases/sum/generated").iter().filter(|it| it.ends_with(suffix)).count()
    };
    let mut generating = sandbox.command(&["gen", "sum", "--jobs", "1"]);
    let killed = Running(generating.stdout(Stdio::null()).spawn().unwrap());
    wait_until("the reference pauses", || sandbox.path("paused").exists());
    drop(killed);
    assert!((1..count(".in")).contains(&count(".out")));

    let checked = sandbox.run(&["check"]).exits(0).omits("RAN");
    checked.says(&format!("{} AC", count(".in") + 1));
}

#[test]
fn commands_at_once_agree() {
    let sandbox = Sandbox::described_sum(RIGHT);
    let names = || {
        crate::common::column(
            &sandbox.run(&["check", "--json"]).exits(0).json()["puzzles"][0]["tests"],
            "name",
        )
    };
    let all =
        thread::scope(|scope| [(); 3].map(|()| scope.spawn(names)).map(|it| it.join().unwrap()));
    assert!(all[0].split(' ').count() > 50);
    assert!(all.iter().all(|names| *names == all[0]));
}

#[test]
fn a_folder_that_cannot_be_written_is_named_and_the_rest_is_judged() {
    let sandbox = Sandbox::described_sum(RIGHT);
    sandbox.write("testcases/sum/generated", "a file in the folder's place");
    sandbox.run(&["check"]).exits(2).says("1 AC").says("testcases/sum/generated");
}

#[test]
fn init_overwrites_nothing() {
    let sandbox = Sandbox::empty();
    sandbox
        .write("mine/Cargo.toml", "[package]")
        .run(&["init", "mine"])
        .exits(2)
        .says("already exists");
    assert_eq!(sandbox.list("mine"), ["Cargo.toml"]);
    sandbox.write("notes/.gitignore", "mine").run(&["init", "notes"]).exits(0);
    assert_eq!(sandbox.read("notes/.gitignore"), "mine");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_not_blamed_on_the_program() {
    let sandbox = Sandbox::empty();
    sandbox.write("tests/1.in", "").write("tests/1.out", "ok");
    // A limit of no blocks on the size of a file fails every write, as a full disk does.
    let judge = "trap '' XFSZ; ulimit -f 0; exec \"$0\" judge --tests tests -- echo ok";
    let ran = Ran::of(sandbox.program("sh").args(["-c", judge, crate::common::SPAR]));
    ran.exits(2).says("cannot write").omits("RE");
}
