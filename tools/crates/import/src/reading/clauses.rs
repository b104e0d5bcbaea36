//! Cuts the terms of a sentence into clauses, and gives each its force.
//!
//! A sentence of the input section starts by laying out values. It may turn into a gloss or a
//! promise, and come back. What only permits something is dropped first.

use super::expr::Expr;
use super::fact::{Case, Fact, Force, Property, Start};
use super::phrases::Meaning::{self, *};
use super::rules::Term;

pub(crate) struct Clause {
    pub force: Force,
    pub case: Option<Case>,
    pub terms: Vec<Term>,
}

impl Term {
    pub(crate) fn word(&self) -> Option<Meaning> {
        if let Self::Word(word) = self { Some(*word) } else { None }
    }

    pub(crate) fn is_pause(&self) -> bool {
        matches!(self, Self::Sign(',' | ';' | ':'))
    }

    fn is_head(&self) -> bool {
        matches!(self, Self::Word(Noun(_) | Letters | Digits | Array | Matrix))
    }

    pub(crate) fn is_bound(&self) -> bool {
        matches!(self, Self::Chains(chains) if chains.iter().any(|it| it.is_bound()))
    }
}

fn has(terms: &[Term], test: impl Fn(Meaning) -> bool) -> bool {
    terms.iter().filter_map(Term::word).any(test)
}

fn lays_out(term: &Term) -> bool {
    match term {
        Term::Start(start) => !matches!(start, Start::EachQuery | Start::Items(_)),
        _ => matches!(term, Term::Count(_) | Term::Sides(..) | Term::Fact(_) | Term::Form(..)),
    }
}

/// Whether the sentence is about the judging, or follows from the others.
pub(crate) fn is_aside(terms: &[Term]) -> bool {
    let says = |term: &Term| term.is_head() || matches!(term, Term::Property(Property::Trait(_)));
    let is_idle =
        has(terms, |it| it == Remark) || has(terms, |it| it == Aside) && !terms.iter().any(says);
    let matters = |term: &Term| match term {
        Term::Start(start) => matches!(start, Start::FirstLine | Start::Line | Start::Rows(_)),
        Term::Chains(_) => term.is_bound() || !has(terms, |it| it == Remark),
        _ => matches!(term, Term::Fact(_) | Term::Word(Promise | Veto)),
    };
    is_idle && !terms.iter().any(matters)
}

/// The terms without what they only permit, and with one fact for how the cases end.
pub(crate) fn trimmed(terms: &[Term]) -> Vec<Term> {
    let is_mark = |term: &Term| match term {
        Term::Literals(all) => all.iter().all(|it| matches!(&**it, "0" | "-1" | "0 0" | "0 0 0")),
        Term::Case(case) => case.tags == ["0"],
        Term::Chains(all) => all.iter().all(|it| it.relations.iter().all(|&it| it == '=')),
        _ => term.word() == Some(EndOfFile),
    };
    let ends = has(terms, |it| it == Ending)
        && terms.iter().any(is_mark)
        && !has(terms, |it| matches!(it, Gloss | Nth))
        || has(terms, |it| it == EndOfFile);
    let mut kept = Vec::from_iter(ends.then_some(Term::Fact(Fact::Ending)));
    for part in terms.split_inclusive(|it| matches!(it, Term::Sign(',' | ';' | '(' | ')'))) {
        let last = part.last().filter(|it| matches!(it, Term::Sign(_))).cloned();
        let Some(at) = part.iter().position(|it| it.word() == Some(Permit)) else {
            let is_ending = ends && part.iter().any(|it| is_mark(it) || it.word() == Some(Ending));
            kept.extend(if is_ending { Vec::from_iter(last) } else { part.into() });
            continue;
        };
        let (before, after) = (&part[..at], &part[at + 1..]);
        let is_firm = |term: &Term| match term {
            Term::Literals(all) => all.len() > 1,
            _ => {
                term.is_bound()
                    || matches!(term, Term::Fact(_) | Term::Word(Promise | Graph(_) | MadeOf))
            }
        };
        let lists = |term: &Term| matches!(term, Term::Property(Property::Alphabet(_)));
        if after.iter().any(|it| is_firm(it) || lists(it))
            && !has(after, |it| matches!(it, Graph(_)))
        {
            kept.extend(before.iter().chain(after).cloned());
            continue;
        }
        let has_values = (0..at)
            .any(|at| matches!(before[at], Term::Count(_)) && introduces(&before[at..]).is_some());
        if has_values
            || before.iter().any(|it| {
                is_firm(it)
                    || matches!(
                        it,
                        Term::Word(Gloss)
                            | Term::Form(..)
                            | Term::Start(Start::Line | Start::FirstLine | Start::Rows(_))
                    )
            })
        {
            kept.extend(before.iter().cloned());
        }
        // `may have loops but no multiple edges`
        let is_denial = |it: &&Term| {
            use super::phrases::Graph::{NoLoops, NoMulti};
            matches!(it, Term::Word(Graph(NoLoops | NoMulti))) && at + 2 < part.len()
        };
        kept.extend(after.iter().skip(1).filter(is_denial).cloned().chain(last));
    }
    kept
}

/// Whether the terms start with a count and its noun, and whether names follow that.
fn introduces(terms: &[Term]) -> Option<bool> {
    let is_adjective =
        |it: &&Term| matches!(it, Term::Property(_) | Term::Word(MadeOf) | Term::Count(_));
    let mut rest = terms.iter().skip_while(is_adjective).peekable();
    rest.next().filter(|it| matches!(it, Term::Word(Noun(_) | Letters | Digits)))?;
    while rest.next_if(|it| it.is_head()).is_some() {}
    Some(matches!(rest.next(), Some(Term::Names(_))))
}

/// `每个数不超过 9`, `its length is between 1 and 9`, `p is prime`
fn sets_bound(terms: &[Term]) -> bool {
    let is_subject = |it: &&Term| {
        it.is_head()
            || matches!(it, Term::Names(_) | Term::Word(Element | Length | Absolute | Is | Sum))
    };
    let subject = terms.iter().take_while(is_subject).count();
    let ends = |at: usize| terms.get(at).is_none_or(|it| !matches!(it, Term::Unknown(_)));
    match terms.get(subject) {
        Some(Term::Property(Property::Limit(..) | Property::LengthLimit(..))) => ends(subject + 1),
        Some(Term::Property(Property::Trait(_))) => subject > 0 && ends(subject + 1),
        Some(Term::Property(Property::Alphabet(all))) => all.len() > 1 && ends(subject + 1),
        _ => false,
    }
}

/// What the sentence has done so far.
#[derive(Default)]
struct Progress {
    /// It has a line or a count, so it is about the layout.
    lays_out: bool,
    /// It has spoken of a value since the last line or form started.
    has_value: bool,
    has_gloss: bool,
    in_case: bool,
    /// It is among the constraints, or has a word such as `guaranteed`.
    is_strict: bool,
}

/// The force that the term at `at` turns the sentence to, if it does.
fn turn(force: Force, terms: &[Term], at: usize, so_far: &Progress) -> Option<Force> {
    let (term, rest) = (&terms[at], &terms[at + 1..]);
    let before = terms[..at].last();
    let is_apart = before.is_none_or(|it| it.is_pause() || matches!(it, Term::Sign(')' | '(')));
    let is_joined = is_apart || matches!(before, Some(Term::Word(And | Or | Also)));
    let is_open = force == Force::Gloss && !so_far.has_value;
    let goes_on = |it: &Term| matches!(it, Term::Start(_) | Term::Count(_)) || it.is_head();
    Some(match (force, term) {
        (_, Term::Word(Promise | Range)) => Force::Promise,
        // `长度不小于 3 且不超过 9` goes on with the same noun.
        (Force::Layout, Term::Word(Also))
            if matches!(rest.first(), Some(Term::Property(_) | Term::Word(Length))) =>
        {
            return None;
        }
        (Force::Layout, Term::Word(Also)) if so_far.has_value => Force::Promise,
        (Force::Gloss, Term::Word(Also)) if is_apart && !so_far.in_case => Force::Promise,
        (Force::Layout, Term::Word(Sum)) if is_apart && so_far.has_value => Force::Promise,
        (Force::Layout, Term::Form(..) | Term::Case(_)) => Force::Gloss,
        (Force::Layout, Term::Word(Gloss | Nth | If | Otherwise | Aside | Remark)) => Force::Gloss,
        (Force::Layout, _) => {
            let is_prose = match term {
                Term::Word(Is) => {
                    !matches!(rest.first(), Some(Term::Property(_) | Term::Literals(_)))
                        && !rest.first().is_some_and(goes_on)
                }
                Term::Word(Length) => is_apart && rest.first().is_some_and(Term::is_head),
                Term::Word(word) => matches!(
                    word,
                    Cell | Task
                        | Exists
                        | Other
                        | Not
                        | Edge
                        | Query
                        | Parent
                        | Type
                        | Cases
                        | Tier
                ),
                Term::Sign(':' | '-') => !rest.first().is_some_and(goes_on),
                _ => matches!(term, Term::Unknown(_) | Term::Start(Start::Items(_))),
            };
            (is_prose && so_far.lays_out && so_far.has_value).then_some(Force::Gloss)?
        }
        (_, Term::Start(start)) => {
            let resumes = match start {
                Start::Next | Start::SameLine => rest.iter().take(2).any(goes_on),
                Start::EachRow | Start::EachCase => force == Force::Gloss && (is_joined || is_open),
                Start::Items(_) => false,
                Start::EachQuery => force == Force::Gloss && is_apart && !so_far.in_case,
                _ => is_joined || is_open,
            };
            resumes.then_some(Force::Layout)?
        }
        (Force::Gloss, Term::Property(Property::Limit(..)))
            if matches!(before, Some(Term::Sign('('))) =>
        {
            return None;
        }
        (Force::Gloss, _) if is_joined && !so_far.in_case && sets_bound(&terms[at..]) => {
            Force::Promise
        }
        // `n (1≤n≤9) — the size, and h (1≤h≤9)` goes on with another value.
        (Force::Gloss, Term::Names(_)) if is_joined && !is_apart && !so_far.in_case => {
            let is_bounded = matches!(rest, [Term::Sign('('), Term::Chains(_), ..]);
            (is_bounded && so_far.lays_out && terms[..at].iter().any(Term::is_bound))
                .then_some(Force::Layout)?
        }
        (Force::Gloss, Term::Count(_) | Term::Word(Noun(_))) => {
            let is_named = introduces(&terms[at..])?;
            let is_first =
                is_open && !(so_far.in_case && so_far.has_gloss) && (is_named || !term.is_head());
            // `the length of the array a and the string s` only names what comes later.
            let after = rest.iter().find(|it| !it.is_head() && !matches!(it, Term::Names(_)));
            let is_new = !term.is_head()
                || terms[..at].iter().rev().take(2).any(Term::is_pause)
                || matches!(
                    after,
                    Some(Term::Sign('(') | Term::Word(Gloss | MadeOf) | Term::Property(_))
                );
            (is_first || is_joined && is_named && is_new && !so_far.in_case)
                .then_some(Force::Layout)?
        }
        (Force::Promise, Term::Word(Gloss)) if !sets_bound(rest) => {
            let defines = match before {
                Some(Term::Names(names)) => names[0].inside("abs").is_some(),
                _ => matches!(before, Some(Term::Chains(_))),
            };
            (is_apart || defines || !so_far.is_strict).then_some(Force::Gloss)?
        }
        _ => return None,
    })
}

/// `case` is the form that the sentence before it on its line was about.
pub(crate) fn split(terms: &[Term], first: Force, case: Option<Case>) -> Vec<Clause> {
    let mut so_far = Progress {
        in_case: case.is_some(),
        is_strict: first == Force::Promise,
        ..Progress::default()
    };
    let head = terms.split(|it| it.word() == Some(Promise)).next().unwrap_or_default();
    // `a_i is the i-th weight`
    let is_of_item = head.iter().take(3).any(|it| it.word() == Some(Nth))
        && !matches!(head[0], Term::Unknown(_) | Term::Word(Cell));
    let explains = !head.iter().any(lays_out)
        && (so_far.in_case || has(head, |it| matches!(it, Gloss | If | Otherwise)) || is_of_item);
    let is_line = |it: &Term| {
        lays_out(it) && !matches!(it, Term::Start(Start::EachCase) | Term::Count(Expr::Name(_)))
    };
    let force = match first {
        Force::Layout if explains => Force::Gloss,
        Force::Layout
            if has(head, |it| matches!(it, Sum | AtLeastOne)) && !head.iter().any(is_line) =>
        {
            Force::Promise
        }
        _ => first,
    };
    let mut clauses = vec![Clause { force, case, terms: Vec::new() }];
    let mut outside = Vec::new();
    for (at, term) in terms.iter().enumerate() {
        let Some(Clause { force, case, terms: own }) = clauses.last_mut() else { break };
        let turned = match term {
            Term::Sign(')') => outside.pop(),
            _ if first == Force::Story => None,
            _ => turn(*force, terms, at, &so_far).filter(|&it| it != Force::Layout || first == it),
        };
        let next = turned.unwrap_or(*force);
        let is_apart =
            terms[..at].last().is_none_or(|it| !matches!(it, Term::Unknown(_) | Term::Names(_)));
        let new_case = match term {
            Term::Form(tag, _) if is_apart || next != Force::Gloss => {
                Some(Some(Case { name: None, tags: vec![tag.clone()] }))
            }
            Term::Case(case) if is_apart || next != Force::Gloss => Some(Some(case.clone())),
            Term::Word(Otherwise) if case.is_some() => {
                Some(Some(Case { name: None, tags: Vec::new() }))
            }
            Term::Start(Start::Rows(_) | Start::EachCase) if next == Force::Layout => Some(None),
            _ => None,
        };
        match new_case {
            // `1≤x≤n for queries of type 1`
            Some(new) if next == Force::Promise && *force == next => {
                let is_mark = |it: &Term| it.is_pause() || it.word() == Some(Also);
                let terms = own.split_off(own.iter().rposition(is_mark).map_or(0, |at| at + 1));
                clauses.push(Clause { force: next, case: new, terms });
            }
            Some(new) if new != *case || matches!(term, Term::Form(..)) => {
                (so_far.in_case, so_far.has_value, so_far.has_gloss) =
                    (new.is_some(), false, false);
                clauses.push(Clause { force: next, case: new, terms: Vec::new() });
            }
            _ if next != *force => {
                let case = case.clone();
                clauses.push(Clause { force: next, case, terms: Vec::new() });
            }
            _ => {}
        }
        match term {
            Term::Sign('(') => outside.push(next),
            Term::Form(..) => so_far.has_value = true,
            Term::Word(Promise | Range) => so_far.is_strict = true,
            Term::Word(Gloss) => so_far.has_gloss = true,
            _ if next != Force::Layout => {}
            Term::Start(Start::EachCase | Start::EachQuery | Start::Items(_)) => {}
            Term::Start(_) | Term::Count(_) => so_far.has_value = false,
            _ => so_far.has_value |= term.is_head() || matches!(term, Term::Names(_)),
        }
        so_far.lays_out |=
            lays_out(term) || term.is_head() && at < 2 && introduces(terms) == Some(true);
        clauses.last_mut().into_iter().for_each(|it| it.terms.push(term.clone()));
    }
    clauses
}
