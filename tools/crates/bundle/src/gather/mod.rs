//! Finds the source of a solution's modules and crates, and joins the files of each crate.

mod conditions;
mod modules;
mod notices;
mod sources;
mod supply;

pub(crate) use conditions::is_the_compilers;
pub use sources::Sources;
pub(crate) use sources::{Origin, line_breaks, without_docs};
pub(crate) use supply::{Crate, Key, Offer, Supply};
