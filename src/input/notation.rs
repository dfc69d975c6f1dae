//! Numbers as statements print them, such as `2·10⁵` or `100 000`, and how a format spells them.

use std::ops::Range;

use crate::diagnostic::{Diagnostic, Snippet};

const SUPERSCRIPTS: [(char, char); 14] = [
    ('⁰', '0'),
    ('¹', '1'),
    ('²', '2'),
    ('³', '3'),
    ('⁴', '4'),
    ('⁵', '5'),
    ('⁶', '6'),
    ('⁷', '7'),
    ('⁸', '8'),
    ('⁹', '9'),
    ('⁻', '-'),
    ('ⁿ', 'n'),
    ('ᵏ', 'k'),
    ('ᵐ', 'm'),
];
const TIMES: [&str; 8] = ["*", "·", "⋅", "×", "∗", "x", "\\cdot", "\\times"];
const GROUP_MARKS: [&str; 7] = [",", " ", "'", "\\,", "\u{a0}", "\u{2009}", "\u{202f}"];

pub fn hint(plain: &str) -> String {
    format!("write `{plain}`")
}

/// Gives an error that touches such a number its plain spelling for a hint.
pub fn with_hint(error: Diagnostic, source: &Snippet) -> Diagnostic {
    let Some(at) = error.place().map(|place| place.span) else {
        return error;
    };
    let touches = |(range, _): &(Range<usize>, String)| {
        let span = source.span(range.clone());
        span.start <= at.end && at.start <= span.end
    };
    match respellings(source.text()).find(touches) {
        Some((_, plain)) => error.hint(hint(&plain)),
        None => error,
    }
}

/// Each number in `text` that a format would not read as it is meant, with its plain spelling.
pub fn respellings(text: &str) -> impl Iterator<Item = (Range<usize>, String)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        loop {
            let start = text.len() - rest.len();
            let Some(plain) = number(&mut rest) else {
                rest = &rest[rest.chars().next()?.len_utf8()..];
                continue;
            };
            let range = start..text.len() - rest.len();
            let unspaced = text[range.clone()].replace(" * ", "*");
            if unspaced != plain {
                return Some((range, plain));
            }
        }
    })
}

/// A signed product of powers, and a constant that is added to it.
fn number(text: &mut &str) -> Option<String> {
    let unsigned = text.strip_prefix(['-', '−']);
    let mut rest = unsigned.unwrap_or(text);
    let mut factors = vec![power(&mut rest)?];
    while let Some(mut after) = after_any(rest.trim_start_matches(' '), &TIMES).map(str::trim_start)
        && let Some(factor) = power(&mut after)
    {
        factors.push(factor);
        rest = after;
    }
    let mut plain = match &factors[..] {
        // In a bound, `2.5e5` is an integer and `2.5*10**5` is not.
        [mantissa, scale]
            if let Some(exponent) = scale
                .strip_prefix("10**")
                .filter(|it| mantissa.contains('.') || it.starts_with('-')) =>
        {
            format!("{mantissa}e{exponent}")
        }
        [only] if let Some(exponent) = only.strip_prefix("10**-") => format!("1e-{exponent}"),
        _ => factors.join("*"),
    };
    if let Some(mut after) = rest.trim_start_matches(' ').strip_prefix(['+', '-'])
        && let Some(_) = {
            after = after.trim_start_matches(' ');
            digits(&mut after)
        }
    {
        plain += &rest[..rest.len() - after.len()];
        rest = after;
    }
    *text = rest;
    Some(if unsigned.is_some() {
        format!("-{plain}")
    } else {
        plain
    })
}

fn power(text: &mut &str) -> Option<String> {
    let base = operand(text)?;
    let plain = |c: char| {
        SUPERSCRIPTS
            .iter()
            .find(|pair| pair.0 == c)
            .map(|pair| pair.1)
    };
    let raised: String = text.chars().map_while(plain).collect();
    if !raised.is_empty() {
        *text = text.trim_start_matches(|c| plain(c).is_some());
        return Some(format!("{base}**{raised}"));
    }
    // Between names, `^` may well be meant as exclusive or.
    let marks: &[&str] = if base.starts_with(|c: char| c.is_ascii_digit()) {
        &["**", "^{", "^"]
    } else {
        &["**"]
    };
    let Some(after) = after_any(text, marks) else {
        return Some(base);
    };
    let (sign, mut after) = after
        .strip_prefix('-')
        .map_or(("", after), |rest| ("-", rest));
    let Some(exponent) = operand(&mut after) else {
        return Some(base);
    };
    *text = if text.starts_with("^{") {
        after.strip_prefix('}').unwrap_or(after)
    } else {
        after
    };
    Some(format!("{base}**{sign}{exponent}"))
}

/// A name, or a number without the marks between its groups of three digits.
fn operand(text: &mut &str) -> Option<String> {
    let Some(first) = digits(text) else {
        let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let name = text
            .split(|c| !is_word(c))
            .next()
            .filter(|it| !it.is_empty())?;
        *text = &text[name.len()..];
        return Some(name.to_owned());
    };
    let mut plain = first.to_owned();
    while first.len() <= 3
        && let Some(mut after) = after_any(text, &GROUP_MARKS)
        && let Some(group) = digits(&mut after).filter(|group| group.len() == 3)
    {
        plain += group;
        *text = after;
    }
    if let Some(mut after) = text.strip_prefix('.')
        && let Some(fraction) = digits(&mut after)
    {
        plain = format!("{plain}.{fraction}");
        *text = after;
    }
    Some(plain)
}

fn digits<'a>(text: &mut &'a str) -> Option<&'a str> {
    let digits = text
        .split(|c: char| !c.is_ascii_digit())
        .next()
        .filter(|it| !it.is_empty())?;
    *text = &text[digits.len()..];
    Some(digits)
}

fn after_any<'a>(text: &'a str, marks: &[&str]) -> Option<&'a str> {
    marks.iter().find_map(|mark| text.strip_prefix(mark))
}
