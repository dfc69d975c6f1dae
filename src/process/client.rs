//! ojgen's end of a runner. Runners are started when needed and kept for their thread's next job.

use std::cell::RefCell;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ffi::OsString;
use std::fs;
use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};

use serde::de::DeserializeOwned;

use super::exit::{TempFolder, live, uninterrupted};
use super::job::{Conversation, Job, Request, ResourceUsage, StopReason};
use super::output::OutputPipe;
use super::paths::empty_folder;
use super::{Isolation, platform, runner, wire};
use crate::diagnostic::{Diagnostic, IoContext, Result};

static RESTING: Mutex<Vec<Runner>> = Mutex::new(Vec::new());

/// Which scratch folder: the solution's, or that of the checker and the interactor.
#[derive(Clone, Copy, Debug)]
pub enum ScratchFolder {
    Solution,
    Jury,
}

pub struct Runner {
    isolation: Isolation,
    /// The thread that started it, whose cores it has inherited.
    starter: ThreadId,
    socket: UnixStream,
    scratch: TempFolder,
    /// By executable. A runner ends all its processes after a job, so a fork server needs its own.
    keepers: RefCell<HashMap<OsString, Self>>,
}

impl Runner {
    /// Lends a runner to `work`. After an error its state is unknown, so it is not used again.
    pub fn with<T>(isolation: Isolation, work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let rested = take_rested(isolation);
        let runner = rested.map_or_else(|| Self::start(isolation), Ok)?;
        let result = work(&runner);
        if result.is_ok() {
            resting().push(runner);
        } else {
            for failed in runner.keepers.borrow().values().chain([&runner]) {
                let _ = failed.socket.shutdown(std::net::Shutdown::Both);
            }
        }
        result
    }

    /// A scratch folder, cleared of what earlier jobs left in it.
    pub fn empty_folder(&self, which: ScratchFolder) -> Result<PathBuf> {
        let folder = self.scratch.path().join(match which {
            ScratchFolder::Solution => "work",
            ScratchFolder::Jury => "jury",
        });
        let afresh = |_| super::remove_tree(&folder).and_then(|()| fs::create_dir(&folder));
        uninterrupted(|| empty_folder(&folder).or_else(afresh)).or_cannot("clear", &folder)?;
        Ok(folder)
    }

    /// Runs a job while `consume` reads as much of its standard output as it likes.
    pub fn run<T>(
        &self,
        job: Job,
        stdin: impl AsFd,
        consume: impl FnOnce(&mut dyn Read) -> io::Result<T>,
    ) -> Result<(ResourceUsage, T)> {
        if !job.has_fork_server {
            return self.run_here(job, stdin, consume);
        }
        let mut keepers = self.keepers.borrow_mut();
        let keeper = match keepers.entry(job.command[0].clone()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Self::start(self.isolation)?),
        };
        keeper.run_here(job, stdin, consume)
    }

    fn run_here<T>(
        &self,
        job: Job,
        stdin: impl AsFd,
        consume: impl FnOnce(&mut dyn Read) -> io::Result<T>,
    ) -> Result<(ResourceUsage, T)> {
        let limit = job.bounds.output;
        let stream = || {
            let (pipe, stdout) = io::pipe()?;
            wire::send(
                &self.socket,
                &Request::Run(job),
                &[stdin.as_fd(), stdout.as_fd()],
            )?;
            // Holding the other end too spares a wake-up for the end of the pipe.
            let mut output = OutputPipe::new(pipe, &self.socket, limit)?;
            let consumed = consume(&mut output)?;
            Ok((consumed, output.finish()?))
        };
        let (consumed, overflowed) = stream().map_err(lost)?;
        let mut usage: ResourceUsage = self.reply()?;
        if overflowed {
            usage.stop = Some(StopReason::Output);
        }
        Ok((usage, consumed))
    }

    /// Runs two jobs, each reading what the other writes. An interactor that exits with any code
    /// but the `accepting` ones ends the solution too.
    pub fn converse(
        &self,
        solution: Job,
        interactor: Job,
        accepting: [i32; 2],
    ) -> Result<Conversation> {
        let jobs = Box::new([solution, interactor]);
        wire::send(&self.socket, &Request::Converse { jobs, accepting }, &[]).map_err(lost)?;
        self.reply()
    }

    fn reply<T: DeserializeOwned>(&self) -> Result<T> {
        let (reply, _) = wire::receive::<Result<T, String>>(&self.socket).map_err(lost)?;
        reply.map_err(Diagnostic::error)
    }

    fn start(isolation: Isolation) -> Result<Self> {
        let scratch = TempFolder::new()?;
        let socket = uninterrupted(|| spawn(isolation, scratch.path())).map_err(|error| {
            Diagnostic::error(format!("cannot start ojgen's runner: {error}"))
                .hint("try a smaller `-j`")
        })?;
        Ok(Self {
            isolation,
            starter: thread::current().id(),
            socket,
            scratch,
            keepers: RefCell::default(),
        })
    }
}

fn spawn(isolation: Isolation, scratch: &Path) -> io::Result<UnixStream> {
    let (ours, theirs) = UnixStream::pair()?;
    let mut command = Command::new(platform::own_executable()?);
    command.arg0("ojgen").arg(match isolation {
        Isolation::Sandbox => runner::SANDBOX_ROLE,
        Isolation::Plain => runner::PLAIN_ROLE,
    });
    command.arg(scratch).stdin(OwnedFd::from(theirs));
    command.stdout(Stdio::null()).stderr(Stdio::null());
    // In a group of its own, it survives whatever kills ojgen's group, and can clean up.
    let registered = (ours.try_clone()?, command.process_group(0).spawn()?);
    live().runners.push(registered);
    Ok(ours)
}

fn take_rested(isolation: Isolation) -> Option<Runner> {
    let own = thread::current().id();
    let is_wanted = |runner: &mut Runner| runner.isolation == isolation && runner.starter == own;
    resting().extract_if(.., is_wanted).next()
}

fn resting() -> MutexGuard<'static, Vec<Runner>> {
    RESTING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// If Ctrl-C is the cause, this waits for the exit and reports nothing.
fn lost(error: io::Error) -> Diagnostic {
    uninterrupted(|| Diagnostic::error(format!("cannot follow a running program: {error}")))
}
