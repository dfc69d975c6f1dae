//! The endless, numbered series of inputs that a format and a seed give.
//!
//! An input depends on its number alone, never on timing or on which worker makes it.

use std::sync::OnceLock;

use super::rare;
use super::sizes::Sizes;
use crate::diagnostic::Result;
use crate::input::{Case, Format, Generator, Input, Largest, SHORTENINGS, Size, Style};
use crate::oracle::Oracle;
use crate::random::Rng;

const TINY_CASES: usize = 3000;
/// The opening has at most this many files each of tiny cases and of edge cases.
const LISTED_FILES: usize = 120;
const FIRST_PASS_FILES: usize = 10;
/// The cases with rare answers in the opening, where each takes a file of its own.
const RARE_FILES: usize = 40;
/// A file gets about as many cases as hold this many values between them.
const VALUES_IN_A_FILE: u64 = 2000;
const SHOWCASE: [(u64, u64); 4] = [(5, 8), (10, 60), (20, u64::MAX), (3, u64::MAX)];
const TWINS_ONE_IN: u64 = 12;
const HUNT_STREAM: u64 = u64::MAX;

pub struct InputSchedule<'a> {
    oracle: &'a Oracle<'a>,
    format: &'a Format,
    generator: Generator,
    sizes: Sizes,
    seed: u64,
    tiny: Vec<Case>,
    opening: Vec<ScheduledInput>,
    first_pass: usize,
    rare: OnceLock<Vec<Vec<Case>>>,
}

enum ScheduledInput {
    Listed(Input),
    Sized(Size),
    Rare,
    Largest(Largest),
}

impl<'a> InputSchedule<'a> {
    pub fn new(format: &'a Format, oracle: &'a Oracle<'a>, seed: u64) -> Result<Self> {
        let generator = Generator::new(format, oracle.constants())?;
        let mut full = generator.full_size();
        full.lengths = format.shortfall().map_or(full.lengths, |it| it.reach);
        let sizes = Sizes::new(full, format.case_count().max);
        let tiny: Vec<Case> = format.tiny_cases().take(TINY_CASES).collect();
        let [first, second] = opening(format, &tiny, &sizes, seed)?;
        Ok(Self {
            oracle,
            format,
            generator,
            sizes,
            seed,
            tiny,
            first_pass: first.len(),
            opening: first.into_iter().chain(second).collect(),
            rare: OnceLock::new(),
        })
    }

    pub fn format(&self) -> &'a Format {
        self.format
    }

    pub fn opening_length(&self) -> u64 {
        self.opening.len() as u64
    }

    /// Whether it is among the few dozen inputs that hold some of every kind.
    pub fn is_in_first_pass(&self, number: u64) -> bool {
        number < self.first_pass as u64
    }

    /// What makes this input, if it is one of the largest.
    pub fn largest(&self, number: u64) -> Option<&Largest> {
        match self.opening.get(usize::try_from(number).ok()?)? {
            ScheduledInput::Largest(largest) => Some(largest),
            _ => None,
        }
    }

    /// A later `attempt` stands in for an input that a validator turned down: for one of the largest
    /// at first a slightly shorter one, and otherwise a random one.
    pub fn input(&self, number: u64, attempt: u64) -> Result<Input> {
        if let Some(largest) = self.largest(number).filter(|_| attempt <= SHORTENINGS) {
            return Ok(largest.recipe.shortened(self.format, attempt)?.1);
        }
        let mut rng = Rng::stream(self.seed, number ^ (attempt << 48));
        let step = usize::try_from(number)
            .ok()
            .filter(|_| attempt == 0)
            .and_then(|at| self.opening.get(at));
        match step {
            Some(ScheduledInput::Listed(input)) => Ok(input.clone()),
            Some(ScheduledInput::Sized(size)) => self.file_of_size(*size, usize::MAX, &mut rng),
            Some(ScheduledInput::Rare) => self.file_of_rare_answers(usize::MAX, &mut rng),
            None if rng.one_in(6) => self.file_of_rare_answers(usize::MAX, &mut rng),
            _ => self.file_of_size(self.sizes.draw(&mut rng), usize::MAX, &mut rng),
        }
    }

    /// A few files of at most `most_cases` that show the format off: with rare answers, with small
    /// values, and with values of any size.
    pub fn showcase(&self, most_cases: usize) -> impl Iterator<Item = Result<Input>> {
        let sizes = SHOWCASE
            .into_iter()
            .map(|(lengths, values)| Some(Size { lengths, values }));
        let files = std::iter::once(None)
            .chain(sizes.cycle())
            .zip(1..=4 * SHOWCASE.len() as u64);
        files.map(move |(size, stream)| {
            let rng = &mut Rng::stream(self.seed, HUNT_STREAM - stream);
            match size {
                Some(size) => self.file_of_size(size, most_cases, rng),
                None => self.file_of_rare_answers(most_cases, rng),
            }
        })
    }

    /// Cases of this size mixed with smaller ones, which exposes what a large case leaves behind.
    fn file_of_size(&self, size: Size, most: usize, rng: &mut Rng) -> Result<Input> {
        let count = (VALUES_IN_A_FILE / size.lengths.saturating_add(1)).max(3) as usize;
        self.file(count.min(most), |index| {
            let size = if index % 2 == 0 {
                size
            } else {
                self.sizes.draw_within(size, rng)
            };
            let seed = rng.next();
            let case = self.generator.case(seed, size, Style::Varied)?;
            let twinned = seed
                .is_multiple_of(TWINS_ONE_IN)
                .then(|| self.generator.with_twins(&case, !seed));
            Ok(twinned.flatten().unwrap_or(case))
        })
    }

    /// Up to `count` cases with rare answers, and cases near them.
    fn file_of_rare_answers(&self, count: usize, rng: &mut Rng) -> Result<Input> {
        let groups = self.rare.get_or_init(|| {
            let rng = Rng::stream(self.seed, HUNT_STREAM);
            rare::hunt(
                self.format,
                &self.generator,
                &self.sizes,
                &self.tiny,
                self.oracle.session(),
                rng,
            )
        });
        let most = Size {
            lengths: VALUES_IN_A_FILE / 100,
            ..Size::FULL
        };
        self.file(count.min(VALUES_IN_A_FILE as usize / 8), |_| {
            let Some(case) = rng.pick(groups).and_then(|group| rng.pick(group)) else {
                return self.generator.case(
                    rng.next(),
                    self.sizes.draw_within(most, rng),
                    Style::Varied,
                );
            };
            let near = rng
                .one_in(3)
                .then(|| self.generator.mutate(case, rng.next()));
            Ok(near.flatten().unwrap_or_else(|| case.clone()))
        })
    }

    fn file(&self, count: usize, mut case: impl FnMut(usize) -> Result<Case>) -> Result<Input> {
        let mut packer = self.format.packer()?;
        for index in 0..count {
            if packer.is_full() || packer.push(case(index)?).is_err() {
                break;
            }
        }
        Ok(packer.finish())
    }
}

/// Tiny inputs, edges, growing sizes, rare answers and the largest inputs, in two passes. The first
/// is short, so that even a slow reference gets through it in seconds.
fn opening(
    format: &Format,
    tiny: &[Case],
    sizes: &Sizes,
    seed: u64,
) -> Result<[Vec<ScheduledInput>; 2]> {
    let listed = |cases: Vec<Case>| -> Result<Vec<ScheduledInput>> {
        Ok(format
            .pack(cases)?
            .into_iter()
            .take(LISTED_FILES)
            .map(ScheduledInput::Listed)
            .collect())
    };
    // The least case goes alone, so that a program that always fails needs no shrinking.
    let (least, rest) = tiny.split_at(tiny.len().min(1));
    let (mut first, mut second) = (listed(least.to_vec())?, Vec::new());
    let rare_files = (RARE_FILES / format.case_count().max.max(1)).max(3);
    let rare = (0..rare_files).map(|_| ScheduledInput::Rare).collect();
    let mut deal = |steps: Vec<ScheduledInput>, comes_first: &dyn Fn(usize) -> bool| {
        for (at, step) in steps.into_iter().enumerate() {
            if comes_first(at) {
                &mut first
            } else {
                &mut second
            }
            .push(step);
        }
    };
    deal(listed(rest.to_vec())?, &|at| at < 2 * FIRST_PASS_FILES);
    deal(listed(format.edge_cases()?)?, &|at| at < FIRST_PASS_FILES);
    let ladder: Vec<ScheduledInput> = sizes
        .ladder()
        .into_iter()
        .map(ScheduledInput::Sized)
        .collect();
    // An odd stride takes from each of the ladder's alternating kinds of rung.
    let stride = (ladder.len() / (2 * FIRST_PASS_FILES)) | 1;
    deal(ladder, &|at| at % stride == 0);
    deal(rare, &|at| at < FIRST_PASS_FILES / 2);
    first.extend(
        format
            .largest(seed)?
            .into_iter()
            .map(ScheduledInput::Largest),
    );
    Ok([first, second])
}
