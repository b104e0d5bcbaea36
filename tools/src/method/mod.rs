//! Drives core-code solutions: a method, not a program.
