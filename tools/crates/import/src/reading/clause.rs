//! The state of one sentence while it is read, and the noun phrase that it is in.
//!
//! Chinese puts what describes a value before its noun and English after it, so both are gathered
//! in a [`Noun`], which takes effect when the next one starts. Where the sentence introduces
//! values it adds them to the layout, and elsewhere it describes those that are there.

use std::ops::Range;

use super::expr::Expr;
use super::formula::{Chain, Cursor};
use super::layout::{Graph, Layout, Part, Trait, Value, ValueKind};
use super::lex::{Lexeme, Name, Token};
use super::merge::set_length;
use super::phrases::Meaning;
use super::series::series;
use super::terms::Term;

/// A relation between values, which is looked at once all of them are known.
#[derive(Clone, Debug)]
pub(super) struct Claim {
    pub chain: Chain,
    /// The values that its names mean before any others.
    pub near: Range<usize>,
    pub sentence: usize,
}

/// What the sentences so far have said.
#[derive(Clone, Default)]
pub(super) struct Facts {
    pub layout: Layout,
    pub claims: Vec<Claim>,
    /// With the sentence, if it was a promise and not a mention.
    pub graph: Vec<(Graph, Option<usize>)>,
    pub sentences: Vec<String>,
    pub unread: Vec<usize>,
    pub assumptions: Vec<String>,
    pub terms: Vec<Term>,
    /// What a gloss may have promised of a list, with the sentence.
    pub hints: Vec<(Trait, usize)>,
}

#[derive(Default)]
pub(super) struct Noun {
    pub value: Value,
    pub names: Vec<Expr>,
    pub count: Option<Expr>,
    pub is_array: bool,
    /// The columns of a matrix.
    pub width: Option<Expr>,
    pub of_elements: bool,
    pub of_length: bool,
    pub of_sum: bool,
    pub is_absolute: bool,
    pub has_same_length: bool,
    /// A relation, its other side, and whether it is about the length.
    pub limits: Vec<(char, Expr, bool)>,
}

pub(super) struct Clause<'a> {
    pub facts: &'a mut Facts,
    pub cursor: Cursor<'a>,
    pub noun: Noun,
    /// The sentence is in the input section.
    pub in_input: bool,
    pub introduces: bool,
    /// It makes a promise, so nothing in it is a mere gloss.
    pub promises: bool,
    pub understood: bool,
    pub counts_cases: bool,
    /// The first value that this sentence, or its last form, introduced.
    pub first_value: usize,
    /// The values last spoken of.
    pub subjects: Vec<usize>,
    /// The form of a row that the sentence is about.
    pub form: Option<Range<usize>>,
    pub chains: Vec<Chain>,
}

impl Noun {
    pub(super) fn has_head(&self) -> bool {
        self.value.kind != ValueKind::Unstated || self.is_array || !self.names.is_empty()
    }

    pub(super) fn says_something(&self) -> bool {
        let value = &self.value;
        !self.limits.is_empty()
            || !value.traits.is_empty()
            || !value.options.is_empty()
            || !value.alphabet.is_empty()
            || !value.once.is_empty()
            || value.some.is_some()
            || value.length.is_some()
            || value.least.is_some()
    }
}

impl Clause<'_> {
    pub(super) fn own_values(&self) -> Range<usize> {
        self.first_value..self.facts.layout.values.len()
    }

    /// Lets the noun phrase take effect.
    pub(super) fn close_noun(&mut self) {
        let mut noun = std::mem::take(&mut self.noun);
        let mut seen = Vec::new();
        noun.names.retain(|name| !seen.contains(name) && (seen.push(name.clone()), true).1);
        let layout = &self.facts.layout;
        let is_known = |name: &Expr| name.name().is_some_and(|name| layout.has_exactly(name));
        let are_known = !noun.names.is_empty() && noun.names.iter().all(is_known);
        let is_new = noun.count.is_some()
            || noun.value.kind != ValueKind::Unstated
            || noun.is_array
            || !are_known;
        let found = match self.introduces && noun.has_head() && is_new && !noun.of_sum {
            true => self.introduce(&mut noun),
            false if noun.says_something() || noun.has_head() => self.describe(&mut noun),
            false => return,
        };
        let Some(found) = found else {
            self.understood = false;
            return;
        };
        for (relation, bound, of_length) in noun.limits {
            let each = |subject: &Expr| {
                let subject = if of_length {
                    Expr::Call("len", vec![subject.clone()])
                } else if noun.is_absolute {
                    Expr::Call("abs", vec![subject.clone()])
                } else {
                    subject.clone()
                };
                if noun.of_sum { Expr::Call("sum", vec![subject]) } else { subject }
            };
            let subjects = found.iter().map(each);
            self.chains.push(match relation {
                '%' => Chain::of(
                    subjects.map(|it| it.with('%', bound.clone())).collect(),
                    '=',
                    Expr::Number(0),
                ),
                _ => Chain::of(subjects.collect(), relation, bound),
            });
        }
    }

    fn introduce(&mut self, noun: &mut Noun) -> Option<Vec<Expr>> {
        let mut value = noun.value.clone();
        let mut count = noun.count.clone();
        // `3 或 4 个整数` leaves it to the forms of the rows.
        if count == Some(Expr::named("")) && noun.names.is_empty() {
            return self
                .facts
                .layout
                .open_rows()
                .filter(|rows| rows.is_empty())
                .map(|_| Vec::new());
        }
        if value.kind == ValueKind::Integer
            && noun.limits.iter().any(|&(.., of_length)| of_length)
            && !noun.is_array
        {
            value.kind = ValueKind::Digits;
        }
        let is_sequence = noun.is_array
            || (value.traits.contains(&Trait::Permutation)
                && count.as_ref().is_none_or(|it| *it == Expr::Number(1)));
        if is_sequence && let Some(length) = value.length.take() {
            count = Some(length);
        }
        if let Some(width) = noun.width.take() {
            self.facts
                .layout
                .start(Part::Rows(super::layout::Rows::new(self.facts.layout.resolved(&count?)?)));
            count = Some(width);
        }
        let series = series(&noun.names);
        let mut names: Vec<Name> = match (&series, &noun.names[..]) {
            (Some((name, ..)), _) => vec![name.clone()],
            (_, [Expr::Call("", pair)]) => {
                pair.iter().map(|it| it.name().cloned()).collect::<Option<_>>()?
            }
            _ => noun.names.iter().map(|it| it.name().cloned()).collect::<Option<_>>()?,
        };
        if let Some((_, first, length)) = series.clone() {
            value.first = first;
            match value.kind {
                ValueKind::Text
                    if value.length.is_some()
                        && count.as_ref().is_none_or(|it| it.constant() == Some(1)) => {}
                _ => count = Some(count.filter(|it| it.constant() != Some(1)).or(length)?),
            }
        }
        let layout = &mut self.facts.layout;
        let few = count.as_ref().map_or(Some(names.len().max(1) as i128), Expr::constant);
        // `1-5 digits` reads as a subtraction.
        if few.is_some_and(i128::is_negative) {
            return None;
        }
        let few = few.filter(|&few| {
            few == 1 && !is_sequence
                || !is_sequence
                    && series.is_none()
                    && (names.len() > 1
                        || few <= 4 && value.kind != ValueKind::Char && names.is_empty())
        });
        if few.is_none() {
            value.count = Some(layout.resolved(&count?)?);
            names.truncate(if names.len() > 1 { return None } else { 1 });
        } else if few.is_some_and(|few| !names.is_empty() && few != names.len() as i128) {
            // `two integers n — the size, and k`
            let joins = |two: &[Lexeme]| {
                matches!(
                    (&two[0].token, &two[1].token),
                    (Token::Word(Meaning::And), Token::Name(_))
                )
            };
            self.understood &= few > Some(names.len() as i128)
                && self.cursor.lexemes[self.cursor.at..].windows(2).any(joins);
        }
        let length = value.length.take();
        let are_apart = few.is_some_and(|few| few > 1) && value.traits == [Trait::Distinct];
        value.traits.retain(|_| !are_apart);
        let start = layout.values.len();
        for at in 0..if names.is_empty() { few.unwrap_or(1) as usize } else { names.len() } {
            let id = layout.add(value.clone(), names.get(at));
            length.iter().for_each(|length| set_length(layout, id, length));
            if noun.has_same_length && (at > 0 || few == Some(1)) {
                let earlier = layout.values[..id].iter().rposition(Value::is_text)?;
                layout.values[id].length = Some(Expr::Call("len", vec![Expr::Value(earlier)]));
            }
        }
        self.subjects = (start..layout.values.len()).collect();
        if are_apart {
            self.set_apart(&self.subjects.clone());
        }
        Some(self.subjects.iter().map(|&id| Expr::Value(id)).collect())
    }

    /// Marks the value that counts the cases, among those given.
    pub(super) fn mark_cases(&mut self, among: Range<usize>) {
        let layout = &mut self.facts.layout;
        let is_early = layout.values.len() <= 4
            && layout.values[..among.start].iter().all(|it| !it.is_repeated());
        let scalars: Vec<_> = among.filter(|&id| !layout.values[id].is_repeated()).collect();
        let by_name = scalars.iter().find(|&&id| layout.values[id].base.eq_ignore_ascii_case("t"));
        if layout.cases.is_none() && is_early {
            layout.cases = by_name.or(scalars.last()).copied();
        }
    }

    /// Ends what the sentence says of the values that it has introduced so far.
    pub(super) fn close_values(&mut self) {
        self.close_noun();
        if std::mem::take(&mut self.counts_cases) {
            self.mark_cases(self.own_values());
        }
        let near = self.form.clone().unwrap_or(self.own_values());
        let sentence = self.facts.sentences.len() - 1;
        let claims =
            self.chains.drain(..).map(|chain| Claim { chain, near: near.clone(), sentence });
        self.facts.claims.extend(claims);
    }
}
