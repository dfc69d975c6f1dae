//! `import`, `export` and `listen`.

mod comparers;
mod drafts;
mod export;
mod fps;
mod hydro;
mod import;
mod imported_scores;
mod leaks;
pub mod listen;
mod packages;
mod programs;
mod refusals;
mod round_trip;
mod scores;
mod statements;
mod their_tools;

use std::collections::BTreeMap;
use std::io::Write;

use walkdir::WalkDir;
use zip::write::SimpleFileOptions;

use crate::support::Folder;

type Files<'a> = &'a [(&'a str, &'a str)];

/// A scratch folder with these files under `package/`.
fn package(files: Files) -> Folder {
    let folder = Folder::new();
    for (name, content) in files {
        folder.write(&format!("package/{name}"), content);
    }
    folder
}

fn zipped(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Every file below a folder, by its path from there.
fn contents(folder: &Folder, below: &str) -> BTreeMap<String, String> {
    let top = folder.path(below);
    let files = WalkDir::new(&top).into_iter().flatten();
    let read = |entry: walkdir::DirEntry| {
        let name = entry
            .path()
            .strip_prefix(&top)
            .unwrap()
            .display()
            .to_string();
        let bytes = std::fs::read(entry.path()).unwrap();
        (name, String::from_utf8_lossy(&bytes).into_owned())
    };
    files
        .filter(|entry| entry.file_type().is_file())
        .map(read)
        .collect()
}

fn names(folder: &Folder, below: &str) -> String {
    Vec::from_iter(contents(folder, below).into_keys()).join(" ")
}

fn spec(folder: &Folder, id: &str) -> toml::Table {
    folder
        .read(&format!("problems/{id}/problem.toml"))
        .parse()
        .unwrap()
}

/// The verdict of a program on a problem's golden files.
fn verdict(folder: &Folder, id: &str, program: &str) -> String {
    let report = folder
        .ojgen(&["test", program, "--problem", id, "--json"])
        .json();
    report["verdict"].as_str().unwrap().to_owned()
}
