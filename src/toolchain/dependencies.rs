//! The files that a compiler says it read.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The compiler's own headers, for which its identity stands.
const SYSTEM_FOLDERS: [&str; 4] = [
    "/usr/include",
    "/usr/lib",
    "/Library/Developer",
    "/Applications",
];

/// The paths, as the compiler wrote them, in the `*.d` files of an entry; those files are removed.
pub fn take_from(entry: &Path, cache: &Path) -> Vec<PathBuf> {
    let listing = fs::read_dir(entry).into_iter().flatten().flatten();
    let mut paths = Vec::new();
    for list in listing
        .map(|it| it.path())
        .filter(|path| path.extension().is_some_and(|it| it == "d") && path.is_file())
    {
        paths.extend(listed_in(&list));
        let _ = fs::remove_file(list);
    }
    paths.retain(|path| !path.starts_with(cache) && !is_system(path));
    paths.sort();
    paths.dedup();
    paths
}

pub fn listed_in(list: &Path) -> Vec<PathBuf> {
    prerequisites(&String::from_utf8_lossy(
        &fs::read(list).unwrap_or_default(),
    ))
}

/// The files that begin the lines of a compiler's message, as in `a.h:3:1: error`.
pub fn mentioned_in(message: &str, folder: &Path) -> Vec<PathBuf> {
    let names = message
        .lines()
        .filter_map(|line| line.trim_start_matches([' ', '-', '>']).split_once(':'));
    let paths = names.map(|(name, _)| folder.join(name));
    paths
        .filter(|path| !is_system(path) && path.is_file())
        .collect()
}

pub fn is_system(path: &Path) -> bool {
    SYSTEM_FOLDERS.iter().any(|folder| path.starts_with(folder))
}

/// Their contents' hashes, if all of them can be read.
pub fn hashes(paths: &[PathBuf], folder: &Path) -> Option<Vec<String>> {
    paths
        .iter()
        .map(|path| super::cache::hash_file(&folder.join(path)))
        .collect()
}

/// If so, what the compiler read may not be what is there now.
pub fn changed_since(paths: &[PathBuf], folder: &Path, start: SystemTime) -> bool {
    let is_old = |path| {
        fs::metadata(folder.join(path)).is_ok_and(|it| crate::process::change_time(&it) < start)
    };
    !paths.iter().all(is_old)
}

/// The prerequisites of the first rule in a makefile.
fn prerequisites(makefile: &str) -> Vec<PathBuf> {
    let joined = makefile.replace("\\\n", " ");
    let rule = joined.lines().next().and_then(|line| line.split_once(": "));
    let list = rule.map_or("", |(_, list)| list).replace("\\ ", "\0");
    let unescape = |word: &str| {
        word.replace('\0', " ")
            .replace("$$", "$")
            .replace("\\#", "#")
            .into()
    };
    list.split(' ')
        .filter(|word| !word.is_empty())
        .map(unescape)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_continued_lines_are_undone() {
        let found = prerequisites("x: a\\ b.cpp \\\n $$(c)\\#.h\n\nother: d.h\n");
        assert_eq!(found, ["a b.cpp", "$(c)#.h"].map(PathBuf::from));
    }
}
