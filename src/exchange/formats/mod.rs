//! Other tools' formats. Each is a file or a folder here, and a line in a table below.

pub mod companion;
mod fps;
mod hydro;
mod kattis;
mod lemon;
mod library_checker;
mod luogu;
mod oj;
mod plain;
mod polygon;
mod submissions;
mod uoj;
mod xml;
mod yaml;

use std::path::Path;
use std::str::FromStr;

use super::checkers::Compilers;
use super::package::{Judging, Package};
use super::program::PackageProgram;
use super::tree::names::Namer;
use super::tree::{File, Tree, names};
use crate::archive::Contest;
use crate::diagnostic::{Diagnostic, Result};
use crate::judge::{ByteSize, Limits, Time};

/// In the order in which they are asked to recognise a package.
const READERS: [PackageReader; 8] = [
    oj::READER,
    polygon::READER,
    library_checker::READER,
    uoj::READER,
    lemon::READER,
    hydro::READER,
    kattis::READER,
    fps::READER,
];

/// These go by a `config.yml`, which a contest may have too, so they are asked only where no package lies below.
const DATA_READERS: [PackageReader; 2] = [luogu::READER, hydro::DATA_READER];

pub const WRITERS: [PackageWriter; 5] = [
    kattis::CURRENT,
    kattis::LEGACY,
    hydro::WRITER,
    fps::WRITER,
    oj::WRITER,
];

/// Packages are looked for this many folders down, as in `contest/problems/a/`.
const MAX_PACKAGE_DEPTH: usize = 3;

pub struct PackageReader {
    pub name: &'static str,
    recognises: fn(&Tree) -> bool,
    read: fn(&mut Tree) -> Result<Vec<Package>>,
}

#[derive(Clone, Copy)]
pub struct PackageWriter {
    /// As `--to` takes it.
    pub name: &'static str,
    /// Whether the format is one file, and not a folder.
    pub is_one_file: bool,
    /// Whether the format can name these input and output files.
    pub can_name_files: fn(&Judging) -> bool,
    /// A warning, if the format would not have a package of this name.
    pub check_path: fn(&Path) -> Option<Diagnostic>,
    /// What cannot be written is added to the package's omissions.
    pub write: fn(&mut Package, Compilers) -> Result<Vec<File>>,
    pub write_contest: fn(&Contest, &mut [Package], Compilers) -> Result<WrittenContest>,
}

pub struct WrittenContest {
    pub files: Vec<File>,
    /// Of the contest as a whole.
    pub omitted: Vec<String>,
}

impl From<Vec<File>> for WrittenContest {
    fn from(files: Vec<File>) -> Self {
        Self {
            files,
            omitted: Vec::new(),
        }
    }
}

/// A folder for each problem. Their numbers keep the order, which Hydro takes from the names.
fn in_folders(
    packages: &mut [Package],
    write: impl Fn(&mut Package) -> Result<Vec<File>>,
) -> Result<WrittenContest> {
    let (mut files, width) = (Vec::new(), packages.len().to_string().len());
    for (number, package) in (1..).zip(packages) {
        let folder = format!(
            "{number:0width$}-{}",
            Namer::default().name(&package.id, "problem")
        );
        files.extend(write(package)?.into_iter().map(|file| file.inside(&folder)));
    }
    Ok(files.into())
}

/// The problems in a tree, with the names of their formats.
#[derive(Default)]
pub struct Contents {
    pub packages: Vec<(&'static str, Package)>,
    /// Files that belong to no one problem, and were not read.
    pub left_over: Vec<String>,
}

pub fn read(mut tree: Tree) -> Contents {
    let mut contents = Contents::default();
    if !contents.find_packages(&mut tree, 0) && !contents.find_zipped(&mut tree) {
        contents.add(&plain::READER, &mut tree);
    }
    contents
}

impl Contents {
    /// Reads the package at the top, or else those below it, and says whether there was any.
    fn find_packages(&mut self, tree: &mut Tree, depth: usize) -> bool {
        let mut reader = READERS.iter().find(|reader| (reader.recognises)(tree));
        let mut has_any = false;
        for folder in tree.children("") {
            let is_searched =
                reader.is_none() && depth < MAX_PACKAGE_DEPTH && tree.has_folder(&folder);
            if is_searched && self.find_packages(&mut tree.subtree(&folder), depth + 1) {
                tree.take_folder(&folder);
                has_any = true;
            }
        }
        if has_any {
            self.left_over.extend(tree.left_over());
            return true;
        }
        reader = reader.or_else(|| DATA_READERS.iter().find(|reader| (reader.recognises)(tree)));
        reader.inspect(|reader| self.add(reader, tree)).is_some()
    }

    /// Reads a contest that is a zip for each problem, and says whether it is one.
    fn find_zipped(&mut self, tree: &mut Tree) -> bool {
        let mut paths = tree.paths("");
        if paths.iter().any(|path| plain::is_surely_input(path)) {
            return false;
        }
        paths.retain(|path| ["zip", "kpp"].contains(&names::extension(path)));
        for path in &paths {
            match tree.take_zip(path) {
                Ok(mut inner) => {
                    if !self.find_packages(&mut inner, 0) {
                        self.add(&plain::READER, &mut inner);
                    }
                }
                Err(refusal) => self.refuse("zip", names::stem(names::last(path)), refusal),
            }
        }
        self.left_over
            .extend(tree.left_over().into_iter().filter(|_| !paths.is_empty()));
        !paths.is_empty()
    }

    fn add(&mut self, reader: &PackageReader, tree: &mut Tree) {
        let mut packages = match tree.refuse_bad_links().and_then(|()| (reader.read)(tree)) {
            Ok(packages) => packages,
            Err(refusal) => return self.refuse(reader.name, &tree.name, refusal),
        };
        match &mut packages[..] {
            [only] => only.omitted.extend(tree.left_over()),
            _ => self.left_over.extend(tree.left_over()),
        }
        self.packages
            .extend(packages.into_iter().map(|package| (reader.name, package)));
    }

    fn refuse(&mut self, format: &'static str, id: &str, refusal: Diagnostic) {
        let package = Package {
            id: id.to_owned(),
            refusal: Some(refusal),
            ..Package::default()
        };
        self.packages.push((format, package));
    }
}

/// A problem has one time and one memory limit, so it takes the largest of its tests'.
fn set_largest_limits(package: &mut Package, of_tests: &[(Time, ByteSize)]) {
    let limits = &mut package.limits;
    limits.time = of_tests.iter().map(|it| it.0).max().unwrap_or(limits.time);
    limits.memory = of_tests
        .iter()
        .map(|it| it.1)
        .max()
        .unwrap_or(limits.memory);
    if of_tests.windows(2).any(|pair| pair[0] != pair[1]) {
        package.omit("limits that differ between tests: the largest hold for all");
    }
}

/// A program of the judge's side, with its headers; judges that supply testlib may keep it above the problem.
fn take_jury(tree: &mut Tree, path: &str, named_in: &str) -> Result<PackageProgram> {
    let source = tree.take_named(path, named_in)?;
    PackageProgram::with_headers(path, source, |header| {
        let beside = tree.take(&names::beside(path, header));
        beside.or_else(|| tree.shared(header).filter(|_| header == "testlib.h"))
    })
}

/// A time or a size; `unit` goes after a bare number.
fn quantity<T: FromStr<Err = String>>(text: &str, unit: &str, place: &str) -> Result<T> {
    let text = text.trim();
    let unit = if text.ends_with(char::is_alphabetic) {
        ""
    } else {
        unit
    };
    format!("{text}{unit}").parse().map_err(|fault| {
        Diagnostic::error(format!("{place}: {fault}")).hint("correct the limit in the package")
    })
}

/// Judged as an ordinary problem, such a one could accept a wrong solution.
fn unjudgeable(tree: &Tree, how: &str) -> Diagnostic {
    Diagnostic::error(format!(
        "{} {how}, which ojgen cannot judge",
        tree.shown("")
    ))
    .hint("ojgen runs a solution once on each test, alone or with an interactor")
}

/// For formats that have only a time and a memory limit.
fn omit_other_limits(package: &mut Package) {
    if package.limits.output != Limits::default().output {
        package.omit(format!("the output limit of {}", package.limits.output));
    }
    omit_stack_limit(package);
}

fn omit_counterexamples(package: &mut Package) {
    if !package.files.is_empty() {
        package.omit("the examples of invalid inputs and rejected outputs");
    }
}

/// For formats whose statements a browser shows.
fn omit_pdf_pictures(package: &mut Package) {
    let pictures = package
        .images
        .iter()
        .filter(|it| names::extension(&it.name) == "pdf");
    let notes = pictures.map(|it| {
        format!(
            "{} as a picture: browsers show no PDF within a page",
            it.name
        )
    });
    package.omitted.extend(notes);
}

fn omit_stack_limit(package: &mut Package) {
    if let Some(stack) = package.limits.stack {
        package.omit(format!("the stack limit of {stack}"));
    }
}
