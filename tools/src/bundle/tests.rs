use super::*;

fn bundled(source: &str) -> Result<Bundle> {
    let judge = &Profile::cautious("old");
    bundle(Path::new("/nowhere/main.rs"), source, Options { judge, stack: None, has_tests: false })
}

#[track_caller]
fn own_part(source: &str) -> String {
    let bundle = bundled(source).unwrap();
    bundle.text[..bundle.added].trim_end().to_owned()
}

#[test]
fn code_that_only_looks_modern_is_left_alone() {
    for source in [
        r##"fn f() { g("{x}", '"', b'{', r#"println!("{x}")"#); /* /* (a, b) = c; */ " */ }"##,
        r#"fn f<'a>(x: &'a u8) { println!("{{x}} {0} {x} \u{abc}", 1, x = 2); }"#,
        "fn f() { let (a, b) = c; let x = if a { 1 } else { 2 }; v[0] = 1; *g(a, b) = 2; (*p) = 3; }",
        "fn f() { if let (1, x) | (x, 1) = p {} match v { [a, .., b] | [a, b] => {} 0..=1 => {} } }",
        "fn f(v: Vec<[u8; 2]>) { for row in v {} for x in &[1] {} ('a'..='z').contains(&c); 1.0.max(x); }",
        "mod util { pub fn f() {} } use std::*; use io::Read; fn f() { util::f(); iter::once(1); u8::pow(1, 1); }",
        "macro_rules! m { ($a:block) => { let x = if c $a else $a; } } fn f(v: &[u8]) { for x in v {} }",
        "enum e { A } use e::*; fn f() { v.iter().sum::<u8>(); <T>::default(); S::<u8>::new(); }",
    ] {
        assert_eq!(own_part(source), source);
    }
}

#[test]
fn removed_and_rewritten_code_keeps_the_lines_below_in_place() {
    let source = "use proconio::{\n    fastout,\n};\n/// Doc.\n#[test]\nfn t() {\n}\n#[fastout]\nfn main() {\n    (\n a,\n b) = c;\n}\nfn last() {}";
    let own = own_part(source);
    assert_eq!(own.lines().position(|line| line == "fn last() {}"), Some(13));
    assert!(!own.contains("Doc") && !own.contains("fastout"), "{own}");
}

#[test]
fn changed_meanings_get_one_warning_each() {
    let source =
        "fn main() { let a = [-0.0, 1.0 - 0.0, -0.5]; a.into_iter(); println!(\"{:.0}\", -0); }";
    let warnings = bundled(source).unwrap().warnings;
    let marked: Vec<_> =
        warnings.iter().map(|it| it.place.as_ref().unwrap().marked.as_str()).collect();
    assert_eq!(marked, ["-0.0", "\"{:.0}\"", "into_iter"]);
    assert!(!warnings[0].message.contains("more"));
}

#[test]
fn a_glob_brings_the_trait_that_it_never_names() {
    let bundle = bundled("use itertools::*; fn main() { (0..1).collect_vec(); }").unwrap();
    assert!(bundle.text.contains("fn collect_vec") && !bundle.text.contains("fn sorted"));
}

#[test]
fn a_group_of_imports_may_start_with_colons() {
    assert_eq!(own_part("use ::{itertools::*, std::fmt};"), "use  {itertools::*, std::fmt};");
}

#[test]
fn half_typed_code_never_panics() {
    let cases = [
        include_str!("../../tests/bundle_cases/modern.rs"),
        include_str!("../../tests/bundle_cases/crates.rs"),
    ];
    for source in cases {
        let code = Code::new(source.into()).unwrap();
        let mut refused = 0;
        // Each round drops a different eleventh of the tokens that are not brackets.
        for round in 0..11 {
            let is_kept = |&at: &usize| code.partner(at) != at || (at * at / 7 + at) % 11 != round;
            let tokens: Vec<&str> = code.all().filter(is_kept).map(|at| code.at(at)).collect();
            refused += usize::from(bundled(&tokens.join(" ")).is_err());
        }
        assert!(bundled(source).is_ok() && refused > 0);
    }
}

#[test]
fn deep_nesting_is_refused() {
    let error = bundled(&"(".repeat(100_000)).err().unwrap();
    assert!(error.to_string().contains("nest more than 256"), "{error}");
}
