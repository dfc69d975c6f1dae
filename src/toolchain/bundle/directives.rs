//! Finds the preprocessor's lines in C or C++, and not what looks like one in a comment or a string.

use std::ops::Range;

pub struct Directive<'a> {
    pub name: &'a str,
    /// From the `#` to the end of the line, or of the lines that continue it.
    pub range: Range<usize>,
    /// What follows the name, with a blank for each byte of a comment, so that places carry over.
    pub rest: String,
    /// Whether there is code between it and the directive before.
    pub follows_code: bool,
}

impl Directive<'_> {
    /// The identifiers and numbers in it.
    pub fn words(&self) -> Vec<&str> {
        let words = self.rest.split(|c: char| !is_in_word(c));
        words.filter(|word| !word.is_empty()).collect()
    }
}

/// The directives, and whether code follows the last.
pub fn scan(text: &str) -> (Vec<Directive<'_>>, bool) {
    let (mut found, mut follows_code) = (Vec::new(), false);
    let (mut at, mut starts_line) = (0, true);
    while at < text.len() {
        let (length, is_blank) = token(&text[at..]);
        if starts_line && text[at..].starts_with('#') {
            let directive = directive(text, at, std::mem::take(&mut follows_code));
            at = directive.range.end;
            found.push(directive);
            continue;
        }
        starts_line = text[at..].starts_with('\n') || starts_line && is_blank;
        follows_code |= !is_blank;
        at += length;
    }
    (found, follows_code)
}

fn directive(text: &str, start: usize, follows_code: bool) -> Directive<'_> {
    let (mut at, mut name, mut rest) = (start + 1, None, String::new());
    while at < text.len() && !text[at..].starts_with('\n') {
        let (length, is_blank) = token(&text[at..]);
        match (name, is_blank) {
            (None, true) => {}
            (None, false) => name = Some(&text[at..at + length]),
            (Some(_), true) => rest.extend(std::iter::repeat_n(' ', length)),
            (Some(_), false) => rest += &text[at..at + length],
        }
        at += length;
    }
    Directive {
        name: name.unwrap_or_default(),
        range: start..at,
        rest,
        follows_code,
    }
}

/// The length of the first token, and whether it is white space or a comment.
fn token(text: &str) -> (usize, bool) {
    let through = |from: usize, end: &str| {
        (text[from..].find(end)).map_or(text.len(), |at| from + at + end.len())
    };
    let first = text.chars().next().unwrap_or_default();
    if text.starts_with("/*") {
        (through(2, "*/"), true)
    } else if text.starts_with("//") {
        let mut ends = text.match_indices('\n').map(|(at, _)| at);
        let end = ends.find(|&at| !text[..at].trim_end_matches([' ', '\t']).ends_with('\\'));
        (end.unwrap_or(text.len()), true)
    } else if let Some(length) = splice(text) {
        (length, true)
    } else if first == '"' || first == '\'' {
        (quoted_length(first, text), false)
    } else if is_in_word(first) {
        // A number may have separators, as in 1'000.
        let goes_on = |c: char| is_in_word(c) || first.is_ascii_digit() && c == '\'';
        let length = text.find(|c| !goes_on(c)).unwrap_or(text.len());
        let is_raw = ["R", "LR", "uR", "UR", "u8R"].contains(&&text[..length]);
        let opening = text[length..].strip_prefix('"').filter(|_| is_raw);
        match opening.and_then(|inside| inside.split_once('(')) {
            Some((mark, _)) if !mark.contains(char::is_whitespace) => (
                through(length + 2 + mark.len(), &format!("){mark}\"")),
                false,
            ),
            _ => (length, false),
        }
    } else {
        (first.len_utf8(), first.is_whitespace())
    }
}

/// The length of a backslash that joins two lines, with its line end.
fn splice(text: &str) -> Option<usize> {
    let after = text.strip_prefix('\\')?.trim_start_matches([' ', '\t']);
    Some(text.len() - after.strip_prefix('\n')?.len())
}

/// Of the literal that begins `text`. A lone quote, as in `#error don't`, reaches to the end of its line.
pub fn quoted_length(quote: char, text: &str) -> usize {
    let mut characters = text.char_indices().skip(1);
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => _ = characters.next(),
            '\n' => return at,
            _ if character == quote => return at + 1,
            _ => {}
        }
    }
    text.len()
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}
