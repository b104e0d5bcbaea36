//! How many values a noun phrase stands for, and how many decimals they have.

use super::clause::Clause;
use super::expr::Expr;
use super::formula::Cursor;
use super::layout::ValueKind;
use super::lex::Token;
use super::phrases::Meaning;

impl Clause<'_> {
    /// `n 个`, `two` or `n` before a noun.
    pub(super) fn count(&mut self) -> bool {
        use Meaning::*;
        let is_made_of = self.cursor.lexemes[..self.cursor.at]
            .last()
            .is_some_and(|it| it.token == Token::Word(MadeOf));
        if let Some(digits) = self.cursor.attempt(|it| it.amount().filter(|_| it.take_word(Places)))
        {
            self.noun.value.length = Some(digits);
            return true;
        }
        let layout = &self.facts.layout;
        let awaits_count = self.noun.count.is_none() && self.noun.value.kind != ValueKind::Integer;
        let found = self.cursor.attempt(|it| {
            let is_spelled = matches!(it.word(0), Some(Numeral(_)));
            let mut count = it.amount()?;
            let other = |it: &mut Cursor| {
                it.take_word(Measure);
                it.take_word(Or).then(|| it.amount())?
            };
            if it.attempt(other).is_some() {
                count = Expr::named("");
            }
            let is_sure = is_spelled
                || count.name().is_none()
                || (awaits_count && layout.resolved(&count).is_some());
            let counts = match it.word(0) {
                Some(Measure | Noun(_) | Letters | Digits | Least(_) | Matrix) => true,
                Some(Alphabet(_) | Trait(_) | Element | Edge | Query | Graph(_)) => {
                    is_sure && (self.introduces || is_spelled)
                }
                _ => is_spelled && !matches!(it.word(0), Some(And | To)),
            };
            (it.take_word(Measure) || counts).then_some(count)
        });
        let Some(count) = found else { return false };
        let starts_sentence = self.in_input
            && !self.promises
            && !self.noun.has_head()
            && self.own_values().is_empty();
        let has_name = self.cursor.lexemes[self.cursor.at..]
            .iter()
            .take(3)
            .any(|it| matches!(&it.token, Token::Name(name) if !layout.has_exactly(name)));
        if !self.introduces && starts_sentence && has_name {
            self.start_line(Next);
        }
        let noun = &mut self.noun;
        let is_of_characters = self
            .cursor
            .words()
            .take(2)
            .any(|it| matches!(it, Noun(ValueKind::Char) | Letters | Digits));
        if is_of_characters
            && (noun.value.kind == ValueKind::Text
                || is_made_of && noun.count == Some(Expr::Number(1))
                || !self.introduces && !noun.says_something())
        {
            noun.value.length = Some(count);
        } else if self.introduces {
            // `n,m 两个整数`
            let are_named = count.constant() == Some(noun.names.len() as i128);
            let is_same = (noun.is_array || are_named) && noun.value.kind == ValueKind::Unstated;
            if noun.has_head() && !is_same {
                self.close_noun();
            }
            self.noun.count = Some(count);
        }
        true
    }

    /// `n*m 的矩阵`, `n 行 m 列`
    pub(super) fn matrix(&mut self) -> bool {
        let sides = self.cursor.attempt(|it| {
            let rows = it.power()?;
            let is_spelled = it.take_word(Meaning::Lines);
            let columns = (is_spelled || it.take("*").is_some()).then(|| it.power())??;
            (is_spelled == it.take_word(Meaning::Columns)).then_some(())?;
            let kind = [ValueKind::Integer, ValueKind::Char]
                .into_iter()
                .find(|&kind| it.take_word(Meaning::Noun(kind)));
            it.take_word(Meaning::Matrix).then_some((rows, columns, kind))
        });
        let Some((rows, columns, kind)) = sides else { return false };
        if self.introduces {
            self.noun.value.kind = kind.unwrap_or(self.noun.value.kind);
            (self.noun.count, self.noun.width, self.noun.is_array) =
                (Some(rows), Some(columns), true);
        }
        true
    }

    /// `保留两位小数`, `小数点后最多 6 位`, `with at most 2 digits after the decimal point`
    pub(super) fn decimals(&mut self) -> bool {
        use Meaning::*;
        let found = self.cursor.attempt(|it| {
            let is_announced = it.take_word(Decimals);
            it.take_word(Compare('≤'));
            let places = it.amount()?.constant().filter(|places| (1..=18).contains(places))?;
            // The unknown word is `位`.
            it.at += usize::from(is_announced && it.peek(0) == Some(&Token::Unknown));
            (it.take_word(Decimals) || is_announced).then_some(places)
        });
        if found.is_some() {
            self.noun.value.decimals = found;
            let values = self.facts.layout.values.iter_mut();
            for value in values.filter(|it| it.kind == ValueKind::Real) {
                value.decimals = value.decimals.or(found);
            }
        }
        found.is_some()
    }
}
