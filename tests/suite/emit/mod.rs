//! Emitted programs: what they look like, what compilers say of them, and how templates shape them.

mod archive;
mod compilers;
mod corners;
mod oldest;
mod reading;
mod templates;
mod text;

use crate::support::Folder;

const ID: &str = "demo";

/// An archive whose one problem has this format and solution, after any other keys.
fn problem(keys: &str, format: &str, code: &str) -> Folder {
    let spec =
        format!("{keys}\n[input]\nformat = '''\n{format}'''\n[solution]\ncode = '''\n{code}'''\n");
    Folder::with_spec(ID, &spec)
}
