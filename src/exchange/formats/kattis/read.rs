//! Reads a Kattis package. Packages mix the versions' names, so both are taken from either.

use super::cases;
use crate::diagnostic::{Diagnostic, Result};
use crate::exchange::formats::yaml::{self, Map};
use crate::exchange::formats::{quantity, submissions, unjudgeable};
use crate::exchange::package::{Package, PackageChecker};
use crate::exchange::program::{PackageLanguage, PackageProgram};
use crate::exchange::statement;
use crate::exchange::tree::{Tree, names};
use crate::judge::{ByteSize, Protocol, Stock, Time};

/// The words of `type`, and of the older `validation`.
const KINDS: &str = "pass-fail scoring interactive multi-pass submit-answer default custom score";
const MAX_CONSTANT_BYTES: usize = 256;
const USUAL_MEMORY: ByteSize = ByteSize::mebibytes(2048);
const USUAL_OUTPUT: ByteSize = ByteSize::mebibytes(8);

pub fn package(tree: &mut Tree) -> Result<Package> {
    let mut yaml = Map::take_from(tree, "problem.yaml")?;
    let mut package = Package {
        id: tree.name.clone(),
        ..Package::default()
    };
    let version = version(&mut yaml, tree)?;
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
    read_limits(&mut limits, version == "legacy", tree, &mut package)?;
    read_statement(tree, &mut package, fill);
    let kinds = [
        yaml.choices("type", KINDS)?,
        yaml.choices("validation", KINDS)?,
    ]
    .concat();
    let is = |kind: &str| kinds.iter().any(|given| given == kind);
    read_output_validator(&is, tree, &mut package)?;
    let mut grading = ["grading", "scoring"].map(|key| yaml.map(key));
    let is_minimised = grading
        .iter_mut()
        .any(|it| it.text("objective").is_some_and(|it| it == "min"));
    if is_minimised {
        package.omit("scores, since less is better: a solution must pass every test");
    }
    let scoring = (is("scoring") && !is_minimised).then(|| cases::Scoring {
        is_current: version == "2025-09",
        validator_scores: is("score"),
    });
    let settings = cases::take(tree, &mut package, scoring, &fill)?;
    // Without the scores, whatever the validator accepts passes, as it does on Kattis.
    if is("scoring") && package.subtasks.is_empty() && package.judging.programs().next().is_some() {
        package.judging.full_points = Some(0.0);
    }
    package.judging.args = yaml.words("validator_flags").unwrap_or_default();
    package.judging.args.extend(settings.checker_args);
    let omitted_so_far = package.omitted.len();
    if settings.has_validator_args {
        package.omit("the input validators: they need arguments that depend on the test");
    } else {
        read_input_validators(tree, &mut package);
    }
    let has_all_validators = package.validator.is_some() && package.omitted.len() == omitted_so_far;
    cases::take_counterexamples(tree, &mut package, has_all_validators);
    submissions::take_all(tree, &mut package);
    add_included_files(tree, &mut package);
    if !constants.is_empty() {
        fill_programs(&mut package, fill);
    }
    package.omitted.extend(yaml::unread_in(
        "problem.yaml",
        [
            yaml.unread(),
            limits.unread(),
            grading[0].unread(),
            grading[1].unread(),
        ]
        .concat(),
    ));
    Ok(package)
}

fn version(yaml: &mut Map, tree: &Tree) -> Result<&'static str> {
    let known = ["legacy", "2023-07", "2025-09", "draft"];
    let version = yaml
        .text("problem_format_version")
        .unwrap_or(known[0].to_owned());
    match known.into_iter().find(|start| version.starts_with(start)) {
        None => {
            let message = format!(
                "{} has the unknown version {version:?}",
                tree.shown("problem.yaml")
            );
            Err(Diagnostic::error(message).hint("this ojgen reads legacy, 2023-07 and 2025-09"))
        }
        Some(known) => Ok(known),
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

fn read_limits(
    limits: &mut Map,
    is_legacy: bool,
    tree: &mut Tree,
    package: &mut Package,
) -> Result<()> {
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
        None => {
            let stated = limits
                .number("time_multiplier")?
                .or(limits.map("time_multipliers").number("ac_to_time_limit")?);
            package.limits.time_multiplier =
                Some(stated.unwrap_or(if is_legacy { 5.0 } else { 2.0 }));
            package.omit("the time limit, which Kattis derives by timing the solutions; so will ojgen, on this machine");
        }
    }
    Ok(())
}

fn domjudge_time(tree: &mut Tree, package: &mut Package) -> Result<Option<Time>> {
    const FILE: &str = "domjudge-problem.ini";
    let text = tree.take_text(FILE)?.unwrap_or_default();
    let (mut time, mut unread) = (None, Vec::new());
    for (key, value) in text.lines().filter_map(|line| line.split_once('=')) {
        let value = match value.trim().split_at_checked(1) {
            Some((quote @ ("'" | "\""), rest)) => rest.rsplit_once(quote).map_or(rest, |it| it.0),
            _ => value.split(';').next().unwrap_or(value).trim(),
        };
        match key.trim() {
            "timelimit" => time = Some(quantity(value, "s", &tree.shown(FILE))?),
            "name" => {
                package.title = package
                    .title
                    .take()
                    .or(Some(value.to_owned()).filter(|it| !it.is_empty()))
            }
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

/// `is` tells whether the problem's `type` or `validation` holds a word.
fn read_output_validator(
    is: &dyn Fn(&str) -> bool,
    tree: &mut Tree,
    package: &mut Package,
) -> Result<()> {
    if let Some(kind) = ["multi-pass", "submit-answer"]
        .into_iter()
        .find(|kind| is(kind))
    {
        return Err(unjudgeable(tree, &format!("is a {kind} problem")));
    }
    let path = match &tree.children("output_validator")[..] {
        [] if !is("custom") && !is("interactive") => {
            package.judging.checker = Stock::named("kattis")
                .map(PackageChecker::Stock)
                .unwrap_or_default();
            return Ok(());
        }
        [] => match &programs_in(tree, "output_validators")[..] {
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

/// Leaves out headers, notes and the templates that a skeleton leaves behind.
fn programs_in(tree: &Tree, folder: &str) -> Vec<String> {
    let is_program = |path: &String| {
        let is_other =
            ["h", "hpp", "template", "md", "txt", "bak", "orig"].contains(&names::extension(path));
        !is_other && !path.ends_with('~') && !names::last(path).starts_with("README")
    };
    let holds_one = |path: &String| {
        if tree.has_folder(path) {
            tree.paths(path).iter().any(is_program)
        } else {
            is_program(path)
        }
    };
    tree.children(folder)
        .into_iter()
        .filter(holds_one)
        .collect()
}

fn read_input_validators(tree: &mut Tree, package: &mut Package) {
    for path in ["input_validators", "input_format_validators"]
        .map(|it| programs_in(tree, it))
        .concat()
    {
        package.add_validator(&path, submissions::take_program(tree, &path));
    }
    package.validator_exit = Some(42);
}

/// Kattis copies `include/LANGUAGE/` into each submission before it builds it.
fn add_included_files(tree: &mut Tree, package: &mut Package) {
    for solution in &mut package.solutions {
        let language = match solution.program.language() {
            Some(PackageLanguage::Python) => "python3",
            Some(PackageLanguage::Rust) => "rust",
            other => other.map_or("", PackageLanguage::extension),
        };
        let folder = [language, "default"]
            .map(|it| names::join("include", it))
            .into_iter()
            .find(|it| tree.has_folder(it));
        let Some(included) = folder.map(|it| tree.take_folder(&it)) else {
            continue;
        };
        let PackageProgram { name, files } = &mut solution.program;
        let is_main = |path: &str| {
            names::stem(path)
                .trim_matches('_')
                .eq_ignore_ascii_case("main")
        };
        // Among several files, the one that starts a Python or a Rust program is known by its name.
        if let ([only], "python3" | "rust") = (&mut files[..], language)
            && !included.iter().any(|it| is_main(&it.name))
        {
            only.name = format!("main.{}", names::extension(&only.name));
        }
        files.retain(|file| included.iter().all(|it| it.name != file.name));
        solution.program = PackageProgram::folder(name, [files.clone(), included].concat());
    }
    if tree.has_folder("include") {
        package.files.extend(
            tree.take_folder("include")
                .into_iter()
                .map(|it| it.inside("include")),
        );
        package.omit("adding include/ to each program: the solutions have their copies, and others need theirs");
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
