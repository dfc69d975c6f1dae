//! Asks the reference about the cases on which a formula is most likely to be wrong.

use std::collections::BTreeSet;

use num_integer::Integer;

use crate::derive::lab::{Lab, StepLimits};
use crate::derive::reading::TRIVIAL_CONSTANT;
use crate::derive::subject::{CaseInteger, Subject, length};
use crate::derive::term::Term;
use crate::input::Case;
use crate::random::Rng;

/// How many known cases are varied in each round, and how many values of one integer are tried.
const BASES: usize = 400;
const SWEEP: i64 = 400;
/// Cases with more integers than this take too long to sweep.
const MAX_SWEPT_SLOTS: usize = 24;
const MAX_MARKS: usize = 200;
/// Lists are not made longer than this to reach a constant.
const MAX_LENGTH: i64 = 300_000;
/// How many small cases are taken to each mark.
const CARRIERS: usize = 12;
/// What it costs to make such a case, which may well be invalid.
const STEPS_TO_MOVE: u64 = 2000;
/// How many cases near each mark have all their integers there.
const JOINT_CASES: u64 = 24;
/// Evidence must reach this many times as far as what was needed to state a formula.
pub const MARGIN: i64 = 4;

/// Varies one integer of known cases, and asks wherever the formula's answer changes. That finds
/// its rare answers; the reference's own are sought beside those that it has given.
pub fn at_changes(lab: &mut Lab, term: &Term, tasks: u64) {
    let (subject, mut allowance) = (lab.subject, StepLimits::new(lab.steps(tasks), 32));
    let mut by_output: Vec<Vec<usize>> = vec![Vec::new(); lab.reference.outputs.len()];
    for (at, sample) in lab.reference.samples.iter().enumerate() {
        by_output[sample.output].push(at);
    }
    for _ in 0..BASES {
        let base = lab
            .rng
            .pick(&by_output)
            .and_then(|alike| lab.rng.pick(alike));
        let Some(base) = base
            .filter(|_| !allowance.is_spent())
            .map(|&at| lab.reference.samples[at].case.clone())
        else {
            return;
        };
        let neighbour = subject.generator.mutate(&base, lab.rng.next());
        for case in changes(subject, term, &base, &mut lab.rng)
            .iter()
            .chain(&neighbour)
        {
            lab.reference.ask(case, &mut allowance);
        }
    }
}

/// A few valid cases on either side of where the formula changes, as one integer of `base` does.
pub fn changes(subject: &Subject, term: &Term, base: &Case, rng: &mut Rng) -> Vec<Case> {
    let slots = subject.slots(base);
    let Some(&slot) = rng.pick(&slots).filter(|_| slots.len() <= MAX_SWEPT_SLOTS) else {
        return Vec::new();
    };
    let (least, most) = subject.range(slot.input);
    // Around its own value or that of another, where ties lie.
    let centre = rng.pick(&slots).unwrap_or(&slot).get(base);
    let half = (SWEEP / 2).min(centre.saturating_abs().saturating_add(8));
    let window = centre.saturating_sub(half).max(least)..=centre.saturating_add(half).min(most);
    let mut case = base.clone();
    let predictions: Vec<(i64, Option<i64>)> = window
        .map(|value| {
            slot.set(&mut case, value);
            (value, term.on(&case))
        })
        .collect();
    let edges: Vec<i64> = predictions
        .windows(2)
        .filter(|pair| pair[0].1 != pair[1].1)
        .map(|pair| pair[0].0)
        .collect();
    let chosen = [rng.pick(&edges), rng.pick(&edges), Some(&centre)]
        .into_iter()
        .flatten();
    chosen
        .flat_map(|&edge| [edge, edge.saturating_add(1)])
        .filter_map(|value| subject.changed(base, slot, value))
        .collect()
}

/// Takes each integer and length to the constants of the rules and the formula, and beyond them.
pub fn at_constants(lab: &mut Lab, term: &Term, horizon: i64) {
    let subject = lab.subject;
    let constants = &subject.marks();
    let required = constants
        .iter()
        .flat_map(|&constant| [constant, constant.saturating_mul(2)])
        .chain([horizon.saturating_mul(MARGIN)]);
    let hinted = constants
        .iter()
        .flat_map(|constant| [constant.isqrt(), constant / 2])
        .chain(term.landmarks());
    let inputs = [subject.scalars(), subject.lists()].concat();
    for (marks, tasks) in [(ascending(required), 8), (ascending(hinted), 2)] {
        for &input in &inputs {
            to_marks(
                lab,
                input,
                &marks,
                StepLimits::new(lab.steps(tasks) / inputs.len() as u64, 1),
            );
        }
    }
    let mut allowance = StepLimits::new(lab.steps(2), 1);
    for input in [subject.lists(), subject.strings()].concat() {
        let longest = subject.longest(input).min(MAX_LENGTH);
        for mark in ascending(
            constants
                .iter()
                .filter(|&&mark| mark <= longest)
                .flat_map(|&mark| [mark, longest.min(mark + 1)]),
        ) {
            if let Some(case) = subject.resized(&lab.simplest, input, mark as usize) {
                lab.reference.ask(&case, &mut allowance);
            }
        }
    }
}

/// Takes all integers past each constant together, and each integer to the numbers that constants
/// make between them, as in `n // 1000 > 150`, `n.bit_length() > 20` or `len(str(n)) > 5`.
pub fn at_combined_constants(lab: &mut Lab) {
    let subject = lab.subject;
    let mut constants = subject.marks();
    constants.retain(|&constant| constant > TRIVIAL_CONSTANT);
    constants.truncate(MAX_MARKS);
    let and_twice = |mark: i64| [mark, mark.saturating_mul(2)];
    if subject.scalars().len() > 1 {
        all_to_marks(
            lab,
            &ascending(constants.iter().copied().flat_map(and_twice)),
        );
    }
    let products = constants.iter().enumerate().flat_map(|(at, constant)| {
        constants[at..]
            .iter()
            .map(|&other| constant.checked_mul(other))
    });
    let powers = constants.iter().flat_map(|&constant| {
        let power =
            move |base: i64, less: i64| base.checked_pow((constant - less).try_into().ok()?);
        [power(2, 1), power(2, 0), power(10, 1), power(10, 0)]
    });
    let marks = ascending(products.chain(powers).flatten().flat_map(and_twice));
    let inputs = [subject.scalars(), subject.lists()].concat();
    for &input in &inputs {
        let within = marks.partition_point(|&mark| mark <= subject.bound(input));
        let allowance = StepLimits::new(lab.steps(2) / inputs.len() as u64, 1);
        to_marks(lab, input, &marks[..within], allowance);
    }
}

/// Takes each integer to where patterns tend to break next: numbers with many divisors, powers, and
/// the multiples and squares of what the formula had to be told.
pub fn at_likely_breaks(lab: &mut Lab, term: &Term, horizon: i64) {
    let subject = lab.subject;
    let growing = |step: fn(i64, i64) -> Option<i64>| {
        (2..60).scan(1, move |number, by| {
            step(*number, by).inspect(|&next| *number = next)
        })
    };
    let composite = growing(|number, by| (number / number.gcd(&by)).checked_mul(by))
        .flat_map(|number| [1, 2, 3, 6].map(|factor| number.saturating_mul(factor)))
        .chain(growing(i64::checked_mul));
    let powers = growing(|number, _| number.checked_mul(2))
        .chain(growing(|number, _| number.checked_mul(10)));
    let told = term
        .landmarks()
        .into_iter()
        .chain([horizon])
        .filter(|&mark| mark > 8);
    let told = Vec::from_iter(ascending(told).into_iter().rev().take(4));
    let multiples = told.iter().flat_map(|&mark| {
        [2, 3, 5, 7, 10, 11, 13, mark, mark.saturating_add(2)]
            .map(|factor| mark.saturating_mul(factor))
    });
    let marks = BTreeSet::from_iter(composite.chain(powers).chain(multiples));
    let inputs = [subject.scalars(), subject.lists()].concat();
    for &input in &inputs {
        let within = Vec::from_iter(marks.range(..=subject.bound(input)).copied());
        let allowance = StepLimits::new(lab.steps(4) / inputs.len() as u64, 1);
        to_marks(lab, input, &within, allowance);
    }
    // What looks like a test for primes is first fooled by a number with two large factors.
    if let Some(input) = subject
        .only_integer()
        .filter(|_| lab.code(term).setup.contains("prime"))
    {
        let mut allowance = StepLimits::new(lab.steps(16), 1);
        let primes = (2..2000)
            .filter(|&it| primal_check::miller_rabin(it))
            .map(|it| it as i64);
        for product in BTreeSet::from_iter(primes.flat_map(|p| [p * p, p * (2 * p - 1)])) {
            if let Some(case) = subject.changed(&lab.simplest, CaseInteger::whole(input), product) {
                lab.reference.ask(&case, &mut allowance);
            }
        }
    }
}

fn all_to_marks(lab: &mut Lab, marks: &[i64]) {
    let (subject, mut allowance) = (lab.subject, StepLimits::new(lab.steps(8), 1));
    // The integers are set apart at random, since one may have to exceed another.
    for spread in 0..JOINT_CASES {
        for &mark in marks {
            let mut case = lab.simplest.clone();
            for input in subject.scalars() {
                let (least, most) = subject.range(input);
                let size = mark.saturating_add_unsigned(lab.rng.up_to(spread));
                let value = if most < subject.bound(input).min(mark) {
                    -size
                } else {
                    size
                };
                CaseInteger::whole(input).set(&mut case, value.max(least).min(most));
            }
            if subject.format.accepts(&case) {
                lab.reference.ask(&case, &mut allowance);
            }
        }
    }
}

fn ascending(marks: impl Iterator<Item = i64>) -> Vec<i64> {
    let marks: BTreeSet<i64> = marks.filter(|&mark| mark > 2).collect();
    marks.into_iter().take(MAX_MARKS).collect()
}

fn to_marks(lab: &mut Lab, input: usize, marks: &[i64], mut allowance: StepLimits) {
    if marks.is_empty() {
        return;
    }
    let subject = lab.subject;
    let (least, most) = subject.range(input);
    let is_list = subject.lists().contains(&input);
    let small = lab
        .reference
        .samples
        .iter()
        .filter(|sample| sample.size <= 8 && (!is_list || length(&sample.case[input]) > 0));
    let small: Vec<&Case> = small.map(|sample| &sample.case).collect();
    let others = (1..CARRIERS).filter_map(|_| lab.rng.pick(&small));
    let carriers: Vec<Case> = small
        .first()
        .into_iter()
        .chain(others)
        .chain([&&lab.simplest].into_iter().filter(|_| !is_list))
        .map(|&case| case.clone())
        .collect();
    let slot = CaseInteger {
        input,
        item: is_list.then_some(0),
    };
    // Every mark is reached in the plainest case before steps go to any other.
    for (carrier, width) in carriers
        .iter()
        .zip([0].into_iter().chain([3; CARRIERS]))
        .chain(carriers.first().zip(Some(12)))
    {
        let around = marks
            .iter()
            .flat_map(|&mark| mark - width..=mark.saturating_add(width.max(1)));
        for value in around.flat_map(|value| [value.min(most), (-value).max(least)]) {
            if allowance.is_spent() {
                return;
            }
            allowance.spend(STEPS_TO_MOVE);
            if let Some(case) = subject.moved(carrier, slot, value) {
                lab.reference.ask(&case, &mut allowance);
            }
        }
    }
}
