//! Code that is too new for a judge and has no rewrite, with a way to write each kind.

use syn::{Expr, ImplItem, Item, Pat, Stmt, TraitItem, Type};

use super::analysis::Holder;
use super::arrays::is_long;
use super::conditions;
use super::pass::Pass;
use super::patterns::{self, REPEAT_IT};
use crate::too_new::{CONST_GENERICS, LONG_ARRAYS};
use syntax::{Bytes, Node};

pub(super) fn find<'t>(pass: &mut Pass<'t>, node: Node<'t>, parents: &[Node<'t>]) {
    let (bytes, what, since, help) = match (node, parents) {
        (Node::Type(Type::Array(syn::TypeArray { len: length @ Expr::Infer(_), .. })), _) => {
            (length.bytes(), "`_` as an array's length", 89, "write the length")
        }
        (Node::Expr(Expr::RawAddr(it)), _) => {
            (it.raw.span.bytes(), "`&raw`", 82, "cast a reference with `as`")
        }
        (Node::Expr(Expr::Lit(syn::ExprLit { lit: lit @ syn::Lit::CStr(_), .. })), _) => {
            (lit.bytes(), "a C string", 77, "write `b\"...\\0\"`")
        }
        (Node::Pat(Pat::Guard(it)), _) if conditions::has_let(&it.guard) => {
            (it.if_token.span.bytes(), "`if let` in a guard", 95, "move the `if let` into the arm")
        }
        (Node::Pat(whole @ Pat::Ident(syn::PatIdent { subpat: Some((_, inner)), .. })), _)
            if patterns::contains(
                inner,
                &|it| matches!(it, Pat::Ident(it) if pass.names.binds(&it.ident)),
            ) =>
        {
            (
                whole.bytes(),
                "a variable inside `name @`",
                56,
                "take the value apart in a second statement",
            )
        }
        (Node::Pat(rest @ Pat::Rest(_)), [.., Node::Pat(Pat::Slice(_) | Pat::Ident(_))]) => {
            (rest.bytes(), "`..` in a slice pattern", 42, "use `split_first` or `split_last`")
        }
        (
            Node::Pat(whole),
            [.., Node::Expr(Expr::ForLoop(_) | Expr::Closure(_)) | Node::Signature(_)],
        ) if patterns::has_alternatives(whole) => {
            (whole.bytes(), "`|` in this pattern", 53, REPEAT_IT)
        }
        (Node::TraitItem(TraitItem::Type(syn::TraitItemType { ident, generics, .. })), _)
        | (Node::ImplItem(ImplItem::Type(syn::ImplItemType { ident, generics, .. })), _)
            if !generics.params.is_empty() =>
        {
            (ident.bytes(), "a generic associated type", 65, "put the parameter on the trait")
        }
        (
            Node::TraitItem(TraitItem::Fn(syn::TraitItemFn {
                sig: syn::Signature { output: syn::ReturnType::Type(_, ty), .. },
                ..
            })),
            _,
        ) if matches!(**ty, Type::ImplTrait(_)) => (
            ty.bytes(),
            "a trait's method that returns `impl`",
            75,
            "return a `Box<dyn ...>` or a `Vec`",
        ),
        (Node::Path(path), _) if has_constraint(path) => (
            path.bytes(),
            "a bound on an associated type here",
            79,
            "put the bound in a `where` clause",
        ),
        (Node::Type(ty), _) if has_long_keys(pass, ty) => {
            (ty.bytes(), "an array longer than 32 as a key", 47, LONG_ARRAYS)
        }
        (Node::Stmt(Stmt::Local(syn::Local { init: Some(init), .. })), _) => {
            let Some(borrow) = extended_temporary(&init.expr, false) else { return };
            let since = if matches!(*init.expr, Expr::Call(_)) { 89 } else { 79 };
            (borrow.bytes(), "keeping this temporary", since, "put the value in a variable first")
        }
        (Node::Type(ty @ Type::Array(_)), _)
            if is_long(&pass.types.written(ty)) && is_derived(pass, parents) =>
        {
            (ty.bytes(), "deriving traits over an array longer than 32", 47, LONG_ARRAYS)
        }
        (Node::Signature(it), _) if has_two_lifetimes(pass, it) => (
            it.ident.bytes(),
            "returning an `impl` with two lifetimes",
            54,
            "use one lifetime for both",
        ),
        _ => return,
    };
    pass.refuse(bytes, what, since, help);
}

fn has_constraint(path: &syn::Path) -> bool {
    path.segments.iter().any(|it| {
        matches!(&it.arguments, syn::PathArguments::AngleBracketed(list)
        if list.args.iter().any(|it| matches!(it, syn::GenericArgument::Constraint(_))))
    })
}

fn has_long_keys<'t>(pass: &Pass<'t>, ty: &'t Type) -> bool {
    let Type::Path(named) = ty else { return false };
    let name = named.path.segments.last().map(|it| it.ident.to_string()).unwrap_or_default();
    (name.ends_with("Set") || name.ends_with("Map")) && {
        let ty = pass.types.written(ty);
        is_long(&if ty.holder() == Some(Holder::Map) { ty.held().field(0) } else { ty.held() })
    }
}

/// Whether the innermost of `parents` that is an item derives a trait that long arrays lacked.
fn is_derived(pass: &Pass, parents: &[Node]) -> bool {
    let attributes = match parents.iter().rfind(|it| !matches!(it, Node::Type(_) | Node::Path(_))) {
        Some(Node::Item(Item::Struct(it))) => &it.attrs,
        Some(Node::Item(Item::Enum(it))) => &it.attrs,
        _ => return false,
    };
    let mut derives =
        attributes.iter().filter(|it| it.path().is_ident("derive")).map(|it| pass.text(it));
    derives.any(|list| ["Debug", "Partial", "Hash"].iter().any(|name| list.contains(name)))
}

/// Whether it returns an `impl Trait` that names two lifetimes, of which neither outlives the other.
fn has_two_lifetimes(pass: &Pass, signature: &syn::Signature) -> bool {
    let syn::ReturnType::Type(_, output) = &signature.output else { return false };
    let lifetimes = || signature.generics.lifetimes();
    let is_named =
        |it: &&syn::LifetimeParam| pass.text(&**output).contains(pass.text(&it.lifetime));
    matches!(**output, Type::ImplTrait(_))
        && signature.generics.where_clause.is_none()
        && lifetimes().all(|it| it.bounds.is_empty())
        && lifetimes().filter(is_named).count() > 1
}

/// Refuses the const parameters that stand in macros where they could not be read.
pub(super) fn unread_generics(pass: &mut Pass) {
    let text = |it: &syntax::Token| &pass.tree.text[it.bytes.clone()];
    let tokens = pass.tree.tokens().windows(4);
    let declared = tokens.filter(|it| {
        text(&it[1]) == "const" && matches!(text(&it[0]), "<" | ",") && text(&it[3]) == ":"
    });
    for keyword in Vec::from_iter(declared.map(|it| it[1].bytes.clone())) {
        if pass.obstacles.is_empty() && !pass.editor.has_replaced(keyword.start) {
            pass.refuse(keyword, "a const parameter in this macro", 51, CONST_GENERICS);
        }
    }
}

/// A temporary that a branch or a constructor in `value` borrows.
fn extended_temporary(value: &Expr, is_inside: bool) -> Option<&Expr> {
    let is_constructor = |it: &Expr| {
        matches!(it, Expr::Path(it)
        if it.path.segments.last().is_some_and(|it| it.ident.to_string().starts_with(char::is_uppercase)))
    };
    let parts: Vec<&Expr> = match value {
        Expr::Reference(it) if is_inside => {
            return match &*it.expr {
                Expr::Call(call) if is_constructor(&call.func) => None,
                Expr::Call(_) | Expr::MethodCall(_) | Expr::Macro(_) => Some(value),
                _ => None,
            };
        }
        Expr::If(it) => last_value(&it.then_branch)
            .into_iter()
            .chain(it.else_branch.as_ref().map(|it| &*it.1))
            .collect(),
        Expr::Call(it) if is_constructor(&it.func) => it.args.iter().collect(),
        Expr::Match(it) => it.arms.iter().map(|arm| &*arm.body).collect(),
        Expr::Block(it) if is_inside => Vec::from_iter(last_value(&it.block)),
        _ => return None,
    };
    parts.into_iter().find_map(|part| extended_temporary(part, true))
}

fn last_value(block: &syn::Block) -> Option<&Expr> {
    if let Some(Stmt::Expr(value, None)) = block.stmts.last() { Some(value) } else { None }
}
