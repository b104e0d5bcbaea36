//! Lets rustc confirm the pruning: where it rejects a bundle, another plan may do.

use std::sync::Arc;

use anyhow::Result;

use super::job::Refusal;
use bundle::Sources;
use bundle::{Bundle, Plan};
use support::diagnostic::Diagnostic;

/// Gives what `compile` makes of the first bundle that it takes, or the refusal of the usual plan.
pub(super) fn first_that_compiles<T>(
    bundle: impl Fn(Plan) -> Result<Bundle, Refusal>,
    compile: impl Fn(Bundle) -> Result<T>,
) -> Result<T> {
    let usual = bundle(Plan::default())?;
    let (suspects, alternatives) = (usual.suspects.clone(), usual.alternatives.clone());
    let sources = Arc::clone(&usual.sources);
    let mut tried = vec![usual.text.clone()];
    let refusal = match compile(usual) {
        Ok(compiled) => return Ok(compiled),
        Err(error) => blame(error.downcast()?, &sources, suspects),
    };
    for plan in alternatives {
        let Some(other) = bundle(plan).ok().filter(|it| !tried.contains(&it.text)) else {
            continue;
        };
        tried.push(other.text.clone());
        match compile(other) {
            Err(error) if error.is::<Refusal>() => {}
            ended => return ended,
        }
    }
    Err(refusal.into())
}

/// A name that rustc cannot find may have come from a crate that was left out. An error
/// inside a published crate is shown where that crate is used.
fn blame(Refusal(mut errors): Refusal, sources: &Sources, suspects: Vec<Diagnostic>) -> Refusal {
    let signs = ["cannot find", "no method", "no function", "failed to resolve", "unresolved"];
    if errors.iter().any(|error| signs.iter().any(|sign| error.message.contains(sign))) {
        errors.extend(suspects);
    }
    let mut errors = Vec::from_iter(errors.into_iter().map(|error| sources.blame(error)));
    errors.dedup_by(|later, first| later.place.is_some() && later.place == first.place);
    Refusal(errors)
}
