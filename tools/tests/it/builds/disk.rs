//! The limit on disk use, and `clean`.

use std::fs;
use std::path::Path;

use super::{Bare, program};
use crate::common::Ran;

fn size(path: &Path) -> u64 {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| size(&entry.unwrap().path())).sum(),
        Err(_) => path.metadata().map_or(0, |metadata| metadata.len()),
    }
}

#[test]
#[cfg_attr(lacks = "git", ignore = "needs git")]
fn the_oldest_goes_first_and_clean_takes_the_rest_but_nothing_of_the_users() {
    let bare = Bare::new();
    let names = ["tracked", "a", "b", "c", "gone"];
    let tests = |name: &str| size(&bare.path(&format!("testcases/{name}/generated")));
    for name in names {
        bare.write(&format!("problems/{name}/main.rs"), program("n"));
        bare.write(&format!("problems/{name}/puzzle.toml"), "input = 'a: [1e8..<1e9; 20000]'");
        bare.run(&["gen", name, "--seed", "7"]).exits(0);
    }
    let (each, kept) = (tests("a"), tests("tracked"));
    assert!(each > 1 << 20);
    Ran::of(bare.program("git").arg("init")).exits(0);
    Ran::of(bare.program("git").args(["add", "-f", "testcases/tracked"])).exits(0);
    bare.write("testcases/b/generated/mine.in", "mine");
    fs::remove_dir_all(bare.path("problems/gone")).unwrap();
    bare.run(&["gen", "a"]).exits(0).says("up to date");

    let limit = format!("\ndisk_limit_mb = {}\n", (each * 11 / 4) >> 20);
    bare.write("Cargo.toml", bare.read("Cargo.toml") + &limit);
    bare.run(&["gen", "c", "--seed", "8"]).exits(0);
    assert_eq!(names.map(|name| tests(name) > 1000), [true, true, false, true, false]);
    assert_eq!(bare.read("testcases/b/generated/stamp"), "7\n");

    bare.sample(100_000_000, 100_000_000)
        .write("problems/a/puzzle.toml", "")
        .run(&["check", "a"])
        .exits(0);
    bare.run(&["clean"]).exits(0).says("left testcases/tracked/generated");
    assert_eq!(names.map(tests), [kept, 0, 4, 0, 0]);
    assert!(size(&bare.path("target/spar")) < 1000);
    bare.run(&["check", "a"]).exits(0);
}
