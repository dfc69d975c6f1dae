//! Runs `[solution]` so that an overflow cannot pass unseen.

use std::ops::Range;

use super::interpreter::{Interpreter, budget, in_case};
use super::question::Question;
use super::{Engine, Oracle};
use crate::diagnostic::{Diagnostic, Result};
use crate::input::Case;
use crate::interp::Stop;
use crate::judge::{Judgement, Limits, Time, Verdict};
use crate::toolchain::Runnable;

/// What the interpreter may spend on a file before a checked build takes over.
const FILE_STEPS: u64 = 1_000_000_000;
/// A checked build is slower than the submission, whose own time is judged elsewhere.
const TIME_FACTOR: u32 = 3;

pub struct Solution<'a> {
    oracle: &'a Oracle<'a>,
    runner: SolutionBackend<'a>,
}

enum SolutionBackend<'a> {
    Code(Box<Interpreter>),
    Program(&'a Runnable),
}

pub struct Solved {
    pub output: Vec<u8>,
    /// Where each case's part of the output is; empty if a program made it.
    pub cases: Vec<Range<usize>>,
    pub steps: u64,
}

/// The failed run, and the place in the spec if the interpreter knows it.
type Failed = Box<(Judgement, Option<Diagnostic>)>;

impl<'a> Solution<'a> {
    pub fn new(engine: &'a Engine, oracle: &'a Oracle<'a>) -> Self {
        let runner = match engine {
            Engine::Code(executable) => {
                SolutionBackend::Code(Box::new(Interpreter::new(executable)))
            }
            Engine::Program(witness) => SolutionBackend::Program(&witness.program),
        };
        Self { oracle, runner }
    }

    pub fn interpreter(&mut self) -> Option<&mut Interpreter> {
        match &mut self.runner {
            SolutionBackend::Code(interpreter) => Some(interpreter),
            SolutionBackend::Program(_) => None,
        }
    }

    pub fn answer(&mut self, question: &Question) -> Result<Result<Solved, Failed>> {
        let program = match (&mut self.runner, &question.input) {
            (SolutionBackend::Program(program), _) => *program,
            (SolutionBackend::Code(_), None) => self.oracle.checked_build()?,
            (SolutionBackend::Code(interpreter), Some(input)) => {
                match solve(interpreter, &input.cases, FILE_STEPS) {
                    Ok(solved) => return Ok(Ok(solved)),
                    Err(Stop::OutOfBudget) => self.oracle.checked_build()?,
                    Err(Stop::Error(error)) => {
                        let (verdict, reason) = (Verdict::RuntimeError, error.message().to_owned());
                        let judgement = Judgement {
                            verdict,
                            reason,
                            ..Judgement::default()
                        };
                        return Ok(Err(Box::new((judgement, Some(error)))));
                    }
                }
            }
        };
        let limits = self.oracle.judge.limits();
        let roomy = Limits {
            time: Time(limits.time.0 * TIME_FACTOR),
            output: limits.output,
            ..Limits::HELPER
        };
        let mut run = self
            .oracle
            .judge
            .with_limits(roomy)
            .answer(program, question.data())?;
        if run.verdict == Verdict::TimeLimit {
            run.reason = format!(
                "it is too slow: it did not end in {TIME_FACTOR} times the time limit of {}",
                limits.time
            );
        }
        Ok(match run.verdict {
            Verdict::Accepted => Ok(Solved {
                output: run.output,
                cases: Vec::new(),
                steps: 0,
            }),
            _ => Err(Box::new((run, None))),
        })
    }
}

/// Interprets every case of a file, within `steps` for all of them.
pub fn solve(interpreter: &mut Interpreter, cases: &[Case], steps: u64) -> Result<Solved, Stop> {
    let mut solved = Solved {
        output: Vec::new(),
        cases: Vec::with_capacity(cases.len()),
        steps: 0,
    };
    let machine = interpreter.begin_file(&mut solved.output)?;
    for (index, case) in cases.iter().enumerate() {
        let (start, left) = (solved.output.len(), steps.saturating_sub(solved.steps));
        match machine.run_case(index + 1, case, budget(left), &mut solved.output) {
            Err(Stop::Error(error)) => return Err(in_case(error, index, cases.len()).into()),
            ran => ran?,
        }
        solved.steps += machine.steps_used();
        solved.cases.push(start..solved.output.len());
    }
    Ok(solved)
}
