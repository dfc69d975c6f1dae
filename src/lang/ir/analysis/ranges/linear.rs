//! Linear facts: what is known at one point of a program, beyond what holds everywhere.

use std::collections::BTreeMap;

use crate::interval::{FAR, Interval};
use crate::lang::ir::VarId;

/// Older facts are forgotten beyond this many, which keeps the analysis linear.
const MAX_FACTS: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Atom {
    Value(VarId),
    Length(VarId),
}

/// A sum of multiples of atoms, and of something within `rest`.
#[derive(Clone, PartialEq, Eq)]
pub struct Linear {
    terms: BTreeMap<Atom, i64>,
    rest: Interval,
}

impl Linear {
    pub fn within(rest: Interval) -> Option<Self> {
        let terms = BTreeMap::new();
        (!rest.is_empty()).then_some(Self { terms, rest })
    }

    pub fn atom(atom: Atom) -> Self {
        let terms = BTreeMap::from([(atom, 1)]);
        let rest = Interval::point(0);
        Self { terms, rest }
    }

    /// `self + factor * other`, unless a coefficient overflows.
    pub fn plus(mut self, factor: i64, other: &Self) -> Option<Self> {
        for (atom, weight) in &other.terms {
            let sum = self.terms.entry(*atom).or_default();
            *sum = sum.checked_add(weight.checked_mul(factor)?)?;
        }
        self.terms.retain(|_, weight| *weight != 0);
        self.rest = add_multiple(self.rest, factor, other.rest)?;
        Some(self)
    }

    pub fn times(&self, factor: i64) -> Option<Self> {
        Self::within(Interval::point(0))?.plus(factor, self)
    }

    fn bounds(&self, range_of: &impl Fn(Atom) -> Interval) -> Option<Interval> {
        let mut terms = self.terms.iter();
        terms.try_fold(self.rest, |sum, (&atom, &weight)| {
            add_multiple(sum, weight, range_of(atom))
        })
    }

    fn involves(&self, var: VarId) -> bool {
        [Atom::Value(var), Atom::Length(var)]
            .iter()
            .any(|atom| self.terms.contains_key(atom))
    }
}

fn add_multiple(sum: Interval, factor: i64, other: Interval) -> Option<Interval> {
    (!other.is_empty()).then(|| sum.plus(other.times(Interval::point(factor.into()))))
}

#[derive(Clone, Default)]
pub struct PathFacts {
    pub values: BTreeMap<VarId, Interval>,
    /// Each is at least zero.
    facts: Vec<Linear>,
}

impl PathFacts {
    pub fn learn(&mut self, natural: Linear) {
        if natural.terms.is_empty() {
            return;
        }
        if self.facts.len() == MAX_FACTS {
            self.facts.remove(0);
        }
        self.facts.push(natural);
    }

    pub fn forget(&mut self, var: VarId) {
        self.values.remove(&var);
        self.facts.retain(|fact| !fact.involves(var));
    }

    /// What holds whichever of the two ways was taken.
    pub fn join(mut self, other: Self) -> Self {
        self.values.retain(|var, range| {
            let theirs = other.values.get(var);
            theirs.map(|theirs| *range = range.hull(*theirs)).is_some()
        });
        self.facts.retain(|fact| other.facts.contains(fact));
        self
    }

    /// A sum is at least what is left when any one fact is taken from it, and likewise from above.
    pub fn bounds(&self, sum: &Linear, range_of: &impl Fn(Atom) -> Interval) -> Interval {
        let mut known = sum.bounds(range_of).unwrap_or(Interval::new(-FAR, FAR));
        let is_relevant = |fact: &&Linear| fact.terms.keys().any(|it| sum.terms.contains_key(it));
        for fact in self.facts.iter().filter(is_relevant) {
            let with = |factor| sum.clone().plus(factor, fact)?.bounds(range_of);
            known.lo = with(-1).map_or(known.lo, |less| less.lo.max(known.lo));
            known.hi = with(1).map_or(known.hi, |more| more.hi.min(known.hi));
        }
        known
    }
}
