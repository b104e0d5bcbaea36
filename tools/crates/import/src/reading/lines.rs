//! Where lines, rows and cases start.

use super::clause::Clause;
use super::expr::Expr;
use super::formula::Cursor;
use super::layout::{Part, Rows, Value, ValueKind, is_index};
use super::lex::Token;
use super::phrases::Meaning;

impl Clause<'_> {
    pub(super) fn start_case(&mut self) {
        self.close_values();
        let layout = &self.facts.layout;
        if layout.values.len() == 1 || (layout.many_cases && layout.parts.len() == 1) {
            self.mark_cases(0..layout.values.len());
        }
        let layout = &mut self.facts.layout;
        layout.many_cases = true;
        // It may also come after `the second line of`, or in a later sentence on the same rows.
        let is_first = layout.cases.is_some_and(|id| {
            layout.values.len() <= id + 3
                && layout.rows().next().is_none()
                && matches!(layout.parts.last(), Some(Part::Line(line)) if line.contains(&id))
        });
        if is_first || layout.values.is_empty() {
            layout.start(Part::Line(Vec::new()));
            self.introduces = true;
        }
    }

    pub(super) fn start_line(&mut self, meaning: Meaning) {
        let has_rows_ahead = self.cursor.words().take(4).any(|it| it == Meaning::Lines);
        if self.promises && meaning == Meaning::Row {
            return;
        }
        self.close_values();
        if self.cursor.take_word(Meaning::First) {
            self.group_rows();
        }
        let is_own = !self.own_values().is_empty();
        let layout = &mut self.facts.layout;
        // `接下来 k_i 个整数` goes on with the row that holds `k_i`.
        let count = self.cursor.clone().expression().and_then(|it| layout.resolved(&it));
        let is_own =
            is_own || matches!(count, Some(Expr::Value(id)) if layout.values[id].scope.is_some());
        let in_cases = layout.cases.is_some() || layout.many_cases;
        let awaits_form = layout
            .open_rows()
            .and_then(|rows| rows.forms.last())
            .is_some_and(|form| form.tag.is_some() && form.values.is_empty());
        let is_own = is_own || awaits_form;
        // `接下来每行` leaves the count to the value before it.
        if let (Meaning::Row, [_], false, false) =
            (meaning, &layout.values[..], in_cases, has_rows_ahead)
            && layout.values[0].kind == ValueKind::Integer
            && !layout.is_size(0)
            && layout.open_rows().is_none()
        {
            layout.start(Part::Rows(Rows::new(Expr::Value(0))));
        }
        let rows =
            layout.open_rows().map(|rows| (rows.is_empty(), rows.count.constant().is_some()));
        match (meaning, rows) {
            (Meaning::Line, Some((true, false)))
            | (Meaning::Row | Meaning::Next, Some((true, _))) => {}
            (Meaning::Row, _) if has_rows_ahead => {}
            (Meaning::Row, Some(_)) => return self.gloss(false),
            (Meaning::Row, None) => self.understood &= in_cases,
            // `随后` may go on with the same line.
            (Meaning::Next, Some(_)) if is_own => {}
            (Meaning::Next, None)
                if is_own
                    && !self.counts_cases
                    && layout.cases.is_none_or(|id| id < self.first_value) => {}
            (Meaning::Next, Some(_))
                if self
                    .cursor
                    .words()
                    .all(|it| !matches!(it, Meaning::Noun(_) | Meaning::Line | Meaning::Lines)) =>
            {
                return;
            }
            _ => layout.start(Part::Line(Vec::new())),
        }
        (self.introduces, self.promises) = (true, false);
        self.form_head();
    }

    /// Rows that turn out to take several lines each become a group of lines.
    fn group_rows(&mut self) {
        let layout = &mut self.facts.layout;
        let count =
            layout.open_rows().filter(|rows| rows.is_empty()).map(|rows| rows.count.clone());
        let count = count.map(|count| match count {
            Expr::Binary('*', lines, count) | Expr::Binary('*', count, lines)
                if lines.constant().is_some() =>
            {
                *count
            }
            _ => count,
        });
        if let Some(Expr::Value(id)) = count {
            layout.start_group(id);
        }
    }

    /// `for each query`, where no rows were announced for them.
    pub(super) fn start_query(&mut self) {
        self.close_values();
        let layout = &mut self.facts.layout;
        if let Some(id) = layout.queries.filter(|&id| !layout.is_size(id)) {
            layout.start_group(id);
            self.introduces = true;
        }
    }

    /// `n 行`, `the i-th line`, `第 2 到 n+1 行`, `t test cases`.
    pub(super) fn lines(&mut self) -> bool {
        use Meaning::*;
        let start = self.cursor.at;
        let found = self.cursor.attempt(|it| {
            let is_ordinal = it.take_word(Ordinal);
            let from = it.amount()?;
            let bounds = it.attempt(|it| {
                it.take("(").and_then(|_| it.chains()).filter(|_| it.take(")").is_some())
            });
            let to = it.attempt(|it| {
                it.take_word(Lines);
                ((is_ordinal || from.constant().is_some())
                    && (it.take_word(To) || it.take("~").is_some()))
                .then_some(())?;
                it.take_word(Ordinal);
                it.amount()
            });
            // `第 2-4 行` was read as a difference.
            let (from, to) = match &it.lexemes[start..it.at] {
                [_, first, minus, last] if is_ordinal && minus.token == Token::Sign('-') => {
                    let number = |at| {
                        Cursor::new(std::slice::from_ref(at))
                            .expression()
                            .filter(|it| it.constant().is_some())
                    };
                    number(first)
                        .zip(number(last))
                        .map_or((from, to), |(from, to)| (from, Some(to)))
                }
                _ => (from, to),
            };
            it.take("-");
            let is_ordinal = it.take_word(Nth) || is_ordinal;
            while matches!(it.word(0), Some(Next | Measure)) {
                it.at += 1;
            }
            let unit =
                it.word(0).filter(|&it| matches!(it, Lines | Cases) || (is_ordinal && it == Line));
            it.at += usize::from(unit.is_some());
            (unit.is_some() || is_ordinal).then_some((from, to, is_ordinal, unit, bounds))
        });
        let Some((from, to, is_ordinal, unit, bounds)) = found else { return false };
        // In `t (1≤t≤9) test cases` the count is met for the first time.
        if let (Some(Cases), Some(name), Some(bounds)) = (unit, from.name(), bounds) {
            if self.in_input && self.facts.layout.values.is_empty() {
                self.facts.layout.add(Value::default(), Some(name));
            }
            self.chains.extend(bounds);
        }
        let has_index = from.leaves().iter().any(|it| {
            it.name().is_some_and(|it| is_index(&it.base) && !self.facts.layout.has_exactly(it))
        });
        match (unit, to) {
            _ if !self.in_input => self.understood = false,
            (Some(Cases), _) => {
                self.close_values();
                let id = from.name().and_then(|name| self.facts.layout.called(name).pop());
                id.into_iter().for_each(|id| self.mark_cases(id..id + 1));
                self.start_case();
            }
            (Some(_), Some(to)) => {
                self.start_rows(&from.constant().map_or(Expr::Dots, |from| to.plus(1 - from)))
            }
            (Some(_), None) if is_ordinal => self.start_line(if has_index { Row } else { Line }),
            (Some(_), None) => self.start_rows(&from),
            (None, _) => {
                let is_row = self.cursor.words().take(3).any(|it| it == Lines)
                    || self.facts.layout.awaits_values();
                if !is_row || self.noun.has_head() {
                    self.explain();
                }
            }
        }
        true
    }

    pub(super) fn start_rows(&mut self, count: &Expr) {
        self.close_values();
        if count.constant().is_some_and(|lines| lines > 1) {
            self.group_rows();
        }
        let layout = &mut self.facts.layout;
        let count = layout.resolved(count);
        let is_of_cases = |count: &Expr| {
            layout.cases.is_some_and(|id| count.leaves().contains(&&Expr::Value(id)))
        };
        match count {
            Some(count) if count.constant() != Some(1) && !is_of_cases(&count) => {
                layout.start(Part::Rows(Rows::new(count)));
            }
            // Or it only says how many lines the input has.
            _ => {
                let next =
                    self.cursor.words().find(|it| matches!(it, Meaning::Line | Meaning::Noun(_)));
                self.understood &= count.is_some() || next.is_none_or(|it| it == Meaning::Line);
                layout.start(Part::Line(Vec::new()));
            }
        }
        (self.introduces, self.promises) = (true, false);
    }
}
