//! Short names for the variables of a stand-in.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::words;
use syntax::{Flat, TokenKind, format_names};

/// Short names for the variables among `tokens`, the shortest for the most frequent.
///
/// No variable in a macro of ours may have the name of one of the user's `constants`.
pub(super) fn short_names<'a>(
    code: &'a Flat,
    tokens: &[usize],
    constants: &HashSet<String>,
) -> HashMap<&'a str, String> {
    let variables = variables(code);
    let mut counts = BTreeMap::new();
    tokens.iter().for_each(|&at| *counts.entry(code.at(at)).or_insert(0) += 1);
    let long = counts.iter().filter(|&(&name, _)| {
        variables.contains(name) && (name.len() > 2 || constants.contains(name))
    });
    let mut long: Vec<_> = long.collect();
    long.sort_by_key(|&(_, &count)| std::cmp::Reverse(count));
    let letters = ('a'..='z').map(String::from).chain((0..).map(|number| format!("_{number}")));
    let free = letters.filter(|name| !counts.contains_key(&**name) && !constants.contains(name));
    long.into_iter().map(|(&name, _)| name).zip(free).collect()
}

/// Decided on the whole stand-in, so that one test of the whole holds for every part of it.
fn variables(code: &Flat) -> HashSet<&str> {
    let (mut declared, mut fixed) = (HashSet::new(), HashSet::from(["self", "crate"]));
    let mut import_end = 0;
    for at in code.all() {
        let name = code.at(at);
        if code.kind(at) == TokenKind::Literal {
            fixed.extend(format_names(name).into_iter().map(|bytes| &name[bytes]));
        } else if name == "use" {
            import_end = code.piece(at).span.end;
        }
        if !code.is_name(at) {
            continue;
        }
        // A name that is also used in another way may belong to the standard library or the user.
        let (before, after) = (code.before(at), code.at(at + 1));
        let is_fragment = before == ":" && code.at(at.wrapping_sub(3)) == "$";
        let is_path = matches!(before, "." | "::" | "fn" | "const" | "mod" | "as" | "pub" | "[")
            && (before != "[" || code.before(at - 1) == "#")
            && (before != "." || code.before(at - 1) != ".")
            || matches!(after, "::" | "!");
        let is_known = name.starts_with(char::is_uppercase) || words::is_primitive(name);
        if is_fragment || is_path || is_known || at < import_end {
            fixed.insert(name);
        } else if matches!(before, "$" | "let")
            || after == ":"
            || code.reads(at.wrapping_sub(2), &["let", "mut"])
        {
            declared.insert(name);
        }
    }
    declared.difference(&fixed).copied().collect()
}
