//! What cargo, the system and the files around a program must and must not do to a build.

use super::{Bare, program};
use crate::common::Ran;

#[test]
fn the_users_cargo_settings_do_not_reach_a_solutions_crates() {
    let bare = Bare::with_library("pub fn next(n: u8) -> u8 { n + 1 + cfg!(local) as u8 }");
    let profile = "\n[profile.release]\npanic = 'abort'\nlto = true\noverflow-checks = true\n";
    bare.write("Cargo.toml", bare.read("Cargo.toml") + profile).sample(255, 0);
    bare.write(".cargo/config.toml", "[build]\ntarget = 'wasm32-unknown-unknown'");
    bare.write("problems/a/main.rs", program("kit::next(n as u8)"));
    let mut check = bare.command(&["run", "a", "sample-1"]);
    check.env("RUSTFLAGS", "--cfg local -Cpanic=abort");
    // These leave the metadata out of an `.rlib`, under the setting's old name and its new one.
    check.env("RUSTC_BOOTSTRAP", "1").env("CARGO_UNSTABLE_NO_EMBED_METADATA", "true");
    let ran = Ran::of(check.env("CARGO_UNSTABLE_EMBED_METADATA", "false")).exits(0);
    assert_eq!(ran.stdout.trim(), "0");
}

#[test]
fn a_library_has_the_judges_cfg_and_checks() {
    let bare = Bare::with_library(
        "pub fn f(n: u8) -> u8 { n + cfg!(ONLINE_JUDGE) as u8 + 2 * cfg!(debug_assertions) as u8 }",
    );
    bare.write("kit/build.rs", "fn main() {}")
        .write("problems/a/puzzle.toml", "judge = 'codeforces'");
    bare.write("problems/a/main.rs", program("kit::f(n as u8) + 4 * cfg!(debug_assertions) as u8"));
    let printed = |input| bare.sample(input, 0).run(&["run", "a", "sample-1"]);
    assert_eq!(printed(0).stdout.trim(), "1");

    let judge = "\n[workspace.metadata.spar.judges.codeforces]\noptimised = false\noverflow_checks = true\n";
    bare.write("Cargo.toml", bare.read("Cargo.toml") + judge);
    assert_eq!(printed(0).stdout.trim(), "7");
    printed(255).says("attempt to add with overflow").says("kit/src/lib.rs:1");
}

#[test]
#[cfg_attr(lacks = "python", ignore = "needs python")]
fn answers_follow_a_references_data_and_its_modules_elsewhere() {
    let bare = Bare::new();
    let brute = "import os, sys\nhere = os.path.dirname(__file__)\n\
        sys.path.append(os.path.join(here, '..', '..', 'shared'))\nfrom offset import K\n\
        print(int(open(f'{here}/{input()}.txt').read()) + K)";
    bare.write("problems/a/main.rs", program("n")).write("problems/a/brute.py", brute);
    bare.write("problems/a/puzzle.toml", "input = 'n: 1..=1'");
    for (table, offset, answer) in [("5", "K = 0", "5"), ("7", "K = 0", "7"), ("7", "K = 10", "17")]
    {
        bare.write("problems/a/1.txt", table).write("shared/offset.py", offset);
        bare.run(&["gen", "a"]).exits(0);
        let names = bare.list("testcases/a/generated");
        let name = names.iter().find(|name| name.ends_with(".out")).unwrap();
        assert_eq!(bare.read(&format!("testcases/a/generated/{name}")).trim(), answer);
    }
}

#[test]
#[cfg_attr(lacks = "cc", ignore = "needs cc")]
fn a_new_header_that_shadows_another_is_noticed() {
    let bare = Bare::new();
    let checker =
        "#include \"verdict.h\"\n#ifdef FOR_LINUX\nint main() { return VERDICT; }\n#endif";
    bare.write("problems/a/main.rs", program("n")).write("problems/a/checker.c", checker);
    bare.sample(1, 1).write("verdict.h", "#define VERDICT 0").run(&["check"]).exits(0);
    bare.write("problems/a/verdict.h", "#define VERDICT 1").run(&["check"]).exits(1);
}

#[test]
fn commands_with_different_target_folders_share_their_locks() {
    let bare = Bare::new();
    bare.write("problems/a/main.rs", "").write("problems/a/puzzle.toml", "input = 'n: 1..=1'");
    let locks = |target: &str| {
        Ran::of(bare.command(&["gen", "a"]).env("CARGO_TARGET_DIR", bare.path(target))).exits(0);
        let caches = bare.path("target/spar").read_dir().unwrap().flatten();
        caches.filter(|cache| cache.path().join("locks/generate-a.lock").exists()).count()
    };
    assert_eq!([locks("one"), locks("other")], [1, 1]);
}

/// A rustc that does what it does with MSVC and on macOS, and whose first link meets a locked file.
#[test]
#[cfg(target_os = "linux")]
fn debug_information_stays_beside_the_program_and_a_locked_file_is_no_verdict() {
    use std::os::unix::fs::PermissionsExt;
    let rustc = "#!/bin/sh\ncase \"$*\" in *--crate-name=main*) ;; *) exec rustc \"$@\" ;; esac\n\
        mkdir tried 2>/dev/null && echo 'fatal error LNK1104: cannot open file' >&2 && exit 1\n\
        rustc \"$@\" || exit\nwhile [ \"$1\" != -o ]; do shift; done\nmkdir \"$2.dSYM\"; touch \"$2.pdb\"";
    let beside = "[\"pdb\", \"dSYM\"].iter().all(|it| std::env::current_exe().unwrap().with_extension(it).exists()) as u8";
    let bare = Bare::new();
    bare.write("problems/a/main.rs", program(beside)).write("apart", rustc).sample(0, 1);
    std::fs::set_permissions(bare.path("apart"), PermissionsExt::from_mode(0o755)).unwrap();
    let ran = Ran::of(bare.command(&["run", "a", "sample-1"]).env("RUSTC", bare.path("apart")));
    ran.exits(0);
}
