//! Writes rows: as a list, a grid, a tree, a graph or a choice of forms.

use super::names::RESERVED;
use super::{Writer, quoted};
use crate::reading::expr::Expr;
use crate::reading::layout::{Form, Graph, Rows, ValueKind};
use crate::reading::settle;

impl Writer<'_> {
    fn form(&mut self, form: &Form) -> String {
        let tag = form
            .tag
            .iter()
            .map(|tag| if tag.parse::<u32>().is_ok() { tag.clone() } else { quoted(tag) });
        let fields = Some(self.fields(&form.values)).filter(|it| !it.is_empty());
        format!("({})", tag.chain(fields).collect::<Vec<_>>().join(", "))
    }

    pub(super) fn rows(&mut self, rows: &Rows) -> String {
        let count = self.expr(&rows.count);
        if let [id] = *rows.fields() {
            let column = self.column(id, &rows.count);
            return format!("{}: {column}", self.names[id]);
        }
        let joined: String = rows.fields().iter().map(|&id| self.names[id].as_str()).collect();
        let edges = self.edges(rows);
        let wanted = match () {
            _ if edges.is_some() || rows.are_edges => "edges",
            _ if joined.is_empty() || count == "q" => "queries",
            _ if joined.len() < 5 && !RESERVED.split(' ').any(|word| word == joined) => &joined,
            _ => "items",
        };
        let mut candidates =
            [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{wanted}{number}")));
        let name = candidates.find(|name| !self.names.contains(name)).unwrap_or_default();
        self.names.push(name.clone());
        if let Some(edges) = edges {
            return format!("{name}: {edges}");
        }
        self.is_whole &= rows.fields().iter().all(|&id| {
            !self.layout.values[id].is_parent
                && self.layout.values[id].once.is_empty()
                && self.layout.values[id].some.is_none()
        });
        let forms: Vec<_> = rows.forms.iter().map(|form| self.form(form)).collect();
        let needed = rows.needed.iter().map(|tag| format!(" where count({name}, {tag}) >= 1"));
        format!(
            "{name}: {}[{}; {count}]{}",
            if rows.distinct { "distinct " } else { "" },
            forms.join(" | "),
            needed.collect::<String>()
        )
    }

    /// Rows of one value each: a grid, a matrix or a list.
    fn column(&mut self, id: usize, count: &Expr) -> String {
        let value = &self.layout.values[id];
        let (height, letters) = (self.expr(count), self.letters(value));
        let is_plain = value.traits.is_empty()
            && value.conditions.is_empty()
            && value.kind != ValueKind::Digits
            && !letters.contains(' ');
        let width = self.length(value).filter(|it| {
            is_plain && !it.contains("..") && value.options.iter().all(|it| it.chars().count() == 1)
        });
        if let Some(width) = width {
            let once = if value.once.is_empty() {
                String::new()
            } else {
                format!(" once {}", quoted(&value.once))
            };
            let some = self.tests(id, true).into_iter().map(|test| format!(" where {test}"));
            return format!("grid({letters}, {height}, {width}){once}{}", some.collect::<String>());
        }
        self.is_whole &= value.once.is_empty() && value.some.is_none();
        let sums = self.tests(id, true).join(" && ");
        if value.count.is_some() {
            // Whether an order holds in each row or across them is not known.
            self.is_whole &= self.order(value).is_empty() && sums.is_empty();
            let symmetric = if value.is_symmetric { "symmetric " } else { "" };
            let diagonal = value.diagonal.map(|it| format!(" diagonal {it}")).unwrap_or_default();
            return format!("{symmetric}[{}; {height}]{diagonal}", self.value(id));
        }
        match sums.is_empty() {
            true => self.list(id, count, if value.is_text() { "" } else { "rows " }),
            false => format!(
                "{}[{}; {height}]",
                self.order(value),
                self.form(&Form { values: vec![id], ..Form::default() })
            ),
        }
    }

    fn edges(&mut self, rows: &Rows) -> Option<String> {
        let has = |wanted| rows.graph.contains(&wanted);
        [Graph::Tree, Graph::Connected, Graph::NoLoops, Graph::NoMulti, Graph::Acyclic]
            .into_iter()
            .any(has)
            .then_some(())?;
        let (fields, values) = (rows.fields(), &self.layout.values);
        let (from, to) = (&values[fields[0]], &values[fields[1]]);
        let Some(size) = settle::vertices(self.layout, fields) else {
            self.is_whole = false;
            return None;
        };
        let size = format!(
            "{}{}",
            if from.lows[0] == Expr::Number(0) { "0.." } else { "" },
            self.expr(&size)
        );
        let is_ordered = to.lows[0].leaves().contains(&&Expr::Value(fields[0]));
        let are_apart = to.conditions.iter().any(|(_, relation, _)| *relation == '≠')
            || to.lows[0].split_offset().1 == 1;
        // Of a directed graph, `connected` may mean more than the description can say.
        self.is_whole &= to.conditions.len() <= 1
            && !(has(Graph::Directed) && has(Graph::Connected))
            && fields[2..].iter().all(|&id| values[id].conditions.is_empty())
            && fields.iter().all(|&id| values[id].traits.is_empty());
        let more: String = fields[2..].iter().map(|&id| format!(", {}", self.value(id))).collect();
        let words = [
            (is_ordered, "increasing "),
            (has(Graph::Connected), "connected "),
            (has(Graph::Directed), "directed "),
            (has(Graph::Acyclic), "acyclic "),
            (!has(Graph::NoMulti) && !rows.distinct, "multi "),
            (!has(Graph::NoLoops) && !are_apart && !has(Graph::Acyclic), "loops "),
        ];
        let count = if has(Graph::Tree) { 1 } else { words.len() };
        let words: String =
            words[..count].iter().filter(|(holds, _)| *holds).map(|(_, word)| *word).collect();
        Some(match has(Graph::Tree) {
            true => format!("{words}tree({size}{more})"),
            false => format!("{words}graph({size}, {}{more})", self.expr(&rows.count)),
        })
    }
}
