//! Gives each node its distribution for a case, as far as the plan leaves that open.

use super::arrangement::Arrangement;
use super::distribution::Distribution;
use super::distribution::Pick::{self, *};
use super::plan::Plan;
use crate::expr::UNLIMITED;
use crate::model::{Id, Model, NodeKind, Role};
use crate::random::Random;

#[rustfmt::skip]
const FOR_ITEMS: &[Pick] = &[
    Uniform, Uniform, Uniform, Uniform, Uniform, Uniform, Low, High, NearLow, NearHigh, Ends, Ends,
    Inner, Rare, Rare, Spread, Spread, Few(1), Few(2), Few(3), Related, Special, Mixed, Mixed, Mixed,
];

#[rustfmt::skip]
const FOR_SCALARS: &[Pick] = &[
    Uniform, Uniform, Uniform, Uniform, Uniform, Uniform, Spread, Spread, NearLow, NearHigh, Ends,
    Ends, Related, Related, Related, Related, Special,
];

#[rustfmt::skip]
const FOR_SIZES: &[Pick] = &[
    Uniform, Uniform, Uniform, Uniform, Uniform, High, NearHigh, NearHigh, Spread, Spread, NearLow,
    Related, Related, Special,
];

const FOR_ORDINARY_ITEMS: &[Pick] = &[Uniform, Uniform, Uniform, Uniform, Spread, Mixed];

const REACHES: &[i128] =
    &[1, 2, 3, 5, 10, 20, 100, 1000, UNLIMITED, UNLIMITED, UNLIMITED, UNLIMITED];

/// What the nodes of one case tend to share, since bugs often need everything small or everything large.
#[derive(Clone, Copy)]
pub(crate) struct Theme {
    pick: Pick,
    reach: i128,
    cap: i128,
    palette: u64,
    /// Chooses how many last digits of a number are zeros.
    roundness: u32,
    pub arrangement: Arrangement,
}

impl Theme {
    pub(crate) fn new(plan: &Plan, random: &mut Random) -> Self {
        let cap = if random.one_in(3) { random.magnitude(plan.cap) } else { plan.cap };
        let (pick, reach) = (random.among(for_items(plan)), random.among(REACHES));
        let (palette, roundness) = (random.bits(), random.bits() as u32);
        Self { pick, reach, cap, palette, roundness, arrangement: Arrangement::any(random) }
    }

    pub(crate) fn distribution(
        &self,
        model: &Model,
        id: Id,
        plan: &Plan,
        random: &mut Random,
    ) -> Distribution {
        let node = &model.nodes[id];
        let shared = !random.one_in(3);
        let palette = if random.one_in(2) { self.palette } else { random.bits() };
        let mut reach = if shared { self.reach } else { random.among(REACHES) };
        // A position such as `1..=n` is already as small as its case.
        let is_position = node.facts.tight.high.constant().is_none();
        if is_position && !random.one_in(8) {
            reach = UNLIMITED;
        }
        let roundness = if shared { self.roundness } else { random.bits() as u32 };
        let unit = if plan.item_pick().is_none() { unit(model, id, roundness) } else { 0 };
        let distribution = |pick, reach| Distribution { pick, reach, palette, unit };
        if let Some(&(_, pick)) = plan.pins.iter().find(|&&(pinned, _)| pinned == id) {
            let unit = if pick == Uniform { unit } else { 0 };
            return Distribution { unit, ..distribution(pick, UNLIMITED) };
        }
        let fixed = if node.facts.role == Role::Item { plan.item_pick() } else { plan.values };
        match (node.facts.role, fixed) {
            (Role::Cases, _) => distribution(High, plan.cases - node.facts.hull.0),
            _ if matches!(node.kind, NodeKind::Choice(_)) && plan.cap > 0 => distribution(
                if random.one_in(4) { random.among(FOR_ITEMS) } else { Uniform },
                UNLIMITED,
            ),
            (Role::Size, _) => match plan.sizes {
                Some(pick) => distribution(pick, plan.cap),
                // With fewer edges than vertices, most graphs fall apart.
                None if plan.is_ordinary && model.counts_edges(id) => {
                    distribution(UpperHalf, plan.cap * random.between((2, 6)) / 2)
                }
                None if plan.is_ordinary => distribution(UpperHalf, plan.cap),
                None => distribution(
                    random.among(FOR_SIZES),
                    if shared { self.cap } else { random.magnitude(plan.cap) + 1 },
                ),
            },
            (Role::Scalar, fixed) => {
                let pick = fixed.unwrap_or_else(|| random.among(FOR_SCALARS));
                let is_narrow = node.facts.hull.1 - node.facts.hull.0 <= 128;
                let reach = if fixed.is_some() || plan.reach > 20 && is_narrow && random.one_in(3) {
                    UNLIMITED
                } else {
                    reach
                };
                let is_limited = !plan.wide && !is_position || model.is_costly(id);
                distribution(pick, if is_limited { reach.min(plan.reach) } else { reach })
            }
            (Role::Item, Some(pick)) => distribution(pick, UNLIMITED),
            (Role::Item, None) => {
                distribution(if shared { self.pick } else { random.among(for_items(plan)) }, reach)
            }
        }
    }
}

fn for_items(plan: &Plan) -> &'static [Pick] {
    if plan.is_ordinary { FOR_ORDINARY_ITEMS } else { FOR_ITEMS }
}

/// What the node's numbers are multiples of. Ties and exact hits need round numbers, and a range
/// with decimals all but never gives them by chance.
fn unit(model: &Model, id: Id, roundness: u32) -> i128 {
    let node = &model.nodes[id];
    let (turn, share) = (roundness % 16, roundness / 16);
    match node.kind {
        NodeKind::Number { decimals: decimals @ 1.., .. } if turn < 10 => {
            let whole = 10i128.pow(decimals);
            let units = [whole, whole, whole / 2, whole / 10, whole / 10, whole / 100];
            units[share as usize % units.len()]
        }
        NodeKind::Number { .. }
            if turn == 0
                && node.facts.role != Role::Size
                && node.facts.role != Role::Cases
                && !model.is_costly(id)
                && node.facts.hull.1 >= 100 =>
        {
            10i128.pow(node.facts.hull.1.ilog10() - 1)
        }
        _ => 0,
    }
}
