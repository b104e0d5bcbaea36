//! Reads one line as a heading.
//!
//! A heading is a few words from [`WORDS`] in any order, with a number, markup and a colon, so
//! `输入样例#1：`, `【样例 1 输入】` and `InputCopy` need no rule each. Whether such a line is a
//! heading or sample data is for `samples` to say.

use super::prose;

const SAMPLE: u16 = 1;
const INPUT: u16 = 1 << 1;
const OUTPUT: u16 = 1 << 2;
const RETURN: u16 = 1 << 3;
const COPY: u16 = 1 << 4;
/// Opens the statement, or after `INPUT` the input's format.
const LEGEND: u16 = 1 << 5;
const EXPLANATION: u16 = 1 << 6;
const SECTION: u16 = 1 << 7;
/// Means nothing, and cannot come first.
const FILLER: u16 = 1 << 8;
const CONSTRAINTS: u16 = 1 << 9;
/// What a blog puts after the statement.
const SOLUTION: u16 = 1 << 10;

/// ASCII words are in lower case, and match in any. The longest match wins.
const WORDS: [(u16, &str); 13] = [
    (
        SAMPLE,
        "sample|samples|example|examples|样例|示例|例子|范例|用例|测试用例|测试样例|例|範例|樣例",
    ),
    (SAMPLE, "サンプル|예제|Пример|Примеры"),
    (INPUT, "input|inputs|输入|輸入|测试输入|入力|입력|Входные данные|входные данные"),
    (OUTPUT, "output|outputs|expected output|输出|輸出|预期输出|期望输出|期待的输出|出力|출력"),
    (OUTPUT, "Выходные данные|выходные данные"),
    (OUTPUT | RETURN, "返回值|返回"),
    (COPY, "copy|复制|複製|复制代码|コピー|복사|Скопировать"),
    (
        LEGEND,
        "description|problem description|problem statement|background|format|specification|\
         描述|题目描述|问题描述|题目背景|题目内容|题意|格式|形式|要求|問題文|story|あらすじ",
    ),
    (EXPLANATION, "explanation|explanations|解释|说明|說明|解説|説明"),
    (
        SECTION,
        "note|notes|hint|hints|source|author|recommend|scoring|interaction|submit|\
         statistic|time limit|memory limit|提示|注意|来源|出处|分类|标签|作者|\
         子任务|代码长度限制|时间限制|内存限制|空间限制|栈限制|出典|힌트|출처|Примечание",
    ),
    (
        SECTION | CONSTRAINTS,
        "constraints|备注|约束条件|限制条件|数据范围|数据规模|数据约定|约定|限制|评测用例规模|制約",
    ),
    (
        SECTION | SOLUTION,
        "题解|思路|解题思路|解题代码|参考代码|分析|解析|代码|关联企业|关联职位|相似企业真题",
    ),
    (
        FILLER,
        "for|of|the|and|data|download|下载|数据|结果|与|和|及|输入输出示例仅供调试，后台判题数据一般不包含示例",
    ),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum HeadingKind {
    Input,
    Output,
    /// Announces samples: `Examples`, `示例1`.
    Examples,
    /// `Sample Input` and `Sample Output` side by side.
    Table,
    Section,
    /// A Markdown heading with unknown words.
    Other,
}

/// How a heading is written. One statement writes its headings alike; data that looks like a
/// heading seldom does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Style {
    pub says_sample: bool,
    pub has_button: bool,
    pub numbered: bool,
    pub colon: bool,
    pub markdown: bool,
    pub ascii: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Heading<'a> {
    pub kind: HeadingKind,
    pub style: Style,
    /// As written. In `Sample Input 5` it may turn out to be the data.
    pub number: Option<&'a str>,
    /// What follows on the heading's line.
    pub inline: &'a str,
    words: u16,
}

impl Style {
    /// Whether `other` is at least as plainly a heading as one in this style.
    pub(super) fn admits(self, other: Self) -> bool {
        if self.says_sample {
            return other.says_sample;
        }
        if self.has_button {
            return other.has_button || (self.numbered && other.numbered);
        }
        other.ascii == self.ascii && other.colon >= self.colon && other.markdown >= self.markdown
    }
}

impl<'a> Heading<'a> {
    pub(super) fn parse(line: &'a str) -> Option<Self> {
        // Most lines of a long text are numbers.
        if line.bytes().all(|byte| byte < b'A') {
            return None;
        }
        let line = line.trim();
        let after_hashes = line.trim_start_matches('#');
        let markdown = after_hashes.len() < line.len() && after_hashes.starts_with(' ');
        let mut heading = Self::from_words(line).or_else(|| {
            let titled = markdown && after_hashes.contains(char::is_alphabetic);
            let style = Style::default();
            titled.then_some(Self {
                kind: HeadingKind::Other,
                style,
                number: None,
                inline: "",
                words: 0,
            })
        })?;
        // `示例1：输入：5`
        if heading.kind == HeadingKind::Examples
            && let Some(inner) = Self::from_words(heading.inline)
            && inner.kind == HeadingKind::Input
        {
            heading = inner;
        }
        heading.style.markdown = markdown;
        Some(heading)
    }

    fn from_words(line: &'a str) -> Option<Self> {
        let mut rest = without_ordinal(line.trim_start_matches(|c| is_markup(c) || c == '>'));
        let ascii = rest.starts_with(|c: char| c.is_ascii());
        let (mut words, mut number, mut first, mut after_words) = (0, None, 0, rest);
        let mut samples = 0;
        for _ in 0..10 {
            rest = rest.trim_start_matches(is_markup);
            if let Some((meaning, length)) = word(rest, words) {
                first = if words == 0 { meaning } else { first };
                samples += usize::from(meaning == SAMPLE);
                words |= meaning;
                rest = &rest[length..];
                after_words = rest;
            } else if words != 0
                && (number.is_none() || samples > 1)
                && let Some(found) = leading_number(rest)
            {
                number = Some(found);
                rest = &rest[found.len()..];
            } else {
                break;
            }
        }
        let has = |meaning| words & meaning != 0;
        let kind = match (has(INPUT), has(OUTPUT)) {
            _ if has(LEGEND | EXPLANATION | SECTION) => HeadingKind::Section,
            (true, true) if first == OUTPUT && has(SAMPLE) => HeadingKind::Output,
            (true, true) if !has(FILLER) && (samples != 1) => HeadingKind::Table,
            (true, false) => HeadingKind::Input,
            (false, true) => HeadingKind::Output,
            _ if has(SAMPLE) => HeadingKind::Examples,
            _ => return None,
        };
        let after_colon = rest.strip_prefix([':', '：']);
        let tail = after_words.trim_start_matches([' ', '\t', '】', '*']);
        let mut inline = match after_colon {
            Some(inline) => inline.trim_start_matches('】'),
            // A sign is data, though markup skipped it.
            None if rest.is_empty() && !tail.starts_with(['-', '[']) => "",
            None if rest.is_empty() && number.is_none() && tail != "[]" => "",
            None if has(SAMPLE | LEGEND) && is_remark(tail) => "",
            None if matches!(kind, HeadingKind::Input | HeadingKind::Output)
                && is_data(tail, has(SAMPLE)) =>
            {
                number = None;
                tail
            }
            None => return None,
        };
        if line.trim_start_matches(['-', '#', ' ']).starts_with("**") {
            inline = inline.strip_prefix("**").unwrap_or(inline);
        }
        inline = inline.trim();
        let button_follows = is_button(inline);
        let style = Style {
            says_sample: has(SAMPLE),
            has_button: has(COPY) || button_follows,
            numbered: number.is_some(),
            colon: after_colon.is_some() || line.ends_with([':', '：']),
            markdown: false,
            ascii,
        };
        Some(Self { kind, style, number, inline: if button_follows { "" } else { inline }, words })
    }

    /// `返回值`: the puzzle wants a method, not a program.
    pub(super) fn is_return_value(&self) -> bool {
        self.words & RETURN != 0
    }

    pub(super) fn is_explanation(&self) -> bool {
        self.words & EXPLANATION != 0
    }

    /// `题目描述`, `Problem Statement`.
    pub(super) fn opens_statement(&self) -> bool {
        self.words == LEGEND
    }

    pub(super) fn states_constraints(&self) -> bool {
        self.words & CONSTRAINTS != 0
    }

    pub(super) fn opens_solution(&self) -> bool {
        self.words & SOLUTION != 0
    }

    pub(super) fn is_output(&self) -> bool {
        self.words & OUTPUT != 0
    }

    /// `输入描述`, `Input Specification`.
    pub(super) fn is_input_format(&self) -> bool {
        self.kind == HeadingKind::Section && self.words & (INPUT | SAMPLE) == INPUT
    }
}

/// Whether the line is the word on a copy button.
pub(super) fn is_button(line: &str) -> bool {
    // Saving as GBK turns the no-break blank before the word into `?`.
    let line = line.trim_matches(|c: char| c.is_whitespace() || "[]?".contains(c));
    word(line, 0) == Some((COPY, line.len()))
}

fn is_markup(c: char) -> bool {
    c.is_whitespace() || "#*_-=/&.、·•【】[]「」()（）".contains(c)
}

/// `2 (the answer is not unique):`
fn is_remark(tail: &str) -> bool {
    let tail = tail.trim_start_matches(|c: char| c.is_ascii_digit() || " #".contains(c));
    tail.starts_with(['(', '（'])
        && tail.trim_end_matches([':', '：', '*']).ends_with([')', '）'])
        && tail.contains(char::is_alphabetic)
}

fn is_data(tail: &str, says_sample: bool) -> bool {
    let starts_as_data = tail.starts_with(|c: char| c.is_ascii_digit() || "-[{\"".contains(c));
    let one_word = says_sample && !tail.contains([' ', '.', ':']) && tail.len() > 1;
    tail.is_ascii() && (starts_as_data || one_word) && !prose::is_sentence(tail)
}

/// The meaning and length of the word that `text` starts with, given the words before it.
fn word(text: &str, before: u16) -> Option<(u16, usize)> {
    static TABLE: std::sync::LazyLock<Vec<(u16, &str)>> = std::sync::LazyLock::new(|| {
        let each =
            |&(meaning, words): &(u16, &'static str)| words.split('|').map(move |w| (meaning, w));
        let mut table: Vec<_> = WORDS.iter().flat_map(each).collect();
        table.extend([(INPUT, "in"), (OUTPUT, "out")]);
        table.sort_by_key(|(_, word)| (word.as_bytes()[0], std::cmp::Reverse(word.len())));
        table
    });
    let initial = text.as_bytes().first()?.to_ascii_lowercase();
    let from = TABLE.partition_point(|(_, word)| word.as_bytes()[0] < initial);
    let candidates = TABLE[from..].iter().take_while(|(_, word)| word.as_bytes()[0] == initial);
    let mut matches = candidates.filter(|&&(meaning, word)| {
        let allowed = match word {
            "in" | "out" => before == SAMPLE,
            _ => meaning != FILLER || before != 0,
        };
        allowed && text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
    });
    matches.next().map(|&(meaning, word)| (meaning, word.len()))
}

fn leading_number(text: &str) -> Option<&str> {
    let is_digit =
        |c: char| c.is_ascii_digit() || "一二三四五六七八九十０１２３４５６７８９".contains(c);
    let length = text.len() - text.trim_start_matches(is_digit).len();
    (length > 0).then(|| &text[..length])
}

/// Without the `3.` or `三、` of a numbered section.
fn without_ordinal(line: &str) -> &str {
    leading_number(line).and_then(|n| line[n.len()..].strip_prefix(['.', '、'])).unwrap_or(line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_combine_in_any_order() {
        for (line, kind, number, inline) in [
            ("输入样例#1： 复制", HeadingKind::Input, Some("1"), ""),
            ("【样例 2 输出】", HeadingKind::Output, Some("2"), ""),
            ("**Sample Input:** -3 4", HeadingKind::Input, None, "-3 4"),
            ("样例输入 -3", HeadingKind::Input, None, "-3"),
            ("Sample Input 3 4", HeadingKind::Input, None, "3 4"),
            ("Output for the Sample Input", HeadingKind::Output, None, ""),
            ("示例1：输入：[1]", HeadingKind::Input, None, "[1]"),
            ("### 输入输出样例 #2", HeadingKind::Examples, Some("2"), ""),
            ("Sample Input 1\tSample Output 1", HeadingKind::Table, Some("1"), ""),
            ("三、数据规模与约定", HeadingKind::Section, None, ""),
            ("## 我的做法", HeadingKind::Other, None, ""),
        ] {
            let found = Heading::parse(line).map(|found| (found.kind, found.number, found.inline));
            assert_eq!(found, Some((kind, number, inline)), "{line}");
        }
    }

    #[test]
    fn sentences_and_grids_are_not_headings() {
        for line in
            ["输出一个整数", "Output one line.", "inputstandard input", "# # #", "the", "Copy"]
        {
            assert!(Heading::parse(line).is_none(), "{line}");
        }
    }
}
