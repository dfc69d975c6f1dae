//! Holds the judge's side to the setter's examples of what it must refuse: the inputs in `invalid/`
//! and the outputs in `rejected/`.

use std::path::Path;
use std::sync::Arc;

use super::ProblemReport;
use super::context::CheckContext;
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{self, MAX_DATA_BYTES, shown};
use crate::input::Layout;
use crate::judge::Data;
use crate::oracle::{Effort, Reply, blame_judge, golden_test};

pub fn hold(context: &CheckContext, report: &mut ProblemReport) -> Result<()> {
    let entry = &context.problem.entry;
    for path in entry.invalid_inputs()? {
        // Its fault may be a line end, so it is not normalised.
        let text = files::read_bytes(&path, MAX_DATA_BYTES)?;
        if context
            .validator
            .examine(text, &shown(&path), Layout::Strict)?
            .is_ok()
        {
            let error = Diagnostic::error(format!(
                "{} must be invalid, but is taken as an input",
                shown(&path)
            ));
            report.fail(
                error.hint("state the broken condition in `[input] format`, or in the validator"),
            );
        }
    }
    for path in entry.rejected_outputs()? {
        if is_accepted(context, &path)? {
            let error = Diagnostic::error(format!(
                "{} must be rejected, but is accepted",
                shown(&path)
            ));
            report.fail(error.hint("make the checker, or the comparison under [output], stricter"));
        }
    }
    Ok(())
}

fn is_accepted(context: &CheckContext, output: &Path) -> Result<bool> {
    let judge = context.oracle.judge();
    let unjudged = |why: &str, hint: &str| {
        Diagnostic::error(format!("{} cannot be judged: {why}", shown(output))).hint(hint)
    };
    if judge.is_interactive() {
        return Err(unjudged(
            "the problem is interactive",
            "put a program that says this into solutions/wa/",
        ));
    }
    let beside = |extension| {
        let path = output.with_extension(extension);
        path.exists().then(|| files::read_data(&path)).transpose()
    };
    let (text, answer) = match beside("in")? {
        Some(text) => (text, beside("ans")?),
        None => {
            let cases = context.problem.golden_cases()?;
            let case = cases
                .iter()
                .find(|case| output.file_stem() == Some(case.name.as_ref()));
            let case = case.ok_or_else(|| {
                unjudged(
                    "it has no input",
                    "put NAME.in beside it, or name it after a golden case",
                )
            })?;
            let test = golden_test(context.problem, context.tools, case)?;
            (
                test.input.bytes()?.into_owned(),
                Some(test.expected.bytes()?.into_owned()),
            )
        }
    };
    let name = shown(&output.with_extension("in"));
    let question = Arc::new(context.validator.examine(text, &name, Layout::Lenient)??);
    let answer = match answer {
        Some(answer) => answer,
        None => match context
            .oracle
            .session()
            .answer(&question, Effort::Thorough)?
        {
            Reply::Answered(answer) => answer.output,
            Reply::Faulty(fault) => return Err(fault.blaming_the_solution()),
            Reply::OutOfReach => {
                return Err(unjudged(
                    "nothing answers its input",
                    "put the right answer beside it, as NAME.ans",
                ));
            }
        },
    };
    let printed = files::read_bytes(output, MAX_DATA_BYTES)?;
    let ruling = judge.compare(question.data(), &printed, Data::Bytes(&answer))?;
    Ok(blame_judge(ruling, &question)?.verdict.is_accepted())
}
