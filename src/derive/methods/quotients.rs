//! Sums over `d` of a polynomial in `d` and `n // d`, which take as many steps as the root of `n`.

use super::combine::{quantities, summed};
use super::{Candidate, Method};
use crate::derive::lab::Lab;
use crate::derive::search::{Combination, Example, scatter};
use crate::derive::term::{Binary, Routine, Term, linear};

const EXAMPLES: usize = 50;
const DEGREE: u32 = 2;
const MAX_BOUND: i64 = 10_000_000_000_000;

pub struct Quotients;

impl Method for Quotients {
    fn name(&self) -> &'static str {
        "a sum over quotients"
    }

    fn candidates(&self, lab: &mut Lab) -> Vec<Candidate> {
        let inputs = 0..lab.simplest.len();
        if !lab.is_numeric() || !lab.subject.is_flat() || inputs.len() > 2 {
            return Vec::new();
        }
        let mut examples = Vec::from_iter(quantities(lab).into_iter().enumerate());
        examples.sort_by_key(|it| scatter(it.0));
        let examples = Vec::from_iter(examples.into_iter().map(|it| it.1).take(EXAMPLES));
        let usable = inputs
            .clone()
            .filter(|&it| lab.subject.range(it).0 >= 0 && lab.subject.bound(it) <= MAX_BOUND);
        let mut pairs =
            usable.flat_map(|of| inputs.clone().map(move |last| [of, last].map(Term::input)));
        let term = pairs
            .find_map(|[of, last]| fitted(lab, &examples, of, last).filter(|term| lab.fits(term)));
        Vec::from_iter(
            term.map(|term| Candidate::formula(term, "a sum over runs of equal quotients", 4)),
        )
    }
}

fn fitted(lab: &Lab, examples: &[Example], of: Term, last: Term) -> Option<Term> {
    let shapes =
        Vec::from_iter((0..=DEGREE).flat_map(|power| (1..=DEGREE + 1).map(move |it| (power, it))));
    let monomials = [
        1.into(),
        of.clone(),
        last.clone(),
        of.clone() * &last,
        of.clone() * &of,
        of.clone() * &of * &of,
    ];
    let sum = |case, (power, other): (u32, u32)| {
        let (n, last) = (of.on(case).filter(|&n| n < 2000)?, last.on(case)?);
        Some(
            (1..=n.min(last))
                .map(|d| d.pow(power) * (n / d).pow(other))
                .sum(),
        )
    };
    let plain = monomials
        .iter()
        .map(|term| examples.iter().map(|it| term.on(it.case)).collect());
    let sums = shapes
        .iter()
        .map(|&shape| examples.iter().map(|it| sum(it.case, shape)).collect());
    let columns: Vec<Vec<i64>> = plain.chain(sums).collect::<Option<_>>()?;
    let answers = Vec::from_iter(examples.iter().map(|it| it.answer));
    let found = lab
        .field()
        .combination(&columns, &answers, 100)
        .filter(|_| examples.len() > columns.len() + 8)?;
    let (of_plain, of_sums) = found.factors.split_at(monomials.len());
    let [low, high, quotient] = [0, 1, 2].map(Term::input);
    let count = high.clone() - &low + 1;
    let squares = |n: Term| n.clone() * (n.clone() + 1) * (Term::from(2) * n + 1) / 6;
    let weights = [
        count.clone(),
        (low.clone() + &high) * count / 2,
        squares(high) - squares(low - 1),
    ];
    let body = linear(
        of_sums
            .chunks(DEGREE as usize + 1)
            .zip(weights)
            .map(|(factors, weight)| {
                let power = |it: i64| {
                    if it == 1 {
                        quotient.clone()
                    } else {
                        quotient.clone().with(Binary::Pow, it)
                    }
                };
                (
                    1,
                    linear(factors.iter().copied().zip((1..).map(power))) * weight,
                )
            }),
    );
    let text = format!(
        "sum({} for $low, $high, $q in @quotient_runs($0, $1))",
        body.template(&["$low", "$high", "$q"])
    );
    let whole = Combination {
        factors: [of_plain, &[1]].concat(),
        divisor: found.divisor,
    };
    let terms = monomials
        .into_iter()
        .chain([Routine::expression(text).of([of.clone(), last.clone()])]);
    body.constant()
        .is_none()
        .then(|| summed(lab, &whole, terms))
}
