//! Finds the values that a noun phrase is about, where it introduces none, and what it says of them.

use super::layout::{Layout, Value};
use super::relations::{self, Near};
use super::values;
use crate::reading::expr::Expr;
use crate::reading::fact::{Noun, Property};
use crate::reading::phrases::{Graph, Trait, ValueKind};
use crate::reading::series::series;

/// A change that may be what a vague phrase means. It is kept if the samples still fit.
pub(crate) type Attempt<'a> = &'a dyn Fn(&mut Layout, &dyn Fn(&mut Layout) -> Option<()>) -> bool;

fn wants_text(noun: &Noun) -> bool {
    let of_text = |it: &Property| match it {
        Property::Alphabet(all) => !all.bytes().all(|it| it.is_ascii_digit()),
        Property::Length(_) | Property::LengthLimit(..) => {
            !noun.is_array && !noun.has(Trait::Permutation)
        }
        _ => matches!(it, Property::SameLength | Property::SameCount(_)),
    };
    matches!(noun.kind, ValueKind::Text | ValueKind::Char) || noun.properties.iter().any(of_text)
}

/// The values that a phrase with no name is about. `near` are those last spoken of.
fn implied(layout: &Layout, noun: &Noun, near: &Near) -> Vec<usize> {
    let of_many = |it: &Property| matches!(it, Property::Trait(said) if !said.is_of_one_number());
    let wants_list =
        noun.is_array || noun.of_elements || noun.of_sum || noun.properties.iter().any(of_many);
    let wants_number = noun.kind == ValueKind::Integer
        || noun.properties.iter().all(|it| matches!(it, Property::Limit(..)));
    let fits = |id: &usize| match &layout.values[*id] {
        value if wants_text(noun) => value.is_text(),
        value if wants_number && value.is_text() => false,
        value
            if noun.kind == ValueKind::Real
                || noun.properties.iter().any(|it| matches!(it, Property::Decimals(_))) =>
        {
            value.kind == ValueKind::Real
        }
        value => !wants_list || value.is_repeated() || value.is_text(),
    };
    let all: Vec<_> = layout.in_use().into_iter().filter(fits).collect();
    let only = |test: &dyn Fn(&Value) -> bool, among: &[usize]| {
        let found =
            all.iter().copied().filter(|id| among.contains(id) && test(&layout.values[*id]));
        Some(found.collect::<Vec<_>>()).filter(|it| !it.is_empty())
    };
    let term = noun.words.concat();
    if !term.is_empty() && !wants_text(noun) {
        return only(&|it| term.len() > 3 && it.gloss.contains(&term), &all).unwrap_or_default();
    }
    let sets_alphabet = noun.properties.iter().any(|it| matches!(it, Property::Alphabet(_)));
    let is_open = |it: &Value| {
        if sets_alphabet {
            it.alphabet.is_empty()
        } else {
            it.highs.is_empty() && it.length.is_none()
        }
    };
    match () {
        _ if noun.words.len() > 4 => Vec::new(),
        _ if noun.of_sum && wants_text(noun) => all,
        _ if wants_text(noun) => only(&is_open, near).or(only(&is_open, &all)).unwrap_or(all),
        _ => only(&|_| true, near).unwrap_or_else(|| match all.len() {
            1 => all.clone(),
            _ if noun.of_sum || !wants_number => Vec::new(),
            _ => only(&|it| it.highs.is_empty(), &all).unwrap_or(all.clone()),
        }),
    }
}

fn named(layout: &Layout, noun: &Noun, near: &Near) -> Vec<usize> {
    let each = |name: &Expr| {
        let name = name.inside("abs").or(name.inside("len")).unwrap_or(name);
        let leaves = if name.inside("").is_some() { name.leaves() } else { vec![name] };
        leaves.into_iter().flat_map(|it| relations::meant(layout, near, it)).collect::<Vec<_>>()
    };
    noun.names.iter().flat_map(each).collect()
}

/// The rows that these values are the fields of are all different.
pub(crate) fn distinct_rows(layout: &mut Layout, ids: &[usize]) -> Option<()> {
    let rows = layout.rows_at(layout.values[*ids.first()?].scope?.0)?;
    match rows.fields() {
        fields if fields == ids => rows.distinct = true,
        [from, to, ..] if ids == [*from, *to] => rows.graph.push(Graph::NoMulti),
        _ => return None,
    }
    Some(())
}

fn occurs(
    layout: &mut Layout,
    id: usize,
    relation: char,
    times: &Expr,
    wanted: &str,
) -> Option<()> {
    let times = layout.resolved(times)?;
    let value = &mut layout.values[id];
    let is_matrix = value.count.is_some() && value.scope.is_some();
    let (function, wanted) = match value.is_text() {
        true if relation == '='
            && times == Expr::Number(1)
            && wanted.len() == 1
            && value.count.is_none() =>
        {
            value.once += wanted;
            return Some(());
        }
        true => ("count", format!("{wanted:?}")),
        false => {
            (if is_matrix { "cells" } else { "count" }, wanted.parse::<i64>().ok()?.to_string())
        }
    };
    let count = Expr::Call(function, vec![Expr::Value(id), Expr::Written(wanted)]);
    value.conditions.push(match relation {
        '≥' | '>' => (times.plus((relation == '>').into()), '≤', count),
        '=' => (count, '=', times),
        _ => (count, '≤', times.plus(-i128::from(relation == '<'))),
    });
    Some(())
}

/// Tries an order or `distinct` on every list and all rows. Says whether the samples allow any.
pub(crate) fn narrow(
    layout: &mut Layout,
    said: &Property,
    among: &[usize],
    attempt: Attempt,
) -> bool {
    let mut holds = false;
    for &id in among {
        let value = &layout.values[id];
        let rows =
            value.scope.and_then(|(at, _)| layout.rows().find(|it| it.0 == at)).map(|it| it.1);
        let (fields, is_graph) =
            rows.map(|it| (it.fields().to_vec(), !it.graph.is_empty())).unwrap_or_default();
        let is_pairs = *said == Property::DistinctPairs;
        let property = if is_pairs { &Property::Trait(Trait::Distinct) } else { said };
        let applies = match property {
            Property::Trait(Trait::Balanced) => value.is_text(),
            Property::Trait(said) if said.is_of_one_number() => !value.is_text(),
            _ => value.is_repeated() && !is_graph && rows.is_none_or(|it| !it.has_forms()),
        };
        let column =
            |layout: &mut Layout, id| attempt(layout, &|it| values::give(it, id, property));
        holds |= applies
            && match fields[..] {
                [first, second, ..] if is_pairs => {
                    // Beside a flag, it is the first value that differs, and not the pair.
                    let flag = &layout.values[second];
                    let is_flag = flag.options.len() + flag.legend.len() > 1
                        || flag.highs == [Expr::Number(1)];
                    id == first
                        && (is_flag && column(layout, first)
                            || attempt(layout, &|it| distinct_rows(it, &[first, second]))
                            || column(layout, first)
                            || column(layout, second)
                            || attempt(layout, &|it| distinct_rows(it, &fields)))
                }
                _ => column(layout, id),
            };
    }
    holds
}

/// Gives the values that the phrase is about, unless some of it finds no use.
pub(crate) fn describe(
    layout: &mut Layout,
    noun: &Noun,
    near: &Near,
    attempt: Attempt,
) -> Option<Vec<usize>> {
    let mut noun = noun.clone();
    noun.names =
        series(&noun.names).map_or(noun.names.clone(), |(name, ..)| vec![Expr::Name(name)]);
    noun.names.retain(|it| it.name().is_none_or(|it| !it.is_index() || layout.has_exactly(it)));
    noun.names = noun.names.iter().map(|it| layout.spelled_out(it)).collect();
    let mut ids = named(layout, &noun, near);
    // Every number is written so, and only a string of digits has to be told.
    if noun.properties.extract_if(.., |it| *it == Property::Trait(Trait::NoLeadingZero)).count() > 0
    {
        layout
            .values
            .iter_mut()
            .filter(|it| it.is_text())
            .for_each(|it| it.traits.push(Trait::NoLeadingZero));
        noun.words.clear();
    }
    if noun.properties.is_empty() {
        let is_open =
            |it: &&mut Value| it.kind == ValueKind::Unstated && noun.kind != ValueKind::Integer;
        let own =
            layout.values.iter_mut().enumerate().filter(|it| ids.contains(&it.0)).map(|it| it.1);
        own.filter(is_open).for_each(|value| value.kind = noun.kind);
        let is_known = |it: &Expr| {
            it.leaves().into_iter().all(|it| {
                it.name().is_none_or(|name| {
                    name.is_index() || !relations::meant(layout, near, it).is_empty()
                })
            })
        };
        let is_idle = noun.kind != ValueKind::Unstated
            || noun.count.is_none() && noun.names.iter().all(is_known);
        return (is_idle && noun.words.is_empty() && !noun.of_sum).then_some(ids);
    }
    let is_formula =
        matches!(noun.names[..], [Expr::Binary(..) | Expr::Call("sum" | "gcd", _), ..]);
    if ids.is_empty() && !is_formula {
        ids = implied(layout, &noun, near);
        // `s` in a statement whose input section leaves the string unnamed.
        match (&noun.names[..], &ids[..]) {
            ([Expr::Name(name)], &[id]) if layout.values[id].base.is_empty() => {
                layout.values[id].take_name(name)
            }
            ([], _) => {}
            _ => return None,
        }
    } else if noun.words.len() > 3
        || !noun.words.is_empty()
            && !wants_text(&noun)
            && !noun.of_sum
            && !noun.properties.iter().all(|it| matches!(it, Property::Occurs(..)))
    {
        return None;
    }
    if let [said @ (Property::DistinctPairs | Property::Trait(_))] = &noun.properties[..]
        && (ids.is_empty() && !is_formula || *said == Property::DistinctPairs)
    {
        let is_plain = noun.words.len() <= if noun.words.concat().is_ascii() { 2 } else { 5 };
        let is_order = !matches!(said, Property::Trait(it) if it.is_of_one_number());
        let (all, is_distinct) = (layout.in_use(), *said == Property::Trait(Trait::Distinct));
        (is_plain && is_order && !noun.of_sum).then_some(())?;
        // Words that are not known may mean any one column, which is narrower than whole rows.
        let of_columns =
            !(is_distinct && noun.words.is_empty()) && narrow(layout, said, &all, attempt);
        return (of_columns
            || is_distinct && narrow(layout, &Property::DistinctPairs, &all, attempt))
        .then(Vec::new);
    }
    let subjects = if noun.names.is_empty() {
        ids.iter().map(|&id| Expr::Value(id)).collect()
    } else {
        noun.names.clone()
    };
    for property in &noun.properties {
        if let Property::Occurs(relation, times, wanted) = property {
            let is_item =
                noun.names.iter().any(|it| it.name().is_some_and(|it| it.subscripts.len() == 1));
            let is_each =
                noun.of_rows || is_item && ids.iter().all(|&id| layout.values[id].is_text());
            let mut all = layout.in_use();
            all.retain(|&id| layout.values[id].is_text() || layout.values[id].count.is_some());
            let has_text = all.iter().any(|&id| layout.values[id].is_text());
            all.retain(|&id| layout.values[id].is_text() == has_text);
            let ids = if noun.names.is_empty() { &all } else { &ids };
            (!is_each
                && !ids.is_empty()
                && noun.words.len() < 5
                && (ids.len() == 1 || *relation == '≥'))
                .then_some(())?;
            for &id in ids {
                let letters = layout.values[id].alphabet.replace('\0', "-");
                let words = noun.words.concat();
                let is_named = noun.of_elements && noun.words.len() < 3
                    || layout.values[id].gloss.contains(&words)
                        && (*relation == '=' || !words.is_empty());
                let is_few = is_named
                    && letters.len() < 9
                    && !layout.values[id].alphabet.contains('-')
                    && *relation != '≤';
                // The statement calls the character by a word, so it is any that the samples allow.
                let mut each = |letter: char| {
                    attempt(layout, &|it| occurs(it, id, *relation, times, &letter.to_string()))
                };
                let mut any = |wanted: fn(&char) -> bool| {
                    letters
                        .chars()
                        .filter(|it| is_few && wanted(it))
                        .fold(false, |any, it| each(it) | any)
                };
                match wanted.is_empty() {
                    // What occurs just once is a letter, if any letter does.
                    true if *relation == '=' => {
                        (any(char::is_ascii_alphabetic) || any(|_| true)).then_some(())?
                    }
                    true => any(|_| true).then_some(())?,
                    false => {
                        wanted.iter().try_for_each(|it| occurs(layout, id, *relation, times, it))?
                    }
                }
            }
        } else {
            apply(layout, &noun, property, (&ids, &subjects), near)?;
        }
    }
    Some(ids)
}

fn apply(
    layout: &mut Layout,
    noun: &Noun,
    property: &Property,
    (ids, subjects): (&[usize], &[Expr]),
    near: &Near,
) -> Option<()> {
    let call = |name, wanted: bool, it: Expr| if wanted { Expr::Call(name, vec![it]) } else { it };
    let of_length =
        noun.of_length || noun.properties.iter().any(|it| matches!(it, Property::LengthLimit(..)));
    let measured = subjects.iter().map(|it| {
        call(
            "sum",
            noun.of_sum && !it.has_sum(),
            call(
                "abs",
                noun.is_absolute,
                call("len", of_length && it.inside("abs").is_none(), it.clone()),
            ),
        )
    });
    let are_tuples = subjects.iter().all(|it| it.inside("").is_some());
    let is_row = ids.len() > 1 && (noun.names.is_empty() || are_tuples && subjects.len() == 1);
    subjects.first()?;
    match property {
        Property::Limit('%', divisor) => measured.into_iter().try_for_each(|it| {
            relations::relate(layout, near, (&it.with('%', divisor.clone()), '=', &Expr::Number(0)))
        }),
        Property::Limit(relation, bound) | Property::LengthLimit(relation, bound) => {
            let bound = layout.spelled_out(bound);
            measured
                .into_iter()
                .try_for_each(|it| relations::relate(layout, near, (&it, *relation, &bound)))
        }
        Property::Trait(said @ (Trait::Even | Trait::Odd)) if ids.is_empty() || noun.of_sum => {
            let rest = Expr::Number((*said == Trait::Odd).into());
            measured.into_iter().try_for_each(|it| {
                relations::relate(layout, near, (&it.with('%', Expr::Number(2)), '=', &rest))
            })
        }
        _ if ids.is_empty() || noun.of_sum => None,
        Property::SameCount(letter) => {
            let count = |id| {
                Expr::Call("count", vec![Expr::Value(id), Expr::Written(format!("{letter:?}"))])
            };
            let &[first, second] = ids else { return None };
            layout.values[second].conditions.push((count(first), '=', count(second)));
            Some(())
        }
        Property::Trait(Trait::Distinct) if is_row && distinct_rows(layout, ids).is_some() => {
            Some(())
        }
        Property::Trait(Trait::Distinct) if subjects.len() > 1 => {
            let mut pairs = subjects
                .iter()
                .enumerate()
                .flat_map(|(at, a)| subjects[..at].iter().map(move |b| (b, a)));
            ids.iter().all(|&id| layout.values[id].count.is_none()).then_some(())?;
            pairs.try_for_each(|(a, b)| relations::relate(layout, near, (a, '≠', b)))
        }
        // Two lists that make one permutation between them.
        Property::Trait(Trait::Permutation)
            if ids.len() > 1
                && noun
                    .length()
                    .is_some_and(|it| layout.resolved(it).as_ref() != layout.count_of(ids[0])) =>
        {
            None
        }
        _ => ids.iter().enumerate().try_for_each(|(at, &id)| {
            let value = &mut layout.values[id];
            if wants_text(noun) || matches!(noun.kind, ValueKind::Real | ValueKind::Digits) {
                let is_letter = noun.kind == ValueKind::Char
                    && noun.length().is_none()
                    && value.kind == ValueKind::Unstated;
                value.kind = match noun.kind {
                    ValueKind::Real | ValueKind::Digits => noun.kind,
                    _ if value.is_text() => value.kind,
                    _ if is_letter || value.count.is_some() && noun.kind != ValueKind::Text => {
                        ValueKind::Char
                    }
                    _ => ValueKind::Text,
                };
            }
            if at == 0 && *property == Property::SameLength {
                Some(())
            } else {
                values::give(layout, id, property)
            }
        }),
    }
}
