//! Points out output that the judge may hold against a right answer.

use std::collections::BTreeMap;

use syn::{Expr, Lit};

use super::pass::Pass;
use support::diagnostic::Fault;
use syntax::{Bytes, Fragment, Node, Step, format_position, macro_name};

/// At most one warning of each kind, at its first place in the code that `is_own` accepts.
/// Where tests will show trailing blanks, they are not guessed at.
pub(super) fn warn(pass: &mut Pass, is_own: &dyn Fn(usize) -> bool, has_tests: bool) {
    let judge = pass.judge;
    let mut found: BTreeMap<String, (Fault, usize)> = BTreeMap::new();
    pass.tree.walk(&mut |step, node, _| {
        let (Step::Enter, Node::Macro(call)) = (step, node) else { return };
        let name = macro_name(call);
        let fault = if matches!(&*name, "dbg" | "eprintln" | "eprint") {
            let bytes = call.path.bytes().start..call.bang_token.span.bytes().end;
            Fault::new(format!("`{name}!` is still in the code"), bytes)
                .help("remove it: on the judge it costs time, and may count as output")
        } else if judge.strict_blanks
            && !has_tests
            && let Some(string) = trailing_blank(pass, call, &name)
        {
            let message = format!(
                "this may leave a trailing blank, which {} can reject as 格式错误",
                judge.name
            );
            Fault::new(message, string.bytes()).help("print the line with `.join(\" \")`")
        } else {
            return;
        };
        if is_own(fault.span.start) {
            found.entry(fault.message.clone()).or_insert((fault, 0)).1 += 1;
        }
    });
    for (mut fault, count) in found.into_values() {
        if count > 1 {
            fault.message += &format!(" (and {} more)", count - 1);
        }
        pass.warnings.push(fault);
    }
}

fn trailing_blank<'t>(pass: &Pass<'t>, call: &syn::Macro, name: &str) -> Option<&'t Expr> {
    let Fragment::Expr(string) = pass.tree.arguments(call).get(format_position(name)?)? else {
        return None;
    };
    let Expr::Lit(syn::ExprLit { lit: Lit::Str(format), .. }) = &**string else { return None };
    let format = format.value();
    let is_left = match name {
        "print" | "write" => format.ends_with("} ") || format.ends_with(" \n"),
        "println" | "writeln" => format.ends_with(' ') && format.len() > 1,
        _ => false,
    };
    is_left.then_some(string)
}
