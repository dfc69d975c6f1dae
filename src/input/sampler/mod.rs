//! The frozen sampler: it builds valid cases, and makes a stored [`Recipe`]'s bytes again.
//!
//! What it gives for a recipe must never change, and so neither may what `plan` and `pack` tell it
//! about a format that a release could read; tests pin those bytes. A new flavour or shape may be
//! added. It knows nothing of the live generators, which steer it through a [`Strategy`].

mod aim;
mod collisions;
mod columns;
mod draw;
mod graphs;
mod letters;
mod measure;
mod pattern;
mod polygon;
mod recipe;
mod relaxing;
mod rows;
mod strategy;

pub use aim::{Aim, Flavour, Lengths, Size};
pub use draw::FieldState;
pub use graphs::TreeForm;
pub use letters::terrain;
pub use pattern::{Distribution, stratum};
pub use recipe::{Fill, Recipe};
pub use strategy::Strategy;

use super::limits::MAX_VALUES;
use super::pack::{Cost, Costed};
use super::walk::{Cause, Violation, Walk};
use super::{Format, Input};
use crate::diagnostic::{Diagnostic, Result};
use crate::random::Rng;
use draw::Draw;

/// A case is given up after this many values have been drawn for it,
const MOST_WORK: u64 = 2 * MAX_VALUES;
/// or after this many if they have gone into enough tries.
const AMPLE_WORK: u64 = MAX_VALUES / 10;
const ENOUGH_TRIES: u32 = 100;

#[derive(Clone, Copy)]
pub struct Sampler<'a> {
    pub format: &'a Format,
    /// Makes the strategy for each try whose aim has no flavour.
    pub strategy: Option<&'a dyn Fn() -> Box<dyn Strategy + 'a>>,
}

impl<'a> Sampler<'a> {
    pub fn new(format: &'a Format) -> Self {
        Self {
            format,
            strategy: None,
        }
    }

    /// `aim` is given each case's position.
    pub fn file(self, seed: u64, aim: impl Fn(usize) -> Aim, most_cases: usize) -> Result<Input> {
        let mut packer = self.format.packer()?;
        let most_cases = most_cases.max(self.format.case_count().min).max(1);
        while packer.len() < most_cases && !packer.is_full() {
            let case = self.case(
                Rng::hash(seed, packer.len() as u64),
                aim(packer.len()),
                &packer.allowances(),
            )?;
            if packer.push_costed(case).is_err() {
                break;
            }
        }
        Ok(packer.finish())
    }

    /// The case with which files are filled up.
    pub fn smallest_case(self) -> Result<Costed> {
        let count = self.format.case_count().min.max(1) as i128;
        let shares: Vec<i128> = self
            .format
            .grammar()
            .totals
            .iter()
            .map(|total| total.limit.div_euclid(count))
            .collect();
        self.case(0, Aim::SMALLEST, &shares)
    }

    /// What stops the last of so many tries, none of which gives up any length; nothing if one succeeds.
    pub fn obstacle(self, wanted: Aim, tries: u64, allowances: &[i128]) -> Option<Box<Violation>> {
        let (mut rng, mut last) = (Rng::new(wanted.size.lengths), None);
        for tried in 0..tries {
            let aim = Aim {
                size: wanted.size,
                ..wanted.after((tried % 12) as u32, &mut rng)
            };
            let draw = Draw::new(self.format, aim, None, rng.next());
            let failure = Walk::new(self.format.grammar(), draw, allowances.to_vec())
                .case()
                .err()?;
            if last.insert(failure).is_final() {
                break;
            }
        }
        last
    }

    pub fn case(self, seed: u64, mut wanted: Aim, allowances: &[i128]) -> Result<Costed> {
        let format = self.format;
        let (mut rng, mut work, mut failures) = (Rng::new(seed), 0, 0);
        loop {
            let aim = wanted.after(failures, &mut rng);
            let strategy = self.strategy.filter(|_| aim.flavour.is_none());
            let draw = Draw::new(format, aim, strategy.map(|make| make()), rng.next());
            let mut walk = Walk::new(format.grammar(), draw, allowances.to_vec());
            let failure = match walk.case() {
                Ok(case) => {
                    return Ok(Costed {
                        case,
                        cost: Cost {
                            totals: walk.totals,
                            weight: walk.weight,
                        },
                    });
                }
                Err(failure) => failure,
            };
            work += walk.source.work;
            failures += 1;
            let can_shorten = wanted.lengths != Lengths::Most && wanted.size.lengths > 0;
            let most_work = if failures < ENOUGH_TRIES {
                MOST_WORK
            } else {
                AMPLE_WORK
            };
            if (failure.is_final() && !can_shorten)
                || failures == wanted.most_failures
                || work > most_work
            {
                return Err(unsatisfiable(format, &failure, failures));
            }
            if failure.is_final() {
                wanted.size.lengths =
                    (wanted.size.lengths / 4).min(wanted.size.lengths.isqrt() * 64);
            }
        }
    }
}

fn unsatisfiable(format: &Format, failure: &Violation, tries: u32) -> Diagnostic {
    let (grammar, account) = (format.grammar(), failure.account(format.grammar()));
    match failure.cause {
        Cause::TooLarge => (grammar.error(&failure.range, account))
            .hint("lower the bounds, or limit a sum or a product, as in `require n * m <= 1e6`"),
        _ => (grammar.error(
            &failure.range,
            format!("no valid input was found: {account}"),
        ))
        .note(format!("this is what stopped the last of {tries} tries"))
        .hint(
            "check that the bounds allow it; if it only holds rarely, \
                 say it with bounds or a shape, or name an `[input] generator`",
        ),
    }
}
