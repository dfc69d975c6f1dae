//! Plain folders of `.in` and `.out` files, as online-judge-tools keeps them in `test/`.
//!
//! They say nothing of limits or checkers, so an export adds a file that does, and a script.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{PackageReader, PackageWriter, omit_other_limits, submissions};
use crate::archive::Expectation;
use crate::diagnostic::{Diagnostic, Result, SourceFile};
use crate::exchange::package::{Judging, Package, PackageChecker, PackageTest, PlainComparison};
use crate::exchange::program::PackageLanguage;
use crate::exchange::tree::{Blob, File, Tree, names};
use crate::exchange::{checkers, layout, statement};
use crate::judge::{Compare, FileName, Limits, Protocol, Stock, Tolerance};
use crate::spec::Origin;
use crate::{archive, files};

/// A spec with the keys that a package has.
const SETTINGS: &str = "judging.toml";

pub const READER: PackageReader = PackageReader {
    name: "oj",
    recognises: |tree| tree.peek(SETTINGS).is_some(),
    ..PLAIN_READER
};

/// For what no other reader recognises.
pub const PLAIN_READER: PackageReader = PackageReader {
    name: "plain",
    recognises: |_| true,
    read: |tree| Ok(vec![read(tree)?]),
};

pub const WRITER: PackageWriter = PackageWriter {
    name: "oj",
    is_one_file: false,
    can_name_files: |_| false,
    check_path: |_| None,
    write: |package, _| write(package),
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
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct InputSettings {
    validator: Option<String>,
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
    if let Some(text) = tree.take_text(SETTINGS)? {
        let settings = files::toml::parse(&SourceFile::new(tree.shown(SETTINGS), text), 1)?;
        read_settings(settings, tree, &mut package)?;
        read_solutions(tree, &mut package);
        package.take_dialogues(tree, "test")?;
        statement::take(tree, archive::STATEMENT_FILE, &mut package, |text| text);
    }
    package.tests = take_pairs(tree, "", &package.judging);
    if package.tests.is_empty() {
        return Err(Diagnostic::error(format!(
            "{} is no package that ojgen knows",
            tree.shown("")
        ))
        .note("it has no problem.yaml (Kattis, Hydro), problem.xml (Polygon) or FPS file")
        .hint("a plain folder needs at least one NAME.in with its NAME.out or NAME.ans"));
    }
    Ok(package)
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

/// Takes each input below `folder` that has its output, or needs none.
pub fn take_pairs(tree: &mut Tree, folder: &str, judging: &Judging) -> Vec<PackageTest> {
    let paths = tree.paths(folder);
    let mut by_lower_case = BTreeMap::<_, Vec<&String>>::new();
    for path in &paths {
        by_lower_case
            .entry(path.to_lowercase())
            .or_default()
            .push(path);
    }
    let mut pairs = Vec::new();
    for path in &paths {
        let Some(candidates) = outputs_for(&path.to_lowercase()) else {
            continue;
        };
        let outputs = candidates
            .iter()
            .filter_map(|name| by_lower_case.get(name))
            .flatten();
        // Of `b.out` and `B.out`, `B.in` takes the one that is spelt like it.
        let has_twin = by_lower_case[&path.to_lowercase()].len() > 1;
        let is_alike = |output: &&&String| names::stem(output) == names::stem(path);
        let output = outputs
            .clone()
            .find(is_alike)
            .or(outputs.clone().next().filter(|_| !has_twin));
        let answer = output.and_then(|output| tree.take(output));
        if let Some(answer) = answer.or(judging.interactor.as_ref().map(|_| Blob::default())) {
            pairs.push((path, tree.take(path).unwrap_or_default(), answer));
        }
    }
    let mut shared = pairs.first().map_or("", |(path, ..)| names::parent(path));
    while !pairs
        .iter()
        .all(|(path, ..)| path.starts_with(&names::join(shared, "")))
    {
        shared = names::parent(shared);
    }
    let test = |(path, input, answer): (&String, _, _)| {
        PackageTest::named(
            names::stem(path[shared.len()..].trim_start_matches('/')),
            input,
            answer,
        )
    };
    pairs.into_iter().map(test).collect()
}

/// The names that the output may have, if `path` is an input: `a.in`, `a.in.txt` or `input1.txt`.
fn outputs_for(path: &str) -> Option<Vec<String>> {
    let renamed = path.replace("input", "output");
    let (stem, suffix) = match (path.strip_suffix(".in"), path.strip_suffix(".in.txt")) {
        (Some(stem), _) => (stem, ""),
        (_, Some(stem)) => (stem, ".txt"),
        _ => return (path.ends_with(".txt") && renamed != path).then(|| vec![renamed]),
    };
    let stems = [stem.to_owned(), stem.replace("input", "output")];
    let names = stems
        .iter()
        .flat_map(|stem| ["out", "ans"].map(|kind| format!("{stem}.{kind}{suffix}")));
    Some(names.collect())
}

fn write(package: &mut Package) -> Result<Vec<File>> {
    let mut files = layout::problem_files(package, SETTINGS, None)?;
    files.extend(
        layout::golden_files(package)
            .into_iter()
            .map(|file| file.inside("test")),
    );
    omit_other_limits(package);
    if package.judging.interactor.is_some() {
        package.omit("a test.sh, since `oj test` runs no interactor");
    } else {
        files.extend(script(package)?);
    }
    Ok(files)
}

/// `test.sh`, which runs `oj test` with the problem's limits and a checker that gives our verdicts.
fn script(package: &Package) -> Result<Vec<File>> {
    let checker = checkers::one_testlib_program(&package.judging)?.renamed("oj-checker");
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
