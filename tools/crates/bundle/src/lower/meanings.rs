//! Warns of code that compiles on the judge and may mean something else there.

use syn::{Expr, Item, Lit};

use super::analysis::Ty;
use super::pass::Pass;
use puzzle::judges::Release;
use syntax::{Bytes, Node, macro_name};

pub(super) fn find<'t>(pass: &mut Pass<'t>, node: Node<'t>, parents: &[Node<'t>]) {
    let rustc = pass.judge.rustc;
    match node {
        Node::Expr(whole @ Expr::Unary(it)) if rustc < Release(53) && is_negative_zero(it) => {
            let message = format!("Rust {rustc} prints `-0.0` without its sign");
            pass.warn(
                whole.bytes(),
                message,
                "add `0.0` before printing, which gives `0` on every version",
            );
        }
        Node::Expr(whole @ Expr::Lit(syn::ExprLit { lit: Lit::Str(_), .. }))
            if rustc < Release(67) && pass.text(whole).contains(":.0}") =>
        {
            let message = format!("Rust {rustc} may round a half differently under `{{:.0}}`");
            pass.warn(whole.bytes(), message, "call `.round()` first");
        }
        Node::Expr(Expr::Field(it)) if pass.loses_edition(2021) && pass.facts.mentions("Drop") => {
            moved_field(pass, it, parents);
        }
        Node::Macro(call) => {
            let name = macro_name(call);
            let quotes = name == "stringify" || pass.macros.get(&name).is_some_and(|it| it.quotes);
            if quotes && pass.editor.has_changed(call.delimiter.span().join().bytes()) {
                let message = format!("`{name}!` may print its argument as the bundle rewrote it");
                pass.warn(call.path.bytes(), message, "give it a variable with an ASCII name");
            }
        }
        Node::Item(
            item @ (Item::Struct(syn::ItemStruct { attrs, ident, .. })
            | Item::Enum(syn::ItemEnum { attrs, ident, .. })),
        ) if pass.lacks(53)
            && attrs
                .iter()
                .any(|it| it.path().is_ident("derive") && pass.text(it).contains("Debug")) =>
        {
            let words = pass.tree.tokens_in(ident.bytes().start..item.bytes().end).iter();
            let mut names =
                words.filter(|it| it.kind == syntax::TokenKind::Word).map(|it| it.bytes.clone());
            if let Some(name) = names.find(|it| !pass.tree.text[it.clone()].is_ascii()) {
                let message = "`{:?}` prints this name as the bundle rewrote it, in ASCII".into();
                pass.warn(name, message, "give it an ASCII name");
            }
        }
        _ => {}
    }
}

fn is_negative_zero(negation: &syn::ExprUnary) -> bool {
    let digits = match &*negation.expr {
        Expr::Lit(syn::ExprLit { lit: Lit::Float(it), .. }) => it.base10_digits(),
        Expr::Lit(syn::ExprLit { lit: Lit::Int(it), .. }) if it.suffix().starts_with('f') => {
            it.base10_digits()
        }
        _ => return false,
    };
    matches!(negation.op, syn::UnOp::Neg(_)) && digits.parse() == Ok(0.0)
}

/// Before edition 2021 a closure takes a whole variable, and so drops its other fields too.
fn moved_field(pass: &mut Pass, field: &syn::ExprField, parents: &[Node]) {
    let Some(declared) = pass.types.variable(&field.base) else { return };
    let ty = pass.types.at(&field.base);
    let mut closures = parents.iter().rev().take(64).filter_map(|it| match it {
        Node::Expr(Expr::Closure(it)) => it.capture.as_ref().map(|keyword| keyword.span.bytes()),
        _ => None,
    });
    if matches!(ty, Ty::Own(_) | Ty::Tuple(_) | Ty::Unknown)
        && !ty.is_copy()
        && let Some(keyword) = closures.find(|keyword| declared < keyword.start)
    {
        let message = format!(
            "before edition 2021 this closure takes all of `{}`, which is then dropped with it",
            pass.text(&*field.base)
        );
        pass.warn(
            keyword,
            message,
            "copy the field to a variable first, and use that in the closure",
        );
    }
}
