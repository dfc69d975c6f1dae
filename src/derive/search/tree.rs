//! Puts conditions and terms together into the cheapest decision tree that can be found.

use std::cmp::Reverse;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::bank::{Bank, BankEntry};
use super::bits::Bits;
use super::composite::Composer;
use super::conditions::{Conditions, Literal};
use super::{Example, FormulaSearch};
use crate::derive::term::{Binary, Term};

const MAX_DEPTH: u32 = 3;
/// The cheapest conditions are all tried as a tree's root, and so are the most telling.
const CHEAP_SPLITS: usize = 64;
const TELLING_SPLITS: usize = 16;
/// How many of the splits that settle one side are followed down the other.
const BEAM: usize = 2;
const MAX_ALTERNATIVES: usize = 4;
/// How many conditions are tried as the first of several alternatives.
const OPENINGS: usize = 12;
/// The remainders of this many of the cheapest terms are tried, by moduli up to `MAX_MODULUS`.
const PERIODIC_TERMS: usize = 48;
const MAX_MODULUS: usize = 24;
/// Below the root, a leaf is put together from this many terms, and only for this many examples.
const COMPOSED_TERMS: usize = 1500;
const MIN_COMPOSED_EXAMPLES: usize = 32;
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

    /// The cheapest tree with no split in it.
    fn leaf(&self, within: Bits, limit: u32) -> Option<DecisionTree> {
        let classes = (self.may_go_on)().then(|| self.classes(within))?;
        if let [(only, _)] = classes[..] {
            return (limit > 0).then(|| DecisionTree {
                term: only.into(),
                cost: 1,
            });
        }
        // A few examples would fit some costly term by chance.
        let limit = limit.min(3 + within.len());
        let mut best = self.quantity(within, limit);
        if best.is_none() && classes.len() > 2 {
            best = self.composed(within, limit);
        }
        if let [(first, firsts), (second, seconds)] = classes[..] {
            let mut sides = [(first, firsts, second), (second, seconds, first)];
            sides.sort_by_key(|side| side.1.len());
            for (answer, wanted, otherwise) in sides {
                let condition = self.alternatives(wanted, within - wanted, allowance(&best, limit));
                best = cheaper(
                    best,
                    condition.map(|tree| DecisionTree {
                        term: tree.term.choose(answer, otherwise),
                        ..tree
                    }),
                );
            }
            let periodic = self.periodic(within, first, second, allowance(&best, limit));
            best = cheaper(best, periodic);
        }
        best
    }

    /// A term of the bank that is the answer, perhaps but for a constant.
    fn quantity(&self, within: Bits, limit: u32) -> Option<DecisionTree> {
        let members: Vec<usize> = within.members().collect();
        let fits = |entry: &BankEntry| {
            let offset = |&at: &usize| self.answers[at].checked_sub(entry.values[at]);
            let first = offset(members.first()?)?;
            let cost = entry.cost + if first == 0 { 0 } else { 3 };
            (cost <= limit && members.iter().all(|at| offset(at) == Some(first))).then(|| {
                DecisionTree {
                    term: entry.term.clone() + first,
                    cost,
                }
            })
        };
        self.quantities()
            .take_while(|entry| entry.cost <= limit)
            .filter_map(fits)
            .min_by_key(|tree| tree.cost)
    }

    fn composed(&self, within: Bits, limit: u32) -> Option<DecisionTree> {
        let members = Vec::from_iter(within.members());
        let is_root = members.len() == self.answers.len();
        if !is_root && (members.len() < MIN_COMPOSED_EXAMPLES || limit < 6) {
            return None;
        }
        let most = if is_root { usize::MAX } else { COMPOSED_TERMS };
        let composer = Composer {
            entries: &Vec::from_iter(self.quantities().take(most)),
            answers: &self.answers,
            examples: self.examples,
            members: &members,
        };
        let (term, cost) = composer.cheapest(is_root)?;
        (cost <= limit).then_some(DecisionTree { term, cost })
    }

    /// Conditions joined by `or` that hold on all of `wanted` and none of `unwanted`.
    fn alternatives(&self, wanted: Bits, unwanted: Bits, limit: u32) -> Option<DecisionTree> {
        let mut safe = Vec::new();
        for (condition, holds) in self.conditions.holds[..self.affordable(limit)]
            .iter()
            .enumerate()
        {
            if !holds.meets(&unwanted) && holds.meets(&wanted) {
                safe.push((
                    Literal {
                        condition,
                        holds: true,
                    },
                    wanted & *holds,
                ));
            } else if holds.contains(&unwanted) && !holds.contains(&wanted) {
                safe.push((
                    Literal {
                        condition,
                        holds: false,
                    },
                    wanted - *holds,
                ));
            }
        }
        let worth = |literal: Literal, covered: Bits| {
            Reverse(covered.len() * 1000 / (self.cost(literal) + 1))
        };
        let whole = safe
            .iter()
            .find(|(_, covered)| *covered == wanted)
            .map(|(literal, _)| vec![*literal]);
        let mut likely = safe.clone();
        likely.sort_by_cached_key(|&(literal, covered)| worth(literal, covered));
        likely.truncate(16 * OPENINGS);
        let complete = |&(opening, covered): &(Literal, Bits)| {
            let (mut chosen, mut left) = (vec![opening], wanted - covered);
            while !left.is_empty() && chosen.len() < MAX_ALTERNATIVES {
                let closing = safe.iter().find(|(_, covered)| covered.contains(&left));
                let (next, covered) = closing.or_else(|| {
                    likely
                        .iter()
                        .min_by_key(|&&(literal, covered)| worth(literal, covered & left))
                })?;
                chosen.push(*next);
                left = left - *covered;
            }
            left.is_empty().then_some(chosen)
        };
        let cost = |chosen: &Vec<Literal>| {
            chosen
                .iter()
                .map(|&literal| self.cost(literal) + 1)
                .sum::<u32>()
                - 1
        };
        let covers = whole
            .into_iter()
            .chain(likely.iter().take(OPENINGS).filter_map(complete));
        let mut best = covers.min_by_key(cost).filter(|best| cost(best) <= limit)?;
        best.sort_by_key(|literal| literal.condition);
        let terms = best
            .iter()
            .map(|&literal| self.conditions.term(literal, self.bank));
        Some(DecisionTree {
            term: terms.reduce(|either, or| either.with(Binary::Or, or))?,
            cost: cost(&best),
        })
    }

    /// A term whose remainder decides between two answers.
    fn periodic(&self, within: Bits, first: i64, second: i64, limit: u32) -> Option<DecisionTree> {
        let members: Vec<usize> = within.members().collect();
        let fits = |entry: &BankEntry, modulus: usize| {
            let mut table = [None; MAX_MODULUS];
            for &at in &members {
                let slot = &mut table[entry.values[at].rem_euclid(modulus as i64) as usize];
                if *slot.get_or_insert(self.answers[at]) != self.answers[at] {
                    return None;
                }
            }
            let residues: Vec<i64> = (0..)
                .zip(&table[..modulus])
                .filter(|slot| *slot.1 == Some(first))
                .map(|slot| slot.0)
                .collect();
            let term = || {
                entry
                    .term
                    .clone()
                    .in_classes(modulus as i64, residues)
                    .choose(first, second)
            };
            table[..modulus]
                .iter()
                .all(Option::is_some)
                .then(|| DecisionTree {
                    term: term(),
                    cost: entry.cost + 4 + modulus as u32 / 3,
                })
        };
        let entries = self
            .bank
            .entries
            .iter()
            .filter(|entry| !entry.is_constant() && entry.cost + 5 <= limit);
        let moduli = 4..=MAX_MODULUS.min(members.len() / 4);
        let trees = entries
            .take(PERIODIC_TERMS)
            .filter_map(|entry| moduli.clone().find_map(|modulus| fits(entry, modulus)));
        trees
            .min_by_key(|tree| tree.cost)
            .filter(|tree| tree.cost <= limit)
    }
}
