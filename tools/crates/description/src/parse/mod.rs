//! Turns the text of a description into a [`Model`].
//!
//! This file reads lines, names and repeats. What can only be judged on the whole tree is left to
//! `analyse`.

mod chains;
mod conditions;
mod expressions;
mod lex;
pub(crate) mod modifiers;
pub(crate) mod values;

use super::expr::{Expr, HUGE};
use super::model::{Bounds, Ending, Form, Id, List, Model, Node, NodeKind, Record, Span};
use lex::Token;
use support::diagnostic::{Fault, nearest};

const MAX_BYTES: usize = 16 * 1024;
const MAX_NODES: usize = 1000;
const MAX_DEPTH: usize = 32;

pub(crate) type Parsed<T> = Result<T, Fault>;

pub(crate) struct Parser {
    pub tokens: Vec<(Token, Span)>,
    pub at: usize,
    pub model: Model,
    /// The nodes that are not finished yet, outermost first.
    pub open: Vec<Id>,
    /// The named nodes that an expression can see.
    pub visible: Vec<Id>,
    /// Inside `sum(..)`, where the names of finished cases can be seen too.
    pub summing: bool,
    /// Operands read for the present line, which bounds the depth of its expressions.
    pub operands: usize,
}

/// What follows the first `own` bytes of `source` is one more condition, which may name any value.
pub(crate) fn parse(source: &str, own: usize) -> Parsed<Model> {
    if source.len() > MAX_BYTES {
        return Err(Fault::new("the input description is longer than 16 KB", 0..0)
            .help("write a generator program instead"));
    }
    let mut tokens = lex::tokens(source)?;
    if own < source.len() {
        tokens.insert(tokens.partition_point(|(_, span)| span.start < own), (Token::End, own..own));
    }
    let mut parser = Parser {
        tokens,
        at: 0,
        model: Model { source: source.to_owned(), ..Model::default() },
        open: Vec::new(),
        visible: Vec::new(),
        summing: false,
        operands: 0,
    };
    parser.lines()?;
    if own < source.len() {
        parser.added_condition()?;
    }
    Ok(parser.model)
}

impl Parser {
    fn peek(&self, ahead: usize) -> &Token {
        &self.tokens[(self.at + ahead).min(self.tokens.len() - 1)].0
    }

    pub(crate) fn span(&self) -> Span {
        self.tokens[self.at].1.clone()
    }

    /// From `start` to the end of the last token taken.
    pub(crate) fn since(&self, start: usize) -> Span {
        start..self.tokens[self.at.saturating_sub(1)].1.end.max(start)
    }

    pub(crate) fn is(&self, ahead: usize, wanted: &str) -> bool {
        match self.peek(ahead) {
            Token::Symbol(symbol) => *symbol == wanted,
            Token::Name(name) => name.eq_ignore_ascii_case(wanted),
            _ => false,
        }
    }

    pub(crate) fn take(&mut self, wanted: &str) -> bool {
        let found = self.is(0, wanted);
        self.at += usize::from(found);
        found
    }

    pub(crate) fn expect(&mut self, wanted: &str, example: &str) -> Parsed<()> {
        if self.take(wanted) { Ok(()) } else { Err(self.expected(&format!("`{wanted}`"), example)) }
    }

    pub(crate) fn expected(&self, what: &str, example: &str) -> Fault {
        let found = match self.peek(0) {
            Token::LineEnd | Token::End => "the end of the line".to_owned(),
            _ => format!("`{}`", self.model.quote(&self.span())),
        };
        Fault::new(format!("expected {what}, found {found}"), self.span())
            .help(format!("write it like `{example}`"))
    }

    pub(crate) fn quoted(&mut self, example: &str) -> Parsed<String> {
        let Token::Quoted(text) = self.peek(0).clone() else {
            return Err(self.expected("text in quotes", example));
        };
        self.at += 1;
        Ok(text)
    }

    /// How far ahead the first of `wanted` is, outside brackets and before the present value ends.
    pub(crate) fn find(&self, from: usize, wanted: &[&str]) -> Option<usize> {
        let mut depth = 0;
        for ahead in from.. {
            if depth == 0 && wanted.iter().any(|symbol| self.is(ahead, symbol)) {
                return Some(ahead);
            }
            match self.peek(ahead) {
                Token::Symbol("(" | "[" | "{") => depth += 1,
                Token::Symbol(")" | "]" | "}") if depth > 0 => depth -= 1,
                Token::Symbol(")" | "]" | "}" | "," | ";") | Token::LineEnd if depth == 0 => break,
                Token::End => break,
                _ if depth == 0 && self.is(ahead, "where") => break,
                _ => {}
            }
        }
        None
    }

    fn lookup(&self, name: &str) -> Option<Id> {
        let named = |&id: &Id| self.model.nodes[id].name.as_deref() == Some(name);
        let finished = (0..self.model.nodes.len()).filter(|_| self.summing);
        finished.chain(self.visible.iter().copied()).rfind(named)
    }

    pub(crate) fn begin(&mut self) -> Parsed<Id> {
        if self.model.nodes.len() == MAX_NODES || self.open.len() == MAX_DEPTH {
            let message = format!("a description has at most {MAX_NODES} values, {MAX_DEPTH} deep");
            return Err(Fault::new(message, self.span()));
        }
        let id = self.model.nodes.len();
        let parent = self.open.last().copied();
        self.model.nodes.push(Node { parent, span: self.span(), ..Node::default() });
        self.open.push(id);
        Ok(id)
    }

    pub(crate) fn finish(
        &mut self,
        id: Id,
        kind: NodeKind,
        (bounds, text): (Bounds, String),
    ) -> Id {
        self.open.pop();
        let (span, end) = (self.since(self.model.nodes[id].span.start), self.model.nodes.len());
        let node = &mut self.model.nodes[id];
        (node.kind, node.bounds, node.bounds_text, node.span, node.end) =
            (kind, bounds, text, span, end);
        id
    }

    pub(crate) fn finish_record(&mut self, id: Id, fields: Vec<Id>, form: Form) -> Id {
        self.visible.retain(|&named| named < id);
        self.finish(id, NodeKind::Record(Record { fields, form }), Default::default())
    }

    /// Lines up to a `}` or the end.
    fn lines(&mut self) -> Parsed<Id> {
        let id = self.begin()?;
        let mut fields = Vec::new();
        while !self.is(0, "}") && *self.peek(0) != Token::End {
            if *self.peek(0) == Token::LineEnd || self.is(0, ";") {
                self.at += 1;
                self.end_line(&fields);
            } else if self.take(",") || self.repeat(&mut fields)? {
                continue;
            } else {
                self.entry(&mut fields)?;
                self.end_of_entry()?;
            }
        }
        if fields.is_empty() {
            return Err(self.expected("a value", "n: 1..=100"));
        }
        self.end_line(&fields);
        Ok(self.finish_record(id, fields, Form::Lines))
    }

    fn end_line(&mut self, fields: &[Id]) {
        if let Some(&last) = fields.last() {
            self.model.nodes[last].ends_line = true;
        }
    }

    fn end_of_entry(&self) -> Parsed<()> {
        match self.peek(0) {
            Token::Symbol("," | ";" | ")" | "}") | Token::LineEnd | Token::End => Ok(()),
            _ if self.is(0, "where") => Ok(()),
            Token::Name(word) if !self.is(1, ":") => {
                let fault = self.expected("`,` or a new line", "n: 1..=9, m: 1..=9");
                let known = modifiers::WORDS.iter().copied().chain(["where"]);
                Err(match nearest(word, known) {
                    Some(meant) => fault.help(format!("did you mean `{meant}`?")),
                    None => {
                        fault.help("any other rule is a condition: `n: 1..=9 where n % 2 == 1`")
                    }
                })
            }
            _ => Err(self.expected("`,` or a new line", "n: 1..=9, m: 1..=9")),
        }
    }

    /// `cases`, `repeat` or `until`, if one comes next.
    fn repeat(&mut self, fields: &mut Vec<Id>) -> Parsed<bool> {
        let is_keyword = ["cases", "repeat", "until"].iter().any(|word| self.is(0, word));
        if !is_keyword || self.is(1, ":") || self.is(1, ",") {
            return Ok(false);
        }
        self.operands = 0;
        self.end_line(fields);
        let (start, mut ending) = (self.span().start, Ending::Counted);
        let length = if self.take("until") {
            ending = match self.peek(0).clone() {
                Token::Quoted(line) if !line.trim().is_empty() => {
                    Ending::Sentinel(line.trim().into())
                }
                Token::Number { units, decimals: 0, .. } => Ending::Sentinel(units.to_string()),
                _ if self.is(0, "eof") => Ending::File,
                _ => {
                    return Err(
                        self.expected("`eof` or a last line in quotes", "until \"0 0\" (1..=20)")
                    );
                }
            };
            self.at += 1;
            if self.is(0, "{") || *self.peek(0) == Token::LineEnd {
                (Bounds::new(1, HUGE), String::new())
            } else {
                self.length()?
            }
        } else if self.take("cases")
            || self.take("repeat") && self.find(0, &["..=", ".."]).is_some()
        {
            self.number_of_cases(fields)?
        } else {
            self.length()?
        };
        let id = self.begin()?;
        self.model.nodes[id].kind = NodeKind::List(List::default());
        self.model.nodes[id].span.start = start;
        self.take("times");
        self.take(":");
        while *self.peek(0) == Token::LineEnd {
            self.at += 1;
        }
        let braces = self.take("{");
        let item = self.lines()?;
        if braces {
            self.expect("}", "repeat q { x: 1..=9 }")?;
        }
        let list = List { item, ending, rows: Some(true), ..List::default() };
        fields.push(self.finish(id, NodeKind::List(list), length));
        self.end_line(fields);
        Ok(true)
    }

    /// The line that says how many cases there are. Gives the length of their list.
    fn number_of_cases(&mut self, fields: &mut Vec<Id>) -> Parsed<(Bounds, String)> {
        let (start, before) = (self.span().start, fields.len());
        if !self.inequalities(fields)? {
            let named = self.is(1, ":");
            let name = if named { self.model.quote(&self.span()) } else { "cases".to_owned() };
            self.at += 2 * usize::from(named);
            let (count, length) = (self.begin()?, self.length()?);
            self.finish(count, NodeKind::Number { decimals: 0, width: 0 }, length);
            self.model.nodes[count].name = Some(name);
            self.visible.push(count);
            fields.push(count);
        }
        self.end_line(fields);
        match fields[before..] {
            [count] if self.model.decimals(count) == Some(0) => {
                let name = self.model.nodes[count].name.clone().unwrap_or_default();
                Ok((Bounds::exactly(Expr::Slot(count)), name))
            }
            _ => Err(Fault::new("the number of cases is one whole number", self.since(start))
                .help("write it like `cases 1 <= t <= 100`")),
        }
    }

    /// A condition, or one or more fields.
    pub(crate) fn entry(&mut self, fields: &mut Vec<Id>) -> Parsed<()> {
        self.operands = 0;
        if self.take("where") {
            return self.condition(fields);
        }
        if self.is(0, "mut") && matches!(self.peek(1), Token::Name(_)) {
            self.at += 1;
        }
        let names = self.new_names(0);
        if !names.is_empty() && self.is(2 * names.len() - 1, ":") {
            self.at += 2 * names.len();
            return self.declare(names, fields, &mut |parser| parser.value());
        }
        if self.inequalities(fields)? {
            return Ok(());
        }
        if self.find(0, &chains::COMPARISONS).is_some() {
            return self.condition(fields);
        }
        if let (Token::Name(name), Token::Number { .. } | Token::Name(_)) =
            (self.peek(0), self.peek(1))
            && !modifiers::WORDS.contains(&name.as_str())
            && self.lookup(name).is_none()
        {
            let help = match nearest(name, ["cases", "repeat", "until", "where"]) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("a colon follows a name: `{name}: 1..=100`"),
            };
            return Err(Fault::new(format!("`{name}` has no meaning here"), self.span()).help(help));
        }
        let id = self.value()?;
        fields.push(id);
        // In `(n: 1..=9, m: 1..=9) joined ","` the tuple only punctuates the line.
        if self.model.nodes[id].has_marks() {
            for field in self.model.nodes[id].fields().to_vec() {
                let name = self.model.nodes[field].name.as_deref();
                if name.is_some_and(|name| self.lookup(name).is_none()) {
                    self.visible.push(field);
                }
            }
        }
        Ok(())
    }

    /// The names in `a, b, c`, starting `ahead`. Among several, a known one is a value instead.
    fn new_names(&self, mut ahead: usize) -> Vec<(String, Span)> {
        let mut names = Vec::new();
        while let Token::Name(name) = self.peek(ahead) {
            let more = self.is(ahead + 1, ",");
            if more && self.lookup(name).is_some() && self.is_in_tuple() {
                break;
            }
            names.push((name.clone(), self.tokens[self.at + ahead].1.clone()));
            if !more {
                break;
            }
            ahead += 2;
        }
        names
    }

    fn is_in_tuple(&self) -> bool {
        self.open.last().is_some_and(|&id| {
            self.model.source[self.model.nodes[id].span.start..].starts_with(['(', '（'])
        })
    }

    /// Reads the same value once for each name.
    fn declare(
        &mut self,
        names: Vec<(String, Span)>,
        fields: &mut Vec<Id>,
        value: &mut dyn FnMut(&mut Self) -> Parsed<Id>,
    ) -> Parsed<()> {
        let start = self.at;
        for (name, span) in names {
            if self.lookup(&name).is_some_and(|id| fields.contains(&id)) {
                return Err(Fault::new(format!("there is already a value named `{name}`"), span)
                    .help("give this one another name"));
            }
            (self.at, self.operands) = (start, 0);
            let id = value(self)?;
            self.model.nodes[id].name = Some(name);
            self.visible.push(id);
            fields.push(id);
        }
        Ok(())
    }
}
