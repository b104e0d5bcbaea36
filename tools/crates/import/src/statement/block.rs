//! Takes the data out of the lines under an input heading and an output heading.

use super::heading::{Heading, is_button};

/// The length of the code fence that the line opens or closes.
pub(super) fn fence(line: &str) -> Option<usize> {
    let line = line.trim();
    let mark = line.chars().next().filter(|mark| "`~".contains(*mark))?;
    let info = line.trim_start_matches(mark);
    let length = line.len() - info.len();
    (length >= 3 && !info.contains(mark)).then_some(length)
}

/// Three tildes may be a row of a grid, but three backticks are markup.
pub(super) fn is_backtick_fence(line: &str) -> bool {
    line.contains('`') && fence(line).is_some()
}

/// The line that closes the fence opened by `lines[0]`.
pub(super) fn fence_end(lines: &[&str]) -> Option<usize> {
    let opener = lines.first()?.trim();
    let marks = &opener[..fence(opener)?];
    let closes = |line: &str| line.starts_with(marks) && fence(line) == Some(line.len());
    (1..lines.len()).find(|&at| closes(lines[at].trim()))
}

/// Whether no two lines of data are neighbours.
pub(super) fn is_spaced(lines: &[&str]) -> bool {
    lines.windows(2).all(|two| is_blank(two[0]) || is_blank(two[1]))
}

pub(super) fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

pub(super) fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

pub(super) struct Block<'a> {
    pub lines: Vec<&'a str>,
    /// Markup showed where the data ends, so nothing is left to guess.
    pub exact: bool,
    /// Data stands on the heading's line.
    pub inline: bool,
    /// Markdown text, in which an empty line or `&nbsp;` is markup.
    pub paragraphs: bool,
    markdown: bool,
}

impl<'a> Block<'a> {
    pub(super) fn new(heading: &Heading<'a>, below: &[&'a str]) -> Self {
        let code = heading.inline.trim_matches('`');
        let in_backticks = heading.inline.starts_with('`') && heading.inline.ends_with('`');
        let inline = if in_backticks && !code.is_empty() { code } else { heading.inline };
        let mut lines = Vec::from_iter((!inline.is_empty()).then_some(inline));
        lines.extend(below);
        let markdown = heading.style.markdown;
        let mut block =
            Self { lines, exact: false, inline: !inline.is_empty(), paragraphs: false, markdown };
        block.trim();
        // PTA's form letter, or the heading's colon, left above the data.
        if block.starts(|line| line.trim_start().starts_with("在这里给出") || line.trim() == "：")
        {
            block.drop_first();
        }
        block.unfence();
        block
    }

    pub(super) fn unfence(&mut self) {
        // A bold heading may close on the next line.
        let is_page = |line: &&&str| is_blank(line) || is_button(line) || line.trim() == "**";
        let start = self.lines.iter().take_while(is_page).count();
        let lines = &self.lines[start..];
        let is_fence = |line: &&str| line.contains('`') || self.markdown;
        if lines.first().is_some_and(is_fence)
            && let Some(end) = fence_end(lines)
        {
            let margin = indent(lines[0]);
            self.lines = lines[1..end].to_vec();
            self.dedent(margin);
            self.exact = true;
            self.trim();
        }
    }

    pub(super) fn trim(&mut self) {
        let start = self.lines.iter().take_while(|line| is_blank(line)).count();
        self.lines.drain(..start);
        while self.lines.pop_if(|line| is_blank(line)).is_some() {}
    }

    pub(super) fn starts(&self, test: impl Fn(&str) -> bool) -> bool {
        !self.exact && self.lines.first().is_some_and(|line| test(line))
    }

    fn drop_first(&mut self) {
        self.lines.remove(0);
        self.inline = false;
        self.trim();
    }

    /// The indent that all lines below the heading share.
    pub(super) fn margin(&self) -> Option<usize> {
        let below = self.lines.iter().skip(self.inline.into());
        below.filter(|line| !is_blank(line)).map(|line| indent(line)).min()
    }

    pub(super) fn dedent(&mut self, margin: usize) {
        for line in &mut self.lines {
            *line = &line[indent(line).min(margin)..];
        }
    }

    pub(super) fn drop_every_other_blank(&mut self) {
        let mut blanks = 0;
        self.lines.retain(|line| {
            blanks = if is_blank(line) { blanks + 1 } else { 0 };
            blanks % 2 == 0
        });
    }

    pub(super) fn text(&self) -> String {
        let text = |line: &str| match self.paragraphs && !self.exact {
            true => line.replace("&nbsp;", " ").trim_end().to_owned(),
            false => line.trim_end().to_owned(),
        };
        self.lines.iter().map(|line| text(line) + "\n").collect()
    }

    pub(super) fn ends_with_button(&self) -> bool {
        !self.exact && self.lines.len() > 1 && self.lines.last().is_some_and(|line| is_button(line))
    }
}

/// Drops what the page put around the data. A line counts as the page's when both blocks have it.
pub(super) fn strip_page<'a>(
    input: &mut Block<'a>,
    output: &mut Block<'a>,
    headings_have_button: bool,
) {
    let is_underline =
        |line: &str| line.len() > 2 && line.trim().trim_matches(['-', '=']).is_empty();
    let both = |input: &Block, output: &Block, test: &dyn Fn(&str) -> bool| {
        input.starts(test) && output.starts(test)
    };
    if both(input, output, &is_underline) && input.lines.len() > 1 && output.lines.len() > 1 {
        for block in [&mut *input, &mut *output] {
            block.drop_first();
            block.unfence();
        }
    }
    // AtCoder has two buttons for each block.
    let mut buttons = usize::from(headings_have_button);
    while buttons < 2 && both(input, output, &is_button) {
        if buttons > 0 && (input.lines.len() == 1 || output.lines.len() == 1) {
            break;
        }
        input.drop_first();
        output.drop_first();
        buttons += 1;
    }
    if buttons == 0 {
        strip_buttons_after(input, output);
    }
    for block in [input, output] {
        // PTA's remark on the last line break.
        if let Some(at) =
            block.lines.iter().position(|line| line.trim().trim_start_matches('！') == "结尾无空行")
        {
            block.lines.truncate(at);
            block.exact = true;
        }
        if !block.exact && block.markdown {
            block.lines.pop_if(|line| line.trim() == "---");
        }
        block.trim();
    }
}

fn strip_buttons_after<'a>(input: &mut Block<'a>, output: &mut Block<'a>) {
    let glued = |line: &'a str| line.trim_end().strip_suffix("复制").filter(|data| !is_blank(data));
    let button = (1..output.lines.len()).find(|&at| is_button(output.lines[at]));
    if input.ends_with_button() && (button.is_some() || !input.lines.concat().is_ascii()) {
        input.lines.pop();
        if let Some(at) = button.filter(|_| !output.exact) {
            let repeats = output.lines[at..].iter().take_while(|line| is_button(line)).count();
            output.lines.truncate(at + repeats - 1);
            output.exact = true;
        }
    } else if let Some(data) = input.lines.last().copied().and_then(glued)
        && let Some(at) = output.lines.iter().position(|line| glued(line).is_some())
        && !input.exact
    {
        input.lines.pop();
        input.lines.push(data);
        output.lines.truncate(at + 1);
        output.lines[at] = glued(output.lines[at]).unwrap_or_default();
        output.exact = true;
    } else {
        // The selection caught only one of the buttons.
        for block in [input, output] {
            if block.lines.len() > 1 && block.starts(|line| line.trim() == "复制") {
                block.drop_first();
            }
        }
    }
}
