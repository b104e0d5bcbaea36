//! Makes the same kind of test at a smaller size.

use super::Description;
use super::generate::{plan::Plan, suite};
use super::model::{Id, Role};

/// A size below this says nothing about how time grows.
const MIN_SCALED: i128 = 16;

/// A generated test at a fraction of its size.
pub struct Scaled {
    pub input: Vec<u8>,
    /// The largest size, such as `n` or `len(s)`.
    pub name: String,
    pub size: i128,
}

impl Description {
    /// An input like the generated test `name`, with its large sizes divided by `divisor`.
    pub fn scaled(&self, name: &str, seed: u64, divisor: u32) -> Option<Scaled> {
        let plan = suite::plan_named(&self.model, seed, name)?;
        let full = self.made(&plan).ok()?.firsts;
        let large = |role| -> Vec<Id> {
            let lone = self.model.lone(&[role]).into_iter();
            lone.filter(|&id| full[id].is_some_and(|size| size >= MIN_SCALED)).collect()
        };
        let mut by_role = [Role::Size, Role::Cases, Role::Scalar].into_iter().map(large);
        let sizes = by_role.find(|sizes| !sizes.is_empty())?;
        let main = *sizes.iter().rev().max_by_key(|&&id| full[id])?;
        let divided = |&id: &Id| (id, full[id].unwrap_or(0) / i128::from(divisor.max(1)));
        let plan = sizes.iter().map(divided).fold(plan, Plan::pinned_at);
        let made = self.made(&plan).ok()?;
        let node = &self.model.nodes[main];
        let name = match (&node.name, node.has_length()) {
            (Some(name), false) => name.clone(),
            (Some(name), true) => format!("len({name})"),
            (None, _) => "the size".to_owned(),
        };
        Some(Scaled { input: made.text, name, size: made.firsts[main]? })
    }
}
