//! Finds the layout nearest to the one that was read in which the samples fit.
//!
//! The words may leave out a count or what rows hold, and the reader may have missed a line. Each
//! such hole is tried with every likely filling. The values that were read are kept.

use super::layout::{Cases, Layout, Part, Rows, Value};
use super::observe::observe;
use crate::reading::expr::Expr;
use crate::reading::phrases::ValueKind;

const MAX_TRIES: usize = 600;
const MAX_WIDTH: usize = 6;

/// What the statement says of several cases in one input, from the least to the most.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Repetition {
    #[default]
    Nothing,
    /// It speaks of each case, which it may do of a single one.
    EachCase,
    Many,
    /// It says how they end.
    Ending,
}

/// How far the samples had to change a layout.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Change {
    None,
    /// They gave a count, or what rows hold.
    Filled,
    /// They gave or removed a line, or showed that cases repeat.
    Reshaped,
}

/// What may count something in the part at `at`, those that count nothing yet first.
fn counts(layout: &Layout, at: usize) -> Vec<Expr> {
    let earlier: Vec<_> = layout.parts.iter().take(at).flat_map(Part::values).collect();
    let mut ids = layout.scalars();
    ids.retain(|&id| earlier.contains(&id) && layout.cases != Cases::Counted(id));
    let is_usual = |id: usize| matches!(&*layout.values[id].base.to_lowercase(), "n" | "m" | "q");
    ids.sort_by_key(|&id| (!is_usual(id), layout.is_size(id)));
    ids.truncate(5);
    let sizes = ids.into_iter().map(Expr::Value);
    sizes.clone().chain(sizes.take(2).map(|it| it.plus(-1))).collect()
}

fn edited(layout: &Layout, edit: impl FnOnce(&mut Layout)) -> Layout {
    let mut layout = layout.clone();
    edit(&mut layout);
    layout.rescope();
    layout
}

/// The layout with `width` new values, or one list, as the part at `at`.
fn with_part(
    layout: &Layout,
    at: usize,
    height: Option<&Expr>,
    width: Result<usize, &Expr>,
) -> Layout {
    edited(layout, |it| {
        let ids: Vec<_> = (it.values.len()..it.values.len() + width.unwrap_or(1)).collect();
        it.values
            .extend(ids.iter().map(|_| Value { count: width.err().cloned(), ..Value::default() }));
        let are_edges = it.rows_at(at).is_some_and(|rows| rows.are_edges);
        let rows = height
            .map(|count| Part::Rows(Rows { are_edges, ..Rows::new(count.clone(), ids.clone()) }));
        it.parts.splice(at..it.parts.len().min(at + 1), [rows.unwrap_or(Part::Line(ids))]);
    })
}

fn widths(counts: &[Expr]) -> impl Iterator<Item = Result<usize, &Expr>> {
    (1..=MAX_WIDTH).map(Ok).chain(counts.iter().map(Err))
}

/// The fillings of the first hole, if there is one.
fn fillings(layout: &Layout) -> Option<Vec<Layout>> {
    layout.parts.iter().enumerate().find_map(|(at, part)| {
        let counts = counts(layout, at);
        let list =
            part.values().into_iter().find(|&id| layout.values[id].count == Some(Expr::Dots));
        let without = || edited(layout, |it| drop(it.parts.remove(at)));
        Some(match (part, list) {
            (Part::Rows(rows), _) if rows.count == Expr::Dots => {
                let each = |count| {
                    edited(layout, |it| {
                        it.rows_at(at).into_iter().for_each(|rows| rows.count = Expr::clone(count))
                    })
                };
                counts.iter().map(each).chain(rows.is_empty().then(without)).collect()
            }
            (Part::Rows(rows), _) if rows.is_empty() => {
                let filled =
                    widths(&counts).map(|width| with_part(layout, at, Some(&rows.count), width));
                [without()].into_iter().chain(filled).collect()
            }
            (_, Some(id)) => {
                let in_line =
                    part.values().into_iter().take_while(|&it| it != id).last().map(Expr::Value);
                let all = in_line.iter().chain(&counts).cloned().map(Some).chain([None]);
                all.map(|count| edited(layout, |it| it.values[id].count = count)).collect()
            }
            _ => return None,
        })
    })
}

fn filled(layout: Layout, depth: usize) -> Vec<Layout> {
    match fillings(&layout).filter(|_| depth < 3) {
        Some(all) => {
            all.into_iter().flat_map(|it| filled(it, depth + 1)).take(MAX_TRIES / 6).collect()
        }
        None => vec![layout],
    }
}

/// `n characters` may have blanks between them, and `n digits` none.
fn respace(value: &mut Value) {
    if value.is_text() && value.count.is_none() && value.length.is_some() {
        (value.kind, value.count) = (ValueKind::Char, value.length.take());
    } else if value.kind != ValueKind::Text && value.count.is_some() {
        (value.kind, value.length) = (ValueKind::Text, value.count.take());
    }
}

/// The layouts that differ in one count or one type.
fn recounted(layout: &Layout) -> Vec<Layout> {
    let mut found = Vec::new();
    for (at, part) in layout.parts.iter().enumerate() {
        let (ids, counts) = (part.values(), counts(layout, at));
        for &id in &ids {
            found.push(edited(layout, |it| respace(&mut it.values[id])));
            // A gloss may have been taken for a value.
            if layout.values[id].base.is_empty() && !layout.is_size(id) {
                found.push(edited(layout, |it| {
                    match &mut it.parts[at] {
                        Part::Rows(rows) => rows
                            .forms
                            .iter_mut()
                            .for_each(|form| form.values.retain(|&it| it != id)),
                        part => {
                            *part = Part::Line(ids.iter().copied().filter(|&it| it != id).collect())
                        }
                    }
                    it.parts.retain(|it| !it.is_empty());
                }));
            }
            if layout.values[id].kind == ValueKind::Integer && part.values().len() > 1 {
                found.push(edited(layout, |it| it.values[id].kind = ValueKind::Unstated));
            }
        }
        let is_item = |id: usize| layout.values[id].is_item || layout.values[id].base.is_empty();
        for count in counts
            .iter()
            .filter(|it| !matches!(it, Expr::Value(id) if layout.is_size(*id) && ids.len() > 1))
        {
            match (part, &ids[..]) {
                (_, &[id]) if layout.values[id].count.is_none() && is_item(id) => {
                    found.push(edited(layout, |it| it.values[id].count = Some(count.clone())))
                }
                (Part::Line(_), [_, ..]) => found.push(edited(layout, |it| {
                    it.parts[at] = Part::Rows(Rows::new(count.clone(), ids.clone()))
                })),
                _ => {}
            }
        }
        if let Part::Rows(rows) = part
            && !rows.has_forms()
        {
            found.push(edited(layout, |it| it.parts[at] = Part::Line(ids.clone())));
            let lines = [Part::Group(rows.count.clone()), Part::Line(ids.clone()), Part::End];
            found.push(edited(layout, |it| drop(it.parts.splice(at..=at, lines))));
        }
    }
    found.push(edited(layout, |it| {
        it.values.iter_mut().filter(|it| it.scope.is_some()).for_each(respace)
    }));
    found
}

/// The layouts with one line more or less, and then with the later lines from the samples.
fn reshaped(layout: &Layout) -> impl Iterator<Item = Layout> {
    let is_free = |at: &usize| layout.parts[*at].values().iter().all(|&id| !layout.is_size(id));
    let fewer = (0..layout.parts.len())
        .filter(is_free)
        .map(|at| edited(layout, |it| drop(it.parts.remove(at))));
    let more = (1..=layout.parts.len()).rev().flat_map(|at| {
        let (counts, head) = (counts(layout, at), edited(layout, |it| it.parts.truncate(at)));
        let heights = [None].into_iter().chain(counts.iter().map(Some));
        let lists = counts.iter().map(|count| (None, Err(count)));
        let each = lists
            .chain(heights.flat_map(|height| widths(&counts).map(move |width| (height, width))));
        each.map(|(height, width)| with_part(&head, at, height, width)).collect::<Vec<_>>()
    });
    fewer.chain([edited(layout, |it| it.cases = Cases::Until(None))]).chain(more)
}

/// The ways in which cases may follow each other, the likeliest first.
fn repeats(layout: &Layout, said: Repetition, inputs: &[&str]) -> Vec<Cases> {
    let first = match &layout.parts[..] {
        [Part::Line(first), _, ..] if first.len() == 1 => Some(first[0]),
        _ => None,
    };
    let counted = first.filter(|&id| !layout.is_size(id)).map(Cases::Counted);
    let last = inputs.first().and_then(|it| it.trim_end().lines().last()).map(str::trim);
    let last = last.filter(|line| line.split_whitespace().all(|it| matches!(it, "0" | "-1")));
    let is_listed = first.is_some()
        && counted.is_none()
        && layout.parts.len() == 2
        && layout.rows().count() == 1;
    let ends = [Cases::Until(last.map(String::from)), Cases::Until(None)];
    let many = said == Repetition::Many;
    match &layout.cases {
        _ if said == Repetition::Ending => ends.into(),
        Cases::One if said == Repetition::EachCase => {
            [Cases::One].into_iter().chain(counted).chain([Cases::Until(None)]).collect()
        }
        Cases::One if many && is_listed => vec![Cases::One],
        Cases::One if many => counted.into_iter().chain([Cases::Until(None)]).collect(),
        Cases::One => [Cases::One].into_iter().chain(counted).collect(),
        own => vec![own.clone(), if many { Cases::Until(None) } else { Cases::One }],
    }
}

pub(crate) fn fit(layout: &Layout, said: Repetition, inputs: &[&str]) -> Option<(Layout, Change)> {
    let is_whole = fillings(layout).is_none();
    let repeats = repeats(layout, said, inputs);
    let each = |cases| filled(edited(layout, |it| it.cases = cases), 0);
    let all: Vec<_> = repeats.into_iter().map(each).collect();
    let read = all
        .iter()
        .flatten()
        .map(|it| (it.clone(), if is_whole { Change::None } else { Change::Filled }));
    let likeliest = || all.iter().filter_map(|it| it.first());
    let near = likeliest().flat_map(recounted).map(|it| (it, Change::Filled));
    let far = likeliest().take(1).flat_map(reshaped).map(|it| (it, Change::Reshaped));
    let fits = |(it, _): &(Layout, _)| !it.parts.is_empty() && observe(it, inputs).is_some();
    read.chain(near).chain(far).take(MAX_TRIES).find(fits)
}
