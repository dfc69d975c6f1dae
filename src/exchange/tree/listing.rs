//! Collects a package's files, and refuses one that is too large or reaches outside itself.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use super::{Blob, names};
use crate::diagnostic::{Diagnostic, IoContext, Result};
use crate::files::MAX_DATA_BYTES;

/// Of one problem, and of all that a zip unpacks to.
pub const MAX_PACKAGE_BYTES: u64 = 2 << 30;
const MAX_PACKAGE_FILES: usize = 100_000;
const MAX_PATH_BYTES: usize = 1024;
const MAX_LINKS_IN_A_CHAIN: usize = 16;

pub struct Listing {
    shown: String,
    files: BTreeMap<String, Blob>,
    /// From a link's path to its target's, which is none if it is outside.
    links: BTreeMap<String, Option<String>>,
    bytes: u64,
}

/// The files, and the links that cannot be followed, each with its fault.
pub type Listed = (BTreeMap<String, Blob>, BTreeMap<String, &'static str>);

impl Listing {
    pub fn new(shown: String) -> Self {
        Self {
            shown,
            files: BTreeMap::new(),
            links: BTreeMap::new(),
            bytes: 0,
        }
    }

    pub fn add_folder(&mut self, folder: &Path) -> Result<()> {
        let walk = WalkDir::new(folder).min_depth(1).into_iter();
        let is_wanted = |entry: &walkdir::DirEntry| {
            !entry.file_type().is_dir() || !is_clutter(&entry.file_name().to_string_lossy())
        };
        for entry in walk.filter_entry(is_wanted) {
            let entry = entry
                .map_err(std::io::Error::from)
                .or_cannot("read", folder)?;
            let path = entry.path();
            let name = path.strip_prefix(folder).unwrap_or(path).to_string_lossy();
            if entry.file_type().is_symlink() {
                let target = fs::read_link(path).or_cannot("read", path)?;
                self.add_link(&name, &target.to_string_lossy())?;
            } else if let Some(blob) = Blob::on_disk(path.to_owned()) {
                self.add_file(&name, blob)?;
            }
        }
        Ok(())
    }

    pub fn add_file(&mut self, name: &str, blob: Blob) -> Result<()> {
        if let Blob::Zipped(member) = &blob {
            self.bytes = self.bytes.saturating_add(member.size);
        }
        if self.bytes > MAX_PACKAGE_BYTES {
            return Err(self.too_large(&format!("over {} GiB unpacked", MAX_PACKAGE_BYTES >> 30)));
        }
        self.insert(name, blob)
    }

    fn insert(&mut self, name: &str, blob: Blob) -> Result<()> {
        let name = self.checked_name(name)?;
        if blob.size() > MAX_DATA_BYTES {
            return Err(self.too_large(&format!("{name:?} is over {} GiB", MAX_DATA_BYTES >> 30)));
        }
        let is_wanted =
            !names::parent(&name).split('/').any(is_clutter) && !is_litter(names::last(&name));
        if is_wanted && self.files.insert(name.clone(), blob).is_some() {
            return Err(
                Diagnostic::error(format!("{} holds {name:?} twice", self.shown))
                    .hint("nothing was imported; pack it again with the one that is meant"),
            );
        }
        self.check_count()
    }

    pub fn add_link(&mut self, name: &str, target: &str) -> Result<()> {
        let name = self.checked_name(name)?;
        let target = names::inside(&names::beside(&name, target));
        if !name
            .split('/')
            .any(|part| is_clutter(part) && part != ".timelimit")
        {
            self.links.insert(name, target);
        }
        self.check_count()
    }

    pub fn checked_name(&self, name: &str) -> Result<String> {
        if name.len() > MAX_PATH_BYTES {
            return Err(self.too_large(&format!("a path is longer than {MAX_PATH_BYTES} bytes")));
        }
        names::inside(name).ok_or_else(|| {
            Diagnostic::error(format!(
                "{} holds {name:?}, a path outside the package",
                self.shown
            ))
            .hint("nothing was imported; pack it again with paths that stay inside")
        })
    }

    /// The files, with a copy in place of each link: Kattis packages share tests that way.
    pub fn finish(mut self) -> Result<Listed> {
        for _ in 0..MAX_LINKS_IN_A_CHAIN {
            for (link, target) in self.links.clone() {
                let Some(target) = target else { continue };
                let is_waiting = self.links.contains_key(&target)
                    || super::below(&self.links, &target).next().is_some();
                if !is_waiting && self.copy(&target, &link)? {
                    self.links.remove(&link);
                }
            }
        }
        let fault = |(link, target): (String, Option<String>)| match target {
            Some(_) => (link, "leads nowhere, or in a circle"),
            None => (link, "leads out of what is imported"),
        };
        Ok((self.files, self.links.into_iter().map(fault).collect()))
    }

    /// Copies a file or a folder, and says whether there was one.
    fn copy(&mut self, from: &str, to: &str) -> Result<bool> {
        let file = self
            .files
            .get(from)
            .map(|blob| (to.to_owned(), blob.clone()));
        let folder = super::below(&self.files, from);
        let folder = folder.map(|(name, blob)| (names::join(to, name), blob.clone()));
        let copies: Vec<_> = file.into_iter().chain(folder).collect();
        for (name, blob) in &copies {
            self.insert(name, blob.clone())?;
        }
        Ok(!copies.is_empty())
    }

    fn check_count(&self) -> Result<()> {
        if self.files.len() + self.links.len() > MAX_PACKAGE_FILES {
            return Err(self.too_large(&format!("over {MAX_PACKAGE_FILES} files")));
        }
        Ok(())
    }

    fn too_large(&self, how: &str) -> Diagnostic {
        Diagnostic::error(format!("{} is too large: {how}", self.shown))
            .hint("if it holds several problems, unpack it and import them one by one")
    }
}

fn is_clutter(folder: &str) -> bool {
    folder.starts_with('.') || folder == "__MACOSX" || folder == "__pycache__"
}

fn is_litter(file: &str) -> bool {
    file.starts_with("._") || file.starts_with(".git") || file == ".DS_Store"
}
