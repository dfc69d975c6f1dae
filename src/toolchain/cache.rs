//! The build cache. An entry is named by all that went into it, appears by one rename, and never
//! changes; so any number of ojgen processes may share it.

use std::fmt::Debug;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use crate::diagnostic::{Diagnostic, IoContext, Result};
use crate::files::write_atomically;
use crate::process::{TempFolder, remove_tree, uninterrupted};

/// All is kept below this name, so that sweeping touches nothing else in the user's folder.
const LAYOUT: &str = "ojgen-1";
const MANIFEST: &str = "manifest.json";
const BUILDS: &str = "builds";
const RECORDS: &str = "records";
const HEADERS: &str = "headers";
pub const STAGING: &str = "staging";
const TOOLS: &str = "tools";
pub const PARTS: [&str; 5] = [BUILDS, RECORDS, HEADERS, TOOLS, STAGING];

#[derive(Debug)]
pub struct Cache {
    pub wanted: PathBuf,
    pub root: PathBuf,
    /// Used for this run alone, when the wanted folder cannot be written.
    substitute: Option<(TempFolder, Diagnostic)>,
}

/// A finished build, which is not swept away while this is held.
#[derive(Debug)]
pub struct CacheEntry {
    pub folder: PathBuf,
    pub warnings: String,
    _lock: File,
    _cache: Arc<Cache>,
}

#[derive(Serialize, Deserialize)]
struct BuildManifest {
    warnings: String,
    contents: String,
}

impl Cache {
    pub fn open() -> Result<Self> {
        let chosen = std::env::var_os("OJGEN_CACHE_DIR").filter(|name| !name.is_empty());
        let wanted = (chosen.map(PathBuf::from))
            .or_else(|| Some(dirs::cache_dir()?.join("ojgen")))
            .and_then(|folder| std::path::absolute(folder).ok())
            .unwrap_or_default();
        let root = wanted.join(LAYOUT);
        let Err(error) = prepare(&root) else {
            return Ok(Self {
                wanted,
                root,
                substitute: None,
            });
        };
        let folder = TempFolder::new()?;
        prepare(folder.path()).or_cannot("write to", folder.path())?;
        let warning = Diagnostic::warning(format!(
            "cannot use the cache in {}: {error}",
            wanted.display()
        ))
        .hint("builds are not kept; set OJGEN_CACHE_DIR to a folder that you can write to");
        Ok(Self {
            wanted,
            root: folder.path().to_owned(),
            substitute: Some((folder, warning)),
        })
    }

    pub fn warning(&self) -> Option<&Diagnostic> {
        self.substitute.as_ref().map(|(_, warning)| warning)
    }

    pub fn records(&self) -> PathBuf {
        self.root.join(RECORDS)
    }

    /// Where a precompiled header goes; nowhere, if it would not be kept.
    pub fn header_folder(&self, key: &str) -> Option<PathBuf> {
        self.substitute
            .is_none()
            .then(|| self.root.join(HEADERS).join(key))
    }

    /// A folder that a tool keeps from one build to the next.
    pub fn tool_folder(&self, key: &str) -> Result<PathBuf> {
        let folder = self.root.join(TOOLS).join(key);
        fs::create_dir_all(&folder).or_cannot("create", &folder)?;
        mark_used(&folder);
        Ok(folder)
    }

    pub fn recall<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        let path = self.records().join(key);
        let value = serde_json::from_slice(&fs::read(&path).ok()?).ok()?;
        mark_used(&path);
        Some(value)
    }

    /// A record only saves time, so a failure to write it is no error.
    pub fn remember(&self, key: &str, value: &impl Serialize) {
        if let Ok(json) = serde_json::to_vec(value) {
            let _ = uninterrupted(|| write_atomically(&self.records().join(key), json));
        }
    }

    pub fn stage(&self) -> Result<TempFolder> {
        prepare(&self.root).or_cannot("write to", &self.root)?;
        TempFolder::inside(&self.root.join(STAGING))
    }

    /// The entry, if it is there and whole.
    pub fn entry(self: &Arc<Self>, key: &str) -> Option<CacheEntry> {
        let folder = self.root.join(BUILDS).join(key);
        let lock = File::open(&folder).ok()?;
        // Some network file systems have no locks.
        let _ = lock.lock_shared();
        let manifest: BuildManifest =
            serde_json::from_slice(&fs::read(folder.join(MANIFEST)).ok()?).ok()?;
        (contents(&folder) == manifest.contents).then_some(())?;
        mark_used(&folder);
        Some(CacheEntry {
            folder,
            warnings: manifest.warnings,
            _lock: lock,
            _cache: self.clone(),
        })
    }

    pub fn publish(
        self: &Arc<Self>,
        staged: &Path,
        key: &str,
        warnings: String,
    ) -> Result<CacheEntry> {
        let manifest = BuildManifest {
            warnings,
            contents: contents(staged),
        };
        let json = serde_json::to_vec(&manifest).map_err(std::io::Error::from);
        // A build script may have left a link of that name.
        let path = staged.join(MANIFEST);
        remove_tree(&path)
            .and(json)
            .and_then(|json| fs::write(&path, json))
            .or_cannot("write to", staged)?;
        let folder = self.root.join(BUILDS).join(key);
        uninterrupted(|| {
            // One at a time, so that nobody removes as damaged what another has just replaced.
            let turn = File::open(self.root.join(BUILDS)).or_cannot("open", &self.root)?;
            let _ = turn.lock();
            if let Some(built_meanwhile) = self.entry(key) {
                return Ok(built_meanwhile);
            }
            (remove_tree(&folder).and_then(|()| fs::rename(staged, &folder)))
                .or_cannot("write", &folder)?;
            self.entry(key).ok_or_else(|| {
                Diagnostic::error(format!(
                    "{} changed as soon as it was written",
                    folder.display()
                ))
                .hint("set OJGEN_CACHE_DIR to a folder on a local disk")
            })
        })
    }
}

fn prepare(root: &Path) -> std::io::Result<()> {
    if root.is_relative() {
        return Err(std::io::Error::other("there is no home folder"));
    }
    PARTS.iter().try_for_each(|part| {
        fs::create_dir_all(root.join(part))?;
        crate::process::check_writable(&root.join(part))
    })
}

/// Sweeping takes the things first that have not been used for longest.
pub fn mark_used(path: &Path) {
    let _ = File::open(path).and_then(|file| file.set_modified(SystemTime::now()));
}

/// A name for everything in `parts`, and for this release of ojgen.
pub fn key(parts: &impl Debug) -> String {
    hash(format!("{} {parts:?}", env!("CARGO_PKG_VERSION")).as_bytes())
}

pub fn hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex()[..32].to_owned()
}

pub fn hash_file(path: &Path) -> Option<String> {
    let mut hasher = blake3::Hasher::new();
    hasher.update_reader(File::open(path).ok()?).ok()?;
    Some(hasher.finalize().to_hex().to_string())
}

fn contents(folder: &Path) -> String {
    let walk = WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .flatten();
    let files = walk.filter(|it| it.file_type().is_file() && it.file_name() != MANIFEST);
    let describe = |file: walkdir::DirEntry| {
        let name = file.path().strip_prefix(folder).map(Path::to_owned);
        (
            name,
            crate::process::is_executable(file.path()),
            hash_file(file.path()),
        )
    };
    key(&files.map(describe).collect::<Vec<_>>())
}
