//! Writes a Hydro problem, in a folder of its own as Hydro's import expects.

use std::time::Duration;

use crate::diagnostic::Result;
use crate::exchange::checkers::{self, CheckerRule};
use crate::exchange::formats::{omit_other_limits, submissions};
use crate::exchange::package::{Judging, Package, PackageChecker};
use crate::exchange::program::{PackageLanguage, PackageProgram};
use crate::exchange::quote::{list, quoted};
use crate::exchange::statement::markdown::relinked;
use crate::exchange::tree::{File, names};
use crate::judge::Compare;

/// A judge refuses more than this, unless its administrator says otherwise.
const USUAL_MOST_CASES: usize = 100;
const USUAL_TOTAL_TIME: Duration = Duration::from_secs(60);

/// `NAME`, where the files are `NAME.in` and `NAME.out`.
pub fn file_stem(judging: &Judging) -> Option<&str> {
    let stem = judging.input_file.as_ref()?.as_str().strip_suffix(".in")?;
    (judging
        .output_file
        .as_ref()?
        .as_str()
        .strip_suffix(".out")?
        == stem)
        .then_some(stem)
}

pub fn files(package: &mut Package) -> Result<Vec<File>> {
    omit_other_limits(package);
    let mut files = vec![
        File::new("problem.yaml", problem_yaml(package)),
        File::new("problem.md", statement(package)?),
    ];
    files.extend(
        package
            .images
            .iter()
            .map(|image| image.clone().inside("additional_file")),
    );
    files.extend(
        test_data(package)?
            .into_iter()
            .map(|file| file.inside("testdata")),
    );
    for solution in package.solutions.clone() {
        match lone_source(&solution.program)? {
            Some(file) => files.push(file.inside(&submissions::folder(solution.expectation))),
            None => package.omit(format!(
                "the solution {}: it is not one file",
                solution.program.name
            )),
        }
    }
    let folder = names::Namer::default().name(&package.id, "problem");
    Ok(files.into_iter().map(|file| file.inside(&folder)).collect())
}

fn problem_yaml(package: &mut Package) -> String {
    if package.source.label().is_some() || package.source.url.is_some() {
        package.omit("the source");
    }
    let (pid, title) = (quoted(&package.id), quoted(package.title()));
    format!("pid: {pid}\ntitle: {title}\ntag: {}\n", list(&package.tags))
}

fn statement(package: &Package) -> Result<String> {
    let mut markdown = package.statement_with_dialogues();
    for name in package.images.iter().map(|image| &image.name) {
        markdown = relinked(&markdown, name, &format!("file://{name}"));
    }
    let mut number = 0;
    for sample in package
        .samples()
        .filter(|_| package.judging.interactor.is_none())
    {
        let (input, output) = (sample.input.lossy_text()?, sample.answer.lossy_text()?);
        if !input.contains("```") && !output.contains("```") {
            number += 1;
            for (kind, text) in [("input", input), ("output", output)] {
                let text = text.strip_suffix('\n').unwrap_or(&text);
                markdown += &format!("\n```{kind}{number}\n{text}\n```\n");
            }
        }
    }
    Ok(markdown)
}

fn test_data(package: &mut Package) -> Result<Vec<File>> {
    let limits = package.limits;
    let memory = limits.memory.0.div_ceil(1 << 10);
    let mut config = vec![
        format!("time: {}ms", limits.time.0.as_millis()),
        match memory % 1024 {
            0 => format!("memory: {}m", memory / 1024),
            _ => format!("memory: {memory}k"),
        },
    ];
    config.extend(file_stem(&package.judging).map(|stem| format!("filename: {}", quoted(stem))));
    let mut files = judging(&package.judging, &mut config)?;
    if package.validator.is_some() {
        package.omit("the input validator");
    }
    config.push("cases:".to_owned());
    let mut namer = names::Namer::default();
    for test in &package.tests {
        let name = namer.name(&test.name, "test");
        config.push(format!("  - input: {name}.in\n    output: {name}.out"));
        files.push(File::new(&format!("{name}.in"), test.input.clone()));
        files.push(File::new(&format!("{name}.out"), test.answer.clone()));
    }
    let count = package.tests.len();
    if count > USUAL_MOST_CASES || limits.time.0 * count as u32 > USUAL_TOTAL_TIME {
        package.omit(format!(
            "room for {count} tests of {}: raise the judge's `testcases_max` or `total_time_limit`",
            limits.time
        ));
    }
    files.push(File::new("config.yaml", config.join("\n") + "\n"));
    Ok(files)
}

/// Adds the keys that say how to judge, and gives the file that they name, if any.
fn judging(judging: &Judging, config: &mut Vec<String>) -> Result<Vec<File>> {
    let built_in = match &judging.checker {
        _ if judging.interactor.is_some() => None,
        checker if checker.is_comparing(Compare::Lines) => Some("default"),

        PackageChecker::Program(_) => None,
        _ => CheckerRule::of(judging)?
            .is_by_tokens()
            .then_some("testlib\nchecker: wcmp"),
    };
    if let Some(kind) = built_in {
        config.push(format!("type: default\nchecker_type: {kind}"));
        return Ok(Vec::new());
    }
    let file = lone_source(&checkers::one_testlib_program(judging)?)?;
    config.extend(file.iter().map(|file| match judging.interactor {
        Some(_) => format!("type: interactive\ninteractor: {}", file.name),
        None => format!(
            "type: default\nchecker_type: testlib\nchecker: {}",
            file.name
        ),
    }));
    Ok(Vec::from_iter(file))
}

/// Hydro takes the extension for the name of the language, and calls C++ `cc`.
fn lone_source(program: &PackageProgram) -> Result<Option<File>> {
    let (name, extension) = match (program.language(), program.sources().first()) {
        (Some(PackageLanguage::Cpp), _) => (&*program.name, "cc"),
        (Some(PackageLanguage::Java), Some(main)) => (names::stem(&main.name), "java"),
        (Some(language), _) => (&*program.name, language.extension()),
        (None, _) => return Ok(None),
    };
    Ok(program
        .as_one_source()?
        .map(|source| File::new(&format!("{name}.{extension}"), source)))
}
