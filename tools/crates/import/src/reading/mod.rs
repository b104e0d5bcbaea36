//! Reads a statement's input section and constraints, and writes the description that they state.
//!
//! `repair` undoes what a copy did to formulas, `lex` finds the phrases of `phrases.txt`, and
//! `grammar` and `format` build a layout from them. `bounds` and `settle` give it ranges, `write`
//! makes text of it, and the samples choose between readings. A word that is not known, outside a
//! gloss, makes its sentence unread. Time is linear in the text.

mod bounds;
mod characters;
mod clause;
mod counts;
mod exponents;
mod expr;
mod format;
mod forms;
mod formula;
mod gloss;
mod grammar;
mod idle;
mod layout;
mod lex;
mod lines;
mod merge;
mod method;
mod nouns;
mod phrases;
mod relations;
mod repair;
mod samples;
mod series;
mod settle;
mod story;
mod subjects;
mod terms;
#[cfg(test)]
mod tests;
mod write;

use self::clause::Facts;
pub(crate) use self::repair::is_token;
pub(crate) use self::samples::Samples;
use self::story::{Mentions, Place};
use puzzle::draft::Reading;

/// Far more than any real statement has. Longer ones are left to the guess from the samples.
const MAX_BYTES: usize = 64 * 1024;
const MAX_SENTENCES: usize = 120;
const MAX_VALUES: usize = 80;

/// The parts of a statement outside its samples.
#[derive(Debug, Default)]
pub(crate) struct Sections {
    pub story: String,
    pub input: String,
    /// Under a heading of their own.
    pub constraints: String,
    /// The output section, notes and hints.
    pub notes: String,
}

/// Gives nothing if the statement does not say what the input holds.
pub(crate) fn read(sections: &Sections, samples: Samples) -> Option<Reading> {
    let (facts, mentions) = gather(sections, samples)?;
    (!facts.layout.in_use().is_empty()).then(|| samples::choose(facts, mentions, samples))
}

fn gather(sections: &Sections, samples: Samples) -> Option<(Facts, Mentions)> {
    let parts = [&sections.story, &sections.input, &sections.constraints, &sections.notes];
    (parts.iter().map(|part| part.len()).sum::<usize>() <= MAX_BYTES).then_some(())?;
    let repeated = repair::is_repeated(&parts.map(String::as_str).join("\n"));
    let mut parts = parts.map(|part| repair::plain(part, repeated));
    let (mut facts, mut mentions) = (Facts::default(), Mentions::default());
    let keeps_exponents =
        parts.iter().any(|part| part.contains('^') || (!repeated && part.contains('$')));
    for (at, part) in parts.iter_mut().enumerate() {
        let is_of_bounds = |line: &str| {
            !line.contains('^')
                && (line.contains(['≤', '<']) || (matches!(at, 1 | 2) && !keeps_exponents))
        };
        let each = |line| {
            if is_of_bounds(line) {
                exponents::restore(line, keeps_exponents, &mut facts)
            } else {
                line.into()
            }
        };
        *part = part.lines().map(each).collect::<Vec<_>>().join("\n");
    }
    if samples.parameters.is_some() {
        parts = parts.map(|part| method::plain(&part));
    }
    let [story, input, constraints, notes] = &parts;
    match samples.parameters {
        Some(parameters) => method::lay_out(&mut facts, parameters, constraints)?,
        None => read_input(&mut facts, input, &mut mentions)?,
    }
    story::read_forms(&mut facts, story);
    let is_formal = !constraints.trim().is_empty()
        && input.lines().any(|line| format::is_format(line.trim_start_matches(['>', ' '])));
    let [of_story, of_notes] =
        if is_formal { [Place::Background; 2] } else { [Place::Story, Place::Notes] };
    for (text, place) in [(constraints, Place::Constraints), (story, of_story), (notes, of_notes)] {
        story::read(&mut facts, text, place, &mut mentions);
    }
    (facts.claims.len() <= 4 * MAX_SENTENCES).then_some(())?;
    bounds::apply_claims(&mut facts);
    for chain in mentions.bounds.drain(..).take(MAX_SENTENCES) {
        bounds::apply_if_needed(&mut facts, chain);
    }
    Some((facts, mentions))
}

fn read_input(facts: &mut Facts, input: &str, mentions: &mut Mentions) -> Option<()> {
    let lines = input.lines().map(|line| line.trim_start_matches(['>', ' ']).trim_end());
    let lines: Vec<_> = lines.filter(|line| !line.is_empty() && !line.starts_with("```")).collect();
    // Luogu's translations make a list of the format block.
    let is_listed =
        lines.iter().filter(|line| line.strip_prefix("- ").is_some_and(format::is_format)).count()
            > 2;
    let lines: Vec<_> = lines
        .into_iter()
        .map(|line| line.strip_prefix("- ").filter(|_| is_listed).unwrap_or(line))
        .collect();
    let mut at = 0;
    while let Some(line) = lines.get(at) {
        let block = lines[at..].iter().take_while(|line| format::is_format(line)).count();
        if block > 0 {
            if format::read(&mut facts.layout, &lines[at..at + block.min(MAX_VALUES)]).is_none() {
                facts.sentences.push(lines[at..at + block].join(" / "));
                facts.unread.push(facts.sentences.len() - 1);
            }
        } else if story::starts_tiers(line) {
            story::read(facts, &lines[at..].join("\n"), Place::Constraints, mentions);
            break;
        } else {
            lex::sentences(line)
                .iter()
                .take(MAX_SENTENCES)
                .for_each(|sentence| grammar::read(facts, sentence, true));
        }
        at += block.max(1);
        (facts.sentences.len() <= MAX_SENTENCES && facts.layout.values.len() <= MAX_VALUES)
            .then_some(())?;
    }
    Some(())
}
