//! Answers that are two or three terms of the bank put together, found without trying every pair.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::bank::BankEntry;
use super::bits::Bits;
use super::{Example, scatter};
use crate::derive::term::{Binary, Term, Unary};

/// Terms are told apart on this many examples, and the result is tried on the rest.
const TELLING_EXAMPLES: usize = 20;
/// How many of the cheapest terms are tried as a divisor of every other.
const DIVISORS: usize = 40;
/// How many terms are tried as the first operand of a `min` or a `max`.
const OPENINGS: usize = 24;
/// The fewest examples that a composite operand is fitted on.
const MIN_REST: usize = 12;

/// The terms, cheapest first, and the examples whose answers they have to give.
pub struct Composer<'a> {
    pub entries: &'a [&'a BankEntry],
    pub answers: &'a [i64],
    pub examples: &'a [Example<'a>],
    pub members: &'a [usize],
}

type Costed = (Term, u32);

impl Composer<'_> {
    pub fn cheapest(&self, is_thorough: bool) -> Option<Costed> {
        let quotient = is_thorough.then(|| self.quotient()).flatten();
        let found = [
            self.sum(),
            self.product(),
            self.extreme(Binary::Min, is_thorough),
            self.extreme(Binary::Max, is_thorough),
            quotient,
        ];
        let best = found.into_iter().flatten().min_by_key(|it| it.1);
        best.or_else(|| is_thorough.then(|| self.sum_of_products())?)
    }

    fn gives(&self, value: impl Fn(usize) -> Option<i64>) -> bool {
        self.members
            .iter()
            .all(|&at| value(at) == Some(self.answers[at]))
    }

    /// Linear in the values, and blind to a constant that is added to them all.
    fn hash(&self, value: impl Fn(usize) -> i64) -> u64 {
        let first = value(self.members[0]);
        let part =
            |&at: &usize| (value(at).wrapping_sub(first) as u64).wrapping_mul(scatter(at) | 1);
        self.members
            .iter()
            .take(TELLING_EXAMPLES)
            .map(part)
            .fold(0, u64::wrapping_add)
    }

    fn by_hash(&self, entries: &[&BankEntry]) -> (Vec<u64>, FxHashMap<u64, usize>) {
        let hashes = Vec::from_iter(entries.iter().map(|entry| self.hash(|at| entry.values[at])));
        let places = hashes.iter().copied().zip(0..hashes.len()).rev().collect();
        (hashes, places)
    }

    /// `a + b` or `a - b`, perhaps but for a constant.
    fn sum(&self) -> Option<Costed> {
        let (hashes, places) = self.by_hash(self.entries);
        let wanted = self.hash(|at| self.answers[at]);
        let mut best: Option<Costed> = None;
        for (right, &hash) in self.entries.iter().zip(&hashes) {
            for (operator, rest) in [
                (Binary::Add, wanted.wrapping_sub(hash)),
                (Binary::Sub, wanted.wrapping_add(hash)),
            ] {
                let Some(left) = places.get(&rest).map(|&at| self.entries[at]) else {
                    continue;
                };
                let value = |at: usize| operator.apply(left.values[at], right.values[at]);
                let first = self.members[0];
                let offset = value(first)
                    .and_then(|it| self.answers[first].checked_sub(it))
                    .unwrap_or(0);
                let cost = left.cost + right.cost + if offset == 0 { 1 } else { 4 };
                if best.as_ref().is_none_or(|best| cost < best.1)
                    && self.gives(|at| value(at)?.checked_add(offset))
                {
                    best = Some((left.term.clone().with(operator, &right.term) + offset, cost));
                }
            }
        }
        best
    }

    fn product(&self) -> Option<Costed> {
        let divides = |entry: &&BankEntry| {
            let divides = |&at: &usize| {
                self.answers[at] == 0 || self.answers[at].checked_rem(entry.values[at]) == Some(0)
            };
            self.members.iter().all(divides)
        };
        let factors = Vec::from_iter(self.entries.iter().copied().filter(divides).take(256));
        let pairs = (0..factors.len())
            .flat_map(|at| factors[..=at].iter().zip(std::iter::repeat(factors[at])));
        let fitting = pairs
            .filter(|(left, right)| self.gives(|at| left.values[at].checked_mul(right.values[at])));
        let (left, right) = fitting.min_by_key(|(left, right)| left.cost + right.cost)?;
        Some((left.term.clone() * &right.term, left.cost + right.cost + 1))
    }

    /// `a * b + c * d`, or with a minus, where one factor of each product is cheap.
    fn sum_of_products(&self) -> Option<Costed> {
        let count = self.entries.len();
        let (few, many) = (
            &self.entries[..count.min(count / 80 + 12)],
            &self.entries[..count.min(count / 8 + 100)],
        );
        let pairs = Vec::from_iter(
            many.iter()
                .flat_map(|&right| few.iter().map(move |&left| [left, right])),
        );
        let value =
            |pair: [&BankEntry; 2], at: usize| pair[0].values[at].wrapping_mul(pair[1].values[at]);
        let hashes: Vec<u64> = pairs
            .par_iter()
            .map(|&pair| self.hash(|at| value(pair, at)))
            .collect();
        let places: FxHashMap<u64, usize> =
            hashes.iter().copied().zip(0..pairs.len()).rev().collect();
        let wanted = self.hash(|at| self.answers[at]);
        let joined = |(&right, &hash): (&[&BankEntry; 2], &u64)| {
            [
                (Binary::Add, wanted.wrapping_sub(hash)),
                (Binary::Sub, wanted.wrapping_add(hash)),
            ]
            .into_iter()
            .find_map(|(operator, rest)| {
                let left = pairs[*places.get(&rest)?];
                let [first, second] = [left, right].map(|it| it[0].term.clone() * &it[1].term);
                let cost = left.iter().chain(&right).map(|it| it.cost).sum::<u32>() + 3;
                self.gives(|at| operator.apply(value(left, at), value(right, at)))
                    .then(|| (first.with(operator, second), cost))
            })
        };
        pairs
            .iter()
            .zip(&hashes)
            .filter_map(joined)
            .take(50)
            .min_by_key(|it| it.1)
    }

    /// Terms that never go past the answer, and that reach it between them.
    fn extreme(&self, operator: Binary, is_thorough: bool) -> Option<Costed> {
        let reached = |entry: &BankEntry| {
            let is_bound = self.gives(|at| operator.apply(entry.values[at], self.answers[at]));
            is_bound.then(|| {
                Bits::collect(
                    self.members
                        .iter()
                        .map(|&at| entry.values[at] == self.answers[at]),
                )
            })
        };
        let bounds = self
            .entries
            .iter()
            .filter_map(|&entry| Some((entry, reached(entry)?)));
        let bounds = Vec::from_iter(bounds.filter(|it| !it.1.is_empty()));
        let all = Bits::collect(self.members.iter().map(|_| true));
        let worth = |bound: &(&BankEntry, Bits), left: Bits| {
            64 * (bound.1 & left).len() / (bound.0.cost + 4)
        };
        let mut openings = Vec::from_iter(&bounds);
        openings.sort_by_cached_key(|bound| std::cmp::Reverse(worth(bound, all)));
        let complete = |opening: &&(&BankEntry, Bits)| {
            let (mut term, mut cost, mut left) =
                (opening.0.term.clone(), opening.0.cost, all - opening.1);
            for _ in 0..3 {
                let closing = bounds.iter().find(|bound| bound.1.contains(&left));
                let next = closing
                    .or_else(|| bounds.iter().rev().max_by_key(|bound| worth(bound, left)))?;
                (term, cost, left) = (
                    term.with(operator, &next.0.term),
                    cost + next.0.cost + 1,
                    left - next.1,
                );
                if left.is_empty() {
                    return Some((term, cost));
                }
            }
            None
        };
        // The last operand may be composite itself. Where no other reaches the answer, it must.
        let with_composite = || {
            let (mut chosen, mut left) = (Vec::<&BankEntry>::new(), all);
            for _ in 0..3 {
                let next = bounds.iter().rev().max_by_key(|bound| worth(bound, left))?;
                left = left - next.1;
                chosen.push(next.0);
                let members = Vec::from_iter(left.members().map(|at| self.members[at]));
                let rest = (members.len() >= MIN_REST).then_some(Composer {
                    members: &members,
                    ..*self
                })?;
                if let Some((term, cost)) = rest
                    .sum()
                    .or_else(|| rest.product())
                    .or_else(|| rest.sum_of_products())
                {
                    let whole = chosen
                        .iter()
                        .rev()
                        .fold(term, |all, it| it.term.clone().with(operator, all));
                    if self.gives(|at| whole.on(self.examples[at].case)) {
                        return Some((
                            whole,
                            cost + chosen.iter().map(|it| it.cost + 1).sum::<u32>(),
                        ));
                    }
                }
            }
            None
        };
        let best = openings
            .iter()
            .take(OPENINGS)
            .filter_map(complete)
            .min_by_key(|it| it.1);
        best.or_else(|| is_thorough.then(with_composite)?)
    }

    /// Any term, or its size, divided by a cheap one.
    fn quotient(&self) -> Option<Costed> {
        let with = |left: &&BankEntry| {
            if self.gives(|at| left.values[at].checked_abs()) {
                return Some((left.term.clone().unary(Unary::Abs), left.cost + 1));
            }
            let rights = self.entries.iter().take(DIVISORS);
            let mut options = rights.flat_map(|right| {
                [Binary::Div, Binary::CeilDiv, Binary::Rem, Binary::Xor].map(|it| (it, right))
            });
            let (operator, right) = options.find(|(operator, right)| {
                self.gives(|at| operator.apply(left.values[at], right.values[at]))
            })?;
            Some((
                left.term.clone().with(operator, &right.term),
                left.cost + right.cost + 1,
            ))
        };
        self.entries.iter().find_map(with)
    }
}
