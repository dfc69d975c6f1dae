//! Where the bounds are small: a table of every answer, or else the reference's own search.

use super::{Candidate, CandidateBody, Method};
use crate::derive::lab::{Lab, StepLimits};
use crate::derive::sequence::MAX_TABLE;
use crate::derive::term::Term;

pub struct Tabulate;

impl Method for Tabulate {
    fn name(&self) -> &'static str {
        "a table within the limits"
    }

    fn gives_formulas(&self) -> bool {
        false
    }

    fn candidates(&self, lab: &mut Lab) -> Vec<Candidate> {
        let description = "the reference's own search, which is fast enough".to_owned();
        let reference = Candidate {
            body: CandidateBody::Reference,
            description,
            horizon: 0,
            proof: None,
        };
        let reference = lab.subject.script.is_none().then_some(reference);
        reference.into_iter().chain(every_answer(lab)).collect()
    }
}

fn every_answer(lab: &mut Lab) -> Option<Candidate> {
    let (least, most) = lab.subject.names().first()?.range;
    if !lab.subject.is_flat() || lab.simplest.len() != 1 || most.abs_diff(least) >= MAX_TABLE as u64
    {
        return None;
    }
    let line = lab.line(
        &lab.simplest.clone(),
        0,
        MAX_TABLE,
        &mut StepLimits::new(lab.steps(16), 4),
    );
    let term = line
        .table("ANSWERS")
        .replace(&Term::item(), &Term::input(0));
    line.is_complete()
        .then(|| Candidate::formula(term, "a table of every answer", 0))
}
