//! What one case is meant to look like, and how that gives way when it cannot be met.

use serde::{Deserialize, Serialize};

use crate::random::Rng;

const MOST_FAILURES: u32 = 20_000;

/// How far above their least the lengths go, and how far from their simplest the values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub lengths: u64,
    pub values: u64,
}

impl Size {
    pub const FULL: Self = Self {
        lengths: u64::MAX,
        values: u64::MAX,
    };
}

#[derive(Clone, Copy, Debug)]
pub struct Aim {
    pub size: Size,
    pub lengths: Lengths,
    /// None leaves the choices to a strategy.
    pub flavour: Option<Flavour>,
    /// How many tries have failed.
    pub failures: u32,
    /// How many may, before the format is given up.
    pub most_failures: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lengths {
    /// As long as the size allows, and alike where they compete.
    Most,
    Uniform,
    /// Each either the most, or less by up to that many sixteenths.
    Nearly(u32),
    /// Each either the most or of any magnitude, to get round a limit that was not foreseen.
    Yielding,
}

/// One way to fill all of a case. Recipes name these, so what each gives is frozen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Flavour {
    Random,
    /// Random within lists, and highest outside them.
    Topped,
    Highest,
    Lowest,
    Simplest,
    /// Each value at one of its bounds.
    Extreme,
    Ascending,
    Descending,
    /// Ranges such as `l: 1..n, r: l..n` span all they can.
    Widest,
    Path,
    Star,
    /// The first half of each list at its lower bound, and the rest at its upper.
    Halves,
    /// The two bounds in turns.
    Alternating,
    /// Where each item names the next: one cycle, one chain, a cycle with a tail, and cycles of two.
    Cycle,
    Chain,
    Lasso,
    Pairs,
    /// Keys that collide in libstdc++'s tables, and in CPython's.
    Buckets,
    Dict,
    Set,
    /// The Thue–Morse word, on which every polynomial hash modulo 2^64 collides.
    Morse,
    Fibonacci,
    /// Grids that are one long corridor.
    Maze,
    Spiral,
    /// Edges that are relaxed again and again.
    Relaxing,
}

impl Flavour {
    /// Whether its strings are the point, so that no strategy may choose others.
    pub fn is_lettering(self) -> bool {
        matches!(
            self,
            Self::Morse | Self::Fibonacci | Self::Maze | Self::Spiral
        )
    }
}

impl Aim {
    pub const SMALLEST: Self = Self::new(
        Size {
            lengths: 0,
            values: 0,
        },
        Lengths::Uniform,
        Some(Flavour::Simplest),
    );

    pub const fn new(size: Size, lengths: Lengths, flavour: Option<Flavour>) -> Self {
        Self {
            size,
            lengths,
            flavour,
            failures: 0,
            most_failures: MOST_FAILURES,
        }
    }

    /// First the values give way, then the lengths.
    pub fn after(self, failures: u32, rng: &mut Rng) -> Self {
        let mut aim = Self { failures, ..self };
        if failures >= 3 && (self.flavour.is_some() || rng.one_in(2)) {
            use Flavour::{Extreme, Highest, Lowest, Random, Simplest};
            aim.flavour = Some(rng.choose(&[
                Random, Random, Random, Random, Extreme, Lowest, Highest, Simplest,
            ]));
        }
        if failures >= 6 {
            let doublings = rng.below((failures as usize / 2).min(64));
            let longer = rng.below(failures as usize / 3) as u64;
            aim.size.values = self.size.values.max(1).saturating_mul(1 << doublings);
            aim.size.lengths = self.size.lengths.saturating_add(longer);
        }
        aim.lengths = match (self.lengths, failures) {
            (_, ..12) => self.lengths,
            (Lengths::Most, ..44) => Lengths::Nearly((failures - 10) / 2),
            _ => Lengths::Yielding,
        };
        aim
    }
}
