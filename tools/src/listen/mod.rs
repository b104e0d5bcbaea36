//! Receives problems from Competitive Companion.
