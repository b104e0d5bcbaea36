//! What `import` prints.
