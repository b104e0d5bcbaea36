//! Reads a sentence from left to right: where lines start, and what the phrases in them say.

use super::clause::{Clause, Facts, Noun};
use super::expr::Expr;
use super::formula::Cursor;
use super::layout::{Graph, Trait};
use super::lex::{self, Token};
use super::phrases::Meaning;
use super::{idle, terms};

/// Adds what the sentence says to the facts, or else adds it to the unread ones.
pub(super) fn read(facts: &mut Facts, sentence: &str, in_input: bool) {
    let reworded = terms::replaced(&facts.terms, sentence).map(|text| (facts.clone(), text));
    let first = facts.layout.values.len();
    if !read_words(facts, sentence, sentence, in_input)
        && let Some((mut other, text)) = reworded
        && read_words(&mut other, sentence, &text, in_input)
    {
        *facts = other;
    }
    if in_input {
        facts.terms.extend(terms::defined(sentence, &facts.layout.values[first..]));
    }
}

/// Says whether the words were understood.
fn read_words(facts: &mut Facts, sentence: &str, words: &str, in_input: bool) -> bool {
    let lexemes = lex::lex(words, false);
    let is_whole = lexemes.len() < lex::MAX_LEXEMES;
    let lexemes = idle::trimmed(lexemes, &mut facts.layout, in_input);
    facts.sentences.push(sentence.into());
    let layout = &facts.layout;
    let before = layout.clone();
    let mut clause = Clause {
        cursor: Cursor::new(&lexemes),
        noun: Noun::default(),
        in_input,
        introduces: in_input && layout.awaits_values(),
        promises: !in_input,
        understood: is_whole,
        counts_cases: false,
        first_value: layout.values.len(),
        subjects: Vec::new(),
        form: None,
        chains: Vec::new(),
        facts,
    };
    if clause.understood && !idle::is_aside(&lexemes) {
        clause.run();
    }
    let understood = clause.understood;
    if !understood {
        facts.unread.push(facts.sentences.len() - 1);
        if matches!(
            lexemes.iter().find(|it| it.token != Token::Unknown).map(|it| &it.token),
            Some(Token::Word(Meaning::Other | Meaning::If))
        ) {
            facts.claims.retain(|claim| claim.sentence + 1 < facts.sentences.len());
        }
        // Half a promise is worse than none.
        if (before.values.len(), before.parts.len())
            == (facts.layout.values.len(), facts.layout.parts.len())
        {
            facts.layout = before;
        }
    }
    understood
}

impl Clause<'_> {
    fn run(&mut self) {
        self.form_head();
        while let Some(token) = self.cursor.peek(0) {
            if self.matrix()
                || self.trailing_condition()
                || self.decimals()
                || self.lines()
                || self.count()
                || self.characters()
                || self.equalities()
                || self.range()
                || self.formula()
            {
                continue;
            }
            self.cursor.at += 1;
            match token {
                Token::Word(meaning) => self.word(*meaning),
                Token::Sign(',' | ';' | ':') => self.pause(token),
                Token::Sign('(') if self.is_remark() => self.gloss(true),
                Token::Sign('-') if self.noun.has_head() => self.explain(),
                Token::Sign(
                    '(' | ')' | '{' | '}' | '⦃' | '⦄' | '.' | '?' | '!' | '*' | '…' | '⋮',
                ) => {}
                Token::Unknown => self.unknown(),
                _ => self.understood = false,
            }
        }
        self.close_values();
    }

    /// Words that are not known can only be a gloss: after a value and its bounds, or on what rows
    /// hold. They may also be the subject of `form a tree`, or what has distinct places.
    fn unknown(&mut self) {
        let rest = &self.cursor.lexemes[self.cursor.at..];
        let more = rest.iter().take_while(|it| it.token == Token::Unknown).count();
        let next = self.cursor.word(more);
        if more < 3 && next == Some(Meaning::Graph(Graph::Tree))
            || more < 6 && next == Some(Meaning::Pairs)
        {
            self.cursor.at += more;
        } else if self.may_explain() {
            self.gloss(false);
        } else {
            self.understood = false;
        }
    }

    fn may_explain(&mut self) -> bool {
        let before = self.cursor.lexemes[..self.cursor.at].iter().rev().nth(1);
        let is_apart = before.is_some_and(|it| matches!(it.token, Token::Sign(',' | ')')));
        let is_of_rows = !self.noun.has_head()
            && self.facts.layout.open_rows().is_some_and(|rows| rows.is_empty());
        self.introduces && !self.promises && ((is_apart && self.noun.has_head()) || is_of_rows)
    }

    /// Whether the bracket that was just opened holds words about a value that was introduced.
    fn is_remark(&self) -> bool {
        let is_prose = matches!(
            self.cursor.peek(0),
            Some(Token::Unknown | Token::Word(Meaning::Other | Meaning::Aside))
        );
        is_prose && !self.promises
    }

    fn pause(&mut self, sign: &Token) {
        let describes_on = matches!(
            self.cursor.word(0),
            Some(
                Meaning::MadeOf
                    | Meaning::Length
                    | Meaning::Promise
                    | Meaning::Alphabet(_)
                    | Meaning::Is
                    | Meaning::Compare(_)
            )
        );
        if !self.introduces && self.noun.says_something() && (self.noun.of_sum || !describes_on) {
            self.close_noun();
        }
        // `n 个字符串, 每个字符串仅由…` speaks of the same ones.
        if self.introduces
            && self.noun.has_head()
            && self.noun.count.is_some()
            && self.starts_remark()
        {
            self.close_noun();
            self.introduces = false;
        }
        if *sign != Token::Sign(',') || !self.noun.has_head() {
            self.form_head();
        }
    }

    fn starts_remark(&self) -> bool {
        use Meaning::*;
        matches!(self.cursor.word(0), Some(Noun(_) | Element))
            && matches!(self.cursor.word(1), Some(Is | MadeOf | Length | Compare(_) | Between))
    }

    /// Starts a gloss, where one may stand.
    pub(super) fn explain(&mut self) {
        // `one line — the integer n`
        if self.introduces
            && !self.noun.has_head()
            && self.facts.layout.awaits_values()
            && matches!(
                self.cursor.word(0),
                Some(Meaning::Noun(_) | Meaning::Ordinal | Meaning::Row)
            )
        {
            return;
        }
        let at = self.cursor.at;
        let is_apart = self.cursor.lexemes[..at]
            .iter()
            .rev()
            .nth(1)
            .is_none_or(|it| matches!(it.token, Token::Sign(',' | ';' | ')')));
        let is_definition = !self.in_input
            && !self.noun.says_something()
            && self.noun.names.iter().any(|it| it.name().is_none());
        self.understood &= !self.promises || is_apart || is_definition;
        self.gloss(false);
    }

    fn word(&mut self, meaning: Meaning) {
        use Meaning::*;
        match meaning {
            // `长度不小于 3 且不超过 9`
            Promise
                if !self.noun.limits.is_empty()
                    && matches!(self.cursor.word(0), Some(Compare(_))) => {}
            // `1≤n≤9 且为奇数`
            Promise
                if !self.in_input && !self.noun.has_head() && self.cursor.word(0) == Some(Is) =>
            {
                let names =
                    self.chains.last().into_iter().flat_map(|it| it.groups.iter().flatten());
                self.noun.names = names.filter(|it| it.name().is_some()).cloned().collect();
                self.understood &= self.noun.names.len() <= 1;
            }
            Promise | Range => {
                // `且` also joins two things that are said of a noun still to come.
                if self.noun.has_head() || !self.introduces {
                    self.close_noun();
                    (self.introduces, self.promises) = (false, true);
                }
                if meaning == Range || !self.noun.says_something() {
                    (self.introduces, self.promises) = (false, true);
                }
            }
            Gloss => self.explain(),
            Aside | Remark if !self.promises => self.gloss(false),
            Other | Length | Element | Parent
                if self.may_explain()
                    && (meaning != Length
                        || !self.noun.value.is_text() && !self.noun.names.is_empty())
                    && (meaning != Element || self.noun.has_head())
                    && !self.cursor.words().any(|it| {
                        matches!(it, Compare(_) | Between | To)
                            || matches!(it, Trait(said) if said != self::Trait::Permutation)
                    }) =>
            {
                self.cursor.at -= 1;
                self.gloss(false);
            }
            Lines
                if self.in_input
                    && !self.cursor.words().any(|it| matches!(it, Noun(_) | Letters)) => {}
            If => self.condition(),
            Cases if self.introduces => self.counts_cases = true,
            ManyCases => self.facts.layout.many_cases = true,
            EachCase
                if self.in_input && !self.promises && !self.cursor.words().any(|it| it == Sum) =>
            {
                self.start_case()
            }
            SameLine if self.in_input => {
                self.close_noun();
                (self.introduces, self.promises) = (true, false);
            }
            Next | Line | Row if self.in_input => self.start_line(meaning),
            Ordinal | Nth => self.gloss(false),
            Several => self.noun.count = Some(Expr::named("")),
            Graph(graph) => {
                let sentence = Some(self.facts.sentences.len() - 1).filter(|_| !self.introduces);
                self.noun.names.clear();
                self.noun.count = None;
                self.facts.graph.push((graph, sentence));
            }
            EachQuery if self.in_input && !self.promises && !self.noun.has_head() => {
                self.start_query()
            }
            Columns | Ending => self.unknown(),
            // `此后 q 次询问`
            Query if self.introduces && self.counts_rows() => {
                let count = self.noun.count.take();
                count.iter().for_each(|count| self.start_rows(count));
            }
            Edge | Query if self.introduces => {
                self.facts
                    .layout
                    .open_rows()
                    .into_iter()
                    .for_each(|rows| rows.are_edges |= meaning == Edge);
                if !self.noun.has_head() {
                    self.noun.count = None;
                }
                self.form_head();
            }
            Type | Query => self.choose_form(),
            AtLeastOne => self.at_least_one(),
            Given | OverAll | Cases | EachCase | Edge | Measure | Next | Row | Filler | First
            | EachQuery | Permit => {}
            Other
                if self.introduces
                    && self.facts.layout.open_rows().is_none()
                    && !self.noun.has_head() =>
            {
                self.named_by_gloss()
            }
            Other | Aside | Remark | Tier | Alarm | Caution | Line | Lines | Parent | To
            | Decimals | Places | SameLine | Numeral(_) => self.understood = false,
            _ => self.describe_noun(meaning),
        }
    }

    fn counts_rows(&self) -> bool {
        let layout = &self.facts.layout;
        let count = self.noun.count.as_ref().and_then(|count| layout.resolved(count));
        !self.noun.has_head() && matches!(count, Some(Expr::Value(id)) if !layout.is_size(id))
    }

    /// `the number of days n`: the words before the name say what it is.
    fn named_by_gloss(&mut self) {
        while matches!(
            self.cursor.peek(0),
            Some(Token::Unknown | Token::Word(Meaning::Query | Meaning::Edge | Meaning::Element))
        ) {
            self.cursor.at += 1;
        }
        self.understood &= matches!(self.cursor.peek(0), Some(Token::Name(_)));
    }

    fn formula(&mut self) -> bool {
        if let Some(chains) = self.cursor.chains() {
            // `a_i=0 表示…`
            if self.cursor.word(0) != Some(Meaning::Gloss)
                || chains.iter().any(|it| it.relations.len() > 1)
            {
                self.chains.extend(chains);
            }
            return true;
        }
        let Some(names) = self.cursor.attempt(|it| it.list().filter(|it| *it != [Expr::Dots]))
        else {
            return false;
        };
        // `{1,2,…,n} 的排列`
        if names[0] == Expr::Number(1)
            && names.contains(&Expr::Dots)
            && self.cursor.words().take(3).any(|it| it == Meaning::Trait(Trait::Permutation))
        {
            return true;
        }
        let noun = &mut self.noun;
        let is_full = noun
            .count
            .as_ref()
            .and_then(Expr::constant)
            .is_some_and(|count| noun.names.len() as i128 >= count && !noun.names.is_empty());
        if (!self.introduces && noun.says_something() && !noun.names.is_empty())
            || (self.introduces && (is_full || noun.names.contains(&Expr::Dots)))
        {
            self.close_noun();
        }
        self.understood &= names.iter().all(|name| name.constant().is_none());
        self.noun.names.extend(names.into_iter().filter(|name| name.constant().is_none()));
        true
    }
}
