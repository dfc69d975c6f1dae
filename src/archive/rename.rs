//! Gives a problem another id, in every place that holds the old one.
//!
//! Each step is one rename or one atomic write, and what is done already is left out. So a rename
//! that was stopped, or that someone began by hand, is finished by asking for it again.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use toml_edit::visit::Visit;
use walkdir::WalkDir;

use super::contest::CONTESTS_FOLDER;
use super::work::MARK_FILE;
use super::{Archive, SPEC_FILE, name_of, visible_children};
use crate::diagnostic::{Diagnostic, IoContext, Result};
use crate::files::{self, MAX_TEXT_BYTES, shown, write_atomically};
use crate::process::uninterrupted;

/// Each has a folder for a problem, named by its id.
const PARENTS: [&str; 3] = ["problems", "golden", "out"];

#[derive(Default)]
pub struct Renamed {
    pub moved: Vec<(PathBuf, PathBuf)>,
    pub edited: Vec<PathBuf>,
    /// Programs, statements and links that still name a path with the old id.
    pub stale: Vec<PathBuf>,
}

struct Ids<'a> {
    old: &'a str,
    new: &'a str,
}

impl Archive {
    pub fn rename(&self, old: &str, new: &str) -> Result<Renamed> {
        let (from, to) = (self.new_entry(old)?, self.new_entry(new)?);
        let ids = Ids { old, new };
        let exists = |path: &Path| path.symlink_metadata().is_ok();
        let mut moved = Vec::from_iter(PARENTS.map(|parent| {
            let parent = self.root.join(parent);
            (parent.join(old), parent.join(new))
        }));
        // While the problem has not moved, anything under the new id is another's.
        let is_begun = !exists(&from.folder);
        let mut clashes = moved
            .iter()
            .filter(|(from, to)| exists(to) && (!is_begun || exists(from)));
        if let Some((_, taken)) = clashes.next() {
            return Err(
                Diagnostic::error(format!("{} exists already", shown(taken)))
                    .hint("nothing is overwritten: remove it, or choose another id"),
            );
        }
        moved.retain(|(from, _)| exists(from));
        let home = if is_begun { &to } else { &from };
        if !home.spec_path.exists() {
            return Err(self.no_such_problem(old));
        }
        let edits = self.edits(&ids)?;
        if moved.is_empty() && edits.is_empty() {
            return Err(self.no_such_problem(old));
        }
        let mut edited = Vec::new();
        uninterrupted(|| {
            for (from, to) in &moved {
                fs::rename(from, to).or_cannot("move", from)?;
            }
            for (path, text) in edits {
                let within =
                    |(from, to): &(PathBuf, PathBuf)| Some(to.join(path.strip_prefix(from).ok()?));
                let path = moved.iter().find_map(within).unwrap_or(path);
                write_atomically(&path, text)?;
                edited.push(path);
            }
            Ok(())
        })
        .map_err(|error: Diagnostic| {
            error.hint("once that is fixed, the same command finishes the rename")
        })?;
        Ok(Renamed {
            moved,
            edited,
            stale: self.stale_files(&ids),
        })
    }

    /// Each file that holds the id, with its new text. Nothing is written yet.
    fn edits(&self, ids: &Ids) -> Result<Vec<(PathBuf, String)>> {
        let mut edits = Vec::new();
        for path in visible_children(&self.root.join(CONTESTS_FOLDER))? {
            if path.extension().is_some_and(|it| it == "toml") {
                let rename = |key: &str, id: &str| {
                    (key == "problems" && id == ids.old).then(|| ids.new.to_owned())
                };
                edits.extend(edited_toml(&path, ids.old, &rename)?);
            }
        }
        let mut with_paths = vec![self.root.join("ojgen.toml")];
        for entry in self.entries()? {
            with_paths.push(entry.folder.join(SPEC_FILE));
        }
        for golden in visible_children(&self.root.join("golden"))? {
            with_paths.push(golden.join("blessed.toml"));
        }
        for path in with_paths.iter().filter(|path| path.is_file()) {
            let has_siblings = path.parent() != Some(&self.root);
            let rename = |_: &str, text: &str| {
                ids.in_path(text, has_siblings)
                    .filter(|_| !text.contains('\n'))
            };
            edits.extend(edited_toml(path, &format!("/{}", ids.old), &rename)?);
        }
        let is_searched = |it: &walkdir::DirEntry| {
            let name = name_of(it.path());
            it.depth() == 0 || name == MARK_FILE || !name.starts_with('.') && name != "target"
        };
        let walk = WalkDir::new(&self.root)
            .into_iter()
            .filter_entry(is_searched);
        for mark in walk.flatten().filter(|it| it.file_name() == MARK_FILE) {
            if files::read_text(mark.path()).is_ok_and(|id| id.trim() == ids.old) {
                edits.push((mark.into_path(), format!("{}\n", ids.new)));
            }
        }
        Ok(edits)
    }

    fn stale_files(&self, ids: &Ids) -> Vec<PathBuf> {
        let names_it = |path: &PathBuf| {
            let link = fs::read_link(path).map(|to| to.to_string_lossy().into_owned());
            let text = link.ok().or_else(|| {
                let bytes = files::read_bytes(path, MAX_TEXT_BYTES).ok()?;
                Some(String::from_utf8_lossy(&bytes).into_owned())
            });
            text.is_some_and(|text| {
                text.contains(&format!("../{}/", ids.old)) || ids.in_path(&text, true).is_some()
            })
        };
        let below = |folder| {
            WalkDir::new(self.root.join(folder))
                .sort_by_file_name()
                .into_iter()
                .flatten()
        };
        let links = below("golden").filter(walkdir::DirEntry::path_is_symlink);
        let files = below("problems").filter(|it| !it.file_type().is_dir());
        (files.chain(links).map(walkdir::DirEntry::into_path))
            .filter(names_it)
            .collect()
    }
}

impl Ids<'_> {
    /// The text with the new id, if it has a path through one of the old id's folders: from the
    /// archive's root, or, if it `has_siblings`, from another problem's folder.
    fn in_path(&self, text: &str, has_siblings: bool) -> Option<String> {
        let in_name = |c: char| c.is_alphanumeric() || "-_.".contains(c);
        let is_folder = |(at, _): &(usize, &str)| {
            let (before, after) = (&text[..*at], &text[at + self.old.len()..]);
            // An address such as https://judge.example/problems/ID is not ours.
            let word = before
                .rsplit([' ', '\n', '"', '('])
                .next()
                .unwrap_or(before);
            let is_sibling = has_siblings && word == "../";
            let is_below = |parent: &&str| {
                let above = word.strip_suffix(&format!("{parent}/"));
                above.is_some_and(|it| it.is_empty() || it.ends_with("../") || it.ends_with("-I"))
            };
            (is_sibling || PARENTS.iter().any(is_below)) && !after.starts_with(in_name)
        };
        let places = text.match_indices(self.old).filter(is_folder);
        replaced(
            text,
            places
                .map(|(at, id)| (at..at + id.len(), self.new.to_owned()))
                .collect(),
        )
    }
}

/// `None` if there is no change.
fn replaced(text: &str, mut changes: Vec<(Range<usize>, String)>) -> Option<String> {
    changes.sort_by_key(|(range, _)| range.start);
    let mut text = changes.first().map(|_| text.to_owned())?;
    for (range, new) in changes.into_iter().rev() {
        text.replace_range(range, &new);
    }
    Some(text)
}

/// The file's text with the strings replaced that `rename`, given the nearest key, has another for.
/// Every other byte stays. A file without `sign` in it need not even parse.
fn edited_toml(
    path: &Path,
    sign: &str,
    rename: &dyn Fn(&str, &str) -> Option<String>,
) -> Result<Option<(PathBuf, String)>> {
    let bytes = files::read_bytes(path, MAX_TEXT_BYTES)?;
    if !String::from_utf8_lossy(&files::clean_data(bytes.clone())).contains(sign) {
        return Ok(None);
    }
    let text = String::from_utf8(bytes).or_else(|_| files::read_text(path))?;
    let document = toml_edit::Document::parse(&text).map_err(|error| {
        Diagnostic::error(format!("cannot read {}: {}", shown(path), error.message()))
            .hint("it may hold the id, so nothing was renamed; fix it first")
    })?;
    let mut strings = Strings {
        key: "",
        rename,
        changes: Vec::new(),
    };
    strings.visit_table(document.as_table());
    Ok(replaced(&text, strings.changes).map(|text| (path.to_owned(), text)))
}

struct Strings<'a> {
    key: &'a str,
    rename: &'a dyn Fn(&str, &str) -> Option<String>,
    changes: Vec<(Range<usize>, String)>,
}

impl<'a> Visit<'a> for Strings<'a> {
    fn visit_table_like_kv(&mut self, key: &'a str, item: &'a toml_edit::Item) {
        self.key = key;
        self.visit_item(item);
    }

    fn visit_string(&mut self, string: &'a toml_edit::Formatted<String>) {
        let new = (self.rename)(self.key, string.value());
        let written = new.map(|new| toml_edit::Value::from(new).to_string());
        self.changes.extend(string.span().zip(written));
    }
}
