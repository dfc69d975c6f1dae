//! Runs a candidate's code, which is what is handed over: against the reference, and at full size.

use super::{Compiled, Objection};
use crate::derive::lab::Lab;
use crate::derive::subject::{CASE_BYTES, CASE_NUMBER, Subject};
use crate::derive::term::{SolutionText, Term};
use crate::diagnostic::Diagnostic;
use crate::input::{Case, Input};
use crate::interp::{Budget, Executable, Machine, Stop};
use crate::lang;

/// Compiled code does far more of the interpreter's steps than this in a second.
const STEPS_PER_SECOND: f64 = 400e6;
const MAX_STEPS: u64 = 600_000_000;
/// How many of the smallest cases are also run as one file.
const FILE_CASES: usize = 30;

/// How many files of one case a whole program also gets in CPython.
const CPYTHON_FILES: usize = 6;

pub struct CandidateRunner<'a> {
    subject: &'a Subject,
    machine: Machine,
    /// What is left of the limits once `setup` has run.
    budget: Budget,
}

/// A runner for a formula's code, if that is fast enough and does what the formula says.
pub fn at_full_size<'a>(
    lab: &mut Lab<'a>,
    term: &Term,
    code: &SolutionText,
) -> Result<CandidateRunner<'a>, Objection> {
    if [&code.setup, &code.code]
        .iter()
        .any(|text| text.contains(&CASE_NUMBER.to_string()))
    {
        return Err(Objection::Unfit(
            "only some of the answers hold the case's number".to_owned(),
        ));
    }
    let mut runner = CandidateRunner::new(lab.subject, code)?;
    runner.largest_files()?;
    for case in lab.large_cases() {
        if !lab.reference.may_go_on() {
            return Err(Objection::Unfinished);
        }
        let output = runner.case(lab.subject.case_number(), &case)?;
        let output = String::from_utf8_lossy(&output);
        let place = lab
            .reference
            .outputs
            .get_index_of(&*output)
            .unwrap_or(usize::MAX);
        if lab.wording.answer(place, &output) != term.on(&case) {
            return Err(wrong_on(lab, &case));
        }
    }
    Ok(runner)
}

fn wrong_on(lab: &Lab, case: &Case) -> Objection {
    Objection::Unfit(format!(
        "its code is wrong on {}",
        lab.subject.describe(case)
    ))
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
    // A brute force may be slower on other inputs than on those that are tried.
    runner.budget.steps /= 2;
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

    pub fn on_known_cases(&mut self, lab: &Lab, compiled: &Compiled) -> Result<(), Objection> {
        for sample in &lab.reference.samples {
            self.machine.begin_file(&mut Vec::new());
            let output = self.case(self.subject.case_number(), &sample.case)?;
            if output != lab.reference.outputs[sample.output].as_bytes() {
                return Err(wrong_on(lab, &sample.case));
            }
        }
        self.same_file(lab, compiled)
    }

    /// An answer might depend on the case's number, or on the cases before it.
    fn same_file(&mut self, lab: &Lab, compiled: &Compiled) -> Result<(), Objection> {
        let samples = lab
            .reference
            .samples
            .iter()
            .take(FILE_CASES.min(self.subject.format.case_count().max));
        let cases: Vec<Case> = samples.map(|sample| sample.case.clone()).collect();
        if self.subject.script.is_some() {
            return self.as_cpython(lab, compiled, cases);
        }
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

    /// A whole program has only been interpreted so far, and CPython has the last word on it.
    fn as_cpython(
        &mut self,
        lab: &Lab,
        compiled: &Compiled,
        first: Vec<Case>,
    ) -> Result<(), Objection> {
        let mut small = lab
            .examples()
            .into_iter()
            .take(CPYTHON_FILES * 8)
            .step_by(8);
        let alone = small.by_ref().map(|example| vec![example.case.to_vec()]);
        for cases in alone.chain([first]) {
            let printed = self.file(&cases)?;
            let input = self.subject.format.write(&Input { cases });
            if compiled
                .by_cpython(&input)
                .map_err(|error| unfit(&error))?
                .is_some_and(|it| it != printed)
            {
                return Err(Objection::Unfit(
                    "python3 prints something else for the reference".to_owned(),
                ));
            }
        }
        Ok(())
    }

    pub fn largest_files(&mut self) -> Result<(), Objection> {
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
