//! Text: `char`, `string`, `line`, `digits` and `brackets`. This file has how they are typed.

mod check;
mod draw;
mod shrink;

use crate::expr::{Expr, Op};
use crate::model::{Bounds, NodeKind, Style, Text};
use crate::parse::modifiers::Modifier;
use crate::parse::values::Typed;
use crate::parse::{Parsed, Parser};
use support::diagnostic::Fault;

impl Parser {
    pub(crate) fn text(&mut self, shape: &str, example: &str) -> Parsed<(NodeKind, Typed)> {
        let (alphabet, style) = match shape {
            "digits" => (('0'..='9').collect(), Style::Digits),
            "brackets" => (vec!['(', ')'], Style::Brackets),
            "char" => {
                let text = Text::new(self.alphabet(example)?, Style::Char);
                return Ok((NodeKind::Text(text), (Bounds::exactly(1), "1".into())));
            }
            _ => {
                let alphabet = self.alphabet(example)?;
                self.expect(",", example)?;
                let is_line = shape == "line" || alphabet.contains(&' ');
                (alphabet, if is_line { Style::Line { trimmed: false } } else { Style::Word })
            }
        };
        Ok((NodeKind::Text(Text::new(alphabet, style)), self.length()?))
    }

    /// Characters in quotes, where `a-z` is a span.
    pub(crate) fn alphabet(&mut self, example: &str) -> Parsed<Vec<char>> {
        let span = self.span();
        let typed: Vec<char> = self.quoted(example)?.chars().collect();
        let mut alphabet = Vec::new();
        let is_span = |three: &[char]| three[1] == '-' && three[0].is_alphanumeric();
        let mut rest = match &typed[..] {
            // As in a regular expression.
            ['[', inner @ .., ']'] if inner.windows(3).any(is_span) => inner,
            all => all,
        };
        while let [first, after @ ..] = rest {
            rest = match after {
                // `+-*/` is four operators, not a span.
                ['-', last, after @ ..]
                    if first < last && (first.is_alphanumeric() || *last == '~') =>
                {
                    alphabet.extend((*first..=*last).take(1 << 16));
                    after
                }
                ['-', last, ..] if first.is_alphanumeric() && last.is_alphanumeric() => {
                    return Err(Fault::new(format!("`{first}-{last}` is reversed"), span)
                        .help("write ranges like `a-zA-Z`, and a real `-` last"));
                }
                _ => {
                    alphabet.push(*first);
                    after
                }
            };
            if alphabet.len() > 1 << 16 {
                return Err(Fault::new("an alphabet has at most 65536 characters", span));
            }
        }
        let mut seen = std::collections::BTreeSet::new();
        alphabet.retain(|&character| seen.insert(character));
        if alphabet.is_empty() || alphabet.iter().any(|character| character.is_control()) {
            return Err(Fault::new("an alphabet cannot be empty or have control characters", span)
                .help(format!("write it like `{example}`")));
        }
        Ok(alphabet)
    }
}

impl Text {
    /// False if the word means nothing for this text.
    pub(crate) fn apply(&mut self, modifier: &Modifier) -> bool {
        match (modifier.word, &mut self.style) {
            ("once", Style::Word | Style::Line { .. }) => {
                self.once.clone_from(&modifier.characters);
                return self.reserve(&modifier.characters);
            }
            ("first", _) if self.once.is_empty() => self.first = modifier.number.clone(),
            ("trimmed", Style::Line { trimmed }) => *trimmed = true,
            ("positive", Style::Digits) => self.positive = true,
            _ => return false,
        }
        true
    }

    /// Takes characters out of the alphabet that fills it. False if that leaves none.
    pub(crate) fn reserve(&mut self, once: &[char]) -> bool {
        self.alphabet.retain(|character| !once.contains(character));
        self.sorted_alphabet.extend(once);
        self.sorted_alphabet.sort_unstable();
        self.sorted_alphabet.dedup();
        !self.alphabet.is_empty()
    }

    /// What its length must meet, and what to say if it never can.
    pub(crate) fn need(&self, length: &Expr) -> (Expr, &'static str) {
        let at_least = |count: usize| Expr::Constant(count as i128).at_most(length);
        match self.style {
            Style::Brackets => (
                length.with(Op::Rem, 2).with(Op::Equal, 0),
                "balanced brackets need an even length",
            ),
            _ if self.positive => (at_least(1), "a positive number needs a digit"),
            _ => (at_least(self.once.len()), "this is too short for its `once` characters"),
        }
    }
}
