//! A program that `check` judges, and how it has fared so far.

use std::sync::Arc;
use std::time::Duration;

use super::context::CheckContext;
use super::{Failure, ProblemReport, ProgramReport, subtasks};
use crate::archive::Expectation;
use crate::diagnostic::{Diagnostic, Result};
use crate::judge::{ByteSize, Credit, Judge, Judgement, Limits, Time, Verdict};
use crate::oracle::{Answer, Question, Rejection, judge_run};
use crate::spec::{Score, Scoresheet};
use crate::stress::{slow_from_many_cases, slow_on_guessed_count};
use crate::toolchain::Runnable;

/// Many judges give no more stack than this.
const COMMON_STACK: ByteSize = ByteSize::mebibytes(8);
/// A program that should fail one way is given up on after failing this often in others.
const MOST_OTHER_FAILURES: usize = 5;
/// What a hand-written program that is passing may spend on the inputs after the first pass.
const FURTHER_CPU: Duration = Duration::from_secs(8);

/// One input, as the programs meet it.
pub struct Trial {
    pub name: String,
    pub question: Arc<Question>,
    pub expected: Option<Answer>,
    pub is_golden: bool,
    /// It has so many large cases that the real tests may well have fewer.
    pub may_exceed_real_tests: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Author {
    Emitted,
    /// `[solution] file`.
    Spec,
    /// `solutions/`.
    HandWritten,
}

pub struct Submission {
    pub name: String,
    pub author: Author,
    pub expectation: Expectation,
    pub program: Runnable,
    /// In place of the judge's.
    pub time_limit: Option<Time>,
    /// On each golden case; none for those that it did not meet, since they could not count.
    earned: Vec<Credit>,
    /// Whether it has met every golden case that could count.
    is_scored: bool,
    /// Its failed runs so far, each with the name of the input.
    rejections: Vec<(String, Rejection)>,
    caught_by_golden: bool,
    slowest: (Duration, String),
    cpu: Duration,
    further_cpu: Duration,
    memory: ByteSize,
    needs_deep_stack: bool,
    slow_on_guessed_count: bool,
}

impl Submission {
    pub fn new(name: &str, author: Author, expectation: Expectation, program: Runnable) -> Self {
        Self {
            name: name.to_owned(),
            author,
            expectation,
            program,
            time_limit: None,
            earned: Vec::new(),
            is_scored: true,
            rejections: Vec::new(),
            caught_by_golden: false,
            slowest: (Duration::ZERO, String::new()),
            cpu: Duration::ZERO,
            further_cpu: Duration::ZERO,
            memory: ByteSize(0),
            needs_deep_stack: false,
            slow_on_guessed_count: false,
        }
    }

    pub fn must_pass(&self) -> bool {
        self.expectation == Expectation::Accepted
    }

    /// Whether further runs could change nothing but its score.
    pub fn is_settled(&self) -> bool {
        let has_failed_often = self.rejections.len() >= MOST_OTHER_FAILURES;
        match self.expectation {
            Expectation::Accepted => !self.rejections.is_empty(),
            Expectation::Score(_) => true,
            _ => self.deciding_failure().is_some() || has_failed_often,
        }
    }

    /// As [`Self::meet`], if the golden case can change its verdict, or the score of a program that is partly right.
    pub fn meet_golden(
        &mut self,
        trial: &Trial,
        test: usize,
        sheet: &Scoresheet,
        context: &CheckContext,
    ) -> Result<bool> {
        let can_count = sheet.can_count(test, &self.earned);
        let is_partial = matches!(
            self.expectation,
            Expectation::Score(_) | Expectation::FailsAnyWay
        );
        if !self.is_settled() || can_count && is_partial {
            return self.meet(trial, context);
        }
        self.is_scored &= !can_count;
        self.earned.push(Credit::NONE);
        Ok(!self.must_pass())
    }

    pub fn score(&self, sheet: &Scoresheet) -> Option<Score> {
        self.is_scored.then(|| sheet.score(&self.earned))
    }

    /// As [`Self::meet`], unless it starts so slowly that it has used up its time.
    pub fn meet_if_quick(&mut self, trial: &Trial, context: &CheckContext) -> Result<bool> {
        if self.author == Author::HandWritten && self.must_pass() && self.further_cpu > FURTHER_CPU
        {
            return Ok(true);
        }
        let before = self.cpu;
        let passed = self.meet(trial, context)?;
        self.further_cpu += self.cpu - before;
        Ok(passed)
    }

    /// Runs it, and says whether it did nothing that it must not.
    pub fn meet(&mut self, trial: &Trial, context: &CheckContext) -> Result<bool> {
        let judge = context.oracle.judge();
        let time = self.time_limit.unwrap_or(judge.limits().time);
        let judgement = self.run(
            trial,
            &judge.with_limits(Limits {
                time,
                ..judge.limits()
            }),
        )?;
        self.earned
            .extend(trial.is_golden.then(|| judgement.earned()));
        let (verdict, cpu) = (judgement.verdict, judgement.cpu);
        self.cpu += cpu;
        self.memory = ByteSize(self.memory.0.max(judgement.memory.0));
        let is_void = verdict == Verdict::WrongAnswer
            && !trial.is_golden
            && !context
                .oracle
                .believes(&trial.question, trial.expected.as_ref())?;
        let rejection = (!verdict.is_accepted() && !is_void)
            .then(|| Rejection::new(&trial.question, trial.expected.as_ref(), judgement));
        if let Some(rejection) = &rejection
            && (self.must_pass() && !trial.is_golden)
            && slow_from_many_cases(rejection, &self.program, judge, &context.validator)?.is_some()
        {
            self.slow_on_guessed_count = true;
            return Ok(true);
        }
        if cpu > self.slowest.0 && !(self.must_pass() && trial.may_exceed_real_tests) {
            self.slowest = (cpu, trial.name.clone());
        }
        let Some(rejection) = rejection else {
            return Ok(true);
        };
        self.caught_by_golden |= trial.is_golden;
        // A program that is scored may fail on any number of large inputs.
        if self.rejections.is_empty() || !self.is_settled() {
            self.rejections.push((trial.name.clone(), rejection));
        }
        Ok(!self.must_pass())
    }

    /// An emitted program gets the common stack until it turns out to need the whole.
    fn run(&mut self, trial: &Trial, judge: &Judge) -> Result<Judgement> {
        let run = |judge: &Judge| {
            judge_run(
                judge,
                &self.program,
                &trial.question,
                trial.expected.as_ref(),
            )
        };
        let limits = judge.limits();
        if self.author != Author::Emitted
            || self.needs_deep_stack
            || limits.stack_size().0 <= COMMON_STACK.0
        {
            return run(judge);
        }
        let cramped = run(&judge.with_limits(Limits {
            stack: Some(COMMON_STACK),
            ..limits
        }))?;
        if matches!(
            cramped.verdict,
            Verdict::Accepted | Verdict::WrongAnswer | Verdict::TimeLimit
        ) {
            return Ok(cramped);
        }
        let roomy = run(judge)?;
        self.needs_deep_stack = roomy.verdict.is_accepted();
        Ok(roomy)
    }

    /// The run that shows the failure which it must have, or the one which it must not.
    fn deciding_failure(&self) -> Option<&(String, Rejection)> {
        let is_wanted = self.expectation != Expectation::NeverWrong;
        (self.rejections.iter())
            .find(|(_, run)| self.expectation.is_met_by(run.verdict()) == is_wanted)
    }

    /// Adds its verdict to the report; `saw_all` is false if the check ended early.
    pub fn conclude(
        &self,
        saw_all: bool,
        score: Option<Score>,
        limits: Limits,
        report: &mut ProblemReport,
        shrink: impl FnOnce(&str, &Rejection) -> Failure,
    ) {
        let deciding = self.deciding_failure().or(self.rejections.first());
        let verdict = deciding
            .map(|(_, run)| run.verdict())
            .or(saw_all.then_some(Verdict::Accepted));
        let mut ok = verdict.is_some_and(|verdict| self.expectation.is_met_by(verdict));
        let name = &self.name;
        match deciding {
            _ if let Expectation::Score(due) = self.expectation => {
                ok = score
                    .as_ref()
                    .is_some_and(|score| subtasks::hold(name, score, due, deciding, report));
            }
            _ if ok => self
                .warnings(limits, report.golden > 0)
                .into_iter()
                .for_each(|warning| report.warn(warning)),
            Some((input, run)) if self.must_pass() => report.fail(shrink(input, run)),
            Some((input, run)) if saw_all => report.fail(
                Failure::run(name, input, run.clone()).with_hint(match self.expectation {
                    Expectation::NeverWrong => {
                        "its folder says that it never prints a wrong answer".to_owned()
                    }
                    expected => format!("its folder says that it gets {expected}"),
                }),
            ),
            None if saw_all => report.fail(
                Diagnostic::error(format!(
                    "{name} is accepted, but its folder says {}",
                    self.expectation
                ))
                .hint(format!(
                    "`ojgen stress FILE --problem {} --save` may find the missing case",
                    report.id
                )),
            ),
            _ => {}
        }
        report.programs.push(ProgramReport {
            score: score.map(|score| score.total),
            name: name.clone(),
            expected: self.expectation.to_string(),
            verdict: verdict.map(|verdict| verdict.to_string()),
            ok,
            cpu_ms: self.slowest.0.as_micros() as f64 / 1000.0,
            memory_kib: self.memory.kibibytes(),
        });
    }

    fn warnings(&self, limits: Limits, has_golden: bool) -> Vec<Diagnostic> {
        let name = &self.name;
        let mut warnings = Vec::new();
        let mut warn =
            |message: String, hint: &str| warnings.push(Diagnostic::warning(message).hint(hint));
        let (cpu, input) = &self.slowest;
        if self.must_pass() && *cpu > limits.time.0 / 2 {
            let message = format!(
                "{name} takes {} ms on {input}, over half the time limit of {}",
                cpu.as_millis(),
                limits.time
            );
            warn(message, "a slower judge may reject it");
        }
        if self.needs_deep_stack && limits.stack.is_none() {
            let message =
                format!("{name} needs more than 8 MiB of stack, which not every judge gives");
            warn(
                message,
                "replace the deep recursion with a loop, or state the judge's `[limits] stack`",
            );
        }
        if self.author == Author::Emitted && !self.program.warnings.trim().is_empty() {
            let message = format!(
                "{name} compiles with warnings:\n{}",
                self.program.warnings.trim_end()
            );
            warn(message, "look at the archive's templates/, if it has any");
        }
        let must_fail = !self.must_pass() && self.expectation != Expectation::NeverWrong;
        if must_fail && has_golden && !self.caught_by_golden {
            warn(
                format!("the golden files let {name} through; only a generated input catches it"),
                "`ojgen stress FILE --problem ID --save` adds such a case",
            );
        }
        if let Some((input, run)) = self
            .rejections
            .first()
            .filter(|_| must_fail && self.rejections.len() > 1)
        {
            let message = format!(
                "{name} gets {} on {input} before it gets {}",
                run.verdict(),
                self.expectation
            );
            warn(
                message,
                "a program that may fail in any way belongs in solutions/fail/",
            );
        }
        warnings.extend(
            self.slow_on_guessed_count
                .then(|| slow_on_guessed_count(name)),
        );
        warnings
    }
}
