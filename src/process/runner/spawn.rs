//! Starts a program under its resource limits, by plain POSIX means.

use std::io;
use std::os::fd::BorrowedFd;
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit};

use crate::process::{Job, JobLimits};

/// Below this, a program could not even be loaded.
const LEAST_STACK_BYTES: u64 = 256 << 10;

/// The limits that the kernel enforces. Memory is not among them, because a limit on addresses
/// would kill a program for an array that it never touches.
#[derive(Clone, Copy)]
pub struct ResourceLimits([(Resource, u64); 4]);

impl ResourceLimits {
    pub fn new(bounds: &JobLimits) -> Self {
        let wanted = [
            (Resource::Core, 0),
            // Sampling stops a program sooner; this is for where there is none.
            (Resource::Cpu, bounds.cpu.as_secs() + 2),
            (Resource::Fsize, bounds.output + 1),
            (
                Resource::Stack,
                bounds.stack.max(LEAST_STACK_BYTES) & !0xffff,
            ),
        ];
        Self(wanted.map(|(resource, value)| {
            let most = getrlimit(resource).maximum;
            (resource, most.map_or(value, |most| most.min(value)))
        }))
    }

    /// Allocates nothing, so it may be called between `fork` and `exec`.
    pub fn apply(&self) -> io::Result<()> {
        for (resource, value) in self.0 {
            // Programs that raise their own stack limit do so on real judges too.
            let maximum = match resource {
                Resource::Stack => getrlimit(resource).maximum,
                _ => Some(value),
            };
            let current = Some(value);
            setrlimit(resource, Rlimit { current, maximum })?;
        }
        Ok(())
    }
}

pub fn spawn_plainly(job: &Job, [stdin, stdout, stderr]: [BorrowedFd; 3]) -> io::Result<Pid> {
    let (program, args) = job
        .command
        .split_first()
        .ok_or(io::ErrorKind::InvalidInput)?;
    let mut command = Command::new(program);
    command.args(args).current_dir(&job.folder).process_group(0);
    command.env_clear().envs(job.environment.iter().cloned());
    command.stdin(stdin.try_clone_to_owned()?);
    command.stdout(stdout.try_clone_to_owned()?);
    command.stderr(stderr.try_clone_to_owned()?);
    let limits = ResourceLimits::new(&job.bounds);
    // SAFETY: the closure only makes system calls.
    unsafe { command.pre_exec(move || limits.apply()) };
    Ok(Pid::from_child(&command.spawn()?))
}
