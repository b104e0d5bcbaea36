//! Finds the first place where an output differs from the answer.
//!
//! Both sides are streamed as bytes, so neither has to be valid UTF-8, or to fit in memory
//! unless it must be sorted.
//! A difference comes back as a [`Mismatch`]; `Err` means only that reading failed.
//! A byte-order mark and the style of line endings never count. Wording belongs to `report`.

mod decimal;
mod excerpt;
mod fractions;
mod number;
mod order;
pub mod returned;
mod stream;
#[cfg(test)]
mod tests;
mod walk;

use std::path::Path;
use std::{fs, io};

use crate::comparison::{AnyOrder, Comparison, Mode, Tolerance};
pub use excerpt::{Excerpt, Spot};
use stream::Side;
use walk::{Cause, Difference};

/// Longer outputs are not sorted only for the sake of a hint.
const MAX_SORTED_FOR_A_HINT: u64 = 1 << 20;

#[derive(Clone, Debug)]
pub struct Mismatch {
    /// Where the order is free, this is of the two sides once sorted.
    pub excerpt: Excerpt,
    /// The least lenient comparison that accepts the whole output, when it fails only by
    /// blanks, case, a last digit or its order.
    pub accepted_by: Option<Comparison>,
    pub only_blanks: bool,
}

impl Comparison {
    /// Whether the two agree in the order in which they stand.
    pub fn accepts(&self, output: &Path, answer: &Path) -> io::Result<bool> {
        Ok(self.first_difference(Side::File(output), Side::File(answer))?.is_none())
    }

    pub fn mismatch(&self, output: &Path, answer: &Path) -> io::Result<Option<Mismatch>> {
        let mut mismatch = match self.any_order.name() {
            None => self.mismatch_in_order(Side::File(output), Side::File(answer))?,
            Some(_) => {
                let [found, expected] = order::sorted(self, &fs::read(output)?, &fs::read(answer)?);
                self.mismatch_in_order(Side::Bytes(&found), Side::Bytes(&expected))?
            }
        };
        if let Some(mismatch) = mismatch.as_mut().filter(|it| it.accepted_by.is_none()) {
            mismatch.accepted_by = self.with_freer_order(output, answer)?;
        }
        Ok(mismatch)
    }

    fn mismatch_in_order(&self, output: Side, answer: Side) -> io::Result<Option<Mismatch>> {
        let Some(first) = self.first_difference(output, answer)? else { return Ok(None) };
        let excerpt = Excerpt::read(self, output, answer, &first)?;
        let mut lenient = *self;
        let mut difference = Some(first);
        while let Some(relaxed) = difference.as_ref().and_then(|at| lenient.relaxed(at.cause)) {
            lenient = relaxed;
            difference = lenient.first_difference(output, answer)?;
        }
        let accepted_by = difference.is_none().then_some(lenient);
        let only_blanks = accepted_by.is_some_and(|it| *self == Self { mode: self.mode, ..it });
        Ok(Some(Mismatch { excerpt, accepted_by, only_blanks }))
    }

    /// The comparison that accepts an output which is the answer in another order.
    fn with_freer_order(&self, output: &Path, answer: &Path) -> io::Result<Option<Self>> {
        if fs::metadata(output)?.len().max(fs::metadata(answer)?.len()) > MAX_SORTED_FOR_A_HINT {
            return Ok(None);
        }
        let (output, answer) = (fs::read(output)?, fs::read(answer)?);
        if !order::may_be_permutation(self, &output, &answer) {
            return Ok(None);
        }
        for any_order in [AnyOrder::LINES, AnyOrder::WORDS, AnyOrder::BOTH] {
            let freer = Self { any_order, ..*self };
            let [found, expected] = order::sorted(&freer, &output, &answer);
            if freer.first_difference(Side::Bytes(&found), Side::Bytes(&expected))?.is_none() {
                return Ok(Some(freer));
            }
        }
        Ok(None)
    }

    fn first_difference(&self, output: Side, answer: Side) -> io::Result<Option<Difference>> {
        walk::first_difference(self, &mut output.stream()?, &mut answer.stream()?)
    }

    fn relaxed(self, cause: Cause) -> Option<Self> {
        match cause {
            Cause::Blanks if self.mode.is_exact() => Some(Self { mode: Mode::Lines, ..self }),
            Cause::Blanks if self.mode != Mode::Tokens => Some(Self { mode: Mode::Tokens, ..self }),
            Cause::Case if !self.ignore_case => Some(Self { ignore_case: true, ..self }),
            Cause::LastDigit(unit) if !self.tolerance.is_set() => {
                Some(Self { tolerance: Tolerance::new(Some(unit), None, None), ..self })
            }
            _ => None,
        }
    }
}
