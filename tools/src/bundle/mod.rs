//! Turns a solution into one file that a judge compiles.
