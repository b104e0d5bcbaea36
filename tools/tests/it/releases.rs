//! Holds the two promises: what was written against a release, or stored with it, keeps working.
//!
//! Each release has a folder here, made with that release's binary and never edited:
//! `workspace` as it wrote one, and `results.jsonl` with what it answered in that workspace, one
//! command a line, in order. The latest also has `commands.txt`: its commands, flags and values.

use std::fs;
use std::path::PathBuf;

use crate::common::{Ran, Sandbox, copy_folder, repository};
use serde_json::Value;

/// Twenty minutes into each workspace's running contest.
const NOW: &str = "2030-01-31T12:20:00Z";
const LATEST: &str = "tools/tests/releases/24be8a7";

fn releases() -> Vec<PathBuf> {
    let entries = fs::read_dir(repository().join("tools/tests/releases")).unwrap();
    let folders: Vec<_> = entries.map(|it| it.unwrap().path()).filter(|it| it.is_dir()).collect();
    assert!(!folders.is_empty());
    folders
}

/// Whether `now` says all that `released` said. Fields, tests and warnings may have been added.
fn holds(key: &str, released: &Value, now: &Value) -> bool {
    match (released, now) {
        (Value::Object(old), Value::Object(new)) => {
            // Generated tests have no promised names. An imported description now counts as tests.
            let may_change = |key: &str| match key {
                "name" => released["kind"] == "generated",
                "only_samples" => released["name"] == "largest",
                _ => false,
            };
            let mut promised = old.iter().filter(|(key, _)| !may_change(key));
            promised.all(|(key, old)| new.get(key).is_some_and(|new| holds(key, old, new)))
        }
        (Value::Array(old), Value::Array(new)) => {
            let may_grow = ["tests", "warnings"].contains(&key);
            let mut rest = new.iter();
            (may_grow || old.len() == new.len())
                && old.iter().all(|old| rest.any(|new| holds(key, old, new)))
        }
        (Value::Number(_), _) if ["cpu_ms", "wall_ms", "memory_kib"].contains(&key) => now.is_u64(),
        (Value::String(old), Value::String(new)) if key == "source" => {
            new.replace('\\', "/").ends_with(old)
        }
        _ => released == now,
    }
}

#[test]
fn every_released_command_and_flag_is_still_there() {
    let sandbox = Sandbox::empty();
    for line in fs::read_to_string(repository().join(LATEST).join("commands.txt")).unwrap().lines()
    {
        let (command, flags) = line.split_once(':').unwrap();
        let arguments: Vec<_> = command.split(' ').skip(1).chain(["-h"]).collect();
        let help = sandbox.run(&arguments).exits(0).stdout;
        let help = help.split("\nExample").next().unwrap();
        let words: Vec<_> = help.split(|c: char| !c.is_alphanumeric() && c != '-').collect();
        for flag in flags.split_whitespace() {
            assert!(words.contains(&flag), "`{command}` has lost {flag}:\n{help}");
        }
    }
}

#[test]
fn a_released_workspace_gives_the_same_results() {
    for release in releases() {
        let sandbox = Sandbox::empty();
        copy_folder(&release.join("workspace"), &sandbox.path(""));
        for line in fs::read_to_string(release.join("results.jsonl")).unwrap().lines() {
            replay(&sandbox, &serde_json::from_str(line).unwrap());
        }
    }
}

/// rust-analyzer passes `--keep-going` itself, and cargo refuses it twice.
#[test]
fn editor_settings_that_init_wrote_are_repaired_unless_they_were_edited() {
    let sandbox = Sandbox::empty();
    copy_folder(&repository().join(LATEST).join("workspace"), &sandbox.path(""));
    let (code, analyzer) = (".vscode/settings.json", "rust-analyzer.toml");
    let edited = sandbox.read(analyzer) + "# Mine.\n";
    sandbox.write(analyzer, &edited).write(code, sandbox.read(code).replace('\n', "\r\n"));
    sandbox.run(&["list"]).exits(0).says("repaired .vscode/settings.json");
    sandbox.run(&["list"]).exits(0).omits("repaired");
    let fresh = Sandbox::workspace();
    assert_eq!(sandbox.read(code), fresh.read(code).replace('\n', "\r\n"));
    assert_eq!(sandbox.read(analyzer), edited);
    for settings in [fresh.read(code), fresh.read(analyzer)] {
        assert!(!settings.contains("keep-going"), "{settings}");
    }
    serde_json::from_str::<Value>(&fresh.read(code)).unwrap();
}

fn replay(sandbox: &Sandbox, step: &Value) {
    let command = step["run"].as_str().unwrap();
    let arguments: Vec<_> = command.split(' ').collect();
    let mut ran = Ran::of(sandbox.command(&arguments).env("SPAR_NOW", NOW));
    assert_eq!(ran.status.map(i64::from), step["status"].as_i64(), "{command}: {}", ran.text());
    for words in step["says"].as_array().into_iter().flatten() {
        ran = ran.says(words.as_str().unwrap());
    }
    for (path, words) in step["writes"].as_object().into_iter().flatten() {
        assert!(sandbox.read(path).contains(words.as_str().unwrap()), "{command}: {path}");
    }
    if let Some(released) = step.get("json") {
        assert!(holds("", released, &ran.json()), "{command}\nwas {released}\n is {}", ran.json());
    }
}
