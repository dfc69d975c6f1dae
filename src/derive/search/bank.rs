//! Integer terms from the cheapest up, no two of which agree on every example.

use std::hash::BuildHasher;

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Example, FormulaSearch};
use crate::derive::term::{Binary, Term, TermNode, Unary};

const MAX_COST: u32 = 9;
const MAX_CONSTANTS: usize = 12;
/// Terms are computed in parallel, this many at a time.
const BATCH: usize = 1024;

/// Each operator, its cost, and whether its operands may change places.
const BINARY: [(Binary, u32, bool); 12] = [
    (Binary::Add, 1, true),
    (Binary::Sub, 1, false),
    (Binary::Rem, 1, false),
    (Binary::Mul, 1, true),
    (Binary::Div, 1, false),
    (Binary::CeilDiv, 1, false),
    (Binary::Min, 1, true),
    (Binary::Max, 1, true),
    (Binary::Xor, 1, true),
    (Binary::Gcd, 2, true),
    (Binary::BitAnd, 2, true),
    (Binary::BitOr, 2, true),
];
/// Stands in where an ingredient has no value; a tree has to keep it from those examples.
const UNDEFINED: i64 = -987_654_321;
const UNARY: [(Unary, u32); 7] = [
    (Unary::Abs, 1),
    (Unary::Pairs, 2),
    (Unary::PowerOfTwo, 2),
    (Unary::BitCount, 3),
    (Unary::BitLength, 3),
    (Unary::LowestBit, 3),
    (Unary::SquareRoot, 3),
];

pub struct BankEntry {
    pub term: Term,
    pub cost: u32,
    /// Its value on each example.
    pub values: Vec<i64>,
}

/// In order of cost.
pub struct Bank {
    pub entries: Vec<BankEntry>,
    behaviours: FxHashSet<u64>,
}

#[derive(Clone, Copy)]
enum Application {
    Unary(Unary, usize),
    Binary(Binary, usize, usize),
}

impl BankEntry {
    fn has_fold(&self) -> bool {
        self.term
            .parts()
            .iter()
            .any(|part| matches!(part.node(), TermNode::Fold(_)))
    }

    pub fn is_constant(&self) -> bool {
        self.term.constant().is_some()
    }
}

impl Bank {
    pub fn grow(search: &FormulaSearch, examples: &[Example]) -> Self {
        let mut bank = Self {
            entries: Vec::new(),
            behaviours: FxHashSet::default(),
        };
        for cost in 1..=MAX_COST {
            let constants = constants(search)
                .into_iter()
                .filter(|constant| constant.1 == cost);
            let ingredients = search
                .ingredients
                .iter()
                .filter(|ingredient| ingredient.cost == cost);
            let given: Vec<Term> = ingredients
                .map(|given| given.term.clone())
                .chain(constants.map(|constant| constant.0.into()))
                .collect();
            let evaluate = |term: Term| {
                let values = Vec::from_iter(
                    examples
                        .iter()
                        .map(|it| term.on(it.case).unwrap_or(UNDEFINED)),
                );
                let undefined = values.iter().filter(|&&value| value == UNDEFINED).count();
                let is_run = matches!(
                    term.node(),
                    TermNode::Interpreted(_) | TermNode::Element(..)
                );
                (undefined <= if is_run { values.len() / 2 } else { 0 }).then_some(())?;
                Some(BankEntry { term, cost, values })
            };
            bank.admit(given.into_par_iter().filter_map(evaluate).collect());
            let room = search.breadth.terms.saturating_sub(bank.entries.len());
            for batch in bank
                .recipes(cost, 3 * room, search.is_numeric)
                .chunks(BATCH)
            {
                if bank.entries.len() < search.breadth.terms {
                    bank.admit(
                        batch
                            .par_iter()
                            .filter_map(|&recipe| bank.cook(recipe, cost))
                            .collect(),
                    );
                }
            }
        }
        bank
    }

    fn admit(&mut self, entries: Vec<BankEntry>) {
        for entry in entries {
            let varies = entry.values.iter().any(|&value| value != entry.values[0]);
            if (varies || entry.is_constant())
                && self
                    .behaviours
                    .insert(FxBuildHasher.hash_one(&entry.values))
            {
                self.entries.push(entry);
            }
        }
    }

    /// The entries that cost just this much.
    pub fn costing(&self, cost: u32) -> std::ops::Range<usize> {
        let below = |cost: u32| self.entries.partition_point(|entry| entry.cost < cost);
        below(cost)..below(cost + 1)
    }

    fn recipes(&self, cost: u32, most: usize, is_numeric: bool) -> Vec<Application> {
        let varies = |at: usize| !self.entries[at].is_constant();
        let is_number = |at: usize| !self.entries[at].term.is_condition();
        // Some operators serve quantities, and would only crowd out the terms of conditions.
        let unary = UNARY
            .into_iter()
            .filter(|it| is_numeric || !matches!(it.0, Unary::Pairs | Unary::PowerOfTwo));
        let binary = BINARY
            .into_iter()
            .filter(|it| is_numeric || it.0 != Binary::CeilDiv);
        let unary = unary.flat_map(|(operator, own)| {
            let operands = self
                .costing(cost.saturating_sub(own))
                .filter(move |&at| varies(at) && is_number(at));
            operands.map(move |at| Application::Unary(operator, at))
        });
        let binary = binary.flat_map(|(operator, own, commutes)| {
            let rest = cost.saturating_sub(own);
            let pairs = (1..rest).rev().flat_map(move |share| {
                self.costing(share).flat_map(move |left| {
                    self.costing(rest - share).map(move |right| (left, right))
                })
            });
            let is_wanted =
                move |&(left, right): &(usize, usize)| match (varies(left), varies(right)) {
                    // Dividing by a fold makes tricks such as `n // sum(a)`, which are short but obscure.
                    (true, true)
                        if matches!(operator, Binary::Div | Binary::CeilDiv | Binary::Rem) =>
                    {
                        !self.entries[right].has_fold()
                    }
                    (true, true) => {
                        !commutes
                            || self.entries[left].cost > self.entries[right].cost
                            || left <= right && self.entries[left].cost == self.entries[right].cost
                    }
                    (true, false) => true,
                    (false, true) => operator == Binary::Sub,
                    (false, false) => false,
                };
            pairs
                .filter(move |&(left, right)| is_number(left) && is_number(right))
                .filter(is_wanted)
                .map(move |(left, right)| Application::Binary(operator, left, right))
        });
        unary.chain(binary).take(most).collect()
    }

    fn cook(&self, recipe: Application, cost: u32) -> Option<BankEntry> {
        let (values, term) = match recipe {
            Application::Unary(operator, at) => {
                let inner = &self.entries[at];
                (
                    every(inner.values.iter().map(|&value| operator.apply(value)))?,
                    inner.term.clone().unary(operator),
                )
            }
            Application::Binary(operator, left, right) => {
                let (left, right) = (&self.entries[left], &self.entries[right]);
                let values = every(
                    left.values
                        .iter()
                        .zip(&right.values)
                        .map(|(&left, &right)| operator.apply(left, right)),
                )?;
                let (left, right) = if operator == Binary::Mul && right.is_constant() {
                    (right, left)
                } else {
                    (left, right)
                };
                (values, left.term.clone().with(operator, &right.term))
            }
        };
        Some(BankEntry { term, cost, values })
    }
}

/// As `collect`, but with one allocation.
fn every(values: impl ExactSizeIterator<Item = Option<i64>>) -> Option<Vec<i64>> {
    let mut all = Vec::with_capacity(values.len());
    for value in values {
        all.push(value?);
    }
    Some(all)
}

/// The constants and their costs: the smallest, those of the rules, and their neighbours.
fn constants(search: &FormulaSearch) -> Vec<(i64, u32)> {
    let of_rules = || {
        search
            .constants
            .iter()
            .copied()
            .filter(|&constant| constant > 2)
            .take(MAX_CONSTANTS)
    };
    let plain = [0, 1, 2]
        .into_iter()
        .chain(of_rules())
        .map(|constant| (constant, 1));
    let near = [3, 4]
        .into_iter()
        .chain(of_rules().map(|constant| constant.saturating_add(1)));
    plain.chain(near.map(|constant| (constant, 2))).collect()
}
