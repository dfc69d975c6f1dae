//! Holds each problem's programs to its golden files and its reference, and writes golden files.

pub mod audit;
pub mod bless;
mod context;
mod counterexamples;
mod examination;
mod golden;
mod matrix;
mod mutation;
mod named;
mod outcome;
mod programs;
mod record;
mod shard;
mod submission;
mod subtasks;
mod time_limit;

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

pub use matrix::{Matrix, MatrixRow, MatrixRun};
pub use outcome::{Failure, LeftOut, MutationReport, ProblemReport, ProgramReport, State};
pub use shard::{Shard, Share};
pub use time_limit::time_limit_of;

use self::record::PassRecord;
use crate::archive::{Archive, Entry};
use crate::diagnostic::{Diagnostic, Result};
use crate::emit::Templates;
use crate::files::shown;
use crate::oracle::Tools;

/// The seed of every input that `check` and `bless` generate.
const SEED: u64 = 1;

#[derive(Clone, Copy, Default)]
pub struct Options {
    /// Check again what has not changed since it passed.
    pub force: bool,
    pub mutate: bool,
    /// How long to look for inputs that tell mutants apart, in place of the fixed search.
    pub mutation_time: Option<Duration>,
}

pub enum Event<'a> {
    Started(&'a Entry),
    Finished(&'a Entry),
}

pub struct ArchiveChecker<'a> {
    tools: Tools<'a>,
    templates: Templates,
    options: Options,
    /// A digest of all that the problems share and their results depend on.
    setting: blake3::Hash,
}

impl<'a> ArchiveChecker<'a> {
    pub fn new(archive: &Archive, tools: Tools<'a>, options: Options) -> Result<Self> {
        let templates = Templates::load(&archive.root)?;
        let setting = record::setting(tools, &templates, options);
        Ok(Self {
            tools,
            templates,
            options,
            setting,
        })
    }

    /// One report for each entry, in order. One problem's trouble never stops the others.
    pub fn check_all(
        &self,
        entries: &[Entry],
        progress: impl Fn(Event) + Sync,
    ) -> Vec<ProblemReport> {
        each_problem(entries, progress, |entry| self.check(entry))
    }

    fn check(&self, entry: &Entry) -> ProblemReport {
        let record = PassRecord::of(entry, self.setting, self.tools.toolchain);
        if let Some(passed) = record
            .as_ref()
            .filter(|_| !self.options.force)
            .and_then(PassRecord::recall)
        {
            return passed;
        }
        let mut report = ProblemReport::new(&entry.id);
        let programs = entry
            .load()
            .and_then(|problem| examination::examine(self, &problem, &mut report));
        let programs = programs.unwrap_or_else(|error| {
            report.break_off(error);
            Vec::new()
        });
        if let Some(record) = record {
            record.keep(&report, &programs);
        }
        report
    }
}

/// A warning for each file or folder that belongs to no problem. For a part of the archive, only
/// for golden files that may be those of a problem among `entries` before it was renamed.
pub fn strays(archive: &Archive, entries: &[Entry], is_whole: bool) -> Result<Vec<Diagnostic>> {
    let lacks_golden = entries.iter().any(|entry| !entry.golden_folder().exists());
    let mut strays = archive.strays()?;
    strays.retain(|path| {
        is_whole || lacks_golden && path.is_dir() && path.starts_with(archive.root.join("golden"))
    });
    let warn = |path: &std::path::PathBuf| {
        Diagnostic::warning(format!("{} belongs to no problem", shown(path))).hint(
            "a problem is problems/ID/problem.toml with golden/ID/; rename this, or remove it",
        )
    };
    Ok(strays.iter().map(warn).collect())
}

/// Works through problems in parallel, with no more of them open at once than there are workers.
pub fn each_problem<T: Send>(
    entries: &[Entry],
    progress: impl Fn(Event) + Sync,
    work: impl Fn(&Entry) -> T + Sync,
) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let results = Mutex::new(Vec::with_capacity(entries.len()));
    rayon::broadcast(|_| {
        loop {
            let index = next.fetch_add(1, Relaxed);
            let Some(entry) = entries.get(index) else {
                break;
            };
            progress(Event::Started(entry));
            let result = work(entry);
            progress(Event::Finished(entry));
            results
                .lock()
                .unwrap_or_else(|poisoned| poisoned.into_inner())
                .push((index, result));
        }
    });
    let mut results = results
        .into_inner()
        .unwrap_or_else(|poisoned| poisoned.into_inner());
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
