//! Makes a new workspace.

use std::path::Path;

use anyhow::{Context, Result};

use super::{Workspace, examples};
use support::diagnostic::Diagnostic;
use support::files;

const ROOT_MANIFEST: &str = r#"[workspace]
members = ["problems"]
resolver = "2"

[workspace.metadata.spar]
# judge = "nowcoder"
"#;

const PROBLEMS_MANIFEST: &str = r#"[package]
name = "problems"
version = "0.0.0"
edition = "2021"
publish = false
autobins = false
autoexamples = false

[dependencies]
itertools = "0.14"
proconio = { version = "0.6", features = ["derive"] }

# spar keeps the targets below in step with the folders.
[[example]]
name = "dependencies"
path = "dependencies.rs"
"#;

const IGNORED: &str = "/target/\n/testcases/*/generated/\n/contests/\n";

/// With these, rust-analyzer checks only the target whose file was saved.
const EDITOR_SETTINGS: &str = r#"{
  "rust-analyzer.check.workspace": false,
  "rust-analyzer.check.allTargets": false
}
"#;

const ANALYZER_SETTINGS: &str = r#"# Check only the puzzle that was saved, so that a broken one does not flood the editor.
[check]
workspace = false
allTargets = false
"#;

impl Workspace {
    /// Repairs the editor's settings that an earlier `init` wrote, unless the user has changed
    /// them, and names those files. Their `--keep-going` made every check on save fail.
    pub fn repair_editor_settings(&self) -> Vec<&'static str> {
        let flag = ",\n  \"rust-analyzer.check.extraArgs\": [\"--keep-going\"]\n}";
        let old_editor = EDITOR_SETTINGS.replace("\n}", flag);
        let old_analyzer = format!("{ANALYZER_SETTINGS}extraArgs = [\"--keep-going\"]\n");
        let changes = [
            (".vscode/settings.json", old_editor, EDITOR_SETTINGS),
            ("rust-analyzer.toml", old_analyzer, ANALYZER_SETTINGS),
        ];
        let repaired = changes.into_iter().filter(|(name, old, new)| {
            let path = self.root.join(name);
            files::read_text(&path).is_ok_and(|it| it == *old) && files::edit(&path, new).is_ok()
        });
        repaired.map(|(name, ..)| name).collect()
    }
}

/// Files that are already in `folder` are left as they are, so a second run finishes a killed one.
pub fn init(folder: &Path, with_examples: bool) -> Result<Workspace> {
    let mut examples = if with_examples { examples::files()? } else { Default::default() };
    // The examples bring the crates that they use.
    let problems = examples.remove("problems/Cargo.toml").unwrap_or(PROBLEMS_MANIFEST.into());
    let manifests = [("Cargo.toml", ROOT_MANIFEST), ("problems/Cargo.toml", &problems)];
    for (name, ours) in manifests {
        let path = folder.join(name);
        if path.exists() && files::read_text(&path)? != ours {
            let taken = Diagnostic::new(format!("{} already exists", path.display()));
            return Err(taken.help("choose a new or empty folder").into());
        }
    }
    let settings = [
        (".gitignore", IGNORED),
        (".vscode/settings.json", EDITOR_SETTINGS),
        (".vscode/tasks.json", include_str!("tasks-template.txt")),
        ("rust-analyzer.toml", ANALYZER_SETTINGS),
    ];
    let examples = examples.iter().map(|(name, text)| (name.as_str(), text.as_str()));
    for (name, contents) in examples.chain(settings).chain(manifests) {
        files::create(&folder.join(name), contents)?;
    }
    let workspace = Workspace::around(folder).context("the new workspace has gone")?;
    workspace.sync_targets()?;
    Ok(workspace)
}
