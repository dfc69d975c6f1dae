//! Finds a fast solution from a problem's slow reference.
//!
//! The [`lab`] holds what the reference has answered. Each of the [`methods`] in turn proposes
//! candidates, made of [`term`]s, with the help of [`sequence`] and [`search`]. The first to
//! survive the [`attack`] is the result. All work is counted in the interpreter's steps, so the
//! result is the same on every machine; the clock can only cut a derivation short.

mod attack;
mod lab;
mod methods;
mod outcome;
mod pass;
mod reading;
mod script;
mod search;
mod sequence;
mod store;
mod subject;
pub mod table;
mod term;

use std::time::{Duration, Instant};

pub use outcome::{Derivation, DerivedSolution, Miss, Status};
pub use store::store;

use crate::diagnostic::Result;
use crate::spec::Spec;
use crate::toolchain::Toolchain;
use attack::{Compiled, Objection};
use lab::{Lab, Wording};
use methods::{Candidate, CandidateBody, METHODS, Method};
use outcome::Nearest;
use subject::Subject;

/// The methods are gone through once for each of these, with that many times the steps.
const EFFORTS: [u64; 2] = [1, 5];
/// How often a method may try again after a counterexample.
const MAX_ATTEMPTS: usize = 4;
const MAX_TIME: Duration = Duration::from_secs(24 * 60 * 60);

/// `progress` is told what is being tried.
pub fn derive(
    spec: &Spec,
    toolchain: &Toolchain,
    time: Duration,
    progress: &dyn Fn(&str),
) -> Result<Derivation> {
    let deadline = Instant::now() + time.min(MAX_TIME);
    let subject = Subject::new(spec, spec.needs_format()?.clone())?;
    progress("asking the reference about small cases");
    let mut attempt = Attempt {
        lab: Lab::open(&subject, deadline)?,
        compiled: Compiled::new(spec, toolchain, time),
        nearest: Nearest::default(),
        wants_formula: true,
        progress,
    };
    attack::gather_terms(&mut attempt.lab, &attempt.compiled);
    let solution = EFFORTS.into_iter().find_map(|effort| attempt.round(effort));
    let is_out_of_time = !attempt.lab.reference.may_go_on();
    match (attempt.lab.reference.failure, solution) {
        (Some(failure), _) => Err(failure),
        (None, Some(solution)) => Ok(Derivation::Found(solution)),
        (None, None) => Ok(Derivation::NotFound {
            nearest: attempt.nearest.miss,
            is_out_of_time,
        }),
    }
}

struct Attempt<'a> {
    lab: Lab<'a>,
    compiled: Compiled<'a>,
    nearest: Nearest,
    /// Whether a formula could state an answer, and be believed at this effort.
    wants_formula: bool,
    progress: &'a dyn Fn(&str),
}

impl Attempt<'_> {
    fn round(&mut self, effort: u64) -> Option<DerivedSolution> {
        self.lab.effort = effort;
        self.lab.ingredients.clear();
        self.wants_formula = !matches!(self.lab.wording, Wording::Free);
        METHODS.iter().find_map(|&method| {
            let is_useful = self.wants_formula || !method.gives_formulas();
            (is_useful && self.lab.reference.may_go_on()).then(|| self.apply(method))?
        })
    }

    fn apply(&mut self, method: &dyn Method) -> Option<DerivedSolution> {
        (self.progress)(&format!("looking for {}", method.name()));
        let ingredients = method.ingredients(&mut self.lab);
        self.lab.ingredients.extend(ingredients);
        for _ in 0..MAX_ATTEMPTS {
            let mut has_learnt = false;
            for candidate in method.candidates(&mut self.lab) {
                (self.progress)(&format!("attacking {}", candidate.description));
                let known = self.lab.reference.samples.len();
                match attack::trial(&mut self.lab, &self.compiled, &candidate) {
                    Ok(code) => return Some(DerivedSolution::new(&self.lab, candidate, code)),
                    Err(objection) => has_learnt |= self.learn(&candidate, &objection, known),
                }
            }
            if !has_learnt {
                break;
            }
        }
        None
    }

    /// Whether the objection shows the method something that it has not seen. `known` cases were
    /// answered when the candidate was made.
    fn learn(&mut self, candidate: &Candidate, objection: &Objection, known: usize) -> bool {
        let CandidateBody::Formula(term) = &candidate.body else {
            return false;
        };
        self.wants_formula &= !matches!(objection, Objection::OutOfReach(_));
        self.nearest
            .consider(&self.lab, &self.lab.completed(term), objection);
        let Objection::Wrong { smallest, .. } = *objection else {
            return false;
        };
        let lab = &mut self.lab;
        let size = lab.reference.samples[smallest].size;
        let was_hidden = size > lab.fitted_size;
        if was_hidden {
            (lab.needed_size, lab.fitted_size) = (size, size.saturating_add(size / 2));
        }
        was_hidden || smallest >= known
    }
}
