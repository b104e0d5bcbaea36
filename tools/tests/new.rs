//! `new`, and the template of a solution.

mod common;

use common::{Ran, Sandbox};

#[test]
fn a_range_makes_a_whole_contest_or_nothing() {
    let sandbox = Sandbox::workspace();
    sandbox.run(&["new", "round", "A-C"]).exits(0).says("problems/round-c/main.rs");
    sandbox.run(&["new", "x", "a..=b", "y"]).exits(0);
    sandbox.write("problems/round-c/main.rs", "// mine");
    sandbox.run(&["new", "z", "Round-c..d"]).exits(2).says("already a puzzle `round-c`");
    sandbox.run(&["new", "z", "nul"]).exits(2).says("such as `nul-puzzle`");
    sandbox.run(&["new", "F..A"]).exits(2).says("not a range of letters");
    assert_eq!(
        sandbox.list("problems").join(" "),
        "Cargo.toml a b dependencies.rs round-a round-b round-c x y"
    );
    assert_eq!(sandbox.read("problems/round-c/main.rs"), "// mine");
}

#[test]
fn the_default_template_compiles_without_warnings() {
    let sandbox = Sandbox::workspace();
    sandbox.run(&["new", "blank"]).exits(0);
    sandbox
        .run(&["new", "maze", "--input", "cases 1..=9; h, w: 1..=9; maze: grid(\";#\", h, w)"])
        .exits(0);
    assert!(
        sandbox
            .read("problems/maze/puzzle.toml")
            .contains("h, w: 1..=9\nmaze: grid(\";#\", h, w)\n")
    );
    assert!(sandbox.read("problems/maze/main.rs").contains("maze: ["));
    Ran::of(sandbox.program("cargo").args(["build", "--bins"])).exits(0).omits("warning");
    sandbox.run(&["new", "bad", "--input", "a: [1..=9; n]"]).exits(2).says("not valid");
    assert!(!sandbox.path("problems/bad").exists());
}

#[test]
fn a_brute_force_starts_from_the_users_template_and_not_from_the_solution() {
    let sandbox = Sandbox::workspace();
    sandbox.write("template.rs", "\u{feff}// {{name}}\r\nfn main() {\r\n\t{{input}}\r\n}\r\n");
    sandbox.run(&["new", "boats", "--input", "n: 1..=9"]).exits(0);
    let blank = sandbox.read("problems/boats/main.rs");
    assert!(blank.starts_with("// boats\nfn main() {\n\tinput! {"), "{blank}");
    sandbox.write("problems/boats/main.rs", "fn main() {}");
    sandbox.run(&["new", "bo", "--brute"]).exits(0).says("stress boats");
    let unwritten = blank.replace("\n}\n", "\n\ttodo!(\"write the brute force\");\n}\n");
    assert_eq!(sandbox.read("problems/boats/brute.rs"), unwritten);
    sandbox.run(&["new", "boats", "--brute"]).exits(2).says("brute.rs is already there");
}

#[test]
fn a_new_checker_judges_nothing_until_it_is_finished() {
    let sandbox = Sandbox::workspace();
    sandbox.sum_puzzle("sum", "-7").run(&["new", "sum", "--checker"]).exits(0);
    sandbox.run(&["check"]).exits(2).says("the checker exited");
    let source = sandbox.read("problems/sum/checker.rs");
    let rule = "return if number()?.abs() == 7 { Ok(()) } else { Err(\"not seven\".into()) };";
    sandbox.write("problems/sum/checker.rs", source.replace("todo!", &format!("{rule} todo!")));
    sandbox.run(&["check"]).exits(0);
    sandbox.sum_puzzle("sum", "8").run(&["check"]).exits(1).says("not seven");
}
