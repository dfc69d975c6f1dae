//! What a problem says about judging: `[limits]` and `[output]`.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use clap::ValueEnum;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Stock;
use crate::process::{ByteSize, JobLimits, Time};

/// How much longer than its time limit a program may sleep.
const IDLE_GRACE: Duration = Duration::from_secs(1);

/// What one run of a solution may use.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    /// CPU time; by default "2s".
    pub time: Time,
    /// Peak resident memory; by default "256MiB".
    pub memory: ByteSize,
    /// The size of the output; by default "64MiB".
    pub output: ByteSize,
    /// The stack, for judges that give less than the memory limit.
    pub stack: Option<ByteSize>,
    /// In place of `time`: the limit is this many times what the slowest accepted program takes.
    #[serde(deserialize_with = "positive")]
    pub time_multiplier: Option<f64>,
}

impl Limits {
    /// For the judge's own side: checkers, interactors, generators and validators.
    pub const HELPER: Self = Self {
        time: Time::seconds(10),
        memory: ByteSize::mebibytes(2048),
        output: ByteSize::mebibytes(1024),
        stack: Some(ByteSize::mebibytes(1024)),
        time_multiplier: None,
    };

    pub fn stack_size(&self) -> ByteSize {
        self.stack.unwrap_or(self.memory)
    }

    pub(super) fn bounds(&self) -> JobLimits {
        JobLimits {
            cpu: self.time.0,
            idle: self.time.0 + IDLE_GRACE,
            memory: self.memory.0,
            stack: self.stack_size().0,
            output: self.output.0,
        }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Time::seconds(2),
            memory: ByteSize::mebibytes(256),
            output: ByteSize::mebibytes(64),
            stack: None,
            time_multiplier: None,
        }
    }
}

pub fn not_negative<'de, D: serde::Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<f64>, D::Error> {
    match f64::deserialize(deserializer)? {
        number if number.is_finite() && number >= 0.0 => Ok(Some(number)),
        _ => Err(serde::de::Error::custom("expected a number from 0 up")),
    }
}

fn positive<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    match f64::deserialize(deserializer)? {
        number if number.is_finite() && number > 0.0 => Ok(Some(number)),
        _ => Err(serde::de::Error::custom("expected a number above 0")),
    }
}

/// How a solution gets its input, and how its output is judged.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OutputRules {
    pub compare: Compare,
    pub ignore_case: bool,
    /// A number passes if it meets either tolerance; the key `tolerance` sets both.
    pub absolute_tolerance: Option<Tolerance>,
    pub relative_tolerance: Option<Tolerance>,
    /// Takes the place of the four fields above.
    pub checker: Option<Checker>,
    pub interactor: Option<JuryProgram>,
    /// Further arguments of the checker and the interactor.
    pub args: Vec<String>,
    pub protocol: Protocol,
    /// What the `points` in a testlib program's message are out of.
    pub full_points: Option<f64>,
    pub input_file: Option<FileName>,
    pub output_file: Option<FileName>,
}

/// How an output is compared with the expected one.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema, ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub enum Compare {
    /// Any white space separates tokens
    #[default]
    Tokens,
    /// Blanks at the ends of lines and of the file are ignored
    Lines,
    /// Every byte counts
    Exact,
}

/// How a checker or an interactor is called.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema, ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    /// INPUT OUTPUT ANSWER; exit 0 accepts, 1 and 2 reject
    #[default]
    Testlib,
    /// INPUT ANSWER FEEDBACK_DIR < OUTPUT; exit 42 accepts, 43 rejects
    Kattis,
    /// INPUT ANSWER OUTPUT; exit 0 accepts, any other rejects
    Hustoj,
    /// As testlib, but the first word on standard error decides: `ok` accepts
    Hydro,
    /// INPUT OUTPUT ANSWER 100 SCORE_FILE MESSAGE_FILE; a score of 100 accepts
    Lemon,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Checker {
    Stock(Stock),
    Program(JuryProgram),
}

#[derive(Clone, Debug, PartialEq)]
pub enum JuryProgram {
    /// A file or a folder.
    Path(PathBuf),
    Code(std::sync::Arc<super::JuryCode>),
}

impl OutputRules {
    /// The checker and the interactor, where they are code in the spec.
    pub fn code(&self) -> impl Iterator<Item = &super::JuryCode> {
        let checker = match &self.checker {
            Some(Checker::Program(program)) => Some(program),
            _ => None,
        };
        checker
            .into_iter()
            .chain(&self.interactor)
            .filter_map(|it| match it {
                JuryProgram::Code(code) => Some(&**code),
                JuryProgram::Path(_) => None,
            })
    }

    /// Whether it is known that an input can be judged with no expected output.
    pub fn needs_no_answers(&self) -> bool {
        self.interactor.is_some() || self.code().any(|it| !it.reads_answer())
    }
}

impl Checker {
    /// The program of this name in `folder` if there is one, or else the stock checker.
    pub fn named(name: &str, folder: &Path) -> Self {
        let path = folder.join(name);
        match Stock::named(name) {
            Some(stock) if !path.exists() => Self::Stock(stock),
            _ => Self::Program(JuryProgram::Path(path)),
        }
    }
}

/// The error allowed in a number, such as 1e-6.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, JsonSchema)]
pub struct Tolerance(pub f64);

impl Tolerance {
    /// A relative error of 1 lets 0 pass for any number, so it is a slip.
    pub fn relative(self) -> Result<Self, String> {
        if self.0 < 1.0 {
            return Ok(self);
        }
        let meant = format!("{:e}", self.0.recip());
        let meant = if meant.starts_with("1e-") {
            &meant
        } else {
            "1e-6"
        };
        Err(format!(
            "a relative tolerance of {} accepts almost any number: write {meant}, or give `absolute_tolerance` in a spec",
            self.0
        ))
    }

    /// For a flag or a key that sets the relative tolerance.
    pub fn parse_relative(text: &str) -> Result<Self, String> {
        text.parse().and_then(Self::relative)
    }
}

impl FromStr for Tolerance {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse::<f64>() {
            Ok(error) if error.is_finite() && error >= 0.0 => Ok(Self(error)),
            _ => Err(format!(
                "`{text}` is not a tolerance: write a number from 0 up, such as 1e-6 or 0.001"
            )),
        }
    }
}

impl<'de> Deserialize<'de> for Tolerance {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = match toml::Value::deserialize(deserializer)? {
            toml::Value::String(text) => text,
            other => other.to_string(),
        };
        text.parse().map_err(serde::de::Error::custom)
    }
}

impl fmt::Display for Tolerance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:e}", self.0)
    }
}

/// The name of a file in the program's working folder, such as "input.txt".
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct FileName(String);

impl FileName {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for FileName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let odd = |c: char| c == '/' || c == '\\' || c.is_control();
        if matches!(&*name, "" | "." | "..") || name.len() > 255 || name.contains(odd) {
            return Err(format!(
                "{name:?} is not a plain file name, such as \"input.txt\""
            ));
        }
        Ok(Self(name))
    }
}
