//! What `bundle` prints.
