//! Sequences that repeat from some point on.

use std::collections::BTreeMap;

use super::{ClosedForm, MAX_TABLE, Sequence};
use crate::derive::term::{Helper, Term};

/// The most remainders that a condition lists; beyond that a table is clearer and faster.
const MAX_LISTED: usize = 16;
/// The longest period that a table is compared with.
const MAX_USUAL_PERIOD: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    /// How many values come before the repeating begins.
    pub lead: usize,
    pub length: usize,
}

impl Period {
    /// The period that explains the most values with the fewest, if `is_enough` evidence.
    pub fn find(values: &[i64], is_enough: impl Fn(Period) -> bool) -> Option<Self> {
        let matches = suffix_matches(values);
        (1..values.len())
            .map(|length| Self {
                lead: values.len() - length - matches[length],
                length,
            })
            .filter(|&period| is_enough(period))
            .min_by_key(|period| period.span())
    }

    /// A period that the values go on to keep for twice as long as it takes to state.
    pub fn evident(values: &[i64]) -> Option<Self> {
        Self::find(values, |period| 3 * period.span() + 6 <= values.len())
    }

    pub fn span(self) -> usize {
        self.lead + self.length
    }
}

/// For each shift, how many values from the end equal those that far before them (the Z function).
fn suffix_matches(values: &[i64]) -> Vec<usize> {
    let back = |offset: usize| values[values.len() - 1 - offset];
    let mut matches = vec![0; values.len()];
    let (mut left, mut right) = (0, 0);
    for shift in 1..values.len() {
        let mut length = if shift < right {
            matches[shift - left].min(right - shift)
        } else {
            0
        };
        while shift + length < values.len() && back(length) == back(shift + length) {
            length += 1;
        }
        if shift + length > right {
            (left, right) = (shift, shift + length);
        }
        matches[shift] = length;
    }
    matches
}

pub(super) fn find(sequence: &Sequence) -> Vec<ClosedForm> {
    let pattern = |period: Period| {
        let from = sequence.start + period.lead as i64;
        let mut cycle = sequence.values[period.lead..period.span()].to_vec();
        cycle.rotate_right(from.rem_euclid(period.length as i64) as usize);
        Some(ClosedForm {
            term: sequence.with_exceptions(cyclic("CYCLE", cycle))?,
            description: format!("period {} from {from} on", period.length),
            // An irregular beginning may well be the start of something thinner, so it weighs more.
            horizon: (period.length + 3 * period.lead) as i64,
        })
    };
    let period = Period::evident(&sequence.values).filter(|period| period.length <= MAX_TABLE);
    period.and_then(pattern).into_iter().collect()
}

/// `cycle[index % len(cycle)]`, without the table where that is shorter.
pub(super) fn cyclic(name: &'static str, cycle: Vec<i64>) -> Term {
    let length = cycle.len() as i64;
    let remainder = Term::item() % length;
    let cycle = Sequence::new(0, cycle, length - 1);
    let first_run = cycle
        .values
        .iter()
        .take_while(|&&value| value == cycle.values[0])
        .count() as i64;
    if first_run == length {
        return cycle.values[0].into();
    }
    if let Some((rare, common)) = cycle.two_values() {
        let residues: Vec<i64> = cycle
            .entries()
            .filter(|entry| entry.1 == rare)
            .map(|entry| entry.0)
            .collect();
        if residues.len() <= MAX_LISTED {
            return Term::item()
                .in_classes(length, residues)
                .choose(rare, common);
        }
    }
    if cycle.entries().all(|(at, value)| value == at / first_run) {
        return remainder / first_run;
    }
    tabulated(name, cycle.values, remainder)
}

/// `values[index]`. Where they nearly all follow a short period, only the others are listed.
pub(super) fn tabulated(name: &'static str, values: Vec<i64>, index: Term) -> Term {
    let with_period = |length: usize| {
        let commonest = |residue: usize| {
            let mut counts = BTreeMap::new();
            for &value in values.iter().skip(residue).step_by(length) {
                *counts.entry(value).or_insert(0) += 1;
            }
            counts
                .into_iter()
                .max_by_key(|it| it.1)
                .map_or(0, |it| it.0)
        };
        let cycle = Vec::from_iter((0..length).map(commonest));
        let others = (0..)
            .zip(values.iter().copied())
            .filter(|&(at, value)| value != cycle[at as usize % length]);
        (Vec::from_iter(others), cycle)
    };
    let periods = (1..=MAX_USUAL_PERIOD.min(values.len() / 16)).map(with_period);
    match periods.min_by_key(|(others, cycle)| 3 * others.len() + cycle.len()) {
        Some((others, cycle))
            if 2 * (3 * others.len() + cycle.len()) < values.len() && !others.is_empty() =>
        {
            let usual = cyclic("USUAL", cycle).replace(&Term::item(), &index);
            Helper::dictionary("UNUSUAL", others).of([index, usual])
        }
        _ => Helper::table(name, values).of([index]),
    }
}
