//! Reads an archive: a zip, a folder or an FPS file, with one problem or many.
//!
//! Every key and file that bears on judging is followed, or named in a warning. Files are only
//! read, and tests not until they are stored. No name in the source becomes a path unless it is
//! plain ASCII.

mod documents;
mod fps;
mod groups;
mod hydro;
mod kattis;
mod luogu;
mod plain;
mod polygon;
mod problem;
mod programs;
mod sets;
mod solutions;
mod survey;
mod tex;
mod tree;
mod uoj;
mod xml;
mod yaml;
mod zip;

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};

use self::problem::Problem;
pub(crate) use self::sets::SetDraft;
use self::sets::{Member, Stated};
use self::survey::Format;
use self::tree::{MAX_BYTES, Tree, file_name, folder_of};
use crate::{STATEMENT_LIMIT, companion};
use puzzle::draft::Draft;
use puzzle::set::Set;
use puzzle::{names, pairing};
use support::text;

/// Each of these files stands for its folder.
const MANIFESTS: [&str; 4] = ["problem.xml", "problem.yaml", "contest.xml", "contest.yaml"];

/// What a source holds.
#[derive(Default)]
pub struct Imported {
    pub drafts: Vec<Draft>,
    pub sets: Vec<SetDraft>,
    /// Of the source as a whole, such as a problem that was left out.
    pub warnings: Vec<String>,
}

impl Imported {
    /// The sets, given the name that each draft was stored under, if it was.
    pub fn named_sets(&self, names: &[Option<String>]) -> Vec<Set> {
        let named = |draft: &SetDraft| {
            let members = draft.members.iter();
            let problems = members.filter_map(|&(letter, at)| Some((letter, names[at].clone()?)));
            Set { problems: problems.collect(), ..draft.set.clone() }
        };
        self.sets.iter().map(named).filter(|set| !set.problems.is_empty()).collect()
    }

    /// Names the one set in place of the source. Says whether there is just one.
    pub fn name_set(&mut self, name: &str) -> bool {
        let [only] = &mut self.sets[..] else { return false };
        only.set.name = name.to_owned();
        true
    }
}

impl From<Draft> for Imported {
    fn from(draft: Draft) -> Self {
        Self { drafts: vec![draft], ..Self::default() }
    }
}

/// Whether a file that starts so is one that this module reads.
pub(crate) fn is_archive(start: &[u8]) -> bool {
    is_zip(start) || fps::is_fps(&start[..start.len().min(4096)])
}

fn is_zip(start: &[u8]) -> bool {
    start.starts_with(b"PK\x03\x04") || start.starts_with(b"PK\x05\x06")
}

/// `None` if `path` is no folder and no archive. `name` is for what has no name of its own.
pub(crate) fn from_path(path: &Path, name: &str) -> Result<Option<Imported>> {
    if path.is_dir() {
        return from_tree(Tree::of_folder(path)?, name).map(Some);
    }
    // A pipe can be read only once.
    let Some(Ok(file)) = path.is_file().then(|| std::fs::File::open(path)) else { return Ok(None) };
    let mut reader = BufReader::new(file);
    let start = reader.fill_buf()?;
    if is_zip(start) {
        let place: zip::Place = Arc::new(path.to_owned());
        return from_tree(Tree::of_zip(&place)?, name).map(Some);
    }
    let own = path.file_name().unwrap_or_default();
    if !is_archive(start) && MANIFESTS.iter().any(|name| own == *name) {
        let folder = dunce::canonicalize(path)?.with_file_name("");
        return from_path(&folder, &folder.file_name().unwrap_or_default().to_string_lossy());
    }
    is_archive(start).then(|| from_stream(reader, name)).transpose()
}

pub(crate) fn from_stream(archive: impl Read, name: &str) -> Result<Imported> {
    let mut reader = BufReader::new(archive.take(MAX_BYTES));
    if is_zip(reader.fill_buf()?) {
        return from_tree(Tree::of_zip(&zip::spool(reader)?)?, name);
    }
    let round =
        Round { name: name.to_owned(), stated: Stated::default(), problems: fps::read(reader)? };
    gather(vec![round], name, Vec::new())
}

/// Problems that lie side by side, each with its name in the archive.
struct Round {
    name: String,
    stated: Stated,
    problems: Vec<(String, Result<Draft>)>,
}

fn from_tree(mut tree: Tree, name: &str) -> Result<Imported> {
    let mut warnings = Vec::new();
    let mut found = survey::problems(&tree, &[]);
    // Judges export a contest as a zip for each problem.
    let roots = BTreeMap::from_iter(found.clone());
    let is_packed = |path: &&str| {
        path.to_ascii_lowercase().ends_with(".zip") && !survey::is_inside(&roots, path)
    };
    let zips: Vec<_> = tree.under("").into_iter().filter(is_packed).map(String::from).collect();
    for path in &zips {
        if let Err(error) = tree.open_zip(path) {
            warnings.push(format!("left out `{path}`: {error:#}"));
        }
    }
    if !zips.is_empty() {
        found = survey::problems(&tree, &[]);
    }
    let separated = survey::separate_rounds(&mut tree, &found);
    if !separated.is_empty() {
        found = survey::problems(&tree, &separated);
    }
    if found.is_empty() {
        found.push((String::new(), Format::Plain));
    }

    for (root, _) in found.iter().filter(|(_, format)| *format == Format::Kattis) {
        kattis::fill_in_constants(&mut tree, root)?;
    }
    tree.used.take();

    let mut rounds: Vec<Round> = Vec::new();
    for (root, format) in &found {
        if *format == Format::Fps {
            let problems = fps::read(tree.contents(root)?.open()?)?;
            let name = root[..root.len() - ".xml".len()].to_owned();
            rounds.push(Round { name, stated: Stated::default(), problems });
            continue;
        }
        let bare = root.trim_end_matches('/');
        let (folder, own) = (folder_of(bare), if bare.is_empty() { name } else { file_name(bare) });
        // cph names its file after the source, as `.cph/.A.rs_HASH.prob`.
        let (folder, own) = match format {
            Format::Cph => (folder.trim_end_matches(".cph/"), own.split('.').nth(1).unwrap_or(own)),
            _ => (folder, own),
        };
        let at = rounds.iter().position(|round| round.name == folder).unwrap_or_else(|| {
            let stated = Stated::read(&tree, folder).unwrap_or_else(|error| {
                warnings.push(format!("left out the contest's letters and length: {error:#}"));
                Stated::default()
            });
            rounds.push(Round { name: folder.to_owned(), stated, problems: Vec::new() });
            rounds.len() - 1
        });
        let mut problem = Problem::new(&tree, root);
        problem.draft.time_limit_ms = rounds[at].stated.time_limits.get(own).copied();
        let draft = read(problem, *format, own);
        // One warning says that the whole problem is left out.
        tree.under(root).iter().filter(|_| draft.is_err()).for_each(|path| tree.mark_used(path));
        rounds[at].problems.push((own.to_owned(), draft));
    }
    warnings.extend(unused_files(&tree, &found));
    gather(rounds, name, warnings)
}

/// Names what looks like tests or settings, and was not read. A package also holds much that is only
/// for its authors, so there only the top folder and the folders of tests count.
fn unused_files(tree: &Tree, found: &[(String, Format)]) -> Option<String> {
    let packages = found.iter().filter(|it| matches!(it.1, Format::Kattis | Format::Polygon));
    let for_authors = |(root, _): &(String, _)| {
        let mut paths = tree.under(root);
        paths.retain(|path| {
            let path = &path[root.len()..];
            let is_test =
                ["data/sample/", "data/secret/", "tests/"].iter().any(|it| path.starts_with(it));
            let is_note = [".desc", ".hint", ".interaction", ".statement", ".download"];
            path.contains('/') && !is_test || is_note.iter().any(|it| path.ends_with(it))
        });
        paths
    };
    packages.flat_map(for_authors).for_each(|path| tree.mark_used(path));
    let unused = pairing::unused(&tree.under(""), |path| tree.used.borrow().contains(path));
    problem::listing("left out files that look like tests or settings", &unused)
}

fn read(mut problem: Problem, format: Format, name: &str) -> Result<Draft> {
    match format {
        Format::Polygon => polygon::read(&mut problem)?,
        Format::Kattis => kattis::read(&mut problem)?,
        Format::Cph => {
            let json = problem.tree.read_text(problem.root, STATEMENT_LIMIT)?.unwrap_or_default();
            problem.draft = companion::read(json.as_bytes())?.0;
        }
        Format::Plain | Format::Fps => plain::read(&mut problem)?,
    }
    problem.draft.number.get_or_insert_with(|| name.to_owned());
    Ok(problem.finish())
}

/// A problem that cannot be read is left out with a warning, unless no other can be.
fn gather(rounds: Vec<Round>, name: &str, warnings: Vec<String>) -> Result<Imported> {
    let mut imported = Imported { warnings, ..Imported::default() };
    let sets = rounds.iter().filter(|round| round.problems.len() > 1).count();
    let (is_alone, mut first_error) = (sets == 0 && rounds.len() == 1, None);
    for round in rounds {
        let folder = round.name.trim_end_matches('/').trim_end_matches("/problems");
        let is_whole = sets == 1 && !name.is_empty() || folder.is_empty();
        let set = if is_whole { name } else { last_folders(folder) };
        let mut members = Vec::new();
        for (own, draft) in round.problems {
            let has_points = draft.as_ref().is_ok_and(has_scored_groups);
            let at = draft.is_ok().then_some(imported.drafts.len());
            match draft {
                Ok(mut draft) => {
                    let is_nameless =
                        draft.name_words().as_deref().and_then(names::from_text).is_none();
                    if let Some(set) = names::from_text(set).filter(|_| is_nameless && !is_alone) {
                        draft.number = Some(format!("{set}-{}", members.len() + 1));
                    }
                    imported.drafts.push(draft);
                }
                Err(error) if is_alone => return Err(error),
                Err(error) => {
                    let shown = text::clip_end(own.as_bytes(), 60);
                    imported.warnings.push(format!("left out `{shown}`: {error:#}"));
                    first_error.get_or_insert(error.context(format!("`{shown}`")));
                }
            }
            members.push(Member { name: own, draft: at, has_points });
        }
        if members.len() > 1 {
            imported.sets.extend(round.stated.sets(set, members));
        }
    }
    match first_error {
        _ if !imported.drafts.is_empty() => Ok(imported),
        Some(error) => Err(error).context("none of its problems can be read"),
        None => anyhow::bail!("it holds no problems"),
    }
}

fn has_scored_groups(draft: &Draft) -> bool {
    draft.subtasks.iter().any(|subtask| subtask.points > 0.0)
}

/// As much of a path's end as fits in a name.
fn last_folders(mut path: &str) -> &str {
    while let Some((_, rest)) = path.split_once('/').filter(|_| path.len() > 48) {
        path = rest;
    }
    path
}
