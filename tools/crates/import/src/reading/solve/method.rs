//! Lays out the arguments of a core-code problem, which has constraints but no input section.
//!
//! The samples give the types. The names in the constraints are matched to them by custom: `n` is
//! the size, `val` or a name with a subscript is an item, and the others are the numbers in order.

use syntax::core_code::literal::{Parameter, Type};

use super::layout::{Layout, Part, Value};
use crate::reading::expr::Expr;
use crate::reading::fact::{Fact, Facts, Force};
use crate::reading::lex::{Name, is_index};
use crate::reading::phrases::ValueKind;

/// The likeliest first.
const SIZES: [&str; 5] = ["size", "length", "len", "n", "m"];
const ITEMS: [&str; 3] = ["val", "value", "vals"];

/// The names that bounds are set on, in order.
fn bounded(facts: &Facts) -> Vec<Name> {
    let mut names = Vec::<Name>::new();
    for stated in facts.stated.iter().filter(|it| it.force != Force::Story) {
        let Fact::Relation(chain) = &stated.fact else { continue };
        for name in chain.names() {
            let is_new = names.len() < 16 && names.iter().all(|it| it.base != name.base);
            names.extend(
                (is_new && (name.base == "k" || !is_index(&name.base))).then(|| name.clone()),
            );
        }
    }
    names
}

/// Sizes come first, and then a line for each parameter.
pub(crate) fn lay_out(facts: &Facts, parameters: &[Parameter]) -> Option<Layout> {
    let is_list = |ty: &Type| {
        matches!(ty, Type::List | Type::Tree)
            || matches!(ty, Type::Vec(item) if matches!(**item, Type::Int(_)))
    };
    let lists = parameters.iter().filter(|it| is_list(&it.ty)).count();
    let names = bounded(facts);
    let sized = lists + parameters.iter().filter(|it| it.ty == Type::String).count();
    let known = SIZES.into_iter().filter(|size| names.iter().any(|it| it.base == *size));
    let known: Vec<_> = known.take(sized).collect();
    let (sizes, names): (Vec<_>, Vec<_>) =
        names.into_iter().partition(|it| known.contains(&&*it.base));
    let (items, numbers): (Vec<_>, Vec<_>) =
        names.into_iter().partition(|it| !it.subscripts.is_empty() || ITEMS.contains(&&*it.base));
    let mut layout = Layout::default();
    let nth = |names: &[Name], at: usize| {
        names
            .get(at)
            .or(names.first().filter(|_| names.len() == 1))
            .map(|it| it.base.clone())
            .unwrap_or_default()
    };
    for at in 0..lists {
        layout.parts.push(Part::Line(Vec::new()));
        let written = Some(if at == 0 { "size".into() } else { format!("size{}", at + 1) });
        layout.add(
            Value { base: nth(&sizes, at), kind: ValueKind::Integer, written, ..Value::default() },
            None,
        );
    }
    let are_matched =
        numbers.len() == parameters.iter().filter(|it| matches!(it.ty, Type::Int(_))).count();
    let (mut numbers, mut list) = (numbers.into_iter().filter(|_| are_matched), 0);
    for Parameter { name, ty } in parameters {
        let mut value =
            Value { kind: ValueKind::Integer, written: Some(name.clone()), ..Value::default() };
        match ty {
            Type::Int(_) => value.base = numbers.next().map(|it| it.base).unwrap_or_default(),
            Type::String => value.kind = ValueKind::Text,
            _ if is_list(ty) => {
                (value.base, value.count) = (nth(&items, list), Some(Expr::Value(list)));
                value.is_binary_tree = *ty == Type::Tree;
                list += 1;
            }
            _ => return None,
        }
        layout.parts.push(Part::Line(Vec::new()));
        layout.add(value, None);
    }
    Some(layout)
}
