//! Finds what the rest of a statement says of the input: in the story, the notes and the output.
//!
//! There a sentence counts only if it is marked as a promise or as the range of all tests, since
//! the others speak of the task and not of its input.

use super::clause::Facts;
use super::expr::Expr;
use super::formula::{Chain, Cursor};
use super::layout::{Graph, Trait, ValueKind};
use super::lex::{self, Lexeme, Token};
use super::phrases::Meaning;
use super::{forms, grammar};

/// From one of these on, a sentence speaks of the task and not of what is given.
const TASK_WORDS: &str = "求,问,判断,输出,是否,使得,可以,每次,希望,想,需要,选择,构造,例如,注:,定义,example,ind ,etermine,whether,rint, can ,want,choose";

/// What the story mentions in passing.
#[derive(Default)]
pub(super) struct Mentions {
    pub bounds: Vec<Chain>,
    pub alphabets: Vec<String>,
    /// Said of something that is given, with the sentence.
    pub traits: Vec<(Option<Trait>, String)>,
}

fn has(lexemes: &[Lexeme], meaning: Meaning) -> bool {
    lexemes.iter().any(|it| it.token == Token::Word(meaning))
}

/// Whether the sentence is nothing but bounds on the input's values.
fn is_bounds(facts: &Facts, lexemes: &[Lexeme]) -> bool {
    let Some(chains) = Cursor::new(lexemes).chains() else { return false };
    let ends = chains[0].groups.last().into_iter().flatten();
    let has_number = chains[0].groups[0].iter().chain(ends).any(|it| it.constant().is_some());
    let mut names = chains[0].groups.iter().flatten().flat_map(Expr::leaves).filter_map(Expr::name);
    let is_known = names.any(|name| !facts.layout.called(name).is_empty());
    let is_prose = lexemes
        .iter()
        .any(|it| matches!(it.token, Token::Unknown | Token::Word(Meaning::Other | Meaning::If)));
    chains[0].is_bound() && has_number && is_known && !is_prose
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Constraints,
    Story,
    Notes,
    /// A story or notes beside a format block, whose list of constraints is whole.
    Background,
}

pub(super) fn read(facts: &mut Facts, text: &str, place: Place, mentions: &mut Mentions) {
    let is_headed = place == Place::Constraints;
    let (mut in_range, mut in_tier) = (is_headed, false);
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let is_item = line.starts_with(['-', '*', '•', '+'])
            || line.starts_with(|c: char| c.is_ascii_digit() || c == '$');
        let is_table = line.matches('|').count() > 2
            && (line.starts_with('|') && line.ends_with('|') && !line.contains('≤')
                || line.contains(" | ")
                || line.contains("$|$")
                || line.contains("分值|"));
        let is_title = line.starts_with(['#', '【']) && line.chars().count() < 24;
        in_tier &= is_item;
        in_range = is_headed && !is_title || in_range && !is_title && is_item;
        if line.contains(" & ")
            || line.contains("{array}")
            || line.contains("arraystretch")
            || is_table
            || line.starts_with("```")
            || line.contains('\t')
        {
            continue;
        }
        let mut line_is_range = false;
        for sentence in lex::sentences(line).iter().flat_map(|it| tiers(it)) {
            let lexemes = lex::lex(sentence, false);
            let is_range = has(&lexemes, Meaning::Range);
            // Bounds for all tests may go on to speak of some.
            let head = lexemes.split(|it| it.token == Token::Sign('≤')).next().unwrap_or_default();
            in_tier = (in_tier && !is_range)
                || has(if is_range { head } else { &lexemes }, Meaning::Tier);
            line_is_range |= is_range;
            let promise = ["保证", "uarantee"].iter().any(|word| sentence.contains(word))
                && has(&lexemes, Meaning::Promise);
            if in_tier {
                continue;
            } else if place == Place::Background {
                mention(facts, sentence, &lexemes, mentions);
                mentions.traits.clear();
            } else if in_range
                || line_is_range
                || promise
                || (place == Place::Notes && is_bounds(facts, &lexemes))
            {
                grammar::read(facts, from_promise(sentence, in_range || is_range), false);
            } else {
                mention(facts, sentence, &lexemes, mentions);
            }
        }
        in_range |= line_is_range && !line.ends_with(['。', '.']);
    }
}

/// Parts `对于 30% 的数据…；对于 100% 的数据…`.
fn tiers(sentence: &str) -> Vec<&str> {
    let starts = sentence.match_indices("对于").map(|(at, _)| at);
    let starts = starts.filter(|&at| {
        at > 0
            && sentence[at..].chars().take(16).any(|c| "%所全".contains(c))
            && sentence[..at].contains('%')
    });
    let cuts: Vec<_> = [0].into_iter().chain(starts).chain([sentence.len()]).collect();
    cuts.windows(2).map(|two| &sentence[two[0]..two[1]]).collect()
}

/// A sentence of the story from where it starts to speak of the input.
fn from_promise(sentence: &str, is_whole: bool) -> &str {
    let start = ["数据范围", "保证"]
        .iter()
        .find_map(|word| sentence.find(word).filter(|_| !is_whole || *word == "数据范围"));
    &sentence[start.unwrap_or(0)..]
}

fn mention(facts: &mut Facts, sentence: &str, lexemes: &[Lexeme], mentions: &mut Mentions) {
    let gives = has(lexemes, Meaning::Given)
        || ["给定", "给出", "给你", "有一", "有个"].iter().any(|it| sentence.contains(it));
    let is_of_graph = ["图", "graph"].iter().any(|it| sentence.contains(it));
    let is_asked = TASK_WORDS.split(',').filter_map(|it| sentence.find(it)).min();
    let given = lex::lex(&sentence[..is_asked.unwrap_or(sentence.len())], false);
    let mut cursor = Cursor::new(lexemes);
    let mut alphabet = String::new();
    while let Some(token) = cursor.peek(0) {
        if let Some(chains) = cursor.chains() {
            mentions.bounds.extend(chains.into_iter().filter(|it| {
                it.is_bound() && it.groups.iter().flatten().any(|it| it.constant().is_some())
            }));
            continue;
        }
        cursor.at += 1;
        let is_given = gives && cursor.at <= given.len();
        match token {
            Token::Word(Meaning::Graph(Graph::Tree)) => facts.graph.push((Graph::Tree, None)),
            Token::Word(Meaning::Graph(Graph::Connected)) if !(is_given && is_of_graph) => {}
            Token::Word(Meaning::Graph(said))
                if is_given
                    || matches!(said, Graph::NoLoops | Graph::NoMulti)
                        && !sentence.contains("imple") =>
            {
                facts.graph.push((*said, None))
            }
            Token::Word(Meaning::Trait(said)) if is_given => {
                mentions.traits.push((Some(*said), sentence.into()))
            }
            Token::Word(Meaning::Alarm) if is_given => {
                mentions.traits.push((None, sentence.into()))
            }
            Token::Word(Meaning::Alphabet(class)) if *class != " " => alphabet += class,
            Token::Quoted(text) if text.chars().count() == 1 => {
                alphabet += &text.replace('-', "\0")
            }
            _ => {}
        }
    }
    let is_of_text = [Meaning::MadeOf, Meaning::Noun(ValueKind::Text), Meaning::Letters]
        .iter()
        .any(|&it| has(lexemes, it));
    if alphabet.len() > 1 && is_of_text && (gives || has(lexemes, Meaning::MadeOf)) {
        mentions.alphabets.push(alphabet);
    }
}

/// Takes the forms of the last rows from the story, where the input section only points to them.
pub(super) fn read_forms(facts: &mut Facts, story: &str) {
    let layout = &mut facts.layout;
    let Some(fields) = layout
        .open_rows()
        .filter(|rows| rows.forms[0].tag.is_none())
        .map(|rows| rows.fields().to_vec())
    else {
        return;
    };
    if !fields.iter().all(|&id| layout.values[id].base.is_empty() && !layout.values[id].is_text()) {
        return;
    }
    let starts = story.lines().filter_map(|line| lex::sentences(line).into_iter().next());
    let heads = starts.filter_map(|sentence| {
        Some((forms::head(&mut Cursor::new(&lex::lex(&sentence, false)))?.1.len(), sentence))
    });
    let heads: Vec<_> = heads.collect();
    if heads.len() > 1 && heads.iter().any(|&(names, _)| names > 0) {
        heads.iter().for_each(|(_, sentence)| grammar::read(facts, sentence, true));
    }
}

/// Whether a line of the input section starts the ranges of the tests.
pub(super) fn starts_tiers(line: &str) -> bool {
    let lexemes = lex::lex(line, false);
    has(&lexemes[..lexemes.len().min(4)], Meaning::Tier) && line.contains('%')
}
