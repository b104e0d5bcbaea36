//! Takes an input of many cases apart.

use std::ops::Range;

use super::model::ROOT;
use super::value::Value;
use super::{Description, analyse};

/// The cases of one input.
pub struct Cases<'a> {
    description: &'a Description,
    values: Vec<Value>,
    /// The description calls them `cases`. Lines that go on `until` an end may be one case's items.
    pub are_declared: bool,
}

impl Description {
    /// `None` if `input` is not valid, or has no cases. What `repeat` repeats are not cases, since
    /// an operation depends on those before it.
    pub fn cases(&self, input: &[u8]) -> Option<Cases<'_>> {
        let list = &self.model.nodes[analyse::cases(&self.model)?];
        let text = self.model.source.get(list.span.start..)?.to_lowercase();
        let are_declared = text.starts_with("cases");
        if !are_declared && !text.starts_with("until") {
            return None;
        }
        let values = self.read(input, true).ok()?.items().last()?.items().to_vec();
        Some(Cases { description: self, values, are_declared })
    }

    /// One input with all the cases of `inputs`, if that is valid.
    pub(crate) fn joined(&self, inputs: &[Vec<u8>]) -> Option<Vec<u8>> {
        let mut parts = inputs.iter().map(|input| self.cases(input));
        let mut all = parts.next()??;
        for part in parts {
            all.values.extend(part?.values);
        }
        all.only(0..all.count())
    }
}

impl Cases<'_> {
    pub fn count(&self) -> usize {
        self.values.len()
    }

    /// An input with only these cases, if that is valid.
    pub fn only(&self, range: Range<usize>) -> Option<Vec<u8>> {
        let counts = self.description.model.nodes[ROOT].fields().len() - 1;
        let mut fields = vec![Value::Number(range.len() as i128); counts];
        fields.push(Value::Items(self.values.get(range)?.to_vec()));
        let input = self.description.write(&Value::Items(fields));
        self.description.validate(&input).is_ok().then_some(input)
    }
}
