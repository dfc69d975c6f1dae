//! Polynomials and quasi-polynomials, of which "periodic plus linear" is the first degree.

use num_integer::Integer;
use num_rational::Ratio;

use super::periodic::cyclic;
use super::{ClosedForm, Period, Sequence};
use crate::derive::term::{Term, linear};

const MAX_DEGREE: usize = 8;
/// Every period up to this is tried; a longer one must show in the differences.
const MAX_TRIED_PERIOD: usize = 60;

type Rational = Ratio<i128>;

/// How each class of indices grows.
#[derive(Clone, Copy)]
struct Growth {
    period: Period,
    degree: usize,
}

pub(super) fn find(sequence: &Sequence) -> Vec<ClosedForm> {
    let Some(growth) = growth(&sequence.values) else {
        return Vec::new();
    };
    let Growth { period, degree } = growth;
    let description = match (degree, period.length) {
        (_, 1) => format!("a polynomial of degree {degree}"),
        (1, length) => format!("linear, with period {length}"),
        (_, length) => format!("a quasi-polynomial of degree {degree} and period {length}"),
    };
    let horizon = (2 * period.lead + period.length * (degree + 1)) as i64;
    let terms = in_powers(sequence, growth)
        .into_iter()
        .filter_map(|term| sequence.with_exceptions(term));
    terms
        .map(|term| ClosedForm {
            term,
            description: description.clone(),
            horizon,
        })
        .collect()
}

fn differences(values: &[i64], stride: usize) -> Option<Vec<i64>> {
    values
        .iter()
        .zip(values.get(stride..)?)
        .map(|(&early, &late)| i64::checked_sub(late, early))
        .collect()
}

fn growth(values: &[i64]) -> Option<Growth> {
    let shown = differences(values, 1).and_then(|steps| Period::evident(&steps));
    let lengths = (1..=MAX_TRIED_PERIOD).chain(shown.map(|period| period.length));
    let with_length = |length: usize| {
        let mut rest = values.to_vec();
        (0..=MAX_DEGREE).find_map(|degree| {
            rest = differences(&rest, length)?;
            let lead = rest
                .iter()
                .rposition(|&step| step != 0)
                .map_or(0, |last| last + 1);
            let is_evident = 2 * (lead + length * (degree + 1)) + 4 <= values.len();
            is_evident.then_some(Growth {
                period: Period { lead, length },
                degree,
            })
        })
    };
    let simplest = lengths
        .filter_map(with_length)
        .min_by_key(|growth| growth.period.lead + growth.period.length * (growth.degree + 1));
    simplest.filter(|growth| growth.degree > 0)
}

/// The points that fix the polynomial of the indices with this remainder.
fn points(sequence: &Sequence, growth: Growth, residue: i64) -> Vec<(i64, i64)> {
    let settled = sequence.entries().skip(growth.period.lead);
    let class = settled.filter(|entry| entry.0.rem_euclid(growth.period.length as i64) == residue);
    class.take(growth.degree + 1).collect()
}

/// The coefficients, lowest first, of the polynomial through these points (Newton's method).
pub fn interpolate(points: &[(i64, i64)]) -> Option<Vec<Rational>> {
    use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub};
    let whole = |value: i64| Rational::from_integer(value.into());
    let mut slopes: Vec<Rational> = points.iter().map(|point| whole(point.1)).collect();
    for order in 1..points.len() {
        for at in (order..points.len()).rev() {
            let width = whole(points[at].0 - points[at - order].0);
            slopes[at] = slopes[at]
                .checked_sub(&slopes[at - 1])?
                .checked_div(&width)?;
        }
    }
    let mut coefficients = Vec::new();
    for (point, slope) in points.iter().zip(slopes).rev() {
        coefficients.insert(0, slope);
        for power in 1..coefficients.len() {
            let shifted = coefficients[power].checked_mul(&-whole(point.0))?;
            coefficients[power - 1] = coefficients[power - 1].checked_add(&shifted)?;
        }
    }
    Some(coefficients)
}

/// A sum of `coefficients[class][k] * basis(k)`, with tables where the classes differ.
fn combination(coefficients: &[Vec<i64>], basis: impl Fn(usize) -> Term) -> Term {
    linear((0..coefficients[0].len()).rev().map(|order| {
        let cycle: Vec<i64> = coefficients.iter().map(|class| class[order]).collect();
        let repeats = |length: &usize| {
            cycle.len().is_multiple_of(*length) && cycle[*length..] == cycle[..cycle.len() - length]
        };
        let length = (1..cycle.len()).find(repeats).unwrap_or(cycle.len());
        let factor = cyclic(
            if order == 0 { "OFFSET" } else { "FACTOR" },
            cycle[..length].to_vec(),
        );
        match factor.constant() {
            Some(factor) => (factor, basis(order)),
            None => (1, factor * basis(order)),
        }
    }))
}

fn in_powers(sequence: &Sequence, growth: Growth) -> Option<Term> {
    let classes = (0..growth.period.length as i64)
        .map(|residue| interpolate(&points(sequence, growth, residue)));
    let classes: Vec<Vec<Rational>> = classes.collect::<Option<_>>()?;
    let denominator = classes.iter().flatten().try_fold(1i64, |common, ratio| {
        let own = i64::try_from(*ratio.denom()).ok()?;
        (common / common.gcd(&own)).checked_mul(own)
    })?;
    let scale = |ratio: &Rational| {
        ratio
            .numer()
            .checked_mul(i128::from(denominator) / ratio.denom())?
            .try_into()
            .ok()
    };
    let scaled = classes
        .iter()
        .map(|class| class.iter().map(scale).collect());
    let mut scaled: Vec<Vec<i64>> = scaled.collect::<Option<_>>()?;
    // Flooring swallows offsets that differ by less than the denominator.
    let offsets = || scaled.iter().map(|class| class[0]);
    let (least, most) = (offsets().min()?, offsets().max()?);
    if most.checked_sub(least)? < denominator {
        scaled.iter_mut().for_each(|class| class[0] = most);
    }
    let power = |order: usize| (0..order).fold(Term::from(1), |product, _| product * Term::item());
    Some(combination(&scaled, power) / denominator)
}
