//! Polynomials in two or three integers, found by interpolating along one after another.

use num_integer::Integer;

use super::{Candidate, Method};
use crate::derive::lab::{Lab, StepLimits};
use crate::derive::sequence::interpolate;
use crate::derive::subject::CaseInteger;
use crate::derive::term::{Binary, Term, linear};

/// The points along each axis, which is one more than the greatest degree.
const POINTS: usize = 6;
/// `(POINTS - 1)!`, by which a polynomial with whole values gets whole coefficients.
const SCALE: i64 = 120;

pub struct Surfaces;

impl Method for Surfaces {
    fn name(&self) -> &'static str {
        "a polynomial in several integers"
    }

    fn candidates(&self, lab: &mut Lab) -> Vec<Candidate> {
        let axes = lab.simplest.len();
        if !lab.is_numeric() || !lab.subject.is_flat() || !(2..=3).contains(&axes) {
            return Vec::new();
        }
        // Where one integer bounds another, only a box away from the corner is valid throughout.
        let found = (0..3usize.pow(axes as u32)).find_map(|choice| {
            let shift = |axis: usize| (choice / 3usize.pow(axis as u32) % 3 * POINTS) as i64;
            let corner: Vec<i64> = (0..axes)
                .map(|axis| lab.subject.origin(axis).saturating_add(shift(axis)))
                .collect();
            Some((answers(lab, &corner)?, corner))
        });
        let term = found.and_then(|(values, corner)| polynomial(values, &corner));
        if let Some(term) = term.filter(|term| lab.fits(term)) {
            return vec![Candidate::formula(term, "a polynomial", POINTS as i64)];
        }
        let description = "a polynomial on each side of the diagonal";
        let term = (axes == 2).then(|| on_each_side(lab)).flatten();
        Vec::from_iter(term.map(|term| Candidate::formula(term, description, 2 * POINTS as i64)))
    }
}

/// One polynomial where the first integer is the smaller, and another where the second is.
fn on_each_side(lab: &mut Lab) -> Option<Term> {
    let near = lab.subject.origin(0).max(lab.subject.origin(1));
    let far = near.checked_add(POINTS as i64)?;
    let mut side = |corner: [i64; 2]| polynomial(answers(lab, &corner)?, &corner);
    let (below, above) = (side([near, far])?, side([far, near])?);
    [Binary::Le, Binary::Lt]
        .map(|order| {
            Term::input(0)
                .with(order, Term::input(1))
                .choose(&below, &above)
        })
        .into_iter()
        .find(|term| lab.fits(term))
}

/// A cell's place along an axis; the last axis varies fastest.
fn digit(cell: usize, axis: usize, axes: usize) -> usize {
    cell / stride(axis, axes) % POINTS
}

fn stride(axis: usize, axes: usize) -> usize {
    POINTS.pow((axes - 1 - axis) as u32)
}

fn answers(lab: &mut Lab, corner: &[i64]) -> Option<Vec<i64>> {
    let mut allowance = StepLimits::new(lab.steps(1), 8);
    let answer = |cell: usize| {
        let mut case = lab.simplest.clone();
        for (axis, least) in corner.iter().enumerate() {
            CaseInteger::whole(axis).set(
                &mut case,
                least.checked_add(digit(cell, axis, corner.len()) as i64)?,
            );
        }
        lab.subject
            .format
            .accepts(&case)
            .then(|| lab.answer(&case, &mut allowance))?
    };
    (0..POINTS.pow(corner.len() as u32)).map(answer).collect()
}

fn polynomial(mut values: Vec<i64>, corner: &[i64]) -> Option<Term> {
    let axes = corner.len();
    for (axis, &least) in corner.iter().enumerate() {
        for first in (0..values.len()).filter(|&cell| digit(cell, axis, axes) == 0) {
            let line = || (first..).step_by(stride(axis, axes)).take(POINTS);
            let points: Vec<(i64, i64)> = (least..=i64::MAX)
                .zip(line().map(|cell| values[cell]))
                .collect();
            for (cell, coefficient) in line().zip(interpolate(&points)?) {
                values[cell] = coefficient
                    .numer()
                    .checked_mul(i128::from(SCALE) / coefficient.denom())?
                    .try_into()
                    .ok()?;
            }
        }
    }
    let denominator = SCALE.pow(axes as u32);
    let common = values.iter().fold(denominator, |common, value| {
        common.gcd(&(value % denominator))
    });
    let monomial = |cell: usize| {
        let factors = (0..axes).flat_map(|axis| vec![Term::input(axis); digit(cell, axis, axes)]);
        (
            values[cell] / common,
            factors.fold(Term::from(1), |product, factor| product * factor),
        )
    };
    Some(linear((0..values.len()).rev().map(monomial)) / (denominator / common))
}
