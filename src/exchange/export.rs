//! Writes a problem, or a contest, as another tool's package.

use std::path::{Path, PathBuf};

use super::checkers::Compilers;
use super::package::{Package, PackageTest};
use super::tree::{Blob, File, Staging, write_file, zip};
use super::{PackageWriter, gather};
use crate::archive::{Contest, Problem, golden};
use crate::diagnostic::{Diagnostic, IoContext, Result};
use crate::oracle::{self, Tools};

pub struct Exported {
    pub path: PathBuf,
    pub problems: Vec<ExportedProblem>,
    /// Of a contest as a whole.
    pub omitted: Vec<String>,
}

pub struct ExportedProblem {
    pub id: String,
    pub tests: usize,
    pub omitted: Vec<String>,
}

/// One problem, or those of a `contest`. `out` becomes a zip if its name says so, and otherwise a
/// folder, or the format's one file.
pub fn export(
    problems: &[Problem],
    contest: Option<&Contest>,
    tools: Tools,
    writer: PackageWriter,
    out: &Path,
) -> Result<Exported> {
    let name = contest.map_or(&problems[0].entry.id, |it| &it.name);
    let path = match writer.is_one_file && out.is_dir() {
        true => out.join(format!("{name}.xml")),
        false => out.to_owned(),
    };
    let whole = std::path::absolute(&path).or_cannot("find", &path)?;
    let mut staging = Staging::near(whole.parent().unwrap_or(&whole))?;
    let stand_in = staging.stand_in_for(&whole)?;

    let gather = |problem| gather::package(problem, tests(problem, tools)?, writer);
    let mut packages = problems.iter().map(gather).collect::<Result<Vec<_>>>()?;
    let isolation = tools.isolation;
    let (files, omitted) = match contest {
        None => (
            (writer.write)(&mut packages[0], Compilers { isolation })?,
            Vec::new(),
        ),
        Some(contest) => {
            let written = (writer.write_contest)(contest, &mut packages, Compilers { isolation })?;
            (written.files, written.omitted)
        }
    };
    write(&files, writer, &path, &stand_in)?;
    staging.commit()?;
    let summary = |package: Package| ExportedProblem {
        id: package.id,
        tests: package.tests.len(),
        omitted: package.omitted,
    };
    Ok(Exported {
        path,
        problems: packages.into_iter().map(summary).collect(),
        omitted,
    })
}

fn write(files: &[File], writer: PackageWriter, path: &Path, stand_in: &Path) -> Result<()> {
    match files {
        _ if path
            .extension()
            .is_some_and(|it| it == "zip" || it == "kpp") =>
        {
            zip::write(files, stand_in)
        }
        [file] if writer.is_one_file => {
            std::fs::write(stand_in, file.blob.bytes()?).or_cannot("write", path)
        }
        _ => files.iter().try_for_each(|file| write_file(stand_in, file)),
    }
}

fn tests(problem: &Problem, tools: Tools) -> Result<Vec<PackageTest>> {
    let convert = |test: oracle::Test| {
        Ok(PackageTest {
            is_sample: golden::is_sample(&test.name),
            input: Blob::from(test.input.bytes()?.into_owned()),
            answer: Blob::from(test.expected.bytes()?.into_owned()),
            name: test.name,
            subtasks: Vec::new(),
            maker: None,
        })
    };
    let tests = oracle::golden_tests(problem, tools)?;
    if tests.is_empty() {
        let id = &problem.entry.id;
        return Err(
            Diagnostic::error(format!("{id} has no golden files to export"))
                .hint(format!("write them with `ojgen bless {id}`")),
        );
    }
    tests.into_iter().map(convert).collect()
}
