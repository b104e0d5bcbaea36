//! Writes what is kept: the solution as it was typed, and each crate as a module with no comments.

use std::collections::{HashMap, HashSet};

use super::edits::Edits;
use super::shorten::short_names;
use crate::gather::{Crate, Sources, line_breaks, without_docs};
use syntax::{Flat, TokenKind, one_line};

/// The solution and its modules. Every line stays, if only as an empty one.
pub(super) fn solution(source: &Crate, edits: &Edits) -> String {
    let (code, mut text) = (&source.joined.code, String::new());
    for at in code.all() {
        let (gap, token) = (code.gap(at), code.at(at));
        if !edits.is_removed[at] {
            text += gap;
            text += edits.texts.get(&at).map_or(token, String::as_str);
            continue;
        }
        let follows_own =
            at == 0 || !edits.is_removed[at - 1] && source.joined.origin(at - 1).file == 0;
        let starts_own = source.joined.origin(at).file == 0
            && gap.contains('\n')
            && matches!(code.before(at), ";" | "}" | "," | "{")
            && code.item_start(at) == at;
        text += &if follows_own || starts_own { without_docs(gap) } else { line_breaks(gap) };
        text += &line_breaks(token);
    }
    text + code.gap(code.all().end)
}

/// A crate from its real source, in lines that each come from one line of a file.
pub(super) fn library(
    source: &Crate,
    edits: &Edits,
    module: &str,
    sources: &mut Sources,
) -> String {
    let code = &source.joined.code;
    let mut origin = source.joined.origins[0];
    let mut text = format!("\n\n#[allow(warnings)]pub mod {module}{{");
    sources.origins.extend([origin; 2]);
    let item_ends: HashSet<_> = edits.item_ends.iter().copied().collect();
    let mut last = None;
    for at in code.all().filter(|&at| !edits.is_removed[at]) {
        let ends_item = last.is_none_or(|last| item_ends.contains(&last) && code.at(last) == "}");
        if ends_item || source.joined.origin(at) != origin {
            sources.origins.last_mut().into_iter().for_each(|line| line.folded = !ends_item);
            origin = source.joined.origin(at);
            sources.origins.push(origin);
            text.push('\n');
            last = None;
        }
        push(&mut text, code, last, at, edits.texts.get(&at).map_or(code.at(at), String::as_str));
        last = Some(at);
    }
    // Exported macros all land in the bundle's root, so they get names that nothing else has.
    let mut named = HashSet::new();
    for &at in &edits.exports {
        let (name, file) = (code.at(at), source.joined.origin(at).file);
        let hidden = format!("__{module}_{}", name.trim_start_matches("r#"));
        text.extend(named.insert(name).then(|| format!("pub use crate::{hidden} as {name};")));
        sources.exports.insert((file, name.into()), hidden);
    }
    text + "}"
}

/// A stand-in, with an item on each line.
pub(super) fn stand_in(
    source: &Crate,
    edits: &Edits,
    module: &str,
    constants: &HashSet<String>,
) -> String {
    let code = &source.joined.code;
    let tokens: Vec<_> = code.all().filter(|&at| !edits.is_removed[at]).collect();
    let short = short_names(code, &tokens, constants);
    let hide = |(number, &at)| (code.at(at), format!("__{}{number}", initials(module)));
    let hidden: HashMap<_, _> = edits.exports.iter().enumerate().map(hide).collect();
    let item_ends: HashSet<_> = edits.item_ends.iter().copied().collect();
    let (mut text, mut last) = (format!("#[allow(warnings)]\npub mod {module} {{\n"), None);
    for at in tokens {
        let token = code.at(at);
        let is_export =
            edits.exports.contains(&at) || code.reads(at.wrapping_sub(2), &["crate", "::"]);
        let written = match edits.texts.get(&at) {
            Some(_) if token == "crate" && hidden.contains_key(code.at(at + 2)) => None,
            None if is_export => hidden.get(token),
            None => short.get(token),
            rewritten => rewritten,
        };
        push(&mut text, code, last, at, written.map_or(token, String::as_str));
        last = Some(at);
        text.extend(item_ends.contains(&at).then_some('\n'));
    }
    for name in edits.exports.iter().map(|&at| code.at(at)) {
        text += &format!("pub use crate::{} as {name};\n", hidden[name]);
    }
    text + "}\n"
}

fn initials(module: &str) -> String {
    module.split('_').filter_map(|word| word.chars().next()).collect()
}

/// Adds `written`, which stands for the token `at`, after what stood for the token `last`.
fn push(text: &mut String, code: &Flat, last: Option<usize>, at: usize, written: &str) {
    let is_wordy = |c: char| c.is_alphanumeric() || c == '_';
    let would_join = text.ends_with(is_wordy) && written.starts_with(is_wordy)
        || text.ends_with(':') && written.starts_with(':') && !code.gap(at).is_empty();
    if would_join || last.is_some_and(|last| code.needs_gap(last, at)) && !written.is_empty() {
        text.push(' ');
    }
    match code.kind(at) {
        TokenKind::Literal => *text += &one_line(written),
        _ => *text += written,
    }
}
