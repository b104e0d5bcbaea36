//! Joins the terms of a clause that lays out values, or makes a promise, into facts.
//!
//! Chinese puts what describes a value before its noun and English after it, so both are gathered
//! in a [`Noun`] until the next one starts.

use std::mem::take;

use super::expr::Expr;
use super::fact::{Fact, Force, Noun, Property, Role, Start};
use super::formula::Chain;
use super::lex::Name;
use super::literals;
use super::phrases::{Graph, Meaning, Trait, ValueKind};
use super::rules::Term;

fn kind(term: &Term) -> Option<ValueKind> {
    match term.word()? {
        Meaning::Noun(kind) => Some(kind),
        Meaning::Letters => Some(ValueKind::Char),
        Meaning::Digits => Some(ValueKind::Integer),
        _ => None,
    }
}

/// Whether the terms start with a noun for characters.
fn are_characters(terms: &[Term]) -> bool {
    let noun = terms.iter().find(|it| !matches!(it, Term::Property(Property::Alphabet(_))));
    noun.is_some_and(|it| kind(it) == Some(ValueKind::Char) || it.word() == Some(Meaning::Digits))
}

/// Whether the names are the items of the noun's one name, as in `a permutation p: p_1, …, p_n`.
fn is_spelled_out(noun: &Noun, names: &[Expr]) -> bool {
    let base = names[0].name().map(|it| Expr::named(&it.base));
    names.contains(&Expr::Dots) && noun.names.len() == 1 && base.as_ref() == noun.names.first()
}

/// Whether `term` belongs to the next noun phrase, and not to this one.
fn starts_another(noun: &Noun, term: &Term, rest: &[Term], lays_out: bool) -> bool {
    let (is_named, says) = (!noun.names.is_empty(), !noun.properties.is_empty());
    let count = noun.count.as_ref().and_then(Expr::constant);
    let is_typed = noun.kind != ValueKind::Unstated;
    match term {
        Term::Start(_) => lays_out,
        Term::Count(new) if lays_out => {
            let are_named = new.constant() == Some(noun.names.len() as i128);
            let is_length = noun.kind == ValueKind::Text && are_characters(rest);
            noun.has_head()
                && !is_length
                && (is_typed || !(noun.is_array || noun.has(Trait::Permutation) || are_named))
        }
        Term::Sides(..) => is_typed && is_named,
        Term::Names(names) if is_spelled_out(noun, names) => false,
        Term::Names(names) if lays_out => {
            let is_again = noun.names.contains(&names[0])
                || count.is_none_or(|it| it <= noun.names.len() as i128)
                    && matches!(rest, [Term::Word(Meaning::Is), Term::Property(_), ..]);
            is_named
                && (is_again
                    || count.is_some_and(|it| it <= noun.names.len() as i128)
                    || noun.names.contains(&Expr::Dots))
        }
        Term::Names(_) | Term::Word(Meaning::Sum) if !lays_out => {
            let is_limit = |it: &Property| !matches!(it, Property::Length(_) | Property::Trait(_));
            is_named
                && (noun.properties.iter().any(is_limit) || says && matches!(term, Term::Names(_)))
        }
        Term::Word(Meaning::And) if lays_out => {
            let is_noun = |it: &Term| {
                kind(it).is_some()
                    || matches!(it, Term::Property(Property::Least(_) | Property::Alphabet(_)))
            };
            is_typed && is_named && rest.first().is_some_and(is_noun)
        }
        Term::Word(Meaning::And | Meaning::Also) | Term::Sign(',' | ';' | ':') if !lays_out => {
            let is_more = !noun.of_sum && matches!(rest.first(), Some(Term::Word(Meaning::Length)))
                || matches!(rest.first(), Some(Term::Property(_) | Term::Word(Meaning::Is)));
            let is_list = !says && noun.words.is_empty() && !is_typed;
            !is_list && (!is_more || noun.of_sum && term.is_pause())
        }
        _ => {
            let is_letter = |it| {
                noun.kind == ValueKind::Text
                    && (it == ValueKind::Char || term.word() == Some(Meaning::Digits))
            };
            // In `n 个字符串, 每个字符串仅由…` it is said again.
            let is_again = |it| it == noun.kind && !matches!(rest.first(), Some(Term::Names(_)));
            let is_new = |it| {
                !is_letter(it)
                    && !is_again(it)
                    && (is_named || it != noun.kind && noun.kind != ValueKind::Char)
            };
            lays_out && is_typed && kind(term).is_some_and(is_new)
        }
    }
}

/// Adds the term to the noun. Gives nothing if it has no place there.
fn absorb(noun: &mut Noun, term: &Term, rest: &[Term], lays_out: bool) -> Option<()> {
    use Meaning::*;
    match term {
        Term::Count(count)
            if are_characters(rest) && (noun.kind == ValueKind::Text || !lays_out) =>
        {
            noun.properties.push(Property::Length(count.clone()))
        }
        // `the sum of n values`
        Term::Count(count) if noun.of_sum => noun.names.push(count.clone()),
        // `N 次`, in a promise, counts something that no rule took.
        Term::Count(_)
            if !lays_out && rest.first().is_none_or(|it| matches!(it, Term::Sign(_))) =>
        {
            return None;
        }
        Term::Count(count) => noun.count = Some(count.clone()),
        Term::Word(Lines | Columns) if noun.is_array && noun.count.is_some() => {}
        Term::Start(Start::Rows(_)) if noun.is_array => {}
        Term::Sides(rows, columns) => {
            (noun.count, noun.width, noun.is_array) =
                (Some(rows.clone()), Some(columns.clone()), true)
        }
        Term::Names(names) if is_spelled_out(noun, names) => noun.names = names.clone(),
        Term::Names(names) => {
            let new = names.iter().filter(|it| !noun.names.contains(it));
            noun.names.extend(new.cloned().collect::<Vec<_>>());
        }
        Term::Property(Property::Limit(relation, bound)) if noun.of_length => {
            noun.properties.push(Property::LengthLimit(*relation, bound.clone()))
        }
        // `the sum of the lengths s`
        Term::Property(Property::Length(name)) if noun.of_sum => {
            (noun.names, noun.of_length) = (vec![name.clone()], true)
        }
        Term::Property(property) => noun.properties.push(property.clone()),
        Term::Literals(all) if noun.of_sum || noun.of_length => {
            let number = Expr::Number(all[0].parse().ok().filter(|_| all.len() == 1)?);
            let said =
                if noun.of_sum { Property::Limit('=', number) } else { Property::Length(number) };
            noun.properties.push(said);
        }
        Term::Literals(all)
            if all.len() == 1 && all[0].len() > 1 && noun.has(self::Trait::Permutation) =>
        {
            let letters = all[0].chars().map(String::from).collect();
            noun.properties = vec![
                Property::Alphabet(literals::as_alphabet(all)),
                Property::Length(Expr::Number(all[0].len() as i128)),
                Property::Occurs('=', Expr::Number(1), letters),
            ];
        }
        Term::Literals(all)
            if all.len() > 1 || all[0].len() == 3 && all[0].get(1..2) == Some("-") =>
        {
            noun.properties.push(Property::Options(all.clone()))
        }
        Term::Word(Digits) if noun.kind == ValueKind::Text => {
            noun.properties.push(Property::Alphabet("0-9".into()))
        }
        Term::Word(Noun(ValueKind::Char) | Letters) if noun.kind == ValueKind::Text => {}
        Term::Word(Noun(_) | Letters | Digits) => noun.kind = kind(term)?,
        Term::Word(Array | Matrix) => noun.is_array = true,
        Term::Word(Element) if lays_out && noun.count.is_some() && !noun.has_head() => {
            noun.kind = ValueKind::Integer
        }
        Term::Word(Element | Cell) => noun.of_elements = true,
        Term::Word(Length) => noun.of_length = true,
        Term::Word(Sum) => noun.of_sum = true,
        Term::Word(Absolute) => noun.is_absolute = true,
        Term::Word(AtLeastOne) => {
            noun.properties.push(Property::Occurs('≥', Expr::Number(1), Vec::new()))
        }
        Term::Start(Start::EachRow) => noun.of_rows = true,
        Term::Start(Start::EachCase | Start::EachQuery | Start::Items(_)) => {}
        Term::Word(Tier) => noun.of_elements = true,
        Term::Unknown(word) => noun.words.push(word.clone()),
        Term::Word(Exists)
            if noun.properties.iter().any(|it| matches!(it, Property::Occurs(..)))
                || matches!(
                    rest.first(),
                    Some(Term::Property(Property::Occurs(..)) | Term::Word(AtLeastOne))
                ) => {}
        // `there is an integer j such that`
        Term::Word(Exists) if !lays_out => return None,
        Term::Word(Given)
            if !lays_out && matches!(rest, [Term::Word(Noun(_)), Term::Names(_), ..]) =>
        {
            return None;
        }
        Term::Word(Task | Other | Parent | Lines | Columns | Group | Exists) => {
            noun.words.push(String::new())
        }
        Term::Word(
            And | Is | Also | Promise | Range | Given | OverAll | Cases | Edge | Query | Type,
        ) => {}
        // `a string that is a permutation`
        Term::Word(Gloss) if noun.has_head() && matches!(rest.first(), Some(Term::Property(_))) => {
        }
        Term::Word(Measure | MadeOf | First | Between | Within | Remark)
        | Term::Case(_)
        | Term::Form(..) => {}
        Term::Sign(sign) if "(){}⦃⦄.,;:?!*…⋮".contains(*sign) => {}
        Term::Sign(_) | Term::Literals(_) | Term::Word(Or | To) if lays_out => {
            noun.words.push(String::new())
        }
        _ => return None,
    }
    Some(())
}

/// `A if B` and `B implies A`, of two formulas.
fn implication(terms: &[Term]) -> Option<Vec<Fact>> {
    let at =
        terms.iter().position(|it| matches!(it.word(), Some(Meaning::If | Meaning::Implies)))?;
    let is_plain = |it: &Term| {
        use Meaning::*;
        matches!(it, Term::Chains(_) | Term::Sign(_) | Term::Start(Start::Next))
            || matches!(it.word(), Some(If | Implies | And | Or | Promise | Also | Range))
    };
    let chains = |terms: &[Term]| -> Vec<Chain> {
        terms
            .iter()
            .flat_map(|it| if let Term::Chains(all) = it { all.clone() } else { Vec::new() })
            .collect()
    };
    let (mut all, before) = (chains(terms), chains(&terms[..at]).len());
    let is_last = before > 0 && before < all.len() && terms[at].word() == Some(Meaning::If);
    if all.len() < 2 || !terms.iter().all(is_plain) {
        return Some(vec![Fact::Unknown]);
    }
    let premise = all.remove(if is_last { before } else { 0 });
    let has_or = terms.iter().any(|it| it.word() == Some(Meaning::Or));
    let is_of_places = premise.relations == ['≠']
        && premise.names().count() > 1
        && premise.names().all(|it| {
            matches!(&*it.base, "i" | "j" | "k" | "i2" | "j2") && it.subscripts.is_empty()
        });
    Some(match premise.negated() {
        _ if is_of_places && has_or => vec![Fact::Either(all)],
        _ if is_of_places => all.into_iter().map(Fact::Relation).collect(),
        Some(other) if has_or || all.len() == 1 => vec![Fact::Either([vec![other], all].concat())],
        _ => vec![Fact::Unknown],
    })
}

/// What the phrase since the last pause comes to.
#[derive(Default)]
struct Phrase {
    noun: Noun,
    facts: Vec<Fact>,
    /// The terms that had no place in it.
    strays: Vec<Term>,
}

impl Phrase {
    fn close(self, lays_out: bool) -> Vec<Fact> {
        let Self { noun, mut facts, strays } = self;
        let is_caution = |it: &Term| it.word() == Some(Meaning::Caution);
        if lays_out && !strays.is_empty() && strays.iter().all(is_caution) && noun.has_head() {
            return [facts, vec![Fact::Noun(noun), Fact::Warning]].concat();
        } else if !strays.is_empty() {
            let is_denied = strays.iter().any(|it| it.word() == Some(Meaning::Not));
            facts.retain(|_| !is_denied);
            facts.extend((lays_out && noun.count.is_some()).then_some(Fact::Noun(noun)));
            return [facts, vec![Fact::Unknown]].concat();
        }
        // A few words beside a range or `tree` only say what it is said of.
        let needs_no_subject = facts.iter().any(|fact| match fact {
            Fact::Relation(chain) => {
                let is_in =
                    |it: &Name| it.is_index() || chain.names().any(|own| own.base == it.base);
                let mut names = noun.names.iter().flat_map(Expr::leaves).filter_map(Expr::name);
                chain.is_bound() && chain.has_constant() && noun.words.len() < 8 && names.all(is_in)
            }
            Fact::Graph(Graph::Connected) => noun.names.is_empty() && noun.words.len() < 5,
            _ => matches!(fact, Fact::Graph(_)) && noun.words.len() < 7,
        });
        let is_subject = noun.properties.is_empty() && !noun.of_sum && needs_no_subject;
        let is_empty = !noun.has_head() && noun.properties.is_empty() && noun.words.is_empty();
        let is_new =
            lays_out && noun.has_head() && !facts.iter().any(|it| matches!(it, Fact::Graph(_)));
        let noun = (is_new || !is_subject && !is_empty).then_some(Fact::Noun(noun));
        noun.into_iter().chain(facts).collect()
    }
}

pub(crate) fn facts(terms: &[Term], force: Force) -> Vec<Fact> {
    let lays_out = force == Force::Layout;
    if let Some(facts) = implication(terms) {
        return facts;
    }
    let (mut facts, mut phrase) = (Vec::new(), Phrase::default());
    for (at, term) in terms.iter().enumerate() {
        let rest = &terms[at + 1..];
        let is_apart = !lays_out
            && (term.is_pause() || matches!(term.word(), Some(Meaning::And | Meaning::Also)))
            && !(phrase.facts.is_empty() && phrase.strays.is_empty())
            && !matches!(rest.first(), Some(Term::Word(Meaning::Or)));
        if is_apart || starts_another(&phrase.noun, term, rest, lays_out) {
            // `1≤n≤9 且为奇数`
            let subject = match (phrase.facts.last(), rest.first().and_then(Term::word)) {
                (Some(Fact::Relation(chain)), Some(Meaning::Is))
                    if !matches!(term, Term::Names(_)) && chain.names().count() == 1 =>
                {
                    chain.names().last().cloned()
                }
                _ => None,
            };
            facts.extend(take(&mut phrase).close(lays_out));
            phrase.noun.names.extend(subject.map(Expr::Name));
        }
        let follows_or = at > 0 && terms[at - 1].word() == Some(Meaning::Or);
        match term {
            Term::Start(start) if lays_out => {
                phrase.noun.of_rows = *start == Start::EachRow;
                facts.push(Fact::Start(start.clone()));
            }
            Term::Chains(chains) => {
                let mut chains = chains.iter().cloned();
                let either = match phrase.facts.pop_if(|_| follows_or) {
                    Some(Fact::Relation(first)) => vec![first],
                    Some(Fact::Either(all)) => all,
                    _ => Vec::new(),
                };
                if follows_or {
                    phrase
                        .facts
                        .push(Fact::Either(either.into_iter().chain(chains.next()).collect()));
                }
                phrase.facts.extend(chains.map(Fact::Relation));
            }
            Term::Word(Meaning::Or)
                if matches!(rest.first(), Some(Term::Chains(_) | Term::Form(..))) => {}
            Term::Word(Meaning::Graph(graph)) => phrase.facts.push(Fact::Graph(*graph)),
            Term::Word(Meaning::Cases) if lays_out => phrase.facts.push(Fact::Role(Role::Cases)),
            Term::Word(Meaning::Edge) if lays_out => phrase.facts.push(Fact::Role(Role::Edge)),
            Term::Word(Meaning::TestNumber) => phrase.facts.push(Fact::Role(Role::TestNumber)),
            Term::Word(Meaning::Tier) if lays_out => {}
            Term::Fact(fact) => facts.push(fact.clone()),
            // `the sum of a is m`
            Term::Names(names)
                if (phrase.noun.of_sum || phrase.noun.of_length)
                    && at > 0
                    && terms[at - 1].word() == Some(Meaning::Is) =>
            {
                let other = names[0].clone();
                phrase.noun.properties.push(if phrase.noun.of_sum {
                    Property::Limit('=', other)
                } else {
                    Property::Length(other)
                })
            }
            _ if absorb(&mut phrase.noun, term, rest, lays_out).is_some() => {}
            _ => phrase.strays.push(term.clone()),
        }
    }
    facts.extend(phrase.close(lays_out));
    // Beside `the next n lines`, words with no value only say what the lines are for.
    let has_line =
        |it: &Fact| matches!(it, Fact::Start(Start::FirstLine | Start::Line | Start::Rows(_)));
    if facts.iter().any(has_line) {
        facts.retain(
            |it| !matches!(it, Fact::Noun(noun) if !noun.has_head() && noun.properties.is_empty()),
        );
    }
    facts
}
