//! Carries and records the conversation between a solution and an interactor.
//!
//! The runner stands between them, so neither gets SIGPIPE, and each sees the end of its input
//! only when the runner chooses. Who failed first is then a matter of cause, and not a race.

use std::io::{self, PipeReader, PipeWriter, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags};

use super::child::{Child, NonblockingPipe};
use crate::process::{End, Speaker, StopReason, Transcript, platform};

/// How long an interactor must have slept to count as waiting for a solution that has crashed.
const SETTLED: Duration = Duration::from_millis(50);

/// One direction of the conversation.
struct Channel {
    speaker: Speaker,
    from: NonblockingPipe,
    listener_input: PipeReader,
    /// `None` once the listener has been shown the end.
    to: Option<PipeWriter>,
    pending: Vec<u8>,
    total: u64,
}

impl Channel {
    fn new(speaker: Speaker) -> io::Result<Self> {
        let (listener_input, to) = io::pipe()?;
        rustix::io::ioctl_fionbio(&to, true)?;
        platform::widen_pipe(&to);
        Ok(Self {
            speaker,
            from: NonblockingPipe::new()?,
            listener_input,
            to: Some(to),
            pending: Vec::new(),
            total: 0,
        })
    }

    /// Moves one buffer along, and says whether all that was said has now been passed on.
    fn pump(&mut self, listener: &Child, dialogue: &mut Transcript, buffer: &mut [u8]) -> bool {
        if self.pending.is_empty() {
            let bytes = self.from.read(buffer);
            if bytes.is_empty() {
                return true;
            }
            self.total += bytes.len() as u64;
            dialogue.record(self.speaker, bytes);
            self.pending.extend(bytes);
        }
        let taken = match &mut self.to {
            Some(to) if listener.is_running() => to.write(&self.pending).unwrap_or(0),
            _ => self.pending.len(),
        };
        self.pending.drain(..taken);
        self.pending.is_empty() && rustix::io::ioctl_fionread(&self.from.reader) == Ok(0)
    }

    fn awaited(&self) -> PollFd<'_> {
        match &self.to {
            Some(to) if !self.pending.is_empty() => PollFd::new(to, PollFlags::OUT),
            _ => PollFd::new(&self.from.reader, PollFlags::IN),
        }
    }
}

pub struct Relay {
    /// From the solution, then from the interactor.
    channels: [Channel; 2],
    accepting: [i32; 2],
    pub dialogue: Transcript,
}

impl Relay {
    pub fn new(accepting: [i32; 2]) -> io::Result<Self> {
        Ok(Self {
            channels: [
                Channel::new(Speaker::Solution)?,
                Channel::new(Speaker::Interactor)?,
            ],
            accepting,
            dialogue: Transcript::default(),
        })
    }

    /// Standard input and output of the solution (0) or the interactor (1).
    pub fn streams(&self, side: usize) -> (BorrowedFd<'_>, BorrowedFd<'_>) {
        let (heard, spoken) = (&self.channels[1 - side], &self.channels[side]);
        (heard.listener_input.as_fd(), spoken.from.writer.as_fd())
    }

    pub fn awaited(&self) -> [PollFd<'_>; 2] {
        self.channels.each_ref().map(Channel::awaited)
    }

    pub fn interactor_saw_the_end(&self) -> bool {
        self.channels[0].to.is_none()
    }

    /// Moves what can be moved, given how long both sides have now been asleep.
    pub fn advance(&mut self, children: &mut [Child], asleep: Duration, buffer: &mut [u8]) {
        let [solution, interactor] = children else {
            return;
        };
        let [queries, replies] = &mut self.channels;
        // A crashed solution's last words may be wrong too, so the interactor hears them out.
        let is_over = solution
            .end
            .is_some_and(|end| end == End::Code(0) || asleep >= SETTLED);
        if queries.pump(interactor, &mut self.dialogue, buffer)
            && is_over
            && interactor.is_running()
        {
            queries.to = None;
        }
        let has_accepted =
            (self.accepting.iter()).any(|&code| interactor.end == Some(End::Code(code)));
        if replies.pump(solution, &mut self.dialogue, buffer) && has_accepted {
            replies.to = None;
        }
        if queries.total > solution.bounds.output {
            solution.stop.get_or_insert(StopReason::Output);
            solution.kill(StopReason::Output);
        }
        if solution.stop.is_some() {
            interactor.kill(StopReason::Dismissed);
        }
        if !interactor.is_running() && !has_accepted {
            solution.kill(StopReason::Dismissed);
        }
    }
}
