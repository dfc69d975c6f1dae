//! Lemon's contests: a `.cdf` file in JSON, and a folder for each problem under `data/`.

use serde::Deserialize;

use super::{PackageReader, plain, quantity, set_largest_limits, take_jury, unjudgeable};
use crate::diagnostic::{Diagnostic, Result};
use crate::exchange::package::{Package, PackageChecker, PackageTest, PlainComparison};
use crate::exchange::program::PackageProgram;
use crate::exchange::scores::{self, Group, Worth};
use crate::exchange::tree::{Tree, names};
use crate::judge::{FileName, Protocol, Stock, Tolerance};

/// How the first Lemon's files begin, which are Qt's own serialisation.
const BINARY_MARK: [u8; 4] = [0x20, 0x11, 0x11, 0x27];
/// After a number, among the inputs: the subtask that this one depends on.
const DEPENDENCE_MARK: &str = "_lemon_SUbtaskDEPENDENCE_fLAg";

pub const READER: PackageReader = PackageReader {
    name: "Lemon",
    recognises: |tree| description(tree).is_some(),
    read,
};

#[derive(Deserialize)]
struct Contest {
    #[serde(default)]
    tasks: Vec<Task>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Task {
    problem_title: String,
    source_file_name: String,
    input_file_name: String,
    output_file_name: String,
    standard_input_check: bool,
    standard_output_check: bool,
    task_type: u8,
    comparison_mode: u8,
    #[serde(default)]
    diff_arguments: String,
    #[serde(default)]
    real_precision: u8,
    #[serde(default)]
    special_judge: String,
    test_cases: Vec<TestCase>,
}

/// A subtask, whose worst test decides.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct TestCase {
    full_score: u32,
    time_limit: u32,
    memory_limit: i32,
    input_files: Vec<String>,
    output_files: Vec<String>,
}

fn description(tree: &Tree) -> Option<String> {
    tree.children("")
        .into_iter()
        .find(|path| names::extension(path) == "cdf" && tree.has_folder("data"))
}

fn read(tree: &mut Tree) -> Result<Vec<Package>> {
    let path = description(tree).unwrap_or_default();
    let blob = tree.take_named(&path, "")?;
    let mut tasks = Vec::new();
    if !blob.bytes()?.starts_with(&BINARY_MARK) {
        let contest: Contest =
            serde_json::from_str(&blob.text(&tree.shown(&path))?).map_err(|fault| {
                Diagnostic::error(format!("cannot read {}: {fault}", tree.shown(&path)))
                    .hint("save the contest again in LemonLime")
            })?;
        tasks = contest.tasks;
    }
    if tasks.is_empty() {
        let mut packages = plain::packages(tree)?;
        let lack =
            format!("limits and scores: {path} states none in JSON, as LemonLime saves them");
        packages.iter_mut().for_each(|package| package.omit(&lack));
        return Ok(packages);
    }
    let package = |task: Task| {
        let mut package = Package {
            id: task.source_file_name.clone(),
            title: Some(task.problem_title.clone()),
            ..Package::default()
        };
        let read = task
            .read_judging(tree, &path, &mut package)
            .and_then(|()| task.read_tests(tree, &path, &mut package));
        package.refusal = read.err();
        package
    };
    Ok(tasks.into_iter().map(package).collect())
}

impl Task {
    fn read_judging(&self, tree: &mut Tree, named_in: &str, package: &mut Package) -> Result<()> {
        if self.task_type != 0 {
            return Err(unjudgeable(
                tree,
                &format!(
                    "has {}, an output-only problem or one with a grader",
                    self.problem_title
                ),
            ));
        }
        let file = |is_stream: bool, name: &String| {
            (!is_stream)
                .then(|| FileName::try_from(name.clone()).map_err(Diagnostic::error))
                .transpose()
        };
        package.judging.input_file = file(self.standard_input_check, &self.input_file_name)?;
        package.judging.output_file = file(self.standard_output_check, &self.output_file_name)?;
        let stock = |name| {
            Stock::named(name)
                .map(PackageChecker::Stock)
                .unwrap_or_default()
        };
        package.judging.checker = match self.comparison_mode {
            0 => stock("fcmp"),
            1 => stock("lcmp"),
            2 => {
                package.omit(format!(
                    "`diff {}`: lines are compared token by token",
                    self.diff_arguments
                ));
                stock("lcmp")
            }
            3 => {
                let error = format!("1e-{}", self.real_precision)
                    .parse::<Tolerance>()
                    .ok();
                PackageChecker::Plain(PlainComparison {
                    absolute_tolerance: error,
                    relative_tolerance: error,
                    ..PlainComparison::default()
                })
            }
            mode => {
                package.judging.protocol = if mode == 4 {
                    Protocol::Lemon
                } else {
                    Protocol::Hydro
                };
                PackageChecker::Program(self.take_checker(tree, named_in)?)
            }
        };
        Ok(())
    }

    /// Lemon names the built checker, so its source is looked for beside it.
    fn take_checker(&self, tree: &mut Tree, named_in: &str) -> Result<PackageProgram> {
        let built = names::join("data", &self.special_judge.replace('\\', "/"));
        let stem = built.strip_suffix(".exe").unwrap_or(&built);
        let sources = ["cpp", "cc", "c"].map(|extension| format!("{stem}.{extension}"));
        let source = sources
            .iter()
            .find(|path| tree.peek(path).is_some())
            .ok_or_else(|| {
                Diagnostic::error(format!(
                    "the checker {} comes without its source",
                    tree.shown(&built)
                ))
                .hint(format!("add it as {}", sources[0]))
            })?;
        take_jury(tree, source, named_in)
    }

    fn read_tests(&self, tree: &mut Tree, named_in: &str, package: &mut Package) -> Result<()> {
        let (mut groups, mut limits, place) = (Vec::new(), Vec::new(), tree.shown(named_in));
        for (number, case) in (1..).zip(&self.test_cases) {
            let (needs, inputs): (Vec<_>, Vec<_>) = case
                .input_files
                .iter()
                .partition(|it| it.ends_with(DEPENDENCE_MARK));
            if inputs.len() != case.output_files.len() {
                return Err(Diagnostic::error(format!(
                    "in {place}, the inputs and outputs of test {number} do not pair up"
                ))
                .hint("correct the test in LemonLime"));
            }
            let first = package.tests.len();
            for (input, output) in inputs.into_iter().zip(&case.output_files) {
                let mut take = |path: &str| tree.take_named(&names::join("data", path), named_in);
                let name = plain::test_name(names::last(&input.replace('\\', "/")));
                package
                    .tests
                    .push(PackageTest::named(&name, take(input)?, take(output)?));
            }
            // Lemon writes -1 for no limit.
            let memory = u32::try_from(case.memory_limit).unwrap_or(2048);
            limits.push((
                quantity(&case.time_limit.to_string(), "ms", &place)?,
                quantity(&memory.to_string(), "MiB", &place)?,
            ));
            let needs = needs
                .iter()
                .map(|it| it.trim_end_matches(DEPENDENCE_MARK).to_owned())
                .collect();
            groups.push(Group {
                needs,
                ..Group::new(
                    number,
                    Worth::Together(
                        case.full_score.into(),
                        (first..package.tests.len()).collect(),
                    ),
                )
            });
        }
        set_largest_limits(package, &limits);
        scores::set(package, groups);
        Ok(())
    }
}
