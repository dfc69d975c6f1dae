//! Vets one golden case before any program meets it: its input must be valid, and the spec must
//! agree with its output.

use std::sync::Arc;

use super::Failure;
use super::context::CheckContext;
use super::submission::Trial;
use crate::archive::golden::{AnsweredBy, Content, Digest, GoldenCase, StoredRecipe};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{self, shown};
use crate::input::Layout;
use crate::judge::{Data, Judgement, Verdict};
use crate::oracle::{self, Answer, Effort, Question, Rejection, Reply, Session};
use crate::spec::Implementation;

pub enum Opened {
    /// `by_spec` is the spec's own answer, where it has one.
    Sound {
        trial: Trial,
        by_spec: Option<Answer>,
    },
    SolutionFails(Failure),
    Unsound(Failure),
}

/// If `[solution]` `is_judged_later` as a program, it need not run here too.
pub fn open(
    context: &CheckContext,
    session: &mut Session,
    case: &GoldenCase,
    is_judged_later: bool,
) -> Result<Opened> {
    let question = match input(context, case)? {
        Ok(question) => Arc::new(question),
        Err(unsound) => return Ok(Opened::Unsound(unsound.into())),
    };
    let name = format!("the golden case {}", case.name);
    let reply = match is_judged_later && is_all_that_answers(context, case) {
        true => Reply::OutOfReach,
        false => session.verify(&question, Effort::Thorough)?,
    };
    let mut by_spec = match reply {
        Reply::Answered(answer) => Some(answer),
        Reply::OutOfReach => None,
        Reply::Faulty(fault) => {
            return Ok(Opened::SolutionFails(
                context.solution_failure(&name, fault),
            ));
        }
    };
    let expected = match (&case.content, by_spec.clone()) {
        (Content::Recipe(_), Some(answer)) => {
            match oracle::drift(context.problem, case, &question.text, Some(&answer.output)) {
                Some(drifted) => {
                    return Ok(Opened::Unsound(drifted.note(question.quoted()).into()));
                }
                None => answer,
            }
        }
        (Content::Recipe(_), None) => {
            let unanswered = Diagnostic::error(format!(
                "nothing in the spec answers {name}, which is kept as a recipe"
            ));
            return Err(unanswered.hint(
                "add a [solution], or run `ojgen bless` to keep what the reference reaches",
            ));
        }
        (Content::Files { .. }, _) => {
            let output = oracle::stored_output(context.problem, case)?
                .bytes()?
                .into_owned();
            let stored = Answer {
                output,
                by: AnsweredBy::Solution,
                compared: 0,
            };
            if let Some(answer) = &by_spec
                && let Some(failure) = disagreement(context, case, &question, answer, &stored)?
            {
                if context.oracle.believes(&question, Some(answer))? {
                    return Ok(Opened::Unsound(failure));
                }
                by_spec = None;
            }
            if let Some(failure) = spoilt(context, case, &question, &stored)? {
                return Ok(Opened::Unsound(failure));
            }
            stored
        }
    };
    let trial = Trial {
        name,
        question,
        expected: Some(expected),
        is_golden: true,
        may_exceed_real_tests: false,
    };
    Ok(Opened::Sound { trial, by_spec })
}

/// Whether the case came with its answer, and the spec has only a `[solution] file` to compare that with.
fn is_all_that_answers(context: &CheckContext, case: &GoldenCase) -> bool {
    let spec = &context.problem.spec;
    let is_given = case.record.is_none() && matches!(case.content, Content::Files { .. });
    is_given && spec.reference.is_none() && matches!(spec.solution, Some(Implementation::File(_)))
}

/// The inner error says why the input is invalid, or has drifted.
fn input(context: &CheckContext, case: &GoldenCase) -> Result<Result<Question>> {
    let recipe: &StoredRecipe = match &case.content {
        Content::Files { input, .. } => {
            return context.validator.examine(
                files::read_data(input)?,
                &shown(input),
                Layout::Lenient,
            );
        }
        Content::Recipe(recipe) => recipe,
    };
    let question = oracle::input_from_recipe(
        recipe,
        context.problem,
        context.tools.toolchain,
        &context.validator,
    )?;
    Ok(oracle::drift(context.problem, case, &question.text, None).map_or(Ok(question), Err))
}

/// The ruling of a checker program that rejects an expected output as a solution's.
pub fn refused_by_checker(
    context: &CheckContext,
    question: &Question,
    output: &[u8],
) -> Result<Option<Judgement>> {
    let judge = context.oracle.judge();
    if judge.is_interactive() || judge.programs().next().is_none() {
        return Ok(None);
    }
    let judgement = judge.compare(question.data(), output, Data::Bytes(output))?;
    Ok((!judgement.verdict.is_accepted()).then_some(judgement))
}

/// A checker that does not read the answer would never notice that a blessed output was changed.
fn spoilt(
    context: &CheckContext,
    case: &GoldenCase,
    question: &Arc<Question>,
    stored: &Answer,
) -> Result<Option<Failure>> {
    if (case.record.as_ref()).is_none_or(|record| record.output == Digest::of(&stored.output)) {
        return Ok(None);
    }
    Ok(
        refused_by_checker(context, question, &stored.output)?.map(|judgement| {
            let run = Rejection::new(question, None, judgement);
            Failure::run(
                "the expected output",
                &format!("the golden case {}", case.name),
                run,
            )
            .with_hint(changed_hint(context))
        }),
    )
}

fn changed_hint(context: &CheckContext) -> String {
    let id = &context.problem.entry.id;
    format!("this case was changed after it was blessed; `ojgen bless {id} --force` restores it")
}

fn disagreement(
    context: &CheckContext,
    case: &GoldenCase,
    question: &Arc<Question>,
    answer: &Answer,
    stored: &Answer,
) -> Result<Option<Failure>> {
    if answer.by.is_jury() || answer.output == stored.output {
        return Ok(None);
    }
    let compared = context.oracle.judge().compare(
        question.data(),
        &answer.output,
        Data::Bytes(&stored.output),
    )?;
    let mut judgement = oracle::blame_judge(compared, question)?;
    if judgement.verdict == Verdict::Accepted {
        return Ok(None);
    }
    judgement.output = answer.output.clone();
    let who = match (answer.by, &context.problem.spec.solution) {
        (AnsweredBy::Reference, Some(_)) => "[solution], like the reference,",
        (AnsweredBy::Reference, None) => "the reference",
        _ => "[solution]",
    };
    let id = &context.problem.entry.id;
    let hint = match &case.record {
        Some(record)
            if record.output != Digest::of(&stored.output)
                || record.input != Digest::of(&question.text) =>
        {
            changed_hint(context)
        }
        Some(_) => format!("if the spec's change is meant, run `ojgen bless {id} --force`"),
        None => "either the spec or the expected output is wrong".to_owned(),
    };
    let run = Rejection::new(question, Some(stored), judgement);
    Ok(Some(
        Failure::run(who, &format!("the golden case {}", case.name), run).with_hint(hint),
    ))
}
