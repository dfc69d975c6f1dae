//! What `check` found, as a page tells it.

use std::fmt;

use serde::Serialize;

use crate::check::{self, Failure, ProblemReport, ProgramReport};
use crate::judge::Verdict;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PageState {
    Passing,
    /// A program gets a verdict that it should not, or a golden file is wrong.
    Failing,
    /// It could not be examined, or not be shown whole.
    Broken,
    #[default]
    Unchecked,
}

/// By default, that of a problem which was not checked.
#[derive(Default)]
pub struct CheckStatus {
    pub(super) state: PageState,
    pub(super) programs: Vec<ProgramRow>,
    pub(super) faults: Vec<String>,
    pub(super) warnings: Vec<String>,
}

#[derive(Serialize)]
pub struct ProgramRow {
    name: String,
    verdict: String,
    is_as_expected: bool,
    remark: String,
    time: String,
    memory: String,
}

impl From<ProblemReport> for CheckStatus {
    fn from(report: ProblemReport) -> Self {
        let tell = |failure: &Failure| match failure {
            Failure::Run { headline, run, .. } => format!("{headline}\n{}", run.judgement.reason),
            Failure::Other(error) => error.to_string(),
        };
        Self {
            state: match report.state {
                check::State::Passed => PageState::Passing,
                check::State::Waiting => PageState::Unchecked,
                check::State::Failed => PageState::Failing,
                check::State::Broken => PageState::Broken,
            },
            programs: report
                .programs
                .into_iter()
                .filter_map(ProgramRow::if_judged)
                .collect(),
            faults: report.failures.iter().map(tell).collect(),
            warnings: report.warnings,
        }
    }
}

impl ProgramRow {
    fn if_judged(report: ProgramReport) -> Option<Self> {
        let verdict = report.verdict?;
        let remark = if !report.ok {
            format!("expected {}", report.expected)
        } else if verdict == Verdict::Accepted.to_string() {
            String::new()
        } else {
            "as intended".to_owned()
        };
        Some(Self {
            name: report.name,
            verdict,
            is_as_expected: report.ok,
            remark,
            time: format!("{:.0} ms", report.cpu_ms.ceil()),
            memory: format!("{:.1} MiB", report.memory_kib as f64 / 1024.0),
        })
    }
}

impl fmt::Display for PageState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Passing => "passing",
            Self::Failing => "failing",
            Self::Broken => "broken",
            Self::Unchecked => "unchecked",
        })
    }
}
