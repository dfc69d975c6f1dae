//! Solutions in folders that name their verdict, as Kattis has them and Hydro reads them.

use crate::archive::Expectation;
use crate::exchange::package::Package;
use crate::exchange::program::PackageProgram;
use crate::exchange::tree::Tree;
use crate::judge::Verdict;

/// The first folder for an expectation is the one that is written.
const FOLDERS: [(&str, Expectation); 8] = [
    ("accepted", Expectation::Accepted),
    ("wrong_answer", Expectation::FailsWith(Verdict::WrongAnswer)),
    (
        "time_limit_exceeded",
        Expectation::FailsWith(Verdict::TimeLimit),
    ),
    (
        "run_time_error",
        Expectation::FailsWith(Verdict::RuntimeError),
    ),
    (
        "memory_limit_exceeded",
        Expectation::FailsWith(Verdict::MemoryLimit),
    ),
    ("rejected", Expectation::FailsAnyWay),
    ("brute_force", Expectation::FailsAnyWay),
    ("no_output", Expectation::FailsAnyWay),
];

pub fn folder(expectation: Expectation) -> String {
    let found = FOLDERS.iter().find(|(_, known)| *known == expectation);
    format!("submissions/{}", found.map_or("rejected", |(name, _)| name))
}

/// Folders that promise no verdict of ours stay untaken.
pub fn take_all(tree: &mut Tree, package: &mut Package) {
    for (name, expectation) in FOLDERS {
        take_folder(tree, &format!("submissions/{name}"), expectation, package);
    }
}

pub fn take_folder(tree: &mut Tree, folder: &str, expectation: Expectation, package: &mut Package) {
    for path in tree.children(folder) {
        package.add_solution(&path, take_program(tree, &path), expectation);
    }
}

/// The file or the folder at a path.
pub fn take_program(tree: &mut Tree, path: &str) -> PackageProgram {
    match tree.take(path) {
        Some(source) => PackageProgram::single(path, source),
        None => PackageProgram::folder(path, tree.take_folder(path)),
    }
}
