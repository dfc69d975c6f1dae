//! The short cases on which features are compared.

use std::collections::{BTreeMap, BTreeSet};

use crate::derive::lab::{Lab, Sample, StepLimits};
use crate::derive::search::scatter;
use crate::derive::subject::{integers_in, length};
use crate::input::{Case, Size, Style};
use crate::lang::Value;

const MAX_LENGTH: i64 = 10;
const MAX_VALUE: i64 = 3000;

/// Lists of a middling length with small values tell the most features apart.
pub fn ask_about_short_cases(lab: &mut Lab) {
    let mut allowance = StepLimits::new(lab.steps(2), 16);
    let constants = lab
        .subject
        .reading
        .constants
        .iter()
        .filter(|it| (10..MAX_VALUE / 3).contains(*it));
    let widest = constants.max().map_or(30, |&it| 3 * it as u64);
    for draw in 0..900 {
        let values = if lab.subject.is_flat() {
            100 << (draw % 5)
        } else {
            [2, 4, 9, 16, widest][draw % 5]
        };
        let size = Size {
            lengths: 4 + (draw / 130) as u64,
            values,
        };
        let style = if draw % 3 == 0 {
            Style::Varied
        } else {
            Style::Uniform
        };
        if let Ok(case) = lab.subject.generator.case(lab.rng.next(), size, style) {
            let case = with_named_letters(lab, &case)
                .filter(|_| draw % 4 > 0)
                .unwrap_or(case);
            lab.reference.ask(&case, &mut allowance);
        }
    }
}

/// The case with most of its letters drawn from those that the reference names.
fn with_named_letters(lab: &mut Lab, case: &Case) -> Option<Case> {
    let mut case = case.clone();
    for input in lab.subject.strings() {
        let (letters, rng) = (lab.subject.letters(input), &mut lab.rng);
        if let Value::Str(text) = &mut case[input] {
            *text = text
                .chars()
                .map(|own| {
                    rng.pick(&letters)
                        .filter(|_| !rng.one_in(5))
                        .map_or(own, |it| *it)
                })
                .collect();
        }
    }
    lab.subject.format.accepts(&case).then_some(case)
}

pub fn is_usable(sample: &Sample, slack: i64) -> bool {
    let is_small = |value| {
        length(value) <= slack * MAX_LENGTH
            && integers_in(value).all(|it| it.unsigned_abs() <= (slack * MAX_VALUE) as u64)
    };
    sample.case.iter().all(is_small)
}

/// Long cases first, with as many different answers as there can be.
pub fn examples<'a>(lab: &'a Lab, count: usize) -> Vec<&'a Sample> {
    let mut by_answer: BTreeMap<u64, Vec<(i64, u64, &Sample)>> = BTreeMap::new();
    let has_wrapped = |sample: &Sample| {
        (lab.modulus.zip(lab.answer_of(sample)))
            .is_some_and(|(modulus, answer)| !modulus.is_prime && !modulus.is_far_above(answer))
    };
    for (at, sample) in lab
        .reference
        .samples
        .iter()
        .enumerate()
        .filter(|it| is_usable(it.1, 1) && !has_wrapped(it.1))
    {
        let longest = sample.case.iter().map(length).max().unwrap_or(0);
        // Cases in order are many, and nearly all alike.
        let variety = sample
            .case
            .iter()
            .flat_map(integers_in)
            .collect::<BTreeSet<_>>()
            .len();
        let rank = -(longest.min(3 + (scatter(at) % 4) as i64) + variety.min(3) as i64);
        by_answer
            .entry(scatter(sample.output))
            .or_default()
            .push((rank, scatter(at), sample));
    }
    let mut all = Vec::new();
    for alike in by_answer.values_mut() {
        alike.sort_by_key(|it| (it.0, it.1));
        all.extend(
            alike
                .iter()
                .take(count)
                .enumerate()
                .map(|(turn, it)| (turn, it.2)),
        );
    }
    all.sort_by_key(|it| it.0);
    all.into_iter().map(|it| it.1).take(count).collect()
}
