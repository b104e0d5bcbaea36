//! Lists and `perm`. This file has how they are typed, and how many items there is room for.

mod check;
mod columns;
mod draw;
mod numbers;
mod shrink;

use crate::expr::{Expr, Op};
use crate::model::{Bounds, Ending, Id, List, Model, NodeKind, Sequence, Structure};
use crate::parse::modifiers::Modifier;
use crate::parse::values::{INTEGER, Typed};
use crate::parse::{Parsed, Parser};

impl Parser {
    pub(crate) fn list(&mut self) -> Parsed<Id> {
        let id = self.begin()?;
        self.at += 1;
        // Marked as a list at once, so that `i` can find it.
        self.model.nodes[id].kind = NodeKind::List(List::default());
        let item = self.value()?;
        self.model.nodes[id].kind = NodeKind::default();
        if !self.take(";") {
            let fault = self.expected("`;` and the list's length", "[1..=9; n]");
            return Err(
                if self.is(0, ",")
                    && self.find(1, &[";"]).is_none()
                    && self.model.nodes[item].bounds.is_exact()
                {
                    fault.help("a range is `1..=9`, and a list is `[1..=9; n]`")
                } else {
                    fault
                },
            );
        }
        let length = self.length()?;
        self.expect("]", "[1..=9; n]")?;
        Ok(self.finish_list(id, List { item, ..List::default() }, length))
    }

    pub(crate) fn finish_list(&mut self, id: Id, list: List, length: Typed) -> Id {
        let ending = if length.0.is_exact() { Ending::Counted } else { Ending::Line };
        self.finish(id, NodeKind::List(List { ending, ..list }), length)
    }

    pub(crate) fn permutation(&mut self) -> Parsed<(NodeKind, Typed)> {
        let (_, count, labels) = self.labels()?;
        let text = format!("one for each of {}", labels.1);
        let sequence = Sequence { distinct: true, order: None };
        let list = List { item: self.leaf(INTEGER, labels)?, sequence, ..List::default() };
        Ok((NodeKind::List(list), (Bounds::exactly(count), text)))
    }

    /// False if the word means nothing for this list.
    pub(crate) fn apply_to_list(&mut self, id: Id, modifier: &Modifier) -> bool {
        let item = self.model.item(id);
        let NodeKind::List(list) = &mut self.model.nodes[id].kind else { return false };
        match (modifier.word, &mut list.structure) {
            (word @ ("rows" | "inline"), _) => list.rows = Some(word == "rows"),
            (_, Structure::Graph(graph)) => return graph.apply(modifier),
            (_, Structure::Grid { .. }) => return self.apply_to_grid(id, modifier),
            (_, Structure::Parents | Structure::Pointers(_)) => {
                return self.apply_to_pointers(id, modifier);
            }
            ("decimals", _) => return self.apply(item, modifier),
            ("symmetric" | "diagonal", _) => return self.apply_to_matrix(id, modifier),
            _ => return !list.symmetric && modifier.extend(&mut list.sequence),
        }
        true
    }
}

impl List {
    /// What must hold at this length, each with what to say if it never can.
    pub(crate) fn needs(&self, model: &Model, id: Id, length: &Expr) -> Vec<(Expr, &'static str)> {
        let mut needs = match &self.structure {
            Structure::Graph(graph) => graph.needs(length),
            Structure::Pointers(pointers) => vec![pointers.need(length)],
            Structure::Grid { once, .. } => {
                vec![Self::grid_need(once, length, &model.nodes[self.item].bounds.high)]
            }
            Structure::Plain | Structure::Parents => Vec::new(),
        };
        needs.extend(self.symmetric.then(|| self.square_need(model, length)));
        let columns = model.columns(self).into_iter().map(|(_, field, sequence)| (field, sequence));
        for (node, _) in columns.chain([(self.item, self.sequence)]).filter(|(_, it)| it.distinct) {
            if let Some(capacity) = capacity(model, node, id).filter(|capacity| capacity != length)
            {
                let refusal = "there are too few different values for this many distinct items";
                needs.push((length.at_most(capacity), refusal));
            }
        }
        needs
    }
}

/// At most how many different values a node of `list` has, where that is easy to say.
fn capacity(model: &Model, id: Id, list: Id) -> Option<Expr> {
    let node = &model.nodes[id];
    let Bounds { low, high } = &node.bounds;
    if node.bounds.slots().iter().any(|&slot| slot >= list) {
        return None;
    }
    let combine = |op, start: i128, parts: &[Id]| {
        let few = Some(parts).filter(|parts| parts.len() <= 16)?;
        few.iter().try_fold(Expr::Constant(start), |all, &part| {
            Some(capacity(model, part, list)?.with(op, all))
        })
    };
    Some(match &node.kind {
        NodeKind::Number { .. } => high.with(Op::Sub, low).plus(1),
        NodeKind::Word(_) => 1.into(),
        NodeKind::Text(text) if text.sorted_alphabet.len() == 1 => high.with(Op::Sub, low).plus(1),
        NodeKind::Text(text) => {
            let letters = Expr::Constant(text.sorted_alphabet.len() as i128);
            let longer =
                letters.with(Op::Pow, high.plus(1)).with(Op::Sub, letters.with(Op::Pow, low));
            if model.static_range(high).1 > 20 {
                return None;
            } else {
                longer.with(Op::Div, letters.plus(-1))
            }
        }
        NodeKind::Choice(options) => combine(Op::Add, 0, options)?,
        NodeKind::Record(record) => {
            match (&record.fields[..], node.fields().last().map(|&id| &model.nodes[id].checks[..]))
            {
                (&[a, b], Some([check]))
                    if check.word.is_some() && model.nodes[a].bounds == model.nodes[b].bounds =>
                {
                    let n = capacity(model, a, list)?;
                    let (extra, ways) = match check.word? {
                        "distinct" | "unique" => (-1, 1),
                        "increasing" | "decreasing" => (-1, 2),
                        _ => (1, 2),
                    };
                    n.with(Op::Mul, n.plus(extra)).with(Op::Div, ways)
                }
                _ => combine(Op::Mul, 1, &record.fields)?,
            }
        }
        NodeKind::List(_) => return None,
    })
}
