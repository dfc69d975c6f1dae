//! An answer for the integers from `l` to `r` that is the difference, or the xor, of two prefixes.

use super::{Candidate, Method, arithmetic};
use crate::derive::lab::{Lab, StepLimits};
use crate::derive::sequence::Sequence;
use crate::derive::subject::CaseInteger;
use crate::derive::term::{Binary, Term};

const LENGTHS: [usize; 2] = [300, 2500];

pub struct Ranges;

impl Method for Ranges {
    fn name(&self) -> &'static str {
        "a difference of two prefixes"
    }

    fn candidates(&self, lab: &mut Lab) -> Vec<Candidate> {
        if !lab.is_numeric() || !lab.subject.is_flat() || lab.simplest.len() != 2 {
            return Vec::new();
        }
        let mut allowance = StepLimits::new(lab.steps(4), 8);
        for length in LENGTHS {
            let prefixes = prefixes(lab, length, &mut allowance);
            let Some((operator, before)) = joining(lab, &prefixes) else {
                break;
            };
            let joined = |pattern: &Term| {
                let ends =
                    [Term::input(1), Term::input(0) - before].map(|end| pattern.at("prefix", end));
                ends[0].clone().with(operator, &ends[1])
            };
            let patterns = prefixes.patterns().map(|it| (joined(&it.term), it.horizon));
            let tabled = std::iter::once_with(|| {
                (length > LENGTHS[0]).then(|| arithmetic::running_total(lab, &prefixes))?
            });
            let tabled = tabled
                .flatten()
                .map(|term| (joined(&term.with_inputs(&|_| Term::item())), 8));
            if let Some((term, horizon)) = patterns.chain(tabled).find(|it| lab.fits(&it.0)) {
                return vec![Candidate::formula(
                    term,
                    "a difference of two prefixes",
                    horizon,
                )];
            }
        }
        Vec::new()
    }
}

/// The answers from the least `l` to each `r`, after a 0 for the empty range.
fn prefixes(lab: &mut Lab, length: usize, allowance: &mut StepLimits) -> Sequence {
    let (subject, base) = (lab.subject, lab.simplest.clone());
    let (start, limit) = (CaseInteger::whole(1).get(&base), subject.range(1).1);
    let answer = |end| {
        lab.answer(
            &subject.changed(&base, CaseInteger::whole(1), end)?,
            allowance,
        )
    };
    let answers = (start..=limit).take(length).map_while(answer);
    Sequence::new(
        start.saturating_sub(1),
        [0].into_iter().chain(answers).collect(),
        limit,
    )
}

/// How two prefixes give the small cases' answers, and how far before `l` the shorter one ends.
fn joining(lab: &Lab, prefixes: &Sequence) -> Option<(Binary, i64)> {
    let examples = lab.examples();
    let holds = |&(operator, before): &(Binary, i64)| {
        let joined = |case: &[_]| {
            let [low, high] = [0, 1].map(|input| Term::input(input).on(case));
            operator.apply(
                prefixes.get(high?)?,
                prefixes.get(low?.checked_sub(before)?)?,
            )
        };
        let known = Vec::from_iter(
            examples
                .iter()
                .filter_map(|it| Some(joined(it.case)? == it.answer)),
        );
        2 * known.len() > examples.len() && !known.contains(&false)
    };
    [(Binary::Sub, 1), (Binary::Xor, 1), (Binary::Sub, 0)]
        .into_iter()
        .find(holds)
}
