//! Takes one sample from under a pair of headings.

use std::ops::Range;

use super::block::{self, Block, is_blank};
use super::heading::{Heading, is_button};
use super::outline::Outline;
use super::prose::{self, Sequel};
use super::{footer, markdown};

const NO_INPUT: [&str; 5] = ["无", "（无）", "无输入", "本题无输入", "本题没有输入"];

pub(super) struct Sample<'a> {
    pub input: Block<'a>,
    pub output: Block<'a>,
    /// Its lines, from the input's heading to the end of the answer.
    pub span: Range<usize>,
    /// The first line of an explanation that was cut from the answer.
    pub cut: Option<&'a str>,
    /// In `Sample Input 5` above a bare `Sample Output 25`, the numbers are the data.
    pub numbers_are_data: bool,
}

impl<'a> Sample<'a> {
    /// Each range runs from the mark of a heading to the mark that ends its data.
    pub(super) fn take(outline: &Outline<'a>, inputs: Range<usize>, outputs: Range<usize>) -> Self {
        let [mut above, mut below] = [inputs.start, outputs.start].map(|it| *outline.heading(it));
        let [first, second] = [inputs.start, outputs.start].map(|mark| outline.line_of(mark));
        let is_bare = |heading: &Heading, marks: &Range<usize>| {
            heading.style.numbered
                && !heading.style.colon
                && !outline.has_data(marks.start, marks.end)
        };
        let numbers_are_data =
            is_bare(&below, &outputs) && (above.number != below.number || is_bare(&above, &inputs));
        for heading in [&mut above, &mut below] {
            if numbers_are_data && !heading.style.colon {
                heading.inline = heading.number.unwrap_or(heading.inline);
            }
        }

        // Some pages describe the output between the two halves of the sample.
        let is_aside = |&mark: &usize| {
            outline.follows_blank(mark)
                && outline.between(mark, mark + 1).iter().any(|line| line.contains('。'))
        };
        let input_end = (inputs.start + 1..inputs.end).find(is_aside).unwrap_or(inputs.end);
        let under_output = outline.between(outputs.start, outputs.end);
        let mut input = Block::new(&above, outline.between(inputs.start, input_end));
        let mut output = Block::new(&below, under_output);
        let on_heading = Heading::parse(outline.lines[first]).is_some_and(|it| it.style.has_button);
        block::strip_page(&mut input, &mut output, on_heading);
        let margin = block::indent(outline.lines[first]).min(block::indent(outline.lines[second]));
        for block in [&mut input, &mut output] {
            block.paragraphs = outline.markdown;
            if let Some(rule) = outline.rule {
                markdown::end_at_rule(block, rule);
            }
        }
        markdown::unquote(&mut input, &mut output);
        if outline.markdown && margin == 0 {
            markdown::unindent(&mut input, &mut output);
        }
        if matches!(input.lines[..], [only] if NO_INPUT.contains(&only.trim().trim_end_matches('。')))
        {
            input.lines.clear();
        }

        let style = below.style;
        let is_atcoder = style.ascii || outline.lines[first].contains("入力");
        let is_usaco = outline.lines[second].contains("SAMPLE OUTPUT:");
        let sequel =
            if is_usaco || style.says_sample && style.numbered && !style.colon && is_atcoder {
                Sequel::Explanation
            } else if outputs.end < outline.marks.len() {
                Sequel::Heading
            } else {
                Sequel::Anything
            };
        if sequel == Sequel::Explanation && output.starts(prose::is_sentence) {
            // An empty answer leaves only its explanation, which is laid out unlike the input.
            let is_set_off = |mark: usize| {
                let mut lines = outline.between(mark, mark + 1).iter();
                lines.find(|line| !is_button(line)).is_some_and(|line| is_blank(line))
            };
            if (is_set_off(outputs.start) && !is_set_off(inputs.start))
                || (input.margin() >= Some(4) && output.margin() == Some(0))
                || (!style.ascii && output.lines[0].contains('。'))
            {
                output.lines.clear();
            }
        }
        let cut = (!output.exact)
            .then(|| cut_answer(&mut output, &input, sequel, below.is_return_value()));
        for block in [&mut input, &mut output].into_iter().filter(|it| it.paragraphs && !it.exact) {
            markdown::drop_line_breaks(block);
        }

        if [&input, &output].iter().all(|block| block.margin().is_none_or(|own| own >= margin)) {
            input.dedent(margin);
            output.dedent(margin);
        }

        let is_page =
            |line: &&&str| is_blank(line) || is_button(line) || block::fence(line).is_some();
        let data_start =
            second + usize::from(!output.inline) + under_output.iter().take_while(is_page).count();
        let span = first..outline.line_of(outputs.end).min(data_start + output.lines.len());
        Self { input, output, span, cut: cut.flatten(), numbers_are_data }
    }
}

/// Drops what follows the answer, and gives its first line if that was a guess.
fn cut_answer<'a>(
    output: &mut Block<'a>,
    input: &Block,
    sequel: Sequel,
    is_value: bool,
) -> Option<&'a str> {
    let lines = &mut output.lines;
    lines.truncate(lines.iter().take_while(|line| !block::is_backtick_fence(line)).count());
    let is_closed = |line: &&str| line.matches('[').count() == line.matches(']').count();
    let length = match lines.first() {
        Some(line) if is_value && is_closed(line) => 1,
        _ => prose::answer_length(lines, &input.lines, sequel)
            .min(footer::answer_length(lines, &input.lines)),
    };
    let cut = lines.drain(length..).find(|line| !is_blank(line));
    output.trim();
    cut.filter(|line| !prose::is_code(line))
}
