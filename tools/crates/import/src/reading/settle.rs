//! Turns what was said of each value into one range, and finds the edges of trees and graphs.

use super::clause::Facts;
use super::expr::{Expr, Hull};
use super::layout::{Graph, Layout, Trait, Value, ValueKind};

const UNBOUNDED: Hull = (f64::NEG_INFINITY, f64::INFINITY);

/// A value that the statement leaves open, and what it lacks.
pub(super) type Gap = (usize, &'static str);

/// Leaves each value with one low and one high bound. What is missing gets a placeholder.
pub(super) fn ranges(facts: &mut Facts) -> Vec<Gap> {
    let (mut gaps, mut hulls) = (Vec::new(), Vec::new());
    let in_use = facts.layout.in_use();
    for id in 0..facts.layout.values.len() {
        let (lows, highs) = implied_bounds(&facts.layout, id);
        let is_size = facts.layout.is_size(id);
        let (earlier, [value, ..]) = facts.layout.values.split_at_mut(id) else { break };
        // In `y≤x≤n`, `y≤n` says nothing more.
        let through = |bounds: &[Expr], side: fn(&Value) -> &Vec<Expr>| -> Vec<Expr> {
            let named = bounds.iter().filter_map(|it| {
                if let Expr::Value(other) = it { earlier.get(*other) } else { None }
            });
            let implied: Vec<_> =
                named.filter(|it| !it.is_text() && it.options.is_empty()).flat_map(side).collect();
            bounds.iter().filter(|it| !implied.contains(it)).cloned().collect()
        };
        (value.lows, value.highs) =
            (through(&value.lows, |it| &it.lows), through(&value.highs, |it| &it.highs));
        if value.traits.contains(&Trait::Permutation) && value.highs.is_empty() && !value.is_text()
        {
            (value.lows, value.highs) =
                (vec![Expr::Number(1)], value.count.iter().cloned().collect());
        }
        value.explained_numbers.sort_unstable();
        value.explained_numbers.dedup();
        if value.highs.is_empty()
            && value.options.is_empty()
            && !value.is_text()
            && !is_size
            && value.explained_numbers.len() > 1
        {
            value.options = value.explained_numbers.iter().map(i128::to_string).collect();
        }
        let is_open = |bounds: &[Expr], end: fn(Hull) -> f64| {
            bounds.iter().all(|it| end(it.hull(&hulls)).is_infinite())
        };
        if is_open(&value.highs, |hull| hull.1) {
            value.highs.extend(highs.into_iter().filter(|it| it.hull(&hulls).1.is_finite()));
        }
        value.lows.extend(
            value.least.map(Expr::Number).filter(|_| value.lows.is_empty() && !value.is_text()),
        );
        if value.lows.is_empty() {
            value.lows.extend(lows);
        }
        let is_closed = !value.options.is_empty()
            || value.length.is_some()
            || value.kind == ValueKind::Char
            || (value.kind == ValueKind::Unstated && !value.alphabet.is_empty());
        let is_needed = !is_closed && in_use.contains(&id);
        if value.highs.is_empty() {
            gaps.extend(is_needed.then_some((id, "no upper bound")));
            value.highs.push(Expr::Number(if is_size || value.is_text() {
                100
            } else {
                1_000_000_000
            }));
        }
        if value.lows.is_empty() {
            let is_sure = is_size || value.is_text() || gaps.last().is_some_and(|gap| gap.0 == id);
            gaps.extend((is_needed && !is_sure).then_some((id, "no lower bound")));
            if is_needed && is_size && gaps.last().is_none_or(|gap| gap.0 != id) {
                facts.assumptions.push(format!(
                    "`{}` has no lower bound, and was taken to be at least 1",
                    value.base
                ));
            }
            value.lows.push(Expr::Number((is_size || value.is_text()).into()));
        }
        let (low, high) =
            (tightest(&value.lows, &hulls, "max"), tightest(&value.highs, &hulls, "min"));
        let options = value.options.iter().filter_map(|it| it.parse::<f64>().ok());
        hulls.push(match &value.length {
            Some(length) => length.hull(&hulls),
            None if !value.options.is_empty() => {
                options.fold((UNBOUNDED.1, UNBOUNDED.0), |it, x| (it.0.min(x), it.1.max(x)))
            }
            None => (low.hull(&hulls).0, high.hull(&hulls).1),
        });
        (value.lows, value.highs) = (vec![low], vec![high]);
    }
    gaps
}

/// Bounds that follow from those of later values, of products and of sums.
fn implied_bounds(layout: &Layout, id: usize) -> (Vec<Expr>, Vec<Expr>) {
    let own = Expr::Value(id);
    let constants = |bounds: &[Expr]| {
        bounds.iter().filter(|it| it.constant().is_some()).cloned().collect::<Vec<_>>()
    };
    let (mut lows, mut highs) = (Vec::new(), Vec::new());
    for other in &layout.values[id..] {
        if other.lows.contains(&own) {
            highs.extend(constants(&other.highs));
        }
        if other.highs.contains(&own) {
            lows.extend(constants(&other.lows));
        }
        let caps = other.conditions.iter().filter(|(left, relation, _)| {
            (*relation == '≤' || *relation == '=' && left.inside("sum").is_some())
                && left.leaves().contains(&&own)
        });
        highs.extend(
            caps.filter(|(left, ..)| !matches!(left, Expr::Binary('-' | '/', ..)))
                .map(|(.., right)| right.clone())
                .filter(|it| it.constant().is_some() || matches!(*it, Expr::Value(cap) if cap < id && !layout.values[cap].is_repeated())),
        );
    }
    // No case or row is empty.
    if highs.is_empty()
        && (layout.cases == Some(id)
            || layout.rows().any(|(_, rows)| {
                rows.count == own && rows.fields().iter().any(|&it| layout.values[it].is_text())
            }))
    {
        let sums = layout
            .values
            .iter()
            .flat_map(|it| &it.conditions)
            .filter(|(left, ..)| left.inside("sum").is_some());
        highs.extend(sums.map(|(.., right)| right.clone()).filter(|it| it.constant().is_some()));
    }
    (lows, highs)
}

/// The `min` or `max` of those bounds that can matter.
fn tightest(bounds: &[Expr], hulls: &[Hull], function: &'static str) -> Expr {
    let implies = |a: &Expr, b: &Expr| {
        let ((rest, offset), (other, more)) = (a.split_offset(), b.split_offset());
        match (rest == other, function) {
            (true, "min") => offset <= more,
            (true, _) => offset >= more,
            (_, "min") => a.hull(hulls).1 <= b.hull(hulls).0,
            _ => a.hull(hulls).0 >= b.hull(hulls).1,
        }
    };
    let mut kept = Vec::<Expr>::new();
    for bound in bounds {
        if !kept.iter().any(|it| implies(it, bound)) {
            kept.retain(|it| !implies(bound, it));
            kept.push(bound.clone());
        }
    }
    kept.into_iter().reduce(|a, b| Expr::Call(function, vec![a, b])).unwrap_or(Expr::Number(0))
}

/// The number of vertices, if the two values can be the ends of an edge.
pub(super) fn vertices(layout: &Layout, fields: &[usize]) -> Option<Expr> {
    let [from, to, ..] = fields[..] else { return None };
    let end = |id: usize| {
        let value = &layout.values[id];
        let is_number =
            matches!(value.kind, ValueKind::Integer | ValueKind::Unstated) && value.count.is_none();
        let sizes = value.highs.iter().map(|it| it.split_offset().0);
        sizes
            .filter(|_| is_number)
            .find(|it| matches!(it, Expr::Value(size) if layout.values[*size].scope.is_none()))
            .cloned()
    };
    end(to).filter(|size| end(from).as_ref() == Some(size))
}

/// Gives what was said of a graph to the rows that are its edges.
pub(super) fn graphs(facts: &mut Facts) {
    let says = |wanted| facts.graph.iter().any(|&(said, _)| said == wanted);
    let is_tree = says(Graph::Tree) || says(Graph::Connected);
    let layout = &mut facts.layout;
    let (mut has_tree, mut edges) = (parents(layout, is_tree), None::<(usize, bool)>);
    let all: Vec<_> = layout.rows().map(|(at, rows)| (at, rows.clone())).collect();
    for (at, rows) in all {
        let (size, offset) = rows.count.split_offset();
        let is_short = offset == -1 && matches!(size, Expr::Value(_));
        let fields = rows.fields();
        let is_unbounded = |&id: &usize| {
            layout.values[id].highs.is_empty()
                && layout.values[id].count.is_none()
                && !layout.values[id].is_text()
        };
        if fields.len() > 1
            && fields[..2].iter().all(is_unbounded)
            && (rows.are_edges || is_short && is_tree)
        {
            let by_name = layout
                .called(&super::lex::Name { base: "n".into(), subscripts: Vec::new() })
                .pop()
                .map(Expr::Value);
            let size =
                if is_short { Some(size.clone()) } else { by_name.filter(|it| *it != rows.count) };
            for (&id, size) in fields[..2].iter().zip(size.iter().cycle()) {
                layout.values[id].lows.push(Expr::Number(1));
                layout.values[id].highs.push(size.clone());
            }
            facts
                .assumptions
                .extend(size.map(|_| "vertices were taken to be numbered from 1".to_owned()));
        }
        let Some(vertices) = vertices(layout, fields) else { continue };
        if is_short && vertices == *size {
            layout.rows_at(at).into_iter().for_each(|rows| rows.graph.push(Graph::Tree));
            has_tree = true;
            if !is_tree {
                facts.sentences.push(
                    "the `n-1` edges were taken for a tree, which the statement does not say"
                        .into(),
                );
                facts.unread.push(facts.sentences.len() - 1);
            }
        } else if edges.is_none_or(|(_, are_edges)| rows.are_edges && !are_edges) {
            edges = Some((at, rows.are_edges));
        }
    }
    let edges = edges.filter(|&(_, are_edges)| are_edges || !has_tree);
    for &(said, sentence) in &facts.graph {
        let rows = edges.and_then(|(at, _)| layout.rows_at(at)).filter(|_| said != Graph::Tree);
        let is_placed = rows.map(|rows| rows.graph.push(said)).is_some();
        facts.unread.extend(sentence.filter(|_| {
            // Which way a tree's edges point is not known.
            !is_placed && said != Graph::Free && has_tree == (said == Graph::Directed)
        }));
    }
}

/// Bounds lists of parents that have no bounds. Says whether there is such a list.
fn parents(layout: &mut Layout, is_tree: bool) -> bool {
    let counts: Vec<_> = (0..layout.values.len()).map(|id| layout.count_of(id).cloned()).collect();
    let mut found = false;
    for (value, count) in layout.values.iter_mut().zip(counts) {
        let is_short = count.is_some_and(|count| count.split_offset().1 == -1);
        let is_below = value.highs.iter().any(|high| *high.split_offset().0 == Expr::Position);
        value.is_parent &= is_tree && !is_below;
        found |= is_short && is_below || value.is_parent;
    }
    found
}
