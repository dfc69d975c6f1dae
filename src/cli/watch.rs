//! Repeats a command whenever one of its files is saved.
//!
//! It looks at the files' times, and does not ask for events: that works the same for editors that
//! save by renaming, on network disks, and in containers.

use std::collections::BTreeMap;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use walkdir::{DirEntry, WalkDir};

use super::ExitStatus;
use crate::diagnostic::Result;
use crate::process::change_time;
use crate::report::terminal::{self, FAINT, paint};

const PAUSE: Duration = Duration::from_millis(80);
/// In a large archive the pause grows, so that looking takes one part in this many of a core.
const PAUSE_PER_LOOK: u32 = 50;
const CLEAR_SCREEN: &[u8] = b"\x1b[2J\x1b[H";

/// For each watched path, a digest of the files at or below it.
type Digests = BTreeMap<PathBuf, blake3::Hash>;

/// Runs `round` now and after each change to these files or folders, until Ctrl-C. An error of a
/// round is shown, and the watch goes on.
pub fn watch(
    paths: &[PathBuf],
    mut round: impl FnMut() -> Result<ExitStatus>,
) -> Result<ExitStatus> {
    watch_more(paths, |_| round())
}

/// The same, where a round adds further paths to watch, such as the headers that a build read.
pub fn watch_more(
    paths: &[PathBuf],
    mut round: impl FnMut(&mut Vec<PathBuf>) -> Result<ExitStatus>,
) -> Result<ExitStatus> {
    let mut seen = snapshot(paths);
    loop {
        let mut more = Vec::new();
        if let Err(error) = round(&mut more) {
            terminal::diagnose(&error);
        }
        for path in more {
            seen.entry(path).or_insert_with_key(|path| digest(path));
        }
        terminal::status(paint(FAINT, "watching for changes; Ctrl-C ends it"));
        seen = settled_change(&seen);
        if std::io::stdout().is_terminal() {
            terminal::print_data(CLEAR_SCREEN)?;
        }
    }
}

/// Waits until the files have changed, and have then stayed the same for a moment.
fn settled_change(seen: &Digests) -> Digests {
    let mut previous = seen.clone();
    loop {
        let started = Instant::now();
        let now = snapshot(seen.keys());
        if now != *seen && now == previous {
            return now;
        }
        previous = now;
        std::thread::sleep(PAUSE.max(started.elapsed() * PAUSE_PER_LOOK));
    }
}

fn snapshot<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Digests {
    paths
        .into_iter()
        .map(|path| (path.clone(), digest(path)))
        .collect()
}

fn digest(path: &Path) -> blake3::Hash {
    let mut hasher = blake3::Hasher::new();
    let walk = WalkDir::new(path).follow_links(true).sort_by_file_name();
    for file in walk
        .into_iter()
        .filter_entry(|it| !is_editors_own(it))
        .flatten()
    {
        if let Some(it) = file.path().metadata().ok().filter(|it| it.is_file()) {
            let facts = (file.path(), it.len(), it.modified().ok(), change_time(&it));
            hasher.update(format!("{facts:?}").as_bytes());
        }
    }
    hasher.finalize()
}

fn is_editors_own(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    entry.depth() > 0 && (name.starts_with(['.', '#']) || name.ends_with('~'))
}
