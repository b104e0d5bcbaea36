//! The bundled big integers against num-bigint's, at 100,000 digits.

use crate::common::{Ran, Sandbox};
use crate::measure::{plain, succeed};

const PROGRAM: &str = include_str!("big_integers_program.rs");

/// The target is at most 3 times as long, for every job.
pub(crate) fn against_num() {
    let sandbox = Sandbox::workspace();
    let manifest = sandbox.read("problems/Cargo.toml");
    if !manifest.lines().any(|line| line.starts_with("num =")) {
        let manifest = manifest.replace("[dependencies]", "[dependencies]\nnum = \"0.4\"");
        sandbox.write("problems/Cargo.toml", manifest);
    }
    sandbox
        .write("problems/big/main.rs", PROGRAM)
        .write("problems/big/puzzle.toml", "time_limit_ms = 60000");
    let real = sandbox.run_with_input(&["run", "big"], "").exits(0).stdout;
    sandbox.run(&["bundle", "big", "-o", "bundle.rs"]).exits(0);

    let old = std::env::var("SPAR_RUSTC_1_45");
    for compiler in ["rustc"].into_iter().chain(old.as_deref()) {
        succeed(sandbox.program(compiler).args(["-O", "--edition=2018", "bundle.rs"]));
        let ours = Ran::of(&mut plain(&sandbox, sandbox.path("bundle"))).exits(0).stdout;
        let version = Ran::of(sandbox.program(compiler).arg("-V")).stdout;
        print!("  the bundle built by {version}");
        for ((name, real, expected), (_, ours, found)) in jobs(&real).zip(jobs(&ours)) {
            assert_eq!(found, expected, "{name}");
            println!("    {name:10} {:9.3} ms, {:.2} times num-bigint's", ours * 1e3, ours / real);
        }
    }
}

/// Each job's name, seconds and digest.
fn jobs(output: &str) -> impl Iterator<Item = (&str, f64, &str)> {
    output.lines().map(|line| {
        let words: Vec<_> = line.split(' ').collect();
        (words[0], words[1].parse().unwrap(), words[2])
    })
}
