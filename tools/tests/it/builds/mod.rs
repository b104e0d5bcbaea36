//! Builds and generated tests: when they are made again, how soon they tell, and their room.

mod disk;
mod model;
mod outside;
#[cfg(unix)]
mod quick;
mod stale;
mod watch;

use std::fs::{self, File};
use std::ops::Deref;
use std::process::Command;
use std::time::{Duration, UNIX_EPOCH};

use crate::common::{Ran, Sandbox};

/// A workspace with no crates, and a target folder of its own.
struct Bare(Sandbox);

impl Deref for Bare {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.0
    }
}

impl Bare {
    fn new() -> Self {
        let sandbox = Sandbox::workspace();
        let manifest = sandbox.read("problems/Cargo.toml");
        let is_kept = |line: &&str| !line.starts_with("proconio") && !line.starts_with("itertools");
        let lines: Vec<_> = manifest.lines().filter(is_kept).collect();
        sandbox.write("problems/Cargo.toml", lines.join("\n") + "\n");
        Self(sandbox)
    }

    /// With the user's own crate `kit`.
    fn with_library(source: &str) -> Self {
        let bare = Self::new();
        let dependencies = "[dependencies]\nkit = { path = \"../kit\" }";
        let manifest = bare.read("problems/Cargo.toml").replace("[dependencies]", dependencies);
        bare.write("problems/Cargo.toml", manifest).write("kit/src/lib.rs", source);
        bare.write("kit/Cargo.toml", "[package]\nname = \"kit\"\nedition = \"2021\"");
        bare
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.0.command(arguments);
        command.env_remove("CARGO_TARGET_DIR");
        command
    }

    fn run(&self, arguments: &[&str]) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> &Self {
        self.0.write(path, contents);
        self
    }

    /// Replaces a file as `mv`, `cp -p` and `unzip` do, by one with an old date.
    fn restore(&self, path: &str, contents: impl AsRef<[u8]>) -> &Self {
        let backup = File::options().write(true).open(self.write("old", contents).path("old"));
        backup.unwrap().set_modified(UNIX_EPOCH + Duration::from_secs(1_000_000_000)).unwrap();
        fs::rename(self.path("old"), self.path(path)).unwrap();
        self
    }

    /// Sets the sample of the puzzle `a`.
    fn sample(&self, input: u64, answer: u64) -> &Self {
        self.write("testcases/a/sample-1.in", format!("{input}\n"));
        self.write("testcases/a/sample-1.out", format!("{answer}\n"))
    }
}

/// A program that reads `n` and prints `expression`, which stands on its line 3.
fn program(expression: &str) -> String {
    format!(
        "fn main() {{\n    let n: u64 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();\n    \
         println!(\"{{}}\", {expression});\n}}\n"
    )
}
