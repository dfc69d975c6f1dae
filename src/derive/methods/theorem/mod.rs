//! Recognises a subtraction or octal game by its moves, and proves its period by a finite check.

mod octal;

use std::collections::BTreeSet;

use super::{Candidate, Method};
use crate::derive::lab::{Lab, StepLimits};
use crate::derive::reading::SoleQuery;
use crate::derive::sequence::{MAX_TABLE, Period, Sequence};
use crate::derive::subject::CaseInteger;
use crate::derive::term::{Binary, Combine, Fold, Term};
use crate::interp::Machine;
use crate::lang::ir::Builtin;
use crate::lang::{Play, Value};
use octal::{Octal, Remains};

/// The moves of every heap up to some size are compared: well past where the rules settle.
const MIN_COMPARED: i64 = 96;
const MAX_COMPARED: i64 = 4096;
/// Larger heaps of a game that splits have too many moves to list.
const MAX_SPLIT_HEAP: i64 = 40_000;
/// The most values that are computed; a longer period could not be written out.
const MAX_VALUES: usize = 3 * MAX_TABLE;

pub struct Theorem;

impl Method for Theorem {
    fn name(&self) -> &'static str {
        "a period that a theorem proves"
    }

    fn candidates(&self, lab: &mut Lab) -> Vec<Candidate> {
        // More effort would find nothing new.
        (lab.effort == 1)
            .then(|| proved(lab))
            .flatten()
            .into_iter()
            .collect()
    }
}

fn proved(lab: &mut Lab) -> Option<Candidate> {
    let subject = lab.subject;
    let game = subject
        .heap_game()
        .filter(|game| game.inputs_read.is_empty())?;
    let question = subject.reading.question.as_ref()?;
    let is_misere = game.play == Play::Misere;
    let ranges = || question.inputs.iter().map(|&input| subject.range(input));
    if ranges().any(|range| range.0 < 0)
        || (is_misere && (game.splits || question.search != Builtin::Wins))
    {
        return None;
    }
    let limit = ranges().map(|range| range.1).max()?;
    let mut rules = RuleProbe {
        machine: subject.normal_play()?,
        allowance: StepLimits::new(lab.steps(8), 8),
        lab,
    };
    let octal = rules.recognise(limit)?;
    let (mut values, period) = solve(&octal, is_misere, || lab.reference.may_go_on())?;
    while values.len() < 4 * period.span() + 8 {
        values.push(values[values.len() - period.length]);
    }
    let term = answer(lab, question, Sequence::new(0, values, limit))?;
    let what = if is_misere {
        "outcomes"
    } else {
        "Grundy values"
    };
    let proof = format!(
        "the {what} of this {} have period {} from heap {} on, by the periodicity theorem",
        octal.name(),
        period.length,
        period.lead
    );
    Some(Candidate {
        proof: Some(proof),
        ..Candidate::formula(term, octal.name(), 0)
    })
}

struct RuleProbe<'a, 'b> {
    lab: &'a Lab<'b>,
    machine: Machine,
    allowance: StepLimits,
}

impl RuleProbe<'_, '_> {
    fn moves(&mut self, heap: i64) -> Option<BTreeSet<Remains>> {
        let moves = self
            .machine
            .moves(
                &self.lab.simplest,
                &Value::Int(heap),
                self.allowance.budget(),
            )
            .ok()?;
        self.allowance
            .spend(self.machine.steps_used() + 100 * moves.len() as u64);
        let remains = |parts: &Vec<Value>| match Vec::from_iter(
            parts.iter().filter(|part| **part != Value::Int(0)),
        )[..]
        {
            [] => Some((0, 0)),
            [&Value::Int(only @ 1..)] => Some((0, only)),
            [&Value::Int(left @ 1..), &Value::Int(right @ 1..)] => {
                Some((left.min(right), left.max(right)))
            }
            _ => None,
        };
        moves.iter().map(remains).collect()
    }

    /// The heap up to which all must be compared, for the rest up to `limit` to follow.
    fn heaps_to_compare(&self, limit: i64) -> Option<i64> {
        let reading = &self.lab.subject.reading;
        let well_past = |size: i64| size.saturating_mul(2).saturating_add(8);
        let needed = match reading.settling_heap {
            Some(heap) if heap < MAX_COMPARED * 3 / 4 => well_past(heap).min(MAX_COMPARED),
            _ => Some(limit).filter(|&limit| limit <= MAX_COMPARED)?,
        };
        let marks = reading
            .constants
            .iter()
            .map(|&constant| well_past(constant));
        Some(
            marks
                .filter(|&size| size <= MAX_COMPARED)
                .fold(needed.max(MIN_COMPARED), i64::max),
        )
    }

    /// The octal game whose moves the rules give: on every heap until they settle, and as a
    /// safeguard on those around each constant and on others of all sizes.
    fn recognise(&mut self, limit: i64) -> Option<Octal> {
        let constants = &self.lab.subject.reading.constants;
        let compared = self.heaps_to_compare(limit)?;
        let octal = self.guess(compared)?;
        let top = if octal.splits() {
            limit.min(MAX_SPLIT_HEAP)
        } else {
            limit
        };
        let doublings = std::iter::successors(Some(compared), |&size| size.checked_mul(2))
            .take_while(|&size| size < top);
        let marks = constants
            .iter()
            .flat_map(|&constant| [constant, constant.saturating_mul(2)])
            .chain(doublings)
            .chain([top]);
        let width = if octal.splits() { 1 } else { 8 };
        let around = marks.flat_map(|mark| mark.saturating_sub(width)..=mark.saturating_add(width));
        let mut heaps = (0..=compared).chain(around.filter(|heap| (compared..=top).contains(heap)));
        heaps
            .all(|heap| self.moves(heap) == Some(octal.moves(heap)))
            .then_some(octal)
    }

    fn guess(&mut self, heap: i64) -> Option<Octal> {
        let moves = self.moves(heap)?;
        let takes = |is_split: bool| {
            let remains = moves.iter().filter(|remains| (remains.0 > 0) == is_split);
            Vec::from_iter(BTreeSet::from_iter(remains.map(|remains| {
                heap.saturating_sub(remains.0).saturating_sub(remains.1)
            })))
        };
        let mut octal = Octal {
            leaving_none: Vec::new(),
            leaving_one: takes(false),
            leaving_two: takes(true),
        };
        let is_bounded =
            |takes: &[i64], least: i64| takes.iter().all(|take| (least..heap / 2).contains(take));
        if !is_bounded(&octal.leaving_one, 1) || !is_bounded(&octal.leaving_two, 0) {
            return None;
        }
        for take in 1..heap / 2 {
            if self.moves(take)?.contains(&(0, 0)) {
                octal.leaving_none.push(take);
            }
        }
        Some(octal)
    }
}

/// Computes ever more values, until the theorem applies to them.
fn solve(
    octal: &Octal,
    is_misere: bool,
    may_go_on: impl Fn() -> bool,
) -> Option<(Vec<i64>, Period)> {
    let (mut values, mut seen) = (Vec::new(), Vec::new());
    while values.len() < MAX_VALUES && may_go_on() {
        for _ in 0..values.len() / 8 + 64 {
            if is_misere {
                octal.push_misere_outcome(&mut values);
            } else {
                octal.push_grundy(&mut values, &mut seen);
            }
        }
        if let Some(period) = octal.proved_period(&values) {
            return Some((values, period));
        }
    }
    None
}

/// The reference's answer as a term. It depends on the result of its one search alone, so a case
/// for each possible result settles it.
fn answer(lab: &mut Lab, question: &SoleQuery, values: Sequence) -> Option<Term> {
    let outcomes = Sequence {
        values: values
            .values
            .iter()
            .map(|&value| i64::from(value != 0))
            .collect(),
        ..values.clone()
    };
    let of_heap = if question.search == Builtin::Wins {
        &outcomes
    } else {
        &values
    }
    .repeating()?
    .term;
    let lists = lab.subject.lists();
    let parts = question
        .inputs
        .iter()
        .map(|&input| match question.inputs.len() {
            _ if lists.contains(&input) => Fold {
                of: of_heap.clone(),
                ..Fold::new(input, Combine::Xor)
            }
            .into(),
            1 => of_heap.replace(&Term::item(), &Term::input(input)),
            _ => of_heap.at("nimber", Term::input(input)),
        });
    let result = parts.reduce(|sum: Term, part| sum.with(Binary::Xor, part))?;
    if question.search == Builtin::Grundy {
        return prints_each_value(lab, question.inputs[0], &values).then_some(result);
    }
    let is_lost = result.with(Binary::Eq, 0);
    let answer_if = |lost: i64| {
        lab.reference
            .samples
            .iter()
            .find(|sample| is_lost.on(&sample.case) == Some(lost))
            .and_then(|sample| lab.answer_of(sample))
    };
    Some(is_lost.clone().choose(answer_if(1)?, answer_if(0)?))
}

fn prints_each_value(lab: &mut Lab, input: usize, values: &Sequence) -> bool {
    let (mut allowance, mut seen) = (StepLimits::new(lab.steps(40), 1), BTreeSet::new());
    let (least, most) = lab.subject.range(input);
    let mut firsts = values
        .entries()
        .filter(|&(heap, value)| (least..=most).contains(&heap) && seen.insert(value));
    least < values.end() / 4
        && firsts.all(|(heap, value)| {
            let case = lab
                .subject
                .changed(&lab.simplest, CaseInteger::whole(input), heap);
            case.and_then(|case| lab.answer(&case, &mut allowance)) == Some(value)
        })
}
