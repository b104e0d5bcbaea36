//! The repository's core-code puzzles, through generated tests, `stress` and a contest.

use crate::common::Sandbox;

const PUZZLES: [(&str, &str); 3] = [
    ("steady-stretch", "fresh-start"),
    ("merging-drops", "no-chain"),
    ("orchard-pruning", "from-the-top"),
];

fn wrong_solution(sandbox: &Sandbox, (name, wrong): (&str, &str)) -> String {
    sandbox.read(&format!("problems/{name}/wrong/{wrong}.rs"))
}

#[test]
fn stress_shrinks_an_array_a_list_and_a_tree() {
    let sandbox = Sandbox::with_puzzles(&PUZZLES.map(|(name, _)| name));
    // No failing input has fewer numbers than these.
    for (puzzle, fewest) in PUZZLES.into_iter().zip([5, 3, 2]) {
        let name = puzzle.0;
        sandbox.write(&format!("problems/{name}/main.rs"), wrong_solution(&sandbox, puzzle));
        let report = sandbox
            .run(&["stress", name, "--seed", "1", "--cases", "5000", "--json"])
            .exits(1)
            .json();
        let input = report["input"].as_str().unwrap();
        let numbers = input.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
        assert_eq!(numbers.count(), fewest, "{name}: {input}");
    }
}

#[test]
fn a_contest_tells_a_wrong_method_from_a_right_one() {
    let sandbox = Sandbox::with_puzzles(&["merging-drops"]);
    sandbox.run(&["contest", "start", "merging-drops"]).exits(0);
    let attempt = "problems/attempt-a/main.rs";
    sandbox.write(attempt, wrong_solution(&sandbox, PUZZLES[1]));
    sandbox.run(&["check", "A"]).exits(0);
    sandbox.run(&["contest", "submit", "A"]).exits(1).says("WA");
    sandbox.write(attempt, sandbox.read("problems/merging-drops/main.rs"));
    sandbox.run(&["contest", "submit", "A"]).exits(0).says("AC");
}

#[test]
fn generated_trees_tell_a_search_tree_from_one_that_is_only_locally_in_order() {
    let solution = |holds: &str| {
        format!(
            "struct Solution {{}}\nimpl Solution {{\n    fn new() -> Self {{ Solution {{}} }}\n    \
             pub fn valid(&self, root: Option<Box<TreeNode>>) -> bool {{ within(&root, -1 << 40, 1 << 40) }}\n}}\n\
             fn within(tree: &Option<Box<TreeNode>>, low: i64, high: i64) -> bool {{\n    \
             let Some(node) = tree else {{ return true }};\n    let value = node.val as i64;\n    \
             low < value && value < high && {holds}\n}}\n"
        )
    };
    let right = "within(&node.left, low, value) && within(&node.right, value, high)";
    let sandbox = Sandbox::workspace();
    sandbox.write("problems/bst/brute.rs", solution(right));
    let local = right.replace("low", "-1 << 40").replace("high", "1 << 40");
    sandbox.write("problems/bst/main.rs", solution(&local));
    for values in ["-2^31..=2^31-1", "1..=1000"] {
        let description = format!("input = 'root: bintree(0..=1000, {values})'");
        sandbox.write("problems/bst/puzzle.toml", description);
        sandbox.run(&["check"]).exits(1).says("expected false, found true");
    }
}
