//! `check`, `bundle` and `contest submit` judge alike, and what spar has seen fail is a failure.

mod contests;
mod files;
mod helpers;
mod model;
mod verdicts;

use std::ops::Deref;

use xxhash_rust::xxh64::xxh64;

use crate::common::{Ran, Sandbox};

/// Prints the square of its input. The variable `BUG` spoils it, so that one build serves.
const SQUARE: &str = r#"fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let n: i32 = line.trim().parse().unwrap();
    match &*std::env::var("BUG").unwrap() {
        "wrong" if n == 5 => println!("0"),
        "panic" if n == 1 => panic!("too small"),
        "overflow" if n > 3 => println!("{}", n * 1_000_000_000),
        "thread" if n > 3 => std::thread::spawn(move || println!("{}", n * 1_000_000_000)).join().unwrap(),
        "varying" if n == 4 => println!("{:?}", (0..30).collect::<std::collections::HashSet<_>>()),
        "blank" if n == 6 => println!("{} ", n * n),
        "constant" => println!("4"),
        _ => println!("{}", n * n),
    }
}
"#;
const RANGE: &str = "n: 1..=6";

/// A program that prints `expression`, in which `n` is its input.
fn printing(expression: &str) -> String {
    format!(
        "fn main() {{\n    let mut line = String::new();\n    \
         std::io::stdin().read_line(&mut line).unwrap();\n    \
         let n: i32 = line.trim().parse().unwrap();\n    println!(\"{{}}\", {expression});\n}}\n"
    )
}

fn described() -> String {
    format!("input = '{RANGE}'\n")
}

/// As `import` writes it.
fn imported() -> String {
    let hash = xxh64(RANGE.as_bytes(), 0) as u32;
    format!(
        "input = '''\n# Read from the statement ({hash:08x}). Delete this line once you have \
         checked it.\n{RANGE}\n'''\n"
    )
}

/// A workspace with no crates, and the puzzle `sq` for a judge with a recent compiler.
struct Square(Sandbox);

impl Deref for Square {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.0
    }
}

impl Square {
    fn new(settings: &str) -> Self {
        let sandbox = Sandbox::workspace();
        let manifest = sandbox.read("problems/Cargo.toml");
        let own = manifest.lines().take_while(|line| *line != "[dependencies]");
        sandbox.write("problems/Cargo.toml", own.collect::<Vec<_>>().join("\n"));
        let judge =
            "judge = 'new'\n[workspace.metadata.spar.judges.new]\nrustc = '1.99'\nedition = 2021\n";
        sandbox.write("Cargo.toml", sandbox.read("Cargo.toml") + judge);
        let square = Self(sandbox);
        square.put("main.rs", SQUARE).put("puzzle.toml", settings).test("sample-1", "2\n", "4\n");
        square
    }

    fn put(&self, name: &str, contents: &str) -> &Self {
        self.write(&format!("problems/sq/{name}"), contents);
        self
    }

    fn test(&self, name: &str, input: &str, answer: &str) -> &Self {
        self.write(&format!("testcases/sq/{name}.in"), input);
        self.write(&format!("testcases/sq/{name}.out"), answer);
        self
    }

    /// Runs spar with the blank-separated `arguments`.
    fn with(&self, bug: &str, arguments: &str) -> Ran {
        Ran::of(self.command(&arguments.split(' ').collect::<Vec<_>>()).env("BUG", bug))
    }

    /// Starts a contest, with the stored solution as the attempt.
    fn start(&self, rules: &str) -> &Self {
        self.with("", &format!("contest start sq --rules {rules}")).exits(0);
        self.write("problems/attempt-a/main.rs", self.read("problems/sq/main.rs"));
        self
    }

    /// A field of the puzzle in `check --json`.
    fn field(&self, bug: &str, name: &str) -> String {
        self.with(bug, "check sq --json").json()["puzzles"][0][name].as_str().unwrap().to_owned()
    }
}
