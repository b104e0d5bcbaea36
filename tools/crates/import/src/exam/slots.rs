//! The ranges of a description that is being written. Its text holds `§N§` for the range of slot N.

use puzzle::draft::Reading;

/// A bound above this is not one on a size.
const MAX_SIZE: i128 = 10_000_000;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Role {
    /// A number that a case has one of.
    #[default]
    Scalar,
    /// A number in a list.
    Item,
    /// The number of items of a list: written before it, or not at all.
    Count,
    /// The length of a string.
    Length,
}

#[derive(Clone, Default)]
pub(super) struct Slot {
    pub role: Role,
    /// How notes and later ranges name it.
    pub label: String,
    /// What the statement may call it.
    pub names: Vec<String>,
    /// The part of the input section that speaks of it.
    pub clause: String,
    /// What the samples have, in order. A real number is there rounded both ways.
    pub seen: Vec<i128>,
    /// It has a name in the description, and one value in each sample.
    pub is_variable: bool,
    /// The stated lower and upper bound.
    pub fixed: [Option<i128>; 2],
    /// The same, where they depend on an earlier value.
    pub relative: [Option<String>; 2],
}

impl Slot {
    pub(super) fn hull(&self) -> [i128; 2] {
        [self.seen.iter().min(), self.seen.iter().max()].map(|it| it.copied().unwrap_or(1))
    }

    /// Takes a bound, unless a sample breaks it.
    pub(super) fn narrow(&mut self, side: usize, fixed: i128) {
        let (tighter, seen) = ([i128::max, i128::min][side], self.hull()[side]);
        let is_size = matches!(self.role, Role::Count | Role::Length);
        if (!is_size || (0..=MAX_SIZE).contains(&fixed)) && tighter(fixed, seen) == seen {
            self.fixed[side] = Some(tighter(fixed, self.fixed[side].unwrap_or(fixed)));
        }
    }

    fn is_stated(&self, side: usize) -> bool {
        self.fixed[side].is_some() || self.relative[side].is_some()
    }

    /// Where the statement is silent, a side keeps to the samples.
    fn assumed(&self, side: usize) -> i128 {
        let [low, high] = self.hull();
        // With one length only, a list that has no count would be read as if that were fixed.
        let is_open = self.role == Role::Count && !self.is_variable && low == high;
        [if self.relative[1].is_some() { low.min(1) } else { low }, high + i128::from(is_open)]
            [side]
    }

    fn range(&self) -> String {
        let end = |side: usize, function| match (self.fixed[side], &self.relative[side]) {
            (Some(fixed), Some(relative)) => format!("{function}({fixed}, {relative})"),
            (None, Some(relative)) => relative.clone(),
            (fixed, None) => fixed.unwrap_or_else(|| self.assumed(side)).to_string(),
        };
        format!("{}..={}", end(0, "max"), end(1, "min"))
    }
}

/// Adds a slot, and gives what stands for its range.
pub(super) fn add(slots: &mut Vec<Slot>, slot: Slot) -> String {
    slots.push(slot);
    format!("§{}§", slots.len() - 1)
}

/// Fills in the ranges, and lists those that were assumed.
pub(super) fn finish(text: &str, slots: &[Slot]) -> Reading {
    let slot = |number: &str| number.parse().ok().and_then(|at: usize| slots.get(at));
    let pieces = text.split('§').enumerate();
    let mut description: String = pieces
        .map(|(at, piece)| slot(piece).filter(|_| at % 2 == 1).map_or(piece.into(), Slot::range))
        .collect();
    // A number with no bound that is never above a size may well pick or count some of the items.
    let is_size = |it: &&Slot| matches!(it.role, Role::Count | Role::Length) && it.is_variable;
    let size = slots.iter().find(is_size).or(slots.iter().find(|it| it.label.starts_with("len(")));
    for slot in
        slots.iter().filter(|it| it.role == Role::Scalar && it.is_variable && !it.is_stated(1))
    {
        let is_above =
            |size: &&Slot| slot.seen.iter().zip(&size.seen).all(|(own, size)| own <= size);
        description.extend(
            size.filter(is_above).map(|it| format!("\nwhere {} <= {}", slot.label, it.label)),
        );
    }
    let unstated = slots.iter().filter(|it| !it.is_stated(0) || !it.is_stated(1));
    let note = |it: &Slot| {
        format!("`{}` lacks a bound, so it was taken to be in {}", it.label, it.range())
    };
    let assumptions: Vec<_> = unstated.map(note).collect();
    let is_fixed = |it: &Slot| !it.is_stated(0) && !it.is_stated(1) && it.hull()[0] == it.hull()[1];
    let is_void =
        slots.iter().all(is_fixed) && !slots.is_empty() && !description.contains("string(");
    let doubts = Vec::from_iter(is_void.then(|| "no bounds were found".into()));
    let shaped = Reading { has_shape: true, narrowed: true, ..Reading::default() };
    Reading { description, doubts, assumptions, ..shaped }
}
