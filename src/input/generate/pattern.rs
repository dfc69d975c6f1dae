//! The ways in which the numbers of a list follow one another.

use crate::input::expr::Round;
use crate::input::sampler::Distribution::{
    self, Ascending, Counting, Descending, Ends, High, Low, Magnitude, Uniform,
};
use crate::input::sampler::stratum;
use crate::interval::Interval;
use crate::random::Rng;

/// The usual ones, a multiple of which has no inverse.
const MODULI: [i128; 2] = [998_244_353, 1_000_000_007];

/// A pattern's `u64` is a seed, which fixes what stays the same along the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberPattern {
    Plain(Distribution),
    NearLow,
    NearHigh,
    NearZero,
    /// Near a power, a square, a prime, a bound or a constant of the code.
    Notable,
    /// That many different values, at random.
    Few(usize, u64),
    /// That many values, again and again.
    Periodic(usize, u64),
    /// Within that distance of one value.
    Narrow(u8, u64),
    /// One value, but for one item.
    Outlier(u64),
    /// One value, nine times in ten.
    Mostly(u64),
    /// Up, then down.
    Peak,
    Zigzag,

    /// Half-way up, which makes a list of parents a binary tree.
    Middle,
    /// In equal steps, which puts points on a line.
    Linear(u64),
}

impl NumberPattern {
    pub fn varied(rng: &mut Rng) -> Self {
        let (few, seed) = (2 + rng.below(3), rng.next());
        match rng.below(32) {
            0..5 => Self::Plain(Uniform),
            5 => Self::Notable,
            6..8 => Self::Few(1, seed),
            8..11 => Self::Few(few, seed),
            11..13 => Self::NearZero,
            13..15 => Self::Plain(Magnitude),
            15..17 => Self::Notable,
            17 => Self::Narrow(1 << rng.below(5), seed),
            18 => Self::Periodic(few, seed),
            19 => Self::Outlier(seed),
            20 => Self::Mostly(seed),
            21..23 => Self::Plain(Ascending),
            23..25 => Self::Plain(Descending),
            25 => Self::Plain(High),
            26 => Self::Plain(Low),
            27 => Self::NearHigh,
            28 => Self::Plain(Ends),
            _ => rng.choose(&[
                Self::NearLow,
                Self::Peak,
                Self::Zigzag,
                Self::Plain(Counting(0)),
                Self::Middle,
                Self::Linear(seed),
            ]),
        }
    }

    /// For a value that is in no list.
    pub fn varied_single(rng: &mut Rng) -> Self {
        use NumberPattern::*;
        rng.choose(&[
            Plain(Uniform),
            Plain(Uniform),
            Plain(Uniform),
            Plain(Uniform),
            Plain(Magnitude),
            Plain(Magnitude),
            Notable,
            Notable,
            Notable,
            NearZero,
            NearHigh,
            Plain(High),
            Plain(Low),
        ])
    }

    pub fn varied_length(rng: &mut Rng) -> Self {
        use NumberPattern::{NearHigh, Notable, Plain};
        let (high, uniform) = (Plain(High), Plain(Uniform));
        rng.choose(&[
            high,
            high,
            high,
            high,
            high,
            NearHigh,
            uniform,
            uniform,
            uniform,
            Plain(Magnitude),
            Notable,
            Plain(Low),
        ])
    }

    /// For a value that chooses a branch.
    pub fn varied_selector(rng: &mut Rng) -> Self {
        use NumberPattern::*;
        let seed = rng.next();
        rng.choose(&[
            Plain(Uniform),
            Plain(Uniform),
            Plain(Uniform),
            Plain(Uniform),
            Plain(Uniform),
            Mostly(seed),
            Mostly(seed),
            Plain(Ascending),
            Plain(Descending),
            Plain(Counting(0)),
        ])
    }

    pub fn pick(self, range: Interval, round: Round, constants: &[i64], rng: &mut Rng) -> i128 {
        let fixed = |seed, key: usize| {
            let mut rng = Rng::new(Rng::hash(seed, key as u64));
            Self::varied_single(&mut rng).pick(range, round, constants, &mut rng)
        };
        let (at, count) = (round.at, round.count.max(1));
        match self {
            Self::Plain(pattern) => pattern.pick(range, round, rng),
            Self::NearLow => rng.within(range.around(range.lo, 2)),
            Self::NearHigh => rng.within(range.around(range.hi, 2)),
            Self::NearZero => rng.within(range.around(0, 2)),

            Self::Notable => notable(range, constants, rng),
            Self::Few(values, seed) => fixed(seed, rng.below(values)),
            Self::Periodic(period, seed) => fixed(seed, at % period),
            Self::Narrow(reach, seed) => rng.within(range.around(fixed(seed, 0), reach.into())),
            Self::Outlier(seed) => {
                let place = [0, count - 1, (seed >> 2) as usize % count][(seed % 3) as usize];
                fixed(seed, usize::from(at == place))
            }
            Self::Mostly(_) if rng.one_in(10) => rng.within(range),
            Self::Mostly(seed) => Rng::new(seed).within(range),
            Self::Peak => rng.within(stratum(range, 2 * at.min(count - 1 - at), count)),
            Self::Zigzag if at % 2 == 0 => range.nearest(range.lo + at as i128 / 2),
            Self::Zigzag => range.nearest(range.hi - at as i128 / 2),
            Self::Middle => range.lo + (range.width() - 1) / 2,
            Self::Linear(seed) => {
                let (mut rng, steps) = (Rng::new(seed), count as i128 - 1);
                let longest = (range.width() - 1) / steps.max(1);
                let step = rng.by_magnitude(Interval::new(longest.min(1), longest));
                let first = rng.within(Interval::new(range.lo, range.hi - step * steps));
                let at = (at as i128).min(steps);
                first + step * if rng.one_in(2) { at } else { steps - at }
            }
        }
    }
}

pub fn notable(range: Interval, constants: &[i64], rng: &mut Rng) -> i128 {
    let sample = if rng.one_in(3) {
        rng.within(range)
    } else {
        rng.by_magnitude(range)
    };
    let size = sample.abs().max(1);
    let centre = match rng.below(if constants.is_empty() { 8 } else { 12 }) {
        0..2 => 1 << size.ilog2(),
        2 => 10i128.pow(size.ilog10()),
        3 => size.isqrt().pow(2),
        4 => size.isqrt() * (size.isqrt() + 1) / rng.choose(&[1, 2]),
        5 if range.hi >= MODULI[0] && rng.one_in(3) => rng.choose(&MODULI),
        5 => rng.choose(&[range.lo, range.hi, range.hi / 2]).abs(),
        6 => next_prime(size),
        7 => next_prime(size.isqrt()).pow(2),
        8..10 => i128::from(rng.choose(constants)).abs(),
        kind => {
            let constant = i128::from(rng.choose(constants)).abs().max(2);
            if kind == 10 {
                size - size % constant
            } else {
                constant.pow(size.ilog(constant))
            }
        }
    };
    let near = if sample < 0 { -centre } else { centre } + rng.choose(&[-1, 0, 0, 1]);
    if range.contains(near) { near } else { sample }
}

fn next_prime(least: i128) -> i128 {
    let prime = (least as u64..).find(|&number| primal_check::miller_rabin(number));
    prime.map_or(least, i128::from)
}
