//! Writes a Hydro problem, in a folder of its own as Hydro's import expects.

use std::time::Duration;

use super::programs;
use crate::diagnostic::Result;
use crate::exchange::checkers::{self, CheckerRule, Compilers};
use crate::exchange::formats::omit_other_limits;
use crate::exchange::package::{Judging, Package, PackageChecker};
use crate::exchange::quote::{list, quoted};
use crate::exchange::statement::markdown::relinked;
use crate::exchange::tree::{File, names};
use crate::judge::{ByteSize, Compare};

/// A judge refuses more than this, unless its administrator says otherwise.
const USUAL_MOST_CASES: usize = 100;
const USUAL_TOTAL_TIME: Duration = Duration::from_secs(60);
const USUAL_MEMORY: ByteSize = ByteSize::mebibytes(512);
const USUAL_OUTPUT: ByteSize = ByteSize::mebibytes(32);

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

pub fn files(package: &mut Package, compilers: Compilers) -> Result<Vec<File>> {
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
        test_data(package, compilers)?
            .into_iter()
            .map(|file| file.inside("testdata")),
    );
    files.extend(programs::solutions(package, compilers)?);
    let folder = names::Namer::default().name(&package.id, "problem");
    Ok(files.into_iter().map(|file| file.inside(&folder)).collect())
}

fn problem_yaml(package: &mut Package) -> String {
    if package.source.label().is_some() || package.source.url.is_some() {
        package.omit("the source");
    }
    // Hydro numbers a problem itself unless its id is a letter, and then letters and digits.
    let mut pid = package.id.replace(|c: char| !c.is_ascii_alphanumeric(), "");
    if !pid.starts_with(char::is_alphabetic) {
        pid.insert(0, 'P');
    }
    let (pid, title) = (quoted(pid), quoted(package.title()));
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

fn test_data(package: &mut Package, compilers: Compilers) -> Result<Vec<File>> {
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
    let mut files = judging(package, &mut config, compilers)?;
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
    omit_room(package, package.tests.len());
    files.push(File::new("config.yaml", config.join("\n") + "\n"));
    Ok(files)
}

/// Adds the keys that say how to judge, and gives the file that they name, if any.
fn judging(
    package: &mut Package,
    config: &mut Vec<String>,
    compilers: Compilers,
) -> Result<Vec<File>> {
    let judging = &package.judging;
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
    let keys = match judging.interactor {
        Some(_) => "type: interactive\ninteractor",
        None => "type: default\nchecker_type: testlib\nchecker",
    };
    let program = checkers::one_testlib_program(judging)?;
    let file = programs::jury_file(&program, package, compilers);
    config.push(format!("{keys}: {}", file.name));
    Ok(vec![file])
}

/// Names each setting of a judge that must be raised before it runs `count` tests of this problem.
fn omit_room(package: &mut Package, count: usize) {
    let limits = package.limits;
    let answers = package
        .tests
        .iter()
        .map(|test| ByteSize(test.answer.size()));
    let largest = answers.max().unwrap_or_default();
    let needs = [
        (
            count > USUAL_MOST_CASES,
            format!("{count} tests"),
            "testcases_max",
        ),
        (
            limits.time.0 * count as u32 > USUAL_TOTAL_TIME,
            format!("{count} tests of {}", limits.time),
            "total_time_limit",
        ),
        (
            limits.memory > USUAL_MEMORY,
            format!("{} of memory", limits.memory),
            "memoryMax",
        ),
        (
            largest > USUAL_OUTPUT,
            format!("an output of {largest}"),
            "stdio_size",
        ),
    ];
    for (_, what, setting) in needs.into_iter().filter(|(is_over, ..)| *is_over) {
        package.omit(format!(
            "room for {what}: Hydro refuses that until the judge's `{setting}` is raised"
        ));
    }
}
