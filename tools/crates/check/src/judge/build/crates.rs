//! Tells rustc where cargo has built the crates in `problems/Cargo.toml`.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use puzzle::Workspace;
use puzzle::cargo::graph::Graph;

/// The flags that give rustc the crates in `messages`, which are those of `cargo build`.
/// `rustc` is all that the compiler says about itself.
pub fn arguments(workspace: &Workspace, rustc: &str, messages: &[Value]) -> Result<Vec<String>> {
    let host = rustc.lines().find_map(|line| line.strip_prefix("host: "));
    let host = host.context("`rustc -vV` names no host")?;
    let graph = Graph::resolved(&workspace.problems().join("Cargo.toml"), host)?;
    let root = &graph.packages[graph.root];
    let mut arguments = BTreeSet::from([format!("--edition={}", root.edition)]);
    let mut built = HashMap::new();
    for message in messages {
        let (Some(id), Some(file)) = (message["package_id"].as_str(), library(message)) else {
            continue;
        };
        let folder = Path::new(file).parent().unwrap_or(Path::new("."));
        arguments.insert(format!("-Ldependency={}", folder.display()));
        // A crate that a build script uses too is built a second time, unoptimised.
        if message["profile"]["opt_level"] != "0" || !built.contains_key(id) {
            built.insert(id, file);
        }
    }
    let further = graph.packages.iter().filter_map(|package| package.library_name());
    for name in root.uses.iter().map(|used| used.0.clone()).chain(further) {
        let package = graph.find(graph.root, &name).map(|at| graph.packages[at].id.as_str());
        let file = package.and_then(|id| built.get(id));
        arguments.extend(file.map(|file| format!("--extern={name}={file}")));
    }
    Ok(arguments.into_iter().collect())
}

/// The file that `message` says a library was built into.
fn library(message: &Value) -> Option<&str> {
    let has = |kind: &str| {
        message["target"]["kind"].as_array().is_some_and(|all| all.contains(&kind.into()))
    };
    let mut files = message["filenames"].as_array()?.iter().filter_map(Value::as_str);
    files.find(|file| file.ends_with(".rlib") && !has("example") || has("proc-macro"))
}
