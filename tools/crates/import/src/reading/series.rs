//! Reads `a_1, …, a_n` as one list.

use super::expr::Expr;
use super::formula;
use super::lex::Name;

/// The name, first subscript and length of `a_1, …, a_n`.
pub(crate) fn series(names: &[Expr]) -> Option<(Name, Option<i128>, Option<Expr>)> {
    if let [Expr::Call("", inside)] = names {
        return series(inside);
    }
    names.contains(&Expr::Dots).then_some(())?;
    let first = names[0].name()?;
    let base = match first.subscripts.is_empty() {
        true => first.base.trim_end_matches(char::is_numeric),
        false => &first.base,
    };
    // `a_1, …, a_n, b_1, …, b_n` is two lists.
    let is_own = |it: &Name| {
        it.base.starts_with(base) && (it.subscripts.is_empty() || it.base == first.base)
    };
    names.iter().filter_map(Expr::name).all(is_own).then_some(())?;
    let last = names.last()?;
    let indices = |expr: &Expr| -> Vec<Option<Expr>> {
        let (head, offset) = expr.split_offset();
        let Some(name) = head.name() else { return Vec::new() };
        let flat = name.base.strip_prefix(base).filter(|rest| !rest.is_empty());
        let all = name.subscripts.iter().map(String::as_str).chain(flat);
        all.map(|index| formula::parse(index).map(|index| index.plus(offset))).collect()
    };
    let varying = indices(&names[0]).into_iter().zip(indices(last)).rfind(|(from, to)| from != to);
    let (from, to) = varying.unwrap_or_default();
    let from = from.and_then(|from| from.constant());
    let count = to.zip(from).map(|(to, from)| to.plus(1 - from));
    Some((Name { base: base.into(), subscripts: vec!["i".into()] }, from, count))
}
