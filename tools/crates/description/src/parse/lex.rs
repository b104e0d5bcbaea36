//! Splits a description into tokens, and forgives the ways in which people type or paste one:
//! full-width punctuation, `≤`, `\le`, `10⁹`, `100,000`.

use crate::expr::HUGE;
use crate::model::Span;
use support::diagnostic::Fault;
use support::text;

const MAX_NESTING: usize = 16;
pub(super) const MAX_DECIMALS: u32 = 18;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Token {
    /// `units` of the last decimal place. `width` is its length if it has a leading zero.
    Number {
        units: i128,
        decimals: u32,
        width: usize,
    },
    Name(String),
    Quoted(String),
    Symbol(&'static str),
    LineEnd,
    End,
}

/// Each spelling with its meaning. A spelling comes before any that it starts with.
#[rustfmt::skip]
const SYMBOLS: &[(&str, &str)] = &[
    ("..=", "..="), ("...", "..="), ("..<", "..<"), ("..", ".."), ("…", "..="), ("~", "..="),
    ("<=", "<="), (">=", ">="), ("==", "=="), ("!=", "!="), ("<<", "<<"), ("**", "^"),
    ("&&", "&&"), ("||", "||"), ("=", "=="), ("<", "<"), (">", ">"), ("|", "|"),
    ("≤", "<="), ("≦", "<="), ("⩽", "<="), ("≥", ">="), ("≧", ">="), ("⩾", ">="), ("≠", "!="),
    ("\\leq", "<="), ("\\le", "<="), ("\\geq", ">="), ("\\ge", ">="), ("\\neq", "!="),
    ("\\ne", "!="), ("\\lt", "<"), ("\\times", "*"), ("\\cdot", "*"),
    ("×", "*"), ("·", "*"), ("⋅", "*"), ("∗", "*"), ("−", "-"), ("–", "-"), ("∈", ":"),
    ("+", "+"), ("-", "-"), ("*", "*"), ("/", "/"), ("%", "%"), ("^", "^"), (".", "."),
    (",", ","), (":", ":"), (";", ";"),
    ("(", "("), (")", ")"), ("[", "["), ("]", "]"), ("{", "{"), ("}", "}"),
];

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

fn to_ascii(character: char) -> char {
    match character {
        '！'..='～' => char::from((u32::from(character) - 0xFEE0) as u8),
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '、' => ',',
        '。' => '.',
        '【' => '[',
        '】' => ']',
        '\u{feff}' | '\u{200b}' | '$' => ' ',
        _ => character,
    }
}

struct Lexer<'a> {
    source: &'a str,
    at: usize,
    open: Vec<(&'static str, Span)>,
    tokens: Vec<(Token, Span)>,
}

pub(super) fn tokens(source: &str) -> Result<Vec<(Token, Span)>, Fault> {
    let mut lexer = Lexer { source, at: 0, open: Vec::new(), tokens: Vec::new() };
    while let Some(first) = lexer.peek(0) {
        let start = lexer.at;
        if let Some(token) = lexer.token(first)? {
            lexer.tokens.push((token, start..lexer.at));
        }
    }
    if let Some((bracket, span)) = lexer.open.pop() {
        return Err(Fault::new(format!("this `{bracket}` is never closed"), span)
            .help(format!("add a `{}`", closer(bracket))));
    }
    let end = source.trim_end().len();
    lexer.tokens.push((Token::End, end..end));
    Ok(lexer.tokens)
}

fn closer(bracket: &str) -> &'static str {
    match bracket {
        "(" => ")",
        "[" => "]",
        _ => "}",
    }
}

impl Lexer<'_> {
    fn rest(&self) -> impl Iterator<Item = char> {
        self.source[self.at..].chars().map(to_ascii)
    }

    fn peek(&self, ahead: usize) -> Option<char> {
        self.rest().nth(ahead)
    }

    fn digit_at(&self, ahead: usize) -> bool {
        self.peek(ahead).is_some_and(|next| next.is_ascii_digit())
    }

    fn skip(&mut self, count: usize) {
        self.at += self.source[self.at..].chars().take(count).map(char::len_utf8).sum::<usize>();
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> String {
        let taken: String = self.rest().take_while(|&next| wanted(next)).collect();
        self.skip(taken.chars().count());
        taken
    }

    fn token(&mut self, first: char) -> Result<Option<Token>, Fault> {
        let start = self.at;
        Ok(Some(match first {
            '\n' if self.open.last().is_none_or(|(bracket, _)| *bracket == "{") => {
                self.skip(1);
                Token::LineEnd
            }
            _ if first.is_whitespace() => {
                self.skip(1);
                return Ok(None);
            }
            '#' | '/' if first == '#' || self.peek(1) == Some('/') => {
                self.take_while(|next| next != '\n');
                return Ok(None);
            }
            '0'..='9' => self.number()?,
            '"' | '\'' => self.quoted(first)?,
            _ if SUPERSCRIPTS.contains(first) => {
                let digits = self.take_while(|next| SUPERSCRIPTS.contains(next));
                let values =
                    digits.chars().filter_map(|d| SUPERSCRIPTS.chars().position(|s| s == d));
                let units = values.fold(0, |all, digit| (all * 10 + digit as i128).min(1000));
                self.tokens.push((Token::Symbol("^"), start..start));
                Token::Number { units, decimals: 0, width: 0 }
            }
            _ if first.is_alphabetic() || first == '_' => {
                let name = self.take_while(|c| c.is_alphabetic() || c.is_ascii_digit() || c == '_');
                match name.as_str() {
                    "and" => Token::Symbol("&&"),
                    "or" => Token::Symbol("||"),
                    "in" => Token::Symbol(":"),
                    _ => Token::Name(name),
                }
            }
            _ => self.symbol(first)?,
        }))
    }

    fn symbol(&mut self, first: char) -> Result<Token, Fault> {
        let start = self.at;
        let ahead: String = self.rest().take(6).collect();
        let found = SYMBOLS.iter().find(|(spelling, _)| ahead.starts_with(spelling));
        self.skip(found.map_or(1, |(spelling, _)| spelling.chars().count()));
        let span = start..self.at;
        let Some(&(_, symbol)) = found else {
            let message = format!("`{}` has no meaning here", text::escape(first.to_string()));
            return Err(
                Fault::new(message, span).help("put text in quotes; start a comment with `#`")
            );
        };
        match symbol {
            "(" | "[" | "{" if self.open.len() == MAX_NESTING => {
                return Err(Fault::new(
                    format!("brackets nest more than {MAX_NESTING} deep"),
                    span,
                ));
            }
            "(" | "[" | "{" => self.open.push((symbol, span)),
            ")" | "]" | "}" => match self.open.pop() {
                Some((bracket, _)) if closer(bracket) == symbol => {}
                Some((bracket, opened)) => {
                    return Err(Fault::new(
                        format!("this `{bracket}` is closed by `{symbol}`"),
                        opened,
                    )
                    .help(format!("close it with `{}`", closer(bracket))));
                }
                None => return Err(Fault::new(format!("this `{symbol}` closes nothing"), span)),
            },
            _ => {}
        }
        Ok(Token::Symbol(symbol))
    }

    fn quoted(&mut self, quote: char) -> Result<Token, Fault> {
        let start = self.at;
        self.skip(1);
        let mut text = String::new();
        let mut rest = self.source[self.at..].char_indices().peekable();
        let straight = self.source[start..].starts_with(quote);
        while let Some((offset, next)) = rest.next().filter(|&(_, next)| next != '\n') {
            if next == quote || !straight && to_ascii(next) == quote {
                self.at += offset + next.len_utf8();
                return Ok(Token::Quoted(text));
            }
            let escaped =
                rest.next_if(|&(_, after)| next == '\\' && (after == quote || after == '\\'));
            text.push(escaped.map_or(next, |(_, after)| after));
        }
        Err(Fault::new("this quote is never closed", start..self.at)
            .help(format!("add a `{quote}`")))
    }

    /// `1,000` and `2,147,483,647` are one number each, but `1,100` is two.
    fn thousands_follow(&self, already: bool) -> bool {
        let group = |at: usize| {
            self.peek(at) == Some(',')
                && (1..4).all(|n| self.digit_at(at + n))
                && !self.digit_at(at + 4)
        };
        group(0) && (already || self.peek(1) == Some('0') || group(4))
    }

    fn number(&mut self) -> Result<Token, Fault> {
        let start = self.at;
        let digits = |lexer: &mut Self| {
            lexer.take_while(|c| c.is_ascii_digit() || c == '_').replace('_', "")
        };
        let mut all = digits(self);
        let width = if all.len() > 1 && all.starts_with('0') { all.len() } else { 0 };
        let mut grouped = false;
        while self.thousands_follow(grouped) {
            self.skip(1);
            all += &digits(self);
            grouped = true;
        }
        let mut decimals = 0i64;
        if self.peek(0) == Some('.') && self.digit_at(1) {
            self.skip(1);
            let fraction = digits(self);
            decimals = fraction.len() as i64;
            all += &fraction;
        }
        let signed = matches!(self.peek(1), Some('-' | '+'));
        if matches!(self.peek(0), Some('e' | 'E')) && self.digit_at(1 + usize::from(signed)) {
            let sign = if self.peek(1) == Some('-') { -1 } else { 1 };
            self.skip(1 + usize::from(signed));
            decimals -= sign * digits(self).parse::<u16>().map_or(99, i64::from);
        }
        let span = start..self.at;
        if decimals > MAX_DECIMALS.into() {
            return Err(Fault::new(format!("a number has at most {MAX_DECIMALS} decimals"), span));
        }
        let scale = 10i128.checked_pow((-decimals).max(0) as u32);
        match all
            .parse::<i128>()
            .ok()
            .zip(scale)
            .and_then(|(units, scale)| units.checked_mul(scale))
        {
            Some(units @ ..=HUGE) => {
                Ok(Token::Number { units, decimals: decimals.max(0) as u32, width })
            }
            _ => Err(too_large(span)),
        }
    }
}

pub(super) fn too_large(span: Span) -> Fault {
    Fault::new("this number is over the limit of 1e37", span)
        .help("describe a longer number by its digits: `digits(1..=100)`")
}
