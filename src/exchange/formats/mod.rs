//! Other tools' formats. Each is a file or a folder here, and a line in a table below.

pub mod companion;
mod fps;
mod hydro;
mod kattis;
mod oj;
mod polygon;
mod submissions;
mod xml;
mod yaml;

use std::path::Path;
use std::str::FromStr;

use super::checkers::Compilers;
use super::package::{Judging, Package};
use super::tree::{File, Tree};
use crate::diagnostic::{Diagnostic, Result};
use crate::judge::Limits;

/// In the order in which they are asked to recognise a package.
const READERS: [PackageReader; 5] = [
    oj::READER,
    polygon::READER,
    hydro::READER,
    kattis::READER,
    fps::READER,
];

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
}

/// The problems in a tree, with the names of their formats.
#[derive(Default)]
pub struct Contents {
    pub packages: Vec<(&'static str, Package)>,
    /// Files that belong to no one problem, and were not read.
    pub left_over: Vec<String>,
}

pub fn read(mut tree: Tree) -> Result<Contents> {
    let mut contents = Contents::default();
    if !find_packages(&mut tree, 0, &mut contents)? {
        contents.add(&oj::PLAIN_READER, &mut tree)?;
    }
    Ok(contents)
}

/// Reads the package at the top, or else those below it, and says whether there was any.
fn find_packages(tree: &mut Tree, depth: usize, contents: &mut Contents) -> Result<bool> {
    if let Some(reader) = READERS.iter().find(|reader| (reader.recognises)(tree)) {
        contents.add(reader, tree)?;
        return Ok(true);
    }
    let mut has_any = false;
    for folder in tree.children("") {
        let is_searched = depth < MAX_PACKAGE_DEPTH && tree.has_folder(&folder);
        if is_searched && find_packages(&mut tree.subtree(&folder), depth + 1, contents)? {
            tree.take_folder(&folder);
            has_any = true;
        }
    }
    if has_any {
        contents.left_over.extend(tree.left_over());
    }
    Ok(has_any)
}

impl Contents {
    fn add(&mut self, reader: &PackageReader, tree: &mut Tree) -> Result<()> {
        let mut packages = (reader.read)(tree)?;
        match &mut packages[..] {
            [only] => only.omitted.extend(tree.left_over()),
            _ => self.left_over.extend(tree.left_over()),
        }
        self.packages
            .extend(packages.into_iter().map(|package| (reader.name, package)));
        Ok(())
    }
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

fn omit_stack_limit(package: &mut Package) {
    if let Some(stack) = package.limits.stack {
        package.omit(format!("the stack limit of {stack}"));
    }
}
