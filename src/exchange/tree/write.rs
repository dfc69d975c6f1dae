//! Puts files on the disk: all of them, or none.

use std::fs;
use std::path::{Path, PathBuf};

use super::File;
use crate::diagnostic::{Diagnostic, IoContext, Result};
use crate::files::shown;
use crate::process::{self, TempFolder};

/// Files and folders that are made out of sight, and then moved to their places together.
pub struct Staging {
    folder: TempFolder,
    targets: Vec<PathBuf>,
}

impl Staging {
    /// Targets must be on the file system of `place`, which need not exist yet.
    pub fn near(place: &Path) -> Result<Self> {
        let existing = place.ancestors().find(|folder| folder.is_dir());
        Ok(Self {
            folder: TempFolder::inside(existing.unwrap_or(Path::new(".")))?.guarded(),
            targets: Vec::new(),
        })
    }

    /// Where to make the file or folder that is to become `target`.
    pub fn stand_in_for(&mut self, target: &Path) -> Result<PathBuf> {
        if is_occupied(target) {
            return Err(
                Diagnostic::error(format!("{} exists already", shown(target)))
                    .hint("nothing is overwritten: remove it, or choose another name"),
            );
        }
        self.targets.push(target.to_owned());
        Ok(self.stand_in(self.targets.len() - 1))
    }

    /// Forgets what a step has staged if it fails.
    pub fn all_or_none<T>(&mut self, step: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let before = self.targets.len();
        let result = step(self);
        while result.is_err() && self.targets.len() > before {
            self.targets.pop();
            let stand_in = self.stand_in(self.targets.len());
            process::remove_tree(&stand_in).or_cannot("remove", &stand_in)?;
        }
        result
    }

    pub fn commit(self) -> Result<()> {
        process::uninterrupted(|| {
            for (index, target) in self.targets.iter().enumerate() {
                if let Err(error) = move_into_place(&self.stand_in(index), target) {
                    self.take_back(index);
                    return Err(Diagnostic::io("write", target, &error));
                }
            }
            Ok(())
        })
    }

    fn take_back(&self, moved: usize) {
        for (index, target) in self.targets[..moved].iter().enumerate() {
            // The failure that led here is the one to report.
            let _ = fs::rename(target, self.stand_in(index));
        }
    }

    fn stand_in(&self, index: usize) -> PathBuf {
        self.folder.path().join(index.to_string())
    }
}

/// An empty folder counts as free.
pub fn is_occupied(path: &Path) -> bool {
    match path.symlink_metadata() {
        Ok(found) if found.is_dir() => {
            !fs::read_dir(path).is_ok_and(|mut all| all.next().is_none())
        }
        found => found.is_ok(),
    }
}

pub fn write_file(folder: &Path, file: &File) -> Result<()> {
    let path = folder.join(&file.name);
    let parent = path.parent().unwrap_or(folder);
    fs::create_dir_all(parent).or_cannot("create", parent)?;
    fs::write(&path, file.blob.bytes()?).or_cannot("write", &path)?;
    if file.is_executable {
        crate::process::make_executable(&path).or_cannot("write", &path)?;
    }
    Ok(())
}

fn move_into_place(from: &Path, to: &Path) -> std::io::Result<()> {
    if let Some(parent) = to.parent() {
        fs::create_dir_all(parent)?;
    }
    fs::rename(from, to)
}
