//! The leaves of a decision tree: a quantity, or one condition between two answers.

use std::cmp::Reverse;

use super::{COMPOSED_TERMS, DecisionTree, TreeBuilder, allowance, cheaper};
use crate::derive::search::bank::BankEntry;
use crate::derive::search::bits::Bits;
use crate::derive::search::composite::Composer;
use crate::derive::search::conditions::Literal;
use crate::derive::term::Binary;

const MAX_ALTERNATIVES: usize = 4;
/// How many conditions are tried as the first of several alternatives.
const OPENINGS: usize = 12;
/// The remainders of this many of the cheapest terms are tried, by moduli up to `MAX_MODULUS`.
const PERIODIC_TERMS: usize = 48;
const MAX_MODULUS: usize = 24;
/// A leaf is put together from terms only for this many examples.
const MIN_COMPOSED_EXAMPLES: usize = 32;

impl TreeBuilder<'_> {
    /// The cheapest tree with no split in it.
    pub(super) fn leaf(&self, within: Bits, limit: u32) -> Option<DecisionTree> {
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
