//! Goes through the facts of the input section in order, and puts its values into lines and rows.

use super::layout::{Cases, Form, Layout, Part, Rows, Value};
use super::shape::Repetition;
use super::values;
use crate::reading::expr::Expr;
use crate::reading::fact::{Case, Fact, Force, Noun, Property, Role, Start, Stated};
use crate::reading::lex::Name;
use crate::reading::phrases::{Graph, ValueKind};

#[derive(Default)]
struct Builder {
    layout: Layout,
    repetition: Repetition,
    /// The story may give the forms of the last rows.
    takes_story_forms: bool,
    /// A block has shown the format, so prose only explains it.
    has_block: bool,
    /// The value that a gloss calls the number of queries.
    queries: Option<usize>,
    /// The forms that were spoken of.
    bare_forms: Vec<Case>,
    /// The sentence that last started a line.
    opened_by: Option<usize>,
}

/// The layout that the facts give, and those that wait until the samples have shown the types.
pub(crate) fn lay_out(
    facts: &[Stated],
    layout: Layout,
    takes_story_forms: bool,
) -> (Layout, Repetition, Vec<&Stated>) {
    let mut builder = Builder { layout, takes_story_forms, ..Builder::default() };
    let left = facts.iter().filter(|it| !builder.take(it)).collect();
    for case in std::mem::take(&mut builder.bare_forms) {
        builder.layout.open_rows().is_some_and(|it| it.has_forms()).then(|| builder.enter(&case));
    }
    let Builder { mut layout, repetition, .. } = builder;
    layout.parts.retain(|it| !it.is_empty() || matches!(it, Part::Rows(_)));
    layout.rescope();
    (layout, repetition, left)
}

impl Builder {
    /// Whether the fact was used up.
    fn take(&mut self, stated: &Stated) -> bool {
        let Stated { fact, force, sentence, case } = stated;
        let lays_out = matches!(force, Force::Format | Force::Layout);
        self.has_block |= *force == Force::Format
            && matches!(fact, Fact::Start(Start::Rows(_) | Start::Cases(_)));
        match fact {
            Fact::Start(_) if self.has_block && *force == Force::Layout => {}
            Fact::Noun(noun) if self.has_block && *force == Force::Layout => {
                return noun.properties.is_empty();
            }
            Fact::Start(start) => self.start(start, stated),
            Fact::Form(tag, names)
                if *force != Force::Story
                    || self.takes_story_forms && names.iter().all(|it| it.base.len() < 4) =>
            {
                return self.add_form(tag, names, *sentence).is_some() || *force != Force::Format;
            }
            Fact::Noun(noun) if lays_out => return self.noun(noun, stated).is_some(),
            Fact::Relation(chain)
                if case.is_some() && *force != Force::Story && chain.is_bound() =>
            {
                case.iter().for_each(|case| _ = self.enter(case));
                return false;
            }
            Fact::Gloss(names, words) => {
                let own = self.explained(stated);
                values::name(&mut self.layout, &own, names, words);
            }
            Fact::Role(role) => self.role(*role, stated),
            Fact::ManyCases => self.repetition = self.repetition.max(Repetition::Many),
            Fact::Ending => self.repetition = Repetition::Ending,
            Fact::MaxCases(most) => {
                self.layout.max_cases = Some(*most);
                self.repetition = self.repetition.max(Repetition::Many);
            }
            // A form may hold nothing but its tag.
            Fact::Legend(name, tag)
                if case.as_ref().is_some_and(|it| it.name == *name && it.tags.contains(tag)) =>
            {
                self.bare_forms.push(Case { name: name.clone(), tags: vec![tag.clone()] });
                return false;
            }
            _ => return matches!(fact, Fact::Form(..)),
        }
        true
    }

    fn own(&self, sentence: usize) -> Vec<usize> {
        let is_own = |id: &usize| self.layout.values[*id].sentence == Some(sentence);
        self.layout.parts.last().into_iter().flat_map(Part::values).filter(is_own).collect()
    }

    /// The values that a gloss is about: those of its sentence on the last line, or else all there.
    fn explained(&self, stated: &Stated) -> Vec<usize> {
        let all = match self.layout.parts.last() {
            Some(Part::Rows(rows)) => rows.forms.last().map(|it| it.values.clone()),
            last => last.map(Part::values),
        };
        let is_own = |id: &usize| self.layout.values[*id].sentence == Some(stated.sentence);
        let own: Vec<_> = all.iter().flatten().copied().filter(is_own).collect();
        if own.is_empty() { all.unwrap_or_default() } else { own }
    }

    /// Starts a part, in place of a line that got no value.
    fn push(&mut self, part: Part) {
        let is_restated = |last: &mut Part| match (&*last, &part) {
            (Part::Rows(old), Part::Rows(new)) if old.is_empty() => {
                old.count == new.count || old.count.constant().is_some()
            }
            (Part::Rows(old), _) => old.is_empty() && !matches!(old.count, Expr::Value(_)),
            _ => last.is_empty(),
        };
        self.layout.parts.pop_if(is_restated);
        self.layout.parts.push(part);
    }

    /// Lets the lines from here on come once for each of `count`.
    fn start_group(&mut self, count: usize) {
        self.layout.parts.pop_if(|it| it.is_empty());
        match self.layout.in_use()[..] {
            [only] if self.repetition > Repetition::Nothing || self.queries == Some(only) => {
                self.layout.cases = Cases::Counted(only)
            }
            _ => self.layout.parts.push(Part::Group(Expr::Value(count))),
        }
        self.layout.parts.push(Part::Line(Vec::new()));
    }

    /// Rows that turn out to take several lines each become a group of lines.
    fn group_rows(&mut self) {
        let rows = self.layout.open_rows().filter(|rows| rows.is_empty());
        let count = match rows.map(|rows| rows.count.clone()) {
            Some(Expr::Binary('*', lines, count) | Expr::Binary('*', count, lines))
                if lines.constant().is_some() =>
            {
                Some(*count)
            }
            count => count,
        };
        if let Some(Expr::Value(id)) = count {
            self.start_group(id);
        }
    }

    /// Marks the value that counts the cases, among those given.
    fn mark_cases(&mut self, among: &[usize]) {
        let layout = &mut self.layout;
        let is_early = layout.values.len() <= 4 && layout.values.iter().all(|it| !it.is_repeated());
        let by_name = among.iter().find(|&&id| layout.values[id].base.eq_ignore_ascii_case("t"));
        if let Some(&id) =
            by_name.or(among.last()).filter(|_| layout.cases == Cases::One && is_early)
        {
            layout.cases = Cases::Counted(id);
        }
    }

    fn start_case(&mut self) {
        let filled: Vec<_> = self.layout.parts.iter().filter(|it| !it.is_empty()).collect();
        if let [Part::Line(only)] = &filled[..]
            && (only.len() == 1 || self.repetition >= Repetition::Many)
            && self.opened_by.is_some()
        {
            self.mark_cases(&only.clone());
        }
        self.repetition = self.repetition.max(Repetition::EachCase);
        let ends_in_count =
            |it: &Part| it.values().iter().any(|&id| self.layout.cases == Cases::Counted(id));
        if self.layout.parts.last().is_some_and(ends_in_count) {
            self.push(Part::Line(Vec::new()));
        }
    }

    fn start_rows(&mut self, count: &Expr) {
        if count.constant().is_some_and(|lines| lines > 1) {
            self.group_rows();
        }
        let count = self.layout.resolved(count).unwrap_or(Expr::Dots);
        let is_of_cases = matches!(self.layout.cases, Cases::Counted(id) if count.mentions(id));
        let is_one =
            count.constant() == Some(1) || count == Expr::Dots && self.layout.values.is_empty();
        self.push(if is_one || is_of_cases {
            Part::Line(Vec::new())
        } else {
            Part::Rows(Rows::new(count, Vec::new()))
        });
    }

    fn start(&mut self, start: &Start, stated: &Stated) {
        let awaits = self.layout.awaits_values();
        let rows = self.layout.open_rows().map(|rows| rows.count.constant().is_some());
        let unused =
            |layout: &Layout, id: usize| !layout.is_size(id) && !layout.values[id].is_repeated();
        let own = self.own(stated.sentence);
        let counts_cases = own.iter().any(|&id| self.layout.cases == Cases::Counted(id));
        match start {
            Start::Rows(count) => self.start_rows(count),
            Start::Items(count) => match self.layout.resolved(count) {
                Some(size) if own.is_empty() && !(awaits && rows.is_some()) => {
                    let is_new =
                        |leaf: &&Expr| matches!(leaf, Expr::Value(id) if unused(&self.layout, *id));
                    if size.leaves().iter().any(is_new) || size.split_offset().1 == -1 {
                        self.start_rows(count);
                    }
                }
                _ => return,
            },
            Start::Cases(count) => {
                // In `t (1≤t≤9) test cases` the count is met for the first time.
                if self.layout.values.is_empty() && count.name().is_some() {
                    self.layout.add(
                        Value { sentence: Some(stated.sentence), ..Value::default() },
                        count.name(),
                    );
                }
                match self.layout.resolved(count) {
                    Some(Expr::Value(id)) if self.layout.values.len() <= 4 => {
                        self.mark_cases(&[id])
                    }
                    Some(Expr::Value(id)) if unused(&self.layout, id) => self.start_group(id),
                    _ => {}
                }
                self.start_case();
            }
            Start::EachCase => return self.start_case(),
            Start::EachQuery => match self.queries.filter(|&id| unused(&self.layout, id)) {
                Some(id) => self.start_group(id),
                None => return,
            },
            Start::Group(count) => {
                self.push(Part::Group(self.layout.resolved(count).unwrap_or(Expr::Dots)))
            }
            Start::GroupEnd => self.push(Part::End),
            // `接下来每行` leaves the count to a value before it.
            Start::EachRow if rows.is_none() && (!awaits || self.layout.cases == Cases::One) => {
                match self.layout.scalars().into_iter().rfind(|&id| unused(&self.layout, id)) {
                    Some(id) if self.opened_by != Some(stated.sentence) || own.len() <= 1 => {
                        self.start_rows(&Expr::Value(id))
                    }
                    _ => return,
                }
            }
            Start::EachRow if !awaits => return,
            Start::EachRow | Start::SameLine => {}
            Start::Line | Start::Next if rows.is_some() && stated.case.is_some() => {}
            Start::Line if awaits && rows == Some(false) => {}
            // Whether the line goes on is left to the noun that follows.
            Start::Next if !counts_cases && !awaits && (rows.is_some() || !own.is_empty()) => {}
            Start::Next if awaits => {}
            Start::FirstLine => {
                self.group_rows();
                self.push(Part::Line(Vec::new()));
            }
            Start::Line | Start::Next => self.push(Part::Line(Vec::new())),
        }
        self.opened_by = Some(stated.sentence);
    }

    fn noun(&mut self, noun: &Noun, stated: &Stated) -> Option<()> {
        let layout = &self.layout;
        // In a row, `k_i` is not the `k` before it.
        let is_same = |name: &Name, id: usize| {
            name.subscripts.is_empty() || layout.values[id].is_item || layout.values[id].is_text()
        };
        let is_known = |name: &Expr| {
            name.name().is_some_and(|name| {
                layout.has_exactly(name)
                    && layout.called(name).into_iter().any(|id| is_same(name, id))
            })
        };
        let are_known = !noun.names.is_empty() && noun.names.iter().all(is_known);
        let is_typed = noun.count.is_some() || noun.kind != ValueKind::Unstated || noun.is_array;
        let is_open = layout.awaits_values() || self.opened_by == Some(stated.sentence);
        // A string may be called `t` like the number of cases.
        let counts_cases = |name: &Name| {
            layout.called(name).into_iter().all(|id| layout.cases == Cases::Counted(id))
        };
        let is_reused = matches!(layout.parts.last(), Some(Part::Line(line)) if line.is_empty() || noun.kind == ValueKind::Text)
            && noun.names.iter().filter_map(Expr::name).all(counts_cases);
        let own = self.explained(stated);
        // `两个字符串 s,t, 两个字符串均由…`
        let is_alike = |&id: &usize| {
            layout.values[id].kind == noun.kind
                && !layout.values[id].base.is_empty()
                && layout.values[id].sentence == Some(stated.sentence)
        };
        let is_restated = noun.names.is_empty()
            && !noun.properties.is_empty()
            && own.len() > 1
            && noun.count == Some(Expr::Number(own.len() as i128))
            && own.iter().all(is_alike);
        let is_promise =
            |it: &Property| matches!(it, Property::Occurs(..) | Property::DistinctPairs);
        if stated.force == Force::Format {
            let is_vague = matches!(&layout.parts[..], [.., Part::Rows(rows), Part::Line(line)] if rows.is_empty() && line.is_empty());
            self.layout.parts.pop_if(|_| is_vague);
        } else if !noun.has_head() || noun.of_sum || noun.of_length && are_known {
            // Words that only say what the coming lines are for.
            return (is_open && noun.properties.is_empty() && !noun.of_sum).then_some(());
        } else if are_known
            && !is_reused
            && (!is_typed || noun.count.is_none() && stated.case.is_none())
            || !is_open && noun.properties.iter().any(is_promise)
        {
            return (is_open && noun.properties.is_empty()).then_some(());
        } else if is_restated {
            return None;
        } else if stated.case.is_none()
            && values::restate(&mut self.layout, &own, noun, is_open).is_some()
        {
            return Some(());
        } else if let Some(case) = stated.case.as_ref().filter(|_| noun.count.is_some() || is_open)
        {
            self.enter(case)?;
        } else {
            // `接下来 k_i 个整数` goes on with the row that holds `k_i`.
            let layout = &self.layout;
            let count = noun.count.as_ref().and_then(|it| layout.resolved(it));
            let in_row =
                matches!(count, Some(Expr::Value(id)) if layout.values[id].scope.is_some());
            let is_own = own.iter().any(|&id| layout.values[id].sentence == Some(stated.sentence));
            if !(layout.awaits_values() || in_row || is_own) {
                let is_new =
                    noun.count.is_some() && !are_known && (is_open || !noun.names.is_empty());
                (is_new || is_open && is_typed).then(|| self.push(Part::Line(Vec::new())))?;
            }
        }
        self.opened_by = Some(stated.sentence);
        let before = self.layout.values.len();
        values::introduce(&mut self.layout, noun, stated.sentence)?;
        // `若 op=1 或 2, 输入…` lays out several forms at once.
        let new = self.layout.values[before..].to_vec();
        for tag in stated.case.iter().flat_map(|it| it.tags.iter().rev().skip(1)) {
            self.enter(&Case { name: None, tags: vec![tag.clone()] })?;
            new.iter().for_each(|value| _ = self.layout.add(value.clone(), None));
        }
        Some(())
    }

    /// Makes the forms that `case` is about, and lets the last of them take the next values.
    fn enter(&mut self, case: &Case) -> Option<()> {
        let layout = &mut self.layout;
        let rows = layout.open_rows()?.clone();
        let common = if rows.has_forms() { rows.common.clone() } else { rows.fields().to_vec() };
        let is_tag = |name: &Name| match layout.called(name)[..] {
            [] => !name.is_index() || name.base == "t",
            ref found => common.first().is_some_and(|first| found.contains(first)),
        };
        case.name.as_ref().is_none_or(is_tag).then_some(())?;
        let is_named = |&id: &usize| {
            !layout.values[id].base.is_empty() && layout.values[id].count != Some(Expr::Dots)
        };
        let shared: Vec<_> = common
            .iter()
            .skip(1)
            .copied()
            .filter(is_named)
            .map(|id| layout.values[id].clone())
            .collect();
        // `otherwise` is the first number that has no form yet.
        let has = |tag: &String| rows.forms.iter().any(|it| it.tag.as_ref() == Some(tag));
        let other = || (1..9).map(|it| it.to_string()).find(|it| !has(it));
        let tags = if case.tags.is_empty() {
            vec![rows.has_forms().then(other)??]
        } else {
            case.tags.clone()
        };
        for tag in tags {
            let own = layout.open_rows()?;
            own.common = common.clone();
            own.forms.retain(|it| it.tag.is_some());
            let old = own.forms.extract_if(.., |it| it.tag.as_ref() == Some(&tag)).next();
            let copies = if old.is_some() { &[] } else { &shared[..] };
            own.forms.push(old.unwrap_or(Form { tag: Some(tag), ..Form::default() }));
            copies.iter().for_each(|value| _ = layout.add(value.clone(), None));
        }
        layout.rescope();
        Some(())
    }

    fn add_form(&mut self, tag: &str, names: &[Name], sentence: usize) -> Option<()> {
        // Forms need rows, which a statement may leave to the number of queries.
        if self.layout.open_rows().is_none() {
            let is_unused = |&id: &usize| !self.layout.is_size(id) && !names.is_empty();
            let count = self.queries.filter(is_unused).or(self
                .layout
                .scalars()
                .into_iter()
                .rfind(is_unused))?;
            self.layout.parts.pop_if(|it| it.is_empty());
            self.push(Part::Rows(Rows::new(Expr::Value(count), Vec::new())));
        }
        let rows = self.layout.open_rows()?.clone();
        // `0 表示空地` looks like a form too.
        if names.is_empty() && !rows.has_forms() && !rows.is_empty() {
            self.bare_forms.push(Case { name: None, tags: vec![tag.into()] });
            return Some(());
        }
        if rows.forms.iter().any(|it| it.tag.as_deref() == Some(tag) && !it.values.is_empty()) {
            return Some(());
        }
        self.enter(&Case { name: None, tags: vec![tag.into()] })?;
        self.layout.open_rows()?.forms.last_mut()?.values.clear();
        for name in names {
            self.layout.add(Value { sentence: Some(sentence), ..Value::default() }, Some(name));
        }
        Some(())
    }

    fn role(&mut self, role: Role, stated: &Stated) {
        let own = self.explained(stated);
        let layout = &mut self.layout;
        let scalars: Vec<_> =
            own.iter().copied().filter(|&id| !layout.values[id].is_repeated()).collect();
        let named = |names: &[&str]| {
            let is_named = |id: &&usize| names.contains(&&*layout.values[**id].base.to_lowercase());
            scalars.iter().rfind(is_named).copied()
        };
        match role {
            Role::Query if stated.case.is_some() => {
                let tags = stated.case.iter().flat_map(|it| &it.tags);
                let forms = layout.open_rows().into_iter().flat_map(|rows| &mut rows.forms);
                forms.for_each(|form| {
                    form.asks |= tags.clone().any(|it| form.tag.as_ref() == Some(it))
                });
            }
            _ if stated.force == Force::Story => {}
            Role::Cases => self.mark_cases(&scalars),
            Role::TestNumber => {
                let only = scalars.first().filter(|_| scalars.len() == 1).copied();
                layout.test_number = named(&["c", "d", "o", "id", "sid", "tid"]).or(only);
            }
            Role::Query => {
                self.queries = named(&["q", "t"]).or(scalars.last().copied()).or(self.queries)
            }
            Role::Edge => layout.open_rows().into_iter().for_each(|rows| rows.are_edges = true),
            Role::Parent => {
                let is_likely = |it: &Value| {
                    it.is_repeated() && (own.len() == 1 || it.base.starts_with(['f', 'p']))
                };
                own.iter()
                    .for_each(|&id| layout.values[id].is_parent |= is_likely(&layout.values[id]));
                // `u 是 v 的父亲`, of the edges of a tree.
                let is_edge = own.len() > 1 && own.iter().all(|&id| !layout.values[id].is_parent);
                let rows =
                    layout.open_rows().filter(|rows| is_edge && rows.count.split_offset().1 == -1);
                rows.into_iter().for_each(|rows| rows.graph.push(Graph::Directed));
            }
        }
    }
}
