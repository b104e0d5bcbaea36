//! Finds the first place where an output differs from the answer.
//!
//! Both sides are streamed as bytes, so neither has to fit in memory or be valid UTF-8.
//! A difference comes back as a [`Mismatch`]; `Err` means only that reading failed.
//! A byte-order mark and the style of line endings never count. Wording belongs to `report`.

mod excerpt;
mod number;
mod stream;
#[cfg(test)]
mod tests;
mod walk;

use std::fs::File;
use std::io;
use std::path::Path;

pub use excerpt::{Excerpt, Spot};
use stream::Stream;
use walk::{Cause, Difference};

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Mode {
    /// Ignore blanks at line ends, and final empty lines
    #[default]
    Lines,
    /// Ignore all differences in blanks and line breaks
    Tokens,
    /// Every blank counts
    Exact,
}

/// With both set, either is enough.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance {
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
}

impl Tolerance {
    /// `both` stands in for whichever of the two is not given.
    pub fn new(both: Option<f64>, absolute: Option<f64>, relative: Option<f64>) -> Self {
        Self { absolute: absolute.or(both), relative: relative.or(both) }
    }

    pub fn is_set(&self) -> bool {
        self.absolute.is_some() || self.relative.is_some()
    }

    #[inline(always)]
    fn allowed(&self, expected: f64) -> f64 {
        self.absolute.unwrap_or(0.0).max(self.relative.unwrap_or(0.0) * expected.abs())
    }

    /// Whether a float this large is too coarse to tell if an integer is close enough.
    #[inline(always)]
    fn needs_integers(&self, expected: f64) -> bool {
        expected.abs() > 1e15 && self.allowed(expected) < expected.abs() * 1e-13
    }

    fn accepts_integer(&self, found: i128, expected: i128) -> bool {
        found.abs_diff(expected) as f64 <= self.allowed(expected as f64)
    }

    #[inline(always)]
    pub fn accepts(&self, found: f64, expected: f64) -> bool {
        let allowed = self.allowed(expected);
        // Decimals are rounded as they are read: 0.13 - 0.12 comes out just above 0.01.
        let rounding = (f64::EPSILON * (expected.abs() + allowed)).min(allowed);
        expected.is_finite() && (found - expected).abs() <= allowed + rounding
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub mode: Mode,
    pub ignore_case: bool,
    pub tolerance: Tolerance,
}

#[derive(Clone, Debug)]
pub struct Mismatch {
    pub excerpt: Excerpt,
    /// The least lenient comparison that accepts the whole output, when it fails only by
    /// blanks, case or a last digit.
    pub accepted_by: Option<Comparison>,
    pub only_blanks: bool,
}

impl Comparison {
    pub fn accepts(&self, output: &Path, answer: &Path) -> io::Result<bool> {
        Ok(self.first_difference(output, answer)?.is_none())
    }

    pub fn mismatch(&self, output: &Path, answer: &Path) -> io::Result<Option<Mismatch>> {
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

    fn first_difference(&self, output: &Path, answer: &Path) -> io::Result<Option<Difference>> {
        let (mut output, mut answer) = (File::open(output)?, File::open(answer)?);
        walk::first_difference(self, &mut Stream::new(&mut output)?, &mut Stream::new(&mut answer)?)
    }

    fn relaxed(self, cause: Cause) -> Option<Self> {
        match cause {
            Cause::Blanks if self.mode == Mode::Exact => Some(Self { mode: Mode::Lines, ..self }),
            Cause::Blanks if self.mode == Mode::Lines => Some(Self { mode: Mode::Tokens, ..self }),
            Cause::Case if !self.ignore_case => Some(Self { ignore_case: true, ..self }),
            Cause::LastDigit(unit) if !self.tolerance.is_set() => {
                Some(Self { tolerance: Tolerance::new(Some(unit), None, None), ..self })
            }
            _ => None,
        }
    }
}
