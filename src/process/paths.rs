//! What the standard library leaves to the platform: permissions, change times and `PATH`.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use rustix::fs::{Access, access};

pub fn is_executable(path: &Path) -> bool {
    path.is_file() && access(path, Access::EXEC_OK).is_ok()
}

pub fn check_writable(path: &Path) -> io::Result<()> {
    Ok(access(path, Access::WRITE_OK)?)
}

pub fn free_bytes(folder: &Path) -> io::Result<u64> {
    let disk = rustix::fs::statvfs(folder)?;
    Ok(disk.f_bavail.saturating_mul(disk.f_frsize))
}

/// Those of a new file, before the user's mask.
pub fn default_permissions() -> Permissions {
    Permissions::from_mode(0o666)
}

/// Unlike the modification time, it cannot be set back.
pub fn change_time(file: &fs::Metadata) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::new(file.ctime().unsigned_abs(), file.ctime_nsec() as u32)
}

/// Lets whoever may read a plain file run it. A link is left alone, since it may lead anywhere.
pub fn make_executable(path: &Path) -> io::Result<()> {
    match fs::symlink_metadata(path)? {
        found if found.is_file() => fs::set_permissions(
            path,
            Permissions::from_mode(found.mode() | (found.mode() & 0o444) >> 2),
        ),
        _ => Ok(()),
    }
}

/// Every executable that `name` may stand for, the one that a shell would choose first.
pub fn on_path(name: &Path) -> Vec<PathBuf> {
    let candidates: Vec<PathBuf> = if name.components().count() > 1 {
        vec![name.to_owned()]
    } else {
        let folders = std::env::var_os("PATH").unwrap_or_default();
        let inside = |folder: PathBuf| folder.join(name);
        std::env::split_paths(&folders).map(inside).collect()
    };
    let found = candidates.into_iter().filter(|path| is_executable(path));
    found.flat_map(std::path::absolute).collect()
}

/// Removes a file or a folder, even one that a program has made unreadable. Links are not followed.
pub fn remove_tree(path: &Path) -> io::Result<()> {
    match fs::symlink_metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        Ok(found) if found.is_dir() => fs::remove_dir_all(path).or_else(|_| {
            fs::set_permissions(path, Permissions::from_mode(0o700))?;
            empty_folder(path)?;
            fs::remove_dir(path)
        }),
        _ => fs::remove_file(path),
    }
}

pub(super) fn empty_folder(folder: &Path) -> io::Result<()> {
    fs::read_dir(folder)?.try_for_each(|entry| remove_tree(&entry?.path()))
}
