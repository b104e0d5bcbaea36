//! Typing less: which puzzle a command takes, the editor, and tests that belong to no puzzle.

use std::fs::File;
use std::time::{Duration, SystemTime};

use crate::common::{Ran, Sandbox};

/// Puzzles that have no description, so that `gen` names the one it took and compiles nothing.
fn with(names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::workspace();
    add(&sandbox, names);
    sandbox
}

fn add(sandbox: &Sandbox, names: &[&str]) {
    // Longer than a tick of the file system's clock.
    std::thread::sleep(Duration::from_millis(30));
    for name in names {
        sandbox.sum_puzzle(name, "7");
    }
}

#[track_caller]
fn means(sandbox: &Sandbox, typed: &str, name: &str) {
    sandbox.run(&["gen", typed]).says(&format!("`{name}` has no input description"));
}

#[test]
fn any_unique_part_or_path_names_a_puzzle_but_a_prefix_comes_first() {
    let sandbox = with(&["card-deal", "card-table", "table-top"]);
    means(&sandbox, "DEAL", "card-deal");
    means(&sandbox, "table", "table-top");
    means(&sandbox, "testcases/card-table/sample-1.in", "card-table");
    means(&sandbox, "problems/card-deal/main.rs", "card-deal");
    sandbox.run(&["gen", "able"]).exits(2).says("card-table, table-top");
}

#[test]
fn a_letter_is_of_the_round_that_came_last_unless_a_contest_is_running() {
    let sandbox = with(&["xx", "yy", "zz"]);
    sandbox.run(&["contest", "start", "xx", "yy", "zz"]).exits(0);
    add(&sandbox, &["round7-a", "round7-b"]);
    means(&sandbox, "B", "attempt-b");
    sandbox.run(&["contest", "end"]);
    means(&sandbox, "B", "round7-b");
    means(&sandbox, "a", "round7-a");
    sandbox.run(&["gen", "C"]).exits(2).says("`round7`, has no problem C");

    add(&sandbox, &[]);
    sandbox.write("problems/week.set.toml", "[problems]\nA = 'yy'\nB = 'xx'");
    means(&sandbox, "b", "xx");
    add(&sandbox, &[]);
    sandbox.run(&["contest", "start", "zz"]).exits(0);
    sandbox.run(&["contest", "end"]);
    means(&sandbox, "A", "attempt-a");
}

#[test]
fn with_no_name_the_puzzle_that_was_saved_last_is_taken_and_named() {
    let sandbox = with(&["first", "second"]);
    let source = "fn main() { println!(\"{}\", if cfg!(debug_assertions) { 1 } else { 7 }); }";
    sandbox.write("problems/first/main.rs", source);
    let saved = File::options().write(true).open(sandbox.path("problems/first/main.rs")).unwrap();
    saved.set_modified(SystemTime::now() + Duration::from_secs(60)).unwrap();
    assert_eq!(sandbox.run(&["run"]).exits(0).says("using first").stdout, "7\n");
    assert_eq!(sandbox.run(&["run", "--debug"]).exits(0).stdout, "1\n");
    sandbox.run(&["run", "testcases/first/sample-1.in"]).exits(0).says("AC");
    sandbox.run(&["check", "--last"]).exits(0).says("using first").omits("second");
}

#[test]
fn tests_that_belong_to_no_puzzle_are_named_and_not_inherited_in_silence() {
    let sandbox = with(&["old"]);
    sandbox.write("testcases/gone/generated/1.in", "1");
    sandbox.run(&["list"]).omits("warning");
    std::fs::rename(sandbox.path("problems/old"), sandbox.path("problems/new")).unwrap();
    sandbox
        .run(&["list"])
        .exits(0)
        .says("testcases/old belong to no puzzle")
        .omits("testcases/gone");
    sandbox.run(&["new", "old"]).exits(0).says("will use the 1 test");
}

#[test]
fn the_comments_around_a_target_stay_when_it_goes() {
    let sandbox = with(&["a", "b"]);
    sandbox.run(&["list"]);
    let manifest = sandbox.read("problems/Cargo.toml").replacen("[[bin]]", "# above\n[[bin]]", 1);
    let manifest = manifest.replace("a/main.rs\"", "a/main.rs\" # beside").replace('\n', "\r\n");
    sandbox.write("problems/Cargo.toml", manifest);
    for gone in ["a", "b"] {
        std::fs::remove_dir_all(sandbox.path(&format!("problems/{gone}"))).unwrap();
        sandbox.run(&["list"]).exits(0);
        let manifest = sandbox.read("problems/Cargo.toml");
        assert!(manifest.contains("# above\r\n# beside\r\n"), "{manifest}");
        assert!(!manifest.contains(&format!("{gone}/main.rs")), "{manifest}");
    }
}

#[test]
fn a_new_solution_opens_in_the_editor_when_asked() {
    let sandbox = Sandbox::workspace();
    // An editor that exists everywhere, and prints the file that it was given.
    let editor = format!("\"{}\" gen", crate::common::SPAR);
    let new = |arguments: &[&str]| Ran::of(sandbox.command(arguments).env("VISUAL", &editor));
    new(&["new", "one"]).exits(0).omits("`one` has no");
    new(&["new", "two", "--open"]).exits(0).says("`two` has no");
    sandbox.write("Cargo.toml", sandbox.read("Cargo.toml") + "open = true\n");
    new(&["new", "three"]).exits(0).says("`three` has no");
    sandbox.write("Cargo.toml", sandbox.read("Cargo.toml") + "editor = 'no-such-editor'\n");
    new(&["new", "four"]).exits(0).says("cannot start the editor `no-such-editor`");
}

#[test]
fn the_editors_tasks_run_and_their_patterns_find_errors() {
    let sandbox = Sandbox::workspace();
    let tasks: serde_json::Value = sandbox.read(".vscode/tasks.json").parse().unwrap();
    let folder = sandbox.path("problems/sum");
    for (expression, matcher) in [("nothing", 0), ("a[n]", 1)] {
        sandbox.sum_puzzle("sum", expression);
        // A bundle's panic is at a line of the bundle, so only `check` has a pattern for it.
        for task in &tasks["tasks"].as_array().unwrap()[..2 - matcher] {
            let words = task["args"].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
            let words = words.map(|it| it.replace("${fileDirname}", folder.to_str().unwrap()));
            let printed = Ran::of(sandbox.command(&[]).args(words)).exits(1).text();
            let pattern = &task["problemMatcher"][matcher]["pattern"];
            let steps = pattern.as_array().cloned().unwrap_or_else(|| vec![pattern.clone()]);
            let regex = |step: &serde_json::Value| {
                regex_lite::Regex::new(step["regexp"].as_str().unwrap()).unwrap()
            };
            let lines: Vec<_> = printed.lines().collect();
            let fit = |lines: &&[&str]| {
                lines.iter().zip(&steps).all(|(it, step)| regex(step).is_match(it))
            };
            let found = lines.windows(steps.len()).find(fit).unwrap_or_else(|| panic!("{printed}"));
            let (step, line) = (steps.last().unwrap(), found.last().unwrap());
            let parts = regex(step).captures(line).unwrap();
            let part = |key: &str| &parts[step[key].as_u64().unwrap() as usize];
            assert_eq!((part("file"), part("line")), ("problems/sum/main.rs", "3"), "{printed}");
        }
    }
}
