//! Finds the rows that are the edges of a tree or a graph, and gives them what was said of it.

use super::layout::{Layout, Value};
use super::observe::Seen;
use crate::reading::expr::Expr;
use crate::reading::phrases::{Graph, ValueKind};

/// The number of vertices, if the first two values can be the ends of an edge.
pub(crate) fn vertices(layout: &Layout, fields: &[usize]) -> Option<Expr> {
    let [from, to, ..] = fields[..] else { return None };
    let end = |id: usize| {
        let value = &layout.values[id];
        let is_number =
            matches!(value.kind, ValueKind::Integer | ValueKind::Unstated) && value.count.is_none();
        let mut sizes = value.highs.iter().map(|it| it.split_offset().0).filter(|_| is_number);
        let is_outside =
            |leaf: &&Expr| matches!(leaf, Expr::Value(size) if !layout.values[*size].is_repeated());
        sizes
            .find(|it| {
                it.leaves().iter().all(|leaf| is_outside(leaf) || leaf.constant().is_some())
                    && it.leaves().iter().any(is_outside)
            })
            .cloned()
    };
    end(to).filter(|size| end(from).as_ref() == Some(size))
}

/// Gives the ends of edges that have no bounds those of the vertices. Gives the rows that got them.
pub(crate) fn bound_ends(layout: &mut Layout, seen: &[Seen], is_graph: bool) -> Vec<usize> {
    let all: Vec<_> = layout.rows().map(|(at, rows)| (at, rows.clone())).collect();
    let mut bounded = Vec::new();
    for (at, rows) in all {
        let (size, offset) = rows.count.split_offset();
        // `l` and `r` are the ends of a range, which come in order.
        let is_open = |it: &Value| {
            it.highs.is_empty()
                && it.count.is_none()
                && !it.is_text()
                && (rows.are_edges || it.base != "l")
        };
        let Some(ends) =
            rows.fields().get(..2).filter(|it| it.iter().all(|&id| is_open(&layout.values[id])))
        else {
            continue;
        };
        let by_name = layout.resolved(&Expr::named("n")).filter(|it| *it != rows.count);
        let size = if offset == -1 {
            Some(size.clone())
        } else {
            by_name.filter(|_| rows.are_edges || is_graph && bounded.is_empty())
        };
        let Some(Expr::Value(size)) = size else { continue };
        let first =
            ends.iter().filter_map(|&id| seen[id].range()).map(|it| it.0).min().unwrap_or(1).min(1);
        if first >= 0 && ends.iter().all(|&id| !seen[id].was_above(size)) {
            for &id in ends {
                layout.values[id].lows.push(Expr::Number(first));
                layout.values[id].highs.push(Expr::Value(size).plus(first - 1));
            }
            bounded.push(at);
        }
    }
    bounded
}

/// The rows of `n-1` edges between `n` vertices.
pub(crate) fn trees(layout: &Layout) -> Vec<usize> {
    let trees = layout.rows().filter(|(_, rows)| {
        vertices(layout, rows.fields()).is_some_and(|size| size.plus(-1) == rows.count)
    });
    trees.map(|(at, _)| at).collect()
}

/// The rows that are likeliest to be the edges of a graph that is no tree.
pub(crate) fn edges(layout: &Layout) -> Option<usize> {
    let trees = trees(layout);
    let pairs = layout.rows().filter(|(at, rows)| {
        !trees.contains(at)
            && vertices(layout, rows.fields()).is_some()
            && (rows.are_edges || trees.is_empty())
    });
    pairs.min_by_key(|(_, rows)| !rows.are_edges).map(|(at, _)| at)
}

/// The edges of a graph that has at least as many as a tree.
pub(crate) fn spanning(layout: &Layout) -> Option<usize> {
    let (at, rows) = layout.rows().find(|it| Some(it.0) == edges(layout))?;
    let Expr::Value(count) = rows.count else { return None };
    layout.values[count].lows.contains(&vertices(layout, rows.fields())?.plus(-1)).then_some(at)
}

/// Lets each list of parents be a tree. Says whether there is such a list.
pub(crate) fn parents(layout: &mut Layout, seen: &[Seen], is_tree: bool) -> bool {
    let mut found = false;
    for id in layout.in_use() {
        let count = layout.count_of(id).cloned().unwrap_or(Expr::Dots);
        let value = &mut layout.values[id];
        let is_short = count.split_offset().1 == -1;
        let is_below = value.highs.iter().any(|high| *high.split_offset().0 == Expr::Position);
        value.is_parent &= (is_tree || is_short) && !is_below && !value.is_text();
        if value.is_parent
            && value.highs.is_empty()
            && is_short
            && seen[id].range().is_none_or(|it| it.0 >= 1)
        {
            (value.lows, value.highs) = (vec![Expr::Number(1)], vec![count.plus(1)]);
        }
        found |= is_below || value.is_parent;
    }
    found
}

/// Gives nothing if no rows can have the property.
pub(crate) fn give(layout: &mut Layout, said: Graph, has_parents: bool) -> Option<()> {
    let has_tree = has_parents || !trees(layout).is_empty();
    match edges(layout).filter(|_| said != Graph::Tree) {
        Some(at) => layout.rows_at(at).map(|rows| rows.graph.push(said)),
        // Which way a tree's edges point is not known.
        None => (said == Graph::Free || has_tree != (said == Graph::Directed)).then_some(()),
    }
}
