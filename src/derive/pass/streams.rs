//! Streams from the cheapest up, no two of which agree on every row, and what they reduce to.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::code::Loop;
use super::operator::{OPERATORS, Operator, Takes, UNUSABLE};
use super::sieve::{Sieve, hash};
use super::view::Frame;
use crate::derive::term::Binary;

const MAX_COST: u32 = 9;
/// The most streams that others are built from.
const MAX_STORED: usize = 24_000;
/// Only streams this cheap are reduced in the rarer ways.
const CHEAP: u32 = 3;

/// A value for each row of a view.
pub enum Stream {
    Column(usize),
    /// An operator with one operand has it twice.
    Applied(&'static Operator, [Arc<Stream>; 2]),
}

pub struct Stored {
    pub stream: Arc<Stream>,
    pub cost: u32,
    pub values: Vec<i64>,
    pub is_condition: bool,
    /// Whether it is the same for all rows of an example.
    pub is_uniform: bool,
    is_constant: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Reduction {
    /// Absent where one row's value is taken: the last with `skips_first`, and else the first.
    pub operator: Option<Binary>,
    pub skips_first: bool,
}

/// Each with its cost, and whether only cheap streams get it.
const REDUCTIONS: [(Option<Binary>, bool, u32, bool); 11] = [
    (Some(Binary::Add), false, 1, false),
    (Some(Binary::Max), false, 1, false),
    (Some(Binary::Min), false, 1, false),
    (None, true, 1, false),
    (None, false, 1, true),
    (Some(Binary::Add), true, 2, false),
    (Some(Binary::Max), true, 2, false),
    (Some(Binary::Min), true, 2, false),
    (Some(Binary::Mul), false, 2, true),
    (Some(Binary::Xor), false, 2, true),
    (Some(Binary::Gcd), false, 2, true),
];

struct Enumeration<'a, 'b> {
    frame: &'a Arc<Frame>,
    sieve: &'a mut Sieve<'b>,
    seen: FxHashSet<u64>,
    reduced: Vec<i64>,
}

/// Tries up to `most` streams, and gives those that it stored.
pub fn enumerate(
    frame: &Arc<Frame>,
    most: usize,
    sieve: &mut Sieve,
    may_go_on: &dyn Fn() -> bool,
) -> Vec<Stored> {
    let reduced = vec![0; frame.examples.len()];
    let mut all = Enumeration {
        frame,
        sieve,
        seen: FxHashSet::default(),
        reduced,
    };
    let (mut stored, mut tried) = (Vec::<Stored>::new(), 0);
    let mut values = vec![0; frame.examples.last().map_or(0, |rows| rows.end)];
    for cost in 1..=MAX_COST {
        let mut new = Vec::new();
        for (at, column) in frame
            .view
            .columns
            .iter()
            .enumerate()
            .filter(|it| it.1.cost == cost)
        {
            let stream = || Arc::new(Stream::Column(at));
            new.extend(all.admit(
                &frame.columns[at],
                cost,
                column.term.is_condition(),
                true,
                &stream,
            ));
        }
        let costing = |cost: u32| {
            &stored[stored.partition_point(|it| it.cost < cost)
                ..stored.partition_point(|it| it.cost <= cost)]
        };
        // Operators of one operand come first, since a level may be cut short.
        let unary = OPERATORS.iter().filter(|it| it.is_unary());
        for operator in unary
            .chain(OPERATORS.iter().filter(|it| !it.is_unary()))
            .filter(|it| it.cost < cost)
        {
            let (rest, gives_condition) = (cost - operator.cost, operator.gives_condition());
            let pairs: Box<dyn Iterator<Item = (&Stored, &Stored)>> = match operator.is_unary() {
                true => Box::new(costing(rest).iter().map(|only| (only, only))),
                false => Box::new((1..rest).flat_map(|share| {
                    costing(share).iter().flat_map(move |left| {
                        costing(rest - share).iter().map(move |right| (left, right))
                    })
                })),
            };
            // Each operator has a share, so that the first cannot use up a level that is cut short.
            let share = (most / 8).min(most.saturating_sub(tried)) * usize::from(may_go_on());
            for (first, second) in pairs
                .filter(|(first, second)| accepts(operator, first, second))
                .take(share)
            {
                (operator.run)(
                    operator,
                    &frame.examples,
                    [&first.values, &second.values],
                    &mut values,
                );
                let stream = || {
                    Arc::new(Stream::Applied(
                        operator,
                        [first.stream.clone(), second.stream.clone()],
                    ))
                };
                let has_room = stored.len() + new.len() < MAX_STORED.min(most / 2);
                new.extend(all.admit(&values, cost, gives_condition, has_room, &stream));
                tried += 1;
            }
        }
        stored.extend(new);
    }
    stored
}

fn accepts(operator: &Operator, first: &Stored, second: &Stored) -> bool {
    let are_numbers = !first.is_condition && !second.is_condition;
    let varies = !(first.is_constant && second.is_constant);
    match operator.takes {
        Takes::Number => are_numbers && !first.is_uniform,
        Takes::Condition => first.is_condition && !first.is_uniform,
        // A constant goes on the right.
        Takes::Either => {
            are_numbers
                && varies
                && (second.is_constant
                    || (!first.is_constant
                        && std::ptr::from_ref(first) >= std::ptr::from_ref(second)))
        }
        Takes::Numbers => {
            varies && !second.is_condition && (!first.is_condition || !operator.name.is_empty())
        }
        Takes::Guarded => first.is_condition && !second.is_condition,
    }
}

impl Enumeration<'_, '_> {
    fn admit(
        &mut self,
        values: &[i64],
        cost: u32,
        is_condition: bool,
        is_stored: bool,
        stream: &dyn Fn() -> Arc<Stream>,
    ) -> Option<Stored> {
        let is_usable = values.iter().fold(true, |all, value| {
            all & (value.unsigned_abs() < UNUSABLE as u64)
        });
        if !is_usable || !self.seen.insert(hash(values) ^ u64::from(is_condition)) {
            return None;
        }
        let examples = &self.frame.examples;
        let is_level = |rows: &Range<usize>| {
            values[rows.clone()]
                .iter()
                .all(|&value| value == values[rows.start])
        };
        let (is_uniform, is_constant) =
            (examples.iter().all(is_level), is_level(&(0..values.len())));
        if !is_uniform || cost == 1 {
            self.reduce(values, cost, is_condition, stream);
        }
        is_stored.then(|| Stored {
            stream: stream(),
            cost,
            values: values.to_vec(),
            is_condition,
            is_uniform,
            is_constant,
        })
    }

    fn reduce(
        &mut self,
        values: &[i64],
        cost: u32,
        is_condition: bool,
        stream: &dyn Fn() -> Arc<Stream>,
    ) {
        for (operator, skips_first, own_cost, is_rare) in REDUCTIONS {
            if is_rare && (cost > CHEAP || is_condition) {
                continue;
            }
            let (reduction, frame) = (
                Reduction {
                    operator,
                    skips_first,
                },
                self.frame,
            );
            let each = self.reduced.iter_mut().zip(&frame.examples);
            let is_defined = each.fold(true, |is_defined, (result, rows)| {
                let skipped = usize::from(skips_first && operator.is_some());
                let rows = &values[(rows.start + skipped).min(rows.end)..rows.end];
                reduction
                    .of(rows, frame.modulus.map(|it| it.value))
                    .map(|value| *result = value)
                    .is_some()
                    && is_defined
            });
            if is_defined {
                self.sieve
                    .offer(&self.reduced, cost + own_cost + frame.view.cost, || {
                        let (frame, stream) = (frame.clone(), stream());
                        move || Loop::new(&frame).reduced(&stream, reduction)
                    });
            }
        }
    }
}

impl Reduction {
    /// With no rows it is 0, or 1 for a product.
    #[inline]
    fn of(self, rows: &[i64], modulus: Option<i64>) -> Option<i64> {
        let items = rows.iter().copied();
        match (self.operator, modulus) {
            (None, _) => Some(
                *if self.skips_first {
                    rows.last()
                } else {
                    rows.first()
                }
                .unwrap_or(&0),
            ),
            (Some(Binary::Add), _) => Some(items.sum()),
            (Some(Binary::Max), _) => Some(items.max().unwrap_or(0)),
            (Some(Binary::Min), _) => Some(items.min().unwrap_or(0)),
            (Some(Binary::Mul), Some(modulus)) => Some(items.fold(1, |all, it| {
                (all * i128::from(it)).rem_euclid(modulus.into())
            }) as i64),
            (Some(operator), _) => items
                .into_iter()
                .try_fold(i64::from(operator == Binary::Mul), |all, it| {
                    operator.apply(all, it)
                }),
        }
    }
}
