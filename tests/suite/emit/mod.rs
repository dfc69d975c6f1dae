//! Emitted programs: what they look like, what compilers say of them, and how templates shape them.

mod archive;
mod compilers;
mod constructs;
mod corners;
mod oldest;
mod reading;
mod templates;
mod text;

use std::fs;
use std::path::Path;

use similar::TextDiff;

use crate::support::Folder;

const ID: &str = "demo";

/// An archive whose one problem has this format and solution, after any other keys.
fn problem(keys: &str, format: &str, code: &str) -> Folder {
    let spec =
        format!("{keys}\n[input]\nformat = '''\n{format}'''\n[solution]\ncode = '''\n{code}'''\n");
    Folder::with_spec(ID, &spec)
}

/// Asserts that the file holds this text, or with `UPDATE_SNAPSHOTS=1` writes it there.
#[track_caller]
fn assert_snapshot(path: &Path, text: &str) {
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        return fs::write(path, text).unwrap();
    }
    let old = fs::read_to_string(path).unwrap_or_default();
    let diff = TextDiff::from_lines(&old, text).unified_diff().to_string();
    let advice = "if that is right, run `UPDATE_SNAPSHOTS=1 cargo test --test suite snapshot`";
    assert!(old == text, "{}:\n{diff:.6000}\n{advice}", path.display());
}
