//! Writes rows: as a list, a grid, a tree, a graph or a choice of forms.

use super::names::RESERVED;
use super::{Writer, quoted};
use crate::reading::expr::Expr;
use crate::reading::phrases::{Graph, ValueKind};
use crate::reading::solve::graphs;
use crate::reading::solve::layout::{Form, Rows};

fn tag(tag: &str) -> String {
    if tag.parse::<u32>().is_ok() { tag.into() } else { quoted(tag) }
}

impl Writer<'_> {
    fn form(&mut self, form: &Form) -> String {
        let tag = form.tag.as_deref().map(tag).into_iter();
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
        self.is_whole &= rows.fields().iter().all(|&id| !self.layout.values[id].is_parent);
        let mut forms: Vec<_> = rows.forms.iter().map(|form| self.form(form)).collect();
        if rows
            .forms
            .iter()
            .all(|form| form.tag.as_ref().is_some_and(|it| it.parse::<u32>().is_ok()))
        {
            forms.sort();
        }
        let needed = rows.needed.iter().map(|it| format!("count({name}, {}) >= 1", tag(it)));
        let needed = Some(needed.collect::<Vec<_>>().join(" && ")).filter(|it| !it.is_empty());
        format!(
            "{name}: {}[{}; {count}]{}",
            if rows.distinct { "distinct " } else { "" },
            forms.join(" | "),
            needed.map(|it| format!(" where {it}")).unwrap_or_default()
        )
    }

    /// Rows of one value each: a grid, a matrix or a list.
    fn column(&mut self, id: usize, count: &Expr) -> String {
        let value = &self.layout.values[id];
        let (height, letters) = (self.expr(count), self.letters(value));
        let symmetric = if value.is_symmetric { "symmetric " } else { "" };
        let is_plain = value.traits.is_empty()
            && value.count.is_none()
            && value
                .conditions
                .iter()
                .all(|it| it.0.inside("count").or(it.2.inside("count")).is_some())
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
            let tests = Some(self.tests(id, true).join(" && ")).filter(|it| !it.is_empty());
            let tests = tests.map(|it| format!(" where {it}")).unwrap_or_default();
            let diagonal = value.diagonal.as_ref().map(|it| format!(" diagonal {}", quoted(it)));
            return format!(
                "{symmetric}grid({letters}, {height}, {width}){}{once}{tests}",
                diagonal.unwrap_or_default()
            );
        }
        self.is_whole &= value.once.is_empty() && (value.count.is_some() || symmetric.is_empty());
        let sums = self.tests(id, true).join(" && ");
        if value.count.is_some() {
            // Whether `distinct` holds in each row or across them is not known.
            let is_across = value.traits.contains(&crate::reading::phrases::Trait::Distinct);
            self.is_whole &= !is_across && !sums.contains("sum(");
            let diagonal =
                value.diagonal.as_ref().map(|it| format!(" diagonal {it}")).unwrap_or_default();
            let sums =
                if sums.contains("cells(") { format!(" where {sums}") } else { String::new() };
            return format!("{symmetric}[{}; {height}]{diagonal}{sums}", self.value(id));
        }
        match sums.is_empty() {
            true => self.list(id, count, if value.is_text() { "" } else { "rows " }),
            false if !value.is_text() => format!("{} where {sums}", self.list(id, count, "rows ")),
            false => format!(
                "{}[{}; {height}]",
                self.order(value),
                self.form(&Form { values: vec![id], ..Form::default() })
            ),
        }
    }

    fn edges(&mut self, rows: &Rows) -> Option<String> {
        let has = |wanted| rows.graph.contains(&wanted);
        rows.graph.iter().find(|it| !matches!(it, Graph::Directed | Graph::Free))?;
        let (fields, values) = (rows.fields(), &self.layout.values);
        let (from, to) = (&values[fields[0]], &values[fields[1]]);
        let Some(size) = graphs::vertices(self.layout, fields) else {
            self.is_whole = false;
            return None;
        };
        let size = format!(
            "{}{}",
            if from.lows[0] == Expr::Number(0) { "0.." } else { "" },
            self.expr(&size)
        );
        let is_ordered = to.lows[0].mentions(fields[0]);
        let are_apart = to.conditions.iter().any(|(_, relation, _)| *relation == '≠')
            || to.lows[0].split_offset().1 == 1;
        self.is_whole &= !to.highs[0].mentions(fields[0]);
        // Of a directed graph, `connected` may mean more than the description can say.
        self.is_whole &=
            to.conditions.iter().all(|(left, sign, _)| *sign == '≠' && left.inside("").is_none())
                && !(has(Graph::Directed) && has(Graph::Connected))
                && fields[2..].iter().all(|&id| values[id].conditions.is_empty())
                && fields.iter().all(|&id| values[id].traits.is_empty());
        let more: String = fields[2..].iter().map(|&id| format!(", {}", self.value(id))).collect();
        let words = [
            (is_ordered, "increasing "),
            (has(Graph::Directed), "directed "),
            (has(Graph::Connected) || has(Graph::Reachable) && !has(Graph::Directed), "connected "),
            (has(Graph::Reachable) && has(Graph::Directed), "reachable "),
            (has(Graph::Acyclic), "acyclic "),
            (!has(Graph::NoMulti) && !rows.distinct, "multi "),
            (!has(Graph::NoLoops) && !are_apart && !has(Graph::Acyclic), "loops "),
        ];
        let count = if has(Graph::Tree) { 2 } else { words.len() };
        let words: String =
            words[..count].iter().filter(|(holds, _)| *holds).map(|(_, word)| *word).collect();
        Some(match has(Graph::Tree) {
            true => format!("{words}tree({size}{more})"),
            false => format!("{words}graph({size}, {}{more})", self.expr(&rows.count)),
        })
    }
}
