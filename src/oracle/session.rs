//! One thread's dealings with the oracle.

use std::sync::Arc;

use super::question::Question;
use super::reference::{Effort, Reached, Reference};
use super::solution::{Solution, Solved};
use super::{Engine, Oracle};
use crate::archive::golden::AnsweredBy;
use crate::diagnostic::{Diagnostic, Result};
use crate::input::Case;
use crate::judge::{Data, Judge, Judgement, Keep, Verdict};
use crate::toolchain::Runnable;

pub struct Session<'a> {
    oracle: &'a Oracle<'a>,
    reference: Option<Reference<'a>>,
    solution: Option<Solution<'a>>,
}

#[derive(Clone, Debug)]
pub struct Answer {
    pub output: Vec<u8>,
    pub by: AnsweredBy,
    /// How many of the file's cases the reference answered.
    pub compared: usize,
}

pub enum Reply {
    Answered(Answer),
    OutOfReach,
    /// `[solution]` failed, or disagreed with the reference.
    Faulty(Rejection),
}

/// A failed run, with all that is needed to show it.
#[derive(Clone, Debug)]
pub struct Rejection {
    pub question: Arc<Question>,
    pub expected: Option<Answer>,
    pub judgement: Box<Judgement>,
    /// The place in the spec, where the interpreter stopped.
    pub cause: Option<Diagnostic>,
}

impl<'a> Session<'a> {
    pub(super) fn new(oracle: &'a Oracle<'a>) -> Self {
        Self {
            oracle,
            reference: oracle
                .reference
                .as_ref()
                .map(|engine| Reference::new(engine, oracle)),
            solution: oracle
                .solution
                .as_ref()
                .map(|engine| Solution::new(engine, oracle)),
        }
    }

    /// The expected output; the solution runs only where the reference gives up.
    pub fn answer(&mut self, question: &Arc<Question>, effort: Effort) -> Result<Reply> {
        // Insisting on the reference is only worth its price where nothing else can answer.
        let effort = if self.solution.is_some() {
            Effort::Thrifty
        } else {
            effort
        };
        self.reply(question, effort, false)
    }

    /// The same, but the solution always runs, and must agree with the reference.
    pub fn verify(&mut self, question: &Arc<Question>, effort: Effort) -> Result<Reply> {
        self.reply(question, effort, true)
    }

    /// As [`Self::verify`], for an answer that will be relied on: a program that gives it must
    /// also get through its sanitized build.
    pub fn vouch(&mut self, question: &Arc<Question>, effort: Effort) -> Result<Reply> {
        let mut reply = self.verify(question, effort)?;
        if let Reply::Answered(answer) = &reply
            && !self.oracle.believes(question, Some(answer))?
        {
            reply = self.verify(question, effort)?;
        }
        if let (
            Reply::Answered(Answer {
                by: AnsweredBy::Solution,
                ..
            }),
            Some(Engine::Program(witness)),
        ) = (&reply, &self.oracle.solution)
            && let Some(report) = self.oracle.report_on(witness, question)?
        {
            let hint = Some(
                "only [solution] answers this input, so it was run with `--sanitize`".to_owned(),
            );
            return Ok(Reply::Faulty(Rejection::new(
                question,
                None,
                Judgement { hint, ..report },
            )));
        }
        Ok(reply)
    }

    /// What the solution's code, or else the reference's, prints for one case, if it does so cheaply.
    pub fn peek(&mut self, case: &Case, steps: u64) -> Option<(Vec<u8>, u64)> {
        let solution = self.solution.as_mut().and_then(Solution::interpreter);
        let interpreter = solution.or_else(|| self.reference.as_mut()?.interpreter())?;
        interpreter.peek(case, steps)
    }

    fn reply(
        &mut self,
        question: &Arc<Question>,
        effort: Effort,
        must_agree: bool,
    ) -> Result<Reply> {
        if let Some(by) = self.oracle.lone_jury() {
            return Ok(Reply::Answered(Answer {
                output: Vec::new(),
                by,
                compared: 0,
            }));
        }
        let reached = match &mut self.reference {
            Some(reference) => reference.answer(question, effort, self.solution.is_some())?,
            None => Reached::default(),
        };
        let by_reference = reached.whole().map(|output| Answer {
            output: output.to_vec(),
            by: AnsweredBy::Reference,
            compared: question.case_count(),
        });
        let Some(solution) = self
            .solution
            .as_mut()
            .filter(|_| must_agree || by_reference.is_none())
        else {
            return Ok(by_reference.map_or(Reply::OutOfReach, Reply::Answered));
        };
        let solved = match solution.answer(question)? {
            Ok(solved) => solved,
            Err(failed) => {
                let (judgement, cause) = *failed;
                let (question, judgement) = (Arc::clone(question), Box::new(judgement));
                return Ok(Reply::Faulty(Rejection {
                    question,
                    expected: by_reference,
                    judgement,
                    cause,
                }));
            }
        };
        let answer = by_reference.unwrap_or_else(|| merge(&reached, &solved));
        if answer.compared == 0 || answer.output == solved.output {
            return Ok(Reply::Answered(answer));
        }
        let mut judgement = self.oracle.judge.compare(
            question.data(),
            &solved.output,
            Data::Bytes(&answer.output),
        )?;
        if !judgement.verdict.is_accepted() && !self.oracle.believes(question, Some(&answer))? {
            return Ok(Reply::Answered(merge(&Reached::default(), &solved)));
        }
        judgement.output = solved.output;
        Ok(match blame_judge(judgement, question)? {
            judgement if judgement.verdict.is_accepted() => Reply::Answered(answer),
            judgement => Reply::Faulty(Rejection::new(question, Some(&answer), judgement)),
        })
    }
}

/// The reference's output for the cases that it reached, and the solution's for the rest.
fn merge(reached: &Reached, solved: &Solved) -> Answer {
    let (mut output, mut compared) = (Vec::new(), 0);
    let mut copied = 0;
    for (index, range) in solved.cases.iter().enumerate() {
        if let Some(by_reference) = reached.case(index) {
            output.extend(&solved.output[copied..range.start]);
            output.extend(by_reference);
            copied = range.end;
            compared += 1;
        }
    }
    output.extend(&solved.output[copied..]);
    let by = if compared == 0 {
        AnsweredBy::Solution
    } else {
        AnsweredBy::Mixed
    };
    Answer {
        output,
        by,
        compared,
    }
}

impl Rejection {
    pub fn new(question: &Arc<Question>, expected: Option<&Answer>, judgement: Judgement) -> Self {
        Self {
            question: Arc::clone(question),
            expected: expected.cloned(),
            judgement: Box::new(judgement),
            cause: None,
        }
    }

    pub fn verdict(&self) -> Verdict {
        self.judgement.verdict
    }

    /// For commands that only rely on `[solution]`, and do not examine it.
    pub fn blaming_the_solution(self) -> Diagnostic {
        let failed = || {
            Diagnostic::error(format!(
                "[solution] gets {}: {}",
                self.judgement.verdict, self.judgement.reason
            ))
        };
        let error = self
            .cause
            .clone()
            .unwrap_or_else(failed)
            .note(self.question.quoted());
        error.hint("the spec's own solution is at fault; `ojgen check` shrinks this input")
    }
}

/// Judges a program; with no expected output, only on how it runs. A `JE` is an error.
pub fn judge_run(
    judge: &Judge,
    program: &Runnable,
    question: &Question,
    expected: Option<&Answer>,
) -> Result<Judgement> {
    let mut judgement = match expected {
        Some(answer) => judge.judge(
            program,
            question.data(),
            Data::Bytes(&answer.output),
            Keep::Whole,
        )?,
        None => judge.answer(program, question.data())?,
    };
    if judgement.verdict == Verdict::OutputLimit {
        judgement.output = Keep::Start.of(&judgement.output).to_vec();
    }
    blame_judge(judgement, question)
}

pub fn blame_judge(judgement: Judgement, question: &Question) -> Result<Judgement> {
    if judgement.verdict != Verdict::JudgeError {
        return Ok(judgement);
    }
    Err(Diagnostic::error(format!("JE: {}", judgement.reason))
        .note(question.quoted())
        .hint(judgement.hint.unwrap_or_else(|| {
            "fix the checker or the interactor; the solution is not to blame".to_owned()
        })))
}
