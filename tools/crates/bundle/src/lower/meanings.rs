//! Rewrites or refuses code that compiles on the judge and would mean something else there.

use syn::{Expr, Item};

use super::analysis::Ty;
use super::pass::Pass;
use syntax::{Bytes, Node, macro_name};

/// Whether `max` and `min` may choose differently: they ask `<` now, and used to ask `cmp`.
pub(super) fn has_two_orders(pass: &Pass) -> bool {
    pass.facts.has_two_orders && pass.differs(86)
}

/// Whether the program has a method that could be taken for `max` or `min`.
fn has_own(pass: &Pass, name: &str) -> bool {
    pass.facts.methods(name).iter().any(|it| it.inputs.len() == 2)
}

pub(super) fn keep<'t>(pass: &mut Pass<'t>, node: Node<'t>) {
    match node {
        Node::Expr(Expr::MethodCall(call)) => {
            let (name, receiver) = (call.method.to_string(), pass.types.at(&call.receiver));
            let differs = match (name.as_str(), call.args.len(), receiver.referent()) {
                ("lines", 0, Ty::Text) => pass.differs(70),
                ("max" | "min", 1, Ty::Own(_) | Ty::Unknown | Ty::Tuple(_) | Ty::Of(..)) => {
                    has_two_orders(pass) && !has_own(pass, &name)
                }
                _ => false,
            };
            if differs {
                pass.call_as_today(&call.method);
            }
        }
        Node::Expr(whole @ Expr::Path(it)) if has_two_orders(pass) => {
            let [.., owner, last] = Vec::from_iter(&it.path.segments)[..] else { return };
            let (owner, name) = (owner.ident.to_string(), last.ident.to_string());
            // A module's function is found by its path, and `Iterator`'s asks `cmp` as it did.
            let is_ords = owner.starts_with(char::is_uppercase) && owner != "Iterator";
            if is_ords && matches!(&*name, "max" | "min") && !has_own(pass, &name) {
                match &*owner {
                    "Ord" => {
                        let helper = pass.helper(&format!("cmp_{name}"));
                        pass.editor.replace(whole.bytes(), helper);
                    }
                    _ => pass.call_as_today(&last.ident),
                }
            }
        }
        Node::Macro(call) => {
            let name = macro_name(call);
            let quotes = name == "stringify" || pass.macros.get(&name).is_some_and(|it| it.quotes);
            if quotes && pass.editor.has_changed(call.delimiter.span().join().bytes()) {
                let message =
                    format!("`{name}!` would print its argument as the bundle rewrote it");
                pass.refuse_change(
                    call.path.bytes(),
                    message,
                    "give it a variable with an ASCII name",
                );
            }
        }
        Node::Item(
            item @ (Item::Struct(syn::ItemStruct { attrs, ident, .. })
            | Item::Enum(syn::ItemEnum { attrs, ident, .. })),
        ) if pass.needs_ascii_names()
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
