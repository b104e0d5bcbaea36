//! Plans a puzzle's generated tests: many small ones, each bound, and a few of full size.

use xxhash_rust::xxh64::xxh64;

use super::distribution::Pick;
use super::plan::{Mutation, Plan};
use super::{largest, measure};
use crate::model::{Id, Model, Role};
use crate::mutate::related_nodes;
use crate::random::Random;
use support::units::{KB, MB};

pub(crate) const MAX_FILES: usize = 300;
/// A slow reference is run on every test, so few may be larger than this.
const HEAVY: u64 = 64 * KB;
const MAX_HEAVY: usize = 10;
const HEAVY_BYTES: u64 = 26 * MB;
/// Patterns at full size get this, and a sixth of what the other heavy tests take.
const PATTERN_BYTES: u64 = 3 * MB / 2;

/// Which room a family's tests take.
#[derive(Clone, Copy, PartialEq)]
enum Room {
    /// What the others leave of [`MAX_FILES`]. Some repeat each other, so more are planned.
    Spare,
    /// Their own, as far as [`MAX_HEAVY`] and [`HEAVY_BYTES`] go. Earlier families come first.
    Own,
    /// [`PATTERN_BYTES`]. One that does not fit is made smaller.
    Pattern,
}

/// Plans at most so many tests.
type Planner = fn(&Model, &mut Random, usize) -> Vec<Plan>;

/// The whole plan of a suite. A test is numbered after its family, unless it has a name of its own.
const FAMILIES: [(&str, Room, usize, Planner); 15] = [
    ("lowest", Room::Spare, 1, smallest),
    ("tiny", Room::Spare, 24, tiny),
    ("small", Room::Spare, 2 * MAX_FILES, small),
    ("full size", Room::Own, usize::MAX, |model, _, _| largest::plain(model)),
    ("bounds", Room::Own, 64, bounds),
    ("corner", Room::Own, 32, corners),
    ("edge", Room::Own, 8, edges),
    ("wide", Room::Own, 24, wide),
    ("factors", Room::Own, 14, factors),
    ("varied", Room::Own, 32, |it, random, count| mutants(it, random, count, Mutation::Sample)),
    ("derived", Room::Own, 32, |it, random, count| mutants(it, random, count, Mutation::Derive)),
    ("related", Room::Own, 20, |it, random, count| mutants(it, random, count, Mutation::Relate)),
    ("medium", Room::Own, 36, medium),
    ("patterns", Room::Pattern, usize::MAX, |model, _, _| largest::patterns(model)),
    ("opposites", Room::Pattern, 2, |model, _, _| largest::opposites(model)),
];

/// Each part is made after the one before, and roughly the smallest first.
pub(crate) struct Plans {
    pub spare: Vec<Plan>,
    pub needed: Vec<Plan>,
    pub patterns: Vec<Plan>,
}

pub(crate) fn is_family(name: &str) -> bool {
    FAMILIES.iter().any(|family| family.0 == name)
}

pub(crate) fn plans(model: &Model, seed: u64) -> Plans {
    let planned = |room| {
        let families = FAMILIES.into_iter().filter(move |family| family.1 == room);
        families.flat_map(move |(family, _, count, planner)| {
            let mut random = Random::new(seed, xxh64(family.as_bytes(), 0));
            planner(model, &mut random, count).into_iter().take(count).map(move |plan| {
                let name = if plan.name.is_empty() { family.into() } else { plan.name.clone() };
                Plan { name, seed: random.bits(), ..plan }
            })
        })
    };
    let (mut heavy, mut light, mut room) = (Vec::new(), Vec::new(), HEAVY_BYTES);
    for plan in planned(Room::Own) {
        let bytes = measure::bytes(model, &plan);
        if bytes <= HEAVY {
            light.push((bytes, plan));
        } else if heavy.is_empty() || heavy.len() < MAX_HEAVY && bytes <= room {
            room = room.saturating_sub(bytes);
            heavy.push((bytes, plan));
        }
    }
    light.sort_by_key(|(bytes, plan)| (plan.name.starts_with("largest"), bytes.ilog10()));
    heavy.sort_by_key(|(bytes, _)| *bytes);
    let needed = light.into_iter().chain(heavy).map(|(_, plan)| plan).collect();

    // Where even the smallest input is large, there is room for only a few.
    let floor = measure::bytes(model, &Plan::new("", 0));
    let spare = if floor > HEAVY { room / floor / 8 } else { 4 * MB / floor };
    let mut room = PATTERN_BYTES + (HEAVY_BYTES - room) / 6;
    let patterns = planned(Room::Pattern).filter(|_| floor <= HEAVY_BYTES / 8);
    let patterns = patterns.filter_map(|plan| fitted(model, plan, &mut room)).collect();
    Plans { spare: planned(Room::Spare).take(1 + spare as usize).collect(), needed, patterns }
}

/// The plan as it is if it fits in `room`, and else a light one that is named `large-*`.
fn fitted(model: &Model, mut plan: Plan, room: &mut u64) -> Option<Plan> {
    if measure::bytes(model, &plan) > HEAVY.max(*room) {
        // The pins on items are the pattern itself. The others may hold a size up.
        plan.pins.retain(|&(id, _)| model.nodes[id].facts.role == Role::Item);
        plan.name = plan.name.replacen("largest", "large", 1);
        plan = plan.within(model, HEAVY / 2);
    }
    let bytes = measure::bytes(model, &plan);
    *room = room.checked_sub(if bytes > HEAVY { bytes } else { 0 })?;
    Some(plan)
}

/// The plan behind a test's name, such as `291-largest` or `medium-3`. Of a family, it is the last.
pub(crate) fn plan_named(model: &Model, seed: u64, test: &str) -> Option<Plan> {
    let is_numbering = |next: char| next.is_ascii_digit() || next == '-';
    let name = test.rsplit('/').next()?.trim_matches(is_numbering);
    let Plans { spare, needed, patterns } = plans(model, seed);
    spare.into_iter().chain(needed).chain(patterns).rfind(|plan| plan.name == name)
}

fn smallest(_: &Model, _: &mut Random, _: usize) -> Vec<Plan> {
    vec![Plan { sizes: Some(Pick::Low), values: Some(Pick::Low), ..Plan::new("smallest", 0) }]
}

/// Single cases, so that the first failure is easy to read.
fn tiny(_: &Model, _: &mut Random, count: usize) -> Vec<Plan> {
    (0..count).map(|index| Plan::new("", 1 + index as i128 / 8)).collect()
}

fn small(model: &Model, random: &mut Random, count: usize) -> Vec<Plan> {
    let plan = |index: usize| {
        let mut plan = Plan::ordinary("", random);
        if !index.is_multiple_of(3) {
            plan.cap = random.among(&[2, 3, 4, plan.cap, plan.cap, plan.cap]);
            plan.is_ordinary = false;
        }
        plan.within(model, 4 * KB).packed(model, 8 * KB, 40)
    };
    (0..count).map(plan).collect()
}

/// One value at or next to a bound.
fn bounds(model: &Model, _: &mut Random, count: usize) -> Vec<Plan> {
    let free = model.free(&[Role::Size, Role::Scalar, Role::Item]);
    let picks = [
        (Pick::High, "max"),
        (Pick::Low, "min"),
        (Pick::AboveLow, "above-min"),
        (Pick::BelowHigh, "below-max"),
    ];
    let plan = |(id, &(pick, end))| {
        let plan = Plan::new(&format!("{}-{end}", model.file_name(id)), 5);
        light(model, Plan { pins: vec![(id, pick)], reach: 100, ..plan })
    };
    picks.iter().flat_map(|it| free.iter().map(move |&id| (id, it))).take(count).map(plan).collect()
}

/// With as many cases as fit, or one if they may cost the reference time.
fn light(model: &Model, plan: Plan) -> Plan {
    let costs = |&(id, pick): &(Id, Pick)| {
        model.is_costly(id) && !matches!(pick, Pick::Low | Pick::AboveLow)
    };
    let room = if plan.pins.iter().any(costs) { 0 } else { 4 * KB };
    plan.within(model, 4 * KB).packed(model, room, 20)
}

/// Each value of a case at one end or the other.
fn corners(model: &Model, random: &mut Random, count: usize) -> Vec<Plan> {
    let lone = model.lone(&[Role::Size, Role::Scalar]);
    let all = if lone.len() < 2 { 0 } else { 1 << lone.len().min(16) };
    let plan = |index| {
        let ends = if all > count { random.bits() } else { index as u64 };
        // A size that is not pinned low goes as high as a light test allows.
        let pin = |(at, &id): (usize, &Id)| match ends >> (at % 64) & 1 {
            0 => Some((id, Pick::Low)),
            _ => (model.nodes[id].facts.role != Role::Size).then_some((id, Pick::High)),
        };
        let pins = lone.iter().enumerate().filter_map(pin).collect();
        light(model, Plan { pins, sizes: Some(Pick::High), ..Plan::new("", 100) })
    };
    (0..all.min(count)).map(plan).collect()
}

fn edges(model: &Model, _: &mut Random, count: usize) -> Vec<Plan> {
    let applies = !model.lone(&[Role::Scalar]).is_empty() && !model.free(&[Role::Item]).is_empty();
    let plan = |turn| {
        let cap = [3, 3, 5, 12][4 * turn / count];
        Plan::edge(model, cap, turn).within(model, 4 * KB).packed(model, 8 * KB, 100)
    };
    (0..count).filter(|_| applies).map(plan).collect()
}

/// Lone values over their whole ranges, which other light tests keep small.
fn wide(model: &Model, random: &mut Random, count: usize) -> Vec<Plan> {
    use Pick::{BelowHigh, High, NearHigh, NearLow, Related, Uniform};
    let lone = model.lone(&[Role::Scalar]);
    let plan = |index| {
        let pin = |&id: &Id| match index % 3 {
            0 => (id, Uniform),
            1 => (id, random.among(&[High, BelowHigh])),
            _ if model.is_costly(id) => (id, random.among(&[Uniform, NearHigh])),
            _ => (id, random.among(&[Uniform, NearLow, NearHigh, Related, Related])),
        };
        light(model, Plan { pins: lone.iter().map(pin).collect(), ..Plan::new("", 8) })
    };
    (0..count.min(6 * lone.len())).map(plan).collect()
}

/// Numbers that are hard to factor or to take a root of: near their bounds, and then further down.
fn factors(model: &Model, random: &mut Random, count: usize) -> Vec<Plan> {
    (0..count).filter_map(|turn| Some(light(model, Plan::factors(model, turn, random)?))).collect()
}

fn mutants(model: &Model, random: &mut Random, count: usize, mutation: Mutation) -> Vec<Plan> {
    let applies = mutation != Mutation::Relate || !related_nodes(model).is_empty();
    let plan = |_| {
        let plan = Plan { mutation: Some(mutation), ..Plan::ordinary("", random) };
        plan.within(model, 2 * KB).packed(model, 4 * KB, 12)
    };
    (0..count).filter(|_| applies).map(plan).collect()
}

fn medium(model: &Model, _: &mut Random, count: usize) -> Vec<Plan> {
    use Pick::{NearHigh, Spread, Uniform};
    let plan = |index: usize| {
        let steps = [(30, 4 * KB), (100, 8 * KB), (300, 16 * KB), (2000, 32 * KB)];
        let (cap, room) = steps[4 * index * index / (count * count)];
        let sizes = index.is_multiple_of(3).then_some(NearHigh);
        let values = [None, None, None, Some(Uniform), None, Some(NearHigh), Some(Spread)];
        let (reach, values) = (100 * (index as i128 + 4), values[index % 7]);
        let plan = Plan { reach, wide: true, sizes, values, ..Plan::new("", cap) };
        plan.within(model, room).packed(model, room, 20)
    };
    (0..count).map(plan).collect()
}
