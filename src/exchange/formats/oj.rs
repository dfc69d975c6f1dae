//! Folders of `.in` and `.out` files, as online-judge-tools keeps them in `test/`.
//!
//! They say nothing of limits or checkers, so an export adds a file that does, and a script.

use serde::Deserialize;

use super::{PackageReader, PackageWriter, omit_other_limits, plain, submissions};
use crate::archive::Expectation;
use crate::diagnostic::{Diagnostic, Result, SourceFile};
use crate::exchange::package::{Judging, Package, PackageChecker, PlainComparison};
use crate::exchange::program::PackageLanguage;
use crate::exchange::scores::{self, Group, Worth};
use crate::exchange::tree::{File, Tree, names};
use crate::exchange::{checkers, layout, statement};
use crate::judge::{Compare, FileName, Limits, Protocol, Stock, Tolerance};
use crate::spec::{Origin, Scoring};
use crate::{archive, files};

/// A spec with the keys that a package has.
const SETTINGS: &str = "judging.toml";

pub const READER: PackageReader = PackageReader {
    name: "oj",
    recognises: |tree| tree.peek(SETTINGS).is_some(),
    read: |tree| Ok(vec![read(tree)?]),
};

pub const WRITER: PackageWriter = PackageWriter {
    name: "oj",
    is_one_file: false,
    can_name_files: |_| false,
    check_path: |_| None,
    write: |package, _| write(package),
    write_contest: |_, packages, _| super::in_folders(packages, write),
};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct JudgingFile {
    title: Option<String>,
    tags: Vec<String>,
    source: Origin,
    limits: Limits,
    input: InputSettings,
    output: OutputSettings,
    subtasks: Vec<SubtaskSettings>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SubtaskSettings {
    name: String,
    points: f64,
    scoring: Scoring,
    needs: Vec<String>,
    tests: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct InputSettings {
    validator: Option<String>,
    validator_exit: Option<u8>,
    file: Option<FileName>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct OutputSettings {
    file: Option<FileName>,
    compare: Compare,
    ignore_case: bool,
    tolerance: Option<Tolerance>,
    absolute_tolerance: Option<Tolerance>,
    relative_tolerance: Option<Tolerance>,
    checker: Option<String>,
    interactor: Option<String>,
    args: Vec<String>,
    protocol: Protocol,
}

fn read(tree: &mut Tree) -> Result<Package> {
    let mut package = Package {
        id: tree.name.clone(),
        ..Package::default()
    };
    let text = tree.take_text(SETTINGS)?.unwrap_or_default();
    let mut settings: JudgingFile =
        files::toml::parse(&SourceFile::new(tree.shown(SETTINGS), text), 1)?;
    let subtasks = std::mem::take(&mut settings.subtasks);
    read_settings(settings, tree, &mut package)?;
    let pairs = plain::take_pairs(tree, "test", &package.judging)?;
    package.tests = pairs.into_iter().map(|(_, test)| test).collect();
    let groups = subtasks.into_iter().map(|it| it.group(&package)).collect();
    scores::set(&mut package, groups);
    read_solutions(tree, &mut package);
    package.take_dialogues(tree, "test")?;
    for folder in [archive::INVALID_FOLDER, archive::REJECTED_FOLDER] {
        package.files.extend(
            tree.take_folder(folder)
                .into_iter()
                .map(|it| it.inside(folder)),
        );
    }
    statement::take(tree, archive::STATEMENT_FILE, &mut package, |text| text);
    Ok(package)
}

impl SubtaskSettings {
    fn group(self, package: &Package) -> Group {
        let holds = |name: &str| {
            self.tests.iter().any(|it| {
                it.strip_suffix('*')
                    .map_or(name == it, |start| name.starts_with(start))
            })
        };
        let tests =
            Vec::from_iter((0..package.tests.len()).filter(|&at| holds(&package.tests[at].name)));
        let worth = match self.scoring {
            Scoring::Min => Worth::Together(self.points, tests),
            Scoring::Sum => Worth::evenly(self.points, tests),
        };
        Group {
            name: self.name,
            worth,
            needs: self.needs,
        }
    }
}

fn read_settings(settings: JudgingFile, tree: &mut Tree, package: &mut Package) -> Result<()> {
    let JudgingFile { input, output, .. } = settings;
    (package.title, package.tags) = (settings.title, settings.tags);
    (package.source, package.limits) = (settings.source, settings.limits);
    let mut program = |path: String| {
        if !tree.has_folder(&path) {
            tree.take_named(&path, SETTINGS)?;
        }
        Ok::<_, Diagnostic>(submissions::take_program(tree, &path))
    };
    package.validator = input.validator.map(&mut program).transpose()?;
    package.validator_exit = input.validator_exit;
    let checker = match (
        output.checker.as_deref().and_then(Stock::named),
        output.checker,
    ) {
        (Some(Stock::NONE), _) => PackageChecker::default(),
        (Some(stock), _) => PackageChecker::Stock(stock),
        (None, Some(path)) => PackageChecker::Program(program(path)?),
        (None, None) => PackageChecker::Plain(PlainComparison {
            compare: output.compare,
            ignore_case: output.ignore_case,
            absolute_tolerance: output.absolute_tolerance.or(output.tolerance),
            relative_tolerance: output.relative_tolerance.or(output.tolerance),
        }),
    };
    package.judging = Judging {
        checker,
        interactor: output.interactor.map(program).transpose()?,
        protocol: output.protocol,
        full_points: None,
        args: output.args,
        input_file: input.file,
        output_file: output.file,
    };
    Ok(())
}

fn read_solutions(tree: &mut Tree, package: &mut Package) {
    for path in tree.children("solutions") {
        match Expectation::of_folder(names::last(&path), !package.subtasks.is_empty()) {
            Some(stated) => submissions::take_folder(tree, &path, stated, package),
            None => package.add_solution(
                &path,
                submissions::take_program(tree, &path),
                Expectation::Accepted,
            ),
        }
    }
}

fn write(package: &mut Package) -> Result<Vec<File>> {
    let mut files = layout::problem_files(package, SETTINGS, None)?;
    files.extend(
        layout::golden_files(package)
            .into_iter()
            .map(|file| file.inside("test")),
    );
    omit_other_limits(package);
    if !package.subtasks.is_empty() {
        package.omit("subtasks and scores in test.sh: only judging.toml has them");
    }
    if package.judging.interactor.is_some() {
        package.omit("a test.sh, since `oj test` runs no interactor");
    } else {
        files.extend(script(package)?);
    }
    Ok(files)
}

/// `test.sh`, which runs `oj test` with the problem's limits and a checker that gives our verdicts.
fn script(package: &Package) -> Result<Vec<File>> {
    let checker = checkers::one_program(package, Protocol::Testlib)?.renamed("oj-checker");
    let source = checker.entry_name();
    let (build, command) = match checker.language() {
        Some(PackageLanguage::Python) => (String::new(), format!("python3 {source}")),
        language => {
            let compiler = if language == Some(PackageLanguage::C) {
                "cc"
            } else {
                "c++"
            };
            (
                format!("{compiler} -O2 -o oj-checker {source} -lm\n"),
                "./oj-checker".to_owned(),
            )
        }
    };
    let script = format!(
        "#!/bin/sh\n# Written by `ojgen export`. Run it in this folder, as in `./test.sh -c ./a.out`.\n\
         set -e\n{build}exec oj test --tle {} --mle {} --judge-command '{command}' \"$@\"\n",
        package.limits.time.0.as_secs_f64(),
        package.limits.memory.0.div_ceil(1_000_000),
    );
    Ok([checker.placed_in(""), vec![File::script("test.sh", script)]].concat())
}
