//! Bundles a solution and proves the bundle.
