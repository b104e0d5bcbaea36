//! An expression of a statement.

use super::lex::Name;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expr {
    Number(i128),
    /// A fraction or a number too long for `Number`, as written.
    Written(String),
    Name(Name),
    /// A value of the layout, once its name has been looked up.
    Value(usize),
    /// The place of an item in its list, from 0.
    Position,
    Dots,
    Binary(char, Box<Expr>, Box<Expr>),
    /// `min`, `max`, `gcd`, `abs`, `len` or `sum`. With no name, a tuple.
    Call(&'static str, Vec<Expr>),
}

/// The least and the most that something can be.
pub(crate) type Hull = (f64, f64);

impl Expr {
    pub(crate) fn named(base: &str) -> Self {
        Self::Name(Name { base: base.into(), subscripts: Vec::new() })
    }

    pub(crate) fn with(self, operator: char, right: Self) -> Self {
        match (operator, &right) {
            ('+', &Self::Number(amount)) => self.plus(amount),
            ('-', &Self::Number(amount)) => self.plus(-amount),
            // `2.5*10^5`
            ('*', &Self::Number(factor)) if matches!(self, Self::Written(_)) => {
                Self::Number((self.hull(&[]).0 * factor as f64).round() as i128)
            }
            _ => {
                let whole = Self::Binary(operator, self.into(), right.into());
                // A power of two reads better as it is.
                let is_binary =
                    matches!(&whole, Self::Binary('^', base, _) if **base != Self::Number(10));
                whole.constant().filter(|_| !is_binary).map_or(whole, Self::Number)
            }
        }
    }

    /// Without the constant that is added last, and that constant.
    pub(crate) fn split_offset(&self) -> (&Self, i128) {
        match self {
            Self::Binary('+', left, right) if matches!(**right, Self::Number(_)) => {
                (left, right.constant().unwrap_or(0))
            }
            _ => (self, 0),
        }
    }

    pub(crate) fn plus(&self, amount: i128) -> Self {
        let (rest, offset) = self.split_offset();
        match (rest, offset.saturating_add(amount)) {
            (Self::Number(number), amount) => Self::Number(number.saturating_add(amount)),
            (_, 0) => rest.clone(),
            (_, amount) => Self::Binary('+', rest.clone().into(), Self::Number(amount).into()),
        }
    }

    pub(crate) fn negated(self) -> Self {
        match self {
            Self::Written(digits) => Self::Written(format!("-{digits}")),
            _ => Self::Number(0).with('-', self),
        }
    }

    pub(crate) fn constant(&self) -> Option<i128> {
        let Self::Binary(operator, left, right) = self else {
            return if let Self::Number(number) = self { Some(*number) } else { None };
        };
        let (a, b) = (left.constant()?, right.constant()?);
        let value = match operator {
            '+' => a.checked_add(b),
            '-' => a.checked_sub(b),
            '*' => a.checked_mul(b),
            '/' => a.checked_div(b),
            '%' => a.checked_rem(b),
            '^' => a.checked_pow(b.try_into().ok()?),
            _ => None,
        };
        value.filter(|value| value.unsigned_abs() <= 10u128.pow(37))
    }

    pub(crate) fn name(&self) -> Option<&Name> {
        if let Self::Name(name) = self { Some(name) } else { None }
    }

    /// The argument of a call to `function`.
    pub(crate) fn inside(&self, function: &str) -> Option<&Self> {
        match self {
            Self::Call(name, arguments) if *name == function => arguments.first(),
            _ => None,
        }
    }

    pub(crate) fn mentions(&self, id: usize) -> bool {
        self.leaves().contains(&&Self::Value(id))
    }

    /// Whether it adds up or counts over a whole list.
    pub(crate) fn has_sum(&self) -> bool {
        match self {
            Self::Binary(_, left, right) => left.has_sum() || right.has_sum(),
            _ => matches!(self, Self::Call("sum" | "count" | "cells", _)),
        }
    }

    /// Its numbers, names and values, from left to right.
    pub(crate) fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::Binary(_, left, right) => [left.leaves(), right.leaves()].concat(),
            Self::Call(_, arguments) => arguments.iter().flat_map(Self::leaves).collect(),
            _ => vec![self],
        }
    }

    /// The same with each leaf replaced, unless one cannot be.
    pub(crate) fn map(&self, replace: &mut dyn FnMut(&Self) -> Option<Self>) -> Option<Self> {
        Some(match self {
            Self::Binary(operator, left, right) => {
                left.map(replace)?.with(*operator, right.map(replace)?)
            }
            Self::Call(name, arguments) => {
                Self::Call(name, arguments.iter().map(|it| it.map(replace)).collect::<Option<_>>()?)
            }
            _ => replace(self)?,
        })
    }

    /// `values` has the hull of each value; that of a string is of its length.
    pub(crate) fn hull(&self, values: &[Hull]) -> Hull {
        let any = (f64::NEG_INFINITY, f64::INFINITY);
        match self {
            Self::Number(number) => (*number as f64, *number as f64),
            Self::Written(digits) => digits.parse().map_or(any, |number| (number, number)),
            Self::Value(id) => values.get(*id).copied().unwrap_or(any),
            Self::Position => (0.0, 1e7),
            Self::Binary(operator, left, right) => {
                let (a, b) = (left.hull(values), right.hull(values));
                let corners =
                    [(a.0, b.0), (a.0, b.1), (a.1, b.0), (a.1, b.1)].map(|(a, b)| match operator {
                        '+' => a + b,
                        '-' => a - b,
                        '*' => a * b,
                        '/' => a / b,
                        '%' => b * a.signum(),
                        _ => a.powf(b),
                    });
                (
                    corners.into_iter().fold(any.1, f64::min),
                    corners.into_iter().fold(any.0, f64::max),
                )
            }
            Self::Call("item", list) => list[0].hull(values),
            Self::Call("sum", list) => {
                (list[0].hull(values).0.min(0.0) * 1e7, list[0].hull(values).1 * 1e7)
            }
            Self::Call(name @ ("min" | "max" | "len"), arguments) => {
                let pick = if *name == "min" { f64::min } else { f64::max };
                let hulls = arguments.iter().map(|it| it.hull(values));
                hulls.reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1))).unwrap_or(any)
            }
            _ => any,
        }
    }
}
