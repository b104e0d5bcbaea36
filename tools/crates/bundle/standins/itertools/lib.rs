//! Stands in for itertools 0.14. Its files make one module, so that they need no imports.

include!("methods.rs");
include!("functions.rs");
include!("adaptors.rs");
include!("combinatorics.rs");
include!("enums.rs");
include!("formatting.rs");
include!("grouping.rs");
include!("grouping_map.rs");
include!("lookahead.rs");
include!("merging.rs");
include!("tuples.rs");
