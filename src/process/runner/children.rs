//! The programs of one request, held to their limits.

use std::os::fd::BorrowedFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::child::{self, Child};
use super::fork_server::ForkServer;
use super::relay::Relay;

use crate::process::{StopReason, platform};

pub const TICK: Duration = Duration::from_millis(10);
/// Looking for descendants reads all of `/proc`, so it is done on every so many ticks only.
const TICKS_PER_SEARCH: u32 = 20;
/// A program that has had no verdict after this many times its idle bound is given up on.
const STARVATION_FACTOR: u32 = 200;

/// Dropping it ends the programs, and all that they started.
pub struct Children<'a> {
    pub all: Vec<Child>,
    /// The pipe to ojgen, for a program that runs alone.
    stdout: Option<BorrowedFd<'a>>,
    pub relay: Option<&'a mut Relay>,
    /// The parent of a program that runs alone, if that is not the runner.
    pub server: Option<ForkServer>,
    /// Whether the server has seen all of the program's processes end.
    pub has_left_nothing: bool,
    ticks: u32,
    /// The time for which all of them have slept: in all, and since one last worked.
    idle: Duration,
    pub asleep: Duration,
}

impl<'a> Children<'a> {
    pub fn new(stdout: Option<BorrowedFd<'a>>) -> Self {
        Self {
            all: Vec::new(),
            stdout,
            relay: None,
            server: None,
            has_left_nothing: false,
            ticks: 0,
            idle: Duration::ZERO,
            asleep: Duration::ZERO,
        }
    }

    pub fn collect_ended(&mut self) {
        while let Ok(Some(reaped)) = child::reap() {
            let is_it = |child: &&mut Child| child.pid.as_raw_pid() == reaped.pid;
            if let Some(child) = self.all.iter_mut().find(is_it) {
                child.ended(&reaped);
                self.asleep = Duration::ZERO;
            }
        }
    }

    pub fn read_server_report(&mut self) {
        if let (Some(server), [child]) = (&self.server, &mut self.all[..])
            && child.is_running()
        {
            let report = server.report(child.pid);
            child.ended(&report.reaped);
            self.has_left_nothing = !report.has_strays && child.stop.is_none();
        }
    }

    /// A tick counts as idle for its nominal length only, however late it came.
    pub fn tick(&mut self, elapsed: Duration) {
        self.ticks += 1;
        // A program that was killed a tick ago may have stopped the server that should say so.
        if let (Some(server), [child]) = (&self.server, &self.all[..])
            && child.stop.is_some()
        {
            server.kill();
        }
        if self.ticks.is_multiple_of(TICKS_PER_SEARCH) {
            self.find_descendants();
        }
        let running = self.all.iter_mut().filter(|child| child.is_running());
        let working = running
            .map(Child::measure)
            .filter(|&is_working| is_working)
            .count();
        if working > 0 || self.waits_for_ojgen() {
            self.asleep = Duration::ZERO;
        } else {
            if self.asleep == TICK {
                self.find_descendants();
            }
            self.asleep += TICK;
            self.idle += TICK;
        }
        // In a conversation the solution is to blame for a silence, as long as it is there.
        if let Some(first) = self.all.iter_mut().find(|child| child.is_running()) {
            if self.idle > first.bounds.idle {
                first.kill(StopReason::Idle);
            } else if elapsed > first.bounds.idle * STARVATION_FACTOR {
                first.kill(StopReason::Starved);
            }
        }
    }

    /// Whether the pipe to ojgen is full, which is not the program's fault.
    fn waits_for_ojgen(&self) -> bool {
        self.stdout.is_some_and(|pipe| {
            let mut watched = [PollFd::new(&pipe, PollFlags::OUT)];
            poll(&mut watched, Some(&Timespec::default())) == Ok(0)
        })
    }

    /// An orphan that has left its group is charged to the first program.
    fn find_descendants(&mut self) {
        for child in &mut self.all {
            child.family.clear();
        }
        let server = self.server.as_ref().map(|server| server.pid.as_raw_pid());
        for family in platform::families() {
            let leads = |child: &Child| child.pid.as_raw_pid() == family[0].group;
            let owner = self.all.iter().position(leads).unwrap_or(0);
            let pids = family.iter().map(|status| status.pid);
            (self.all[owner].family).extend(pids.filter(|&pid| Some(pid) != server));
        }
    }
}

impl Drop for Children<'_> {
    fn drop(&mut self) {
        if self.has_left_nothing {
            return;
        }
        for child in &mut self.all {
            child.kill(StopReason::Dismissed);
        }
        child::end_all();
    }
}
