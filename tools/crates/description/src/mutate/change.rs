//! Makes new cases out of old ones. A result may be out of bounds; the caller repairs and checks it.

use super::hints::Hints;
use crate::Description;
use crate::expr::Expr;
use crate::generate::arrangement::Arrangement;
use crate::generate::plan::Plan;
use crate::model::{Id, Model, NodeKind, Part, ROOT, Role, Text};
use crate::random::Random;
use crate::shrink::{edit, walk};
use crate::value::Value;

/// A number that costs a brute force time is changed to no more than this, or twice what it was.
const AFFORDABLE: i128 = 4000;
/// No size is set to a larger hint.
const MAX_HINTED_SIZE: i128 = 128;

pub(super) struct Mutator<'a> {
    pub description: &'a Description,
    pub hints: &'a Hints,
    pub random: Random,
}

fn values_of(model: &Model, wanted: Id, whole: &Value) -> Vec<Value> {
    let mut values = Vec::new();
    walk(model, ROOT, whole, &mut |id, value| values.extend((id == wanted).then(|| value.clone())));
    values
}

/// Replaces the `nth` value of a node.
fn replace(model: &Model, whole: &mut Value, (wanted, nth): (Id, usize), new: Value) {
    let mut passed = 0;
    edit(model, ROOT, whole, &mut |id, value| {
        if id == wanted && nth == passed {
            value.clone_from(&new);
        }
        passed += usize::from(id == wanted);
    });
}

impl<'a> Mutator<'a> {
    fn model(&self) -> &'a Model {
        &self.description.model
    }

    fn any<T: Clone>(&mut self, options: &[T]) -> Option<T> {
        options.get(self.random.below(options.len())).cloned()
    }

    fn any_node(&mut self, is_wanted: impl Fn(Id, &NodeKind) -> bool) -> Option<Id> {
        let nodes = self.model().nodes.iter().enumerate();
        let wanted =
            nodes.filter(|(id, it)| it.facts.role != Role::Cases && is_wanted(*id, &it.kind));
        self.any(&wanted.map(|(id, _)| id).collect::<Vec<_>>())
    }

    /// A single case of `plan`, with its lone numbers made to suit its lists and the hints.
    pub(super) fn derived(&mut self, plan: &Plan) -> Option<Value> {
        let (model, mut plan) = (self.model(), plan.clone());
        plan.is_ordinary = !self.random.one_in(4);
        let size = self.any(&model.lone(&[Role::Size])).filter(|_| self.random.one_in(6));
        if let Some(id) = size
            && let Some(hint) = self.hint_for(id).filter(|&hint| hint <= MAX_HINTED_SIZE)
        {
            plan = plan.pinned_at((id, hint + self.random.among(&[0, 0, -1, 1])));
        }
        let mut whole = self.single_case(plan)?;
        if self.random.one_in(3) {
            self.redraw(&mut whole, true);
        }
        for _ in 0..1 + self.random.below(3) {
            self.derive(&mut whole);
        }
        Some(whole)
    }

    /// A single case of `plan`, with one string or list made from another.
    pub(super) fn related(&mut self, plan: &Plan) -> Option<Value> {
        let mut whole = self.single_case(plan.clone())?;
        self.relate(&mut whole);
        Some(whole)
    }

    fn single_case(&mut self, plan: Plan) -> Option<Value> {
        let plan = Plan { seed: self.random.bits(), cases: 1, ..plan };
        self.description.read(&self.description.make(&plan).ok()?, true).ok()
    }

    /// `parent` after a few changes, which may take values from `donor` or close a `gap`.
    pub(super) fn child(&mut self, parent: &Value, donor: &Value, gap: Option<u64>) -> Value {
        let (mut whole, mut left) = (parent.clone(), self.random.among(&[1, 1, 1, 2, 2, 3]));
        if let Some(gap) = gap.filter(|_| !self.random.one_in(3))
            && self.approach(&mut whole, gap.into()).is_some()
            && !self.random.one_in(4)
        {
            return whole;
        }
        for _ in 0..12 {
            let done = match self.random.below(15) {
                0..3 => self.grow(&mut whole),
                3..5 => self.redraw(&mut whole, false),
                5 => self.redraw(&mut whole, true),
                6 | 9 => self.derive(&mut whole),
                7 => self.rearrange(&mut whole),
                8 => self.graft(&mut whole, donor),
                10 => self.relate(&mut whole),
                _ => self.nudge(&mut whole),
            };
            left -= usize::from(done.is_some());
            if left == 0 {
                break;
            }
        }
        whole
    }

    /// Moves a number by the whole gap, or by less in case the solution scales it.
    fn approach(&mut self, whole: &mut Value, gap: i128) -> Option<()> {
        let (model, numbers) = (self.model(), self.model().free(&[Role::Scalar, Role::Item]));
        let id = self.any_node(|id, kind| {
            matches!(kind, NodeKind::Number { .. }) && numbers.contains(&id)
        })?;
        let (low, high) = model.nodes[id].facts.hull;
        self.change_one(whole, id, |mutator, value, _| {
            let random = &mut mutator.random;
            let whole_gap = gap <= high - low && random.one_in(3);
            let step = if whole_gap { gap } else { random.magnitude(gap.min(high - low)).max(1) };
            Some(Value::Number(value.number()? + random.among(&[step, -step])))
        })
    }

    /// Makes a string or a list from another by a shift, a rotation or one edit.
    fn relate(&mut self, whole: &mut Value) -> Option<()> {
        let model = self.model();
        let (original, id) = self.any(&related_nodes(model))?;
        let mut new = self.any(&values_of(model, original, whole))?;
        let (how, amount) = (self.random.below(7), self.random.bits() >> 40);
        let shift = |position: i128, count: i128| (position + i128::from(amount)).rem_euclid(count);
        let mut leaves = Vec::new();
        walk(model, original, &new, &mut |leaf, value| {
            leaves.extend(value.items().is_empty().then_some(leaf))
        });
        let (edited, mut passed) = (self.random.below(leaves.len()), 0);
        edit(model, original, &mut new, &mut |inner, value| {
            let (node, is_leaf) = (&model.nodes[inner], value.items().is_empty());
            let is_edited = is_leaf && passed == edited && how >= 4;
            passed += usize::from(is_leaf);
            let (low, high) = node.facts.hull;
            match (how, value, &node.kind) {
                (0 | 1, Value::Number(number), _) => {
                    *number = low + shift(*number - low, high - low + 1)
                }
                (0 | 1, Value::Text(text), NodeKind::Text(Text { alphabet, .. })) => {
                    for letter in text {
                        let at = alphabet.iter().position(|it| it == letter).unwrap_or(0);
                        *letter = alphabet[shift(at as i128, alphabet.len() as i128) as usize];
                    }
                }
                (2 | 3, Value::Text(text), _) => rotate(text, &mut Random::new(amount, 0)),
                (2 | 3, Value::Items(items), NodeKind::List(_)) => {
                    rotate(items, &mut Random::new(amount, inner as u64))
                }
                (_, Value::Number(number), _) if is_edited => {
                    *number += if *number == high { -1 } else { 1 }
                }
                (_, Value::Text(text), NodeKind::Text(rules)) if is_edited => {
                    self.misspell(text, &rules.alphabet, node.is_free())
                }
                _ => {}
            }
        });
        self.change_one(whole, id, |_, _, _| Some(new))
    }

    /// Adds to a size, and repeats a run of items in whatever has that size.
    fn grow(&mut self, whole: &mut Value) -> Option<()> {
        let (model, size) = (self.model(), self.any(&self.model().lone(&[Role::Size]))?);
        let own = values_of(model, size, whole).first()?.clone();
        // The number may be negative or huge, and so many items cannot be added.
        let length = own.items().len() + own.text().len();
        let own = own.number().map_or(length, |it| it.clamp(0, 1 << 16) as usize);
        let (added, share) = (self.random.among(&[1, 1, 2, 2, 4, 8, own]), self.random.below(256));
        fn repeat<T: Clone>(items: &mut Vec<T>, added: usize, share: usize) {
            let start = items.len() * share / 256;
            let run: Vec<T> = items.iter().cycle().skip(start).take(added).cloned().collect();
            items.splice(start..start, run);
        }
        edit(model, ROOT, whole, &mut |id, value| match value {
            Value::Number(number) if id == size => *number += added as i128,
            _ if id != size && model.nodes[id].bounds.high != Expr::Slot(size) => {}
            Value::Items(items) => repeat(items, added, share),
            Value::Text(text) => repeat(text, added, share),
            _ => {}
        });
        Some(())
    }

    /// Draws every value of one node anew, out of the hints or on the scale that they have now.
    fn redraw(&mut self, whole: &mut Value, is_hinted: bool) -> Option<()> {
        let (model, items) = (self.model(), self.model().free(&[Role::Item]));
        let wanted = self.any_node(|id, kind| match kind {
            NodeKind::Number { .. } => items.contains(&id),
            _ => matches!(kind, NodeKind::Text(_)),
        })?;
        let olds = values_of(model, wanted, whole);
        let news: Vec<Value> = match &model.nodes[wanted].kind {
            NodeKind::Text(rules) => {
                let words = self.words(rules, whole, is_hinted)?;
                let is_free = model.nodes[wanted].is_free();
                let new = |old: &Value| self.compose(&words, old.text().len(), is_free);
                olds.iter().map(new).map(Value::Text).collect()
            }
            _ if is_hinted => {
                let (hint, parts) = (self.hint_for(wanted)?, self.random.between((1, 3)));
                let steps = (0, self.random.between((1, 2 * olds.len() as i128 + 2)));
                let mut new = || {
                    self.random.between(steps) * hint / parts + self.random.among(&[0, 0, 0, -1, 1])
                };
                olds.iter().map(|_| Value::Number(new())).collect()
            }
            _ => {
                let range = (olds.iter().min()?.number()?, olds.iter().max()?.number()?);
                olds.iter().map(|_| Value::Number(self.random.between(range))).collect()
            }
        };
        let mut news = news.into_iter();
        edit(model, ROOT, whole, &mut |id, value| {
            if let Some(new) = (id == wanted).then(|| news.next()).flatten() {
                *value = new;
            }
        });
        Some(())
    }

    fn hint_for(&mut self, id: Id) -> Option<i128> {
        let node = &self.model().nodes[id];
        let unit = 10i128.pow(self.model().decimals(id).unwrap_or(0));
        let hints = self.hints.numbers.iter().map(|hint| hint * unit);
        self.any(&hints.filter(|&hint| hint < node.facts.hull.1).collect::<Vec<_>>())
    }

    /// A few that a text may be made of: the hints, or the texts of the case.
    fn words(&mut self, rules: &Text, whole: &Value, is_hinted: bool) -> Option<Vec<Vec<char>>> {
        let mut words = if is_hinted { self.hints.words.clone() } else { Vec::new() };
        walk(self.model(), ROOT, whole, &mut |_, value| match value {
            Value::Text(text) if !is_hinted => words.push(text.clone()),
            _ => {}
        });
        words.retain(|word| !word.is_empty() && word.iter().all(|&letter| rules.allows(letter)));
        self.random.shuffle(&mut words);
        words.truncate(self.random.among(&[1, 3, 8]));
        Some(words).filter(|words| !words.is_empty()).map(|mut words| {
            words.extend(self.random.one_in(2).then(|| vec![self.random.among(&rules.alphabet)]));
            words
        })
    }

    /// A text of about `length`, out of `words` that are whole, in part, or slightly misspelt.
    fn compose(&mut self, words: &[Vec<char>], length: usize, is_free: bool) -> Vec<char> {
        let letters = words.concat();
        let longest = self.random.among(&[1, 6, length + 1]);
        let length = if is_free { 1 + self.random.below(longest) } else { length };
        let mut text = Vec::new();
        let habit = self.random.one_in(2).then(|| self.random.among(&[2, 3, 3, 3, 5]));
        while text.len() < length {
            let mut word = self.any(words).unwrap_or_default();
            let at = self.random.below(word.len());
            match habit.unwrap_or_else(|| self.random.below(6)) {
                0 => word.truncate(at + 1),
                1 => drop(word.drain(..at)),
                2 => word = vec![word[at]],
                3 | 4 => self.misspell(&mut word, &letters, true),
                _ => {}
            }
            text.extend(word);
        }
        text.truncate(if is_free { text.len() } else { length });
        text
    }

    fn misspell(&mut self, text: &mut Vec<char>, letters: &[char], is_free: bool) {
        let (at, letter) = (self.random.below(text.len()), self.random.among(letters));
        match self.random.below(if is_free { 5 } else { 3 }) {
            _ if text.is_empty() => text.push(letter),
            0 if at + 1 < text.len() => text.swap(at, at + 1),
            0..3 => text[at] = letter,
            3 => text.insert(at, letter),
            _ => drop(text.remove(at)),
        }
    }

    /// Sets a lone number from the others: a budget matters only near the sum of some costs.
    fn derive(&mut self, whole: &mut Value) -> Option<()> {
        let (model, lone) = (self.model(), self.model().lone(&[Role::Scalar]));
        let id = self
            .any_node(|id, kind| matches!(kind, NodeKind::Number { .. }) && lone.contains(&id))?;
        let (mut terms, others) = (Vec::new(), model.free(&[Role::Item, Role::Scalar]));
        for _ in 0..2 {
            let other = self.any_node(|other, kind| {
                matches!(kind, NodeKind::Number { .. }) && other != id && others.contains(&other)
            });
            let values = other.map(|other| values_of(model, other, whole)).unwrap_or_default();
            terms.push(values.iter().filter_map(Value::number).collect::<Vec<_>>());
        }
        let (one, other) = (self.any(&terms[0]), self.any(&terms[1]));
        let some = terms[0].iter().filter(|_| self.random.one_in(2));
        let some = some.fold(0i128, |sum, &term| sum.saturating_add(term));
        let number = match self.random.below(10) {
            0 => self.hint_for(id)?,
            1 => one?,
            2 => (one? - other?).abs(),
            3 => some.checked_mul(other?)?,
            4 => one?.checked_mul(other?)?,
            5..8 => {
                let all = terms[0].iter().fold(0i128, |sum, &term| sum.saturating_add(term));
                self.random.between((0, all.clamp(0, 1 << 120))).checked_add(one? / 2)?
            }
            _ => one.and(Some(some))?,
        };
        let own = values_of(model, id, whole).first()?.number()?;
        let number = number.checked_add(self.random.among(&[0, 0, -1, 1]))?;
        let (low, high) = model.nodes[id].facts.hull;
        let high = if model.is_costly(id) { high.min(AFFORDABLE.max(2 * own)) } else { high };
        (low..=high)
            .contains(&number)
            .then(|| replace(model, whole, (id, 0), Value::Number(number)))
    }

    /// Puts a stretch of a list or a text in another order.
    fn rearrange(&mut self, whole: &mut Value) -> Option<()> {
        let id = self.any_node(|_, kind| matches!(kind, NodeKind::List(_) | NodeKind::Text(_)))?;
        fn stir<T: Clone + Ord>(items: &mut [T], random: &mut Random) {
            let cuts = [0; 2].map(|_| random.below(2) * random.below(items.len() / 2));
            let (start, end) = (cuts[0], items.len() - cuts[1]);
            match (&mut items[start..end], random.below(4)) {
                (stretch, 0) => stretch.reverse(),
                (stretch, 1) => random.shuffle(stretch),
                (stretch, 2) => rotate(stretch, random),
                (stretch, _) => Arrangement::special(random).apply(stretch, random),
            }
        }
        self.change_one(whole, id, |mutator, mut value, _| {
            stir(value.items_mut(), &mut mutator.random);
            stir(value.text_mut(), &mut mutator.random);
            Some(value)
        })
    }

    /// Replaces a value with one of its sort from elsewhere in the case, or from `donor`.
    fn graft(&mut self, whole: &mut Value, donor: &Value) -> Option<()> {
        let model = self.model();
        let id = self.any_node(|id, kind| id != ROOT && !matches!(kind, NodeKind::Word(_)))?;
        let mut stock = values_of(model, id, donor);
        let mut kin = Vec::new();
        walk(model, ROOT, whole, &mut |other, value| {
            kin.extend((other != id && are_alike(model, id, other)).then(|| value.clone()))
        });
        if !kin.is_empty() && !self.random.one_in(3) {
            stock = kin;
        }
        self.change_one(whole, id, |mutator, _, _| mutator.any(&stock))
    }

    /// Changes one value a little, or copies another of its node.
    fn nudge(&mut self, whole: &mut Value) -> Option<()> {
        let (model, numbers) = (self.model(), self.model().free(&[Role::Scalar, Role::Item]));
        let id = self.any_node(|id, kind| match kind {
            NodeKind::Number { .. } => {
                numbers.contains(&id) || model.nodes[id].part == Part::Vertex
            }
            _ => matches!(kind, NodeKind::Text(_) | NodeKind::Choice(_)),
        })?;
        let node = &model.nodes[id];
        self.change_one(whole, id, |mutator, value, other| match (value, &node.kind) {
            (Value::Number(own), _) => {
                let end = mutator.random.among(&[node.facts.hull.0, node.facts.hull.1]);
                let far = if model.is_costly(id) { 2 * own } else { end };
                let near =
                    [own + 1, own - 1, own + 2, own - 2, 2 * own, own / 2, other.number()?, far];
                mutator.any(&near).map(Value::Number)
            }
            (Value::Text(mut text), NodeKind::Text(rules)) if !mutator.random.one_in(4) => {
                let has_own = !other.text().is_empty() && mutator.random.one_in(2);
                let letters = if has_own { other.text() } else { &rules.alphabet };
                mutator.misspell(&mut text, letters, node.is_free());
                Some(Value::Text(text))
            }
            _ => Some(other.clone()),
        })
    }

    /// Replaces one value of a node with what `change` makes of it and of another.
    fn change_one(
        &mut self,
        whole: &mut Value,
        id: Id,
        change: impl FnOnce(&mut Self, Value, &Value) -> Option<Value>,
    ) -> Option<()> {
        let values = values_of(self.model(), id, whole);
        let (nth, other) = (self.random.below(values.len()), self.any(&values)?);
        let new = change(self, values[nth].clone(), &other)?;
        replace(self.model(), whole, (id, nth), new);
        Some(())
    }
}

fn rotate<T>(items: &mut [T], random: &mut Random) {
    items.rotate_left(random.below(items.len()));
}

/// Each string or list that a case may have two of, after the one that it can be made from.
pub(crate) fn related_nodes(model: &Model) -> Vec<(Id, Id)> {
    let is_plain = |id: &Id| {
        let node = &model.nodes[*id];
        node.has_length() && node.facts.role != Role::Cases && node.facts.hull.1 > 1
    };
    let plain: Vec<Id> = (0..model.nodes.len()).filter(is_plain).take(32).collect();
    let is_repeated = |id| model.lists_around(id).any(|list| plain.contains(&list));
    let pairs = plain.iter().flat_map(|&first| plain.iter().map(move |&second| (first, second)));
    let are_related = |&(first, second): &(Id, Id)| match first == second {
        true => is_repeated(first),
        false => first < second && are_alike(model, first, second),
    };
    pairs.filter(are_related).collect()
}

/// Whether a value of `other` has the form of a value of `id`.
fn are_alike(model: &Model, id: Id, other: Id) -> bool {
    match (&model.nodes[id].kind, &model.nodes[other].kind) {
        (NodeKind::Number { .. }, NodeKind::Number { .. })
        | (NodeKind::Text(_), NodeKind::Text(_) | NodeKind::Word(_)) => true,
        (NodeKind::List(one), NodeKind::List(two)) => are_alike(model, one.item, two.item),
        (NodeKind::Record(one), NodeKind::Record(two)) => {
            let mut pairs = one.fields.iter().zip(&two.fields);
            one.fields.len() == two.fields.len() && pairs.all(|(&a, &b)| are_alike(model, a, b))
        }
        _ => false,
    }
}
