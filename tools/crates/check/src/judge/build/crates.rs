//! Tells rustc where cargo has built the crates in `problems/Cargo.toml`.

use std::collections::{BTreeSet, HashMap};
use std::env::consts::DLL_SUFFIX;
use std::path::Path;

use serde_json::Value;

use puzzle::cargo::graph::Graph;

/// The flags that give rustc the crates in `messages`, which are those of `cargo build`.
pub(super) fn arguments(graph: &Graph, host: &str, messages: &[Value]) -> Vec<String> {
    let root = &graph.packages[graph.root];
    let mut arguments = BTreeSet::from([format!("--edition={}", root.edition)]);
    let mut built = HashMap::new();
    for message in messages {
        let files = library_files(message);
        let (Some(id), Some(file)) = (message["package_id"].as_str(), files.first()) else {
            continue;
        };
        let folder = Path::new(file).parent().unwrap_or(Path::new("."));
        arguments.insert(format!("-Ldependency={}", folder.display()));
        // A crate that a build script uses too is built a second time, for the script.
        if is_linked(message, host) || !built.contains_key(id) {
            built.insert(id, files);
        }
    }
    let further = graph.packages.iter().filter_map(|package| package.library_name());
    for name in root.uses.iter().map(|used| used.0.clone()).chain(further) {
        let package = graph.find(graph.root, &name).map(|at| graph.packages[at].id.as_str());
        let files = package.and_then(|id| built.get(id)).into_iter().flatten();
        arguments.extend(files.map(|file| format!("--extern={name}={file}")));
    }
    arguments.into_iter().collect()
}

/// Whether `message` is about a crate for solutions, and not for the build itself. Cargo puts
/// those under the target's name.
pub(super) fn is_linked(message: &Value, host: &str) -> bool {
    let path = Path::new(message["filenames"][0].as_str().unwrap_or_default());
    path.ancestors().any(|folder| folder.ends_with(Path::new(host).join("release")))
}

/// The files that `message` says a library was built into. Newer versions of cargo keep the
/// metadata only in the `.rmeta`.
pub(super) fn library_files(message: &Value) -> Vec<&str> {
    let has = |kind: &str| {
        message["target"]["kind"].as_array().is_some_and(|all| all.contains(&kind.into()))
    };
    let is_wanted = |file: &&str| match has("proc-macro") {
        true => file.ends_with(DLL_SUFFIX),
        false => !has("example") && (file.ends_with(".rlib") || file.ends_with(".rmeta")),
    };
    let files = message["filenames"].as_array().into_iter().flatten();
    files.filter_map(Value::as_str).filter(is_wanted).collect()
}
