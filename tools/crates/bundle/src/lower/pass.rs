//! What every rewrite works with: the program, what is known of it, and where results go.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use syn::{Expr, Item};

use super::Rewrites;
use super::analysis::{Definition, Facts, Names, OwnMacros, Space, Types, Values};
use crate::Hints;
use crate::too_new::AS_TODAY;
use puzzle::judges::{Profile, Release};
use support::diagnostic::Fault;
use syntax::{Bytes, Editor, Tree, metavariable};

/// The program may have its own `Some` and `None`.
pub(super) const SOME: &str = "::std::option::Option::Some";
pub(super) const NONE: &str = "::std::option::Option::None";

/// Past these, more only hide the first.
const OBSTACLE_LIMIT: usize = 20;

/// A name that `newer_std` may have to supply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Wanted {
    Item,
    /// A method or an associated constant.
    Member,
    Macro,
    /// A module with names that a newer prelude has.
    Prelude,
}

pub(super) struct Pass<'t> {
    pub tree: &'t Tree<'t>,
    pub names: &'t Names<'t>,
    pub values: &'t Values<'t>,
    pub facts: &'t Facts<'t>,
    pub types: &'t Types<'t>,
    pub macros: &'t OwnMacros,
    pub judge: &'t Profile,
    /// The edition that the program is written in.
    pub edition: u32,
    pub editor: Editor<'t>,
    pub warnings: Vec<Fault>,
    /// Each with the first release that accepts it.
    pub obstacles: Vec<(Release, Fault)>,
    pub wanted: BTreeSet<(Wanted, String)>,
    /// The macros that nothing calls, in which nothing is an obstacle.
    pub unused: Vec<Range<usize>>,
    /// By its address, what goes around an expression once its parts have been rewritten.
    pub wrappers: HashMap<usize, (String, &'static str)>,
    pub names_made: usize,
    pub rewrites: Rewrites,
    pub hints: &'t Hints,
    pub has_doubted: bool,
}

impl<'t> Pass<'t> {
    /// Whether the bundle must do without what came in Rust 1.`release`.
    pub(super) fn lacks(&self, release: u32) -> bool {
        let is_exact = self.rewrites <= Rewrites::ToCompile;
        (if is_exact { self.judge.rustc } else { self.judge.target() }) < Release(release)
    }

    /// Whether code that changed its meaning in Rust 1.`release` must be rewritten.
    pub(super) fn differs(&self, release: u32) -> bool {
        self.rewrites > Rewrites::ToCompile && self.lacks(release)
    }

    pub(super) fn needs_ascii_names(&self) -> bool {
        self.lacks(53) || self.judge.ascii_only
    }

    /// Sends the call of a method to `newer_std`.
    pub(super) fn call_as_today(&mut self, method: &syn::Ident) {
        let name = format!("{method}{AS_TODAY}");
        self.want(Wanted::Member, &name);
        self.editor.replace(method.bytes(), name);
    }

    /// Refuses code that every compiler takes, and that would do something else in the bundle.
    pub(super) fn refuse_change(&mut self, bytes: Range<usize>, message: String, help: &str) {
        if self.rewrites > Rewrites::ToCompile
            && !self.unused.iter().any(|it| it.contains(&bytes.start))
        {
            self.obstacles.push((Release(0), Fault::new(message, bytes).help(help)));
        }
    }

    /// Whether the program is of `edition` or later, and the judge's may be earlier.
    pub(super) fn loses_edition(&self, edition: u32) -> bool {
        self.edition >= edition && self.judge.oldest_edition() < edition
    }

    pub(super) fn text(&self, node: &impl Bytes) -> &'t str {
        &self.tree.text[node.bytes()]
    }

    /// The bytes of an expression, with each `$(...)*` that it is only partly in.
    pub(super) fn span(&self, value: &Expr) -> Range<usize> {
        let mut bytes = value.bytes();
        let is_tokens = matches!(value, Expr::Path(it)
            if it.path.get_ident().and_then(metavariable).is_some_and(|it| it.kind == "tt"));
        for at in [bytes.start, bytes.end.saturating_sub(1)] {
            for repetition in self.tree.repetitions_at(at) {
                let is_around = repetition.start < bytes.start && bytes.end < repetition.end;
                if !is_around || is_tokens && repetition.start + "$(".len() == bytes.start {
                    bytes = bytes.start.min(repetition.start)..bytes.end.max(repetition.end);
                }
            }
        }
        bytes
    }

    /// Whether `bytes` hold a `$(...)*`, so that the tree does not tell how many parts there are.
    pub(super) fn repeats(&self, bytes: Range<usize>) -> bool {
        let tokens = self.tree.tokens_in(bytes);
        tokens.iter().any(|it| self.tree.text[it.bytes.start..].starts_with("$("))
    }

    pub(super) fn wrap(
        &mut self,
        value: &Expr,
        opening: impl AsRef<str>,
        closing: impl AsRef<str>,
    ) {
        self.editor.wrap(self.span(value), opening, closing);
    }

    /// Puts `suffix` after `value`, as a method call or an index.
    pub(super) fn append(&mut self, value: &Expr, prefix: &str, suffix: &str) {
        use Expr::*;
        match value {
            Array(_) | Call(_) | Field(_) | Index(_) | Lit(_) | MethodCall(_) | Paren(_)
            | Path(_) | Repeat(_) => self.wrap(value, prefix, suffix),
            _ => self.wrap(value, format!("{prefix}("), format!("){suffix}")),
        }
    }

    /// The program's own function or method that `call` calls, where its name tells.
    pub(super) fn callee(&self, call: &Expr) -> Option<&'t syn::Signature> {
        let name = match call {
            Expr::MethodCall(it) => &it.method,
            Expr::Call(it) if self.types.variable(&it.func).is_none() => {
                let Expr::Path(function) = &*it.func else { return None };
                match self.names.path(&function.path, Space::Values) {
                    Some(Definition::Item(Item::Fn(it))) => return Some(&it.sig),
                    Some(Definition::Outside(path)) if path[0] == "Self" => {}
                    Some(_) => return None,
                    None => {}
                }
                &function.path.segments.last()?.ident
            }
            _ => return None,
        };
        if let [only] = self.facts.methods(&name.to_string()) { Some(only) } else { None }
    }

    /// A name that is nowhere in the program.
    pub(super) fn fresh(&mut self) -> String {
        loop {
            self.names_made += 1;
            let name = format!("_{}", self.names_made);
            if !self.facts.mentions(&name) {
                return name;
            }
        }
    }

    /// The path of an item of `newer_std`.
    pub(super) fn helper(&mut self, name: &str) -> String {
        self.want(Wanted::Item, name);
        format!("crate::newer_std::{name}")
    }

    pub(super) fn want(&mut self, kind: Wanted, name: &str) {
        self.wanted.insert((kind, name.into()));
    }

    /// Notes code that has no rewrite and needs Rust 1.`since`, if the judge's is older.
    pub(super) fn refuse(&mut self, bytes: Range<usize>, what: &str, since: u32, help: &str) {
        let (since, judge) = (Release(since), self.judge);
        if judge.rustc < since
            && self.obstacles.len() < OBSTACLE_LIMIT
            && !self.unused.iter().any(|it| it.contains(&bytes.start))
        {
            let message =
                format!("{what} needs Rust {since}, and {} has {}", judge.name, judge.rustc);
            self.obstacles.push((since, Fault::new(message, bytes).help(help)));
        }
    }

    /// Notes code that may mean something else on the judge, at the first place of its kind.
    pub(super) fn warn(&mut self, bytes: Range<usize>, message: String, help: &str) {
        if self.warnings.iter().all(|earlier| earlier.message != message) {
            self.warnings.push(Fault::new(message, bytes).help(help));
        }
    }
}
