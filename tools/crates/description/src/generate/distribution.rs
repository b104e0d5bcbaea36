//! Ways of choosing a number. Uniform values find few bugs, so each node keeps a *distribution* for the
//! length of a case: all at a bound, only two different values, next to an earlier value.

use crate::expr::{Interval, UNLIMITED};
use crate::random::Random;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Pick {
    #[default]
    Uniform,
    Low,
    High,
    AboveLow,
    BelowHigh,
    NearLow,
    NearHigh,
    UpperHalf,
    /// At a bound, next to one, or next to zero.
    Ends,
    /// Never at a bound.
    Inner,
    /// Seldom at a bound.
    Rare,
    /// Log-uniform.
    Spread,
    /// One of this many fixed values.
    Few(u8),
    /// One of this many values next to zero.
    Lowest(u8),
    /// Made from the values just before it.
    Related,
    /// Next to a power, a square or a round number.
    Special,
    Mixed,
    /// As near to this as is allowed.
    At(i128),
}

use Pick::*;

const FOR_MIXING: &[Pick] = &[Uniform, Uniform, Uniform, Ends, Spread, Related, Related, Special];

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Distribution {
    pub pick: Pick,
    /// How far values stray from the one nearest to zero.
    pub reach: i128,
    /// Fixes the values of [`Pick::Few`].
    pub palette: u64,
    /// Above 1, numbers are multiples of it where they can be.
    pub unit: i128,
}

/// The latest numbers of the input, for [`Pick::Related`].
#[derive(Default)]
pub(crate) struct Recent {
    numbers: [i128; 4],
    count: usize,
}

impl Recent {
    pub(crate) fn push(&mut self, number: i128) {
        self.numbers[self.count % 4] = number;
        self.count += 1;
    }

    fn any(&self, random: &mut Random) -> i128 {
        let back = if random.one_in(3) { 0 } else { random.below(self.count.clamp(1, 4)) };
        self.numbers[(self.count + 3 - back) % 4]
    }

    fn relative(&self, random: &mut Random) -> i128 {
        let (a, b) = (self.any(random), self.any(random));
        let nudge = random.among(&[0, 0, 0, 1, 1, -1, -1, 2, -2]);
        let base = match random.below(14) {
            0..7 => a,
            7 | 8 => (a + random.between((-1, 1))).saturating_mul(random.between((2, 5))),
            9 => a / random.between((2, 3)),
            10 => a + b,
            11 => a.saturating_mul(b),
            12 => a - b,
            _ => -a,
        };
        base.saturating_add(nudge)
    }
}

impl Distribution {
    /// The part of `low..=high` within reach.
    #[inline]
    pub(crate) fn window(&self, (low, high): Interval) -> Interval {
        if self.reach == UNLIMITED {
            return (low, high);
        }
        let origin = 0.clamp(low, high);
        let reach = self.reach.max(0).saturating_mul(self.unit.max(1));
        (low.max(origin.saturating_sub(reach)), high.min(origin.saturating_add(reach)))
    }

    /// A number from `window`, which must not be empty.
    #[inline]
    pub(crate) fn choose(&self, window: Interval, recent: &Recent, random: &mut Random) -> i128 {
        match self.pick {
            _ if self.unit > 1 => self.round(window, recent, random),
            Uniform => random.between(window),
            _ => self.biased(window, recent, random),
        }
    }

    fn round(&self, window: Interval, recent: &Recent, random: &mut Random) -> i128 {
        let plain = Distribution { unit: 0, ..*self };
        let steps = (-(-window.0).div_euclid(self.unit), window.1.div_euclid(self.unit));
        if steps.0 >= steps.1 {
            return plain.choose(window, recent, random);
        }
        let recent = Recent { numbers: recent.numbers.map(|it| it / self.unit), ..*recent };
        plain.choose(steps, &recent, random) * self.unit
    }

    fn biased(&self, window: Interval, recent: &Recent, random: &mut Random) -> i128 {
        let (low, high) = window;
        let like = |pick, random: &mut Random| {
            Distribution { pick, ..*self }.choose(window, recent, random)
        };
        let chosen = match self.pick {
            Low => low,
            At(number) => number.clamp(low, high),
            High => high,
            AboveLow => (low + 1).min(high),
            BelowHigh => (high - 1).max(low),
            NearLow => random.between((low, high.min(low + 2))),
            NearHigh => random.between((low.max(high - 2), high)),
            UpperHalf => random.between((high - (high - low) / 2, high)),
            Ends if low < 0 && random.one_in(3) => random.between((-1, 1)),
            Ends => random.among(&[low, low, low, high, high, high, low + 1, high - 1]),
            Rare if random.one_in(6) => random.among(&[low, high]),
            Inner | Rare if high - low >= 2 => random.between((low + 1, high - 1)),
            Spread if low < 0 && (high <= 0 || random.one_in(2)) => {
                high.min(0) - random.magnitude(high.min(0) - low)
            }
            Spread => low.max(0) + random.magnitude(high - low.max(0)),
            Few(count) => {
                let turn = self.palette.rotate_left(21 * random.below(count.into()) as u32);
                let (share, count) = (i128::from(turn >> 44), high - low + 1);
                low + (count >> 20) * share + (((count & 0xF_FFFF) * share) >> 20)
            }
            Lowest(count) => {
                let start = 0.min(high + 1 - i128::from(count)).max(low);
                start + random.below(count.into()) as i128
            }
            Related => (0..4)
                .map(|_| recent.relative(random))
                .find(|n| (low..=high).contains(n))
                .unwrap_or(high + 1),
            Special => special(like(Spread, random), random),
            Mixed => like(random.among(FOR_MIXING), random),
            Uniform | Inner | Rare => random.between(window),
        };
        if low <= chosen && chosen <= high { chosen } else { random.between(window) }
    }
}

/// A number with a pattern, of about the size of `near`.
fn special(near: i128, random: &mut Random) -> i128 {
    let size = near.abs().max(1);
    let round = match random.below(8) {
        0..3 => 1 << size.ilog2(),
        3 => 10i128.pow(size.ilog10()),
        4 => size - size % (5 * 10i128.pow(size.ilog10().saturating_sub(1))),
        5 => size.isqrt().pow(2),
        6 => (2..20)
            .scan(1, |product, factor| Some(std::mem::replace(product, *product * factor)))
            .filter(|&f| f <= size)
            .last()
            .unwrap_or(1),
        _ => random.among(&[1 << 31, 1 << 32, 1_000_000_007, 998_244_353, 1 << 53, 1 << 63]),
    };
    near.signum() * round + random.among(&[0, 0, -1, 1])
}
