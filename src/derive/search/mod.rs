//! Finds the cheapest expression or decision tree that gives the answers of some examples.
//!
//! Terms are enumerated from the cheapest up, and one that behaves as an earlier one is dropped
//! ([`bank`]). Comparisons of them become sets of examples ([`conditions`]), from which the tree is
//! put together ([`tree`]). It is fitted on a few hundred examples, and refined with those of the
//! rest that it gets wrong.

mod bank;
mod bits;
mod composite;
mod conditions;
mod field;
mod sparse;
#[cfg(test)]
mod tests;
mod tree;

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::term::Term;
use crate::lang::Value;
use bank::Bank;
use bits::Bits;
use conditions::Conditions;
pub use field::{Combination, Field};
pub use sparse::Projection;
use tree::TreeBuilder;

/// How many of the examples the first fit sees.
const FIRST_EXAMPLES: usize = 256;
const MAX_REFINEMENTS: usize = 8;

/// A term from which others are built. An input's integer costs 1.
#[derive(Clone)]
pub struct Ingredient {
    pub term: Term,
    pub cost: u32,
    /// As [`super::sequence::Pattern::horizon`].
    pub horizon: i64,
}

#[derive(Clone, Copy)]
pub struct Example<'a> {
    pub case: &'a [Value],
    pub answer: i64,
}

#[derive(Clone, Copy)]
pub struct Breadth {
    pub terms: usize,
    pub conditions: usize,
    /// A tree that costs more than this describes the examples; it does not explain them.
    pub cost: u32,
}

pub struct FormulaSearch<'a> {
    pub ingredients: &'a [Ingredient],
    /// The integers of the rules and the reference.
    pub constants: &'a [i64],
    /// Whether answers are quantities, as opposed to the numbers of words.
    pub is_numeric: bool,
    pub breadth: Breadth,
}

pub enum Fit {
    Exact(Term),
    /// The term that came nearest.
    Miss(Term),
}

impl Ingredient {
    pub fn new(term: impl Into<Term>, cost: u32) -> Self {
        Self {
            term: term.into(),
            cost,
            horizon: 0,
        }
    }
}

impl Breadth {
    /// It costs too little to hold a decision.
    pub const SHORT: Self = Self {
        terms: 1_500,
        conditions: 0,
        cost: 9,
    };
    pub const NARROW: Self = Self {
        terms: 1_500,
        conditions: 12_000,
        cost: 30,
    };
    pub const MIDDLING: Self = Self {
        terms: 6_000,
        conditions: 20_000,
        cost: 32,
    };
    pub const WIDE: Self = Self {
        terms: 20_000,
        conditions: 80_000,
        cost: 36,
    };
}

impl FormulaSearch<'_> {
    /// `examples` come smallest first. `may_go_on` is asked between steps.
    pub fn fit(&self, examples: &[Example], may_go_on: impl Fn() -> bool + Sync) -> Option<Fit> {
        let mut chosen = balanced(examples);
        let mut nearest = None;
        for _ in (0..MAX_REFINEMENTS).take_while(|_| may_go_on()) {
            let seen = scattered(&chosen, examples);
            let bank = Bank::grow(self, &seen);
            let conditions = Conditions::gather(self, &bank, seen.len());
            let planter = TreeBuilder::new(self, &bank, &conditions, &seen, &may_go_on);
            let Some(term) = planter.plant() else {
                return nearest.or_else(|| planter.nearest()).map(Fit::Miss);
            };
            let is_wrong = |&at: &usize| term.on(examples[at].case) != Some(examples[at].answer);
            let wrong: Vec<usize> = (0..examples.len())
                .into_par_iter()
                .filter(is_wrong)
                .collect();
            if wrong.is_empty() {
                return Some(Fit::Exact(term));
            }
            chosen.extend(small_and_spread(
                &wrong,
                (Bits::CAPACITY - FIRST_EXAMPLES) / MAX_REFINEMENTS,
            ));
            nearest = Some(term);
        }
        nearest.map(Fit::Miss)
    }
}

/// Examples in which a rare answer is as common as it can be made.
fn balanced(examples: &[Example]) -> Vec<usize> {
    let mut by_answer: BTreeMap<i64, Vec<usize>> = BTreeMap::new();
    for (at, example) in examples.iter().enumerate() {
        by_answer.entry(example.answer).or_default().push(at);
    }
    if by_answer.len() > 8 {
        return small_and_spread(&Vec::from_iter(0..examples.len()), FIRST_EXAMPLES);
    }
    let mut classes: Vec<Vec<usize>> = by_answer.into_values().collect();
    classes.sort_by_key(Vec::len);
    let mut chosen = Vec::new();
    for (done, class) in classes.iter().enumerate() {
        chosen.extend(small_and_spread(
            class,
            (FIRST_EXAMPLES - chosen.len()) / (classes.len() - done),
        ));
    }
    chosen
}

/// At most `count` items: the first few, and others from all over.
fn small_and_spread(items: &[usize], count: usize) -> Vec<usize> {
    let (first, rest) = items.split_at(items.len().min(count / 3));
    let mut rest = rest.to_vec();
    rest.sort_by_cached_key(|&at| scatter(at));
    first.iter().copied().chain(rest).take(count).collect()
}

/// In no particular order, so that the first few examples refute most wrong terms.
fn scattered<'a>(chosen: &[usize], examples: &[Example<'a>]) -> Vec<Example<'a>> {
    let mut order = chosen.to_vec();
    order.sort_by_key(|&at| scatter(at + examples.len()));
    order.into_iter().map(|at| examples[at]).collect()
}

pub fn scatter(number: usize) -> u64 {
    let mixed = (number as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9)
}
