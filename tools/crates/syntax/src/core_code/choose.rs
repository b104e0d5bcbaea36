//! Tells the method that the judge calls from the helpers beside it, and both from a class.

use std::collections::HashSet;

use super::outline::{Function, Outline, Passing};
use support::diagnostic::{self, Fault};

/// `None` means a class, of which a test may call any method.
pub(super) fn method<'a, 't>(
    outline: &'a Outline<'t>,
    name: Option<&str>,
    can_drive: impl Fn(&Function) -> bool,
) -> Result<Option<&'a Function<'t>>, Fault> {
    let Some(place) = outline.solution_impl.clone() else {
        return Err(Fault::new("there is no `impl Solution`", 0..0)
            .help("paste the judge's Rust template over this file"));
    };
    let mut candidates: Vec<_> = outline.functions.iter().filter(|it| it.name != "new").collect();
    if let Some(name) = name {
        return candidates.iter().copied().find(|it| it.name == name).map(Some).ok_or_else(|| {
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
    let operations = candidates.iter().filter(|it| it.receiver.is_some()).count();
    prefer(&mut candidates, |it| !helpers.contains(&it.name));
    let is_method = |it: &Function| !it.parameters.is_empty() && can_drive(it);
    let is_stateful = keeps_state || candidates.iter().any(|it| it.is_from_template);
    let is_one_method = matches!(candidates[..], [only] if is_method(only));
    let takes_arguments = |it: &Function| it.name == "new" && !it.parameters.is_empty();
    if operations > 0 && outline.functions.iter().any(takes_arguments)
        || operations > 1 && is_stateful && !is_one_method
    {
        return Ok(None);
    }
    prefer(&mut candidates, |it| it.receiver.is_some());
    prefer(&mut candidates, is_method);

    match candidates[..] {
        [] => Err(Fault::new("`impl Solution` has no method to call", place)),
        [first, second, ..] if can_drive(first) => {
            let names: Vec<_> = candidates.iter().map(|it| format!("`{}`", it.name)).collect();
            let message = format!("any of {} could be the method", names.join(", "));
            Err(Fault::new(message, second.name_span.clone()).help(format!(
                "name the one that the judge calls in puzzle.toml: `method = \"{}\"`",
                first.name
            )))
        }
        [first, ..] => Ok(Some(first)),
    }
}

/// Keeps the candidates that pass `test`, unless none does.
fn prefer(candidates: &mut Vec<&Function>, test: impl Fn(&Function) -> bool) {
    if candidates.iter().any(|it| test(it)) {
        candidates.retain(|it| test(it));
    }
}
