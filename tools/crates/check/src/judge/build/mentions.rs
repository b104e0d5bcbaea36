//! Guesses from a program's text which other files it is made of.
//!
//! A compiler lists the files that it read, but only when it succeeds, and Python never does. This
//! works on any text, however broken. It may name too many files, and some that do not exist.

use std::collections::HashSet;
use std::env;
use std::path::{Path, PathBuf};

use super::data_files;
use support::files;

/// Far more than a program has. It ends a search through a folder that links to itself.
const MAX_FILES: usize = 20_000;

/// `source`, and the files that it may use, directly or not.
pub(super) fn files(source: &Path, workspace: &Path) -> Vec<PathBuf> {
    let mut python_path = vec![source.with_file_name("")];
    python_path.extend(env::var_os("PYTHONPATH").iter().flat_map(env::split_paths));
    let mut found = vec![source.to_owned()];
    let (mut known, mut read) = (HashSet::from([source.to_owned()]), HashSet::new());
    let mut next = 0;
    while let Some(file) = found.get(next).filter(|_| next < MAX_FILES) {
        next += 1;
        if !dunce::canonicalize(file).is_ok_and(|real| real.is_file() && read.insert(real)) {
            continue;
        }
        let text = || files::read_text(file).unwrap_or_default();
        let named = match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("py") => {
                let text = text();
                if ["sys.path", "import path", "addsitedir"].iter().any(|it| text.contains(it)) {
                    python_path.extend(data_files::reachable_folders(file, &text, workspace));
                }
                python_path.iter().flat_map(|root| imports(root, file, &text)).collect()
            }
            Some("rs") => [modules(file, &text()), quoted(file, &text())].concat(),
            Some("c" | "cc" | "cpp" | "cxx" | "h" | "hpp" | "inc") => {
                headers(file, &text(), workspace)
            }
            _ => Vec::new(),
        };
        found.extend(named.into_iter().filter(|path| known.insert(path.clone())));
    }
    found
}

fn words(text: &str, is_also_in_word: impl Fn(char) -> bool) -> Vec<&str> {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_' || is_also_in_word(c);
    text.split(|c| !is_in_word(c)).filter(|word| !word.is_empty()).collect()
}

/// Where each `mod name` may be.
fn modules(file: &Path, text: &str) -> Vec<PathBuf> {
    let mut folders = vec![file.with_file_name(""), file.with_extension("")];
    folders.retain(|folder| folder.is_dir());
    let mut found = Vec::new();
    for pair in words(text, |c| c == '#').windows(2).filter(|pair| pair[0] == "mod") {
        let name = pair[1].trim_start_matches("r#");
        for inner in folders.iter().map(|folder| folder.join(name)).collect::<Vec<_>>() {
            found.extend([inner.with_extension("rs"), inner.join("mod.rs")]);
            // An inline module has its own modules in a folder of its name.
            if inner.is_dir() && !folders.contains(&inner) {
                folders.push(inner);
            }
        }
    }
    found
}

/// The files in `#[path = ".."]`, `include!("..")` and its kin.
fn quoted(file: &Path, text: &str) -> Vec<PathBuf> {
    const BEFORE: [&str; 4] = ["path", "include", "include_str", "include_bytes"];
    let pieces: Vec<_> = text.split('"').collect();
    let names_a_file = |pair: &&[&str]| {
        let before = pair[0].strip_suffix('r').unwrap_or(pair[0]);
        let before = before.trim_end_matches(|c: char| c.is_whitespace() || "=!(".contains(c));
        BEFORE.iter().any(|word| before.ends_with(word)) && !pair[1].contains('\n')
    };
    let names = pieces.windows(2).filter(names_a_file).filter(|pair| !pair[1].is_empty());
    names.map(|pair| file.with_file_name(pair[1].replace("\\\\", "\\"))).collect()
}

/// Where each `#include` is looked for before the system's folders.
fn headers(file: &Path, text: &str, workspace: &Path) -> Vec<PathBuf> {
    let names = text.lines().filter_map(|line| {
        let rest = line.trim().strip_prefix('#')?.trim_start().strip_prefix("include")?;
        rest.split(['"', '<', '>']).nth(1).filter(|name| !name.is_empty())
    });
    names.flat_map(|name| [file.with_file_name(name), workspace.join(name)]).collect()
}

/// Where under `root` each imported module, and each package around it, may be.
fn imports(root: &Path, file: &Path, text: &str) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for name in statements(text).iter().flat_map(|statement| imported(statement)) {
        let inside = name.trim_start_matches('.');
        let mut path = match name.len() - inside.len() {
            0 => root.to_owned(),
            dots => file.ancestors().nth(dots).unwrap_or(file).to_owned(),
        };
        for part in inside.split('.').filter(|part| !part.is_empty()) {
            path.push(part);
            found.extend([path.with_extension("py"), path.join("__init__.py")]);
            if !path.is_dir() {
                break;
            }
        }
    }
    found
}

/// Python's statements, with an import that goes on over several lines as one.
fn statements(text: &str) -> Vec<String> {
    let mut all: Vec<String> = Vec::new();
    for line in text.lines().map(|line| line.split('#').next().unwrap_or(line).trim()) {
        let is_open = |last: &&mut String| {
            last.ends_with('\\')
                || last.starts_with("from ") && last.contains('(') && !last.contains(')')
        };
        match all.last_mut().filter(is_open) {
            Some(last) => *last += &format!(" {line}"),
            None => all.extend(line.split([';', ':']).map(|part| part.trim().to_owned())),
        }
    }
    all
}

/// The dotted names that may be modules: in `from a import b`, both `a` and `a.b`.
fn imported(statement: &str) -> Vec<String> {
    match &words(statement, |c| c == '.')[..] {
        ["import", names @ ..] => names.iter().map(|name| name.to_string()).collect(),
        ["from", package, "import", names @ ..] => {
            let dot = if package.ends_with('.') { "" } else { "." };
            let inner = names.iter().map(|name| format!("{package}{dot}{name}"));
            inner.chain([package.to_string()]).collect()
        }
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each file but the last is used by the first.
    fn finds_all_but_the_last(tree: &[(&str, &str)]) {
        let folder = tempfile::tempdir().unwrap();
        for (path, text) in tree {
            files::write(&folder.path().join(path), text).unwrap();
        }
        let real = |path: PathBuf| path.canonicalize().ok();
        let found: Vec<_> =
            files(&folder.path().join(tree[0].0), folder.path()).into_iter().map(real).collect();
        for (index, (path, _)) in tree.iter().enumerate() {
            let is_found = found.contains(&real(folder.path().join(path)));
            assert_eq!(is_found, index + 1 < tree.len(), "{path}");
        }
    }

    #[test]
    fn rust_that_does_not_compile_still_names_its_files() {
        finds_all_but_the_last(&[
            ("a/main.rs", "mod x; '\"' #[path = \"../m.rs\"] mod m; mod o { mod i; fn ("),
            ("a/x.rs", "pub mod y; const T: &str = include_str!(\"t.txt\");"),
            ("a/x/y/mod.rs", ""),
            ("a/t.txt", "mod brute;"),
            ("a/o/i.rs", ""),
            ("m.rs", "include!(\"a/../m.rs\");"),
            ("a/brute.rs", ""),
        ]);
    }

    #[test]
    fn python_imports_are_found_in_all_their_forms() {
        finds_all_but_the_last(&[
            ("brute.py", "try: import p.a\nfrom q import (\n  x,  # one\n  y,\n)\n# import gen"),
            ("p/__init__.py", "from . import b"),
            ("p/a.py", "from .c import f"),
            ("p/b.py", ""),
            ("p/c.py", ""),
            ("q/y.py", ""),
            ("gen.py", ""),
        ]);
        finds_all_but_the_last(&[
            ("a/brute.py", "sys.path += [join(here, '..', 'lib', 'py'), here.parent]\nimport m, n"),
            ("lib/py/m.py", ""),
            ("n.py", ""),
            ("other/m.py", ""),
        ]);
    }
}
