//! Compares the stand-ins that are whole crates with the real ones.
//!
//! `cases` is compiled twice: into this test against the real crates, and by a bare `rustc` against
//! the stand-ins. Both print a transcript, and the two must be equal.

// The cases use the names of both versions of rand, and are written for Rust 1.41.
#[allow(deprecated, unstable_name_collisions, clippy::all)]
mod cases;

use std::path::Path;
use std::process::Command;

use crate::common::{Ran, Sandbox, old_rustc};

/// Each crate's name, folder and feature, after those that it uses.
const STAND_INS: [(&str, &str, &str); 9] = [
    ("rustc_hash", "rustc_hash", ""),
    ("rand_0_8", "rand", "v0_8"),
    ("rand_0_9", "rand", ""),
    ("num_traits", "num_traits", ""),
    ("num_integer", "num_integer", ""),
    ("num_bigint", "num_bigint", ""),
    ("num_rational", "num_rational", ""),
    ("num_complex", "num_complex", ""),
    ("num", "num", ""),
];

/// Overflow checks are on, so this also fails where a stand-in wraps without meaning to.
#[test]
#[cfg_attr(lacks = "rust-1.41", ignore = "needs rust-1.41")]
fn same_as_the_real_crates() {
    let compiler = old_rustc(41);
    let (tools, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir().unwrap());
    let mut externs = Vec::new();
    let mut compile = |name: &str, source: &Path, flags: &[&str]| {
        let mut rustc = Command::new(&compiler);
        rustc.current_dir(&folder).arg(source).args(flags).args(&externs);
        let ran = rustc.args(["--edition=2018", "-L.", "--crate-name", name]).output().unwrap();
        assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
        externs.push(format!("--extern={name}=lib{name}.rlib"));
    };
    for (name, source, feature) in STAND_INS {
        let flags = ["--crate-type=lib", "-Funsafe-code", &format!("--cfg=feature={feature:?}")];
        compile(name, &tools.join("crates/bundle/standins").join(source).join("lib.rs"), &flags);
    }
    let root = tools.join("tests/it/crate_standins/cases/mod.rs");
    let main =
        format!("#[path = {root:?}] mod c; fn main() {{ print!(\"{{}}\", c::transcript()) }}");
    std::fs::write(folder.path().join("main.rs"), main).unwrap();
    compile("program", Path::new("main.rs"), &[]);

    let ran = Command::new(folder.path().join("program")).output().unwrap();
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
    let (ours, real) = (String::from_utf8(ran.stdout).unwrap(), cases::transcript());
    for (ours, real) in ours.lines().zip(real.lines()) {
        assert_eq!(ours, real, "each starts with its line in a file of {}", root.display());
    }
    assert_eq!(ours.lines().count(), real.lines().count());
}

/// Bundles `main.rs` for Nowcoder, and gives the bundle's size and what it prints.
fn bundled(sandbox: &Sandbox) -> (usize, String) {
    let compiler = old_rustc(41);
    let bundle = sandbox.run(&["bundle", "main.rs", "--rustc", &compiler]).exits(0);
    let bundle = bundle.says("2018 and 2015").stdout;
    sandbox.write("bundle.rs", &bundle);
    Ran::of(sandbox.program(&compiler).args(["bundle.rs", "-o", "bundle.exe"])).exits(0);
    let ran = Ran::of(&mut sandbox.program(sandbox.path("bundle.exe").to_str().unwrap()));
    (bundle.len(), ran.exits(0).stdout)
}

/// Each keeps other parts of the stand-ins, and must print what it prints with the real crates.
macro_rules! small_programs {
    ($($name:ident, $kilobytes:literal: { $($body:tt)* })*) => {$(
        #[test]
#[cfg_attr(lacks = "rust-1.41", ignore = "needs rust-1.41")]
        fn $name() {
            let sandbox = Sandbox::empty();
            let body = stringify!($($body)*);
            sandbox.write("main.rs", format!("fn main() {{ print!(\"{{:?}}\", {{ {body} }}); }}"));
            let (size, printed) = bundled(&sandbox);
            #[allow(unused_imports)]
            use {num::bigint as num_bigint, num::integer as num_integer, rand_0_9 as rand};
            assert_eq!(printed, format!("{:?}", { $($body)* }));
            assert!(size <= $kilobytes * 1024, "{size} bytes");
        }
    )*};
}

small_programs! {
    a_gcd_is_small, 5: { (num::integer::gcd(12, -18), num_integer::lcm(4usize, 6)) }
    a_big_unsigned_fits_20_kb, 20: {
        use num::{BigUint, One};
        let factorial = (1..=30u32).fold(BigUint::one(), |product, factor| product * factor);
        (factorial + "123456789012345678901234567890".parse::<BigUint>().unwrap()).to_string()
    }
    a_big_signed_is_pruned, 32: {
        use num::{Integer, Signed, ToPrimitive};
        let a = num_bigint::BigInt::from(-7).pow(41);
        (a.abs().sqrt(), a.mod_floor(&1000.into()).to_i32(), 2 * &a / 3)
    }
    a_glob_takes_only_what_is_used, 24: {
        use num::*;
        let third = rational::Ratio::new(2, 6);
        (pow(2u64, 10), abs(-3), (third + third).to_string(), (Complex::new(1, 2) * Complex::i()).re)
    }
    seeded_numbers_are_the_real_ones, 16: {
        use rand::prelude::*;
        let (mut rng, mut items) = (StdRng::seed_from_u64(1), [1, 2, 3, 4, 5]);
        items.shuffle(&mut rng);
        (items, items.choose(&mut rng).copied(), rng.random_range(0..1000), rng.random::<u64>())
    }
    a_fast_map_is_small, 3: {
        let mut map = rustc_hash::FxHashMap::default();
        *map.entry((1, "a")).or_insert(0) += 2;
        map
    }
}
