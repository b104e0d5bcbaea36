//! The words that describe a value: its type, length, characters, bounds and order.

use super::characters::literals;
use super::clause::Clause;
use super::expr::Expr;
use super::formula::Chain;
use super::layout::{Trait, ValueKind};
use super::lex::Token;
use super::phrases::Meaning;

impl Clause<'_> {
    pub(super) fn describe_noun(&mut self, meaning: Meaning) {
        use Meaning::*;
        let has_own_head = self.introduces
            && self.noun.value.kind != ValueKind::Unstated
            && !self.noun.names.is_empty();
        match meaning {
            Noun(_) | Letters | Digits => self.set_kind(meaning),
            Least(_) | Array if has_own_head && (meaning != Array || self.noun.count.is_none()) => {
                self.close_noun();
                self.describe_noun(meaning);
            }
            Least(least) => self.noun.value.least = Some(least),
            Array | Matrix => self.noun.is_array = true,
            Element if self.introduces && !self.noun.has_head() => {
                self.noun.value.kind = ValueKind::Integer
            }
            Element => self.noun.of_elements = true,
            Sum | Length
                if !self.noun.limits.is_empty()
                    && !self.noun.names.is_empty()
                    && !self.introduces =>
            {
                self.close_noun();
                self.describe_noun(meaning);
            }
            Length => self.length(),
            Multiple => self.limit('%'),
            SameLength => {
                // In `与 s 等长` the name is another string's.
                let layout = &self.facts.layout;
                self.noun.names.retain(|it| it.name().is_none_or(|it| !layout.has_exactly(it)));
                self.noun.has_same_length = true;
                self.understood &= self.introduces;
            }
            Coprime => match &std::mem::take(&mut self.noun.names)[..] {
                two @ [_, _] if !self.introduces && self.cursor.take_word(Alarm) => {
                    let divisor = Expr::Call("gcd", two.into());
                    self.chains.push(Chain::of(vec![divisor], '=', Expr::Number(1)));
                }
                _ => self.understood = false,
            },
            Pairs => {
                let rows = self.facts.layout.rows().next_back();
                self.understood &= rows.is_none_or(|(_, rows)| rows.fields().len() <= 2);
            }
            Absolute => self.noun.is_absolute = true,
            Within => {
                let most = self.noun.value.length.take();
                self.noun.limits.extend(most.map(|most| ('≤', most, true)));
            }
            Trait(said @ (self::Trait::Even | self::Trait::Odd))
                if matches!(self.noun.names[..], [Expr::Binary(..) | Expr::Call("sum", _)]) =>
            {
                let rest = self.noun.names.drain(..).map(|sum| sum.with('%', Expr::Number(2)));
                let relation = if said == self::Trait::Even { '=' } else { '≠' };
                self.chains.push(Chain::of(rest.collect(), relation, Expr::Number(0)));
            }
            Sum => self.noun.of_sum = true,
            Compare(relation) => self.limit(relation),
            Between => self.understood &= self.range(),
            Is => self.predicate(),
            And if self.introduces
                && self.noun.has_head()
                && matches!(self.cursor.word(0), Some(Noun(_) | Alphabet(_) | Least(_))) =>
            {
                self.close_noun()
            }
            Or => self.understood &= self.form_head(),
            Trait(said) => self.set_trait(said),
            // `只有一个整数`
            Once if self.introduces
                && !self.noun.has_head()
                && matches!(self.cursor.word(0), Some(Noun(_) | Least(_) | Length)) =>
            {
                self.noun.count = Some(Expr::Number(1))
            }
            Once => {
                let before = std::mem::take(&mut self.noun.value.alphabet);
                let mut once = before + &literals(&mut self.cursor, false).concat();
                // Where no quotes mark a character, it looks like a name.
                let layout = &self.facts.layout;
                let letters = self.noun.names.extract_if(.., |it| {
                    it.name().is_some_and(|it| it.base.len() == 1 && !layout.has_exactly(it))
                });
                once.extend(letters.filter_map(|it| it.name().map(|it| it.base.clone())));
                self.understood &= !once.is_empty() && !once.contains('-');
                self.noun.value.once = once;
            }
            _ => {}
        }
    }

    fn set_kind(&mut self, meaning: Meaning) {
        let kind = match meaning {
            Meaning::Noun(kind) => kind,
            Meaning::Digits => ValueKind::Integer,
            _ => ValueKind::Char,
        };
        let own = self.noun.value.kind;
        if own == ValueKind::Text && kind == ValueKind::Char {
            return;
        }
        let is_another = own != ValueKind::Unstated
            && (!self.noun.names.is_empty() || own != kind && own != ValueKind::Char);
        if self.introduces && is_another {
            self.close_noun();
        }
        self.noun.value.kind = kind;
        if meaning == Meaning::Letters && self.noun.value.alphabet.is_empty() {
            self.noun.value.alphabet = "a-zA-Z".into();
        }
    }

    fn set_trait(&mut self, said: Trait) {
        if said == Trait::Permutation {
            // `1 到 n 的排列`, `a permutation of 1 to n`
            self.cursor.attempt(|it| {
                it.take_word(Meaning::Noun(ValueKind::Integer));
                let list = it
                    .list()
                    .filter(|list| list[0].constant() == Some(1) || list[0].inside("").is_some())?;
                (list.len() > 1
                    || !(it.take_word(Meaning::To) || it.take("~").is_some())
                    || it.expression().is_some())
                .then_some(())
            });
            self.noun.is_array |= self.introduces
                && self.noun.count.as_ref().is_none_or(|it| it.constant() == Some(1));
        } else if self.noun.value.kind == ValueKind::Unstated
            && said == Trait::Prime
            && self.introduces
        {
            self.noun.value.kind = ValueKind::Integer;
        }
        self.noun.value.traits.push(said);
    }

    fn length(&mut self) {
        let layout = &self.facts.layout;
        let is_subject = |expr: &Expr| {
            let found = expr.name().map(|name| layout.called(name)).unwrap_or_default();
            found.iter().any(|&id| layout.values[id].is_text() || layout.values[id].count.is_some())
        };
        let mut ahead = self.cursor.clone();
        ahead.take_word(Meaning::Is);
        if let Some(chains) = ahead.chains() {
            // `长度为 1≤n≤100 的字符串`
            self.noun.value.length =
                chains[0].groups.iter().flatten().find(|it| it.name().is_some()).cloned();
            self.chains.extend(chains);
            self.cursor.at = ahead.at;
            return;
        }
        let is_range = ahead.clone().amount().is_some() && {
            let mut after = ahead.clone();
            after.amount();
            after.word(0) == Some(Meaning::To) || after.sign("~").is_some()
        };
        match ahead.amount().filter(|it| !is_subject(it) && !is_range && !self.noun.of_sum) {
            Some(length) => {
                self.noun.value.length = Some(length).filter(|it| it.inside("abs").is_none());
                self.cursor.at = ahead.at;
            }
            None => {
                self.noun.of_length = true;
                self.range();
            }
        }
    }

    fn limit(&mut self, relation: char) {
        self.cursor.take_word(Meaning::Is);
        let Some(bound) = self.cursor.amount() else {
            self.understood = false;
            return;
        };
        // `n 与 m 之和分别不超过 9 和 5`
        if self.noun.names.len() == 2
            && let Some(second) = self.cursor.attempt(|it| {
                it.take_word(Meaning::And)
                    .then(|| it.expression())?
                    .filter(|it| it.constant().is_some())
            })
        {
            let (name, of_sum) = (self.noun.names.split_off(1), self.noun.of_sum);
            self.noun.limits.push((relation, bound, false));
            self.close_noun();
            (self.noun.names, self.noun.of_sum) = (name, of_sum);
            return self.noun.limits.push((relation, second, false));
        }
        self.cursor.take_word(Meaning::Measure);
        // `at most 30 letters`, `at least one and at most 30 letters`
        let unit = self
            .cursor
            .words()
            .find(|it| !matches!(it, Meaning::And | Meaning::Compare(_) | Meaning::Alphabet(_)));
        let is_near = self.cursor.word(0).is_some();
        let counts = is_near
            && matches!(
                unit,
                Some(Meaning::Letters | Meaning::Noun(ValueKind::Char) | Meaning::Digits)
            );
        // `至少 2 个 a`
        self.understood &= counts
            || self.cursor.lexemes[self.cursor.at - 1].token != Token::Word(Meaning::Measure)
            || self.introduces;
        self.noun.limits.push((relation, bound, self.noun.of_length || counts));
    }

    /// `1 and 9` after `between`, `1 到 9`, or `[1, 9]`.
    pub(super) fn range(&mut self) -> bool {
        let is_announced = self.cursor.lexemes[..self.cursor.at]
            .last()
            .is_some_and(|it| it.token == Token::Word(Meaning::Between));
        let found = self.cursor.attempt(|it| {
            if it.take("[").is_some() {
                return <[Expr; 2]>::try_from(it.list_until("]")?).ok();
            }
            let low = it.amount().filter(|low| is_announced || low.constant().is_some())?;
            let is_joined = it.take_word(Meaning::To)
                || it.take("~").is_some()
                || (is_announced && it.take_word(Meaning::And));
            Some([low, it.amount().filter(|_| is_joined)?])
        });
        let Some([low, high]) = found else { return false };
        self.noun
            .limits
            .extend([('≥', low, self.noun.of_length), ('≤', high, self.noun.of_length)]);
        true
    }

    /// What follows `is`.
    fn predicate(&mut self) {
        if (!self.noun.value.is_text() && self.form_head()) || self.range() {
            return;
        }
        let divisor = |it: &mut super::formula::Cursor| {
            it.amount().filter(|_| it.take_word(Meaning::Multiple))
        };
        if let Some(divisor) = self.cursor.attempt(divisor) {
            return self.noun.limits.push(('%', divisor, false));
        }
        // `两个整数分别是 n,m`
        let awaits_names = self.introduces
            && self.noun.names.is_empty()
            && self.noun.value.kind == ValueKind::Integer;
        if awaits_names && matches!(self.cursor.peek(0), Some(Token::Name(_))) {
            return;
        }
        let mut ahead = self.cursor.clone();
        ahead.take_word(Meaning::MadeOf);
        let listed = literals(&mut ahead, true);
        let has_subject =
            self.noun.has_head() || self.noun.of_elements || !self.subjects.is_empty();
        let is_choice =
            listed.len() > 1 && has_subject && (!self.introduces || self.noun.has_head());
        if is_choice && ahead.word(0) != Some(Meaning::Gloss) {
            self.noun.value.options = listed;
            self.cursor.at = ahead.at;
        } else if self.noun.of_length
            && let Some(length) = self.cursor.expression()
        {
            self.noun.value.length = Some(length);
        } else if self.noun.of_sum
            && let Some(total) = self.cursor.expression()
        {
            self.noun.limits.push(('=', total, false));
        } else if !self.promises
            && self.noun.has_head()
            && !matches!(
                self.cursor.word(0),
                Some(
                    Meaning::Noun(_)
                        | Meaning::Trait(_)
                        | Meaning::Least(_)
                        | Meaning::Compare(_)
                        | Meaning::Between
                        | Meaning::Multiple
                        | Meaning::MadeOf
                        | Meaning::Alphabet(_)
                        | Meaning::Graph(_)
                        | Meaning::Numeral(_)
                        | Meaning::Length
                )
            )
        {
            self.gloss(false);
        } else {
            self.understood &= listed.is_empty() || self.introduces;
        }
    }
}
