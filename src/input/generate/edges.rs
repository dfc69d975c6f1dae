//! Short cases at the bounds of their values.

use crate::diagnostic::Result;
use crate::input::sampler::{Aim, Flavour, Lengths, Sampler, Size};
use crate::input::{Case, Format};

/// How many cases of mixed extremes are searched for bounds that the plain ones miss.
const MIXED_TRIES: u64 = 200;
/// The search stops after this many values, for formats whose least case is large.
const MOST_VALUES: u64 = 1_000_000;

impl Format {
    /// Cases that are as short as they can be while they reach the bounds of the values.
    pub fn edge_cases(&self) -> Result<Vec<Case>> {
        let allowances = self.packer()?.allowances();
        let draw = |seed, lengths, flavour| {
            let aim = Aim::new(
                Size {
                    lengths,
                    ..Size::FULL
                },
                Lengths::Most,
                Some(flavour),
            );
            Sampler::new(self).case(seed, aim, &allowances)
        };
        let mut cases = Vec::new();
        for lengths in 0..3 {
            for flavour in [
                Flavour::Simplest,
                Flavour::Lowest,
                Flavour::Highest,
                Flavour::Widest,
            ] {
                let is_wanted = flavour != Flavour::Widest || self.has_ranges();
                let case = is_wanted.then(|| draw(0, lengths, flavour)).transpose()?;
                cases.extend(
                    case.map(|costed| costed.case)
                        .filter(|case| !cases.contains(case)),
                );
            }
        }
        let (mut coverage, mut values) = (self.coverage(), 0);
        coverage.add_cases(&cases);
        for seed in 0..MIXED_TRIES {
            let (costed, known) = (
                draw(seed, seed * 6 / MIXED_TRIES, Flavour::Extreme)?,
                coverage.reached.len(),
            );
            coverage.add_cases(std::slice::from_ref(&costed.case));
            let is_new =
                coverage.reached.len() > known || (seed < 8 && !cases.contains(&costed.case));
            cases.extend(is_new.then_some(costed.case));
            values += costed.cost.weight;
            if values > MOST_VALUES {
                break;
            }
        }
        Ok(cases)
    }

    /// Whether one field begins where another is, as in `l: 1..n, r: l..n`.
    pub(super) fn has_ranges(&self) -> bool {
        self.plan()
            .fields
            .iter()
            .any(|field| field.uses.starts_range)
    }
}
