//! The input's integers, their sum and extremes, and the remainders of each by sums of the others.

use super::Method;
use crate::derive::lab::Lab;
use crate::derive::search::Ingredient;
use crate::derive::term::{Binary, Term, Unary};

/// With more integers than this, there are too many remainders to list.
const MAX_INTEGERS: usize = 4;
/// How many of the rules' constants take part in moduli.
const MAX_CONSTANTS: usize = 2;

pub struct Scalars;

impl Method for Scalars {
    fn name(&self) -> &'static str {
        "remainders"
    }

    fn ingredients(&self, lab: &mut Lab) -> Vec<Ingredient> {
        let integers = lab
            .subject
            .integers()
            .into_iter()
            .map(|input| Ingredient::new(Term::input(input), 1));
        let mut scalars = lab.subject.scalars();
        // The widest is the likeliest to be the one that is divided.
        scalars.sort_by_key(|&input| std::cmp::Reverse(lab.subject.range(input).1));
        let others = |of: usize| {
            scalars
                .iter()
                .copied()
                .filter(|&other| other != of)
                .collect::<Vec<_>>()
        };
        integers
            .chain(symmetric(&scalars, lab.is_numeric()))
            .chain(
                scalars
                    .iter()
                    .flat_map(|&of| remainders(of, &others(of), &lab.subject.reading.constants)),
            )
            .collect()
    }
}

/// What does not change when the integers change places, and the distances between them.
fn symmetric(scalars: &[usize], is_numeric: bool) -> Vec<Ingredient> {
    let mut all = Vec::new();
    let mut inputs = Vec::from_iter(scalars.iter().copied());
    inputs.sort_unstable();
    let inputs = Vec::from_iter(inputs.into_iter().map(Term::input));
    if (3..=MAX_INTEGERS).contains(&inputs.len()) {
        let joined = |operator| {
            inputs[1..]
                .iter()
                .fold(inputs[0].clone(), |all, it| all.with(operator, it))
        };
        let [sum, low, high] = [Binary::Add, Binary::Min, Binary::Max].map(joined);
        let middle = (sum.clone() - &low - &high).named("middle");
        all.extend([sum, low, high].map(|term| Ingredient::new(term, 2)));
        all.push(Ingredient::new(middle, 3));
    }
    for (at, first) in inputs
        .iter()
        .enumerate()
        .filter(|_| is_numeric && inputs.len() <= MAX_INTEGERS + 1)
    {
        for second in &inputs[at + 1..] {
            all.push(Ingredient::new(
                (first.clone() - second).unary(Unary::Abs),
                3,
            ));
        }
    }
    all
}

pub(super) fn remainders(of: usize, others: &[usize], constants: &[i64]) -> Vec<Ingredient> {
    if others.len() >= MAX_INTEGERS {
        return Vec::new();
    }
    let mut moduli = Vec::new();
    for (at, &other) in others.iter().enumerate() {
        let term = || Term::input(other);
        let twice = || Term::from(2) * term();
        moduli.extend([
            (term() + 1, 3),
            (term() + 2, 4),
            (twice(), 4),
            (twice() + 1, 4),
            (twice() + 2, 4),
        ]);
        for &constant in constants
            .iter()
            .filter(|&&constant| constant > 1)
            .take(MAX_CONSTANTS)
        {
            moduli.extend([
                (term() + constant.saturating_add(1), 4),
                (Term::from(constant) * term() + 1, 4),
            ]);
        }
        for &third in &others[at + 1..] {
            moduli.extend([
                (term() + Term::input(third), 3),
                (term() + Term::input(third) + 1, 4),
            ]);
        }
    }
    moduli
        .into_iter()
        .map(|(modulus, cost)| Ingredient::new((Term::input(of) % modulus).named("rest"), cost))
        .collect()
}
