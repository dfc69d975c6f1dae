//! The hand-written programs in a problem's `solutions/`, and the verdict that each must get.

use std::path::PathBuf;

use super::{Entry, Problem, name_of, visible_children};
use crate::diagnostic::Result;
use crate::judge::{Points, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expectation {
    Accepted,
    FailsWith(Verdict),
    /// Any verdict of a program that compiles and is rejected.
    FailsAnyWay,
    /// It may be accepted, run out of time or memory, or crash.
    NeverWrong,
    /// Exactly this score, in a problem with subtasks.
    Score(Points),
}

/// Our own name for each expectation, and then what Kattis, Polygon and people call its folder.
const FOLDERS: [(&str, Expectation); 7] = [
    (
        "never_wa time_limit_exceeded_or_accepted",
        Expectation::NeverWrong,
    ),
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

pub const INVALID_FOLDER: &str = "invalid";
pub const REJECTED_FOLDER: &str = "rejected";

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
    pub fn folder(self) -> Option<String> {
        if let Self::Score(points) = self {
            return Some(points.to_string());
        }
        let (name, _) = verdict_folders().find(|(_, expectation)| *expectation == self)?;
        (self != Self::Accepted).then(|| name.to_owned())
    }

    /// What a folder of this name below `solutions/` states. Where there are no subtasks, a number
    /// is just a program's name.
    pub fn of_folder(name: &str, has_subtasks: bool) -> Option<Self> {
        let plain = name.to_lowercase().replace('-', "_");
        let verdict = verdict_folders().find(|(known, _)| *known == plain);
        let score = || name.parse().ok().filter(|_| has_subtasks).map(Self::Score);
        verdict.map(|(_, expectation)| expectation).or_else(score)
    }

    /// For a score, any verdict of a program that runs will do.
    pub fn is_met_by(self, verdict: Verdict) -> bool {
        match self {
            Self::Score(_) => !matches!(verdict, Verdict::CompileError | Verdict::JudgeError),
            Self::NeverWrong => matches!(
                verdict,
                Verdict::Accepted
                    | Verdict::TimeLimit
                    | Verdict::MemoryLimit
                    | Verdict::RuntimeError
            ),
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
            Self::NeverWrong => f.pad("never WA"),
            Self::Score(points) => points.fmt(f),
        }
    }
}

impl Problem {
    /// The accepted programs first, then the others.
    pub fn hand_written(&self) -> Result<Vec<HandWritten>> {
        let (mut loose, mut sorted) = (Vec::new(), Vec::new());
        for child in self.entry.programs_in("solutions", Expectation::Accepted)? {
            let stated =
                Expectation::of_folder(&name_of(&child.path), !self.spec.subtasks.is_empty());
            match stated.filter(|_| child.path.is_dir()) {
                Some(expectation) => {
                    sorted.extend(self.entry.programs_in(&child.name, expectation)?)
                }
                None => loose.push(child),
            }
        }
        let rank = |it: &HandWritten| {
            FOLDERS
                .iter()
                .position(|(_, known)| *known == it.expectation)
        };
        sorted.sort_by_key(|it| (it.expectation != Expectation::Accepted, rank(it)));
        Ok([loose, sorted].concat())
    }
}

impl Entry {
    /// Inputs that the format or the validator must refuse.
    pub fn invalid_inputs(&self) -> Result<Vec<PathBuf>> {
        visible_children(&self.folder.join(INVALID_FOLDER))
    }

    /// Outputs that must not be accepted. Each may have its `.in` and `.ans` beside it.
    pub fn rejected_outputs(&self) -> Result<Vec<PathBuf>> {
        let mut paths = visible_children(&self.folder.join(REJECTED_FOLDER))?;
        paths.retain(|path| !path.extension().is_some_and(|it| it == "in" || it == "ans"));
        Ok(paths)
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
