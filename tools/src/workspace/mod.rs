//! Puzzles, tests and settings on disk.
