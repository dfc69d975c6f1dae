//! Signs that a pattern will break again, further out than the tests went.
//!
//! What happened last at size `s`, after a long pause, is only taken to be over once the tests have
//! reached `s * s`.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::aim::MARGIN;
use super::{branches, trends};
use crate::derive::lab::Lab;
use crate::derive::subject::CaseInteger;
use crate::derive::term::{Binary, HelperAccess, Term, TermNode, Unary};

/// Up to this size, exceptions are those of any beginning.
const SMALL_SIZE: i64 = 8;
/// Events are frequent while one size in this many has one.
const FREQUENT: i64 = 50;
/// Past this size, random cases of several integers lie far apart.
const FAR_SIZE: i64 = 1000;
/// How many of a formula's decisions are followed, and through how many cases.
const MAX_DECISIONS: usize = 24;
const MAX_DECIDED: usize = 100_000;
/// A decision that matters only on scattered samples must matter on this many.
const FEWEST_DECIDED: usize = 12;

pub fn foreseen(lab: &Lab, term: &Term, horizon: i64) -> Option<String> {
    if lab.is_exhaustive {
        return None;
    }
    let (mut exceptions, mut thresholds) = mends(lab, term);
    for sizes in vanishing_sides(lab, term) {
        let last = sizes.last().copied().unwrap_or(0);
        match sizes.range(last / 2..).count() as i64 > last / 2 {
            true => thresholds.extend([last]),
            false => exceptions.extend(sizes),
        }
    }
    let unbroken = lab
        .reference
        .cases_in_order()
        .last()
        .map_or(0, |case| lab.subject.size(&case));
    let without_gap = |sizes: &BTreeSet<i64>, what: &str| {
        let (last, needed) = needed(lab, sizes)?;
        (unbroken < needed).then(|| {
            format!("{what} at size {last}, so that may recur, and every case was compared only up to size {unbroken}")
        })
    };
    let sampled = |last: i64, what: &str| {
        let (reach, needed) = (lab.reference.reach(), needed(lab, &[last].into())?.1);
        (reach < needed && !lab.reference.is_at_bounds()).then(|| {
            format!(
                "{what} at size {last}, so that may recur, and the reference reaches only {reach}"
            )
        })
    };
    let stated = exceptions
        .iter()
        .chain(&thresholds)
        .copied()
        .fold(horizon, i64::max);
    let of_quantity = |(at, last): (_, i64)| {
        let what = format!("{} took a new value", branches::quoted(lab, at));
        (last <= stated.saturating_mul(2) && 2 * stated > SMALL_SIZE)
            .then(|| sampled(last, &what))?
    };
    // A tree that was fitted to a few far-apart samples says nothing of what lies between them.
    let is_far =
        lab.subject.only_integer().is_some() || (lab.subject.is_flat() && horizon > FAR_SIZE);
    if is_far && horizon == lab.needed_size && horizon > unbroken {
        return Some(format!(
            "it was mended at size {horizon}, so that may recur, and every case was compared only up to size {unbroken}"
        ));
    }
    without_gap(&exceptions, "it needed an exception")
        .or_else(|| without_gap(&new_answers(lab, stated), "a new answer appeared"))
        .or_else(|| patch(lab, term, unbroken))
        .or_else(|| sampled(*thresholds.last()?, "its pattern changes"))
        .or_else(|| {
            trends::slow_quantities(lab)
                .into_iter()
                .find_map(of_quantity)
        })
}

/// A decision that changes no answer up to the size `unbroken`, and only a few beyond, is there to
/// fit those few.
fn patch(lab: &Lab, term: &Term, unbroken: i64) -> Option<String> {
    let marks = lab.subject.marks();
    // The reference's own constants are tested in their own way.
    let is_stated = |part: &Term| {
        let is_near = |it: i64| it > SMALL_SIZE && marks.iter().any(|mark| mark.abs_diff(it) <= 2);
        part.parts()
            .into_iter()
            .filter_map(Term::constant)
            .any(is_near)
    };
    let first_change = |without: Term| {
        let (without, samples) = (lab.interpreted(&without), lab.reference.samples.iter());
        let changed = samples.filter(|it| without.on(&it.case) != lab.answer_of(it));
        let mut sizes = Vec::new();
        for sample in changed {
            sizes.push(sample.size);
            if sample.size < unbroken || sizes.len() == FEWEST_DECIDED {
                return None;
            }
        }
        sizes.into_iter().min()
    };
    let parts = term.parts().into_iter().filter(|_| lab.subject.is_flat());
    let size = (parts.filter(|it| it.is_condition() && !is_stated(it)))
        .take(MAX_DECISIONS)
        .flat_map(|decision| [0, 1].map(|truth| term.replace(decision, &truth.into())))
        .find_map(first_change)?;
    Some(format!(
        "it was mended at size {size}, so that may recur, and every case was compared only up to size {unbroken}"
    ))
}

/// The last of these sizes, and how far tests must go before none is expected after it.
fn needed(lab: &Lab, sizes: &BTreeSet<i64>) -> Option<(i64, i64)> {
    let last = *sizes.last().filter(|&&last| last > SMALL_SIZE)?;
    // The reference's own constants are tested in their own way.
    let is_stated = |&constant: &i64| constant.abs_diff(last) <= 2 + last as u64 / 50;
    let is_frequent = sizes.range(last / 2..).count() as i64 >= (last / FREQUENT).max(3);
    let needed = last.saturating_mul(if is_frequent { MARGIN } else { last });
    let bound = lab.reference.extents().iter().map(|it| it.bound).max()?;
    (!lab.subject.marks().iter().any(is_stated)).then_some((last, needed.min(bound)))
}

/// The sizes that a formula singles out: as exceptions, and as the ends of its pieces.
fn mends(lab: &Lab, term: &Term) -> (BTreeSet<i64>, BTreeSet<i64>) {
    let (mut exceptions, mut thresholds) = (BTreeSet::new(), BTreeSet::new());
    let size = |of: &Term, value: i64| match of.node() {
        TermNode::Input(input) => Some(
            value
                .saturating_sub(lab.subject.origin(*input))
                .saturating_abs(),
        ),
        TermNode::Item | TermNode::Length(_) => Some(value.saturating_abs()),
        _ => None,
    };
    let is_text = !lab.subject.strings().is_empty();
    for part in term.parts().into_iter().filter(|_| !is_text) {
        match part.node() {
            TermNode::Among(of, values) => {
                exceptions.extend(values.iter().filter_map(|&it| size(of, it)))
            }
            TermNode::Use(helper, given) if helper.access == HelperAccess::Get => {
                exceptions.extend(
                    helper
                        .landmarks
                        .iter()
                        .filter_map(|&it| size(&given[0], it)),
                );
            }
            TermNode::Binary(operator, of, value) if operator.opposite().is_some() => {
                let sizes = if matches!(operator, Binary::Eq | Binary::Ne) {
                    &mut exceptions
                } else {
                    &mut thresholds
                };
                sizes.extend(value.constant().and_then(|value| size(of, value)));
            }
            _ => {}
        }
    }
    (exceptions, thresholds)
}

/// For each decision of the formula that reads one integer, the sizes at which it goes a way that it
/// never goes in the larger half of the cases.
fn vanishing_sides(lab: &Lab, term: &Term) -> Vec<BTreeSet<i64>> {
    let decision = |part: &Term| match part.node() {
        TermNode::Binary(Binary::Min | Binary::Max, left, right) => {
            Some(left.clone().with(Binary::Le, right))
        }
        TermNode::Unary(Unary::Abs, of) => Some(of.clone().with(Binary::Le, 0)),
        _ => part.is_condition().then(|| part.clone()),
    };
    let sides = |decision: Term| {
        let leaves = Vec::from_iter(decision.parts().into_iter().filter_map(
            |it| match it.node() {
                TermNode::Input(input) => Some(Some(*input)),
                TermNode::Item | TermNode::Place | TermNode::Fold(_) => Some(None),
                _ => None,
            },
        ));
        // A set that is made by a rule has its later members in view.
        let is_generated = |part: &&Term| matches!(part.node(), TermNode::Use(helper, _) if matches!(helper.access, HelperAccess::Contains | HelperAccess::Rank));
        if decision.parts().iter().any(is_generated) {
            return None;
        }
        let input =
            (*leaves.first()?).filter(|input| leaves.iter().all(|it| *it == Some(*input)))?;
        let (decision, mut sides) = (
            lab.interpreted(&decision),
            [BTreeSet::new(), BTreeSet::new()],
        );
        for sample in lab
            .reference
            .samples
            .iter()
            .filter(|_| lab.subject.scalars().contains(&input))
            .take(MAX_DECIDED)
        {
            let size = CaseInteger::whole(input)
                .get(&sample.case)
                .saturating_sub(lab.subject.origin(input));
            if let Some(truth) = decision.on(&sample.case) {
                sides[usize::from(truth != 0)].insert(size.saturating_abs());
            }
        }
        sides.sort_by_key(|side| side.last().copied());
        let [rare, common] = sides;
        // A rare way that is still taken now and then, as by a square, has not vanished.
        let counted = common.range(*rare.last()?..).count();
        (counted > 3 * common.range(..*rare.last()?).count() + rare.len()).then_some(rare)
    };
    term.parts()
        .into_iter()
        .filter_map(decision)
        .take(MAX_DECISIONS)
        .filter_map(sides)
        .collect()
}

/// The sizes at which each answer first came, if the formula foresaw none that it was not told.
fn new_answers(lab: &Lab, stated: i64) -> BTreeSet<i64> {
    let mut first: FxHashMap<usize, i64> = FxHashMap::default();
    for sample in &lab.reference.samples {
        let size = first.entry(sample.output).or_insert(sample.size);
        *size = sample.size.min(*size);
    }
    let sizes = BTreeSet::from_iter(first.into_values());
    let was_told = sizes
        .last()
        .is_some_and(|&last| last <= stated.saturating_mul(2));
    if was_told && lab.subject.only_integer().is_some() {
        sizes
    } else {
        BTreeSet::new()
    }
}
