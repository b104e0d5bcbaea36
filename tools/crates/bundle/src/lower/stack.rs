//! Moves `main` to a thread with a larger stack than the judge gives.

use syn::{Expr, Item, ReturnType};

use super::analysis::{Definition, Space};
use super::pass::Pass;
use support::units::MB;
use syntax::{Bytes, Node, Step};

/// Renames `main`, and gives the one that starts it.
pub(super) fn enlarge(pass: &mut Pass, bytes: u64) -> Option<String> {
    let main = pass.tree.file.items.iter().find_map(|item| match item {
        Item::Fn(it) if it.sig.ident == "main" => Some(it),
        _ => None,
    })?;
    let name = if pass.facts.mentions("deep_main") {
        format!("main{}", pass.fresh())
    } else {
        "deep_main".into()
    };
    pass.editor.replace(main.sig.ident.bytes(), &name);
    pass.tree.walk(&mut |step, node, _| {
        if let (Step::Enter, Node::Expr(value @ Expr::Path(it))) = (step, node)
            && let Some(last) = it.path.segments.last().filter(|it| it.ident == "main")
            && pass.types.variable(value).is_none()
            && matches!(pass.names.path(&it.path, Space::Values), Some(Definition::Item(Item::Fn(it))) if std::ptr::eq(it, main))
        {
            pass.editor.replace(last.ident.bytes(), &name);
        }
    });
    // An error need not be `Send`, so it cannot leave the thread.
    let (result, body) = match &main.sig.output {
        ReturnType::Default => (String::new(), name),
        ReturnType::Type(_, ty) if pass.text(&**ty).contains("Result") => {
            (String::new(), format!("|| {name}().unwrap()"))
        }
        ReturnType::Type(_, ty) => (format!("-> {} ", pass.editor.copy(ty.bytes())), name),
    };
    Some(format!(
        "\nfn main() {result}{{\n    let thread = ::std::thread::Builder::new().stack_size({} << 20);\n    \
         thread.spawn({body}).unwrap().join().unwrap()\n}}\n",
        bytes.div_ceil(MB)
    ))
}
