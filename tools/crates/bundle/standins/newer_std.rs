//! What an old standard library lacks. Its files make one module, which programs import whole.

include!("as_today.rs");
include!("rewrites.rs");
include!("threads.rs");
include!("newer_std/collections.rs");
include!("newer_std/iterators.rs");
include!("newer_std/numbers.rs");
include!("newer_std/probes.rs");
include!("newer_std/slices.rs");
include!("newer_std/values.rs");
