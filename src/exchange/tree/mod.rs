//! The files of a package, from a folder or a zip alike.
//!
//! A tree remembers which files a reader took, so that the rest can be listed.

mod blob;
mod listing;
pub mod names;
mod write;
pub mod zip;

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use blob::{Blob, File, ended};
pub use listing::MAX_PACKAGE_BYTES;
use listing::{Listed, Listing};
pub use write::{Staging, is_occupied, write_file};

use crate::diagnostic::{Diagnostic, IoContext, Result};
use crate::files::shown;

/// A folder with more files left than this is listed as a whole.
const MAX_NAMED_FILES: usize = 4;

/// Headers that problems share are looked for this many folders above the one that is imported.
const MAX_LEVELS_ABOVE: usize = 2;
/// Links of these kinds may be broken, as those into a missing submodule are, and no test is lost.
const AUXILIARY_EXTENSIONS: &str = "sh py md tex sty cls pdf png jpg svg ctd viva";

pub struct Tree {
    /// The name of the folder, or of the zip less its extension.
    pub name: String,
    shown: String,
    files: BTreeMap<String, Blob>,
    taken: BTreeSet<String>,
    bad_links: BTreeMap<String, &'static str>,
    surroundings: Arc<Surroundings>,
    /// Its path among them.
    path: String,
}

/// All that was opened.
struct Surroundings {
    files: BTreeMap<String, Blob>,
    /// Where that is on the disk, if it is a folder.
    folder: Option<PathBuf>,
}

impl Tree {
    /// A file that is no zip is a tree of that one file.
    pub fn open(path: &Path) -> Result<Self> {
        let real = path.canonicalize().or_cannot("read", path)?;
        let file_name = path.file_name().or(real.file_name()).unwrap_or_default();
        let file_name = file_name.to_string_lossy();
        let mut listing = Listing::new(shown(path));
        let (mut name, mut place) = (names::stem(&file_name), path);
        match Blob::on_disk(path.to_owned()) {
            None => {
                name = &file_name;
                listing.add_folder(path)?;
            }
            Some(blob) if is_zip(path)? => zip::list(&blob, shown(path), &mut listing)?,
            Some(blob) => {
                place = path.parent().unwrap_or(path);
                listing.add_file(&file_name, blob)?;
            }
        }
        Ok(Self::new(
            name,
            shown(place),
            listing.finish()?,
            real.is_dir().then(|| real.clone()),
        ))
    }

    fn new(name: &str, shown: String, (files, bad_links): Listed, folder: Option<PathBuf>) -> Self {
        Self {
            name: name.to_owned(),
            shown,
            surroundings: Arc::new(Surroundings {
                files: files.clone(),
                folder,
            }),
            files,
            taken: BTreeSet::new(),
            bad_links,
            path: String::new(),
        }
    }

    /// A zip among its files, as a tree of its own.
    pub fn take_zip(&mut self, path: &str) -> Result<Self> {
        let mut listing = Listing::new(self.shown(path));
        zip::list(&self.take_named(path, "")?, self.shown(path), &mut listing)?;
        Ok(Self::new(
            names::stem(names::last(path)),
            self.shown(path),
            listing.finish()?,
            None,
        ))
    }

    /// A folder as a tree of its own, which leaves its files untaken here.
    pub fn subtree(&self, folder: &str) -> Self {
        let files = below(&self.files, folder).map(|(name, blob)| (name.to_owned(), blob.clone()));
        Self {
            name: names::last(folder).to_owned(),
            shown: self.shown(folder),
            files: files.collect(),
            taken: BTreeSet::new(),
            bad_links: below(&self.bad_links, folder)
                .map(|(link, fault)| (link.to_owned(), *fault))
                .collect(),
            surroundings: Arc::clone(&self.surroundings),
            path: names::join(&self.path, folder),
        }
    }

    /// A C or C++ header that the problems of a contest share, from the nearest folder above that has it.
    pub fn shared(&self, header: &str) -> Option<Blob> {
        let header =
            names::inside(header).filter(|it| ["h", "hpp"].contains(&names::extension(it)))?;
        let mut within = std::iter::successors(Some(&*self.path), |path| {
            (!path.is_empty()).then(|| names::parent(path))
        });
        let listed =
            within.find_map(|folder| self.surroundings.files.get(&names::join(folder, &header)));
        listed.cloned().or_else(|| {
            let above = self
                .surroundings
                .folder
                .as_ref()?
                .ancestors()
                .skip(1)
                .take(MAX_LEVELS_ABOVE);
            let mut paths = above.map(|folder| folder.join(&header));
            paths
                .find(|path| path.canonicalize().is_ok_and(|real| real == *path))
                .and_then(Blob::on_disk)
        })
    }

    /// A file that the package's own tools would write.
    pub fn add(&mut self, path: &str, blob: Blob) {
        self.files.insert(path.to_owned(), blob);
        self.taken.insert(path.to_owned());
    }

    /// Refuses a package that may have lost a test or a setting to a link.
    pub fn refuse_bad_links(&self) -> Result<()> {
        let is_auxiliary = |link: &str| {
            AUXILIARY_EXTENSIONS
                .split(' ')
                .any(|it| it == names::extension(link))
        };
        match self.bad_links.iter().find(|(link, _)| !is_auxiliary(link)) {
            Some((link, fault)) => Err(Diagnostic::error(format!("the symbolic link {link:?} in {} {fault}", self.shown)).hint(
                "import the folder that holds its target too, such as the whole contest; or, if you trust the package, a copy made with `cp -rL`",
            )),
            None => Ok(()),
        }
    }

    /// A path as messages give it.
    pub fn shown(&self, path: &str) -> String {
        match path {
            "" => self.shown.clone(),
            _ => names::join(self.shown.trim_end_matches('/'), path),
        }
    }

    pub fn peek(&self, path: &str) -> Option<&Blob> {
        self.files.get(path)
    }

    pub fn is_one_file(&self) -> bool {
        self.files.len() == 1
    }

    pub fn has_folder(&self, folder: &str) -> bool {
        below(&self.files, folder).next().is_some()
    }

    /// The paths of all files below a folder, in natural order.
    pub fn paths(&self, folder: &str) -> Vec<String> {
        let paths = below(&self.files, folder).map(|(name, _)| names::join(folder, name));
        let mut paths: Vec<String> = paths.collect();
        paths.sort_by(|a, b| natord::compare(a, b));
        paths
    }

    /// The paths of the files and folders right in a folder.
    pub fn children(&self, folder: &str) -> Vec<String> {
        let child =
            |(name, _): (&str, _)| names::join(folder, name.split('/').next().unwrap_or(name));
        let children: BTreeSet<String> = below(&self.files, folder).map(child).collect();
        let mut children = Vec::from_iter(children);
        children.sort_by(|a, b| natord::compare(a, b));
        children
    }

    pub fn take(&mut self, path: &str) -> Option<Blob> {
        let blob = self.files.get(path)?.clone();
        self.taken.insert(path.to_owned());
        Some(blob)
    }

    /// A file that `named_in`, a file of the package, says is there.
    pub fn take_named(&mut self, path: &str, named_in: &str) -> Result<Blob> {
        let fault = match names::inside(path).map(|path| self.take(&path)) {
            Some(Some(blob)) => return Ok(blob),
            Some(None) => "is not in the package",
            None => "is outside the package",
        };
        Err(Diagnostic::error(format!(
            "{} names {path:?}, which {fault}",
            self.shown(named_in)
        ))
        .hint("get the whole package, or correct the path"))
    }

    pub fn take_text(&mut self, path: &str) -> Result<Option<String>> {
        let shown = self.shown(path);
        self.take(path).map(|blob| blob.text(&shown)).transpose()
    }

    /// All that is below a folder, named from there.
    pub fn take_folder(&mut self, folder: &str) -> Vec<File> {
        let files = below(&self.files, folder).map(|(name, blob)| File::new(name, blob.clone()));
        let files: Vec<File> = files.collect();
        let links = below(&self.bad_links, folder).map(|(link, _)| link);
        let paths = Vec::from_iter(
            files
                .iter()
                .map(|file| &*file.name)
                .chain(links)
                .map(|it| names::join(folder, it)),
        );
        self.taken.extend(paths);
        files
    }

    /// The files that nobody took, by name where they are few and by folder where they are many.
    pub fn left_over(&self) -> Vec<String> {
        let mut groups: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for path in self.files.keys().filter(|path| !self.taken.contains(*path)) {
            let end = path
                .match_indices('/')
                .take(2)
                .last()
                .map_or(0, |(at, _)| at + 1);
            groups.entry(&path[..end]).or_default().push(path);
        }
        let describe = |(folder, paths): (&str, Vec<&str>)| match paths.len() {
            ..=MAX_NAMED_FILES => paths.join(", "),
            count if folder.is_empty() => format!("{} and {} more files", paths[0], count - 1),
            count => format!(
                "{count} files in {folder}, such as {}",
                &paths[0][folder.len()..]
            ),
        };
        let links = self
            .bad_links
            .iter()
            .filter(|(link, _)| !self.taken.contains(*link));
        let links = links.map(|(link, fault)| format!("{link}, a link that {fault}"));
        groups.into_iter().map(describe).chain(links).collect()
    }
}

/// The entries below a folder, named from there.
fn below<'a, T>(
    entries: &'a BTreeMap<String, T>,
    folder: &str,
) -> impl Iterator<Item = (&'a str, &'a T)> + use<'a, T> {
    let prefix = names::join(folder, "");
    let from = entries.range(prefix.clone()..);
    from.map_while(move |(path, entry)| Some((path.strip_prefix(&prefix)?, entry)))
}

fn is_zip(path: &Path) -> Result<bool> {
    let mut start = Vec::new();
    let file = std::fs::File::open(path).or_cannot("read", path)?;
    file.take(2)
        .read_to_end(&mut start)
        .or_cannot("read", path)?;
    Ok(start == b"PK" || path.extension().is_some_and(|extension| extension == "zip"))
}
