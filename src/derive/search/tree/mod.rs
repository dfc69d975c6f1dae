//! Puts conditions and terms together into the cheapest decision tree that can be found.

mod leaves;

use std::cmp::Reverse;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::bank::{Bank, BankEntry};
use super::bits::Bits;
use super::conditions::{Conditions, Literal};
use super::{Example, FormulaSearch};
use crate::derive::term::Term;

const MAX_DEPTH: u32 = 3;
/// The cheapest conditions are all tried as a tree's root, and so are the most telling.
const CHEAP_SPLITS: usize = 64;
const TELLING_SPLITS: usize = 16;
/// How many of the splits that settle one side are followed down the other.
const BEAM: usize = 2;
/// Below the root, a leaf is put together from this many terms.
const COMPOSED_TERMS: usize = 1500;
const MAX_OFFSET: usize = 2;

#[derive(Clone)]
struct DecisionTree {
    term: Term,
    cost: u32,
}

pub struct TreeBuilder<'a> {
    search: &'a FormulaSearch<'a>,
    bank: &'a Bank,
    conditions: &'a Conditions,
    examples: &'a [Example<'a>],
    answers: Vec<i64>,
    may_go_on: &'a (dyn Fn() -> bool + Sync),
}

/// A condition, with a tree for the side on which it holds.
struct Split {
    literal: Literal,
    settled: DecisionTree,
    rest: Bits,
    rest_tree: Option<DecisionTree>,
}

fn cheaper(first: Option<DecisionTree>, second: Option<DecisionTree>) -> Option<DecisionTree> {
    first.into_iter().chain(second).min_by_key(|tree| tree.cost)
}

/// The most that a tree may cost in order to beat `best`.
fn allowance(best: &Option<DecisionTree>, limit: u32) -> u32 {
    best.as_ref()
        .map_or(limit, |best| best.cost.saturating_sub(1))
}

impl<'a> TreeBuilder<'a> {
    pub fn new(
        search: &'a FormulaSearch<'a>,
        bank: &'a Bank,
        conditions: &'a Conditions,
        examples: &'a [Example<'a>],
        may_go_on: &'a (dyn Fn() -> bool + Sync),
    ) -> Self {
        Self {
            may_go_on,
            examples,
            search,
            bank,
            conditions,
            answers: examples.iter().map(|example| example.answer).collect(),
        }
    }

    pub fn plant(&self) -> Option<Term> {
        Some(
            self.tree(self.all(), MAX_DEPTH, self.search.breadth.cost)?
                .term,
        )
    }

    /// The single condition or term that gets the most examples right.
    pub fn nearest(&self) -> Option<Term> {
        let all = self.all();
        if let [(first, firsts), (second, seconds)] = self.classes(all)[..] {
            let right = |literal: &Literal| {
                let chosen = self.conditions.select(*literal, all);
                Reverse((chosen & firsts).len() + (seconds - chosen).len())
            };
            let best = self.literals(u32::MAX).min_by_key(right)?;
            return Some(self.conditions.term(best, self.bank).choose(first, second));
        }
        let wrong = |entry: &&BankEntry| {
            entry
                .values
                .iter()
                .zip(&self.answers)
                .filter(|(value, answer)| value != answer)
                .count()
        };
        self.quantities()
            .min_by_key(wrong)
            .map(|entry| entry.term.clone())
    }

    fn all(&self) -> Bits {
        Bits::collect(self.answers.iter().map(|_| true))
    }

    /// Up to three of the answers within a set, each with its examples.
    fn classes(&self, mut within: Bits) -> Vec<(i64, Bits)> {
        let mut classes = Vec::new();
        while classes.len() < 3 && !within.is_empty() {
            let answer = within
                .members()
                .next()
                .map_or(0, |first| self.answers[first]);
            let class = within & Bits::collect(self.answers.iter().map(|&other| other == answer));
            within = within - class;
            classes.push((answer, class));
        }
        classes
    }

    fn affordable(&self, limit: u32) -> usize {
        self.conditions.costs.partition_point(|&cost| cost <= limit)
    }

    fn literals(&self, limit: u32) -> impl Iterator<Item = Literal> {
        (0..self.affordable(limit))
            .flat_map(|condition| [true, false].map(|holds| Literal { condition, holds }))
    }

    fn cost(&self, literal: Literal) -> u32 {
        self.conditions.costs[literal.condition]
    }

    fn quantities(&self) -> impl Iterator<Item = &BankEntry> {
        self.bank
            .entries
            .iter()
            .filter(|entry| self.search.is_numeric && !entry.term.is_condition())
    }

    fn tree(&self, within: Bits, depth: u32, limit: u32) -> Option<DecisionTree> {
        let mut best = self.leaf(within, limit);
        let limit = allowance(&best, limit);
        if depth == 0 || limit < 8 {
            return best;
        }
        let roots = self.roots(within, limit - 4);
        let mut splits: Vec<Split> = roots
            .into_par_iter()
            .filter_map(|root| self.split(root, within, limit))
            .collect();
        for split in &splits {
            best = cheaper(
                best,
                split.rest_tree.clone().map(|rest| self.joined(split, rest)),
            );
        }
        let spent = |split: &Split| self.cost(split.literal) + split.settled.cost + 1;
        splits.sort_by_key(|split| spent(split) * 1000 / (within - split.rest).len());
        for split in splits.iter().take(BEAM) {
            let left = allowance(&best, limit).saturating_sub(spent(split));
            best = cheaper(
                best,
                self.tree(split.rest, depth - 1, left)
                    .map(|rest| self.joined(split, rest)),
            );
        }
        best
    }

    fn roots(&self, within: Bits, limit: u32) -> Vec<usize> {
        let conditions = 0..self.affordable(limit);
        let inside = |condition: usize| within & self.conditions.holds[condition];
        let classes = self.classes(within);
        let commonest = classes
            .iter()
            .map(|class| class.1)
            .max_by_key(Bits::len)
            .unwrap_or_default();
        let class = self
            .best_explained(within)
            .filter(|it| classes.len() > 2 && it.len() > commonest.len())
            .unwrap_or(commonest);
        // Gini's impurity, with a charge for the condition's cost.
        let impurity =
            |side: Bits| 64 * (side & class).len() * (side - class).len() / side.len().max(1);
        let score = |&condition: &usize| {
            impurity(inside(condition))
                + impurity(within - inside(condition))
                + 48 * self.conditions.costs[condition]
        };
        let mut telling: Vec<usize> = conditions.clone().collect();
        telling.sort_by_cached_key(score);
        let mut seen = FxHashSet::from_iter([Bits::default(), within]);
        let mut is_new = |&condition: &usize| {
            !seen.contains(&(within - inside(condition))) && seen.insert(inside(condition))
        };
        let mut roots: Vec<usize> = conditions.filter(&mut is_new).take(CHEAP_SPLITS).collect();
        roots.extend(telling.into_iter().filter(is_new).take(TELLING_SPLITS));
        roots
    }

    /// The most examples whose answers one cheap term gives, but for a small constant.
    fn best_explained(&self, within: Bits) -> Option<Bits> {
        let members = Vec::from_iter(within.members());
        let offset = |entry: &BankEntry, at: usize| self.answers[at].wrapping_sub(entry.values[at]);
        let best_of = |entry: &'a BankEntry| {
            let mut counts = [0; 2 * MAX_OFFSET + 1];
            for &at in &members {
                if let Some(count) =
                    counts.get_mut(offset(entry, at).wrapping_add(MAX_OFFSET as i64) as usize)
                {
                    *count += 1;
                }
            }
            let (place, count) = (0..).zip(counts).max_by_key(|it| it.1)?;
            Some((
                count - 2 * entry.cost as i32,
                entry,
                place - MAX_OFFSET as i64,
            ))
        };
        let entries = self
            .bank
            .entries
            .iter()
            .filter(|it| self.search.is_numeric && !it.term.is_condition());
        let (_, entry, by) = entries
            .take(COMPOSED_TERMS)
            .filter_map(best_of)
            .max_by_key(|it| it.0)?;
        Some(within & Bits::collect((0..self.answers.len()).map(|at| offset(entry, at) == by)))
    }

    /// The split by a condition, if a leaf settles either side.
    fn split(&self, condition: usize, within: Bits, limit: u32) -> Option<Split> {
        let limit = limit.saturating_sub(self.conditions.costs[condition] + 2);
        let mut sides = [true, false].map(|holds| {
            let literal = Literal { condition, holds };
            (literal, self.conditions.select(literal, within))
        });
        sides.sort_by_key(|side| Reverse(side.1.len()));
        let [(major, larger), (minor, smaller)] = sides;
        match self.leaf(larger, limit) {
            Some(settled) => {
                let rest_tree = self.leaf(smaller, (limit + 1).saturating_sub(settled.cost));
                Some(Split {
                    literal: major,
                    settled,
                    rest: smaller,
                    rest_tree,
                })
            }
            None => Some(Split {
                literal: minor,
                settled: self.leaf(smaller, limit)?,
                rest: larger,
                rest_tree: None,
            }),
        }
    }

    fn joined(&self, split: &Split, rest: DecisionTree) -> DecisionTree {
        let condition = self.conditions.term(
            Literal {
                holds: true,
                ..split.literal
            },
            self.bank,
        );
        let (settled, cost) = (
            split.settled.term.clone(),
            self.cost(split.literal) + split.settled.cost + rest.cost + 1,
        );
        let term = if split.literal.holds {
            condition.choose(settled, rest.term)
        } else {
            condition.choose(rest.term, settled)
        };
        DecisionTree { term, cost }
    }
}
