//! Reads files as people save them, and writes them whole or not at all.

mod decode;
pub mod html;
mod stream;
pub mod toml;
mod write;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

pub use decode::{
    clean_data, decode_text, escape_bytes, odd_character, pasting_hint, unescape_bytes,
};
pub use stream::{CleanReader, is_clean};
pub use write::write_atomically;

use crate::diagnostic::{Diagnostic, IoContext, Result, Snippet};

/// The most that a spec, a configuration file, a source file or a statement may hold.
pub const MAX_TEXT_BYTES: u64 = 8 << 20;
/// The most that an input or an expected output may hold, where it is read whole.
pub const MAX_DATA_BYTES: u64 = 1 << 30;

/// A file that a person edits, as UTF-8 with LF line ends and no byte order mark.
pub fn read_text(path: &Path) -> Result<String> {
    decode_text(read_bytes(path, MAX_TEXT_BYTES)?, &shown(path))
}

/// An input or an expected output, cleaned as by [`clean_data`].
pub fn read_data(path: &Path) -> Result<Vec<u8>> {
    Ok(clean_data(read_bytes(path, MAX_DATA_BYTES)?))
}

/// The same from a stream, which messages call `name`.
pub fn read_data_from(stream: impl Read, name: &str) -> Result<Vec<u8>> {
    Ok(clean_data(read_within(
        stream,
        0,
        MAX_DATA_BYTES,
        Path::new(name),
    )?))
}

/// A file's bytes as they are, if there are at most `limit`.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let file = File::open(path).or_cannot("read", path)?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    read_within(file, size, limit, path)
}

fn read_within(stream: impl Read, known_size: u64, limit: u64, path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if known_size <= limit {
        bytes.reserve(known_size as usize + 1);
        (stream.take(limit + 1).read_to_end(&mut bytes)).or_cannot("read", path)?;
    }
    if known_size.max(bytes.len() as u64) > limit {
        let message = format!(
            "{} is larger than the limit of {} MiB",
            shown(path),
            limit >> 20
        );
        return Err(Diagnostic::error(message).hint("check that this is the file that you meant"));
    }
    Ok(bytes)
}

/// A path as messages show it: from the current folder, where it lies below it.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_else(|_| PathBuf::new());
    match path.strip_prefix(here) {
        Ok(below) if below.as_os_str().is_empty() => ".".to_owned(),
        Ok(below) => below.display().to_string(),
        Err(_) => path.display().to_string(),
    }
}

pub const PLAIN_NAME_RULE: &str =
    "use up to 100 letters, digits, `-`, `_` and `.`, starting with a letter or a digit";

/// Whether a name is safe as one part of a path, and as an argument.
pub fn is_plain_name(name: &str) -> bool {
    name.len() <= 100
        && name.starts_with(char::is_alphanumeric)
        && name
            .chars()
            .all(|c| c.is_alphanumeric() || "-_.".contains(c))
}

/// The text and the folder of a program that is one Python file; nothing for any other.
pub fn python_source(path: &Path) -> Option<Result<(Snippet, &Path)>> {
    let is_python = path.extension().is_some_and(|it| it == "py" || it == "py3") && path.is_file();
    is_python.then(|| {
        let code = Snippet::standalone(&shown(path), &read_text(path)?);
        Ok((code, path.parent().unwrap_or(Path::new(""))))
    })
}
