//! Kattis's problem package format: `legacy`, and `2025-09` with its drafts.

mod cases;
mod domjudge;
mod read;
mod scores;
mod write;
mod write_groups;
mod write_yaml;

use std::path::Path;

use super::{PackageReader, PackageWriter};
use crate::diagnostic::Diagnostic;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Version {
    Legacy,
    Current,
}

pub const READER: PackageReader = PackageReader {
    name: "Kattis",
    recognises: |tree| {
        let marks = ["problem.yaml", "domjudge-problem.ini"];
        marks.iter().any(|mark| tree.peek(mark).is_some()) || tree.has_folder("data/secret")
    },
    read: |tree| Ok(vec![read::package(tree)?]),
};

pub const CURRENT: PackageWriter = PackageWriter {
    name: "kattis",
    is_one_file: false,
    can_name_files: |_| false,
    check_path,
    write: |package, _| write::files(package, Version::Current.into()),
    write_contest: |contest, packages, _| domjudge::contest(contest, packages, Version::Current),
};

pub const LEGACY: PackageWriter = PackageWriter {
    name: "kattis-legacy",
    write: |package, _| write::files(package, Version::Legacy.into()),
    write_contest: |contest, packages, _| domjudge::contest(contest, packages, Version::Legacy),
    ..CURRENT
};

fn check_path(path: &Path) -> Option<Diagnostic> {
    let name = path.file_stem()?.to_string_lossy();
    let is_allowed = |c: &char| c.is_ascii_lowercase() || c.is_ascii_digit();
    let allowed: String = name.to_lowercase().chars().filter(is_allowed).collect();
    let warning = Diagnostic::warning("Kattis wants a package's name to have only a-z and 0-9");
    (allowed != name).then(|| warning.hint(format!("rename it, for example to `{allowed}`")))
}
