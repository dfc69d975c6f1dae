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
