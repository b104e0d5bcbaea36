//! Gives each value a name that is its own where it stands.

use crate::reading::solve::layout::{Layout, Value};

/// Words of the language, which cannot be names.
pub(crate) const RESERVED: &str = "i min max abs gcd len count sum prime where cases repeat until eof char string \
    line digits brackets grid perm tree parents graph bool bst bintree distinct sorted increasing \
    decreasing once first trimmed joined connected directed acyclic multi loops rows inline decimals \
    root from positive complete functional symmetric diagonal reachable unordered cells";

pub(crate) fn names(layout: &Layout) -> Vec<String> {
    let mut names = Vec::<String>::new();
    let in_use = layout.in_use();
    for (id, value) in layout.values.iter().enumerate() {
        if !in_use.contains(&id) {
            names.push(String::new());
            continue;
        }
        let own = format!("{}{}", value.base, value.suffix).to_ascii_lowercase();
        let spare: &[&str] = match () {
            _ if value.is_text() => &["s", "t", "w"],
            _ if value.count.is_some() => &["a", "b", "c", "d"],
            _ if layout.is_size(id) => &["n", "m", "k"],
            _ => &["x", "y", "z", "w"],
        };
        let is_taken = |name: &String| {
            let sees = |other: &Value| {
                other.scope.is_none()
                    || other.scope == value.scope
                    || (value.scope.is_none() || is_single(layout, value))
                        && is_single(layout, other)
            };
            let is_later =
                own.is_empty() && layout.values.iter().any(|it| it.base.eq_ignore_ascii_case(name));
            is_later
                || RESERVED.split(' ').any(|word| word == name)
                || names.iter().zip(&layout.values).any(|(it, other)| it == name && sees(other))
        };
        let wanted: Vec<String> = if own.is_empty() {
            spare.iter().map(|&it| it.into()).collect()
        } else {
            vec![own.clone()]
        };
        let numbered = (2..).map(|number| format!("{}{number}", wanted[0]));
        let free = wanted.iter().cloned().chain(numbered).find(|name| !is_taken(name));
        names.extend(value.written.clone().or(free));
    }
    names
}

/// Whether the value is all that its rows hold, and so gives them its name.
fn is_single(layout: &Layout, value: &Value) -> bool {
    layout.rows().any(|(at, rows)| value.scope == Some((at, 0)) && rows.fields().len() == 1)
}
