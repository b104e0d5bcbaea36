//! Tells whether a solution that passes `check` can be bundled for its judge.
//!
//! It starts once a quick build has passed the samples, and so works beside the judge's build.
//! Its answer is kept until the solution, its settings or this program change.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Mutex;
use std::thread::{self, JoinHandle};

use serde::{Deserialize, Serialize};

use super::job::{Job, Refusal};
use crate::Checked;
use crate::judge::Pool;
use crate::judge::build::inputs::{Stamp, contents, key};
use puzzle::verdict::Status;
use puzzle::{Workspace, settings_name};
use runner::process::Cancel;
use support::diagnostic::Diagnostic;
use support::files;

/// Why a puzzle cannot be bundled.
#[derive(Clone, Serialize, Deserialize)]
pub struct BundleError {
    pub judge: String,
    pub reason: String,
    pub help: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Memo {
    key: u64,
    /// Whether a compiler was asked, or only the source was read.
    is_compiled: bool,
    error: Option<BundleError>,
}

pub struct Forecast<'a> {
    workspace: &'a Workspace,
    jobs: usize,
    early: Mutex<Option<(String, JoinHandle<Option<BundleError>>)>>,
}

impl<'a> Forecast<'a> {
    pub fn new(workspace: &'a Workspace, jobs: usize) -> Self {
        Self { workspace, jobs, early: Mutex::default() }
    }

    /// Starts on `puzzle` in the background.
    pub fn begin(&self, puzzle: &str) {
        let (workspace, name) = (self.workspace.clone(), puzzle.to_owned());
        let work = thread::spawn(move || error(&workspace, &name, true));
        *self.early.lock().expect("no worker panics") = Some((puzzle.to_owned(), work));
    }

    /// Forgets what was begun, since its files have changed.
    pub fn forget(&self) {
        self.early.lock().expect("no worker panics").take();
    }

    /// Waits for what was begun, and gives its puzzle's name with the result.
    fn join(&self) -> Option<(String, Option<BundleError>)> {
        let (name, work) = self.early.lock().expect("no worker panics").take()?;
        Some((name, work.join().ok()?))
    }

    /// Those of `all` that passed and cannot be bundled.
    pub fn hindered<'c>(&self, all: &'c [Checked]) -> Vec<(&'c str, BundleError)> {
        let path = self.workspace.cache().join("forecasts.json");
        let stored = files::read(&path, files::TEXT_LIMIT).unwrap_or_default();
        let mut memos: BTreeMap<String, Memo> = serde_json::from_slice(&stored).unwrap_or_default();
        let passed: Vec<_> = all.iter().filter(|it| it.status() == Status::Passed).collect();
        let mut stale = self.with_keys(&passed);
        stale.retain(|(checked, key)| {
            let holds = |memo: &Memo| memo.key == *key && (memo.is_compiled || all.len() > 1);
            !memos.get(&checked.name).is_some_and(holds)
        });
        if let Some((first, _)) = stale.first() {
            memos.extend(self.work_out(&stale));
            if !first.inputs.have_changed() {
                memos.retain(|name, _| self.workspace.problems().join(name).is_dir());
                // Without it the next check only takes longer.
                let _ = files::write(&path, serde_json::to_vec(&memos).unwrap_or_default());
            }
        }
        let hindered = |it: &'c Checked| Some((&*it.name, memos.remove(&it.name)?.error?));
        passed.into_iter().filter_map(hindered).collect()
    }

    fn with_keys<'c>(&self, passed: &[&'c Checked]) -> Vec<(&'c Checked, u64)> {
        let program = std::env::current_exe().ok().and_then(|path| Stamp::of(&path));
        let shared = key((program, contents(&self.workspace.root.join("Cargo.toml"))));
        let key = |checked: &Checked| {
            let folder = self.workspace.problems().join(&checked.name);
            let settings = folder.join(settings_name(&folder));
            key((
                shared,
                checked.digest,
                contents(&settings),
                checked.criteria.interactor.is_some(),
            ))
        };
        passed.iter().map(|&checked| (checked, key(checked))).collect()
    }

    /// With more puzzles than cores, compilers would be felt, so only the sources are read.
    fn work_out(&self, stale: &[(&Checked, u64)]) -> Vec<(String, Memo)> {
        let (early, is_compiled) = (self.join(), stale.len() <= self.jobs);
        let memo = |&(Checked { name, .. }, key): &(&Checked, u64)| {
            let error = match &early {
                Some((begun, error)) if begun == name => error.clone(),
                _ => error(self.workspace, name, is_compiled),
            };
            Ok((name.clone(), Memo { key, is_compiled, error }))
        };
        Pool::new(self.jobs, Cancel::default()).map(stale, memo, |_| false).unwrap_or_default()
    }
}

/// A compiler that outlived the command would leave its folder behind.
impl Drop for Forecast<'_> {
    fn drop(&mut self) {
        self.join();
    }
}

/// What keeps us from trying is left for `bundle` to report.
fn error(workspace: &Workspace, name: &str, is_compiled: bool) -> Option<BundleError> {
    let puzzle = workspace.puzzle(name).ok()?;
    let job = Job::new(&puzzle.solution, Some(workspace), Some(&puzzle), None, None).ok()?;
    let Refusal(errors) = job.rehearse(is_compiled).err()?.downcast().ok()?;
    let mut first: Diagnostic = errors.into_iter().next()?;
    if let Some(place) = &mut first.place {
        let short = place.path.strip_prefix(&workspace.root).map(Path::to_owned);
        place.path = short.unwrap_or(place.path.clone());
    }
    Some(BundleError { judge: job.judge.name, reason: first.to_string(), help: first.help })
}
