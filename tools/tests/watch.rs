//! `check --watch`.

mod common;

use std::fs::{self, File};

use common::sum::{RIGHT, printing};
use common::{Running, Sandbox, wait_until};

#[test]
fn every_save_is_judged_and_an_outdated_run_is_dropped() {
    let sandbox = Sandbox::workspace();
    sandbox.sum_puzzle("sum", "0").write("problems/sum/puzzle.toml", "time_limit_ms = 3000000");
    sandbox.write("testcases/sum/more.in", "1 5").write("testcases/sum/more.out", "5");
    let log = File::create(sandbox.path("log")).unwrap();
    let _watch = Running(sandbox.command(&["check", "--watch"]).stdout(log).spawn().unwrap());
    let shows = |words: &str| wait_until(words, || sandbox.read("log").contains(words));
    shows("1 later test not run");

    let sleeper =
        "{ std::fs::write(\"started\", \"\").unwrap(); while n > 0 { std::thread::park() } 0 }";
    sandbox.write("problems/sum/main.rs", printing(sleeper));
    wait_until("the sleeper starts", || sandbox.path("started").exists());

    sandbox.write("problems/sum/.main.rs.swp", printing(RIGHT));
    fs::rename(sandbox.path("problems/sum/.main.rs.swp"), sandbox.path("problems/sum/main.rs"))
        .unwrap();
    shows("2 AC");
    assert!(!sandbox.read("log").contains("TLE"));

    sandbox.write("testcases/sum/more.out", "66");
    shows("expected `66`");
}
