//! Gives one relation between two expressions to the last value that it names.

use std::ops::Range;

use super::expr::Expr;
use super::layout::{Layout, ValueKind};

pub(super) fn meant(layout: &Layout, near: &Range<usize>, leaf: &Expr) -> Vec<usize> {
    let all = match leaf {
        Expr::Name(name) => {
            let found = layout.called(name);
            // `k_i` is not the `k` beside it, and `x` is each of `x_1` and `x_2`.
            let is_alike = |id: &usize| layout.values[*id].is_item != name.subscripts.is_empty();
            let is_any = name.subscripts.is_empty()
                || name.subscripts.concat().contains(['i', 'j'])
                    && name.subscripts.iter().all(|it| it.parse::<u32>().is_err());
            let is_kin =
                |id: &usize| layout.values[*id].base == name.base && is_any && !name.is_index();
            match found.iter().any(is_alike) {
                true if found.iter().all(|&id| layout.values[id].suffix.is_empty()) => {
                    found.into_iter().filter(is_alike).collect()
                }
                _ if found.is_empty() => (0..layout.values.len()).filter(is_kin).collect(),
                _ => found,
            }
        }
        Expr::Value(id) => vec![*id],
        _ => Vec::new(),
    };
    Some(all.iter().copied().filter(|id| near.contains(id)).collect::<Vec<_>>())
        .filter(|it| !it.is_empty())
        .unwrap_or(all)
}

/// Whether a bound of `owner` can name `other`.
fn is_visible(layout: &Layout, other: usize, owner: usize) -> bool {
    let (earlier, value) = (&layout.values[other], &layout.values[owner]);
    let is_parallel =
        earlier.scope.is_none() && value.scope.is_none() && earlier.count == value.count;
    other == owner
        || other < owner
            && (earlier.scope.is_none() || earlier.scope == value.scope)
            && (earlier.count.is_none() || is_parallel)
}

/// `left + gap ≤ right`, or another relation.
pub(super) fn relate(
    layout: &mut Layout,
    near: &Range<usize>,
    (left, relation, right): (&Expr, char, &Expr),
    gap: i128,
) -> Option<()> {
    let leaves = [left.leaves(), right.leaves()].concat();
    let mut owners: Vec<_> = leaves.iter().flat_map(|leaf| meant(layout, near, leaf)).collect();
    owners.sort_unstable();
    owners.dedup();
    let mut holds = false;
    for owner in owners {
        let mut look_up = |leaf: &Expr| match leaf {
            Expr::Name(name) if name.base == "i" && !layout.has_exactly(name) => {
                let value = &layout.values[owner];
                // With one item fewer than a count, `p_i<i` starts at the second.
                let is_short = layout.count_of(owner).is_some_and(|it| it.split_offset().1 == -1);
                let first = value.first.unwrap_or(1 + i128::from(gap > 0 && is_short));
                value.is_repeated().then(|| Expr::Position.plus(first))
            }
            Expr::Name(_) | Expr::Value(_) => {
                let visible = |&id: &usize| is_visible(layout, id, owner);
                let anywhere = || meant(layout, &(0..0), leaf).into_iter().rfind(visible);
                let own = meant(layout, near, leaf);
                own.iter()
                    .copied()
                    .rfind(visible)
                    .or_else(|| anywhere().filter(|_| own.iter().all(|&id| id < owner)))
                    .map(Expr::Value)
            }
            Expr::Dots => None,
            _ => Some(leaf.clone()),
        };
        if let (Some(left), Some(right)) = (left.map(&mut look_up), right.map(&mut look_up)) {
            let (left, right) = (with_lengths(layout, &left), with_lengths(layout, &right));
            holds |= attach(layout, owner, (left, relation, right), gap).is_some();
        }
    }
    holds.then_some(())
}

/// `|s|` of a string is its length, and the length of a list is its count.
fn with_lengths(layout: &Layout, expr: &Expr) -> Expr {
    match expr {
        Expr::Call(name @ ("abs" | "len"), arguments) => {
            let [Expr::Value(id)] = arguments[..] else { return expr.clone() };
            let value = &layout.values[id];
            match &value.count {
                Some(count) if *name == "len" && !value.is_text() => count.clone(),
                _ if value.is_text() || *name == "len" => Expr::Call("len", arguments.clone()),
                _ => expr.clone(),
            }
        }
        Expr::Call(name, arguments) => {
            Expr::Call(name, arguments.iter().map(|it| with_lengths(layout, it)).collect())
        }
        Expr::Binary(operator, left, right) => {
            with_lengths(layout, left).with(*operator, with_lengths(layout, right))
        }
        _ => expr.clone(),
    }
}

fn attach(
    layout: &mut Layout,
    owner: usize,
    (left, relation, right): (Expr, char, Expr),
    gap: i128,
) -> Option<()> {
    let own = Expr::Value(owner);
    let names_owner = |expr: &Expr| expr.leaves().contains(&&own);
    let value = &mut layout.values[owner];
    let length = Expr::Call("len", vec![own.clone()]);
    if [&left, &right].contains(&&length)
        && (!value.is_text() || value.kind == ValueKind::Char && value.count.is_none())
    {
        value.kind =
            if value.kind == ValueKind::Integer { ValueKind::Digits } else { ValueKind::Text };
    }
    let subject = if value.is_text() { length } else { own.clone() };
    if value.kind == ValueKind::Real && gap > 0 {
        value.conditions.push((left.clone(), '≠', right.clone()));
    }
    let gap = if value.kind == ValueKind::Real { 0 } else { gap };
    let factor = |expr: &Expr| match expr {
        Expr::Binary('*', factor, rest) if **rest == own => factor.constant().filter(|&it| it > 0),
        _ => None,
    };
    let size = Expr::Call("abs", vec![own.clone()]);
    match relation {
        _ if !names_owner(&left) && !names_owner(&right) => return None,
        '≤' if left == subject && !names_owner(&right) => value.highs.push(right.plus(-gap)),
        '≤' if right == subject && !names_owner(&left) => value.lows.push(left.plus(gap)),
        '≤' if factor(&left).is_some() && !names_owner(&right) => {
            value.highs.push(right.plus(-gap).with('/', Expr::Number(factor(&left)?)))
        }
        '≤' if factor(&right).is_some() && matches!(left.plus(gap).constant(), Some(0 | 1)) => {
            value.lows.push(left.plus(gap))
        }
        '=' if right == subject && value.is_text() => value.length = Some(left),
        '≤' if left == size && !names_owner(&right) => {
            value.lows.push(right.plus(-gap).negated());
            value.highs.push(right.plus(-gap));
        }
        '≤' if right == size && left.plus(gap).constant() == Some(0) => {}
        '≤' if right.inside("sum").is_some() && left.constant().is_some() => {}
        '=' if left == subject && value.is_text() => value.length = Some(right),
        // If this was `≠` and a copy lost the stroke, the samples will not fit.
        '=' if left == own && !names_owner(&right) && !value.is_text() => {
            value.lows.push(right.clone());
            value.highs.push(right);
        }
        '=' if left.inside("sum").is_none()
            && !matches!(left, Expr::Binary(..) | Expr::Call("gcd", _)) =>
        {
            return None;
        }
        // A bound on a string as a number.
        '≤' if value.is_text() && [&left, &right].contains(&&own) => return None,
        _ if left == right || left.inside("").is_some() != right.inside("").is_some() => {
            return None;
        }
        '≤' | '=' if left.inside("").is_some() => return None,
        _ => value.conditions.push((left, relation, right.plus(-gap))),
    }
    Some(())
}
