//! Reads statements, archives and packages into drafts.
