//! Runs the reference as far as it reaches.

use std::ops::Range;

use std::time::Duration;

use super::interpreter::{Interpreter, budget, in_case};
use super::question::{Question, helper_failed};
use super::reach::{Allowance, Reach, Weight};
use super::{Engine, Oracle, Sanitizable};
use crate::diagnostic::Result;
use crate::interp::Stop;
use crate::judge::{Judgement, Limits, Time, Verdict};

/// For code, in the interpreter's steps and for each case.
const STEPS: Allowance = Allowance {
    trifle: 5_000,
    cap: 7_000_000,
    opening_credit: 60_000_000,
    income: 100_000,
};

/// For a program, in milliseconds of CPU time and for each file. Starting Java is a trifle.
const MILLISECONDS: Allowance = Allowance {
    trifle: 150,
    cap: 1_000,
    opening_credit: 2_000,
    income: 5,
};

/// What a program says when an input is too large for it, though it is not wrong.
const EXHAUSTED: [&str; 7] = [
    "OverflowError",
    "RecursionError",
    "MemoryError",
    "bad_alloc",
    "length_error",
    "StackOverflowError",
    "memory allocation of",
];

pub const FIX_OR_NARROW: &str = "fix the reference; or, if it is meant for small inputs only, \
    narrow the bounds, as with `stress --set n=1..10`";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// One input of many: what looks too expensive is not tried.
    Thrifty,
    /// An input that matters: its first expensive cases are tried in full.
    Thorough,
}

pub struct Reference<'a> {
    runner: ReferenceBackend<'a>,
    reach: Reach,
}

enum ReferenceBackend<'a> {
    Code(Box<Interpreter>),
    Program(ReferenceProgram<'a>),
}

/// A hand-written reference.
struct ReferenceProgram<'a> {
    witness: &'a Sanitizable,
    oracle: &'a Oracle<'a>,
}

/// As much of a file's output as the reference gave.
#[derive(Default)]
pub struct Reached {
    output: Vec<u8>,
    /// Where each case's part of the output is, as far as that is known.
    cases: Vec<Option<Range<usize>>>,
    is_whole: bool,
}

impl Reached {
    pub fn whole(&self) -> Option<&[u8]> {
        self.is_whole.then_some(&self.output)
    }

    pub fn case(&self, index: usize) -> Option<&[u8]> {
        Some(&self.output[self.cases.get(index)?.clone()?])
    }
}

impl<'a> Reference<'a> {
    pub fn new(engine: &'a Engine, oracle: &'a Oracle) -> Self {
        let (runner, allowance) = match engine {
            Engine::Code(executable) => (
                ReferenceBackend::Code(Box::new(Interpreter::new(executable))),
                STEPS,
            ),
            Engine::Program(witness) => (
                ReferenceBackend::Program(ReferenceProgram { witness, oracle }),
                MILLISECONDS,
            ),
        };
        Self {
            runner,
            reach: Reach::new(allowance),
        }
    }

    pub fn interpreter(&mut self) -> Option<&mut Interpreter> {
        match &mut self.runner {
            ReferenceBackend::Code(interpreter) => Some(interpreter),
            ReferenceBackend::Program(_) => None,
        }
    }

    /// With `parts_help`, it goes on past a case that it gave up on.
    pub fn answer(
        &mut self,
        question: &Question,
        effort: Effort,
        parts_help: bool,
    ) -> Result<Reached> {
        let reach = &mut self.reach;
        reach.begin_file(effort == Effort::Thorough);
        let reached = match &mut self.runner {
            ReferenceBackend::Code(interpreter) => {
                match interpret(interpreter, reach, question, parts_help) {
                    Ok(reached) => Ok(reached),
                    Err(Stop::OutOfBudget) => Ok(Reached::default()),
                    Err(Stop::Error(error)) => {
                        Err(error.note("the reference failed, so nothing can be compared with it"))
                    }
                }
            }
            ReferenceBackend::Program(brute) => brute.answer(reach, question),
        };
        reached.map_err(|error| error.note(question.quoted()))
    }
}

fn interpret(
    interpreter: &mut Interpreter,
    reach: &mut Reach,
    question: &Question,
    parts_help: bool,
) -> Result<Reached, Stop> {
    let cases = &question.input.as_ref().ok_or(Stop::OutOfBudget)?.cases;
    let mut reached = Reached {
        is_whole: true,
        ..Reached::default()
    };
    let machine = interpreter.begin_file(&mut reached.output)?;
    for (index, case) in cases.iter().enumerate() {
        let weight = Weight::of_case(case);
        let granted = reach.budget(weight);
        let steps = granted.unwrap_or(STEPS.trifle);
        let start = reached.output.len();
        match machine.run_case(index + 1, case, budget(steps), &mut reached.output) {
            Ok(()) => {
                reach.answered(weight, machine.steps_used());
                reached.cases.push(Some(start..reached.output.len()));
            }
            Err(Stop::OutOfBudget) => {
                if granted.is_some() {
                    reach.gave_up(weight, steps);
                }
                reached.is_whole = false;
                reached.cases.push(None);
                if !parts_help {
                    break;
                }
            }
            Err(Stop::Error(error)) => return Err(in_case(error, index, cases.len()).into()),
        }
    }
    Ok(reached)
}

/// For one run of a reference program; by default with all the time that it ever gets.
pub fn limits_of_reference(milliseconds: Option<u64>) -> Limits {
    let time = Time(Duration::from_millis(
        milliseconds.unwrap_or(MILLISECONDS.cap),
    ));
    Limits {
        time,
        ..Limits::HELPER
    }
}

/// Whether a run failed only because the input is too large for the program.
pub fn is_exhausted(run: &Judgement) -> bool {
    matches!(run.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
        || EXHAUSTED.iter().any(|sign| run.stderr.contains(sign))
}

impl ReferenceProgram<'_> {
    fn answer(&self, reach: &mut Reach, question: &Question) -> Result<Reached> {
        let (Self { witness, oracle }, weight) = (self, question.weight());
        let Some(milliseconds) = reach
            .budget(weight)
            .filter(|_| !oracle.findings.has_sign_shift(question))
        else {
            return Ok(Reached::default());
        };
        let whole = |output| Reached {
            output,
            cases: Vec::new(),
            is_whole: true,
        };
        match oracle
            .translated
            .as_ref()
            .map(|it| it.answer(question, milliseconds))
        {
            Some(Ok((output, cost))) => {
                reach.answered(weight, cost);
                return Ok(whole(output));
            }
            Some(Err(Stop::OutOfBudget)) => {
                reach.gave_up(weight, milliseconds);
                return Ok(Reached::default());
            }
            // What an error means is for CPython to say.
            Some(Err(Stop::Error(_))) | None => {}
        }
        let sanitized = (oracle.findings.call_for_sanitizer(weight))
            .then(|| witness.sanitized(oracle.toolchain));
        let judge = oracle
            .judge
            .with_limits(limits_of_reference(Some(milliseconds)));
        let run = judge.answer(
            sanitized.flatten().unwrap_or(&witness.program),
            question.data(),
        )?;
        let report = match run.verdict {
            Verdict::Accepted => {
                reach.answered(weight, run.cpu.as_millis() as u64);
                return Ok(whole(run.output));
            }
            _ if is_exhausted(&run) => {
                reach.gave_up(weight, milliseconds);
                return Ok(Reached::default());
            }
            _ if run.is_undefined => run,
            _ => (oracle.report_on_reference(witness, question)?).ok_or_else(|| {
                helper_failed("reference", &witness.program, &run).hint(FIX_OR_NARROW)
            })?,
        };
        oracle.findings.add(&witness.program, question, &report)?;
        Ok(Reached::default())
    }
}
