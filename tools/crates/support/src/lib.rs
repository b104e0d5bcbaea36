//! What any part may need: text, files, units, located errors, progress and the clipboard.

pub mod clipboard;
pub mod command;
pub mod diagnostic;
pub mod files;
pub mod progress;
pub mod text;
pub mod units;
