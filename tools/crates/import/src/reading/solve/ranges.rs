//! Turns what was said of each value into one range. The samples fill what is missing.
//!
//! A hole gets the narrowest reading that the samples and the other values support, so that every
//! input made from it is valid whatever the setter had in mind.

use std::collections::BTreeSet;

use super::layout::{Cases, Layout, Value};
use super::observe::Seen;
use crate::reading::expr::{Expr, Hull};
use crate::reading::literals::as_alphabet;
use crate::reading::phrases::{Trait, ValueKind};

const UNBOUNDED: Hull = (f64::NEG_INFINITY, f64::INFINITY);
/// A statement that leaves more values than this unbounded is likely to leave out promises too.
const MAX_OPEN: usize = 2;
const POSITIONS: [&str; 15] =
    ["l", "r", "u", "v", "x", "y", "p", "pos", "id", "i", "j", "s", "t", "f", "fa"];

/// What a value lacked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Hole {
    Low,
    High,
    Alphabet,
    Decimals,
}

/// The value, what it lacked, and whether the samples gave a reading that is safe.
pub(crate) type Filled = (usize, Hole, bool);

/// Bounds that follow from those of later values, of products and of sums.
fn implied(layout: &Layout, id: usize) -> (Vec<Expr>, Vec<Expr>) {
    let own = Expr::Value(id);
    let constants = |bounds: &[Expr]| {
        bounds.iter().filter(|it| it.constant().is_some()).cloned().collect::<Vec<_>>()
    };
    let (mut lows, mut highs) = (Vec::new(), Vec::new());
    let counts = layout.cases == Cases::Counted(id)
        || layout.rows().any(|(_, rows)| {
            rows.count == own && rows.fields().iter().any(|&it| layout.values[it].is_text())
        });
    for other in &layout.values {
        highs.extend(constants(if other.lows.contains(&own) { &other.highs } else { &[] }));
        lows.extend(constants(if other.highs.contains(&own) { &other.lows } else { &[] }));
        for (left, relation, right) in &other.conditions {
            let is_sum = left.inside("sum").is_some();
            let is_cap = *relation == '≤'
                && !matches!(
                    left,
                    Expr::Binary('-' | '/' | '%', ..) | Expr::Call("count" | "gcd" | "min", _)
                )
                || *relation == '=' && is_sum;
            let is_earlier =
                matches!(*right, Expr::Value(cap) if cap < id && !layout.values[cap].is_repeated());
            // No case or row is empty, so a sum over them bounds their number too.
            if is_cap
                && (left.mentions(id) || is_sum && counts)
                && (right.constant().is_some() || is_earlier)
            {
                highs.push(right.clone());
            }
        }
    }
    highs.extend(layout.max_cases.filter(|_| layout.cases == Cases::Counted(id)).map(Expr::Number));
    (lows, highs)
}

/// The earlier numbers that an unbounded one never passes in the samples.
fn caps(layout: &Layout, id: usize, seen: &[Seen], is_place: bool) -> Vec<Expr> {
    let in_use = layout.in_use();
    let is_cap = |&other: &usize| {
        let is_earlier = in_use.iter().take_while(|&&it| it != id).any(|&it| it == other);
        let is_positive =
            layout.values[other].lows.iter().all(|it| it.constant().is_none_or(|it| it > 0));
        let is_meta = layout.cases == Cases::Counted(other) || layout.test_number == Some(other);
        is_earlier && is_positive && !is_meta && !seen[id].was_above(other)
    };
    let mut caps: Vec<_> = layout.scalars().into_iter().filter(is_cap).collect();
    let is_list = |size: usize| {
        layout.values.iter().any(|it| it.count.iter().chain(&it.length).any(|it| it.mentions(size)))
    };
    let counts_rows = |size: usize| {
        layout.rows().any(|(_, rows)| rows.count == Expr::Value(size) && rows.fields().len() != 1)
    };
    // A place is among the items of a list or the vertices of a graph, and not among the queries.
    if is_place && caps.iter().any(|&it| is_list(it) || !counts_rows(it)) {
        caps.retain(|&it| is_list(it) || !counts_rows(it));
    }
    // In a grid of `n` by `m`, the pair `x y` is a row and a column.
    let sides: Vec<_> =
        layout.scalars().into_iter().take(2).filter(|&it| !counts_rows(it)).collect();
    let has_list = layout.values.iter().any(|it| it.count.is_some() && it.scope.is_none());
    let side = ["x", "y"].iter().position(|it| layout.values[id].base.eq_ignore_ascii_case(it));
    if let Some(at) = side.filter(|&at| sides.len() == 2 && !has_list && caps.contains(&sides[at]))
    {
        caps = vec![sides[at]];
    }
    let from_zero = seen[id].range().is_some_and(|it| it.0 == 0);
    caps.into_iter()
        .map(|it| Expr::Value(it).plus(-i128::from(from_zero && !seen[id].was_equal(it))))
        .collect()
}

/// The bounds that the samples support for a number that has no upper one, and whether that is safe.
fn narrowest(
    layout: &Layout,
    id: usize,
    seen: &[Seen],
    before: Option<usize>,
) -> Option<(Vec<Expr>, Vec<Expr>, bool)> {
    let value = &layout.values[id];
    let real = seen[id].tokens.iter().filter_map(|it| it.parse::<f64>().ok());
    let real = real
        .clone()
        .reduce(f64::min)
        .zip(real.reduce(f64::max))
        .filter(|_| value.kind == ValueKind::Real);
    let (least, most) =
        seen[id].range().or(real.map(|it| (it.0.floor() as i128, it.1.ceil() as i128)))?;
    let is_size = layout.is_size(id) || layout.test_number == Some(id);
    let is_place = POSITIONS.contains(&&*value.base.to_lowercase()) && value.count.is_none();
    let mut highs = if least >= 0 && !is_size && real.is_none() {
        caps(layout, id, seen, is_place)
    } else {
        Vec::new()
    };
    let is_place = is_place && !highs.is_empty();
    let mut lows = vec![Expr::Number(if highs.is_empty() && layout.cases != Cases::Counted(id) {
        least
    } else {
        least.min(1)
    })];
    // An order that two such numbers keep in the samples may be meant.
    let is_cell = value.base.eq_ignore_ascii_case("y")
        && is_place
        && before.is_some_and(|it| layout.values[it].highs != highs);
    let before = before.filter(|&it| {
        !is_size
            && !is_cell
            && !seen[id].was_below(it)
            && layout.values[it].count.is_none()
            && value.count.is_none()
    });
    let is_strict = |it: usize| {
        !seen[id].was_equal(it) && !value.base.eq_ignore_ascii_case("r") && real.is_none()
    };
    lows.extend(before.map(|it| Expr::Value(it).plus(is_strict(it).into())));
    highs.extend((!is_place).then_some(Expr::Number(most)));
    // A fixed number of values, a `-1` among places, or a row of unnamed ones has a structure of its own.
    let fields = layout
        .rows()
        .find(|(_, rows)| rows.fields().contains(&id))
        .map(|(_, rows)| rows.fields().len());
    let is_fixed = layout.count_of(id).is_some_and(|it| it.constant().is_some());
    let is_vague = value.kind == ValueKind::Unstated
        && !is_size
        && !is_place
        && !value.is_repeated()
        && value.base.len() > 2
        || fields.is_some_and(|it| {
            it > 1 && value.base.is_empty() && value.gloss.is_empty() || it > 2 && !is_place
        })
        || value.scope.is_some() && fields.is_none() && !is_place;
    Some((lows, highs, !(is_fixed || is_vague || least == -1 && value.scope.is_some())))
}

/// The alphabet of a string that has none, and whether it is safe to make strings of it.
fn alphabet(value: &Value, seen: &Seen, mentioned: &[String]) -> (String, bool) {
    let letters: BTreeSet<_> = seen.tokens.iter().flat_map(|it| it.chars()).collect();
    let covers = |all: &&String| {
        let spans = all.as_bytes().windows(3).filter(|it| it[1] == b'-');
        let has = |c: char| {
            all.replace('\0', "-").contains(c)
                || spans.clone().any(|it| (it[0].into()..=it[2].into()).contains(&c))
        };
        all.len() > 1 && letters.iter().all(|&c| has(c))
    };
    let legend: Vec<_> =
        value.legend.iter().filter(|it| it.len() == 1 || it.contains('-')).cloned().collect();
    if let Some(found) = [as_alphabet(&legend)].iter().chain(mentioned).find(covers) {
        return (found.clone(), true);
    }
    let is_plain = letters.iter().all(|it| "01".contains(*it))
        || letters.iter().all(char::is_ascii_lowercase)
        || letters.iter().all(char::is_ascii_uppercase);
    let is_grid = letters.len() <= 2 && value.scope.is_some()
        || letters.iter().all(|&it| value.told.contains(it));
    let has_length = value.length.is_some() || !value.highs.is_empty();
    let all = letters.iter().map(|&c| if c == '-' { '\0' } else { c }).collect::<String>();
    let is_safe = (is_plain || is_grid) && has_length || seen.lengths() == Some((1, 1));
    if all.is_empty() { ("a-z".into(), false) } else { (all, is_safe) }
}

fn fill_text(layout: &mut Layout, id: usize, seen: &[Seen], mentioned: &[String]) -> Vec<Filled> {
    let is_length = |&other: &usize| other != id && seen[id].had_length(other);
    let is_usual = |&size: &usize| {
        matches!(&*layout.values[size].base.to_lowercase(), "n" | "m" | "w" | "l" | "k")
    };
    let is_free = |&size: &usize| {
        !layout.is_size(size) || layout.count_of(id).is_none_or(|it| it.mentions(size))
    };
    let sizes = layout
        .scalars()
        .into_iter()
        .filter(is_length)
        .filter(is_usual)
        .filter(is_free)
        .min_by_key(|&it| layout.is_size(it));
    let twin = layout
        .in_use()
        .into_iter()
        .filter(is_length)
        .find(|&it| layout.values[it].is_text() && !layout.values[it].is_repeated());
    let (value, mut filled) = (&mut layout.values[id], Vec::new());
    let are_words = value.options.iter().any(|it| it.chars().count() > 1);
    if value.length.is_none() && value.highs.is_empty() && !are_words {
        let is_one = seen[id].lengths() == Some((1, 1))
            || !value.options.is_empty() && seen[id].tokens.is_empty();
        match sizes.map(Expr::Value).or(twin.map(|it| Expr::Call("len", vec![Expr::Value(it)]))) {
            _ if value.kind == ValueKind::Char || is_one && value.kind != ValueKind::Digits => {
                value.kind = ValueKind::Char
            }
            Some(length) => value.length = Some(length),
            None => {}
        }
        filled.extend(value.length.is_some().then_some((id, Hole::High, true)));
    }
    let are_listed = value.legend.len() > 1
        && !seen[id].tokens.is_empty()
        && seen[id].tokens.iter().all(|it| value.legend.iter().any(|own| own == it));
    if are_listed
        && value.kind == ValueKind::Text
        && value.options.is_empty()
        && value.alphabet.is_empty()
        && value.highs.is_empty()
    {
        value.options = value.legend.iter().cloned().collect::<BTreeSet<_>>().into_iter().collect();
    }
    if value.alphabet.is_empty() && value.options.is_empty() && value.kind != ValueKind::Digits {
        let is_safe;
        (value.alphabet, is_safe) = alphabet(value, &seen[id], mentioned);
        let is_stated = mentioned.contains(&value.alphabet) || value.legend.len() > 1 && is_safe;
        filled.extend((!is_stated).then_some((id, Hole::Alphabet, is_safe)));
    }
    // In a permutation of the alphabet, the length forces the last letter.
    if value.once.len() > 1
        && value.once.len() == value.alphabet.len()
        && value.length == Some(Expr::Number(value.once.len() as i128))
    {
        value.once.pop();
    }
    if value.traits.extract_if(.., |it| *it == Trait::NoLeadingZero).count() > 0
        && value.kind != ValueKind::Char
    {
        match &*value.alphabet {
            "" | "0-9" => value.kind = ValueKind::Digits,
            letters => filled.extend(letters.contains('0').then_some((id, Hole::Alphabet, false))),
        }
    }
    filled
}

/// Leaves each value with one low and one high bound. `alphabets` are those that the story has.
pub(crate) fn settle(layout: &mut Layout, seen: &[Seen], alphabets: &[String]) -> Vec<Filled> {
    let (mut filled, mut hulls) = (Vec::<Filled>::new(), vec![UNBOUNDED; layout.values.len()]);
    let in_use = layout.in_use();
    for (at, &id) in in_use.iter().enumerate() {
        let (lows, highs) = implied(layout, id);
        let is_open = |bounds: &[Expr]| bounds.iter().all(|it| it.hull(&hulls).1.is_infinite());
        if is_open(&layout.values[id].highs) && layout.values[id].length.is_none() {
            layout.values[id]
                .highs
                .extend(highs.into_iter().filter(|it| it.hull(&hulls).1.is_finite()));
        }
        let value = &mut layout.values[id];
        if value.is_text() && value.lows.len() == 1 && value.lows == value.highs {
            value.length = value.lows.pop();
        }
        if layout.values[id].is_text() {
            filled.extend(fill_text(layout, id, seen, alphabets));
        }
        let before = in_use[..at].last().copied().filter(|&it| {
            filled.contains(&(it, Hole::High, true))
                && layout.values[it].scope == layout.values[id].scope
        });
        let (is_size, mut value) = (layout.is_size(id), layout.values[id].clone());
        // In `y≤x≤n`, `y≤n` says nothing more.
        let through = |bounds: &[Expr], side: fn(&Value) -> &Vec<Expr>| -> Vec<Expr> {
            let named = bounds.iter().filter_map(|it| {
                if let Expr::Value(other) = it { layout.values.get(*other) } else { None }
            });
            let implied: Vec<_> =
                named.filter(|it| !it.is_text() && it.options.is_empty()).flat_map(side).collect();
            bounds.iter().filter(|it| !implied.contains(it)).cloned().collect()
        };
        (value.lows, value.highs) =
            (through(&value.lows, |it| &it.lows), through(&value.highs, |it| &it.highs));
        if value.traits.contains(&Trait::Permutation) && value.highs.is_empty() && !value.is_text()
        {
            let first = seen[id].range().map_or(1, |it| it.0.min(1));
            (value.lows, value.highs) = (
                vec![Expr::Number(first)],
                Vec::from_iter(layout.count_of(id).map(|it| it.plus(first - 1))),
            );
        }
        let numbers: BTreeSet<i128> =
            value.legend.iter().filter_map(|it| it.parse().ok()).collect();
        let are_all = seen[id].tokens.iter().all(|it| value.legend.iter().any(|own| own == it));
        if value.highs.is_empty()
            && value.options.is_empty()
            && !value.is_text()
            && !is_size
            && numbers.len() > 1
            && are_all
        {
            value.options = numbers.iter().map(i128::to_string).collect();
        }
        value.lows.extend(
            value.least.map(Expr::Number).filter(|_| {
                !value.is_text() && value.lows.iter().all(|it| it.constant().is_none())
            }),
        );
        let is_closed =
            !value.options.is_empty() || value.length.is_some() || value.kind == ValueKind::Char;
        if value.highs.is_empty() {
            let of_text = seen[id]
                .lengths()
                .map(|(least, most)| (vec![Expr::Number(least)], vec![Expr::Number(most)], true));
            let found = if value.is_text() { of_text } else { narrowest(layout, id, seen, before) };
            filled.extend((!is_closed).then_some((
                id,
                Hole::High,
                found.as_ref().is_some_and(|it| it.2),
            )));
            let most = Expr::Number(if is_size || value.is_text() { 100 } else { 1_000_000_000 });
            let (lows, highs, _) = found.unwrap_or((vec![Expr::Number(1)], vec![most], false));
            value.lows.extend(lows);
            value.highs = highs;
        } else if value.lows.is_empty() && !lows.is_empty() {
            value.lows = lows;
        } else if value.lows.is_empty() {
            let least = seen[id].range().filter(|_| !value.is_text()).map(|it| it.0.min(1));
            filled.extend((!is_closed && !value.is_text()).then_some((
                id,
                Hole::Low,
                least.is_some() || is_size,
            )));
            value.lows.push(Expr::Number(least.unwrap_or((value.kind != ValueKind::Real).into())));
        }
        if value.kind == ValueKind::Real && value.decimals.is_none() {
            let places = seen[id]
                .tokens
                .iter()
                .map(|it| it.split_once('.').map_or(0, |it| it.1.len()))
                .max();
            value.decimals = Some(places.unwrap_or(1).clamp(1, 18) as i128);
            filled.push((id, Hole::Decimals, places.is_some()));
        }
        let (low, high) =
            (tightest(&value.lows, &hulls, "max"), tightest(&value.highs, &hulls, "min"));
        let options = value.options.iter().filter_map(|it| it.parse::<f64>().ok());
        hulls[id] = match &value.length {
            Some(length) => length.hull(&hulls),
            None if !value.options.is_empty() => {
                options.fold((UNBOUNDED.1, UNBOUNDED.0), |it, x| (it.0.min(x), it.1.max(x)))
            }
            None => (low.hull(&hulls).0, high.hull(&hulls).1),
        };
        layout.values[id] = Value { lows: vec![low], highs: vec![high], ..value };
    }
    let is_open =
        |it: &Filled| it.1 == Hole::High && layout.values[it.0].highs[0].constant().is_some();
    if filled.iter().filter(|it| is_open(it)).count() > MAX_OPEN {
        filled.iter_mut().filter(|it| is_open(it)).for_each(|it| it.2 = false);
    }
    filled
}

/// The `min` or `max` of those bounds that can matter.
fn tightest(bounds: &[Expr], hulls: &[Hull], function: &'static str) -> Expr {
    let implies = |a: &Expr, b: &Expr| {
        let ((rest, offset), (other, more)) = (a.split_offset(), b.split_offset());
        match (rest == other, function) {
            (true, "min") => offset <= more,
            (true, _) => offset >= more,
            (_, "min") => a.hull(hulls).1 <= b.hull(hulls).0,
            _ => a.hull(hulls).0 >= b.hull(hulls).1,
        }
    };
    let mut kept = Vec::<Expr>::new();
    for bound in bounds {
        if !kept.iter().any(|it| implies(it, bound)) {
            kept.retain(|it| !implies(bound, it));
            kept.push(bound.clone());
        }
    }
    kept.into_iter().reduce(|a, b| Expr::Call(function, vec![a, b])).unwrap_or(Expr::Number(0))
}
