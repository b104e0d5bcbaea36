//! Reads a list, and checks what its items must be together: in order, distinct, a tree.

use std::cmp::Ordering;

use crate::model::{Ending, Graph, Id, List, NodeKind, Order, Sequence, Span, Structure};
use crate::read::{Problem, Read, Reader};
use crate::value::{Value, first_repeat};
use support::diagnostic::Fault;
use support::text;

/// Items that take up no text could otherwise be counted for ever.
const MAX_EMPTY_ITEMS: usize = 10_000_000;

impl Reader<'_, '_> {
    pub(crate) fn list(&mut self, id: Id, list: &List, keep: bool) -> Read<Value> {
        let (low, high) = self.scope.interval(&self.model.nodes[id].bounds).unwrap_or((1, 0));
        let opened = self.source.open();
        let count = match &opened {
            Some((count, span)) => {
                self.start_at(span.start);
                Some(*count as i128)
            }
            None => (list.ending == Ending::Counted).then_some(low.max(0)),
        };
        let miscounted = |reader: &mut Self, count: i128| {
            let noun =
                if reader.model.nodes[id].name.is_some() || count == 0 { "item" } else { "case" };
            let problem = format!(
                "has {}, but must have {}",
                text::count(count, noun),
                reader.count_bounds(id)
            );
            let span = reader.span_of(id);
            Err(reader.fault(id, problem, span))
        };
        if let Some(count) = count.filter(|&count| count < low || count > high) {
            return miscounted(self, count);
        }
        let graph = if let Structure::Graph(graph) = &list.structure { Some(graph) } else { None };
        let compared = list.sequence != Sequence::default()
            || list.symmetric
            || !self.model.columns(list).is_empty()
            || match &list.structure {
                Structure::Grid { once, diagonal } => !once.is_empty() || diagonal.is_some(),
                other => matches!(other, Structure::Pointers(_)),
            };
        let (mut items, mut spans, mut edges) = (Vec::new(), Vec::new(), Vec::new());
        let (mut length, mut empty) = (0, 0);
        self.scope.slots[id] = count.unwrap_or(0);
        let item = &self.model.nodes[list.item];
        if let (NodeKind::Number { decimals, .. }, Some(count), None) =
            (&item.kind, count, self.model.nodes[id].joined)
            && !keep
            && !compared
            && item.facts.budgets.is_empty()
            && list.rows == Some(false)
        {
            // The bulk of most large tests, so it skips all that it has no use for.
            while length < count {
                self.scope.positions[id] = length;
                self.number(list.item, *decimals)?;
                length += 1;
            }
        }
        while count.map_or_else(|| !self.ends_list(id, list, length), |count| length < count) {
            self.scope.positions[id] = length;
            let before = self.source.mark().at;
            let item = self.child(id, length as usize, list.item, keep || compared)?;
            length += 1;
            empty += usize::from(self.source.mark().at == before);
            if empty > MAX_EMPTY_ITEMS || empty > 1 && matches!(list.ending, Ending::Sentinel(_)) {
                return Err(self.missing(list.item, before..before));
            }
            if keep || compared {
                items.push(item);
            }
            if compared || graph.is_some() {
                spans.push(self.span_of(list.item));
            }
            if let Some(&Graph { ends: [from, to], .. }) = graph {
                edges.push((self.scope.slots[from], self.scope.slots[to]));
            }
        }
        if length < low || length > high {
            return miscounted(self, length);
        }
        if matches!(list.ending, Ending::Sentinel(_)) {
            self.source.line_break(true);
        }
        self.scope.slots[id] = length;
        let own = match &list.structure {
            Structure::Graph(graph) => graph.problem(&self.scope, &edges),
            _ if !compared => None,
            Structure::Grid { once, diagonal } => List::grid_problem(once, *diagonal, &items),
            Structure::Pointers(pointers) => pointers.problem(&items),
            Structure::Plain | Structure::Parents => {
                misplaced(list.sequence, items.iter().collect())
            }
        };
        let own = own.or_else(|| list.symmetric.then(|| List::asymmetry(&items))?);
        let in_column = |(place, field, sequence): (usize, Id, Sequence)| {
            Some((
                field,
                misplaced(sequence, items.iter().map(|item| &item.items()[place]).collect())?,
            ))
        };
        let own = own.map(|problem| (list.item, problem));
        match own.or_else(|| self.model.columns(list).into_iter().find_map(in_column)) {
            Some((part, problem)) => Err(self.blame(id, part, problem, &spans)),
            None => Ok(Value::Items(items)),
        }
    }

    /// `part` is the list's item, or a field of it.
    fn blame(&mut self, id: Id, part: Id, problem: Problem, spans: &[Span]) -> Box<Fault> {
        let Some(index) = problem.item else {
            let span = self.span_of(id);
            return self.fault(id, problem.text, span);
        };
        let other = problem.other.map_or(String::new(), |other| {
            self.scope.positions[id] = other as i128;
            format!(" {}", self.name(part))
        });
        self.scope.positions[id] = index as i128;
        self.fault(part, problem.text + &other, spans[index].clone())
    }
}

fn misplaced(Sequence { distinct, order }: Sequence, items: Vec<&Value>) -> Option<Problem> {
    let (wanted, text) = match (order, distinct) {
        (None, false) => return None,
        (None, true) => {
            let fingerprints = items.iter().map(|item| item.fingerprint()).collect();
            let (later, earlier) = first_repeat(fingerprints, &|a, b| items[a] == items[b])?;
            return Problem::between(later, "must differ from", earlier);
        }
        (Some(Order::Ascending), false) => (Ordering::Greater, "must be at least"),
        (Some(Order::Ascending), true) => (Ordering::Greater, "must be more than"),
        (Some(Order::Descending), false) => (Ordering::Less, "must be at most"),
        (Some(Order::Descending), true) => (Ordering::Less, "must be less than"),
    };
    let index = (1..items.len()).find(|&index| match items[index].cmp(items[index - 1]) {
        Ordering::Equal => distinct,
        found => found != wanted,
    })?;
    Problem::between(index, text, index - 1)
}
