//! Keeps the inputs that made the solution do something new, for others to be made from.

use std::collections::{HashMap, HashSet};

use crate::coverage::{Probed, Trace};
use crate::judge::Criteria;
use description::{Hints, Parent};

/// A larger input costs the reference more, and a change to it does less.
const MAX_PARENT_BYTES: usize = 1024;

pub(super) struct Search {
    pub probed: Probed,
    /// With less time than the judge gives, since a slow run is repeated on the judge's build.
    pub criteria: Criteria,
    pub hints: Hints,
    /// The latest come last.
    pub parents: Vec<Parent>,
    /// Each run of statements, with about how often it was entered.
    counts: HashSet<(usize, u32)>,
    /// For each comparison and each of its three outcomes, the least gap so far.
    gaps: HashMap<usize, [Option<u64>; 3]>,
}

impl Search {
    pub(super) fn new(probed: Probed, criteria: &Criteria, hints: Hints) -> Self {
        let mut criteria = criteria.for_any_input();
        criteria.limits.time /= 4;
        let (parents, counts, gaps) = Default::default();
        Self { probed, criteria, hints, parents, counts, gaps }
    }

    /// Keeps `input` if it reached new code, gave a comparison a new outcome, or brought one nearer
    /// to an equality that no input has met.
    pub(super) fn learn(&mut self, input: &[u8], trace: &Trace) {
        if input.len() > MAX_PARENT_BYTES {
            return;
        }
        let (mut is_new, mut gap) = (false, None);
        for (at, count) in trace.counts.iter().enumerate() {
            is_new |= self.counts.insert((at, count.checked_ilog2().map_or(0, |it| it.min(4) + 1)));
        }
        for (at, outcomes) in trace.gaps.iter().enumerate() {
            let best = self.gaps.entry(at).or_default();
            let is_open = best[1].or(outcomes[1]).is_none();
            for (best, new) in best.iter_mut().zip(outcomes).filter(|it| it.1.is_some()) {
                if best.is_none() || is_open && *new < *best {
                    (*best, is_new) = (*new, true);
                    gap = new.filter(|_| is_open).or(gap);
                }
            }
        }
        self.parents.extend(is_new.then(|| Parent { input: input.to_vec(), gap }));
    }
}
