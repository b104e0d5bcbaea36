//! Turns facts and samples into a description.
//!
//! `lines` lays the values out, and `shape` makes that layout fit the samples. `apply` then
//! adds the other facts, and `ranges` fills the holes. Each step says whether
//! it used its fact, and the sentences of those that found no use are given as unread.

mod apply;
mod bounds;
mod describe;
mod graphs;
mod layout;
mod lines;
mod method;
mod observe;
mod ranges;
mod relations;
mod samples;
mod shape;
mod values;
mod write;

use std::collections::BTreeSet;

use puzzle::draft::Reading;

use self::apply::Solver;
use self::layout::{Cases, Layout};
use self::observe::Seen;
use self::ranges::Hole;
pub(crate) use self::samples::Samples;
use self::shape::Change;
use super::fact::{Fact, Facts, Force};

/// Gives nothing if the facts have no values.
pub(crate) fn solve(facts: &Facts, samples: Samples) -> Option<Reading> {
    let given =
        samples.parameters.map_or(Some(Layout::default()), |it| method::lay_out(facts, it))?;
    let plain = samples.parameters.is_none().then_some(samples.inputs);
    let fitted = |takes_story_forms| {
        let (mut layout, repetition, left) =
            lines::lay_out(&facts.stated, given.clone(), takes_story_forms);
        // A lone `0` in a gloss looks like a form, so the samples must have it.
        let is_shown = |tag: &String| {
            samples.inputs.iter().flat_map(|it| it.lines()).any(|it| it.trim() == tag)
        };
        for at in 0..layout.parts.len() {
            let rows =
                layout.rows_at(at).filter(|rows| rows.forms.iter().any(|it| !it.values.is_empty()));
            rows.into_iter().for_each(|rows| {
                rows.forms.retain(|it| !it.values.is_empty() || it.tag.iter().all(is_shown))
            });
        }
        layout.rescope();
        let fitted = plain.and_then(|inputs| shape::fit(&layout, repetition, inputs));
        let sentences = |layout: &Layout| -> BTreeSet<_> {
            layout.in_use().into_iter().filter_map(|id| layout.values[id].sentence).collect()
        };
        let before = sentences(&layout);
        let (layout, change) =
            fitted.map_or((layout, None), |(layout, change)| (layout, Some(change)));
        // A sentence whose values the samples lack said something else.
        let dropped = &before - &sentences(&layout);
        (layout, change, left, dropped)
    };
    let has_forms =
        facts.stated.iter().any(|it| it.force == Force::Story && matches!(it.fact, Fact::Form(..)));
    let first = fitted(false);
    let needs_forms =
        has_forms && !(first.1 == Some(Change::None) && first.0.rows().any(|it| it.1.has_forms()));
    let with_forms = needs_forms.then(|| fitted(true)).filter(|it| it.1 == Some(Change::None));
    let (mut layout, change, left, dropped) = with_forms.unwrap_or(first);
    layout.in_use().first()?;
    let seen = plain.and_then(|inputs| observe::observe(&layout, inputs));
    seen.iter().for_each(|seen| observe::adopt(&mut layout, seen));
    let seen = seen.unwrap_or(vec![Seen::default(); layout.values.len()]);

    let mut solver = Solver::new(facts, samples, seen);
    let (unused, narrowed) = solver.apply(&mut layout, &left);
    let holes = ranges::settle(&mut layout, &solver.seen, &solver.alphabets);
    let (description, is_whole) = write::description(&layout);
    let sentence = |at: usize| facts.sentences[at].clone();
    let mut reading = Reading { has_shape: change.is_some(), description, ..Reading::default() };
    reading.unread = unused.union(&dropped).copied().map(sentence).collect();
    reading.unread.dedup();
    let names = write::names(&layout);
    for (id, hole, is_safe) in holes {
        let name = &names[id];
        let lack = match hole {
            Hole::Low => "lower bound",
            Hole::High => "upper bound",
            Hole::Alphabet => "alphabet",
            Hole::Decimals => "number of decimals",
        };
        // Lines that only the samples show, with no bounds either, are a mere guess.
        let is_guessed = change == Some(Change::Filled)
            && hole == Hole::High
            && layout.values[id].is_repeated()
            && !layout.values[id].is_text()
            && layout.values[id].scope.is_some();
        match is_safe && !is_guessed {
            true => reading.assumptions.push(format!("`{name}` has no {lack} in the statement, so it got the narrowest that fits the samples")),
            false => reading.doubts.push(format!("no {lack} was found for `{name}`")),
        }
        reading.narrowed = true;
    }
    reading.narrowed |= !narrowed.is_empty();
    let taken = narrowed
        .into_iter()
        .map(|at| format!("taken as a promise, since the samples keep it: {}", sentence(at)));
    reading.assumptions.extend(taken);
    let taken = "a count, or what some lines hold, was taken from the samples";
    reading.assumptions.extend((change == Some(Change::Filled)).then(|| taken.into()));
    reading.misfit = match change {
        Some(Change::Reshaped) => Some("the samples have other lines than were read".into()),
        None if plain.is_some() => Some("the samples break their lines elsewhere".into()),
        _ => None,
    };
    reading.doubts.extend(
        (!is_whole).then(|| "a promise was read that the description does not state".into()),
    );
    let is_counted = layout.values[0].base == "T" && matches!(layout.cases, Cases::Until(_));
    reading.doubts.extend(is_counted.then(|| "`T` may count the cases".into()));
    match samples.check(&reading.description) {
        Ok(_) if !reading.is_active() => {}
        Ok(parsed) => {
            let made = (0..3).try_for_each(|index| parsed.stress_case(0, index).map(drop));
            reading.doubts.extend(made.err().map(|fault| fault.message));
        }
        Err(why) => reading.misfit = Some(why),
    }
    Some(reading)
}
