//! The programs in `cases/2021` and `2024`, each beside what it really prints.

use std::fs;
use std::path::Path;

use super::{Profile, bundled, bundled_for, old_rustc, output};

/// Those that are refused or warned of, each with the line. All others must print the same.
const POINTED_AT: [(&str, usize); 4] = [
    ("closure-move-drop", 16),
    ("iflet-guard", 4),
    ("letelse-macro-pat", 3),
    ("trait-same-name-int", 10),
];

fn each_program_prints_the_same_or_is_pointed_at(edition: &str, at_least: usize) {
    let rustc = old_rustc("SPAR_RUSTC_1_45");
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("cases").join(edition);
    let mut sources: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    sources.retain(|path| path.extension().is_some_and(|it| it == "rs"));
    assert!(sources.len() >= at_least);
    for path in sources {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let bundle = bundled(&fs::read_to_string(&path).unwrap(), edition);
        let said = bundle.warnings.iter().chain(bundle.obstacles.iter().map(|it| &it.diagnostic));
        let lines: Vec<_> = said.map(|it| it.place.as_ref().unwrap().line).collect();
        let expected = POINTED_AT.iter().filter(|it| it.0 == name).map(|it| it.1);
        assert_eq!(lines, Vec::from_iter(expected), "{name}");
        if lines.is_empty() {
            let printed =
                output(&rustc, "2018", &bundle.text).unwrap_or_else(|it| panic!("{name}: {it}"));
            assert_eq!(printed, fs::read_to_string(path.with_extension("out")).unwrap(), "{name}");
        }
    }
}

#[test]
fn programs_of_edition_2021() {
    each_program_prints_the_same_or_is_pointed_at("2021", 26);
}

#[test]
fn programs_of_edition_2024() {
    each_program_prints_the_same_or_is_pointed_at("2024", 5);
}

#[test]
fn a_program_of_edition_2021_runs_as_2024() {
    let source = r#"static mut SEEN: Vec<u8> = Vec::new();
        extern "C" { fn abs(n: i32) -> i32; }
        fn main() {
            let gen = [4, 9, 2];
            let best = gen.iter().enumerate().max_by_key(|(at, &n)| n + *at).unwrap();
            let kept = [(1, 2)].iter().filter(|(mut a, b)| { a += *b; a > 2 }).count();
            unsafe { SEEN.push(1); println!("{best:?} {kept} {} {}", SEEN.len(), abs(-1)); }
        }"#;
    let judge =
        Profile { rustc: super::Release(88), editions: vec![2024], ..Profile::cautious("new") };
    let bundle = bundled_for(&judge, source, "2021");
    assert_eq!(output("rustc", "2024", &bundle.text), Ok("(1, 9) 1 1 1\n".into()));
}
