//! Plans a puzzle's generated tests: many small ones, each bound, and a few of full size.

use super::distribution::Pick;
use super::plan::Plan;
use super::{largest, measure};
use crate::model::{Id, Model, Role};
use crate::random::Random;
use support::units::{KB, MB};

pub const MAX_FILES: usize = 300;
const MAX_BOUNDS: usize = 64;
/// A slow reference is run on every test, so few may be larger than this.
const HEAVY: u64 = 64 * KB;
const MAX_HEAVY: usize = 10;
const HEAVY_BYTES: u64 = 26 * MB;
/// Patterns at full size get this, and a sixth of what the other heavy tests take.
const PATTERN_BYTES: u64 = 3 * MB / 2;

struct Planner<'a> {
    model: &'a Model,
    random: Random,
    plans: Vec<Plan>,
}

/// Each part is made after the one before, and roughly the smallest first.
pub(crate) struct Plans {
    /// Small ones, and more than there is room for, since some will repeat each other.
    pub spare: Vec<Plan>,
    /// With those, they make up to [`MAX_FILES`].
    pub needed: Vec<Plan>,
    /// Patterns at full size, which have a budget of their own.
    pub patterns: Vec<Plan>,
}

pub(crate) fn plans(model: &Model, seed: u64) -> Plans {
    let mut planner = Planner { model, random: Random::new(seed, u64::MAX), plans: Vec::new() };
    largest::plain(model).into_iter().for_each(|plan| planner.add(plan));
    planner.bounds();
    planner.corners();
    planner.edges();
    planner.wide();
    planner.medium();
    let (mut heavy, mut light, mut room) = (Vec::new(), Vec::new(), HEAVY_BYTES);
    let floor = measure::bytes(model, &Plan::new("", 0));
    for plan in std::mem::take(&mut planner.plans) {
        let bytes = measure::bytes(model, &plan);
        if bytes <= HEAVY {
            light.push((bytes, plan));
        } else if heavy.is_empty() || heavy.len() < MAX_HEAVY && bytes <= room {
            room = room.saturating_sub(bytes);
            heavy.push((bytes, plan));
        }
    }
    let has_room = floor <= HEAVY_BYTES / 8;
    let mut pattern_room = PATTERN_BYTES + (HEAVY_BYTES - room) / 6;
    let mut patterns =
        has_room.then(|| planner.patterns(largest::patterns(model), &mut pattern_room));
    // Where even the smallest input is large, there is room for only a few.
    planner.small(if floor > HEAVY {
        room / floor / 8
    } else {
        (4 * MB / floor).min(2 * MAX_FILES as u64)
    });
    if let Some(patterns) = &mut patterns {
        patterns.extend(planner.patterns(largest::opposites(model), &mut pattern_room));
    }
    light.sort_by_key(|(bytes, plan)| (plan.name.starts_with("largest"), bytes.ilog10()));
    heavy.sort_by_key(|(bytes, _)| *bytes);
    planner.plans.extend(light.into_iter().chain(heavy).map(|(_, plan)| plan));
    let spare = planner
        .plans
        .iter()
        .rposition(|plan| plan.name == "small")
        .map_or(planner.plans.len().min(1), |last| last + 1);
    let needed = planner.plans.split_off(spare);
    Plans { spare: planner.plans, needed, patterns: patterns.unwrap_or_default() }
}

/// The plan as it is if it takes at most `room` bytes, and else a light one that is named `large-*`.
fn fitted(model: &Model, mut plan: Plan, room: u64) -> (Plan, u64) {
    let plan = match measure::bytes(model, &plan) > room.max(HEAVY) {
        true => {
            // The pins on items are the pattern itself. The others may hold a size up.
            plan.pins.retain(|&(id, _)| model.nodes[id].facts.role == Role::Item);
            Plan { name: plan.name.replacen("largest", "large", 1), ..plan }
                .within(model, HEAVY / 2)
        }
        false => plan,
    };
    let bytes = measure::bytes(model, &plan);
    (plan, bytes)
}

/// The plan behind a test's name, such as `291-largest` or `medium-3`. Of a series, it is the last.
pub(crate) fn plan_named(model: &Model, seed: u64, test: &str) -> Option<Plan> {
    let is_numbering = |next: char| next.is_ascii_digit() || next == '-';
    let name = test.rsplit('/').next()?.trim_matches(is_numbering);
    let Plans { spare, needed, patterns } = plans(model, seed);
    spare.into_iter().chain(needed).chain(patterns).rfind(|plan| plan.name == name)
}

impl Planner<'_> {
    fn add(&mut self, plan: Plan) {
        self.plans.push(Plan { seed: self.random.bits(), ..plan });
    }

    fn patterns(&mut self, wanted: Vec<Plan>, room: &mut u64) -> Vec<Plan> {
        let mut plans = Vec::new();
        for plan in wanted {
            let (plan, bytes) = fitted(self.model, plan, *room);
            let plan = Plan { seed: self.random.bits(), ..plan };
            if bytes <= HEAVY.max(*room) {
                *room -= if bytes > HEAVY { bytes } else { 0 };
                plans.push(plan);
            }
        }
        plans
    }

    fn small(&mut self, count: u64) {
        self.add(Plan {
            sizes: Some(Pick::Low),
            values: Some(Pick::Low),
            ..Plan::new("smallest", 0)
        });
        for index in 0..count {
            // The first ones are single cases, so that the first failure is easy to read.
            let plan = if index < 24 {
                Plan::new("tiny", 1 + i128::from(index / 8))
            } else {
                let mut plan = Plan::ordinary("small", &mut self.random);
                if !index.is_multiple_of(3) {
                    plan.cap = self.random.among(&[2, 3, 4, plan.cap, plan.cap, plan.cap]);
                    plan.is_ordinary = false;
                }
                plan.within(self.model, 4 * KB).packed(self.model, 8 * KB, 40)
            };
            self.add(plan);
        }
    }

    fn bounds(&mut self) {
        let free = self.model.free(&[Role::Size, Role::Scalar, Role::Item]);
        let picks = [
            (Pick::High, "max"),
            (Pick::Low, "min"),
            (Pick::AboveLow, "above-min"),
            (Pick::BelowHigh, "below-max"),
        ];
        let pins = picks.iter().flat_map(|pick| free.iter().map(move |&id| (id, pick)));
        for (id, &(pick, end)) in pins.take(MAX_BOUNDS) {
            let plan = Plan {
                pins: vec![(id, pick)],
                reach: 100,
                ..Plan::new(&format!("{}-{end}", self.model.file_name(id)), 5)
            };
            self.add_pinned(plan);
        }
    }

    /// Adds a light plan with as many cases as fit, or one if they may cost the reference time.
    fn add_pinned(&mut self, plan: Plan) {
        let costs = |&(id, pick): &(Id, Pick)| {
            self.model.is_costly(id) && !matches!(pick, Pick::Low | Pick::AboveLow)
        };
        let room = if plan.pins.iter().any(costs) { 0 } else { 4 * KB };
        self.add(plan.within(self.model, 4 * KB).packed(self.model, room, 20));
    }

    /// Each value of a case at one end or the other.
    fn corners(&mut self) {
        let lone = self.model.lone(&[Role::Size, Role::Scalar]);
        for index in 0..if lone.len() < 2 { 0 } else { 1u64 << lone.len().min(5) } {
            let ends = if lone.len() > 5 { self.random.bits() } else { index };
            // A size that is not pinned low goes as high as a light test allows.
            let pin = |(at, &id): (usize, &Id)| match ends >> (at % 64) & 1 {
                0 => Some((id, Pick::Low)),
                _ => (self.model.nodes[id].facts.role != Role::Size).then_some((id, Pick::High)),
            };
            let pins = lone.iter().enumerate().filter_map(pin).collect();
            self.add_pinned(Plan { pins, sizes: Some(Pick::High), ..Plan::new("corner", 100) });
        }
    }

    fn edges(&mut self) {
        if !self.model.lone(&[Role::Scalar]).is_empty()
            && !self.model.free(&[Role::Item]).is_empty()
        {
            for (turn, cap) in [3, 3, 3, 3, 5, 5, 12, 12].into_iter().enumerate() {
                let plan = Plan::edge(self.model, cap, turn).within(self.model, 4 * KB);
                self.add(plan.packed(self.model, 8 * KB, 100));
            }
        }
    }

    /// Lone values over their whole ranges, which other light tests keep small.
    fn wide(&mut self) {
        use Pick::{BelowHigh, High, NearHigh, NearLow, Related, Uniform};
        let lone = self.model.lone(&[Role::Scalar]);
        for index in 0..(6 * lone.len()).min(24) {
            let pin = |&id: &Id| match index % 3 {
                0 => (id, Uniform),
                1 => (id, self.random.among(&[High, BelowHigh])),
                _ if self.model.is_costly(id) => (id, self.random.among(&[Uniform, NearHigh])),
                _ => (id, self.random.among(&[Uniform, NearLow, NearHigh, Related, Related])),
            };
            let pins = lone.iter().map(pin).collect();
            self.add_pinned(Plan { pins, ..Plan::new("wide", 8) });
        }
    }

    fn medium(&mut self) {
        for index in 0..36usize {
            let (cap, room) =
                [(30, 4 * KB), (100, 8 * KB), (300, 16 * KB), (2000, 32 * KB)][index * index / 324];
            let sizes = (index.is_multiple_of(3)).then_some(Pick::NearHigh);
            let values = [
                None,
                None,
                None,
                Some(Pick::Uniform),
                None,
                Some(Pick::NearHigh),
                Some(Pick::Spread),
            ][index % 7];
            let plan = Plan {
                reach: 100 * (index as i128 + 4),
                wide: true,
                sizes,
                values,
                ..Plan::new("medium", cap)
            };
            self.add(plan.within(self.model, room).packed(self.model, room, 20));
        }
    }
}
