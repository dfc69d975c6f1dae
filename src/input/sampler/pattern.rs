//! The ways in which the numbers of a list follow one another under a flavour.

use super::aim::Flavour;
use crate::input::expr::Round;
use crate::interval::Interval;
use crate::random::Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Distribution {
    Uniform,
    Low,
    High,
    Simplest,
    Ends,
    Magnitude,
    Ascending,
    Descending,
    /// Up in steps of one, from that far above the lower bound.
    Counting(usize),
    Halves,
    Alternating,
    /// One of the strategy's own.
    Custom,
}

impl Distribution {
    pub fn of(flavour: Flavour) -> Self {
        match flavour {
            Flavour::Random | Flavour::Topped | Flavour::Widest | Flavour::Path | Flavour::Star => {
                Self::Uniform
            }
            Flavour::Highest => Self::High,
            Flavour::Lowest => Self::Low,
            Flavour::Simplest => Self::Simplest,
            Flavour::Extreme => Self::Ends,
            Flavour::Ascending => Self::Ascending,
            Flavour::Descending => Self::Descending,
            Flavour::Halves => Self::Halves,
            Flavour::Alternating => Self::Alternating,
        }
    }

    pub fn pick(self, range: Interval, round: Round, rng: &mut Rng) -> i128 {
        let (at, count) = (round.at, round.count.max(1));
        match self {
            Self::Uniform | Self::Custom => rng.within(range),
            Self::Low => range.lo,
            Self::High => range.hi,
            Self::Simplest => range.simplest(),
            Self::Ends => rng.choose(&[range.lo, range.hi]),
            Self::Magnitude => rng.by_magnitude(range),
            Self::Ascending => rng.within(stratum(range, at, count)),
            Self::Descending => rng.within(stratum(range, count - 1 - at, count)),
            Self::Counting(offset) => range.lo + (at + offset) as i128 % range.width(),
            Self::Halves => [range.lo, range.hi][usize::from(at >= count / 2)],
            Self::Alternating => [range.lo, range.hi][at % 2],
        }
    }
}

/// One of `count` parts of the range, in order.
pub fn stratum(range: Interval, at: usize, count: usize) -> Interval {
    let start = |part: usize| range.lo + range.width() * part as i128 / count as i128;
    Interval::new(start(at), (start(at + 1) - 1).max(start(at)))
}
