//! Large files, named by the few facts from which they can be made again.

use serde::{Deserialize, Serialize};

use super::{Aim, Flavour, Lengths, Sampler, Size};
use crate::diagnostic::{Diagnostic, Result};
use crate::input::{Format, Input, Setting};
use crate::interval::Interval;
use crate::random::Rng;

/// The version of the sampler. One that gives other bytes needs a new number, beside this one.
const SAMPLER: u32 = 1;

/// All that is needed, with the format, to make the same file again in any later release.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    sampler: u32,
    #[serde(with = "as_signed")]
    pub(in crate::input) seed: u64,
    pub(in crate::input) fill: Fill,
    pub(in crate::input) values: Flavour,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::input) set: Vec<Setting>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fill {
    /// Uniform in the number of cases and in their lengths.
    Random,
    /// One case, as large as it can be.
    One,
    /// As many cases as there can be, each as large as that allows.
    Many,
    /// The largest cases until the file is full, the first with its single values at their highest.
    Full,
}

impl Recipe {
    pub(in crate::input) fn new(seed: u64, fill: Fill, values: Flavour) -> Self {
        Self {
            sampler: SAMPLER,
            seed,
            fill,
            values,
            set: Vec::new(),
        }
    }

    /// A uniformly random file within the narrowed bounds.
    pub fn random(seed: u64, set: Vec<Setting>) -> Self {
        Self {
            set,
            ..Self::new(seed, Fill::Random, Flavour::Random)
        }
    }

    /// The largest file within the narrowed bounds.
    pub fn largest(seed: u64, set: Vec<Setting>) -> Self {
        Self {
            set,
            ..Self::new(seed, Fill::Full, Flavour::Random)
        }
    }

    pub fn expand(&self, format: &Format) -> Result<Input> {
        if self.sampler != SAMPLER {
            let message = format!(
                "this test was made by sampler {}, which this ojgen lacks",
                self.sampler
            );
            return Err(Diagnostic::error(message).hint("upgrade ojgen"));
        }
        let format = format.narrowed(&self.set)?;
        let sampler = Sampler::new(&format);
        let largest = Aim::new(Size::FULL, Lengths::Most, Some(self.values));
        match self.fill {
            Fill::One => sampler.file(self.seed, |_| largest, 1),
            Fill::Full => {
                let first = Aim::new(Size::FULL, Lengths::Most, Some(Flavour::Topped));
                let aim = |position| if position == 0 { first } else { largest };
                sampler.file(self.seed, aim, usize::MAX)
            }
            Fill::Many => sampler.most_cases(self.seed, largest),
            Fill::Random => {
                let count = format.case_count();
                let cases =
                    Rng::new(self.seed).within(Interval::new(count.min as i128, count.max as i128));
                let aim = Aim::new(Size::FULL, Lengths::Uniform, Some(Flavour::Random));
                sampler.file(self.seed, |_| aim, cases as usize)
            }
        }
    }
}

impl Sampler<'_> {
    fn most_cases(self, seed: u64, aim: Aim) -> Result<Input> {
        let mut packer = self.format.packer()?;
        let smallest = packer.smallest().clone();
        let limits = self.format.grammar().total_limits().into_iter();
        let fitting = limits
            .zip(&smallest.cost.totals)
            .filter(|(_, cost)| **cost > 0)
            .map(|(limit, cost)| limit / cost);
        let count = fitting.fold(self.format.case_count().max as i128, i128::min);
        let mut is_heavy = false;
        while (packer.len() as i128) < count && !packer.is_full() {
            if !is_heavy {
                let due = count - packer.len() as i128;
                let share = |(left, least): (i128, &i128)| left.div_euclid(due).max(*least);
                let shares: Vec<_> = packer
                    .allowances()
                    .into_iter()
                    .zip(&smallest.cost.totals)
                    .map(share)
                    .collect();
                is_heavy = packer
                    .push_costed(self.case(Rng::hash(seed, due as u64), aim, &shares)?)
                    .is_err();
            } else if !self.format.case_count().stated
                || packer.push_costed(smallest.clone()).is_err()
            {
                break;
            }
        }
        Ok(packer.finish())
    }
}

/// TOML has only signed integers.
mod as_signed {
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(seed: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_i64(seed.cast_signed())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
        i64::deserialize(deserializer).map(i64::cast_unsigned)
    }
}
