//! Reads the files of a program.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::ProgramSource;
use super::lookups::is_expected_output;
use crate::diagnostic::{Diagnostic, IoContext, Result};
use crate::files::{self, MAX_TEXT_BYTES, shown};

const MAX_FOLDER_FILES: usize = 2000;
const MAX_FOLDER_BYTES: u64 = 256 << 20;

#[derive(Clone)]
pub struct ProgramFile {
    /// The path below the program's folder.
    pub name: String,
    pub bytes: Vec<u8>,
    /// The file that it was read from.
    pub origin: Option<PathBuf>,
}

impl ProgramFile {
    pub fn read(path: &Path, name: &Path, limit: u64) -> Result<Self> {
        Ok(Self {
            name: name.to_string_lossy().into_owned(),
            bytes: files::read_bytes(path, limit)?,
            origin: Some(path.to_owned()),
        })
    }

    /// Without a byte order mark, UTF-16 or CRLF.
    pub fn cleaned(&self) -> Self {
        Self {
            name: self.name.clone(),
            bytes: files::clean_data(self.bytes.clone()),
            origin: self.origin.clone(),
        }
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.cleaned().bytes).into_owned()
    }

    /// Whether compilers take it as it is: it is neither UTF-16 nor has lines that end in CR alone.
    pub fn is_plain(&self) -> bool {
        !self.bytes.contains(&0) && (self.bytes.contains(&b'\n') || !self.bytes.contains(&b'\r'))
    }

    pub fn stem(&self) -> &str {
        let stem = Path::new(&self.name).file_stem();
        stem.and_then(|stem| stem.to_str()).unwrap_or_default()
    }
}

pub struct SourceFiles {
    /// As messages name the program.
    pub name: String,
    /// The absolute folder that the names of the files start from; none for text.
    pub folder: Option<PathBuf>,
    pub is_folder: bool,
    /// The file that this text was pasted together from.
    pub bundle_of: Option<PathBuf>,
    pub files: Vec<ProgramFile>,
}

impl SourceFiles {
    pub fn read(source: ProgramSource) -> Result<Self> {
        match source {
            ProgramSource::Text { name, text } => Ok(Self {
                name: name.to_owned(),
                folder: None,
                bundle_of: None,
                is_folder: false,
                files: vec![ProgramFile {
                    name: Path::new(name)
                        .file_name()
                        .unwrap_or_default()
                        .display()
                        .to_string(),
                    bytes: text.into(),
                    origin: None,
                }],
            }),
            ProgramSource::Bundle { of, text } => Ok(Self {
                bundle_of: Some(of.to_owned()),
                ..Self::read(ProgramSource::Text {
                    name: &shown(of),
                    text,
                })?
            }),
            ProgramSource::Path(path) if path.is_dir() => Self::read_folder(path),
            ProgramSource::Path(path) => {
                let name = Path::new(path.file_name().unwrap_or_default());
                let absolute = std::path::absolute(path).or_cannot("read", path)?;
                std::fs::metadata(path).or_cannot("read", path)?;
                Ok(Self {
                    name: shown(path),
                    folder: absolute.parent().map(Path::to_owned),
                    bundle_of: None,
                    is_folder: false,
                    files: vec![ProgramFile::read(&absolute, name, MAX_TEXT_BYTES)?],
                })
            }
        }
    }

    fn read_folder(path: &Path) -> Result<Self> {
        let folder = std::path::absolute(path).or_cannot("read", path)?;
        let walk = WalkDir::new(&folder)
            .min_depth(1)
            .follow_links(true)
            .sort_by_file_name();
        let is_wanted = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().as_encoded_bytes();
            !name.starts_with(b".") && name != b"__pycache__"
        };
        let (mut files, mut total) = (Vec::new(), 0);
        for entry in walk.into_iter().filter_entry(is_wanted) {
            let entry = entry
                .map_err(std::io::Error::from)
                .or_cannot("read", path)?;
            // The program can read its copies, so the answers must not be among them.
            if entry.file_type().is_file() && !is_expected_output(entry.path()) {
                let name = entry.path().strip_prefix(&folder).unwrap_or(entry.path());
                let file = ProgramFile::read(entry.path(), name, MAX_FOLDER_BYTES)?;
                total += file.bytes.len() as u64;
                files.push(file);
            }
            if files.len() > MAX_FOLDER_FILES || total > MAX_FOLDER_BYTES {
                let (name, size) = (shown(path), MAX_FOLDER_BYTES >> 20);
                let message = format!("{name} holds over {MAX_FOLDER_FILES} files or {size} MiB");
                return Err(
                    Diagnostic::error(message).hint("name the program's own file or folder")
                );
            }
        }
        Ok(Self {
            name: shown(path),
            folder: Some(folder),
            bundle_of: None,
            is_folder: true,
            files,
        })
    }

    pub fn file(&self, name: &str) -> Option<&ProgramFile> {
        self.files.iter().find(|file| file.name == name)
    }
}
