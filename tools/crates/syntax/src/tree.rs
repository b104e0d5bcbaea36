//! A text with its syntax tree, and the trees of the macros in it.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use proc_macro2::{Delimiter, Group, TokenStream};

use super::macros::{self, Fragment, macro_name};
use super::node::{Node, Step, Visitor, Walker};
use super::tokens::{self, Token};
use support::diagnostic::Fault;

pub struct Tree<'a> {
    pub text: &'a str,
    pub file: syn::File,
    stream: TokenStream,
    tokens: OnceCell<Vec<Token>>,
    macros: OnceCell<Macros>,
}

#[derive(Default)]
struct Macros {
    /// By the offset of the call's `!`.
    arguments: HashMap<usize, Vec<Fragment>>,
    /// Each `$(...)*` in the body of a rule, in order, with the index of the one around it.
    repetitions: Vec<(Range<usize>, Option<usize>)>,
}

impl<'a> Tree<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Fault> {
        let stream = tokens::lex(text)?;
        let file = parse_file(stream.clone(), text)?;
        Ok(Self { text, file, stream, tokens: OnceCell::new(), macros: OnceCell::new() })
    }

    /// Every token, those in macros too.
    pub fn tokens(&self) -> &[Token] {
        self.tokens.get_or_init(|| tokens::flatten(self.stream.clone(), self.text))
    }

    /// The tokens that start in `bytes`.
    pub fn tokens_in(&self, bytes: Range<usize>) -> &[Token] {
        let index = |at| self.tokens().partition_point(|token| token.bytes.start < at);
        &self.tokens()[index(bytes.start)..index(bytes.end.max(bytes.start))]
    }

    /// Goes through the whole file, and through [`Self::arguments`] of each macro.
    pub fn walk<'t>(&'t self, visitor: Visitor<'_, 't>) {
        self.walk_from(Node::File(&self.file), visitor);
    }

    pub fn walk_from<'t>(&'t self, node: Node<'t>, visitor: Visitor<'_, 't>) {
        Walker { visitor, arguments: &|call| self.arguments(call), parents: Vec::new() }.node(node);
    }

    /// The parts of a call that are known to be Rust. Those of a `macro_rules!` are the bodies of
    /// its rules.
    pub fn arguments(&self, call: &syn::Macro) -> &[Fragment] {
        self.macros().arguments.get(&key(call)).map_or(&[], Vec::as_slice)
    }

    /// The `$(...)*`s around an offset, the innermost first. The tree has what is in each, once.
    pub fn repetitions_at(&self, at: usize) -> Vec<Range<usize>> {
        let all = &self.macros().repetitions;
        let last = all.partition_point(|it| it.0.start <= at).checked_sub(1);
        let outwards = std::iter::successors(last, |&index| all[index].1);
        outwards.map(|index| all[index].0.clone()).filter(|bytes| bytes.contains(&at)).collect()
    }

    fn macros(&self) -> &Macros {
        self.macros.get_or_init(|| {
            let (mut read, mut own, mut repetitions) =
                (Macros::default(), HashSet::new(), Vec::new());
            let mut waiting = calls_in(Node::File(&self.file), &mut own);
            while let Some((key, name, body)) = waiting.pop() {
                let fragments = match name.as_str() {
                    "macro_rules" => macros::bodies(body.stream(), &mut repetitions),
                    _ => macros::arguments(&name, &body, own.contains(&name)),
                };
                waiting.extend(fragments.iter().flat_map(|it| calls_in(Node::of(it), &mut own)));
                read.arguments.insert(key, fragments);
            }
            repetitions.sort_by_key(|bytes| bytes.start);
            for bytes in repetitions {
                let all = &read.repetitions;
                let mut outwards = std::iter::successors(all.len().checked_sub(1), |&at| all[at].1);
                let outer = outwards.find(|&at| all[at].0.contains(&bytes.start));
                read.repetitions.push((bytes, outer));
            }
            read
        })
    }
}

pub(super) fn parse_file(stream: TokenStream, text: &str) -> Result<syn::File, Fault> {
    syn::parse2(stream).map_err(|error| {
        let is_at_end = error.span().byte_range().is_empty();
        let end = text.trim_end().len();
        let bytes = if is_at_end { end..end } else { error.span().byte_range() };
        Fault::new(format!("this is not valid Rust: {error}"), bytes)
    })
}

fn key(call: &syn::Macro) -> usize {
    call.bang_token.span.byte_range().start
}

/// The macros that are called in `node`. Those that it defines are added to `own`.
fn calls_in(node: Node, own: &mut HashSet<String>) -> Vec<(usize, String, Group)> {
    let mut calls = Vec::new();
    let mut visitor = |step, node: Node, _: &[Node]| match (step, node) {
        (Step::Enter, Node::Item(syn::Item::Macro(item))) => {
            own.extend(item.ident.as_ref().map(ToString::to_string));
        }
        (Step::Enter, Node::Macro(call)) => {
            let mut body = Group::new(Delimiter::Brace, call.tokens.clone());
            body.set_span(call.delimiter.span().join());
            calls.push((key(call), macro_name(call), body));
        }
        _ => {}
    };
    Walker { visitor: &mut visitor, arguments: &|_| &[], parents: Vec::new() }.node(node);
    calls
}
