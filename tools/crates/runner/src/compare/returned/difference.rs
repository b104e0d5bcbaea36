//! Finds the first element in which a result differs from the answer.

use std::cmp::Ordering;

use super::draw::{self, Tree};
use crate::comparison::{Comparison, Tolerance};
use support::text;
use syntax::core_code::literal::{Type, Value};

/// The judge writes floats with five decimals, so half of the last one cannot count.
const PRINTED_PRECISION: Tolerance = Tolerance { absolute: Some(5e-6), relative: None };
const SHOWN_CHARACTERS: usize = 60;

/// Every text is clipped and safe to print.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// Such as `result[2][0]` or `result.left.right`.
    pub path: String,
    pub expected: String,
    pub found: String,
    /// Both trees, if they are small.
    pub drawing: Option<String>,
    /// The result is the answer in another order.
    pub is_permutation: bool,
}

impl Difference {
    fn new(path: String, found: String, expected: String) -> Self {
        Self { path, expected, found, drawing: None, is_permutation: false }
    }

    pub(super) fn of_texts(result: &[u8], answer: &[u8]) -> Self {
        let clip = |text: &[u8]| text::clip_end(text.trim_ascii(), SHOWN_CHARACTERS);
        Self::new("result".to_owned(), clip(result), clip(answer))
    }
}

pub(super) fn find(
    found: Value,
    expected: Value,
    ty: &Type,
    comparison: &Comparison,
    any_order: bool,
) -> Option<Difference> {
    let tolerance = comparison.tolerance;
    let comparison = Matching {
        tolerance: if tolerance.is_set() { tolerance } else { PRINTED_PRECISION },
        ignore_case: comparison.ignore_case,
        innermost: ty.innermost(),
    };
    let path = "result".to_owned();
    match (found, expected) {
        (found, expected) if comparison.same(&found, &expected) => None,
        (Value::Vec(found), Value::Vec(expected)) if any_order => {
            comparison.unordered(&found, &expected)
        }
        (Value::List(found), Value::List(expected)) if any_order => {
            comparison.unordered(&nodes(&found), &nodes(&expected))
        }
        (found, expected) => Some(comparison.explain(path, &found, &expected)),
    }
}

struct Matching<'a> {
    tolerance: Tolerance,
    ignore_case: bool,
    innermost: &'a Type,
}

impl Matching<'_> {
    fn same(&self, found: &Value, expected: &Value) -> bool {
        match (found, expected) {
            (&Value::Float(found), &Value::Float(expected)) => {
                found == expected
                    || self.tolerance.accepts(found, expected)
                    || (*self.innermost == Type::F32 && found as f32 == expected as f32)
            }
            (Value::Vec(found), Value::Vec(expected)) => {
                found.len() == expected.len()
                    && found.iter().zip(expected).all(|(a, b)| self.same(a, b))
            }
            _ => self.order(found, expected).is_eq(),
        }
    }

    /// An order of values of one type, without tolerance.
    fn order(&self, left: &Value, right: &Value) -> Ordering {
        use Value::*;
        match (left, right) {
            (Int(a), Int(b)) => a.cmp(b),
            (Float(a), Float(b)) => (a + 0.0).total_cmp(&(b + 0.0)),
            (Bool(a), Bool(b)) => a.cmp(b),
            (Char(a), Char(b)) => self.fold(*a).cmp(&self.fold(*b)),
            (String(a), String(b)) if self.ignore_case => {
                a.chars().map(|it| self.fold(it)).cmp(b.chars().map(|it| self.fold(it)))
            }
            (String(a), String(b)) => a.cmp(b),
            (List(a), List(b)) => a.cmp(b),
            (Tree(a), Tree(b)) => a.cmp(b),
            (Interval(a, b), Interval(c, d)) | (Point(a, b), Point(c, d)) => (a, b).cmp(&(c, d)),
            (Vec(a), Vec(b)) => {
                let first = a.iter().zip(b).map(|(a, b)| self.order(a, b)).find(|it| it.is_ne());
                first.unwrap_or(a.len().cmp(&b.len()))
            }
            _ => unreachable!("both values were read as one type"),
        }
    }

    fn fold(&self, character: char) -> char {
        if self.ignore_case { character.to_ascii_lowercase() } else { character }
    }

    /// Descends into two values that are not the same.
    fn explain(&self, path: String, found: &Value, expected: &Value) -> Difference {
        let field = |name, found: &i32, expected: &i32| {
            Difference::new(format!("{path}.{name}"), found.to_string(), expected.to_string())
        };
        match (found, expected) {
            (Value::Vec(found), Value::Vec(expected)) => self.ordered(path, found, expected),
            (Value::List(found), Value::List(expected)) => {
                self.ordered(path, &nodes(found), &nodes(expected))
            }
            (Value::Tree(found), Value::Tree(expected)) => trees(path, found, expected),
            (Value::String(found), Value::String(expected)) => self.strings(path, found, expected),
            (Value::Interval(a, _), Value::Interval(b, _)) if a != b => field("start", a, b),
            (Value::Interval(_, a), Value::Interval(_, b)) => field("end", a, b),
            (Value::Point(a, _), Value::Point(b, _)) if a != b => field("x", a, b),
            (Value::Point(_, a), Value::Point(_, b)) => field("y", a, b),
            _ => Difference::new(path, show(found), show(expected)),
        }
    }

    fn ordered(&self, path: String, found: &[Value], expected: &[Value]) -> Difference {
        let at = found.iter().zip(expected).take_while(|(a, b)| self.same(a, b)).count();
        let path = format!("{path}[{at}]");
        if let (Some(found), Some(expected)) = (found.get(at), expected.get(at)) {
            return self.explain(path, found, expected);
        }
        let side = |items: &[Value]| {
            let element = items.get(at).map_or("nothing".to_owned(), show);
            format!("{element} (the length is {})", items.len())
        };
        Difference::new(path, side(found), side(expected))
    }

    /// Long strings are shown from shortly before their first differing character.
    fn strings(&self, path: String, found: &str, expected: &str) -> Difference {
        let pairs = found.chars().zip(expected.chars());
        let at = pairs.take_while(|&(a, b)| self.fold(a) == self.fold(b)).count();
        let skipped = if at < SHOWN_CHARACTERS / 2 { 0 } else { at - 20 };
        let side = |text: &str| {
            let part = Value::String(text.chars().skip(skipped).take(SHOWN_CHARACTERS).collect());
            if skipped == 0 { show(&part) } else { format!("...{}", &show(&part)[1..]) }
        };
        let path = if skipped == 0 { path } else { format!("{path}, character {at}") };
        Difference::new(path, side(found), side(expected))
    }

    /// Pairs the elements off in sorted order, and names the first ones left over.
    fn unordered(&self, found: &[Value], expected: &[Value]) -> Option<Difference> {
        let sorted = |items: &[Value]| {
            let mut indices: Vec<_> = (0..items.len()).collect();
            indices.sort_by(|&a, &b| self.order(&items[a], &items[b]));
            indices.into_iter().peekable()
        };
        let (mut ours, mut theirs) = (sorted(found), sorted(expected));
        let (mut extra, mut missing) = (Vec::new(), Vec::new());
        while let (Some(&a), Some(&b)) = (ours.peek(), theirs.peek()) {
            if self.same(&found[a], &expected[b]) {
                ours.next();
                theirs.next();
            } else if self.order(&found[a], &expected[b]).is_lt() {
                extra.extend(ours.next());
            } else {
                missing.extend(theirs.next());
            }
        }
        extra.extend(ours);
        missing.extend(theirs);

        // Rows of floats that agree within the tolerance may still have sorted differently.
        if matches!(self.innermost, Type::F32 | Type::F64) {
            while let Some(&a) = extra.last() {
                let partner = missing.iter().rposition(|&b| self.same(&found[a], &expected[b]));
                let Some(partner) = partner else {
                    extra = vec![a];
                    break;
                };
                missing.remove(partner);
                extra.pop();
            }
        }

        let (extra, missing) = (extra.into_iter().min(), missing.into_iter().min());
        extra.or(missing)?;
        let side = |index: Option<usize>, items: &[Value], remark| match index {
            Some(index) => format!("{} ({remark})", show(&items[index])),
            None => format!("nothing (the length is {})", items.len()),
        };
        Some(Difference::new(
            format!("result[{}], in any order", extra.unwrap_or(found.len())),
            side(extra, found, "left over"),
            side(missing, expected, "missing"),
        ))
    }
}

fn nodes(values: &[i32]) -> Vec<Value> {
    values.iter().map(|&value| Value::Int(value.into())).collect()
}

fn show(value: &Value) -> String {
    text::clip_end(value.to_string().as_bytes(), SHOWN_CHARACTERS)
}

/// Up to their first differing slot two level orders have one shape, so it is one place in both.
fn trees(path: String, found: &[Option<i32>], expected: &[Option<i32>]) -> Difference {
    let (found, expected) = (Tree::new(found), Tree::new(expected));
    let slot = (0..).find(|&slot| found.value(slot) != expected.value(slot)).unwrap_or(0);
    let mut steps: Vec<_> = (found.turns_to(slot).chunk_by(|a, b| a == b))
        .map(|run| match run.len() {
            ..4 => format!(".{}", run[0]).repeat(run.len()),
            length => format!(".{}*{length}", run[0]),
        })
        .collect();
    if steps.len() > 12 {
        steps.splice(6..steps.len() - 6, [" .. ".to_owned()]);
    }
    let side = |tree: &Tree| tree.value(slot).map_or("no node".to_owned(), |it| it.to_string());
    Difference {
        drawing: draw::both(&expected, &found, slot),
        ..Difference::new(path + &steps.concat(), side(&found), side(&expected))
    }
}
