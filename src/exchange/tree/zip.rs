//! Lists, reads and writes zip files. No name in one ever reaches the file system.

use std::fs;
use std::io::{BufReader, Cursor, Read, Seek, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::listing::Listing;
use super::{Blob, File};
use crate::diagnostic::{Diagnostic, IoContext, Result};

const MAX_LINK_BYTES: u64 = 4096;

trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}

#[derive(Clone)]
pub struct Member {
    archive: Arc<Mutex<ZipArchive<Box<dyn Source>>>>,
    index: usize,
    shown: Arc<str>,
    /// As the zip states it; reading holds it to that.
    pub size: u64,
}

impl Member {
    pub fn read(&self) -> Result<Vec<u8>> {
        let mut archive = self.archive.lock().unwrap_or_else(PoisonError::into_inner);
        let file = archive
            .by_index(self.index)
            .map_err(|error| damaged(&self.shown, error))?;
        let mut bytes = Vec::new();
        let read = file.take(self.size + 1).read_to_end(&mut bytes);
        read.map_err(|error| damaged(&self.shown, error))?;
        if bytes.len() as u64 != self.size {
            return Err(damaged(
                &self.shown,
                "its size is not the one that the zip states",
            ));
        }
        Ok(bytes)
    }
}

pub fn list(zip: &Blob, zip_name: String, listing: &mut Listing) -> Result<()> {
    let file: Box<dyn Source> = match zip {
        Blob::Disk { path, .. } => Box::new(BufReader::new(
            fs::File::open(path).or_cannot("read", path)?,
        )),
        inner => Box::new(Cursor::new(inner.bytes()?)),
    };
    let archive = ZipArchive::new(file).map_err(|error| damaged(&zip_name, error))?;
    let count = archive.len();
    let archive = Arc::new(Mutex::new(archive));
    for index in 0..count {
        let mut locked = archive.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = locked
            .by_index_raw(index)
            .map_err(|error| damaged(&zip_name, error))?;
        let name = entry.name().map_err(|error| damaged(&zip_name, error))?;
        let (name, is_link) = (name.into_owned(), entry.is_symlink());
        let member = Member {
            archive: Arc::clone(&archive),
            index,
            shown: format!("{name} in {zip_name}").into(),
            size: entry.size(),
        };
        drop(entry);
        drop(locked);
        if is_link && member.size <= MAX_LINK_BYTES {
            listing.add_link(&name, &String::from_utf8_lossy(&member.read()?))?;
        } else if name.ends_with(['/', '\\']) {
            listing.checked_name(&name)?;
        } else {
            listing.add_file(&name, Blob::Zipped(member))?;
        }
    }
    Ok(())
}

pub fn write(files: &[File], path: &Path) -> Result<()> {
    let mut zip = ZipWriter::new(fs::File::create(path).or_cannot("write", path)?);
    for file in files {
        let mode = if file.is_executable { 0o755 } else { 0o644 };
        let options = SimpleFileOptions::default().unix_permissions(mode);
        let started = zip.start_file(file.name.as_str(), options);
        started
            .map_err(std::io::Error::from)
            .or_cannot("write", path)?;
        zip.write_all(&file.blob.bytes()?)
            .or_cannot("write", path)?;
    }
    zip.finish()
        .map(drop)
        .map_err(std::io::Error::from)
        .or_cannot("write", path)
}

fn damaged(what: &str, error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot unpack {what}: {error}"))
        .hint("download the zip again, or unpack it with another tool and import the folder")
}
