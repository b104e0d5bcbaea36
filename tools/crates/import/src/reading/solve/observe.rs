//! Walks the samples by a layout, and notes what each value holds there.

use std::collections::BTreeSet;

use super::layout::{Cases, Layout, Part};
use crate::reading::expr::Expr;
use crate::reading::phrases::ValueKind;

/// Of one sample. The rest of a longer one is still validated.
const MAX_STEPS: usize = 200_000;

/// What the samples show of one value.
#[derive(Clone, Debug, Default)]
pub(crate) struct Seen<'a> {
    pub tokens: BTreeSet<&'a str>,
    /// Bit `id` is set if it was ever above, below, or equal to that other value.
    above: u128,
    below: u128,
    equal: u128,
    /// The same, if its length ever differed from that value, or from that string's length.
    other_length: u128,
    /// Whether it starts a line, and whether the items of its list do.
    pub starts_line: Option<bool>,
    pub is_column: Option<bool>,
}

impl Seen<'_> {
    fn has(&self, bits: u128, other: usize) -> bool {
        self.tokens.is_empty() || other >= 128 || bits >> other & 1 == 1
    }

    pub(crate) fn was_above(&self, other: usize) -> bool {
        self.has(self.above, other)
    }

    pub(crate) fn was_below(&self, other: usize) -> bool {
        self.has(self.below, other)
    }

    pub(crate) fn was_equal(&self, other: usize) -> bool {
        self.has(self.equal, other)
    }

    /// Whether its length was always that value, or that string's length.
    pub(crate) fn had_length(&self, other: usize) -> bool {
        !self.has(self.other_length, other)
    }

    /// The least and the most, if all are integers.
    pub(crate) fn range(&self) -> Option<(i128, i128)> {
        let numbers: BTreeSet<i128> =
            self.tokens.iter().map(|it| it.parse().ok()).collect::<Option<_>>()?;
        Some((*numbers.first()?, *numbers.last()?))
    }

    pub(crate) fn lengths(&self) -> Option<(i128, i128)> {
        let lengths = self.tokens.iter().map(|it| it.chars().count() as i128);
        lengths.clone().min().zip(lengths.max())
    }
}

fn is_number(token: &str) -> bool {
    let digits = token.strip_prefix(['-', '+']).unwrap_or(token).replacen('.', "", 1);
    !digits.is_empty() && digits.bytes().all(|it| it.is_ascii_digit())
}

struct Walk<'a, 'b> {
    layout: &'b Layout,
    seen: Vec<Seen<'a>>,
    /// The last number of each value, or the length of a string.
    current: Vec<Option<i128>>,
    rest: &'a str,
    /// No token of this line has been taken.
    is_first: bool,
    position: i128,
    steps: usize,
}

/// Sets the flag, unless it was the other way before.
fn agree(flag: &mut Option<bool>, now: bool) -> Option<()> {
    (*flag.get_or_insert(now) == now).then_some(())
}

impl<'a> Walk<'a, '_> {
    fn at_line_start(&self) -> bool {
        self.is_first || self.rest.trim_start_matches([' ', '\t', '\r']).starts_with('\n')
    }

    fn token(&mut self, whole_line: bool) -> Option<&'a str> {
        let rest = self.rest.trim_start();
        let end = rest.find(|c: char| c == '\n' || !whole_line && c.is_whitespace());
        let token;
        (token, self.rest) = rest.split_at(end.unwrap_or(rest.len()));
        self.is_first = false;
        Some(token.trim_end()).filter(|it| !it.is_empty())
    }

    fn number(&self, expr: &Expr) -> Option<i128> {
        let number = match expr {
            Expr::Call("len", inside) => return self.number(&inside[0]),
            _ => expr.map(&mut |leaf| match leaf {
                Expr::Value(id) => self.current[*id].map(Expr::Number),
                Expr::Position => Some(Expr::Number(self.position)),
                _ => Some(leaf.clone()),
            }),
        };
        number?.constant().filter(|&it| it >= 0)
    }

    fn item(&mut self, id: usize) -> Option<()> {
        let value = &self.layout.values[id];
        let token = self.token(value.has_blanks)?;
        let length = token.chars().count() as i128;
        let fits = match (value.kind, &value.length) {
            (_, Some(stated)) => self.number(stated) == Some(length),
            (ValueKind::Integer | ValueKind::Real | ValueKind::Digits, _) => is_number(token),
            // Prose that was cut into a sample is no value.
            (ValueKind::Unstated, _) => token.is_ascii(),
            _ => true,
        };
        let number = token.parse().ok().filter(|_| !value.is_text());
        let seen = &mut self.seen[id];
        for (other, known) in self.current.iter().enumerate().take(128) {
            let order = number.zip(*known).map(|(own, other): (i128, _)| own.cmp(&other));
            seen.above |= u128::from(order.is_none_or(|it| it.is_gt())) << other;
            seen.below |= u128::from(order.is_none_or(|it| it.is_lt())) << other;
            seen.equal |= u128::from(order.is_none_or(|it| it.is_eq())) << other;
            seen.other_length |= u128::from(*known != Some(length)) << other;
        }
        seen.tokens.insert(token);
        self.current[id] = number.or(Some(length).filter(|_| value.is_text() || !is_number(token)));
        fits.then_some(())
    }

    /// In a row, no value but the first may start a line.
    fn values(&mut self, ids: &[usize], mut in_row: Option<bool>) -> Option<()> {
        for &id in ids {
            let count = self.layout.values[id].count.as_ref();
            for at in 0..count.map_or(Some(1), |it| self.number(it))? {
                let starts = self.at_line_start();
                let seen = &mut self.seen[id];
                match (at, &mut in_row) {
                    (_, Some(is_first)) => (starts == std::mem::take(is_first)).then_some(())?,
                    (0, None) => agree(&mut seen.starts_line, starts)?,
                    (_, None) => agree(&mut seen.is_column, starts)
                        .filter(|_| !starts || seen.starts_line == Some(true))?,
                }
                self.item(id)?;
            }
        }
        Some(())
    }

    fn times(&mut self, count: &Expr, mut each: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        for position in 0..self.number(count)? {
            (self.position, self.steps) = (position, self.steps + 1);
            (self.steps < MAX_STEPS).then(|| each(self))??;
        }
        Some(())
    }

    fn parts(&mut self, parts: &[Part]) -> Option<()> {
        let Some((part, mut rest)) = parts.split_first() else { return Some(()) };
        match part {
            Part::Line(ids) => {
                self.values(ids, None)?;
                if let Cases::Counted(id) = self.layout.cases
                    && ids.contains(&id)
                {
                    rest.first()?;
                    return self.times(&Expr::Value(id), |it| {
                        it.at_line_start().then(|| it.parts(rest))?
                    });
                }
            }
            Part::Rows(rows) if rows.has_forms() => self.times(&rows.count, |it| {
                let tag = it.at_line_start().then(|| it.token(false))?;
                it.values(
                    &rows.forms.iter().find(|form| form.tag.as_deref() == tag)?.values,
                    Some(false),
                )
            })?,
            Part::Rows(rows) if rows.is_empty() => return None,
            Part::Rows(rows) => {
                self.times(&rows.count, |it| it.values(rows.fields(), Some(true)))?;
                (self.at_line_start() || self.rest.trim().is_empty()).then_some(())?;
            }
            Part::Group(count) => {
                let end = rest.iter().position(|it| matches!(it, Part::End)).unwrap_or(rest.len());
                let body = Some(&rest[..end]).filter(|it| !it.is_empty())?;
                self.times(count, |it| it.at_line_start().then(|| it.parts(body))?)?;
                rest = &rest[end..];
            }
            Part::End => {}
        }
        self.parts(rest)
    }
}

/// Gives nothing unless every sample has the layout's counts and lines.
pub(crate) fn observe<'a>(layout: &Layout, inputs: &[&'a str]) -> Option<Vec<Seen<'a>>> {
    let mut seen = vec![Seen::default(); layout.values.len()];
    for &input in inputs {
        let rest = match &layout.cases {
            Cases::Until(Some(last)) => input.trim_end().strip_suffix(last)?,
            _ => input,
        };
        let current = vec![None; layout.values.len()];
        let mut walk = Walk { layout, seen, current, rest, is_first: true, position: 0, steps: 0 };
        loop {
            let before = walk.rest.len();
            walk.parts(&layout.parts)?;
            if walk.rest.trim_start().is_empty() {
                break;
            }
            (matches!(layout.cases, Cases::Until(_))
                && walk.at_line_start()
                && walk.rest.len() < before)
                .then_some(())?;
        }
        seen = walk.seen;
    }
    Some(seen)
}

/// Lets the samples decide where lines break, and the types that the statement leaves open.
pub(crate) fn adopt(layout: &mut Layout, seen: &[Seen]) {
    for id in layout.in_use() {
        let (value, tokens) = (&mut layout.values[id], &seen[id].tokens);
        let is_padded = |it: &&str| it.len() > 1 && it.starts_with('0') && !it.contains('.');
        value.kind = match value.kind {
            ValueKind::Char if tokens.iter().any(|it| it.chars().count() > 1) => ValueKind::Text,
            ValueKind::Unstated
                if !tokens.iter().all(|it| is_number(it)) || tokens.iter().any(is_padded) =>
            {
                ValueKind::Text
            }
            ValueKind::Unstated | ValueKind::Integer
                if tokens.iter().any(|it| it.contains('.')) =>
            {
                ValueKind::Real
            }
            kind => kind,
        };
    }
    let mut parts = Vec::new();
    for part in std::mem::take(&mut layout.parts) {
        let Part::Line(ids) = part else {
            parts.push(part);
            continue;
        };
        for (at, id) in ids.into_iter().enumerate() {
            let count = layout.values[id].count.take_if(|_| seen[id].is_column == Some(true));
            match (count, parts.last_mut()) {
                (Some(count), _) => {
                    parts.push(Part::Rows(super::layout::Rows::new(count, vec![id])))
                }
                (_, Some(Part::Line(line))) if !seen[id].starts_line.unwrap_or(at == 0) => {
                    line.push(id)
                }
                _ => parts.push(Part::Line(vec![id])),
            }
        }
    }
    layout.parts = parts;
    layout.rescope();
}
