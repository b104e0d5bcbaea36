//! Gives one relation between two expressions to the last value that it names.

use super::layout::Layout;
use crate::reading::expr::Expr;
use crate::reading::formula;
use crate::reading::lex::Name;
use crate::reading::phrases::ValueKind;

/// The values that a name means before any others.
pub(crate) type Near = [usize];

pub(crate) fn meant(layout: &Layout, near: &Near, leaf: &Expr) -> Vec<usize> {
    let prefer = |all: Vec<usize>, test: &dyn Fn(usize) -> bool| {
        if all.iter().any(|&id| test(id)) {
            all.into_iter().filter(|&id| test(id)).collect()
        } else {
            all
        }
    };
    let all = match leaf {
        Expr::Name(name) => {
            // `x` is each of `x_1` and `x_2`.
            let is_any = name.subscripts.iter().all(|it| matches!(&**it, "i" | "j" | "k"))
                && !name.is_index();
            let is_kin = |id: &usize| is_any && layout.values[*id].base == name.base;
            let found = layout.called(name);
            let found = if found.is_empty() {
                (0..layout.values.len()).filter(is_kin).collect()
            } else {
                found
            };
            // `k_i` is not the `k` beside it.
            let is_alike = |id: usize| layout.values[id].is_item != name.subscripts.is_empty();
            if found.iter().all(|&id| layout.values[id].suffix.is_empty()) {
                prefer(found, &is_alike)
            } else {
                found
            }
        }
        Expr::Value(id) => vec![*id],
        _ => Vec::new(),
    };
    let in_use = layout.in_use();
    prefer(prefer(all, &|id| in_use.contains(&id)), &|id| near.contains(&id))
}

/// `a_n` or `a_{x_i}`: the list, and the place in it from 0.
fn item(layout: &Layout, name: &Name) -> Option<Expr> {
    let [place] = &name.subscripts[..] else { return None };
    let id = layout.called(Expr::named(&name.base).name()?).pop()?;
    let value = Some(&layout.values[id]).filter(|it| it.count.is_some() && it.scope.is_none())?;
    let place = formula::parse(place).filter(|it| {
        it.leaves().iter().filter_map(|it| it.name()).all(|it| layout.has_exactly(it))
    })?;
    Some(Expr::Call("item", vec![Expr::Value(id), place.plus(-value.first.unwrap_or(1))]))
}

/// How a bound of `owner` can name `other`. `end` is the end of a whole list that decides.
fn view(layout: &Layout, other: usize, owner: usize, end: Option<&'static str>) -> Option<Expr> {
    let (earlier, value, in_use) = (&layout.values[other], &layout.values[owner], layout.in_use());
    let place = |id| in_use.iter().position(|&it| it == id).unwrap_or(in_use.len() + id);
    let is_parallel =
        earlier.scope.is_none() && value.scope.is_none() && earlier.count == value.count;
    let is_before =
        place(other) < place(owner) && (earlier.scope.is_none() || earlier.scope == value.scope);
    match other == owner || is_before && (earlier.count.is_none() || is_parallel) {
        true => Some(Expr::Value(other)),
        false => Some(Expr::Call(
            end.filter(|_| is_before && !earlier.is_text())?,
            vec![Expr::Value(other)],
        )),
    }
}

/// The expression with values for its names, as `owner` sees them.
pub(crate) fn looked_up(
    layout: &Layout,
    near: &Near,
    owner: usize,
    expr: &Expr,
    end: Option<&'static str>,
) -> Option<Expr> {
    match expr {
        Expr::Name(name) if name.base == "i" && !layout.has_exactly(name) => {
            let value = &layout.values[owner];
            // With one item fewer than a count, `p_i<i` starts at the second.
            let is_short = layout.count_of(owner).is_some_and(|it| it.split_offset().1 == -1);
            let first = value.first.unwrap_or(1 + i128::from(end == Some("strict") && is_short));
            value.is_repeated().then(|| Expr::Position.plus(first))
        }
        Expr::Name(_) | Expr::Value(_) => {
            let own = meant(layout, near, expr);
            let seen = |id: &usize| {
                view(layout, *id, owner, end.map(|it| if it == "strict" { "min" } else { it }))
            };
            let anywhere = || {
                meant(layout, &[], expr)
                    .iter()
                    .rev()
                    .find_map(seen)
                    .filter(|_| own.iter().all(|&id| id < owner))
            };
            let in_list = || match item(layout, expr.name()?).filter(|it| !it.mentions(owner))? {
                Expr::Call(name, two) => Some(Expr::Call(
                    name,
                    vec![two[0].clone(), looked_up(layout, near, owner, &two[1], None)?],
                )),
                _ => None,
            };
            own.iter()
                .find(|&&id| id == owner)
                .and_then(seen)
                .or_else(|| own.iter().rev().find_map(seen))
                .or_else(anywhere)
                .or_else(in_list)
        }
        // `|s|` of a string is its length, and the length of a list is its count.
        Expr::Call(name @ ("abs" | "len" | "sum" | "min" | "max"), inside) if inside.len() == 1 => {
            let is_whole = *name != "abs" && inside[0].name().is_some();
            let inner =
                looked_up(layout, near, owner, &inside[0], Some(*name).filter(|_| is_whole))?;
            // `x_1`, `x_2` and `x_3` are no list.
            let are_apart = is_whole
                && *name != "len"
                && meant(layout, near, &inside[0])
                    .iter()
                    .filter(|&&id| !layout.values[id].suffix.is_empty())
                    .count()
                    > 1;
            (!are_apart).then(|| {
                measured(
                    layout,
                    name,
                    inner.inside(name).filter(|_| is_whole).unwrap_or(&inner).clone(),
                )
            })
        }
        Expr::Call(name, inside) => Some(Expr::Call(
            name,
            inside
                .iter()
                .map(|it| looked_up(layout, near, owner, it, None))
                .collect::<Option<_>>()?,
        )),
        Expr::Binary(operator, left, right) => {
            let end = end.filter(|_| right.constant().is_some() && *operator == '+');
            Some(
                looked_up(layout, near, owner, left, end)?
                    .with(*operator, looked_up(layout, near, owner, right, None)?),
            )
        }
        Expr::Dots => None,
        _ => Some(expr.clone()),
    }
}

fn measured(layout: &Layout, function: &'static str, inner: Expr) -> Expr {
    let Expr::Value(id) = inner else { return Expr::Call(function, vec![inner]) };
    match (&layout.values[id], function) {
        (value, "abs") if value.is_text() => Expr::Call("len", vec![inner]),
        (value, "len") if !value.is_text() => {
            value.count.clone().unwrap_or(Expr::Call("len", vec![inner]))
        }
        _ => Expr::Call(function, vec![inner]),
    }
}

/// The values that the expressions name.
pub(crate) fn owners(layout: &Layout, near: &Near, sides: &[&Expr]) -> Vec<usize> {
    let leaves = sides.iter().flat_map(|it| it.leaves());
    let mut owners: Vec<_> = leaves.flat_map(|leaf| meant(layout, near, leaf)).collect();
    owners.sort_unstable();
    owners.dedup();
    owners
}

pub(crate) fn relate(
    layout: &mut Layout,
    near: &Near,
    (left, relation, right): (&Expr, char, &Expr),
) -> Option<()> {
    match relation {
        '≥' | '>' => relate_by(layout, near, (right, '≤', left), (relation == '>').into()),
        '<' => relate_by(layout, near, (left, '≤', right), 1),
        _ => relate_by(layout, near, (left, relation, right), 0),
    }
}

/// `left + gap ≤ right`, or another relation.
pub(crate) fn relate_by(
    layout: &mut Layout,
    near: &Near,
    (left, relation, right): (&Expr, char, &Expr),
    gap: i128,
) -> Option<()> {
    let ends = [Some("max"), Some(if gap > 0 { "strict" } else { "min" })]
        .map(|it| it.filter(|_| relation == '≤'));
    // Each form of a row would get the whole of a sum that they share.
    let in_forms = |leaf: &Expr| {
        let forms = meant(layout, near, leaf).into_iter().filter_map(|id| layout.values[id].scope);
        forms.collect::<Vec<_>>().windows(2).any(|two| two[0].0 == two[1].0 && two[0] != two[1])
    };
    (!(left.has_sum() && left.leaves().into_iter().any(in_forms))).then_some(())?;
    let mut holds = false;
    for owner in owners(layout, near, &[left, right]) {
        let side = |expr, end| looked_up(layout, near, owner, expr, end);
        if let Some((left, right)) = side(left, ends[0]).zip(side(right, ends[1])) {
            holds |= attach(layout, owner, (left, relation, right), gap).is_some();
        }
    }
    holds.then_some(())
}

fn attach(
    layout: &mut Layout,
    owner: usize,
    (left, relation, right): (Expr, char, Expr),
    gap: i128,
) -> Option<()> {
    let own = Expr::Value(owner);
    let (on_left, on_right) = (left.mentions(owner), right.mentions(owner));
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
    let digit = |expr: &Expr| expr.constant().filter(|it| (0..10).contains(it));
    match relation {
        _ if !on_left && !on_right => return None,
        '≤' if left == subject && !on_right => value.highs.push(right.plus(-gap)),
        '≤' if right == subject && !on_left => value.lows.push(left.plus(gap)),
        '≤' if factor(&left).is_some() && !on_right => {
            value.highs.push(right.plus(-gap).with('/', Expr::Number(factor(&left)?)))
        }
        '≤' if factor(&right).is_some() && matches!(left.plus(gap).constant(), Some(0 | 1)) => {
            value.lows.push(left.plus(gap))
        }
        '≤' if left == size && !on_right => {
            value.lows.push(right.plus(-gap).negated());
            value.highs.push(right.plus(-gap));
        }
        '≤' if right == size && left.plus(gap).constant().is_some_and(|it| it <= 0) => {}
        // A sum of sizes is large enough if each of them is.
        '≤' if right.inside("sum").is_some()
            && left.constant().is_some()
            && (value.count.is_none() || value.scope.is_some()) =>
        {
            value.lows.extend(Some(left.plus(gap)).filter(|it| it.constant() > Some(1)))
        }
        '=' if left == subject && value.is_text() && !on_right => value.length = Some(right),
        '=' if right == subject && value.is_text() && !on_left => value.length = Some(left),
        // If this was `≠` and a copy lost the stroke, the samples will not fit.
        '=' if (left == own) != on_right
            && !value.is_text()
            && [&left, &right].contains(&&own)
            && on_left != on_right =>
        {
            let other = if on_left { right } else { left };
            value.lows.push(other.clone());
            value.highs.push(other);
        }
        // `0≤a_{i,j}≤1`, of the digits of a word.
        '≤' if value.is_text() && right == own => {
            value.alphabet = format!("{}-9", digit(&left.plus(gap))?)
        }
        '≤' if value.is_text() && left == own => {
            value.alphabet =
                format!("{}-{}", value.alphabet.get(..1).unwrap_or("0"), digit(&right.plus(-gap))?)
        }
        _ if left == right || left.inside("").is_some() != right.inside("").is_some() => {
            return None;
        }
        '≤' | '=' if left.inside("").is_some() => return None,
        _ if left.constant().is_some() => value.conditions.push((left.plus(gap), relation, right)),
        _ => value.conditions.push((left, relation, right.plus(-gap))),
    }
    Some(())
}
