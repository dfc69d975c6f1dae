//! Beatty sequences, `floor(slope * k + offset)` for a quadratic irrational, in whole numbers.

use num_integer::Integer;

use super::{ClosedForm, Sequence};
use crate::derive::term::{Term, Unary, linear};

/// The slope is a root of `a * x * x - b * x + c`, with coefficients up to these sizes.
const MAX_LEADING: i64 = 8;
const MAX_MIDDLE: i64 = 24;
const MIN_VALUES: usize = 12;
/// An offset is a multiple of the slope and a whole number, in parts no finer than this.
const MAX_PARTS: i64 = 8;
/// Of `n` offsets, one fits about `n` values by chance. So few are tried on few values.
const VALUES_PER_OFFSET: usize = 2;

pub(super) fn find(sequence: &Sequence) -> Vec<ClosedForm> {
    let pattern = |tail| {
        Some(ClosedForm {
            term: sequence.with_exceptions(tail)?,
            description: "a Beatty sequence".into(),
            horizon: 8,
        })
    };
    floor_of_multiple(sequence, |_| true)
        .and_then(pattern)
        .into_iter()
        .collect()
}

/// The simplest Beatty sequence that gives all values but perhaps the first few, and `holds` beyond.
pub fn floor_of_multiple(sequence: &Sequence, holds: impl Fn(&Term) -> bool) -> Option<Term> {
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
    close.find_map(|slope| {
        let mut tried = slope.terms(first).take(settled.len() / VALUES_PER_OFFSET);
        tried.find(|term| gives_all(term) && holds(term))
    })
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
        let is_reduced = a.gcd(&b).gcd(&c) == 1;
        (is_reduced && radicand > 0 && radicand.isqrt().pow(2) != radicand).then_some(slope)
    })
}

impl Slope {
    fn value(self) -> f64 {
        (self.whole as f64 + self.sign as f64 * (self.radicand as f64).sqrt())
            / self.denominator as f64
    }

    /// Sequences with this slope that pass through a point, simplest first. Each is the floor of
    /// `slope * (k + shift / parts) + nudge / (parts * denominator)`, plus a whole number.
    fn terms(self, (at, value): (i64, i64)) -> impl Iterator<Item = Term> {
        let mut offsets = Vec::new();
        for parts in 1..=MAX_PARTS {
            for shift in (-2 * parts..=2 * parts).rev() {
                let nudges =
                    (0..parts * self.denominator).filter(|it| parts.gcd(&shift).gcd(it) == 1);
                offsets.extend(nudges.map(|nudge| (parts, shift, nudge)));
            }
        }
        offsets.sort_by_key(|&(parts, shift, nudge)| {
            parts * (1 + shift.abs()) * if nudge == 0 { 1 } else { 3 * self.denominator }
        });
        offsets
            .into_iter()
            .filter_map(move |(parts, shift, nudge)| {
                let index = linear([(parts, Term::item())]) + shift;
                let root = (Term::from(self.radicand) * &index * &index).unary(Unary::SquareRoot);
                let numerator = linear([(self.whole, index), (self.sign, root)]);
                // A root that is rounded down takes away too little.
                let denominator = parts * self.denominator;
                let nudge = (nudge + self.sign.min(0)).rem_euclid(denominator);
                let floor = (numerator + nudge) / denominator;
                let offset = value.checked_sub(floor.of(at)?)?;
                Some(floor + offset)
            })
    }
}
