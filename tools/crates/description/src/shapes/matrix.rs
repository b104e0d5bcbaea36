//! A matrix, which is a list of rows: `symmetric` and `diagonal`.

use crate::expr::{Expr, Op};
use crate::model::{Bounds, Id, List, Model, Node, NodeKind, Sequence, Structure};
use crate::parse::Parser;
use crate::parse::modifiers::Modifier;
use crate::read::Problem;
use crate::value::Value;

impl Parser {
    pub(crate) fn apply_to_matrix(&mut self, id: Id, modifier: &Modifier) -> bool {
        let row = self.model.item(id);
        let cell = self.model.item(row);
        let is_plain = |id: Id| {
            self.model.nodes[id].list().is_some_and(|list| {
                matches!(list.structure, Structure::Plain) && list.sequence == Sequence::default()
            })
        };
        let is_placed =
            |node: &Node| node.bounds.slots().iter().any(|&slot| slot == id || slot == row);
        let cells = &self.model.nodes[cell..self.model.nodes[cell].end];
        if !is_plain(id) || !is_plain(row) || cells.iter().any(is_placed) {
            return false;
        }
        if let (NodeKind::List(list), "symmetric") = (&mut self.model.nodes[id].kind, modifier.word)
        {
            list.symmetric = true;
            return true;
        }
        let cell = &mut self.model.nodes[cell];
        let (NodeKind::Number { decimals, .. }, Some(value)) = (&cell.kind, &modifier.number)
        else {
            return false;
        };
        let is_diagonal = Expr::Position(id).with(Op::Equal, Expr::Position(row));
        let value = value.with(Op::Mul, 10i128.pow(*decimals));
        let either = |bound: &Expr| {
            bound.with(Op::Add, value.with(Op::Sub, bound).with(Op::Mul, &is_diagonal))
        };
        cell.bounds = Bounds::new(either(&cell.bounds.low), either(&cell.bounds.high));
        cell.bounds_text += ", or as `diagonal` says on the diagonal";
        true
    }
}

impl List {
    pub(crate) fn square_need(&self, model: &Model, height: &Expr) -> (Expr, &'static str) {
        let width = &model.nodes[self.item].bounds;
        let is_square = width.is_exact() && width.high == *height;
        (i128::from(is_square).into(), "a symmetric matrix needs one size for its rows and columns")
    }

    pub(crate) fn asymmetry(rows: &[Value]) -> Option<Problem> {
        let differ = |row: usize, column: usize| {
            let (one, other) = (&rows[row], &rows[column]);
            one.items().get(column) != other.items().get(row)
                || one.text().get(column) != other.text().get(row)
        };
        let mut below = (0..rows.len()).flat_map(|row| (0..row).map(move |column| (row, column)));
        let (row, column) = below.find(|&(row, column)| differ(row, column))?;
        Problem::between(row, "must be symmetric with", column)
    }

    /// Makes square `rows` symmetric. Of two cells it keeps the upper one, or else the lesser.
    pub(crate) fn mirror(rows: &mut [Value], keeps_lesser: bool) {
        fn copy<T: Clone + Ord>(upper: Option<&mut T>, lower: Option<&mut T>, keeps_lesser: bool) {
            match upper.zip(lower) {
                Some((upper, lower)) if keeps_lesser && *lower < *upper => upper.clone_from(lower),
                Some((upper, lower)) => lower.clone_from(upper),
                None => {}
            }
        }
        for row in 0..rows.len() {
            let (above, rest) = rows.split_at_mut(row);
            for (column, upper) in above.iter_mut().enumerate() {
                match (upper, &mut rest[0]) {
                    (Value::Items(a), Value::Items(b)) => {
                        copy(a.get_mut(row), b.get_mut(column), keeps_lesser)
                    }
                    (Value::Text(a), Value::Text(b)) => {
                        copy(a.get_mut(row), b.get_mut(column), keeps_lesser)
                    }
                    _ => {}
                }
            }
        }
    }
}
