//! Repeats a command whenever one of its files is saved.
//!
//! An event only says when to look; the files' times say whether anything has changed. So an editor
//! may save by renaming, and a network disk, which sends no events, is still looked at now and then.

use std::collections::{BTreeMap, BTreeSet};
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use notify::{RecursiveMode, Watcher};
use walkdir::{DirEntry, WalkDir};

use super::ExitStatus;
use crate::diagnostic::Result;
use crate::process::change_time;
use crate::report::terminal::{self, FAINT, paint};

const PAUSE: Duration = Duration::from_millis(500);
/// The steps of one save come closer together than this.
const SETTLING: Duration = Duration::from_millis(3);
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
    // Holding a sender keeps the wait a wait, even if no watcher can be had.
    let (sender, events) = mpsc::channel();
    let wake = sender.clone();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        if !event.is_ok_and(|it| it.kind.is_access()) {
            let _ = wake.send(());
        }
    });
    if let Ok(watcher) = &mut watcher {
        // The later request for a folder holds, and `true` sorts last.
        let folders = seen.keys().filter_map(|path| {
            let path = path
                .canonicalize()
                .or_else(|_| std::path::absolute(path))
                .ok()?;
            let folder = path.ancestors().find(|it| it.is_dir())?;
            Some((folder == path, folder.to_owned()))
        });
        for (is_whole, folder) in BTreeSet::from_iter(folders) {
            let mode = if is_whole {
                RecursiveMode::Recursive
            } else {
                RecursiveMode::NonRecursive
            };
            let _ = watcher.watch(&folder, mode);
        }
    }
    let mut previous = seen.clone();
    loop {
        let started = Instant::now();
        let now = snapshot(seen.keys());
        if now != *seen && now == previous {
            return now;
        }
        if now == *seen {
            let _ = events.recv_timeout(PAUSE.max(started.elapsed() * PAUSE_PER_LOOK));
            events.try_iter().count();
        } else {
            std::thread::sleep(SETTLING);
        }
        previous = now;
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
