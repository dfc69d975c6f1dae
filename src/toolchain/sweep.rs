//! Keeps the cache within its size.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

use super::cache::{PARTS, STAGING};
use crate::process::{ByteSize, remove_tree};

/// A staging folder of this age was left by a process that was killed.
const ABANDONED: Duration = Duration::from_secs(60 * 60);
const BLOCK_BYTES: u64 = 4096;

/// Removes what has not been used for longest, until the rest fits in `bound`. What cannot be
/// removed now is left for the next sweep.
pub fn sweep(root: &Path, bound: ByteSize) {
    let mut kept = Vec::new();
    for part in PARTS {
        for (used, path) in items(&root.join(part)) {
            if part != STAGING {
                kept.push((used, size(&path), path));
            } else if used.elapsed().is_ok_and(|age| age > ABANDONED) {
                let _ = remove_tree(&path);
            }
        }
    }
    kept.sort();
    let mut total: u64 = kept.iter().map(|(_, size, _)| size).sum();
    for (_, size, path) in kept {
        if total > bound.0 && remove_unless_used(&path) {
            total -= size;
        }
    }
}

fn items(folder: &Path) -> impl Iterator<Item = (SystemTime, PathBuf)> + use<> {
    let listing = fs::read_dir(folder).into_iter().flatten().flatten();
    listing.filter_map(|item| Some((item.metadata().ok()?.modified().ok()?, item.path())))
}

fn size(path: &Path) -> u64 {
    let all = WalkDir::new(path)
        .into_iter()
        .flatten()
        .flat_map(|it| it.metadata());
    all.map(|it| it.len().next_multiple_of(BLOCK_BYTES)).sum()
}

fn remove_unless_used(path: &Path) -> bool {
    File::open(path).is_ok_and(|lock| {
        !matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) && remove_tree(path).is_ok()
    })
}
