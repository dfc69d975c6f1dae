//! Replaces the cases that `bless` made with new ones, and leaves every other file alone.
//!
//! The new manifest is written first under a pending name and renamed last. While it is there,
//! the golden files count as incomplete, and it tells which new files are ours.

use std::fs;
use std::path::{Path, PathBuf};

use super::manifest::{self, AnsweredBy, Digest, Manifest, Record, StoredRecipe};
use super::{MAX_STORED_BYTES, is_sample};
use crate::diagnostic::{Diagnostic, IoContext, Result};
use crate::files::{self, write_atomically};

pub struct NewCase {
    pub name: String,
    pub input: Vec<u8>,
    pub output: Vec<u8>,
    pub answered_by: AnsweredBy,
    /// Whether the solution is a conjecture.
    pub is_unproved: bool,
    pub added_by_hand: bool,
    pub recipe: Option<StoredRecipe>,
}

/// Whether `bless` may overwrite a file that was edited, or change the answer to an old input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Force {
    No,
    Yes,
}

#[derive(Default)]
pub struct Changes {
    pub written: usize,
    pub removed: usize,
}

impl NewCase {
    /// The recipe that stands in for the data, if that is too large to store.
    fn stand_in(&self) -> Option<&StoredRecipe> {
        let is_large = self.input.len().max(self.output.len()) > MAX_STORED_BYTES;
        self.recipe.as_ref().filter(|_| is_large)
    }

    fn record(&self) -> Record {
        Record {
            answered_by: self.answered_by,
            conjecture: self.is_unproved
                && matches!(self.answered_by, AnsweredBy::Solution | AnsweredBy::Mixed),
            input: Digest::of(&self.input),
            output: Digest::of(&self.output),
            added_by_hand: self.added_by_hand,
            recipe: self.stand_in().cloned(),
        }
    }
}

pub fn replace(folder: &Path, cases: &[NewCase], force: Force) -> Result<Changes> {
    let (settled, pending) = (
        folder.join(manifest::FILE_NAME),
        folder.join(manifest::PENDING_NAME),
    );
    let earlier = [Manifest::load(&settled)?, Manifest::load(&pending)?];
    let ours: Vec<_> = earlier
        .iter()
        .flat_map(|old| stored_files(folder, old))
        .collect();
    let wanted: Vec<(PathBuf, &[u8])> = (cases.iter())
        .filter(|case| case.stand_in().is_none())
        .flat_map(|case| {
            pair_paths(folder, &case.name)
                .into_iter()
                .zip([&*case.input, &case.output])
        })
        .collect();

    let mut to_write = Vec::new();
    for (path, bytes) in &wanted {
        if digest_on_disk(path)? != Some(Digest::of(bytes)) {
            to_write.push((path, *bytes));
        }
    }
    let mut to_remove: Vec<PathBuf> = (ours.iter().map(|(path, _)| path.clone()))
        .chain(cases.iter().flat_map(|case| pair_paths(folder, &case.name)))
        .filter(|path| path.exists() && wanted.iter().all(|(kept, _)| kept != path))
        .collect();
    to_remove.sort();
    to_remove.dedup();
    if force == Force::No {
        for path in to_write.iter().map(|(path, _)| *path).chain(&to_remove) {
            refuse_if_edited(path, &ours)?;
        }
    }

    let records = cases.iter().map(|case| (case.name.clone(), case.record()));
    let text = Manifest::new(records.collect()).to_text()?;
    let same_manifest = digest_on_disk(&settled)? == Some(Digest::of(text.as_bytes()));
    if same_manifest && to_write.is_empty() && to_remove.is_empty() && !pending.exists() {
        return Ok(Changes::default());
    }
    write_atomically(&pending, text)?;
    // Outputs go first and come last, since a folder with a lone output cannot be read.
    for path in to_remove.iter().rev() {
        fs::remove_file(path).or_cannot("remove", path)?;
    }
    for (path, bytes) in &to_write {
        write_atomically(path, bytes)?;
    }
    fs::rename(&pending, &settled).or_cannot("write", &settled)?;
    Ok(Changes {
        written: to_write.len() + usize::from(!same_manifest),
        removed: to_remove.len(),
    })
}

/// The input and the expected output of a case.
pub fn pair_paths(folder: &Path, name: &str) -> [PathBuf; 2] {
    ["in", "out"].map(|extension| folder.join(format!("{name}.{extension}")))
}

fn stored_files(folder: &Path, manifest: &Manifest) -> Vec<(PathBuf, Digest)> {
    (manifest.cases.iter())
        .filter(|(name, record)| record.recipe.is_none() && !is_sample(name))
        .flat_map(|(name, record)| {
            let digests = [record.input.clone(), record.output.clone()];
            pair_paths(folder, name)
                .into_iter()
                .zip(digests)
                .skip(usize::from(record.added_by_hand))
        })
        .collect()
}

fn digest_on_disk(path: &Path) -> Result<Option<Digest>> {
    let bytes = path.exists().then(|| files::read_data(path)).transpose()?;
    Ok(bytes.map(|bytes| Digest::of(&bytes)))
}

fn refuse_if_edited(path: &Path, ours: &[(PathBuf, Digest)]) -> Result<()> {
    match digest_on_disk(path)? {
        Some(found)
            if !ours
                .iter()
                .any(|(own, digest)| own == path && *digest == found) =>
        {
            let message = format!("{} is not as `bless` left it", files::shown(path));
            Err(Diagnostic::error(message)
                .note("no golden file of this problem was changed")
                .hint("rename its case to keep it, or overwrite it with `--force`"))
        }
        _ => Ok(()),
    }
}

/// Adds a case under the first free name `STEM-N`, unless it is there already, and gives the path
/// of its input. With no expected output, the input's file ends in `lone_extension`.
pub fn add_case(
    folder: &Path,
    stem: &str,
    input: &[u8],
    output: Option<&[u8]>,
    lone_extension: &str,
) -> Result<PathBuf> {
    let mut number = 0;
    loop {
        number += 1;
        let [mut input_path, output_path] = pair_paths(folder, &format!("{stem}-{number}"));
        if output.is_none() {
            input_path.set_extension(lone_extension);
        }
        match digest_on_disk(&input_path)? {
            Some(found) if found == Digest::of(input) => {
                output.map_or(Ok(()), |output| complete_case(&output_path, output))?;
                return Ok(input_path);
            }
            None if !output_path.exists() => {
                return crate::process::uninterrupted(|| {
                    write_atomically(&input_path, input)?;
                    output.map_or(Ok(()), |output| write_atomically(&output_path, output))?;
                    Ok(input_path)
                });
            }
            _ => {}
        }
    }
}

/// The input is there already; so must its output be, and no other.
fn complete_case(path: &Path, output: &[u8]) -> Result<()> {
    if !path.exists() {
        return write_atomically(path, output);
    }
    if files::read_data(path)?.trim_ascii_end() == output.trim_ascii_end() {
        return Ok(());
    }
    let message = format!("{} holds another answer to this input", files::shown(path));
    Err(Diagnostic::error(message).hint("remove that file if it is out of date, and save again"))
}
