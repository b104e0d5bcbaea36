//! The system clipboard.
