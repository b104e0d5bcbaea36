//! Copies the items of a group of const parameters, once for each of the group's values.
//!
//! A copy goes on its item's last line, under a numbered name. Each use takes the copy for the value
//! that is written nearest to it. The copies are distinct types, so a wrong choice does not compile.

use std::ops::Range;

use syn::{Expr, GenericParam, Ident, Item};

use super::Program;
use super::uses::declarations;
use crate::lower::analysis::address;
use crate::lower::pass::Pass;
use syntax::{Bytes, Editor, Node, Step, Token, Use};

/// More would not fit a judge's size limit.
const MAX_COPIES: usize = 8;
const MAX_BYTES: usize = 1 << 20;

/// A name that means one of the copies. With no value, it means the one that it stands in.
struct Site<'t> {
    name: &'t Ident,
    value: Option<usize>,
}

impl<'t> Program<'t> {
    /// The text with copies for the first group that has several values.
    pub(super) fn with_copies(&self, pass: &Pass<'t>) -> Option<String> {
        let givens = |root| self.given.iter().filter(move |it| self.root(it.parameter) == root);
        let (root, values) = (0..self.parameters.len()).find_map(|root| {
            let mut values = Vec::new();
            for number in givens(root).filter_map(|it| Some(it.value?.number)) {
                values.extend((!values.contains(&number)).then_some(number));
            }
            (values.len() > 1).then_some((root, values))
        })?;
        let group = (0..self.parameters.len()).filter(|&at| self.root(at) == root);
        let owners = Vec::from_iter(group.map(|at| self.parameters[at].node));
        let names = Vec::from_iter(owners.iter().filter_map(|&it| name_of(it)));
        let numbered = |name: &Ident, copy: usize| format!("{}_{}", pass.text(name), copy + 1);
        let is_taken = |name: &&Ident| {
            (1..values.len()).any(|copy| pass.facts.mentions(&numbered(name, copy)))
        };
        // An item with two parameters in the group would need a copy for each pair.
        let has_pair = owners.windows(2).any(|it| bytes_of(it[0]) == bytes_of(it[1]));
        if names.is_empty() || has_pair || names.iter().any(is_taken) || values.len() > MAX_COPIES {
            return None;
        }

        let value_in = |bytes: Range<usize>| {
            let given = givens(root)
                .find(|it| bytes.start <= it.bytes.start && it.bytes.end <= bytes.end)?;
            values.iter().position(|&it| Some(it) == given.value.map(|it| it.number))
        };
        let sites = sites(pass, &owners, &value_in);
        let rename = |editor: &mut Editor, within: Range<usize>, own: usize| {
            for Site { name, value } in
                sites.iter().filter(|it| within.contains(&it.name.bytes().start))
            {
                if let copy @ 1.. = value.unwrap_or(own) {
                    editor.replace(name.bytes(), numbered(name, copy));
                }
            }
        };
        let (text, mut end) = (pass.tree.text, 0);
        let mut editor = Editor::new(text);
        rename(&mut editor, 0..text.len(), 0);
        for (owner, item) in owners.iter().map(|&it| (it, bytes_of(it))) {
            for copy in (1..values.len()).filter(|_| item.start >= end) {
                let mut renamed = Editor::new(text);
                rename(&mut renamed, item.clone(), copy);
                if let Node::Item(Item::Struct(it)) = owner {
                    keep_debug_text(pass, &mut renamed, it, &numbered(&it.ident, copy), item.end);
                }
                editor
                    .after(item.end, format!(" #[allow(warnings)] {}", renamed.copy(item.clone())));
            }
            end = end.max(item.end);
        }
        pass.tree.walk(&mut |step, node, _| {
            let (Step::Enter, Node::Item(whole @ Item::Use(item))) = (step, node) else { return };
            for Use { path, name, .. } in Use::all(item) {
                let (Some(name), [modules @ .., last]) = (name, &path[..]) else { continue };
                let modules: String =
                    modules.iter().map(|it| format!("{}::", pass.text(*it))).collect();
                let public =
                    if matches!(item.vis, syn::Visibility::Inherited) { "" } else { "pub(crate) " };
                for copy in (1..values.len()).filter(|_| names.contains(last)) {
                    let (from, to) = (numbered(last, copy), numbered(name, copy));
                    editor.after(
                        whole.bytes().end,
                        format!(" #[allow(warnings)] {public}use {modules}{from} as {to};"),
                    );
                }
            }
        });
        Some(editor.apply()).filter(|text| text.len() <= MAX_BYTES)
    }
}

/// `value_in` gives the number of the first of the group's values that is written in some bytes.
fn sites<'t>(
    pass: &Pass<'t>,
    owners: &[Node<'t>],
    value_in: &dyn Fn(Range<usize>) -> Option<usize>,
) -> Vec<Site<'t>> {
    let is_owner = |it: &syn::Generics| {
        owners.iter().any(|own| own.generics().map(address) == Some(address(it)))
    };
    let declared = owners.iter().filter_map(|&it| name_of(it));
    let mut sites = Vec::from_iter(declared.map(|name| Site { name, value: None }));
    pass.tree.walk(&mut |step, node, parents| {
        let nearest = || {
            let around =
                std::iter::once(&node).chain(parents.iter().rev()).map_while(|it| match it {
                    Node::Path(it) => Some(it.bytes()),
                    Node::Expr(it) => Some(it.bytes()),
                    Node::Stmt(it) => Some(it.bytes()),
                    _ => None,
                });
            around.into_iter().find_map(value_in)
        };
        match (step, node) {
            (Step::Enter, Node::Path(path)) => {
                for (at, segment) in path.segments.iter().enumerate() {
                    if declarations(pass, path, at).into_iter().any(is_owner) {
                        let value = if segment.arguments.is_none() {
                            nearest()
                        } else {
                            value_in(segment.bytes())
                        };
                        sites.push(Site { name: &segment.ident, value });
                    }
                }
            }
            (Step::Enter, Node::Expr(Expr::MethodCall(call)))
                if pass
                    .facts
                    .methods(&call.method.to_string())
                    .iter()
                    .any(|it| is_owner(&it.generics)) =>
            {
                let own =
                    value_in(call.method.bytes().start..call.paren_token.span.close().bytes().end);
                let value = if call.turbofish.is_some() { own } else { own.or_else(nearest) };
                sites.push(Site { name: &call.method, value });
            }
            _ => {}
        }
    });
    sites
}

/// A derived `Debug` would print the name of the `copy`, so it is written out at `end`.
fn keep_debug_text(
    pass: &Pass,
    editor: &mut Editor,
    item: &syn::ItemStruct,
    copy: &str,
    end: usize,
) {
    let text = |token: &Token| &pass.tree.text[token.bytes.clone()];
    let derives = item.attrs.iter().filter(|it| it.path().is_ident("derive"));
    let mut triples = derives.flat_map(|it| pass.tree.tokens_in(it.bytes()).windows(3));
    let Some([_, word, next]) = triples.find(|it| text(&it[1]) == "Debug" && text(&it[0]) != ":")
    else {
        return;
    };
    editor
        .remove(word.bytes.start..if text(next) == "," { next.bytes.end } else { word.bytes.end });
    let (mut parameters, mut arguments) = (String::new(), String::new());
    for parameter in &item.generics.params {
        let (name, declared) = match parameter {
            GenericParam::Lifetime(it) => (pass.text(&it.lifetime), pass.text(parameter).into()),
            GenericParam::Const(it) => {
                (pass.text(&it.ident), format!("const {}: {}", it.ident, pass.text(&it.ty)))
            }
            GenericParam::Type(it) => {
                let bounds: String =
                    it.bounds.iter().map(|it| format!(" + {}", pass.text(it))).collect();
                (pass.text(&it.ident), format!("{}: ::std::fmt::Debug{bounds}", it.ident))
            }
        };
        (parameters, arguments) = (parameters + &declared + ",", arguments + name + ",");
    }
    let field = |(at, it): (usize, &syn::Field)| match &it.ident {
        Some(name) => format!(".field(\"{name}\", &self.{name})"),
        None => format!(".field(&self.{at})"),
    };
    let fields: String = item.fields.iter().enumerate().map(field).collect();
    let (kind, name) = (if item.semi_token.is_some() { "tuple" } else { "struct" }, &item.ident);
    let body = format!("f.debug_{kind}(\"{name}\"){fields}.finish()");
    let method =
        format!("fn fmt(&self, f: &mut ::std::fmt::Formatter) -> ::std::fmt::Result {{ {body} }}");
    editor.after(
        end,
        format!(" impl<{parameters}> ::std::fmt::Debug for {copy}<{arguments}> {{ {method} }}"),
    );
}

pub(super) fn name_of(owner: Node<'_>) -> Option<&Ident> {
    match owner {
        Node::Item(Item::Struct(it)) => Some(&it.ident),
        Node::Item(Item::Enum(it)) => Some(&it.ident),
        Node::Item(Item::Trait(it)) => Some(&it.ident),
        Node::Item(Item::Type(it)) => Some(&it.ident),
        _ => owner.signature().map(|it| &it.ident),
    }
}

fn bytes_of(owner: Node) -> Range<usize> {
    match owner {
        Node::Item(it) => it.bytes(),
        Node::ImplItem(it) => it.bytes(),
        Node::TraitItem(it) => it.bytes(),
        _ => 0..0,
    }
}
