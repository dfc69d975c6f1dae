//! Leaves no process and no temporary file behind, at the end of a command or on Ctrl-C.

use std::cell::Cell;
use std::fs::Permissions;
use std::net::Shutdown;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};

use rustix::process::{Pid, Signal, kill_process_group};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

use super::remove_tree;
use crate::diagnostic::{IoContext, Result};

/// Whoever ends the process takes this for writing, and keeps it.
static GATE: RwLock<()> = RwLock::new(());
static LIVE: Mutex<Resources> = Mutex::new(Resources {
    folders: Vec::new(),
    runners: Vec::new(),
    background: Vec::new(),
});

pub(super) struct Resources {
    folders: Vec<PathBuf>,
    pub runners: Vec<(UnixStream, Child)>,
    /// These outlive a command that ends by itself.
    pub background: Vec<Child>,
}

pub(super) fn live() -> MutexGuard<'static, Resources> {
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes Ctrl-C end every program, remove temporary files and exit with 130.
pub fn handle_interrupts() {
    // Without the handler the signal kills ojgen, and the runners still end their programs.
    let Ok(mut signals) = Signals::new([SIGINT, SIGTERM]) else {
        return;
    };
    std::thread::spawn(move || {
        unblock_signals();
        if let Some(signal) = signals.forever().next() {
            clean_up();
            for child in &live().background {
                let _ = kill_process_group(Pid::from_child(child), Signal::TERM);
            }
            signal_hook::low_level::exit(128 + signal);
        }
    });
}

/// Ends the runners and removes the temporary files; the last step of every command.
pub fn clean_up() {
    std::mem::forget(GATE.write());
    let mut live = live();
    for (socket, _) in &live.runners {
        let _ = socket.shutdown(Shutdown::Both);
    }
    for (_, runner) in &mut live.runners {
        let _ = runner.wait();
    }
    for folder in &live.folders {
        // Another thread may be adding a file to it.
        let _ = remove_tree(folder).or_else(|_| remove_tree(folder));
    }
}

/// Runs a short step that Ctrl-C must not cut in two. After Ctrl-C, this never returns.
pub fn uninterrupted<T>(step: impl FnOnce() -> T) -> T {
    thread_local!(static INSIDE: Cell<bool> = const { Cell::new(false) });
    if INSIDE.replace(true) {
        return step();
    }
    let _held = GATE.read();
    let result = step();
    INSIDE.set(false);
    result
}

pub(super) fn unblock_signals() {
    // SAFETY: an all-zero signal set is valid, and both calls only use this local one.
    unsafe {
        let mut none: libc::sigset_t = std::mem::zeroed();
        libc::sigemptyset(&raw mut none);
        libc::pthread_sigmask(libc::SIG_SETMASK, &raw const none, std::ptr::null_mut());
    }
}

/// A folder that is removed when dropped, and on Ctrl-C.
#[derive(Debug)]
pub struct TempFolder(PathBuf, Option<Child>);

impl TempFolder {
    pub fn new() -> Result<Self> {
        Self::with_mode(&std::env::temp_dir(), 0o700)
    }

    /// One that may be renamed into place, and so has the usual permissions.
    pub fn inside(parent: &Path) -> Result<Self> {
        Self::with_mode(parent, 0o777)
    }

    /// Has it removed even if ojgen is killed outright: by a shell that waits for our end of a pipe to close.
    pub fn guarded(mut self) -> Self {
        let mut shell = Command::new("/bin/sh");
        shell
            .args(["-c", r#"read -r _; command -p rm -rf -- "$0""#])
            .arg(&self.0);
        shell
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        self.1 = shell.process_group(0).spawn().ok();
        self
    }

    fn with_mode(parent: &Path, mode: u32) -> Result<Self> {
        uninterrupted(|| {
            let made = tempfile::Builder::new()
                .prefix(".ojgen-")
                .permissions(Permissions::from_mode(mode))
                .tempdir_in(parent);
            let path = made.or_cannot("create a folder in", parent)?.keep();
            live().folders.push(path.clone());
            Ok(Self(path, None))
        })
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for TempFolder {
    fn drop(&mut self) {
        let _ = remove_tree(&self.0);
        live().folders.retain(|folder| *folder != self.0);
        // Waiting closes its input.
        let _ = self.1.as_mut().map(Child::wait);
    }
}
