//! Finds which places of a list matter, by raising one item at a time, and folds over those.

use super::Method;
use crate::derive::lab::{Lab, StepLimits};
use crate::derive::search::Ingredient;
use crate::derive::sequence::Sequence;
use crate::derive::subject::CaseInteger;
use crate::derive::term::{Binary, Combine, Fold, Term, TermNode};

/// The lengths at which to try, for as long as no pattern shows.
const LENGTHS: [i64; 3] = [30, 90, 270];

pub struct Places;

impl Method for Places {
    fn name(&self) -> &'static str {
        "the places of a list that matter"
    }

    fn ingredients(&self, lab: &mut Lab) -> Vec<Ingredient> {
        let mut allowance = StepLimits::new(lab.steps(2), 8);
        let mut all = Vec::new();
        for input in lab.subject.lists() {
            let longest = lab.subject.longest(input);
            for length in LENGTHS {
                let Some(matters) = mattering(lab, input, length.min(longest), &mut allowance)
                else {
                    break;
                };
                let found = folds(input, matters);
                if !found.is_empty() {
                    all.extend(found);
                    break;
                }
            }
        }
        all
    }
}

/// For each place, 1 if raising its item changes the answer to the plainest list.
fn mattering(
    lab: &mut Lab,
    input: usize,
    length: i64,
    allowance: &mut StepLimits,
) -> Option<Vec<i64>> {
    let plain = lab.subject.resized(&lab.simplest, input, length as usize)?;
    let unchanged = lab.answer(&plain, allowance)?;
    let matters = |item: usize| {
        let slot = CaseInteger {
            input,
            item: Some(item),
        };
        let raised = lab
            .subject
            .changed(&plain, slot, slot.get(&plain).checked_add(1)?)?;
        Some(i64::from(lab.answer(&raised, allowance)? != unchanged))
    };
    let matters: Vec<i64> = (0..length as usize).map(matters).collect::<Option<_>>()?;
    (matters.contains(&0) && matters.contains(&1)).then_some(matters)
}

fn folds(input: usize, matters: Vec<i64>) -> Vec<Ingredient> {
    let place = Term::from(TermNode::Place);
    let backwards = (
        matters.iter().rev().copied().collect(),
        0,
        Term::from(TermNode::Length(input)) - &place,
    );
    let mut all = Vec::new();
    for (values, start, counted) in [(matters, 1, place), backwards] {
        let Some(pattern) = Sequence::new(start, values, i64::MAX).repeating() else {
            continue;
        };
        let only = pattern.term.at("matters", counted).with(Binary::Eq, 1);
        for (combine, cost) in [(Combine::Xor, 3), (Combine::Sum, 4)] {
            all.push(Ingredient::new(
                Fold {
                    only: Some(only.clone()),
                    ..Fold::new(input, combine)
                },
                cost,
            ));
        }
    }
    all
}
