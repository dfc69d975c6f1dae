//! Whether a formula was tested on lists, strings and trees that are long enough.
//!
//! There are only 24 trees of up to seven vertices, and a count in a short list takes only a few
//! values. Some short formula fits all of those by chance, however many cases they come in.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::{Compiled, Objection};
use crate::derive::lab::{Extent, Lab, StepLimits};
use crate::derive::subject::CaseInteger;
use crate::derive::term::{Term, TermNode};
use crate::input::{Case, Size, Style};

/// From this length on, the shapes of a list or a tree are too many to fit by chance.
const LONG: i64 = 12;
/// How many long cases must confirm a formula, and among how many answers they must be shared.
const CONFIRMATIONS: usize = 24;
const SPREAD: usize = 6;
/// A quantity that has taken this many values has shown what it is, even in short cases.
const MANY_VALUES: usize = 30;
/// The most cases on which a part of a formula is run to count its values.
const MAX_COUNTED: usize = 2000;
/// How many cases are drawn, and how many of the long ones among them are asked about.
const DRAWS: usize = 1500;
const PROBES: usize = 2 * CONFIRMATIONS;
const COMPILED_TIME: Duration = Duration::from_secs(2);

pub fn check(lab: &mut Lab, compiled: &Compiled, term: &Term) -> Result<(), Objection> {
    let mut lengths = lab.reference.extents();
    lengths.retain(|it| it.is_length && it.reached.min(LONG - 1) < it.bound);
    if lengths.is_empty() {
        return Ok(());
    }
    let large = lab.large_cases();
    let answers = lab.reference.samples.iter().map(|it| lab.answer_of(it));
    let predicted = large.iter().map(|case| term.on(case));
    let spread = BTreeSet::from_iter(answers.chain(predicted).flatten()).len();
    for length in &lengths {
        if is_confirmed(lab, length, spread) {
            continue;
        }
        let probes = probes(lab, term, length);
        let answered = ask(lab, compiled, &probes);
        super::agrees(lab, term)?;
        // Where the reference gave up on none, an answer that did not come is rare, and not just slow.
        let is_complete = answered == probes.len() && answered >= CONFIRMATIONS;
        if !(is_complete || is_confirmed(lab, length, spread) || is_varied(lab, term, &large)) {
            return Err(Objection::OutOfReach(format!(
                "it may fit short cases by chance: the reference answers too few where {} is {} or more",
                length.name,
                LONG.min(length.bound)
            )));
        }
    }
    Ok(())
}

fn is_long(length: &Extent, case: &Case) -> bool {
    length.in_case(case) >= LONG.min(length.bound)
}

/// Whether enough long cases are known, with the `spread` answers that there are. A search that
/// stops at the first solution finishes long cases of one answer only.
fn is_confirmed(lab: &Lab, length: &Extent, spread: usize) -> bool {
    let mut counts = vec![0; lab.reference.outputs.len()];
    for sample in &lab.reference.samples {
        counts[sample.output] += usize::from(is_long(length, &sample.case));
    }
    let share = CONFIRMATIONS.div_ceil(spread.clamp(1, SPREAD));
    counts.iter().map(|&count| share.min(count)).sum::<usize>() >= CONFIRMATIONS
}

/// Cases that are just long enough, with each of the formula's answers in turn.
fn probes(lab: &mut Lab, term: &Term, length: &Extent) -> Vec<Case> {
    let generator = &lab.subject.generator;
    let values = [1, 2, 4, 9, 100, generator.full_size().values];
    let mut by_answer: BTreeMap<Option<i64>, Vec<Case>> = BTreeMap::new();
    for draw in 0..DRAWS {
        let size = Size {
            lengths: LONG as u64 + 1,
            values: values[draw / 2 % values.len()],
        };
        let style = [Style::Uniform, Style::Varied][draw % 2];
        if let Ok(case) = generator.case(lab.rng.next(), size, style)
            && is_long(length, &case)
        {
            let alike = by_answer.entry(term.on(&case)).or_default();
            if !alike.contains(&case) {
                alike.push(case);
            }
        }
    }
    let turn = |turn: usize| by_answer.values().filter_map(move |alike| alike.get(turn));
    (0..PROBES).flat_map(turn).take(PROBES).cloned().collect()
}

/// How many of the cases the reference answers, compiled if need be.
fn ask(lab: &mut Lab, compiled: &Compiled, cases: &[Case]) -> usize {
    let mut allowance = StepLimits::new(lab.steps(8), PROBES as u64);
    let mut left = cases.to_vec();
    left.retain(|case| lab.reference.ask(case, &mut allowance).is_none());
    let outputs = (!left.is_empty() && lab.reference.may_go_on())
        .then(|| compiled.answers(lab.subject, &left, COMPILED_TIME));
    let outputs = outputs.flatten().unwrap_or_default();
    let answered = cases.len() - left.len() + outputs.len();
    for (case, output) in left.into_iter().zip(outputs) {
        lab.reference.record(case, output);
    }
    answered
}

/// Whether short cases are evidence enough: the answers are many, and neither the formula nor a loop
/// of it gives only a few values there and others on large cases.
fn is_varied(lab: &Lab, term: &Term, large: &[Case]) -> bool {
    let subject = lab.subject;
    let integers = subject.integers();
    let is_list = |of: &Term| matches!(of.node(), TermNode::Input(it) if !integers.contains(it));
    let is_loop = |part: &&Term| match part.node() {
        TermNode::Routine(_, arguments) => arguments.iter().any(is_list),
        node => matches!(node, TermNode::Fold(_)),
    };
    // A small count times a price takes many values too, so only the lists are left to vary.
    let value = |part: &Term, case: &Case| {
        let mut case = case.clone();
        for input in subject.scalars() {
            let (least, most) = subject.range(input);
            CaseInteger::whole(input).set(&mut case, 1.max(least).min(most));
        }
        part.on(&case)
    };
    let mut samples = Vec::from_iter(&lab.reference.samples);
    samples.sort_by_key(|it| Reverse(it.size));
    samples.truncate(MAX_COUNTED);
    let is_known = |part: &Term| {
        let part = &lab.interpreted(part);
        let seen = BTreeSet::from_iter(samples.iter().map(|it| value(part, &it.case)));
        seen.len() >= MANY_VALUES || large.iter().all(|case| seen.contains(&value(part, case)))
    };
    let loops = term.parts().into_iter().filter(is_loop);
    lab.reference.outputs.len() >= MANY_VALUES && loops.chain([term]).all(is_known)
}
