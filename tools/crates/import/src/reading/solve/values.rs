//! Makes values of a noun phrase, names them, and gives them their properties.

use super::layout::{Layout, Part, Rows, Value};
use crate::reading::expr::Expr;
use crate::reading::fact::{Noun, Property};
use crate::reading::lex::Name;
use crate::reading::literals::as_alphabet;
use crate::reading::phrases::{Trait, ValueKind};
use crate::reading::series::series;

const MAX_VALUES: usize = 100;

/// A length is a count that was read before, or else a name for the length itself.
fn set_length(layout: &mut Layout, id: usize, length: &Expr) -> Option<()> {
    match (layout.resolved(length), length.name()) {
        (Some(length), _) => layout.values[id].length = Some(length).filter(|it| !it.mentions(id)),
        // `a string s of letters` looks like a count.
        (None, Some(name))
            if matches!(&*name.base, "s" | "t" | "S" | "T")
                && layout.values[id].base.is_empty() =>
        {
            layout.values[id].take_name(name)
        }
        (None, name) => {
            layout.aliases.push((name?.base.clone(), Expr::Call("len", vec![Expr::Value(id)])))
        }
    }
    Some(())
}

/// Adds a property that needs no other value. Gives nothing if it cannot be meant of this one.
pub(crate) fn give(layout: &mut Layout, id: usize, property: &Property) -> Option<()> {
    let height = layout.count_of(id).cloned();
    let value = &mut layout.values[id];
    match property {
        Property::Least(least) => value.least = Some(*least),
        Property::Trait(said) => value.traits.push(*said),
        Property::Decimals(places) => {
            (value.decimals, value.kind) = (Some(*places), ValueKind::Real)
        }
        // `consists of 0 and 1`, said of numbers.
        Property::Alphabet(digits)
            if value.kind == ValueKind::Integer && value.length.is_none() =>
        {
            digits.bytes().all(|it| it.is_ascii_digit()).then_some(())?;
            value.options = digits.chars().map(String::from).collect();
        }
        // A bare `letter` says less than what is known.
        Property::Alphabet(all) if all == "a-zA-Z" && !value.alphabet.is_empty() => {}
        Property::Alphabet(all) => {
            (value.alphabet, value.has_blanks) = (all.clone(), all.contains(' '));
            value.kind = if value.is_text() { value.kind } else { ValueKind::Text };
        }
        Property::Options(all)
            if all.iter().any(|it| it.len() == 3 && it.get(1..2) == Some("-")) =>
        {
            return give(layout, id, &Property::Alphabet(as_alphabet(all)));
        }
        Property::Options(all) => value.options = all.clone(),
        Property::Length(length) if value.is_text() => return set_length(layout, id, length),
        Property::Length(length) => return (height == layout.resolved(length)).then_some(()),
        Property::SameLength => {
            let earlier = layout.values[..id].iter().rposition(Value::is_text);
            let length = earlier.map(|it| Expr::Call("len", vec![Expr::Value(it)]));
            layout.values[id].length = layout.values[id].length.take().or(length);
        }
        Property::Limit(..)
        | Property::LengthLimit(..)
        | Property::Occurs(..)
        | Property::DistinctPairs => {}
        Property::SameCount(_) => return None,
    }
    Some(())
}

/// The first subscript and the length of `a_1, …, a_n`.
type Run = (Option<i128>, Option<Expr>);

fn names(noun: &Noun) -> Option<(Vec<Name>, Option<Run>)> {
    if let Some((name, first, length)) = series(&noun.names) {
        return Some((vec![name], Some((first, length))));
    }
    let all = noun
        .names
        .iter()
        .flat_map(|it| if it.inside("").is_some() { it.leaves() } else { vec![it] });
    Some((all.map(|it| it.name().cloned()).collect::<Option<_>>()?, None))
}

/// Adds the values of a noun phrase to the last part.
pub(crate) fn introduce(layout: &mut Layout, noun: &Noun, sentence: usize) -> Option<()> {
    let (mut names, series) = names(noun).filter(|_| layout.values.len() < MAX_VALUES)?;
    let mut value =
        Value { kind: noun.kind, first: noun.first, sentence: Some(sentence), ..Value::default() };
    let is_one = |count: &Option<Expr>| count.as_ref().is_none_or(|it| it.constant() == Some(1));
    let is_list = noun.is_array || noun.has(Trait::Permutation) && is_one(&noun.count);
    let (mut count, mut length) = (noun.count.clone(), noun.length().cloned());
    if is_list && noun.kind != ValueKind::Text && is_one(&count) && noun.width.is_none() {
        count = length.take().or(Some(Expr::Dots));
    } else if noun.kind == ValueKind::Integer
        && (length.is_some()
            || noun.properties.iter().any(|it| matches!(it, Property::LengthLimit(..))))
    {
        value.kind = ValueKind::Digits;
    }
    if let Some(width) = &noun.width {
        let height = layout.resolved(&count.replace(width.clone())?).unwrap_or(Expr::Dots);
        layout.parts.pop_if(|it| it.is_empty());
        layout.parts.push(Part::Rows(Rows::new(height, Vec::new())));
    }
    if let Some((first, items)) = series
        .clone()
        .filter(|_| !(noun.kind == ValueKind::Text && length.is_some() && is_one(&count)))
    {
        value.first = first;
        count = count
            .filter(|it| it.constant() != Some(1) && *it != Expr::Dots)
            .or(items)
            .or(Some(Expr::Dots));
    }
    // `an array a of integers` looks like a count.
    if let Some(name) = count
        .as_ref()
        .filter(|it| names.is_empty() && noun.is_array && layout.resolved(it).is_none())
        .and_then(Expr::name)
    {
        names.push(name.clone());
    }
    let few =
        count.as_ref().map_or(Some(names.len().max(1) as i128), Expr::constant).filter(|&few| {
            let are_apart =
                names.len() > 1 || few <= 4 && noun.kind != ValueKind::Char && names.is_empty();
            few > 0
                && few < 30
                && !is_list
                && series.is_none()
                && (few == 1
                    || are_apart
                    || few == 2 && !noun.names.is_empty() && names[0].subscripts.is_empty())
        });
    let count =
        count.filter(|_| few.is_none()).map(|it| layout.resolved(&it).unwrap_or(Expr::Dots));
    // `3 或 4 个整数` leaves it to the forms of the rows.
    if count == Some(Expr::Dots) && names.len() > 1 {
        names.truncate(1);
    }
    match count {
        Some(count) if noun.kind == ValueKind::Char => {
            (value.kind, length) = (ValueKind::Text, Some(count).filter(|it| *it != Expr::Dots))
        }
        count => value.count = count,
    }
    let (start, total) = (layout.values.len(), few.map_or(1, |few| few as usize).max(names.len()));
    for at in 0..total {
        let id = layout.add(value.clone(), names.get(at));
        layout.values[id].is_item |= series.is_some();
        let is_own = |it: &&Property| match it {
            Property::Trait(Trait::Distinct) => few.is_none_or(|few| few == 1),
            Property::SameLength => at > 0 || total == 1,
            _ => !matches!(it, Property::Length(_)),
        };
        noun.properties.iter().filter(is_own).try_for_each(|it| give(layout, id, it))?;
        if let Some(length) = &length {
            layout.values[id].kind =
                if layout.values[id].is_text() { layout.values[id].kind } else { ValueKind::Text };
            set_length(layout, id, length)?;
        }
        limit(layout, id, noun)?;
        let others = (start..id).filter(|_| noun.has(Trait::Distinct) && few.is_some());
        layout.values[id]
            .conditions
            .extend(others.map(|other| (Expr::Value(other), '≠', Expr::Value(id))));
    }
    Some(())
}

/// Gives a new value the bounds that its noun phrase has in words.
fn limit(layout: &mut Layout, id: usize, noun: &Noun) -> Option<()> {
    for property in &noun.properties {
        let (Property::Limit(relation, bound) | Property::LengthLimit(relation, bound)) = property
        else {
            (!matches!(property, Property::Occurs(..))).then_some(())?;
            continue;
        };
        let bound = if matches!(bound, Expr::Written(_)) {
            bound.clone()
        } else {
            layout.resolved(bound)?
        };
        let value = &mut layout.values[id];
        let gap = i128::from("<>".contains(*relation) && value.kind != ValueKind::Real);
        match relation {
            '%' => value.conditions.push((Expr::Value(id).with('%', bound), '=', Expr::Number(0))),
            '≠' => value.conditions.push((Expr::Value(id), '≠', bound)),
            '≥' | '>' => value.lows.push(bound.plus(gap)),
            _ => {
                value.lows.extend(noun.is_absolute.then(|| bound.plus(-gap).negated()));
                value.highs.push(bound.plus(-gap));
            }
        }
    }
    Some(())
}

/// A noun phrase may name again what the last line holds, if that has no names yet.
pub(crate) fn restate(
    layout: &mut Layout,
    own: &[usize],
    noun: &Noun,
    is_open: bool,
) -> Option<()> {
    let (names, _) = names(noun).filter(|(names, _)| !names.is_empty())?;
    let is_unnamed = |id: &usize| layout.values[*id].base.is_empty();
    let unnamed: Vec<_> = own.iter().copied().filter(is_unnamed).collect();
    let is_bare = noun.count.is_none() && noun.kind == ValueKind::Unstated;
    (names.len() <= unnamed.len() && (is_bare || !is_open && names.len() == unnamed.len()))
        .then_some(())?;
    for (&id, name) in unnamed.iter().zip(&names) {
        layout.values[id].take_name(name);
        noun.properties.iter().try_for_each(|it| give(layout, id, it))?;
        limit(layout, id, noun)?;
    }
    Some(())
}

/// Gives the names in a gloss to the values that have none, if they are as many.
pub(crate) fn name(layout: &mut Layout, own: &[usize], names: &[Name], words: &[String]) {
    for (at, &id) in own.iter().enumerate() {
        layout.values[id].gloss +=
            &if words.len() == own.len() { words[at].clone() } else { words.concat() };
    }
    let mut names: Vec<_> =
        names.iter().filter(|it| !layout.has_exactly(it) && it.base.len() < 6).collect();
    let unnamed: Vec<_> =
        own.iter().copied().filter(|&id| layout.values[id].base.is_empty()).collect();
    // An index is a name only if nothing else is left to be one.
    if unnamed.len() != names.len() {
        names.retain(|name| !name.is_index());
    }
    let rows = layout.open_rows().filter(|rows| rows.fields() == unnamed);
    // `两行，分别表示 a 和 b`
    if let (&[id], Some(true)) =
        (&unnamed[..], rows.map(|it| it.count.constant() == Some(names.len() as i128)))
    {
        layout.parts.pop();
        for name in names {
            layout.parts.push(Part::Line(Vec::new()));
            layout.add(layout.values[id].clone(), Some(name));
        }
    } else if unnamed.len() == names.len() {
        for (id, name) in unnamed.into_iter().zip(names) {
            let value = &mut layout.values[id];
            // A bare capital beside a list is more often someone's name.
            if value.count.is_none() || !name.subscripts.is_empty() || name.base.as_str() >= "a" {
                value.take_name(name);
            }
        }
    }
}
