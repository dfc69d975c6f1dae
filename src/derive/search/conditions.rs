//! Comparisons of the bank's terms, each as the set of examples on which it holds.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::FormulaSearch;
use super::bank::Bank;
use super::bits::Bits;
use crate::derive::term::{Binary, Term};

const MAX_COST: u32 = 13;
const BATCH: usize = 4096;
/// Each modulus and its cost, beyond the bank's own remainders.
const MODULI: [(i64, u32); 5] = [(2, 1), (3, 2), (4, 2), (5, 3), (6, 3)];

/// In order of cost; no two hold on the same examples, or on opposite ones.
pub struct Conditions {
    pub holds: Vec<Bits>,
    pub costs: Vec<u32>,
    recipes: Vec<ConditionForm>,
}

/// A condition or its opposite.
#[derive(Clone, Copy)]
pub struct Literal {
    pub condition: usize,
    pub holds: bool,
}

#[derive(Clone, Copy)]
enum ConditionForm {
    /// An ingredient that is a condition itself.
    Itself(usize),
    Compare(Binary, usize, usize),
    Remainder {
        of: usize,
        modulus: i64,
        is: i64,
    },
}

impl Conditions {
    pub fn gather(search: &FormulaSearch, bank: &Bank, examples: usize) -> Self {
        let all = Bits::collect(vec![true; examples]);
        let mut found = Self {
            holds: Vec::new(),
            costs: Vec::new(),
            recipes: Vec::new(),
        };
        let mut seen = FxHashSet::from_iter([Bits::default(), all]);
        for cost in 1..=MAX_COST {
            let room = search.breadth.conditions.saturating_sub(found.holds.len());
            for batch in recipes(bank, cost, 2 * room).chunks(BATCH) {
                if found.holds.len() >= search.breadth.conditions {
                    return found;
                }
                let sets: Vec<Bits> = batch
                    .par_iter()
                    .map(|recipe| recipe.examples(bank))
                    .collect();
                for (&recipe, holds) in batch.iter().zip(sets) {
                    if !seen.contains(&(all - holds)) && seen.insert(holds) {
                        found.holds.push(holds);
                        found.costs.push(cost);
                        found.recipes.push(recipe);
                    }
                }
            }
        }
        found
    }

    /// The examples of `within` on which a literal holds.
    pub fn select(&self, literal: Literal, within: Bits) -> Bits {
        let holds = self.holds[literal.condition];
        if literal.holds {
            within & holds
        } else {
            within - holds
        }
    }

    pub fn term(&self, literal: Literal, bank: &Bank) -> Term {
        let term = |at: usize| bank.entries[at].term.clone();
        let condition = match self.recipes[literal.condition] {
            ConditionForm::Itself(at) => term(at),
            ConditionForm::Compare(operator, left, right) => term(left).with(operator, term(right)),
            ConditionForm::Remainder { of, modulus, is } => term(of).in_classes(modulus, vec![is]),
        };
        if literal.holds { condition } else { !condition }
    }
}

fn recipes(bank: &Bank, cost: u32, most: usize) -> Vec<ConditionForm> {
    let entry = |at: usize| &bank.entries[at];
    let numbers = move |cost: u32| {
        bank.costing(cost)
            .filter(move |&at| !entry(at).term.is_condition())
    };
    let varying = move |cost: u32| numbers(cost).filter(move |&at| !entry(at).is_constant());
    let itself = bank
        .costing(cost)
        .filter(|&at| entry(at).term.is_condition())
        .map(ConditionForm::Itself);
    let remainders = MODULI.into_iter().flat_map(|(modulus, own)| {
        let residues = if modulus == 2 { 1 } else { modulus };
        let operands = varying(cost.saturating_sub(own + 1));
        operands.flat_map(move |of| {
            (0..residues).map(move |is| ConditionForm::Remainder { of, modulus, is })
        })
    });
    let pairs = (1..cost.saturating_sub(1)).rev().flat_map(|share| {
        let pairs = varying(share)
            .flat_map(move |left| numbers(cost - 1 - share).map(move |right| (left, right)));
        pairs.filter(|&(left, right)| {
            let (own, other) = (entry(left).cost, entry(right).cost);
            entry(right).is_constant() || own > other || (own == other && left < right)
        })
    });
    let comparisons = pairs.flat_map(|(left, right)| {
        [Binary::Eq, Binary::Le, Binary::Lt]
            .map(|operator| ConditionForm::Compare(operator, left, right))
    });
    itself
        .chain(remainders)
        .chain(comparisons)
        .take(most)
        .collect()
}

impl ConditionForm {
    fn examples(self, bank: &Bank) -> Bits {
        let values = |at: usize| bank.entries[at].values.iter();
        match self {
            Self::Itself(at) => Bits::collect(values(at).map(|&value| value != 0)),
            Self::Remainder { of, modulus, is } => {
                Bits::collect(values(of).map(|value| value.rem_euclid(modulus) == is))
            }
            Self::Compare(operator, left, right) => {
                let pairs = values(left).zip(values(right));
                match operator {
                    Binary::Eq => Bits::collect(pairs.map(|(left, right)| left == right)),
                    Binary::Le => Bits::collect(pairs.map(|(left, right)| left <= right)),
                    _ => Bits::collect(pairs.map(|(left, right)| left < right)),
                }
            }
        }
    }
}
