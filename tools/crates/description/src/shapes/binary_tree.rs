//! `bintree` and `bst`. A literal holds one in level order with gaps, and a description as values
//! from left to right with a rank each, so it is checked and shrunk as two lists. Nothing recurses.

use std::collections::VecDeque;

use crate::expr::Expr;
use crate::generate::Generator;
use crate::generate::arrangement::Arrangement;
use crate::generate::spine::Shape;
use crate::model::{Bounds, Form, Id, List, NodeKind, Order, Part, Record, Sequence};
use crate::parse::modifiers::Modifier;
use crate::parse::values::{INTEGER, Typed};
use crate::parse::{Parsed, Parser};
use crate::value::Value;

impl Parser {
    pub(crate) fn binary_tree(&mut self, search: bool, example: &str) -> Parsed<(NodeKind, Typed)> {
        let values = self.begin()?;
        let count = self.length()?;
        self.expect(",", example)?;
        let order = search.then_some(Order::Ascending);
        let list = List {
            item: self.value()?,
            sequence: Sequence { distinct: search, order },
            ..List::default()
        };
        self.finish_list(values, list, count);
        let ranks = self.begin()?;
        let item = self.leaf(INTEGER, (Bounds::new(0, 1 << 30), String::new()))?;
        self.model.nodes[item].part = Part::Rank;
        let count = (Bounds::exactly(Expr::Slot(values)), String::new());
        self.finish_list(ranks, List { item, ..List::default() }, count);
        let form = Form::BinaryTree { complete: false };
        Ok((NodeKind::Record(Record { fields: vec![values, ranks], form }), Typed::default()))
    }

    pub(crate) fn apply_to_binary_tree(&mut self, id: Id, modifier: &Modifier) -> bool {
        let NodeKind::Record(record) = &mut self.model.nodes[id].kind else { return false };
        let values = record.fields[0];
        match modifier.word {
            "complete" => record.form = Form::BinaryTree { complete: true },
            "distinct" | "unique" => return self.apply_to_list(values, modifier),
            _ => return false,
        }
        true
    }
}

impl Generator<'_> {
    /// Now and then, the ranks of a complete tree in place of random ones.
    pub(crate) fn balanced_ranks(&mut self, list: &List, count: usize) -> Option<Vec<Value>> {
        let is_wanted = self.model.nodes[list.item].part == Part::Rank
            && self
                .plan
                .shape
                .map_or_else(|| self.random.one_in(6), |shape| shape == Shape::Binary);
        is_wanted.then(|| complete(count).into_iter().map(Value::Number).collect())
    }

    /// Now and then, what makes the values of a binary tree a search tree, or nearly one.
    pub(crate) fn searchable(&mut self, list: Id) -> Option<Arrangement> {
        use Arrangement::{Ascending, NearlySorted};
        let form = self.model.nodes[self.model.nodes[list].parent?].form()?;
        let is_open = matches!(form, Form::BinaryTree { .. }) && self.plan.arrangement.is_none();
        (is_open && self.random.one_in(2))
            .then(|| self.random.among(&[Ascending, NearlySorted, NearlySorted, NearlySorted]))
    }
}

/// The left and right child of each node.
type Children = Vec<[Option<usize>; 2]>;

/// The nodes under `root` from left to right, each with its depth.
fn in_order(children: &Children, root: Option<usize>) -> Vec<(usize, i128)> {
    let (mut order, mut above) = (Vec::new(), Vec::new());
    let mut next = root.map(|root| (root, 0));
    loop {
        while let Some((node, depth)) = next {
            above.push((node, depth));
            next = children[node][0].map(|left| (left, depth + 1));
        }
        let Some((node, depth)) = above.pop() else { return order };
        order.push((node, depth));
        next = children[node][1].map(|right| (right, depth + 1));
    }
}

/// The ranks that make a complete tree.
pub(crate) fn complete(count: usize) -> Vec<i128> {
    let child = |index: usize| (index < count).then_some(index);
    let children = (0..count).map(|node| [child(2 * node + 1), child(2 * node + 2)]).collect();
    in_order(&children, child(0)).into_iter().map(|(_, depth)| depth).collect()
}

/// Each value with its rank.
pub(crate) fn from_levels(slots: &[Option<i32>]) -> Vec<(i32, i128)> {
    let values: Vec<i32> = slots.iter().flatten().copied().collect();
    let mut children = vec![[None; 2]; values.len()];
    let filled = slots.iter().enumerate().filter(|(_, slot)| slot.is_some());
    for (node, (index, _)) in filled.enumerate().skip(1) {
        children[(index - 1) / 2][(index - 1) % 2] = Some(node);
    }
    let order = in_order(&children, (!values.is_empty()).then_some(0));
    order.into_iter().map(|(node, depth)| (values[node], depth)).collect()
}

pub(crate) fn to_levels(values: &[i32], ranks: &[i128]) -> Vec<Option<i32>> {
    let mut children: Children = vec![[None; 2]; values.len()];
    let mut right_edge: Vec<usize> = Vec::new();
    for node in 0..values.len() {
        while let Some(below) = right_edge.pop_if(|top| ranks[*top] > ranks[node]) {
            children[node][0] = Some(below);
        }
        if let Some(&parent) = right_edge.last() {
            children[parent][1] = Some(node);
        }
        right_edge.push(node);
    }
    let (mut slots, mut queue) = (Vec::new(), VecDeque::from([right_edge.first().copied()]));
    while let Some(slot) = queue.pop_front() {
        slots.push(slot.map(|node| values[node]));
        queue.extend(slot.into_iter().flat_map(|node| children[node]));
    }
    while slots.pop_if(|slot| slot.is_none()).is_some() {}
    slots
}
