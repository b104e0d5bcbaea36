//! The repository's own puzzles, for `init --examples`.
//!
//! They are a packed copy: the package cannot reach `problems/`, and reading that folder when the
//! tool is built would build it again after every edit to a solution. `tests/examples.rs` renews it.

use std::collections::BTreeMap;

use anyhow::Result;
use flate2::read::GzDecoder;

/// Each file's text, by its path from the workspace's root.
pub(crate) fn files() -> Result<BTreeMap<String, String>> {
    let packed = GzDecoder::new(&include_bytes!("examples.json.gz")[..]);
    Ok(serde_json::from_str(&std::io::read_to_string(packed)?)?)
}
