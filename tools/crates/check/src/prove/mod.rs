//! Proves a bundle: it must compile, pass the puzzle's tests, and do what its source does.
//!
//! What goes into the file is `bundle`'s business, and where the file goes is the caller's.

mod build;
mod compiler;
mod destination;
mod forecast;
mod install;
mod job;
mod plans;
mod survey;
mod trial;
mod twins;

pub use build::Compiled;
pub use destination::save;
pub(crate) use forecast::Forecast;
pub use install::{install, lacks_compiler, may_offer_install, stop_offering_install};
pub use job::{Job, Refusal};
pub use trial::Proof;
pub use twins::Difference;
