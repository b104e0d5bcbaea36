//! The parts of the standard library that came after Rust 1.41, and what to do about each.

use std::collections::HashMap;
use std::sync::LazyLock;

use puzzle::judges::Release;

#[derive(Clone, Copy)]
pub(super) enum Remedy {
    /// `newer_std` has it, as `module_name`.
    Supplied,
    /// It has an older path.
    Older(&'static str),
    Advice(&'static str),
}

use Remedy::{Advice, Older, Supplied};

pub(super) const LAZY: &str = "make the value in `main` and pass it on, or use `thread_local!`";
const SPAWN: Remedy = Advice("use `std::thread::spawn`");

/// By their paths inside `std`.
const ITEMS: [(&str, u32, Remedy); 39] = [
    ("array::from_fn", 63, Supplied),
    ("array::IntoIter", 51, Advice("use a `Vec`")),
    ("array::repeat", 91, Advice("use `vec![value; n]`")),
    ("cell::LazyCell", 80, Advice(LAZY)),
    ("cell::OnceCell", 70, Advice(LAZY)),
    ("cmp::max_by", 53, Supplied),
    ("cmp::max_by_key", 53, Supplied),
    ("cmp::min_by", 53, Supplied),
    ("cmp::min_by_key", 53, Supplied),
    ("collections::TryReserveError", 57, Advice("use `reserve`")),
    ("f32::consts::TAU", 47, Supplied),
    ("f64::consts::TAU", 47, Supplied),
    ("fmt::from_fn", 93, Advice("use `format!`")),
    ("hash::DefaultHasher", 76, Older("::std::collections::hash_map::DefaultHasher")),
    ("hash::RandomState", 76, Older("::std::collections::hash_map::RandomState")),
    ("hint::assert_unchecked", 81, Advice("use `debug_assert!`")),
    ("hint::black_box", 66, Older("::std::convert::identity")),
    ("io::IsTerminal", 70, Advice("remove it: a judge is never a terminal")),
    ("io::read_to_string", 65, Supplied),
    ("io::stdout", 48, Supplied),
    ("iter::chain", 91, Supplied),
    ("iter::MapWhile", 57, Advice("write `impl Iterator`")),
    ("iter::once_with", 43, Advice("use `once`")),
    ("iter::repeat_n", 82, Supplied),
    ("iter::RepeatN", 82, Advice("write `impl Iterator`")),
    ("iter::zip", 59, Supplied),
    ("num::IntErrorKind", 55, Advice("test only whether parsing failed")),
    ("num::NonZero", 79, Advice("name the width, as in `NonZeroUsize`")),
    ("num::Saturating", 74, Advice("call `saturating_add` and its kin")),
    ("ops::ControlFlow", 55, Advice("use a `Result`, or a loop with `break`")),
    ("primitive", 43, Advice("name the type without a path")),
    ("process::ExitCode", 61, Advice("call `std::process::exit`")),
    ("process::Termination", 61, Advice("call `std::process::exit`")),
    ("sync::LazyLock", 80, Advice(LAZY)),
    ("sync::OnceLock", 70, Advice(LAZY)),
    ("thread::available_parallelism", 59, Advice("write the number")),
    ("thread::scope", 63, SPAWN),
    ("thread::Scope", 63, SPAWN),
    ("thread::ScopedJoinHandle", 63, SPAWN),
];

/// Methods that `newer_std` does not supply, and whose names no older method has.
const METHODS: [(u32, &str); 16] = [
    (51, "split_inclusive_mut"),
    (56, "shrink_to"),
    (58, "saturating_div unwrap_unchecked"),
    (60, "escape_ascii"),
    (73, "checked_next_multiple_of"),
    (76, "inspect_err"),
    (77, "each_ref each_mut first_chunk last_chunk split_first_chunk split_last_chunk"),
    (80, "as_flattened as_flattened_mut into_flattened trim_ascii trim_ascii_start trim_ascii_end"),
    (83, "insert_entry"),
    (86, "next_up next_down"),
    (87, "extract_if"),
    (88, "as_chunks as_chunks_mut as_rchunks"),
    (90, "checked_sub_signed wrapping_sub_signed saturating_sub_signed"),
    (91, "strict_add strict_sub strict_mul carrying_add carrying_mul"),
    (93, "pop_front_if pop_back_if"),
    (94, "array_windows"),
];

/// The newer item that `path` names or leads into: its name, its release and its remedy.
pub(super) fn item(path: &[String]) -> Option<(&'static str, u32, Remedy)> {
    let inside = path.strip_prefix(&["std".to_owned()])?.join("::") + "::";
    let is_it = |known: &str| inside.strip_prefix(known).is_some_and(|rest| rest.starts_with("::"));
    let &(known, since, remedy) = ITEMS.iter().find(|item| is_it(item.0))?;
    Some((known.rsplit("::").next()?, since, remedy))
}

/// The last release that added a method or constant of this name, of those in `newer_std`.
pub(super) fn stand_in(name: &str) -> Option<Release> {
    const STAND_INS: [&str; 5] = [
        include_str!("../../standins/newer_std/collections.rs"),
        include_str!("../../standins/newer_std/iterators.rs"),
        include_str!("../../standins/newer_std/numbers.rs"),
        include_str!("../../standins/newer_std/slices.rs"),
        include_str!("../../standins/newer_std/values.rs"),
    ];
    static MEMBERS: LazyLock<HashMap<&str, Release>> = LazyLock::new(|| {
        let mut members = HashMap::new();
        for piece in STAND_INS.iter().flat_map(|file| file.split("// since ").skip(1)) {
            let Some((Ok(since), rest)) =
                piece.split_once('\n').map(|it| (it.0.parse::<Release>(), it.1))
            else {
                continue;
            };
            let lines = rest.lines().take_while(|line| *line != "}");
            let heads =
                lines.filter_map(|it| it.strip_prefix("    fn ").or(it.strip_prefix("    const ")));
            for name in heads.filter_map(|head| head.split(['<', '(', ':']).next()) {
                let known = members.entry(name).or_insert(since);
                *known = since.max(*known);
            }
        }
        members
    });
    MEMBERS.get(name).copied()
}

/// The release of a method that has no stand-in.
pub(super) fn method(name: &str) -> Option<u32> {
    METHODS.iter().find(|it| it.1.split(' ').any(|known| known == name)).map(|it| it.0)
}
