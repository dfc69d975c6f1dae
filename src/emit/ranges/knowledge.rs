//! What is known at one point of a program, beyond what holds everywhere.

use std::collections::BTreeMap;

use crate::interval::Interval;
use crate::lang::ir::VarId;

/// Older facts are forgotten beyond this many, which keeps the analysis linear.
const MAX_FACTS: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Atom {
    Value(VarId),
    Length(VarId),
}

/// A sum of multiples of atoms, and a constant.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Linear {
    terms: BTreeMap<Atom, i64>,
    constant: i64,
}

impl Linear {
    pub fn constant(constant: i64) -> Self {
        let terms = BTreeMap::new();
        Self { terms, constant }
    }

    pub fn atom(atom: Atom) -> Self {
        let terms = BTreeMap::from([(atom, 1)]);
        Self { terms, constant: 0 }
    }

    /// `self + factor * other`, unless a coefficient overflows.
    pub fn plus(mut self, factor: i64, other: &Self) -> Option<Self> {
        for (atom, weight) in &other.terms {
            let sum = self.terms.entry(*atom).or_default();
            *sum = sum.checked_add(weight.checked_mul(factor)?)?;
        }
        self.terms.retain(|_, weight| *weight != 0);
        self.constant = (self.constant).checked_add(other.constant.checked_mul(factor)?)?;
        Some(self)
    }

    fn least(&self, range_of: &impl Fn(Atom) -> Interval) -> Option<i128> {
        (self.terms.iter()).try_fold(i128::from(self.constant), |sum, (&atom, &weight)| {
            let range = Some(range_of(atom)).filter(|range| !range.is_empty())?;
            sum.checked_add(i128::from(weight) * if weight > 0 { range.lo } else { range.hi })
        })
    }

    fn involves(&self, var: VarId) -> bool {
        [Atom::Value(var), Atom::Length(var)]
            .iter()
            .any(|atom| self.terms.contains_key(atom))
    }
}

#[derive(Clone, Default)]
pub struct Knowledge {
    pub values: BTreeMap<VarId, Interval>,
    /// Each is at least zero.
    facts: Vec<Linear>,
}

impl Knowledge {
    pub fn learn(&mut self, natural: Linear) {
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

    /// The best lower bound on `sum` that any one fact gives.
    pub fn least(&self, sum: &Linear, range_of: &impl Fn(Atom) -> Interval) -> Option<i128> {
        let remainders = self
            .facts
            .iter()
            .filter_map(|fact| sum.clone().plus(-1, fact));
        let bounds = remainders.filter_map(|remainder| remainder.least(range_of));
        bounds.chain(sum.least(range_of)).max()
    }
}
