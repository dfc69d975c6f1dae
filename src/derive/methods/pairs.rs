//! Two integers whose answer turns on an irrational slope: along a line, or on either side of one.

use std::collections::BTreeMap;

use num_integer::Integer;

use super::Method;
use crate::derive::lab::Lab;
use crate::derive::search::{Example, Ingredient};
use crate::derive::sequence::{Sequence, floor_of_multiple};
use crate::derive::subject::integers_in;
use crate::derive::term::{Binary, Term, Unary, linear};

const GRID_SIDE: u64 = 60;
const MAX_COEFFICIENT: i64 = 5;

pub struct Pairs;

impl Method for Pairs {
    fn name(&self) -> &'static str {
        "Beatty pairs and irrational slopes"
    }

    fn ingredients(&self, lab: &mut Lab) -> Vec<Ingredient> {
        if !lab.subject.is_flat() || lab.simplest.len() != 2 {
            return Vec::new();
        }
        let (x, y) = (Term::input(0), Term::input(1));
        let low = x.clone().with(Binary::Min, &y).named("low");
        let high = x.clone().with(Binary::Max, &y).named("high");
        let mut all = vec![Ingredient::new(&low, 2), Ingredient::new(&high, 2)];
        all.push(Ingredient::new((x.clone() - &y).unary(Unary::Abs), 3));
        if has_rare_answer(&lab.examples()) {
            all.extend(beatty_pairs(lab, &low, &high));
        }
        let examples = lab.examples();
        all.extend(
            [(&low, &high), (&x, &y)]
                .into_iter()
                .filter_map(|(low, high)| dividing_line(&examples, low, high)),
        );
        all
    }
}

fn has_rare_answer(examples: &[Example]) -> bool {
    let firsts = examples
        .iter()
        .filter(|example| example.answer == examples[0].answer)
        .count();
    let rarer = firsts.min(examples.len() - firsts);
    rarer > 1 && 12 * rarer < examples.len()
}

/// Wythoff's pattern: the rare answer at `(a, a + step * k)`, where `a` is a Beatty sequence in `k`.
fn beatty_pairs(lab: &mut Lab, low: &Term, high: &Term) -> Option<Ingredient> {
    let grid = lab
        .grid((GRID_SIDE * (2 + lab.effort / 2)) as usize, lab.steps(4))
        .cells;
    let first = *grid.first()?.first()?;
    let firsts = grid
        .iter()
        .flatten()
        .filter(|&&answer| answer == first)
        .count();
    let is_rare = |answer: i64| (answer == first) == (2 * firsts < grid.len().pow(2));
    let mut lows: BTreeMap<i64, i64> = BTreeMap::new();
    for (x, row) in (lab.subject.range(0).0..=i64::MAX).zip(&grid) {
        let rare = (lab.subject.range(1).0..=i64::MAX)
            .zip(row)
            .filter(|&(y, &answer)| x <= y && is_rare(answer));
        lows.extend(rare.filter_map(|(y, _)| Some((y.checked_sub(x)?, x))));
    }
    let mut gaps = lows.keys().rev();
    let last = *gaps.next()?;
    let step = last - gaps.next()?;
    let values: Vec<i64> = (0..)
        .map_while(|back| lows.get(&(last - back * step)).copied())
        .collect();
    let start = last / step + 1 - values.len() as i64;
    let sequence = Sequence::new(start, values.into_iter().rev().collect(), i64::MAX);
    let gap = (high.clone() - low).named("gap");
    let index = if step == 1 {
        gap.clone()
    } else {
        (gap.clone() / step).named("k")
    };
    let is_pair = |beatty: &Term| {
        let is_low = (low.clone()).with(Binary::Eq, beatty.replace(&Term::item(), &index));
        match step {
            1 => is_low,
            _ => (gap.clone().in_classes(step, vec![last % step])).with(Binary::And, is_low),
        }
    };
    // A case beyond the grid that refutes an offset calls for another, not for an exception.
    let mut beyond = lab.examples_up_to(i64::MAX);
    beyond
        .retain(|it| gap.on(it.case) > Some(last) && low.on(it.case) == Term::input(0).on(it.case));
    let holds = |beatty: &Term| {
        let term = is_pair(beatty);
        (beyond.iter()).all(|it| term.on(it.case) != Some(i64::from(!is_rare(it.answer))))
    };
    Some(Ingredient {
        term: is_pair(&floor_of_multiple(&sequence, holds)?),
        cost: 4,
        horizon: 8,
    })
}

/// The sign of a quadratic form that nearly tells the two answers apart, as in Euclid's game.
fn dividing_line(examples: &[Example], low: &Term, high: &Term) -> Option<Ingredient> {
    let first = examples.first()?.answer;
    let point = |example: &Example| {
        let is_small = example
            .case
            .iter()
            .flat_map(integers_in)
            .all(|number| number.unsigned_abs() < 1 << 28);
        is_small.then_some((
            low.on(example.case)?,
            high.on(example.case)?,
            example.answer == first,
        ))
    };
    let points: Vec<(i64, i64, bool)> = examples.iter().filter_map(point).collect();
    let sizes = || -MAX_COEFFICIENT..=MAX_COEFFICIENT;
    let forms = (1..=MAX_COEFFICIENT)
        .flat_map(|a| sizes().flat_map(move |b| sizes().map(move |c| (a, b, c))));
    let is_irrational = |&(a, b, c): &(i64, i64, i64)| {
        let discriminant = b * b + 4 * a * c;
        discriminant > 0 && discriminant.isqrt().pow(2) != discriminant && a.gcd(&b).gcd(&c) == 1
    };
    let errors = |&(a, b, c): &(i64, i64, i64)| {
        let wrong = points
            .iter()
            .filter(|&&(low, high, side)| (high * (a * high - b * low) > c * low * low) != side)
            .count();
        wrong.min(points.len() - wrong)
    };
    let (a, b, c) = forms
        .filter(is_irrational)
        .min_by_key(errors)
        .filter(|best| 8 * errors(best) < points.len())?;
    let left = high.clone() * linear([(a, high.clone()), (-b, low.clone())]);
    Some(Ingredient::new(
        left.with(Binary::Gt, Term::from(c) * low * low),
        6,
    ))
}
