//! Keeps the features that are cheap, or that have something to do with the answers.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::derive::search::Projection;
use crate::derive::term::Term;

/// In percent: how much a costly feature must agree with the answers, or separate them.
const MIN_AGREEMENT: usize = 55;
const MIN_SEPARATION: usize = 70;
/// The most costly features that are kept for each view, besides those that give every answer.
const MAX_PROMISING: usize = 200;

#[derive(Clone)]
pub struct Feature {
    pub cost: u32,
    /// On each example.
    pub values: Vec<i64>,
    pub term: Arc<dyn Fn() -> Term + Send + Sync>,
}

pub struct Target {
    pub answers: Vec<i64>,
    /// Present where answers are quantities.
    pub projection: Option<Projection>,
    /// Ways to divide the examples in two that a condition would have to find.
    pub divisions: Vec<Vec<bool>>,
}

pub struct Sieve<'a> {
    target: &'a Target,
    pub features: Vec<Feature>,
    seen: FxHashSet<u64>,
    room: usize,
    promising: usize,
}

pub fn hash(values: &[i64]) -> u64 {
    FxBuildHasher.hash_one(values)
}

impl Target {
    /// The share of the answers that a feature gives, in percent.
    pub fn agreement(&self, values: &[i64]) -> usize {
        let equal = values
            .iter()
            .zip(&self.answers)
            .filter(|(value, answer)| value == answer);
        if self.projection.is_some() {
            100 * equal.count() / values.len()
        } else {
            0
        }
    }

    /// The greatest share of one side of a division that a feature's size or parity tells from all
    /// of the other side, in percent.
    pub fn separation(&self, values: &[i64]) -> usize {
        let of_side = |division: &[bool], side: bool| {
            let on = |side: bool| {
                values
                    .iter()
                    .zip(division)
                    .filter(move |it| *it.1 == side)
                    .map(|it| *it.0)
            };
            let (mut least, mut most, mut parities) = (i64::MAX, i64::MIN, [false; 2]);
            for value in on(!side) {
                (least, most) = (least.min(value), most.max(value));
                parities[(value & 1) as usize] = true;
            }
            let (mut count, mut outside, mut other_parity) = (0, 0, 0);
            for value in on(side) {
                count += 1;
                outside += usize::from(value < least || value > most);
                other_parity += usize::from(!parities[(value & 1) as usize]);
            }
            100 * outside.max(other_parity) / count.max(1)
        };
        let shares = self
            .divisions
            .iter()
            .flat_map(|it| [of_side(it, true), of_side(it, false)]);
        shares.max().unwrap_or(0)
    }
}

impl<'a> Sieve<'a> {
    pub fn new(target: &'a Target, room: usize) -> Self {
        Self {
            target,
            features: Vec::new(),
            seen: FxHashSet::default(),
            room,
            promising: 0,
        }
    }

    pub fn make_room(&mut self, count: usize) {
        (self.room, self.promising) = (self.features.len() + count, 0);
    }

    /// `term` is called only for a feature that is kept.
    pub fn offer<F>(&mut self, values: &[i64], cost: u32, term: impl FnOnce() -> F)
    where
        F: Fn() -> Term + Send + Sync + 'static,
    {
        let is_costly = self.features.len() >= self.room;
        if values.iter().all(|&value| value == values[0])
            || (is_costly && !self.is_promising(values))
        {
            return;
        }
        if self.seen.insert(hash(values)) {
            self.promising += usize::from(is_costly);
            self.features.push(Feature {
                cost,
                values: values.to_vec(),
                term: Arc::new(term()),
            });
        }
    }

    fn is_promising(&self, values: &[i64]) -> bool {
        let (target, has_room) = (self.target, self.promising < MAX_PROMISING);
        let is_enough = self.promising < 2 * MAX_PROMISING;
        (has_room && target.agreement(values) >= MIN_AGREEMENT)
            || (is_enough
                && target.separation(values) >= if has_room { MIN_SEPARATION } else { 100 })
            || (is_enough
                && target
                    .projection
                    .as_ref()
                    .is_some_and(|it| it.is_enough(values)))
    }
}
