//! Writes a problem's golden files, once its solution has stood up to its reference.

mod answers;
mod choice;

use std::sync::Arc;

pub use choice::is_automatic;

use self::choice::Choice;
use super::Failure;
use super::context::{CheckContext, generated_name};
use super::golden::{self, Opened};
use super::mutation::LiveMutants;
use crate::archive::Entry;
use crate::archive::golden::{
    AnsweredBy, Changes, Content, Force, GoldenCase, MAX_STORED_BYTES, replace,
};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{self, shown};
use crate::input::Layout;
use crate::judge::Verdict;
use crate::oracle::{Effort, NO_ANSWER_FILES, Reply, Tools};
use crate::process;
use crate::stress::InputSupply;

pub struct Blessed {
    /// Who answered each case that `bless` made.
    pub answered_by: Vec<AnsweredBy>,
    /// How many of the cases are there to kill a mutant.
    pub for_mutants: usize,
    pub changes: Changes,
    pub warnings: Vec<Diagnostic>,
}

/// Why nothing was written.
pub enum BlessError {
    /// The solution or a case that people added is wrong, or answers would change.
    Wrong(Vec<Failure>),
    Broken(Diagnostic),
}

impl From<Diagnostic> for BlessError {
    fn from(error: Diagnostic) -> Self {
        Self::Broken(error)
    }
}

impl From<Failure> for BlessError {
    fn from(failure: Failure) -> Self {
        Self::Wrong(vec![failure])
    }
}

pub fn bless(entry: &Entry, tools: Tools, force: Force) -> Result<Blessed, BlessError> {
    let problem = entry.load()?;
    let context = CheckContext::new(&problem, tools)?;
    if !context.oracle.knows_answers() {
        let message = format!(
            "{} has neither a [reference] nor a [solution] to answer inputs",
            entry.id
        );
        return Err(Diagnostic::error(message)
            .hint("add one of them to the spec")
            .into());
    }
    if context.needs_answer_files()? {
        let hint = "add each case by hand, with the answer file that the interactor reads";
        return Err(Diagnostic::error(NO_ANSWER_FILES).hint(hint).into());
    }
    let mut choice = Choice::new(&context);
    for case in entry.unblessed_cases()? {
        adopt(&context, &mut choice, &case)?;
    }
    choice.named_tests()?;
    let mut for_mutants = 0;
    if let Some(supply) = context.supply()? {
        choice.automatic_cases(&supply)?;
        survey(&context, &supply, &mut choice)?;
        for_mutants = kill_mutants(&context, &supply, &mut choice)?;
    }
    let mut cases = choice.into_cases();
    if force == Force::No {
        let changed = answers::changed(&context, &mut cases)?;
        if !changed.is_empty() {
            return Err(BlessError::Wrong(changed));
        }
    }
    let changes = process::uninterrupted(|| replace(&entry.golden_folder(), &cases, force))?;
    Ok(Blessed {
        answered_by: cases.iter().map(|case| case.answered_by).collect(),
        for_mutants,
        changes,
        warnings: Vec::from_iter(
            context.oracle.distrust().into_iter().chain(
                problem
                    .spec
                    .draft_notice(Diagnostic::warning, "no case was made from it"),
            ),
        ),
    })
}

/// The spec must agree with the cases that people added; an input that came alone gets its output.
fn adopt(context: &CheckContext, choice: &mut Choice, case: &GoldenCase) -> Result<(), BlessError> {
    if let Content::Files { input, expected } = &case.content
        && (expected.is_none() || case.record.is_some())
        && case.may_be_answered()
    {
        let examined =
            context
                .validator
                .examine(files::read_data(input)?, &shown(input), Layout::Lenient)?;
        return choice.answer_added_input(&case.name, Arc::new(examined.map_err(Failure::from)?));
    }
    match golden::open(context, &mut context.oracle.session(), case, false)? {
        Opened::Sound { trial, .. } => {
            choice.note_existing(
                &case.name,
                &trial.question,
                &trial
                    .expected
                    .map(|answer| answer.output)
                    .unwrap_or_default(),
            );
            Ok(())
        }
        Opened::SolutionFails(failure) | Opened::Unsound(failure) => Err(failure.into()),
    }
}

/// Compares the solution with the reference on all that `check` does, and keeps an input for each
/// answer that the cases so far lack.
fn survey(
    context: &CheckContext,
    supply: &InputSupply,
    choice: &mut Choice,
) -> Result<(), BlessError> {
    let mut session = context.oracle.session();
    for number in context
        .numbers(supply)
        .into_iter()
        .filter(|&number| supply.largest(number).is_none())
    {
        let question = supply.question(number)?;
        match session.verify(&question, Effort::Thrifty)? {
            Reply::Answered(answer) if question.text.len() <= MAX_STORED_BYTES => {
                choice.keep_for_its_answer(&question, answer)
            }
            Reply::Faulty(fault) if fault.verdict() != Verdict::TimeLimit => {
                return Err(context
                    .solution_failure(&generated_name(supply, number), fault)
                    .into());
            }
            _ => {}
        }
    }
    Ok(())
}

fn kill_mutants(
    context: &CheckContext,
    supply: &InputSupply,
    choice: &mut Choice,
) -> Result<usize, BlessError> {
    let Some(mut mutants_left) = LiveMutants::new(context)? else {
        return Ok(0);
    };
    for (question, output) in choice.small_cases() {
        mutants_left.cull(question, output);
    }
    let mut added = 0;
    for killer in mutants_left.hunt(supply, None)? {
        added += usize::from(choice.add_numbered("mutant", killer, None)?);
    }
    Ok(added)
}
