//! Writes a Hydro problem. Hydro's import expects each in a folder of its own.

use std::time::Duration;

use super::programs;
use crate::diagnostic::{Diagnostic, Result};
use crate::exchange::checkers::{self, CheckerRule, Compilers};
use crate::exchange::formats::{omit_counterexamples, omit_other_limits, omit_pdf_pictures};
use crate::exchange::package::{Judging, Package, PackageChecker, PackageSubtask, PackageTest};
use crate::exchange::quote::{list, quoted};
use crate::exchange::statement::markdown::relinked;
use crate::exchange::tree::{File, names};
use crate::judge::{ByteSize, Compare, Protocol};
use crate::spec::Scoring;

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
    omit_pdf_pictures(package);
    omit_counterexamples(package);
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
    Ok(files)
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
    let (mut namer, mut cases) = (names::Namer::default(), Vec::new());
    for test in &package.tests {
        let name = namer.name(&test.name, "test");
        cases.push(format!("- {{ input: {name}.in, output: {name}.out }}"));
        files.push(File::new(&format!("{name}.in"), test.input.clone()));
        files.push(File::new(&format!("{name}.out"), test.answer.clone()));
    }
    package.score_as_a_whole_unless_scored();
    config.extend(subtasks(package, &cases)?);
    // Hydro runs a test again for each of its subtasks.
    omit_room(
        package,
        package
            .tests
            .iter()
            .map(|it| it.subtasks.len().max(1))
            .sum(),
    );
    files.push(File::new("config.yaml", config.join("\n") + "\n"));
    Ok(files)
}

/// The lines of `subtasks`; `cases` has one for each test.
fn subtasks(package: &mut Package, cases: &[String]) -> Result<Vec<String>> {
    let mut subtasks = package.subtasks.clone();
    // Hydro shares what is left of 100 points among the subtasks that have none.
    let leaves_points = subtasks.iter().map(|it| it.points).sum::<f64>() < 100.0;
    if let Some(free) = subtasks.iter().find(|it| it.points == 0.0 && leaves_points) {
        return Err(Diagnostic::error(format!(
            "Hydro would give the subtask {} what is left of 100 points",
            free.name
        ))
        .hint("give it points, or let the others add up to 100"));
    }
    let members = |at: Option<usize>| {
        let is_in = |test: &PackageTest| {
            at.map_or(test.subtasks.is_empty(), |at| test.subtasks.contains(&at))
        };
        Vec::from_iter(
            package
                .tests
                .iter()
                .zip(cases)
                .filter(|(test, _)| is_in(test))
                .map(|(_, case)| &**case),
        )
    };
    let mut groups = Vec::from_iter((0..subtasks.len()).map(|at| members(Some(at))));
    match members(None) {
        rest if rest.is_empty() => {}
        _ if leaves_points => package.omit("the tests that are in no subtask, for which Hydro would give what is left of 100 points"),
        rest => {
            groups.push(rest);
            subtasks.push(PackageSubtask {
                name: String::new(),
                points: 0.0,
                scoring: Scoring::Sum,
                needs: Vec::new(),
            });
        }
    }
    let mut lines = vec!["subtasks:".to_owned()];
    for (id, (subtask, cases)) in (1..).zip(subtasks.iter().zip(groups)) {
        // Under `min`, Hydro runs no test of a subtask that has no points.
        let is_sum = subtask.scoring == Scoring::Sum || subtask.points == 0.0;
        lines.push(format!(
            "  - id: {id}\n    score: {}\n    type: {}",
            subtask.points,
            if is_sum { "sum" } else { "min" }
        ));
        let needs = Vec::from_iter(subtask.needs.iter().map(|at| at + 1));
        lines.extend((!needs.is_empty()).then(|| format!("    if: {needs:?}")));
        lines.push(format!("    cases:\n      {}", cases.join("\n      ")));
        if is_sum && subtask.points % cases.len() as f64 != 0.0 {
            package.omit(format!(
                "equal points for the tests of the subtask {}: Hydro gives each a whole number",
                subtask.name
            ));
        }
    }
    Ok(lines)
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
    let program = checkers::one_program(package, Protocol::Hydro)?;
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
