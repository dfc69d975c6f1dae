//! What stands in for Linux's means elsewhere: limits hold, but nothing is isolated.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::path::PathBuf;

use rustix::process::Pid;

use super::job::{Descendant, Job, UsageSample};

pub const HAS_SUBREAPER: bool = false;
pub const LINKS_STATICALLY: bool = false;
pub const MAXRSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

/// With no way to look at other processes, limits rest on the kernel's and on the wall clock.
pub fn families() -> Vec<Vec<Descendant>> {
    Vec::new()
}

pub fn sample(_pids: &[i32], _memory_limit: u64) -> UsageSample {
    UsageSample::default()
}

pub fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

/// A nameless file that holds `bytes`, to be read from its start.
pub fn memory_file(bytes: &[u8]) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(bytes)?;
    file.rewind()?;
    Ok(file)
}

pub fn widen_pipe(_pipe: impl AsFd) -> bool {
    false
}

pub fn become_runner() {}

pub fn own_peak() -> u64 {
    0
}

pub fn landlock_version() -> u32 {
    0
}

pub fn has_seccomp() -> bool {
    false
}

pub struct Sandbox;

impl Sandbox {
    pub fn enter() -> io::Result<Self> {
        Ok(Self)
    }

    pub fn calls(&self) -> Option<BorrowedFd<'_>> {
        None
    }

    pub fn answer_call(&self, _programs: &[(Pid, &Job)]) {}

    pub fn spawn(&mut self, job: &Job, streams: [BorrowedFd; 3]) -> io::Result<Pid> {
        super::runner::spawn::spawn_plainly(job, streams)
    }
}

pub fn on_own_core(_worker: usize, _workers: usize, work: impl FnOnce()) {
    work();
}

/// macOS keeps what was copied by itself.
pub fn hold_clipboard(_: &mut arboard::Clipboard, _: &str) {}
