//! Builds puzzles and judges them on their tests.
