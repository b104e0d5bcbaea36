//! Spares an old compiler the constant evaluation that it cannot do.

use std::collections::{HashMap, HashSet};

use syn::{Expr, ImplItem, Item, TraitItem, Type};

use super::analysis::{Ty, address};
use super::pass::Pass;
use syntax::{Bytes, Node, Step, macro_name};

pub const IN_MAIN: &str = "compute the value in `main`, or write it out";

/// A `const fn`.
struct Function<'t> {
    signature: &'t syn::Signature,
    body: &'t syn::Block,
    /// The type of its `impl`.
    owner: Ty<'t>,
}

/// `10u64.pow(9)` in a constant becomes its value, and a `const fn` that no constant calls becomes
/// a plain one, which may loop and branch.
pub(super) fn rewrite<'t>(pass: &mut Pass<'t>) {
    let (mut waiting, mut functions) = (Vec::new(), HashMap::<_, Vec<_>>::new());
    pass.tree.walk(&mut |step, node, parents| {
        let (signature, body) = match (step, node) {
            (Step::Leave, _) => return,
            (_, Node::Item(Item::Fn(it))) => (&it.sig, &*it.block),
            (_, Node::ImplItem(ImplItem::Fn(it))) => (&it.sig, &it.block),
            _ => return waiting.extend(evaluated(pass, node, parents).into_iter().map(Node::Expr)),
        };
        let owner = match parents.last() {
            Some(Node::Item(Item::Impl(it))) => pass.types.written(&it.self_ty),
            _ => Ty::Unknown,
        };
        if signature.constness.is_some() {
            functions.entry(signature.ident.to_string()).or_default().push(Function {
                signature,
                body,
                owner,
            });
        }
    });
    let mut seen = HashSet::new();
    while let Some(root) = waiting.pop() {
        for (name, owner) in read(pass, root, &mut seen) {
            let is_meant = |it: &mut Function| match (&owner, &it.owner) {
                (Ty::Own(Some(named)), Ty::Own(Some(its))) => address(*named) == address(*its),
                (Ty::Own(_) | Ty::Unknown, _) => true,
                _ => false,
            };
            let called =
                functions.get_mut(&name).into_iter().flat_map(|all| all.extract_if(.., is_meant));
            waiting.extend(called.map(|it| Node::Block(it.body)));
        }
    }
    for Function { signature, body, .. } in functions.values().flatten() {
        let text = &pass.tree.text[signature.ident.bytes().start..body.bytes().end];
        let since = if text.contains("&mut") || text.contains("f64") { 83 } else { 61 };
        if let Some(keyword) = signature.constness.as_ref().filter(|_| pass.lacks(since)) {
            pass.editor.remove(keyword.span.bytes());
        }
    }
}

/// `const { value }` becomes `{ value }`, except where only a constant may be repeated.
pub(super) fn inline_block(pass: &mut Pass, block: &syn::ExprConst, parent: Option<&Node>) {
    let keyword = block.const_token.span.bytes();
    if matches!(parent, Some(Node::Expr(Expr::Repeat(_)))) {
        pass.refuse(keyword, "an inline `const` block", 79, "use `vec![value; n]`");
    } else if pass.lacks(79) {
        pass.editor.remove(keyword);
    }
}

/// The expressions of `node` that the compiler evaluates.
fn evaluated<'t>(pass: &Pass, node: Node<'t>, parents: &[Node]) -> Vec<&'t Expr> {
    // A `thread_local!` is made later, and what other macros are given may only look like an array.
    let is_lazy = || {
        let mut calls = parents
            .iter()
            .rev()
            .filter_map(|it| if let Node::Macro(it) = it { Some(macro_name(it)) } else { None });
        calls.next().is_some_and(|it| {
            it == "thread_local" || it.starts_with("input") || pass.macros.get(&it).is_some()
        })
    };
    match node {
        Node::Item(Item::Const(it)) => vec![&it.expr],
        Node::Item(Item::Static(it)) if !is_lazy() => vec![&it.expr],
        Node::Item(Item::Enum(it)) => {
            it.variants.iter().filter_map(|it| Some(&it.discriminant.as_ref()?.1)).collect()
        }
        Node::ImplItem(ImplItem::Const(it)) => vec![&it.expr],
        Node::TraitItem(TraitItem::Const(it)) => it.default.iter().map(|it| &it.1).collect(),
        Node::Type(Type::Array(it)) if !is_lazy() => vec![&it.len],
        Node::Expr(Expr::Repeat(it)) if !is_lazy() => vec![&it.len],
        Node::Expr(whole @ Expr::Const(_)) if !pass.lacks(79) => vec![whole],
        Node::Expr(value) if matches!(parents.last(), Some(Node::Path(_))) && !pass.lacks(51) => {
            vec![value]
        }
        _ => Vec::new(),
    }
}

/// Rewrites or refuses what `root` evaluates, and gives the functions that it may call.
fn read<'t>(
    pass: &mut Pass<'t>,
    root: Node<'t>,
    seen: &mut HashSet<usize>,
) -> Vec<(String, Ty<'t>)> {
    let (mut calls, mut skipped) = (Vec::new(), None);
    let is_function = matches!(root, Node::Block(_));
    pass.tree.walk_from(root, &mut |step, node, parents| {
        if step == Step::Leave {
            skipped = skipped.filter(|&depth| depth < parents.len());
            return;
        }
        let value = match node {
            _ if skipped.is_some() => return,
            // A closure runs later.
            Node::Item(_) | Node::Expr(Expr::Closure(_)) => return skipped = Some(parents.len()),
            Node::Macro(call) => {
                if matches!(macro_name(call).as_str(), "assert" | "panic" | "unreachable") {
                    pass.refuse(
                        call.path.bytes(),
                        "a panic in a constant",
                        57,
                        "check it in `main`",
                    );
                }
                // Whatever a macro names, it may call.
                let words = pass.macros.words(&macro_name(call));
                return calls.extend(words.iter().map(|word| (word.clone(), Ty::Unknown)));
            }
            Node::Expr(value) if seen.insert(address(value)) => value,
            _ => return,
        };
        match value {
            Expr::Call(_) | Expr::MethodCall(_) if !is_function && fold(pass, value) => {
                skipped = Some(parents.len())
            }
            Expr::MethodCall(it) => {
                if it.method == "pow" && pass.facts.methods("pow").is_empty() {
                    pass.refuse(it.method.bytes(), "this `pow` in a constant", 50, IN_MAIN);
                }
                calls.push((it.method.to_string(), Ty::Unknown));
            }
            Expr::Path(it) => calls.extend(
                it.path.segments.last().map(|last| (last.ident.to_string(), pass.types.owner(it))),
            ),
            Expr::If(_) | Expr::Match(_) | Expr::While(_) | Expr::Loop(_) => {
                let place = if is_function { "a `const fn`" } else { "a constant" };
                let keyword = pass.tree.tokens_in(value.bytes())[0].bytes.clone();
                pass.refuse(keyword, &format!("a branch or loop in {place}"), 46, IN_MAIN);
            }
            _ => {}
        }
    });
    calls
}

fn fold<'t>(pass: &mut Pass<'t>, call: &'t Expr) -> bool {
    let is_power = match call {
        Expr::MethodCall(it) => it.method == "pow",
        _ => pass.text(call).contains("pow("),
    };
    let is_needed = pass.lacks(if is_power { 50 } else { 84 });
    let value = is_needed.then(|| pass.values.of(call, "")).flatten();
    value.map(|value| pass.editor.replace(call.bytes(), value.operand())).is_some()
}
