//! The endless, numbered series of inputs that a steered generator and a seed give.

use std::sync::Arc;

use super::sizes::Sizes;
use crate::input::{Size, SteeredGenerator, Theme, Trace};
use crate::random::Rng;

const TINY_INPUTS: u64 = 24;
/// A failure with this many steered tries is left to the generator itself.
pub const ATTEMPTS: u64 = 6;

pub struct SteeredSchedule {
    pub generator: Arc<SteeredGenerator>,
    sizes: Sizes,
    /// Tiny inputs, growing sizes, and the largest inputs.
    opening: Vec<(Size, Theme)>,
    seed: u64,
}

impl SteeredSchedule {
    pub fn new(generator: Arc<SteeredGenerator>, seed: u64) -> Self {
        let full = generator.full_size();
        let sizes = Sizes::new(full, 1);
        let tiny = (0..TINY_INPUTS).map(|it| Size::square(it.isqrt()));
        let varied = tiny.chain(sizes.ladder()).map(|size| (size, Theme::Varied));
        let largest = Theme::LARGEST.map(|theme| {
            (
                Size {
                    values: u64::MAX,
                    ..full
                },
                theme,
            )
        });
        Self {
            generator,
            opening: varied.chain(largest).collect(),
            sizes,
            seed,
        }
    }

    pub fn opening_length(&self) -> u64 {
        self.opening.len() as u64
    }

    /// A later `attempt` stands in for one that failed, or gave an invalid input: with plainer
    /// choices, as the generator's author may have counted on them.
    pub fn input(&self, number: u64, attempt: u64) -> Option<(Vec<u8>, Trace)> {
        let mut rng = Rng::stream(self.seed, number ^ (attempt << 48));
        let listed = self.opening.get(number as usize).filter(|_| attempt == 0);
        let (size, theme) = listed
            .copied()
            .unwrap_or_else(|| (self.sizes.draw(&mut rng), Theme::Varied));
        let (size, theme) = match attempt {
            0..3 => (size, theme),
            _ => (
                Size {
                    values: u64::MAX,
                    ..size
                },
                Theme::Uniform,
            ),
        };
        self.generator.draw(rng.next() >> 33, size, theme)
    }
}
