//! Remembers that a problem passed, under a digest of everything that its result depends on.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use blake3::{Hash, Hasher};
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::{Options, ProblemReport};
use crate::archive::golden::Digest;
use crate::archive::{Entry, STATEMENT_FILE};
use crate::emit::Templates;
use crate::files::write_atomically;
use crate::oracle::Tools;
use crate::toolchain::{Runnable, Toolchain, state_of};

pub struct PassRecord<'a> {
    entry: &'a Entry,
    setting: Hash,
    key: Hash,
    path: PathBuf,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    report: ProblemReport,
    /// The files that its programs were built from, of which the key misses hidden and outside ones.
    sources: Vec<(PathBuf, Digest)>,
    /// Where a new file would change a build, and the state of each such place.
    watched: Vec<(PathBuf, String)>,
}

pub fn setting(tools: Tools, templates: &Templates, options: Options) -> Hash {
    let building = (tools.toolchain.fingerprint(), templates.fingerprint());
    let mutating = (options.mutate, options.mutation_time);
    blake3::hash(format!("{:?}", (tools.version(), building, mutating)).as_bytes())
}

impl<'a> PassRecord<'a> {
    /// `None` if some file cannot be read; the check itself then says which.
    pub fn of(entry: &'a Entry, setting: Hash, toolchain: &Toolchain) -> Option<Self> {
        let key = key(entry, setting)?;
        let path = toolchain
            .records_folder()
            .join(format!("check-{}", &key.to_hex()[..32]));
        Some(Self {
            entry,
            setting,
            key,
            path,
        })
    }

    pub fn recall(&self) -> Option<ProblemReport> {
        let stored: Stored = serde_json::from_slice(&fs::read(&self.path).ok()?).ok()?;
        let is_current = stored
            .sources
            .iter()
            .all(|(path, digest)| digest_of(path).as_ref() == Some(digest))
            && (stored.watched.iter()).all(|(path, state)| state_of(path) == *state);
        (is_current && stored.report.ok).then_some(ProblemReport {
            cached: true,
            ..stored.report
        })
    }

    /// Keeps a pass, unless a file was saved meanwhile; and forgets an earlier pass on a failure.
    pub fn keep(&self, report: &ProblemReport, programs: &[Runnable]) {
        let watched: BTreeSet<_> = programs
            .iter()
            .flat_map(|program| &program.watched)
            .collect();
        let watched = watched
            .into_iter()
            .map(|path| (path.clone(), state_of(path)))
            .collect();
        let sources: Option<Vec<_>> = (programs.iter().flat_map(|program| &program.sources))
            .map(|path| Some((path.clone(), digest_of(path)?)))
            .collect();
        let stored = sources
            .filter(|_| report.ok && key(self.entry, self.setting) == Some(self.key))
            .and_then(|sources| {
                serde_json::to_vec(&Stored {
                    report: report.clone(),
                    sources,
                    watched,
                })
                .ok()
            });
        // A cache that cannot be written only costs time.
        match stored {
            Some(json) => drop(write_atomically(&self.path, json)),
            None => drop(fs::remove_file(&self.path)),
        }
    }
}

fn key(entry: &Entry, setting: Hash) -> Option<Hash> {
    let mut hasher = Hasher::new();
    hasher.update(setting.as_bytes());
    hasher.update(entry.spec_path.as_os_str().as_encoded_bytes());
    for folder in [&entry.folder, &entry.golden_folder()]
        .into_iter()
        .filter(|folder| folder.exists())
    {
        let walk = WalkDir::new(folder)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter();
        for file in walk.filter_entry(|found| {
            found.depth() == 0 || matters(found.file_name().as_encoded_bytes())
        }) {
            let file = file.ok()?;
            if file.file_type().is_file() {
                let content = Hasher::new()
                    .update_reader(fs::File::open(file.path()).ok()?)
                    .ok()?
                    .finalize();
                hasher
                    .update(file.path().as_os_str().as_encoded_bytes())
                    .update(content.as_bytes());
            }
        }
    }
    Some(hasher.finalize())
}

fn matters(name: &[u8]) -> bool {
    !name.starts_with(b".") && name != STATEMENT_FILE.as_bytes()
}

fn digest_of(path: &Path) -> Option<Digest> {
    Some(Digest::of(&fs::read(path).ok()?))
}
