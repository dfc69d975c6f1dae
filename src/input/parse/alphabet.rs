//! Parses an alphabet, and refuses the notations of statements and of regular expressions, whose
//! punctuation would silently become letters.

use crate::input::model::Alphabet;

/// A message and a hint.
type AlphabetError = (String, String);

const CLASS_NAMES: [(&str, &str); 8] = [
    ("\\d", "0-9"),
    ("digits", "0-9"),
    ("binary", "01"),
    ("\\w", "a-zA-Z0-9_"),
    ("lowercase", "a-z"),
    ("uppercase", "A-Z"),
    ("letters", "a-zA-Z"),
    ("alpha", "a-zA-Z"),
];
/// A range of no more signs than this, such as `+-/`, is more likely a list that holds a minus.
const FEW_SIGNS: u8 = 5;

pub fn parse(written: String) -> Result<Alphabet, AlphabetError> {
    if let Some((meant, literal)) = two_readings(&written) {
        let hint = format!("write {meant:?}; for these very characters, write {literal:?}");
        return Err((
            format!("the alphabet {written:?} can be read in two ways"),
            hint,
        ));
    }
    let mut letters = Vec::new();
    for (first, last) in ranges(&written) {
        let range = format!("the range `{}-{}`", char::from(first), char::from(last));
        let minus = || "for a `-` itself, put it first or last in the alphabet".to_owned();
        if last < first {
            return Err((format!("{range} runs backwards"), minus()));
        } else if first.is_ascii_uppercase() && last.is_ascii_lowercase() {
            let hint = "write \"A-Za-z\"; with the signs between the two, \"A-`a-z\"";
            return Err((
                format!("{range} holds signs such as `[` and `_`"),
                hint.to_owned(),
            ));
        } else if first.is_ascii_punctuation()
            && last.is_ascii_punctuation()
            && (1..FEW_SIGNS).contains(&(last - first))
        {
            let all = String::from_iter((first..=last).map(char::from));
            return Err((format!("{range} holds `{all}`"), minus()));
        }
        letters.extend((first..=last).filter(|&letter| letter >= b' ' || letter == b'\t'));
    }
    if letters.is_empty() {
        let hint = "list its characters, as in \"a-z\" or \".#\"";
        return Err(("this alphabet is empty".to_owned(), hint.to_owned()));
    }
    Ok(Alphabet::new(letters, written))
}

fn ranges(written: &str) -> impl Iterator<Item = (u8, u8)> {
    let mut rest = written.as_bytes();
    std::iter::from_fn(move || {
        let range;
        (range, rest) = match *rest {
            [first, b'-', last, ..] => ((first, last), &rest[3..]),
            [only, ..] => ((only, only), &rest[1..]),
            [] => return None,
        };
        Some(range)
    })
}

/// What was likely meant, and how to write what it says, where the two differ.
fn two_readings(written: &str) -> Option<(String, String)> {
    if let Some((_, class)) = CLASS_NAMES.iter().find(|(name, _)| *name == written) {
        return Some(((*class).to_owned(), written.chars().rev().collect()));
    }
    let meant = without_separators(&with_plain_ranges(without_brackets(written)));
    if meant == written {
        return None;
    }
    // With the signs at the end, and each once, they enclose and separate nothing.
    let (signs, mut literal): (String, String) =
        written.chars().partition(|c| "[]{}.,|~".contains(*c));
    let distinct = signs
        .char_indices()
        .filter(|&(at, c)| !signs[..at].contains(c));
    literal.extend(distinct.map(|(_, sign)| sign));
    Some((meant, literal))
}

/// The inside of `[a-z]`, `[01]+` or `{0,1}`.
fn without_brackets(written: &str) -> &str {
    let inside = |open, close| {
        written
            .trim_end_matches(['+', '*'])
            .strip_prefix(open)?
            .strip_suffix(close)
    };
    let is_listed = |inside: &&str| {
        !inside.is_empty() && !inside.contains(['(', ')', '[', ']', '{', '}', '<', '>'])
    };
    (inside('[', ']').or(inside('{', '}')).filter(is_listed)).unwrap_or(written)
}

/// `a-z` for `a..z`, `a...z` and `a~z`.
fn with_plain_ranges(written: &str) -> String {
    let mut plain = String::new();
    let mut rest = written;
    while let Some(first) = rest.chars().next() {
        plain.push(first);
        rest = &rest[first.len_utf8()..];
        let classes = [
            char::is_ascii_digit,
            char::is_ascii_lowercase,
            char::is_ascii_uppercase,
        ];
        let ends_range =
            |last: char| first < last && classes.iter().any(|has| has(&first) && has(&last));
        let after = ["...", "..", "~"]
            .iter()
            .find_map(|mark| rest.strip_prefix(mark));
        if let Some(after) = after.filter(|after| after.starts_with(ends_range)) {
            plain.push('-');
            rest = after;
        }
    }
    plain
}

/// `LRUD` for `L,R,U,D`, and `a-zA-Z` for `a-z|A-Z`.
fn without_separators(written: &str) -> String {
    let separates = |separator: &char| {
        let parts: Vec<&str> = written.split(*separator).collect();
        let is_one_range = |part: &&str| ranges(part).count() == 1;
        let is_alphanumeric = |part: &&str| part.starts_with(char::is_alphanumeric);
        parts.iter().all(is_one_range) && (parts.len() > 2 || parts.iter().all(is_alphanumeric))
    };
    let separator = [',', '|']
        .into_iter()
        .filter(|it| written.contains(*it))
        .find(separates);
    written.replace(|c| Some(c) == separator, "")
}
