//! Writes a Kattis package, in either version.

use super::Version;
use super::cases::VALID_OUTPUT_SETTINGS;
use super::write_groups::{Group, Grouping};
use super::write_yaml::problem_yaml;
use crate::archive::{Expectation, INVALID_FOLDER, REJECTED_FOLDER};
use crate::diagnostic::Result;
use crate::exchange::checkers::{CheckerRule, may_give_partial_credit, scripts};
use crate::exchange::formats::{omit_stack_limit, submissions};
use crate::exchange::package::{Package, PackageChecker, PackageTest};
use crate::exchange::program::{PackageLanguage, PackageProgram};
use crate::exchange::quote::list;
use crate::exchange::statement::markdown;
use crate::exchange::tree::{File, names};
use crate::judge::{Points, Protocol, Verdict};
use crate::spec::Scoring;

/// The package must have one, and nothing is known to check.
const LAX_VALIDATOR: &str = "#!/usr/bin/env python3
# The problem states no input format, so this only checks for text. Written by `ojgen export`.
import sys

sys.stdin.buffer.read().decode(\"utf-8\")
sys.exit(42)
";

/// Our failing solutions promise one verdict on some test, and nothing about the others.
const SUBMISSIONS_YAML: &str = "wrong_answer:
  permitted: [AC, WA, TLE, RTE]
time_limit_exceeded:
  permitted: [AC, WA, TLE, RTE]
run_time_error:
  permitted: [AC, WA, TLE, RTE]
";

/// Who a package is written for.
#[derive(Clone, Copy)]
pub struct Target {
    pub version: Version,
    /// DOMjudge reads only a part of either version.
    pub is_domjudge: bool,
}

impl From<Version> for Target {
    fn from(version: Version) -> Self {
        Self {
            version,
            is_domjudge: false,
        }
    }
}

/// The output validator's files, of which the default one has none, and its arguments.
#[derive(Default)]
pub struct Validation {
    pub files: Vec<File>,
    pub args: Vec<String>,
    /// Whether it may give a part of a test's points.
    pub is_partial: bool,
}

pub fn validator_folder(version: Version) -> &'static str {
    match version {
        Version::Legacy => "output_validators/validator",
        Version::Current => "output_validator",
    }
}

pub fn files(package: &mut Package, target: Target) -> Result<Vec<File>> {
    let version = target.version;
    omit_stack_limit(package);
    let validation = validation(package, target)?;
    let mut files = vec![File::new(
        "problem.yaml",
        problem_yaml(package, &validation, target),
    )];
    if version == Version::Current && !validation.files.is_empty() {
        // BAPCtools otherwise expects any validator to overlook case and white space.
        let strict = ["case_sensitive", "space_change_sensitive"].map(str::to_owned);
        let args = list(&[&validation.args[..], &strict].concat());
        files.push(File::new(
            VALID_OUTPUT_SETTINGS,
            format!("output_validator_args: {args}\n"),
        ));
    }
    files.extend(statement(package, version));
    files.extend(data(package, &validation, target)?);
    files.extend(input_validators(package)?);
    files.extend(counterexamples(package, version));
    files.extend(solutions(package, version, validation.is_partial));
    files.extend(
        validation
            .files
            .into_iter()
            .map(|file| file.inside(validator_folder(version))),
    );
    if version == Version::Legacy {
        files.push(File::new(
            ".timelimit",
            format!("{}\n", package.limits.time.0.as_secs_f64()),
        ));
    }
    Ok(files)
}

fn validation(package: &Package, target: Target) -> Result<Validation> {
    let judging = &package.judging;
    let mut programs: Vec<_> = judging.programs().collect();
    let rule = CheckerRule::of(judging)?;
    let stock = rule.program(judging.protocol);
    let is_partial = !package.subtasks.is_empty() && may_give_partial_credit(judging);
    // DOMjudge would drop the arguments of the current version, and then accept wrong outputs.
    let takes_args = !(target.is_domjudge && target.version == Version::Current);
    // The groups may have to tell a script of ours what their tests pay.
    let is_steered = is_partial
        && (target.version == Version::Legacy
            || package.subtasks.iter().any(|it| !it.needs.is_empty())
            || package
                .tests
                .iter()
                .any(|it| it.subtasks.is_empty() && !it.is_sample));
    let (files, args) = match programs[..] {
        [] => match rule
            .kattis_flags(&package.tests)?
            .filter(|it| takes_args || it.is_empty())
        {
            Some(args) => (Vec::new(), args),
            None => (rule.program(Protocol::Kattis).files, Vec::new()),
        },
        [(_, program)]
            if judging.protocol == Protocol::Kattis
                && needs_no_script(program)
                && !is_steered
                && (takes_args || judging.args.is_empty()) =>
        {
            (for_kattis(program).files, judging.args.clone())
        }
        _ => {
            if matches!(judging.checker, PackageChecker::Stock(_)) {
                programs.push(("checker", &stock));
            }
            (
                scripts::wrapper(&programs, judging.protocol, &judging.args, is_partial)?,
                Vec::new(),
            )
        }
    };
    Ok(Validation {
        files,
        args,
        is_partial,
    })
}

fn needs_no_script(program: &PackageProgram) -> bool {
    match program.language() {
        _ if program.has_scripts() => true,
        Some(PackageLanguage::C | PackageLanguage::Cpp) => true,
        Some(PackageLanguage::Python) => program.files.len() == 1,
        _ => false,
    }
}

/// The legacy version tells Python 3 from Python 2 by the first line.
fn for_kattis(program: &PackageProgram) -> PackageProgram {
    let mut program = program.clone();
    for file in program
        .files
        .iter_mut()
        .filter(|file| PackageLanguage::of(file) == Some(PackageLanguage::Python))
    {
        if let Ok(source) = file.blob.data()
            && !source.starts_with(b"#!")
        {
            file.blob = [b"#!/usr/bin/env python3\n", &source[..]].concat().into();
        }
    }
    program
}

/// In TeX for both versions, since BAPCtools takes no Markdown.
fn statement(package: &mut Package, version: Version) -> Vec<File> {
    let is_foreign = |image: &mut File| {
        !matches!(
            names::extension(&image.name),
            "png" | "jpg" | "jpeg" | "pdf"
        )
    };
    for image in Vec::from_iter(package.images.extract_if(.., is_foreign)) {
        package.omit(format!("the image {}, which TeX cannot show", image.name));
    }
    let title = package
        .title()
        .replace(|c: char| c.is_control() || c.is_whitespace(), " ");
    let has_image = |link: &str| package.images.iter().any(|image| image.name == link);
    let body = markdown::to_tex(package.statement.as_deref().unwrap_or_default(), has_image);
    let (folder, heading) = match version {
        // The name comes from problem.yaml.
        Version::Current => ("statement", "\\problemname{}".to_owned()),
        Version::Legacy => {
            let typeset = markdown::escape_tex(&title);
            (
                "problem_statement",
                format!("\\problemname{{{typeset}}}\n%% plainproblemname: {title}"),
            )
        }
    };
    let tex = File::new("problem.en.tex", format!("{heading}\n\n{body}"));
    let files = package.images.iter().cloned().chain([tex]);
    files.map(|file| file.inside(folder)).collect()
}

fn data(package: &mut Package, validation: &Validation, target: Target) -> Result<Vec<File>> {
    let (args, version) = (&validation.args, target.version);
    // An interactive problem's input is the interactor's secret.
    let shows_samples = package.judging.interactor.is_none();

    for test in &package.tests {
        if test.input.data()?.last().is_some_and(|&last| last != b'\n') {
            package.omit(
                "inputs that end without a line end: the format asks for one, so they get it",
            );
            break;
        }
    }
    let is_exact = args.iter().any(|arg| arg == "space_change_sensitive");
    let is_shown = |test: &&PackageTest| test.is_sample && shows_samples;
    let (samples, mut secret): (Vec<&PackageTest>, Vec<&PackageTest>) =
        package.tests.iter().partition(is_shown);
    if secret.is_empty() && package.subtasks.is_empty() {
        secret.clone_from(&samples);
    }
    let mut files = Vec::new();
    for (number, dialogue) in (1..).zip(&package.dialogues) {
        files.push(File::new(
            &format!("data/sample/{number}.interaction"),
            dialogue.text.trim_end().to_owned() + "\n",
        ));
        // A sample must offer something to download, and the real input is secret.
        for (sign, side) in [('<', "in"), ('>', "ans")]
            .into_iter()
            .filter(|_| version == Version::Current)
        {
            let said = dialogue.text.lines().filter_map(|it| it.strip_prefix(sign));
            let text = String::from_iter(said.flat_map(|line| [line, "\n"]));
            files.push(File::new(
                &format!("data/sample/{number}.{side}.download"),
                text,
            ));
        }
    }
    let grouping = Grouping {
        package,
        target,
        is_partial: validation.is_partial,
        args: &validation.args,
    };
    files.extend(group_files(
        &grouping.data(samples, secret)?,
        version,
        is_exact,
    )?);
    Ok(files)
}

fn group_files(group: &Group, version: Version, is_exact: bool) -> Result<Vec<File>> {
    let settings = match version {
        Version::Legacy => "testdata",
        Version::Current => "test_group",
    };
    let mut files = Vec::new();
    if !group.settings.is_empty() {
        files.push(File::new(
            &format!("{settings}.yaml"),
            group.settings.join("\n") + "\n",
        ));
    }
    let mut namer = names::Namer::default();
    namer.reserve(settings);
    let prefix = if group.name == "sample" {
        "sample-"
    } else {
        ""
    };
    for test in &group.tests {
        let name = namer.name(test.name.strip_prefix(prefix).unwrap_or(&test.name), "1");
        let answer = match is_exact {
            true => test.answer.clone(),
            false => test.answer.with_last_line_ended()?,
        };
        files.push(File::new(
            &format!("{name}.in"),
            test.input.with_last_line_ended()?,
        ));
        files.push(File::new(&format!("{name}.ans"), answer));
    }
    for inner in &group.groups {
        files.extend(group_files(inner, version, is_exact)?);
    }
    Ok(files
        .into_iter()
        .map(|file| file.inside(&group.name))
        .collect())
}

fn input_validators(package: &mut Package) -> Result<Vec<File>> {
    let mut files = Vec::new();
    if let Some(validator) = &package.validator {
        let wrapper = scripts::validator(validator, package.validator_exit)?;
        files.extend(
            wrapper
                .into_iter()
                .map(|file| file.inside("input_validators/custom")),
        );
    }
    if let Some(source) = package.format_validator.clone() {
        files.extend(
            for_kattis(&PackageProgram::single("format.py", source)).placed_in("input_validators"),
        );
    }
    if files.is_empty() {
        package
            .omit("a real input validator: the problem has no `[input] format` to make one from");
        files.push(File::new(
            "input_validators/text.py",
            LAX_VALIDATOR.to_owned(),
        ));
    }
    Ok(files)
}

fn solutions(package: &mut Package, version: Version, is_partial: bool) -> Vec<File> {
    let total = Points::of(package.subtasks.iter().map(|it| it.points).sum());
    let (mut files, mut yaml) = (Vec::new(), String::new());
    for solution in package.solutions.clone() {
        let name = solution.program.entry_name();
        let expectation = match solution.expectation {
            // To Kattis, running out of memory is a crash.
            Expectation::FailsWith(Verdict::MemoryLimit) => {
                Expectation::FailsWith(Verdict::RuntimeError)
            }
            Expectation::Score(score) if score == total && version == Version::Legacy => {
                Expectation::Accepted
            }
            other => other,
        };
        let obstacle = match expectation {
            _ if version == Version::Current => None,
            Expectation::Accepted => None,
            Expectation::Score(score) if score > Points::default() => None,
            Expectation::FailsWith(_)
                if package.subtasks.len() > 1
                    || is_partial
                    || package.subtasks.iter().any(|it| it.scoring == Scoring::Sum) =>
            {
                Some(
                    "in this version its folder depends on its score; keep it in a folder such as solutions/30/",
                )
            }
            Expectation::FailsWith(_) => None,
            _ => Some("this version has no folder for it"),
        };
        if let Some(obstacle) = obstacle {
            let folder = solution.expectation.folder().unwrap_or_default();
            package.omit(format!("solutions/{folder}/{name}: {obstacle}"));
            continue;
        }
        yaml += &submissions::rule(name, expectation);
        files.extend(for_kattis(&solution.program).placed_in(&submissions::folder(expectation)));
    }
    if package
        .solutions
        .iter()
        .all(|it| it.expectation != Expectation::Accepted)
    {
        package.omit("an accepted solution, which Kattis requires: the problem has none");
    }
    if version == Version::Current {
        yaml.insert_str(0, SUBMISSIONS_YAML);
    }
    files.extend((!yaml.is_empty()).then(|| File::new(submissions::SETTINGS, yaml)));
    files
}

/// Only the current version has a place for them, and it needs an answer beside each rejected output.
fn counterexamples(package: &mut Package, version: Version) -> Vec<File> {
    let all = package.files.clone();
    let is_whole = |file: &File| {
        let has = |extension| {
            all.iter()
                .any(|it| it.name == format!("{}.{extension}", names::stem(&file.name)))
        };
        ["in", "ans", "out"].into_iter().all(has)
    };
    let mut files = Vec::new();
    for file in &all {
        let folder = match names::parent(&file.name) {
            _ if version == Version::Legacy => None,
            INVALID_FOLDER if names::extension(&file.name) == "in" => Some("data/invalid_input"),
            REJECTED_FOLDER if is_whole(file) => Some("data/invalid_output"),
            _ => None,
        };
        match folder {
            Some(folder) => {
                files.push(File::new(names::last(&file.name), file.blob.clone()).inside(folder))
            }
            None => package.omit(&file.name),
        }
    }
    files
}
