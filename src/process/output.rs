//! A running program's standard output, as a stream that ends at the output limit.

use std::io::{self, PipeReader, Read};
use std::os::unix::net::UnixStream;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;

use super::platform;

/// Past this many bytes, the output is taken in batches.
const BULK_BYTES: u64 = 32 << 10;
/// Waking up for each of its small writes would slow a program by a tenth and more.
const BATCH_PAUSE: Timespec = Timespec {
    tv_sec: 0,
    tv_nsec: 1_000_000,
};

pub struct OutputPipe<'a> {
    pipe: PipeReader,
    /// Readable once the program has ended. The end of the pipe would not do, since a child that
    /// has escaped may hold it open.
    runner: &'a UnixStream,
    has_ended: bool,
    is_bulk: bool,
    total: u64,
    limit: u64,
}

impl<'a> OutputPipe<'a> {
    pub fn new(pipe: PipeReader, runner: &'a UnixStream, limit: u64) -> io::Result<Self> {
        rustix::io::ioctl_fionbio(&pipe, true)?;
        Ok(Self {
            pipe,
            runner,
            has_ended: false,
            is_bulk: false,
            total: 0,
            limit,
        })
    }

    /// Discards what is left, and says whether the limit was passed. Closing the pipe then stops
    /// the program.
    pub fn finish(mut self) -> io::Result<bool> {
        io::copy(&mut self, &mut io::sink())?;
        Ok(self.total > self.limit)
    }

    fn wait(&mut self) -> io::Result<()> {
        let mut watched = [
            PollFd::new(self.runner, PollFlags::IN),
            PollFd::new(&self.pipe, PollFlags::IN),
        ];
        if self.is_bulk {
            retry_on_intr(|| poll(&mut watched[..1], Some(&BATCH_PAUSE)))?;
        }
        retry_on_intr(|| poll(&mut watched, None))?;
        self.has_ended = !watched[0].revents().is_empty();
        Ok(())
    }
}

impl Read for OutputPipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.total <= self.limit {
            match self.pipe.read(buffer) {
                Err(error) if error.kind() != io::ErrorKind::WouldBlock => return Err(error),
                Err(_) if self.has_ended => break,
                Err(_) => self.wait()?,
                Ok(count) => {
                    let was_small = self.total < BULK_BYTES;
                    self.total += count as u64;
                    if was_small && self.total >= BULK_BYTES {
                        self.is_bulk = platform::widen_pipe(&self.pipe);
                    }
                    return Ok(count);
                }
            }
        }
        Ok(0)
    }
}
