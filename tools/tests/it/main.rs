//! Tests that drive the real binary. They are one program, so that it is linked once.

// Nothing is reachable from outside a test program.
#![allow(unreachable_pub)]

mod archives;
mod builds;
mod bundle;
mod bundle_compilers;
mod bundle_crates;
mod bundle_programs;
mod bundle_proof;
mod check;
mod common;
mod compare;
mod contest;
mod core_code;
mod core_code_puzzles;
mod crate_standins;
mod exam;
mod examples;
mod finding_bugs;
mod import;
mod judgement;
mod layout;
mod listen;
mod manual;
mod names;
mod new;
mod no_reference;
mod reader;
mod recipes;
mod releases;
mod rough;
mod runner;
mod slips;
mod standins;
mod stress;
mod systems;

// The macros of the stand-in for proconio look for these in the crate's root.
use reader::proconio::{AnyKind, Kind};
