//! Applies the facts that are left once the layout fits the samples, and says which found no use.
//!
//! A fact of a gloss or of the story may not be about the input. It is kept only if the samples
//! still fit, which can make the description narrower but never wrong.

use std::collections::BTreeSet;

use super::layout::{Cases, Layout, Rows};
use super::observe::Seen;
use super::samples::Samples;
use super::{bounds, describe, graphs, ranges, relations, values, write};
use crate::reading::expr::Expr;
use crate::reading::fact::{Fact, Facts, Force, Noun, Property, Stated};
use crate::reading::phrases::{Graph, Trait, ValueKind};

/// How many narrower readings are checked against the samples.
const MAX_ATTEMPTS: usize = 40;

pub(super) struct Solver<'a> {
    facts: &'a Facts,
    samples: Samples<'a>,
    pub seen: Vec<Seen<'a>>,
    /// Those that a gloss or the story mentions.
    pub alphabets: Vec<String>,
    attempts: std::cell::Cell<usize>,
}

impl<'a> Solver<'a> {
    pub(super) fn new(facts: &'a Facts, samples: Samples<'a>, seen: Vec<Seen<'a>>) -> Self {
        Self { facts, samples, seen, alphabets: Vec::new(), attempts: 0.into() }
    }

    /// Keeps the change if the description can state it and the samples still fit.
    fn attempt(&self, layout: &mut Layout, change: &dyn Fn(&mut Layout) -> Option<()>) -> bool {
        let mut changed = layout.clone();
        if self.attempts.replace(self.attempts.get() + 1) >= MAX_ATTEMPTS
            || change(&mut changed).is_none()
        {
            return false;
        }
        let mut settled = changed.clone();
        ranges::settle(&mut settled, &self.seen, &self.alphabets);
        let (text, is_whole) = write::description(&settled);
        let holds = is_whole && self.samples.check(&text).is_ok();
        holds.then(|| *layout = changed).is_some()
    }

    /// The values that the fact's names mean first: those of its form, or else of its sentence.
    fn near(&self, layout: &Layout, stated: &Stated) -> Vec<usize> {
        let tags: Vec<_> = stated.case.iter().flat_map(|it| &it.tags).collect();
        let forms = layout.rows().flat_map(|(_, rows)| &rows.forms);
        let of_forms = forms.filter(|it| it.tag.as_ref().is_some_and(|tag| tags.contains(&tag)));
        let of_forms: Vec<_> = of_forms.flat_map(|it| it.values.clone()).collect();
        let is_own = |id: &usize| layout.values[*id].sentence == Some(stated.sentence);
        if of_forms.is_empty() {
            layout.in_use().into_iter().filter(is_own).collect()
        } else {
            of_forms
        }
    }

    /// The values that a gloss is about: those of its sentence, or else of the last one with any.
    fn explained(&self, layout: &Layout, stated: &Stated) -> Vec<usize> {
        let sentence = |id: &usize| layout.values[*id].sentence;
        let last =
            layout.in_use().iter().filter_map(sentence).filter(|&it| it <= stated.sentence).max();
        let near = Some(self.near(layout, stated))
            .filter(|it| !it.is_empty() || stated.force == Force::Story);
        near.unwrap_or_else(|| {
            layout.in_use().into_iter().filter(|id| sentence(id) == last).collect()
        })
    }

    fn relation(&self, layout: &mut Layout, stated: &Stated) -> Option<()> {
        let near = self.near(layout, stated);
        let of_sentence = self.facts.stated.iter().filter(|it| it.sentence == stated.sentence);
        let chains = of_sentence.flat_map(|it| match &it.fact {
            Fact::Relation(chain) => std::slice::from_ref(chain),
            Fact::Either(chains) => chains,
            _ => &[],
        });
        let subscripts: Vec<_> =
            chains.flat_map(|it| it.names()).flat_map(|it| &it.subscripts).collect();
        match &stated.fact {
            Fact::Relation(chain) => bounds::apply(layout, &near, chain, &subscripts),
            Fact::Either(chains) => bounds::either(layout, &near, chains),
            _ => None,
        }
    }

    /// `There is at least one query of type 2.`
    fn need_form(layout: &mut Layout, stated: &Stated, noun: &Noun) -> Option<()> {
        let is_least = noun.properties == [Property::Occurs('≥', Expr::Number(1), Vec::new())];
        let (at, rows) = layout
            .rows()
            .rfind(|(_, rows)| rows.has_forms())
            .filter(|_| is_least && noun.words.len() < 3)?;
        // Where it is not known which form is meant, each must occur.
        let is_any = stated.case.is_none() && rows.forms.iter().filter(|it| it.asks).count() != 1;
        let tags = rows.forms.iter().filter(|it| it.asks || is_any).filter_map(|it| it.tag.clone());
        let tags: Vec<_> = stated.case.as_ref().map_or(tags.collect(), |it| it.tags.clone());
        (stated.case.is_some() || noun.words.is_empty()).then_some(())?;
        layout.rows_at(at).map(|rows| rows.needed.extend(tags))
    }

    fn noun(
        &self,
        layout: &mut Layout,
        stated: &Stated,
        noun: &Noun,
        last: &mut (usize, Vec<usize>),
    ) -> Option<()> {
        if Self::need_form(layout, stated, noun).is_some() {
            return Some(());
        }
        let near = match (self.near(layout, stated), stated.force) {
            (near, _) if near.is_empty() && last.0 == stated.sentence && noun.names.is_empty() => {
                last.1.clone()
            }
            (near, Force::Layout | Force::Gloss) if near.is_empty() && noun.names.is_empty() => {
                self.explained(layout, stated)
            }
            (near, _) => near,
        };
        // Half a promise is worse than none.
        let mut changed = layout.clone();
        let subjects =
            describe::describe(&mut changed, noun, &near, &|it, change| self.attempt(it, change))?;
        (*layout, *last) = (changed, (stated.sentence, subjects));
        Some(())
    }

    /// What a gloss or the story may say of the input is kept where the samples bear it out.
    fn hint(&self, layout: &mut Layout, stated: &Stated, said: &Property) -> Option<bool> {
        let is_story = stated.force == Force::Story;
        let mut among = if is_story { layout.in_use() } else { self.explained(layout, stated) };
        let attempt =
            |it: &mut Layout, change: &dyn Fn(&mut Layout) -> Option<()>| self.attempt(it, change);
        let is_kept = |&id: &usize| {
            !layout.values[id].traits.is_empty() || layout.rows().any(|it| it.1.distinct)
        };
        let has_it = |&id: &usize| matches!(said, Property::Trait(said) if layout.values[id].traits.contains(said));
        if among.iter().any(is_kept) && (is_story || among.len() == 1) || among.iter().any(has_it) {
            return Some(false);
        }
        Some(match said {
            Property::Trait(said @ Trait::NoLeadingZero) => {
                among.into_iter().for_each(|id| layout.values[id].traits.push(*said));
                false
            }
            Property::Trait(Trait::Permutation) => {
                among.retain(|&id| {
                    let (value, count) = (&layout.values[id], layout.count_of(id));
                    value
                        .highs
                        .iter()
                        .all(|it| Some(it.split_offset().0) == count.map(|it| it.split_offset().0))
                        || !is_story
                });
                let is_list = |&id: &usize| {
                    layout.values[id].count.is_some() && layout.values[id].scope.is_none()
                };
                let is_short = |&id: &usize| {
                    !layout.values[id]
                        .highs
                        .iter()
                        .all(|it| Some(it.split_offset().0) == layout.count_of(id))
                };
                let is_part = among.iter().any(|id| is_list(id) && is_short(id));
                let holds = describe::narrow(layout, said, &among, &attempt);
                (!(holds && is_part)).then_some(holds)?
            }
            Property::Trait(_) | Property::DistinctPairs => {
                among.retain(|&id| layout.cases != Cases::Counted(id));
                let is_distinct = *said == Property::Trait(Trait::Distinct);
                describe::narrow(
                    layout,
                    if is_distinct { &Property::DistinctPairs } else { said },
                    &among,
                    &attempt,
                )
            }
            Property::Occurs(..) => {
                let noun = Noun { properties: vec![said.clone()], ..Noun::default() };
                self.attempt(layout, &|it| {
                    describe::describe(it, &noun, &among, &attempt).map(drop)
                })
            }
            _ => false,
        })
    }

    /// Notes what a gloss shows of its values, for the holes.
    fn note(&mut self, layout: &mut Layout, stated: &Stated) {
        let own = self.explained(layout, stated);
        match &stated.fact {
            Fact::Legend(_, text) if stated.force == Force::Story => {
                layout.values.iter_mut().for_each(|it| it.told += text)
            }
            Fact::Legend(name, text) => {
                let fits = |id: &usize| layout.values[*id].is_text() || text.parse::<i64>().is_ok();
                let ids: Vec<_> = name
                    .as_ref()
                    .map_or(own.into_iter().filter(fits).collect(), |it| layout.called(it));
                ids.into_iter().for_each(|id| layout.values[id].legend.push(text.clone()));
            }
            Fact::Hint(Property::Alphabet(all)) => self.alphabets.push(all.replace(' ', "")),
            Fact::Hint(said @ Property::Decimals(_)) => {
                let mut reals = Vec::from_iter(0..layout.values.len());
                reals.retain(|&id| layout.values[id].kind == ValueKind::Real);
                reals.into_iter().for_each(|id| _ = values::give(layout, id, said));
            }
            _ => {}
        }
    }

    /// Applies the facts that `lines` left. Gives the sentences that went unused, and those taken narrowly.
    pub(super) fn apply(
        &mut self,
        layout: &mut Layout,
        left: &[&Stated],
    ) -> (BTreeSet<usize>, BTreeSet<usize>) {
        let (mut unused, mut narrowed) = (BTreeSet::new(), BTreeSet::new());
        let mut left = left.to_vec();
        left.retain(|it| !matches!(&it.fact, Fact::Relation(chain) if bounds::define(layout, chain).is_some() || it.force == Force::Gloss && chain.relations == ['=']));
        let chain = |it: &&'_ Stated| {
            if let Fact::Relation(chain) = &it.fact { Some(chain.clone()) } else { None }
        };
        let (story, firm): (Vec<&Stated>, Vec<_>) =
            left.iter().partition(|it| matches!(it.force, Force::Story | Force::Tier));
        for same in
            firm.chunk_by(|a, b| (a.sentence, &a.case) == (b.sentence, &b.case)).chain([&firm[..]])
        {
            let among =
                if same.len() == firm.len() { layout.in_use() } else { self.near(layout, same[0]) };
            bounds::name_the_unnamed(
                layout,
                &same.iter().filter_map(chain).collect::<Vec<_>>().iter().collect::<Vec<_>>(),
                &among,
            );
        }
        left.iter().for_each(|it| self.note(layout, it));
        // Types come before relations, and a vague promise last, when the samples can check it.
        let stage = |it: &&Stated| {
            let Fact::Noun(noun) = &it.fact else { return 1 };
            let is_vague = |said: &Property| match said {
                Property::Trait(_) => noun.names.is_empty(),
                _ => matches!(said, Property::Occurs(..) | Property::DistinctPairs),
            };
            let is_type = noun.kind != ValueKind::Unstated
                || matches!(noun.properties[..], [Property::Alphabet(_)]);
            match noun.properties.iter().any(is_vague) {
                true => 2,
                false => i32::from(!is_type || noun.names.is_empty()),
            }
        };
        let mut last = (usize::MAX, Vec::new());
        for wanted in 0..3 {
            if wanted == 2 {
                unused.extend(self.story_bounds(layout, &story));
                unused.extend(self.graphs(layout, &left));
            }
            for stated in firm.iter().filter(|it| stage(it) == wanted) {
                let is_of_many =
                    |&id: &usize| layout.values[id].is_repeated() || layout.values[id].is_text();
                let outcome = match &stated.fact {
                    // A promise for some inputs only would narrow all the others.
                    Fact::Noun(_) | Fact::Relation(_)
                        if stated.force == Force::Promise
                            && stated.case.as_ref().is_some_and(|it| it.name.is_some())
                            && !layout.rows().any(|it| it.1.has_forms()) =>
                    {
                        None
                    }
                    Fact::Noun(noun) => self.noun(layout, stated, noun, &mut last),
                    Fact::Relation(_) | Fact::Either(_) => self.relation(layout, stated),
                    Fact::Warning => {
                        (!self.explained(layout, stated).iter().any(is_of_many)).then_some(())
                    }
                    Fact::Unknown | Fact::Form(..) => None,
                    _ => Some(()),
                };
                unused.extend(outcome.is_none().then_some(stated.sentence));
            }
        }
        for stated in left {
            let has_many = layout.values.iter().any(|it| it.is_repeated() || it.is_text());
            match &stated.fact {
                Fact::Hint(said) => match self.hint(layout, stated, said) {
                    Some(is_kept) => narrowed.extend(is_kept.then_some(stated.sentence)),
                    None => _ = unused.insert(stated.sentence),
                },
                Fact::Noun(noun) if stated.force == Force::Story && stated.case.is_none() => {
                    let describe = |it: &mut Layout| {
                        describe::describe(it, noun, &[], &|_, _| false).map(drop)
                    };
                    narrowed.extend(self.attempt(layout, &describe).then_some(stated.sentence));
                }
                Fact::Warning if stated.force == Force::Story && has_many => {
                    _ = unused.insert(stated.sentence)
                }
                Fact::Unknown => _ = unused.insert(stated.sentence),
                _ => {}
            }
        }
        // A list with no bounds but its length may be meant as the permutation that the samples have.
        for id in layout.in_use() {
            // `increasing` may or may not allow equal items.
            if layout.values[id].traits == [Trait::Rising] {
                self.attempt(layout, &|it| values::give(it, id, &Property::Trait(Trait::Distinct)));
            }
            let value = &layout.values[id];
            if value
                .highs
                .iter()
                .all(|it| Some(it) == value.count.as_ref() && value.traits.is_empty())
                && value.count.is_some()
                && value.scope.is_none()
                && self.seen[id].tokens.len() > 2 + 2 * value.highs.len()
                && !value.is_parent
                && !value.is_text()
            {
                let is_sorted = self.attempt(&mut layout.clone(), &|it| {
                    values::give(it, id, &Property::Trait(Trait::Sorted))
                });
                let is_kept = !is_sorted
                    && self.attempt(layout, &|it| {
                        values::give(it, id, &Property::Trait(Trait::Permutation))
                    });
                narrowed.extend(layout.values[id].sentence.filter(|_| is_kept));
            }
        }
        (unused, narrowed)
    }

    /// A sentence of the story counts whole if it bounds a value that nothing else does.
    fn story_bounds(&self, layout: &mut Layout, story: &[&Stated]) -> Vec<usize> {
        let mut unused = Vec::new();
        for same in story.chunk_by(|a, b| a.sentence == b.sentence) {
            let bounds = same.iter().filter_map(|it| match &it.fact {
                Fact::Relation(chain) if chain.is_bound() || chain.relations == ['≠'] => {
                    Some((*it, chain))
                }
                _ => None,
            });
            let is_needed = bounds.clone().any(|(stated, chain)| {
                let near = self.near(layout, stated);
                let lacks = |id: usize| {
                    let value = &layout.values[id];
                    let is_summed = stated.force == Force::Tier
                        && value.conditions.iter().any(|it| it.0.has_sum());
                    value.highs.is_empty()
                        && value.options.is_empty()
                        && value.length.is_none()
                        && !is_summed
                };
                let mut subjects =
                    chain.groups.iter().flatten().map(|it| it.inside("abs").unwrap_or(it));
                let is_open = |it: &Expr| {
                    it.name().is_some_and(|name| layout.has_exactly(name))
                        && relations::meant(layout, &near, it).into_iter().all(lacks)
                };
                (chain.relations.len() > 1
                    || chain.groups.iter().flatten().any(|it| it.hull(&[]).0 >= 10.0))
                    && subjects.any(is_open)
            });
            let of_input =
                || bounds.clone().filter(|it| it.1.names().all(|it| !layout.called(it).is_empty()));
            let whole: Vec<_> =
                of_input().map(|it| it.0).filter(|it| it.force == Force::Story).collect();
            if !is_needed
                || !whole.is_empty()
                    && self.attempt(layout, &|it| {
                        whole.iter().try_for_each(|stated| self.relation(it, stated))
                    })
            {
                continue;
            }
            for (stated, chain) in bounds {
                // A subtask may be narrower than the others in what is known already.
                if stated.force == Force::Tier
                    && !chain.names().any(|name| {
                        layout.called(name).iter().any(|&id| layout.values[id].highs.is_empty())
                    })
                {
                    continue;
                }
                let is_of_input = chain.names().all(|it| layout.has_exactly(it));
                let is_kept = self.attempt(layout, &|it| self.relation(it, stated));
                unused.extend(
                    (!is_kept && is_of_input && stated.force == Force::Story)
                        .then_some(stated.sentence),
                );
            }
        }
        unused
    }

    fn graphs(&self, layout: &mut Layout, facts: &[&Stated]) -> Vec<usize> {
        let said = || {
            facts.iter().filter_map(|it| {
                if let Fact::Graph(said) = it.fact { Some((said, *it)) } else { None }
            })
        };
        let is_tree = said().any(|it| matches!(it.0, Graph::Tree | Graph::Connected));
        let is_connected = said().any(|it| it.0 == Graph::Connected && it.1.force != Force::Story);
        let assumed = graphs::bound_ends(layout, &self.seen, said().next().is_some());
        let has_parents = graphs::parents(layout, &self.seen, is_tree);
        let add = |at: usize, said| {
            move |it: &mut Layout| it.rows_at(at).map(|rows| rows.graph.push(said))
        };
        // `n-1` pairs that form a tree in the samples are narrower as one, whatever they are.
        for at in graphs::trees(layout) {
            let tree = add(at, Graph::Tree);
            _ = if is_tree { tree(layout).is_some() } else { self.attempt(layout, &tree) };
        }
        // Pairs that must differ, and are no edges, do so if their first or second halves do.
        let is_stuck = |rows: &Rows| {
            rows.graph == [Graph::NoMulti] && graphs::vertices(layout, rows.fields()).is_none()
        };
        let stuck: Vec<_> = layout
            .rows()
            .filter(|it| is_stuck(it.1))
            .map(|(at, rows)| (at, rows.fields().to_vec()))
            .collect();
        for (at, fields) in stuck {
            let set_apart = |id: usize| {
                move |it: &mut Layout| {
                    it.rows_at(at)?.graph.clear();
                    values::give(it, id, &Property::Trait(Trait::Distinct))
                }
            };
            fields.iter().take(2).any(|&id| self.attempt(layout, &set_apart(id)));
        }
        let mut unused = Vec::new();
        for (said, stated) in said() {
            let give = |it: &mut Layout| graphs::give(it, said, has_parents);
            match stated.force {
                Force::Promise => unused.extend(give(layout).is_none().then_some(stated.sentence)),
                _ if said == Graph::Directed && is_connected => {}
                _ if said == Graph::Directed => _ = give(layout),
                _ if graphs::edges(layout).is_none() => {}
                // A tree that has `m` edges cannot be stated.
                _ if said == Graph::Tree => {}
                _ => _ = self.attempt(layout, &give),
            }
        }
        if let Some(at) = graphs::edges(layout)
            .filter(|it| assumed.contains(it) && said().all(|it| it.0 != Graph::Free))
        {
            self.attempt(layout, &add(at, Graph::NoLoops));
        }
        // At least `n-1` edges are asked for where the graph is meant to be connected.
        if let Some(at) = graphs::spanning(layout).filter(|_| said().all(|it| it.0 != Graph::Free))
        {
            self.attempt(layout, &add(at, Graph::Connected));
        }
        unused
    }
}
