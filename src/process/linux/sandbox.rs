//! Starts an isolated program by `vfork`, which copies no page tables.

use std::ffi::{CString, OsStr, c_char, c_int, c_void};
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;

use rustix::process::{
    Pid, Signal, WaitOptions, chdir, set_parent_process_death_signal, setpgid, waitpid,
};
use rustix::stdio::{dup2_stderr, dup2_stdin, dup2_stdout};
use rustix::thread::{CapabilitySet, capabilities, set_capabilities, set_no_new_privs};

use super::landlock::{self, Landlock};
use super::{broker, checked, seccomp};
use crate::process::Job;
use crate::process::runner::spawn::ResourceLimits;

const CHILD_STACK_BYTES: usize = 64 << 10;

pub struct Sandbox {
    landlock: Option<Landlock>,
    listener: Option<OwnedFd>,
    /// In units that have the alignment of a stack.
    child_stack: Vec<u128>,
}

/// All that the child needs, made beforehand because it must not allocate.
struct ExecArguments<'a> {
    command: &'a [*const c_char],
    environment: &'a [*const c_char],
    folder: CString,
    streams: [BorrowedFd<'a>; 3],
    limits: ResourceLimits,
    ruleset: Option<OwnedFd>,
    failure: Option<io::Error>,
}

impl Sandbox {
    /// Applies to the runner itself whatever its children can inherit.
    pub fn enter() -> io::Result<Self> {
        set_no_new_privs(true)?;
        // Root keeps only the right to open other users' files, which Landlock then narrows.
        let mut held = capabilities(None)?;
        held.effective &= CapabilitySet::DAC_OVERRIDE;
        held.permitted &= CapabilitySet::DAC_OVERRIDE;
        held.inheritable = CapabilitySet::empty();
        set_capabilities(None, held)?;
        // A kernel that has Landlock also has all that the broker needs.
        let landlock = Landlock::new();
        Ok(Self {
            listener: seccomp::install(landlock.is_some())?,
            landlock,
            child_stack: vec![0; CHILD_STACK_BYTES / size_of::<u128>()],
        })
    }

    /// Readable when a program waits for [`Self::answer_call`].
    pub fn calls(&self) -> Option<BorrowedFd<'_>> {
        self.listener.as_ref().map(AsFd::as_fd)
    }

    pub fn answer_call(&self, programs: &[(Pid, &Job)]) {
        if let Some(listener) = self.calls() {
            broker::answer(listener, programs);
        }
    }

    pub fn spawn(&mut self, job: &Job, streams: [BorrowedFd; 3]) -> io::Result<Pid> {
        let assignments = (job.environment.iter())
            .map(|(name, value)| [name.as_os_str(), value].join(OsStr::new("=")));
        let (command, environment) = (c_strings(&job.command)?, c_strings(assignments)?);
        let mut launch = ExecArguments {
            command: &pointers(&command),
            environment: &pointers(&environment),
            folder: CString::new(job.folder.as_bytes())?,
            streams,
            limits: ResourceLimits::new(&job.bounds),
            ruleset: self
                .landlock
                .as_ref()
                .map(|it| it.ruleset(job))
                .transpose()?,
            failure: None,
        };
        let stack_top = self.child_stack.as_mut_ptr_range().end.cast();
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
        // SAFETY: the runner has one thread, which sleeps until the child has called `exec` or has
        // exited; so the child has `launch` and the stack to itself.
        let child =
            checked(unsafe { libc::clone(in_child, stack_top, flags, (&raw mut launch).cast()) })?;
        let child = Pid::from_raw(child as i32).ok_or(io::ErrorKind::InvalidData)?;
        match launch.failure {
            None => Ok(child),
            Some(error) => {
                waitpid(Some(child), WaitOptions::empty())?;
                Err(error)
            }
        }
    }
}

extern "C" fn in_child(launch: *mut c_void) -> c_int {
    // SAFETY: this is the pointer that `spawn` passed, and the parent is asleep.
    let launch = unsafe { &mut *launch.cast::<ExecArguments>() };
    launch.failure = launch.execute().err();
    1
}

impl ExecArguments<'_> {
    /// Returns only if it fails.
    fn execute(&self) -> io::Result<()> {
        setpgid(None, None)?;
        set_parent_process_death_signal(Some(Signal::KILL))?;
        dup2_stdin(self.streams[0])?;
        dup2_stdout(self.streams[1])?;
        dup2_stderr(self.streams[2])?;
        chdir(self.folder.as_c_str())?;
        self.limits.apply()?;
        if let Some(ruleset) = &self.ruleset {
            landlock::restrict_self(ruleset)?;
        }
        // SAFETY: both lists end with a null pointer, and their strings outlive the call. Signal
        // handlers are not shared with the parent.
        unsafe {
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            libc::execve(
                self.command[0],
                self.command.as_ptr(),
                self.environment.as_ptr(),
            );
        }
        Err(io::Error::last_os_error())
    }
}

fn c_strings(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> io::Result<Vec<CString>> {
    (words.into_iter())
        .map(|word| Ok(CString::new(word.as_ref().as_bytes())?))
        .collect()
}

fn pointers(strings: &[CString]) -> Vec<*const c_char> {
    let starts = strings.iter().map(|string| string.as_ptr());
    starts.chain([std::ptr::null()]).collect()
}
