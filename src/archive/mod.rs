//! The folders of an archive: its problems, their golden files and their hand-written solutions.

mod contest;
pub mod golden;
mod rename;
mod solutions;
mod work;

use std::fs;
use std::path::{Path, PathBuf};

pub use contest::{CONTESTS_FOLDER, Contest};
pub use solutions::{Expectation, INVALID_FOLDER, REJECTED_FOLDER, verdict_folders};

use crate::diagnostic::{Diagnostic, IoContext, Result, nearest};
use crate::files::{PLAIN_NAME_RULE, is_plain_name, shown};
use crate::spec::{Heading, Spec};

pub const SPEC_FILE: &str = "problem.toml";
pub const STATEMENT_FILE: &str = "statement.md";

#[derive(Clone, Debug)]
pub struct Archive {
    pub root: PathBuf,
}

/// Where a problem's files are, whether or not they exist yet.
#[derive(Clone, Debug)]
pub struct Entry {
    pub id: String,
    pub archive: Archive,
    pub folder: PathBuf,
    pub spec_path: PathBuf,
}

/// A problem whose spec has loaded.
#[derive(Clone)]
pub struct Problem {
    pub entry: Entry,
    pub spec: Spec,
}

impl Archive {
    /// The nearest folder at or above the current one that holds `problems/`.
    pub fn find() -> Result<Self> {
        Self::around(&current_folder()?).ok_or_else(|| {
            Diagnostic::error("no `problems/` folder here or above")
                .hint("start an archive with `ojgen new demo`, or name one with `-C DIR`")
        })
    }

    /// The same, or else a new archive in the current folder.
    pub fn find_or_start() -> Result<Self> {
        let root = current_folder()?;
        Ok(Self::around(&root).unwrap_or(Self { root }))
    }

    fn around(folder: &Path) -> Option<Self> {
        let root = folder.ancestors().find(|at| at.join("problems").is_dir())?;
        Some(Self { root: root.into() })
    }

    /// Every problem, in natural order of ids.
    pub fn entries(&self) -> Result<Vec<Entry>> {
        let folders = visible_children(&self.root.join("problems"))?;
        let entries = folders.iter().map(|folder| self.entry(&name_of(folder)));
        Ok(entries.filter(|entry| entry.spec_path.exists()).collect())
    }

    /// The place for a new problem, which may be taken already.
    pub fn new_entry(&self, id: &str) -> Result<Entry> {
        if is_plain_name(id) {
            return Ok(self.entry(id));
        }
        Err(Diagnostic::error(format!("{id:?} cannot be a problem's id")).hint(PLAIN_NAME_RULE))
    }

    /// Files and folders under `problems/` and `golden/` that belong to no problem.
    pub fn strays(&self) -> Result<Vec<PathBuf>> {
        let mut children = visible_children(&self.root.join("problems"))?;
        children.extend(visible_children(&self.root.join("golden"))?);
        children.retain(|child| !self.entry(&name_of(child)).spec_path.exists());
        Ok(children)
    }

    fn entry(&self, id: &str) -> Entry {
        let folder = self.root.join("problems").join(id);
        Entry {
            id: id.to_owned(),
            archive: self.clone(),
            spec_path: folder.join(SPEC_FILE),
            folder,
        }
    }

    fn no_such_problem(&self, name: &str) -> Diagnostic {
        let entries = self.entries().unwrap_or_default();
        let hint = match nearest(name, entries.iter().map(|entry| &*entry.id)) {
            Some(id) => format!("did you mean `{id}`?"),
            None => "`ojgen list` shows the ids, and `ojgen new ID` starts a problem".to_owned(),
        };
        let problems = shown(&self.root.join("problems"));
        Diagnostic::error(format!("no problem `{name}` in {problems}")).hint(hint)
    }
}

impl Entry {
    /// The problem that an argument names: by its id, or by a path to its folder or its spec.
    pub fn locate(name: &str) -> Result<Self> {
        let archive = Archive::find();
        let path = Path::new(name);
        if let Ok(archive) = &archive
            && path.file_name().is_some_and(|last| last == name)
            && archive.entry(name).spec_path.exists()
        {
            return Ok(archive.entry(name));
        }
        match [path.to_owned(), path.join(SPEC_FILE)]
            .iter()
            .find(|path| path.is_file())
        {
            Some(spec_path) => Self::at(spec_path),
            None if path.is_dir()
                && !name.is_empty()
                && let Some(entry) = Self::around(path)? =>
            {
                Ok(entry)
            }
            None => Err(archive?.no_such_problem(name)),
        }
    }

    /// The named problems, each once; or all of the archive's, if none is named. There is at least
    /// one, and all are in one archive.
    pub fn select(names: &[String]) -> Result<Vec<Self>> {
        let mut entries: Vec<Self> = Vec::new();
        for name in names {
            let entry = Self::locate(name)?;
            if !entries.iter().any(|seen| seen.spec_path == entry.spec_path) {
                entries.push(entry);
            }
        }
        if names.is_empty() {
            entries = Archive::find()?.entries()?;
        }
        if let Some(other) = entries
            .iter()
            .find(|entry| entry.archive.root != entries[0].archive.root)
        {
            let message = format!(
                "{} and {} are in different archives",
                entries[0].id, other.id
            );
            return Err(
                Diagnostic::error(message).hint("name the problems of one archive at a time")
            );
        }
        if entries.is_empty() {
            return Err(Diagnostic::error("the archive holds no problem").hint(
                "a problem is a file problems/ID/problem.toml; `ojgen new demo` starts one",
            ));
        }
        Ok(entries)
    }

    /// A spec outside any archive has its own folder for one.
    fn at(spec_path: &Path) -> Result<Self> {
        let beside = current_folder()?.join(spec_path).with_file_name("");
        let folder = fs::canonicalize(&beside).or_cannot("find", &beside)?;
        let file_name = name_of(spec_path);
        let id = match file_name.as_str() {
            SPEC_FILE => name_of(&folder),
            other => other.strip_suffix(".toml").unwrap_or(other).to_owned(),
        };
        let root = folder.clone();
        Ok(Self {
            id,
            archive: Archive::around(&folder).unwrap_or(Archive { root }),
            spec_path: folder.join(file_name),
            folder,
        })
    }

    pub fn golden_folder(&self) -> PathBuf {
        self.archive.root.join("golden").join(&self.id)
    }

    /// The title, tags and source alone, which is quick.
    pub fn heading(&self) -> Result<Heading> {
        Heading::load(&self.spec_path, &self.id)
    }

    pub fn load(&self) -> Result<Problem> {
        Ok(Problem {
            spec: Spec::load(&self.spec_path, &self.id)?,
            entry: self.clone(),
        })
    }
}

impl Problem {
    /// Loads the problem that an argument names, as [`Entry::locate`] finds it.
    pub fn open(name: &str) -> Result<Self> {
        Entry::locate(name)?.load()
    }
}

fn current_folder() -> Result<PathBuf> {
    std::env::current_dir().or_cannot("find", Path::new("the current folder"))
}

fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

/// What a folder holds, in natural order, less hidden files, backups and notes. A missing folder
/// holds nothing.
fn visible_children(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let mut names = Vec::new();
    for child in fs::read_dir(folder).or_cannot("list", folder)? {
        let name = name_of(&child.or_cannot("list", folder)?.path());
        let is_clutter = name.starts_with(['.', '#']) || name.ends_with('~');
        if !is_clutter && name != "__pycache__" && !name.starts_with("README") {
            names.push(name);
        }
    }
    names.sort_by(|a, b| natord::compare(a, b).then_with(|| a.cmp(b)));
    Ok(names.into_iter().map(|name| folder.join(name)).collect())
}
