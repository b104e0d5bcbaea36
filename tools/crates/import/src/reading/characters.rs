//! The characters that a string is made of, and the few values that something can be.

use super::clause::Clause;
use super::formula::Cursor;
use super::layout::ValueKind;
use super::lex::Token;
use super::phrases::Meaning;

/// One thing that a value can be, or be made of.
fn literal(cursor: &mut Cursor, is_announced: bool) -> Option<String> {
    cursor.attempt(|it| {
        let minus =
            it.attempt(|it| it.take("-").filter(|_| matches!(it.peek(0), Some(Token::Number(_)))));
        let text = match it.peek(0)? {
            Token::Quoted(text) => text.clone(),
            Token::Number(digits) if is_announced => {
                minus.into_iter().chain(digits.chars()).collect()
            }
            Token::Name(name)
                if is_announced && name.subscripts.is_empty() && name.base.len() == 1 =>
            {
                name.base.clone()
            }
            Token::Sign(sign) if is_announced && "#.*?@+-<>=".contains(*sign) => sign.to_string(),
            _ => return None,
        };
        it.at += 1;
        let counts = matches!(
            it.word(0),
            Some(
                Meaning::Measure
                    | Meaning::Lines
                    | Meaning::Noun(ValueKind::Integer)
                    | Meaning::Least(_)
            )
        );
        (!counts && it.sign("≤≥^≠").is_none()).then_some(text)
    })
}

/// `a`, `b` or `c`. A span, from `a` to `z`, is one.
pub(super) fn literals(cursor: &mut Cursor, is_announced: bool) -> Vec<String> {
    let mut found = Vec::<String>::new();
    while let Some((is_span, text)) = cursor.attempt(|it| {
        let is_span = !found.is_empty() && (it.take_word(Meaning::To) || it.take("~-").is_some());
        while !found.is_empty()
            && (it.take(",/").is_some() || it.take_word(Meaning::And) || it.take_word(Meaning::Or))
        {
        }
        Some((is_span, literal(it, is_announced)?))
    }) {
        match found.last_mut().filter(|_| is_span) {
            Some(from) => *from = format!("{from}-{text}"),
            None => found.push(text),
        }
    }
    found
}

/// As an alphabet, in which a `-` that is no span is written twice.
fn alphabet(literals: &[String]) -> String {
    let each = |text: &String| match text.as_bytes() {
        [from, b'-' | b'~', to] if from < to => format!("{}-{}", *from as char, *to as char),
        _ => text.replace('-', "\u{0}"),
    };
    literals.iter().map(each).collect()
}

impl Clause<'_> {
    /// `consisting of lowercase letters and digits`, `仅由 0 和 1 构成`.
    pub(super) fn characters(&mut self) -> bool {
        use Meaning::*;
        let is_announced = self.cursor.word(0) == Some(MadeOf);
        let is_of_text =
            self.noun.value.is_text() || self.noun.value.length.is_some() || !self.introduces;
        // `m characters 0 or 1`
        let is_of_text = is_of_text
            || matches!(
                (self.cursor.peek(1), self.cursor.word(2)),
                (Some(Token::Number(_)), Some(Or))
            );
        let is_class = matches!(self.cursor.word(0), Some(Alphabet(_)))
            || matches!(self.cursor.peek(0), Some(Token::Quoted(_)));
        if !(is_announced
            || is_class
            || is_of_text
                && matches!(self.cursor.word(0), Some(Letters | Digits | Noun(ValueKind::Char))))
        {
            return false;
        }
        let layout = &self.facts.layout;
        let (mut found, mut general, mut ahead) =
            (String::new(), String::new(), self.cursor.clone());
        let (mut end, mut has_noun, mut has_case, mut announced) = (ahead.at, false, false, false);
        loop {
            let start = ahead.at;
            let mut listed = literals(&mut ahead, announced);
            // One bare letter is a name, and one bare number a count.
            let is_bare =
                !matches!(ahead.lexemes.get(start).map(|it| &it.token), Some(Token::Quoted(_)));
            if is_bare
                && listed.len() == 1
                && (listed[0].len() == 1 || listed[0].parse::<u32>().is_ok_and(|it| it > 1))
                && (found.is_empty()
                    || listed[0].chars().all(char::is_alphanumeric)
                    || layout.values.is_empty())
            {
                (ahead.at, listed) = (start, Vec::new());
            }
            if !listed.is_empty() {
                // `lowercase letters from 'a' to 'y'`
                if ahead.lexemes[..start].last().is_some_and(|it| it.token == Token::Word(Letters))
                {
                    found.clear();
                }
                found += &alphabet(&listed);
                (end, general) = (ahead.at, String::new());
                continue;
            }
            let word = ahead.word(0);
            match word {
                Some(Alphabet(class)) => (found, has_case) = (found + class, true),
                Some(Letters) if !has_case && found.is_empty() => general += "a-zA-Z",
                Some(Digits) if found.is_empty() || has_case => general += "0-9",
                Some(Noun(ValueKind::Char) | Letters | Digits | MadeOf | Is) => {}
                Some(And | Or) => found += &std::mem::take(&mut general),
                _ if ahead.sign(",").is_some()
                    && matches!(ahead.word(1), Some(Alphabet(_) | Digits)) => {}
                _ if ahead.sign(",").is_some()
                    && ahead.word(1) == Some(And)
                    && matches!(
                        ahead.peek(2),
                        Some(Token::Quoted(_) | Token::Word(Alphabet(_) | Digits))
                    ) => {}
                _ if ahead.sign(",").is_some()
                    && matches!(ahead.peek(1), Some(Token::Quoted(_))) => {}
                _ => break,
            }
            ahead.at += 1;
            announced |=
                matches!(word, Some(MadeOf | Is | Letters | Digits | Noun(ValueKind::Char)));
            has_noun |= matches!(word, Some(Letters | Digits | Noun(ValueKind::Char)));
            if !matches!(word, None | Some(And | Or | Is)) {
                end = ahead.at;
            }
        }
        found += &general;
        // `'.' 表示空地` is one of several that a gloss lists.
        if !is_announced && found.len() == 1 && ahead.word(0) == Some(Gloss) && !self.promises {
            self.gloss(false);
            return true;
        }
        // `contains 'a'` is a promise, and not the alphabet.
        let is_whole = self.introduces
            || has_case
            || has_noun
            || announced
            || self.cursor.words().any(|it| matches!(it, Once | MadeOf));
        if found.is_empty() || !is_whole {
            return false;
        }
        if self.introduces
            && self.noun.value.kind == ValueKind::Integer
            && !self.noun.names.is_empty()
        {
            self.close_noun();
        }
        let noun = &mut self.noun;
        let text_follows = ahead.words().take(3).any(|it| it == Noun(ValueKind::Text));
        if has_noun && self.introduces && noun.value.kind == ValueKind::Unstated && !text_follows {
            noun.value.kind = ValueKind::Char;
        }
        noun.value.alphabet += &found;
        self.cursor.at = end;
        true
    }

    /// `c = '.' or c = '#'`
    pub(super) fn equalities(&mut self) -> bool {
        let one = |it: &mut Cursor| {
            Some((it.expression()?, it.take("=").and_then(|_| literal(it, true))?))
        };
        let found = self.cursor.attempt(|it| {
            let (name, first) = one(it)?;
            let mut options = vec![first];
            while let Some(next) = it.attempt(|it| {
                it.take_word(Meaning::Or).then(|| {
                    it.attempt(one)
                        .filter(|it| it.0 == name)
                        .map(|it| it.1)
                        .or_else(|| literal(it, true))
                })?
            }) {
                options.push(next);
            }
            let is_gloss = it.word(0) == Some(Meaning::Gloss)
                && matches!(it.lexemes[it.at - 1].token, Token::Quoted(_));
            (options.len() > 1 || is_gloss).then_some((name, options))
        });
        let Some((name, options)) = found else { return false };
        if options.len() == 1 {
            self.cursor.at -= 1;
            self.gloss(false);
            return true;
        }
        self.close_noun();
        let introduces = std::mem::take(&mut self.introduces);
        (self.noun.names, self.noun.value.options) = (vec![name], options);
        self.close_noun();
        self.introduces = introduces;
        true
    }
}
