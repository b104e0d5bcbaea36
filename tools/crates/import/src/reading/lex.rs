//! Cuts a repaired line into sentences, and those into phrases, names, numbers and signs.

use super::phrases::{self, Meaning};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Name {
    pub base: String,
    pub subscripts: Vec<String>,
}

pub(crate) fn is_index(subscript: &str) -> bool {
    matches!(subscript, "i" | "j" | "k" | "ij" | "t")
}

impl Name {
    /// Whether it is a bare `i`, or another letter that counts items.
    pub(crate) fn is_index(&self) -> bool {
        self.subscripts.is_empty() && is_index(&self.base)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Token {
    Word(Meaning),
    Unknown(String),
    Name(Name),
    Number(String),
    Quoted(String),
    Sign(char),
}

#[derive(Clone, Debug)]
pub(crate) struct Lexeme {
    pub token: Token,
    /// Nothing stands between it and the one before.
    pub glued: bool,
}

/// A longer sentence is cut here, and not read.
pub(crate) const MAX_LEXEMES: usize = 400;
/// Marks that mean nothing. Any other that is not known may be an operator.
const DECORATIONS: &str = "•●∙◦○■▪【】「」『』《》“”‘’\"'_\\。．！？%";
const SIGNS: &str = "≤<≥>≠=+-*/^|()[]{}⦃⦄⌈⌉,;:…⋮∑∈~.#?@!&";
/// After these, `a` is a name.
const AFTER_NAMES: [&str; 9] =
    ["and", "of", "is", "are", "or", "consists", "consisting", "contains", "denoting"];

/// The sentences of a line, without its bullet.
pub(crate) fn sentences(line: &str) -> Vec<String> {
    let line = line.trim().trim_start_matches(['>', '#', ' ']);
    let line = ["- ", "* ", "+ "].iter().find_map(|it| line.strip_prefix(it)).unwrap_or(line);
    let numbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let numbered = numbered.strip_prefix(". ").filter(|_| !line.starts_with('.'));
    let text: Vec<_> = numbered.unwrap_or(line).chars().collect();
    let (mut found, mut start, mut depth, mut quoted) = (Vec::new(), 0, 0, false);
    for (at, &c) in text.iter().enumerate() {
        quoted ^= c == '`';
        depth = 0.max(depth + i32::from(c == '(' && !quoted) - i32::from(c == ')' && !quoted));
        let ends = match c {
            '。' | '！' | '？' => depth == 0 || at + 1 == text.len(),
            '.' if depth == 0 && !quoted => {
                let before: String = text[at.saturating_sub(4)..at].iter().collect();
                let is_short = at > 1 && text[at - 2] == '.'
                    || ["Mr", "Ms", "Mrs", "Dr", "Prof", "i. e"]
                        .iter()
                        .any(|it| before.ends_with(it));
                let next = text[at + 1..].iter().find(|&&c| c != ' ');
                !is_short
                    && text.get(at + 1).is_none_or(|&c| c == ' ' || c.is_uppercase())
                    && next.is_none_or(|&c| !c.is_lowercase() && c != ',')
            }
            _ => false,
        };
        if ends || at + 1 == text.len() {
            found.push(text[start..=at].iter().collect::<String>().trim().to_owned());
            (start, depth) = (at + 1, 0);
        }
    }
    found.retain(|sentence| sentence.contains(|c: char| c.is_alphanumeric() || "…⋮`".contains(c)));
    found
}

/// Fillers are left out. With `is_formula`, no letter is a word.
pub(crate) fn lex(sentence: &str, is_formula: bool) -> Vec<Lexeme> {
    let text: Vec<_> = sentence.strip_suffix('.').unwrap_or(sentence).chars().collect();
    let (mut found, mut at, mut glued, mut dollars) = (Vec::<Lexeme>::new(), 0, false, 0);
    let is_english = text.iter().all(|&c| c < '\u{3000}');
    while let Some(&c) = text.get(at).filter(|_| found.len() < MAX_LEXEMES) {
        let rest = &text[at..];
        let run = |test: fn(&char) -> bool| rest.iter().take_while(|c| test(c)).count();
        let in_formula = is_formula || dollars > 0;
        let after_operator = matches!(found.last(), Some(Lexeme { token: Token::Sign(sign), .. }) if "≤<≥>≠=+*/^|∑…".contains(*sign));
        let phrase =
            (!is_formula && !"$ \t`".contains(c)).then(|| phrases::longest(rest)).flatten();
        let phrase = phrase.filter(|&(_, length)| match c {
            _ if rest.starts_with(&['i', 'm', 'p']) || rest.starts_with(&['R', 'i', 'g']) => true,
            _ if c.is_ascii_alphabetic() => {
                !in_formula && !is_name(rest, length, after_operator)
                    || rest.starts_with(&['t', 'h']) && length == 2
            }
            _ if c.is_ascii_digit() => !after_operator && !ends_operator(&text[..at]),
            '–' => !(glued && rest.get(1).is_some_and(char::is_ascii_digit) || after_operator),
            _ => true,
        });
        // In `两个数` and `n 行数据` the first character goes with the amount.
        let after_amount = matches!(
            found.last().map(|it| &it.token),
            Some(Token::Name(_) | Token::Number(_) | Token::Word(Meaning::Numeral(_)))
        );
        let is_split =
            after_amount && "个行".contains(c) && matches!(phrase, Some(([Meaning::Other], _)));
        let phrase = if is_split { phrases::longest(&rest[..1]) } else { phrase };
        let (tokens, length) = match c {
            _ if phrase.is_some() => {
                let (meanings, length) = phrase.unwrap_or_default();
                dollars ^= rest[..length].iter().filter(|&&c| c == '$').count() % 2;
                (meanings.iter().map(|&meaning| Token::Word(meaning)).collect(), length)
            }
            '$' => {
                let length = run(|&c| c == '$');
                // In `$1≤n≤9$ $-9≤x≤9$` the minus starts another bound.
                let is_bound = matches!(
                    found.last().map(|it| &it.token),
                    Some(Token::Number(_) | Token::Name(_) | Token::Sign('}'))
                );
                if dollars == 0 && is_bound && !is_formula && rest.get(length) == Some(&'-') {
                    found.push(Lexeme { token: Token::Sign(';'), glued: false });
                }
                // Between two formulas `$$` closes one and opens the next.
                dollars = if dollars == 0 { length } else { length.saturating_sub(dollars) };
                at += length;
                continue;
            }
            '\'' | '’'
                if rest.get(1) == Some(&'s')
                    && !rest.get(2).is_some_and(char::is_ascii_alphabetic) =>
            {
                (Vec::new(), 2)
            }
            '`' => {
                let inside: String = rest[1..].iter().take_while(|&&c| c != '`').collect();
                let length = inside.chars().count() + 2;
                (vec![Token::Quoted(inside)], length)
            }
            '0'..='9' => {
                let (digits, length) = number(rest);
                (vec![Token::Number(digits)], length)
            }
            _ if c.is_ascii_alphabetic() => {
                let letters = run(char::is_ascii_alphabetic);
                let (name, length) = name(rest);
                let is_word = !in_formula && letters > 2 && !is_name(rest, letters, after_operator);
                if is_word && is_english {
                    (vec![Token::Unknown(rest[..letters].iter().collect())], letters)
                } else {
                    (vec![Token::Name(name)], length)
                }
            }
            // An en dash between numbers is a minus.
            '–' => (vec![Token::Sign('-')], 1),
            _ if SIGNS.contains(c) => (vec![Token::Sign(c)], 1),
            _ if c.is_whitespace() || DECORATIONS.contains(c) => (Vec::new(), 1),
            _ => (vec![Token::Unknown(c.into())], 1),
        };
        let is_mark = !matches!(tokens.last(), None | Some(Token::Word(_)));
        let tokens = tokens.into_iter().filter(|token| *token != Token::Word(Meaning::Filler));
        found.extend(tokens.map(|token| Lexeme { token, glued }));
        (at, glued) = (at + length, is_mark);
    }
    if is_formula { found } else { with_plain_strings(found) }
}

/// `s=s_1s_2…s_n` is just `s`.
fn with_plain_strings(mut lexemes: Vec<Lexeme>) -> Vec<Lexeme> {
    for at in 0..lexemes.len() {
        let Some(Token::Name(first)) = lexemes.get(at).map(|it| it.token.clone()) else { continue };
        let is_item =
            |it: &Lexeme| matches!(&it.token, Token::Name(name) if name.base == first.base);
        let is_inner = |it: &&Lexeme| is_item(it) || matches!(it.token, Token::Sign('…' | '='));
        let run = &lexemes[at..at + lexemes[at..].iter().take_while(is_inner).count()];
        if let [.., one, two, dots, last] = run
            && dots.token == Token::Sign('…')
            && two.glued
            && [one, two, last].into_iter().all(is_item)
        {
            let token = Token::Name(Name { subscripts: Vec::new(), ..first });
            lexemes.splice(at..at + run.len(), [Lexeme { token, glued: false }]);
        }
    }
    lexemes
}

/// Whether a number that follows is the end of `n - 1`.
fn ends_operator(before: &[char]) -> bool {
    before.iter().rfind(|&&c| c != ' ').is_some_and(|c| "+-".contains(*c))
}

/// Whether a word of that length is used as a name, where no `$` says so.
fn is_name(text: &[char], length: usize, after_operator: bool) -> bool {
    let after = &text[length..];
    let next = after.iter().position(|&c| c != ' ').map_or(&[][..], |at| &after[at..]);
    let is_word = text[..length].iter().all(char::is_ascii_alphabetic);
    let is_operand = next.first().is_some_and(|c| "≤<≥>≠=_^".contains(*c));
    let is_indexed = after.first().is_some_and(|c| c.is_ascii_digit() || *c == '[');
    let is_call =
        after.first() == Some(&'(') && matches!(text[..length], ['l', 'e', 'n', ..] | ['m', _, _]);
    let word: String = next.iter().take_while(|c| c.is_ascii_alphabetic()).collect();
    let is_article = !word.is_empty() && !AFTER_NAMES.contains(&&*word)
        || next.first().is_some_and(|c| "$`".contains(*c) || c.is_ascii_digit());
    let is_letter = matches!(text[..length], ['a' | 'A'] | ['a', 'n']) && !is_article;
    is_word
        && (is_operand
            || is_indexed
            || is_call
            || is_letter
            || (after_operator && length < 3 && !is_article))
}

/// Its digits without the marks between thousands, and its length.
fn number(text: &[char]) -> (String, usize) {
    let digits = |at: usize| text.iter().skip(at).take_while(|c| c.is_ascii_digit()).count();
    let mut end = digits(0);
    let is_group = |at: usize| {
        let gap = text.iter().skip(at).take_while(|c| ", ".contains(**c)).count();
        let is_spaced = gap > 0 && !text[at..at + gap].contains(&',');
        let is_round = at > digits(0) && gap == 1
            || text.get(at + gap) == Some(&'0')
            || text.get(at + gap + 3) == Some(&',');
        ((1..=3).contains(&gap) && digits(at + gap) == 3 && (is_spaced || is_round))
            .then_some(gap + 3)
    };
    while let Some(length) = is_group(end).filter(|_| digits(0) <= 3) {
        end += length;
    }
    for mark in [['.', '.'], ['e', 'E']] {
        if text.get(end).is_some_and(|c| mark.contains(c)) && digits(end + 1) > 0 {
            end += 1 + digits(end + 1);
        }
    }
    (text[..end].iter().filter(|c| !", ".contains(**c)).collect(), end)
}

/// `a`, `a1`, `a_i`, `a_{i,j}` or `a[i][j]`, and its length.
fn name(text: &[char]) -> (Name, usize) {
    let run =
        |at: usize, test: fn(&char) -> bool| text.iter().skip(at).take_while(|c| test(c)).count();
    let mut at = run(0, char::is_ascii_alphabetic);
    at += run(at, char::is_ascii_digit);
    let mut name = Name { base: text[..at].iter().collect(), subscripts: Vec::new() };
    if text.get(at) == Some(&'\'') && text.get(at + 1) != Some(&'s') {
        name.base.push('2');
        at += 1;
    }
    loop {
        let mark = at + run(at, |&c| c == ' ');
        let start = match text.get(mark) {
            Some('_') => mark + 1 + run(mark + 1, |&c| c == ' '),
            Some('[') if mark == at => at,
            Some('(') if matches!(text[mark..], ['(', 'i' | 'j', ')', ..]) && mark == at => {
                name.subscripts.push(text[at + 1].into());
                return (name, at + 3);
            }
            _ => return (name, at),
        };
        let inside = match text.get(start) {
            Some('{' | '[') => {
                let mut depth = 0;
                let length = text[start..].iter().position(|c| {
                    depth += i32::from("{[".contains(*c)) - i32::from("}]".contains(*c));
                    depth == 0
                });
                let Some(length) = length else { return (name, text.len()) };
                at = start + length + 1;
                &text[start + 1..at - 1]
            }
            Some(c) if c.is_ascii_alphanumeric() => {
                let same = if c.is_ascii_digit() {
                    run(start, char::is_ascii_digit)
                } else {
                    run(start, char::is_ascii_lowercase)
                };
                at = start + if text.get(start + same) == Some(&'_') { 1 } else { same.max(1) };
                &text[start..at]
            }
            _ => return (name, start),
        };
        let inside: String = inside.iter().filter(|c| !" $".contains(**c)).collect();
        // The commas of `a_{i,k_{i,j}}` are not all its own.
        let mut depth = 0;
        let parts = inside.split(|c| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            c == ',' && depth == 0
        });
        name.subscripts.extend(parts.map(String::from));
    }
}
