//! Tells the tests which programs this machine lacks, so that those that need one show as ignored.
//!
//! Under `CI` nothing counts as lacking, and so a test fails if its program is missing.

use std::env;
use std::process::Command;

/// Each name for `cfg(lacks = "..")`, the variable that may hold the program's path, and the
/// program to try otherwise.
const PROGRAMS: [(&str, &str, &str); 9] = [
    ("rust-1.41", "SPAR_RUSTC_1_41", ""),
    ("rust-1.45", "SPAR_RUSTC_1_45", ""),
    ("chromium", "SPAR_CHROMIUM", "chromium"),
    ("cc", "", "cc"),
    ("c++", "", "c++"),
    ("clippy", "", "clippy-driver"),
    ("javac", "", "javac"),
    ("git", "", "git"),
    ("python", "", "python3"),
];

fn main() {
    println!("cargo::rerun-if-env-changed=CI");
    for (name, variable, program) in PROGRAMS {
        println!("cargo::rustc-check-cfg=cfg(lacks, values({name:?}))");
        let mut is_promised = env::var_os("CI").is_some();
        if !variable.is_empty() {
            println!("cargo::rerun-if-env-changed={variable}");
            is_promised |= env::var_os(variable).is_some();
        }
        let runs = || Command::new(program).arg("--version").output();
        if !is_promised && !runs().is_ok_and(|it| it.status.success()) {
            println!("cargo::rustc-cfg=lacks={name:?}");
        }
    }
}
