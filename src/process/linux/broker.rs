//! Decides the system calls that are harmless in a program's own folders and harmful elsewhere,
//! which neither Landlock nor a filter can tell apart. The caller sleeps meanwhile.
//!
//! Linkers and build scripts set permissions and times, and `tmpfile` always asks for `/tmp`.

use std::ffi::{CStr, OsStr};
use std::fs::{self, File};
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use libc::{c_long, seccomp_notif, seccomp_notif_addfd, seccomp_notif_resp};
use rustix::process::{Pid, getpgid};

use super::checked;
use crate::process::Job;

/// A system call, and which of its arguments name a file.
#[derive(Clone, Copy)]
pub struct Syscall {
    pub number: c_long,
    /// The descriptor of the file, or of the folder that the path starts from.
    descriptor: Option<usize>,
    path: Option<usize>,
}

const FCHMODAT2: c_long = 452;

pub const METADATA_CALLS: &[Syscall] = &[
    Syscall {
        number: libc::SYS_fchmod,
        descriptor: Some(0),
        path: None,
    },
    Syscall::at(libc::SYS_fchmodat),
    Syscall::at(FCHMODAT2),
    Syscall::at(libc::SYS_utimensat),
    #[cfg(target_arch = "x86_64")]
    Syscall::by_path(libc::SYS_chmod),
];

pub const OPEN_CALLS: &[Syscall] = &[
    Syscall::at(libc::SYS_openat),
    #[cfg(target_arch = "x86_64")]
    Syscall::by_path(libc::SYS_open),
];

impl Syscall {
    const fn at(number: c_long) -> Self {
        Self {
            number,
            descriptor: Some(0),
            path: Some(1),
        }
    }

    #[cfg(target_arch = "x86_64")]
    const fn by_path(number: c_long) -> Self {
        Self {
            number,
            descriptor: None,
            path: Some(0),
        }
    }

    /// The position of the flags of a call that opens a file.
    pub fn flags(self) -> usize {
        self.path.map_or(0, |path| path + 1)
    }

    /// The file that the call means, with every link followed.
    fn target(self, request: &seccomp_notif) -> io::Result<PathBuf> {
        let (process, args) = (
            PathBuf::from(format!("/proc/{}", request.pid)),
            request.data.args,
        );
        let start = match self.descriptor.map(|at| args[at] as i32) {
            None | Some(libc::AT_FDCWD) => process.join("cwd"),
            Some(descriptor) => process.join(format!("fd/{descriptor}")),
        };
        let Some(address) = self.path.map(|at| args[at]).filter(|&address| address != 0) else {
            return fs::canonicalize(start);
        };
        let mut bytes = [0; libc::PATH_MAX as usize];
        File::open(process.join("mem"))?.read_at(&mut bytes, address)?;
        let path = CStr::from_bytes_until_nul(&bytes).map_err(io::Error::other)?;
        let path = Path::new(OsStr::from_bytes(path.to_bytes()));
        fs::canonicalize(match path.strip_prefix("/proc/self") {
            Ok(own) => process.join(own),
            Err(_) => start.join(path),
        })
    }
}

/// Answers one call, made by one of these programs or by a descendant.
pub fn answer(listener: BorrowedFd, programs: &[(Pid, &Job)]) {
    // SAFETY: an all-zero request is valid, and the call writes only to it.
    let request = unsafe {
        let mut request: seccomp_notif = std::mem::zeroed();
        let received = libc::ioctl(
            listener.as_raw_fd(),
            libc::SECCOMP_IOCTL_NOTIF_RECV,
            &raw mut request,
        );
        checked(received).map(|_| request)
    };
    // Receiving and replying fail only if the caller has been killed meanwhile.
    let Ok(request) = request else { return };
    let group = getpgid(Pid::from_raw(request.pid as i32)).ok();
    let owner = programs.iter().find(|(leader, _)| Some(*leader) == group);
    let mut reply = seccomp_notif_resp {
        id: request.id,
        val: 0,
        error: 0,
        flags: 0,
    };
    match decide(listener, &request, owner.unwrap_or(&programs[0]).1) {
        Ok(None) => reply.flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
        Ok(Some(result)) => reply.val = result,
        Err(error) => reply.error = -error.raw_os_error().unwrap_or(libc::EPERM),
    }
    // SAFETY: the call only reads `reply`.
    unsafe {
        libc::ioctl(
            listener.as_raw_fd(),
            libc::SECCOMP_IOCTL_NOTIF_SEND,
            &raw const reply,
        )
    };
}

/// The call's result, or none if the kernel is to carry it out.
fn decide(listener: BorrowedFd, request: &seccomp_notif, job: &Job) -> io::Result<Option<i64>> {
    let is_it = |call: &&Syscall| call.number == c_long::from(request.data.nr);
    let call =
        (METADATA_CALLS.iter().chain(OPEN_CALLS).find(is_it)).ok_or(io::ErrorKind::Unsupported)?;
    let target = call.target(request)?;
    if (job.writable.iter().flat_map(fs::canonicalize)).any(|folder| target.starts_with(folder)) {
        return Ok(None);
    }
    let Some(scratch) = job
        .writable
        .first()
        .filter(|_| OPEN_CALLS.iter().any(|it| is_it(&it)))
    else {
        return Err(io::ErrorKind::PermissionDenied.into());
    };
    // It gets a name for a moment, since a nameless one would be a call for the broker itself.
    let file = tempfile::NamedTempFile::new_in(scratch)?.into_file();
    let gift = seccomp_notif_addfd {
        id: request.id,
        flags: 0,
        srcfd: file.as_raw_fd() as u32,
        newfd: 0,
        newfd_flags: (request.data.args[call.flags()] as i32 & libc::O_CLOEXEC) as u32,
    };
    // SAFETY: the call only reads `gift`, whose descriptor is open.
    checked(unsafe {
        libc::ioctl(
            listener.as_raw_fd(),
            libc::SECCOMP_IOCTL_NOTIF_ADDFD,
            &raw const gift,
        )
    })
    .map(Some)
}
