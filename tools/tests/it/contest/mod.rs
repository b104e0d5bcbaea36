//! `contest`, through the real binary and compiler, on a clock that the tests set.

mod attempts;
mod page;
mod record;
mod review;
mod rules;
mod standings;

use std::process::Command;

use crate::common::{Ran, Sandbox};
use serde_json::Value;

const RECORD: &str = "contests/1/record.jsonl";

/// A program that reads `n` and prints `expression`.
fn printing(expression: &str) -> String {
    format!(
        "fn main() {{\n    proconio::input! {{ n: i64 }}\n    println!(\"{{}}\", {expression});\n}}\n"
    )
}

/// For the puzzles of [`Sandbox::doubling`]: four, three and one of their four tests pass.
const RIGHT: &str = "n + n";
const NEARLY: &str = "2 * n % 1000";
const POOR: &str = "2";
const BROKEN: &str = "no_such_name";

impl Sandbox {
    /// A workspace with puzzles that ask for twice a number.
    fn doubling(names: &[&str]) -> Self {
        let sandbox = Self::workspace();
        for name in names {
            let solution = printing("n * 2") + "// the stored idea\n";
            sandbox.write(&format!("problems/{name}/main.rs"), solution);
            for (test, n) in [("sample-1", 1), ("secret-1", 5), ("secret-2", 7707), ("secret-3", 9)]
            {
                sandbox.write(&format!("testcases/{name}/{test}.in"), format!("{n}\n"));
                sandbox.write(&format!("testcases/{name}/{test}.out"), format!("{}\n", 2 * n));
            }
        }
        sandbox
    }

    /// `contest` with these blank-separated arguments, `minute` minutes into a day.
    fn contest_command(&self, minute: u32, arguments: &str) -> Command {
        let mut command = self.command(&["contest"]);
        command.args(arguments.split(' ')).env("SPAR_NOW", time(minute));
        command
    }

    fn contest(&self, minute: u32, arguments: &str) -> Ran {
        Ran::of(&mut self.contest_command(minute, arguments))
    }

    fn attempt(&self, letter: &str, source: impl AsRef<[u8]>) -> &Self {
        self.write(&format!("problems/attempt-{}/main.rs", letter.to_lowercase()), source)
    }

    fn submit(&self, minute: u32, letter: &str, expression: &str) -> Ran {
        self.attempt(letter, printing(expression)).contest(minute, &format!("submit {letter}"))
    }

    fn status(&self, minute: u32) -> Value {
        self.contest(minute, "status --json").exits(0).json()
    }

    /// Solved, penalty and score, then each problem's tries.
    fn board(&self, minute: u32) -> String {
        let status = self.status(minute);
        let [solved, penalty, score] = ["solved", "penalty_minutes", "score"].map(|it| &status[it]);
        format!(
            "{solved} {penalty} {score} / {}",
            crate::common::column(&status["problems"], "tries")
        )
    }

    fn report(&self, minute: u32) -> String {
        self.contest(minute, "report -o report.html").exits(0);
        self.read("report.html")
    }

    /// A workspace with the contests that the first release recorded.
    fn version_1() -> Self {
        let sandbox = Self::workspace();
        let fixture = crate::common::repository().join("tools/tests/contest/version-1");
        crate::common::copy_folder(&fixture, &sandbox.path("contests"));
        sandbox
    }
}

fn time(minute: u32) -> String {
    format!("2030-01-31T{:02}:{:02}:00Z", minute / 60, minute % 60)
}
