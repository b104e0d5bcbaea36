//! Makes a set of problems that came together, on one page or from one address.

use anyhow::{Context, Result};
use puzzle::address::{self, Round};
use puzzle::draft::Draft;
use puzzle::names;
use puzzle::set::{self, Set};

use crate::Imported;
use crate::package::SetDraft;

/// Each problem comes with the label that the round gives it. One that could not be read is left
/// out with a warning, unless no other could be.
pub(crate) fn gather(
    problems: Vec<(Option<String>, Result<Draft>)>,
    round: Option<&Round>,
) -> Result<Imported> {
    let labels: Vec<_> = problems.iter().map(|(label, _)| label.as_deref()).collect();
    let letters = set::letters(&labels);
    let name = round.and_then(|round| names::from_text(&round.name()));
    let (mut imported, mut members, mut first_error) = (Imported::default(), Vec::new(), None);
    for (letter, (label, draft)) in letters.into_iter().zip(problems) {
        match draft {
            Ok(mut draft) => {
                if let Some((round, name)) = round.zip(name.as_ref()) {
                    draft.source.get_or_insert_with(|| {
                        round.problem_address(&label.unwrap_or(letter.to_string()))
                    });
                    if draft.source.as_deref().and_then(address::name).is_none() {
                        draft.number = Some(format!("{name}-{letter}"));
                    }
                }
                members.push((letter, imported.drafts.len()));
                imported.drafts.push(draft);
            }
            Err(error) => {
                imported.warnings.push(format!("left out problem {letter}: {error:#}"));
                first_error.get_or_insert(error);
            }
        }
    }
    if let Some(error) = first_error.filter(|_| members.is_empty()) {
        return Err(error).context("none of its problems can be read");
    }
    members.sort();
    let set = Set { name: name.unwrap_or_else(|| "round".into()), ..Set::default() };
    imported.sets.push(SetDraft { set, members });
    Ok(imported)
}
