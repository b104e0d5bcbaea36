//! A package's own programs: its generators, and the jury's solutions.

use super::DOUBLE;
use crate::common::{Sandbox, column};

const STANDARD: &str = r#"<problem short-name="twice"><names/>
<judging><testset name="tests"><tests>
  <test sample="true" group="a"/>
  <test cmd="gen print &quot;2 0&quot;" group="a" points="40"/>
  <test cmd="gen write" from-file="3" group="b" points="60"/>
  <test cmd="gen write" from-file="4" group="b"/>
  <test cmd="brew 1" group="b"/>
</tests></testset></judging>
<files><executables>
  <executable><source path="files/gen.rs"/></executable>
  <executable><source path="files/brew.java"/></executable>
</executables></files>
<assets><solutions>
  <solution tag="wrong-answer"><source path="solutions/two.rs"/></solution>
  <solution tag="accepted"><source path="solutions/double.rs"/></solution>
  <solution tag="main"><source path="solutions/odd.rs"/></solution>
</solutions></assets></problem>"#;

const GENERATOR: &str = r#"fn main() {
    let words: Vec<_> = std::env::args().collect();
    match &words[1][..] {
        "print" => print!("{}\r\n", words[2].replace(' ', "")),
        "write" => for (name, input) in [("3", "30\n"), ("04", "40\n")] {
            std::fs::write(name, input).unwrap();
        },
        other => panic!("no mode {other}"),
    }
}"#;

#[test]
fn the_tests_that_a_standard_polygon_package_lacks_are_made_when_needed() {
    let sandbox = Sandbox::workspace();
    let files = [
        ("problem.xml", STANDARD),
        ("tests/01", "1\n"),
        ("files/gen.rs", GENERATOR),
        ("files/brew.java", ""),
        ("solutions/double.rs", DOUBLE),
        ("solutions/odd.rs", "for another compiler"),
        ("solutions/two.rs", "fn main() { println!(\"2\"); }"),
    ];
    let imported = sandbox.write_all("package", &files).run(&["import", "package"]).exits(0);
    imported.says("lacks 3 generated tests and 4 answers").says("cannot make 1 test");
    assert_eq!(sandbox.list("testcases/twice"), ["sample-1.in"]);
    assert!(sandbox.read("problems/twice/puzzle.toml").contains("tests = [\"03\"]"));

    sandbox.write("problems/twice/main.rs", DOUBLE);
    let checked = sandbox.run(&["check", "twice", "--all-solutions", "--json"]).exits(1).json();
    assert_eq!(column(&checked["puzzles"][0]["solutions"], "verdict"), "CE WA AC");
    let stored = |suffix| {
        ["sample-1", "02", "03", "04"]
            .map(|it| sandbox.read(&format!("testcases/twice/{it}.{suffix}")))
    };
    assert_eq!(stored("in").concat(), "1\n20\n30\n40\n");
    assert_eq!(stored("out").concat(), "2\n40\n60\n80\n");
    sandbox.run(&["import", "package"]).exits(0).says("already there");

    // Only what is missing is made.
    std::fs::remove_file(sandbox.path("testcases/twice/03.in")).unwrap();
    sandbox.write("testcases/twice/04.in", "5\n");
    sandbox.run(&["contest", "start", "twice"]).exits(0).omits("only samples");
    assert_eq!(stored("in").concat(), "1\n20\n30\n5\n");
    assert!(!sandbox.path("problems/attempt-a/generators").exists());

    let script = "problems/twice/generators/script.toml";
    sandbox.write(script, sandbox.read(script) + "05 = { run = ['generators/gen.rs', 'x'] }\n");
    let made = sandbox.run(&["gen", "twice"]).exits(2).says("lacks some of the jury's tests");
    made.says("no mode x").says("4 tests in testcases/twice, 4 with an answer");
    sandbox
        .write(script, "[tests]\n'../a' = {}")
        .run(&["gen", "twice"])
        .exits(2)
        .says("test's name");
}

#[test]
fn every_solution_is_taken_or_named() {
    let sandbox = Sandbox::workspace();
    let files = [
        ("data/secret/1.in", "1\n"),
        ("data/secret/1.ans", "2\n"),
        ("checker.cpp", ""),
        ("solutions/ann.cc", ""),
        ("solutions/ann-slow.cc", ""),
        ("solutions/notes.md", ""),
        ("submissions/debug.cpp", ""),
        ("submissions/wrong_answer/bob/main.cpp", "#include \"lib/tree.h\""),
        ("submissions/wrong_answer/bob/lib/tree.h", ""),
    ];
    let imported = sandbox.write_all("flat", &files).run(&["import", "flat"]).exits(0);
    imported
        .says("count as accepted: ann.cc\n")
        .says("no verdict for: ann-slow.cc, debug.cpp\n")
        .says("there is no problem.yaml")
        .says("may affect judging: checker.cpp");
    assert_eq!(sandbox.list("problems/flat/accepted"), ["ann.cpp"]);
    assert_eq!(sandbox.list("problems/flat/wrong"), ["main.cpp", "tree.h"]);
    assert_eq!(sandbox.read("problems/flat/wrong/main.cpp"), "#include \"tree.h\"");
}

#[test]
fn python_2_is_told_from_python_3() {
    let old = ["#!/usr/bin/python2", "print 1", "if a: print'x'", "print >>f, a", "xrange(2)"];
    let new = [
        "print (1)",
        "print = log # print it",
        "\"\"\"\nprint the sum\n\"\"\"",
        "xrange = range\nxrange(2)",
        "print(\"usage: print it\")",
    ];
    let sandbox = Sandbox::workspace();
    sandbox.write("both/1.in", "1\n").write("both/1.out", "2\n");
    for (source, number) in old.iter().chain(&new).zip(0..) {
        sandbox.write(&format!("both/solutions/{number}.py"), source);
    }
    sandbox.run(&["import", "both"]).exits(0);
    assert_eq!(sandbox.list("problems/both/accepted").join(" "), "5.py 6.py 7.py 8.py 9.py");
}
