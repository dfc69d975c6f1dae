//! What the judge says of one run.

use std::fmt;
use std::time::Duration;

use serde::{Serialize, Serializer};

use super::{Credit, Difference};
use crate::process::{ByteSize, Transcript};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    /// The judge's side failed, and the solution is not to blame.
    #[default]
    JudgeError,
}

impl Verdict {
    pub fn is_accepted(self) -> bool {
        self == Self::Accepted
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::CompileError => "CE",
            Self::JudgeError => "JE",
        })
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Judgement {
    pub verdict: Verdict,
    /// Why it is not accepted; it may quote the program, so escape it before showing it.
    pub reason: String,
    pub hint: Option<String>,
    /// What a checker gave, where the verdict does not say it all.
    pub credit: Option<Credit>,
    pub cpu: Duration,
    /// Peak resident size.
    pub memory: ByteSize,
    /// `None` if a signal or a limit ended the program.
    pub exit_code: Option<i32>,
    /// Whether a sanitizer or an overflow check ended the program.
    pub is_undefined: bool,
    /// Where a built-in comparison failed.
    pub difference: Option<Difference>,
    /// As much of the output as [`super::Keep`] asked for.
    pub output: Vec<u8>,
    /// The end of standard error.
    pub stderr: String,
    pub dialogue: Option<Transcript>,
}

impl Judgement {
    pub fn earned(&self) -> Credit {
        let by_verdict = if self.verdict.is_accepted() {
            Credit::FULL
        } else {
            Credit::NONE
        };
        self.credit.unwrap_or(by_verdict)
    }

    pub(super) fn accepted() -> Self {
        Self {
            verdict: Verdict::Accepted,
            ..Self::default()
        }
    }

    pub(super) fn failed(verdict: Verdict, reason: String) -> Self {
        Self {
            verdict,
            reason,
            ..Self::default()
        }
    }

    pub(super) fn hint(self, hint: impl Into<String>) -> Self {
        Self {
            hint: Some(hint.into()),
            ..self
        }
    }

    /// This run's measurements and output, with the verdict on that output.
    pub(super) fn with_ruling(self, ruling: Self) -> Self {
        let Self {
            verdict,
            reason,
            hint,
            credit,
            difference,
            ..
        } = ruling;
        Self {
            verdict,
            reason,
            hint,
            credit,
            difference,
            ..self
        }
    }
}
