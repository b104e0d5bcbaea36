//! What `contest` prints.
