//! Gives a golden case's data, made again from its recipe where it is not stored.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;

use super::{Effort, Oracle, Question, Reply, Tools, Validator, generated_input};
use crate::archive::Problem;
use crate::archive::golden::{Content, Digest, GoldenCase, StoredRecipe};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{self, shown};
use crate::input::Layout;
use crate::judge::{Data, Judge, Keep};
use crate::toolchain::{Runnable, Toolchain};

pub struct Test {
    pub name: String,
    pub input: CaseData,
    /// Empty for an interactive case that has no answer file.
    pub expected: CaseData,
}

pub enum CaseData {
    File(PathBuf),
    Bytes(Vec<u8>),
}

impl CaseData {
    pub fn data(&self) -> Data<'_> {
        match self {
            Self::File(path) => Data::File(path),
            Self::Bytes(bytes) => Data::Bytes(bytes),
        }
    }

    pub fn bytes(&self) -> Result<Cow<'_, [u8]>> {
        Ok(match self {
            Self::File(path) => files::read_data(path)?.into(),
            Self::Bytes(bytes) => bytes.into(),
        })
    }
}

/// Every golden case of a problem, samples first. A recipe that has drifted is an error.
pub fn golden_tests(problem: &Problem, tools: Tools) -> Result<Vec<Test>> {
    let cases = problem.golden_cases()?;
    cases
        .par_iter()
        .map(|case| golden_test(problem, tools, case))
        .collect()
}

pub fn golden_test(problem: &Problem, tools: Tools, case: &GoldenCase) -> Result<Test> {
    let (input, expected) = match &case.content {
        Content::Files { input, .. } => {
            (CaseData::File(input.clone()), stored_output(problem, case)?)
        }
        Content::Recipe(recipe) => {
            let (input, output) = expand(problem, tools, case, recipe)?;
            (CaseData::Bytes(input), CaseData::Bytes(output))
        }
    };
    Ok(Test {
        name: case.name.clone(),
        input,
        expected,
    })
}

/// The expected output of a stored case, which only an interactor or some checkers can do without.
pub fn stored_output(problem: &Problem, case: &GoldenCase) -> Result<CaseData> {
    match &case.content {
        Content::Files {
            expected: Some(path),
            ..
        } => Ok(CaseData::File(path.clone())),
        Content::Files { input, .. } if !problem.spec.output.needs_no_answers() => {
            let mut hint = format!("add {}", shown(&input.with_extension("out")));
            if case.may_be_answered() {
                hint += &format!(", or let `ojgen bless {}` write it", problem.entry.id);
            }
            Err(Diagnostic::error(format!("{} has no expected output", shown(input))).hint(hint))
        }
        _ => Ok(CaseData::Bytes(Vec::new())),
    }
}

/// Whether an interactive problem is judged by its answer files, which generated inputs lack:
/// `program` passes the first golden case that has one, and fails without it.
pub fn needs_answer_files(problem: &Problem, judge: &Judge, program: &Runnable) -> Result<bool> {
    if !judge.is_interactive() {
        return Ok(false);
    }
    for case in problem.entry.unblessed_cases()? {
        let expected = stored_output(problem, &case)?;
        if let Content::Files { input, .. } = &case.content
            && !expected.bytes()?.trim_ascii().is_empty()
        {
            let passes = |expected| -> Result<bool> {
                let judgement = judge.judge(program, Data::File(input), expected, Keep::Start)?;
                Ok(judgement.verdict.is_accepted())
            };
            return Ok(!passes(Data::Bytes(b""))? && passes(expected.data())?);
        }
    }
    Ok(false)
}

pub fn input_from_recipe(
    recipe: &StoredRecipe,
    problem: &Problem,
    toolchain: &Toolchain,
    validator: &Validator,
) -> Result<Question> {
    match recipe {
        StoredRecipe::Sampler(recipe) => {
            let format = problem.spec.needs_format()?;
            Ok(Question::written(format, recipe.expand(format)?))
        }
        StoredRecipe::Subtask { name, recipe } => {
            let subtask = problem.spec.subtasks.iter().find(|it| it.name == *name);
            let format = subtask.and_then(|it| it.format()).ok_or_else(|| {
                Diagnostic::error(format!(
                    "a golden case was made for the subtask {name}, whose bounds are gone"
                ))
                .hint(format!("run `ojgen bless {}`", problem.entry.id))
            })?;
            Ok(Question::written(format, recipe.expand(format)?))
        }
        StoredRecipe::File(file) => {
            let path = problem.entry.folder.join(file);
            validator.examine(files::read_data(&path)?, &shown(&path), Layout::Lenient)?
        }
        StoredRecipe::Generator { program, args } => {
            let generator = match problem
                .spec
                .generator
                .as_ref()
                .filter(|it| it.name() == program)
            {
                Some(own) => own.build(toolchain)?,
                None => toolchain.build_helper(&problem.entry.folder.join(program))?,
            };
            let args: Vec<&str> = args.iter().map(String::as_str).collect();
            generated_input(&generator, &args, validator)
        }
    }
}

/// Says so if a recipe's input, or the output for it, is no longer what `bless` saw.
pub fn drift(
    problem: &Problem,
    case: &GoldenCase,
    input: &[u8],
    output: Option<&[u8]>,
) -> Option<Diagnostic> {
    let record = case.record.as_ref()?;
    let (why, flag) = if Digest::of(input) != record.input {
        (
            "its recipe now gives another input: the format or the generator has changed",
            "",
        )
    } else if output.is_some_and(|output| Digest::of(output) != record.output) {
        (
            "the spec's answer to its input is not the one that was blessed",
            " --force",
        )
    } else {
        return None;
    };
    let id = &problem.entry.id;
    let drifted = Diagnostic::error(format!("the golden case {} of {id} has drifted", case.name));
    Some(drifted.note(why).hint(format!(
        "if the change is meant, run `ojgen bless {id}{flag}`"
    )))
}

/// The input and output of a recipe. The cache keeps them by their hashes, since making them can
/// take seconds.
fn expand(
    problem: &Problem,
    tools: Tools,
    case: &GoldenCase,
    recipe: &StoredRecipe,
) -> Result<(Vec<u8>, Vec<u8>)> {
    let validator = Validator::new(&problem.spec, tools)?;
    let question = Arc::new(input_from_recipe(
        recipe,
        problem,
        tools.toolchain,
        &validator,
    )?);
    let drifted = |output| drift(problem, case, &question.text, output).map_or(Ok(()), Err);
    drifted(None)?;
    let kept = (case.record.as_ref()).map(|record| {
        tools
            .toolchain
            .records_folder()
            .join(format!("output-{}", record.output))
    });
    if let Some(output) = kept.as_ref().and_then(|path| std::fs::read(path).ok())
        && drift(problem, case, &question.text, Some(&output)).is_none()
    {
        return Ok((question.text.clone(), output));
    }
    let oracle = Oracle::new(problem, tools.toolchain, tools.judge_of(problem)?)?;
    let Reply::Answered(answer) = oracle.session().answer(&question, Effort::Thorough)? else {
        let id = &problem.entry.id;
        return Err(Diagnostic::error(format!(
            "the spec of {id} no longer answers its golden case {}",
            case.name
        ))
        .hint(format!("`ojgen check {id}` says why")));
    };
    drifted(Some(&answer.output))?;
    if let Some(path) = kept {
        // A cache that cannot be written only costs time.
        let _ = files::write_atomically(&path, &answer.output);
    }
    Ok((question.text.clone(), answer.output))
}
