//! Writes new puzzles into a workspace.
