//! Users' text as literals and comments, which it cannot break out of.

use std::fmt::Write;

use super::doc::StmtDoc;

/// Whether a character shows as itself. Controls and direction marks do not, and compilers warn.
fn is_shown(c: char) -> bool {
    // After a letter, `escape_debug` leaves accents and vowel signs as they are.
    (' '..='~').contains(&c) || (!c.is_ascii() && format!("a{c}").escape_debug().count() == 2)
}

/// Text for the rest of a line after `//`, in either language.
pub fn comment_text(text: &str) -> String {
    let shown = text.chars().map(|c| if is_shown(c) { c } else { ' ' });
    let mut line = shown.collect::<String>().trim_end().to_owned();
    // Either ending would join the next line of C++ to the comment.
    if line.ends_with('\\') || line.ends_with("??/") {
        line.push_str(" .");
    }
    line
}

pub fn comment(text: &str) -> StmtDoc {
    let text = comment_text(text);
    let text = text.strip_prefix(' ').unwrap_or(&text);
    StmtDoc::Complete(format!("// {text}").trim_end().into())
}

fn named_escape(c: char, quote: char) -> Option<String> {
    let letter = match c {
        '\n' => 'n',
        '\r' => 'r',
        '\t' => 't',
        _ if c == quote || c == '\\' => c,
        _ => return None,
    };
    Some(format!("\\{letter}"))
}

pub fn cpp_literal(text: &str, quote: char) -> String {
    let mut literal = quote.to_string();
    for c in text.chars() {
        if let Some(escape) = named_escape(c, quote) {
            literal.push_str(&escape);
        } else if c == '?' && literal.ends_with('?') {
            // Two in a row may start a trigraph.
            literal.push_str("\\?");
        } else if is_shown(c) {
            literal.push(c);
        } else {
            for byte in c.to_string().bytes() {
                let _ = write!(literal, "\\{byte:03o}");
            }
        }
    }
    literal.push(quote);
    literal
}

/// What stands between the quotes.
pub fn rust_escaped(text: &str, quote: char) -> String {
    let escape = |c: char| match named_escape(c, quote) {
        Some(escape) => escape,
        None if is_shown(c) => c.to_string(),
        None if c.is_ascii() => format!("\\x{:02x}", u32::from(c)),
        None => c.escape_unicode().to_string(),
    };
    text.chars().map(escape).collect()
}

pub fn rust_string(text: &str) -> String {
    format!("\"{}\"", rust_escaped(text, '"'))
}

pub fn rust_character(byte: u8) -> String {
    format!("'{}'", rust_escaped(&char::from(byte).to_string(), '\''))
}
