//! Writes a Kattis package's `problem.yaml`.

use super::Version;
use super::write::{Target, Validation};
use crate::exchange::package::Package;
use crate::exchange::quote::{list, quoted};
use crate::judge::ByteSize;

pub fn problem_yaml(package: &mut Package, validation: &Validation, target: Target) -> String {
    let version = target.version;
    let mut lines = vec![
        format!("name: {}", quoted(package.title())),
        format!("uuid: {}", uuid(package)),
    ];
    lines.extend(match version {
        Version::Legacy => legacy_keys(package, validation, target),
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

fn legacy_keys(package: &mut Package, validation: &Validation, target: Target) -> Vec<String> {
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
    // DOMjudge takes scores without being told, and knows an interactor by these very words.
    let scores = validation.is_partial && !target.is_domjudge;
    let kind = match (&package.judging.interactor, scores) {
        (Some(_), true) => Some("custom interactive score"),
        (Some(_), false) => Some("custom interactive"),
        (None, true) => Some("custom score"),
        (None, false) => (!validation.files.is_empty()).then_some("custom"),
    };
    let keys = [
        (
            "type",
            (!package.subtasks.is_empty()).then(|| "scoring".to_owned()),
        ),
        ("source", source_name(package)),
        ("source_url", package.source.url.clone()),
        ("keywords", words(&package.tags)),
        ("validation", kind.map(str::to_owned)),
        ("validator_flags", words(&validation.args)),
    ];
    let line = |(key, value): (&str, Option<String>)| Some(format!("{key}: {}", quoted(&value?)));
    let groups = (!package.subtasks.is_empty())
        .then(|| "grading:\n  show_test_data_groups: true".to_owned());
    keys.into_iter().filter_map(line).chain(groups).collect()
}

fn current_keys(package: &Package) -> Vec<String> {
    let mut lines = vec!["problem_format_version: 2025-09".to_owned()];
    lines.extend(
        match (package.subtasks.is_empty(), &package.judging.interactor) {
            (true, None) => None,
            (true, Some(_)) => Some("type: interactive".to_owned()),
            (false, None) => Some("type: scoring".to_owned()),
            (false, Some(_)) => Some("type: [scoring, interactive]".to_owned()),
        },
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
