//! Rows that come in several forms, told apart by their first token: `1 l r k` and `2 l r`.

use super::characters::literals;
use super::clause::Clause;
use super::expr::Expr;
use super::formula::Cursor;
use super::layout::{Form, Rows, Value};
use super::lex::{self, Name, Token};
use super::phrases::Meaning;

fn names(cursor: &mut Cursor) -> Vec<Name> {
    let mut found = Vec::new();
    while let Some(Token::Name(name)) = cursor.peek(0) {
        found.push(name.clone());
        cursor.at += 1;
    }
    found
}

/// A tag and the names after it, in quotes or not.
pub(super) fn head(cursor: &mut Cursor) -> Option<(String, Vec<Name>)> {
    cursor.attempt(|it| {
        // `2i-1`
        let is_factor = it
            .lexemes
            .get(it.at + 1)
            .is_some_and(|next| next.glued && matches!(next.token, Token::Name(_)))
            && it.peek(2) == Some(&Token::Sign('-'));
        let (tag, mut found) = match it.peek(0)? {
            Token::Number(tag) if tag.len() == 1 && !is_factor => (tag.clone(), Vec::new()),
            Token::Sign(tag @ ('+' | '-' | '?' | '!')) => (tag.to_string(), Vec::new()),
            Token::Quoted(text) => {
                let (tag, rest) = text.split_once(' ').unwrap_or((text, ""));
                let lexemes = lex::lex(rest, true);
                let mut inside = Cursor::new(&lexemes);
                let found = names(&mut inside);
                (inside.peek(0).is_none() && !tag.is_empty()).then(|| (tag.into(), found))?
            }
            _ => return None,
        };
        it.at += 1;
        found.extend(names(it));
        // `1,l,r` and `1~l~r`
        let joined = it.attempt(|it| {
            let items =
                std::iter::from_fn(|| it.attempt(|it| it.take(",~").and_then(|_| names(it).pop())));
            Some(items.collect::<Vec<_>>()).filter(|items| items.len() > 1 && found.is_empty())
        });
        found.extend(joined.unwrap_or_default());
        let ends = match it.peek(0) {
            Some(Token::Sign(sign)) => {
                "(:;.".contains(*sign) || (*sign == ',' || *sign == '-') && !found.is_empty()
            }
            Some(Token::Word(word)) => {
                matches!(word, Meaning::Gloss | Meaning::Or | Meaning::Query)
                    || (found.len() > 1 && *word != Meaning::Measure)
            }
            Some(_) => !found.is_empty(),
            None => true,
        };
        ends.then_some((tag, found))
    })
}

impl Clause<'_> {
    /// The last rows, if what was read of them so far leaves room for forms.
    fn rows_with_forms(&mut self) -> Option<&mut Rows> {
        let layout = &mut self.facts.layout;
        let fields = layout.open_rows()?.fields().to_vec();
        let is_vague = fields
            .iter()
            .all(|&id| layout.values[id].base.is_empty() && !layout.values[id].is_text());
        layout.open_rows().filter(|_| self.in_input && (is_vague || fields.len() == 1))
    }

    fn start_form(&mut self, tag: String) {
        self.close_values();
        self.facts.layout.add_form(tag);
        self.first_value = self.facts.layout.values.len();
        self.promises = false;
    }

    /// Reads `1 l r`, if that comes next.
    pub(super) fn form_head(&mut self) -> bool {
        let Some(rows) = self.rows_with_forms() else { return false };
        let has_forms = rows.forms[0].tag.is_some();
        let is_open = has_forms || rows.fields().len() != 1;
        let mut ahead = self.cursor.clone();
        // `操作 1：`, `Type 1:`
        ahead.attempt(|it| {
            while matches!(it.word(0), Some(Meaning::Query | Meaning::Type | Meaning::If)) {
                it.at += 1;
            }
            it.amount()?.constant()?;
            while it.take(":.,").is_some() {}
            head(&mut it.clone()).map(drop)
        });
        let Some((tag, names)) = head(&mut ahead) else { return false };
        let is_count =
            matches!(ahead.word(0), Some(Meaning::Or)) && ahead.word(2) == Some(Meaning::Measure);
        if is_count
            || names.is_empty()
                && !(is_open && (has_forms || ahead.peek(0).is_some() || !self.noun.has_head()))
        {
            return false;
        }
        self.noun = Default::default();
        self.start_form(tag);
        for name in &names {
            self.facts.layout.add(Value::default(), Some(name));
        }
        (self.cursor.at, self.introduces) = (ahead.at, false);
        while let Some(chains) = self.cursor.attempt(|it| it.take("(;").and_then(|_| it.chains())) {
            self.chains.extend(chains);
            self.cursor.take(")");
        }
        if self.cursor.peek(0).is_some()
            && self.cursor.word(0) != Some(Meaning::Or)
            && self.cursor.sign(";").is_none()
        {
            self.gloss(false);
        }
        true
    }

    /// The tag in `op=1`, where `op` is the first value of the rows.
    fn tag_test(&mut self, cursor: &mut Cursor) -> Option<String> {
        self.rows_with_forms()?;
        let Token::Name(name) = cursor.peek(0)? else { return None };
        let layout = &self.facts.layout;
        let first = layout
            .values
            .iter()
            .find(|it| it.scope.is_some_and(|(at, _)| at + 1 == layout.parts.len()));
        // Only a gloss may have named the tag.
        let is_tag = match layout.called(name).is_empty() {
            true => !name.is_index() || name.base == "t",
            false => first?.is_called(name, true),
        };
        let is_equal = matches!(cursor.peek(1)?, Token::Sign('=') | Token::Word(Meaning::Is));
        let (Token::Number(tag) | Token::Quoted(tag)) = cursor.peek(2)? else { return None };
        cursor.at += 3;
        (is_equal && is_tag).then(|| tag.clone())
    }

    pub(super) fn starts_condition(&mut self) -> bool {
        let mut ahead = self.cursor.clone();
        let is_first = ahead.take_word(Meaning::If);
        self.tag_test(&mut ahead).is_some() && (is_first || ahead.word(0) == Some(Meaning::If))
    }

    /// What follows `if`: a form, or else a gloss.
    pub(super) fn condition(&mut self) {
        self.close_noun();
        let mut ahead = self.cursor.clone();
        if let Some(tag) = self.tag_test(&mut ahead) {
            self.start_form(tag);
            ahead.take_word(Meaning::If);
            (self.cursor.at, self.introduces) = (ahead.at, true);
        } else if self.cursor.lexemes.iter().any(|it| it.token == Token::Sign('≠'))
            && self.cursor.clone().chains().is_some_and(|it| it[0].groups[0] == [Expr::named("i")])
        {
            // `a_i≠a_j if i≠j`
        } else if self.form.is_none() {
            self.understood &=
                !self.promises && !self.cursor.words().any(|it| it == Meaning::Promise);
            self.cursor.at -= 1;
            self.gloss(false);
        }
    }

    fn tagged(&mut self) -> Option<(usize, Form)> {
        let (at, rows) = self.facts.layout.rows().rfind(|(_, rows)| rows.forms[0].tag.is_some())?;
        let form = self.cursor.attempt(|it| {
            while matches!(it.word(0), Some(Meaning::Query | Meaning::Type | Meaning::Ordinal)) {
                it.at += 1;
            }
            // `where t=4`
            it.attempt(|it| {
                it.take_word(Meaning::Gloss).then(|| it.expression())?.and_then(|_| it.take("="))
            });
            let tag = it.amount()?.constant()?.unsigned_abs().to_string();
            it.attempt(|it| it.take_word(Meaning::And).then(|| it.amount())?)
                .is_none()
                .then_some(())?;
            rows.forms.iter().find(|form| form.tag.as_ref() == Some(&tag))
        });
        Some((at, form?.clone()))
    }

    /// `op=1 时，…`
    pub(super) fn trailing_condition(&mut self) -> bool {
        let mut ahead = self.cursor.clone();
        let is_next = self.tag_test(&mut ahead).is_some() && ahead.word(0) == Some(Meaning::If);
        is_next.then(|| self.condition()).is_some()
    }

    /// `对于操作一，输入两个整数` starts a form, where the rows have only their tag so far.
    fn numbered_form(&mut self) -> Option<()> {
        let mut ahead = self.cursor.clone();
        let tag = ahead.amount()?.constant()?.to_string();
        ahead.take(",:")?;
        let lays_out =
            !self.promises && ahead.words().take(3).any(|it| matches!(it, Meaning::Noun(_)));
        let rows = self.rows_with_forms().filter(|_| lays_out)?;
        rows.forms.iter().all(|form| form.tag.as_ref() != Some(&tag)).then_some(())?;
        self.start_form(tag);
        (self.cursor.at, self.introduces) = (ahead.at, true);
        Some(())
    }

    /// `For a query of type 1, …`
    pub(super) fn choose_form(&mut self) {
        if self.numbered_form().is_some() {
            return;
        }
        if let Some((_, form)) = self.tagged() {
            if self.form.is_some() {
                self.close_values();
            }
            self.form = form.values.first().map(|&first| first..first + form.values.len());
        }
    }

    /// `There is at least one query of type 2.`
    pub(super) fn at_least_one(&mut self) {
        let asking = |clause: &mut Self| {
            let (at, rows) =
                clause.facts.layout.rows().rfind(|(_, rows)| rows.forms[0].tag.is_some())?;
            let asking: Vec<_> = rows.forms.iter().filter(|form| form.asks).collect();
            let is_query = clause.cursor.word(0) == Some(Meaning::Query);
            (asking.len() == 1 && is_query).then(|| (at, asking[0].clone()))
        };
        match self.tagged().or_else(|| asking(self)) {
            Some((at, form)) => self
                .facts
                .layout
                .rows_at(at)
                .into_iter()
                .for_each(|rows| rows.needed = form.tag.clone()),
            None if self.cursor.word(0) == Some(Meaning::And) => {
                self.noun.limits.push(('≥', Expr::Number(1), true))
            }
            None => {
                use Meaning::*;
                while matches!(self.cursor.word(0), Some(Noun(_) | Letters | Digits)) {
                    self.cursor.at += 1;
                }
                match &literals(&mut self.cursor, true)[..] {
                    [only] if only.len() == 1 && !self.introduces => {
                        self.noun.value.some = Some(only.clone())
                    }
                    _ => self.understood = false,
                }
            }
        }
    }
}
