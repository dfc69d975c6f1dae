//! Times and sizes as people write them: `"500ms"`, `"32MiB"`.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use schemars::JsonSchema;
use serde::de::{self, Deserialize, Deserializer, Visitor};

const MAX_TIME: Duration = Duration::from_secs(24 * 60 * 60);
const MAX_SIZE: ByteSize = ByteSize::mebibytes(1 << 20);

/// A time with its unit, such as "2s" or "500ms".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, JsonSchema)]
pub struct Time(#[schemars(with = "String")] pub Duration);

/// A size with its unit, such as "256MiB" or "10000KiB".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, JsonSchema)]
pub struct ByteSize(#[schemars(with = "String")] pub u64);

impl Time {
    const FORMS: &str = "a time with its unit, such as \"2s\", \"1.5s\" or \"500ms\"";

    pub const fn seconds(seconds: u64) -> Self {
        Self(Duration::from_secs(seconds))
    }
}

impl ByteSize {
    const FORMS: &str = "a size with its unit, such as \"256MiB\" or \"10000KiB\"";

    pub const fn mebibytes(count: u64) -> Self {
        Self(count << 20)
    }

    pub const fn kibibytes(self) -> u64 {
        self.0 >> 10
    }
}

impl FromStr for Time {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let milliseconds = scaled(text, Self::FORMS, |unit| match unit {
            "ms" => Some(1),
            "s" | "sec" | "second" | "seconds" => Some(1000),
            "m" | "min" => Some(60_000),
            "h" => Some(3_600_000),
            _ => None,
        })?;
        match Duration::from_millis(milliseconds) {
            time if time.is_zero() || time > MAX_TIME => {
                Err(format!("`{text}` is not between 1ms and 24h"))
            }
            time => Ok(Self(time)),
        }
    }
}

impl FromStr for ByteSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let bytes = scaled(text, Self::FORMS, |unit| match unit {
            "b" => Some(1),
            "k" | "kb" | "kib" => Some(1 << 10),
            "m" | "mb" | "mib" => Some(1 << 20),
            "g" | "gb" | "gib" => Some(1 << 30),
            _ => None,
        })?;
        if bytes == 0 || bytes > MAX_SIZE.0 {
            return Err(format!("`{text}` is not between 1B and {MAX_SIZE}"));
        }
        Ok(Self(bytes))
    }
}

fn scaled(text: &str, forms: &str, scale: fn(&str) -> Option<u64>) -> Result<u64, String> {
    let lower = text.trim().to_ascii_lowercase();
    let unit = lower.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let number = lower[..lower.len() - unit.len()].parse::<f64>();
    match (number, scale(unit.trim_start())) {
        (Ok(number), Some(scale)) => Ok((number * scale as f64).round() as u64),
        _ => Err(format!("`{text}` is not {forms}")),
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.subsec_millis() {
            0 => write!(f, "{}s", self.0.as_secs()),
            _ => write!(f, "{}ms", self.0.as_millis()),
        }
    }
}

impl fmt::Display for ByteSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.trailing_zeros() {
            20.. => write!(f, "{}MiB", self.0 >> 20),
            10.. => write!(f, "{}KiB", self.0 >> 10),
            _ => write!(f, "{}B", self.0),
        }
    }
}

/// Reads a string through `FromStr`, and names the accepted forms when given a bare number.
struct QuantityVisitor<T>(&'static str, fn(&str) -> Result<T, String>);

impl<T> Visitor<'_> for QuantityVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        self.1(text).map_err(E::custom)
    }
}

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(QuantityVisitor(Self::FORMS, str::parse))
    }
}

impl<'de> Deserialize<'de> for ByteSize {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(QuantityVisitor(Self::FORMS, str::parse))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn judges_units_are_read_and_shown_again() {
        for (written, shown) in [("1.5s", "1500ms"), ("2000 MS", "2s"), ("10m", "600s")] {
            assert_eq!(written.parse::<Time>().unwrap().to_string(), shown);
        }
        for (written, shown) in [
            ("32768K", "32MiB"),
            ("10000 KB", "10000KiB"),
            ("1g", "1024MiB"),
        ] {
            assert_eq!(written.parse::<ByteSize>().unwrap().to_string(), shown);
        }
    }

    #[test]
    fn what_has_no_unit_or_is_out_of_range_is_refused() {
        for written in [
            "2",
            "",
            "s",
            "-1s",
            "0s",
            "1e9s",
            "99999999999999999999s",
            "1.2.3s",
        ] {
            assert!(written.parse::<Time>().is_err(), "{written}");
        }
        for written in ["256", "0MiB", "9999999GiB", "２MiB"] {
            assert!(written.parse::<ByteSize>().is_err(), "{written}");
        }
    }
}
