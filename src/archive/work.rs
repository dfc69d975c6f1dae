//! The folders in which people work on a problem, such as `abc340/e`.

use std::path::{Path, PathBuf};

use super::{Archive, Entry, SPEC_FILE};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{self, shown, write_atomically};

/// In such a folder; it holds the problem's id.
pub(super) const MARK_FILE: &str = ".ojgen-problem";
/// Folders of an archive that a contest's must not be taken for.
const TAKEN: [&str; 7] = [
    "problems",
    "golden",
    "templates",
    "contests",
    "out",
    "test",
    "target",
];

impl Entry {
    /// The problem that `folder` is in: in the problem's own folder, or in one for working on it.
    pub fn around(folder: &Path) -> Result<Option<Self>> {
        let Ok(folder) = Path::new(".").join(folder).canonicalize() else {
            return Ok(None);
        };
        let Some(archive) = Archive::around(&folder) else {
            return Ok(None);
        };
        for at in folder.ancestors().take_while(|at| *at != archive.root) {
            if let Some(id) = marked(at)? {
                let entry = archive
                    .new_entry(&id)
                    .ok()
                    .filter(|it| it.spec_path.exists());
                return entry.map(Some).ok_or_else(|| {
                    let mark = shown(&at.join(MARK_FILE));
                    Diagnostic::error(format!("{mark} names {id:?}, which is not in the archive"))
                        .hint("write the problem's id in that file, or remove it")
                });
            }
            if at.parent() == Some(&archive.root.join("problems")) && at.join(SPEC_FILE).is_file() {
                return Ok(Some(archive.entry(&super::name_of(at))));
            }
        }
        Ok(None)
    }

    /// As [`Self::locate`], or else the only problem whose id ends so.
    pub fn by_ending(name: &str) -> Result<Self> {
        let unknown = match Self::locate(name) {
            Err(error) if !name.is_empty() => error,
            found => return found,
        };
        let mut entries = Archive::find()?.entries()?;
        entries.retain(|entry| entry.id.to_lowercase().ends_with(&name.to_lowercase()));
        if entries.len() < 2 {
            return entries.pop().ok_or(unknown);
        }
        let ids = Vec::from_iter(entries.iter().take(5).map(|entry| &*entry.id));
        Err(
            Diagnostic::error(format!("{} ids end in `{name}`", entries.len())).hint(format!(
                "give more of it; among them are {}",
                ids.join(", ")
            )),
        )
    }

    /// Makes `contest/letter` the folder for working on this problem; or, if that is another
    /// problem's, one named by the whole id.
    pub fn claim_folder(&self, contest: &str, letter: &str) -> Result<PathBuf> {
        let is_taken = TAKEN.contains(&contest) || self.archive.root.join(contest).is_file();
        let above = self.archive.root.join(if is_taken {
            format!("{contest}-contest")
        } else {
            contest.to_owned()
        });
        for folder in [above.join(letter), above.join(&self.id)] {
            match marked(&folder)? {
                Some(id) if id == self.id => return Ok(folder),
                None if !folder.is_file() => {
                    write_atomically(&folder.join(MARK_FILE), format!("{}\n", self.id))?;
                    return Ok(folder);
                }
                _ => {}
            }
        }
        let message = format!("{} is taken", shown(&above.join(&self.id)));
        Err(Diagnostic::error(message).hint("move it, and send the problem again"))
    }
}

fn marked(folder: &Path) -> Result<Option<String>> {
    let mark = folder.join(MARK_FILE);
    let text = mark
        .is_file()
        .then(|| files::read_text(&mark))
        .transpose()?;
    Ok(text.map(|id| id.trim().to_owned()))
}
