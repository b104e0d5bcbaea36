//! What any part may need: text, files, units, located errors, progress and the clipboard.
//!
//! It knows nothing of puzzles. Files are written whole or not at all, and reads have a size limit.

pub mod clipboard;
pub mod command;
pub mod diagnostic;
pub mod files;
pub mod progress;
pub mod text;
pub mod units;
