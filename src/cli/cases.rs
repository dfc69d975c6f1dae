//! The cases that `test` runs.

use std::path::Path;

use rayon::prelude::*;

use crate::archive::Problem;
use crate::archive::golden::Content;
use crate::diagnostic::{Diagnostic, Result};
use crate::files::shown;
use crate::judge::find_cases;
use crate::oracle::{CaseData, Tools, golden_test};

pub struct Case {
    pub name: String,
    pub input: CaseData,
    pub expected: Option<CaseData>,
    pub is_golden: bool,
}

/// A problem's golden cases, and then those in a folder; if any are `wanted`, only these.
pub fn gather(
    problem: Option<&Problem>,
    folder: Option<&Path>,
    wanted: &[String],
    tools: Tools,
) -> Result<Vec<Case>> {
    let mut golden = problem
        .map(|it| it.golden_cases())
        .transpose()?
        .unwrap_or_default();
    let mut own = folder
        .filter(|it| it.is_dir())
        .map(find_cases)
        .transpose()?
        .unwrap_or_default();
    if golden.is_empty() && own.is_empty() {
        return Err(none(problem, folder));
    }
    for case in own
        .iter_mut()
        .filter(|case| golden.iter().any(|it| it.name == case.name))
    {
        case.name = shown(&case.input.with_extension(""));
    }
    if !wanted.is_empty() {
        let names = Vec::from_iter(
            golden
                .iter()
                .map(|it| &it.name)
                .chain(own.iter().map(|it| &it.name))
                .cloned(),
        );
        let chosen = wanted
            .iter()
            .map(|it| meant(it, &names))
            .collect::<Result<Vec<_>>>()?
            .concat();
        golden.retain(|case| chosen.contains(&&case.name));
        own.retain(|case| chosen.contains(&&case.name));
    }
    let opened = problem.into_par_iter().flat_map(|problem| {
        golden.par_iter().map(move |case| {
            let (input, expected) = match &case.content {
                Content::Files { input, expected } => (
                    CaseData::File(input.clone()),
                    expected.clone().map(CaseData::File),
                ),
                Content::Recipe(_) => {
                    golden_test(problem, tools, case).map(|it| (it.input, Some(it.expected)))?
                }
            };
            let name = case.name.clone();
            Ok(Case {
                name,
                input,
                expected,
                is_golden: true,
            })
        })
    });
    let mut cases: Vec<Case> = opened.collect::<Result<_>>()?;
    cases.extend(own.into_iter().map(|case| Case {
        name: case.name,
        input: CaseData::File(case.input),
        expected: case.expected.map(CaseData::File),
        is_golden: false,
    }));
    Ok(cases)
}

/// The case of that name, or else those whose names end in it, as `sample-2` does in `2`.
fn meant<'a>(wanted: &str, names: &'a [String]) -> Result<Vec<&'a String>> {
    let wanted = wanted.strip_suffix(".in").unwrap_or(wanted);
    let is_end = |name: &&String| {
        name.strip_suffix(wanted)
            .is_some_and(|it| it.ends_with(['-', '/', '_']))
    };
    let found = match names.iter().find(|name| *name == wanted) {
        Some(name) => vec![name],
        None => names.iter().filter(is_end).collect(),
    };
    if found.is_empty() {
        let some = Vec::from_iter(names.iter().take(8).map(String::as_str)).join(", ");
        return Err(Diagnostic::error(format!("there is no case `{wanted}`"))
            .hint(format!("among the cases are {some}")));
    }
    Ok(found)
}

fn none(problem: Option<&Problem>, folder: Option<&Path>) -> Diagnostic {
    let Some(problem) = problem else {
        let folder = folder.unwrap_or(Path::new(""));
        let missing = if folder.is_dir() {
            ""
        } else {
            ": there is no such folder"
        };
        return Diagnostic::error(format!("no cases in {}{missing}", shown(folder))).hint(
            "a case is NAME.in with NAME.out or NAME.ans; `ojgen add` makes one, and `--tests DIR` or `--problem ID` says where they are",
        );
    };
    let hint = match problem.spec.trusted_format().is_some() || problem.spec.generator.is_some() {
        true => format!("`ojgen bless {}` writes some", problem.entry.id),
        false => {
            "`ojgen add` makes one; for an interactive problem, `ojgen run` lets you play the judge"
                .to_owned()
        }
    };
    Diagnostic::error(format!(
        "no cases in {}",
        shown(&problem.entry.golden_folder())
    ))
    .hint(hint)
}
