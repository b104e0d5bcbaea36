//! The `constants` of a package, which its other files name as `{{name}}` or `\constant{name}`.

use anyhow::{Result, ensure};

use crate::package::tree::{Tree, file_name};
use crate::package::yaml;
use support::files::TEXT_LIMIT;

/// Replaces them in the package at `root`. Tests and `problem.yaml` stay as they are.
pub(crate) fn fill_in_constants(tree: &mut Tree, root: &str) -> Result<()> {
    // An error in this file is reported when the problem is read.
    let Ok(settings) = yaml::read(tree, &format!("{root}problem.yaml")) else { return Ok(()) };
    let value_of = |name: &str| {
        let (name, variant) = name.split_once('.').unwrap_or((name, "value"));
        let constant = &settings["constants"][name];
        yaml::text(&constant[variant]).or(yaml::text(constant).filter(|_| variant == "value"))
    };
    let may_name_them = |path: &&str| {
        let folders = ["statement/", "solution/", "output_validator", "submissions/"];
        folders.iter().any(|folder| path[root.len()..].starts_with(folder))
            || file_name(path) == "test_group.yaml"
    };
    let paths = tree.under(root).into_iter().filter(|_| settings["constants"].is_hash());
    for path in paths.filter(may_name_them).map(String::from).collect::<Vec<_>>() {
        let Ok(Some(source)) = tree.read_text(&path, TEXT_LIMIT) else { continue };
        let (open, close) =
            if path.ends_with(".tex") { ("\\constant{", "}") } else { ("{{", "}}") };
        let (mut filled, mut rest) = (String::new(), source.as_str());
        let is_in_name = |c: char| c.is_ascii_alphanumeric() || "_.".contains(c);
        while let Some(at) = rest.find(open) {
            let inside = &rest[at + open.len()..];
            let (name, after) = inside.split_at(inside.find(|c| !is_in_name(c)).unwrap_or(0));
            let (value, after) = match value_of(name).zip(after.strip_prefix(close)) {
                Some(found) => found,
                None => (open[..1].to_owned(), &rest[at + 1..]),
            };
            filled.extend([&rest[..at], &value]);
            rest = after;
            ensure!(filled.len() as u64 <= TEXT_LIMIT, "the constants make `{path}` too large");
        }
        filled += rest;
        if filled != source {
            tree.replace(path, filled.into());
        }
    }
    Ok(())
}
