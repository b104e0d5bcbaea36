//! Compiles solutions and their helpers.
