//! The ways in which the numbers of a list follow one another under a flavour.

use super::aim::Flavour;
use super::collisions::Table;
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
    Successor(Successor),
    /// These are made for the whole list at once.
    Colliding(Table),
    /// One of the strategy's own.
    Custom,
}

/// Where each item of a list points, in a functional graph or a permutation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Successor {
    Cycle,
    Chain,
    Lasso,
    Pairs,
}

impl Successor {
    pub fn of(self, at: usize, count: usize) -> usize {
        match self {
            Self::Pairs => (at ^ 1).min(count - 1),
            _ if at + 1 < count => at + 1,
            Self::Cycle => 0,
            Self::Chain => at,
            Self::Lasso => count / 2,
        }
    }
}

impl Distribution {
    pub fn of(flavour: Flavour) -> Self {
        match flavour {
            Flavour::Random | Flavour::Topped | Flavour::Widest | Flavour::Path | Flavour::Star => {
                Self::Uniform
            }
            Flavour::Morse
            | Flavour::Fibonacci
            | Flavour::Maze
            | Flavour::Spiral
            | Flavour::Relaxing => Self::Uniform,
            Flavour::Cycle => Self::Successor(Successor::Cycle),
            Flavour::Chain => Self::Successor(Successor::Chain),
            Flavour::Lasso => Self::Successor(Successor::Lasso),
            Flavour::Pairs => Self::Successor(Successor::Pairs),
            Flavour::Buckets => Self::Colliding(Table::Buckets),
            Flavour::Dict => Self::Colliding(Table::Dict),
            Flavour::Set => Self::Colliding(Table::Set),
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
            Self::Uniform | Self::Custom | Self::Colliding(_) => rng.within(range),
            Self::Successor(form) => range.nearest(range.lo + form.of(at, count) as i128),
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
