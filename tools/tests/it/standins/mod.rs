//! Compares the stand-ins with the real itertools and the real standard library.
//!
//! `cases` is compiled twice: into this test, against the real things, and by a bare `rustc`
//! against the stand-ins. Both print a transcript, and the two must be equal. A current compiler
//! prefers its own methods to those of `newer_std`, so only the old compilers exercise that.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::common::{old_compilers, old_rustc};

// The cases call deprecated names on purpose, and are written for Rust 1.41.
#[allow(deprecated, unstable_name_collisions)]
mod cases;

/// What the cases test. The stand-ins take its place in the other build.
mod subject {
    pub use itertools::{chain as iter_chain, *};
    pub use std::array::from_fn as array_from_fn;
    pub use std::cmp::{max_by as cmp_max_by, max_by_key as cmp_max_by_key};
    pub use std::cmp::{min_by as cmp_min_by, min_by_key as cmp_min_by_key};
    pub use std::f32::consts::TAU as f32_consts_TAU;
    pub use std::f64::consts::TAU as f64_consts_TAU;
    pub use std::io::read_to_string as io_read_to_string;
    pub use std::iter::{repeat_n as iter_repeat_n, zip as iter_zip};

    pub trait CollectionFromArray<T>: From<[T; 3]> {
        fn from_array(items: Vec<T>) -> Self {
            Self::from(items.try_into().ok().expect("the cases pass three items"))
        }
    }
    impl<T, C: From<[T; 3]>> CollectionFromArray<T> for C {}
}

const DRIVER: &str = r#"
mod cases;
mod subject {
    pub(crate) use crate::itertools::*;
    pub(crate) use crate::newer_std::*;
}
fn main() {
    std::panic::set_hook(Box::new(|_| {}));
    print!("{}", cases::transcript());
}
"#;

static REAL_TRANSCRIPT: LazyLock<String> = LazyLock::new(|| {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if std::thread::current().name() != Some("cases") {
            report(panic);
        }
    }));
    let thread = std::thread::Builder::new().name("cases".into());
    thread.spawn(cases::transcript).unwrap().join().unwrap()
});

fn rust_files(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "rs"));
    // It only includes the others.
    files.retain(|file| !file.ends_with("itertools/lib.rs"));
    files.sort();
    files
}

fn concatenated(folder: &str) -> String {
    let texts = rust_files(folder).into_iter().map(|file| fs::read_to_string(file).unwrap());
    texts.collect::<Vec<_>>().join("\n")
}

fn stand_ins() -> String {
    format!(
        "#![forbid(unsafe_code)]\n#[macro_use]\nmod itertools {{\n{}}}\n\
         #[macro_use]\n#[allow(dead_code)]\nmod newer_std {{\n{}}}\n",
        concatenated("crates/bundle/standins/itertools")
            .replace("$crate::Itertools", "$crate::itertools::Itertools"),
        concatenated("crates/bundle/standins/newer_std"),
    )
}

fn compile(compiler: &Path, folder: &Path, source: &str, flags: &[&str]) {
    let root = folder.join("program.rs");
    fs::write(&root, source).unwrap();
    let mut command = Command::new(compiler);
    let output = command.arg(root).arg("--out-dir").arg(folder).args(flags).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{} {flags:?}\n{errors}", compiler.display());
}

fn assert_same_transcript(compiler: &Path, flags: &[&str]) {
    let folder = tempfile::tempdir().unwrap();
    let cases = folder.path().join("cases");
    fs::create_dir(&cases).unwrap();
    for file in rust_files("tests/it/standins/cases") {
        fs::copy(&file, cases.join(file.file_name().unwrap())).unwrap();
    }
    compile(compiler, folder.path(), &(stand_ins() + DRIVER), flags);
    let output = Command::new(folder.path().join("program")).output().unwrap();
    assert!(output.status.success(), "the cases ended with {}", output.status);

    let transcript = String::from_utf8(output.stdout).unwrap();
    let mut differences: Vec<_> = std::iter::zip(REAL_TRANSCRIPT.lines(), transcript.lines())
        .filter(|(real, ours)| real != ours)
        .map(|(real, ours)| (real.split(' ').next(), format!("real: {real}\nours: {ours}\n")))
        .collect();
    differences.sort_by_key(|(case, text)| (*case, text.len()));
    differences.dedup_by_key(|(case, _)| *case);
    let shortest: String = differences.into_iter().map(|(_, text)| text).collect();
    assert!(shortest.is_empty(), "{shortest}");
    assert_eq!(REAL_TRANSCRIPT.lines().count(), transcript.lines().count());
}

/// With dead code denied, this also fails for a part of `itertools` that no case reaches.
#[test]
fn same_as_the_real_thing_on_the_current_compiler() {
    let allowed = "-Aunstable-name-collisions";
    assert_same_transcript(Path::new("rustc"), &["--edition=2024", "-Ddead-code", allowed]);
}

#[test]
#[cfg_attr(lacks = "rust-1.41", ignore = "needs rust-1.41")]
fn same_as_the_real_thing_on_the_oldest_compiler() {
    assert_same_transcript(old_rustc(41).as_ref(), &["--edition=2018", "-Awarnings"]);
}

/// The comparisons above cover editions 2018 and 2024.
#[test]
fn the_other_editions_compile_them() {
    let source = stand_ins()
        + "fn main() { chain!(iproduct!(0..1, 0..1, 0..1), izip!(0..1, 0..1, 0..1)).count(); }";
    let folder = tempfile::tempdir().unwrap();
    let old = old_compilers().into_iter().map(|(_, path)| (path.into(), "2015"));
    let current = ["2015", "2021"].map(|edition| (PathBuf::from("rustc"), edition));
    for (compiler, edition) in old.chain(current) {
        let flags = ["--emit=metadata", "-Awarnings", "--edition", edition];
        compile(&compiler, folder.path(), &source, &flags);
    }
}

#[test]
fn every_newer_std_name_has_a_case() {
    // Helpers, and `lines`, which needs a process of its own.
    const EXEMPT: [&str; 7] = [
        "index_span",
        "in_order",
        "built_by_index",
        "LENGTH",
        "cut_leftmost",
        "cut_rightmost",
        "lines",
    ];
    let words = |text: &str| -> Vec<String> {
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        let words = code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
        words.map(String::from).collect()
    };
    let used = words(&concatenated("tests/it/standins/cases"));
    let source = words(&concatenated("crates/bundle/standins/newer_std"));
    let declarations = source.windows(2).filter(|pair| pair[0] == "fn" || pair[0] == "const");
    let mut names: Vec<_> = declarations.map(|pair| &pair[1]).collect();
    assert!(names.len() > 100);
    names.retain(|name| !name.starts_with("HAS_RUST"));
    names.retain(|name| !used.contains(name) && !EXEMPT.contains(&name.as_str()));
    assert!(names.is_empty(), "no case uses {names:?}");
}

#[test]
fn every_newer_std_piece_says_since_when() {
    for piece in concatenated("crates/bundle/standins/newer_std").split("\n\n") {
        let is_header = piece.lines().all(|line| line.starts_with("//"));
        assert!(is_header || piece.starts_with("// since 1."), "{piece}");
    }
}

#[test]
fn no_case_always_panics() {
    let mut outcomes = std::collections::BTreeMap::new();
    for line in REAL_TRANSCRIPT.lines() {
        *outcomes.entry(line.split(' ').next()).or_insert(false) |= !line.ends_with("panic");
    }
    assert!(outcomes.len() > 200);
    outcomes.retain(|_, has_value| !*has_value);
    assert!(outcomes.is_empty(), "these compare nothing but a panic: {outcomes:?}");
}

#[test]
#[cfg_attr(lacks = "rust-1.41", ignore = "needs rust-1.41")]
fn stdin_gives_lines_on_the_oldest_compiler() {
    let compiler = PathBuf::from(old_rustc(41));
    let source = concatenated("crates/bundle/standins/newer_std")
        + r#"fn main() { std::io::stdin().lines().for_each(|l| print!("[{}]", l.unwrap())) }"#;
    let folder = tempfile::tempdir().unwrap();
    compile(&compiler, folder.path(), &source, &["-Awarnings"]);
    let input = folder.path().join("input");
    fs::write(&input, "a b\r\n\nc").unwrap();
    let mut program = Command::new(folder.path().join("program"));
    let output = program.stdin(fs::File::open(input).unwrap()).output().unwrap();
    assert_eq!(output.stdout, b"[a b][][c]");
}
