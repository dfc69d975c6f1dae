//! Writes a file so that a reader, or a kill, sees the old content or the new.

use std::fs;
use std::io::Write;
use std::path::Path;

use crate::diagnostic::{IoContext, Result};
use crate::process::default_permissions;

/// Creates missing folders, keeps an existing file's permissions, and writes through a link.
pub fn write_atomically(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let existing = fs::metadata(&target).ok();
    if existing.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe, such as /dev/stdout, must not be replaced.
        return fs::write(path, bytes).or_cannot("write", path);
    }
    let folder = match target.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    };
    fs::create_dir_all(folder).or_cannot("create", folder)?;
    let write = || -> std::io::Result<()> {
        let mut staged = tempfile::Builder::new()
            .prefix(".ojgen-")
            .permissions(default_permissions())
            .tempfile_in(folder)?;
        if let Some(old) = existing {
            staged.as_file().set_permissions(old.permissions())?;
        }
        staged.as_file_mut().write_all(bytes.as_ref())?;
        staged.persist(&target)?;
        Ok(())
    };
    write().or_cannot("write", path)
}
