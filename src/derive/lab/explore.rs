//! Asks the reference about cases chosen with no formula in mind, for as far as it reaches.

use super::reference::{ReferenceRuns, StepLimits};
use crate::derive::subject::Subject;
use crate::input::{Case, Size, Style};
use crate::random::Rng;

/// Longer lists take more time to make than they are worth.
const MAX_LENGTH: u64 = 400;
/// A ladder ends after this many rungs with no answer.
const MAX_SILENT_RUNGS: usize = 2;

/// The ways in which cases grow.
#[derive(Clone, Copy)]
enum GrowthMode {
    Everything,
    /// Lengths, with values up to this.
    Lengths(u64),
    /// Values, with lengths up to this.
    Values(u64),
    /// Lengths, with all items but a few as simple as can be, which keeps a search small.
    Sparse,
    /// One integer of a small case.
    OneInteger,
}

/// Asks about the smallest cases in order, and tells whether that leaves nothing to ask.
pub fn smallest_first(reference: &mut ReferenceRuns, most: usize, steps: u64) -> bool {
    let mut allowance = StepLimits::new(steps, 8);
    let mut cases = reference.subject.format.tiny_cases();
    let mut is_unbroken = true;
    for (count, case) in (1..).zip(cases.by_ref().take(most)) {
        let is_answered = reference.ask(&case, &mut allowance).is_some();
        is_unbroken &= is_answered;
        if is_unbroken {
            reference.in_order = reference.in_order.max(count);
        }
        if allowance.is_spent() && !is_answered {
            break;
        }
    }
    let stand_alone = reference.subject.reading.cases_stand_alone;
    stand_alone && is_unbroken && cases.next().is_none() && cases.exhausted()
}

/// Asks about random cases of growing size, up to `top`: at most `draws` of each size and kind.
pub fn growing(reference: &mut ReferenceRuns, rng: &mut Rng, top: u64, draws: usize, steps: u64) {
    let ladders: &[GrowthMode] = if reference.subject.is_flat() {
        &[GrowthMode::Everything, GrowthMode::OneInteger]
    } else {
        &[
            GrowthMode::Values(1),
            GrowthMode::Values(3),
            GrowthMode::Lengths(1),
            GrowthMode::Lengths(3),
            GrowthMode::Sparse,
            GrowthMode::Everything,
            GrowthMode::OneInteger,
        ]
    };
    for &ladder in ladders {
        climb(
            reference,
            rng,
            ladder,
            top,
            draws,
            steps / ladders.len() as u64,
        );
    }
}

fn climb(
    reference: &mut ReferenceRuns,
    rng: &mut Rng,
    ladder: GrowthMode,
    top: u64,
    draws: usize,
    steps: u64,
) {
    let full = reference.subject.generator.full_size();
    let top = top.min(match ladder {
        GrowthMode::Lengths(_) | GrowthMode::Sparse => full.lengths.min(MAX_LENGTH),
        _ => full.values.max(full.lengths.min(MAX_LENGTH)),
    });
    let rungs = std::iter::successors(Some(2u64), |&rung| {
        (rung < top).then(|| top.min(rung.saturating_add(rung.div_ceil(2))))
    });
    let (mut whole, mut silent) = (StepLimits::new(steps, 4), 0);
    for rung in rungs {
        // Each rung has a share, so that steps are left for the higher ones.
        let (until, mut answered) = (whole.left.saturating_sub(steps / 24), 0);
        for draw in 0..draws {
            if whole.left <= until && (draw >= 2 || whole.is_spent()) {
                break;
            }
            let case = ladder.draw(reference, rng, rung);
            answered += usize::from(
                case.and_then(|case| reference.ask(&case, &mut whole))
                    .is_some(),
            );
        }
        silent = if answered == 0 && whole.left <= until {
            silent + 1
        } else {
            0
        };
        if silent == MAX_SILENT_RUNGS {
            break;
        }
    }
}

impl GrowthMode {
    fn draw(self, reference: &ReferenceRuns, rng: &mut Rng, rung: u64) -> Option<Case> {
        let subject = reference.subject;
        let (lengths, values) = match self {
            Self::Everything => (rung.isqrt() + 1, rung),
            Self::Lengths(values) => (rung, values),
            Self::Values(lengths) => (lengths, rung),
            Self::OneInteger | Self::Sparse => (3, 12),
        };
        let style = if rng.one_in(2) {
            Style::Uniform
        } else {
            Style::Varied
        };
        let size = Size {
            lengths: lengths.min(MAX_LENGTH),
            values,
        };
        let case = subject.generator.case(rng.next(), size, style).ok()?;
        match self {
            Self::OneInteger => with_one_large(subject, rng, &case, rung),
            Self::Sparse => sparse(subject, rng, &case, rung),
            _ => Some(case),
        }
    }
}

fn sparse(subject: &Subject, rng: &mut Rng, case: &Case, rung: u64) -> Option<Case> {
    let input = *rng.pick(&subject.lists())?;
    let length = (rung - rng.up_to(rung / 3)).min(subject.longest(input) as u64);
    let mut case = subject.resized(case, input, length as usize)?;
    for _ in 0..=rng.below(3) {
        let slot = *rng.pick(&subject.slots(&case))?;
        let raised = slot.get(&case).saturating_add_unsigned(1 + rng.up_to(1));
        case = subject.changed(&case, slot, raised).unwrap_or(case);
    }
    Some(case)
}

fn with_one_large(subject: &Subject, rng: &mut Rng, case: &Case, rung: u64) -> Option<Case> {
    let slot = *rng.pick(&subject.slots(case))?;
    let value = subject
        .origin(slot.input)
        .saturating_add_unsigned(rung - rng.up_to(rung / 3));
    subject.changed(case, slot, value.min(subject.range(slot.input).1))
}
