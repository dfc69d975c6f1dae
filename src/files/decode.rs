//! Undoes what editors, shells and web pages do to text.

use encoding_rs::{Encoding, UTF_8};

use crate::diagnostic::{Diagnostic, Result, SourceFile};

/// Test data without a byte order mark, as UTF-8 if it was UTF-16, and with LF for CRLF or, in a
/// file that has no LF, for CR. Other bytes stay as they are.
pub fn clean_data(bytes: Vec<u8>) -> Vec<u8> {
    let mut bytes = match Encoding::for_bom(&bytes) {
        Some((encoding, mark)) if encoding == UTF_8 => bytes[mark..].to_vec(),
        Some((encoding, mark)) => {
            let (text, _) = encoding.decode_without_bom_handling(&bytes[mark..]);
            text.into_owned().into_bytes()
        }
        None => bytes,
    };
    if memchr::memchr(b'\r', &bytes).is_some() {
        unify_line_ends(&mut bytes);
    }
    bytes
}

/// Text from cleaned bytes. What is not UTF-8 is refused, since a legacy encoding cannot be told
/// from another for sure.
pub fn decode_text(bytes: Vec<u8>, name: &str) -> Result<String> {
    String::from_utf8(clean_data(bytes)).map_err(|error| {
        let (bytes, at) = (error.as_bytes(), error.utf8_error().valid_up_to());
        let file = SourceFile::new(name, String::from_utf8_lossy(bytes));
        Diagnostic::error(format!("{name} is not UTF-8"))
.at(file.place(at..at + 1))
.hint("save it as UTF-8, or convert it from its encoding, as with `iconv -f GBK -t UTF-8`")
    })
}

/// The last 256 code points, which are for private use, stand for bytes.
const FIRST_ESCAPE: u32 = 0x10_ff00;

/// Bytes in any encoding as text to work on, from which [`unescape_bytes`] gives them back.
pub fn escape_bytes(bytes: &[u8]) -> String {
    let escaped = |byte: &u8| char::from_u32(FIRST_ESCAPE + u32::from(*byte));
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            match u32::from(c) < FIRST_ESCAPE {
                true => text.push(c),
                false => text.extend(c.to_string().as_bytes().iter().filter_map(escaped)),
            }
        }
        text.extend(chunk.invalid().iter().filter_map(escaped));
    }
    text
}

pub fn unescape_bytes(text: &str) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    for c in text.chars() {
        match u32::from(c).checked_sub(FIRST_ESCAPE) {
            Some(byte) => bytes.push(byte as u8),
            None => bytes.extend(c.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
    bytes
}

/// Advice on a line of TOML or YAML that does not parse, if pasting it may be the cause.
pub fn pasting_hint(line: &str) -> Option<String> {
    if line.trim_start().starts_with("```") {
        return Some("remove the lines of ``` that came with the pasted text".to_owned());
    }
    let name = line.chars().find_map(odd_character)?;
    Some(format!(
        "this line holds {name}; type it again with plain characters"
    ))
}

/// The name of a character that web pages and word processors put in place of a plain one.
pub fn odd_character(c: char) -> Option<&'static str> {
    Some(match c {
        '\u{a0}' | '\u{202f}' => "a no-break space",
        '\u{3000}' => "a full-width space",
        '\u{2000}'..='\u{200a}' => "a typographic space",
        '\u{200b}'..='\u{200f}' | '\u{2060}' => "an invisible zero-width character",
        '\u{feff}' => "a byte order mark",
        '\0' => "a NUL, as text does that was saved as UTF-16 with no byte order mark",
        '\u{2010}'..='\u{2015}' | '\u{2212}' => "a typographic dash or minus sign",
        '\u{2018}'..='\u{201f}' => "a curly quote",
        '\u{ff01}'..='\u{ff5e}' => "a full-width character",
        '\u{1a}' => "a Ctrl-Z end-of-file mark",
        _ => return None,
    })
}

pub(super) fn unify_line_ends(bytes: &mut Vec<u8>) {
    if bytes.contains(&b'\n') {
        return drop_carriage_returns(bytes);
    }
    for byte in bytes.iter_mut().filter(|byte| **byte == b'\r') {
        *byte = b'\n';
    }
}

/// Drops those that stand before a line feed.
pub(super) fn drop_carriage_returns(bytes: &mut Vec<u8>) {
    let mut kept = 0;
    for at in 0..bytes.len() {
        if bytes[at] == b'\n' {
            while kept > 0 && bytes[kept - 1] == b'\r' {
                kept -= 1;
            }
        }
        bytes[kept] = bytes[at];
        kept += 1;
    }
    bytes.truncate(kept);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_clean_bytes() {
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(order).collect()
        };
        for saved in [
            b"1 2\r\n3\r\n".to_vec(),
            b"1 2\r\r\n3\n".to_vec(),
            b"1 2\r3\r".to_vec(),
            b"\xef\xbb\xbf1 2\n3\n".to_vec(),
            utf16("\u{feff}1 2\r\n3\r\n", u16::to_le_bytes),
            utf16("\u{feff}1 2\n3\n", u16::to_be_bytes),
        ] {
            assert_eq!(clean_data(saved), b"1 2\n3\n");
        }
    }

    #[test]
    fn gbk_is_named_with_its_place() {
        let error = decode_text(b"a\ntitle = \xb2\xa9\xde\xc4\n".to_vec(), "x.toml").unwrap_err();
        let shown = error.to_string();
        assert!(
            shown.contains("GBK") && shown.contains("x.toml:2:9"),
            "{shown}"
        );
    }
}
