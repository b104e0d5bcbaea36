//! Finds the first place where an output differs from the answer.
