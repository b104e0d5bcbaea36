//! Reads a statement's input section and constraints, and writes the description that they state.
//!
//! `repair` undoes what a copy did to formulas, and `lex` finds the phrases of `phrases.txt`. The
//! table in `rules` makes terms of them, which `clauses`, `nouns` and `gloss` join into the typed
//! facts of `fact`. `solve` turns the facts and the samples into a description. A relation or a
//! promise that finds no use there makes its sentence unread. Time is linear in the text.

mod clauses;
mod exponents;
mod expr;
mod fact;
mod format;
mod formula;
mod gloss;
mod lex;
mod literals;
mod nouns;
mod passages;
mod pattern;
mod phrases;
mod repair;
mod rules;
mod series;
mod solve;
#[cfg(test)]
mod tests;

use self::fact::Facts;
use self::passages::Place;
pub(crate) use self::repair::is_token;
pub(crate) use self::solve::Samples;
use puzzle::draft::Reading;

/// Far more than any real statement has. Longer ones are left to the guess from the samples.
const MAX_BYTES: usize = 64 * 1024;
const MAX_NAMES: usize = 40;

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
    let parts = [&sections.story, &sections.input, &sections.constraints, &sections.notes];
    (parts.iter().map(|part| part.len()).sum::<usize>() <= MAX_BYTES).then_some(())?;
    let repeated = repair::is_repeated(&parts.map(String::as_str).join("\n"));
    let mut parts = parts.map(|part| repair::plain(part, repeated));
    let guesses = exponents::restore(&mut parts, repeated);
    unquote_names(&mut parts);
    if samples.parameters.is_some() {
        parts = parts.map(|part| with_plain_names(&part));
    }
    let [story, input, constraints, notes] = &parts;
    let mut facts = Facts::default();
    guesses.doubtful.iter().for_each(|guess| facts.add_unknown(guess));
    if samples.parameters.is_none() {
        facts.read_input(input)?;
    }
    let is_formal = !constraints.trim().is_empty()
        && !input.contains('。')
        && input.lines().any(|line| format::is_format(line.trim_start_matches(['>', ' '])));
    let places = match is_formal {
        true => [Place::Formal, Place::Background, Place::Background],
        false => [Place::Constraints, Place::Story, Place::Notes],
    };
    for (text, place) in [constraints, story, notes].into_iter().zip(places) {
        facts.read_prose(text, place);
    }
    let mut reading = solve::solve(&facts, samples).filter(|_| facts.is_within_limits())?;
    reading.assumptions.splice(..0, guesses.likely);
    Some(reading)
}

/// The text with its formulas in one plain form.
pub(crate) fn plain(text: &str) -> String {
    repair::plain(text, repair::is_repeated(text))
}

/// The value of a formula with no names, such as `2*10^5`.
pub(crate) fn constant(text: &str) -> Option<i128> {
    formula::parse(text)?.constant().filter(|it| it.unsigned_abs() < 1 << 100)
}

/// Markdown may put names in backticks, where they would pass for literal text.
fn unquote_names(parts: &mut [String; 4]) {
    let name = "([A-Za-z][a-z0-9_]{0,9})";
    let names = r"(?:整数|数组|长为|长度为) ?`([A-Za-z][A-Za-z0-9_, …]{0,30})`";
    let strings = r"字符串 ?`([A-Z]|[st]|[a-z]*str[a-z0-9]*)`(?:和`([A-Za-z]\w*)`)?";
    let uses = format!(r"{names}|{strings}|`{name}(?:[-+]1)?` ?[个行列组]|[≤<] ?{name} ?[≤<,]");
    let text = Some(parts[1..3].concat()).filter(|it| it.contains('`') && !it.contains('$'));
    let Some((text, uses)) = text.zip(regex_lite::Regex::new(&uses).ok()) else { return };
    let found = uses.captures_iter(&text).take(MAX_NAMES);
    for name in
        found.flat_map(|it| it.iter().skip(1).flatten().map(|it| it.as_str()).collect::<Vec<_>>())
    {
        for quoted in [name.to_owned(), format!("{name}+1"), format!("{name}-1")] {
            parts
                .iter_mut()
                .for_each(|it| *it = it.replace(&format!("`{quoted}`"), &format!(" {quoted} ")));
        }
    }
}

/// For core code: `nums.length` as `n`, and a tree as a plain sequence.
fn with_plain_names(text: &str) -> String {
    let owned =
        regex_lite::Regex::new(r"len(?:gth)?\(\w+\)|\w+\.(?:length|size)(?:\(\))?|\w+\.(val)\b");
    let text = text.replace("二叉树", "数组").replace("树上", "数组").replace("任意值", "元素");
    let name = |found: &regex_lite::Captures| if found.get(1).is_some() { "val" } else { "n" };
    owned.map_or(text.clone(), |owned| owned.replace_all(&text, name).into())
}
