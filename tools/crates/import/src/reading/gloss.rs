//! Skims the words that explain a value, for names, bounds and promises among them.

use super::clause::Clause;
use super::expr::Expr;
use super::formula::Cursor;
use super::layout::{Graph, Part, Trait, Value, ValueKind};
use super::lex::{Name, Token};
use super::phrases::Meaning;
use super::series::series;

/// Whether what follows a comma says more of the input's layout, or sets a bound.
fn resumes(cursor: &Cursor) -> bool {
    use Meaning::*;
    let mut ahead = cursor.clone();
    let is_next = ahead.take_word(Next);
    if matches!(ahead.word(0), Some(Line | EachCase | OverAll | Range | Decimals | SameLine)) {
        return true;
    }
    let is_ordinal = ahead.take_word(Ordinal);
    let amount = ahead.amount();
    let counts = ahead.take_word(Measure) || matches!(ahead.word(0), Some(Noun(_) | Least(_)));
    let is_named = (1..4).any(|at| matches!(ahead.peek(at), Some(Token::Name(_))))
        && matches!(ahead.word(0), Some(Noun(_) | Least(_) | Length));
    let is_rows = ahead.word(0) == Some(Lines)
        && (is_next || amount.as_ref().is_some_and(|it| is_ordinal == it.constant().is_some()));
    amount.is_some()
        && (is_rows
            || (!is_ordinal && counts && (is_next || is_named))
            || ahead.word(0) == Some(Sum))
}

/// `每个数不超过 9`, `its length is between 1 and 9`
fn sets_bound(cursor: &Cursor) -> bool {
    use Meaning::*;
    let is_subject = |at: &usize| {
        matches!(cursor.word(*at), Some(Element | Length | Absolute | Is | Noun(_) | Array))
    };
    let subject = (0..).take_while(is_subject).count();
    subject > 0
        && (cursor.word(subject) != Some(Between)
            || cursor
                .peek(subject + 1)
                .is_some_and(|it| !matches!(it, Token::Word(_) | Token::Sign(','))))
        && matches!(cursor.word(subject), Some(Compare(_) | Between | Trait(_)))
}

impl Clause<'_> {
    /// Skims to the end of the sentence or of a bracket, or to where it goes on with the input.
    pub(super) fn gloss(&mut self, in_bracket: bool) {
        if !in_bracket {
            let has_names = !self.noun.names.is_empty();
            if self.introduces || self.noun.says_something() {
                self.close_noun();
            } else if has_names {
                self.noun = Default::default();
            }
        }
        let (mut names, mut is_conditional) = (Vec::new(), false);
        while let Some(token) = self.cursor.peek(0) {
            let mut ahead = self.cursor.clone();
            let is_count = ahead.amount().is_some()
                && (
                    ahead.take_word(Meaning::Measure),
                    matches!(ahead.word(0), Some(Meaning::Noun(_) | Meaning::Least(_))),
                )
                    .1;
            if is_count && self.introduces && self.facts.layout.awaits_values() && !is_conditional {
                break;
            }
            let starts_bracket = self.cursor.lexemes[..self.cursor.at]
                .last()
                .is_some_and(|it| it.token == Token::Sign('('));
            if self.decimals() {
                continue;
            } else if self.starts_value() {
                break;
            }
            self.note_number();
            if let Some(chains) = self.cursor.chains() {
                // A sign that is not known may have been part of the bound.
                self.understood &= !(starts_bracket
                    && self.cursor.peek(0) == Some(&Token::Unknown)
                    && self.cursor.lexemes[self.cursor.at].glued);
                let stands_alone =
                    self.cursor.peek(0).is_none() || self.cursor.sign(",;)").is_some();
                let is_bound = chains.iter().any(|it| it.is_bound() || it.relations == ['≠']);
                let is_range = chains.iter().any(|it| it.relations.len() > 1 && it.is_bound());
                let is_first_set = self.introduces
                    && self.chains.is_empty()
                    && chains[0].relations == ['∈']
                    && chains[0].groups[0]
                        .iter()
                        .filter_map(Expr::name)
                        .any(|it| !it.subscripts.is_empty());
                if is_conditional && !starts_bracket {
                    self.understood &= !(is_range || is_bound && self.cursor.peek(0).is_none());
                } else if is_range || (is_bound && stands_alone) || is_first_set {
                    self.chains.extend(chains);
                }
                continue;
            }
            if let Some(list) = self.cursor.attempt(Cursor::list) {
                names.extend(series(&list).map_or(list, |(name, ..)| vec![Expr::Name(name)]));
                continue;
            }
            if *token == Token::Word(Meaning::Promise)
                || (matches!(token, Token::Word(Meaning::Next | Meaning::SameLine))
                    && resumes(&self.cursor)
                    && self.in_input)
            {
                self.understood &= !is_conditional;
                break;
            }
            self.cursor.at += 1;
            match token {
                Token::Sign(')') if in_bracket => break,
                Token::Sign(',' | ';' | ':') | Token::Word(Meaning::And)
                    if !in_bracket && self.in_input =>
                {
                    let is_form = *token != Token::Word(Meaning::And)
                        && (self.starts_condition()
                            || (*token != Token::Sign(',') && self.form_head()));
                    let awaits_row = self.cursor.word(0) == Some(Meaning::Row)
                        || self.cursor.word(0) == Some(Meaning::Ordinal)
                            && self.cursor.word(2) == Some(Meaning::Lines);
                    if sets_bound(&self.cursor) && !is_conditional {
                        self.introduces = false;
                        break;
                    }
                    if is_form
                        || resumes(&self.cursor)
                        || (awaits_row
                            && self.facts.layout.open_rows().is_some_and(|rows| rows.is_empty()))
                    {
                        break;
                    }
                }
                Token::Word(Meaning::If) => is_conditional = true,
                Token::Word(meaning) => self.hint(*meaning),
                Token::Quoted(text) if text.chars().count() == 1 => {
                    self.each_text(|value| value.explained += &text.replace('-', "\u{0}"))
                }
                _ => {}
            }
        }
        self.name_values(&names);
    }

    /// `n (1≤n≤9) — the size and h (1≤h≤9)` goes on with another value.
    fn starts_value(&self) -> bool {
        let Some(Token::Name(name)) = self.cursor.peek(0) else { return false };
        let (layout, mut ahead) = (&self.facts.layout, self.cursor.clone());
        ahead.at += 1;
        let bounds = ahead.take("(").and_then(|_| ahead.chains());
        let is_joined = self.cursor.lexemes[..self.cursor.at]
            .last()
            .is_some_and(|it| it.token == Token::Word(Meaning::And));
        let own = &layout.values[self.own_values()];
        is_joined
            && self.introduces
            && bounds.is_some()
            && !name.is_index()
            && layout.called(name).is_empty()
            && !own.is_empty()
            && own.iter().all(|it| !it.base.is_empty())
    }

    /// `0 表示…`, or `a_i=1` in a gloss, shows a number that a value can be.
    fn note_number(&mut self) {
        let (explained, mut ahead) = (self.explained(), self.cursor.clone());
        let name = ahead.attempt(|it| it.expression().filter(|_| it.take("=").is_some()));
        let Some(number) = ahead.expression().and_then(|it| it.constant()) else { return };
        let layout = &mut self.facts.layout;
        let ids = match name.as_ref().and_then(Expr::name) {
            Some(name) => layout.called(name),
            None if ahead.word(0) == Some(Meaning::Gloss) => explained.collect(),
            None => return,
        };
        if let [id] = ids[..] {
            layout.values[id].explained_numbers.push(number);
        }
    }

    /// The values that the gloss is about: those of its sentence, or else the last one.
    fn explained(&self) -> std::ops::Range<usize> {
        let own = self.own_values();
        if own.is_empty() { own.start.saturating_sub(1)..own.end } else { own }
    }

    fn each_text(&mut self, change: impl Fn(&mut Value)) {
        let explained = self.explained();
        self.facts.layout.values[explained].iter_mut().filter(|it| it.is_text()).for_each(change);
    }

    fn hint(&mut self, meaning: Meaning) {
        let explained = self.explained();
        let layout = &mut self.facts.layout;
        let values = &mut layout.values[explained.clone()];
        let has_text = values.iter().any(Value::is_text);
        let is_of_many = values.iter().any(|it| it.is_repeated() || it.is_text());
        let mut lists = values.iter_mut().filter(|it| it.is_repeated() && !it.is_text());
        match meaning {
            Meaning::TestNumber => {
                let is_usual = |&id: &usize| {
                    let base = &layout.values[id].base;
                    matches!(&**base, "c" | "d" | "o") || base.to_lowercase().ends_with("id")
                };
                let only = Some(explained.start).filter(|_| explained.len() == 1 && !is_of_many);
                layout.test_number = explained.clone().find(is_usual).or(only);
            }
            Meaning::Cases => self.counts_cases = true,
            Meaning::Alphabet(class) if class != " " => {
                // `修改为小写字母 c`
                if let (Some(Meaning::Letters), Some(Token::Name(name))) =
                    (self.cursor.word(0), self.cursor.peek(1))
                    && let Some(value) = values
                        .iter_mut()
                        .find(|it| it.kind == ValueKind::Unstated && it.is_called(name, false))
                {
                    value.kind = ValueKind::Char;
                }
                self.each_text(|value| value.explained += class);
            }
            Meaning::Parent => lists.for_each(|value| value.is_parent = true),
            Meaning::Trait(Trait::Permutation) => match (lists.next(), lists.next()) {
                (Some(list), None) if list.scope.is_none() => list.traits.push(Trait::Permutation),
                (first, _) => self.understood &= first.is_none_or(|it| it.count.is_none()),
            },
            Meaning::Trait(said) => {
                let is_known = values.iter().any(|it| it.traits.contains(&said));
                if is_of_many && !is_known && !has_text && !said.is_of_one_number() {
                    self.facts.hints.push((said, self.facts.sentences.len() - 1));
                } else {
                    self.understood &= is_known || !(is_of_many || said.is_of_one_number());
                }
            }
            Meaning::Alarm | Meaning::Multiple => self.understood &= explained.is_empty(),
            Meaning::Caution => self.understood &= !is_of_many && !self.promises,
            Meaning::Least(least) => lists.for_each(|value| _ = value.least.get_or_insert(least)),
            Meaning::Edge => layout.open_rows().into_iter().for_each(|rows| rows.are_edges = true),
            Meaning::Query
                if !is_of_many
                    && !explained.is_empty()
                    && layout.parts.last().is_some_and(|it| matches!(it, Part::Line(_))) =>
            {
                let is_usual =
                    |&id: &usize| matches!(&*layout.values[id].base, "q" | "Q" | "t" | "T");
                layout.queries = explained.clone().rfind(is_usual).or(explained.last());
            }
            Meaning::Query => {
                let form = layout.open_rows().and_then(|rows| rows.forms.last_mut());
                form.into_iter().for_each(|form| form.asks = true);
            }
            Meaning::Graph(graph) if graph != Graph::Connected => {
                self.facts.graph.push((graph, None))
            }
            _ => {}
        }
    }

    /// Gives the names in a gloss to the sentence's values that have none, if they are as many.
    fn name_values(&mut self, mentioned: &[Expr]) {
        let mut own: Vec<_> = self.own_values().collect();
        let layout = &mut self.facts.layout;
        if own.is_empty() && self.in_input {
            own.extend(layout.open_rows().into_iter().flat_map(|rows| rows.fields()));
        }
        let mut names = Vec::<&Name>::new();
        let all = mentioned
            .iter()
            .flat_map(|it| if it.inside("").is_some() { it.leaves() } else { vec![it] });
        for name in all.filter_map(Expr::name) {
            let is_new = !layout.has_exactly(name) && name.base.len() < 6;
            if is_new
                && names.iter().all(|it| it.base != name.base || it.subscripts != name.subscripts)
            {
                names.push(name);
            }
        }
        let unnamed: Vec<_> =
            own.into_iter().filter(|&id| layout.values[id].base.is_empty()).collect();
        // An index is a name only if nothing else is left to be one.
        if (unnamed.len() != names.len() && !names.iter().any(|it| it.base == "s"))
            || self
                .cursor
                .lexemes
                .iter()
                .any(|it| matches!(it.token, Token::Word(Meaning::Ordinal | Meaning::Nth)))
        {
            names.retain(|name| !name.is_index());
        }
        // `两行，分别表示 a 和 b`
        let height = layout
            .open_rows()
            .filter(|rows| rows.fields() == unnamed)
            .and_then(|rows| rows.count.constant());
        if let [id] = unnamed[..]
            && id + 1 == layout.values.len()
            && height == Some(names.len() as i128)
        {
            let value = Value { scope: None, ..layout.values.remove(id) };
            layout.parts.pop();
            self.first_value = self.first_value.min(id);
            self.subjects.clear();
            for name in &names {
                layout.parts.push(Part::Line(Vec::new()));
                self.subjects.push(layout.add(value.clone(), Some(name)));
            }
            // What was said of the one value in this sentence holds for each.
            let each = |leaf: &Expr| {
                if *leaf == Expr::Value(id) {
                    self.subjects.iter().map(|&id| Expr::Value(id)).collect()
                } else {
                    vec![leaf.clone()]
                }
            };
            for group in self.chains.iter_mut().flat_map(|chain| &mut chain.groups) {
                *group = group.iter().flat_map(each).collect();
            }
            return;
        }
        if unnamed.len() == names.len() {
            for (id, name) in unnamed.into_iter().zip(names) {
                let value = &mut layout.values[id];
                // A bare letter beside a list is more often someone's name.
                if value.kind != ValueKind::Integer
                    || !name.subscripts.is_empty()
                    || value.count.is_none()
                    || self
                        .cursor
                        .lexemes
                        .iter()
                        .any(|it| matches!(it.token, Token::Word(Meaning::Array | Meaning::Matrix)))
                    || name.base.chars().all(char::is_lowercase)
                {
                    value.take_name(name);
                }
            }
        }
    }
}
