//! What lowering leaves alone, refuses and warns of, seen without a compiler.

use super::*;
use syntax::with_stack;

fn lowered(source: &str) -> Result<Lowered, Fault> {
    let judge = &Profile::cautious("old");
    with_stack(|| {
        let options = Options {
            judge,
            edition: 2021,
            rewrites: Rewrites::All,
            hints: &Hints::default(),
            origins: &[],
            expands_proconio: true,
            stack: None,
            has_tests: false,
        };
        lower(source, &options)
    })
}

#[test]
fn code_that_only_looks_modern_is_left_alone() {
    for source in [
        r##"fn f() { g("{x}", '"', b'{', r#"println!("{x}")"#); /* /* (a, b) = c; */ " */ }"##,
        r#"fn f<'a>(x: &'a u8) { println!("{{x}} {0} {x} \u{abc}", 1, x = 2); }"#,
        "fn f() { let (a, b) = c; let x = if a { 1 } else { 2 }; v[0] = 1; *g(a, b) = 2; (*p) = 3; }",
        "fn f() { if let (1, x) | (x, 1) = p {} match v { [a, .., b] | [a, b] => {} 0..=1 => {} } }",
        "fn f(v: Vec<[u8; 2]>) { for row in v {} for x in &[1] {} ('a'..='z').contains(&c); 1.0.max(x); }",
        "fn f(a: [u8; 2]) { input! { v: [[u8; 2]; 2] } for r in v { for x in r {} } for i in 0..1.5 {} }",
        "mod iter { pub fn chain() {} } fn f() { iter::chain(); } fn g(zip: fn()) { use std::iter::*; zip(); }",
        "macro_rules! m { ($a:block) => { let x = if c $a else $a; } } fn f(v: &[u8]) { for x in v {} }",
        "macro_rules! m { (($a:ident, $b:ident) = $e:expr) => {} } fn f() { m!((a, b) = c); }",
        r#"fn f(s: &str) { String::from(s); unknown!((a, b) = c, "{x}"); stringify!(print!("{x}")); }"#,
    ] {
        let Lowered { text, warnings, obstacles, .. } = lowered(source).unwrap();
        assert_eq!((text.as_str(), warnings, obstacles), (source, vec![], vec![]));
    }
}

#[test]
fn what_has_no_rewrite_is_refused_where_it_stands() {
    for (source, blamed, reason) in [
        (
            "struct A<const M: u8, const N: u8>(Option<Box<A<N, M>>>); fn f(a: A<7, { 4 + 5 }>) {}",
            "{ 4 + 5 }",
            "`A` with both `N` = 7 and 9",
        ),
        (
            "struct A<const M: u8>; const fn g() -> u8 { 1 } fn f(a: A<{ g() }>) {}",
            "{ g() }",
            "computed",
        ),
        ("macro_rules! m { ($($t:tt)*) => {} } m!(x <const N: u8> y);", "const", "in this macro"),
        (
            "macro_rules! m { ($f:expr) => { print!($f) } } fn f() { m!(\"{x}\"); }",
            "x",
            "passes on",
        ),
        (
            "type A = [u8; g()]; const fn g() -> usize { while false {} 1 }",
            "while",
            "in a `const fn`",
        ),
        ("use std::sync::OnceLock as L; static A: L<u8> = L::new();", "OnceLock", "Rust 1.70"),
        ("fn f() { if let all @ Some(x) = y {} }", "all @ Some(x)", "inside `name @`"),
        ("fn f() { let x = if a { &g() } else { &b }; }", "&g()", "this temporary"),
        ("fn f() { let x = Some(&g()); }", "&g()", "Rust 1.89"),
        ("fn f<'a, 'b>() -> impl T<&'a u8, &'b u8> {}", "f", "two lifetimes"),
        ("#[derive(Hash)] enum E { A(Box<[u8; 33]>) }", "[u8; 33]", "longer than 32"),
        ("fn main() { stringify!(乙); }", "stringify", "as the bundle rewrote it"),
        (
            "trait T { fn show(&self) {} } impl<const N: usize> T for [u8; N] { fn show(&self) {} }
             impl T for [u8] { fn show(&self) {} } fn main() { [1].show(); unknown().show(); }",
            "show",
            "for slices",
        ),
        ("fn f() { match x { (1.., a) | (a, 0) => {} } }", "1..", "this range"),
        ("#[derive(Debug)] struct A([u8; 1 << 6]);", "[u8; 1 << 6]", "longer than 32"),
    ] {
        let fault = lowered(source).unwrap().obstacles.remove(0).1;
        assert!(fault.message.contains(reason) && fault.help.is_some(), "{fault:?}");
        assert_eq!(&source[fault.span], blamed);
    }
}

#[test]
fn a_rewritten_name_in_debug_text_gets_a_warning() {
    let source = "#[derive(Debug)] enum E { 甲 }";
    let warnings = lowered(source).unwrap().warnings;
    assert_eq!(Vec::from_iter(warnings.iter().map(|it| &source[it.span.clone()])), ["甲"]);
}

#[test]
fn a_mistake_is_located() {
    for (source, blamed) in
        [("fn f() { let = 1; }", "="), ("fn f() { g(1，2); }", "，"), ("fn f() }", "}")]
    {
        assert_eq!(&source[lowered(source).err().unwrap().span], blamed);
    }
}

/// Each as what comes before, what is repeated on the left, the middle, and what is on the right.
const NESTINGS: [[&str; 4]; 12] = [
    ["", "(", "1", ")"],
    ["", "!", "1", ""],
    ["", "&", "1", ""],
    ["", "|a, b| ", "1", ""],
    ["", "a = ", "1", ""],
    ["", "return ", "1", ""],
    ["", "if ", "a", " {} else {}"],
    ["", "a = if b {} else {} = ", "1", ""],
    ["", "vec![", "1", "]"],
    ["1 as ", "A<B, ", "C", ">"],
    ["1 as ", "fn() -> ", "C", ""],
    ["if let ", "a @ ", "b = c {}", ""],
];

fn nested([before, left, middle, right]: [&str; 4], depth: usize) -> String {
    format!("fn f() {{ {before}{}{middle}{}; }}", left.repeat(depth), right.repeat(depth))
}

#[test]
fn deep_nesting_is_survived_or_refused() {
    for nesting in NESTINGS {
        assert!(lowered(&nested(nesting, 200)).is_ok(), "{nesting:?}");
        for depth in [490, 990, 1990] {
            assert!(
                lowered(&nested(nesting, depth))
                    .err()
                    .is_none_or(|it| it.message.contains("nest more"))
            );
        }
        let fault = lowered(&nested(nesting, 5000)).err();
        assert!(fault.is_some_and(|it| it.message.contains("nest more than")), "{nesting:?}");
    }
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn long_chains_are_survived_or_refused() {
    for (link, count) in
        [("?", 299_000), (".f()", 20_000), (" + 1", 20_000), (" else if a == 1 {}", 20_000)]
    {
        let chain = |count| format!("fn f() {{ let _ = if a {{}}{}; }}", link.repeat(count));
        assert!(lowered(&chain(count)).is_ok(), "{link}");
        assert!(lowered(&chain(310_000)).err().unwrap().message.contains("longer than"), "{link}");
    }
}
