//! Goes through the sections of a statement, and gathers the facts of each sentence that counts.
//!
//! Outside the input section and the constraints, a sentence binds the input only if it is marked
//! as a promise or as the range of all tests. What is said of some tests only is left out.

use super::fact::{Case, Fact, Facts, Force, Property, Stated};
use super::lex::{self, Lexeme, Token};
use super::phrases::{Graph, Meaning, Trait};
use super::rules::{self, Term};
use super::{clauses, format, formula, gloss, nouns};

/// Far more than any real input section has.
const MAX_SENTENCES: usize = 120;
const MAX_FACTS: usize = 2000;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Place {
    Constraints,
    /// A list of constraints beside a format block. Each of its sentences is a promise.
    Formal,
    Story,
    Notes,
    /// A story or notes beside a formal list of constraints, which is whole.
    Background,
}

fn has(lexemes: &[Lexeme], meaning: Meaning) -> bool {
    lexemes.iter().any(|it| it.token == Token::Word(meaning))
}

impl Facts {
    fn add(
        &mut self,
        sentence: &str,
        facts: impl IntoIterator<Item = (Fact, Force, Option<Case>)>,
    ) {
        let at = self.sentences.len();
        self.sentences.push(sentence.replace('$', ""));
        let stated = |(fact, force, case)| Stated { fact, force, sentence: at, case };
        self.stated.extend(facts.into_iter().map(stated));
    }

    pub(crate) fn add_unknown(&mut self, sentence: &str) {
        self.add(sentence, [(Fact::Unknown, Force::Promise, None)]);
    }

    pub(crate) fn is_within_limits(&self) -> bool {
        self.stated.len() <= MAX_FACTS
    }

    /// `case` is the form of a row that its line has come to.
    fn read(&mut self, sentence: &str, lexemes: &[Lexeme], first: Force, case: &mut Option<Case>) {
        if lexemes.len() >= lex::MAX_LEXEMES {
            return self.add_unknown(sentence);
        }
        let terms = clauses::trimmed(&rules::terms(lexemes));
        if clauses::is_aside(&terms) {
            return;
        }
        let (mut found, was_in_case) = (Vec::new(), case.is_some());
        for clause in clauses::split(&terms, first, case.clone()) {
            let facts = match clause.force {
                Force::Gloss | Force::Story => {
                    gloss::facts(&clause.terms, clause.force, clause.case.is_some())
                }
                _ => nouns::facts(&clause.terms, clause.force),
            };
            found.extend(facts.into_iter().map(|fact| (fact, clause.force, clause.case.clone())));
            *case = clause.case;
        }
        // What follows on the line is about this form only if the form has values.
        let has_values = |(fact, force, case): &(Fact, Force, Option<Case>)| match fact {
            Fact::Form(_, names) => !names.is_empty(),
            _ => case.is_some() && matches!(force, Force::Layout | Force::Promise),
        };
        if !was_in_case && !found.iter().any(has_values) {
            *case = None;
        }
        self.add(sentence, found);
    }

    /// Keeps what a sentence of the story says before it turns to the task.
    fn skim(&mut self, sentence: &str, lexemes: &[Lexeme], place: Place, case: &mut Option<Case>) {
        let given =
            lexemes.split(|it| it.token == Token::Word(Meaning::Task)).next().unwrap_or_default();
        let says = |words: &[&str]| words.iter().any(|it| sentence.contains(it));
        let is_distinct = says(&["互不相同", "两两不同", "各不相同", "distinct"])
            && !says(&["排列", "ermutation"]);
        let gives =
            place == Place::Story && (has(given, Meaning::Given) || says(&GIVING) || is_distinct);
        let traits =
            gloss::facts(&rules::terms(if gives { given } else { &[] }), Force::Story, false);
        // `different` is more often said of something that the task does.
        let is_firm = is_distinct || FIRMLY_DISTINCT.split(", ").any(|it| sentence.contains(it));
        let is_of_given = |fact: &Fact| match fact {
            Fact::Hint(Property::Trait(Trait::Distinct)) => is_firm,
            _ => matches!(fact, Fact::Graph(_) | Fact::Warning | Fact::Hint(_)),
        };
        let start = self.stated.len();
        self.read(sentence, lexemes, Force::Story, case);
        let holds_anywhere = |it: &Stated| match &it.fact {
            Fact::Graph(Graph::NoLoops | Graph::NoMulti) => !sentence.contains("imple"),
            Fact::Graph(graph) => *graph != Graph::Free,
            Fact::Hint(said) => matches!(said, Property::Alphabet(_)),
            Fact::Warning | Fact::Ending | Fact::MaxCases(_) => false,
            Fact::Unknown => place != Place::Background,
            Fact::ManyCases => place == Place::Story || !sentence.is_ascii(),
            Fact::Form(..) | Fact::Legend(..) => place != Place::Notes,
            _ => true,
        };
        let own = self.stated.split_off(start);
        self.stated.extend(own.into_iter().filter(holds_anywhere));
        self.add(
            sentence,
            traits.into_iter().filter(is_of_given).map(|it| (it, Force::Story, None)),
        );
    }

    pub(crate) fn read_input(&mut self, input: &str) -> Option<()> {
        let lines = input
            .lines()
            .map(|line| line.trim_start_matches(['>', ' ']).trim_end_matches("```").trim_end());
        let lines: Vec<_> =
            lines.filter(|line| !line.is_empty() && !line.starts_with("```")).collect();
        // Luogu's translations make a list of the format block.
        let listed = lines.iter().filter(|it| it.strip_prefix("- ").is_some_and(format::is_format));
        let is_listed = listed.count() > 2;
        let unlisted =
            lines.iter().map(|it| it.strip_prefix("- ").filter(|_| is_listed).unwrap_or(it));
        let lines: Vec<_> = unlisted.collect();
        let mut at = 0;
        while let Some(line) = lines.get(at) {
            let block = lines[at..].iter().take_while(|line| format::is_format(line)).count();
            let lexemes = lex::lex(line, false);
            if block > 0 {
                let block = &lines[at..at + block.min(MAX_SENTENCES)];
                let facts = format::read(block).unwrap_or(vec![Fact::Unknown]);
                self.add(&block.join(" / "), facts.into_iter().map(|it| (it, Force::Format, None)));
            } else if has(&lexemes[..lexemes.len().min(4)], Meaning::Tier) && line.contains('%') {
                self.read_prose(&lines[at..].join("\n"), Place::Constraints);
                break;
            } else {
                let mut case = None;
                for sentence in lex::sentences(line).iter().take(MAX_SENTENCES) {
                    self.read(sentence, &lex::lex(sentence, false), Force::Layout, &mut case);
                }
            }
            at += block.max(1);
            (self.sentences.len() <= MAX_SENTENCES).then_some(())?;
        }
        Some(())
    }

    pub(crate) fn read_prose(&mut self, text: &str, place: Place) {
        let is_headed = matches!(place, Place::Constraints | Place::Formal);
        let (mut in_range, mut in_tier, mut case) = (is_headed, false, None);
        let (mut table, mut tiers_seen, mut in_code) = (Vec::new(), Vec::new(), false);
        for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
            let is_item = line.starts_with(|c: char| c.is_ascii_digit() || "-*•+$".contains(c));
            let is_title = line.starts_with(['#', '【']) && line.chars().count() < 24;
            in_tier &= is_item;
            in_range = !is_title && (is_headed || in_range && is_item);
            in_code = line
                .strip_prefix("```")
                .map_or(in_code, |it| it.starts_with(['c', 'C', 'p']) && !it.starts_with("plain"));
            if in_code || line.starts_with("```") {
                continue;
            } else if is_table(line) || !self.is_within_limits() {
                table.push(line);
                continue;
            }
            let mut line_is_range = false;
            for sentence in lex::sentences(line).iter().flat_map(|it| tiers(it)) {
                let lexemes = lex::lex(sentence, false);
                let is_range = has(&lexemes, Meaning::Range);
                // Bounds for all tests may go on to speak of some.
                let head =
                    lexemes.split(|it| it.token == Token::Sign('≤')).next().unwrap_or_default();
                in_tier = in_tier && !is_range
                    || has(if is_range { head } else { &lexemes }, Meaning::Tier);
                in_tier |= !is_range
                    && (sentence.contains("ubtask")
                        || matches!(sentence.as_bytes(), [b'A'..=b'E', b':', ..]));
                line_is_range |= is_range;
                let marks = |it: &Lexeme| {
                    matches!(it.token, Token::Word(Meaning::Promise | Meaning::Range))
                };
                let mark = lexemes.iter().position(marks).filter(|_| place != Place::Background);
                let mark = mark.filter(|_| {
                    is_range || ["保证", "uarant"].iter().any(|it| sentence.contains(it))
                });
                if in_tier {
                    tiers_seen.push(sentence.to_owned());
                } else if place == Place::Formal || (in_range || line_is_range) && binds(&lexemes) {
                    let from = mark.filter(|_| is_range && !is_headed).unwrap_or(0);
                    self.read(sentence, &lexemes[from..], Force::Promise, &mut case);
                } else if let Some(mark) = mark.filter(|&at| binds(&lexemes[at..])) {
                    let end = promise_end(&lexemes, mark);
                    self.skim(
                        sentence,
                        &[&lexemes[..mark], &lexemes[end..]].concat(),
                        place,
                        &mut case,
                    );
                    self.read(sentence, &lexemes[mark..end], Force::Promise, &mut case);
                    line_is_range |= place == Place::Notes && sentence.contains('≤');
                } else if place == Place::Notes && is_bounds(&lexemes) {
                    self.read(sentence, &lexemes, Force::Promise, &mut case);
                } else {
                    self.skim(sentence, &lexemes, place, &mut case);
                }
            }
            case = case.filter(|_| line.ends_with(':') && is_headed);
            in_range |= line_is_range && !line.ends_with(['。', '.']);
        }
        for bounds in largest_row(&table).iter().chain(tiers_seen.iter().rev().take(3)) {
            let facts = gloss::facts(&rules::terms(&lex::lex(bounds, false)), Force::Story, false);
            let facts = facts.into_iter().filter(|it| matches!(it, Fact::Relation(_)));
            self.add(bounds, facts.map(|it| (it, Force::Tier, None)));
        }
    }
}

/// Words that, in the story, mark a sentence about the input.
const GIVING: [&str; 6] = ["给定", "给出", "给你", "有一", "有个", " has a"];
const FIRMLY_DISTINCT: &str = "different integers, different numbers, different points, \
    different cells, unique, 不同的数, 不同的整数, 不同的正整数, 不同的点, 不相同, 不重复";

/// Where a promise ends: with the bracket that it stands in, unless another promise follows.
fn promise_end(lexemes: &[Lexeme], start: usize) -> usize {
    let count =
        |sign, end| lexemes[start..end].iter().filter(|it| it.token == Token::Sign(sign)).count();
    let is_open = start > 0 && lexemes[start - 1].token == Token::Sign('(');
    let end = (start..lexemes.len()).find(|&at| is_open && count(')', at + 1) > count('(', at));
    end.filter(|&at| !has(&lexemes[at..], Meaning::Promise)).unwrap_or(lexemes.len())
}

/// Whether a sentence among the constraints has a relation or a promise.
fn binds(lexemes: &[Lexeme]) -> bool {
    use Meaning::*;
    lexemes.iter().any(|it| match &it.token {
        Token::Sign(sign) => "≤<≥>≠=∈".contains(*sign),
        Token::Word(
            Promise | Trait(_) | Graph(_) | Alarm | Caution | Veto | Exists | Once | AtLeastOne,
        ) => true,
        Token::Word(
            Compare(_) | Between | Within | Least(_) | Alphabet(_) | MadeOf | Multiple | Decimals,
        ) => true,
        // A list of constraints in English has nothing else.
        Token::Unknown(word) => word.is_ascii(),
        token => matches!(token, Token::Word(Noun(_) | Length | SameLength)),
    })
}

/// Whether the sentence is nothing but bounds, one of them too large for a sample's explanation.
fn is_bounds(lexemes: &[Lexeme]) -> bool {
    let terms = rules::terms(lexemes);
    let is_large = |it: &super::expr::Expr| it.hull(&[]).0 >= 10.0;
    let starts = matches!(terms.first(), Some(Term::Chains(all)) if all[0].is_bound()
        && all[0].names().next().is_some()
        && all.iter().flat_map(|it| it.groups.iter().flatten()).any(is_large));
    starts
        && !terms
            .iter()
            .any(|it| matches!(it, Term::Unknown(_) | Term::Word(Meaning::Other | Meaning::If)))
}

/// The bounds in the largest row of a table of subtasks, whose heads are such as `n≤`.
fn largest_row(table: &[&str]) -> Vec<String> {
    let cells = |row: &&str| {
        row.replace('$', "").split('|').map(|it| it.trim().to_owned()).collect::<Vec<_>>()
    };
    let bits = |cell: &String| {
        Some(formula::parse(cell.trim_start_matches(['≤', '=']))?.constant()?.checked_ilog2()?)
            .filter(|&it| it > 6)
    };
    let size = |row: &[String]| row.iter().filter_map(bits).sum::<u32>();
    let (heads, last) = table
        .first()
        .map(cells)
        .zip(table.iter().skip(1).map(cells).max_by_key(|it| size(it)))
        .unwrap_or_default();
    let each = |(head, cell): (&String, &String)| {
        format!(
            "${}≤{}$",
            head.trim_end_matches(['≤', '=', ' ']),
            cell.trim_start_matches(['≤', '='])
        )
    };
    heads.iter().zip(&last).filter(|_| heads.len() == last.len()).map(each).collect()
}

fn is_table(line: &str) -> bool {
    let has_cells = line.starts_with('|')
        && line.ends_with('|')
        && (!line.contains('≤') || line.ends_with(" |"))
        || [" | ", "$|$", "分值|"].iter().any(|it| line.contains(it)) && !line.contains("| ≤");
    line.matches('|').count() > 2 && has_cells
        || [" & ", "{array}", "arraystretch", "hline", "\t"].iter().any(|it| line.contains(it))
}

/// Parts `对于 30% 的数据…；对于 100% 的数据…`.
fn tiers(sentence: &str) -> Vec<&str> {
    let starts = sentence.match_indices("对于").map(|(at, _)| at).filter(|&at| {
        let is_share = |text: &str| text.chars().take(16).any(|c| c == '%');
        let is_all = sentence[at..].chars().take(16).any(|c| "所全".contains(c));
        at > 0 && (is_share(&sentence[at..]) || is_all && sentence[..at].contains('%'))
    });
    let cuts: Vec<_> = [0].into_iter().chain(starts).chain([sentence.len()]).collect();
    cuts.windows(2).map(|two| &sentence[two[0]..two[1]]).collect()
}
