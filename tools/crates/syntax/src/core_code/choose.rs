//! Tells the method that the judge calls from the helpers beside it.

use std::collections::HashSet;

use super::outline::{Function, Outline, Passing};
use support::diagnostic::{self, Fault};

pub(super) fn method<'a, 't>(
    outline: &'a Outline<'t>,
    name: Option<&str>,
    can_drive: impl Fn(&Function) -> bool,
) -> Result<&'a Function<'t>, Fault> {
    let Some(place) = outline.solution_impl.clone() else {
        return Err(Fault::new("there is no `impl Solution`", 0..0)
            .help("paste the judge's Rust template over this file"));
    };
    let mut candidates: Vec<_> = outline.functions.iter().filter(|it| it.name != "new").collect();
    if let Some(name) = name {
        return candidates.iter().copied().find(|it| it.name == name).ok_or_else(|| {
            let near = diagnostic::nearest(name, candidates.iter().map(|it| it.name.as_str()));
            let advice = near.map_or("remove it".to_owned(), |near| format!("try `{near}`"));
            Fault::new(format!("`Solution` has no method `{name}`"), place)
                .help(format!("`method` in puzzle.toml names it; {advice}"))
        });
    }

    let helpers: HashSet<&String> = (candidates.iter())
        .flat_map(|caller| caller.calls.iter().filter(|name| **name != caller.name))
        .collect();
    prefer(&mut candidates, |it| it.is_from_template);
    prefer(&mut candidates, |it| it.is_public);
    let keeps_state = outline.solution_has_fields
        || candidates.iter().any(|it| it.receiver == Some(Passing::Mutable));
    prefer(&mut candidates, |it| !helpers.contains(&it.name));
    let is_class = keeps_state || candidates.iter().any(|it| it.is_from_template);
    if !is_class {
        prefer(&mut candidates, |it| it.receiver.is_some());
        prefer(&mut candidates, |it| !it.parameters.is_empty() && can_drive(it));
    }

    let names = || candidates.iter().map(|it| format!("`{}`", it.name)).collect::<Vec<_>>();
    match candidates[..] {
        [] => Err(Fault::new("`impl Solution` has no method to call", place)),
        [only] => Ok(only),
        [first, second, ..] => {
            let names = names().join(", ");
            let message = if is_class || !can_drive(first) {
                format!("a class with several operations ({names}) cannot be driven")
            } else {
                format!(
                    "any of {names} could be the method; a class with several operations \
                         cannot be driven"
                )
            };
            Err(Fault::new(message, second.name_span.clone()).help(format!(
                "if the judge calls just one, put `method = \"{}\"` in puzzle.toml",
                first.name
            )))
        }
    }
}

/// Keeps the candidates that pass `test`, unless none does.
fn prefer(candidates: &mut Vec<&Function>, test: impl Fn(&Function) -> bool) {
    if candidates.iter().any(|it| test(it)) {
        candidates.retain(|it| test(it));
    }
}
