//! Leaves out the sentences and clauses that promise nothing, before the grammar sees them.

use super::formula::Cursor;
use super::layout::{Graph, Layout};
use super::lex::{Lexeme, Token};
use super::phrases::Meaning::{self, *};

fn has(lexemes: &[Lexeme], test: fn(Meaning) -> bool) -> bool {
    Cursor::new(lexemes).words().any(test)
}

fn has_bound(lexemes: &[Lexeme]) -> bool {
    lexemes.iter().any(|it| matches!(it.token, Token::Sign('≤' | '<')))
}

/// Whether the sentence is about the judging, or follows from the others.
pub(super) fn is_aside(lexemes: &[Lexeme]) -> bool {
    let is_idle = has(lexemes, |it| it == Remark)
        || has(lexemes, |it| it == Aside)
            && !has(lexemes, |it| matches!(it, Promise | Noun(_) | Trait(_)));
    is_idle && !has_bound(lexemes) && !has(lexemes, |it| matches!(it, Line | Lines | ManyCases))
}

/// The sentence without what it only permits, and without how the cases end, which the layout gets.
pub(super) fn trimmed(lexemes: Vec<Lexeme>, layout: &mut Layout, in_input: bool) -> Vec<Lexeme> {
    let is_mark = |it: &Lexeme| match &it.token {
        Token::Number(digits) | Token::Quoted(digits) => {
            digits.chars().all(|c| "0 -1".contains(c)) && digits != "1"
        }
        token => *token == Token::Word(Numeral(0)),
    };
    let mut depth = 0;
    let clauses: Vec<_> = lexemes
        .split_inclusive(|it| {
            depth +=
                i32::from(it.token == Token::Sign('(')) - i32::from(it.token == Token::Sign(')'));
            depth <= 0 && matches!(it.token, Token::Sign(',' | ';'))
        })
        .collect();
    let is_ending = |clause: &[Lexeme]| has(clause, |it| it == Ending) && !has_bound(clause);
    let marks_end = |clause: &&[Lexeme]| !has_bound(clause) && clause.iter().any(is_mark);
    let ends = in_input && clauses.iter().any(|it| is_ending(it)) && clauses.iter().any(marks_end);
    layout.has_ending |= ends;
    layout.many_cases |= ends;
    let mut kept = Vec::new();
    for clause in clauses {
        let lays_out = has_bound(clause) || has(clause, |it| matches!(it, Noun(_) | EachCase));
        if ends && has_bound(clause) && has(clause, |it| it == Cases) {
            layout.most_cases = clause.iter().rev().find_map(|it| match &it.token {
                Token::Number(digits) => digits.parse().ok(),
                _ => None,
            });
        } else if !ends || lays_out && !is_ending(clause) && !marks_end(&clause) {
            kept.extend(without_permit(clause));
        }
    }
    kept.retain(|it| it.token != Token::Word(Permit));
    with_plain_strings(kept)
}

/// `线段之间可能重叠` goes whole, and of `n 个整数可能为负` the end.
fn without_permit(clause: &[Lexeme]) -> Vec<Lexeme> {
    let Some(at) = clause.iter().position(|it| it.token == Token::Word(Permit)) else {
        return clause.into();
    };
    let (before, after) = clause.split_at(at);
    let goes_on = |two: &[Lexeme]| match (&two[0].token, &two[1].token) {
        (Token::Word(And), Token::Word(Graph(said))) => {
            matches!(said, Graph::NoLoops | Graph::NoMulti)
        }
        (_, token) => matches!(token, Token::Word(Promise) | Token::Sign(')' | ',' | ';')),
    };
    let (permitted, rest) =
        after.split_at(after.windows(2).position(goes_on).map_or(after.len(), |it| it + 1));
    let lists_values = permitted.iter().any(|it| matches!(it.token, Token::Quoted(_)))
        || before.iter().any(|it| matches!(it.token, Token::Quoted(_) | Token::Number(_)))
        || has(permitted, |it| matches!(it, Alphabet(_) | MadeOf | Or | ManyCases))
        || permitted.len() < 2 && !rest.is_empty() && before.is_empty();
    if has_bound(permitted) || lists_values || has(before, |it| matches!(it, Promise | Gloss)) {
        return clause.into();
    }
    let says_more = has_bound(before)
        || has(before, |it| {
            matches!(it, Line | Lines | Row | Measure | Trait(_) | Graph(_) | Compare(_))
        });
    [if says_more { before } else { &[] }, rest].concat()
}

/// `s=s_1s_2…s_n` is just `s`.
fn with_plain_strings(mut lexemes: Vec<Lexeme>) -> Vec<Lexeme> {
    let mut at = 0;
    while at < lexemes.len() {
        if let Token::Name(first) = lexemes[at].token.clone() {
            let is_item =
                |it: &Lexeme| matches!(&it.token, Token::Name(name) if name.base == first.base);
            let is_inner = |it: &&Lexeme| is_item(it) || matches!(it.token, Token::Sign('…' | '='));
            let run = &lexemes[at..at + lexemes[at..].iter().take_while(is_inner).count()];
            if let [.., one, two, dots, last] = run
                && dots.token == Token::Sign('…')
                && two.glued
                && [one, two, last].into_iter().all(is_item)
            {
                let token = Token::Name(super::lex::Name { subscripts: Vec::new(), ..first });
                lexemes.splice(at..at + run.len(), [Lexeme { token, glued: false }]);
            }
        }
        at += 1;
    }
    lexemes
}
