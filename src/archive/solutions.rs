//! The hand-written programs in a problem's `solutions/`, and the verdict that each must get.

use std::path::PathBuf;

use super::{Entry, name_of, visible_children};
use crate::diagnostic::Result;
use crate::judge::Verdict;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expectation {
    Accepted,
    FailsWith(Verdict),
    /// Any verdict of a program that compiles and is rejected.
    FailsAnyWay,
}

/// Our own name for each expectation, and then what Kattis, Polygon and people call its folder.
const FOLDERS: [(&str, Expectation); 6] = [
    ("ac accepted correct", Expectation::Accepted),
    (
        "wa wrong_answer wrong",
        Expectation::FailsWith(Verdict::WrongAnswer),
    ),
    (
        "tle time_limit_exceeded time_limit slow",
        Expectation::FailsWith(Verdict::TimeLimit),
    ),
    (
        "mle memory_limit_exceeded memory_limit",
        Expectation::FailsWith(Verdict::MemoryLimit),
    ),
    (
        "re run_time_error runtime_error rte",
        Expectation::FailsWith(Verdict::RuntimeError),
    ),
    (
        "fail rejected brute_force no_output partially_accepted incorrect",
        Expectation::FailsAnyWay,
    ),
];

/// Included by programs, and no program themselves.
const HEADER_EXTENSIONS: [&str; 4] = ["h", "hh", "hpp", "hxx"];

#[derive(Clone, Debug)]
pub struct HandWritten {
    /// Its path from the problem's folder, such as `solutions/wa/greedy.cpp`.
    pub name: String,
    /// A file, or a folder that is one program.
    pub path: PathBuf,
    pub expectation: Expectation,
}

/// The folders in `solutions/` that state a verdict, and are no program themselves.
pub fn verdict_folders() -> impl Iterator<Item = (&'static str, Expectation)> {
    FOLDERS
        .into_iter()
        .flat_map(|(names, expectation)| names.split(' ').map(move |name| (name, expectation)))
}

impl Expectation {
    /// The folder below `solutions/`; accepted programs lie in `solutions/` itself.
    pub fn folder(self) -> Option<&'static str> {
        let (name, _) = verdict_folders().find(|(_, expectation)| *expectation == self)?;
        (self != Self::Accepted).then_some(name)
    }

    pub fn is_met_by(self, verdict: Verdict) -> bool {
        match self {
            Self::Accepted => verdict == Verdict::Accepted,
            // Many judges, Kattis among them, report running out of memory as a crash.
            Self::FailsWith(Verdict::RuntimeError) if verdict == Verdict::MemoryLimit => true,
            Self::FailsWith(expected) => verdict == expected,
            Self::FailsAnyWay => !matches!(
                verdict,
                Verdict::Accepted | Verdict::CompileError | Verdict::JudgeError
            ),
        }
    }
}

impl std::fmt::Display for Expectation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Accepted => Verdict::Accepted.fmt(f),
            Self::FailsWith(verdict) => verdict.fmt(f),
            Self::FailsAnyWay => f.pad("fail"),
        }
    }
}

impl Entry {
    /// The accepted programs first, then those that must fail.
    pub fn hand_written(&self) -> Result<Vec<HandWritten>> {
        let mut loose = self.programs_in("solutions", Expectation::Accepted)?;
        let mut sorted = Vec::new();
        for (name, expectation) in verdict_folders() {
            let states_it = |it: &mut HandWritten| {
                it.path.is_dir() && name_of(&it.path).to_lowercase().replace('-', "_") == name
            };
            let folders = Vec::from_iter(loose.extract_if(.., states_it));
            for folder in folders {
                sorted.extend(self.programs_in(&folder.name, expectation)?);
            }
        }
        Ok([loose, sorted].concat())
    }

    fn programs_in(&self, folder: &str, expectation: Expectation) -> Result<Vec<HandWritten>> {
        let is_header = |path: &PathBuf| {
            let extension = path.extension().unwrap_or_default();
            HEADER_EXTENSIONS.iter().any(|header| extension == *header)
        };
        let paths = visible_children(&self.folder.join(folder))?.into_iter();
        let programs = paths
            .filter(|path| !is_header(path))
            .map(|path| HandWritten {
                name: format!("{folder}/{}", name_of(&path)),
                path,
                expectation,
            });
        Ok(programs.collect())
    }
}
