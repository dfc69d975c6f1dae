//! Keeps `bless` from changing the answer to an input that it has blessed before.

use std::sync::Arc;

use crate::archive::golden::{Digest, NewCase, Record, pair_paths};
use crate::check::Failure;
use crate::check::context::CheckContext;
use crate::diagnostic::{Diagnostic, Result};
use crate::files;
use crate::input::Layout;
use crate::judge::{Data, Judgement};
use crate::oracle::{Effort, Question, Reply, input_from_recipe};

/// A failure for each old input that now gets another answer, whether or not it is still among the
/// `cases`. Where the judge takes the two answers as the same, the case keeps its old one.
pub fn changed(context: &CheckContext, cases: &mut [NewCase]) -> Result<Vec<Failure>> {
    let inputs: Vec<Digest> = cases.iter().map(|case| Digest::of(&case.input)).collect();
    let (mut session, mut failures) = (context.oracle.session(), Vec::new());
    for (name, record) in context.problem.entry.blessed_records()? {
        let kept =
            (inputs.iter().position(|input| *input == record.input)).map(|at| &mut cases[at]);
        let (question, now) = match &kept {
            Some(case) if Digest::of(&case.output) == record.output => continue,
            Some(case) => (
                Arc::new(Question {
                    text: case.input.clone(),
                    input: None,
                    trace: None,
                }),
                case.output.clone(),
            ),
            None => {
                let Some(question) = old_input(context, &name, &record) else {
                    continue;
                };
                match session.verify(&question, Effort::Thorough)? {
                    Reply::Answered(answer) if Digest::of(&answer.output) != record.output => {
                        (question, answer.output)
                    }
                    Reply::Faulty(fault) => {
                        failures.push(
                            context.solution_failure(&format!("the golden case {name}"), fault),
                        );
                        continue;
                    }
                    _ => continue,
                }
            }
        };
        let [_, path] = pair_paths(&context.problem.entry.golden_folder(), &name);
        let before = files::read_data(&path)
            .ok()
            .filter(|bytes| Digest::of(bytes) == record.output);
        let objection = before
            .as_deref()
            .map(|before| objection(context, &question, before, &now))
            .transpose()?;
        match (objection, kept, before) {
            (Some(None), Some(case), Some(before)) => {
                (case.output, case.answered_by) = (before, record.answered_by)
            }
            (Some(None), ..) => {}
            (objection, ..) => {
                let how = objection
                    .flatten()
                    .map_or("only the old answer's hash is kept".to_owned(), |it| {
                        it.reason
                    });
                let error = Diagnostic::error(format!(
                    "the answer to the golden case {name} would change: {how}"
                ));
                let hint = format!(
                    "if the new answers are the right ones, run `ojgen bless {} --force`",
                    context.problem.entry.id
                );
                failures.push(error.note(question.quoted()).hint(hint).into());
            }
        }
    }
    Ok(failures)
}

/// The input as it was blessed, if it is still there and still valid.
fn old_input(context: &CheckContext, name: &str, record: &Record) -> Option<Arc<Question>> {
    let question = match &record.recipe {
        Some(recipe) => input_from_recipe(
            recipe,
            context.problem,
            context.tools.toolchain,
            &context.validator,
        ),
        None => {
            let [path, _] = pair_paths(&context.problem.entry.golden_folder(), name);
            (context
                .validator
                .examine(files::read_data(&path).ok()?, name, Layout::Lenient))
            .ok()?
        }
    };
    question
        .ok()
        .filter(|it| Digest::of(&it.text) == record.input)
        .map(Arc::new)
}

/// The judge's ruling against either answer, when it is held to the other.
fn objection(
    context: &CheckContext,
    question: &Question,
    before: &[u8],
    now: &[u8],
) -> Result<Option<Judgement>> {
    for (output, expected) in [(now, before), (before, now)] {
        let ruling =
            context
                .oracle
                .judge()
                .compare(question.data(), output, Data::Bytes(expected))?;
        if !ruling.verdict.is_accepted() {
            return Ok(Some(ruling));
        }
    }
    Ok(None)
}
