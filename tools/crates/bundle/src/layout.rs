//! Writes the gathered program out, with the solution's lines where they were.

use crate::gather::{Origin, Sources};
use syntax::{Flat, one_line};

/// Where each line's first token landed, in order.
pub(crate) type Marks = Vec<(usize, Origin)>;

/// Crates are always squeezed. `tight` squeezes the solution's modules too.
pub(crate) fn lay_out(code: &Flat, sources: &Sources, tight: bool) -> (String, Marks) {
    let (mut text, mut marks) = (String::with_capacity(code.text().len()), Marks::new());
    let (origins, mut line) = (&sources.origins, 0);
    let is_squeezed = |origin: &Origin| origin.folded || tight && origin.file > 0;
    for at in 0..=code.all().end {
        let (gap, first) = (code.gap(at), line);
        line = (line + gap.matches('\n').count()).min(origins.len() - 1);
        let (origin, ended) = (origins[line], &origins[first..line]);
        let is_dense = origin.file > 0 && (tight || sources.files[origin.file].is_library);
        if ended.iter().any(is_squeezed) || ended.is_empty() && is_dense {
            let breaks = ended.iter().filter(|origin| !is_squeezed(origin)).count();
            text += &"\n".repeat(breaks);
            let is_spaced = !is_dense || code.needs_gap(at.wrapping_sub(1), at);
            text.extend((breaks == 0 && is_spaced).then_some(' '));
        } else if origin.file > 0 || at == code.all().end {
            push_without_blank_runs(&mut text, gap);
        } else {
            text += gap;
        }
        if marks.is_empty() || !ended.is_empty() {
            marks.push((text.len(), origin));
        }
        let (token, is_macro) =
            (code.at(at), code.reads(at.wrapping_sub(2), &["macro_rules", "!"]));
        match is_macro.then(|| sources.exports.get(&(origin.file, token.into()))).flatten() {
            Some(hidden) => text += hidden,
            None if origin.folded => text += &one_line(token),
            None => text += token,
        }
        line = (line + token.matches('\n').count()).min(origins.len() - 1);
    }
    (text.trim_end().to_owned() + "\n", marks)
}

/// What was left out leaves blank lines, which only the solution's own file needs.
fn push_without_blank_runs(text: &mut String, gap: &str) {
    for line in gap.split_inclusive('\n') {
        if !(line.ends_with('\n') && line.trim().is_empty() && text.ends_with("\n\n")) {
            *text += line;
        }
    }
}
