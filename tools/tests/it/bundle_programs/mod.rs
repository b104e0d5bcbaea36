//! Bundled with no old compiler at hand, a program is refused at its line, or prints on an old
//! compiler what it prints today.

#[cfg(unix)]
mod install;
mod random;

use std::fs;

use crate::common::{Ran, Sandbox, old_rustc, repository};

/// The cases that are refused, each with the line. All others must print their `.out`.
const REFUSED: [(&str, usize); 2] = [("iflet-guard", 4), ("letelse-macro-pat", 3)];

/// Bundles `source`, written in `edition`, for a judge with Rust 1.44 and no size limit to speak of.
fn bundled(source: &str, edition: &str, flags: &[&str]) -> Ran {
    let sandbox = Sandbox::empty();
    let judge = "[workspace.metadata.spar.judges.nowcoder]\nedition = 2018\nsize_limit_kb = 999";
    sandbox.write(
        "Cargo.toml",
        format!("[workspace]\nmembers = ['problems']\nresolver = '2'\n{judge}"),
    );
    let package = format!("[package]\nname = 'a'\nedition = '{edition}'\n[lib]\npath = '../a.rs'");
    sandbox.write("problems/Cargo.toml", package).write("a.rs", source);
    sandbox.run(&[&["bundle", "a.rs"], flags].concat())
}

fn output(rustc: &str, edition: &str, source: &str) -> String {
    let sandbox = Sandbox::empty();
    let arguments = ["main.rs", "-Awarnings", "--edition", edition, "-o", "main.exe"];
    Ran::of(sandbox.write("main.rs", source).program(rustc).args(arguments)).exits(0);
    Ran::of(&mut std::process::Command::new(sandbox.path("main.exe"))).exits(0).stdout
}

/// The cases whose names are in `names`. Rust 1.41 takes those about floats, for its casts.
fn each_case_prints_the_same(edition: &str, names: impl std::ops::RangeBounds<&'static str>) {
    let folder = repository().join("tools/crates/bundle/cases").join(edition);
    let mut sources: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    let name =
        |path: &std::path::Path| &*path.file_stem().unwrap().to_str().unwrap().to_owned().leak();
    sources.retain(|path| {
        path.extension().is_some_and(|it| it == "rs") && names.contains(&name(path))
    });
    assert!(sources.len() >= 5);
    for path in sources {
        println!("{}", name(&path));
        let ran = bundled(&fs::read_to_string(&path).unwrap(), edition, &[]);
        if let Some((_, line)) = REFUSED.iter().find(|it| it.0 == name(&path)) {
            ran.exits(1).says(&format!("a.rs:{line}:")).says("help: ");
            continue;
        }
        let (minor, edition) = if name(&path) == "floats" { (41, "2015") } else { (45, "2018") };
        let printed = output(&old_rustc(minor), edition, &ran.exits(0).stdout);
        assert_eq!(printed, fs::read_to_string(path.with_extension("out")).unwrap());
    }
}

#[test]
#[cfg_attr(any(lacks = "rust-1.41", lacks = "rust-1.45"), ignore = "needs rust-1.41 and rust-1.45")]
fn programs_of_edition_2021_up_to_f() {
    each_case_prints_the_same("2021", .."g");
}

#[test]
#[cfg_attr(lacks = "rust-1.45", ignore = "needs rust-1.45")]
fn programs_of_edition_2021_from_g() {
    each_case_prints_the_same("2021", "g"..);
}

#[test]
#[cfg_attr(lacks = "rust-1.45", ignore = "needs rust-1.45")]
fn programs_of_edition_2024() {
    each_case_prints_the_same("2024", ..);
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
    let bundle = bundled(source, "2021", &["--judge", "luogu"]).exits(0).stdout;
    assert_eq!(output("rustc", "2024", &bundle), "(1, 9) 1 1 1\n");
}

#[test]
fn what_only_types_show_is_refused_at_its_line() {
    let source = r#"fn same<T>(it: T) -> T { it }
        fn main() {
            std::collections::HashSet::new().insert(same([0; 128]));
            let mut h = std::num::Wrapping(1u64); h <<= 1;
            h *= 131;
            for (name, ref marks) in vec![(String::new(), vec![1])] { drop((name, marks)); }
            for (number, ref marks) in vec![(1, vec![1])] { drop((number, marks)); }
            assert_eq!(same([0; 40]), same([0; 40]));
            let _ = same([0; 32]) == same([0; 32]) && vec![1] == [1];
            let _ = u8::try_from('a');
        }"#;
    let ran = bundled(source, "2021", &[]).exits(1);
    let is_named = |line: &usize| ran.text().contains(&format!("a.rs:{line}:"));
    assert_eq!(Vec::from_iter((1..12).filter(is_named)), [3, 5, 6, 8, 10], "{}", ran.text());
}

#[test]
fn an_array_in_the_programs_own_generics_is_refused_where_a_bound_may_need_it() {
    let source = "fn first<T: Ord>(all: Vec<T>) -> Option<T> { all.into_iter().min() }\nfn main() { first(vec![[0; 40]]); }";
    bundled(source, "2021", &[]).exits(1).says("a.rs:2:").says("use a `Vec`");
}

#[test]
#[cfg_attr(lacks = "clippy", ignore = "needs clippy")]
fn a_stand_in_that_takes_less_than_std_is_found_out() {
    for body in [
        "#[derive(PartialEq, Eq, PartialOrd, Ord)] struct K; std::collections::BTreeSet::<K>::new().pop_first();",
        "Some(1).as_slice();",
    ] {
        bundled(&format!("fn main() {{\n{body}\n}}"), "2021", &[])
            .exits(1)
            .says("a.rs:2:")
            .omits("as_today");
    }
}

#[test]
#[cfg_attr(lacks = "rust-1.45", ignore = "needs rust-1.45")]
fn the_crates_read_and_join_floats_as_today() {
    let source = r#"use itertools::Itertools;
        fn read() { proconio::input!(x: f64); }
        fn main() { print!("{}", "-0 Infinity".split(' ').map(|it| it.parse::<f64>().unwrap()).join(",")); }"#;
    let bundle = bundled(source, "2021", &[]).exits(0).stdout;
    assert_eq!(output(&old_rustc(45), "2018", &bundle), "-0,inf");
}

#[test]
fn stdout_is_ascii_and_means_the_same() {
    let source = "fn main() {\n    let mut 和 = 1;\n    // 再加上\n    和 += 1;\n    \
        print!(\"答案{和}{}{}\", '。', r#\"\\\"蘑\n菇\"#);\n}";
    let bundle = bundled(source, "2021", &["--judge", "codeforces"]).exits(0).stdout;
    assert!(bundle.is_ascii(), "{bundle}");
    assert_eq!(output("rustc", "2021", &bundle), "答案2。\\\"蘑\n菇");

    let sandbox = Sandbox::workspace();
    sandbox
        .write("problems/a/main.rs", "fn main() {}")
        .write("problems/a/puzzle.toml", "title = '蘑菇🍄'");
    let listed = sandbox.run(&["list", "--json"]).exits(0);
    assert!(listed.stdout.is_ascii());
    assert_eq!(listed.json()["puzzles"][0]["title"], "蘑菇🍄");
}

#[test]
fn code_that_has_no_driver_is_compiled_and_not_run() {
    let sandbox = Sandbox::workspace();
    let source = "struct Solution;\nimpl Solution {\n    pub fn f(&self, g: fn(u8), n: Box<TreeNode>) { println!(\"{g:?}\"); }\n}";
    sandbox
        .write("problems/a/main.rs", source)
        .write("testcases/a/1.in", "1")
        .write("testcases/a/1.out", "1");
    let ran = sandbox.run(&["bundle", "a"]).exits(0).says("compiled but not run");
    assert!(ran.stdout.contains("g = g") && !ran.stdout.contains("fn main"));
    sandbox.write("problems/a/main.rs", source.replace("{g:?}", "{h}"));
    sandbox.run(&["bundle", "a"]).exits(1).says("main.rs:3:");
}

#[test]
fn an_exam_solution_must_compile_as_typed() {
    let sandbox = Sandbox::workspace();
    sandbox.write("problems/a/puzzle.toml", "exam = true");
    sandbox.write("testcases/a/sample-1.in", "0").write("testcases/a/sample-1.out", "7");
    let check = |body: &str| {
        sandbox.write(
            "problems/a/main.rs",
            format!("use std::io::BufRead;\nfn main() {{\n{body}\n}}"),
        );
        sandbox.run(&["check", "a"])
    };
    let old = "let n = std::io::stdin().lock().lines().count() as f64; println!(\"{}\", n + 6.0 + usize::MIN as f64);";
    check(old).exits(0);
    let ran = check("let mut n = 0;\nfor x in [3, 4] { n += x; }\nprintln!(\"{n}\");")
        .exits(1)
        .says("CE");
    ran.says("write `for x in [3, 4].iter().cloned() {").says("write `println!(\"{n}\", n = n);`");
    let ran =
        check("let lines = std::io::stdin().lock().lines();\nprintln!(\"{}\", lines.count() + 6);");
    ran.exits(1).says("main.rs:3:").says("let stdin =");
}
