//! Draws small trees in ASCII, which keeps its width on Chinese terminals too.

use support::text;

const MAX_NODES: usize = 31;
const MAX_COLUMNS: usize = 72;

/// A level order with its links. The children of node `k` are the slots `2k + 1` and `2k + 2`.
pub(super) struct Tree<'a> {
    slots: &'a [Option<i32>],
    /// The slot of each node.
    nodes: Vec<usize>,
}

impl<'a> Tree<'a> {
    pub(super) fn new(slots: &'a [Option<i32>]) -> Self {
        Self { slots, nodes: (0..slots.len()).filter(|&slot| slots[slot].is_some()).collect() }
    }

    pub(super) fn value(&self, slot: usize) -> Option<i32> {
        *self.slots.get(slot)?
    }

    /// The way from the root.
    pub(super) fn turns_to(&self, mut slot: usize) -> Vec<&'static str> {
        let mut turns = Vec::new();
        while slot > 0 {
            turns.push(["left", "right"][(slot - 1) % 2]);
            slot = self.nodes[(slot - 1) / 2];
        }
        turns.reverse();
        turns
    }
}

/// The two trees under their headings, side by side if they fit, with `marked` in brackets.
pub(super) fn both(expected: &Tree, found: &Tree, marked: usize) -> Option<String> {
    let (left, right) = (lines("expected", expected, marked)?, lines("found", found, marked)?);
    let gap = width(&left) + 6;
    if gap + width(&right) > MAX_COLUMNS {
        return Some(format!("{}\n\n{}", left.join("\n"), right.join("\n")));
    }
    let row = |lines: &[String], index: usize| lines.get(index).cloned().unwrap_or_default();
    let rows = (0..left.len().max(right.len()))
        .map(|index| text::pad(&row(&left, index), gap) + &row(&right, index));
    Some(rows.map(|row| row.trim_end().to_owned()).collect::<Vec<_>>().join("\n"))
}

fn width(lines: &[String]) -> usize {
    lines.iter().map(String::len).max().unwrap_or(0)
}

fn lines(heading: &str, tree: &Tree, marked: usize) -> Option<Vec<String>> {
    if tree.nodes.len() > MAX_NODES {
        return None;
    }
    let mut canvas = Canvas { tree, marked, rows: vec![heading.to_owned()], column: 0 };
    canvas.subtree(0, 1);
    (width(&canvas.rows) <= MAX_COLUMNS).then_some(canvas.rows)
}

/// Each node has columns of its own, in left-to-right order, so every row only grows rightwards.
struct Canvas<'a> {
    tree: &'a Tree<'a>,
    marked: usize,
    rows: Vec<String>,
    column: usize,
}

impl Canvas<'_> {
    /// Returns the column of the subtree's root, if anything is drawn.
    fn subtree(&mut self, slot: usize, row: usize) -> Option<usize> {
        let label = match (self.tree.value(slot), slot == self.marked) {
            (None, false) => return None,
            (None, true) => "[#]".to_owned(),
            (Some(value), false) => value.to_string(),
            (Some(value), true) => format!("[{value}]"),
        };
        let node = self.tree.nodes.binary_search(&slot).ok();
        if let Some(child) = node.and_then(|node| self.subtree(2 * node + 1, row + 2)) {
            self.column = self.column.max(child + 2);
            self.put(row + 1, child + 1, "/");
            self.put(row, child + 2, &"_".repeat(self.column - child - 2));
        }
        let (start, end) = (self.column, self.column + label.len());
        self.put(row, start, &label);
        self.column = end + 1;
        if let Some(child) = node.and_then(|node| self.subtree(2 * node + 2, row + 2)) {
            self.put(row, end, &"_".repeat(child - 1 - end));
            self.put(row + 1, child - 1, "\\");
        }
        Some(start + label.len() / 2)
    }

    fn put(&mut self, row: usize, column: usize, piece: &str) {
        self.rows.resize(self.rows.len().max(row + 1), String::new());
        self.rows[row] = text::pad(&self.rows[row], column) + piece;
    }
}
