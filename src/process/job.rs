//! What a runner is asked to run, and what it reports.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Signal;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    /// The executable's path, then its arguments.
    pub command: Vec<OsString>,
    pub environment: Vec<(OsString, OsString)>,
    /// The working folder.
    pub folder: OsString,
    /// All that it may write to in the sandbox. Temporary files go in the first.
    pub writable: Vec<OsString>,
    /// Files and folders that it may read in the sandbox, beside the system's.
    pub readable: Vec<OsString>,
    /// Whether standard error joins standard output, as for a compiler.
    pub merge_stderr: bool,
    /// Whether the executable was linked with [`FORK_SERVER_SOURCE`](super::FORK_SERVER_SOURCE).
    pub has_fork_server: bool,
    pub bounds: JobLimits,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct JobLimits {
    pub cpu: Duration,
    /// Time spent asleep. Waiting for a core does not count, so load causes no timeout.
    pub idle: Duration,
    /// Resident bytes.
    pub memory: u64,
    pub stack: u64,
    /// Bytes of standard output, and of any one file.
    pub output: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    Code(i32),
    Signal(Signal),
}

/// Why a program was cut short, or would have been had it not ended first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum StopReason {
    Cpu,
    Idle,
    Memory,
    Output,
    Processes,
    /// The machine gave it too little CPU to learn anything.
    Starved,
    /// The other side of a conversation had failed.
    Dismissed,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ResourceUsage {
    pub end: End,
    pub stop: Option<StopReason>,
    pub cpu: Duration,
    /// Peak resident bytes.
    pub memory: u64,
    /// The end of standard error.
    pub stderr: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Conversation {
    pub solution: ResourceUsage,
    pub interactor: ResourceUsage,
    /// Whether the interactor ended without having seen the end of the solution's output.
    pub interactor_first: bool,
    pub dialogue: Transcript,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Speaker {
    Solution,
    Interactor,
}

/// The first and the last turns of a conversation, each cut short.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Transcript {
    pub first: Vec<Turn>,
    pub omitted: u64,
    pub last: VecDeque<Turn>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Turn {
    pub speaker: Speaker,
    pub text: Vec<u8>,
    pub is_cut: bool,
}

impl Transcript {
    const FIRST_TURNS: usize = 6;
    const LAST_TURNS: usize = 10;
    const TURN_BYTES: usize = 512;

    pub(super) fn record(&mut self, speaker: Speaker, bytes: &[u8]) {
        if self.latest().is_none_or(|turn| turn.speaker != speaker) {
            self.begin_turn(speaker);
        }
        if let Some(turn) = self.latest() {
            let kept = bytes.len().min(Self::TURN_BYTES - turn.text.len());
            turn.text.extend(&bytes[..kept]);
            turn.is_cut |= kept < bytes.len();
        }
    }

    fn latest(&mut self) -> Option<&mut Turn> {
        self.last.back_mut().or(self.first.last_mut())
    }

    fn begin_turn(&mut self, speaker: Speaker) {
        let turn = Turn {
            speaker,
            text: Vec::new(),
            is_cut: false,
        };
        if self.first.len() < Self::FIRST_TURNS {
            return self.first.push(turn);
        }
        if self.last.len() == Self::LAST_TURNS {
            self.last.pop_front();
            self.omitted += 1;
        }
        self.last.push_back(turn);
    }
}

/// A request to a runner. `Run` comes with the descriptors of standard input and output.
#[derive(Serialize, Deserialize)]
pub(super) enum Request {
    Run(Job),
    Converse {
        /// The solution, then the interactor.
        jobs: Box<[Job; 2]>,
        /// The interactor's exit code after which the solution may still finish.
        accepting: [i32; 2],
    },
}

/// A process that a runner has started, or one that such a process has.
pub struct Descendant {
    pub pid: i32,
    pub group: i32,
}

/// What some running processes have used so far.
#[derive(Default)]
pub struct UsageSample {
    pub cpu: Duration,
    pub memory: u64,
    pub is_busy: bool,
}
