//! Beatty sequences, `floor(slope * k + offset)` for a quadratic irrational, in whole numbers.

use super::{ClosedForm, Sequence};
use crate::derive::term::{Term, Unary, linear};

/// The slope is a root of `a * x * x - b * x + c`, with coefficients up to these sizes.
const MAX_LEADING: i64 = 8;
const MAX_MIDDLE: i64 = 24;
const MIN_VALUES: usize = 12;

pub(super) fn find(sequence: &Sequence) -> Vec<ClosedForm> {
    let pattern = |tail| {
        Some(ClosedForm {
            term: sequence.with_exceptions(tail)?,
            description: "a Beatty sequence".into(),
            horizon: 8,
        })
    };
    floor_of_multiple(sequence)
        .and_then(pattern)
        .into_iter()
        .collect()
}

/// The Beatty sequence that gives all values but perhaps the first few.
pub fn floor_of_multiple(sequence: &Sequence) -> Option<Term> {
    let settled: Vec<(i64, i64)> = sequence.entries().skip(3).collect();
    if settled.len() < MIN_VALUES {
        return None;
    }
    let (first, last) = (settled[0], settled[settled.len() - 1]);
    let width = (last.0 - first.0) as f64;
    let measured = (last.1 as f64 - first.1 as f64) / width;
    if !(0.0..1000.0).contains(&measured) {
        return None;
    }
    let gives_all = |term: &Term| {
        settled
            .iter()
            .all(|&(at, value)| term.of(at) == Some(value))
    };
    let mut close = slopes(measured).filter(|slope| (slope.value() - measured).abs() * width < 1.0);
    close.find_map(|slope| slope.terms(first).find(gives_all))
}

/// `(whole + sign * sqrt(radicand)) / denominator`.
#[derive(Clone, Copy)]
struct Slope {
    whole: i64,
    sign: i64,
    radicand: i64,
    denominator: i64,
}

fn slopes(near: f64) -> impl Iterator<Item = Slope> {
    let middles = (0..=MAX_MIDDLE).flat_map(|size| [size, -size - 1]);
    let pairs = (1..=MAX_LEADING).flat_map(move |a| middles.clone().map(move |b| (a, b)));
    pairs.filter_map(move |(a, b)| {
        let c = ((b as f64 - a as f64 * near) * near).round() as i64;
        let radicand = b * b - 4 * a * c;
        let sign = if 2.0 * a as f64 * near > b as f64 {
            1
        } else {
            -1
        };
        let half = if b % 2 == 0 { 2 } else { 1 };
        let slope = Slope {
            whole: b / half,
            sign,
            radicand: radicand / half / half,
            denominator: 2 * a / half,
        };
        (radicand > 0 && radicand.isqrt().pow(2) != radicand).then_some(slope)
    })
}

impl Slope {
    fn value(self) -> f64 {
        (self.whole as f64 + self.sign as f64 * (self.radicand as f64).sqrt())
            / self.denominator as f64
    }

    /// Sequences with this slope that pass through a point, with their index shifted a little.
    fn terms(self, (at, value): (i64, i64)) -> impl Iterator<Item = Term> {
        [0, 1, -1, 2, -2].into_iter().flat_map(move |shift: i64| {
            let index = Term::item() + shift;
            let root = (Term::from(self.radicand) * &index * &index).unary(Unary::SquareRoot);
            let numerator = linear([(self.whole, index), (self.sign, root)]);
            (0..self.denominator).filter_map(move |nudge| {
                let floor = (numerator.clone() + nudge) / self.denominator;
                let offset = value.checked_sub(floor.of(at)?)?;
                Some(floor + offset)
            })
        })
    }
}
