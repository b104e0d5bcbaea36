//! Every recipe in the manual starts a solution that compiles and reads all of each generated input.

use std::fs;

use crate::common::{Sandbox, repository};

const TEMPLATE: &str = "\
#![allow(unused)]
use proconio::input;

fn main() {
    {
        {{input}}
    }
    assert!(proconio::is_stdin_empty(), \"some of the input was not read\");
}
";

/// Shapes whose reading code takes another path than any recipe's.
const OTHERS: [&str; 2] = [
    "until \"-1 -1\"\nn, type: 1..=5\nw: [1..=3; n]\nr: [[0..2^64; w[i]]; n]",
    "cases 1..=3\nk: 1..=3, s: line(\"a \", 1..=4)\na: [1..=9; 0..=5]\nq: [(1, 1..=k) | (2); k]",
];

#[test]
fn each_recipe_is_read_by_its_own_input_block() {
    let manual = fs::read_to_string(repository().join("docs/description.md")).unwrap();
    let manual = manual.replace("\r\n", "\n");
    let blocks = manual.split("```spar\n").skip(1);
    let recipes: Vec<&str> = blocks.map(|block| block.split("```").next().unwrap()).collect();
    assert!(recipes.len() >= 10);

    let sandbox = Sandbox::workspace();
    sandbox.write("template.rs", TEMPLATE);
    for (index, recipe) in recipes.into_iter().chain(OTHERS).enumerate() {
        let name = format!("recipe-{index:02}");
        sandbox.run(&["new", &name, "--input", recipe]).exits(0);
        let ran = sandbox.run(&["stress", &name, "--cases", "30", "--seed", "1", "--json"]);
        assert_eq!(ran.exits(0).json()["cases"], 30, "{recipe}");
    }
}
