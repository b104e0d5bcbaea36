//! Takes off what Markdown puts on data that is not in a code fence.
//!
//! Each mark could be data too, so it counts only where the rest of the text agrees.

use super::block::{Block, indent, is_blank};

/// `* * *` and the like.
pub(super) fn is_rule(line: &str) -> bool {
    let only = |mark| line.matches(mark).count() > 2 && is_blank(&line.replace(mark, ""));
    ['-', '*', '_'].into_iter().any(only)
}

/// Ends the block at the rule that parts the statement's sections.
pub(super) fn end_at_rule(block: &mut Block, rule: &str) {
    let lines = &block.lines;
    let stands_apart = |at: usize| is_blank(lines[at - 1]) || at + 1 == lines.len();
    let end = (1..lines.len()).find(|&at| lines[at].trim() == rule && stands_apart(at));
    if let Some(end) = end.filter(|_| !block.exact) {
        block.lines.truncate(end);
        block.trim();
    }
}

/// Takes off the `>` that both blocks start with.
pub(super) fn unquote<'a>(input: &mut Block<'a>, output: &mut Block<'a>) {
    let is_quoted = |line: &str| line.trim_start().starts_with('>');
    // Outside Markdown arrows may be data, unless every line has one and a blank after it.
    let is_plain_quote = |line: &&str| matches!(line.split_whitespace().next(), None | Some(">"));
    let is_meant = input.paragraphs || input.lines.iter().all(is_plain_quote);
    if !(is_meant && [&input, &output].iter().all(|it| it.starts(is_quoted) && !it.inline)) {
        return;
    }
    for block in [input, output] {
        keep_marked(block, &is_quoted);
        for line in &mut block.lines {
            if let Some(data) = line.trim_start().strip_prefix('>') {
                *line = data.strip_prefix(' ').unwrap_or(data);
            }
        }
        block.paragraphs = true;
        block.trim();
        block.unfence();
    }
}

/// Four blanks or a tab before both blocks mark code, and so show where it ends.
pub(super) fn unindent<'a>(input: &mut Block<'a>, output: &mut Block<'a>) {
    let is_code = |line: &str| indent(line) >= 4 || line.starts_with('\t');
    let is_whole = |block: &Block| block.lines.iter().all(|line| is_blank(line) || is_code(line));
    let mut paragraph = output.lines.iter().take_while(|line| !is_blank(line));
    if input.starts(is_code)
        && is_whole(input)
        && output.starts(is_code)
        && paragraph.all(|line| is_code(line))
    {
        keep_marked(output, &is_code);
        let margin = input.margin().min(output.margin()).unwrap_or(0);
        for block in [input, output] {
            block.dedent(margin);
            block.exact = true;
        }
    }
}

/// Ends the block before its first paragraph that lacks the mark.
fn keep_marked(block: &mut Block, is_marked: &dyn Fn(&str) -> bool) {
    let is_end = |two: &[&str]| is_blank(two[0]) && !is_blank(two[1]) && !is_marked(two[1]);
    block.lines.truncate(block.lines.windows(2).position(is_end).unwrap_or(usize::MAX));
    block.trim();
}

/// Drops the `\` or `<br>` that breaks each line of a paragraph.
pub(super) fn drop_line_breaks(block: &mut Block) {
    // The last line needs a break only where a heading shares the paragraph.
    let broken = block.lines.len().saturating_sub(1).max(block.inline.into());
    for mark in ["\\", "<br>", "<br/>", "<br />"] {
        // Where slashes draw a picture, the last one is part of it.
        let is_broken = |line: &&str| {
            line.trim_end().strip_suffix(mark).is_some_and(|data| !data.contains(['/', '\\']))
        };
        if broken > 0 && block.lines.iter().take(broken).all(is_broken) {
            for line in &mut block.lines {
                *line = line.trim_end().strip_suffix(mark).unwrap_or(line);
            }
        }
    }
}
