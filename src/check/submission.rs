//! A program that `check` judges, and how it has fared so far.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use rayon::prelude::*;

use super::context::CheckContext;
use super::{ArchiveChecker, Failure, LeftOut, ProblemReport, ProgramReport};
use crate::archive::{Expectation, Problem};
use crate::diagnostic::{Diagnostic, Result};
use crate::emit::{self, Language, What};
use crate::judge::{ByteSize, Judge, Judgement, Limits, Verdict};
use crate::oracle::{Answer, Question, Rejection, judge_run};
use crate::spec::Implementation;
use crate::stress::{slow_from_many_cases, slow_on_guessed_count};
use crate::toolchain::{Profile, ProgramSource, Runnable};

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

/// Emits and compiles all of a problem's programs; one that does not compile fails the problem.
pub fn build_all(
    checker: &ArchiveChecker,
    problem: &Problem,
    report: &mut ProblemReport,
) -> Result<Vec<Submission>> {
    let mut emitted = Vec::new();
    if let Some(Implementation::Code(_)) = &problem.spec.solution {
        for language in Language::ALL {
            emitted.push((
                language.file_name(),
                emit::source(problem, What::Solution, language, &checker.templates)?,
            ));
        }
    }
    if let Some(translation) = emit::translation(&problem.spec, What::Solution) {
        let source = |language: Language| {
            Ok((
                language.file_name(),
                translation.source(language, &checker.templates)?,
            ))
        };
        match Language::ALL.into_iter().map(source).collect::<Result<_>>() {
            Ok(both) => emitted = both,
            Err(refusal) => report.warn(
                Diagnostic::warning(format!(
                    "{} is judged only as Python: {}",
                    crate::files::shown(translation.path),
                    refusal.message()
                ))
                .hint(format!("`ojgen gen {}` shows what to change", report.id)),
            ),
        }
    }
    let hand_written = problem.entry.hand_written()?;
    let mut wanted: Vec<_> = (emitted.iter())
        .map(|(name, text)| {
            (
                *name,
                Author::Emitted,
                Expectation::Accepted,
                ProgramSource::Text { name, text },
            )
        })
        .collect();
    if let Some(Implementation::File(file)) = &problem.spec.solution {
        wanted.push((
            &file.written,
            Author::Spec,
            Expectation::Accepted,
            ProgramSource::Path(&file.path),
        ));
    }
    for program in &hand_written {
        if wanted.iter().all(|(name, _, expectation, _)| {
            (*name, *expectation) != (&program.name, program.expectation)
        }) {
            wanted.push((
                &program.name,
                Author::HandWritten,
                program.expectation,
                ProgramSource::Path(&program.path),
            ));
        }
    }
    let mut lack = None;
    wanted.retain(|&(name, author, _, _)| {
        let is_emitted_kind = Language::ALL
            .iter()
            .any(|it| Path::new(it.file_name()).extension() == Path::new(name).extension());
        let missing = checker.tools.toolchain.missing_tool(name.as_ref());
        let Some(tool) = missing.filter(|_| is_emitted_kind && author != Author::Spec) else {
            return true;
        };
        report.left_out.push(LeftOut {
            name: name.to_owned(),
            missing: tool.clone(),
        });
        lack = Some(tool);
        false
    });
    if let Some(tool) = lack.filter(|_| wanted.iter().all(|it| it.2 != Expectation::Accepted)) {
        let message = format!(
            "cannot find `{tool}`, so no solution of {} can be checked",
            report.id
        );
        return Err(Diagnostic::error(message)
            .hint("install g++ or Rust; `ojgen doctor` shows what was found"));
    }
    let builds = wanted.par_iter().map(|&(_, author, _, source)| {
        let profile = if author == Author::Emitted {
            Profile::Emitted
        } else {
            Profile::Normal
        };
        checker.tools.toolchain.build(source, profile)
    });
    let mut submissions = Vec::new();
    for (built, (name, author, expectation, _)) in
        builds.collect::<Result<Vec<_>>>()?.into_iter().zip(&wanted)
    {
        match built {
            Ok(program) => submissions.push(Submission::new(name, *author, *expectation, program)),
            Err(error) => {
                report.programs.push(ProgramReport {
                    name: (*name).to_owned(),
                    expected: expectation.to_string(),
                    verdict: Some(Verdict::CompileError.to_string()),
                    ok: false,
                    cpu_ms: 0.0,
                    memory_kib: 0,
                });
                report.fail(match author {
                    Author::Emitted => Diagnostic::from(error)
                        .hint("look at the archive's templates/, if it has any; otherwise this is a bug in ojgen"),
                    _ => error.into(),
                });
            }
        }
    }
    Ok(submissions)
}

impl Submission {
    fn new(name: &str, author: Author, expectation: Expectation, program: Runnable) -> Self {
        Self {
            name: name.to_owned(),
            author,
            expectation,
            program,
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

    /// Whether further runs could change nothing.
    pub fn is_settled(&self) -> bool {
        match self.must_pass() {
            true => !self.rejections.is_empty(),
            false => {
                self.expected_failure().is_some() || self.rejections.len() >= MOST_OTHER_FAILURES
            }
        }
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
        let judgement = self.run(trial, judge)?;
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
        self.rejections.push((trial.name.clone(), rejection));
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

    fn expected_failure(&self) -> Option<&(String, Rejection)> {
        self.rejections
            .iter()
            .find(|(_, run)| self.expectation.is_met_by(run.verdict()))
    }

    /// Adds its verdict to the report; `saw_all` is false if the check ended early.
    pub fn conclude(
        &self,
        saw_all: bool,
        limits: Limits,
        report: &mut ProblemReport,
        shrink: impl FnOnce(&str, &Rejection) -> Failure,
    ) {
        let deciding = self.expected_failure().or(self.rejections.first());
        let verdict = deciding
            .map(|(_, run)| run.verdict())
            .or(saw_all.then_some(Verdict::Accepted));
        let ok = verdict.is_some_and(|verdict| self.expectation.is_met_by(verdict));
        let name = &self.name;
        match deciding {
            _ if ok => self
                .warnings(limits, report.golden > 0)
                .into_iter()
                .for_each(|warning| report.warn(warning)),
            Some((input, run)) if self.must_pass() => report.fail(shrink(input, run)),
            Some((input, run)) if saw_all => report.fail(
                Failure::run(name, input, run.clone())
                    .with_hint(format!("its folder says that it gets {}", self.expectation)),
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
        if !self.must_pass() && has_golden && !self.caught_by_golden {
            warn(
                format!("the golden files let {name} through; only a generated input catches it"),
                "`ojgen stress FILE --problem ID --save` adds such a case",
            );
        }
        if let Some((input, run)) = self
            .rejections
            .first()
            .filter(|_| self.rejections.len() > 1)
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
