//! Runs a candidate's code, which is what is handed over: against the reference, and at full size.

use super::Objection;
use crate::derive::lab::{CASE_NUMBER, Lab};
use crate::derive::subject::{CASE_BYTES, Subject};
use crate::derive::term::{SolutionText, Term};
use crate::diagnostic::Diagnostic;
use crate::input::{Case, Input};
use crate::interp::{Budget, Executable, Machine, Stop};
use crate::lang;

/// Compiled code does far more of the interpreter's steps than this in a second.
const STEPS_PER_SECOND: f64 = 200e6;
const MAX_STEPS: u64 = 600_000_000;
/// How many of the smallest cases are also run as one file.
const FILE_CASES: usize = 30;

pub struct CandidateRunner<'a> {
    subject: &'a Subject,
    machine: Machine,
    /// What is left of the limits once `setup` has run.
    budget: Budget,
}

pub fn formula(lab: &mut Lab, term: &Term, code: &SolutionText) -> Result<(), Objection> {
    if [&code.setup, &code.code]
        .iter()
        .any(|text| text.contains(&CASE_NUMBER.to_string()))
    {
        return Err(Objection::Unfit(
            "only some of the answers hold the case's number".to_owned(),
        ));
    }
    let mut runner = CandidateRunner::new(lab.subject, code)?;
    let number = lab.reference.case_number();
    for sample in &lab.reference.samples {
        if runner.case(number, &sample.case)? != lab.reference.outputs[sample.output].as_bytes() {
            return Err(Objection::Unfit(format!(
                "its code is wrong on {}",
                lab.subject.describe(&sample.case)
            )));
        }
    }
    runner.same_file(lab)?;
    for case in lab.large_cases() {
        let output = runner.case(number, &case)?;
        let output = String::from_utf8_lossy(&output);
        let place = lab
            .reference
            .outputs
            .get_index_of(&*output)
            .unwrap_or(usize::MAX);
        if lab.wording.answer(place, &output) != term.on(&case) {
            return Err(Objection::Unfit(format!(
                "its code is wrong on {}",
                lab.subject.describe(&case)
            )));
        }
    }
    runner.largest_files()
}

/// The reference is right by definition, so only its speed is in question.
pub fn reference(lab: &mut Lab) -> Result<SolutionText, Objection> {
    let unit = &lab.subject.unit;
    let ended = |text: &str| {
        if text.trim().is_empty() {
            String::new()
        } else {
            format!("{}\n", text.trim_end())
        }
    };
    let code = SolutionText {
        setup: ended(unit.setup.as_ref().map_or("", |setup| setup.text())),
        code: ended(unit.code.text()),
    };
    let mut runner = CandidateRunner::new(lab.subject, &code)?;
    runner.largest_files()?;
    // The largest input need not be the hardest.
    let mut left = 2 * MAX_STEPS;
    for case in lab
        .large_cases()
        .iter()
        .rev()
        .take_while(|_| lab.reference.may_go_on())
    {
        runner.machine.begin_file(&mut Vec::new());
        runner.case(1, case)?;
        let Some(rest) = left.checked_sub(runner.machine.steps_used()) else {
            break;
        };
        left = rest;
    }
    Ok(code)
}

fn unfit(error: &Diagnostic) -> Objection {
    Objection::Unfit(format!("its code fails: {}", error.message()))
}

fn stopped(stop: Stop) -> Objection {
    match stop {
        Stop::OutOfBudget => {
            Objection::Unfit("it takes too much time or memory on the largest inputs".to_owned())
        }
        Stop::Error(error) => unfit(&error),
    }
}

impl<'a> CandidateRunner<'a> {
    pub fn new(subject: &'a Subject, code: &SolutionText) -> Result<Self, Objection> {
        let steps =
            ((subject.limits.time.0.as_secs_f64() * STEPS_PER_SECOND) as u64).min(MAX_STEPS);
        let budget = Budget {
            steps,
            bytes: ((subject.limits.memory.0 / 2) as usize).min(CASE_BYTES),
        };
        let executable =
            lang::compile(&subject.unit_of(code)).and_then(|program| Executable::new(&program));
        let machine =
            Machine::new(&executable.map_err(|error| unfit(&error))?, budget).map_err(stopped)?;
        let budget = Budget {
            steps: steps.saturating_sub(machine.steps_used()),
            ..budget
        };
        Ok(Self {
            subject,
            machine,
            budget,
        })
    }

    pub fn case(&mut self, number: usize, case: &Case) -> Result<Vec<u8>, Objection> {
        let mut output = Vec::new();
        self.machine
            .run_case(number, case, self.budget, &mut output)
            .map_err(stopped)?;
        Ok(output)
    }

    pub fn file(&mut self, cases: &[Case]) -> Result<Vec<u8>, Objection> {
        file(&mut self.machine, cases, self.budget)
    }

    /// An answer might depend on the case's number, or on the cases before it.
    fn same_file(&mut self, lab: &Lab) -> Result<(), Objection> {
        let samples = lab
            .reference
            .samples
            .iter()
            .take(FILE_CASES.min(self.subject.format.case_count().max));
        let cases: Vec<Case> = samples.map(|sample| sample.case.clone()).collect();
        let mut reference = self.subject.machine().map_err(|error| unfit(&error))?;
        let ample = Budget {
            steps: MAX_STEPS,
            bytes: CASE_BYTES,
        };
        let is_same = file(&mut reference, &cases, ample)? == self.file(&cases)?;
        is_same.then_some(()).ok_or_else(|| {
            Objection::Unfit("the reference prints more than an answer for each case".to_owned())
        })
    }

    fn largest_files(&mut self) -> Result<(), Objection> {
        let format = &self.subject.format;
        for largest in format.largest(0).map_err(|error| unfit(&error))? {
            if !largest.count_is_guessed {
                let Input { cases } = largest
                    .recipe
                    .expand(format)
                    .map_err(|error| unfit(&error))?;
                self.file(&cases)?;
            }
        }
        Ok(())
    }
}

/// The output for a whole file, all of whose cases share the budget's steps.
fn file(machine: &mut Machine, cases: &[Case], mut budget: Budget) -> Result<Vec<u8>, Objection> {
    let mut output = Vec::new();
    machine.begin_file(&mut output);
    for (number, case) in (1..).zip(cases) {
        machine
            .run_case(number, case, budget, &mut output)
            .map_err(stopped)?;
        budget.steps = budget.steps.saturating_sub(machine.steps_used());
    }
    Ok(output)
}
