//! Tells a description that `import` wrote from one that the user has touched.
//!
//! The first line of such a description is a comment with a hash of the others. So the mark goes
//! wherever the description is copied, and any edit, or deleting that line, removes it.

use xxhash_rust::xxh64::xxh64;

use crate::{Config, Puzzle};

fn stamp(description: &str) -> String {
    let words: Vec<_> = description.split_whitespace().collect();
    let hash = xxh64(words.join(" ").as_bytes(), 0) as u32;
    format!("# Read from the statement ({hash:08x}). Delete this line once you have checked it.")
}

pub(super) fn stamped(description: &str) -> String {
    format!("{}\n{description}", stamp(description))
}

fn is_stamped(input: &str) -> bool {
    input.trim_start().split_once('\n').is_some_and(|(first, rest)| first.trim() == stamp(rest))
}

pub(super) fn without_stamp(input: &str) -> &str {
    let rest = input.trim_start().split_once('\n');
    rest.filter(|(first, _)| first.starts_with("# Read from the statement"))
        .map_or(input, |it| it.1)
}

impl Config {
    pub fn description_is_imported(&self) -> bool {
        self.input.as_deref().is_some_and(is_stamped)
    }
}

impl Puzzle {
    /// Whether the description is as `import` wrote it. Its inputs may then break a promise that
    /// only the story makes, so it costs no penalty in a contest, and rejects no stored test.
    pub fn description_is_imported(&self) -> bool {
        self.config.description_is_imported()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_removes_the_stamp_and_line_ends_do_not() {
        let written = stamped("n: 1..=9\na: [1..=9; n]");
        assert!(is_stamped(&written));
        assert!(is_stamped(&format!("\r\n{}\r\n", written.replace('\n', " \r\n"))));
        assert!(!is_stamped(&written.replace("n: 1", "n: 2")));
        assert!(!is_stamped(written.split_once('\n').unwrap().1));
    }
}
