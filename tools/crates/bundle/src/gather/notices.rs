//! The comment that names a bundled crate, with the notice that its licence asks for.

use std::path::{Path, PathBuf};

use puzzle::cargo::graph::Package;
use support::files;

/// These ask for no notice.
const FREE: [&str; 4] = ["CC0-1.0", "Unlicense", "0BSD", "MIT-0"];

/// A licence that is longer, such as Apache's, is linked to. Its copyright lines are still given.
const MAX_COPIED_LENGTH: usize = 3000;

/// `solution` tells the user's own repository, whose licence is not a library's, from others.
pub(super) fn notice(package: &Package, solution: &Path) -> String {
    let mut title = format!("{} {}", package.name, package.version);
    for fact in [&package.license, &package.repository].into_iter().flatten() {
        title += &format!(", {fact}");
    }
    let license = package.license.as_deref().unwrap_or("");
    let names: Vec<_> = license.split([' ', '/', '(', ')']).filter(|it| !it.is_empty()).collect();
    let is_choice = !names.contains(&"AND");
    let mut paragraphs = vec![title];
    if !(is_choice && names.iter().any(|name| FREE.contains(name))) {
        let texts = licence_files(package, solution).into_iter();
        let mut texts: Vec<_> = texts.filter_map(|path| files::read_text(&path).ok()).collect();
        texts.sort_by_key(|text| (!text.contains("hereby granted"), text.len()));
        texts.truncate(if is_choice { 1 } else { texts.len() });
        paragraphs.extend(texts.iter().flat_map(|text| excerpt(text)));
        if texts.iter().all(|text| text.len() > MAX_COPIED_LENGTH) {
            let names = names.iter().filter(|name| !matches!(**name, "AND" | "OR" | "WITH"));
            paragraphs.extend(names.map(|name| format!("https://spdx.org/licenses/{name}")));
        }
    }
    paragraphs.iter().map(|paragraph| comment(paragraph)).collect()
}

/// A crate in a cloned repository may leave its licence to the folders above it.
fn licence_files(package: &Package, solution: &Path) -> Vec<PathBuf> {
    let Some(home) = package.manifest_path.parent() else { return Vec::new() };
    if let Some(named) = &package.license_file {
        return vec![home.join(named)];
    }
    let levels =
        if package.source.as_ref().is_none_or(|it| it.starts_with("git+")) { 3 } else { 1 };
    let folders = home.ancestors().take(levels).take_while(|folder| !solution.starts_with(folder));
    let listed = folders.map(|folder| {
        let mut names = files::names_in(folder).unwrap_or_default();
        let starts = ["LICENSE", "LICENCE", "COPYING"];
        names.retain(|name| starts.iter().any(|start| name.to_uppercase().starts_with(start)));
        names.sort();
        names.iter().map(|name| folder.join(name)).collect::<Vec<_>>()
    });
    listed.into_iter().find(|files| !files.is_empty()).unwrap_or_default()
}

fn excerpt(licence: &str) -> Vec<String> {
    if licence.len() <= MAX_COPIED_LENGTH {
        return licence.replace('\r', "").split("\n\n").map(String::from).collect();
    }
    let is_claim = |line: &&str| line.starts_with("Copyright") && line.contains(char::is_numeric);
    licence.lines().map(str::trim).filter(is_claim).map(String::from).collect()
}

/// One line of comment, whatever is in `paragraph`.
fn comment(paragraph: &str) -> String {
    // rustc refuses the marks that turn the direction of text.
    let is_gap = |c: char| {
        c.is_whitespace()
            || c.is_control()
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let words: Vec<_> = paragraph.split(is_gap).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { String::new() } else { format!("// {}\n", words.join(" ")) }
}
