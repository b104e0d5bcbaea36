//! Finds the values that a noun phrase describes, where it introduces none.

use super::clause::{Clause, Noun};
use super::expr::Expr;
use super::formula::Chain;
use super::layout::{Graph, Trait, ValueKind};
use super::merge::merge;
use super::series::series;

impl Clause<'_> {
    /// The values that a phrase with no name is about.
    fn implied(&self, noun: &Noun) -> Vec<usize> {
        let (layout, said) = (&self.facts.layout, &noun.value);
        let of_length = noun.limits.iter().any(|&(.., of_length)| of_length);
        let wants_text = said.is_text()
            || !said.alphabet.is_empty()
            || !said.once.is_empty()
            || said.some.as_ref().is_some_and(|it| it.parse::<i64>().is_err())
            || said.length.is_some()
                && !noun.is_array
                && !said.traits.contains(&Trait::Permutation)
            || of_length;
        let wants_list = noun.is_array
            || noun.of_elements
            || said.traits.iter().any(|it| !it.is_of_one_number());
        let fits = |&id: &usize| match &layout.values[id] {
            value if wants_text => value.is_text(),
            value => !wants_list || value.is_repeated(),
        };
        let near: Vec<_> = self.subjects.iter().copied().filter(fits).collect();
        let mut all: Vec<_> = layout.in_use().into_iter().filter(fits).collect();
        match () {
            _ if !(near.is_empty() || noun.of_sum && wants_text) => near,
            _ if wants_text && self.in_input && !noun.of_sum => {
                let lacks = |&id: &usize| of_length || layout.values[id].alphabet.is_empty();
                Some(all.iter().copied().filter(lacks).collect())
                    .filter(|it: &Vec<_>| !it.is_empty())
                    .unwrap_or(all)
            }
            _ if wants_text || all.len() == 1 => all,
            _ if wants_list && self.in_input => {
                let scope = all.last().and_then(|&id| layout.values[id].scope);
                all.retain(|&id| layout.values[id].scope == scope);
                if all.len() == 1 || scope.is_some() { all } else { Vec::new() }
            }
            // `输入均为不超过 9 的正整数`
            _ if !self.in_input
                && said.kind == ValueKind::Integer
                && !wants_list
                && said.traits.is_empty() =>
            {
                all.into_iter().filter(|&id| !layout.values[id].is_text()).collect()
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn describe(&mut self, noun: &mut Noun) -> Option<Vec<Expr>> {
        if let Some((name, ..)) = series(&noun.names) {
            noun.names = vec![Expr::Name(name)];
        }
        let is_idle = !noun.says_something();
        if !noun.value.traits.is_empty() && matches!(noun.names[..], [Expr::Binary(..)]) {
            return None;
        }
        let is_index = |name: &Expr| {
            name.name().is_some_and(|it| it.is_index() && !self.facts.layout.has_exactly(it))
        };
        noun.names.retain(|name| !is_index(name));
        let layout = &self.facts.layout;
        let named = |name: &Expr| match name.inside("abs").or(name.inside("len")).unwrap_or(name) {
            Expr::Name(name) => layout.called(name),
            Expr::Call("", fields) => {
                fields.iter().filter_map(Expr::name).flat_map(|it| layout.called(it)).collect()
            }
            _ => Vec::new(),
        };
        let mut ids: Vec<_> = noun.names.iter().flat_map(named).collect();
        let only_limits = noun.value.traits.is_empty()
            && noun.value.alphabet.is_empty()
            && noun.value.some.is_none()
            && noun.value.options.is_empty();
        if noun.names.is_empty() || (ids.is_empty() && !only_limits && noun.names.len() == 1) {
            ids = self.implied(noun);
            // `s` in a statement whose input section leaves the string unnamed.
            if let ([name], &[id]) = (&noun.names[..], &ids[..]) {
                let value = &mut self.facts.layout.values[id];
                value.base.is_empty().then(|| name.name().map(|name| value.take_name(name)))?;
            }
        }
        if is_idle && noun.names.is_empty() {
            // `All input values are integers.`
            return Some(Vec::new());
        }
        if ids.is_empty() && (noun.names.is_empty() || !only_limits) {
            return None;
        }
        // `Each S_i contains an x` is more than that the grid does.
        let is_item = |name: &Expr| name.name().is_some_and(|it| !it.subscripts.is_empty());
        (noun.value.some.is_none() || !noun.names.iter().any(is_item)).then_some(())?;
        let is_row = noun.names.is_empty() || noun.names[0].inside("").is_some();
        if ids.len() > 1 && is_row && noun.value.traits == [Trait::Distinct] {
            let (at, _) = self.facts.layout.values[ids[0]].scope?;
            let rows = self.facts.layout.rows_at(at)?;
            match rows.fields() {
                fields if fields == ids => rows.distinct = true,
                [from, to, _] if ids == [*from, *to] => {
                    self.facts.graph.push((Graph::NoMulti, Some(self.facts.sentences.len() - 1)))
                }
                _ => return None,
            }
            return Some(Vec::new());
        }
        let layout = &self.facts.layout;
        if noun.value.traits == [Trait::Distinct]
            && ids.len() > 1
            && ids.iter().all(|&id| !layout.values[id].is_repeated())
        {
            self.set_apart(&ids);
            noun.value.traits.clear();
        }
        let layout = &mut self.facts.layout;
        for &id in &ids {
            merge(layout, id, &noun.value)?;
        }
        self.subjects = ids.clone();
        Some(if noun.names.is_empty() {
            ids.into_iter().map(Expr::Value).collect()
        } else {
            noun.names.clone()
        })
    }

    pub(super) fn set_apart(&mut self, ids: &[usize]) {
        for (at, &id) in ids.iter().enumerate().skip(1) {
            let earlier = ids[..at].iter().map(|&it| Expr::Value(it)).collect();
            self.chains.push(Chain::of(earlier, '≠', Expr::Value(id)));
        }
    }
}
