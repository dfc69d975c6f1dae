//! Writes one problem as another tool's package.

use std::path::{Path, PathBuf};

use super::checkers::Compilers;
use super::package::PackageTest;
use super::tree::{Blob, Staging, write_file, zip};
use super::{PackageWriter, gather};
use crate::archive::{Problem, golden};
use crate::diagnostic::{Diagnostic, IoContext, Result};
use crate::oracle::{self, Tools};

pub struct Exported {
    pub path: PathBuf,
    pub tests: usize,
    pub omitted: Vec<String>,
}

/// `out` becomes a zip if its name says so, and otherwise a folder, or the format's one file.
pub fn export(
    problem: &Problem,
    tools: Tools,
    writer: PackageWriter,
    out: &Path,
) -> Result<Exported> {
    let path = match writer.is_one_file && out.is_dir() {
        true => out.join(format!("{}.xml", problem.entry.id)),
        false => out.to_owned(),
    };
    let whole = std::path::absolute(&path).or_cannot("find", &path)?;
    let mut staging = Staging::near(whole.parent().unwrap_or(&whole))?;
    let stand_in = staging.stand_in_for(&whole)?;

    let mut package = gather::package(problem, tests(problem, tools)?, writer)?;
    let isolation = tools.isolation;
    let files = (writer.write)(&mut package, Compilers { isolation })?;
    if path
        .extension()
        .is_some_and(|extension| extension == "zip" || extension == "kpp")
    {
        zip::write(&files, &stand_in)?;
    } else if let (true, [file]) = (writer.is_one_file, &files[..]) {
        std::fs::write(&stand_in, file.blob.bytes()?).or_cannot("write", &path)?;
    } else {
        files
            .iter()
            .try_for_each(|file| write_file(&stand_in, file))?;
    }
    staging.commit()?;
    Ok(Exported {
        path,
        tests: package.tests.len(),
        omitted: package.omitted,
    })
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
