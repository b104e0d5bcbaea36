//! Where the answer holds still while a number grows and then steps, bisects to the step.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::change::{replace, values_of};
use super::{Stock, Worth};
use crate::model::{Id, Model, NodeKind, Role};
use crate::random::Random;
use crate::value::Value;

/// A number is given up once so many searches found no step in it.
const MAX_MISSES: usize = 4;

pub(super) struct Steps {
    /// The numbers to search in, by turns, each with its searches and its misses so far.
    numbers: VecDeque<(Id, usize, usize)>,
    /// The questions that went into steps.
    spent: usize,
    /// They get one question in this many.
    share: usize,
}

impl Steps {
    pub(super) fn new(model: &Model) -> Self {
        let mut numbers = model.free(&[Role::Scalar, Role::Item]);
        let facts = |id: Id| &model.nodes[id].facts;
        numbers.retain(|&id| {
            matches!(model.nodes[id].kind, NodeKind::Number { .. })
                && facts(id).hull.1 - facts(id).hull.0 >= 16
        });
        numbers.sort_by_key(|&id| (facts(id).role == Role::Item, Reverse(facts(id).hull.1)));
        // With only a few numbers for an input, there is little else to vary.
        let share = if model.free(&[Role::Size]).is_empty() { 2 } else { 4 };
        Self { numbers: numbers.into_iter().map(|id| (id, 0, 0)).collect(), spent: 0, share }
    }

    pub(super) fn is_due(&self, questions: usize) -> bool {
        !self.numbers.is_empty() && self.spent * self.share < questions
    }

    pub(super) fn find_one(&mut self, stock: &mut Stock, random: &mut Random) {
        let Some((id, searches, misses)) = self.numbers.pop_front() else { return };
        let before = stock.questions;
        let step = stock.step(id, searches.is_multiple_of(2), random);
        self.spent += (stock.questions - before).max(1);
        for side in step.into_iter().flatten() {
            if stock.cases[side].worth != Worth::Known {
                stock.cases[side].worth = Worth::Step;
            }
        }
        let misses = misses + usize::from(step.is_none());
        self.numbers.extend((misses < MAX_MISSES).then_some((id, searches + 1, misses)));
    }
}

impl Stock<'_> {
    /// Two cases, one apart in a value of `id`, at the end of a stretch with one answer.
    fn step(&mut self, id: Id, near_top: bool, random: &mut Random) -> Option<[usize; 2]> {
        let (model, whole) = (self.model(), self.cases[self.parent(random)?].value.clone());
        let (values, (low, high)) = (values_of(model, id, &whole), model.nodes[id].facts.hull);
        let nth = random.below(values.len());
        let own = values.get(nth)?.number()?;
        let mut near =
            if near_top { random.between((high - (high - low) / 4, high - 1)) } else { own };
        let mut at = |number| {
            let mut whole = whole.clone();
            replace(model, &mut whole, (id, nth), Value::Number(number));
            self.add(&whole, Worth::Probe).map(|place| (place, self.cases[place].answer.clone()))
        };
        let (mut inside, answer) = at(near)?;
        if at(near + 1)?.1 != answer {
            return None;
        }
        let differing = |end| Some((end, at(end).filter(|(_, other)| *other != answer)?.0));
        let (mut far, mut outside) = [high, low].into_iter().find_map(differing)?;
        while (far - near).abs() > 1 {
            let middle = between(near, far);
            match at(middle)? {
                (place, other) if other == answer => (near, inside) = (middle, place),
                (place, _) => (far, outside) = (middle, place),
            }
        }
        Some([inside, outside])
    }
}

/// Where to bisect. Of two numbers far apart in size it goes by digits, since a step may be small.
fn between(near: i128, far: i128) -> i128 {
    let (low, high) = (near.min(far), near.max(far));
    match low >= 0 && high / 16 > low {
        true => low.max(1) << ((high.ilog2() - low.max(1).ilog2()) / 2),
        false => low + (high - low) / 2,
    }
}
