//! Folders that other tools have left: no test and no setting vanishes in silence.

use crate::common::{SPAR, Sandbox, column};

/// The name and the numbers of samples and other tests of each puzzle.
fn imported(sandbox: &Sandbox, folder: &str) -> String {
    let imported =
        sandbox.run(&["import", folder, "--dry-run", "--json"]).exits(0).omits("left out");
    let puzzles = &imported.json()["puzzles"];
    let samples = puzzles.as_array().unwrap().iter().map(|it| it["samples"].as_array().unwrap());
    let samples: Vec<_> = samples.map(|it| it.len().to_string()).collect();
    [column(puzzles, "name"), samples.join(" "), column(puzzles, "other_tests")].join(", ")
}

#[test]
fn atcoders_tests_need_no_suffix() {
    let sandbox = Sandbox::empty();
    for name in ["sample_01.txt", "corner", "max.in", "a.b"] {
        sandbox.write(&format!("task/in/{name}"), "1\n").write(&format!("task/out/{name}"), "2\n");
    }
    assert_eq!(imported(&sandbox, "task"), "task, 1, 3");
}

#[test]
fn a_round_in_one_folder_gives_a_puzzle_for_each_problem() {
    let sandbox = Sandbox::empty();
    for name in ["add", "add_hard"] {
        let json = format!(r#"{{"name": "{name}", "tests": [{{"input": "1", "output": "2"}}]}}"#);
        sandbox
            .write(&format!("cph/.cph/.{name}.rs_0123.prob"), json)
            .write(&format!("cph/{name}.rs"), "");
        sandbox.write(&format!("editor/{name}.cpp"), "");
        for file in ["1.in", "1.ans", "2.in", "2.ans"] {
            sandbox.write(&format!("editor/{name}_{file}"), "1\n");
            sandbox.write(&format!("groups/{name}_{file}"), "1\n");
        }
    }
    assert_eq!(imported(&sandbox, "cph"), "add add-hard, 1 1, 0 0");
    sandbox.run(&["judge", "--tests", "cph", "--", SPAR, "--version"]).says("several cph problems");
    assert_eq!(imported(&sandbox, "editor"), "add add-hard, 0 0, 2 2");
    assert_eq!(imported(&sandbox, "groups"), "groups, 0, 4");
}

#[test]
fn atcoder_tools_gives_its_limit_and_tolerance() {
    let sandbox = Sandbox::workspace();
    let metadata = r#"{"judge": {"diff": 1e-6, "error_type": "relative", "judge_type": "decimal"},
        "problem": {"contest": {"contest_id": "abc900"}, "problem_id": "abc900_c"}, "timeout_ms": 3000}"#;
    sandbox.write_all("C", &[("in_1.txt", "3"), ("out_1.txt", "0.3"), ("metadata.json", metadata)]);
    sandbox.run(&["import", "C", "--name", "c"]).exits(0).says("1 sample").omits("left out");
    assert_eq!(
        sandbox.settings("c"),
        "source = 'https://atcoder.jp/contests/abc900/tasks/abc900_c'; judge = 'atcoder'; \
         time_limit_ms = 3000; compare = 'tokens'; relative_tolerance = 1e-6"
    );
}

#[test]
fn what_looks_like_a_test_or_a_setting_is_named() {
    let sandbox = Sandbox::empty();
    let files =
        ["1.in", "1.out", "limits.toml", "more/2.sol", "metadata.json", "notes.txt", "v2.cpp"];
    sandbox.write_all("p", &files.map(|name| (name, "1")));
    let imported = sandbox.run(&["import", "p", "--dry-run"]).exits(0);
    imported.says("look like tests or settings: limits.toml, metadata.json, more/2.sol\n");
    sandbox
        .run(&["judge", "--tests", "p", "--", SPAR, "--version"])
        .says("not used: p/limits.toml");
}
