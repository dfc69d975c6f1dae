//! Remembers how a submission did on each test, under a digest of all that those results depend on.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::Grade;
use super::scoring::{Outcome, Rules};
use crate::archive::golden::Digest;
use crate::diagnostic::Result;
use crate::files::{MAX_TEXT_BYTES, read_bytes, write_atomically};
use crate::oracle::Tools;
use crate::process::uninterrupted;
use crate::toolchain::state_of;

pub struct Records<'a> {
    tools: Tools<'a>,
    version: String,
    /// By language.
    compilers: Mutex<HashMap<Option<&'a str>, String>>,
}

pub struct Record {
    pub file: PathBuf,
    source: Digest,
    path: PathBuf,
    pub known: Known,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Known {
    /// The other paths at which a change would give another build, and the state of each.
    watched: Vec<(PathBuf, String)>,
    pub compile_error: Option<String>,
    /// By the digest of a test's data.
    pub outcomes: BTreeMap<String, Outcome>,
    /// With the digest of the tests and the subtasks that it was worked out from.
    grade: Option<(Digest, Grade)>,
}

impl<'a> Records<'a> {
    pub fn new(tools: Tools<'a>) -> Self {
        Self {
            tools,
            version: tools.version(),
            compilers: Mutex::default(),
        }
    }

    /// Changes with the compiler of this file's language, and with its flags.
    pub fn compiler_of(&self, file: &Path) -> String {
        let toolchain = self.tools.toolchain;
        let mut known = self
            .compilers
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        let known = known.entry(toolchain.language_name(file));
        known
            .or_insert_with(|| toolchain.fingerprint_for(file))
            .clone()
    }

    /// An empty one, unless the same file was judged by the same rules.
    pub fn open(&self, file: &Path, rules: &Rules, force: bool) -> Result<Record> {
        let source = digest_of(file)?;
        let place = (file, fs::canonicalize(file).ok());
        let key = (
            &self.version,
            self.compiler_of(file),
            &rules.running,
            place,
            &source,
        );
        let name = format!("grade-{}", Digest::of(format!("{key:?}").as_bytes()));
        let path = self.tools.toolchain.records_folder().join(name);
        let stored = fs::read(&path).ok().filter(|_| !force);
        let known = stored.and_then(|it| serde_json::from_slice::<Known>(&it).ok());
        let is_current = |it: &Known| {
            it.watched
                .iter()
                .all(|(path, state)| state_of(path) == *state)
        };
        Ok(Record {
            file: file.to_owned(),
            source,
            path,
            known: known.filter(is_current).unwrap_or_default(),
        })
    }
}

impl Record {
    pub fn grade(&self, rules: &Rules) -> Option<Grade> {
        let (scoring, grade) = self.known.grade.as_ref()?;
        (*scoring == rules.scoring).then(|| grade.clone())
    }

    pub fn watch<'a>(&mut self, paths: impl IntoIterator<Item = &'a PathBuf>) {
        let others = paths.into_iter().filter(|path| **path != self.file);
        self.known.watched = others.map(|path| (path.clone(), state_of(path))).collect();
    }

    pub fn watched(&self) -> impl Iterator<Item = &Path> {
        self.known.watched.iter().map(|(path, _)| path.as_path())
    }

    pub fn keep(&mut self, rules: &Rules, grade: &Grade) {
        self.known.grade = Some((rules.scoring.clone(), grade.clone()));
        self.store();
    }

    pub fn restore(&self) {
        if self.known.grade.is_some() && !self.path.exists() {
            self.store();
        }
    }

    /// Not if the file was saved meanwhile. A cache that cannot be written only costs time.
    fn store(&self) {
        if digest_of(&self.file).is_ok_and(|now| now == self.source)
            && let Ok(json) = serde_json::to_vec(&self.known)
        {
            let _ = uninterrupted(|| write_atomically(&self.path, json));
        }
    }
}

fn digest_of(file: &Path) -> Result<Digest> {
    Ok(Digest::of(&read_bytes(file, MAX_TEXT_BYTES)?))
}
