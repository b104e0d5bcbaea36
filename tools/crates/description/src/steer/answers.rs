//! Tells a usual answer from one that took work.
//!
//! An answer is usual if many inputs have it, like `-1`, or if it repeats the same part of many
//! inputs, like `n` or the sum of a list. Either way a wrong solution gets it right too.

use std::collections::{BTreeMap, BTreeSet};

use xxhash_rust::xxh64::xxh64;

use crate::model::{Id, Model, ROOT};
use crate::shrink::walk;
use crate::value::Value;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum AnswerClass {
    /// The hash of its different lines.
    Lines(u64),
    Least(Id),
    Most(Id),
    Sum(Id),
}

/// All that one answer is of.
pub(super) struct AnswerClasses(Vec<AnswerClass>);

impl AnswerClasses {
    pub(super) fn of(model: &Model, input: &Value, answer: &[u8]) -> Self {
        let lines = answer.trim_ascii().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
        let lines: BTreeSet<&[u8]> = lines.collect();
        let mut kinds =
            vec![AnswerClass::Lines(lines.iter().fold(0, |hash, line| xxh64(line, hash)))];
        let number = str::from_utf8(answer).ok().and_then(|it| it.trim().parse::<i128>().ok());
        let Some(answer) = number else { return Self(kinds) };
        let mut summaries = BTreeMap::<Id, [i128; 3]>::new();
        walk(model, ROOT, input, &mut |id, value| {
            let number = match value {
                Value::Number(number) => *number,
                Value::Text(text) => text.len() as i128,
                _ => return,
            };
            let [least, most, sum] = summaries.entry(id).or_insert([number, number, 0]);
            (*least, *most, *sum) =
                (number.min(*least), number.max(*most), number.saturating_add(*sum));
        });
        for (id, summary) in summaries {
            let all = summary.into_iter().zip([
                AnswerClass::Least(id),
                AnswerClass::Most(id),
                AnswerClass::Sum(id),
            ]);
            kinds.extend(all.filter(|&(number, _)| number == answer).map(|(_, kind)| kind));
        }
        Self(kinds)
    }
}

/// How many cases have each kind of answer. A case counts by its size, since very short ones have
/// few answers anyway.
#[derive(Default)]
pub(super) struct Tally {
    weights: BTreeMap<AnswerClass, usize>,
    total: usize,
}

impl Tally {
    pub(super) fn add(&mut self, kinds: &AnswerClasses, weight: usize) {
        kinds.0.iter().for_each(|&kind| *self.weights.entry(kind).or_default() += weight);
        self.total += weight;
    }

    /// Of kinds that were added.
    pub(super) fn commonest(&self, kinds: &AnswerClasses) -> AnswerClass {
        let commonest = kinds.0.iter().rev().max_by_key(|kind| self.weights[kind]);
        *commonest.expect("every answer has lines")
    }

    /// The share of the commonest, leaving out the case that was added with `own` weight.
    pub(super) fn eighths(&self, kinds: &AnswerClasses, own: usize) -> usize {
        8 * (self.weights[&self.commonest(kinds)] - own) / self.total
    }
}
