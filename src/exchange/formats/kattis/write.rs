//! Writes a Kattis package, in either version.

use super::Version;
use super::cases::VALID_OUTPUT_SETTINGS;
use crate::archive::Expectation;
use crate::diagnostic::Result;
use crate::exchange::checkers::{CheckerRule, scripts};
use crate::exchange::formats::{omit_stack_limit, submissions};
use crate::exchange::package::{Package, PackageChecker, PackageTest};
use crate::exchange::program::{PackageLanguage, PackageProgram};
use crate::exchange::quote::{list, quoted};
use crate::exchange::statement::markdown;
use crate::exchange::tree::{File, names};
use crate::judge::{ByteSize, Protocol, Verdict};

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

/// The output validator's files, of which the default one has none, and its arguments.
#[derive(Default)]
struct Validation {
    files: Vec<File>,
    args: Vec<String>,
}

pub fn files(package: &mut Package, version: Version) -> Result<Vec<File>> {
    omit_stack_limit(package);
    let validation = validation(package)?;
    let mut files = vec![File::new(
        "problem.yaml",
        problem_yaml(package, &validation, version),
    )];
    let folder = match version {
        Version::Legacy => "output_validators/validator",
        Version::Current => "output_validator",
    };
    if version == Version::Current && !validation.files.is_empty() {
        // BAPCtools otherwise expects any validator to overlook case and white space.
        let strict = ["case_sensitive", "space_change_sensitive"].map(str::to_owned);
        let args = [&validation.args[..], &strict].concat();
        files.push(File::new(VALID_OUTPUT_SETTINGS, group_settings(&args)));
    }
    files.extend(validation.files.into_iter().map(|file| file.inside(folder)));
    files.extend(statement(package, version));
    files.extend(data(package, &validation.args, version)?);
    files.extend(input_validators(package)?);
    files.extend(solutions(package, version));
    if version == Version::Legacy {
        files.push(File::new(
            ".timelimit",
            format!("{}\n", package.limits.time.0.as_secs_f64()),
        ));
    }
    Ok(files)
}

fn validation(package: &Package) -> Result<Validation> {
    let judging = &package.judging;
    let mut programs: Vec<_> = judging.programs().collect();
    let rule = CheckerRule::of(judging)?;
    let stock = rule.program(judging.protocol);
    let files = match programs[..] {
        [] => {
            return Ok(match rule.kattis_flags(&package.tests)? {
                Some(args) => Validation {
                    args,
                    ..Validation::default()
                },
                None => Validation {
                    files: rule.program(Protocol::Kattis).files,
                    args: Vec::new(),
                },
            });
        }
        [_] if matches!(judging.checker, PackageChecker::Stock(_)) => {
            programs.push(("checker", &stock));
            scripts::wrapper(&programs, judging.protocol, &judging.args)?
        }
        [(_, program)] if judging.protocol == Protocol::Kattis && needs_no_script(program) => {
            let (files, args) = (for_kattis(program).files, judging.args.clone());
            return Ok(Validation { files, args });
        }
        _ => scripts::wrapper(&programs, judging.protocol, &judging.args)?,
    };
    Ok(Validation {
        files,
        args: Vec::new(),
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

fn problem_yaml(package: &mut Package, validation: &Validation, version: Version) -> String {
    let mut lines = vec![
        format!("name: {}", quoted(package.title())),
        format!("uuid: {}", uuid(package)),
    ];
    lines.extend(match version {
        Version::Legacy => legacy_keys(package, validation),
        Version::Current => current_keys(package),
    });
    lines.push("limits:".to_owned());
    if version == Version::Current {
        let time = package.limits.time.0;
        lines.push(format!("  time_limit: {:?}", time.as_secs_f64()));
        if time.subsec_millis() != 0 {
            lines.push(format!("  time_resolution: {:?}", time.as_secs_f64()));
        }
    }
    for (key, size) in [
        ("memory", package.limits.memory),
        ("output", package.limits.output),
    ] {
        let whole = size.0.div_ceil(1 << 20);
        if ByteSize::mebibytes(whole) != size {
            package.omit(format!(
                "the exact {key} limit: {size} is rounded up to {whole}MiB"
            ));
        }
        lines.push(format!("  {key}: {whole}"));
    }
    lines.join("\n") + "\n"
}

fn legacy_keys(package: &mut Package, validation: &Validation) -> Vec<String> {
    let words = |words: &[String]| {
        let joined = Vec::from_iter(
            words
                .iter()
                .map(|word| word.replace(char::is_whitespace, "-")),
        );
        Some(joined.join(" ")).filter(|text| !text.is_empty())
    };
    if validation
        .args
        .iter()
        .any(|arg| arg.contains(char::is_whitespace))
    {
        package.omit("blanks within the checker's arguments, which became dashes");
    }
    let kind = match package.judging.interactor {
        Some(_) => Some("custom interactive"),
        None => (!validation.files.is_empty()).then_some("custom"),
    };
    let keys = [
        ("source", source_name(package)),
        ("source_url", package.source.url.clone()),
        ("keywords", words(&package.tags)),
        ("validation", kind.map(str::to_owned)),
        ("validator_flags", words(&validation.args)),
    ];
    let line = |(key, value): (&str, Option<String>)| Some(format!("{key}: {}", quoted(&value?)));
    keys.into_iter().filter_map(line).collect()
}

fn current_keys(package: &Package) -> Vec<String> {
    let mut lines = vec!["problem_format_version: 2025-09".to_owned()];
    lines.extend(
        package
            .judging
            .interactor
            .as_ref()
            .map(|_| "type: interactive".to_owned()),
    );
    lines.extend(source_name(package).map(|name| format!("source:\n  name: {}", quoted(&name))));
    lines.extend(
        package
            .source
            .url
            .as_ref()
            .map(|url| format!("  url: {}", quoted(url))),
    );
    if !package.tags.is_empty() {
        lines.push(format!("keywords: {}", list(&package.tags)));
    }
    lines
}

/// A URL may be given only with a name.
fn source_name(package: &Package) -> Option<String> {
    package.source.label().or(package.source.url.clone())
}

/// The same for each export, so that a judge updates the problem and does not add another.
fn uuid(package: &Package) -> uuid::Uuid {
    let mut bytes = [0; 16];
    let identity = format!("{}\n{}", package.id, package.title());
    blake3::Hasher::new()
        .update(identity.as_bytes())
        .finalize_xof()
        .fill(&mut bytes);
    uuid::Builder::from_random_bytes(bytes).into_uuid()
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

fn data(package: &mut Package, args: &[String], version: Version) -> Result<Vec<File>> {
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
    if secret.is_empty() {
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
    for (folder, prefix, tests) in [
        ("data/sample", "sample-", samples),
        ("data/secret", "", secret),
    ] {
        let mut namer = names::Namer::default();
        namer.reserve("test_group");
        for test in &tests {
            let name = namer.name(test.name.strip_prefix(prefix).unwrap_or(&test.name), "1");
            files.push(File::new(
                &format!("{folder}/{name}.in"),
                test.input.with_last_line_ended()?,
            ));
            let answer = if is_exact {
                test.answer.clone()
            } else {
                test.answer.with_last_line_ended()?
            };
            files.push(File::new(&format!("{folder}/{name}.ans"), answer));
        }
        if version == Version::Current && !args.is_empty() && !tests.is_empty() {
            files.push(File::new(
                &format!("{folder}/test_group.yaml"),
                group_settings(args),
            ));
        }
    }
    Ok(files)
}

fn group_settings(args: &[String]) -> String {
    format!("output_validator_args: {}\n", list(args))
}

fn input_validators(package: &mut Package) -> Result<Vec<File>> {
    let mut files = Vec::new();
    if let Some(validator) = &package.validator {
        let wrapper = scripts::wrapper(&[("validator", validator)], Protocol::Testlib, &[])?;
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

fn solutions(package: &mut Package, version: Version) -> Vec<File> {
    let mut files = Vec::new();
    for solution in package.solutions.clone() {
        let expectation = match solution.expectation {
            // To Kattis, running out of memory is a crash.
            Expectation::FailsWith(Verdict::MemoryLimit) => {
                Expectation::FailsWith(Verdict::RuntimeError)
            }
            Expectation::FailsAnyWay if version == Version::Legacy => {
                let name = solution.program.entry_name();
                package.omit(format!(
                    "solutions/fail/{name}: this version has no folder for it"
                ));
                continue;
            }
            other => other,
        };
        files.extend(for_kattis(&solution.program).placed_in(&submissions::folder(expectation)));
    }
    if package
        .solutions
        .iter()
        .all(|solution| solution.expectation != Expectation::Accepted)
    {
        package.omit("an accepted solution, which Kattis requires: the problem has none");
    }
    if version == Version::Current {
        files.push(File::new(
            "submissions/submissions.yaml",
            SUBMISSIONS_YAML.to_owned(),
        ));
    }
    files
}
