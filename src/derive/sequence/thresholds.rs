//! Two answers, where each class of remainders goes over from one to the other once and for all.

use super::{ClosedForm, Sequence};
use crate::derive::term::{Binary, Helper, Term, linear};

const MAX_MODULUS: i64 = 200;

pub(super) fn find(sequence: &Sequence) -> Vec<ClosedForm> {
    let (Some((one, other)), Some(&late)) = (sequence.two_values(), sequence.values.last()) else {
        return Vec::new();
    };
    let early = if late == one { other } else { one };
    let earlies = Vec::from_iter(sequence.entries().filter(|it| it.1 == early).map(|it| it.0));
    let last = earlies[earlies.len() - 1];
    // A few exceptions are plainer as a list.
    if earlies.len() <= 8 || sequence.start < 0 || sequence.end() < 2 * last {
        return Vec::new();
    }
    let is_closed = |&modulus: &i64| {
        earlies
            .iter()
            .all(|&at| sequence.get(at - modulus) != Some(late))
    };
    let pattern = |modulus: i64| {
        // For each remainder: the last index with the early answer, and the first with the late one.
        let ends = |residue: i64| {
            let before = earlies
                .iter()
                .rev()
                .find(|&&at| at % modulus == residue)
                .copied();
            let first = before.map_or(
                sequence.start + (residue - sequence.start).rem_euclid(modulus),
                |it| it + modulus,
            );
            (before.unwrap_or(-1), first)
        };
        let (ends, residue) = (
            Vec::from_iter((0..modulus).map(ends)),
            Term::item() % modulus,
        );
        let is_slope = |slope: &i64| {
            (0..)
                .zip(&ends)
                .all(|(at, it)| (it.0 + 1..=it.1).contains(&(slope * at)))
        };
        let threshold = match (0..=ends[1].1).rev().find(is_slope) {
            Some(slope) => linear([(slope, residue)]),
            None => Helper::table("LEAST", ends.iter().map(|it| it.1).collect()).of([residue]),
        };
        ClosedForm {
            term: Term::item().with(Binary::Ge, threshold).choose(late, early),
            description: format!("a threshold for each remainder by {modulus}"),
            horizon: last,
        }
    };
    (2..=MAX_MODULUS.min(last / 4))
        .find(is_closed)
        .filter(|_| !is_closed(&1))
        .map(pattern)
        .into_iter()
        .collect()
}
