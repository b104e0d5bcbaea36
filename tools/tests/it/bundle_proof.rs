//! How a bundle is proved and handed over, and what is known of the judges.

use std::path::PathBuf;

use crate::common::{Ran, Sandbox};

/// A program that prints `expression`, in which `n` is its input. Only a bundle `is_bundle`.
fn program(expression: &str) -> String {
    format!(
        "#![allow(unused)]\nfn main() {{\n    let mut line = String::new();\n    \
         std::io::stdin().read_line(&mut line).unwrap();\n    \
         let n: u32 = line.trim().parse().unwrap();\n    \
         let is_bundle = file!() == \"main.rs\";\n    println!(\"{{}}\", {expression});\n}}\n"
    )
}

/// A workspace with no crates, and the puzzle `a` with the inputs 1 and 2.
fn puzzle(expression: &str) -> Sandbox {
    let sandbox = Sandbox::workspace();
    let manifest = sandbox.read("problems/Cargo.toml");
    let own = manifest.lines().take_while(|line| *line != "[dependencies]");
    sandbox.write("problems/Cargo.toml", own.collect::<Vec<_>>().join("\n"));
    sandbox.write("problems/a/main.rs", program(expression));
    sandbox.write("testcases/a/one.in", "1\n").write("testcases/a/two.in", "2\n");
    sandbox
}

/// For a judge with one edition and a recent compiler, which is the quickest.
fn bundle(sandbox: &Sandbox, flags: &[&str]) -> Ran {
    sandbox.run(&[&["bundle", "a", "--judge", "atcoder"], flags].concat())
}

#[test]
fn a_difference_is_spars_fault_and_never_the_users_wrong_answer() {
    let sandbox = puzzle("if is_bundle && n == 2 { 0.501 } else { 0.5 }");
    let blames_spar = |ran: Ran| {
        let ran = ran.exits(2).says("differ on test two").says("spar's fault").says("a/two.in");
        assert_eq!(ran.says("0.501").says("--force").omits("WA").stdout, "");
    };
    blames_spar(bundle(&sandbox, &[]));
    sandbox.write("testcases/a/two.out", "0.5\n");
    blames_spar(bundle(&sandbox, &[]));
    let forced = bundle(&sandbox, &["--force"]).exits(0).says("the builds differ on two");
    assert!(forced.stdout.contains("fn main"));

    std::fs::remove_file(sandbox.path("testcases/a/two.out")).unwrap();
    sandbox.write("problems/a/puzzle.toml", "tolerance = 0.01");
    bundle(&sandbox, &[]).exits(0).says("2 RAN").says("own build on 2 tests").omits("differ");
    sandbox.write("problems/a/puzzle.toml", "many_answers = true");
    bundle(&sandbox, &[]).exits(0).omits("spar's fault");
}

#[test]
fn a_checker_decides_whether_a_difference_matters() {
    let checker = "fn main() {\n    let read = |at| std::fs::read_to_string(std::env::args().nth(at).unwrap()).unwrap();\n    \
        std::process::exit((read(2).len() != read(3).len()) as i32);\n}\n";
    let sandbox = puzzle("if is_bundle { 8 + n } else { 5 }");
    sandbox.write("problems/a/checker.rs", checker);
    let ran = bundle(&sandbox, &["--force"]).exits(0).omits("differ on test one");
    ran.says("differ on test two: this is spar's fault");
}

#[test]
fn a_crash_on_one_side_is_a_difference_and_on_both_a_failure() {
    let sandbox = puzzle("100 / (n - 1) / (n - 2 + is_bundle as u32)");
    bundle(&sandbox, &["-j1"]).exits(1).says("RE").omits("spar's fault");
    let forced = bundle(&sandbox, &["--force"])
        .exits(0)
        .says("the solution's own build, on a test that the bundle passes");
    forced.says("RE on one, the builds differ on two");
}

#[test]
fn a_program_that_differs_from_itself_is_wrong() {
    let sandbox = puzzle("format!(\"{:?}\", (0..50).collect::<std::collections::HashSet<_>>())");
    bundle(&sandbox, &[]).exits(1).says("changes from run to run").omits("spar's fault");
}

#[test]
fn both_builds_get_the_judges_cfg() {
    let sandbox = puzzle("cfg!(ONLINE_JUDGE)");
    sandbox.run(&["bundle", "a", "--judge", "codeforces"]).exits(0).says("own build on 2 tests");
}

#[cfg(unix)]
#[test]
fn a_compiler_that_cannot_link_still_checks() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = puzzle("n");
    sandbox.write("old", "#!/bin/sh\nexec rustc -Clinker=false \"$@\"\n");
    std::fs::set_permissions(sandbox.path("old"), PermissionsExt::from_mode(0o755)).unwrap();
    bundle(&sandbox, &["--rustc", "./old"]).exits(0).says("cannot link").says("2 RAN");
    let profile = "\n[workspace.metadata.spar.judges.atcoder]\ncompiler = 'old'\n";
    sandbox.write("Cargo.toml", sandbox.read("Cargo.toml") + profile);
    bundle(&sandbox, &[]).exits(0).says("cannot link");
}

#[test]
fn force_passes_over_failed_tests_but_not_over_the_compiler() {
    let sandbox = puzzle("n");
    sandbox.write("testcases/a/one.out", "7\n").write("testcases/a/two.out", "7\n");
    bundle(&sandbox, &["-o", "out.rs"]).exits(1).says("WA").says("`--force`");
    assert!(!sandbox.path("out.rs").exists());
    bundle(&sandbox, &["-o", "out.rs", "--force"]).exits(0).says("WA on one, WA on two");
    assert!(sandbox.read("out.rs").starts_with(&program("n")));
    sandbox.write("problems/a/puzzle.toml", "input = \"n: ???\"");
    bundle(&sandbox, &["--force"]).exits(0).says("not everything could be judged");
    sandbox.write("problems/a/main.rs", program("m"));
    assert_eq!(bundle(&sandbox, &["--force"]).exits(1).omits("--force").stdout, "");
}

#[test]
fn what_a_bundle_replaces_is_kept_unless_it_is_an_untouched_bundle() {
    let sandbox = Sandbox::empty();
    let save = |source: &str| {
        let arguments = ["bundle", "a.rs", "--judge", "atcoder", "-o", "out/file"];
        sandbox.write("a.rs", source).run(&arguments).exits(0)
    };
    sandbox.write("out/file", b"notes \xff");
    save("fn main() {}").says("file.bak");
    assert_eq!(std::fs::read(sandbox.path("out/file.bak")).unwrap(), b"notes \xff");
    sandbox.write("out/file", sandbox.read("out/file").replace('\n', "\r\n"));
    save("fn main() { }").omits(".bak");
    let edited = sandbox.read("out/file").replace("{ }", "{ todo!() }");
    sandbox.write("out/file", &edited);
    save("fn main() {}").says("file.2.bak");
    assert_eq!(sandbox.read("out/file.2.bak"), edited);
    assert_eq!(sandbox.list("out"), ["file", "file.2.bak", "file.bak"]);
}

#[test]
#[cfg_attr(lacks = "clippy", ignore = "needs clippy")]
fn check_says_when_a_passing_solution_cannot_be_bundled() {
    const WARNING: &str = "cannot be bundled for nowcoder";
    let sandbox = puzzle("std::sync::OnceLock::new().get_or_init(|| n)");
    sandbox.write("testcases/a/sample-1.in", "3\n").write("testcases/a/sample-1.out", "3\n");
    for _ in 0..2 {
        sandbox.run(&["check", "a"]).exits(0).says(WARNING).says("problems/a/main.rs:7:");
    }
    sandbox.write("problems/a/puzzle.toml", "judge = \"atcoder\"");
    sandbox.run(&["check", "a"]).exits(0).omits("cannot be bundled");
    sandbox.write("problems/a/puzzle.toml", "").write("testcases/a/sample-1.out", "4\n");
    sandbox.run(&["check", "a"]).exits(1).omits(WARNING);
    // Only a compiler can tell this from `Vec::insert`.
    sandbox.write("problems/a/main.rs", program("Some(n + 1).inspect(|_| ()).unwrap()"));
    sandbox.run(&["check"]).exits(0).says(WARNING);
    sandbox.write("problems/a/main.rs", program("n + 1"));
    sandbox.run(&["check"]).exits(0).omits(WARNING);
}

/// The line of `judges` that is about `name`, with single blanks.
fn row(sandbox: &Sandbox, name: &str) -> String {
    let table = sandbox.run(&["judges"]).exits(0).stdout;
    let row = table.lines().find(|line| line.starts_with(name)).unwrap();
    row.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_learned_line_becomes_the_profile() {
    const LINE: &str = "rustc=1.70 edition=2021 optimised=yes overflow_checks=yes pointer_bits=32 online_judge=yes";
    assert!(row(&Sandbox::empty(), "nowcoder").starts_with("nowcoder 1.44? 2018 or 2015? 64 KB?"));
    assert_eq!(row(&Sandbox::empty(), "luogu"), "luogu 1.88 2024 50 KB? 8 MB?");
    let sandbox = puzzle("n - 2");
    let own = "\n[workspace.metadata.spar.judges.NowCoder]\nrustc = \"1.50\" # A guess.\nstack_limit_mb = 9\n";
    sandbox.write("Cargo.toml", (sandbox.read("Cargo.toml") + own).replace('\n', "\r\n"));
    let before = sandbox.read("Cargo.toml");
    for (wrong, words) in [("hello", "no `rustc=`"), (&LINE.replace("70", "50"), "no edition 2021")]
    {
        sandbox.run(&["judges", "learn", "nowcoder", wrong]).exits(2).says(words);
        assert_eq!(sandbox.read("Cargo.toml"), before);
    }
    sandbox.run(&["judges", "learn", "nowcoder", &format!("输出：{LINE}\r\n")]).exits(0);
    assert!(sandbox.read("Cargo.toml").starts_with(&before.replace("1.50", "1.70")));
    assert!(row(&sandbox, "nowcoder").starts_with("nowcoder 1.70 2021 64 KB? 9 MB the default"));
    let ran = sandbox.run(&["bundle", "a"]).exits(1).says("as edition 2021");
    ran.says("subtract with overflow").says("`usize` has 32 bits").omits("spar's fault");

    let words = ["judges", "learn", "school"].into_iter().chain(LINE.split(' '));
    let before = sandbox.read("Cargo.toml") + "# About the table above.\r\n";
    sandbox.write("Cargo.toml", &before);
    sandbox.run(&words.collect::<Vec<_>>()).exits(0).says("is a new judge");
    assert!(sandbox.read("Cargo.toml").starts_with(&before));
    assert!(row(&sandbox, "school").contains("cfg ONLINE_JUDGE"));
}

/// `SPAR_OTHER_RUSTCS` may list more compilers, as `PATH` lists folders.
#[test]
fn the_probe_is_right_on_every_compiler_at_hand() {
    let sandbox = Sandbox::empty();
    sandbox.write("probe.rs", sandbox.run(&["judges", "probe"]).exits(0).stdout);
    let lists = ["SPAR_RUSTC_1_41", "SPAR_RUSTC_1_45", "SPAR_OTHER_RUSTCS"].map(std::env::var_os);
    let mut compilers: Vec<_> = lists.iter().flatten().flat_map(std::env::split_paths).collect();
    compilers.push(PathBuf::from("rustc"));
    for compiler in &compilers {
        let rustc = || sandbox.program(compiler.to_str().unwrap());
        let version = Ran::of(rustc().arg("-V")).stdout;
        let minor = |text: &str| {
            text.split(['.', ' ']).find_map(|it| it.parse::<u32>().ok().filter(|&it| it > 1))
        };
        let release = minor(&version).unwrap();
        for (edition, since, flags, findings) in [
            ("2015", 0, "", "no overflow_checks=yes"),
            ("2018", 31, "-O --cfg=ONLINE_JUDGE", "yes overflow_checks=no"),
            ("2021", 56, "-O -Coverflow-checks=on -Cpanic=abort", "yes overflow_checks=yes"),
            ("2024", 85, "-Cdebug-assertions=off", "no overflow_checks=no"),
        ] {
            if release < since {
                continue;
            }
            let arguments = ["probe.rs", "-o", "probe.exe", "--edition", edition];
            Ran::of(rustc().args(arguments).args(flags.split_whitespace()))
                .exits(0)
                .omits("warning");
            let ran = Ran::of(&mut sandbox.program(sandbox.path("probe.exe").to_str().unwrap()));
            let online = if flags.contains("ONLINE") { "yes" } else { "no" };
            let rest = format!(
                "edition={edition} optimised={findings} pointer_bits={} online_judge={online}\n",
                usize::BITS
            );
            let found = minor(&ran.exits(0).says(&rest).stdout).unwrap();
            // The probe knows no release after 1.95.
            assert!(found <= release && found + 2 >= release.min(95), "{found} for {version}");
        }
    }
}
