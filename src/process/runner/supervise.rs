//! Starts programs, and watches them until they end.

use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::Instant;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, retry_on_intr};
use rustix::process::Pid;

use super::child::{self, Child, NonblockingPipe};
use super::children::{Children, TICK};
use super::fork_server::ForkServer;
use super::relay::Relay;
use super::spawn;
use crate::process::platform::Sandbox;
use crate::process::{Conversation, Isolation, Job, ResourceUsage};

/// A file stays busy while a child that another thread is starting still has it open for writing.
const BUSY_FILE_TRIES: u32 = 200;
const BUFFER_BYTES: usize = 64 << 10;

pub struct Supervisor<'a> {
    ojgen: &'a UnixStream,
    /// Readable when a child has ended.
    endings: UnixStream,
    sandbox: Option<Sandbox>,
    /// At rest between two runs of its program.
    server: Option<ForkServer>,
    may_fork: bool,
    buffer: Vec<u8>,
}

impl<'a> Supervisor<'a> {
    pub fn new(isolation: Isolation, ojgen: &'a UnixStream) -> io::Result<Self> {
        let (endings, notifier) = UnixStream::pair()?;
        signal_hook::low_level::pipe::register(libc::SIGCHLD, notifier)?;
        let sandbox = (isolation == Isolation::Sandbox).then(Sandbox::enter);
        Ok(Self {
            ojgen,
            endings,
            sandbox: sandbox.transpose()?,
            server: None,
            may_fork: isolation == Isolation::Sandbox,
            buffer: vec![0; BUFFER_BYTES],
        })
    }

    pub fn run(
        &mut self,
        job: &Job,
        stdin: BorrowedFd,
        stdout: BorrowedFd,
    ) -> io::Result<ResourceUsage> {
        let mut children = Children::new(Some(stdout));
        children.server = self.server_for(job);
        children.all.push(match &mut children.server {
            Some(server) => {
                let pipe = NonblockingPipe::new()?;
                let copy = server.fork([stdin, stdout, pipe.writer.as_fd()])?;
                Child::new(copy, job.bounds, pipe)
            }
            None => self.start(job, (stdin, stdout))?,
        });
        let [usage] = self.run_to_end(children, [job])?;
        Ok(usage)
    }

    pub fn converse(&mut self, jobs: &[Job; 2], accepting: [i32; 2]) -> io::Result<Conversation> {
        let mut relay = Relay::new(accepting)?;
        let mut children = Children::new(None);
        for (side, job) in jobs.iter().enumerate() {
            children.all.push(self.start(job, relay.streams(side))?);
        }
        children.relay = Some(&mut relay);
        let [solution, interactor] = self.run_to_end(children, jobs.each_ref())?;
        Ok(Conversation {
            solution,
            interactor,
            interactor_first: !relay.interactor_saw_the_end(),
            dialogue: relay.dialogue,
        })
    }

    fn server_for(&mut self, job: &Job) -> Option<ForkServer> {
        match self.server.take() {
            Some(server) if server.suits(job) => return Some(server),
            Some(_) => child::end_all(),
            None => {}
        }
        if !(job.has_fork_server && self.may_fork) {
            return None;
        }
        let started = ForkServer::start(job, |socket| self.spawn(job, [socket; 3]));
        if started.is_err() {
            self.may_fork = false;
            child::end_all();
        }
        started.ok()
    }

    fn start(&mut self, job: &Job, (stdin, stdout): (BorrowedFd, BorrowedFd)) -> io::Result<Child> {
        let pipe = NonblockingPipe::new()?;
        let stderr = if job.merge_stderr {
            stdout
        } else {
            pipe.writer.as_fd()
        };
        let pid = self.spawn(job, [stdin, stdout, stderr]).map_err(|error| {
            let program = Path::new(&job.command[0]).display();
            io::Error::other(format!("cannot run {program}: {error}"))
        })?;
        Ok(Child::new(pid, job.bounds, pipe))
    }

    fn spawn(&mut self, job: &Job, streams: [BorrowedFd; 3]) -> io::Result<Pid> {
        for _ in 0..BUSY_FILE_TRIES {
            let spawned = match &mut self.sandbox {
                Some(sandbox) => sandbox.spawn(job, streams),
                None => spawn::spawn_plainly(job, streams),
            };
            match spawned {
                Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                    std::thread::sleep(TICK)
                }
                other => return other,
            }
        }
        Err(Errno::TXTBSY.into())
    }

    fn run_to_end<const N: usize>(
        &mut self,
        mut children: Children,
        jobs: [&Job; N],
    ) -> io::Result<[ResourceUsage; N]> {
        let started = Instant::now();
        let mut next_tick = started + TICK;
        while children.all.iter().any(Child::is_running) {
            self.wait(&mut children, &jobs, next_tick)?;
            if Instant::now() >= next_tick {
                children.tick(started.elapsed());
                next_tick = Instant::now() + TICK;
            }
            if let Some(relay) = &mut children.relay {
                relay.advance(&mut children.all, children.asleep, &mut self.buffer);
            }
        }
        self.server = children.server.take().filter(|_| children.has_left_nothing);
        let usages: Vec<ResourceUsage> = (children.all.drain(..))
            .map(|child| child.into_usage(&mut self.buffer))
            .collect();
        usages
            .try_into()
            .map_err(|_| io::ErrorKind::InvalidData.into())
    }

    /// Waits for an event or the deadline, reads standard error, and collects what has ended.
    fn wait(
        &mut self,
        children: &mut Children,
        jobs: &[&Job],
        deadline: Instant,
    ) -> io::Result<()> {
        let mut watched = vec![
            PollFd::new(self.ojgen, PollFlags::IN),
            PollFd::new(&self.endings, PollFlags::IN),
        ];
        let stderr = children.all.iter().map(|child| &child.stderr.reader);
        watched.extend(stderr.map(|pipe| PollFd::new(pipe, PollFlags::IN)));
        watched.extend(children.relay.iter().flat_map(|relay| relay.awaited()));
        let calls_at = watched.len();
        let calls = self.sandbox.as_ref().and_then(Sandbox::calls);
        watched.extend(calls.map(|calls| PollFd::from_borrowed_fd(calls, PollFlags::IN)));
        let server = children.server.iter().map(|server| &server.socket);
        watched.extend(server.map(|socket| PollFd::new(socket, PollFlags::IN)));
        let timeout = Timespec::try_from(deadline.saturating_duration_since(Instant::now()));
        retry_on_intr(|| poll(&mut watched, timeout.as_ref().ok()))?;
        let ready: Vec<bool> = watched.iter().map(|it| !it.revents().is_empty()).collect();

        if ready[0] {
            return Err(io::Error::other("ojgen has gone"));
        }
        if let Some(sandbox) = self
            .sandbox
            .as_ref()
            .filter(|_| calls.is_some() && ready[calls_at])
        {
            let pids = children.all.iter().map(|child| child.pid);
            sandbox.answer_call(&Vec::from_iter(pids.zip(jobs.iter().copied())));
        }
        for (child, _) in children
            .all
            .iter_mut()
            .zip(&ready[2..])
            .filter(|(_, ready)| **ready)
        {
            child.read_stderr(&mut self.buffer);
        }
        if ready[1] && self.endings.read(&mut self.buffer)? > 0 {
            children.collect_ended();
        }
        if ready.last() == Some(&true) {
            children.read_server_report();
        }
        Ok(())
    }
}
