//! Inputs and expected outputs, cleaned, without holding a large file in memory.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use crate::diagnostic::{IoContext, Result};
use crate::files::{CleanReader, is_clean, odd_character, read_data};
use crate::process::{Job, memory_file, uninterrupted};

/// A file of at most this size is read whole.
const SMALL_BYTES: u64 = 256 << 10;

/// An input or an expected output. A file is cleaned as by [`read_data`].
#[derive(Clone, Copy, Debug)]
pub enum Data<'a> {
    Bytes(&'a [u8]),
    File(&'a Path),
}

pub(super) enum Clean<'a> {
    Bytes(Cow<'a, [u8]>),
    /// The absolute path of a large file, which is cleaned as it is read.
    File(PathBuf),
}

impl<'a> Data<'a> {
    /// At most `limit` of the first bytes, and how many there are in all.
    pub fn start(self, limit: u64) -> Result<(Vec<u8>, u64)> {
        let clean = self.clean()?;
        let read = || {
            let (mut reader, mut start) = (clean.reader()?, Vec::new());
            let kept = reader.by_ref().take(limit).read_to_end(&mut start)?;
            let rest = io::copy(&mut reader, &mut io::sink())?;
            io::Result::Ok((start, kept as u64 + rest))
        };
        read().or_cannot("read", Path::new("the test data"))
    }

    pub(super) fn clean(self) -> Result<Clean<'a>> {
        match self {
            Self::Bytes(bytes) => Ok(Clean::Bytes(bytes.into())),
            Self::File(path) if is_large(path).or_cannot("read", path)? => Ok(Clean::File(
                std::path::absolute(path).or_cannot("read", path)?,
            )),
            Self::File(path) => Ok(Clean::Bytes(read_data(path)?.into())),
        }
    }
}

impl Clean<'_> {
    pub const EMPTY: Clean<'static> = Clean::Bytes(Cow::Borrowed(b""));

    pub fn reader(&self) -> io::Result<Box<dyn Read + '_>> {
        Ok(match self {
            Self::Bytes(bytes) => Box::new(&bytes[..]),
            Self::File(path) => Box::new(CleanReader::open(path)?),
        })
    }

    /// A file for the job's standard input, which it may also open again as `/dev/stdin`.
    pub fn as_stdin(&self, job: &mut Job) -> Result<File> {
        if let Some(path) = self.share_with(job)? {
            return File::open(path).or_cannot("read", path);
        }
        let store = || match self {
            Self::Bytes(bytes) => memory_file(bytes),
            Self::File(_) => {
                let mut file = memory_file(b"")?;
                io::copy(&mut self.reader()?, &mut file)?;
                file.rewind().map(|()| file)
            }
        };
        store().or_cannot("store", Path::new("the input"))
    }

    pub fn copy_to(&self, path: &Path) -> Result<()> {
        let copy = || {
            io::copy(
                &mut self.reader()?,
                &mut uninterrupted(|| File::create(path))?,
            )
        };
        copy().map(drop).or_cannot("write", path)
    }

    /// A path at which the job can read it; a copy called `name` in its folder if need be.
    pub fn as_path(&self, job: &mut Job, name: &str) -> Result<PathBuf> {
        if let Some(path) = self.share_with(job)? {
            return Ok(path.to_owned());
        }
        let path = Path::new(&job.folder).join(name);
        self.copy_to(&path)?;
        Ok(path)
    }

    /// Lets the job read the file itself, if it needs no cleaning.
    fn share_with(&self, job: &mut Job) -> Result<Option<&Path>> {
        match self {
            Self::File(path) if is_clean(path).or_cannot("read", path)? => {
                job.readable.push(path.into());
                Ok(Some(path))
            }
            _ => Ok(None),
        }
    }

    /// The line and the name of the first character that web pages put in place of a plain one.
    pub fn odd_character(&self) -> Option<(usize, &'static str)> {
        let Self::Bytes(bytes) = self else {
            return None;
        };
        let is_plain = bytes.is_ascii() && !bytes.contains(&0);
        let text = (!is_plain).then(|| String::from_utf8_lossy(bytes))?;
        (1..)
            .zip(text.lines())
            .find_map(|(number, line)| Some((number, line.chars().find_map(odd_character)?)))
    }
}

/// A large file is also opened here, so that an error names it.
fn is_large(path: &Path) -> io::Result<bool> {
    Ok(fs::metadata(path)?.len() > SMALL_BYTES && CleanReader::open(path).map(|_| true)?)
}
