//! Lets rustc, which reads only UTF-8, build sources that were saved as GBK or UTF-16.

use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::Result;

use support::files;

fn is_other_text(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("rs"))
        && files::read(path, files::TEXT_LIMIT)
            .is_ok_and(|bytes| str::from_utf8(&bytes).is_err() || bytes.contains(&0))
}

/// The folder to run rustc in. If any of `sources` is not UTF-8 or has a `replacement`, that is a
/// copy of `workspace` under `stage`, where they lie as they did, so that modules are found and
/// keep their names. `as_bytes` is read only by `include_bytes!`, and must stay as it is.
pub(super) fn folder_for(
    workspace: &Path,
    sources: &[PathBuf],
    as_bytes: Option<&Path>,
    replacement: Option<(&Path, &str)>,
    stage: &Path,
) -> Result<PathBuf> {
    let needs_recoding = |path: &Path| as_bytes != Some(&folded(path)) && is_other_text(path);
    if replacement.is_none() && !sources.iter().any(|path| needs_recoding(path)) {
        return Ok(workspace.to_owned());
    }
    let sources: Vec<_> = sources.iter().filter(|path| path.is_file()).collect();
    let holds_all = |top: &&Path| sources.iter().all(|path| folded(path).starts_with(top));
    let top = workspace.ancestors().find(holds_all).unwrap_or(workspace);
    let copy_of = |path: &Path| Some(stage.join("utf8").join(folded(path).strip_prefix(top).ok()?));
    for source in sources {
        let Some(copy) = copy_of(source) else { continue };
        match needs_recoding(source) {
            true => files::write(&copy, files::read_text(source)?)?,
            false => files::write(&copy, fs::read(source)?)?,
        }
    }
    if let Some((Some(copy), text)) = replacement.map(|(path, text)| (copy_of(path), text)) {
        files::write(&copy, text)?;
    }
    let folder = copy_of(workspace).unwrap_or(workspace.to_owned());
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// With each `..` taken as written.
fn folded(path: &Path) -> PathBuf {
    let mut folded = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => _ = folded.pop(),
            _ => folded.push(part),
        }
    }
    folded
}
