//! Guesses from a program's text which files it opens as it runs, so that the answers of a
//! reference are made again when its table changes. A file too many costs only time.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use puzzle::pairing;
use support::files;

const FILE_ACCESS_SIGNS: [&str; 7] = ["open", "File", "fs::", "fstream", "Path", "load", "import"];
const MAX_PATH_LENGTH: usize = 200;
/// A path that is joined from parts is followed through this many folders.
const MAX_FOLDERS: usize = 64;

/// The files that `sources` name, and the data in the folders that they name. In those a file's
/// name may be computed.
pub(super) fn of(sources: &[PathBuf], workspace: &Path) -> BTreeSet<PathBuf> {
    let mut found = BTreeSet::new();
    let texts: Vec<_> = sources.iter().map(|it| files::read_text(it).unwrap_or_default()).collect();
    if !texts.iter().any(|text| FILE_ACCESS_SIGNS.iter().any(|sign| text.contains(sign))) {
        return found;
    }
    for (source, text) in sources.iter().zip(&texts) {
        let (read, written) = literals(text);
        let own = source.with_file_name("");
        let knows_own =
            ["__file__", "__FILE__", "file!", "argv[0]"].iter().any(|it| text.contains(it));
        for folder in reachable_folders(source, text, workspace) {
            found.extend(read.iter().map(|name| folder.join(name)).filter(|it| it.is_file()));
            let is_named = read.iter().any(|it| it.contains('/') && own.ends_with(folder_part(it)));
            let is_elsewhere = folder.starts_with(workspace) && !own.starts_with(&folder);
            if is_elsewhere || folder == own && (knows_own || is_named) {
                let names = files::names_in(&folder).unwrap_or_default().into_iter();
                let data = names.filter(|name| pairing::may_be_data(name));
                found.extend(data.map(|name| folder.join(name)).filter(|it| it.is_file()));
            }
        }
        found.retain(|path| !written.iter().any(|name| path.ends_with(name)));
    }
    found.retain(|path| !["/dev", "/proc", "/sys"].iter().any(|it| path.starts_with(it)));
    found
}

/// The folders of the workspace that hold `source`, and those that its strings lead to from there.
pub(super) fn reachable_folders(source: &Path, text: &str, workspace: &Path) -> Vec<PathBuf> {
    let around = source.ancestors().skip(1).take_while(|it| it.starts_with(workspace));
    let mut folders: Vec<_> = around.map(Path::to_owned).collect();
    let names: BTreeSet<_> =
        literals(text).0.into_iter().flat_map(|it| [it, folder_part(it)]).collect();
    let mut next = 0;
    while let Some(base) = folders.get(next).filter(|_| next < MAX_FOLDERS).cloned() {
        next += 1;
        // A string such as `/` or `..` alone would lead to folders that have nothing to do with it.
        for name in names.iter().filter(|name| name.contains(char::is_alphanumeric)) {
            let folder = dunce::canonicalize(base.join(name)).ok().filter(|it| it.is_dir());
            folders.extend(folder.filter(|it| !folders.contains(it)));
        }
    }
    folders
}

fn folder_part(path: &str) -> &str {
    path.rsplit_once(['/', '\\']).map_or("", |(folder, _)| folder)
}

/// The strings that could be paths: those that may be read, and those that are opened for writing.
fn literals(text: &str) -> (BTreeSet<&str>, BTreeSet<&str>) {
    let (mut read, mut written) = (BTreeSet::new(), BTreeSet::new());
    for (line, quote) in text.lines().flat_map(|line| [(line, '"'), (line, '\'')]) {
        let pieces: Vec<_> = line.split(quote).collect();
        for at in (1..pieces.len() - 1).step_by(2) {
            let (before, name) =
                (pieces[at - 1], pieces[at].rsplit('}').next().unwrap_or_default());
            // What follows a placeholder, as in `{here}/table.txt`, is relative to it.
            let name = if name == pieces[at] { name } else { name.trim_start_matches('/') };
            let is_written = ["create(", "write(", "ofstream"].iter().any(|it| before.contains(it))
                || pieces.get(at + 2).is_some_and(|mode| ["w", "wb", "a", "ab"].contains(mode));
            let names = [name, folder_part(pieces[at].split('{').next().unwrap_or_default())];
            let names = names.into_iter().filter(|it| (1..=MAX_PATH_LENGTH).contains(&it.len()));
            if is_written { written.extend(names) } else { read.extend(names) }
        }
    }
    (read, written)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_are_found_by_name_or_by_folder_unless_they_are_written() {
        let folder = tempfile::tempdir().unwrap();
        let root = dunce::canonicalize(folder.path()).unwrap();
        for name in
            "p/a/t1.txt p/a/log.txt p/a/main.rs p/a/puzzle.toml data/x.bin top.txt".split(' ')
        {
            files::write(&root.join(name), "").unwrap();
        }
        for (text, expected) in [
            ("print(open(0).read(), 'YES')", ""),
            ("fs::read_to_string(\"top.txt\")", "top.txt"),
            ("fopen(\"p/a/t1.txt\", \"r\"); fopen(\"log.txt\", \"a\")", "t1.txt"),
            ("open(dirname(__file__) + f'/t{n}.txt')\nopen('log.txt', 'w')", "t1.txt"),
            ("open(f'../../data/{name}.bin')", "x.bin"),
        ] {
            files::write(&root.join("p/a/brute.py"), text).unwrap();
            let found = of(&[root.join("p/a/brute.py")], &root);
            let names = found.iter().map(|path| path.file_name().unwrap().to_str().unwrap());
            assert_eq!(Vec::from_iter(BTreeSet::from_iter(names)).join(" "), expected, "{text}");
        }
    }
}
