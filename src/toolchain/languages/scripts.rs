//! A lone script, or a folder with its own `build` and `run` scripts, as in Kattis packages.

use std::path::Path;

use crate::diagnostic::Result;
use crate::toolchain::Toolchain;
use crate::toolchain::plan::{BuildPlan, BuildStep, COPIES};
use crate::toolchain::sources::{ProgramFile, SourceFiles};

pub fn are_in(sources: &SourceFiles) -> bool {
    sources.file("build").is_some() || sources.file("run").is_some()
}

/// One `#!` script, which runs from a clean and executable copy.
pub fn script(sources: &SourceFiles) -> BuildPlan {
    let mut plan = BuildPlan::default();
    plan.run = sources.files.iter().map(|file| plan.copy(file)).collect();
    plan
}

pub fn plan(toolchain: &Toolchain, sources: &SourceFiles) -> Result<BuildPlan> {
    let is_script = |file: &ProgramFile| file.cleaned().bytes.starts_with(b"#!");
    let copy = |file: &ProgramFile| {
        if is_script(file) {
            file.cleaned()
        } else {
            file.clone()
        }
    };
    let mut plan = BuildPlan {
        copies: sources.files.iter().map(copy).collect(),
        run: vec![format!("{COPIES}/run")],
        ..BuildPlan::default()
    };
    if let Some(build) = sources.file("build") {
        let shell = (!is_script(build)).then(|| "/bin/sh".to_owned());
        plan.steps.push(BuildStep {
            among_copies: true,
            ..BuildStep::new(
                shell
                    .into_iter()
                    .chain([format!("{COPIES}/build")])
                    .collect(),
            )
        });
    }
    // The scripts will call the tools of the languages that lie beside them.
    for entry in &toolchain.languages {
        let is_own = |file: &ProgramFile| {
            (toolchain.language_of(Path::new(&file.name))).is_some_and(|it| it.name == entry.name)
        };
        if sources.files.iter().any(is_own) {
            plan.tools.extend(entry.tool(toolchain));
        }
    }
    Ok(plan)
}
