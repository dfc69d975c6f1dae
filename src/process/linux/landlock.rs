//! Confines a program's files with Landlock.
//!
//! The system calls are made directly: a ruleset is built for every run, and is applied between
//! `vfork` and `exec`, where nothing may allocate.

use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::path::Path;

use rustix::fs::{FileType, Mode, OFlags, fstat, open};

use super::checked;
use crate::process::Job;

const EXECUTE: u64 = 1 << 0;
const WRITE_FILE: u64 = 1 << 1;
const READ_FILE: u64 = 1 << 2;
const READ_FOLDER: u64 = 1 << 3;
const MAKE_DEVICES: u64 = 1 << 6 | 1 << 11;
const TRUNCATE: u64 = 1 << 14;
const READ: u64 = EXECUTE | READ_FILE | READ_FOLDER;
/// The rights that a rule on a single file may hold.
const FOR_FILES: u64 = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE;
const SCOPE_SOCKETS_AND_SIGNALS: u64 = 0b11;
const ASK_VERSION: u32 = 1;
const RULE_PATH_BENEATH: u32 = 1;

/// Not the whole of `/usr`, since containers often keep the user's work in `/usr/src`.
const SYSTEM_PATHS: &str = "/bin /lib /lib32 /lib64 /usr/bin /usr/lib /usr/lib32 /usr/lib64 \
    /usr/libexec /usr/share /usr/local/bin /usr/local/lib /usr/local/lib64 /nix/store /etc /proc \
    /sys/devices/system/cpu /sys/fs/cgroup /dev/zero /dev/random /dev/urandom";

#[repr(C)]
struct RulesetAttributes {
    handled_files: u64,
    handled_network: u64,
    scoped: u64,
}

#[repr(C, packed)]
struct PathBeneath {
    allowed: u64,
    parent: RawFd,
}

/// The kernel's Landlock version, or 0 if it has none.
pub fn version() -> u32 {
    // SAFETY: with this flag the call reads no attributes.
    let answer = unsafe {
        libc::syscall(
            libc::SYS_landlock_create_ruleset,
            0usize,
            0usize,
            ASK_VERSION,
        )
    };
    u32::try_from(answer).unwrap_or(0)
}

pub struct Landlock {
    attributes: RulesetAttributes,
    system: Vec<PathRule>,
}

struct PathRule {
    path: OwnedFd,
    allowed: u64,
}

impl PathRule {
    /// A path that is not there needs no rule.
    fn new(path: impl AsRef<Path>, allowed: u64) -> Option<Self> {
        let path = open(path.as_ref(), OFlags::PATH | OFlags::CLOEXEC, Mode::empty()).ok()?;
        let is_folder = FileType::from_raw_mode(fstat(&path).ok()?.st_mode).is_dir();
        let allowed = if is_folder {
            allowed
        } else {
            allowed & FOR_FILES
        };
        Some(Self { path, allowed })
    }
}

impl Landlock {
    pub fn new() -> Option<Self> {
        let version = version();
        let known_rights = match version {
            0 => return None,
            1 => 13,
            2 => 14,
            3 | 4 => 15,
            5.. => 16,
        };
        let readable = SYSTEM_PATHS
            .split(' ')
            .map(|path| PathRule::new(path, READ));
        let null = PathRule::new("/dev/null", READ_FILE | WRITE_FILE | TRUNCATE);
        Some(Self {
            attributes: RulesetAttributes {
                handled_files: (1 << known_rights) - 1,
                handled_network: 0,
                scoped: if version >= 6 {
                    SCOPE_SOCKETS_AND_SIGNALS
                } else {
                    0
                },
            },
            system: readable.chain([null]).flatten().collect(),
        })
    }

    pub fn ruleset(&self, job: &Job) -> io::Result<OwnedFd> {
        let (attributes, size) = (&raw const self.attributes, size_of::<RulesetAttributes>());
        // SAFETY: the attributes have the kernel's layout, and the new descriptor is ours alone.
        let ruleset = unsafe {
            let made = checked(libc::syscall(
                libc::SYS_landlock_create_ruleset,
                attributes,
                size,
                0,
            ))?;
            OwnedFd::from_raw_fd(made as RawFd)
        };
        let readable = job.readable.iter().map(|path| PathRule::new(path, READ));
        let writable = job
            .writable
            .iter()
            .map(|path| PathRule::new(path, !MAKE_DEVICES));
        let add = |rule: &PathRule| {
            let beneath = PathBeneath {
                allowed: rule.allowed & self.attributes.handled_files,
                parent: rule.path.as_raw_fd(),
            };
            let (ruleset, beneath) = (ruleset.as_raw_fd(), &raw const beneath);
            // SAFETY: the rule has the kernel's layout, and both descriptors are open.
            checked(unsafe {
                libc::syscall(
                    libc::SYS_landlock_add_rule,
                    ruleset,
                    RULE_PATH_BENEATH,
                    beneath,
                    0,
                )
            })
            .map(drop)
        };
        self.system.iter().try_for_each(add)?;
        (readable.chain(writable).flatten()).try_for_each(|rule| add(&rule))?;
        Ok(ruleset)
    }
}

/// Binds the calling process, and all that it starts, for good.
pub fn restrict_self(ruleset: &OwnedFd) -> io::Result<()> {
    // SAFETY: the call takes no pointer.
    checked(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) })
        .map(drop)
}
