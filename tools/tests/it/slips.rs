//! Plants plausible slips in four solutions, and has the real binary find them.
//!
//! `slips/<puzzle>.toml` has a table for each slip. Its `edits` are substitutions in `main.rs`.
//! Its `smallest` is an input that exposes it in as few words as any can; a slip that needs a
//! large input has none. Every slip must pass the samples and fail a generated test. One with a
//! `smallest` must also be found by `stress`, and shrunk to at most two words more than that.

use std::collections::BTreeMap;
use std::fs;
use std::time::Instant;

use crate::common::{Ran, Sandbox, repository};
use serde::Deserialize;
use serde_json::Value;

const SLACK_IN_WORDS: usize = 2;
const STRESS_SEED: &str = "1";
const STRESS_CASES: &str = "5000";
/// The name of the untouched solution among its slips.
const NO_SLIP: &str = "none";

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Slip {
    edits: Vec<(String, String)>,
    smallest: Option<String>,
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn mushroom_field() {
    find_every_slip("mushroom-field");
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn compulsive_gambler() {
    find_every_slip("compulsive-gambler");
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn card_deal() {
    find_every_slip("card-deal");
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn card_table() {
    find_every_slip("card-table");
}

fn find_every_slip(puzzle: &'static str) {
    let list = fs::read_to_string(repository().join(format!("tools/tests/slips/{puzzle}.toml")));
    let slips: BTreeMap<String, Slip> = toml_edit::de::from_str(&list.unwrap()).unwrap();
    assert!(!slips.is_empty());
    let planted = Planted::new(puzzle, &slips);

    // If the right solution failed too, catching the slips would prove nothing.
    planted.spar(NO_SLIP, "check", &[]).exits(0);

    let mut faults = Vec::new();
    for (name, slip) in &slips {
        let mut results = vec![planted.is_caught(name)];
        if let Some(smallest) = &slip.smallest {
            results.push(planted.is_exposed_by(name, smallest));
            results.push(planted.is_found_and_shrunk(name, smallest));
        }
        faults
            .extend(results.into_iter().filter_map(Result::err).map(|it| format!("{name}: {it}")));
    }
    assert!(faults.is_empty(), "in {puzzle}:\n{}", faults.join("\n"));
}

/// A copy of a puzzle whose solution makes the slip named by the variable `SLIP`.
struct Planted {
    puzzle: &'static str,
    sandbox: Sandbox,
}

impl Planted {
    fn new(puzzle: &'static str, slips: &BTreeMap<String, Slip>) -> Self {
        let sandbox = Sandbox::with_puzzles(&[puzzle]);
        let main = format!("problems/{puzzle}/main.rs");
        sandbox.write(&main, all_in_one(&sandbox.read(&main), slips));

        // No verdict here may depend on how busy the machine is.
        let path = format!("problems/{puzzle}/puzzle.toml");
        let mut settings: toml_edit::DocumentMut = sandbox.read(&path).parse().unwrap();
        for limit in ["time_limit_ms", "reference_time_limit_ms"] {
            settings[limit] = toml_edit::value(60_000);
        }
        sandbox.write(&path, settings.to_string());

        let planted = Self { puzzle, sandbox };
        planted.forget_kept_tests();
        planted
    }

    fn spar(&self, slip: &str, command: &str, flags: &[&str]) -> Ran {
        Ran::of(self.sandbox.command(&[command, self.puzzle]).args(flags).env("SLIP", slip))
    }

    fn forget_kept_tests(&self) {
        let folder = format!("testcases/{}", self.puzzle);
        for name in self.sandbox.list(&folder) {
            let path = self.sandbox.path(&format!("{folder}/{name}"));
            if path.is_file() && !name.starts_with("sample-") {
                fs::remove_file(path).unwrap();
            }
        }
    }

    fn is_caught(&self, slip: &str) -> Result<(), String> {
        let report = self.spar(slip, "check", &["--json"]).json();
        let samples = verdicts(&report, "sample");
        if samples.is_empty() || samples.iter().any(|&verdict| verdict != "AC") {
            return Err(format!("the samples give {samples:?}"));
        }
        let tests = verdicts(&report, "generated").into_iter().filter(is_wrong).count();
        println!("{slip}: caught by {tests} generated tests");
        if tests == 0 { Err("no generated test catches it".into()) } else { Ok(()) }
    }

    fn is_exposed_by(&self, slip: &str, input: &str) -> Result<(), String> {
        let input = format!("{input}\n");
        let answer = self.sandbox.run_with_input(&["run", self.puzzle], &input).exits(0).stdout;
        let test = format!("testcases/{}/exposing", self.puzzle);
        self.sandbox.write(&format!("{test}.in"), input).write(&format!("{test}.out"), answer);
        let report = self.spar(slip, "check", &["--test", "exposing", "--json"]).json();
        self.forget_kept_tests();
        match verdicts(&report, "kept")[..] {
            [verdict] if is_wrong(&verdict) => Ok(()),
            ref others => Err(format!("the input that should expose it gives {others:?}")),
        }
    }

    fn is_found_and_shrunk(&self, slip: &str, smallest: &str) -> Result<(), String> {
        let flags = ["--seed", STRESS_SEED, "--cases", STRESS_CASES, "--json"];
        let started = Instant::now();
        let ran = self.spar(slip, "stress", &flags);
        let elapsed = started.elapsed();
        self.forget_kept_tests();
        let report = ran.json();
        let (Some(1), Some(input)) = (ran.status, report["input"].as_str()) else {
            return Err(format!("stress does not find it: {report}"));
        };
        println!(
            "{slip}: found in {} cases, shrunk to {input:?}, in {elapsed:.1?}",
            report["cases"]
        );
        let words = |text: &str| text.split_whitespace().count();
        if words(input) > words(smallest) + SLACK_IN_WORDS {
            return Err(format!("stress shrinks it to {input:?}, but {smallest:?} would do"));
        }
        Ok(())
    }
}

/// Each slip becomes a module of one program, since compiling is most of the cost.
fn all_in_one(solution: &str, slips: &BTreeMap<String, Slip>) -> String {
    let module = |name: &str, slip: &Slip| {
        let mut source = solution.replace("fn main", "pub fn main");
        for (old, new) in &slip.edits {
            assert_eq!(source.matches(old).count(), 1, "{name}: `{old}` must be in main.rs once");
            source = source.replace(old, new);
        }
        format!("mod {} {{\n{source}}}\n", name.replace('-', "_"))
    };
    let mut modules = module(NO_SLIP, &Slip::default());
    let mut arms = String::new();
    for (name, slip) in slips {
        modules += &module(name, slip);
        arms += &format!("Some({name:?}) => {}::main(),\n", name.replace('-', "_"));
    }
    let choice = r#"std::env::var("SLIP").ok().as_deref()"#;
    format!("{modules}fn main() {{ match {choice} {{\n{arms}_ => {NO_SLIP}::main(),\n}} }}\n")
}

fn verdicts<'a>(report: &'a Value, kind: &str) -> Vec<&'a str> {
    let tests = report["puzzles"][0]["tests"].as_array().unwrap().iter();
    tests
        .filter(|test| test["kind"] == kind)
        .map(|test| test["verdict"].as_str().unwrap())
        .collect()
}

fn is_wrong(verdict: &&str) -> bool {
    ["WA", "RE"].contains(verdict)
}
