//! Views of a text with one kind of wrapping taken off: comments, a quotation or a code fence.
//!
//! Each view has a line for every line of the text, so that line numbers hold.

use super::block;
use super::heading::{Heading, HeadingKind};

/// Stands for a line outside the wrapping. Cleaned text has no form feed of its own.
pub(super) const GAP: &str = "\u{c}";

pub(super) fn views<'a>(lines: &[&'a str]) -> impl Iterator<Item = Vec<&'a str>> {
    let blocks = [("/*", "*/"), ("\"\"\"", "\"\"\""), ("'''", "'''")];
    let blocks = blocks.into_iter().map(|(open, close)| inside_blocks(lines, open, close));
    let marked = ["//", "#", "*", "--", ">"].into_iter().map(|marker| after_marker(lines, marker));
    blocks.chain(marked).filter(|view| view.iter().any(|&line| line != GAP && !line.is_empty()))
}

/// The text with its fences as gaps, for a statement that is all inside one.
pub(super) fn without_fences<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    lines.iter().map(|&line| if block::is_backtick_fence(line) { GAP } else { line }).collect()
}

fn inside_blocks<'a>(lines: &[&'a str], open: &str, close: &str) -> Vec<&'a str> {
    let mut view = vec![GAP; lines.len()];
    let mut start = None;
    for (at, &line) in lines.iter().enumerate() {
        let mut line = line;
        if start.is_none() {
            let Some(rest) = line.trim_start().strip_prefix(open) else { continue };
            (start, line) = (Some(at), rest.trim_start_matches(['*', '!']).trim_start());
            if rest.trim_start_matches('*') == "/" {
                start = None;
                continue;
            }
        }
        // Only at the end of a line: data may hold a `*/`.
        let last = line.trim_end().strip_suffix(close);
        let bare = last.is_some_and(|last| last.trim().trim_matches('*').is_empty());
        view[at] = if bare { GAP } else { last.unwrap_or(line) };
        if let Some(start) = start.take_if(|_| last.is_some()) {
            drop_tags(&mut view[start..=at]);
            strip_stars(&mut view[start..=at]);
        }
    }
    if let Some(start) = start {
        strip_stars(&mut view[start..]);
    }
    view
}

/// Drops the `@author` and the like that end a Javadoc comment.
fn drop_tags(comment: &mut [&str]) {
    let is_tag = |line: &str| {
        let line = line.trim_start_matches([' ', '\t', '*']);
        ["@author", "@since", "@date", "@param", "Copyright"]
            .iter()
            .any(|tag| line.starts_with(tag))
    };
    let from = comment.iter().rposition(|line| is_data_heading(line)).unwrap_or(0);
    if let Some(tag) = (from..comment.len()).find(|&at| is_tag(comment[at])) {
        let spacers =
            comment[..tag].iter().rev().take_while(|line| line.trim_end() == " *").count();
        comment[tag - spacers..].fill(GAP);
    }
}

/// Takes off the ` * ` margin, if the headings have it: a grid's stars are data.
fn strip_stars(comment: &mut [&str]) {
    let headings = comment.iter().skip(1).filter(|line| is_data_heading(line));
    let mut starred = headings
        .map(|line| line.trim_start())
        .map(|line| line.starts_with('*') && !line.starts_with("**"));
    if starred.next_back().unwrap_or(true) {
        for line in comment.iter_mut().skip(1) {
            // Java's formatters write an empty line as `<p>`.
            let is_empty = line.trim() == "* <p>";
            *line = if is_empty { "" } else { line.trim_start().strip_prefix('*').unwrap_or(line) };
        }
        strip_blank(comment);
    }
}

fn is_data_heading(line: &str) -> bool {
    Heading::parse(line)
        .is_some_and(|heading| matches!(heading.kind, HeadingKind::Input | HeadingKind::Output))
}

/// Takes off the blank after the marker, if the headings have it.
fn strip_blank(view: &mut [&str]) {
    if view.iter().rfind(|line| is_data_heading(line)).is_none_or(|line| line.starts_with(' ')) {
        for line in view {
            *line = line.strip_prefix(' ').unwrap_or(line);
        }
    }
}

fn after_marker<'a>(lines: &[&'a str], marker: &str) -> Vec<&'a str> {
    let after = |line: &'a str| line.trim_start().strip_prefix(marker);
    let Some(heading) = lines.iter().filter_map(|line| after(line)).rfind(|rest| {
        // `## 输入` and `**输入**` are Markdown.
        !rest.starts_with(marker) && is_data_heading(rest.trim_start_matches('!'))
    }) else {
        return Vec::new();
    };
    // The rest of `///` or `//!`.
    let extra = &heading[..usize::from(marker == "//" && heading.starts_with(['/', '!']))];
    // Some editors leave empty lines unmarked. After the others, one ends the comment.
    let marks_empty_lines =
        lines.iter().any(|line| after(line).is_some_and(|rest| rest.trim() == extra));
    let unwrap = |&line: &&'a str| match after(line) {
        Some(rest) if marker == "*" && rest.trim() == "/" => GAP,
        Some(rest) => rest.strip_prefix(extra).unwrap_or(rest),
        None if block::is_blank(line) && !marks_empty_lines => "",
        None => GAP,
    };
    let mut view: Vec<_> = lines.iter().map(unwrap).collect();
    strip_blank(&mut view);
    // A quoted statement has its title above it.
    if marker == ">" && lines[0].starts_with('#') {
        view[0] = lines[0];
    }
    view
}
