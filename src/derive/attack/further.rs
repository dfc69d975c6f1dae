//! Asks the compiled reference about cases that the interpreter cannot finish.

use std::time::{Duration, Instant};

use super::{Compiled, aim};
use crate::derive::lab::{Lab, explore};
use crate::derive::term::Term;
use crate::input::Case;

/// The most cases that are taken in order: of one integer, and of anything else.
const MAX_INTEGERS: usize = 400_000;
const MAX_CASES: usize = 60_000;
const STEPS_PER_MILLISECOND: u64 = 300_000;

/// The largest cases are scaled by these percentages in turn, until the time is up.
const GROWTH: [i64; 5] = [130, 170, 250, 400, 800];
const SCALED_TIME: Duration = Duration::from_secs(1);
const BASES: usize = 3;
/// The most values in a row, where they share one search.
const MAX_SWEEP: usize = 600;

/// Whether there are so few cases that all might be compared.
pub fn may_exhaust(lab: &Lab) -> bool {
    let range = lab
        .subject
        .only_integer()
        .map(|input| lab.subject.range(input));
    range.is_some_and(|(least, most)| most.abs_diff(least) < MAX_INTEGERS as u64)
}

/// Goes on with the cases in order, for as long as there is time for that.
pub fn in_order(lab: &mut Lab, compiled: &Compiled) {
    let Some(time) = compiled.sweep_time.take() else {
        return;
    };
    let (subject, done) = (lab.subject, lab.reference.in_order);
    let time = time.min(
        lab.reference
            .deadline
            .saturating_duration_since(Instant::now())
            / 4,
    );
    let most = subject.only_integer().map_or(MAX_CASES, |_| MAX_INTEGERS);
    let mut all = subject.format.tiny_cases();
    let cases = Vec::from_iter(all.by_ref().take(most).skip(done));
    if cases.is_empty() {
        return;
    }
    let Some(outputs) = compiled.answers(subject, &cases, time) else {
        let steps = time.as_millis() as u64 * STEPS_PER_MILLISECOND;
        lab.is_exhaustive |= explore::smallest_first(&mut lab.reference, most, steps);
        return;
    };
    lab.reference.in_order += outputs.len();
    lab.is_exhaustive |= outputs.len() == cases.len() && all.next().is_none() && all.exhausted();
    for (case, output) in cases.into_iter().zip(outputs) {
        lab.reference.record(case, output);
    }
}

/// Asks about larger copies of the largest cases.
pub fn scaled_up(lab: &mut Lab, compiled: &Compiled, term: &Term) {
    let mut largest: Vec<_> = lab.reference.samples.iter().collect();
    largest.sort_by_key(|sample| std::cmp::Reverse(sample.size));
    let bases = Vec::from_iter(largest.iter().take(BASES).map(|it| it.case.clone()));
    let mut cases = Vec::new();
    for percent in GROWTH {
        cases.extend(
            bases
                .iter()
                .flat_map(|base| scaled(lab, term, base, percent)),
        );
    }
    let outputs = compiled.answers(lab.subject, &cases, SCALED_TIME);
    for (case, output) in cases.into_iter().zip(outputs.unwrap_or_default()) {
        lab.reference.record(case, output);
    }
}

/// A larger case, and some beside it.
fn scaled(lab: &mut Lab, term: &Term, base: &Case, percent: i64) -> Vec<Case> {
    let (subject, mut case) = (lab.subject, base.clone());
    let slots = subject.slots(base);
    for slot in &slots {
        let (least, most) = subject.range(slot.input);
        slot.set(
            &mut case,
            (slot.get(base).saturating_mul(percent) / 100)
                .max(least)
                .min(most),
        );
    }
    let Some(&widest) = slots
        .iter()
        .max_by_key(|slot| slot.get(&case))
        .filter(|_| subject.format.accepts(&case))
    else {
        return Vec::new();
    };
    let shares_search = subject
        .game()
        .is_some_and(|game| !game.inputs_read.contains(&widest.input));
    let below = (widest.get(base)..widest.get(&case))
        .rev()
        .take(if shares_search { MAX_SWEEP / BASES } else { 0 });
    let mut cases = vec![case.clone()];
    cases.extend(
        aim::changes(subject, term, &case, &mut lab.rng)
            .into_iter()
            .filter(|near| subject.size(near) <= subject.size(&case)),
    );
    cases.extend(below.filter_map(|value| subject.changed(&case, widest, value)));
    cases
}
