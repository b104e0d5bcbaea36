//! The ranges of a description that is being written. Its text holds `§N§` for the range of slot N.

use puzzle::draft::Reading;

/// An unstated count goes up to this, which no exam's real bound is below.
const ASSUMED_COUNT: i128 = 10;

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

    fn is_stated(&self, side: usize) -> bool {
        self.fixed[side].is_some() || self.relative[side].is_some()
    }

    /// What a side is taken to be where the statement is silent.
    fn assumed(&self, side: usize) -> i128 {
        let [low, high] = self.hull();
        let is_size = self.role == Role::Length;
        // Strings of one length may show the only length that is allowed.
        let varies = self.role == Role::Count || is_size && (low < high || self.is_stated(1));
        match side {
            0 if varies => low.min(2).min(self.fixed[1].map_or(2, |it| it - 1)),
            0 if self.relative[1].is_some() || self.clause.contains("正整数") => low.min(1),
            0 => low,
            _ if varies => high.max(ASSUMED_COUNT),
            _ => high,
        }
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
    let is_fixed =
        |it: &Slot| !it.is_stated(0) && !it.is_stated(1) && it.assumed(0) == it.assumed(1);
    let is_void =
        slots.iter().all(is_fixed) && !slots.is_empty() && !description.contains("string(");
    let doubts = Vec::from_iter(is_void.then(|| "no bounds were found".into()));
    Reading {
        description,
        doubts,
        has_shape: true,
        narrowed: true,
        assumptions,
        ..Reading::default()
    }
}
