//! Holds the claims of `docs/architecture.md` that the compiler cannot.

use std::fs;
use std::path::{Path, PathBuf};

use crate::common::repository;

/// Adds the source files under `folder` in which `is_wanted` holds for a line outside the tests.
fn find(folder: &Path, is_wanted: fn(&str) -> bool, found: &mut Vec<PathBuf>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.file_stem().unwrap() == "tests" {
            continue;
        } else if path.is_dir() {
            find(&path, is_wanted, found);
        } else if path.extension().is_some_and(|it| it == "rs") {
            let source = fs::read_to_string(&path).unwrap();
            let mut code = source.lines().take_while(|&line| line != "mod tests {");
            if code.any(|line| is_wanted(line.trim_start())) {
                found.push(path);
            }
        }
    }
}

#[track_caller]
fn assert_only_in(folder: &str, is_wanted: fn(&str) -> bool) {
    let (tools, mut found) = (repository().join("tools"), Vec::new());
    let crates = fs::read_dir(tools.join("crates")).unwrap().map(|it| it.unwrap().path());
    crates.chain([tools.clone()]).for_each(|it| find(&it.join("src"), is_wanted, &mut found));
    assert!(!found.is_empty());
    found.retain(|path| !path.starts_with(tools.join(folder)));
    assert_eq!(found, [""; 0].map(PathBuf::from));
}

#[test]
fn only_report_prints() {
    assert_only_in("src/report", |line| {
        let macros = ["print!(", "println!(", "eprint!(", "eprintln!(", "dbg!("];
        macros.iter().any(|name| line.starts_with(name)) || line.contains("anstream::")
    });
}

#[test]
fn unsafe_stays_in_the_platform_files() {
    assert_only_in("crates/runner/src/process/platform", |line| line.contains("unsafe {"));
}
