//! Takes each chain apart into relations, orders and sets, once all values are known.

use super::describe::distinct_rows;
use super::layout::Layout;
use super::relations::{Near, looked_up, meant, owners, relate, relate_by};
use crate::reading::expr::Expr;
use crate::reading::formula::Chain;
use crate::reading::lex::Name;
use crate::reading::phrases::{Graph, Trait, ValueKind};
use crate::reading::series::series;

const MAX_CHAIN: usize = 32;

/// `m = ∑k_i` makes `m` a name for the sum, if it is no value.
pub(crate) fn define(layout: &mut Layout, chain: &Chain) -> Option<()> {
    let (['='], [left, right]) = (&chain.relations[..], &chain.groups[..]) else { return None };
    let ([Expr::Name(name)], [meaning]) = (&left[..], &right[..]) else { return None };
    let is_new = !layout.has_exactly(name) && name.subscripts.is_empty() && !name.is_index();
    let names: Vec<_> = meaning.leaves().into_iter().filter_map(Expr::name).collect();
    let is_known = !names.is_empty() && names.iter().all(|it| layout.has_exactly(it));
    (is_new && is_known).then(|| layout.aliases.push((name.base.clone(), meaning.clone())))
}

/// Where bounds speak of as many unknown names as there are values without one, they are those.
pub(crate) fn name_the_unnamed(layout: &mut Layout, chains: &[&Chain], among: &[usize]) {
    let mut unknown = Vec::<&Name>::new();
    for name in chains.iter().flat_map(|it| it.names()) {
        let expr = Expr::Name(name.clone());
        let is_known = !meant(layout, &[], &expr).is_empty()
            || layout.spelled_out(&expr) != expr
            || layout.values.iter().any(|it| it.base == name.base && it.count.is_some());
        let is_index = name.is_index() && matches!(&*name.base, "i" | "j");
        let is_list = chains
            .iter()
            .flat_map(|it| it.names())
            .any(|it| it.base == name.base && it.subscripts.concat().parse::<u8>().is_err());
        let is_same = |it: &&Name| it.base == name.base && (it == &name || is_list);
        unknown.extend((!is_known && !is_index && !unknown.iter().any(is_same)).then_some(name));
    }
    let is_open = |id: &&usize| {
        layout.values[**id].kind == ValueKind::Text && layout.values[**id].length.is_none()
    };
    let strings: Vec<_> = among.iter().filter(is_open).copied().collect();
    if let ([name], &[id]) = (&unknown[..], &strings[..])
        && matches!(name.base.to_lowercase().as_str(), "n" | "len" | "length" | "l")
    {
        return layout.aliases.push((name.base.clone(), Expr::Call("len", vec![Expr::Value(id)])));
    }
    for repeated in [None, Some(true), Some(false)] {
        let is_unnamed = |id: &&usize| {
            layout.values[**id].base.is_empty()
                && repeated.is_none_or(|it| it == layout.values[**id].is_repeated())
        };
        let unnamed: Vec<_> = among.iter().filter(is_unnamed).copied().collect();
        let names: Vec<_> = unknown
            .iter()
            .filter(|it| repeated.is_none_or(|wanted| wanted != it.subscripts.is_empty()))
            .collect();
        let fits = |(id, name): (&usize, &&&Name)| {
            layout.values[*id].is_repeated()
                || layout.values[*id].is_text()
                || name.subscripts.concat() != "i"
        };
        if unnamed.len() == names.len() && unnamed.iter().zip(&names).all(fits) {
            for (id, name) in unnamed.into_iter().zip(names) {
                let is_item = layout.values[id].is_text()
                    && name.subscripts == ["i"]
                    && layout.values[id].scope.is_none();
                layout.values[id].take_name(name);
                layout.values[id].is_item &= !is_item;
            }
        }
    }
}

/// Whether the chain only says which items are meant, as `1≤i≤n` does.
fn is_quantifier(layout: &Layout, chain: &Chain, subscripts: &[&String]) -> bool {
    let is_free = |expr: &&Expr| {
        let counts =
            |it: &Name| it.is_index() || it.subscripts.is_empty() && subscripts.contains(&&it.base);
        expr.name().is_some_and(|it| counts(it) && !layout.has_exactly(it))
    };
    let has_items = chain.names().any(|name| {
        layout
            .called(name)
            .iter()
            .any(|&id| layout.values[id].is_repeated() && layout.has_exactly(name))
    });
    let is_only_name = chain.names().count() == 1
        && chain
            .names()
            .all(|name| !layout.called(name).is_empty() && !subscripts.contains(&&name.base));
    let is_span = chain.groups.len() == 3 && chain.groups[1].iter().all(|it| is_free(&it));
    let free = chain.groups.iter().flatten().filter(is_free).count();
    free > 0 && (!has_items || is_span || free > 1) && !is_only_name
}

fn spelled_out(layout: &Layout, chain: &Chain) -> Option<Chain> {
    let mut chain =
        Some(chain.clone()).filter(|it| it.groups.iter().flatten().count() <= MAX_CHAIN)?;
    for group in &mut chain.groups {
        *group = series(group).map_or(group.clone(), |(name, ..)| vec![Expr::Name(name)]);
        group.iter_mut().for_each(|expr| *expr = layout.spelled_out(expr));
    }
    if chain.relations.iter().all(|it| "≥>=".contains(*it)) && chain.is_bound() {
        chain.groups.reverse();
        let turned = |it: &char| match it {
            '>' => '<',
            '≥' => '≤',
            _ => '=',
        };
        chain.relations = chain.relations.iter().rev().map(turned).collect();
    }
    Some(chain)
}

/// `subscripts` are those of its sentence.
pub(crate) fn apply(
    layout: &mut Layout,
    near: &Near,
    chain: &Chain,
    subscripts: &[&String],
) -> Option<()> {
    let mut chain = spelled_out(layout, chain)?;
    if is_quantifier(layout, &chain, subscripts)
        || take_mirror(layout, &mut chain).is_some() && chain.relations.is_empty()
    {
        return Some(());
    }
    take_order(layout, &mut chain)?;
    let is_plain = |expr: &Expr| {
        expr.leaves().len() == 1 && expr.constant().is_none() || expr.inside("sum").is_some()
    };
    let mut all_hold = true;
    for from in 0..chain.relations.len() {
        let mut gap = 0;
        for (to, &relation) in chain.relations.iter().enumerate().skip(from) {
            if to > from && !chain.relations[from..=to].iter().all(|it| "≤<=".contains(*it)) {
                break;
            }
            gap += i128::from(relation == '<');
            let is_order = chain.relations[from..=to].iter().any(|it| "≤<".contains(*it));
            for (left, right) in chain.groups[from]
                .iter()
                .flat_map(|a| chain.groups[to + 1].iter().map(move |b| (a, b)))
            {
                let shares = left
                    .leaves()
                    .iter()
                    .any(|it| it.name().is_some() && right.leaves().contains(it));
                let is_implied = shares
                    || !is_plain(left)
                        && !is_plain(right)
                        && !matches!(left, Expr::Binary('*', ..));
                let holds = match relation {
                    _ if left.constant().is_some() && right.constant().is_some() => None,
                    _ if to > from && is_implied => Some(()),
                    _ if is_order => relate_by(layout, near, (left, '≤', right), gap),
                    '∈' => belong(layout, near, left, right),
                    '≠' if are_two_items(left, right) => make_distinct(layout, left),
                    _ => relate(layout, near, (left, relation, right)),
                };
                all_hold &= holds.is_some() || to > from;
            }
        }
    }
    all_hold.then_some(())
}

/// At least one of the chains holds.
pub(crate) fn either(layout: &mut Layout, near: &Near, chains: &[Chain]) -> Option<()> {
    let chains: Vec<_> = chains.iter().map(|it| spelled_out(layout, it)).collect::<Option<_>>()?;
    let single = |chain: &Chain| match (&chain.groups[..], &chain.relations[..]) {
        ([left, right], &[relation]) if left.len() == 1 && right.len() == 1 => {
            Some((left[0].clone(), relation, right[0].clone()))
        }
        _ => None,
    };
    // `a=-1 or 1≤a≤n`
    if let [a, b] = &chains[..]
        && let (range, Some((subject, '=', number))) =
            if a.is_bound() { (a, single(b)) } else { (b, single(a)) }
        && range.groups.iter().flatten().any(|it| *it == subject)
    {
        let number = number.constant()?;
        meant(layout, near, &subject)
            .into_iter()
            .for_each(|id| layout.values[id].exceptions.push(number));
        return apply(layout, near, range, &[]);
    }
    let all: Vec<_> = chains.iter().map(single).collect::<Option<_>>()?;
    if all.iter().all(|(left, relation, right)| *relation == '≠' && are_two_items(left, right)) {
        return make_distinct(layout, &Expr::Call("", all.into_iter().map(|it| it.0).collect()));
    }
    let sides: Vec<_> = all.iter().flat_map(|(left, _, right)| [left, right]).collect();
    let owner = owners(layout, near, &sides).pop()?;
    let test = |(left, relation, right): &(Expr, char, Expr)| {
        let side = |it| {
            looked_up(layout, near, owner, it, None)
                .filter(|it| it.inside("").is_none())
                .map(Box::new)
        };
        Some(Expr::Binary(*relation, side(left)?, side(right)?)).filter(|_| *relation != '∈')
    };
    let mut tests = all.iter().map(test).collect::<Option<Vec<_>>>()?;
    let last = tests.pop()?;
    let others = tests.into_iter().reduce(|a, b| Expr::Binary('∨', a.into(), b.into()))?;
    layout.values[owner].conditions.push((others, '∨', last));
    Some(())
}

/// Notes `a_{i,j}=a_{j,i}` or `a_{i,i}=0`, and takes that link out of the chain.
fn take_mirror(layout: &mut Layout, chain: &mut Chain) -> Option<()> {
    let at = chain.relations.iter().position(|&it| it == '=')?;
    let ([Expr::Name(cell)], [other]) = (&chain.groups[at][..], &chain.groups[at + 1][..]) else {
        return None;
    };
    let id = layout.called(cell).pop()?;
    let value = Some(&mut layout.values[id])
        .filter(|it| it.scope.is_some() && (it.count.is_some() || it.is_text()))?;
    let place = |name: &Name| name.subscripts.concat();
    match (
        place(cell).as_str(),
        other.name().filter(|it| it.base == cell.base).map(place).as_deref(),
    ) {
        ("ij", Some("ji")) | ("ji", Some("ij")) => value.is_symmetric = true,
        ("ii", None) => value.diagonal = Some(other.constant()?.to_string()),
        _ => return None,
    }
    chain.groups.remove(at + 1);
    chain.relations.remove(at);
    Some(())
}

/// Replaces `a_1<a_2<…<a_n` or `a_i<a_{i+1}` by `a_i`, and notes the order.
fn take_order(layout: &mut Layout, chain: &mut Chain) -> Option<()> {
    let list = |group: &Vec<Expr>| {
        let name = group.first()?.split_offset().0.name().filter(|_| group.len() == 1)?;
        let is_whole = name.subscripts.is_empty()
            && layout.has_exactly(name)
            && !name.base.ends_with(['i', 'j'])
            || layout.called(name).iter().any(|&id| !layout.values[id].suffix.is_empty());
        let is_list =
            |base: &&str| layout.values.iter().any(|it| it.base == *base && it.is_repeated());
        [name.base.as_str(), &name.base[..1]]
            .into_iter()
            .find(is_list)
            .filter(|_| !is_whole)
            .map(String::from)
    };
    let lists: Vec<_> = chain.groups.iter().map(list).collect();
    let is_dots = |at: usize| chain.groups[at] == [Expr::Dots];
    let is_run =
        |&at: &usize| lists[at - 1].is_some() && (is_dots(at) || lists[at - 1] == lists[at]);
    let Some(from) = (1..lists.len()).find(is_run).map(|at| at - 1) else {
        return (0..lists.len()).all(|at| !is_dots(at)).then_some(());
    };
    let base = lists[from].clone()?;
    let to = (from..lists.len())
        .take_while(|&at| is_dots(at) || lists[at].as_ref() == Some(&base))
        .last()?;
    let relation = chain.relations[from];
    let subscript = |at: usize| {
        chain.groups[at][0].name().and_then(|it| it.subscripts.last().cloned()).unwrap_or_default()
    };
    let (first, last) = (subscript(from), subscript(to));
    let is_whole = (from..to).any(is_dots)
        || [&first, &last].iter().any(|it| it.ends_with("+1") || it.ends_with("-1"));
    let is_reversed = matches!(last.as_str(), "1" | "0")
        || last.ends_with("-1") && !is_dots(to - 1)
        || first.ends_with("+1");
    let order = match (relation, is_reversed) {
        ('≠', _) => return Some(()),
        // `a_1=0` would be taken for all items.
        _ if from > 0 && chain.relations[from - 1] == '='
            || chain.relations.get(to) == Some(&'=') =>
        {
            return None;
        }
        ('<', false) => Trait::Increasing,
        ('≤', false) => Trait::Sorted,
        ('<', true) => Trait::Decreasing,
        ('≤', true) => Trait::NonIncreasing,
        _ => return None,
    };
    (is_whole && chain.relations[from..to].iter().all(|&it| it == relation)).then_some(())?;
    let name = Name { base, subscripts: vec!["i".into()] };
    meant(layout, &[], &Expr::Name(name.clone()))
        .into_iter()
        .for_each(|id| layout.values[id].traits.push(order));
    chain.groups.splice(from..=to, [vec![Expr::Name(name)]]);
    chain.relations.drain(from..to);
    Some(())
}

/// `a_i` and `a_j`, or two tuples of such.
fn are_two_items(left: &Expr, right: &Expr) -> bool {
    let is_plain = |it: &Expr| it.name().is_some() || it.inside("").is_some();
    let stem = |expr: &Expr, index: &str| {
        let name = expr.name()?;
        Some(format!("{}{}", name.base, name.subscripts.concat()).strip_suffix(index)?.to_owned())
            .filter(|it| !it.is_empty())
    };
    let differ = |(a, b): (&&Expr, &&Expr)| {
        [("i", "j"), ("j", "k"), ("k", "l"), ("i", "i'"), ("j", "j'")]
            .iter()
            .any(|(i, j)| stem(a, i).is_some() && stem(a, i) == stem(b, j))
    };
    let (a, b) = (left.leaves(), right.leaves());
    is_plain(left) && a.len() == b.len() && a.iter().zip(&b).all(differ)
}

fn make_distinct(layout: &mut Layout, items: &Expr) -> Option<()> {
    match owners(layout, &[], &[items])[..] {
        [id] => layout.values[id].traits.push(Trait::Distinct),
        ref ids => {
            distinct_rows(layout, ids)?;
            // The pairs may be meant as sets, and no repeated edge is the narrower reading.
            let rows = layout.rows_at(layout.values[ids[0]].scope?.0)?;
            rows.graph.extend(rows.are_edges.then_some(Graph::NoMulti));
        }
    }
    Some(())
}

fn belong(layout: &mut Layout, near: &Near, subject: &Expr, set: &Expr) -> Option<()> {
    let Expr::Call(kind, items) = set else { return None };
    if *kind == "interval" || items.contains(&Expr::Dots) {
        relate(layout, near, (items.first()?, '≤', subject))?;
        return relate(layout, near, (subject, '≤', items.last()?));
    }
    let text =
        |it: &Expr| it.constant().map(|it| it.to_string()).or(it.name().map(|it| it.base.clone()));
    let options: Vec<_> = items.iter().map(text).collect::<Option<_>>()?;
    let ids = meant(layout, near, subject);
    ids.iter().for_each(|&id| layout.values[id].options = options.clone());
    (!ids.is_empty()).then_some(())
}
