//! Choosing puzzles, what an attempt holds, and what judges it.

use super::{NEARLY, RIGHT, printing};
use crate::common::{Ran, Sandbox, column};

const DESCRIBED: &str = "input = 'n: 1..=100000'\n";

/// A puzzle with one sample and a description, and no reference.
fn described(solution: &str) -> Sandbox {
    let sandbox = Sandbox::workspace();
    sandbox.write("problems/one/main.rs", solution).write("problems/one/puzzle.toml", DESCRIBED);
    sandbox.write("testcases/one/sample-1.in", "1\n").write("testcases/one/sample-1.out", "2\n");
    sandbox
}

#[test]
fn an_attempt_has_the_statement_and_samples_and_no_hint() {
    let sandbox = Sandbox::doubling(&["one"]);
    let settings = format!(
        "# idea\nTime_Limit_MS = 900 # idea\ntags = ['idea']\nsource = 'idea'\n{DESCRIBED}\
         [solutions.'wrong/idea.rs']\nexpect = 'WA'\n"
    );
    sandbox.write("problems/one/puzzle.toml", settings).write("problems/one/README.md", "Double.");
    for other in ["brute.rs", "wrong/idea.rs", "idea.md"] {
        sandbox.write(&format!("problems/one/{other}"), printing("n << 1"));
    }
    let stored = sandbox.read("problems/one/main.rs");
    sandbox.contest(0, "start one").exits(0).says("problems/attempt-a/main.rs").omits("idea");
    assert_eq!(sandbox.list("problems/attempt-a"), ["README.md", "main.rs", "puzzle.toml"]);
    assert_eq!(sandbox.list("testcases/attempt-a"), ["sample-1.in", "sample-1.out"]);
    assert_eq!(
        sandbox.read("problems/attempt-a/puzzle.toml"),
        format!("time_limit_ms = 900\n{DESCRIBED}")
    );
    let source = sandbox.status(0)["problems"][0]["source"].as_str().unwrap().to_owned();
    let blank = std::fs::read_to_string(source).unwrap();
    assert!(blank.contains("input!") && !blank.contains("idea"), "{blank}");
    assert!(!sandbox.report(0).contains("idea"));

    sandbox.attempt("A", printing(NEARLY));
    let checked = sandbox.run(&["check", "A", "--json"]).exits(0).json();
    assert_eq!(column(&checked["puzzles"][0]["tests"], "name"), "sample-1");
    let mut cargo = sandbox.program("cargo");
    Ran::of(cargo.args(["check", "--offline", "-p", "problems", "--bin", "attempt-a"])).exits(0);
    sandbox.run(&["run", "A", "sample-1"]).exits(0);
    sandbox.run(&["new", "A", "--brute"]).exits(0);
    sandbox.write("problems/attempt-a/brute.rs", printing(RIGHT));
    let hunt = sandbox.run(&["stress", "A", "--seed", "1", "--cases", "5000", "--json"]).exits(1);
    assert_eq!(hunt.json()["found"], true);
    assert!(!sandbox.path("testcases/one/generated").exists());
    // The attempt's own settings and tests do not judge it.
    sandbox.write("problems/attempt-a/puzzle.toml", "tolerance = 1e9");
    sandbox.contest(1, "submit one").exits(1).says("WA on test 3");
    assert_eq!(sandbox.read("problems/one/main.rs"), stored);
}

#[test]
fn the_next_start_moves_attempts_away_and_deletes_nothing() {
    let sandbox = Sandbox::doubling(&["a", "b"]);
    sandbox.write("problems/attempt-z/notes.txt", "from before");
    sandbox.write("problems/a/puzzle.toml", "source = 'page 7'");
    sandbox.contest(0, "start a b").exits(0).omits("README");
    assert_eq!(sandbox.read("problems/attempt-a/puzzle.toml"), "source = \"page 7\"\n");
    assert_eq!(sandbox.read("contests/earlier/problems/attempt-z/notes.txt"), "from before");
    sandbox.attempt("B", "mine").write("problems/attempt-b/brute.rs", "my brute");
    sandbox.write("testcases/attempt-b/own.in", "my test");
    sandbox.contest(119, "start b").exits(2).says("still running, with 1 minute left");
    sandbox.contest(120, "start attempt-a").exits(2).says("is an attempt");
    sandbox.contest(120, "start b").exits(0).says("contest 2").says("contests/1");
    assert_eq!(column(&sandbox.status(120)["problems"], "name"), "b");
    assert_eq!(sandbox.read("contests/1/problems/attempt-b/main.rs"), "mine");
    assert_eq!(sandbox.read("contests/1/problems/attempt-b/brute.rs"), "my brute");
    assert_eq!(sandbox.read("contests/1/testcases/attempt-b/own.in"), "my test");
    assert!(!sandbox.read("problems/Cargo.toml").contains("attempt-b"));
}

#[cfg(target_os = "linux")]
#[test]
fn attempts_can_move_to_another_disk() {
    let elsewhere = tempfile::tempdir_in("/dev/shm").unwrap();
    let sandbox = Sandbox::doubling(&["one"]);
    std::os::unix::fs::symlink(elsewhere.path(), sandbox.path("contests")).unwrap();
    sandbox.write("problems/attempt-b/wrong/mine.rs", "mine").contest(0, "start one").exits(0);
    assert_eq!(sandbox.read("contests/earlier/problems/attempt-b/wrong/mine.rs"), "mine");
    assert!(!sandbox.path("problems/attempt-b").exists());
}

#[test]
fn a_kept_attempt_brings_its_modules_and_spares_the_old_solution() {
    let sandbox = Sandbox::doubling(&["one"]);
    let old = sandbox.read("problems/one/main.rs");
    sandbox.write("problems/one/previous.rs", "older still");
    sandbox.contest(0, "start one").exits(0);
    let new = format!("mod twice;\n{}", printing("twice::of(n)"));
    sandbox.write("problems/attempt-a/twice.rs", "pub fn of(n: i64) -> i64 { n + n }");
    sandbox.attempt("A", &new).contest(1, "submit A").exits(0);
    sandbox.contest(2, "end --keep Q").exits(2).says("no problem `Q`");
    assert_eq!(sandbox.status(2)["seconds_left"], 118 * 60);
    sandbox.contest(2, "end").exits(0);
    assert_eq!(sandbox.read("problems/one/main.rs"), old);

    sandbox.attempt("A", "fn main(").contest(3, "end --keep A").exits(2).says("A is not kept");
    sandbox.attempt("A", &new).contest(3, "end --keep A").exits(0).says("previous-2.rs");
    sandbox.contest(3, "end --keep A").exits(0).says("already");
    let files =
        ["main", "previous", "previous-2"].map(|it| sandbox.read(&format!("problems/one/{it}.rs")));
    assert_eq!(files, [new, "older still".into(), old]);
    sandbox.run(&["check", "one"]).exits(0);
}

#[test]
fn draws_follow_tags_levels_and_practice() {
    let sandbox = Sandbox::doubling(&["p", "q", "r", "s"]);
    for (name, tag, level) in [("p", "dp", "hard"), ("q", "DP", "easy"), ("r", "math", "medium")] {
        let settings = format!("tags = ['{tag}']\ndifficulty = '{level}'");
        sandbox.write(&format!("problems/{name}/puzzle.toml"), settings);
    }
    sandbox.write("problems/testless/main.rs", "").write("problems/s/puzzle.toml", "tags = ");
    let draw = |flags: &str| {
        sandbox.contest(0, &format!("start {flags}")).exits(0).says("settings of `s`");
        sandbox.contest(0, "end").exits(0);
        column(&sandbox.status(0)["problems"], "name")
    };
    assert_eq!(draw("--tag dp"), "q p");
    assert_eq!(draw("--unpractised --count 1"), "r");
    assert_eq!(draw("--tag dp,math --difficulty hard"), "p");
    assert_eq!(draw("--unpractised --count 2"), "q r");
    assert_eq!(draw("--count 3"), "q r p");

    for (flags, refusal) in [
        ("--count 4", "only 3 puzzles"),
        ("--tag graphs", "the tags are"),
        ("testless", "has no tests"),
        ("p p", "named twice"),
        ("p --tag dp", "cannot be used with"),
        ("p --points 5", "ACM rules have no points"),
        ("p --rules oi --penalty 5", "OI rules have no penalty"),
        ("p q --rules ioi --points 1,2,3", "3 numbers for 2 problems"),
        ("p --minutes 0", "--minutes"),
    ] {
        sandbox.contest(0, &format!("start {flags}")).exits(2).says(refusal);
    }
    assert_eq!(sandbox.status(0)["contest"], 5);
    assert!(sandbox.path("problems/attempt-c/main.rs").exists());
}

#[test]
fn without_a_contest_every_command_says_how_to_start_one() {
    let sandbox = Sandbox::workspace();
    for command in ["status", "submit A", "end", "report"] {
        sandbox.contest(0, command).exits(2).says("contest start");
    }
    Ran::of(sandbox.command(&["contest", "start"]).env("SPAR_NOW", "noon"))
        .exits(2)
        .says("SPAR_NOW");
}

#[test]
fn the_stored_solution_answers_where_no_reference_does() {
    let sandbox = described(&printing("n * 2"));
    sandbox.contest(0, "start one").exits(0).omits("only samples");
    sandbox.submit(1, "A", NEARLY).exits(1).says("WA on test");
    sandbox.submit(2, "A", RIGHT).exits(0);
    assert!(!sandbox.read(super::RECORD).contains("RAN"));

    // Its own copy proves nothing beyond the sample.
    sandbox.attempt("A", format!("// mine\n{}", printing("n*2"))).contest(3, "submit A").exits(0);
    assert_eq!(sandbox.read(super::RECORD).lines().last().unwrap().matches("\"AC\"]").count(), 1);
}

#[test]
fn a_stored_solution_that_fails_is_no_reference() {
    let sandbox = described("fn main() {}");
    sandbox.contest(0, "start one").exits(0).says("only samples");
    sandbox.submit(1, "A", RIGHT).exits(0).says("has only samples");

    // This one passes the sample, is wrong on 2 and up, and crashes on the largest.
    sandbox.write("problems/one/main.rs", printing("2 + 1 / (100000 - n)"));
    sandbox.submit(2, "A", RIGHT).exits(0);
}

#[test]
fn a_copy_of_the_reference_is_judged_by_the_stored_solution() {
    let sandbox = described(&printing("n * 2"));
    sandbox.write("problems/one/brute.rs", printing(NEARLY));
    sandbox.contest(0, "start one").exits(0);
    sandbox.submit(1, "A", NEARLY).exits(1).says("WA");
}

#[test]
fn core_code_starts_from_the_signature() {
    let solution = |body: &str| {
        format!(
            "struct Solution {{}}\nimpl Solution {{\n    fn new() -> Self {{ Solution {{}} }}\n    pub fn total(&self, a: Vec<i32>) -> i32 {{ {body} }}\n}}\n"
        )
    };
    let sandbox = Sandbox::workspace();
    sandbox.write("problems/one/main.rs", solution("a.iter().sum()"));
    sandbox.write("problems/one/puzzle.toml", "input = 'a: [0..=9; 4]'");
    sandbox
        .write("testcases/one/sample-1.in", "[3,0,0,0]\n")
        .write("testcases/one/sample-1.out", "3\n");
    sandbox.contest(0, "start one").exits(0);
    let blank = sandbox.read("problems/attempt-a/main.rs");
    assert!(
        blank.contains("fn total(&self, a: Vec<i32>) -> i32") && !blank.contains("sum"),
        "{blank}"
    );
    sandbox.run(&["check", "A"]).exits(1).says("RE");
    sandbox.attempt("A", solution("a[0]")).contest(1, "submit A").exits(1).says("WA");
    sandbox.attempt("A", solution("a[0] + a[1] + a[2] + a[3]")).contest(2, "submit A").exits(0);
}

#[test]
fn an_interactive_puzzle_brings_its_interactor() {
    let sandbox = Sandbox::with_puzzles(&["heavy-coin"]);
    sandbox.contest(0, "start heavy").exits(0);
    sandbox.attempt("A", sandbox.read("problems/heavy-coin/wrong/halves.rs"));
    sandbox.contest(1, "submit A").exits(1).says("WA on test").omits("interactor");
    sandbox.attempt("A", sandbox.read("problems/heavy-coin/main.rs"));
    sandbox.run(&["check", "A"]).exits(0).says("AC");
    sandbox.contest(2, "submit A").exits(0).says("AC");
    sandbox.contest(3, "end").says("transcript");
}
