//! Decides the `cfg` conditions that the judge would decide differently, or that hide dead code.
//!
//! Features and tests are settled here. What depends on the judge's machine or flags is left to
//! the judge's compiler.

use std::collections::BTreeSet;

use syntax::{Flat, Span};

#[derive(Default)]
pub(super) struct Conditions<'a> {
    pub features: BTreeSet<String>,
    /// The judge's own `--cfg` names. With `None`, any name may be set.
    pub flags: Option<&'a [String]>,
}

impl Conditions<'_> {
    /// `None` if only the judge can tell.
    pub(super) fn holds(&self, code: &Flat, condition: Span) -> Option<bool> {
        let (name, after) = (code.at(condition.start), condition.start + 1);
        if code.at(after) != "(" {
            return self.option(code, condition);
        }
        let parts = code.arguments(after).into_iter().map(|part| self.holds(code, part));
        let parts: Vec<_> = parts.collect();
        let decisive = match name {
            "not" => return parts.first()?.map(|holds| !holds),
            "any" => true,
            "all" => false,
            _ => return None,
        };
        match parts.contains(&Some(decisive)) {
            true => Some(decisive),
            false => (!parts.contains(&None)).then_some(!decisive),
        }
    }

    /// The options in `condition` that are on here, and would be off in a bundle.
    pub(super) fn enabled(&self, code: &Flat, condition: Span) -> Vec<Span> {
        if code.at(condition.start + 1) == "(" {
            let parts = code.arguments(condition.start + 1).into_iter();
            return parts.flat_map(|part| self.enabled(code, part)).collect();
        }
        Vec::from_iter((self.option(code, condition.clone()) == Some(true)).then_some(condition))
    }

    fn option(&self, code: &Flat, option: Span) -> Option<bool> {
        let name = code.at(option.start);
        match name {
            "feature" => Some(self.features.contains(&code.string_value(option.start + 2)?)),
            "true" => Some(true),
            "test" | "doc" | "doctest" | "docsrs" | "miri" | "false" => Some(false),
            _ if !code.is_word(option.start) || is_the_compilers(name) => None,
            _ => self.flags?.iter().all(|flag| flag != name).then_some(false),
        }
    }
}

/// Whether rustc itself sets the option `name`.
pub(crate) fn is_the_compilers(name: &str) -> bool {
    name.starts_with("target_")
        || matches!(name, "unix" | "windows" | "debug_assertions" | "overflow_checks" | "panic")
}
