//! The files that a build looks for, found before the compiler runs. The sandbox lets it read
//! those that exist, and a change in which of them exist calls for a new build.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use super::tool::stamp;
use super::{cache, dependencies};
use crate::files::{MAX_TEXT_BYTES, read_bytes};

const SOURCE_EXTENSIONS: &str = "c cc cpp cxx c++ h hh hpp hxx h++ inc inl ipp tcc tpp rs";
const LIBRARY_EXTENSIONS: &str = "a o so rlib jar";
/// Options whose path may follow with no blank between.
const PATH_OPTIONS: [&str; 8] = [
    "-I",
    "-L",
    "-B",
    "-iquote",
    "-isystem",
    "-idirafter",
    "-include",
    "@",
];
const MOST_NAMED: usize = 20_000;
/// Past this many entries, the rest of a folder is readable only where a source names it.
const MOST_ENTRIES: usize = 50_000;

#[derive(Default)]
pub struct Lookups {
    /// Where the names in the sources may lead, whether or not a file is there.
    named: BTreeSet<PathBuf>,
    /// The files and folders that flags name.
    given: BTreeSet<PathBuf>,
}

impl Lookups {
    pub fn name(&mut self, path: PathBuf) {
        self.named.insert(path);
    }

    /// As [`Self::name`], and gives the file's own path and text if it is there and is new.
    pub fn follow(&mut self, path: PathBuf) -> Option<(PathBuf, Vec<u8>)> {
        // Headers that include one another through `..` would otherwise never look the same.
        let folder = path
            .parent()
            .and_then(|folder| fs::canonicalize(folder).ok());
        let path = folder
            .zip(path.file_name())
            .map_or(path.clone(), |(folder, name)| folder.join(name));
        let is_new = self.named.len() < MOST_NAMED && self.named.insert(path.clone());
        let bytes =
            (is_new && path.is_file()).then(|| read_bytes(&path, MAX_TEXT_BYTES).ok())??;
        Some((path, bytes))
    }

    pub fn give(&mut self, path: PathBuf) {
        if !dependencies::is_system(&path) {
            self.given.insert(path);
        }
    }

    /// Gives each part of these words that is a path from `folder`.
    pub fn give_named_in<'a>(
        &mut self,
        words: impl IntoIterator<Item = &'a String>,
        folder: &Path,
    ) {
        for part in words
            .into_iter()
            .flat_map(|word| word.split(['=', ':', ',', '"']))
        {
            let path = PATH_OPTIONS
                .iter()
                .find_map(|option| part.strip_prefix(option))
                .unwrap_or(part);
            if !path.is_empty() && folder.join(path).exists() {
                self.give(folder.join(path));
            }
        }
    }

    /// For a compiler that does not say what it read: any file in a given folder may count.
    pub fn give_contents(&mut self) {
        let walks = self.given.iter().flat_map(|path| {
            walkdir::WalkDir::new(path)
                .into_iter()
                .filter_entry(|it| it.depth() == 0 || !is_hidden(it.file_name()))
        });
        let files = walks
            .flatten()
            .take(MOST_ENTRIES)
            .map(walkdir::DirEntry::into_path);
        let files: Vec<PathBuf> = files
            .filter(|path| path.is_file() && !is_test_data(path))
            .collect();
        self.given.extend(files);
    }

    /// Changes whenever a build would find other files. What they hold is known only afterwards.
    pub fn key(&self, folder: &Path) -> String {
        let found = self.named.iter().filter(|path| path.is_file());
        let found: Vec<&Path> = found
            .map(|path| path.strip_prefix(folder).unwrap_or(path))
            .collect();
        cache::key(&(
            found,
            Vec::from_iter(self.given.iter().map(|path| state_of(path))),
        ))
    }

    /// The paths, beside the files that were read, at which a change calls for a new build.
    pub fn watched(&self) -> Vec<PathBuf> {
        let missing = self.named.iter().filter(|path| !path.is_file());
        missing.chain(&self.given).cloned().collect()
    }

    /// The same for a build that failed, of which it is not known what it read.
    pub fn all(&self) -> Vec<PathBuf> {
        self.named.iter().chain(&self.given).cloned().collect()
    }

    /// What the build may read: no test data, and away from `home` and the given folders only what
    /// looks like source code.
    pub fn readable(&self, home: Option<&Path>, cache: &Path) -> Vec<PathBuf> {
        let given: Vec<PathBuf> = self.given.iter().flat_map(fs::canonicalize).collect();
        let home = home
            .and_then(|home| fs::canonicalize(home).ok())
            .unwrap_or_default();
        let may_be_source = |path: &PathBuf| {
            let shared = path
                .components()
                .zip(home.components())
                .take_while(|(a, b)| a == b)
                .count();
            let is_in_sight =
                !(path.components().skip(shared).map(Component::as_os_str)).any(is_hidden);
            let is_near = given
                .iter()
                .chain([&home])
                .any(|root| root.is_absolute() && path.starts_with(root));
            has_extension(path, SOURCE_EXTENSIONS)
                || is_in_sight && (is_near || path.extension().is_none())
        };
        let named = self.named.iter().flat_map(fs::canonicalize);
        let named = named.filter(|path| path.is_file() && may_be_source(path));
        let cache = fs::canonicalize(cache).unwrap_or_else(|_| cache.to_owned());
        let mut room = MOST_ENTRIES;
        (named.chain(given.iter().cloned()))
            .flat_map(|path| without_test_data(path, &cache, &mut room))
            .collect()
    }
}

/// Changes when a file that [`Lookups::watched`] lists appears or is replaced, or when a folder
/// gains a library, or a header that could hide one of the system's.
pub fn state_of(path: &Path) -> String {
    let Ok(listing) = fs::read_dir(path) else {
        return if path.exists() {
            stamp(path)
        } else {
            String::new()
        };
    };
    let describe = |entry: fs::DirEntry| match entry.path() {
        path if has_extension(&path, LIBRARY_EXTENSIONS) => Some(stamp(&path)),
        path if path.extension().is_none_or(|it| it == "h") => {
            Some(entry.file_name().display().to_string())
        }
        _ => None,
    };
    cache::key(&BTreeSet::from_iter(listing.flatten().filter_map(describe)))
}

/// Whether the path leads to the expected output of a case.
pub fn is_expected_output(path: &Path) -> bool {
    let is_output = |path: &Path| {
        has_extension(path, "out ans")
            && ["in", "IN", "In"]
                .iter()
                .any(|input| path.with_extension(input).exists())
    };
    is_output(path)
        || path.is_symlink() && fs::canonicalize(path).is_ok_and(|real| is_output(&real))
}

fn is_test_data(path: &Path) -> bool {
    has_extension(path, "in") || is_expected_output(path)
}

/// The path itself, or else the largest parts of it that hold no test data and nothing hidden.
fn without_test_data(path: PathBuf, cache: &Path, room: &mut usize) -> Vec<PathBuf> {
    let Ok(listing) = fs::read_dir(&path) else {
        let is_safe = !is_test_data(&path) && !path.starts_with(cache);
        return Vec::from_iter(is_safe.then_some(path));
    };
    let (mut parts, mut is_whole) = (Vec::new(), true);
    for entry in listing.flatten().filter(|entry| !entry.path().is_symlink()) {
        *room = room.saturating_sub(1);
        let inner = match *room == 0 || is_hidden(&entry.file_name()) || entry.path() == cache {
            true => Vec::new(),
            false => without_test_data(entry.path(), cache, room),
        };
        is_whole &= inner == [entry.path()];
        parts.extend(inner);
    }
    if is_whole { vec![path] } else { parts }
}

fn has_extension(path: &Path, listed: &str) -> bool {
    let extension = path.extension().unwrap_or_default();
    listed
        .split(' ')
        .any(|known| extension.eq_ignore_ascii_case(known))
}

fn is_hidden(name: &std::ffi::OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}
