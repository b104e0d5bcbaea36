//! Practice contests.
