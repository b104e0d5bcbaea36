//! Finds what a bundle takes from a standard library that is newer than the judge's.
//!
//! Only a type checker can tell `Option::insert` from `Vec::insert`. Without the judge's own
//! compiler, Clippy is the one at hand, and it knows when each item came.

use std::ops::Range;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use super::compiler;
use bundle::{Bundle, IN_MAIN};
use puzzle::judges::Profile;
use support::diagnostic::Diagnostic;
use support::files;

const LINT: &str = "clippy::incompatible_msrv";

/// `source` holds `bundle`, in a folder of its own. Where Clippy is missing, nothing is found.
pub(super) fn find(
    source: &Path,
    bundle: &Bundle,
    judge: &Profile,
    edition: u32,
) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    let said = ask_clippy(source, judge, edition).unwrap_or_default();
    let lints = compiler::messages(&said).filter(|message| message["code"]["code"] == LINT);
    let mut lints = lints.peekable();
    if lints.peek().is_none() {
        return found;
    }
    let (supplied, mut seen) = (bundle.trait_members(), Vec::new());
    for (bytes, since, is_constant) in lints.filter_map(|lint| read(&lint)) {
        let Some(name) = bundle.text.get(bytes.clone()).map(item_name) else { continue };
        let Some(mut diagnostic) = bundle.diagnose(bytes, "") else { continue };
        if seen.contains(&(name, is_constant)) {
            continue;
        }
        seen.push((name, is_constant));
        let lacks = format!("needs Rust {since}, and {} has {}", judge.name, judge.rustc);
        let (message, help) = match is_constant {
            true => (format!("`{name}` in a constant {lacks}"), IN_MAIN),
            false if supplied.contains(name) => continue,
            false => (format!("`{name}` {lacks}"), "write it out yourself"),
        };
        diagnostic.message = message;
        found.push(diagnostic.help(help));
    }
    found.truncate(compiler::MAX_ERRORS);
    found
}

fn ask_clippy(source: &Path, judge: &Profile, edition: u32) -> Option<String> {
    let folder = source.parent()?;
    files::write(&folder.join("clippy.toml"), format!("msrv = \"{}\"\n", judge.rustc)).ok()?;
    let mut command = Command::new("clippy-driver");
    compiler::describe_build(&mut command, source, &source.with_extension("rmeta"), judge, edition);
    // The solution may allow or deny any lint.
    command.args(["--emit=metadata", "--cap-lints=allow", "--force-warn", LINT]);
    command.env("CLIPPY_CONF_DIR", folder).env_remove("CARGO_PKG_RUST_VERSION");
    String::from_utf8(command.output().ok()?.stderr).ok()
}

/// Where the item is used, the release that it needs, and whether only a constant needs that.
fn read(lint: &Value) -> Option<(Range<usize>, String, bool)> {
    let message = lint["message"].as_str()?;
    let since = message.rsplit_once("since `")?.1.trim_end_matches('`').trim_end_matches(".0");
    Some((compiler::bytes(&lint["spans"][0])?, since.into(), message.contains("`const`")))
}

/// `max_by` in `cmp::max_by::<u8, _>`, `new` in `OnceLock::<u8>::new`, `insert` in `insert(3)`.
fn item_name(usage: &str) -> &str {
    let mut depth = 0;
    let ends_name = |c: char| {
        depth += i32::from(c == '<') - i32::from(c == '>');
        depth > 0 || !(c.is_alphanumeric() || c == '_')
    };
    let path = usage.split(['(', '!']).next().unwrap_or(usage);
    path.split(ends_name).fold(usage, |last, word| if word.is_empty() { last } else { word })
}
