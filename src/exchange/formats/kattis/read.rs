//! Reads a Kattis package. Packages mix the versions' names, so both are taken from either.

use super::cases;
use crate::diagnostic::{Diagnostic, Result};
use crate::exchange::formats::yaml::{self, Map};
use crate::exchange::formats::{quantity, submissions, unjudgeable};
use crate::exchange::package::{Package, PackageChecker};
use crate::exchange::statement;
use crate::exchange::tree::{Tree, names};
use crate::judge::{ByteSize, Protocol, Stock, Time};

const MAX_CONSTANT_BYTES: usize = 256;
const USUAL_MEMORY: ByteSize = ByteSize::mebibytes(2048);
const USUAL_OUTPUT: ByteSize = ByteSize::mebibytes(8);

pub fn package(tree: &mut Tree) -> Result<Package> {
    let mut yaml = Map::take_from(tree, "problem.yaml")?;
    let mut package = Package {
        id: tree.name.clone(),
        ..Package::default()
    };
    check_version(&mut yaml, tree)?;
    let constants = constants(&mut yaml);
    if let Some((name, _)) = constants
        .iter()
        .find(|(_, value)| value.len() > MAX_CONSTANT_BYTES)
    {
        let file = tree.shown("problem.yaml");
        return Err(Diagnostic::error(format!(
            "the constant {name:?} in {file} is over {MAX_CONSTANT_BYTES} bytes"
        ))
        .hint("write its value into the files that use it"));
    }
    let fill = |text: String| filled(text, &constants);

    read_heading(&mut yaml, &mut package);
    let mut limits = yaml.map("limits");
    read_limits(&mut limits, tree, &mut package)?;
    read_statement(tree, &mut package, fill);
    read_output_validator(&mut yaml, tree, &mut package)?;
    let settings = cases::take(tree, &mut package, &fill)?;
    package.judging.args = yaml.words("validator_flags").unwrap_or_default();
    package.judging.args.extend(settings.checker_args);
    if settings.has_validator_args {
        package.omit("the input validators: they need arguments that depend on the test");
    } else {
        read_input_validators(tree, &mut package);
    }
    submissions::take_all(tree, &mut package);
    if !constants.is_empty() {
        fill_programs(&mut package, fill);
    }
    package.omitted.extend(yaml::unread_in(
        "problem.yaml",
        [yaml.unread(), limits.unread()].concat(),
    ));
    Ok(package)
}

fn check_version(yaml: &mut Map, tree: &Tree) -> Result<()> {
    let known = ["legacy", "2023-07", "2025-09", "draft"];
    match yaml.text("problem_format_version") {
        Some(version) if !known.iter().any(|start| version.starts_with(start)) => {
            let message = format!(
                "{} has the unknown version {version:?}",
                tree.shown("problem.yaml")
            );
            Err(Diagnostic::error(message).hint("this ojgen reads legacy, 2023-07 and 2025-09"))
        }
        _ => Ok(()),
    }
}

fn read_heading(yaml: &mut Map, package: &mut Package) {
    let mut by_language = yaml.map("name");
    let language = by_language
        .keys()
        .into_iter()
        .min_by_key(|language| language != "en");
    package.title = yaml.text("name").or_else(|| by_language.text(&language?));
    package.tags = yaml.words("keywords").unwrap_or_default();
    let mut source = yaml.map("source");
    package.source.judge = yaml.text("source").or(source.text("name"));
    package.source.url = yaml.text("source_url").or(source.text("url"));
}

fn read_limits(limits: &mut Map, tree: &mut Tree, package: &mut Package) -> Result<()> {
    package.limits.memory = limits.quantity("memory", "MiB")?.unwrap_or(USUAL_MEMORY);
    package.limits.output = limits.quantity("output", "MiB")?.unwrap_or(USUAL_OUTPUT);
    // It only says what `time_limit` may be.
    limits.value("time_resolution");
    let dot_file = tree.take_text(".timelimit")?;
    let dot_file = dot_file.map(|text| quantity(&text, "s", &tree.shown(".timelimit")));
    let domjudge = domjudge_time(tree, package)?;
    match limits
        .quantity("time_limit", "s")?
        .or(dot_file.transpose()?)
        .or(domjudge)
    {
        Some(time) => package.limits.time = time,
        None => package.omit(format!(
            "the time limit, which Kattis derives by running the solutions; {} stands in",
            package.limits.time
        )),
    }
    Ok(())
}

fn domjudge_time(tree: &mut Tree, package: &mut Package) -> Result<Option<Time>> {
    const FILE: &str = "domjudge-problem.ini";
    let text = tree.take_text(FILE)?.unwrap_or_default();
    let (mut time, mut unread) = (None, Vec::new());
    for (key, value) in text.lines().filter_map(|line| line.split_once('=')) {
        let value = value.trim().trim_matches(['\'', '"']);
        match key.trim() {
            "timelimit" => time = Some(quantity(value, "s", &tree.shown(FILE))?),
            "name" => package.title = package.title.take().or(Some(value.to_owned())),
            other => unread.push(other.to_owned()),
        }
    }
    package.omitted.extend(yaml::unread_in(FILE, unread));
    Ok(time)
}

fn read_statement(tree: &mut Tree, package: &mut Package, fill: impl Fn(String) -> String) {
    let mut paths = [
        tree.children("statement"),
        tree.children("problem_statement"),
    ]
    .concat();
    paths.retain(|path| {
        names::last(path).starts_with("problem.") && matches!(names::extension(path), "md" | "tex")
    });
    let is_foreign = |path: &&String| !matches!(names::extension(names::stem(path)), "en" | "");
    if let Some(path) = paths.iter().min_by_key(is_foreign) {
        let without_samples = |text: String| {
            text.replace("{{nextsample}}", "")
                .replace("{{remainingsamples}}", "")
        };
        statement::take(tree, path, package, |text| without_samples(fill(text)));
    }
}

fn read_output_validator(yaml: &mut Map, tree: &mut Tree, package: &mut Package) -> Result<()> {
    let kinds = ["type", "validation"]
        .map(|key| yaml.words(key).unwrap_or_default())
        .concat();
    let is = |kind: &str| kinds.iter().any(|given| given == kind);
    if let Some(kind) = ["multi-pass", "submit-answer"]
        .into_iter()
        .find(|kind| is(kind))
    {
        return Err(unjudgeable(tree, &format!("is a {kind} problem")));
    }
    if is("scoring") || is("score") {
        package.omit("scores: a solution must pass every test");
    }
    let path = match &tree.children("output_validator")[..] {
        [] if !is("custom") && !is("interactive") => {
            package.judging.checker = Stock::named("kattis")
                .map(PackageChecker::Stock)
                .unwrap_or_default();
            return Ok(());
        }
        [] => match &tree.children("output_validators")[..] {
            [only] => only.clone(),
            [] => return Err(unusable_validator(tree, "is missing")),
            _ => return Err(unjudgeable(tree, "has several output validators")),
        },
        // Drafts of the version keep the program one level down.
        [only] if tree.has_folder(only) => only.clone(),
        _ => "output_validator".to_owned(),
    };
    let program = submissions::take_program(tree, &path);
    if !program.can_be_built() {
        return Err(unusable_validator(
            tree,
            "is in a language that is not supported",
        ));
    }
    package.judging.protocol = Protocol::Kattis;
    if is("interactive") {
        package.judging.interactor = Some(program);
    } else {
        package.judging.checker = PackageChecker::Program(program);
    }
    Ok(())
}

fn unusable_validator(tree: &Tree, fault: &str) -> Diagnostic {
    Diagnostic::error(format!(
        "the output validator of {} {fault}",
        tree.shown("")
    ))
    .hint("give the package one in C, C++, Python 3, Rust or Java")
}

fn read_input_validators(tree: &mut Tree, package: &mut Package) {
    for path in [
        tree.children("input_validators"),
        tree.children("input_format_validators"),
    ]
    .concat()
    {
        package.add_validator(&path, submissions::take_program(tree, &path));
    }
}

/// Each way to name a constant, with its value.
fn constants(yaml: &mut Map) -> Vec<(String, String)> {
    let mut all = yaml.map("constants");
    let mut constants = Vec::new();
    for name in all.keys() {
        let mut variants = all.map(&name);
        if let Some(value) = all.text(&name).or(variants.text("value")) {
            constants.extend([
                (format!("{name}.value"), value.clone()),
                (name.clone(), value),
            ]);
        }
        for variant in variants.keys() {
            constants.extend(
                variants
                    .text(&variant)
                    .map(|value| (format!("{name}.{variant}"), value)),
            );
        }
    }
    constants
}

/// Fills each `{{name}}` and `\constant{name}` once: what a value holds is not looked at again.
fn filled(text: String, constants: &[(String, String)]) -> String {
    let fill = |text: String, (open, close): (&str, &str)| {
        let mut parts = text.split(open);
        let mut result = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let braces = part.len() - part.trim_start_matches('{').len();
            let known = part[braces..].split_once(close).and_then(|(name, rest)| {
                let (_, value) = constants.iter().find(|(known, _)| known == name)?;
                Some([&part[..braces], value, rest])
            });
            result.extend(known.unwrap_or([open, part, ""]));
        }
        result
    };
    [("{{", "}}"), ("\\constant{", "}")]
        .into_iter()
        .fold(text, fill)
}

fn fill_programs(package: &mut Package, fill: impl Fn(String) -> String) {
    let checker = match &mut package.judging.checker {
        PackageChecker::Program(program) => Some(program),
        _ => None,
    };
    let solutions = package
        .solutions
        .iter_mut()
        .map(|solution| &mut solution.program);
    let helpers = package
        .validator
        .iter_mut()
        .chain(&mut package.judging.interactor)
        .chain(checker);
    for file in solutions
        .chain(helpers)
        .flat_map(|program| &mut program.files)
    {
        if let Ok(text) = file.blob.text(&file.name) {
            file.blob = fill(text).into();
        }
    }
}
