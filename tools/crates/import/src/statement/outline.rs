//! Lists the lines that look like headings, and says which of them bound a sample.

use std::collections::HashSet;
use std::ops::Range;

use super::block::{self, is_blank};
use super::comments::GAP;
use super::heading::{Heading, HeadingKind, is_button};
use super::{markdown, prose};

pub(super) struct Mark<'a> {
    pub line: usize,
    pub heading: Heading<'a>,
    /// The first line of what stands under it.
    body: usize,
}

pub(super) struct Outline<'a> {
    pub lines: Vec<&'a str>,
    pub marks: Vec<Mark<'a>>,
    /// The lines of each code fence, with the fence.
    pub fences: Vec<Range<usize>>,
    /// Some known heading is written as Markdown.
    pub markdown: bool,
    /// The line drawn between the sections above the samples.
    pub rule: Option<&'a str>,
}

pub(super) enum Partner {
    Output(usize),
    /// Two marks could each be the output's heading.
    Either(usize, usize),
    /// The next input comes first.
    Input(usize),
    None,
}

/// A table has both headings before both fences. Moves the second to its own.
fn part_table_headings(lines: &mut [&str]) {
    let is = |line: &str, kind| {
        Heading::parse(line).is_some_and(|it| it.kind == kind && it.inline.is_empty())
    };
    let mut at = 0;
    while at < lines.len() {
        let next = |at: usize| {
            (at + 1..lines.len()).find(|&at| !is_blank(lines[at]) && !is_button(lines[at]))
        };
        let table = block::is_backtick_fence(lines[at]).then(|| {
            let mut above =
                (0..at).rev().take(8).filter(|&at| !is_blank(lines[at]) && !is_button(lines[at]));
            let (output, input) = (above.next()?, above.next()?);
            (is(lines[input], HeadingKind::Input) && is(lines[output], HeadingKind::Output))
                .then_some(())?;
            let end = at + block::fence_end(&lines[at..])?;
            block::is_backtick_fence(lines[next(end)?]).then_some((output, end))
        });
        if let Some((output, end)) = table.flatten() {
            lines[output..=end].rotate_left(1);
            at = end + 1;
        }
        at += 1;
    }
}

impl<'a> Outline<'a> {
    pub(super) fn new(mut lines: Vec<&'a str>) -> Self {
        part_table_headings(&mut lines);
        let (mut marks, mut fences) = (Vec::<Mark>::new(), Vec::new());
        // Each search for the end of an unclosed fence reads the rest of the text.
        let mut unclosed = 0;
        let mut at = 0;
        while let Some(&line) = lines.get(at) {
            // Tildes are water in a grid, unless the text is Markdown.
            let markdown = marks.last().is_some_and(|mark| mark.heading.style.markdown);
            if unclosed < 8
                && let Some(length) = block::fence(line)
                && (markdown || line.contains('`'))
            {
                if let Some(end) = block::fence_end(&lines[at..]) {
                    // Hydro names the fence, and lists the lines to shade: ```input1|2,3
                    let name = line.trim()[length..].split('|').next().unwrap_or_default();
                    let named = Heading::parse(name).filter(|h| h.style.numbered);
                    marks.extend(named.map(|mut heading| {
                        heading.style.says_sample = true;
                        Mark { line: at, heading, body: at }
                    }));
                    fences.push(at..at + end + 1);
                    at += end + 1;
                    continue;
                }
                unclosed += 1;
            }
            if let Some(mut heading) = Heading::parse(line).filter(|_| line != GAP) {
                let next = lines[at + 1..].iter().find(|line| !is_blank(line));
                heading.style.has_button |= next.is_some_and(|line| is_button(line));
                // `Sample Input` as a mere wrapper around `Sample Input 1`.
                let wrapper = marks.pop_if(|mark| {
                    (mark.heading.kind == heading.kind && mark.heading.inline.is_empty())
                        && (mark.heading.style.says_sample && !mark.heading.style.numbered)
                        && (heading.style.says_sample && heading.style.numbered)
                        && lines[mark.line + 1..at].iter().all(|line| is_blank(line))
                });
                if let Some(wrapper) = wrapper {
                    lines[wrapper.line] = "";
                }
                marks.push(Mark { line: at, heading, body: at + 1 });
            }
            at += 1;
        }

        let markdown = marks.iter().any(|mark| {
            let underlined = lines.get(mark.line + 1).is_some_and(|line| line.starts_with("---"));
            match mark.heading.kind {
                HeadingKind::Other => false,
                HeadingKind::Input | HeadingKind::Output => mark.heading.style.markdown,
                _ => mark.heading.style.markdown || underlined,
            }
        });
        let first = marks.iter().position(|mark| mark.heading.style.says_sample).unwrap_or(0);
        let rule = marks.iter().take(first + 1).rev().find_map(|mark| {
            let above = lines[..mark.line].iter().rfind(|line| !is_blank(line))?;
            markdown::is_rule(above).then(|| above.trim())
        });
        Self { lines, marks, fences, markdown, rule }
    }

    pub(super) fn heading(&self, mark: usize) -> &Heading<'a> {
        &self.marks[mark].heading
    }

    /// The line of a mark. One past the last mark is the end of the text.
    pub(super) fn line_of(&self, mark: usize) -> usize {
        self.marks.get(mark).map_or(self.lines.len(), |mark| mark.line)
    }

    /// The lines between two marks, as far as they are in one comment.
    pub(super) fn between(&self, mark: usize, end: usize) -> &[&'a str] {
        let lines = &self.lines[self.marks[mark].body..self.line_of(end)];
        &lines[..lines.iter().position(|&line| line == GAP).unwrap_or(lines.len())]
    }

    pub(super) fn has_data(&self, mark: usize, end: usize) -> bool {
        let mut lines = self.lines[self.marks[mark].body..self.line_of(end)].iter();
        !self.heading(mark).inline.is_empty() || lines.any(|l| !is_blank(l) && !is_button(l))
    }

    pub(super) fn has_wording(&self, mark: usize, end: usize) -> bool {
        let mut lines = self.between(mark, end).iter().chain([&self.heading(mark).inline]);
        lines.any(|line| prose::is_wording(line) && !is_button(line))
    }

    pub(super) fn follows_blank(&self, mark: usize) -> bool {
        self.line_of(mark).checked_sub(1).is_some_and(|line| is_blank(self.lines[line]))
    }

    fn kind(&self, mark: usize) -> Option<HeadingKind> {
        self.marks.get(mark).map(|mark| mark.heading.kind)
    }

    /// The output heading that goes with an input heading.
    pub(super) fn partner(&self, input: usize) -> Partner {
        let Heading { style, number, .. } = *self.heading(input);
        let (mut alike, mut unlike, mut next_input) = (Vec::new(), None, None);
        let mut in_section = false;
        for mark in input + 1..self.marks.len() {
            let heading = self.heading(mark);
            match heading.kind {
                HeadingKind::Input if style.admits(heading.style) => {
                    next_input = Some(mark);
                    break;
                }
                HeadingKind::Output if style.admits(heading.style) => alike.push(mark),
                HeadingKind::Output if !in_section => unlike = unlike.or(Some(mark)),
                HeadingKind::Section if !alike.is_empty() && self.has_wording(mark, mark + 1) => {
                    break;
                }
                HeadingKind::Section => in_section = true,
                _ => {}
            }
        }
        let tests: [&dyn Fn(usize) -> bool; 4] = [
            &|mark| self.heading(mark).style == style,
            &|mark| self.heading(mark).number == number,
            &|mark| self.has_data(input, mark),
            &|mark| self.has_data(mark, next_input.unwrap_or(self.marks.len())),
        ];
        for test in tests {
            if alike.iter().any(|&mark| test(mark)) {
                alike.retain(|&mark| test(mark));
            }
        }
        // After a fenced input, a second output is another right answer.
        if alike.len() > 1
            && block::Block::new(self.heading(input), self.between(input, input + 1)).exact
        {
            alike.truncate(1);
        }
        match (&alike[..], unlike, next_input) {
            (&[first, second, ..], ..) => Partner::Either(first, second),
            (&[output], ..) | (_, Some(output), _) => Partner::Output(output),
            (.., Some(next)) => Partner::Input(next),
            _ => Partner::None,
        }
    }

    /// The mark that ends an answer, and the first one that was passed over as data.
    pub(super) fn answer_end(&self, input: usize, output: usize) -> (usize, Option<usize>) {
        if block::Block::new(self.heading(output), self.between(output, output + 1)).exact {
            return (output + 1, None);
        }
        let style = self.heading(input).style;
        let input_lines: HashSet<_> =
            self.between(input, output).iter().map(|l| l.trim()).collect();
        let starts_sample = |mark: usize| {
            self.kind(mark) == Some(HeadingKind::Input) && {
                let other = self.heading(mark).style;
                let paired = || matches!(self.partner(mark), Partner::Output(_));
                (style.admits(other) && (other.says_sample || other.has_button))
                    || ((style.admits(other) || other.says_sample) && paired())
            }
        };
        // Where the copy button follows the data, everything up to it is data.
        let button_follows =
            block::Block::new(self.heading(input), self.between(input, output)).ends_with_button();
        let next_sample = (output + 1..self.marks.len()).find(|&mark| starts_sample(mark));
        let room = self.line_of(output) + 2..self.line_of(next_sample.unwrap_or(self.marks.len()));
        let button = room.filter(|_| button_follows).find(|&line| is_button(self.lines[line]));

        let mut passed = None;
        for mark in output + 1..next_sample.unwrap_or(self.marks.len()) {
            let echoed = || input_lines.contains(self.lines[self.line_of(mark)].trim());
            let ends = match self.heading(mark).kind {
                _ if button.is_some_and(|button| self.line_of(mark) < button) => false,
                HeadingKind::Examples | HeadingKind::Table => {
                    self.kind(mark + 1) == Some(HeadingKind::Input)
                        || self.is_markdown(output, mark)
                }
                HeadingKind::Other => self.is_markdown(output, mark),
                HeadingKind::Section if self.is_markdown(output, mark) => true,
                HeadingKind::Section => !echoed() && !self.section_is_data(output, mark),
                // The format of the next problem, or of this one in another language.
                HeadingKind::Input => {
                    self.has_wording(mark, mark + 1)
                        && self.kind(mark + 1) == Some(HeadingKind::Output)
                        && !echoed()
                }
                HeadingKind::Output => false,
            };
            if ends {
                return (mark, passed);
            }
            passed =
                passed.or(Some(mark).filter(|&mark| self.kind(mark) != Some(HeadingKind::Other)));
        }
        (next_sample.unwrap_or(self.marks.len()), passed)
    }

    fn is_markdown(&self, output: usize, mark: usize) -> bool {
        self.heading(mark).style.markdown
            && (self.heading(output).style.markdown || self.follows_blank(mark))
    }

    /// Whether a line such as `Note` is more likely a line of the answer.
    fn section_is_data(&self, output: usize, mark: usize) -> bool {
        let (heading, above) = (self.heading(mark), self.heading(output));
        if self.has_wording(mark, mark + 1) || self.follows_blank(mark) {
            return false;
        }
        let text = |mark| self.lines.get(self.line_of(mark)).map(|line| line.trim());
        if !self.has_data(output, mark) || text(mark) == text(mark + 1) {
            return true;
        }
        // POJ's empty line comes after each heading.
        let is_spaced =
            |mark| self.lines.get(self.line_of(mark) + 1).is_some_and(|it| is_blank(it));
        if is_spaced(output)
            && is_spaced(mark)
            && self.has_data(mark, mark + 1)
            && !self.heads_numbers(mark)
        {
            return false;
        }
        let headings_stand_apart = self.follows_blank(output);
        heading.style.ascii
            && !heading.is_explanation()
            && (headings_stand_apart
                || self.heads_numbers(mark)
                || !heading.inline.is_empty()
                || (!above.style.ascii && !above.style.says_sample)
                || self.kind(mark + 1) == Some(HeadingKind::Input))
    }

    fn heads_numbers(&self, mark: usize) -> bool {
        let is_numbers = |line: &&str| line.bytes().all(|byte| b"0123456789 -.".contains(&byte));
        self.heading(mark).inline.is_empty()
            && self.has_data(mark, mark + 1)
            && self.between(mark, mark + 1).iter().all(is_numbers)
    }

    /// Whether the section that ended an answer could as well have been more of it.
    pub(super) fn is_doubtful_end(&self, mark: usize) -> bool {
        self.kind(mark) == Some(HeadingKind::Section)
            && !(self.heading(mark).style.markdown || self.follows_blank(mark))
            && (self.heads_numbers(mark)
                || (self.heading(mark).style.ascii && !self.has_data(mark, mark + 1)))
    }
}
