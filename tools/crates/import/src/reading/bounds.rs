//! Takes each chain apart into relations, orders and sets, once all values are known.

use std::ops::Range;

use super::clause::{Claim, Facts};
use super::expr::Expr;
use super::formula::Chain;
use super::layout::{Graph, Layout, Trait, ValueKind};
use super::lex::Name;
use super::relations::{meant, relate};
use super::series::series;

const MAX_CHAIN_LENGTH: usize = 32;

pub(super) fn apply_claims(facts: &mut Facts) {
    name_the_unnamed(facts);
    for claim in std::mem::take(&mut facts.claims) {
        if apply(facts, &claim).is_none() {
            facts.unread.push(claim.sentence);
        }
    }
}

fn names(chain: &Chain) -> impl Iterator<Item = &Name> {
    chain.groups.iter().flatten().flat_map(Expr::leaves).filter_map(Expr::name)
}

/// Where bounds speak of as many unknown names as there are values without one, they are those.
fn name_the_unnamed(facts: &mut Facts) {
    let layout = &mut facts.layout;
    let scopes = facts.claims.iter().map(|claim| Some(claim.near.clone())).chain([None]);
    for scope in scopes {
        let claims =
            facts.claims.iter().filter(|claim| scope.as_ref().is_none_or(|it| *it == claim.near));
        let mut unknown = Vec::<Name>::new();
        for name in claims.flat_map(|claim| names(&claim.chain)) {
            let is_known = !layout.called(name).is_empty()
                || layout.spelled_out(&Expr::Name(name.clone())).name().is_none();
            if !is_known && !name.is_index() && unknown.iter().all(|it| it.base != name.base) {
                unknown.push(name.clone());
            }
        }
        let is_near = |id: &usize| scope.as_ref().is_none_or(|it| it.contains(id));
        let unnamed: Vec<_> = layout
            .in_use()
            .into_iter()
            .filter(|id| is_near(id) && layout.values[*id].base.is_empty())
            .collect();
        let is_open = |id: &usize| {
            layout.values[*id].kind == ValueKind::Text && layout.values[*id].length.is_none()
        };
        let strings: Vec<_> = layout.in_use().into_iter().filter(is_open).collect();
        if let ([name], &[id]) = (&unknown[..], &strings[..])
            && matches!(name.base.to_lowercase().as_str(), "n" | "len" | "length")
        {
            layout.aliases.push((name.base.clone(), Expr::Call("len", vec![Expr::Value(id)])));
        } else if unnamed.len() == unknown.len() && (scope.is_some() || unnamed.len() == 1) {
            unnamed
                .into_iter()
                .zip(&unknown)
                .for_each(|(id, name)| layout.values[id].take_name(name));
        }
    }
}

/// Applies a claim of the story, if it bounds a value that nothing else does.
pub(super) fn apply_if_needed(facts: &mut Facts, chain: Chain) {
    let layout = &facts.layout;
    let lacks = |id: usize| {
        layout.values[id].highs.is_empty()
            && layout.values[id].options.is_empty()
            && layout.values[id].length.is_none()
    };
    let mut subjects = chain.groups.iter().flatten().filter_map(Expr::name);
    if subjects.any(|name| layout.has_exactly(name) && layout.called(name).into_iter().all(lacks)) {
        let mut tried = facts.clone();
        if apply(&mut tried, &Claim { chain, near: 0..0, sentence: 0 }).is_some() {
            *facts = tried;
        }
    }
}

fn apply(facts: &mut Facts, claim: &Claim) -> Option<()> {
    let layout = &facts.layout;
    let mut chain = Some(claim.chain.clone())
        .filter(|it| it.groups.iter().flatten().count() <= MAX_CHAIN_LENGTH)?;
    for group in &mut chain.groups {
        *group = series(group).map_or(group.clone(), |(name, ..)| vec![Expr::Name(name)]);
        group.iter_mut().for_each(|expr| *expr = layout.spelled_out(expr));
    }
    let is_free =
        |expr: &Expr| expr.name().is_some_and(|it| it.is_index() && !layout.has_exactly(it));
    let has_items = names(&chain)
        .any(|name| layout.called(name).iter().any(|&id| layout.values[id].is_repeated()));
    // `1≤i≤n` only says which items are meant.
    let is_only_name =
        names(&chain).count() == 1 && names(&chain).all(|name| !layout.called(name).is_empty());
    let is_span = chain.groups.len() == 3
        && chain.groups[1].iter().all(is_free)
        && names(&chain).all(|name| name.subscripts.is_empty());
    if chain.groups.iter().flatten().any(is_free)
        && (!has_items
            || is_span
            || chain.groups.iter().flatten().filter(|it| is_free(it)).count() > 1)
        && !is_only_name
    {
        return Some(());
    }
    if chain.relations.iter().all(|it| "≥>".contains(*it)) {
        chain.groups.reverse();
        chain.relations =
            chain.relations.iter().rev().map(|&it| if it == '>' { '<' } else { '≤' }).collect();
    }
    if take_mirror(&mut facts.layout, &chain).is_some() {
        return Some(());
    }
    take_order(&mut facts.layout, &mut chain)?;
    let mut all_hold = true;
    let is_plain = |expr: &Expr| {
        expr.leaves().len() == 1 && expr.constant().is_none() || expr.inside("sum").is_some()
    };
    for from in 0..chain.relations.len() {
        let mut gap = 0;
        for (to, &relation) in chain.relations.iter().enumerate().skip(from) {
            let is_ordered = chain.relations[from..=to].iter().all(|it| "≤<=".contains(*it));
            if to > from && !is_ordered {
                break;
            }
            gap += i128::from(relation == '<');
            for (left, right) in chain.groups[from]
                .iter()
                .flat_map(|a| chain.groups[to + 1].iter().map(move |b| (a, b)))
            {
                let holds = match relation {
                    _ if left.constant().is_some() && right.constant().is_some() => {
                        (to > from).then_some(())
                    }
                    _ if to > from
                        && !is_plain(left)
                        && !is_plain(right)
                        && !matches!((left, right), (Expr::Binary('*', ..), _)) =>
                    {
                        Some(())
                    }
                    _ if to > from
                        && left
                            .leaves()
                            .iter()
                            .any(|it| it.name().is_some() && right.leaves().contains(it)) =>
                    {
                        Some(())
                    }
                    '∨' => except(&mut facts.layout, &claim.near, left, right),
                    '=' if to > from => Some(()),
                    '≤' | '<' => relate(&mut facts.layout, &claim.near, (left, '≤', right), gap),
                    '∈' => belong(&mut facts.layout, &claim.near, left, right),
                    '≠' if are_two_items(left, right) => {
                        make_distinct(facts, left, claim.sentence)
                    }
                    '≠' | '=' => {
                        relate(&mut facts.layout, &claim.near, (left, relation, right), 0)
                    }
                    _ => None,
                };
                all_hold &= holds.is_some() || to > from;
            }
        }
    }
    all_hold.then_some(())
}

/// Notes `a_{i,j}=a_{j,i}` or `a_{i,i}=0`.
fn take_mirror(layout: &mut Layout, chain: &Chain) -> Option<()> {
    let (['='], [left, right]) = (&chain.relations[..], &chain.groups[..]) else { return None };
    let ([Expr::Name(cell)], [other]) = (&left[..], &right[..]) else { return None };
    let id = layout.called(cell).pop()?;
    let value = &mut layout.values[id];
    let place = |name: &Name| name.subscripts.concat();
    match (place(cell).as_str(), other.name()) {
        _ if value.count.is_none() || value.scope.is_none() => return None,
        ("ij", Some(other)) if other.base == cell.base && place(other) == "ji" => {
            value.is_symmetric = true
        }
        ("ii", None) => value.diagonal = Some(other.constant()?),
        _ => return None,
    }
    Some(())
}

fn except(layout: &mut Layout, near: &Range<usize>, subject: &Expr, number: &Expr) -> Option<()> {
    let (ids, number) = (meant(layout, near, subject), number.constant()?);
    ids.iter().for_each(|&id| layout.values[id].exceptions.push(number));
    (!ids.is_empty()).then_some(())
}

/// Replaces `a_1<a_2<…<a_n` or `a_i<a_{i+1}` by `a_i`, and notes the order.
fn take_order(layout: &mut Layout, chain: &mut Chain) -> Option<()> {
    let list = |group: &[Expr]| {
        let name = group.first()?.split_offset().0.name().filter(|_| group.len() == 1)?;
        let bases = [name.base.as_str(), &name.base[..1]]
            .map(|base| Name { base: base.into(), subscripts: Vec::new() });
        let found = bases
            .into_iter()
            .find(|it| layout.called(it).iter().any(|&id| layout.values[id].is_repeated()))?;
        Some(found.base)
    };
    let lists: Vec<_> = chain.groups.iter().map(|group| list(group)).collect();
    let is_dots = |at: usize| chain.groups[at] == [Expr::Dots];
    let Some(from) = (1..lists.len())
        .find(|&at| lists[at - 1].is_some() && (is_dots(at) || lists[at - 1] == lists[at]))
    else {
        return (0..lists.len()).all(|at| !is_dots(at)).then_some(());
    };
    let (from, base) = (from - 1, lists[from - 1].clone()?);
    let to = (from..lists.len())
        .take_while(|&at| is_dots(at) || lists[at].as_ref() == Some(&base))
        .last()?;
    let relation = chain.relations[from];
    if relation == '≠' {
        return Some(());
    }
    let subscript =
        |at: usize| chain.groups[at][0].name().map(|it| it.subscripts.concat()).unwrap_or_default();
    let (first, last) = (subscript(from), subscript(to));
    let is_whole = (from..to).any(is_dots)
        || [&first, &last].iter().any(|it| matches!(it.as_str(), "i+1" | "i-1"));
    (is_whole && chain.relations[from..to].iter().all(|&it| it == relation)).then_some(())?;
    let is_reversed = matches!(last.as_str(), "1" | "0" | "i-1") || first == "i+1";
    let order = match (relation, is_reversed) {
        ('<', false) => Trait::Increasing,
        ('≤', false) => Trait::Sorted,
        ('<', true) => Trait::Decreasing,
        ('≤', true) => Trait::NonIncreasing,
        _ => return None,
    };
    let name = Name { base, subscripts: vec!["i".into()] };
    layout.called(&name).into_iter().for_each(|id| layout.values[id].traits.push(order));
    chain.groups.splice(from..=to, [vec![Expr::Name(name)]]);
    chain.relations.drain(from..to);
    Some(())
}

/// `a_i` and `a_j`, or two tuples of such.
fn are_two_items(left: &Expr, right: &Expr) -> bool {
    let (left, right) = (left.leaves(), right.leaves());
    let stem = |expr: &Expr, index: &str| {
        let name = expr.name()?;
        Some(format!("{}{}", name.base, name.subscripts.concat()).strip_suffix(index)?.to_owned())
            .filter(|it| !it.is_empty())
    };
    left.len() == right.len()
        && left.iter().zip(right).all(|(a, b)| {
            [("i", "j"), ("k", "l")]
                .iter()
                .any(|(i, j)| stem(a, i).is_some() && stem(a, i) == stem(b, j))
        })
}

fn make_distinct(facts: &mut Facts, items: &Expr, sentence: usize) -> Option<()> {
    let layout = &mut facts.layout;
    let ids: Vec<_> =
        items.leaves().iter().filter_map(|it| it.name()).flat_map(|it| layout.called(it)).collect();
    if let [id] = ids[..] {
        layout.values[id].traits.push(Trait::Distinct);
        return Some(());
    }
    let (at, _) = layout.values[*ids.first()?].scope?;
    let rows = layout.rows_at(at).filter(|rows| rows.fields().starts_with(&ids))?;
    if rows.fields() == ids {
        rows.distinct = true;
    } else {
        facts.graph.push((Graph::NoMulti, Some(sentence)));
    }
    Some(())
}

fn belong(layout: &mut Layout, near: &Range<usize>, subject: &Expr, set: &Expr) -> Option<()> {
    match set {
        Expr::Call(kind, items) if *kind == "interval" || items.contains(&Expr::Dots) => {
            relate(layout, near, (items.first()?, '≤', subject), 0)?;
            relate(layout, near, (subject, '≤', items.last()?), 0)
        }
        Expr::Call(_, items) => {
            let text = |it: &Expr| {
                it.constant().map(|it| it.to_string()).or(it.name().map(|it| it.base.clone()))
            };
            let options: Vec<_> = items.iter().map(text).collect::<Option<_>>()?;
            let ids = meant(layout, near, subject);
            ids.iter().for_each(|&id| layout.values[id].options = options.clone());
            (!ids.is_empty()).then_some(())
        }
        _ => None,
    }
}
