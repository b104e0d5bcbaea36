//! Judges puzzles again whenever a file that their last check read is saved.
//!
//! It looks at the files many times a second. That works alike on every platform and on network
//! drives, and does not care whether an editor writes in place or by renaming.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Options, Session};
use crate::judge::Pool;
use crate::judge::build::inputs::Inputs;
use puzzle::Workspace;
use runner::process::Cancel;
use support::progress::Progress;

const PAUSE: Duration = Duration::from_millis(8);
/// Of each look, this much goes to puzzles other than the one that was checked last.
const FOR_THE_OTHERS: Duration = Duration::from_micros(400);
const BETWEEN_LISTINGS: Duration = Duration::from_millis(250);

pub enum Event<'a> {
    /// This puzzle's solution is still the template, so it is not judged.
    Untouched(&'a str),
    Saved,
    Checking(super::Event<'a>),
    Idle,
}

pub struct Watch<'a> {
    pub workspace: &'a Workspace,
    /// None means every puzzle, also those that appear later.
    pub names: Vec<String>,
    pub options: &'a Options,
    pub jobs: usize,
    pub progress: &'a dyn Progress,
}

#[derive(Default)]
struct State {
    /// What each puzzle's last check read, unless it is due.
    read: BTreeMap<String, Inputs>,
    due: BTreeSet<String>,
    /// The puzzle that was checked last. The next save is most likely its.
    latest: String,
    /// The others take turns, and this one had the last.
    turn: String,
    listed: Option<Instant>,
}

impl Watch<'_> {
    /// Goes on for as long as `tell` gives `true`.
    pub fn run(&self, tell: &(dyn Fn(Event) -> bool + Sync)) -> Result<()> {
        let mut state = State::default();
        self.look(&mut state)?;
        loop {
            while let Some(name) = self.next_due(&mut state) {
                self.check(&name, &mut state, tell)?;
                if state.due.contains(&name) {
                    tell(Event::Saved);
                }
            }
            // This takes long among many puzzles, and no check needs it.
            let _ = self.workspace.sync_targets();
            if !tell(Event::Idle) {
                return Ok(());
            }
            while !state.due.iter().any(|name| self.has_solution(name)) {
                self.pause_and_look(&mut state)?;
            }
            tell(Event::Saved);
        }
    }

    /// An editor that saves by renaming leaves no `main.rs` for a moment.
    fn has_solution(&self, name: &str) -> bool {
        ["main.rs", "Main.rs"]
            .iter()
            .any(|it| self.workspace.problems().join(name).join(it).is_file())
    }

    fn next_due(&self, state: &mut State) -> Option<String> {
        let mut due = state.due.get(&state.latest).into_iter().chain(&state.due);
        let name = due.find(|name| self.has_solution(name))?.clone();
        state.due.take(&name)
    }

    /// A save ends the run, and makes the puzzle due again.
    fn check(
        &self,
        name: &str,
        state: &mut State,
        tell: &(dyn Fn(Event) -> bool + Sync),
    ) -> Result<()> {
        let cancel = Cancel::default();
        let session =
            Session::new(self.workspace, Pool::new(self.jobs, cancel.clone()), self.progress);
        let inputs = session.builder.inputs.clone();
        state.read.insert(name.to_owned(), inputs.clone());
        state.latest = name.to_owned();
        if session.open(name).is_ok_and(|puzzle| self.workspace.is_untouched(&puzzle)) {
            tell(Event::Untouched(name));
            return Ok(());
        }
        let tell_if_current = |event: super::Event| {
            if inputs.have_changed() {
                cancel.cancel();
            } else if !cancel.is_cancelled() {
                tell(Event::Checking(event));
            }
        };
        thread::scope(|scope| {
            let run = scope.spawn(|| session.check(name, self.options, &tell_if_current));
            while !run.is_finished() {
                self.pause_and_look(state).inspect_err(|_| cancel.cancel())?;
                if state.due.contains(name) {
                    cancel.cancel();
                }
            }
            anyhow::Ok(())
        })?;
        state.due.extend(cancel.is_cancelled().then(|| name.to_owned()));
        Ok(())
    }

    fn pause_and_look(&self, state: &mut State) -> Result<()> {
        thread::sleep(PAUSE);
        let started = Instant::now();
        self.look(state)?;
        // With thousands of files, or a slow drive, looking must still leave the machine free.
        if !state.due.contains(&state.latest) {
            thread::sleep((started.elapsed() * 5).saturating_sub(PAUSE).min(BETWEEN_LISTINGS));
        }
        Ok(())
    }

    /// Marks as due the puzzles that are new, or that have changed.
    fn look(&self, state: &mut State) -> Result<()> {
        state.look_at(&state.latest.clone());
        let started = Instant::now();
        for _ in 0..state.read.len() {
            let later =
                state.read.range::<str, _>((Bound::Excluded(&*state.turn), Bound::Unbounded));
            let Some((name, _)) = later.chain(&state.read).next() else { break };
            state.turn = name.clone();
            if state.turn != state.latest {
                state.look_at(&state.turn.clone());
            }
            if started.elapsed() > FOR_THE_OTHERS {
                break;
            }
        }
        if state.listed.is_none_or(|listed| listed.elapsed() > BETWEEN_LISTINGS) {
            let names =
                if self.names.is_empty() { self.workspace.names()? } else { self.names.clone() };
            state.due.extend(names.into_iter().filter(|name| !state.read.contains_key(name)));
            state.listed = Some(Instant::now());
        }
        Ok(())
    }
}

impl State {
    fn look_at(&mut self, name: &str) {
        if self.read.get(name).is_some_and(Inputs::have_changed) {
            self.read.remove(name);
            self.due.insert(name.to_owned());
        }
    }
}
