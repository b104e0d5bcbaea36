//! A lowered program must print what its source prints, or say where it may not.

mod programs;
mod random;
mod texts;

use std::process::Command;

use super::*;
use crate::Bundle;

/// Bundles `source`, written in `edition`, for a judge with Rust 1.44.
fn bundled(source: &str, edition: &str) -> Bundle {
    bundled_for(&Profile { size_limit: u64::MAX, ..Profile::cautious("old") }, source, edition)
}

fn bundled_for(judge: &Profile, source: &str, edition: &str) -> Bundle {
    let folder = tempfile::tempdir().unwrap();
    let manifest =
        format!("[package]\nname = \"a\"\nedition = \"{edition}\"\n[lib]\npath = \"main.rs\"");
    std::fs::write(folder.path().join("Cargo.toml"), manifest).unwrap();
    let options =
        crate::Options { judge, stack: None, has_tests: false, plan: crate::Plan::default() };
    crate::bundle(&folder.path().join("main.rs"), source, options).unwrap()
}

/// The compiler that `variable` names, or else the local one.
fn old_rustc(variable: &str) -> String {
    std::env::var(variable).unwrap_or_else(|_| {
        eprintln!("{variable} is not set, so the local rustc stands in");
        "rustc".into()
    })
}

/// What `source` prints, or else what the compiler says.
fn output(rustc: &str, edition: &str, source: &str) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("main.rs"), source).unwrap();
    let mut compile = Command::new(rustc);
    compile.args(["main.rs", "-Awarnings", "--edition", edition]);
    let compiled = compile.current_dir(folder.path()).output().unwrap();
    if !compiled.status.success() {
        return Err(String::from_utf8_lossy(&compiled.stderr).into());
    }
    let ran = Command::new(folder.path().join("main")).output().unwrap();
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
    Ok(String::from_utf8(ran.stdout).unwrap())
}
