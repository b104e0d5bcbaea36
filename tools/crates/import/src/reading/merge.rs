//! Adds what a phrase says to a value of the layout.

use super::expr::Expr;
use super::layout::{Layout, Value, ValueKind};

/// A length is a count that was read before, or else a name for the length itself.
pub(super) fn set_length(layout: &mut Layout, id: usize, length: &Expr) {
    match (layout.resolved(length), length.name()) {
        (Some(length), _) => layout.values[id].length = Some(length),
        (None, Some(name)) => {
            layout.aliases.push((name.base.clone(), Expr::Call("len", vec![Expr::Value(id)])))
        }
        (None, None) => {}
    }
}

/// Adds what a phrase says to a value, unless it cannot be meant of that one.
pub(super) fn merge(layout: &mut Layout, id: usize, said: &Value) -> Option<()> {
    let value = &mut layout.values[id];
    let is_text = said.is_text() || !said.alphabet.is_empty();
    if value.kind == ValueKind::Unstated
        || (value.kind == ValueKind::Integer && said.kind == ValueKind::Real)
    {
        value.kind = match said.kind {
            ValueKind::Unstated
                if is_text
                    && value.length.is_none()
                    && said.length.is_none()
                    && value.is_repeated()
                    && said.traits.is_empty() =>
            {
                ValueKind::Unstated
            }
            ValueKind::Unstated if is_text => ValueKind::Text,
            kind => kind,
        };
    }
    // `consists of 0 and 1`, said of numbers.
    if value.kind == ValueKind::Integer && !said.alphabet.is_empty() {
        said.alphabet.bytes().all(|it| it.is_ascii_digit()).then_some(())?;
        value.options = said.alphabet.chars().map(String::from).collect();
    }
    value.least = said.least.or(value.least);
    // A bare `letter` says less than what is known.
    if !said.alphabet.is_empty() && (value.alphabet.is_empty() || said.alphabet != "a-zA-Z") {
        value.alphabet = said.alphabet.clone();
    }
    value.once += &said.once;
    value.some = said.some.clone().or(value.some.take());
    value.traits.extend(&said.traits);
    value.options.extend(said.options.clone());
    match &said.length {
        Some(length) if value.count.is_some() && !value.is_text() && !is_text => {
            (value.count.clone() == layout.resolved(length)).then_some(())
        }
        Some(length) => {
            set_length(layout, id, length);
            Some(())
        }
        None => Some(()),
    }
}
