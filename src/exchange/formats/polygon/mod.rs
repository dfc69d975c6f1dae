//! Reads Polygon's packages: `problem.xml`, and the files that it names.

mod cases;

use super::xml::Element;
use super::{PackageReader, quantity, unjudgeable};
use crate::archive::Expectation;
use crate::diagnostic::{Diagnostic, Result};
use crate::exchange::package::{Package, PackageChecker};
use crate::exchange::program::PackageProgram;
use crate::exchange::statement;
use crate::exchange::tree::{Tree, names};
use crate::judge::{FileName, Stock, Verdict};

const DESCRIPTION: &str = "problem.xml";

pub const READER: PackageReader = PackageReader {
    name: "Polygon",
    recognises: |tree| tree.peek(DESCRIPTION).is_some() && !super::fps::is_in(tree, DESCRIPTION),
    read: |tree| Ok(vec![read(tree)?]),
};

fn read(tree: &mut Tree) -> Result<Package> {
    let bytes = tree.take_named(DESCRIPTION, "")?.bytes()?;
    let problem = Element::parse(bytes, &tree.shown(DESCRIPTION))?;
    let mut package = Package {
        id: problem
            .attribute("short-name")
            .unwrap_or(&tree.name)
            .to_owned(),
        title: in_english(problem.all("names/name"), "value").map(str::to_owned),
        ..Package::default()
    };
    let tags = problem
        .all("tags/tag")
        .into_iter()
        .filter_map(|tag| tag.attribute("value"));
    package.tags = tags.map(str::to_owned).collect();
    package.source.url = problem.attribute("url").map(str::to_owned);

    let mut statements = problem.all("statements/statement");
    statements.retain(|statement| statement.attribute("type") == Some("application/x-tex"));
    if let Some(path) = in_english(statements, "path") {
        statement::take(tree, path, &mut package, |text| text);
    }
    read_programs(&problem, tree, &mut package)?;
    read_judging(&problem, tree, &mut package)?;
    for solution in problem.all("assets/solutions/solution") {
        read_solution(solution, tree, &mut package)?;
    }
    let has_answers = package.tests.iter().all(|test| test.maker.is_none());
    if !has_answers && package.main_solution.is_none() {
        let message = format!(
            "{} lacks tests or answers, and a main solution that ojgen can run",
            tree.shown("")
        );
        return Err(Diagnostic::error(message).hint(cases::GET_THE_FULL_ONE));
    }
    Ok(package)
}

/// An attribute of the English element, or else of the first.
fn in_english<'a>(elements: Vec<&'a Element>, attribute: &str) -> Option<&'a str> {
    let is_foreign = |element: &&Element| element.attribute("language") != Some("english");
    elements
        .into_iter()
        .min_by_key(is_foreign)?
        .attribute(attribute)
}

fn read_judging(problem: &Element, tree: &mut Tree, package: &mut Package) -> Result<()> {
    let setting = |name| problem.first("judging")?.attribute(name);
    if setting("run-count").is_some_and(|count| count != "1") {
        return Err(unjudgeable(tree, "runs each solution twice"));
    }
    let is_grader = |asset: &&Element| asset.attribute("name") == Some("solution");
    if problem
        .all("files/resources/file/assets/asset")
        .iter()
        .any(is_grader)
    {
        return Err(unjudgeable(tree, "links each solution with a grader"));
    }
    let file = |name, stream| {
        setting(name)
            .filter(|file| *file != stream)
            .map(str::to_owned)
    };
    let file = |name, stream| file(name, stream).map(FileName::try_from).transpose();
    package.judging.input_file = file("input-file", "stdin").map_err(Diagnostic::error)?;
    package.judging.output_file = file("output-file", "stdout").map_err(Diagnostic::error)?;

    let mut sets = problem.all("judging/testset");
    sets.sort_by_key(|set| set.attribute("name") != Some("tests"));
    let Some((set, others)) = sets.split_first() else {
        return Err(
            Diagnostic::error(format!("{} has no test set", tree.shown(DESCRIPTION)))
                .hint("a Polygon package lists its tests under <judging><testset>"),
        );
    };
    for name in others.iter().filter_map(|other| other.attribute("name")) {
        package.omit(format!("the test set `{name}`"));
    }
    let place = tree.shown(DESCRIPTION);
    if let Some(time) = set.text_of("time-limit") {
        package.limits.time = quantity(time, "ms", &place)?;
    }
    if let Some(memory) = set.text_of("memory-limit") {
        package.limits.memory = quantity(memory, "B", &place)?;
    }
    cases::take(problem, set, tree, package)
}

fn read_programs(problem: &Element, tree: &mut Tree, package: &mut Package) -> Result<()> {
    if let Some(checker) = problem.first("assets/checker") {
        let stock = checker
            .attribute("name")
            .and_then(|name| name.strip_prefix("std::"));
        package.judging.checker = match stock.and_then(|name| Stock::named(names::stem(name))) {
            Some(stock) => {
                // Its source says no more than its name.
                source_path(checker).and_then(|path| tree.take(path));
                PackageChecker::Stock(stock)
            }
            None => PackageChecker::Program(take_jury(checker, tree)?),
        };
        let copy = checker
            .first("copy")
            .and_then(|copy| copy.attribute("path"));
        copy.and_then(|path| tree.take(path));
    }
    if let Some(interactor) = problem.first("assets/interactor") {
        package.judging.interactor = Some(take_jury(interactor, tree)?);
    }
    for validator in problem.all("assets/validators/validator") {
        package.add_validator(
            source_path(validator).unwrap_or_default(),
            take_program(validator, tree)?,
        );
    }
    Ok(())
}

fn read_solution(solution: &Element, tree: &mut Tree, package: &mut Package) -> Result<()> {
    let path = source_path(solution).unwrap_or_default();
    let program = take_program(solution, tree)?;
    // This file only repeats the tag.
    tree.take(&format!("{path}.desc"));
    let expectation = match solution.attribute("tag").unwrap_or_default() {
        "main" | "accepted" => Expectation::Accepted,
        "wrong-answer" | "presentation-error" => Expectation::FailsWith(Verdict::WrongAnswer),
        "time-limit-exceeded" => Expectation::FailsWith(Verdict::TimeLimit),
        "memory-limit-exceeded" => Expectation::FailsWith(Verdict::MemoryLimit),
        "time-limit-exceeded-or-accepted" => Expectation::NeverWrong,
        "rejected" | "time-limit-exceeded-or-memory-limit-exceeded" => Expectation::FailsAnyWay,
        tag => {
            package.omit(format!(
                "{path}: the tag `{tag}` promises no verdict of ours"
            ));
            return Ok(());
        }
    };
    let kind = solution
        .first("source")
        .and_then(|source| source.attribute("type"));
    if kind.is_some_and(|kind| kind == "python.2" || kind.starts_with("python.pypy2")) {
        package.omit(format!("{path}: Python 2 is not supported"));
    } else {
        let at = package.solutions.len();
        package.add_solution(path, program, expectation);
        if solution.attribute("tag") == Some("main") && at < package.solutions.len() {
            package.main_solution = Some(at);
        }
    }
    Ok(())
}

fn source_path(asset: &Element) -> Option<&str> {
    asset.first("source")?.attribute("path")
}

/// A checker or an interactor, without which nothing can be judged.
fn take_jury(asset: &Element, tree: &mut Tree) -> Result<PackageProgram> {
    let program = take_program(asset, tree)?;
    if program.can_be_built() {
        return Ok(program);
    }
    let path = tree.shown(source_path(asset).unwrap_or_default());
    Err(
        Diagnostic::error(format!("{path} is in a language that is not supported")).hint(format!(
            "give the package a {} in C, C++, Python 3, Rust or Java",
            asset.name
        )),
    )
}

/// Polygon compiles each program beside the resources in `files/`.
fn take_program(asset: &Element, tree: &mut Tree) -> Result<PackageProgram> {
    let path = source_path(asset).unwrap_or_default();
    let source = tree.take_named(path, DESCRIPTION)?;
    PackageProgram::with_headers(path, source, |header| {
        tree.take(&names::join("files", header))
    })
}
