//! The crates in `standins/`, which take the place of ones that an old compiler cannot build.
//!
//! Each is ordinary code for Rust 1.41, with a row here, and may name the others. The tests in
//! `tests/it/standins` and `tests/it/crate_standins` run each beside the real thing.

/// Files that are part of this program, by their paths.
pub(crate) type Embedded = &'static [(&'static str, &'static str)];

pub(crate) struct StandIn {
    /// The crate that it stands in for, as code spells it.
    pub name: &'static str,
    /// It is for the versions that start in one of these ways. With none, for the rest.
    versions: &'static [&'static str],
    pub features: &'static [&'static str],
    /// How it differs from the real crate, where the user must know.
    pub caution: Option<&'static str>,
    /// The first is the root.
    pub files: Embedded,
}

macro_rules! stand_in {
    ($name:literal: $folder:literal $($file:literal)*) => {
        StandIn {
            name: $name,
            versions: &[],
            features: &[],
            caution: None,
            files: &[$((
                concat!($folder, $file, ".rs"),
                include_str!(concat!("../standins/", $folder, $file, ".rs")),
            )),*],
        }
    };
}

const RAND: StandIn = stand_in!("rand": "rand/" "lib" "distr" "rngs" "seq" "uniform");

pub(crate) static STAND_INS: &[StandIn] = &[
    stand_in!("proconio": "" "proconio"),
    stand_in!("itertools": "itertools/" "lib" "methods" "functions" "adaptors" "combinatorics"
        "enums" "formatting" "grouping" "grouping_map" "lookahead" "merging" "tuples"),
    stand_in!("num": "num/" "lib"),
    stand_in!("num_bigint": "num_bigint/" "lib" "conversions" "digits" "limbs" "operators" "signed" "unsigned"),
    stand_in!("num_complex": "num_complex/" "lib"),
    stand_in!("num_integer": "num_integer/" "lib" "roots"),
    stand_in!("num_rational": "num_rational/" "lib"),
    stand_in!("num_traits": "num_traits/" "lib" "bounds" "cast" "float" "identities" "int" "ops" "pow" "sign"),
    stand_in!("rustc_hash": "rustc_hash/" "lib"),
    StandIn { versions: &["0.6", "0.7", "0.8"], features: &["v0_8"], ..RAND },
    RAND,
    StandIn {
        caution: Some(
            "std's `HashMap` and `HashSet` stand in for im-rc's, so a clone copies them whole",
        ),
        ..stand_in!("im_rc": "im_rc/" "lib")
    },
    stand_in!("newer_std": "" "newer_std" "as_today" "rewrites" "threads"
        "newer_std/collections" "newer_std/iterators"
        "newer_std/numbers" "newer_std/probes" "newer_std/slices" "newer_std/values"),
];

/// The index of the stand-in for the crate `name`.
pub(crate) fn find(name: &str, version: Option<&str>) -> Option<usize> {
    // Its attributes are expanded, and what they call is in proconio.
    let name = if name == "proconio_derive" { "proconio" } else { name };
    STAND_INS.iter().position(|stand_in| {
        let mut starts = stand_in.versions.iter();
        stand_in.name == name
            && (stand_in.versions.is_empty()
                || version.is_some_and(|version| starts.any(|start| version.starts_with(start))))
    })
}

/// Whether the real crate is worth a try where the stand-in lacks something. The others are too
/// new, or need the operating system.
pub(crate) fn may_give_way(name: &str) -> bool {
    name.starts_with("num") || name == "rustc_hash"
}

/// Whether `init` gives a workspace this crate. Its stand-in is complete enough to prove a bundle.
pub fn is_in_every_workspace(name: &str) -> bool {
    matches!(name, "proconio" | "proconio_derive" | "itertools")
}
