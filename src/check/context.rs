//! A problem, with all that it takes to make inputs for it and to answer them.

use std::time::Duration;

use super::submission::Submission;
use super::{Failure, SEED};
use crate::archive::{Expectation, Problem};
use crate::diagnostic::Result;
use crate::judge::Verdict;
use crate::oracle::{Oracle, Rejection, Tools, Validator, needs_answer_files};
use crate::stress::{InputSupply, Steer, shrink_run, shrink_solution_fault};
use crate::toolchain::{Profile, ProgramSource, Runnable};

const SHRINK_TIME: Duration = Duration::from_secs(2);
/// Random cases after the plan's opening; in files of many, they cost next to nothing more.
const RANDOM_FILES: u64 = 120;
const RANDOM_FILES_OF_CASES: u64 = 12;
const GENERATOR_RUNS: u64 = 40;
/// Where a program that is slow to start answers, one input in this many follows the first pass.
const STRIDE: u64 = 3;

pub struct CheckContext<'a> {
    pub problem: &'a Problem,
    pub tools: Tools<'a>,
    pub oracle: Oracle<'a>,
    pub validator: Validator,
}

impl<'a> CheckContext<'a> {
    pub fn new(problem: &'a Problem, tools: Tools<'a>) -> Result<Self> {
        let mut limits = problem.spec.limits;
        if limits.time_multiplier.is_some() {
            limits.time = super::time_limit::UNTIL_MEASURED;
        }
        let judge = tools.judge_of(problem)?.with_limits(limits);
        let oracle = Oracle::new(problem, tools.toolchain, judge)?;
        Ok(Self {
            problem,
            tools,
            oracle,
            validator: Validator::new(&problem.spec, tools)?,
        })
    }

    pub fn supply(&self) -> Result<Option<InputSupply<'_>>> {
        let generator = self
            .problem
            .spec
            .generator
            .as_ref()
            .map(|it| it.build(self.tools.toolchain).map(|program| (it, program)));
        InputSupply::new(
            generator.transpose()?,
            Steer::Yes,
            &self.validator,
            &self.oracle,
            SEED,
        )
    }

    /// The numbers of the inputs on which `[solution]` is compared with the reference.
    pub fn numbers(&self, supply: &InputSupply) -> Vec<u64> {
        let Some(plan) = supply.plan() else {
            return (0..supply.steered_opening().unwrap_or(0) + GENERATOR_RUNS).collect();
        };
        let random = if plan.format().case_count().max > 1 {
            RANDOM_FILES_OF_CASES
        } else {
            RANDOM_FILES
        };
        let judge = self.oracle.judge();
        let interactors = judge.programs().filter(|_| judge.is_interactive());
        let is_quick = (self.oracle.programs().chain(interactors)).all(Runnable::is_native);
        let all = 0..plan.opening_length() + random;
        all.filter(|&number| is_quick || plan.is_in_first_pass(number) || number % STRIDE == 0)
            .collect()
    }

    /// As the first accepted program shows it.
    pub fn needs_answer_files(&self) -> Result<bool> {
        let judge = self.oracle.judge();
        if !judge.is_interactive() {
            return Ok(false);
        }
        let mut witness = self.oracle.programs().next().cloned();
        if witness.is_none()
            && let Some(first) = self.problem.hand_written()?.first()
            && first.expectation == Expectation::Accepted
        {
            let built =
                (self.tools.toolchain).build(ProgramSource::Path(&first.path), Profile::Normal)?;
            witness = built.ok();
        }
        witness.map_or(Ok(false), |it| needs_answer_files(self.problem, judge, &it))
    }

    pub fn solution_failure(&self, input: &str, fault: Rejection) -> Failure {
        let small = shrink_solution_fault(
            fault.clone(),
            &mut self.oracle.session(),
            &self.validator,
            SHRINK_TIME,
        );
        Failure::run("[solution]", &shrunk_name(input, &fault, &small), small)
    }

    pub fn program_failure(
        &self,
        submission: &Submission,
        input: &str,
        run: &Rejection,
    ) -> Failure {
        let small = match run.verdict() {
            Verdict::TimeLimit | Verdict::MemoryLimit => run.clone(),
            _ => shrink_run(
                run.clone(),
                &submission.program,
                self.oracle.judge(),
                &mut self.oracle.session(),
                &self.validator,
                SHRINK_TIME,
            ),
        };
        let is_believed = self
            .oracle
            .believes(&small.question, small.expected.as_ref());
        let small = if is_believed.unwrap_or(false) {
            small
        } else {
            run.clone()
        };
        Failure::run(&submission.name, &shrunk_name(input, run, &small), small)
    }
}

fn shrunk_name(input: &str, before: &Rejection, after: &Rejection) -> String {
    match before.question.text == after.question.text {
        true => input.to_owned(),
        false => format!("an input shrunk from {input}"),
    }
}

pub fn generated_name(supply: &InputSupply, number: u64) -> String {
    match supply.largest(number) {
        Some(largest) => format!("the largest input ({})", largest.name),
        None => "a generated input".to_owned(),
    }
}
