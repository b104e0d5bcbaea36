//! Tells a sample's answer from the explanation or source code that follows it with no heading.

use std::collections::HashSet;
use std::sync::LazyLock;

/// Words that sentences have and data seldom does.
const COMMON_WORDS: &str = "the an is are be was of to in on and or so for we you it he she this \
    that there can may has have with if as by not each all from at should will no note since when \
    thus print";

const CODE_STARTS: &str = "#include|#define|#pragma|using namespace |import |package |\
    public class |class Solution|int main|fn main|use std|def |func |*/|\"\"\"";

/// What can follow an answer before the next heading.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sequel {
    /// As a rule nothing: the layout gives explanations a heading.
    Heading,
    /// The end of the text, where people add notes and code.
    Anything,
    /// An explanation, glued on as AtCoder does it.
    Explanation,
}

pub(crate) fn is_cjk(c: char) -> bool {
    matches!(c, '\u{3001}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}' | '\u{ff01}'..='\u{ff5e}')
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let bare =
        line.split_whitespace().map(|word| word.trim_matches(['.', ',', ':', '(', ')', '!']));
    bare.filter(|word| !word.is_empty() && word.chars().all(|c| c.is_alphabetic() || c == '\''))
}

fn is_common(word: &str) -> bool {
    static WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| COMMON_WORDS.split(' ').collect());
    WORDS.iter().any(|common| common.eq_ignore_ascii_case(word))
}

pub(super) fn is_sentence(line: &str) -> bool {
    if line.contains(is_cjk) {
        return line.contains(['。', '，', '、'])
            || line.chars().filter(|&c| is_cjk(c)).count() >= 8;
    }
    words(line).nth(2).is_some() && words(line).any(is_common)
}

/// Whether the line is written for people, however short.
pub(super) fn is_wording(line: &str) -> bool {
    !line.is_ascii() || is_sentence(line)
}

pub(super) fn is_code(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with(|c: char| !c.is_ascii_digit())
        && CODE_STARTS.split('|').any(|start| line.starts_with(start))
}

/// `// to do`, or an address.
fn is_remark(line: &str) -> bool {
    let comment = line.trim_start().strip_prefix("//");
    line.contains("://")
        || comment.is_some_and(|it| it.trim_start().starts_with(char::is_alphabetic))
}

/// A piece of a sentence. Copying breaks the line at every formula, so it can be very short.
fn is_fragment(line: &str, first: &str) -> bool {
    let ends_clause = |line: &str| line.trim_end().ends_with(['.', ',', ':']);
    let only_here = |mark: char| line.contains(mark) && !first.contains(mark);
    let has_text = line.contains(char::is_alphanumeric);
    let spaced = line.trim().contains(' ');
    let capitals: Vec<_> =
        words(line).take(3).map(|word| word.starts_with(char::is_uppercase)).collect();
    let starts_sentence = capitals == [true, false, false];
    (spaced && words(line).any(is_common) && (words(line).nth(1).is_some() || ends_clause(line)))
        || (starts_sentence && words(first).nth(1).is_none())
        || (spaced && has_text && ends_clause(line) && !ends_clause(first))
        || (has_text && (only_here('=') || only_here('$') || only_here('\\')))
}

/// How many of `lines` belong to the answer. The first always does.
pub(super) fn answer_length(lines: &[&str], input: &[&str], sequel: Sequel) -> usize {
    let Some(&first) = lines.first() else { return 0 };
    let input_words: HashSet<_> = input.iter().flat_map(|line| words(line)).collect();
    let holds_code = is_code(first) || input.iter().any(|line| is_code(line));
    let holds_slashes = first.contains('/') || input.iter().any(|line| line.contains('/'));
    let wide = !first.is_ascii() || input.iter().any(|line| !line.is_ascii());
    let mut talks = is_sentence(first);
    let mut openers: HashSet<_> = words(first).take(1).collect();
    // Only the start of the first line is compared with, so that long answers cost linear time.
    let model = first.get(..200).unwrap_or(first);
    let is_prose = |line: &str, wide: bool| is_sentence(line) || (!wide && !line.is_ascii());
    for (at, &line) in lines.iter().enumerate().skip(1) {
        if line.trim().is_empty() {
            continue;
        }
        let apart = lines[at - 1].trim().is_empty();
        let opener = words(line).next();
        let familiar = opener.is_some_and(|opener| {
            (openers.contains(opener) && talks) || words(line).all(|w| input_words.contains(w))
        });
        let cjk = line.contains(is_cjk);
        let foreign = match sequel {
            _ if is_code(line) => !holds_code,
            _ if is_remark(line) && !holds_slashes => true,
            Sequel::Explanation => {
                // A blank at the end of a line is where a formula was.
                let broken = line.ends_with(' ') && !first.ends_with(' ');
                let near_prose = || lines[at..].iter().take(8).any(|line| is_prose(line, wide));
                let lone_word = is_common(line.trim())
                    && !line.trim().eq_ignore_ascii_case("no")
                    && words(model).next().is_none();
                ((broken || lone_word) && near_prose())
                    || (broken && words(line).any(is_common))
                    || (!familiar && (is_prose(line, wide) || is_fragment(line, model)))
            }
            _ if familiar => false,
            _ if !talks
                && words(line).nth(20).is_some()
                && is_sentence(line)
                && input_words.is_empty() =>
            {
                true
            }
            Sequel::Anything if cjk => !wide || (apart && is_sentence(line)),
            Sequel::Anything => apart && !talks && is_sentence(line),
            Sequel::Heading => {
                cjk && !wide && (apart || lines[at..].iter().take(3).any(|it| is_sentence(it)))
            }
        };
        if foreign {
            return at;
        }

        talks |= is_sentence(line);
        openers.extend(opener);
    }
    lines.len()
}
