//! Skims a gloss or a sentence of the story for names, bounds and signs of a promise.

use super::expr::Expr;
use super::fact::{Fact, Force, Noun, Property, Role, Start};
use super::formula::Chain;
use super::lex::Name;
use super::literals;
use super::phrases::Meaning::*;
use super::phrases::{Graph as Shape, ValueKind};
use super::rules::Term;
use super::series::series;

fn names(terms: &[Term]) -> Vec<Name> {
    let mut found = Vec::new();
    for term in terms {
        let Term::Names(list) = term else { continue };
        let pairs =
            list.iter().flat_map(|it| if it.inside("").is_some() { it.leaves() } else { vec![it] });
        let plain = || pairs.filter_map(Expr::name).cloned().collect();
        for name in series(list).map_or_else(plain, |(name, ..)| vec![name]) {
            found.extend((!found.contains(&name)).then_some(name));
        }
    }
    found
}

fn noun(names: Vec<Expr>, kind: ValueKind, said: Property) -> Fact {
    Fact::Noun(Noun { names, kind, properties: vec![said], ..Noun::default() })
}

/// The words for each of the things that a gloss lists.
fn words(terms: &[Term]) -> Vec<String> {
    let word =
        |term: &Term| if let Term::Unknown(word) = term { word.clone() } else { String::new() };
    let parts = terms.split(|it| it.is_pause() || it.word() == Some(And));
    parts.map(|part| part.iter().map(word).collect()).collect()
}

/// A formula in a gloss is a fact if it is a range, or a bound that stands alone.
fn formula(chains: &[Chain], before: &[Term], after: Option<&Term>) -> Vec<Fact> {
    let is_conditional = before.iter().any(|it| matches!(it.word(), Some(If | Otherwise)));
    let in_bracket = matches!(before.last(), Some(Term::Sign('(')));
    let is_last = after
        .is_none_or(|it| it.is_pause() || matches!(it, Term::Sign(')') | Term::Word(And | Or)));
    let is_named =
        matches!(before.last(), Some(Term::Names(names)) if chains[0].groups[0] == *names);
    let in_bracket = in_bracket || is_named;
    let is_first = before.last().is_none_or(|it| {
        it.is_pause() || matches!(it, Term::Word(Gloss | And | Also) | Term::Start(Start::Next))
    });
    let each = |chain: &Chain| {
        let is_range = chain.is_bound() && (chain.relations.len() > 1 || chain.relations == ['∈']);
        let is_relation = chain.is_bound() || chain.relations == ['≠'];
        match (&chain.groups[0][..], chain.groups.last().map(|it| &it[..])) {
            ([Expr::Name(name)], Some([Expr::Number(number)])) if chain.relations == ['='] => {
                Some(Fact::Legend(Some(name.clone()), number.to_string()))
            }
            ([Expr::Name(_)], _) if chain.relations == ['='] => Some(Fact::Relation(chain.clone())),
            _ if is_conditional && !in_bracket => (is_range && chain.has_constant()
                || is_relation && is_first && after.is_none())
            .then_some(Fact::Unknown),
            _ if is_range || is_relation && (in_bracket || is_last && is_first) => {
                Some(Fact::Relation(chain.clone()))
            }
            _ => None,
        }
    };
    chains.iter().filter_map(each).collect()
}

/// With `in_case` the gloss tells what an operation does, so its words promise nothing.
pub(crate) fn facts(terms: &[Term], force: Force, in_case: bool) -> Vec<Fact> {
    let is_story = force == Force::Story;
    let mut facts = Vec::new();
    for (at, term) in terms.iter().enumerate() {
        let (before, after) = (&terms[..at], terms.get(at + 1));
        let subject = || names(before).pop();
        match term {
            Term::Form(tag, names) if at == 0 || !names.is_empty() => {
                facts.push(Fact::Form(tag.clone(), names.clone()));
                facts.extend(names.is_empty().then(|| Fact::Legend(None, tag.clone())));
            }
            Term::Chains(chains) if is_story => {
                facts.extend(chains.iter().cloned().map(Fact::Relation))
            }
            Term::Chains(chains) => facts.extend(formula(chains, before, after)),
            Term::Case(case) if !is_story => {
                facts.extend(case.tags.iter().map(|it| Fact::Legend(case.name.clone(), it.clone())))
            }
            Term::Literals(all)
                if is_story
                    && !matches!(after.and_then(Term::word), Some(Gloss | If))
                    && all.len() == 1 => {}
            Term::Literals(all) if is_story => facts.extend(
                all.iter()
                    .filter(|it| it.len() == 1 && !it.as_bytes()[0].is_ascii_digit())
                    .map(|it| Fact::Legend(None, it.clone())),
            ),
            Term::Literals(all) => {
                let is_explained = matches!(after.and_then(Term::word), Some(Gloss | If | Is))
                    || before.last().and_then(Term::word) == Some(Is);
                let listed = all.iter().filter(|it| is_explained || it.parse::<i64>().is_err());
                facts.extend(listed.map(|it| Fact::Legend(None, it.clone())));
                let letters = Some(literals::as_alphabet(all)).filter(|_| all.len() > 1);
                facts.extend(letters.map(|it| Fact::Hint(Property::Alphabet(it))));
            }
            Term::Property(said @ Property::Alphabet(_)) => match (after, terms.get(at + 2)) {
                // `修改为小写字母 c`
                (Some(Term::Word(Letters)), Some(Term::Names(names))) if in_case => {
                    facts.push(noun(names.clone(), ValueKind::Char, said.clone()))
                }
                _ => facts.push(Fact::Hint(said.clone())),
            },
            // `p 表示等级 (1~5)`
            Term::Property(Property::Limit(relation, bound))
                if !is_story && bound.constant().is_some() =>
            {
                let is_limit = |it: &&Term| {
                    matches!(it, Term::Property(Property::Limit(..)) | Term::Word(Is | Length))
                };
                if matches!(before.iter().rev().find(|it| !is_limit(it)), Some(Term::Sign('('))) {
                    let of_length = before
                        .iter()
                        .rev()
                        .take_while(is_limit)
                        .any(|it| it.word() == Some(Length));
                    let said = if of_length { Property::LengthLimit } else { Property::Limit };
                    let names = Vec::from_iter(subject().map(Expr::Name));
                    facts.push(noun(names, ValueKind::Unstated, said(*relation, bound.clone())));
                }
            }
            Term::Fact(fact) => facts.push(fact.clone()),
            Term::Word(Veto) => facts.push(Fact::Unknown),
            Term::Word(Query) => facts.push(Fact::Role(Role::Query)),
            // `(1≤l≤r≤n, r-l is odd)`
            Term::Property(Property::Trait(_))
                if in_case
                    && matches!(
                        before,
                        [
                            ..,
                            Term::Chains(_),
                            Term::Sign(',' | ';'),
                            Term::Names(_),
                            Term::Word(Is)
                        ]
                    ) =>
            {
                facts.push(Fact::Unknown)
            }
            // `n 为偶数`, in the story.
            Term::Property(said @ Property::Trait(_))
                if is_story
                    && !before.iter().any(|it| matches!(it.word(), Some(If | Task | Not)))
                    && matches!(before, [.., Term::Names(_), Term::Word(Is)]) =>
            {
                let Term::Names(names) = &before[at - 2] else { continue };
                facts.push(noun(names.clone(), ValueKind::Unstated, said.clone()));
            }
            _ if in_case => {}
            Term::Property(
                said @ (Property::Trait(_) | Property::Least(_) | Property::Decimals(_))
                | said @ Property::DistinctPairs,
            ) => facts.push(Fact::Hint(said.clone())),
            Term::Property(said @ Property::Occurs('=', _, all)) if !all.is_empty() => {
                facts.push(Fact::Hint(said.clone()))
            }
            Term::Word(Alarm) if !is_story => facts.push(Fact::Unknown),
            Term::Word(Alarm) => facts.push(Fact::Warning),
            Term::Word(Graph(Shape::Connected))
                if !is_story && !matches!(after, None | Some(Term::Sign(_))) => {}
            Term::Word(Graph(graph)) => facts.push(Fact::Graph(*graph)),
            _ if is_story => {}
            Term::Word(Caution) | Term::Property(Property::Occurs('=', ..)) => {
                facts.push(Fact::Warning)
            }
            Term::Word(Cases | Group) | Term::Start(Start::Cases(_)) => {
                facts.push(Fact::Role(Role::Cases))
            }
            Term::Word(TestNumber) => facts.push(Fact::Role(Role::TestNumber)),
            Term::Word(Edge) => facts.push(Fact::Role(Role::Edge)),
            Term::Word(Parent) => facts.push(Fact::Role(Role::Parent)),
            _ => {}
        }
    }
    if !is_story {
        let mut names = names(terms);
        let counts = terms.iter().any(|it| matches!(it, Term::Word(Nth) | Term::Start(_)));
        names.retain(|it| !(counts && it.is_index()));
        facts.insert(0, Fact::Gloss(names, words(terms)));
    }
    facts
}
