//! Tries hard to show that a candidate is wrong, or that nothing shows it to be right.

mod aim;
mod as_code;
mod branches;
mod breaks;
mod compiled;
mod doubts;
mod further;
mod induction;
mod lengths;
mod trends;

pub use compiled::Compiled;

use super::lab::{Lab, ReferenceRuns, explore};
use super::methods::{Candidate, CandidateBody};
use super::term::{SolutionText, Term};
use crate::random::Rng;

/// The most cases that are asked in order, for each unit of effort.
const MAX_IN_ORDER: u64 = 30_000;
/// Where the interpreter reaches less far than this, the compiled reference also gets large cases.
const SHORT_REACH: i64 = 300;

const FEW_TERMS: usize = 12;

/// Why a candidate was turned down.
pub enum Objection {
    /// It is wrong on this many known cases, the smallest of which is at this place among them.
    Wrong {
        errors: usize,
        smallest: usize,
    },
    /// It may be right, but what was tested does not show that.
    Doubt(String),
    /// A constant or a branch of the reference is untested, which no other formula would change.
    OutOfReach(String),
    /// It fails, or is too slow, on large inputs.
    Unfit(String),
    Unfinished,
}

/// The candidate's code, if it survives.
pub fn trial(
    lab: &mut Lab,
    compiled: &Compiled,
    candidate: &Candidate,
) -> Result<SolutionText, Objection> {
    let code = match &candidate.body {
        CandidateBody::Formula(term) => {
            let term = &lab.completed(term);
            refute(lab, candidate, term)?;
            if !lab.is_sound(term) {
                return Err(Objection::Unfit(
                    "it takes a remainder for a whole number".to_owned(),
                ));
            }
            let code = lab.code(term);
            let mut runner = as_code::at_full_size(lab, term, &code)?;
            if !lab.is_exhaustive {
                question(lab, compiled, candidate, term)?;
            }
            runner.on_known_cases(lab, compiled)?;
            code
        }
        CandidateBody::Rewritten(code) => {
            let mut runner = as_code::CandidateRunner::new(lab.subject, code)?;
            runner.on_known_cases(lab, compiled)?;
            runner.largest_files()?;
            explore_afresh(lab, false);
            aim::at_constants(lab, &0.into(), 0);
            further::in_order(lab, compiled);
            runner.on_known_cases(lab, compiled)?;
            code.clone()
        }
        CandidateBody::Reference => as_code::reference(lab)?,
    };
    // An attack that was cut short has shown nothing.
    lab.reference
        .may_go_on()
        .then_some(code)
        .ok_or(Objection::Unfinished)
}

/// Where the interpreter gives only a few terms of a sequence, each further one is worth compiling for.
pub fn gather_terms(lab: &mut Lab, compiled: &Compiled) {
    if lab.subject.only_integer().is_some()
        && !lab.is_exhaustive
        && lab.reference.in_order < FEW_TERMS
    {
        further::in_order(lab, compiled);
    }
}

/// Looks for a counterexample, in the cheapest ways first.
fn refute(lab: &mut Lab, candidate: &Candidate, term: &Term) -> Result<(), Objection> {
    let rounds: [&dyn Fn(&mut Lab); 6] = [
        &|lab| aim::at_changes(lab, term, 1),
        &|lab| explore_afresh(lab, candidate.proof.is_some()),
        &|lab| aim::at_constants(lab, term, candidate.horizon),
        &|lab| aim::at_combined_constants(lab),
        &|lab| aim::at_likely_breaks(lab, term, candidate.horizon),
        &|lab| aim::at_changes(lab, term, 2),
    ];
    agrees(lab, term)?;
    for round in rounds {
        if !lab.is_exhaustive {
            round(lab);
            agrees(lab, term)?;
        }
    }
    Ok(())
}

/// Asks whether the cases that were tested say enough about those that were not.
fn question(
    lab: &mut Lab,
    compiled: &Compiled,
    candidate: &Candidate,
    term: &Term,
) -> Result<(), Objection> {
    doubts::about_what_is_read(lab)?;
    doubts::about_large_cases(lab, term)?;
    induction::check(lab, term)?;
    // A proof has compared the rules' moves on every heap up to where they can change.
    if candidate.proof.is_some() {
        return Ok(());
    }
    let untested = doubts::about_branches(lab);
    if untested.is_ok() || further::may_exhaust(lab) {
        further::in_order(lab, compiled);
        agrees(lab, term)?;
    }
    if lab.is_exhaustive {
        return Ok(());
    }
    if untested.is_err() {
        // A constant that is out of reach is the plainer way to say so.
        return doubts::about_reach(lab, 0).and(untested);
    }
    let is_short = lab.reference.reach() < SHORT_REACH && !lab.reference.is_at_bounds();
    if is_short || (lab.effort > 1 && doubts::about_reach(lab, candidate.horizon).is_err()) {
        further::scaled_up(lab, compiled, term);
        agrees(lab, term)?;
    }
    doubts::about_reach(lab, candidate.horizon)?;
    doubts::about_evidence(lab, term)?;
    lengths::check(lab, compiled, term)?;
    breaks::foreseen(lab, term, candidate.horizon).map_or(Ok(()), |it| Err(Objection::Doubt(it)))
}

fn agrees(lab: &Lab, term: &Term) -> Result<(), Objection> {
    let errors = lab.errors(term);
    let smallest = errors
        .iter()
        .min_by_key(|&&at| lab.reference.samples[at].size);
    smallest.map_or(Ok(()), |&smallest| {
        Err(Objection::Wrong {
            errors: errors.len(),
            smallest,
        })
    })
}

/// Takes the cases in order on one core, and new random ones on another.
fn explore_afresh(lab: &mut Lab, is_proved: bool) {
    let mut second = match ReferenceRuns::new(lab.subject, lab.reference.deadline) {
        Ok(second) => second,
        Err(failure) => return lab.reference.failure = Some(failure),
    };
    let is_first = lab.explored < lab.effort;
    let steps = lab.steps(if is_first && !is_proved { 4 } else { 1 });
    let most = if is_first {
        (MAX_IN_ORDER * lab.effort) as usize
    } else {
        0
    };
    let mut rng = Rng::stream(lab.rng.next(), 0);
    let (is_exhaustive, ()) = rayon::join(
        || explore::smallest_first(&mut lab.reference, most, steps),
        || explore::growing(&mut second, &mut rng, u64::MAX, 150, steps),
    );
    lab.reference.absorb(second);
    lab.is_exhaustive |= is_exhaustive;
    lab.explored = lab.effort;
}
