//! Lets the samples choose between readings, and says what is left in doubt.

use super::clause::Facts;
use super::expr::Expr;
use super::layout::{Layout, Part, Trait, Value, ValueKind};
use super::settle;
use super::story::Mentions;
use super::write::{self, Choices};
use description::{Description, guess};
use puzzle::draft::Reading;
use support::diagnostic::Fault;
use syntax::core_code::literal::Parameter;

const ANY_CHARACTER: &str = "!-~";

#[derive(Clone, Copy)]
pub(crate) struct Samples<'a> {
    pub inputs: &'a [&'a str],
    /// Set for core code.
    pub parameters: Option<&'a [Parameter]>,
}

impl Samples<'_> {
    fn parse(self, text: &str) -> Result<Description, Fault> {
        let description = Description::parse(text)?;
        self.parameters.into_iter().try_fold(description, Description::for_method)
    }
}

/// The first sample that a description does not allow, and why.
fn misfit(text: &str, samples: Samples) -> Option<String> {
    let description = match samples.parse(text) {
        Ok(description) => description,
        Err(fault) => {
            return Some(format!("the description that was read is not valid: {}", fault.message));
        }
    };
    samples.inputs.iter().zip(1..).find_map(|(sample, number)| {
        let fault = description.validate(sample.as_bytes()).err()?;
        Some(format!("sample {number} does not fit the description: {}", fault.message))
    })
}

fn fits(layout: &Layout, choices: Choices, samples: Samples) -> bool {
    misfit(&write::description(layout, choices).0, samples).is_none()
}

/// The same lines, with no promise but their counts.
fn loosened(layout: &Layout) -> Layout {
    let mut loose = layout.clone();
    // A method's parameter may be an `i32`.
    let widest = if layout.values.iter().any(|it| it.written.is_some()) {
        i32::MAX.into()
    } else {
        10i128.pow(18)
    };
    for (id, value) in loose.values.iter_mut().enumerate() {
        let is_size = layout.is_size(id) || value.is_text();
        // A size may be an exponent.
        let is_small = !value.is_text() && value.highs[0].constant().is_some_and(|it| it <= 22);
        let largest = if is_small { 22 } else { 2000 };
        let (low, high) =
            if is_size { (value.is_text().into(), largest) } else { (-widest, widest) };
        let is_huge = value.highs[0].hull(&[]).0 > 1e18;
        *value = Value {
            lows: vec![Expr::Number(low)],
            highs: if is_huge { value.highs.clone() } else { vec![Expr::Number(high)] },
            alphabet: match value.is_text() || !value.alphabet.is_empty() {
                true => format!(
                    "{ANY_CHARACTER}{}",
                    if value.alphabet.contains(' ') { " " } else { "" }
                ),
                false => String::new(),
            },
            options: value
                .options
                .iter()
                .filter(|it| it.parse::<i64>().is_err())
                .cloned()
                .collect(),
            base: value.base.clone(),
            suffix: value.suffix.clone(),
            count: value.count.clone(),
            length: value.length.clone(),
            kind: value.kind,
            written: value.written.clone(),
            is_binary_tree: value.is_binary_tree,
            scope: value.scope,
            ..Value::default()
        };
    }
    for part in &mut loose.parts {
        if let Part::Rows(rows) = part {
            (rows.distinct, rows.graph, rows.needed) = (false, Vec::new(), None);
        }
    }
    loose
}

/// The ways to take what the statement leaves open, the likeliest first.
fn readings<'a>(facts: &Facts, samples: Samples<'a>) -> Vec<(Facts, Choices<'a>)> {
    let tokens = samples.inputs.iter().flat_map(|sample| sample.split_whitespace());
    let decimals =
        tokens.filter_map(|token| Some(token.split_once('.')?.1.len())).max().unwrap_or(1).min(9);
    let choices = Choices { decimals, ..Choices::default() };
    let layout = &facts.layout;
    let mut found = Vec::new();
    if layout.has_ending {
        let last_line = samples.inputs.first().and_then(|it| it.trim_end().lines().last());
        let last_line =
            last_line.filter(|line| line.split_whitespace().all(|it| matches!(it, "0" | "-1")));
        found.push((facts.clone(), Choices { until_end: true, last_line, ..choices }));
    } else if layout.many_cases && layout.cases.is_none() {
        let is_alone = matches!(&layout.parts[..], [Part::Line(first), _, ..] if first.len() == 1);
        if is_alone && !layout.is_size(0) {
            let mut counted = facts.clone();
            counted.layout.cases = Some(0);
            found.push((counted, choices));
        }
        if !(is_alone && layout.parts.len() == 2 && layout.rows().count() == 1) {
            found.push((facts.clone(), Choices { until_end: true, ..choices }));
        }
    }
    found.extend(with_counted_string(facts).map(|facts| (facts, choices)));
    found.push((facts.clone(), choices));
    found.push((facts.clone(), Choices { spaced: true, ..choices }));
    // A value with no stated type and no bounds may be text.
    let is_open = |&id: &usize| {
        let value = &layout.values[id];
        value.kind == ValueKind::Unstated && value.highs.is_empty() && !layout.is_size(id)
    };
    let open: Vec<_> = layout.in_use().into_iter().filter(is_open).collect();
    for ids in open.iter().take(6).map(std::slice::from_ref).chain([&open[..]]) {
        let mut worded = facts.clone();
        ids.iter().for_each(|&id| worded.layout.values[id].kind = ValueKind::Text);
        found.push((worded, choices));
    }
    if facts.unread.is_empty() {
        found.push((facts.clone(), Choices { until_end: true, ..choices }));
    }
    found
}

/// A string with no length of its own may have the `n` that nothing else uses.
fn with_counted_string(facts: &Facts) -> Option<Facts> {
    let layout = &facts.layout;
    let size = layout
        .values
        .iter()
        .position(|it| it.base.eq_ignore_ascii_case("n") && !it.is_repeated())?;
    let is_open = |it: &Value| {
        it.kind == ValueKind::Text
            && it.length.is_none()
            && it.highs.is_empty()
            && !it.is_repeated()
    };
    let mut facts = facts.clone();
    let mut open = facts.layout.values[size..].iter_mut().filter(|it| is_open(it)).peekable();
    open.peek().filter(|_| !layout.values[size].is_text())?;
    open.for_each(|value| value.length = Some(Expr::Value(size)));
    facts
        .assumptions
        .push("the string was taken to have length `n`, as it has in the samples".into());
    Some(facts)
}

/// Gives an alphabet to each string that has none. Gives those for which the samples had to do.
fn fill_alphabets(
    layout: &mut Layout,
    mentions: &Mentions,
    choices: Choices,
    samples: Samples,
) -> Vec<settle::Gap> {
    let lacks = |value: &Value| {
        value.is_text()
            && value.kind != ValueKind::Digits
            && value.alphabet.is_empty()
            && value.options.is_empty()
    };
    let open: Vec<_> =
        layout.in_use().into_iter().filter(|&id| lacks(&layout.values[id])).collect();
    let mut loose = loosened(layout);
    let mut gaps = Vec::new();
    for id in open {
        let explained = Some(layout.values[id].explained.clone()).filter(|it| it.len() > 1);
        let stated: Vec<_> =
            explained.into_iter().chain(mentions.alphabets.iter().take(4).cloned()).collect();
        let guessed = ["01", "0-9", "a-z", "A-Z", "a-zA-Z", "a-zA-Z0-9"].map(String::from);
        let at = stated.iter().chain(&guessed).position(|alphabet| {
            loose.values[id].alphabet = alphabet.clone();
            fits(&loose, choices, samples)
        });
        if at.is_none() {
            loose.values[id].alphabet = ANY_CHARACTER.into();
        }
        layout.values[id].alphabet = loose.values[id].alphabet.clone();
        gaps.extend(at.is_none_or(|at| at >= stated.len()).then_some((id, "no alphabet")));
    }
    gaps
}

/// A promise of the story or of a gloss that the samples all keep is likely to be one of the input.
fn heed_story(
    layout: &mut Layout,
    mentions: &Mentions,
    hints: &[(Option<Trait>, String)],
    choices: Choices,
    samples: Samples,
) -> Vec<String> {
    let mut doubts = Vec::new();
    let of_story = mentions.traits.iter().take(8).map(|it| (it, false));
    for ((said, sentence), is_hint) in of_story.chain(hints.iter().take(8).map(|it| (it, true))) {
        let is_kept = |value: &Value| !value.traits.is_empty();
        let Some(said) = *said else {
            doubts.extend(
                layout
                    .values
                    .iter()
                    .any(|it| it.is_repeated() || it.is_text())
                    .then(|| sentence.clone()),
            );
            continue;
        };
        if !is_hint
            && (layout.values.iter().any(is_kept) || layout.rows().any(|(_, rows)| rows.distinct))
        {
            continue;
        }
        for id in layout.in_use() {
            let mut tried = layout.clone();
            let value = &mut tried.values[id];
            let is_whole_range = value
                .count
                .as_ref()
                .is_some_and(|count| *count == value.highs[0] || count.plus(-1) == value.highs[0]);
            let can_hold = match said {
                Trait::Permutation => is_whole_range,
                Trait::Balanced => value.is_text(),
                _ if said.is_of_one_number() => layout.cases != Some(id) && !value.is_text(),
                _ => value.is_repeated(),
            };
            value.traits.push(said);
            let pair = value.scope.filter(|_| {
                said == Trait::Distinct && layout.rows().all(|(_, rows)| rows.graph.is_empty())
            });
            if let Some(rows) =
                pair.and_then(|(at, _)| tried.rows_at(at)).filter(|rows| rows.fields().len() > 1)
            {
                rows.distinct = true;
                tried.values[id].traits.clear();
            }
            if can_hold && fits(&tried, choices, samples) {
                match said {
                    Trait::Permutation => *layout = tried,
                    Trait::Distinct
                        if !is_hint
                            && layout.values.iter().filter(|it| it.is_repeated()).count() == 1 =>
                    {
                        *layout = tried
                    }
                    _ => doubts.push(sentence.clone()),
                }
            }
        }
    }
    doubts
}

/// A test's own number has no bounds, so it keeps to those that the samples have.
fn bound_test_number(facts: &mut Facts, samples: Samples) -> Option<()> {
    let id = facts.layout.test_number?;
    facts.layout.values[..=id].iter().all(|it| !it.is_repeated()).then_some(())?;
    let each = |input: &&str| input.split_whitespace().nth(id)?.parse().ok();
    let numbers: Vec<i128> = samples.inputs.iter().map(each).collect::<Option<_>>()?;
    let value = Some(&mut facts.layout.values[id]).filter(|it| it.highs.is_empty())?;
    value.lows = vec![Expr::Number(*numbers.iter().min()?)];
    value.highs = vec![Expr::Number(*numbers.iter().max()?)];
    facts
        .assumptions
        .push(format!("`{}` numbers the test, and keeps to the samples' values", value.base));
    Some(())
}

pub(super) fn choose(mut facts: Facts, mentions: Mentions, samples: Samples) -> Reading {
    bound_test_number(&mut facts, samples);
    let settled = |(mut facts, choices): (Facts, _)| {
        settle::graphs(&mut facts);
        let gaps = settle::ranges(&mut facts);
        (facts, choices, gaps)
    };
    let mut all = readings(&facts, samples).into_iter().map(settled);
    let first = all.clone().next().unwrap_or_default();
    let found = all.find(|(facts, choices, _)| fits(&loosened(&facts.layout), *choices, samples));
    let has_shape = found.is_some();
    let (mut facts, choices, mut gaps) = found.unwrap_or(first);
    gaps.extend(fill_alphabets(&mut facts.layout, &mentions, choices, samples));
    let hints = facts.hints.iter().map(|&(said, at)| (Some(said), facts.sentences[at].clone()));
    let hints: Vec<_> = hints.collect();
    let doubts = heed_story(&mut facts.layout, &mentions, &hints, choices, samples);

    let layout = &facts.layout;
    let (mut description, is_whole) = write::description(layout, choices);
    let mut misfit = misfit(&description, samples);
    if has_shape && Description::parse(&description).is_err() {
        description = write::description(&loosened(layout), choices).0;
        misfit = misfit.map(|why| format!("{why}; its bounds were left out"));
    }
    facts.unread.sort_unstable();
    let mut unread: Vec<_> =
        facts.unread.iter().map(|&at| facts.sentences[at].replace('$', "")).collect();
    unread.extend(doubts.iter().map(|it| it.replace('$', "")));
    unread.dedup();
    let names = write::names(layout);
    let label = |id: usize| format!("`{}`", names[id]);
    let mut doubts: Vec<_> =
        gaps.iter().map(|&(id, lack)| format!("{lack} was found for {}", label(id))).collect();
    let real = layout.in_use().into_iter().find(|&id| {
        layout.values[id].kind == ValueKind::Real && layout.values[id].decimals.is_none()
    });
    doubts.extend(
        real.map(|id| format!("the decimals of {} were taken from the samples", label(id))),
    );
    doubts.extend(
        (!is_whole).then(|| "a promise was read that the description does not state".into()),
    );
    doubts.extend(
        (choices.until_end && !layout.many_cases)
            .then(|| "only the samples show that cases repeat".into()),
    );
    doubts.extend(
        (layout.has_ending && !choices.until_end)
            .then(|| "it is not known where the cases end".into()),
    );
    let is_counted = layout.values.first().is_some_and(|it| it.base == "T");
    doubts.extend((choices.until_end && is_counted).then(|| "`T` may count the cases".into()));
    if misfit.is_none() && doubts.is_empty() && unread.is_empty() {
        let parsed = samples.parse(&description);
        let differs =
            |it: &Description| samples.inputs.iter().any(|input| !guess::has_lines(it, input));
        if samples.parameters.is_none() && parsed.as_ref().is_ok_and(differs) {
            doubts.push("the samples break their lines elsewhere".into());
        }
        let made =
            parsed.and_then(|it| (0..3).try_for_each(|index| it.stress_case(0, index).map(drop)));
        doubts.extend(made.err().map(|fault| fault.message));
    }
    Reading {
        narrowed: false,
        description,
        is_guess: false,
        unread,
        doubts,
        misfit,
        has_shape,
        assumptions: facts.assumptions,
    }
}
