//! A contest as DOMjudge imports it: `contest.yaml`, `problems.yaml`, and a zip for each problem.

use base64::Engine;

use super::Version;
use super::write::{self, Target};
use crate::archive::Contest;
use crate::diagnostic::{IoContext, Result};
use crate::exchange::formats::WrittenContest;
use crate::exchange::package::Package;
use crate::exchange::quote::quoted;
use crate::exchange::statement::markdown;
use crate::exchange::tree::{File, names, zip};
use crate::process::TempFolder;

/// DOMjudge requires both. A start that is far off shows the problems to no team.
const START: &str = "2099-01-01T09:00:00+00:00";
const DURATION: &str = "5:00:00";

pub fn contest(
    contest: &Contest,
    packages: &mut [Package],
    version: Version,
) -> Result<WrittenContest> {
    let is_scored = packages.iter().any(|it| !it.subtasks.is_empty());
    let mut omitted = vec![format!(
        "the contest's times: it starts at {START} and lasts {DURATION} until you change contest.yaml"
    )];
    if is_scored && version == Version::Current {
        omitted.push(
            "version 2025-09, whose scores DOMjudge does not read: the packages are legacy ones"
                .to_owned(),
        );
    }
    let target = Target {
        version: if is_scored { Version::Legacy } else { version },
        is_domjudge: true,
    };
    let (mut files, mut problems, mut ids) = (Vec::new(), String::new(), Vec::new());
    for (problem, package) in contest.problems.iter().zip(packages) {
        let mut id = package
            .id
            .to_lowercase()
            .replace(|c: char| !c.is_ascii_alphanumeric(), "");
        while id.is_empty() || ids.contains(&id) {
            id += &problem.letter.to_lowercase();
        }
        if is_scored {
            package.score_as_a_whole_unless_scored();
        }
        let page = File::new("problem.html", page(package)?);
        let own = [write::files(package, target)?, vec![page]].concat();
        let is_nested = |file: &File| {
            file.name.starts_with("output_validator")
                && file.name.matches('/').count()
                    > write::validator_folder(target.version).matches('/').count() + 1
        };
        if own.iter().any(is_nested) {
            package.omit("a checker that DOMjudge can load: it refuses one with folders within it");
        }
        files.push(File::new(&format!("{id}.zip"), zipped(&own)?));
        let (label, name) = (quoted(&problem.letter), quoted(package.title()));
        let seconds = package.limits.time.0.as_secs_f64();
        problems += &format!(
            "- id: {}\n  label: {label}\n  name: {name}\n  time_limit: {seconds}\n",
            quoted(&id)
        );
        ids.push(id);
    }
    let heading = format!(
        "id: {}\nname: {}\nstart_time: {}\nduration: {}\nscoreboard_type: {}\n",
        quoted(names::Namer::default().name(&contest.name, "contest")),
        quoted(&contest.title),
        quoted(START),
        quoted(DURATION),
        if is_scored { "score" } else { "pass-fail" },
    );
    files.extend([
        File::new("contest.yaml", heading),
        File::new("problems.yaml", problems),
    ]);
    Ok(WrittenContest { files, omitted })
}

/// DOMjudge shows no TeX, and serves a page without the files beside it.
fn page(package: &Package) -> Result<String> {
    let mut text = package.statement_with_dialogues();
    for image in &package.images {
        let kind = match &*names::extension(&image.name).to_lowercase() {
            "jpg" => "jpeg".to_owned(),
            "svg" => "svg+xml".to_owned(),
            other => other.to_owned(),
        };
        let data = base64::engine::general_purpose::STANDARD.encode(image.blob.bytes()?);
        text = markdown::relinked(
            &text,
            &image.name,
            &format!("data:image/{kind};base64,{data}"),
        );
    }
    let title = quick_xml::escape::escape(package.title());
    Ok(format!(
        "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<title>{title}</title>\n<h1>{title}</h1>\n{}",
        markdown::to_html(&text)
    ))
}

fn zipped(files: &[File]) -> Result<Vec<u8>> {
    let folder = TempFolder::new()?;
    let path = folder.path().join("problem.zip");
    zip::write(files, &path)?;
    std::fs::read(&path).or_cannot("read", &path)
}
