//! What the reference's own values do as cases grow: whether two sides of a comparison draw closer,
//! and whether a quantity is still taking new values.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::derive::lab::{Lab, Sample, StepLimits};
use crate::derive::reading::{ForkKind, Watches, watching_margins, watching_quantities};
use crate::interp::Condition;
use crate::lang::ir::{Location, NodeId, Program};

/// How many of the smallest cases are watched, and how many others of each magnitude.
const SMALL_CASES: usize = 400;
const CASES_PER_MAGNITUDE: usize = 3;
/// A case is small if nothing in it is further than this from its least.
const SMALL_EXTENT: i64 = 12;

/// The least and the greatest that a watched value was in one case.
type Observation<'a> = (&'a Sample, (i64, i64));

/// Those of these one-sided comparisons whose sides came no closer in the largest cases than in
/// the small ones, as `most <= stones` in every position that a game reaches.
pub fn invariants(lab: &Lab, forks: &[Condition]) -> Vec<Condition> {
    // Where every answer is the same, the branch that was not taken may be all that the problem asks.
    let is_constant = lab.reference.outputs.len() == 1;
    // What one case leaves to the next is never watched.
    if forks.is_empty() || is_constant || !lab.subject.reading.cases_stand_alone {
        return Vec::new();
    }
    let extents = lab.reference.extents();
    let is_small = |sample: &Sample| {
        extents.iter().all(|extent| {
            let least = extent.in_case(&lab.simplest);
            let room = ((extent.reached - least) / 2).clamp(1, SMALL_EXTENT);
            extent.in_case(&sample.case) <= least.saturating_add(room)
        })
    };
    if lab.reference.samples.iter().all(is_small) {
        return Vec::new();
    }
    let is_settled = |seen: &[Observation]| {
        let hull = |only_small: bool| {
            let chosen = seen.iter().filter(|it| !only_small || is_small(it.0));
            chosen
                .map(|it| it.1)
                .reduce(|all, it| (all.0.min(it.0), all.1.max(it.1)))
        };
        hull(true).zip(hull(false)).is_some_and(|(small, all)| {
            (all.0 >= 0 && all.0 == small.0) || (all.1 <= 0 && all.1 == small.1)
        })
    };
    let (program, watches) = watching_margins(&lab.subject.program, forks);
    let (observed, _) = observe(lab, &program, &watches);
    let settled = |fork: &Condition| {
        let is_side = lab.subject.forks.get(&fork.id) == Some(&ForkKind::Side);
        let mut own = observed
            .iter()
            .filter(|it| {
                if is_side {
                    it.0.at == fork.at
                } else {
                    it.0.id == fork.id
                }
            })
            .peekable();
        own.peek().is_some() && own.all(|it| is_settled(&it.1))
    };
    forks.iter().copied().filter(settled).collect()
}

/// Each quantity that grows slowly, with the size of case at which it last took a new value.
pub fn slow_quantities(lab: &Lab) -> Vec<(Location, i64)> {
    let (program, watches) = watching_quantities(&lab.subject.program);
    let (observed, watched) = observe(lab, &program, &watches);
    let last_record = |(Condition { at, .. }, seen): (Condition, Vec<Observation>)| {
        let (mut hull, mut size) = (seen.first()?.1, seen.first()?.0.size);
        for (sample, (least, most)) in seen {
            if least < hull.0 || most > hull.1 {
                (hull, size) = ((hull.0.min(least), hull.1.max(most)), sample.size);
            }
        }
        // Past the largest case that it was watched through, nothing is known of it.
        (size < watched / 2).then_some((at, size))
    };
    observed.into_iter().filter_map(last_record).collect()
}

/// For each watched value, in the order of the source, what it was in cases of growing size; and the
/// size of the largest case that ran to its end.
fn observe<'a>(
    lab: &'a Lab,
    program: &Program,
    watches: &Watches,
) -> (Vec<(Condition, Vec<Observation<'a>>)>, i64) {
    let subject = lab.subject;
    let Some(mut machine) = subject.machine_for(program).filter(|_| !watches.is_empty()) else {
        return (Vec::new(), 0);
    };
    let mut finished = 0;
    let (cases, mut seen) = (
        spread(lab),
        FxHashMap::<NodeId, Vec<Observation>>::default(),
    );
    let allowance = StepLimits::new(lab.steps(16), cases.len().max(16) as u64 / 4);
    for sample in cases {
        // A run that is cut short has still shown real values.
        if subject
            .run(&mut machine, &sample.case, allowance.budget())
            .is_ok()
        {
            finished = sample.size;
        }
        for branch in machine.take_branches() {
            if let Some(extremes) = branch
                .extremes
                .filter(|_| watches.contains_key(&branch.condition.id))
            {
                seen.entry(branch.condition.id)
                    .or_default()
                    .push((sample, extremes));
            }
        }
    }
    let mut all = Vec::from_iter(seen.into_iter().map(|(id, seen)| (watches[&id], seen)));
    all.sort_by_key(|it| (it.0.at.span.start, it.0.at.span.end));
    (all, finished)
}

/// The smallest cases, and a few of every magnitude in each integer and length; by size.
fn spread<'a>(lab: &'a Lab) -> Vec<&'a Sample> {
    let samples = &lab.reference.samples;
    let mut chosen = Vec::from_iter(0..samples.len().min(SMALL_CASES));
    for extent in lab.reference.extents() {
        let mut by_magnitude: BTreeMap<u32, Vec<usize>> = BTreeMap::new();
        for (at, sample) in samples.iter().enumerate() {
            let magnitude = (extent.in_case(&sample.case).max(1) as u128).pow(2).ilog2();
            by_magnitude.entry(magnitude).or_default().push(at);
        }
        for alike in by_magnitude.values() {
            chosen.extend(
                alike
                    .iter()
                    .rev()
                    .step_by(alike.len().div_ceil(CASES_PER_MAGNITUDE)),
            );
        }
    }
    chosen.sort_by_key(|&at| (samples[at].size, at));
    chosen.dedup();
    chosen.into_iter().map(|at| &samples[at]).collect()
}
