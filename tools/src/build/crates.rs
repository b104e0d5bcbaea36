//! Has cargo build the crates in `problems/Cargo.toml`, and tells rustc where they are.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use anyhow::{Result, bail};
use serde_json::Value;
use xxhash_rust::xxh64::xxh64;

use crate::diagnostic::Diagnostic;
use crate::files::{self, modified};
use crate::workspace::{DEPENDENCIES_TARGET, Workspace};

pub struct Crates {
    pub arguments: Vec<String>,
    /// Changes whenever one of them is rebuilt.
    pub version: u64,
}

impl Crates {
    pub fn build(workspace: &Workspace) -> Result<Self> {
        // Offline first: with the crates at hand, a slow or absent network must not matter.
        let mut output = cargo(workspace, true)?;
        if !output.status.success() {
            output = cargo(workspace, false)?;
        }
        if !output.status.success() {
            let message = String::from_utf8_lossy(&output.stderr);
            bail!("cargo cannot build the crates of problems/Cargo.toml:\n{}", message.trim_end());
        }

        let mut arguments = BTreeSet::new();
        let mut libraries = BTreeMap::new();
        for line in String::from_utf8_lossy(&output.stdout).lines() {
            let Ok(message) = serde_json::from_str::<Value>(line) else { continue };
            let target = |key: &str| message["target"][key].as_str().unwrap_or_default();
            let file = message["filenames"][0].as_str();
            match (message["target"]["kind"][0].as_str(), file) {
                (Some("example"), _) => {
                    _ = arguments.insert(format!("--edition={}", target("edition")))
                }
                (Some("lib" | "rlib" | "proc-macro"), Some(file)) => {
                    let folder = Path::new(file).parent().unwrap_or(Path::new("."));
                    arguments.insert(format!("-Ldependency={}", folder.display()));
                    libraries.insert(target("name").replace('-', "_"), file.to_owned());
                }
                _ => {}
            }
        }
        for (alias, package) in renamed(&workspace.problems().join("Cargo.toml"))? {
            libraries.extend(libraries.get(&package).cloned().map(|file| (alias, file)));
        }
        let dates: Vec<_> = libraries.values().map(|file| modified(Path::new(file))).collect();
        arguments.extend(libraries.iter().map(|(name, file)| format!("--extern={name}={file}")));
        Ok(Self {
            arguments: arguments.into_iter().collect(),
            version: xxh64(format!("{dates:?}").as_bytes(), 0),
        })
    }
}

fn cargo(workspace: &Workspace, offline: bool) -> Result<Output> {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(&workspace.root).stdin(Stdio::null());
    command.args(["build", "--quiet", "--release", "--package", "problems"]);
    command.args(["--example", DEPENDENCIES_TARGET, "--message-format=json-render-diagnostics"]);
    command.arg("--target-dir").arg(workspace.target()).args(offline.then_some("--offline"));
    command.output().map_err(|error| {
        let missing = Diagnostic::new(format!("cannot run cargo: {error}"));
        missing.help("install Rust from https://rustup.rs, and open a new terminal").into()
    })
}

/// `(alias, package)` for each dependency written `alias = { package = ".." }`.
fn renamed(manifest: &Path) -> Result<Vec<(String, String)>> {
    let source = files::read_text(manifest)?;
    // Most manifests have none, and are spared the parse.
    let document = (source.matches("package").count() > 1).then(|| source.parse().ok()).flatten();
    let document: toml_edit::DocumentMut = document.unwrap_or_default();
    let dependencies = document.get("dependencies").and_then(|item| item.as_table_like());
    let aliases =
        dependencies.into_iter().flat_map(|table| table.iter()).filter_map(|(alias, it)| {
            Some((alias.replace('-', "_"), it.get("package")?.as_str()?.replace('-', "_")))
        });
    Ok(aliases.collect())
}
