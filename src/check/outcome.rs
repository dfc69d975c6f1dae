//! What `check` found out about one problem.

use serde::{Deserialize, Serialize};

use crate::diagnostic::Diagnostic;
use crate::oracle::Rejection;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ProblemReport {
    pub id: String,
    pub ok: bool,
    pub state: State,
    /// Nothing has changed since it passed, so it was not run again.
    pub cached: bool,
    /// Golden cases that passed.
    pub golden: usize,
    /// Cases that the reference answered, and those beyond it.
    pub compared: usize,
    pub skipped: usize,
    pub programs: Vec<ProgramReport>,
    #[serde(default)]
    pub left_out: Vec<LeftOut>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mutants: Option<MutationReport>,
    /// As plain text, since they outlive the run.
    pub warnings: Vec<String>,
    /// It could not be examined only because there is nothing to hold its programs to, or no program.
    #[serde(skip)]
    pub has_nothing_to_check: bool,
    #[serde(skip)]
    pub has_no_program: bool,
    #[serde(skip)]
    pub failures: Vec<Failure>,
}

/// In order of gravity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    #[default]
    Passed,
    /// It has no program and no case yet, which is no fault in a whole archive.
    Waiting,
    Failed,
    /// It could not be examined.
    Broken,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ProgramReport {
    /// `main.cpp` and `main.rs` for the emitted ones, and else a path from the problem's folder.
    pub name: String,
    /// A verdict, a score, `never WA`, or `fail` for any rejection.
    pub expected: String,
    /// Absent if an earlier failure ended the check.
    pub verdict: Option<String>,
    pub ok: bool,
    /// The most that one run took.
    pub cpu_ms: f64,
    pub memory_kib: u64,
    /// On the golden cases, if there are subtasks and it has met all the cases that count.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<crate::judge::Points>,
}

/// A program that was not judged, because this machine lacks its compiler.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LeftOut {
    pub name: String,
    pub missing: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct MutationReport {
    pub total: usize,
    pub survivors: Vec<Survivor>,
}

/// A changed solution that the golden files let through.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Survivor {
    /// In the spec.
    pub line: usize,
    pub original: String,
    pub changed: String,
    /// An input on which it is wrong; without one, it may well be right.
    pub wrong_on: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Failure {
    /// Who failed on which input, and the run.
    Run {
        headline: String,
        run: Rejection,
        hint: Option<String>,
    },
    Other(Diagnostic),
}

impl ProblemReport {
    pub fn new(id: &str) -> Self {
        Self {
            id: id.to_owned(),
            ok: true,
            ..Self::default()
        }
    }

    pub fn fail(&mut self, failure: impl Into<Failure>) {
        self.add(State::Failed, failure.into());
    }

    pub fn break_off(&mut self, error: Diagnostic) {
        self.add(State::Broken, error.into());
    }

    /// Turns a problem that was broken off for lack of anything to run into one that waits.
    pub fn wait_if_empty(&mut self) {
        if self.has_nothing_to_check && self.has_no_program {
            self.state = State::Waiting;
            self.failures.clear();
        }
    }

    pub fn warn(&mut self, warning: Diagnostic) {
        let text = warning.to_string();
        if !self.warnings.contains(&text) {
            self.warnings.push(text);
        }
    }

    fn add(&mut self, state: State, failure: Failure) {
        self.ok = false;
        self.state = self.state.max(state);
        self.failures.push(failure);
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self::Other(error)
    }
}

impl Failure {
    pub fn run(who: &str, input: &str, run: Rejection) -> Self {
        Self::Run {
            headline: format!("{who} gets {} on {input}", run.verdict()),
            run,
            hint: None,
        }
    }

    pub fn with_hint(mut self, text: impl Into<String>) -> Self {
        match &mut self {
            Self::Run { hint, .. } => *hint = Some(text.into()),
            Self::Other(error) => *error = error.clone().hint(text),
        }
        self
    }
}
