//! Joins the lines into which a browser's copy breaks a formula.

/// More tokens than any formula of an input section has.
const MAX_COLUMN_LENGTH: usize = 160;
/// The stroke that KaTeX draws over `=`.
const STROKE: char = '\u{e020}';

pub(super) fn rejoin(text: &str) -> String {
    let lines: Vec<_> = text.lines().collect();
    let count = lines.len();
    let lines = without_columns(&lines);
    let had_columns = lines.len() < count;
    let text = lines.join("\n").replace(&format!("\n{STROKE}\n="), "≠");
    let text = text.replace(&format!("{STROKE}="), "≠");
    let lines: Vec<_> = text.lines().collect();
    let joined = with_scripts(&lines);
    // Where each formula is copied once, as on AtCoder, it starts a line, and the blank before it
    // ends the line above.
    let has_scripts = joined.lines().count() + 1 < lines.len() && joined.contains(['_', '^']);
    match has_scripts && !had_columns && !text.contains('$') {
        true => unwrapped(&joined.replace(" \n", " ")),
        false => unwrapped(&joined),
    }
}

/// Whether the line can be a piece of a broken formula.
pub(crate) fn is_token(line: &str) -> bool {
    line.trim().chars().count() <= 12 && !line.contains(|c| matches!(c, '\u{3001}'..='\u{9fff}'))
}

fn marks(line: &str) -> impl Iterator<Item = char> + '_ {
    let shown = line.chars().filter(|&c| !c.is_whitespace() && c != STROKE && c != '?');
    shown.map(|c| match c {
        '≠' => '=',
        '∣' => '|',
        _ => c,
    })
}

/// How many lines at the start spell, a token a line, the formula that follows them.
fn column(lines: &[&str]) -> Option<usize> {
    let tokens = lines.iter().take(MAX_COLUMN_LENGTH).take_while(|line| is_token(line)).count();
    let first = marks(lines.first()?).next()?;
    // Sums of squares compare the marks in any order, since a fraction's halves change places.
    let mut sums = vec![0u64];
    let mut starts = Vec::new();
    for line in lines.iter().take(4 * tokens + 1) {
        starts.push(sums.len() - 1);
        for mark in marks(line).take(12 * tokens) {
            sums.push(sums[sums.len() - 1] + u64::from(mark).pow(2));
        }
    }
    (1..=tokens.min(lines.len() - 1)).rev().find(|&length| {
        let above = starts[length];
        sums.get(2 * above) == Some(&(2 * sums[above]))
            && marks(lines[length]).next() == Some(first)
    })
}

/// Drops each such column, and joins its formula to the sentence.
fn without_columns(lines: &[&str]) -> Vec<String> {
    let (mut kept, mut at, mut evidence) = (Vec::<String>::new(), 0, 0);
    while at < lines.len() {
        let length = column(&lines[at..]).unwrap_or(0);
        at += length;
        // In a format block `N` may stand above `N M`, but not above words.
        evidence +=
            length + usize::from(length > 0 && !is_token(lines[at]) && !lines[at].is_ascii());
        let is_bullet = lines[at].starts_with(['∙', '•']);
        let ends_formula = |line: &str| {
            let word = line.split_whitespace().next_back().unwrap_or_default();
            word.is_empty() || word.ends_with(|c: char| c.is_ascii_digit()) || {
                word.contains(['≤', '≦', '<']) && word.ends_with(|c: char| c.is_ascii_alphabetic())
            }
        };
        match kept.last_mut().filter(|last| length > 0 && !is_bullet && !ends_formula(last)) {
            Some(last) => *last = format!("{last} {}", lines[at]),
            None => kept.push(lines[at].into()),
        }
        at += 1;
    }
    if evidence > 1 { kept } else { lines.iter().map(|&line| line.into()).collect() }
}

/// An exponent has a line of its own, and a subscript has an empty line after it too. The formula
/// then goes on after a blank.
fn with_scripts(lines: &[&str]) -> String {
    let line = |at: usize| lines.get(at).copied().unwrap_or_default();
    let is_script = |at| {
        let text = line(at).trim_end();
        !text.is_empty() && !text.contains([' ', '$', '`', '≤', '≦']) && is_token(text)
    };
    let is_strut = |at| at < lines.len() && matches!(line(at).trim(), "" | "?");
    let goes_on = |at| line(at).starts_with(' ');
    let (mut text, mut at) = (String::new(), 0);
    while at < lines.len() {
        let is_open = text.ends_with(' ') && !text.ends_with("  ");
        let last = text.trim_end_matches(' ').chars().next_back().unwrap_or('\n');
        let has_base = last.is_ascii_alphanumeric() || matches!(last, ')' | '∑');
        let resumes = |at| goes_on(at) && (is_open || !line(at).trim().is_empty());
        let is_digits = line(at).trim_end().bytes().all(|byte| byte.is_ascii_digit());
        let is_power = is_digits && text.trim_end_matches(' ').ends_with("10");
        let script = line(at).trim_end();
        let (joined, taken) = match is_script(at) && last != '\n' {
            true if is_script(at + 1) && is_strut(at + 2) && resumes(at + 3) && last == '∑' => {
                (String::new(), 3)
            }
            true if is_script(at + 1)
                && is_strut(at + 2)
                && resumes(at + 3)
                && !has_base
                && script == line(at) =>
            {
                (format!("({})/({script})", line(at + 1)), 3)
            }
            true if has_base
                && !is_power
                && line(at + 1) != " "
                && is_strut(at + 1)
                && resumes(at + 2) =>
            {
                (format!("_{{{script}}}"), 2)
            }
            true if has_base && (resumes(at + 1) || is_power) => (format!("^{{{script}}}"), 1),
            _ => (String::new(), 0),
        };
        if taken == 0 {
            text.extend([if at > 0 { "\n" } else { "" }, line(at)]);
            at += 1;
            continue;
        }
        text.truncate(text.trim_end_matches(' ').len());
        text += &joined;
        at += taken;
        if goes_on(at) {
            text += &line(at)[1..];
            at += 1;
        }
    }
    text
}

/// Joins a line that goes on with the sentence above it.
fn unwrapped(text: &str) -> String {
    let (mut joined, mut above) = (String::new(), "");
    for line in text.lines() {
        let after_formula =
            above.ends_with(|c: char| c.is_ascii_alphanumeric() || ")|…".contains(c));
        let rest = line.strip_prefix(' ').filter(|rest| !rest.starts_with([' ', '-', '*']));
        let follows = rest.is_some_and(|rest| !rest.is_empty())
            || (line.starts_with([')', ',', '.', ';', ':', '"', '\'']) && !line.starts_with(".."))
            || line.starts_with("-th");
        let is_word = |word: &str| word.len() > 1 && word.bytes().all(|it| it.is_ascii_lowercase());
        let is_wrapped = above.split(' ').filter(|word| is_word(word)).count() > 4
            && !above.trim_end().ends_with(['.', ':', ';'])
            && line.starts_with(|c: char| c.is_ascii_lowercase() || c == '(');
        joined += match () {
            _ if after_formula && follows => "",
            _ if is_wrapped => " ",
            _ => "\n",
        };
        joined += line;
        above = line.trim_end();
    }
    joined
}
