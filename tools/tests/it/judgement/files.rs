//! No command loses a file of the user's, or leaves one of its own behind.

use std::fs::File;
use std::process::Stdio;
use std::thread;

use super::{Square, described};
use crate::common::{Running, wait_until};

#[test]
fn only_files_that_spar_recorded_are_deleted_from_generated() {
    let square = Square::new(&described());
    let folder = "testcases/sq/generated";
    // As an earlier release left it.
    square.write(&format!("{folder}/stamp"), "1 0123456789abcdef\n[]");
    square
        .write(&format!("{folder}/099-old.in"), "3")
        .write(&format!("{folder}/2024-final.in"), "3");
    square.with("", "gen sq").exits(0);
    let first = square.list(folder).remove(0);
    let answer = format!("{folder}/{}", first.replace(".in", ".out"));
    square.write(&format!("{folder}/100-mine.in"), "4").write(&answer, "mine");
    square.with("", "check").exits(0);
    square.with("", "gen sq --seed 2").exits(0);
    square.with("", "clean").exits(0);
    assert_eq!(
        square.list(folder),
        [&*first.replace(".in", ".out"), "100-mine.in", "2024-final.in"]
    );

    square.write(&format!("{folder}/{first}"), "mine");
    square.with("", "gen sq").exits(2).says("was not replaced");
    assert_eq!(square.read(&format!("{folder}/{first}")), "mine");
}

#[test]
fn clean_removes_the_build_of_a_bundle_that_was_killed() {
    let square = Square::new("time_limit_ms = 600000");
    square.put(
        "main.rs",
        "fn main() { std::fs::write(\"running\", \"\").unwrap(); std::thread::park() }",
    );
    let command = |name| {
        let mut command = square.command(&[name]);
        command.env_remove("CARGO_TARGET_DIR");
        command
    };
    let bundling = Running(command("bundle").stderr(Stdio::null()).spawn().unwrap());
    wait_until("the bundle runs", || square.path("running").exists());
    drop(bundling);
    let caches = square.list("target/spar").into_iter().map(|it| format!("target/spar/{it}/build"));
    let builds = caches.into_iter().find(|it| square.path(it).exists()).unwrap();
    assert!(square.list(&builds).iter().any(|name| name.starts_with("spar-bundle-")));
    assert!(command("clean").output().unwrap().status.success());
    assert_eq!(square.list(&builds), [""; 0]);
}

#[test]
fn judges_that_are_learned_at_once_are_all_kept() {
    let square = Square::new("");
    let line =
        "rustc=1.70 edition=2021 optimised=yes overflow_checks=no pointer_bits=64 online_judge=no";
    let learn = |number| square.with("", &format!("judges learn j{number} {line}")).exits(0);
    thread::scope(|scope| (0..12).for_each(|number| drop(scope.spawn(move || learn(number)))));
    assert_eq!(square.read("Cargo.toml").matches("judges.j").count(), 12);
    assert!(square.read(".gitignore").contains("/contests/\n"));
}

#[test]
fn a_watch_passes_over_templates_and_follows_the_jurys_script() {
    let square = Square::new("");
    square.with("", "new blank").exits(0);
    square
        .put("generators/script.toml", "[tests]")
        .put("generators/g.rs", "fn main() { println!(\"1\") }");
    let mut watch = square.command(&["check", "--watch"]);
    let _watching = Running(
        watch
            .env("BUG", "panic")
            .stderr(Stdio::null())
            .stdout(File::create(square.path("screen")).unwrap())
            .spawn()
            .unwrap(),
    );
    wait_until("the first round ends", || square.read("screen").contains("watching for saves"));
    assert!(square.read("screen").contains("blank: not started yet"));
    square.put("generators/script.toml", "[tests]\n02 = { run = ['generators/g.rs'] }");
    wait_until("the new test fails", || square.read("screen").contains("RE  sq"));
}
