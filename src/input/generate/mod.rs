//! The live generators: inputs of any size, aimed at bugs. No stored recipe depends on them, so
//! they are free to improve.

mod edges;
mod largest;
mod letters;
mod mutate;
mod pattern;
mod shortfall;
mod varied;

use std::sync::Arc;

pub use largest::{Largest, SHORTENINGS};
pub use pattern::NumberPattern;
pub use shortfall::Shortfall;

use super::limits::UNBOUNDED_LENGTH;
use super::plan::PartialBounds;
use super::sampler::{Aim, Flavour, Lengths, Sampler, Size, Strategy};
use super::{Case, Format, Input, NameRole};
use crate::diagnostic::Result;
use crate::interval::Interval;
use varied::Varied;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// A mix of the patterns that find bugs, chosen by the seed.
    Varied,
    /// Uniform lengths and values.
    Uniform,
}

#[derive(Clone)]
pub struct Generator {
    format: Format,
    constants: Arc<[i64]>,
    allowances: Vec<i128>,
}

impl Generator {
    /// `constants` are integers of the spec's code, near which values are also drawn. A format that
    /// nothing satisfies is refused here.
    pub fn new(format: &Format, constants: &[i64]) -> Result<Self> {
        let allowances = format.packer()?.allowances();
        Ok(Self {
            format: format.clone(),
            constants: constants.into(),
            allowances,
        })
    }

    /// The least size that puts no limit on anything.
    pub fn full_size(&self) -> Size {
        let (grammar, plan) = (self.format.grammar(), self.format.plan());
        let reach =
            |range: Interval| (range.hi - range.simplest()).max(range.simplest() - range.lo) as u64;
        let mut size = Size {
            lengths: 0,
            values: 0,
        };
        for (field, plan) in grammar.fields.iter().zip(&plan.fields) {
            let reach = reach(plan.practical(field, plan.range));
            match plan.role {
                _ if plan.is_length(field) => size.lengths = size.lengths.max(reach),
                NameRole::Value => size.values = size.values.max(reach),
                _ => {}
            }
        }
        for id in (0..grammar.lists.len()).filter(|&id| grammar.lists[id].is_open()) {
            let counts = PartialBounds::new(grammar, plan).count(id);
            let is_unbounded = counts.hi >= i64::MAX.into();
            size.lengths = size.lengths.max(if is_unbounded {
                UNBOUNDED_LENGTH as u64
            } else {
                reach(counts)
            });
        }
        size
    }

    pub fn case(&self, seed: u64, size: Size, style: Style) -> Result<Case> {
        let costed = self.steering(|sampler| sampler.case(seed, style.aim(size), &self.allowances));
        Ok(costed?.case)
    }

    /// A valid file of at most `most_cases`, as far as the format's least count allows.
    pub fn input(&self, seed: u64, size: Size, style: Style, most_cases: usize) -> Result<Input> {
        self.steering(|sampler| sampler.file(seed, |_| style.aim(size), most_cases))
    }

    fn steering<T>(&self, draw: impl FnOnce(Sampler) -> T) -> T {
        draw(Sampler {
            format: &self.format,
            strategy: Some(&|| {
                Box::new(Varied::new(&self.format, &self.constants)) as Box<dyn Strategy>
            }),
        })
    }
}

impl Size {
    pub fn square(reach: u64) -> Self {
        Self {
            lengths: reach,
            values: reach,
        }
    }

    /// Sizes that grow by about a half each step, from tiny to this one. Values leap to their
    /// bounds once lengths have long reached theirs. For each alone, mix two of them.
    pub fn steps(self) -> Vec<Self> {
        let grown = |&reach: &u64| {
            let is_far = reach > self.lengths.max(1 << 12);
            let step = if is_far {
                reach.saturating_mul(7)
            } else {
                (reach / 2).max(1)
            };
            (reach < self.lengths.max(self.values)).then(|| reach.saturating_add(step))
        };
        let size = |reach: u64| Self {
            lengths: reach.min(self.lengths),
            values: reach.min(self.values),
        };
        std::iter::successors(Some(1), grown).map(size).collect()
    }
}

impl Style {
    fn aim(self, size: Size) -> Aim {
        Aim::new(
            size,
            Lengths::Uniform,
            (self == Self::Uniform).then_some(Flavour::Random),
        )
    }
}
