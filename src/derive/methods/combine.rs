//! Puts terms that methods have found together into an answer.

use super::Candidate;
use super::formulas::formula_of;
use crate::derive::lab::{Lab, Wording};
use crate::derive::search::{Breadth, Combination, Example, Ingredient};
use crate::derive::term::{Routine, Term, linear};

const MAX_SIZE: i64 = 60;

/// A combination's terms, summed and divided. Remainders can only be divided by an inverse.
pub fn summed(lab: &Lab, combination: &Combination, terms: impl IntoIterator<Item = Term>) -> Term {
    let sum = linear(combination.factors.iter().copied().zip(terms));
    let modulus = lab
        .modulus
        .filter(|it| it.is_prime && it.holds_remainder(&sum) == Some(true));
    match combination.divisor {
        1 => sum,
        divisor if let Some(modulus) = modulus => {
            modulus.reduce(&sum) * Routine::reduced("@inverse($0)").of([divisor.into()])
        }
        divisor => sum / divisor,
    }
}

/// The examples whose answers are quantities that the lab's field holds exactly, smallest first.
pub fn quantities<'a>(lab: &'a Lab) -> Vec<Example<'a>> {
    let mut examples = lab.examples_up_to(MAX_SIZE);
    if let Some(modulus) = lab.modulus.filter(|modulus| !modulus.is_prime) {
        let exact = examples
            .iter()
            .take_while(|it| modulus.is_far_above(it.answer));
        examples.truncate(exact.count());
    }
    examples.retain(|it| !Wording::is_word(it.answer));
    examples
}

/// A term that gives most answers, with a tree around it for the rest.
pub fn with_special_cases(
    lab: &Lab,
    term: &Term,
    description: &str,
    horizon: i64,
) -> Option<Candidate> {
    if lab.fits(term) {
        return Some(Candidate::formula(term.clone(), description, horizon));
    }
    let inputs = lab.subject.integers().into_iter().map(Term::input);
    // At this cost, a choice between it and a constant is cheaper than any arithmetic on it.
    let ingredients = inputs
        .map(|it| Ingredient::new(it, 1))
        .chain([Ingredient::new(lab.completed(term), 8)]);
    let candidate = formula_of(lab, &Vec::from_iter(ingredients), Breadth::NARROW)?;
    Some(Candidate {
        description: description.to_owned(),
        horizon: horizon.max(candidate.horizon),
        ..candidate
    })
}
