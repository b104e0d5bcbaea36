//! Decides verdicts.
