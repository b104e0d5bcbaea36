//! The input description.
