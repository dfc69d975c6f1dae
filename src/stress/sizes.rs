//! Which sizes to try: each once in growing order, and then small ones far more often than large.

use crate::input::Size;
use crate::random::Rng;

/// Most bugs show on lengths and values up to these, where brute force is still quick.
const SMALL: Size = Size {
    lengths: 8,
    values: 10,
};
/// Above this length an input costs more than starting the program, and is drawn less often.
const CHEAP_LENGTH: u64 = 40;
const MANY_CASES: usize = 50;

pub struct Sizes {
    lengths: Vec<u64>,
    values: Vec<u64>,
    /// Running totals of how often each length is drawn.
    odds: Vec<usize>,
}

impl Sizes {
    pub fn new(full: Size, most_cases: usize) -> Self {
        // A file of many small cases soon tries all that there are.
        let small_share = if most_cases > MANY_CASES {
            1 << 19
        } else {
            1 << 22
        };
        let steps = |of: fn(&Size) -> u64| {
            let mut steps: Vec<u64> = full
                .steps()
                .iter()
                .chain([&full])
                .map(|size| of(size).min(of(&full)))
                .collect();
            steps.dedup();
            steps
        };
        let lengths = steps(|size| size.lengths);
        let odds = lengths.iter().scan(0, |total, &length| {
            let share = if length <= SMALL.lengths {
                small_share
            } else {
                (CHEAP_LENGTH << 20) / length.max(CHEAP_LENGTH)
            };
            *total += share.max(1) as usize;
            Some(*total)
        });
        Self {
            odds: odds.collect(),
            lengths,
            values: steps(|size| size.values),
        }
    }

    /// Growing sizes: lengths with small and with full values, and values with short lengths.
    pub fn ladder(&self) -> Vec<Size> {
        let full_values = self.values[self.values.len() - 1];
        let mut ladder = Vec::new();
        for step in 0..self.lengths.len().max(self.values.len()) {
            if let Some(&values) = self.values.get(step) {
                ladder.push(Size {
                    lengths: SMALL.lengths.min(step as u64),
                    values,
                });
            }
            let Some(&lengths) = self.lengths.get(step) else {
                continue;
            };
            let variants =
                [SMALL.values.min(lengths), full_values].map(|values| Size { lengths, values });
            match lengths <= 8 * CHEAP_LENGTH {
                true => ladder.extend(variants),
                false if step % 3 == 0 => ladder.push(variants[step % 2]),
                false => {}
            }
        }
        ladder.dedup();
        ladder
    }

    pub fn draw(&self, rng: &mut Rng) -> Size {
        self.draw_within(Size::FULL, rng)
    }

    pub fn draw_within(&self, most: Size, rng: &mut Rng) -> Size {
        let up_to = |steps: &[u64], most: u64| steps.partition_point(|&step| step <= most).max(1);
        let odds = &self.odds[..up_to(&self.lengths, most.lengths)];
        let roll = rng.below(odds[odds.len() - 1]);
        let lengths = self.lengths[odds.partition_point(|&total| total <= roll)];
        let values = &self.values[..up_to(&self.values, most.values)];
        let step = match rng.below(5) {
            0 | 1 => rng.below(up_to(values, SMALL.values)),
            2 | 3 => rng.below(values.len()),
            _ => values.len() - 1,
        };
        Size {
            lengths,
            values: values[step],
        }
    }
}
