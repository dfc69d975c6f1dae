//! Emits and builds the programs that `check` judges.

use std::path::Path;

use rayon::prelude::*;

use super::submission::{Author, Submission};
use super::{ArchiveChecker, LeftOut, ProblemReport, ProgramReport};
use crate::archive::{Expectation, Problem};
use crate::diagnostic::{Diagnostic, Result};
use crate::emit::{self, Language, What};
use crate::judge::Verdict;
use crate::spec::Implementation;
use crate::toolchain::{Profile, ProgramSource};

/// Emits and compiles a problem's programs; one that does not compile fails the problem.
pub fn build(
    checker: &ArchiveChecker,
    problem: &Problem,
    is_wanted: impl Fn(Expectation) -> bool,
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
    let hand_written = problem.hand_written()?;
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
    for program in hand_written.iter().filter(|it| is_wanted(it.expectation)) {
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
                    score: None,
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
