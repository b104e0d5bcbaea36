//! Runs a program under limits, and finds where its output differs from an answer.
//!
//! It reports measurements and differences. Turning them into a verdict belongs to `check`.

pub mod compare;
pub mod comparison;
pub mod process;
