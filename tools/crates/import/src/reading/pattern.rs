//! Matches the patterns of `rules` against the lexemes of a sentence.
//!
//! A pattern is a row of elements, each with its options between `|`. `Line` is a heading of
//! `phrases.txt`, `Noun:Text` is one with its argument, `',;'` is one of those signs, and a word in
//! lower case is one of [`PARTS`]. An element may end in `?` or `*`, or start with `&` (it must come
//! next), `!` (it must not) or `^` (it must not have come last). Matching never goes back.

use std::mem::discriminant;

use super::expr::Expr;
use super::formula::{Chain, Cursor};
use super::lex::{Name, Token};
use super::literals;
use super::phrases::{self, Meaning};

/// What the elements of a pattern took, by type and in order.
#[derive(Default)]
pub(crate) struct Found {
    pub amounts: Vec<Expr>,
    pub names: Vec<Expr>,
    pub chains: Vec<Chain>,
    pub literals: Vec<String>,
    pub words: Vec<Meaning>,
    pub signs: Vec<char>,
}

type Part = fn(&mut Cursor, &mut Found) -> Option<()>;

fn put<T>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Option<()> {
    let before = list.len();
    list.extend(items);
    (list.len() > before).then_some(())
}

const PARTS: [(&str, Part); 17] = [
    ("amount", |it, found| put(&mut found.amounts, it.amount().filter(|it| *it != Expr::Dots))),
    ("number", |it, found| {
        put(&mut found.amounts, it.amount().filter(|it| it.constant().is_some()))
    }),
    ("factor", |it, found| put(&mut found.amounts, it.power())),
    ("name", |it, found| put(&mut found.names, it.atom().filter(|it| it.name().is_some()))),
    ("names", |it, found| {
        let list = it.list_of(true).filter(|list| *list != [Expr::Dots])?;
        put(&mut found.names, Some(list).filter(|list| list[0].constant().is_none())?)
    }),
    // `1, 2, …, n`
    ("span", |it, found| {
        let list = it.list()?;
        let list = if let [Expr::Call("", inside)] = &list[..] { inside } else { &list };
        (list[0].constant().is_some() && list.contains(&Expr::Dots)).then_some(())?;
        put(&mut found.amounts, [list[0].clone(), list.last()?.clone()])
    }),
    ("chains", |it, found| put(&mut found.chains, it.chains()?)),
    ("bounds", |it, found| {
        let chains = it.take("(").and_then(|_| it.chains())?;
        it.take(")").and_then(|_| put(&mut found.chains, chains))
    }),
    ("quoted", |it, found| put(&mut found.literals, literals::list(it, false))),
    ("literals", |it, found| put(&mut found.literals, literals::list(it, true))),
    ("tags", |it, found| put(&mut found.literals, literals::tags(it))),
    ("alphabet", |it, found| {
        let (alphabet, has_noun) = literals::alphabet(it)?;
        found.words.extend(has_noun.then_some(Meaning::Letters));
        put(&mut found.literals, [alphabet])
    }),
    ("equalities", |it, found| {
        let (name, options) = literals::equalities(it)?;
        found.names.push(name);
        put(&mut found.literals, options)
    }),
    ("head", |it, found| {
        let (tag, names) = literals::head(it)?;
        found.names.extend(names.into_iter().map(Expr::Name));
        put(&mut found.literals, [tag])
    }),
    ("unknown", |it, _| matches!(it.peek(0)?, Token::Unknown(_)).then(|| it.at += 1)),
    ("opening", |it, _| {
        let before = it.lexemes[..it.at].last().map(|it| &it.token);
        let is_mark = |token: &Token| {
            use Meaning::{Gloss, Is, Or, Query, Row};
            matches!(token, Token::Sign(':' | ';') | Token::Word(Or | Is | Row | Query | Gloss))
        };
        before.is_none_or(is_mark).then_some(())
    }),
    ("end", |it, _| it.peek(0).is_none().then_some(())),
];

enum Atom {
    Word(Meaning),
    /// With any argument.
    Heading(Meaning),
    Signs(&'static str),
    Part(Part),
}

struct Element {
    mark: Option<char>,
    options: Vec<Atom>,
}

pub(crate) struct Pattern(Vec<Element>);

impl Atom {
    fn new(text: &'static str) -> Option<Self> {
        if let Some(signs) = text.strip_prefix('\'') {
            return Some(Self::Signs(signs.trim_end_matches('\'')));
        } else if let Some((_, part)) = PARTS.iter().find(|(name, _)| *name == text) {
            return Some(Self::Part(*part));
        }
        let Some((name, argument)) = text.split_once(':') else {
            let arguments = ["0", "Integer", "Odd", "Tree"];
            return arguments.iter().find_map(|it| phrases::meaning(text, it)).map(Self::Heading);
        };
        phrases::meaning(name, argument).map(Self::Word)
    }

    fn take(&self, cursor: &mut Cursor, found: &mut Found) -> Option<()> {
        let word = match self {
            Self::Signs(signs) => return put(&mut found.signs, cursor.take(signs)),
            Self::Part(part) => return cursor.attempt(|it| part(it, found)),
            Self::Word(wanted) => cursor.word(0).filter(|it| it == wanted),
            Self::Heading(like) => {
                cursor.word(0).filter(|it| discriminant(it) == discriminant(like))
            }
        };
        put(&mut found.words, word).map(|()| cursor.at += 1)
    }
}

impl Pattern {
    /// Gives nothing if the text names a heading or a part that does not exist.
    pub(crate) fn new(text: &'static str) -> Option<Self> {
        let element = |text: &'static str| {
            let mark = text.chars().next().filter(|it| "&!^".contains(*it));
            let mark = mark.or(text.chars().next_back().filter(|it| "?*".contains(*it)));
            let options = text.trim_matches(|c| Some(c) == mark).split('|').map(Atom::new);
            Some(Element { mark, options: options.collect::<Option<_>>()? })
        };
        text.split(' ').map(element).collect::<Option<_>>().map(Self)
    }

    pub(crate) fn take(&self, cursor: &mut Cursor) -> Option<Found> {
        let mut found = Found::default();
        for Element { mark, options } in &self.0 {
            let take = |cursor: &mut Cursor, found: &mut Found| {
                options.iter().any(|atom| atom.take(cursor, found).is_some())
            };
            let is_at = |at| take(&mut cursor.moved_to(at), &mut Found::default());
            let holds = match mark {
                Some('&') => is_at(cursor.at),
                Some('!') => !is_at(cursor.at),
                Some('^') => !cursor.at.checked_sub(1).is_some_and(is_at),
                Some('?') => take(cursor, &mut found) | true,
                Some('*') => (0..8).all(|_| take(cursor, &mut found)) | true,
                _ => take(cursor, &mut found),
            };
            holds.then_some(())?;
        }
        Some(found)
    }
}

impl Found {
    pub(crate) fn amount(&self, at: usize) -> Option<Expr> {
        self.amounts.get(at).cloned()
    }

    pub(crate) fn name(&self) -> Option<Name> {
        self.names.first()?.name().cloned()
    }

    /// The comparison that it holds, as a word or as a sign.
    pub(crate) fn relation(&self) -> Option<char> {
        let words = self.words.iter().filter_map(|it| match it {
            Meaning::Compare(relation) => Some(relation),
            _ => None,
        });
        words.chain(&self.signs).copied().find(|it| "≤<≥>".contains(*it))
    }
}
