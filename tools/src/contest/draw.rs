//! Chooses a contest's puzzles.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};

use anyhow::{Result, bail};

use super::{History, hidden};
use puzzle::Letter;
use puzzle::set::{MAX_PROBLEMS, Set};
use puzzle::{Difficulty, Puzzle, Workspace};
use support::diagnostic::Diagnostic;
use support::text;

const DEFAULT_COUNT: usize = 3;

pub(crate) struct Draw {
    pub count: Option<usize>,
    /// A puzzle needs one of them, if there are any.
    pub tags: Vec<String>,
    pub difficulties: Vec<Difficulty>,
    /// Those left alone the longest come first, in place of any.
    pub unpractised: bool,
}

/// The set that `typed` names, if it is one name and no puzzle has it.
pub(super) fn set(workspace: &Workspace, typed: &[String]) -> Result<Option<Set>> {
    let [typed] = typed else { return Ok(None) };
    let (typed, sets) = (typed.trim().trim_end_matches(['/', '\\']), workspace.set_names()?);
    if workspace.names()?.iter().any(|name| name.eq_ignore_ascii_case(typed)) {
        return Ok(None);
    }
    // A set is named after its archive, so that name will do too.
    let made = puzzle::names::from_text(typed).unwrap_or_default();
    let named = [typed, &made]
        .into_iter()
        .find_map(|wanted| sets.iter().find(|it| it.eq_ignore_ascii_case(wanted)));
    if let Some(name) = named {
        return workspace.set(name).map(Some);
    }
    let Err(error) = workspace.resolve(typed) else { return Ok(None) };
    let fitting: Vec<_> =
        sets.iter().filter(|it| !made.is_empty() && it.to_lowercase().contains(&made)).collect();
    match fitting[..] {
        [name] => workspace.set(name).map(Some),
        _ if sets.is_empty() => Ok(None),
        _ => {
            let shown = if fitting.is_empty() { sets.iter().collect() } else { fitting };
            let shown: Vec<_> = shown.into_iter().take(8).map(String::as_str).collect();
            let error = Diagnostic::from(&error);
            let help = error.help.iter().map(|help| format!("{help}; ")).collect::<String>();
            bail!(error.help(format!("{help}among the sets are {}", shown.join(", "))))
        }
    }
}

/// With their letters. One that has nothing to be judged by is left out, with a warning.
pub(super) fn of_set(
    workspace: &Workspace,
    set: &Set,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<(Letter, Puzzle)>> {
    let (names, mut puzzles) = (workspace.names()?, Vec::new());
    for (letter, name) in &set.problems {
        if !names.contains(name) || puzzle::is_attempt(name) {
            let gone = format!("its problem {letter} is `{name}`, and there is no such puzzle");
            bail!(Diagnostic::new(gone).help("import it again, or fix the set's file"));
        }
        let puzzle = workspace.puzzle(name)?;
        match hidden::has_tests(&puzzle)? {
            true => puzzles.push((*letter, puzzle)),
            false => warnings.push(Diagnostic::new(format!(
                "left out {letter}: `{name}` has no tests to judge by"
            ))),
        }
    }
    if puzzles.is_empty() {
        bail!("none of its puzzles has tests to judge by");
    }
    Ok(puzzles)
}

pub(super) fn named(workspace: &Workspace, typed: &[String]) -> Result<Vec<Puzzle>> {
    if typed.len() > MAX_PROBLEMS {
        bail!("{} puzzles are named, and a contest has at most {MAX_PROBLEMS}", typed.len());
    }
    let names = workspace.names()?;
    let mut puzzles: Vec<Puzzle> = Vec::new();
    for typed in typed {
        // Here `a` is the puzzle of that name, and not the last contest's problem A.
        let name = match (workspace.resolve(typed)?, typed.trim()) {
            (name, _) if !puzzle::is_attempt(&name) => name,
            (attempt, typed) => names
                .iter()
                .find(|name| name.eq_ignore_ascii_case(typed) && **name != attempt)
                .ok_or_else(|| {
                    Diagnostic::new(format!("`{typed}` is an attempt from an earlier contest"))
                        .help("name the puzzle itself; `spar list` shows them")
                })?
                .clone(),
        };
        if puzzles.iter().any(|puzzle| puzzle.name == name) {
            bail!("`{name}` is named twice");
        }
        let puzzle = workspace.puzzle(&name)?;
        if !hidden::has_tests(&puzzle)? {
            let sample = puzzle.tests_folder.join("sample-1.in");
            let help = format!("put a test in {}", sample.display());
            bail!(Diagnostic::new(format!("`{name}` has no tests to judge by")).help(help));
        }
        puzzles.push(puzzle);
    }
    Ok(puzzles)
}

impl Draw {
    /// Easy ones first. Puzzles that cannot be loaded are left out, with a warning.
    pub(super) fn puzzles(
        &self,
        workspace: &Workspace,
        history: &History,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Puzzle>> {
        let mut all = Vec::new();
        for name in workspace.names()?.iter().filter(|name| !puzzle::is_attempt(name)) {
            match workspace.puzzle(name).and_then(|it| Ok((hidden::has_tests(&it)?, it))) {
                Ok((has_tests, puzzle)) => all.extend(has_tests.then_some(puzzle)),
                Err(error) => warnings.push(Diagnostic::from(&error)),
            }
        }
        let mut fitting: Vec<_> = all.iter().filter(|puzzle| self.fits(puzzle)).cloned().collect();
        if fitting.len() < self.count.unwrap_or(1) {
            return Err(self.too_few(fitting.len(), &all).into());
        }
        let (last, chance) = (history.last_practised(), RandomState::new());
        fitting.sort_by_cached_key(|puzzle| {
            let last = last.get(puzzle.name.as_str()).filter(|_| self.unpractised);
            (last.copied(), chance.hash_one(&puzzle.name))
        });
        fitting.truncate(self.count.unwrap_or(DEFAULT_COUNT));
        fitting.sort_by_key(|puzzle| puzzle.config.difficulty.unwrap_or(Difficulty::Medium));
        Ok(fitting)
    }

    fn fits(&self, puzzle: &Puzzle) -> bool {
        let config = &puzzle.config;
        let has = |tag: &String| {
            config.tags.iter().any(|own| own.to_lowercase() == tag.trim().to_lowercase())
        };
        let is_level = config.difficulty.is_some_and(|own| self.difficulties.contains(&own));
        (self.tags.is_empty() || self.tags.iter().any(has))
            && (self.difficulties.is_empty() || is_level)
    }

    fn too_few(&self, found: usize, all: &[Puzzle]) -> Diagnostic {
        let tags: BTreeSet<_> = all.iter().flat_map(|it| &it.config.tags).cloned().collect();
        let help = match found {
            _ if all.is_empty() => "add a puzzle with tests: `spar import`".into(),
            0 if !self.tags.is_empty() && !tags.is_empty() => {
                format!("the tags are {}", Vec::from_iter(tags).join(", "))
            }
            0 => "`spar list` shows each puzzle's tags and difficulty".into(),
            _ => format!("ask for `--count {found}`"),
        };
        let message = match found {
            0 => "no puzzle matches these filters".to_owned(),
            _ => format!("the draw has only {} to choose from", text::count(found, "puzzle")),
        };
        Diagnostic::new(message).help(help)
    }
}
