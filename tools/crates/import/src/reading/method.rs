//! Lays out the arguments of a core-code problem, which has constraints but no input section.
//!
//! The samples give the types. The names in the constraints are matched to them by custom: `n` is
//! the size, `val` or a name with a subscript is an item, and the others are the numbers in order.

use super::clause::Facts;
use super::expr::Expr;
use super::formula::Cursor;
use super::layout::{Part, Value, ValueKind, is_index};
use super::lex::{self, Name};
use syntax::core_code::literal::{Parameter, Type};

/// The likeliest first.
const SIZES: [&str; 5] = ["size", "length", "len", "n", "m"];
const ITEMS: [&str; 3] = ["val", "value", "vals"];

/// `nums.length` as `n`, and a tree as a plain sequence.
pub(super) fn plain(text: &str) -> String {
    let owned =
        regex_lite::Regex::new(r"len(?:gth)?\(\w+\)|\w+\.(?:length|size)(?:\(\))?|\w+\.(val)\b");
    let text = text.replace("二叉树", "数组").replace("树上", "数组").replace("任意值", "元素");
    let name = |found: &regex_lite::Captures| if found.get(1).is_some() { "val" } else { "n" };
    owned.map_or(text.clone(), |owned| owned.replace_all(&text, name).into())
}

/// The names that bounds are set on, in order.
fn bounded(text: &str) -> Vec<Name> {
    let mut names = Vec::<Name>::new();
    for line in text.lines() {
        let lexemes = lex::lex(line, false);
        let mut cursor = Cursor::new(&lexemes);
        while cursor.peek(0).is_some() {
            let chains = cursor.chains().unwrap_or_default();
            cursor.at += usize::from(chains.is_empty());
            let subjects = chains.iter().flat_map(|chain| chain.groups.iter().flatten());
            for name in subjects.flat_map(Expr::leaves).filter_map(Expr::name) {
                if names.len() < 16
                    && names.iter().all(|it| it.base != name.base)
                    && (name.base == "k" || !is_index(&name.base))
                {
                    names.push(name.clone());
                }
            }
        }
    }
    names
}

/// Sizes come first, and then a line for each parameter.
pub(super) fn lay_out(
    facts: &mut Facts,
    parameters: &[Parameter],
    constraints: &str,
) -> Option<()> {
    let is_list = |ty: &Type| {
        matches!(ty, Type::List | Type::Tree)
            || matches!(ty, Type::Vec(item) if matches!(**item, Type::Int(_)))
    };
    let lists = parameters.iter().filter(|it| is_list(&it.ty)).count();
    let names = bounded(constraints);
    let sized = lists + parameters.iter().filter(|it| it.ty == Type::String).count();
    let known = SIZES.into_iter().filter(|size| names.iter().any(|it| it.base == *size));
    let known: Vec<_> = known.take(sized).collect();
    let (sizes, names): (Vec<_>, Vec<_>) =
        names.into_iter().partition(|it| known.contains(&&*it.base));
    let (items, numbers): (Vec<_>, Vec<_>) =
        names.into_iter().partition(|it| !it.subscripts.is_empty() || ITEMS.contains(&&*it.base));
    let layout = &mut facts.layout;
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
    Some(())
}
