//! The answers as a sequence in the widest integer: one for each value of the others, if few.

use super::{Candidate, Method};
use crate::derive::lab::{Lab, StepLimits};
use crate::derive::sequence::{ClosedForm, Sequence};
use crate::derive::subject::CaseInteger;
use crate::derive::term::{Binary, Term};
use crate::input::Case;

/// The lengths of sequence to try, for as long as no pattern shows.
const LENGTHS: [usize; 6] = [64, 256, 1024, 4096, 16_384, 65_536];
/// The ends of runs that are enough to see a recurrence in.
const ENOUGH_RUN_ENDS: usize = 14;
/// The outcomes of a game that splits look regular long before they are: single heaps of Grundy's
/// game are all won from 1223 on, as far as anyone has seen. Only a short pattern is trusted.
const MAX_SPLITTING_HORIZON: i64 = 100;

pub struct Lines {
    /// The most sequences to set side by side.
    pub most: usize,
}

impl Method for Lines {
    fn name(&self) -> &'static str {
        "patterns in the sequence of answers"
    }

    fn candidates(&self, lab: &mut Lab) -> Vec<Candidate> {
        let Some((index, bases)) = self.layout(lab) else {
            return Vec::new();
        };
        let mut allowance = StepLimits::new(lab.steps(6), 8);
        for length in LENGTHS {
            let lines: Vec<Sequence> = bases
                .iter()
                .map(|base| line(lab, base, index, length, &mut allowance))
                .collect();
            let mut candidates = side_by_side(lab, index, &bases, &lines);
            candidates.retain(|(term, _)| lab.fits(term));
            if !candidates.is_empty() || lines.iter().any(|line| line.values.len() < length) {
                return candidates
                    .into_iter()
                    .map(|(term, pattern)| {
                        Candidate::formula(term, pattern.description, pattern.horizon)
                    })
                    .collect();
            }
        }
        Vec::new()
    }
}

impl Lines {
    /// The widest integer, and a case for each choice of the others.
    fn layout(&self, lab: &Lab) -> Option<(usize, Vec<Case>)> {
        let subject = lab.subject;
        let width = |input: usize| subject.range(input).1.abs_diff(subject.range(input).0);
        let index = subject
            .integers()
            .into_iter()
            .max_by_key(|&input| width(input))
            .filter(|_| subject.is_flat())?;
        let mut bases = vec![lab.simplest.clone()];
        for other in subject
            .integers()
            .into_iter()
            .filter(|&other| other != index)
        {
            let values = (subject.range(other).0..=subject.range(other).1).take(self.most + 1);
            let with = |base: &Case, value| {
                let mut case = base.clone();
                CaseInteger::whole(other).set(&mut case, value);
                case
            };
            bases = bases
                .iter()
                .flat_map(|base| values.clone().map(|value| with(base, value)))
                .take(self.most + 1)
                .collect();
        }
        // A single sequence is the business of the method that comes first.
        (bases.len() <= self.most && (bases.len() > 1 || self.most == 1)).then_some((index, bases))
    }
}

fn line(
    lab: &mut Lab,
    base: &Case,
    index: usize,
    length: usize,
    allowance: &mut StepLimits,
) -> Sequence {
    let mut line = lab.line(base, index, length, allowance);
    line.moduli = lab
        .subject
        .reading
        .moduli
        .iter()
        .copied()
        .filter(|_| lab.is_numeric())
        .collect();
    line.later_run_ends = later_run_ends(lab, base, index, &line).unwrap_or_default();
    line
}

/// Where runs are long, strides on by a few percent at a time, and bisects each change.
fn later_run_ends(lab: &mut Lab, base: &Case, index: usize, line: &Sequence) -> Option<Vec<i64>> {
    let changes = line
        .values
        .windows(2)
        .filter(|pair| pair[0] != pair[1])
        .count();
    let has_lone_value = line
        .values
        .windows(3)
        .skip(8)
        .any(|three| three[0] != three[1] && three[1] != three[2]);
    if line.values.len() < LENGTHS[1] || !(1..ENOUGH_RUN_ENDS).contains(&changes) || has_lone_value
    {
        return None;
    }
    let (subject, mut allowance) = (lab.subject, StepLimits::new(lab.steps(8), 32));
    let mut ask = |value: i64| {
        lab.answer(
            &subject.changed(base, CaseInteger::whole(index), value)?,
            &mut allowance,
        )
    };
    let (mut at, mut answer) = line.entries().next_back()?;
    let mut ends = Vec::new();
    while changes + ends.len() < ENOUGH_RUN_ENDS && at < line.limit {
        let next = at
            .saturating_add(at.saturating_abs() / 8 + 1)
            .min(line.limit);
        match ask(next) {
            Some(same) if same == answer => at = next,
            Some(other) => {
                let Some(end) = last_with(answer, at, next, &mut ask) else {
                    break;
                };
                ends.push(end);
                (at, answer) = (next, other);
            }
            None => break,
        }
    }
    Some(ends)
}

fn last_with(
    answer: i64,
    mut with: i64,
    mut without: i64,
    ask: &mut impl FnMut(i64) -> Option<i64>,
) -> Option<i64> {
    while without - with > 1 {
        let middle = with.midpoint(without);
        *(if ask(middle)? == answer {
            &mut with
        } else {
            &mut without
        }) = middle;
    }
    Some(with)
}

/// Whole formulas, each with the most demanding of its patterns.
fn side_by_side(
    lab: &Lab,
    index: usize,
    bases: &[Case],
    lines: &[Sequence],
) -> Vec<(Term, ClosedForm)> {
    let splits = lab.subject.game().is_some_and(|game| game.splits);
    let patterns = |line| {
        Sequence::patterns(line)
            .filter(|pattern| !splits || pattern.horizon <= MAX_SPLITTING_HORIZON)
    };
    let applied = |pattern: &ClosedForm| pattern.term.replace(&Term::item(), &Term::input(index));
    let mut pieces = bases.iter().zip(lines).rev();
    let last = pieces
        .next()
        .into_iter()
        .flat_map(|(_, line)| patterns(line));
    let mut formulas: Vec<(Term, ClosedForm)> =
        last.map(|pattern| (applied(&pattern), pattern)).collect();
    for (base, line) in pieces {
        let others = (0..base.len()).filter(|&other| other != index);
        let tests = others
            .map(|other| Term::input(other).with(Binary::Eq, CaseInteger::whole(other).get(base)));
        let test = tests.reduce(|both, test| both.with(Binary::And, test));
        let Some((test, own)) = test.zip(patterns(line).next()) else {
            return Vec::new();
        };
        for (term, pattern) in &mut formulas {
            *term = test.clone().choose(applied(&own), &*term);
            pattern.horizon = pattern.horizon.max(own.horizon);
            pattern.description = format!("a pattern for each of {} sequences", lines.len());
        }
    }
    formulas
}
