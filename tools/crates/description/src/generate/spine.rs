//! The tree that runs through a graph, and gives it its shape.

use super::distribution::Pick;
use crate::random::Random;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape {
    Random,
    Path,
    Star,
    Deep,
    Binary,
    Caterpillar,
    Broom,
    /// A path with an edge back from far along it: one long cycle, and a tail.
    Cycle,
    /// A long grid with cheap rungs and costly rails, which defeats SPFA.
    Lattice,
}

impl Shape {
    pub(crate) fn any(random: &mut Random) -> Self {
        use Shape::{Binary, Broom, Caterpillar, Cycle, Deep, Lattice, Path, Star};
        let plain = Shape::Random;
        #[rustfmt::skip]
        let shapes = [
            plain, plain, plain, plain, Path, Path, Star, Deep, Deep, Binary, Caterpillar, Broom,
            Cycle, Cycle, Lattice,
        ];
        random.among(&shapes)
    }

    /// The nearest way to choose from `1..=i`, for a list of parents.
    pub(crate) fn as_pick(self) -> Pick {
        match self {
            Self::Random | Self::Binary => Pick::Uniform,
            Self::Path | Self::Cycle => Pick::High,
            Self::Star => Pick::Low,
            Self::Deep | Self::Caterpillar | Self::Lattice => Pick::NearHigh,
            Self::Broom => Pick::Ends,
        }
    }

    /// How many vertices a lattice has from side to side.
    pub(crate) fn rung(count: usize) -> usize {
        count.isqrt().clamp(2, 10)
    }

    pub(crate) fn parent(self, child: usize, count: usize, random: &mut Random) -> usize {
        match self {
            Self::Random => random.below(child),
            Self::Path | Self::Cycle => child - 1,
            Self::Lattice if child.is_multiple_of(Self::rung(count)) => child - Self::rung(count),
            Self::Lattice => child - 1,
            Self::Star => 0,
            Self::Deep => child - 1 - random.below(child.min(3)),
            Self::Binary => (child - 1) / 2,
            Self::Caterpillar => (child - 1) & !1,
            Self::Broom => (child - 1).min(count / 2),
        }
    }
}
