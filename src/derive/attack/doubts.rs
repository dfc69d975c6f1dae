//! Reasons not to believe a formula that no case has refuted.

use super::aim::MARGIN;
use super::{Objection, branches};
use crate::derive::lab::{Extent, Lab, StepLimits, Wording};
use crate::derive::reading::TRIVIAL_CONSTANT;
use crate::derive::term::Term;
use crate::input::Case;

/// The steps for one look at what the reference does with a case that is beyond its reach.
const GLANCE_STEPS: u64 = 60_000;
/// What a case shows apart from its answer's digits, and what a formula's parts take to state.
const BITS_PER_CASE: f64 = 0.5;
const BITS_PER_PART: f64 = 1.5;
const SPARE_BITS: f64 = 10.0;
const STAND_IN: i64 = 5;

/// Whether an answer may turn on something that a formula cannot see, and no test is aimed at.
pub fn about_what_is_read(lab: &Lab) -> Result<(), Objection> {
    let reading = &lab.subject.reading;
    let opaque = reading.opaque_input.map(|input| {
        let name = &lab.subject.names()[input].name;
        format!("the reference reads `{name}`, and no formula can read an input of its type")
    });
    let numbered = reading.computes_with_case_number;
    out_of_reach(opaque.or_else(|| {
        numbered.then(|| "the reference uses `case` for more than printing it".to_owned())
    }))
}

pub fn about_branches(lab: &Lab) -> Result<(), Objection> {
    let drifting = lab.subject.reading.rounding_feedback.map(|at| {
        format!(
            "{} is rounded and then divided by, so its pattern can drift and break at any size",
            branches::quoted(lab, at)
        )
    });
    out_of_reach(
        branches::never_taken(lab)
            .or_else(|| branches::barely_taken(lab))
            .or(drifting),
    )
}

/// Whether the reference does anything on large cases that it never did on tested ones.
pub fn about_large_cases(lab: &mut Lab, term: &Term) -> Result<(), Objection> {
    let large = lab.large_cases();
    let mut allowance = StepLimits {
        left: u64::MAX,
        each: GLANCE_STEPS,
    };
    for case in &large {
        lab.reference.ask(case, &mut allowance);
    }
    super::agrees(lab, term)?;
    out_of_reach(
        constant_beyond_answers(lab, term, large).or_else(|| branches::taken_out_of_reach(lab)),
    )
}

/// Whether the tests went well past the rules' constants, and past what the formula was told.
pub fn about_reach(lab: &Lab, horizon: i64) -> Result<(), Objection> {
    out_of_reach(constant_beyond_inputs(lab))?;
    thin_margin(lab, horizon).map_or(Ok(()), |doubt| Err(Objection::Doubt(doubt)))
}

/// Whether the answers say more than the formula does. If not, it may only be a way to list them.
pub fn about_evidence(lab: &Lab, term: &Term) -> Result<(), Objection> {
    let bits = |number: i64| f64::from(number.unsigned_abs().max(1).ilog2());
    let samples = &lab.reference.samples;
    let numbers = lab
        .outputs()
        .into_iter()
        .enumerate()
        .filter_map(|(at, it)| lab.wording.answer(at, it));
    let sizes = numbers
        .filter(|&it| lab.is_numeric() && !Wording::is_word(it))
        .map(bits);
    let constants = term.parts().into_iter().filter_map(Term::constant);
    let stated = constants
        .filter(|&it| !Wording::is_word(it) && !is_modulus(lab, it))
        .map(bits);
    let evidence = BITS_PER_CASE * samples.len() as f64 + sizes.sum::<f64>();
    match evidence >= SPARE_BITS + BITS_PER_PART * term.size() as f64 + stated.sum::<f64>() {
        true => Ok(()),
        false => Err(Objection::Doubt(format!(
            "the reference answers only {} cases, which is too few for a formula of this length",
            samples.len()
        ))),
    }
}

fn out_of_reach(what: Option<String>) -> Result<(), Objection> {
    what.map_or(Ok(()), |what| Err(Objection::OutOfReach(what)))
}

fn thin_margin(lab: &Lab, horizon: i64) -> Option<String> {
    let reach = lab.reference.reach();
    (reach < horizon.saturating_mul(MARGIN) && !lab.reference.is_at_bounds()).then(|| {
        format!(
            "it took cases of size {horizon} to state it, and the reference reaches only {reach}"
        )
    })
}

/// The largest answer, if answers are numbers.
fn largest_answer(lab: &Lab) -> Option<i64> {
    let answers = lab
        .reference
        .samples
        .iter()
        .filter_map(|sample| lab.answer_of(sample))
        .filter(|&answer| !Wording::is_word(answer));
    answers
        .map(i64::saturating_abs)
        .max()
        .filter(|_| lab.is_numeric())
}

/// Whether a constant needs no reaching: it reduces every answer, or answers have come close to it.
pub fn is_modulus(lab: &Lab, constant: i64) -> bool {
    // `MOD - 2` is the exponent of an inverse.
    lab.modulus
        .is_some_and(|modulus| modulus.value.abs_diff(constant) <= 2)
        || (lab.subject.reading.moduli.contains(&constant)
            && largest_answer(lab)
                .is_some_and(|largest| (constant / 4..constant).contains(&largest)))
}

fn constant_beyond_inputs(lab: &Lab) -> Option<String> {
    let (extents, scalars) = (lab.reference.extents(), lab.subject.scalars());
    let thresholds = lab.subject.thresholds().into_iter();
    let mut thresholds = thresholds.filter(|&it| it > TRIVIAL_CONSTANT && !is_modulus(lab, it));
    thresholds.find_map(|constant| {
        let past = |extent: &Extent| {
            let margin = if extent.is_length { 1 } else { constant };
            constant.saturating_add(margin).min(extent.bound)
        };
        let able = || extents.iter().filter(|extent| constant <= extent.bound);
        let joint = Vec::from_iter(able().filter(|extent| scalars.contains(&extent.input)));
        let are_all_past = |case: &Case| joint.iter().all(|it| it.in_case(case) >= past(it));
        let shortfall = match able().find(|extent| extent.reached < past(extent)) {
            Some(short) => format!("{} only up to {}", short.name, short.reached),
            None if lab
                .reference
                .samples
                .iter()
                .any(|it| are_all_past(&it.case)) =>
            {
                return None;
            }
            None => {
                let names = Vec::from_iter(joint.iter().map(|extent| extent.name.as_str()));
                format!("{} never went well past it together", names.join(" and "))
            }
        };
        Some(format!(
            "the constant {constant} is not well within what was tested: {shortfall}"
        ))
    })
}

/// Whether answers go far past a small number that is put in a constant's place, as they do where the
/// constant is the length of a path that does not exist. Then it is no cap on them.
fn is_passed(lab: &Lab, constant: i64) -> bool {
    let subject = lab.subject;
    let is_literal =
        subject.program.integers.contains(&constant) && !subject.reading.moduli.contains(&constant);
    let examples = lab
        .examples()
        .into_iter()
        .filter(|it| it.answer > 4 * STAND_IN);
    let allowance = StepLimits::new(lab.steps(2), 4);
    is_literal
        && (lab.answers_with((constant, STAND_IN), examples.take(20), allowance))
            .is_some_and(|mut answers| answers.any(|(known, altered)| altered == Some(known)))
}

fn constant_beyond_answers(lab: &Lab, term: &Term, mut large: Vec<Case>) -> Option<String> {
    let (seen, format) = (largest_answer(lab)?, &lab.subject.format);
    let constants = lab.subject.reading.constants.iter().copied();
    let mut beyond = constants
        .filter(|&it| seen < it && !is_modulus(lab, it))
        .peekable();
    beyond.peek()?;
    // Only long lists may take an answer past a constant.
    let largest = format.largest(0).into_iter().flatten();
    large.extend(largest.filter_map(|it| it.recipe.expand(format).ok()?.cases.into_iter().next()));
    let predicted = large
        .iter()
        .filter_map(|case| term.on(case))
        .filter(|&answer| !Wording::is_word(answer))
        .map(i64::saturating_abs)
        .max()?;
    let constant = beyond.find(|&it| it <= predicted && !is_passed(lab, it))?;
    Some(format!(
        "its answers go past the constant {constant}, which no tested answer does"
    ))
}
