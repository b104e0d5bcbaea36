//! Parses what stands for itself: characters, words to choose from, and the tag of a row's form.

use super::expr::Expr;
use super::formula::Cursor;
use super::lex::{self, Name, Token};
use super::phrases::Meaning::*;
use super::phrases::ValueKind;

/// Without quotes, a letter or a number is a literal only where one `is_expected`.
fn literal(cursor: &mut Cursor, is_expected: bool) -> Option<String> {
    cursor.attempt(|it| {
        let minus =
            it.attempt(|it| it.take("-").filter(|_| matches!(it.peek(0), Some(Token::Number(_)))));
        let text = match it.peek(0)? {
            Token::Quoted(text) => {
                it.at += 1;
                return Some(text.clone());
            }
            _ if !is_expected => return None,
            Token::Number(digits) => minus.into_iter().chain(digits.chars()).collect(),
            Token::Name(name) if name.subscripts.is_empty() && name.base.len() == 1 => {
                name.base.clone()
            }
            Token::Sign(sign) if "#.*?@+-<>=".contains(*sign) => sign.to_string(),
            _ => return None,
        };
        it.at += 1;
        let counts = matches!(it.word(0), Some(Measure | Lines | Least(_)));
        let is_operand = it.sign("≤≥^≠<>=*+").is_some()
            && matches!(
                it.peek(1),
                Some(Token::Number(_) | Token::Name(_) | Token::Sign('∑' | '|' | '-'))
            );
        (!counts && !is_operand).then_some(text)
    })
}

/// `a`, `b` or `c`. A span, from `a` to `z`, is one.
pub(crate) fn list(cursor: &mut Cursor, is_expected: bool) -> Vec<String> {
    let mut found = Vec::<String>::new();
    while let Some((is_span, text)) = cursor.attempt(|it| {
        let mut is_span = !found.is_empty() && (it.take_word(To) || it.take("~-").is_some());
        while !found.is_empty()
            && (it.take(",/…").is_some() || it.take_word(And) || it.take_word(Or))
        {
            is_span |= it.lexemes[it.at - 1].token == Token::Sign('…');
        }
        Some((is_span, literal(it, is_expected)?))
    }) {
        match found.last_mut().filter(|_| is_span) {
            Some(from) => *from = format!("{from}-{text}"),
            None => found.push(text),
        }
    }
    found
}

/// `1 or 2`, `3, 4`, `二`, or a word in quotes.
pub(crate) fn tags(cursor: &mut Cursor) -> Vec<String> {
    let tag = |it: &mut Cursor| {
        let tag = match it.peek(0)? {
            Token::Quoted(text) | Token::Number(text) if !text.contains(' ') => text.clone(),
            Token::Word(Numeral(number)) => number.to_string(),
            _ => return None,
        };
        it.at += 1;
        let goes_on = matches!(it.word(0), Some(Measure | Lines | Noun(_) | Least(_)))
            || it.sign("≤<^*+").is_some();
        Some((tag, goes_on))
    };
    let Some((first, _)) = cursor.attempt(tag) else { return Vec::new() };
    let more = std::iter::from_fn(|| {
        cursor.attempt(|it| {
            let is_parted = it.take(",/").is_some() | (it.take_word(Or) || it.take_word(And));
            let is_word = matches!(it.peek(0), Some(Token::Word(_)));
            let (next, goes_on) = tag(it).filter(|_| is_parted && !is_word)?;
            (!goes_on && !matches!(it.peek(0), Some(Token::Name(_)))).then_some(next)
        })
    });
    [first].into_iter().chain(more).collect()
}

/// The literals as an alphabet, in which a `-` that is no span is `\0`.
pub(crate) fn as_alphabet(literals: &[String]) -> String {
    let each = |text: &String| match text.as_bytes() {
        [from, b'-' | b'~', to] if from < to => format!("{}-{}", *from as char, *to as char),
        [one, b'/', other] => format!("{}{}", *one as char, *other as char).replace('-', "\0"),
        [b','] => text.clone(),
        _ => text.replace(", ", "").replace(',', "").replace('-', "\0"),
    };
    literals.iter().map(each).collect()
}

/// `consisting of lowercase letters and digits`, `仅由 0 和 1 构成`, and whether it has a noun.
pub(crate) fn alphabet(cursor: &mut Cursor) -> Option<(String, bool)> {
    matches!(cursor.word(0)?, MadeOf | Alphabet(_) | Letters | Digits | Noun(ValueKind::Char))
        .then_some(())?;
    let is_announced = cursor.word(0) == Some(MadeOf);
    let (mut found, mut general, mut ahead) = (String::new(), String::new(), cursor.clone());
    let (mut has_noun, mut has_case, mut is_expected) = (false, false, false);
    loop {
        let start = ahead.at;
        let listed = list(&mut ahead, is_expected);
        // One bare letter is a name, and one bare number a count.
        let is_bare =
            !matches!(ahead.lexemes.get(start).map(|it| &it.token), Some(Token::Quoted(_)));
        let is_lone = |only: &String| {
            (only.len() == 1 || only.parse::<u32>().is_ok_and(|it| it > 1))
                && (found.is_empty() || only.chars().all(char::is_alphanumeric))
        };
        let are_names = listed.iter().all(|it| it.chars().all(char::is_lowercase)) && !is_announced;
        if listed.is_empty() || is_bare && (are_names || listed.len() == 1 && is_lone(&listed[0])) {
            ahead.at = start;
        } else {
            // `lowercase letters from 'a' to 'y'`
            if ahead.lexemes[start - 1].token == Token::Word(Letters) {
                found.clear();
            }
            found += &as_alphabet(&listed);
            (cursor.at, general) = (ahead.at, String::new());
            continue;
        }
        let word = ahead.word(0);
        let is_piece = |at| {
            matches!(ahead.peek(at), Some(Token::Quoted(_) | Token::Word(Alphabet(_) | Digits)))
        };
        match word {
            Some(Alphabet(class)) => (found, has_case) = (found + class, true),
            Some(Letters) if !has_case && found.is_empty() => general += "a-zA-Z",
            Some(Digits) if found.is_empty() || has_case => general += "0-9",
            Some(Noun(ValueKind::Char) | Letters | Digits | MadeOf | Is) => {}
            // `two kinds of characters`
            Some(Numeral(_)) if ahead.word(1) == Some(Type) => ahead.at += 1,
            Some(Numeral(_))
                if !found.is_empty() && ahead.word(1) == Some(Noun(ValueKind::Char)) => {}
            Some(And | Or) => found += &std::mem::take(&mut general),
            _ if ahead.sign(",:(⦃{").is_some()
                && (is_piece(1) || ahead.word(1) == Some(And) && is_piece(2)) => {}
            _ => break,
        }
        ahead.at += 1;
        let is_noun = matches!(word, Some(Letters | Digits | Noun(ValueKind::Char)));
        is_expected |= is_noun || matches!(word, Some(MadeOf | Is));
        has_noun |= is_noun;
        if !matches!(word, None | Some(And | Or | Is)) {
            cursor.at = ahead.at;
        }
    }
    // A bare `letters` or `数字` is only a noun.
    let is_noun = found.is_empty() && !is_announced;
    // `字符 '.' 表示空地` is one of several that a gloss lists.
    let is_legend = !is_announced && found.len() == 1 && matches!(ahead.word(0), Some(Gloss | If));
    Some((found + &general, has_noun)).filter(|it| !it.0.is_empty() && !is_noun && !is_legend)
}

/// `c = '.' or c = '#'`, or one such equality with a literal in quotes.
pub(crate) fn equalities(cursor: &mut Cursor) -> Option<(Expr, Vec<String>)> {
    let one =
        |it: &mut Cursor| Some((it.expression()?, it.take("=").and_then(|_| literal(it, true))?));
    let (name, first) = one(cursor)?;
    let is_quoted = matches!(cursor.lexemes[cursor.at - 1].token, Token::Quoted(_));
    let more = std::iter::from_fn(|| {
        cursor.attempt(|it| {
            it.take_word(Or).then_some(())?;
            let same = it.attempt(one).map(|(other, next)| (other == name).then_some(next));
            same.unwrap_or_else(|| literal(it, true).filter(|_| it.sign("<>=").is_none()))
        })
    });
    let options: Vec<_> = [first].into_iter().chain(more).collect();
    (options.len() > 1 || is_quoted).then_some((name, options))
}

fn names(cursor: &mut Cursor) -> Vec<Name> {
    let mut found = Vec::new();
    while let Some(Token::Name(name)) = cursor.peek(0) {
        found.push(name.clone());
        cursor.at += 1;
    }
    found
}

/// A tag and the names after it, in quotes or not: `1 l r`.
pub(crate) fn head(cursor: &mut Cursor) -> Option<(String, Vec<Name>)> {
    let is_glued = cursor.lexemes.get(cursor.at + 1).is_some_and(|next| next.glued);
    let (tag, mut found) = match cursor.peek(0)? {
        // `2i-1` is no form.
        Token::Number(_) if is_glued && cursor.peek(2) == Some(&Token::Sign('-')) => return None,
        Token::Number(tag) if tag.len() == 1 => (tag.clone(), Vec::new()),
        Token::Sign(tag @ ('+' | '-' | '?' | '!')) => (tag.to_string(), Vec::new()),
        Token::Quoted(text) => {
            let (tag, rest) = text.split_once(' ').unwrap_or((text, ""));
            let lexemes = lex::lex(rest, true);
            let mut inside = Cursor::new(&lexemes);
            let found = names(&mut inside);
            let is_name =
                !found.is_empty() && tag.len() == 1 && tag.chars().all(char::is_lowercase);
            (inside.peek(0).is_none() && !tag.is_empty() && !is_name)
                .then(|| (tag.into(), found))?
        }
        _ => return None,
    };
    cursor.at += 1;
    found.extend(names(cursor));
    // `1,l,r` and `1~l~r`
    let joined = cursor.attempt(|it| {
        let item = || it.attempt(|it| it.take(",~").and_then(|_| names(it).pop()));
        let items: Vec<_> = std::iter::from_fn(item).collect();
        (items.len() > 1 && found.is_empty()).then_some(items)
    });
    found.extend(joined.unwrap_or_default());
    let ends = match cursor.peek(0) {
        Some(Token::Sign(sign)) => {
            "(:;.".contains(*sign) || ",-".contains(*sign) && !found.is_empty()
        }
        Some(Token::Word(Measure | Lines | Noun(_))) => false,
        Some(Token::Word(word)) => matches!(word, Gloss | Or | Query) || found.len() > 1,
        Some(_) => !found.is_empty(),
        None => true,
    };
    ends.then_some((tag, found))
}
