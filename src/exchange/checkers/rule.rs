//! A built-in way of comparing, as Kattis's flags or as a checker of ours.

use super::call::{Argument, CallingConvention};
use crate::diagnostic::Result;
use crate::exchange::package::{Judging, PackageChecker, PackageTest};
use crate::exchange::program::PackageProgram;
use crate::judge::{Comparison, Dialect, OutputRules, Protocol, Spacing};

const SOURCE: &str = include_str!("compare.cpp");
const HEADING: &str = "// Compares an output with the answer. Written by `ojgen export`.\n";

const TOKENS: Comparison = Comparison {
    spacing: Spacing::Free,
    ignore_case: false,
    numbers: None,
    skips_mark: false,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CheckerRule {
    comparison: Comparison,
    in_any_order: bool,
}

impl CheckerRule {
    /// Whether testlib's `wcmp` gives its verdicts, a byte order mark aside.
    pub fn is_by_tokens(self) -> bool {
        !self.in_any_order
            && TOKENS
                == Comparison {
                    skips_mark: false,
                    ..self.comparison
                }
    }

    /// The rule of a problem, which counts only if its checker is no program.
    pub fn of(judging: &Judging) -> Result<Self> {
        let comparison = match judging.checker {
            PackageChecker::Plain(plain) => Some(Comparison::of(&OutputRules {
                compare: plain.compare,
                ignore_case: plain.ignore_case,
                absolute_tolerance: plain.absolute_tolerance,
                relative_tolerance: plain.relative_tolerance,
                ..OutputRules::default()
            })),
            PackageChecker::Stock(stock) => stock.comparison(&judging.args)?,
            PackageChecker::Program(_) => Some(TOKENS),
        };
        Ok(Self {
            comparison: comparison.unwrap_or(TOKENS),
            in_any_order: comparison.is_none(),
        })
    }

    /// The flags under which Kattis's default validator gives the same verdicts on these tests.
    pub fn kattis_flags(self, tests: &[PackageTest]) -> Result<Option<Vec<String>>> {
        let Comparison {
            spacing,
            ignore_case,
            numbers,
            ..
        } = self.comparison;
        let mut flags = Vec::from_iter((!ignore_case).then(|| "case_sensitive".to_owned()));
        match spacing {
            Spacing::Free if !self.in_any_order => {}
            Spacing::Exact => flags.push("space_change_sensitive".to_owned()),
            _ => return Ok(None),
        }
        let tolerances = match numbers.map(|numbers| (numbers.absolute, numbers.relative)) {
            None => Vec::new(),
            Some((absolute, relative)) if absolute == relative => vec![("float", absolute)],
            Some((absolute, relative)) => {
                vec![("float_absolute", absolute), ("float_relative", relative)]
            }
        };
        for (kind, error) in tolerances {
            flags.extend(
                error
                    .iter()
                    .flat_map(|error| [format!("{kind}_tolerance"), format!("{error:e}")]),
            );
        }
        // Kattis gives the tolerance to integers too.
        Ok((!self.has_exact_integers() || !expects_an_integer(tests)?).then_some(flags))
    }

    /// A checker that speaks this protocol.
    pub fn program(self, protocol: Protocol) -> PackageProgram {
        let call = CallingConvention::new(protocol, false);
        let Comparison {
            spacing,
            ignore_case,
            numbers,
            skips_mark,
        } = self.comparison;
        let spacing = match spacing {
            Spacing::Free => "FREE",
            Spacing::LineBreaks => "LINE_BREAKS",
            Spacing::InsideLines => "INSIDE_LINES",
            Spacing::WholeLines => "WHOLE_LINES",
            Spacing::Exact => "EXACT",
        };
        let absolute = numbers.and_then(|numbers| numbers.absolute).unwrap_or(-1.0);
        let relative = numbers.and_then(|numbers| numbers.relative).unwrap_or(-1.0);
        let settings = [
            format!(
                "bool KATTIS_PROTOCOL = {}; // or else testlib's exit codes",
                protocol == Protocol::Kattis
            ),
            format!(
                "int OUTPUT_AT = {}, ANSWER_AT = {}; // among the arguments",
                call.position(Argument::Output),
                call.position(Argument::Answer)
            ),
            format!("Spacing SPACING = {spacing};"),
            format!("bool ANY_ORDER = {};", self.in_any_order),
            format!("bool IGNORE_CASE = {ignore_case};"),
            format!("bool SKIPS_MARK = {skips_mark}; // a byte order mark before the output"),
            format!("double ABSOLUTE_TOLERANCE = {absolute:?}; // none if negative"),
            format!("double RELATIVE_TOLERANCE = {relative:?};"),
            format!(
                "bool EXACT_INTEGERS = {}; // two integers get no tolerance",
                self.has_exact_integers()
            ),
        ];
        let settings = settings
            .map(|setting| format!("static const {setting}"))
            .join("\n");
        PackageProgram::single(
            "compare.cpp",
            format!("{HEADING}{}", SOURCE.replace("// SETTINGS", &settings)),
        )
    }

    fn has_exact_integers(self) -> bool {
        self.comparison
            .numbers
            .is_some_and(|numbers| numbers.dialect == Dialect::Own)
    }
}

fn expects_an_integer(tests: &[PackageTest]) -> Result<bool> {
    let is_integer = |token: &[u8]| {
        let digits = token
            .strip_prefix(b"-")
            .or(token.strip_prefix(b"+"))
            .unwrap_or(token);
        !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
    };
    for test in tests {
        if test
            .answer
            .data()?
            .split(u8::is_ascii_whitespace)
            .any(is_integer)
        {
            return Ok(true);
        }
    }
    Ok(false)
}
