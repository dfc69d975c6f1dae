//! Checks one problem: first on its golden cases, then on generated inputs.

use std::sync::Arc;

use rayon::prelude::*;

use super::audit::Audit;
use super::context::{CheckContext, generated_name};
use super::golden::{self, Opened};
use super::submission::{Author, Submission, Trial};
use super::{ArchiveChecker, ProblemReport, counterexamples, mutation, named, programs, subtasks};
use crate::archive::Problem;
use crate::archive::golden::AnsweredBy;
use crate::diagnostic::{Diagnostic, Result};
use crate::judge::Verdict;
use crate::oracle::{Answer, Effort, NO_ANSWER_FILES, Probes, Question, Reply, Session};
use crate::spec::Scoresheet;
use crate::stress::{InputSupply, slow_on_guessed_count};
use crate::toolchain::Runnable;

/// More than this many faults in the golden files would only repeat each other.
const MOST_GOLDEN_FAULTS: usize = 3;

/// Fills in the report, and gives all the programs that took part.
pub fn examine(
    checker: &ArchiveChecker,
    problem: &Problem,
    report: &mut ProblemReport,
) -> Result<Vec<Runnable>> {
    let context = CheckContext::new(problem, checker.tools)?;
    let mut supply = context.supply()?;
    let mut submissions = programs::build(checker, problem, |_| true, report)?;
    if checker.options.force || submissions.iter().any(|it| !it.must_pass()) {
        let limit = checker.time_limit(problem)?;
        for submission in submissions.iter_mut().filter(|it| !it.must_pass()) {
            submission.time_limit = Some(limit);
        }
    }
    report.has_no_program = submissions.is_empty();
    if supply.is_some() && context.needs_answer_files()? {
        supply = None;
        report.warn(Diagnostic::warning(NO_ANSWER_FILES).hint("only the golden cases were run"));
    }
    let audit = Audit::new(problem.spec.trusted_format());
    let mut examination = Examination {
        context: &context,
        session: context.oracle.session(),
        submissions,
        audit,
        report,
        kept: Vec::new(),
        sheet: Scoresheet::new(&problem.spec),
        golden_names: Vec::new(),
        is_reference_suspect: false,
        probes: Probes::new(&context.oracle),
    };
    let saw_all = examination.golden_cases(checker.options.mutate)?
        && supply
            .as_ref()
            .map_or(Ok(true), |supply| examination.generated_inputs(supply))?;
    let Examination {
        submissions,
        audit,
        kept,
        probes,
        sheet,
        golden_names,
        ..
    } = examination;
    named::hold(&context, report)?;
    counterexamples::hold(&context, report)?;
    if saw_all {
        let warnings = subtasks::warnings(&problem.spec, &sheet, &golden_names);
        warnings
            .into_iter()
            .for_each(|warning| report.warn(warning));
    }
    if let Some(fault) = probes.fault(&context.oracle) {
        report.fail(fault);
    }
    for warning in probes.warning.into_iter().chain(context.oracle.distrust()) {
        report.warn(warning);
    }

    if saw_all && report.ok {
        refuse_an_empty_pass(&context, &submissions, &audit, report)
            .inspect_err(|_| report.has_nothing_to_check = true)?;
        audit
            .warnings(problem, supply.as_ref())?
            .into_iter()
            .for_each(|warning| report.warn(warning));
    }
    for submission in &submissions {
        let score = submission
            .score(&sheet)
            .filter(|_| saw_all && !problem.spec.subtasks.is_empty());
        submission.conclude(
            saw_all,
            score,
            context.oracle.judge().limits(),
            report,
            |input, run| context.program_failure(submission, input, run),
        );
    }
    if checker.options.mutate && report.ok {
        mutation::assess(
            &context,
            supply.as_ref(),
            &kept,
            checker.options.mutation_time,
            report,
        )?;
    }
    let programs = (submissions.iter().map(|submission| &submission.program))
        .chain(context.oracle.programs())
        .chain(context.oracle.judge().programs())
        .chain(context.validator.program())
        .chain(supply.as_ref().and_then(InputSupply::generator));
    let generators = (problem.spec.test_generators()).map(|it| it.build(checker.tools.toolchain));
    programs.cloned().map(Ok).chain(generators).collect()
}

fn refuse_an_empty_pass(
    context: &CheckContext,
    submissions: &[Submission],
    audit: &Audit,
    report: &mut ProblemReport,
) -> Result<()> {
    let id = &report.id;
    let has_reference = context.oracle.has_reference();
    if !audit.has_golden()
        && report.compared == 0
        && !(context.oracle.judge().needs_no_answers() && audit.has_generated())
    {
        let hint = match has_reference {
            true => format!(
                "the reference answered no input; add a sample as golden/{id}/sample-1.in and .out"
            ),
            false => format!("add a [reference], or a sample as golden/{id}/sample-1.in and .out"),
        };
        return Err(Diagnostic::error(format!("{id} has nothing to check against")).hint(hint));
    }
    let is_second_opinion = |it: &Submission| it.author == Author::HandWritten && it.must_pass();
    let has_witness = report.compared > 0
        || audit.has_outside_answer
        || submissions.iter().any(is_second_opinion);
    if !has_witness && context.oracle.judge().programs().next().is_none() {
        let message =
            format!("{id} has nothing to check against: [solution] meets only its own answers");
        let hint = "add the judge's sample, a [reference] that answers small inputs, or a second program under solutions/";
        return Err(Diagnostic::error(message).hint(hint));
    }
    if submissions.is_empty() {
        let hint = "add a [solution], or a program under solutions/; `ojgen derive` may find one";
        if !audit.has_golden() {
            return Err(Diagnostic::error(format!("{id} has no solution to check")).hint(hint));
        }
        report.warn(Diagnostic::warning(format!("{id} has no solution to check")).hint(hint));
    } else if has_reference && report.compared == 0 && !context.oracle.judge().is_interactive() {
        let idle = Diagnostic::warning(format!(
            "the reference of {id} answered no input within its budget"
        ));
        report.warn(idle.hint("make it quicker on the smallest inputs"));
    }
    Ok(())
}

struct Examination<'a, 'r> {
    context: &'a CheckContext<'a>,
    session: Session<'a>,
    submissions: Vec<Submission>,
    audit: Audit,
    report: &'r mut ProblemReport,
    /// The golden cases with their expected outputs, if mutants are to meet them.
    kept: Vec<(Arc<Question>, Vec<u8>)>,
    sheet: Scoresheet<'a>,
    golden_names: Vec<String>,
    is_reference_suspect: bool,
    probes: Probes,
}

impl Examination<'_, '_> {
    /// False if the spec or the golden files are at fault, so that going on would prove nothing.
    fn golden_cases(&mut self, keep: bool) -> Result<bool> {
        let mut faults = 0;
        for case in self.context.problem.golden_cases()? {
            match golden::open(self.context, &mut self.session, &case, true)? {
                Opened::Sound { trial, by_spec } => {
                    self.count(&trial.question, by_spec.as_ref());
                    self.vet_reference(&trial.name, &trial.question, by_spec.as_ref())?;
                    let output = trial
                        .expected
                        .as_ref()
                        .map_or(&[][..], |answer| &answer.output);
                    self.audit.add_golden(&case, &trial.question, output);
                    self.probes
                        .try_on(&self.context.oracle, &trial.question, output)?;
                    self.kept
                        .extend(keep.then(|| (Arc::clone(&trial.question), output.to_vec())));
                    let test = self.sheet.add(&case.name, &trial.question.text);
                    self.golden_names.push(case.name);
                    let (context, sheet) = (self.context, &self.sheet);
                    let runs = (self.submissions.par_iter_mut())
                        .map(|it| it.meet_golden(&trial, test, sheet, context));
                    self.report.golden += usize::from(runs.try_reduce(|| true, |a, b| Ok(a && b))?);
                }
                Opened::SolutionFails(failure) => {
                    self.report.fail(failure);
                    return Ok(false);
                }
                Opened::Unsound(failure) => {
                    self.report.fail(failure);
                    faults += 1;
                }
            }
            if faults == MOST_GOLDEN_FAULTS {
                break;
            }
        }
        Ok(faults == 0)
    }

    fn generated_inputs(&mut self, supply: &InputSupply) -> Result<bool> {
        for number in self.context.numbers(supply) {
            let question = supply.question(number)?;
            if !self.audit.is_new(&question) {
                continue;
            }
            let name = generated_name(supply, number);
            let may_exceed_real_tests = supply.may_exceed_real_tests(number);
            let reply = match supply.largest(number) {
                Some(_) => self.session.vouch(&question, Effort::Thrifty)?,
                None => self.session.verify(&question, Effort::Thrifty)?,
            };
            let expected = match reply {
                Reply::Answered(answer) => Some(answer),
                Reply::OutOfReach => None,
                // Its programs meet the input below, where a hang is told from a sum of cases.
                Reply::Faulty(fault)
                    if may_exceed_real_tests && fault.verdict() == Verdict::TimeLimit =>
                {
                    self.report.warn(slow_on_guessed_count("[solution]"));
                    None
                }
                Reply::Faulty(fault) => {
                    self.report
                        .fail(self.context.solution_failure(&name, fault));
                    return Ok(false);
                }
            };
            self.count(&question, expected.as_ref());
            self.audit
                .add_generated(&question, expected.as_ref(), &mut self.session);
            let is_essential = supply
                .plan()
                .is_none_or(|plan| plan.is_in_first_pass(number));
            if is_essential {
                self.vet_reference(&name, &question, expected.as_ref())?;
                if let Some(answer) = &expected {
                    self.probes
                        .try_on(&self.context.oracle, &question, &answer.output)?;
                }
            }
            self.hold(
                &Trial {
                    name,
                    question,
                    expected,
                    is_golden: false,
                    may_exceed_real_tests,
                },
                is_essential,
            )?;
        }
        Ok(true)
    }

    fn count(&mut self, question: &Question, answer: Option<&Answer>) {
        if self.context.oracle.has_reference() && answer.is_none_or(|answer| !answer.by.is_jury()) {
            let compared = answer.map_or(0, |answer| answer.compared);
            self.report.compared += compared;
            self.report.skipped += question.case_count() - compared;
        }
    }

    /// A checker may pass a solution without reading the answer, and so hide a wrong reference.
    fn vet_reference(
        &mut self,
        name: &str,
        question: &Question,
        answer: Option<&Answer>,
    ) -> Result<()> {
        let Some(answer) = answer.filter(|it| it.by == AnsweredBy::Reference) else {
            return Ok(());
        };
        if !self.is_reference_suspect
            && let Some(rejected) =
                golden::refused_by_checker(self.context, question, &answer.output)?
        {
            self.is_reference_suspect = true;
            let message = format!("the checker rejects the reference's own output on {name}");
            let warning = Diagnostic::warning(message)
                .note(rejected.reason)
                .note(question.quoted());
            self.report.warn(warning.hint(
                "one of them is wrong, unless the reference prints only what the checker needs",
            ));
        }
        Ok(())
    }

    /// Runs the programs that are still in question, and says whether none went wrong.
    fn hold(&mut self, trial: &Trial, is_essential: bool) -> Result<bool> {
        let context = self.context;
        let runs =
            self.submissions
                .par_iter_mut()
                .map(|submission| match submission.is_settled() {
                    true => Ok(!submission.must_pass()),
                    false if is_essential => submission.meet(trial, context),
                    false => submission.meet_if_quick(trial, context),
                });
        runs.try_reduce(|| true, |a, b| Ok(a && b))
    }
}
