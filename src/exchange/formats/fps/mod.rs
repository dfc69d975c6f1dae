//! The Free Problem Set format: one XML file with an `<item>` for each problem, as HUSTOJ reads it.

mod pairs;
mod read;
mod write;

use super::{PackageReader, PackageWriter};
use crate::exchange::program::PackageLanguage;
use crate::exchange::tree::{Tree, names};

const LANGUAGES: [(&str, PackageLanguage); 5] = [
    ("C++", PackageLanguage::Cpp),
    ("C", PackageLanguage::C),
    ("Rust", PackageLanguage::Rust),
    ("Java", PackageLanguage::Java),
    ("Python", PackageLanguage::Python),
];

pub const READER: PackageReader = PackageReader {
    name: "FPS",
    recognises: |tree| tree.children("").iter().any(|path| is_in(tree, path)),
    read: read::packages,
};

pub const WRITER: PackageWriter = PackageWriter {
    name: "fps",
    is_one_file: true,
    can_name_files: |_| false,
    check_path: |_| None,
    write: write::files,
    write_contest: |contest, packages, compilers| {
        Ok(write::file(&contest.name, packages, compilers)?.into())
    },
};

/// Whether the file at `path` opens an `<fps>` element near its start.
pub fn is_in(tree: &Tree, path: &str) -> bool {
    let is_candidate = names::extension(path).eq_ignore_ascii_case("xml") || tree.is_one_file();
    let data = tree
        .peek(path)
        .filter(|_| is_candidate)
        .and_then(|blob| blob.data().ok());
    data.is_some_and(|data| memchr::memmem::find(&data[..data.len().min(4096)], b"<fps").is_some())
}
