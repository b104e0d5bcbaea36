//! A tiny puzzle for tests to spoil: print the sum of a list.

use super::Sandbox;

pub const DESCRIPTION: &str = "input = '''\nn: 1..=50\na: [0..=100; n]\n'''\n";
pub const RIGHT: &str = "a.iter().sum::<i32>()";
pub const ALSO_RIGHT: &str = "a.iter().rev().fold(0, |sum, x| sum + x)";

/// A program that prints `expression`, which stands on its line 3.
pub fn printing(expression: &str) -> String {
    format!(
        "fn main() {{\n    proconio::input! {{ n: usize, a: [i32; n] }}\n    \
         println!(\"{{}}\", {expression});\n}}\n"
    )
}

impl Sandbox {
    /// Adds the puzzle `name`, with one sample.
    pub fn sum_puzzle(&self, name: &str, expression: &str) -> &Self {
        self.write(&format!("problems/{name}/main.rs"), printing(expression))
            .write(&format!("testcases/{name}/sample-1.in"), "2\n3 4\n")
            .write(&format!("testcases/{name}/sample-1.out"), "7\n")
    }

    /// A workspace with the puzzle `sum`, its description and its reference.
    pub fn described_sum(expression: &str) -> Self {
        let sandbox = Self::workspace();
        sandbox.sum_puzzle("sum", expression).write("problems/sum/puzzle.toml", DESCRIPTION);
        sandbox.write("problems/sum/brute.rs", printing(ALSO_RIGHT));
        sandbox
    }
}
