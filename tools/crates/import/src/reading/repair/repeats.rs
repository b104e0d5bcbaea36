//! Keeps one of the two or three copies of a formula that stand side by side: `nn`, or
//! `n≤105n\le10^5n≤105`, or the last two of those. The last may have had its scripts on lines of
//! their own, which have come back as `^{5}`.

use super::tex;

/// How far apart the first and the last copy can start.
const REACH: usize = 400;
/// How often its first mark can come again in that stretch. It bounds the time on a long row of one mark.
const MAX_REPEATS: usize = 40;

fn is_relation(c: char) -> bool {
    "≤≦⩽<≥≧>".contains(c)
}

fn is_text(c: char) -> bool {
    matches!(c, '\u{3001}'..='\u{9fff}' | '\u{ff01}'..='\u{ff5e}')
}

/// Whether the text was copied that way.
pub(super) fn is_repeated(text: &str) -> bool {
    let mut evidence = 0;
    for line in text.lines().filter(|line| !line.contains('$') && !line.contains("\\(")) {
        scan(line, |kept, is_copy| {
            let is_name = kept.len() < 4 && kept.starts_with(|c: char| c.is_ascii_alphabetic());
            evidence += usize::from(is_copy)
                * (3 * usize::from(kept.contains(is_relation) || kept.contains("\\le"))
                    + usize::from(is_name));
        });
    }
    evidence >= 3
}

pub(super) fn once(line: &str) -> String {
    let mut plain = String::new();
    scan(line, |kept, is_copy| match is_copy {
        true => plain.extend(["$", kept, "$"]),
        false => plain += kept,
    });
    plain
}

/// Hands over the line in pieces, and says of each whether it stood more than once.
fn scan(line: &str, mut take: impl FnMut(&str, bool)) {
    let is_shown = |&(_, c): &(usize, char)| !c.is_whitespace() && c != '\u{e020}';
    let (places, marks): (Vec<_>, Vec<_>) = line.char_indices().filter(is_shown).unzip();
    let marks: Vec<_> = marks
        .into_iter()
        .map(|c| match c {
            '≠' => '=',
            '∣' => '|',
            _ => c,
        })
        .collect();
    let place = |at: usize| places.get(at).copied().unwrap_or(line.len());
    let splits_word = |at: usize| {
        let is_word = |at: usize| marks.get(at).is_some_and(char::is_ascii_alphanumeric);
        at > 0 && is_word(at - 1) && is_word(at) && place(at) == place(at - 1) + 1
    };
    let (mut at, mut done, mut after_copy) = (0, 0, false);
    while at < marks.len() {
        let can_start = !is_text(marks[at]) && marks[at] != '.' && (after_copy || !splits_word(at));
        let room =
            marks[at..].iter().take(REACH).take_while(|&&c| can_start && !is_text(c)).count();
        let starts: Vec<_> = (at + 1..at + room)
            .filter(|&last| marks[last] == marks[at])
            .take(MAX_REPEATS)
            .collect();
        let found = starts.into_iter().rev().find_map(|last| {
            if let Some(length) = drawing(&line[place(at)..place(last)], &marks[last..at + room]) {
                return Some((place(at)..place(last), last + length));
            }
            let same =
                marks[at..last].iter().zip(&marks[last..]).take_while(|(a, b)| a == b).count();
            let own = &marks[at..at + same];
            let is_formula = own.iter().any(|&c| is_relation(c));
            // In `1≤a1≤a2` the digits are subscripts.
            let is_series = at + same == last && marks[last - 1].is_ascii_alphabetic();
            if splits_word(last + same) && (!is_formula || is_series) {
                return None;
            }
            if at + same == last {
                let is_glued = is_formula || line[..place(last)].ends_with(|c: char| c != ' ');
                return is_glued.then_some((place(at)..place(last), last + same));
            }
            let source = place(at + same)..place(last);
            let is_near = (same..8 * same + 16).contains(&(last - at - same));
            let is_glued = is_formula || !line[..source.start].ends_with(' ');
            (is_near && is_glued && spells(&line[source.clone()], own))
                .then_some((source, last + same))
        });
        after_copy = found.is_some();
        let Some((kept, end)) = found else {
            at += 1;
            continue;
        };
        take(&line[done..place(at)], false);
        take(line[kept].trim_end(), true);
        (at, done) =
            (end, place(end - 1) + line[place(end - 1)..].chars().next().map_or(0, char::len_utf8));
    }
    take(&line[done..], false);
}

/// How many marks at the start draw this TeX.
fn drawing(source: &str, marks: &[char]) -> Option<usize> {
    let (mut at, mut in_command, mut is_tex) = (0, false, false);
    for c in source.chars() {
        c.is_ascii().then_some(())?;
        in_command = c == '\\' || in_command && c.is_ascii_alphabetic();
        is_tex |= "\\^_".contains(c);
        if !in_command && (c.is_ascii_alphanumeric() || "()|".contains(c)) {
            let is_kept = |c: &char| c.is_ascii_alphanumeric() || "()|\\".contains(*c);
            let shown = marks[at..].iter().zip(1..).take(16).filter(|it| !"^_{}".contains(*it.0));
            at += shown.take(4).find(|it| is_kept(it.0))?.1;
            (marks[at - 1] == c).then_some(())?;
        }
    }
    is_tex.then_some(())?;
    let count = |wanted: &str| marks[..at].iter().filter(|c| wanted.contains(**c)).count();
    let scripts = marks[..at].windows(2).filter(|pair| matches!(pair, ['^' | '_', '{'])).count();
    (count("^_") == scripts).then_some(())?;
    if scripts > count("}") {
        (marks.get(at) == Some(&'}')).then_some(())?;
        at += 1;
    }
    let ending = source.trim_end().trim_end_matches(['\\', '%', '}', ']', '!']).len();
    for c in source[ending..].chars().filter(|c| !matches!(c, '\\' | ' ')) {
        at += usize::from(marks.get(at) == Some(&c));
    }
    let is_again = source.chars().filter(|c| *c != ' ').take(at).eq(marks[..at].iter().copied());
    let is_drawn =
        at > 1 && marks[..at].iter().any(char::is_ascii_alphanumeric) && !(scripts > 0 && is_again);
    is_drawn.then_some(at)
}

/// Whether the TeX has the letters and digits of the drawn formula.
fn spells(source: &str, drawn: &[char]) -> bool {
    let source = tex::plain(source);
    let letters = source.chars().filter(char::is_ascii_alphanumeric);
    letters.eq(drawn.iter().copied().filter(char::is_ascii_alphanumeric))
}
