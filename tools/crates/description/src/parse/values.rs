//! Parses what follows a name: a range, a word, a choice, a tuple, or the name of a shape.

use super::lex::Token;
use super::{Parsed, Parser};
use crate::model::{Bounds, Form, Id, NodeKind};
use support::diagnostic::Fault;

#[rustfmt::skip]
pub(crate) const SHAPES: &[&str] = &[
    "char", "string", "line", "digits", "brackets", "grid", "perm", "tree", "parents", "graph",
    "functional", "bintree", "bst",
];

pub(crate) const INTEGER: NodeKind = NodeKind::Number { decimals: 0, width: 0 };

/// Bounds, with the text that they came from.
pub(crate) type Typed = (Bounds, String);

impl Parser {
    pub(crate) fn value(&mut self) -> Parsed<Id> {
        if self.find(0, &["|", "||"]).is_none() {
            return self.modified();
        }
        let id = self.begin()?;
        let mut options = Vec::new();
        loop {
            self.operands = 0;
            options.push(self.option()?);
            if *self.peek(0) == Token::LineEnd && self.is(1, "|") {
                self.at += 1;
            }
            if !self.take("|") && !self.take("||") {
                return Ok(self.finish(id, NodeKind::Choice(options), Typed::default()));
            }
            self.at += usize::from(*self.peek(0) == Token::LineEnd);
        }
    }

    /// Among options, a bare word needs no quotes.
    fn option(&mut self) -> Parsed<Id> {
        let is_new = |name: &str| self.lookup(name).is_none() && name != "i" && name != "bool";
        match (self.peek(0), self.peek(1)) {
            (
                Token::Name(word),
                Token::Symbol("|" | "||" | "," | ";" | ")" | "]" | "}")
                | Token::LineEnd
                | Token::End,
            ) if is_new(word) => self.word(word.clone()),
            (Token::Symbol("("), Token::Name(word)) if is_new(word) && self.is(2, ",") => {
                Err(Fault::new(
                    format!("is `{word}` a word or a name?"),
                    self.tokens[self.at + 1].1.clone(),
                )
                .help(format!("write `\"{word}\"` for a word, or `{word}: 1..=9` for a name")))
            }
            _ => self.modified(),
        }
    }

    fn word(&mut self, word: String) -> Parsed<Id> {
        if word.trim().is_empty() || word.chars().any(char::is_control) {
            return Err(Fault::new(
                "a word cannot be blank or contain control characters",
                self.span(),
            ));
        }
        let id = self.begin()?;
        self.at += 1;
        let word = word.split_whitespace().collect::<Vec<_>>().join(" ");
        Ok(self.finish(id, NodeKind::Word(word), Typed::default()))
    }

    pub(super) fn bare_value(&mut self) -> Parsed<Id> {
        match self.peek(0).clone() {
            Token::Quoted(_) if self.is(1, "..=") || self.is(1, "..") => {
                Err(Fault::new("characters are not a range of numbers", self.span())
                    .help("write `char(\"a-z\")`, or `string(\"a-z\", n)` for a word of them"))
            }
            Token::Quoted(word) => self.word(word),
            Token::Symbol("[") => self.list(),
            Token::Symbol("{") => {
                self.at += 1;
                let id = self.lines()?;
                self.expect("}", "{ n: 1..=9 }").map(|()| id)
            }
            Token::Symbol("(") if !self.starts_arithmetic() => self.tuple(),
            Token::Name(name) if name == "bool" && self.lookup(&name).is_none() => {
                let id = self.begin()?;
                let no = self.word("false".into())?;
                self.at -= 1;
                let options = vec![no, self.word("true".into())?];
                Ok(self.finish(id, NodeKind::Choice(options), Typed::default()))
            }
            Token::Name(name) if self.is(1, "(") => match name.to_lowercase().as_str() {
                "str" | "chars" | "bytes" | "word" => self.shape("string"),
                "permutation" => self.shape("perm"),
                shape if SHAPES.contains(&shape) => self.shape(shape),
                _ => self.number(),
            },
            _ => self.number(),
        }
    }

    /// Tells `(n-1)/2..=n` from a tuple.
    fn starts_arithmetic(&self) -> bool {
        self.find(1, &[")"]).is_some_and(|close| {
            ["..=", "..", "..<", "+", "-", "*", "/", "%", "^", "<<"]
                .iter()
                .any(|next| self.is(close + 1, next))
        })
    }

    fn number(&mut self) -> Parsed<Id> {
        let id = self.begin()?;
        let width = if let Token::Number { width, .. } = *self.peek(0) { width.min(40) } else { 0 };
        let (bounds, decimals) = self.range()?;
        let text = self.model.quote(&self.since(self.model.nodes[id].span.start));
        Ok(self.finish(id, NodeKind::Number { decimals, width }, (bounds, text)))
    }

    pub(crate) fn length(&mut self) -> Parsed<Typed> {
        let wrapped = self.is(0, "(") && !self.starts_arithmetic() && self.take("(");
        let start = self.span().start;
        let (bounds, decimals) = self.range()?;
        let span = self.since(start);
        if decimals > 0 {
            return Err(Fault::new("a count must be a whole number", span));
        }
        if wrapped {
            self.expect(")", "(1..=20)")?;
        }
        Ok((bounds, self.model.quote(&span)))
    }

    pub(crate) fn exact_length(&mut self) -> Parsed<Typed> {
        let start = self.span().start;
        let (bounds, text) = self.length()?;
        if !bounds.is_exact() {
            return Err(Fault::new("this size cannot be a range", self.since(start))
                .help(format!("name it on an earlier line, `n: {text}`, and write `n` here")));
        }
        Ok((bounds, text))
    }

    fn tuple(&mut self) -> Parsed<Id> {
        let is_grouping =
            self.find(1, &[":", "<=", "<"]).is_none() && self.find(1, &[")"]).is_some();
        if is_grouping {
            self.at += 1;
            let id = self.value()?;
            return self.expect(")", "(1..=9, 1..=9)").map(|()| id);
        }
        let id = self.begin()?;
        self.at += 1;
        let mut fields = Vec::new();
        while fields.is_empty() || !self.take(")") {
            self.entry(&mut fields)?;
            if !self.take(",") && !self.is(0, ")") && !self.is(0, "where") {
                return Err(self.expected("`,` or `)`", "(1..=n, 1..=m)"));
            }
        }
        Ok(self.finish_record(id, fields, Form::Tuple))
    }

    pub(crate) fn leaf(&mut self, kind: NodeKind, bounds: Typed) -> Parsed<Id> {
        let id = self.begin()?;
        // A part that nobody typed is shown as the shape that it belongs to.
        self.model.nodes[id].span = self.model.nodes[self.open[self.open.len() - 2]].span.clone();
        Ok(self.finish(id, kind, bounds))
    }

    fn shape(&mut self, shape: &str) -> Parsed<Id> {
        let example = match shape {
            "char" => "char(\"a-z\")",
            "string" => "string(\"a-z\", 1..=100)",
            "line" => "line(\"a-z \", 1..=100)",
            "grid" => "grid(\".#\", h, w)",
            "graph" => "graph(n, m)",
            "bintree" | "bst" => &format!("{shape}(n, 1..=100)"),
            _ => &format!("{shape}(n)"),
        };
        let id = self.begin()?;
        self.at += 2;
        let (kind, length) = match shape {
            "grid" => self.grid(example)?,
            "perm" => self.permutation()?,
            "parents" => self.parents(id)?,
            "functional" => self.functional()?,
            "tree" | "graph" => self.graph(shape == "tree", example)?,
            "bintree" | "bst" => self.binary_tree(shape == "bst", example)?,
            _ => self.text(shape, example)?,
        };
        self.expect(")", example)?;
        Ok(match kind {
            NodeKind::List(list) => self.finish_list(id, list, length),
            kind => self.finish(id, kind, length),
        })
    }
}
