//! Knows the lines that a site puts under a statement, which a copy as plain text includes.

use super::heading::Heading;
use super::limits;

/// Whole lines of a footer, or of the form for submitting, without their blanks.
const LINES: &str = "RuleGlossary|ルール用語集|Termsofservice|利用規約|SourceCode|ソースコード|\
    SubmitSolution|返回全部题目|列表加载中...|保存并提交|自测输入|自测运行|题目提供者|在洛谷，|上一题|下一题|\
    加入题单|提交答案|本题知识点|查看更多|ACM模式|核心代码模式";
/// These could be an answer, and start the footer only where a sure line follows.
const LEADS: [&str; 5] = ["Language", "言語", "Rule", "ルール", "题目编号"];
/// How the first line of a known footer starts, in lower case.
const STARTS: [&str; 2] = ["codeforces (c) copyright", "problem credit"];
/// Words that only a footer has, in lower case. They need not be on its first line.
const WORDS: &str = "(c) copyright|copyright since|©|all rights reserved|icp备|privacy policy|\
    powered by |关于洛谷|扫描二维码|扫一扫|home page|all copyright reserved";

/// Whether the text under a statement's own element says nothing more of the problem.
pub(crate) fn is_foreign(tail: &str) -> bool {
    let is_part = |line: &str| {
        let heading = Heading::parse(line);
        limits::TIME.is_on(line)
            || heading
                .is_some_and(|it| it.states_constraints() || it.is_explanation() || it.is_output())
    };
    !tail.contains(['$', '≤', '≦', '<']) && !tail.lines().any(is_part)
}

fn starts_footer(line: &str) -> bool {
    let (bare, lower): (String, _) =
        (line.split_whitespace().collect(), line.trim().to_lowercase());
    LINES.split('|').any(|it| it == bare) || STARTS.iter().any(|it| lower.starts_with(it))
}

pub(super) fn is_footer(line: &str) -> bool {
    if line.len() > 300 || line.bytes().all(|byte| byte < b'A') {
        return false;
    }
    let lower = line.to_lowercase();
    starts_footer(line) || WORDS.split('|').any(|it| lower.contains(it))
}

/// How many of an answer's lines come before the footer. On an unknown site, menus can stand above
/// the first line that is surely its footer, so the paragraphs of words right above that go too.
pub(super) fn answer_length(lines: &[&str], input: &[&str]) -> usize {
    let footer = (1..lines.len()).find(|&at| is_footer(lines[at]));
    let Some(mut end) =
        footer.filter(|_| !input.iter().chain(&lines[..1]).any(|line| is_footer(line)))
    else {
        return lines.len();
    };
    if starts_footer(lines[end]) {
        return (1..end).rfind(|&at| LEADS.contains(&lines[at].trim())).unwrap_or(end);
    }
    let first_word = lines[0].split_whitespace().next();
    let is_menu = |line: &str| {
        line.contains(char::is_lowercase) && line.split_whitespace().next() != first_word
            || line.contains(super::prose::is_cjk)
    };
    for at in (1..end).rev().take(40) {
        if lines[at].trim().is_empty() {
            end = at;
        } else if !is_menu(lines[at]) {
            break;
        }
    }
    end
}
