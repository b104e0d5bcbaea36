//! The literals of core-code tests.
