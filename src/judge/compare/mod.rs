//! Compares an output with the expected one as both stream by.
//!
//! Equal bytes are equal under every rule, so they are skipped in bulk; the rule is asked only
//! where the two texts part.

mod numbers;
mod stream;
#[cfg(test)]
mod tests;

use std::io::{self, Read};

pub use numbers::{Dialect, NumberRules, decimal, is_canonical_integer};
pub use stream::{Excerpt, find_token};
use stream::{Stream, is_space};

use super::{Compare, OutputRules};
use crate::files::odd_character;

pub const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const BLOCK_BYTES: usize = 256;
/// How much of a token a message quotes, on each side of the difference.
const QUOTED_BYTES: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison {
    pub spacing: Spacing,
    pub ignore_case: bool,
    pub numbers: Option<NumberRules>,
    /// Whether the output may begin with a byte order mark.
    pub skips_mark: bool,
}

/// Which white space matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spacing {
    Free,
    /// Line breaks, except at the end of the file.
    LineBreaks,
    /// All, except at the ends of lines and of the file.
    InsideLines,
    /// All, except after the last line; CRLF counts as LF.
    WholeLines,
    Exact,
}

#[derive(Clone, Debug)]
pub struct Difference {
    pub expected: Excerpt,
    pub found: Excerpt,
    is_in_spacing: bool,
}

impl Comparison {
    pub fn of(rules: &OutputRules) -> Self {
        let absolute = rules.absolute_tolerance.map(|it| it.0);
        let relative = rules.relative_tolerance.map(|it| it.0);
        Self {
            spacing: match rules.compare {
                Compare::Tokens => Spacing::Free,
                Compare::Lines => Spacing::InsideLines,
                Compare::Exact => Spacing::Exact,
            },
            ignore_case: rules.ignore_case,
            numbers: absolute.or(relative).map(|_| NumberRules {
                dialect: Dialect::Own,
                absolute,
                relative,
            }),
            skips_mark: false,
        }
    }

    pub fn first_difference(
        &self,
        expected: &mut dyn Read,
        found: &mut dyn Read,
    ) -> io::Result<Option<Difference>> {
        let (mut expected, mut found) = (Stream::new(expected), Stream::new(found));
        if self.skips_mark {
            found.eat(BYTE_ORDER_MARK)?;
        }
        loop {
            let common = self.common_length(expected.ahead()?, found.ahead()?);
            expected.advance(common);
            found.advance(common);
            if common > 0 {
                continue;
            }
            let next = [expected.peek()?, found.peek()?];
            let continues = next.map(|byte| byte.is_some_and(|byte| !is_space(byte)));
            let is_in_token = [&expected, &found]
                .iter()
                .all(|it| it.previous().is_some_and(|byte| !is_space(byte)));
            let is_in_spacing = match continues {
                _ if next == [None, None] => return Ok(None),
                [true, true] => false,
                [false, false] => true,
                _ => !is_in_token,
            };
            let agree = match is_in_spacing {
                true => self.pass_spacing(&mut expected, &mut found)?,
                false => self.pass_tokens(&mut expected, &mut found)?,
            };
            if !agree {
                let (expected, found) = (expected.excerpt()?, found.excerpt()?);
                return Ok(Some(Difference {
                    expected,
                    found,
                    is_in_spacing,
                }));
            }
        }
    }

    fn common_length(&self, a: &[u8], b: &[u8]) -> usize {
        let blocks = a.chunks_exact(BLOCK_BYTES).zip(b.chunks_exact(BLOCK_BYTES));
        let bulk = blocks.take_while(|(a, b)| a == b).count() * BLOCK_BYTES;
        let is_same = |(a, b): &(&u8, &u8)| a == b || self.ignore_case && a.eq_ignore_ascii_case(b);
        bulk + a[bulk..].iter().zip(&b[bulk..]).take_while(is_same).count()
    }

    /// Moves past two different tokens, if the rule takes them as equal.
    fn pass_tokens(&self, expected: &mut Stream, found: &mut Stream) -> io::Result<bool> {
        match (self.numbers, expected.token()?, found.token()?) {
            (Some(numbers), Some((a, a_ahead)), Some((b, b_ahead))) if numbers.are_equal(a, b) => {
                expected.advance(a_ahead);
                found.advance(b_ahead);
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    /// Moves past different white space, if the rule takes it as equal.
    fn pass_spacing<'a>(
        &self,
        expected: &mut Stream<'a>,
        found: &mut Stream<'a>,
    ) -> io::Result<bool> {
        if self.spacing == Spacing::WholeLines && found.ahead()?.starts_with(b"\r\n") {
            found.advance(1);
        }
        let is_skipped = |byte| match self.spacing {
            Spacing::Free => is_space(byte),
            Spacing::LineBreaks | Spacing::InsideLines => is_space(byte) && byte != b'\n',
            Spacing::WholeLines | Spacing::Exact => false,
        };
        let is_line_end =
            |stream: &Stream, next| next == b'\n' || stream.previous().is_none_or(|it| it == b'\n');
        let (longer, next) = match (expected.skip(is_skipped)?, found.skip(is_skipped)?) {
            (None, None) | (Some(b'\n'), Some(b'\n')) => return Ok(true),
            (Some(a), Some(b)) => {
                let is_free = matches!(self.spacing, Spacing::Free | Spacing::LineBreaks);
                return Ok(is_free && a != b'\n' && b != b'\n');
            }
            (Some(next), None) => (expected, next),
            (None, Some(next)) => (found, next),
        };
        Ok(match self.spacing {
            Spacing::Exact => false,
            Spacing::WholeLines if !is_line_end(longer, next) => false,
            _ => longer.skip(is_space)?.is_none(),
        })
    }
}

impl Difference {
    pub fn describe(&self) -> String {
        // Where the output has ended, its own last line says little.
        let place = if self.found.after.is_empty() {
            &self.expected
        } else {
            &self.found
        };
        let (line, token) = (place.line, place.token);
        let [expected, found] =
            [&self.expected, &self.found].map(|excerpt| self.what_is_at(excerpt));
        let contrast = if self.found.before.is_empty() && self.found.after.is_empty() {
            format!("expected {expected}, but the output is empty")
        } else if expected == found {
            format!("the blanks before {found} differ")
        } else {
            format!("expected {expected}, found {found}")
        };
        format!("line {line}, token {token}: {contrast}")
    }

    pub fn advice(&self, comparison: &Comparison) -> Option<String> {
        let [expected, found] = [&self.expected, &self.found]
            .map(|excerpt| <[_; 2]>::from(excerpt.token_parts()).concat());
        let line = self.expected.line;
        let Ok(text) = str::from_utf8(&expected) else {
            return Some(format!(
                "line {line} of the expected output is not UTF-8; it may be GBK or Latin-1"
            ));
        };
        if let Some(name) = text.chars().find_map(odd_character) {
            Some(format!(
                "line {line} of the expected output holds {name}; was it copied from a web page?"
            ))
        } else if found.starts_with(BYTE_ORDER_MARK) {
            Some(
                "the output begins with a byte order mark; write it as UTF-8 without one"
                    .to_owned(),
            )
        } else if self.is_in_spacing {
            None
        } else if expected.eq_ignore_ascii_case(&found) {
            Some("these differ only in upper and lower case".to_owned())
        } else if comparison
            .numbers
            .is_some_and(|it| it.are_close(&expected, &found))
        {
            Some("an integer must meet an expected integer exactly; the tolerance is for numbers such as `2.0`".to_owned())
        } else {
            None
        }
    }

    fn what_is_at(&self, excerpt: &Excerpt) -> String {
        match excerpt.after.first() {
            None if self.is_in_spacing => "the end of the output".to_owned(),
            Some(b'\n') if self.is_in_spacing => "a line break".to_owned(),
            Some(b' ') if self.is_in_spacing => "a space".to_owned(),
            Some(&byte) if self.is_in_spacing && is_space(byte) => {
                format!("`{}`", byte.escape_ascii())
            }
            _ => quoted(excerpt),
        }
    }
}

/// The token at a place, in backquotes, with stray bytes spelled out.
pub fn quoted(excerpt: &Excerpt) -> String {
    let (behind, ahead) = excerpt.token_parts();
    let dots = |part: &[u8]| if part.len() > QUOTED_BYTES { "…" } else { "" };
    let near = [
        &behind[behind.len().saturating_sub(QUOTED_BYTES)..],
        &ahead[..ahead.len().min(QUOTED_BYTES)],
    ]
    .concat();
    let spelled =
        |chunk: std::str::Utf8Chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii());
    let text: String = near.utf8_chunks().map(spelled).collect();
    format!("`{}{text}{}`", dots(behind), dots(ahead))
}
