//! Writes the statements that read an input, for the top of a new solution's `main`.
//!
//! What `input!` can read in one go stays in one block; the rest becomes loops and a `match`.
//! proconio cannot read a line with blanks, so such an input is read a line at a time.

use std::collections::BTreeSet;

use super::Description;
use super::expr::{Expr, Op};
use super::model::{Ending, Form, Id, List, Model, NodeKind, ROOT, Role, Structure, Style};

/// Rust's keywords, and the names that these statements and the default solution use themselves.
const TAKEN: &str = "_ abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self Self static struct super trait true try type typeof unsafe unsized use \
    virtual where while yield Some None Ok Err out stdin lines tokens this_line";

struct Template<'a> {
    model: &'a Model,
    by_lines: bool,
    /// `input!` reads from `tokens`, not from stdin.
    has_source: bool,
    /// In that mode, whether `tokens` holds the line being read.
    line_is_open: bool,
    uses: BTreeSet<&'static str>,
    /// Fields for the next `input!`.
    pending: Vec<String>,
    code: String,
    depth: usize,
}

impl Description {
    /// Statements that read the input: from stdin, or from the `&str` that the expression `text`
    /// gives. They need `proconio::input` in scope.
    pub fn input_block(&self, text: Option<&str>) -> String {
        block(&self.model, text)
    }
}

fn block(model: &Model, text: Option<&str>) -> String {
    let by_lines = (0..model.nodes.len()).any(|id| takes_line(model, id));
    let mut template = Template {
        model,
        by_lines,
        has_source: by_lines || text.is_some(),
        line_is_open: false,
        uses: BTreeSet::new(),
        pending: Vec::new(),
        code: String::new(),
        depth: 0,
    };
    if let Some(text) = text {
        template.line(&match by_lines {
            true => format!("let mut lines = {text}.lines().map(String::from).peekable();"),
            false => format!("let mut tokens = proconio::source::once::OnceSource::from({text});"),
        });
    } else if by_lines {
        template.uses.insert("std::io::BufRead");
        template.line("let stdin = std::io::stdin();");
        template.line("let mut lines = stdin.lock().lines().map(Result::unwrap).peekable();");
    }
    template.read(ROOT);
    template.flush();
    template.uses.iter().map(|path| format!("use {path};\n")).collect::<String>() + &template.code
}

/// Whether only the end of the line says where the value stops.
fn takes_line(model: &Model, id: Id) -> bool {
    let node = &model.nodes[id];
    match &node.kind {
        NodeKind::Text(text) => matches!(text.style, Style::Line { .. }) || node.facts.hull.0 == 0,
        NodeKind::List(list) => list.ending == Ending::Line && node.joined.is_none(),
        _ => false,
    }
}

impl Template<'_> {
    fn line(&mut self, text: &str) {
        self.flush();
        self.depth -= usize::from(text.starts_with('}'));
        self.code += &format!("{}{text}\n", "    ".repeat(self.depth));
        self.depth += usize::from(text.ends_with('{'));
    }

    fn is_empty(&self) -> &'static str {
        if self.has_source {
            "proconio::source::Source::is_empty(&mut tokens)"
        } else {
            "proconio::is_stdin_empty()"
        }
    }

    fn flush(&mut self) {
        let mut fields = std::mem::take(&mut self.pending);
        if fields.is_empty() {
            return;
        }
        if self.has_source {
            fields.insert(0, "from &mut tokens".into());
        }
        self.line("input! {");
        fields.iter().for_each(|field| self.line(&format!("{field},")));
        self.line("}");
    }

    fn field(&mut self, name: &str, ty: &str) {
        if self.by_lines && !self.line_is_open {
            self.uses.insert("proconio::source::once::OnceSource");
            self.line("let this_line = lines.next().unwrap_or_default();");
            self.line("let mut tokens = OnceSource::from(this_line.as_str());");
            self.line_is_open = true;
        }
        if ty.contains("Chars") {
            self.uses.insert("proconio::marker::Chars");
        }
        self.pending.push(format!("{name}: {ty}"));
    }

    fn name(&self, id: Id) -> String {
        let node = &self.model.nodes[id];
        match (&node.name, node.parent.map(|parent| (parent, &self.model.nodes[parent].kind))) {
            (Some(name), _) if TAKEN.split_whitespace().any(|taken| taken == name) => {
                format!("{name}_")
            }
            (Some(name), _) if name.is_ascii() => name.clone(),
            (None, _) if node.list().is_some() => format!("list{id}"),
            (None, Some((parent, NodeKind::List(_))))
                if self.model.nodes[parent].name.is_some() =>
            {
                format!("{}_item", self.name(parent))
            }
            _ => format!("value{id}"),
        }
    }

    fn expression(&self, expr: &Expr) -> String {
        let operand = |expr: &Expr| match expr {
            Expr::Binary(Op::Add | Op::Sub | Op::Mul | Op::Div | Op::Rem, ..) => {
                format!("({})", self.expression(expr))
            }
            _ => self.expression(expr),
        };
        let cast = |id: Id, text: String| {
            if self.number_type(id) == "usize" { text } else { format!("({text} as usize)") }
        };
        match expr {
            Expr::Slot(id) if self.model.nodes[*id].has_length() => {
                format!("{}.len()", self.name(*id))
            }
            Expr::Slot(id) => cast(*id, self.name(*id)),
            Expr::Position(_) => "i".into(),
            Expr::Item(id, index) => {
                cast(id + 1, format!("{}[{}]", self.name(*id), self.expression(index)))
            }
            Expr::Fold(Op::Add, id) => {
                format!("{}.iter().map(|&x| x as usize).sum::<usize>()", self.name(*id))
            }
            Expr::Fold(op, id) => {
                format!(
                    "{}.iter().{}().map_or(0, |&x| x as usize)",
                    self.name(*id),
                    if *op == Op::Min { "min" } else { "max" }
                )
            }
            Expr::Count(id, wanted) => {
                let letters = if self.type_of(*id).as_deref() == Some("Chars") {
                    "iter().copied()"
                } else {
                    "iter().flatten().copied()"
                };
                format!(
                    "{}.{letters}.filter(|&c| {:?}.contains(c)).count()",
                    self.name(*id),
                    wanted.iter().collect::<String>()
                )
            }
            Expr::Tally(id, wanted) => {
                format!("{}.iter().filter(|&&x| x == {wanted}).count()", self.name(*id))
            }
            Expr::Cells(id, wanted) => {
                let lists = self.model.nodes[*id..].iter().take_while(|it| it.list().is_some());
                let flat = ".flatten()".repeat(lists.count().saturating_sub(1));
                format!("{}.iter(){flat}.filter(|&&x| x == {wanted}).count()", self.name(*id))
            }
            Expr::Binary(op, left, right) => {
                let (a, b) = (operand(left), operand(right));
                match (op, right.constant()) {
                    (Op::Add, Some(amount @ ..0)) => format!("{a} - {}", amount.unsigned_abs()),
                    (Op::Add, _) => format!("{a} + {b}"),
                    (Op::Sub, _) => format!("{a} - {b}"),
                    (Op::Mul, _) => format!("{a} * {b}"),
                    (Op::Div, _) => format!("{a} / {b}"),
                    (Op::Rem, _) => format!("{a} % {b}"),
                    (Op::Pow, _) => format!("usize::pow({a}, {b} as u32)"),
                    (Op::Min, _) => format!("usize::min({a}, {b})"),
                    (Op::Max, _) => format!("usize::max({a}, {b})"),
                    (Op::Gcd, _) => format!(
                        "(1..=usize::max({a}, {b})).rev().find(|d| {a} % d + {b} % d == 0).unwrap_or(0)"
                    ),
                    _ => format!("(usize::max({a}, {b}) - usize::min({a}, {b}))"),
                }
            }
            _ => expr.constant().unwrap_or(0).to_string(),
        }
    }

    /// Sizes and positions are `usize`; any other integer is 64 bits wide, or more if it must be.
    fn number_type(&self, id: Id) -> &'static str {
        let node = &self.model.nodes[id];
        let is_size = |id: Id| matches!(self.model.nodes[id].facts.role, Role::Size | Role::Cases);
        let is_position = matches!(
            node.parent.and_then(|id| self.model.nodes[id].list()),
            Some(List { structure: Structure::Parents, .. })
        ) || node.bounds.high.slots().into_iter().any(is_size);
        match node.facts.hull {
            _ if self.model.decimals(id) != Some(0) => "f64",
            (0.., ..0x8000_0000) if is_size(id) || is_position => "usize",
            (low, high) if i64::try_from(low).is_ok() && i64::try_from(high).is_ok() => "i64",
            (0.., high) if u64::try_from(high).is_ok() => "u64",
            _ => "i128",
        }
    }

    /// The node's type in `input!`, if it can be read in one go.
    fn type_of(&self, id: Id) -> Option<String> {
        let node = &self.model.nodes[id];
        let inside = &self.model.nodes[id..node.end];
        let is_ragged = inside
            .iter()
            .any(|inner| inner.has_length() && inner.bounds.slots().iter().any(|&slot| slot >= id));
        Some(match &node.kind {
            _ if self.by_lines
                && (node.facts.multiline
                    || (id..node.end).any(|id| takes_line(self.model, id))) =>
            {
                return None;
            }
            _ if node.joined.is_some() => "String".into(),
            _ if self.model.decimals(id).is_some() => self.number_type(id).into(),
            NodeKind::Word(word) if word.contains(' ') => {
                format!("[String; {}]", word.split(' ').count())
            }
            NodeKind::Text(text) => if text.style == Style::Char { "char" } else { "Chars" }.into(),
            NodeKind::Choice(options) => {
                let types: Vec<String> =
                    options.iter().map(|&option| self.type_of(option)).collect::<Option<_>>()?;
                match types.iter().any(|ty| ty.starts_with(['(', '['])) {
                    true if types.iter().all(|ty| *ty == types[0]) => types[0].clone(),
                    true => return None,
                    false => "String".into(),
                }
            }
            NodeKind::Record(record) if record.form == Form::Tuple => {
                let is_sized_inside =
                    |&field: &Id| self.model.nodes[field].list().is_some() && is_ragged;
                let types: Vec<String> = record
                    .fields
                    .iter()
                    .map(|&field| self.type_of(field))
                    .collect::<Option<_>>()?;
                (!record.fields.iter().any(is_sized_inside))
                    .then(|| format!("({})", types.join(", ")))?
            }
            NodeKind::List(list) if list.ending == Ending::Counted => {
                let has_own_lengths = inside.iter().any(|inner| {
                    inner.list().is_some() && inner.bounds.slots().iter().any(|&slot| slot >= id)
                });
                format!(
                    "[{}; {}]",
                    self.type_of(list.item).filter(|_| !has_own_lengths)?,
                    self.expression(&node.bounds.low)
                )
            }
            NodeKind::Record(_) | NodeKind::List(_) => return None,
            _ => "String".into(),
        })
    }

    fn read(&mut self, id: Id) {
        let (node, name) = (&self.model.nodes[id], self.name(id));
        match (self.type_of(id), &node.kind) {
            (Some(ty), _) => self.field(&name, &ty),
            (None, NodeKind::Record(record)) => {
                record.fields.iter().for_each(|&field| self.read(field))
            }
            (None, NodeKind::Choice(options)) => self.choice(id, options),
            (None, NodeKind::List(list)) if list.ending != Ending::Line => self.repeat(id, list),
            _ => self.rest_of_line(id),
        }
        self.line_is_open &= !node.ends_line;
    }

    fn rest_of_line(&mut self, id: Id) {
        let (name, item) = (self.name(id), self.model.nodes[id].list().map(|list| list.item));
        let text = if self.line_is_open {
            let before = self.model.nodes[id]
                .parent
                .map_or(&[][..], |parent| self.model.nodes[parent].fields());
            let skipped = before.iter().rev().skip_while(|&&field| field != id).skip(1);
            let count = skipped.take_while(|&&field| !self.model.nodes[field].ends_line).count();
            format!("this_line.splitn({}, ' ').nth({count}).unwrap_or(\"\").to_string()", count + 1)
        } else {
            "lines.next().unwrap_or_default()".into()
        };
        match item.map(|item| self.model.decimals(item).map_or("String", |_| self.number_type(item))) {
            Some(ty) => self.line(&format!("let {name}: Vec<{ty}> = {text}.split_whitespace().map(|x| x.parse().unwrap()).collect();")),
            None => self.line(&format!("let {name} = {text};")),
        }
    }

    fn repeat(&mut self, id: Id, list: &List) {
        let node = &self.model.nodes[id];
        self.line_is_open &= list.rows != Some(true);
        let uses_position = !node.facts.interchangeable;
        let header = match &list.ending {
            Ending::Counted => format!(
                "for {} in 0..{} {{",
                if uses_position { "i" } else { "_" },
                self.expression(&node.bounds.low)
            ),
            Ending::File if self.by_lines => "while lines.peek().is_some() {".into(),
            Ending::File => format!("while !{} {{", self.is_empty()),
            _ => "loop {".into(),
        };
        let item = &self.model.nodes[list.item];
        // A list of single values is collected; any other is dealt with inside its loop.
        let collects = node.name.is_some()
            && (self.type_of(list.item).is_some() || takes_line(self.model, list.item));
        if collects {
            self.line(&format!("let mut {} = Vec::new();", self.name(id)));
        }
        self.line(&header);
        match &list.ending {
            Ending::Sentinel(sentinel) => self.until(item.fields(), sentinel),
            _ => self.read(list.item),
        }
        if collects {
            self.line(&format!("{}.push({});", self.name(id), self.name(list.item)));
        }
        self.line("}");
    }

    /// Reads a case's first values as text, since the last line need not fit their types.
    fn until(&mut self, fields: &[Id], sentinel: &str) {
        if self.by_lines {
            self.line(&format!(
                "if lines.peek().map_or(true, |line| line.trim() == {sentinel:?}) {{"
            ));
            self.line("lines.next();");
        }
        let is_token = |ty: String| !ty.starts_with(['(', '[']) && !self.by_lines;
        let heads: Vec<(Id, &str)> = fields
            .iter()
            .copied()
            .zip(sentinel.split_whitespace())
            .take_while(|&(id, _)| self.type_of(id).is_some_and(is_token))
            .collect();
        let is_direct = |template: &Self, id: Id, word: &str| {
            word == "0" && template.model.decimals(id) == Some(0)
        };
        let mut tests = Vec::new();
        for &(id, word) in &heads {
            let direct = is_direct(self, id, word);
            self.field(&self.name(id), if direct { self.number_type(id) } else { "String" });
            tests.push(if direct {
                format!("{} == 0", self.name(id))
            } else {
                format!("{} == {word:?}", self.name(id))
            });
        }
        if !self.by_lines {
            let test = if tests.is_empty() { self.is_empty().into() } else { tests.join(" && ") };
            self.line(&format!("if {test} {{"));
        }
        self.line("break;");
        self.line("}");
        for &(id, word) in &heads {
            if self.model.decimals(id).is_some() && !is_direct(self, id, word) {
                self.line(&format!(
                    "let {0}: {1} = {0}.parse().unwrap();",
                    self.name(id),
                    self.number_type(id)
                ));
            }
        }
        fields[heads.len()..].iter().for_each(|&field| self.read(field));
    }

    fn choice(&mut self, id: Id, options: &[Id]) {
        let nodes = &self.model.nodes;
        let head = |option: Id| *nodes[option].fields().first().unwrap_or(&option);
        let tag = |option: Id| match (&nodes[head(option)].kind, &nodes[head(option)].bounds) {
            (NodeKind::Word(word), _) if !word.contains(' ') => Some(format!("{word:?}")),
            (NodeKind::Number { decimals: 0, .. }, bounds) if bounds.is_exact() => {
                Some(format!("\"{}\"", bounds.low.constant()?))
            }
            _ => None,
        };
        let Some(tags) = options.iter().map(|&option| tag(option)).collect::<Option<Vec<_>>>()
        else {
            let shape = self.model.quote(&nodes[id].span);
            return if self.by_lines {
                self.rest_of_line(id)
            } else {
                self.line(&format!("// Read `{shape}` here."))
            };
        };
        self.field("kind", "String");
        self.line("match kind.as_str() {");
        for (&option, tag) in options.iter().zip(tags) {
            self.line(&format!("{tag} => {{"));
            self.line_is_open = self.by_lines && !nodes[head(option)].ends_line;
            nodes[option].fields().iter().skip(1).for_each(|&field| self.read(field));
            self.line("}");
        }
        self.line("_ => unreachable!(),");
        self.line("}");
    }
}
