//! Compares what a core-code method returned with the answer.

mod calls;
mod difference;
mod draw;
#[cfg(test)]
mod tests;

pub use difference::Difference;

use crate::comparison::Comparison;
use support::diagnostic::Fault;
use syntax::core_code::{Signature, literal};

impl Comparison {
    /// Compares as values. `any_order` frees the outermost level only. A fault is the answer's.
    pub fn returned(
        &self,
        signature: &Signature,
        result: &[u8],
        answer: &[u8],
    ) -> Result<Option<Difference>, Fault> {
        let expected = signature.read_answer(answer)?;
        let find = |found, expected, any_order| {
            difference::find(found, expected, &signature.result, self, any_order)
        };
        Ok(match literal::parse_value(result, "result", &signature.result) {
            Ok(found) => {
                let difference = find(found, expected, self.any_order.lines);
                let in_any_order = || {
                    let found = literal::parse_value(result, "result", &signature.result).ok()?;
                    Some(find(found, signature.read_answer(answer).ok()?, true).is_none())
                };
                difference
                    .map(|it| Difference { is_permutation: in_any_order() == Some(true), ..it })
            }
            Err(_) => Some(Difference::of_texts(result, answer)),
        })
    }
}
