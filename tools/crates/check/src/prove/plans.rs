//! The one loop of retries: a bundle that fails is made again with new hints, or by another plan.

use std::collections::VecDeque;

use anyhow::Result;

use super::job::Refusal;
use bundle::{Bundle, Failure, Hints, Plan, Sources};
use support::diagnostic::Diagnostic;

/// Gives what `compile` makes of the first bundle that it takes. When it refuses one, it may add to
/// the hints. If all fail, the errors are those of the first plan that gave a bundle.
pub(super) fn first_that_compiles<T>(
    bundle: impl Fn(Plan, &Hints) -> Result<Bundle, Failure>,
    compile: impl Fn(Bundle, Plan, &mut Hints) -> Result<T>,
) -> Result<T> {
    let mut waiting = VecDeque::from([(Plan::default(), Hints::default())]);
    let (mut plans, mut texts) = (vec![Plan::default()], Vec::new());
    let (mut failure, mut refusal) = (None::<Diagnostic>, None);
    while let Some((plan, hints)) = waiting.pop_front() {
        let is_reported = refusal.as_ref().is_none_or(|(reported, _)| *reported == plan);
        let alternatives = match bundle(plan, &hints) {
            Err(Failure { error, alternatives }) => {
                refusal = refusal.filter(|_| !is_reported);
                failure.get_or_insert(error);
                alternatives
            }
            // New hints may change nothing, and the bundle is then compiled with no more to learn.
            Ok(made) if hints == Hints::default() && texts.contains(&made.text) => continue,
            Ok(made) => {
                texts.push(made.text.clone());
                // What an earlier plan could not get may be needed after all.
                let suspects = Vec::from_iter(made.suspects.iter().chain(&failure).cloned());
                let (sources, alternatives) = (made.sources.clone(), made.alternatives.clone());
                let mut learned = hints.clone();
                let refused = match compile(made, plan, &mut learned) {
                    Ok(compiled) => return Ok(compiled),
                    Err(error) => error.downcast()?,
                };
                if is_reported {
                    refusal = Some((plan, blame(refused, &sources, suspects)));
                }
                if learned != hints {
                    waiting.push_front((plan, learned));
                }
                alternatives
            }
        };
        for other in alternatives.into_iter().filter(|_| is_reported) {
            if !plans.contains(&other) {
                plans.push(other);
                waiting.push_back((other, Hints::default()));
            }
        }
    }
    Err(refusal.map_or_else(|| Refusal(Vec::from_iter(failure)), |it| it.1).into())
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
