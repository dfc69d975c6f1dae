//! Finds the test cases in a folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::diagnostic::{Diagnostic, IoContext, Result};
use crate::files::shown;

const MAX_FOLDER_DEPTH: usize = 16;

#[derive(Clone, Debug)]
pub struct CaseFiles {
    /// The path below the folder, without the extension.
    pub name: String,
    pub input: PathBuf,
    pub expected: Option<PathBuf>,
}

/// Pairs each `.in` at or below `folder` with its `.out` or `.ans`, in natural order of names.
///
/// An expected output with no input is an error, since its case would silently not be judged.
pub fn find_cases(folder: &Path) -> Result<Vec<CaseFiles>> {
    find_cases_sparing(folder, |_| false)
}

/// The same, but the outputs of some cases are passed over if they have no input.
pub fn find_cases_sparing(
    folder: &Path,
    may_lack_input: impl Fn(&str) -> bool,
) -> Result<Vec<CaseFiles>> {
    let mut inputs = BTreeMap::new();
    let mut outputs = BTreeMap::new();
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    for entry in walk.into_iter().filter_entry(|entry| !is_hidden(entry)) {
        let entry = entry
            .map_err(std::io::Error::from)
            .or_cannot("read", folder)?;
        if entry.depth() > MAX_FOLDER_DEPTH {
            let message = format!(
                "{} nests over {MAX_FOLDER_DEPTH} folders deep",
                shown(folder)
            );
            return Err(Diagnostic::error(message).hint("name the folder that holds the cases"));
        }
        let extension = entry.path().extension().unwrap_or_default();
        let found = match extension.to_ascii_lowercase().to_str() {
            _ if !entry.file_type().is_file() => continue,
            Some("in") => &mut inputs,
            Some("out" | "ans") => &mut outputs,
            Some("txt") if is_case_file(&entry.path().with_extension("")) => {
                let (name, meant) = (shown(entry.path()), shown(&entry.path().with_extension("")));
                return Err(
                    Diagnostic::error(format!("{name} would not be judged")).hint(format!(
                        "rename it to {meant}; some editors add `.txt` unseen"
                    )),
                );
            }
            _ => continue,
        };
        let below = entry.path().strip_prefix(folder).unwrap_or(entry.path());
        if let Some(other) = found.insert(below.with_extension(""), entry.path().to_owned()) {
            let (one, other) = (shown(entry.path()), shown(&other));
            let message = format!("{other} and {one} have the same role in one case");
            return Err(Diagnostic::error(message).hint("remove or rename one of them"));
        }
    }
    let pair = |(name, input): (PathBuf, PathBuf)| CaseFiles {
        expected: outputs.remove(&name),
        name: name.to_string_lossy().into_owned(),
        input,
    };
    let mut cases: Vec<CaseFiles> = inputs.into_iter().map(pair).collect();
    outputs.retain(|name, _| !may_lack_input(&name.to_string_lossy()));
    if let Some(alone) = outputs.values().find(|path| !is_executable_name(path)) {
        let hint = format!("add {}, or remove it", shown(&alone.with_extension("in")));
        return Err(Diagnostic::error(format!("{} has no input", shown(alone))).hint(hint));
    }
    cases.sort_by(|a, b| natord::compare(&a.name, &b.name));
    Ok(cases)
}

fn is_case_file(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["in", "out", "ans"]
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

fn is_hidden(entry: &DirEntry) -> bool {
    let name = entry.file_name().as_encoded_bytes();
    entry.depth() > 0 && (name.starts_with(b".") || name == b"__MACOSX")
}

/// A compiler's `a.out` is no expected output.
fn is_executable_name(path: &Path) -> bool {
    path.ends_with("a.out") && crate::process::is_executable(path)
}
