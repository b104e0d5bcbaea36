//! The orders and repetitions of items that trip solutions up.

use crate::random::Random;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Arrangement {
    AsDrawn,
    Ascending,
    Descending,
    NearlySorted,
    Mountain,
    Valley,
    /// Low and high by turns.
    Zigzag,
    Palindrome,
    Periodic,
    /// Some items are copies of earlier ones.
    Echoes,
    /// The second half has the items of the first, in the same order or another.
    Twice,
    /// Each item tends to repeat the one before.
    Runs,
    /// All are the same but one.
    OddOneOut,
    /// Different where they can be.
    Unique,
}

use Arrangement::*;

impl Arrangement {
    pub(crate) fn any(random: &mut Random) -> Self {
        if random.below(5) < 3 { AsDrawn } else { Self::special(random) }
    }

    pub(crate) fn special(random: &mut Random) -> Self {
        #[rustfmt::skip]
        let special = [
            Ascending, Ascending, Descending, Descending, NearlySorted, Mountain, Palindrome,
            Periodic, Echoes, Echoes, Runs, OddOneOut, Unique, Unique, Valley, Zigzag, Twice,
        ];
        random.among(&special)
    }

    pub(crate) fn copies(self) -> bool {
        matches!(self, Palindrome | Periodic | Echoes | Twice | Runs | OddOneOut)
    }

    pub(crate) fn apply<T: Clone + Ord>(self, items: &mut [T], random: &mut Random) {
        let count = items.len();
        if count < 2 {
            return;
        }
        if matches!(self, Ascending | Descending | NearlySorted | Mountain | Valley | Zigzag) {
            items.sort();
        }
        let (period, odd) =
            (1 + random.below(3), [0, count - 1, random.below(count)][random.below(3)]);
        match self {
            Descending => items.reverse(),
            NearlySorted if period > 1 => {
                let second = if period == 2 { odd.max(1) } else { 1 + random.below(count - 1) };
                items.swap(second - 1, second);
            }
            NearlySorted => items.swap(odd, random.below(count)),
            Mountain => items[odd..].reverse(),
            Valley => items[..=odd].reverse(),
            Zigzag => (1..count / 2)
                .step_by(2)
                .for_each(|low| items.swap(low, count - count % 2 - 1 - low)),
            _ if self.copies() => {
                for index in 1..count {
                    let original = match self {
                        Palindrome => index.min(count - 1 - index),
                        Periodic => index % period,
                        Twice => index % count.div_ceil(2),
                        Echoes if random.one_in(3) => random.below(index),
                        Runs if !random.one_in(1 + period) => index - 1,
                        OddOneOut => 1,
                        _ => index,
                    };
                    items[index] = items[original].clone();
                }
                match (self, period) {
                    (OddOneOut, _) => items.swap(0, odd),
                    (Twice, 2) => random.shuffle(&mut items[count / 2..]),
                    (Twice, 3) => random.shuffle(items),
                    _ => {}
                }
            }
            _ => {}
        }
    }
}
