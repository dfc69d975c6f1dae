//! The result of `check`, as it is printed, saved and merged.

mod junit;
mod progress;
mod text;

use serde::{Deserialize, Serialize};

pub use junit::junit;
pub use progress::ProblemsLine;
pub use text::{failure_text, heading, show, show_diagnostics, show_faults};

use crate::check::{ProblemReport, Share, State};

#[derive(Default, Serialize, Deserialize)]
pub struct Summary {
    pub ok: bool,
    pub problems: Vec<ReportRow>,
    /// About the archive as a whole.
    pub warnings: Vec<String>,
    /// How many builds did not come from the cache.
    pub compilations: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Share>,
}

#[derive(Serialize, Deserialize)]
pub struct ReportRow {
    #[serde(flatten)]
    pub report: ProblemReport,
    /// As plain text.
    pub failures: Vec<String>,
}

impl Summary {
    pub fn new(problems: Vec<ReportRow>) -> Self {
        Self {
            ok: problems
                .iter()
                .all(|row| row.report.state <= State::Waiting),
            problems,
            ..Self::default()
        }
    }

    pub fn worst_state(&self) -> State {
        self.problems
            .iter()
            .map(|row| row.report.state)
            .max()
            .unwrap_or_default()
    }
}

impl From<ProblemReport> for ReportRow {
    fn from(report: ProblemReport) -> Self {
        let plain = |failure| anstream::adapter::strip_str(&failure_text(failure)).to_string();
        Self {
            failures: report.failures.iter().map(plain).collect(),
            report,
        }
    }
}
