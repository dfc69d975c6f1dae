//! Checkers that are built in: testlib's by their names, and Kattis's default validator.

use std::io::{self, Read};

use super::Tolerance;
use super::compare::{
    BYTE_ORDER_MARK, Comparison, Dialect, NumberRules, Spacing, decimal, find_token,
    is_canonical_integer, quoted,
};
use super::verdict::{Judgement, Verdict};
use crate::diagnostic::{Diagnostic, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stock {
    name: &'static str,
    kind: StockKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum StockKind {
    Text(Spacing),
    Integers,
    UnorderedIntegers,
    YesOrNo,
    Absolute(f64),
    AbsoluteOrRelative(f64),
    Kattis,
    /// The interactor alone decides, whatever file it writes.
    None,
}

const ALL: [(&str, StockKind); 21] = [
    ("wcmp", StockKind::Text(Spacing::Free)),
    ("casewcmp", StockKind::Text(Spacing::Free)),
    ("casencmp", StockKind::Text(Spacing::Free)),
    ("caseicmp", StockKind::Text(Spacing::Free)),
    ("lcmp", StockKind::Text(Spacing::LineBreaks)),
    ("fcmp", StockKind::Text(Spacing::WholeLines)),
    ("ncmp", StockKind::Integers),
    ("icmp", StockKind::Integers),
    ("hcmp", StockKind::Integers),
    ("uncmp", StockKind::UnorderedIntegers),
    ("yesno", StockKind::YesOrNo),
    ("nyesno", StockKind::YesOrNo),
    ("rcmp4", StockKind::AbsoluteOrRelative(1e-4)),
    ("rcmp6", StockKind::AbsoluteOrRelative(1e-6)),
    ("rcmp9", StockKind::AbsoluteOrRelative(1e-9)),
    ("dcmp", StockKind::AbsoluteOrRelative(1e-6)),
    ("rcmp", StockKind::Absolute(1.5e-6)),
    ("acmp", StockKind::Absolute(1.5e-6)),
    ("rncmp", StockKind::Absolute(1.5e-5)),
    ("kattis", StockKind::Kattis),
    (Stock::NONE.name, Stock::NONE.kind),
];

impl Eq for Stock {}

impl Stock {
    pub const NONE: Self = Self {
        name: "none",
        kind: StockKind::None,
    };

    pub fn names() -> impl Iterator<Item = &'static str> {
        ALL.iter().map(|(name, _)| *name)
    }

    pub fn named(name: &str) -> Option<Self> {
        let found = ALL.iter().find(|(known, _)| *known == name);
        found.map(|&(name, kind)| Self { name, kind })
    }

    pub fn name(self) -> &'static str {
        self.name
    }

    /// `None` for the one checker that does not go token by token: see [`compare_unordered`].
    pub fn comparison(self, args: &[String]) -> Result<Option<Comparison>> {
        let tokens = Comparison {
            spacing: Spacing::Free,
            ignore_case: false,
            numbers: None,
            skips_mark: true,
        };
        let reals = |error, relative| Comparison {
            numbers: Some(NumberRules {
                dialect: Dialect::Testlib,
                absolute: Some(error),
                relative,
            }),
            ..tokens
        };
        Ok(Some(match self.kind {
            StockKind::Text(spacing) => Comparison { spacing, ..tokens },
            StockKind::Integers | StockKind::None => tokens,
            StockKind::UnorderedIntegers => return Ok(None),
            StockKind::YesOrNo => Comparison {
                ignore_case: true,
                ..tokens
            },
            StockKind::Absolute(error) => reals(error, None),
            StockKind::AbsoluteOrRelative(error) => reals(error, Some(error)),
            StockKind::Kattis => kattis(args)?,
        }))
    }

    /// The judge's error, if the expected output is not of the kind that this checker is for.
    pub(super) fn refuse_answer(self, expected: &mut dyn Read) -> io::Result<Option<Judgement>> {
        let (what, is_valid): (&str, fn(&[u8]) -> bool) = match self.kind {
            StockKind::Text(_) | StockKind::Kattis | StockKind::None => return Ok(None),
            StockKind::Integers => ("an integer", is_canonical_integer),
            StockKind::UnorderedIntegers => ("a 64-bit integer", |token| integer(token).is_some()),
            StockKind::YesOrNo => ("YES or NO", |it| {
                it.eq_ignore_ascii_case(b"yes") || it.eq_ignore_ascii_case(b"no")
            }),
            StockKind::Absolute(_) | StockKind::AbsoluteOrRelative(_) => {
                ("a number", |token| decimal(token).is_some())
            }
        };
        Ok(find_token(expected, is_valid)?.map(|spot| {
            let (name, token, line) = (self.name, quoted(&spot), spot.line);
            let reason =
                format!("{name} needs {what}, but line {line} of the expected output has {token}");
            Judgement::failed(Verdict::JudgeError, reason)
                .hint("choose another checker, or fix the expected output")
        }))
    }
}

/// Why the two are not the same integers in some order, if they are not.
pub(super) fn compare_unordered(
    expected: &mut dyn Read,
    found: &mut dyn Read,
) -> io::Result<Option<String>> {
    let mut lists = [Vec::new(), Vec::new()];
    let mut read = |side: usize, text: &mut dyn Read| {
        find_token(text, |token| {
            integer(token).map(|it| lists[side].push(it)).is_some()
        })
    };
    read(0, expected)?;
    let mut start = Vec::new();
    (&mut *found)
        .take(BYTE_ORDER_MARK.len() as u64)
        .read_to_end(&mut start)?;
    let found = &mut start
        .strip_prefix(BYTE_ORDER_MARK)
        .unwrap_or(&start)
        .chain(found);
    if let Some(spot) = read(1, found)? {
        let (line, token) = (spot.line, spot.token);
        return Ok(Some(format!(
            "line {line}, token {token}: expected an integer, found {}",
            quoted(&spot)
        )));
    }
    let [mut expected, mut found] = lists;
    expected.sort_unstable();
    found.sort_unstable();
    if expected.len() != found.len() {
        return Ok(Some(format!(
            "expected {} integers, found {}",
            expected.len(),
            found.len()
        )));
    }
    let unequal = expected.iter().zip(&found).find(|(a, b)| a != b);
    Ok(unequal.map(|(a, b)| {
        if a < b {
            format!("{a} is missing")
        } else {
            format!("{b} should not be there")
        }
    }))
}

fn integer(token: &[u8]) -> Option<i64> {
    str::from_utf8(token)
        .ok()
        .filter(|_| is_canonical_integer(token))?
        .parse()
        .ok()
}

fn kattis(flags: &[String]) -> Result<Comparison> {
    let mut comparison = Comparison {
        spacing: Spacing::Free,
        ignore_case: true,
        numbers: None,
        skips_mark: false,
    };
    let (mut absolute, mut relative) = (None, None);
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut tolerance = || match flags.next().and_then(|it| decimal(it.as_bytes())) {
            Some(error) => Ok((error >= 0.0).then_some(error)),
            None => Err(
                Diagnostic::error(format!("the flag `{flag}` needs a number after it"))
                    .hint(format!("write `args = [\"{flag}\", \"1e-6\"]`")),
            ),
        };
        match flag.as_str() {
            "case_sensitive" => comparison.ignore_case = false,
            "space_change_sensitive" => comparison.spacing = Spacing::Exact,
            "float_absolute_tolerance" => absolute = tolerance()?,
            "float_relative_tolerance" => relative = tolerance()?,
            "float_tolerance" => [absolute, relative] = [tolerance()?; 2],
            _ => {
                return Err(Diagnostic::error(format!("the kattis checker has no flag `{flag}`")).hint(
                    "it takes case_sensitive, space_change_sensitive, float_tolerance, float_absolute_tolerance and float_relative_tolerance",
                ));
            }
        }
    }
    if let Some(error) = relative {
        (Tolerance(error).relative())
            .map_err(|why| Diagnostic::error(format!("in the kattis checker's flags, {why}")))?;
    }
    comparison.numbers = absolute.or(relative).map(|_| NumberRules {
        dialect: Dialect::Kattis,
        absolute,
        relative,
    });
    Ok(comparison)
}
