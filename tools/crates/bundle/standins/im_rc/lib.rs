//! Stands in for the two names of im-rc that editors import when std's are meant.

pub use std::collections::{HashMap, HashSet};
