//! A puzzle's folder of generated tests, and the stamp that says what they were made from.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};

use crate::judge::build::inputs::{Stamp, key};
use puzzle::{Test, TestKind, test_files};
use support::diagnostic::Diagnostic;
use support::files;

/// Holds the seed and, once the tests are complete, their key and their warnings.
const STAMP: &str = "stamp";
pub(crate) const DEFAULT_SEED: u64 = 1;

/// Whether spar gives this name to a generated file. Any other file is the user's.
fn is_ours(name: &str) -> bool {
    let stem = name.strip_suffix(".in").or(name.strip_suffix(".out")).unwrap_or_default();
    let number = stem.strip_prefix("gen-").or(stem.split_once('-').map(|(number, _)| number));
    number.is_some_and(|it| it.len() >= 3 && it.bytes().all(|byte| byte.is_ascii_digit()))
        || name.starts_with(".spar-")
}

/// The generated files, sorted, without the stamp.
pub(crate) fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = files::entries_in(folder)?.into_iter();
    let ours = entries.filter(|entry| entry.file_name().to_str().is_some_and(is_ours));
    let mut paths: Vec<_> = ours.map(|entry| entry.path()).collect();
    paths.sort();
    Ok(paths)
}

pub(crate) fn tests_in(folder: &Path) -> Result<Vec<Test>> {
    let tests = test_files::find(folder)?.tests.into_iter();
    let ours = tests.filter(|test| is_ours(&format!("{}.in", test.name)));
    Ok(ours.map(|test| Test { kind: TestKind::Generated, ..test }).collect())
}

/// `None` if spar has never written here.
pub(crate) fn seed(folder: &Path) -> Option<u64> {
    fs::read_to_string(folder.join(STAMP)).ok()?.split_whitespace().next()?.parse().ok()
}

pub(crate) fn last_use(folder: &Path) -> Option<SystemTime> {
    files::modified(&folder.join(STAMP))
}

/// It covers the files too, so that one that is deleted or edited is made again.
fn stamp(folder: &Path, seed: u64, made_from: u64) -> Result<String> {
    let paths = files_in(folder)?;
    let present: Vec<_> = paths.iter().map(|path| (path.file_name(), Stamp::of(path))).collect();
    Ok(format!("{seed} {:016x}\n", key((made_from, present))))
}

/// If it holds all the tests of `seed` and `made_from`, the warnings that their making gave.
/// This counts as a use.
pub(crate) fn complete(
    folder: &Path,
    seed: u64,
    made_from: u64,
) -> Result<Option<Vec<Diagnostic>>> {
    let path = folder.join(STAMP);
    let stored = fs::read_to_string(&path).unwrap_or_default();
    let Some(warnings) = stored.strip_prefix(&stamp(folder, seed, made_from)?) else {
        return Ok(None);
    };
    let file = File::options().write(true).open(path);
    let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
    let warnings = serde_json::from_str::<Vec<_>>(warnings).ok();
    let warning = |(message, help)| Diagnostic { message, place: None, help };
    Ok(warnings.map(|all| all.into_iter().map(warning).collect()))
}

pub(crate) fn mark_complete(
    folder: &Path,
    seed: u64,
    made_from: u64,
    warnings: &[Diagnostic],
) -> Result<()> {
    let plain =
        |it: &Diagnostic| (Diagnostic { help: None, ..it.clone() }.to_string(), it.help.clone());
    let warnings = serde_json::to_string(&warnings.iter().map(plain).collect::<Vec<_>>())?;
    files::write(&folder.join(STAMP), stamp(folder, seed, made_from)? + &warnings)
}

/// Removes the tests, and leaves a stamp with only the seed.
pub(crate) fn empty(folder: &Path, seed: u64) -> Result<()> {
    files::write(&folder.join(STAMP), format!("{seed}\n"))?;
    let remove = |path: &PathBuf| {
        fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))
    };
    files_in(folder)?.iter().try_for_each(remove)
}

/// Removes the tests and the stamp, and the folder if nothing else is in it.
pub(crate) fn remove(folder: &Path) -> Result<()> {
    empty(folder, DEFAULT_SEED)?;
    let _ = fs::remove_file(folder.join(STAMP)).and_then(|()| fs::remove_dir(folder));
    Ok(())
}
