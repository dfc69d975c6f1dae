//! Partial credit: what a checker gives, and how scores are written.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize, Serializer};

/// What an output has earned on one test.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Credit {
    /// Of the test's points, from 0 to 1.
    Share(f64),
    /// As Kattis's `score.txt` has it: the checker knows what the test is worth, and the judge
    /// finds out.
    Points { given: f64, full: f64 },
}

impl Credit {
    pub const NONE: Self = Self::Share(0.0);
    pub const FULL: Self = Self::Share(1.0);

    /// From 0 to 1.
    pub fn share(self) -> f64 {
        match self {
            Self::Share(share) => share,
            Self::Points { full, .. } => self.share_of(full),
        }
    }

    /// From 0 to 1, in a subtask where the test is `worth` these points.
    pub fn share_of(self, worth: f64) -> f64 {
        match self {
            Self::Share(share) => share,
            Self::Points { given, .. } if Points::of(given) >= Points::of(worth) => 1.0,
            Self::Points { given, .. } => given / worth,
        }
    }
}

/// A score as it is shown and compared: in hundredths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(from = "f64")]
pub struct Points(i64);

impl Points {
    pub fn of(points: f64) -> Self {
        Self((points * 100.0).round() as i64)
    }

    pub fn value(self) -> f64 {
        self.0 as f64 / 100.0
    }
}

impl From<f64> for Points {
    fn from(points: f64) -> Self {
        Self::of(points)
    }
}

/// Plain digits, perhaps with a point: `30`, `12.5`.
impl FromStr for Points {
    type Err = std::num::ParseFloatError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_plain = text.chars().all(|c| c.is_ascii_digit() || c == '.');
        if is_plain { text } else { "" }.parse().map(Self::of)
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.value().to_string())
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 % 100 {
            0 => serializer.serialize_i64(self.0 / 100),
            _ => serializer.serialize_f64(self.value()),
        }
    }
}

/// The share that testlib's `partially correct (30)` gives; the number is a percentage.
pub(super) fn partially_correct(message: &str) -> Option<f64> {
    let rest = line_after(message, "partially correct")?;
    let percent = rest.strip_prefix('(').and_then(|it| it.split_once(')'));
    let percent = percent.and_then(|(number, _)| number_in(number));
    Some(percent.map_or(0.0, |percent| (percent / 100.0).min(1.0)))
}

/// The share that testlib's `points 0.3` gives. Unless the problem says what the number is out
/// of, one above 1 is a percentage.
pub(super) fn points(message: &str, out_of: Option<f64>) -> Option<f64> {
    let points = number_in(line_after(message, "points ")?)?;
    let usual = if points > 1.0 { 100.0 } else { 1.0 };
    Some((points / out_of.unwrap_or(usual)).min(1.0))
}

/// The first word, if it is a finite number that is not negative.
pub(super) fn number_in(text: &str) -> Option<f64> {
    let number: f64 = text.split_whitespace().next()?.parse().ok()?;
    (number.is_finite() && number >= 0.0).then_some(number)
}

fn line_after<'a>(message: &'a str, start: &str) -> Option<&'a str> {
    let rest = message.lines().find_map(|line| line.strip_prefix(start));
    rest.map(str::trim_start)
}
