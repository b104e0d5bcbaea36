//! Rewrites newer attributes and signatures.

use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, Token, Type, TypeParamBound};

use super::pass::Pass;
use syntax::{Bytes, Node, Step};

fn list(attribute: &Attribute) -> Punctuated<Meta, Token![,]> {
    attribute.parse_args_with(Punctuated::parse_terminated).unwrap_or_default()
}

/// Removes the entries of `#[name(...)]` that are called `name`, and says whether there was one.
fn remove_entry(pass: &mut Pass, attribute: &Attribute, name: &str) -> bool {
    let list = list(attribute);
    let is_it = |it: &Meta| it.path().segments.last().is_some_and(|last| last.ident == name);
    let Some(pair) = list.pairs().find(|pair| is_it(pair.value())) else { return false };
    let entry = pair.value().bytes();
    pass.editor.remove(entry.start..pair.punct().map_or(entry.end, |comma| comma.span.bytes().end));
    true
}

/// `#[expect(lint, reason = "...")]` becomes `#[allow(lint)]`.
pub(super) fn attribute(pass: &mut Pass, attribute: &Attribute) {
    let Some(name) = attribute.path().segments.first().map(|it| &it.ident) else { return };
    match name.to_string().as_str() {
        "track_caller" if pass.lacks(46) => pass.editor.remove(attribute.bytes()),
        "diagnostic" if pass.lacks(78) => pass.editor.remove(attribute.bytes()),
        // What a rewrite leaves, such as a needless `mut`, must not stop the build.
        "deny" | "forbid" if pass.differs(88) => {
            remove_entry(pass, attribute, "reason");
            pass.editor.replace(name.bytes(), "warn");
        }
        level @ ("expect" | "allow" | "warn") if pass.lacks(81) => {
            remove_entry(pass, attribute, "reason");
            if level == "expect" {
                pass.editor.replace(name.bytes(), "allow");
            }
        }
        _ => {}
    }
}

/// `#[default]` on a variant becomes an `impl Default`.
pub(super) fn default_variant(pass: &mut Pass, item: &syn::ItemEnum) {
    let mut marks =
        item.variants.iter().flat_map(|variant| variant.attrs.iter().map(move |it| (variant, it)));
    let Some((variant, mark)) = marks.find(|it| it.1.path().is_ident("default")) else { return };
    let mut derives = item.attrs.iter().filter(|it| it.path().is_ident("derive"));
    if !pass.lacks(62) || !derives.any(|it| remove_entry(pass, it, "Default")) {
        return;
    }
    pass.editor.remove(mark.bytes());
    let copy = |bytes| pass.editor.copy(bytes);
    let (mut parameters, mut arguments) = (String::new(), String::new());
    for parameter in &item.generics.params {
        let (name, end) = match parameter {
            syn::GenericParam::Lifetime(it) => (it.lifetime.bytes(), parameter.bytes().end),
            syn::GenericParam::Type(it) => {
                (it.ident.bytes(), it.bounds.last().map_or(it.ident.bytes(), Bytes::bytes).end)
            }
            _ if pass.lacks(51) => continue,
            syn::GenericParam::Const(it) => (it.ident.bytes(), it.ty.bytes().end),
        };
        parameters += &(copy(parameter.bytes().start..end) + ",");
        arguments += &(copy(name) + ",");
    }
    let body = item.brace_token.span.join().bytes();
    let clause = item
        .generics
        .where_clause
        .as_ref()
        .map(|it| copy(it.where_token.span.bytes().start..body.start));
    let (name, variant, clause) =
        (copy(item.ident.bytes()), copy(variant.ident.bytes()), clause.unwrap_or_default());
    let text = format!(
        " impl<{parameters}> ::std::default::Default for {name}<{arguments}> {clause}{{ fn default() -> Self {{ {name}::{variant} }} }}"
    );
    pass.editor.after(body.end, text.replace("<>", ""));
}

/// A function with `#[target_feature]` had to be `unsafe`. Its callers already treat it so.
pub(super) fn target_feature(
    pass: &mut Pass,
    attributes: &[Attribute],
    signature: &syn::Signature,
) {
    let has_feature = attributes.iter().any(|it| it.path().is_ident("target_feature"));
    if has_feature && matches!(signature.safety, syn::Safety::Default) && pass.lacks(86) {
        let start =
            signature.abi.as_ref().map_or(signature.fn_token.span, |it| it.extern_token.span);
        pass.editor.before(start.bytes().start, "unsafe ");
    }
}

pub(super) fn foreign_block(pass: &mut Pass, block: &syn::ItemForeignMod) {
    if let Some(keyword) = block.unsafety.as_ref().filter(|_| pass.lacks(82)) {
        pass.editor.remove(keyword.span.bytes());
    }
}

/// Before edition 2024, a returned `impl Trait` borrows from an argument only if it says so.
pub(super) fn captured_lifetime<'t>(pass: &mut Pass<'t>, signature: &'t syn::Signature) {
    let syn::ReturnType::Type(_, output) = &signature.output else { return };
    let mut opaque = Vec::new();
    pass.tree.walk_from(Node::Type(output), &mut |step, node, parents| {
        let is_inner = parents.iter().any(|it| matches!(it, Node::Type(Type::ImplTrait(_))));
        if let (Step::Enter, Node::Type(Type::ImplTrait(it)), false) = (step, node, is_inner) {
            opaque.push(it);
        }
    });
    for ty in opaque {
        let (Some(first), Some(last)) = (ty.bounds.first(), ty.bounds.last()) else { continue };
        let is_explicit = |it: &&TypeParamBound| !matches!(it, TypeParamBound::Trait(_));
        match ty.bounds.iter().find(is_explicit) {
            Some(bound @ TypeParamBound::PreciseCapture(it)) if pass.lacks(82) => {
                let lifetime = it.params.iter().find_map(|it| match it {
                    syn::CapturedParam::Lifetime(it) => Some(pass.text(it)),
                    _ => None,
                });
                pass.editor.replace(bound.bytes(), lifetime.unwrap_or("::std::marker::Sized"));
            }
            None if pass.loses_edition(2024) => {
                if let Some(lifetime) = borrowed_lifetime(pass, signature) {
                    // In front, it cannot be taken for part of a closure's result.
                    let is_closure =
                        pass.tree.text[first.bytes().start..last.bytes().end].contains("->");
                    match is_closure {
                        true => pass.editor.before(first.bytes().start, format!("{lifetime} + ")),
                        false => pass.editor.after(last.bytes().end, format!(" + {lifetime}")),
                    }
                }
            }
            _ => {}
        }
    }
}

/// The one lifetime that the arguments have, if all that the function is generic in outlives it.
fn borrowed_lifetime<'t>(pass: &Pass<'t>, signature: &'t syn::Signature) -> Option<&'t str> {
    let inputs = signature.paren_token.span.join().bytes();
    let words =
        |bytes| pass.tree.tokens_in(bytes).iter().map(|it| &pass.tree.text[it.bytes.clone()]);
    let (lifetime, borrowed) = match signature.receiver().map(|it| &it.kind) {
        Some(syn::ReceiverKind::Reference(_, lifetime, _)) => (lifetime, 0..0),
        _ => {
            let mut references = signature.inputs.iter().filter_map(|it| match it {
                syn::FnArg::Typed(it) => {
                    if let Type::Reference(ty) = &*it.ty {
                        Some((&ty.lifetime, it.ty.bytes()))
                    } else {
                        None
                    }
                }
                syn::FnArg::Receiver(_) => None,
            });
            let first = references.next()?;
            let is_alone = match first.0 {
                Some(name) => references.all(|it| it.0.as_ref() == Some(name)),
                None => words(inputs.clone()).filter(|it| matches!(*it, "&" | "'")).count() == 1,
            };
            is_alone.then_some(first)?
        }
    };
    let outlives = |it: &syn::TypeParam| words(borrowed.clone()).any(|word| it.ident == word);
    let is_safe =
        signature.generics.type_params().all(outlives) && !words(inputs).any(|it| it == "impl");
    is_safe.then(|| lifetime.as_ref().map_or("'_", |it| pass.text(it)))
}
