//! The standard macros that take a format string, and the names in such a string.

use std::ops::Range;

/// Which argument of a standard macro is its format string.
pub fn format_position(name: &str) -> Option<usize> {
    match name {
        "print" | "println" | "eprint" | "eprintln" | "format" | "format_args" => Some(0),
        "panic" | "unreachable" | "todo" | "unimplemented" => Some(0),
        "write" | "writeln" | "assert" | "debug_assert" => Some(1),
        "assert_eq" | "assert_ne" | "debug_assert_eq" | "debug_assert_ne" => Some(2),
        _ => None,
    }
}

/// Where a format string, as it is written, names arguments, widths and precisions.
pub fn format_names(literal: &str) -> Vec<Range<usize>> {
    let is_raw = literal.starts_with('r');
    let is_word = |c: char| c == '_' || c.is_alphanumeric();
    let is_name =
        |name: &str| name.chars().all(is_word) && name.starts_with(|c: char| !c.is_ascii_digit());
    let (mut names, mut at) = (Vec::new(), 0);
    while let Some(step) = literal[at..].find(['\\', '{']) {
        at += step;
        let rest = &literal[at..];
        let placeholder = || &rest[..rest.find('}').unwrap_or(1)];
        at += match rest.as_bytes() {
            [b'\\', b'u', ..] if !is_raw => placeholder().len(),
            [b'\\', b'\\', ..] | [b'{', b'{', ..] => 2,
            [b'\\', ..] => 1,
            _ => {
                let placeholder = placeholder();
                let argument = placeholder[1..].split(':').next().unwrap_or("").trim_end();
                let counts = placeholder.match_indices('$').map(|(end, _)| {
                    let start = placeholder[..end].trim_end_matches(is_word).len();
                    // A leading zero is the flag that pads with zeros.
                    let name = placeholder[start..end].trim_start_matches('0');
                    (end - name.len(), name)
                });
                let found =
                    [(1, argument)].into_iter().chain(counts).filter(|found| is_name(found.1));
                names.extend(found.map(|(start, name)| at + start..at + start + name.len()));
                placeholder.len()
            }
        };
    }
    names
}
