//! Bundles a solution, and compiles the bundle as the judge does.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use super::compiler::Goal;
use super::job::{Job, Refusal};
use super::{destination, newer_items, plans};
use crate::judge::build::Builder;
use bundle::is_in_every_workspace;
use bundle::{Bundle, Plan};
use puzzle::judges::Profile;
use runner::process::{self, Program};
use support::diagnostic::{Diagnostic, Fault};
use support::files;
use syntax::core_code;

/// A bundle that compiles.
pub struct Compiled {
    pub bundle: Bundle,
    /// With the driver, for core code. It is deleted when this value is dropped.
    pub program: Program,
    pub editions: Editions,
    /// The stack of the thread that `main` was moved to.
    pub own_stack: Option<u64>,
    _folder: TempDir,
}

/// The judge's possible editions. Both lists are empty if the workspace's crates were needed.
#[derive(Default)]
pub struct Editions {
    pub accepted: Vec<u32>,
    pub rejected: Vec<(u32, Vec<Diagnostic>)>,
}

/// The text to bundle: the solution or, for core code, the part of it that a judge takes.
struct Submission<'a> {
    text: String,
    is_method: bool,
    method: Option<&'a str>,
}

impl<'a> Job<'a> {
    /// Bundles and compiles. With `own_stack`, `main` runs on a thread that has this much.
    pub fn build(&self, own_stack: Option<u64>) -> Result<Compiled> {
        let goal = if self.puzzle.is_some() { Goal::Run } else { Goal::Link };
        let folder = self.scratch()?;
        let (mut bundle, editions, executable) = self.compile(folder.path(), own_stack, goal)?;
        destination::seal(&mut bundle.text, self.judge.size_limit);
        let path = process::with_stack(&executable, self.judge.stack, folder.path())
            .context("cannot set the bundle's stack size")?;
        let program = Program { path, args: Vec::new() };
        Ok(Compiled { bundle, program, editions, own_stack, _folder: folder })
    }

    /// Fails where [`Self::build`] would, as far as the source shows or, if `is_compiled`, its types.
    pub(super) fn rehearse(&self, is_compiled: bool) -> Result<()> {
        if is_compiled {
            return self.compile(self.scratch()?.path(), None, Goal::Check).map(drop);
        }
        let submission = self.submission()?;
        plans::first_that_compiles(
            |plan| self.bundle(&submission, &self.judge, None, plan),
            |bundle| Ok(self.refuse_obstacles(&bundle)?),
        )
    }

    /// Gives the bundle, the editions that take it, and what the compiler made in `folder`.
    fn compile(
        &self,
        folder: &Path,
        own_stack: Option<u64>,
        goal: Goal,
    ) -> Result<(Bundle, Editions, PathBuf)> {
        let submission = self.submission()?;
        plans::first_that_compiles(
            |plan| self.bundle(&submission, &self.judge, own_stack, plan),
            |bundle| {
                let plan = bundle.plan;
                let bare = |judge: &Profile| self.bundle(&submission, judge, own_stack, plan);
                self.compile_bundle(&submission, bundle, bare, folder, goal)
            },
        )
    }

    /// `bundle_for` makes the same bundle for another judge.
    fn compile_bundle(
        &self,
        submission: &Submission,
        bundle: Bundle,
        bundle_for: impl Fn(&Profile) -> Result<Bundle, Refusal>,
        folder: &Path,
        goal: Goal,
    ) -> Result<(Bundle, Editions, PathBuf)> {
        self.refuse_obstacles(&bundle)?;

        // Bare rustc has none of the judge's crates, so the stand-ins take their place.
        let bare = Profile { crates: Vec::new(), size_limit: u64::MAX, ..self.judge.clone() };
        let prefers_real =
            self.workspace.is_some() && !bundle.crates.iter().all(|it| is_in_every_workspace(it));
        let substitute =
            (!bundle.crates.is_empty()).then(|| (!prefers_real).then(|| bundle_for(&bare).ok())?);
        let compiled = substitute.as_ref().and_then(Option::as_ref).unwrap_or(&bundle);
        let root = folder.join("main.rs");
        files::write(&root, self.runnable(submission, compiled)?)?;
        if let Some(None) = substitute {
            // `check` has built the solution with those crates.
            let executable = (goal != Goal::Check).then(|| self.build_with_crates(&root, &bundle));
            return Ok((bundle, Editions::default(), executable.transpose()?.unwrap_or(root)));
        }

        let executable = folder.join(format!("main{EXE_SUFFIX}"));
        let editions = self.try_editions(compiled, &root, &executable, goal).or_else(|error| {
            // An obstacle says what to write instead, where an old compiler only fails to parse.
            Refusal::of_any(bundle.obstacles.iter().map(|it| it.diagnostic.clone()).collect())?;
            Err::<_, anyhow::Error>(error)
        })?;
        if self.compiler.is_only_local(&self.judge) {
            Refusal::of_any(newer_items::find(&root, compiled, &self.judge, editions.accepted[0]))?;
        }
        Ok((bundle, editions, executable))
    }

    fn submission(&self) -> Result<Submission<'a>> {
        let mut text = files::read_text(self.source)?;
        let is_method =
            self.puzzle.map_or_else(|| core_code::is_core_code(&text), |it| it.config.is_method);
        let method = self.puzzle.and_then(|puzzle| puzzle.config.method.as_deref());
        if is_method {
            let refuse = |fault: Fault| Refusal(vec![fault.locate(self.source, &text)]);
            text = core_code::submission(&text, method).map_err(refuse)?;
        }
        Ok(Submission { text, is_method, method })
    }

    fn bundle(
        &self,
        Submission { text, is_method, .. }: &Submission,
        judge: &Profile,
        stack: Option<u64>,
        plan: Plan,
    ) -> Result<Bundle, Refusal> {
        let options = bundle::Options { judge, stack, has_tests: self.puzzle.is_some(), plan };
        let mut bundle = bundle::bundle(self.source, text, options)
            .map_err(|error| Refusal(vec![Diagnostic::from(&error)]))?;
        if !is_method && let Some(fault) = core_code::leftover_main(text) {
            bundle.warnings.push(fault.locate(self.source, text));
        }
        Ok(bundle)
    }

    /// A compiler that is too old for an obstacle finds it by itself, unless it is in dead code.
    fn refuse_obstacles(&self, bundle: &Bundle) -> Result<(), Refusal> {
        let unseen = bundle.obstacles.iter().filter(|it| it.since <= self.compiler.release);
        Refusal::of_any(unseen.map(|obstacle| obstacle.diagnostic.clone()).collect())
    }

    /// The bundle's text and, for core code, the driver that calls it.
    fn runnable(&self, submission: &Submission, bundle: &Bundle) -> Result<String> {
        let Submission { text, is_method, method } = submission;
        if !is_method {
            return Ok(bundle.text.clone());
        }
        let signature = core_code::Signature::find(text, *method);
        let driven = signature.and_then(|_| core_code::standalone(&bundle.text, *method));
        Ok(driven.map_err(|fault| fault.locate(self.source, text))?)
    }

    /// The first edition that takes the bundle builds `executable`. The others only check it.
    fn try_editions(
        &self,
        bundle: &Bundle,
        root: &Path,
        executable: &Path,
        goal: Goal,
    ) -> Result<Editions> {
        let (mut editions, metadata) = (Editions::default(), root.with_extension("rmeta"));
        for &edition in &self.judge.editions {
            let (goal, output) = match editions.accepted.is_empty() {
                true => (goal, executable),
                false if goal == Goal::Check => break,
                false => (Goal::Check, &*metadata),
            };
            match self.compiler.compile(root, output, &self.judge, edition, goal)? {
                Ok(()) => editions.accepted.push(edition),
                Err(errors) => {
                    editions.rejected.push((edition, self.compiler.explain(&errors, bundle)))
                }
            }
        }
        if editions.accepted.is_empty() {
            bail!(Refusal(editions.rejected.swap_remove(0).1));
        }
        Ok(editions)
    }

    /// For a bundle that needs more of the judge's crates than we have stand-ins for.
    fn build_with_crates(&self, root: &Path, bundle: &Bundle) -> Result<PathBuf> {
        let Some(workspace) = self.workspace else {
            let names = Vec::from_iter(bundle.crates.iter().map(String::as_str)).join(", ");
            let error = Diagnostic::new(format!("the bundle cannot be compiled without {names}"));
            bail!(error.help("bundle it inside a workspace whose problems/Cargo.toml lists them"));
        };
        Ok(Builder::new(workspace).helper(root)?.program.path)
    }
}
