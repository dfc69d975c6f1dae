//! Linux's means of starting programs quickly and isolating them.

mod broker;
mod footprint;
mod landlock;
mod procfs;
mod sandbox;
mod seccomp;

use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;
use std::path::PathBuf;

use rustix::fs::{MemfdFlags, memfd_create};
use rustix::process::{getpid, set_child_subreaper};
use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

pub use footprint::own_peak;
pub use landlock::version as landlock_version;
pub use procfs::{families, sample};
pub use sandbox::Sandbox;
pub use seccomp::is_available as has_seccomp;

pub const HAS_SUBREAPER: bool = true;
/// Whether programs can be linked statically, and with a fork server.
pub const LINKS_STATICALLY: bool = true;
/// The bytes in a unit of `ru_maxrss`.
pub const MAXRSS_UNIT: u64 = 1024;

const WIDE_PIPE_BYTES: usize = 1 << 20;

/// The link holds even if the file has been replaced since, as by an upgrade during `--watch`.
pub fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

/// A nameless file that holds `bytes`, to be read from its start.
pub fn memory_file(bytes: &[u8]) -> io::Result<File> {
    let file = File::from(memfd_create("input", MemfdFlags::CLOEXEC)?);
    file.write_all_at(bytes, 0)?;
    Ok(file)
}

/// Says whether the pipe now holds more than a program writes in a millisecond.
pub fn widen_pipe(pipe: impl AsFd) -> bool {
    rustix::pipe::fcntl_setpipe_size(pipe, WIDE_PIPE_BYTES).is_ok()
}

/// Adopts orphans, so that they can be ended, and fixes the addresses that programs get, so that
/// a failure repeats. Some containers refuse the latter, which does no harm.
pub fn become_runner() {
    let _ = set_child_subreaper(Some(getpid()));
    // SAFETY: the call takes no pointer, and only affects later `exec`s.
    unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as libc::c_ulong) };
    footprint::shrink();
}

/// The result of a raw system call, or its error.
fn checked(result: impl Into<i64>) -> io::Result<i64> {
    match result.into() {
        -1 => Err(io::Error::last_os_error()),
        value => Ok(value),
    }
}

/// Keeps the calling thread, and the processes that it starts, on one core while `work` runs, if
/// there are as many workers as cores. Waking a process on another core costs a third of a tiny run.
pub fn on_own_core(worker: usize, workers: usize, work: impl FnOnce()) {
    let all = sched_getaffinity(None).unwrap_or_default();
    let cores: Vec<usize> = (0..CpuSet::MAX_CPU)
        .filter(|&core| all.is_set(core))
        .collect();
    if cores.len() != workers {
        return work();
    }
    let mut own = CpuSet::new();
    own.set(cores[worker]);
    // Only speed depends on either call.
    let _ = sched_setaffinity(None, &own);
    work();
    let _ = sched_setaffinity(None, &all);
}

/// Returns once something else has been copied, or the desktop has gone.
pub fn hold_clipboard(clipboard: &mut arboard::Clipboard, text: &str) {
    let _ = arboard::SetExtLinux::wait(clipboard.set()).text(text);
}
