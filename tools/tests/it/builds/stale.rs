//! Single ways for a verdict to go stale, or for a build to differ from the judge's.

use std::fs;
use std::process::Stdio;

use super::{Bare, program};
use crate::common::{Ran, Running, wait_until};

#[test]
fn builds_and_answers_follow_a_library_whatever_its_date() {
    let bare = Bare::with_library("pub const P: u64 = 7;");
    bare.write("problems/a/puzzle.toml", "input = 'n: 1..=4'").sample(2, 4);
    bare.write("problems/a/main.rs", program("n * n % 7"));
    bare.write("problems/a/brute.rs", program("n.pow(2) % kit::P")).run(&["check"]).exits(0);
    bare.restore("kit/src/lib.rs", "pub const P: u64 = 9;");
    bare.run(&["check"]).exits(1).says("found `2`");

    bare.sample(3, 2).run(&["check"]).exits(2).says("brute.rs gets WA on sample-1");
}

#[test]
fn tests_are_not_replaced_under_a_check() {
    let bare = Bare::new();
    let pause = "if n != 5 && std::fs::rename(\"armed\", \"paused\").is_ok() { \
        while std::fs::metadata(\"paused\").is_ok() { std::thread::sleep(std::time::Duration::from_millis(5)) } }";
    bare.write("problems/a/main.rs", program(&format!("{{ {pause} n * 2 }}"))).sample(5, 10);
    bare.write("problems/a/brute.rs", program("n + n")).write("armed", "");
    bare.write("problems/a/puzzle.toml", "time_limit_ms = 600000\ninput = 'n: 6..=1e9'");
    let start = |arguments| Running(bare.command(arguments).stdout(Stdio::null()).spawn().unwrap());
    let mut check = start(&["check", "--jobs", "1"]);
    wait_until("the solution pauses", || bare.path("paused").exists());

    let stamp = bare.read("testcases/a/generated/stamp");
    let mut generating = start(&["gen", "a", "--seed", "2"]);
    // A reader may share the tests, but takes its turn after a writer that is waiting for them.
    let cache =
        bare.path("target/spar").read_dir().unwrap().flatten().find(|it| it.path().is_dir());
    let turn = cache.unwrap().path().join("locks/generate-a.lock");
    wait_until("`gen` has its turn", || fs::File::open(&turn).unwrap().try_lock().is_err());
    std::thread::sleep(std::time::Duration::from_millis(300));
    assert_eq!(bare.read("testcases/a/generated/stamp"), stamp);
    fs::remove_file(bare.path("paused")).unwrap();
    assert!(check.0.wait().unwrap().success() && generating.0.wait().unwrap().success());
    assert!(bare.read("testcases/a/generated/stamp").starts_with("2 "));
}

#[test]
fn a_build_has_its_judges_cfg_and_reads_modules_in_any_encoding() {
    let bare = Bare::new();
    let gbk = |text: &str| encoding_rs::GBK.encode(text).0.into_owned();
    let answer = "m::P + cfg!(ONLINE_JUDGE) as u64 + option_env!(\"MORE\").is_some() as u64";
    bare.write("problems/a/main.rs", gbk(&(program(answer) + "mod m; // 中文的注释")));
    let module = "#[path = \"../../lib/p.rs\"] mod p; pub use p::P;";
    bare.write("problems/a/m.rs", module).write("problems/a/puzzle.toml", "judge = 'codeforces'");
    bare.write("lib/p.rs", gbk("pub const P: u64 = \"中文的字\".len() as u64;")).sample(0, 13);
    bare.run(&["check"]).exits(0);
    Ran::of(bare.command(&["check"]).env("MORE", "1")).exits(1).says("found `14`");
    bare.write("problems/a/puzzle.toml", "judge = 'codefroces'");
    bare.run(&["check"]).exits(2).omits("WA").says("did you mean `codeforces`?");
    bare.write("problems/a/puzzle.toml", "");
    bare.write("problems/a/m.rs", "\npub const P: u64 = q;");
    bare.run(&["check"]).exits(1).says("--> problems/a/m.rs:2");

    let method =
        "// 中文的注释\nmod m;\nimpl Solution { pub fn f(&self, a: i32) -> i32 { a + m::P } }";
    bare.write("problems/a/main.rs", gbk(method));
    bare.write("problems/a/m.rs", gbk("pub const P: i32 = 13; // 中文的注释"));
    bare.run(&["check"]).exits(0);
}
