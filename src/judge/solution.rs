//! Runs one program on one input, through the standard streams or named files.

use std::io::{self, Read};
use std::path::Path;

use super::data::Clean;
use super::jury::open_written;
use super::{FileName, Judgement, Limits, Verdict, ending};
use crate::diagnostic::{IoContext, Result};
use crate::process::{Runner, ScratchFolder, StopReason};
use crate::toolchain::Runnable;

/// How much of the output a [`Judgement`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// The first 64 KiB.
    Start,
    Whole,
}

impl Keep {
    fn bytes(self) -> usize {
        match self {
            Self::Start => 64 << 10,
            Self::Whole => usize::MAX,
        }
    }

    pub fn of(self, output: &[u8]) -> &[u8] {
        &output[..output.len().min(self.bytes())]
    }
}

pub struct Run<'a> {
    pub program: &'a Runnable,
    pub args: &'a [&'a str],
    pub input: &'a Clean<'a>,
    pub limits: Limits,
    pub keep: Keep,
    pub input_file: Option<&'a FileName>,
    pub output_file: Option<&'a FileName>,
}

impl Run<'_> {
    /// How it ended, and if that was well, what `compare` made of its output.
    pub fn execute<T>(
        &self,
        runner: &Runner,
        compare: impl FnOnce(&mut dyn Read) -> io::Result<T>,
    ) -> Result<(Judgement, Option<T>)> {
        let folder = runner.empty_folder(ScratchFolder::Solution)?;
        let mut job = self.program.job(&folder, self.limits.bounds());
        job.command.extend(self.args.iter().map(Into::into));
        let stdin = match self.input_file {
            None => self.input.as_stdin(&mut job)?,
            Some(name) => {
                self.input.copy_to(&folder.join(name.as_str()))?;
                Clean::EMPTY.as_stdin(&mut job)?
            }
        };
        let record = |source: &mut dyn Read| self.record(source, compare);
        let (usage, recorded) = match self.output_file {
            None => runner.run(job, stdin, |stdout| record(stdout).map(Some))?,
            Some(name) => {
                let (mut usage, ()) = runner.run(job, stdin, |_| Ok(()))?;
                let path = folder.join(name.as_str());
                if self.is_too_long(&path) {
                    usage.stop = Some(StopReason::Output);
                }
                let recorded = open_written(&path).map(|mut file| record(&mut file));
                (usage, recorded.transpose().or_cannot("read", &path)?)
            }
        };
        let mut ended = ending::judge(self.program, &self.limits, usage);
        let (output, judged) = recorded.unzip();
        if let (Some(name), None, Verdict::Accepted) = (self.output_file, &output, ended.verdict) {
            let reason = format!("did not write the file {}", name.as_str());
            ended = ended.with_ruling(Judgement::failed(Verdict::WrongAnswer, reason));
        }
        ended.output = output.unwrap_or_default();
        let judged = judged.filter(|_| ended.verdict.is_accepted());
        Ok((ended, judged))
    }

    fn is_too_long(&self, path: &Path) -> bool {
        path.symlink_metadata()
            .is_ok_and(|it| it.len() > self.limits.output.0)
    }

    /// Keeps a copy of the start of the output, or of all of it, while `compare` reads it.
    fn record<T>(
        &self,
        source: &mut dyn Read,
        compare: impl FnOnce(&mut dyn Read) -> io::Result<T>,
    ) -> io::Result<(Vec<u8>, T)> {
        let mut tee = Tee {
            source,
            kept: Vec::new(),
            room: self.keep.bytes(),
        };
        let judged = compare(&mut tee)?;
        tee.source
            .take(tee.room as u64)
            .read_to_end(&mut tee.kept)?;
        Ok((tee.kept, judged))
    }
}

struct Tee<'a> {
    source: &'a mut dyn Read,
    kept: Vec<u8>,
    room: usize,
}

impl Read for Tee<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        let kept = count.min(self.room);
        self.kept.extend(&buffer[..kept]);
        self.room -= kept;
        Ok(count)
    }
}
