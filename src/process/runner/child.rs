//! One supervised program: its standard error, its measurements and its end.

use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use crate::process::{self, End, JobLimits, ResourceUsage, StopReason, platform};

const STDERR_TAIL_BYTES: usize = 32 << 10;
/// The kernel counts pages for each core apart, so its sums lag.
const COUNTING_SLACK_BYTES: u64 = 512 << 10;
const MAX_PROCESSES: usize = 256;

/// A pipe that the runner reads without blocking. It holds the program's end too, so that the
/// pipe never ends: what counts is when the program does.
pub struct NonblockingPipe {
    pub reader: PipeReader,
    pub writer: PipeWriter,
}

impl NonblockingPipe {
    pub fn new() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        rustix::io::ioctl_fionbio(&reader, true)?;
        Ok(Self { reader, writer })
    }

    /// What is in the pipe now, as far as it fits.
    pub fn read<'a>(&self, buffer: &'a mut [u8]) -> &'a [u8] {
        let count = (&self.reader).read(buffer).unwrap_or(0);
        &buffer[..count]
    }
}

pub struct Child {
    pub pid: Pid,
    pub bounds: JobLimits,
    pub stderr: NonblockingPipe,
    /// This process and its descendants, when they were last looked for.
    pub family: Vec<i32>,
    pub end: Option<End>,
    pub stop: Option<StopReason>,
    tail: VecDeque<u8>,
    cpu: Duration,
    memory: u64,
}

impl Child {
    pub fn new(pid: Pid, bounds: JobLimits, stderr: NonblockingPipe) -> Self {
        Self {
            pid,
            bounds,
            stderr,
            family: vec![pid.as_raw_pid()],
            end: None,
            stop: None,
            tail: VecDeque::new(),
            cpu: Duration::ZERO,
            memory: 0,
        }
    }

    pub fn is_running(&self) -> bool {
        self.end.is_none()
    }

    /// Says whether there was anything to read.
    pub fn read_stderr(&mut self, buffer: &mut [u8]) -> bool {
        let bytes = self.stderr.read(buffer);
        let kept = &bytes[bytes.len().saturating_sub(STDERR_TAIL_BYTES)..];
        let excess = (self.tail.len() + kept.len()).saturating_sub(STDERR_TAIL_BYTES);
        self.tail.drain(..excess);
        self.tail.extend(kept);
        !bytes.is_empty()
    }

    /// Stops it if it is past a limit, and says whether it is at work.
    pub fn measure(&mut self) -> bool {
        let sample = platform::sample(&self.family, self.bounds.memory);
        let is_working = sample.is_busy || sample.cpu > self.cpu;
        self.cpu = self.cpu.max(sample.cpu);
        self.memory = self.memory.max(sample.memory);
        if let Some(stop) = self.excess() {
            self.kill(stop);
        }
        is_working
    }

    pub fn kill(&mut self, why: StopReason) {
        if self.is_running() {
            self.stop.get_or_insert(why);
            // Either fails only if its target is gone already.
            let _ = kill_process_group(self.pid, Signal::KILL);
            let _ = kill_process(self.pid, Signal::KILL);
        }
    }

    pub fn ended(&mut self, reaped: &Reaped) {
        let _ = kill_process_group(self.pid, Signal::KILL);
        self.end = Some(reaped.end);
        self.cpu = self.cpu.max(reaped.cpu);
        // A figure that may be the runner's own is no evidence against the program.
        let is_doubtful = reaped.memory > self.bounds.memory
            && reaped.memory <= platform::own_peak() + COUNTING_SLACK_BYTES;
        self.memory = self.memory.max(if is_doubtful {
            self.bounds.memory
        } else {
            reaped.memory
        });
        let by_kernel = (reaped.end == End::Signal(process::Signal(libc::SIGXFSZ)))
            .then_some(StopReason::Output);
        self.stop = self.stop.or(by_kernel).or(self.excess());
    }

    pub fn into_usage(mut self, buffer: &mut [u8]) -> ResourceUsage {
        self.read_stderr(buffer);
        ResourceUsage {
            end: self
                .end
                .unwrap_or(End::Signal(process::Signal(libc::SIGKILL))),
            stop: self.stop,
            cpu: self.cpu,
            memory: self.memory,
            stderr: String::from_utf8_lossy(self.tail.make_contiguous()).into_owned(),
        }
    }

    fn excess(&self) -> Option<StopReason> {
        if self.family.len() > MAX_PROCESSES {
            Some(StopReason::Processes)
        } else if self.memory > self.bounds.memory {
            Some(StopReason::Memory)
        } else {
            (self.cpu > self.bounds.cpu).then_some(StopReason::Cpu)
        }
    }
}

pub struct Reaped {
    pub pid: i32,
    end: End,
    cpu: Duration,
    memory: u64,
}

impl Reaped {
    /// `status` and `maxrss` are as `wait4` gives them.
    pub fn new(pid: i32, status: i32, cpu: Duration, maxrss: libc::c_long) -> Self {
        Self {
            pid,
            end: match libc::WIFEXITED(status) {
                true => End::Code(libc::WEXITSTATUS(status)),
                false => End::Signal(process::Signal(libc::WTERMSIG(status))),
            },
            cpu,
            memory: maxrss as u64 * platform::MAXRSS_UNIT,
        }
    }
}

/// Collects any one child that has ended. It is an error if the runner has no child at all.
pub fn reap() -> io::Result<Option<Reaped>> {
    let mut status = 0;
    // SAFETY: an all-zero `rusage` is valid, and the call writes only to these two locals.
    let (pid, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (
            libc::wait4(-1, &raw mut status, libc::WNOHANG, &raw mut usage),
            usage,
        )
    };
    if pid < 0 {
        return Err(io::Error::last_os_error());
    }
    let time = |it: libc::timeval| Duration::new(it.tv_sec as u64, it.tv_usec as u32 * 1000);
    let cpu = time(usage.ru_utime) + time(usage.ru_stime);
    Ok((pid > 0).then(|| Reaped::new(pid, status, cpu, usage.ru_maxrss)))
}

/// Ends every descendant of the runner. Orphans become its children, so none is out of reach.
pub fn end_all() {
    while let Ok(reaped) = reap() {
        if reaped.is_some() {
            continue;
        }
        let descendants = platform::families().into_iter().flatten();
        for pid in descendants.filter_map(|status| Pid::from_raw(status.pid)) {
            // The first fails unless it leads a group, and the second if it is gone already.
            let _ = kill_process_group(pid, Signal::KILL);
            let _ = kill_process(pid, Signal::KILL);
        }
        std::thread::sleep(Duration::from_micros(200));
    }
}
