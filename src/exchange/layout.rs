//! Lays a package out as an archive keeps a problem: the spec, the programs and the golden files.

use super::package::{Package, PackageChecker, PlainComparison, TestMaker};
use super::program::PackageProgram;
use super::quote::{self, quoted};
use super::scores;
use super::tree::names::Namer;
use super::tree::{Blob, File};
use crate::archive::golden::{Dialogue, is_sample};
use crate::archive::{STATEMENT_FILE, verdict_folders};
use crate::diagnostic::Result;
use crate::judge::{Compare, FileName, Limits, Protocol, Stock};
use crate::spec::Scoring;

const DRAFT_KEY: &str = "# The names and bounds are guesses. Copy them from the statement, then remove this line and the next.\ndraft = true\n";

/// The files of the problem's folder, with the spec under this name.
pub fn problem_files(package: &Package, spec_name: &str, draft: Option<&str>) -> Result<Vec<File>> {
    let validator = package
        .validator
        .iter()
        .map(|program| ("validator", program));
    let helpers = validator.chain(package.judging.programs());
    let helpers: Vec<PackageProgram> = helpers
        .map(|(role, program)| program.clone().renamed(role))
        .collect();
    let solutions = solutions(package);
    let main = package
        .main_solution
        .map(|at| format!("{}/{}", solutions[at].0, solutions[at].1.entry_name()));
    let text = spec(package, &helpers, main, draft) + &made_tests(package) + &subtasks(package);
    let mut files = vec![File::new(spec_name, text)];
    files.extend(helpers.iter().flat_map(|program| program.placed_in("")));
    files.extend(
        solutions
            .iter()
            .flat_map(|(folder, program)| program.placed_in(folder)),
    );
    for file in &mut files {
        file.blob = cleaned(&file.blob)?;
    }
    files.extend(
        package
            .statement
            .clone()
            .map(|text| File::new(STATEMENT_FILE, text.trim().to_owned() + "\n")),
    );
    files.extend(package.images.iter().chain(&package.files).cloned());
    Ok(files)
}

/// The tests as they are, with each sample named `sample-…`.
pub fn golden_files(package: &Package) -> Vec<File> {
    let mut files = Vec::new();
    let named = package.tests.iter().zip(test_names(package));
    for (test, name) in named.filter(|(test, _)| test.maker.is_none()) {
        files.push(File::new(&format!("{name}.in"), test.input.clone()));
        files.push(File::new(&format!("{name}.out"), test.answer.clone()));
    }
    let mut namer = Namer::default();
    for dialogue in &package.dialogues {
        let name = format!(
            "{}.{}",
            namer.name(&sample_name(&dialogue.name), ""),
            Dialogue::EXTENSION
        );
        files.push(File::new(&name, dialogue.text.clone()));
    }
    files
}

fn test_names(package: &Package) -> Vec<String> {
    let mut namer = Namer::default();
    let names = package
        .tests
        .iter()
        .map(|test| match test.is_sample || is_sample(&test.name) {
            true => namer.name(&sample_name(&test.name), ""),
            false => namer.name(&test.name, "test"),
        });
    names.collect()
}

/// `[[tests]]`, for those that come without their answers.
fn made_tests(package: &Package) -> String {
    let table = |(maker, name): (&Option<TestMaker>, String)| {
        let source = match maker.as_ref()? {
            TestMaker::File(path) => format!("file = {}", quoted(path)),
            TestMaker::Generator(path, args) => {
                format!("generator = {}\nargs = {}", quoted(path), quote::list(args))
            }
        };
        Some(format!("\n[[tests]]\nname = {}\n{source}\n", quoted(name)))
    };
    package
        .tests
        .iter()
        .map(|test| &test.maker)
        .zip(test_names(package))
        .filter_map(table)
        .collect()
}

fn subtasks(package: &Package) -> String {
    let (names, mut text) = (test_names(package), String::new());
    for (at, subtask) in package.subtasks.iter().enumerate() {
        let members = package
            .tests
            .iter()
            .zip(&names)
            .filter(|(test, _)| test.subtasks.contains(&at));
        let patterns = scores::patterns(
            &Vec::from_iter(members.map(|(_, name)| name.as_str())),
            &names,
        );
        let needs = Vec::from_iter(
            subtask
                .needs
                .iter()
                .map(|&it| package.subtasks[it].name.clone()),
        );
        text += "\n[[subtasks]]\n";
        text += &keys([
            ("name", Some(quoted(&subtask.name))),
            ("points", Some(subtask.points.to_string())),
            (
                "scoring",
                (subtask.scoring != Scoring::default()).then(|| value_name(subtask.scoring)),
            ),
            ("needs", list(&needs)),
            ("tests", list(&patterns)),
        ]);
    }
    text
}

fn sample_name(name: &str) -> String {
    let own = name.get("sample".len()..).filter(|_| is_sample(name));
    format!("sample-{}", Namer::default().name(own.unwrap_or(name), "1"))
}

/// Source text without a mark or CRLF; what is not text stays as it is.
fn cleaned(blob: &Blob) -> Result<Blob> {
    let data = blob.data()?;
    Ok(if data.contains(&0) {
        blob.clone()
    } else {
        data.into()
    })
}

/// Each with its folder, under a name of its own there.
fn solutions(package: &Package) -> Vec<(String, PackageProgram)> {
    let mut namers = std::collections::HashMap::<_, Namer>::new();
    let mut placed = Vec::new();
    for solution in &package.solutions {
        let folder = solution.expectation.folder();
        let program = &solution.program;
        let extension = program
            .entry_name()
            .strip_prefix(&program.name)
            .unwrap_or_default();
        let namer = namers.entry((folder.clone(), extension)).or_default();
        if extension.is_empty() {
            // A folder of one of these names would state a verdict.
            verdict_folders().for_each(|(name, _)| namer.reserve(name));
        }
        // So would a number.
        let is_score = extension.is_empty() && program.name.parse::<f64>().is_ok();
        let wanted = format!(
            "{}{}",
            if is_score { "solution-" } else { "" },
            program.name
        );
        let program = program.clone().renamed(&namer.name(&wanted, "solution"));
        let folder = folder.map_or("solutions".to_owned(), |name| format!("solutions/{name}"));
        placed.push((folder, program));
    }
    placed
}

fn spec(
    package: &Package,
    helpers: &[PackageProgram],
    solution: Option<String>,
    draft: Option<&str>,
) -> String {
    let helper = |role: &str| {
        helpers
            .iter()
            .find(|program| program.name == role)
            .map(PackageProgram::entry_name)
    };
    let file = |name: &Option<FileName>| name.as_ref().map(|name| quoted(name.as_str()));
    let (judging, limits) = (&package.judging, package.limits);
    let origin = &package.source;
    let source = [
        ("judge", &origin.judge),
        ("id", &origin.id),
        ("url", &origin.url),
    ];
    let source = keys(source.map(|(key, value)| (key, value.as_deref().map(quoted))));

    let mut text = keys([
        ("title", package.title.as_deref().map(quoted)),
        (
            "source",
            (!source.is_empty())
                .then(|| format!("{{ {} }}", source.trim_end().replace('\n', ", "))),
        ),
        ("tags", list(&package.tags)),
    ]);
    let limits = keys([
        ("time", Some(quoted(limits.time))),
        ("memory", Some(quoted(limits.memory))),
        (
            "output",
            (limits.output != Limits::default().output).then(|| quoted(limits.output)),
        ),
        ("stack", limits.stack.map(quoted)),
        (
            "time_multiplier",
            limits.time_multiplier.map(|it| it.to_string()),
        ),
    ]);
    let draft = draft.map(|format| format!("{DRAFT_KEY}format = '''\n{format}'''\n"));
    let input = keys([
        ("validator", helper("validator").map(quoted)),
        (
            "validator_exit",
            helper("validator")
                .and(package.validator_exit)
                .map(|it| it.to_string()),
        ),
        ("file", file(&judging.input_file)),
    ]);
    let checker = match &judging.checker {
        // In a package, an interactor with no checker decides alone.
        PackageChecker::Plain(_)
            if judging.interactor.is_some() && judging.protocol != Protocol::Kattis =>
        {
            keys([("checker", Some(quoted(Stock::NONE.name())))])
        }
        PackageChecker::Plain(comparison) => comparison_keys(comparison),
        PackageChecker::Stock(stock) => keys([("checker", Some(quoted(stock.name())))]),
        PackageChecker::Program(_) => keys([("checker", helper("checker").map(quoted))]),
    };
    let states_protocol =
        judging.protocol != Protocol::default() && judging.programs().next().is_some();
    let output = keys([
        ("interactor", helper("interactor").map(quoted)),
        (
            "protocol",
            states_protocol.then(|| value_name(judging.protocol)),
        ),
        ("full_points", judging.full_points.map(|it| it.to_string())),
        ("args", list(&judging.args)),
        ("file", file(&judging.output_file)),
    ]);
    let tables = [
        ("limits", limits),
        ("input", draft.unwrap_or_default() + &input),
        ("output", checker + &output),
        ("solution", keys([("file", solution.map(quoted))])),
    ];
    for (name, keys) in tables.into_iter().filter(|(_, keys)| !keys.is_empty()) {
        text += &format!("\n[{name}]\n{keys}");
    }
    text.trim_start().to_owned()
}

fn comparison_keys(comparison: &PlainComparison) -> String {
    let (absolute, relative) = (comparison.absolute_tolerance, comparison.relative_tolerance);
    let tolerances = if absolute == relative {
        [absolute, None, None]
    } else {
        [None, absolute, relative]
    };
    let [either, absolute, relative] = tolerances.map(|error| error.map(|error| error.to_string()));
    keys([
        (
            "compare",
            (comparison.compare != Compare::default()).then(|| value_name(comparison.compare)),
        ),
        (
            "ignore_case",
            comparison.ignore_case.then(|| "true".to_owned()),
        ),
        ("tolerance", either),
        ("absolute_tolerance", absolute),
        ("relative_tolerance", relative),
    ])
}

/// A line for each key that has a value.
fn keys<const N: usize>(pairs: [(&str, Option<String>); N]) -> String {
    let line = |(key, value): (&str, Option<String>)| Some(format!("{key} = {}\n", value?));
    pairs.into_iter().filter_map(line).collect()
}

fn list(items: &[String]) -> Option<String> {
    (!items.is_empty()).then(|| quote::list(items))
}

fn value_name(value: impl std::fmt::Debug) -> String {
    quoted(format!("{value:?}").to_lowercase())
}
