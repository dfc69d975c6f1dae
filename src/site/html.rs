//! Text made safe for a page.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Serialize;

pub use crate::files::html::{escape, is_harmless_link};

/// Markup that this module built, in which users' text is already escaped. Templates print
/// nothing else with `safe`.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Html(pub String);

/// A file as an address that holds it, so that a page needs nothing beside it.
pub fn data_url(media_type: &str, bytes: &[u8]) -> String {
    format!("data:{media_type};base64,{}", STANDARD.encode(bytes))
}

/// Text as one part of an address.
pub fn percent_encode(text: &str) -> String {
    let encode = |byte: u8| match byte {
        b'-' | b'_' | b'.' => char::from(byte).to_string(),
        _ if byte.is_ascii_alphanumeric() => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    text.bytes().map(encode).collect()
}

/// Plain text in which each `^` before digits raises them, as in `10^9`.
pub fn with_exponents(text: &str) -> Html {
    let escaped = escape(text);
    let mut pieces = escaped.split('^');
    let mut html = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
        let exponent = &piece[..piece.len() - rest.len()];
        if exponent.is_empty() || !html.ends_with(|c: char| c.is_ascii_digit()) {
            html.push_str(&format!("^{piece}"));
        } else {
            html.push_str(&format!("<sup>{exponent}</sup>{rest}"));
        }
    }
    Html(html)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exponents_are_raised_and_other_carets_stay() {
        assert_eq!(
            with_exponents("x < 2^31 - 1").0,
            "x &lt; 2<sup>31</sup> - 1"
        );
        assert_eq!(with_exponents("a ^ b, \"+^1\"").0, "a ^ b, &quot;+^1&quot;");
    }
}
