//! What differs most between systems: open files, long paths, the stack and the clipboard.
//! `.ci/windows` runs these under Wine too.

use std::fs::File;
use std::process::Stdio;

use crate::common::sum::{RIGHT, printing};
use crate::common::{Running, Sandbox, wait_until};

#[test]
fn an_edit_is_judged_while_the_old_build_runs_and_files_are_open() {
    let sandbox = Sandbox::workspace();
    let waiting = "{ std::fs::write(std::env::var(\"MARK\").unwrap(), \"\").unwrap(); \
                   loop { std::thread::park(); if n == 0 { break 0 } } }";
    sandbox
        .sum_puzzle("sum", waiting)
        .write("problems/sum/puzzle.toml", "time_limit_ms = 300000\n");
    let mut run = sandbox.command(&["run", "sum", "sample-1"]);
    run.env("MARK", sandbox.path("running")).stdout(Stdio::null()).stderr(Stdio::null());
    let _running = Running(run.spawn().unwrap());
    wait_until("the solution runs", || sandbox.path("running").exists());

    let _open = ["problems/Cargo.toml", "problems/sum/puzzle.toml"]
        .map(|path| File::open(sandbox.path(path)).unwrap());
    sandbox.write("problems/sum/main.rs", printing("0"));
    sandbox.run(&["check", "sum"]).exits(1).says("expected `7`, found `0`");
    sandbox.sum_puzzle("sum", RIGHT).sum_puzzle("other", RIGHT);
    sandbox.run(&["bundle", "sum", "--judge", "luogu", "--remember"]).exits(0);
    assert!(sandbox.read("problems/sum/puzzle.toml").contains("luogu"));
    assert!(sandbox.read("problems/Cargo.toml").contains("other/main.rs"));
}

#[test]
fn a_test_with_a_long_path_and_a_deep_recursion_are_judged() {
    let sandbox = Sandbox::workspace();
    let deep = "{ fn down(n: u32) -> u8 { let mut frame = [0u8; 1000]; std::hint::black_box(&mut frame); \
                if n > 0 { frame[0] += down(n - 1) } frame[0] } a[0] + a[1] + down(30_000) as i32 }";
    let long = format!("testcases/sum/{0}/{0}/{0}/long", "a long folder 名字 ".repeat(6).trim());
    sandbox.sum_puzzle("sum", deep);
    sandbox.write(&format!("{long}.in"), "2\n1 1\n").write(&format!("{long}.out"), "2\n");
    sandbox.run(&["check"]).exits(0).says("2 AC");
    // Wine cannot tell a program of its overflow, so only the verdict is looked at.
    sandbox.write("problems/sum/puzzle.toml", "stack_limit_mb = 8\n");
    sandbox.run(&["check"]).exits(1).omits("1 AC");
}

#[test]
fn a_contest_is_played_to_its_report() {
    let sandbox = Sandbox::workspace();
    sandbox.sum_puzzle("sum", RIGHT).run(&["contest", "start", "sum"]).exits(0);
    for (expression, status) in [("0", 1), (RIGHT, 0)] {
        sandbox.write("problems/attempt-a/main.rs", printing(expression));
        sandbox.run(&["contest", "submit", "A"]).exits(status);
    }
    let status = sandbox.run(&["contest", "status", "--json"]).json();
    assert_eq!((&status["solved"], &status["problems"][0]["tries"]), (&1.into(), &2.into()));
    sandbox.run(&["contest", "end"]).exits(0).says("expected `7`, found `0`");
    sandbox.run(&["contest", "report"]).exits(0);
    sandbox.run(&["contest", "start", "sum"]).exits(0);
    assert_eq!(sandbox.read("contests/1/problems/attempt-a/main.rs"), printing(RIGHT));
}

#[test]
fn commands_at_once_take_turns() {
    let sandbox = Sandbox::workspace();
    sandbox.sum_puzzle("sum", RIGHT);
    let check = || drop(sandbox.run(&["check"]).exits(0).says("1 AC").omits("warning"));
    std::thread::scope(|scope| (0..3).for_each(|_| drop(scope.spawn(check))));
}

#[cfg(unix)]
#[test]
fn an_edited_file_keeps_its_links() {
    let sandbox = Sandbox::workspace();
    sandbox.sum_puzzle("soft", RIGHT).sum_puzzle("hard", RIGHT);
    let settings = |name| sandbox.path(&format!("problems/{name}/puzzle.toml"));
    sandbox.write("soft", "# mine\n").write("hard", "# mine\n");
    std::os::unix::fs::symlink(sandbox.path("soft"), settings("soft")).unwrap();
    std::fs::hard_link(sandbox.path("hard"), settings("hard")).unwrap();
    for name in ["soft", "hard"] {
        sandbox.run(&["bundle", name, "--judge", "luogu", "--remember"]).exits(0);
        let shared = sandbox.read(name);
        assert!(shared.contains("# mine") && shared.contains("luogu"), "{shared}");
    }
}

#[cfg(windows)]
#[test]
fn a_page_comes_from_the_clipboard_and_its_bundle_goes_back() {
    let sandbox = Sandbox::workspace();
    clipboard_win::set_clipboard_string("求和\r\n示例1\r\n输入\r\n2\r\n3 4\r\n输出\r\n7\r\n")
        .unwrap();
    sandbox.run(&["import", "--name", "sum"]).exits(0).says("求和");
    sandbox.write("problems/sum/main.rs", format!("// 求和\n{}", printing(RIGHT)));
    sandbox.run(&["bundle", "sum", "--copy", "-o", "out.rs"]).exits(0);
    let copied = clipboard_win::get_clipboard_string().unwrap();
    assert!(copied.contains("// 求和\r\nfn main() {\r\n"), "{copied}");
}
