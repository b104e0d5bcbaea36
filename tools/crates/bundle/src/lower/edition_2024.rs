//! For a judge that is newer instead: rewrites what edition 2024 refuses of an earlier one.

use syn::{Item, Pat};

use super::pass::Pass;
use super::patterns;
use syntax::{Bytes, Node, subpatterns};

pub(super) fn rewrite(pass: &mut Pass, node: Node, parents: &[Node]) {
    match (node, parents) {
        (Node::Item(item @ (Item::Fn(_) | Item::Impl(_) | Item::Mod(_))), [Node::File(_)])
            if pass.facts.has_mutable_statics =>
        {
            pass.editor.before(item.bytes().start, "#[allow(static_mut_refs)] ");
        }
        (Node::Item(Item::ForeignMod(it)), _) if it.unsafety.is_none() => {
            pass.editor.before(it.abi.extern_token.span.bytes().start, "unsafe ");
        }
        (Node::Pat(pattern), [.., parent]) if !matches!(parent, Node::Pat(_)) => {
            explicit_references(pass, pattern)
        }
        _ => {}
    }
}

/// A pattern that looks through a reference may hold no `&`, `ref` or `mut`. So `(a, &b)` becomes
/// `&(ref a, &b)`.
fn explicit_references(pass: &mut Pass, pattern: &Pat) {
    let is_explicit = |it: &Pat| match it {
        Pat::Ident(it) => it.by_ref.is_some() || it.mutability.is_some(),
        _ => matches!(it, Pat::Reference(_)),
    };
    match pass.types.references_passed(pattern) {
        0 => subpatterns(pattern).into_iter().for_each(|it| explicit_references(pass, it)),
        count if patterns::contains(pattern, &is_explicit) => {
            borrow_variables(pass, pattern);
            pass.editor.before(pattern.bytes().start, "&".repeat(count));
        }
        _ => {}
    }
}

fn borrow_variables(pass: &mut Pass, pattern: &Pat) {
    match pattern {
        Pat::Reference(_) => {}
        Pat::Ident(it)
            if it.by_ref.is_none() && it.mutability.is_none() && pass.names.binds(&it.ident) =>
        {
            pass.editor.before(it.ident.bytes().start, "ref ");
        }
        _ => subpatterns(pattern).into_iter().for_each(|it| borrow_variables(pass, it)),
    }
}
