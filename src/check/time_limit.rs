//! The time limit of a problem that takes it from its accepted programs, as Kattis does.

use std::fs;
use std::time::Duration;

use rayon::prelude::*;

use super::submission::Submission;
use super::{ArchiveChecker, Options, ProblemReport, programs};
use crate::archive::golden::{Content, Digest};
use crate::archive::{Expectation, Problem};
use crate::diagnostic::Result;
use crate::files::write_atomically;
use crate::judge::{Keep, Limits, Time};
use crate::oracle::{Tools, golden_test};
use crate::toolchain::state_of;

/// What an accepted program may take while the limit is not known.
pub const UNTIL_MEASURED: Time = Time::seconds(60);

/// The stated limit, or the one that `time_multiplier` gives.
pub fn time_limit_of(problem: &Problem, tools: Tools) -> Result<Time> {
    match problem.spec.limits.time_multiplier {
        None => Ok(problem.spec.limits.time),
        Some(_) => ArchiveChecker::new(&problem.entry.archive, tools, Options::default())?
            .time_limit(problem),
    }
}

impl ArchiveChecker<'_> {
    /// It is measured once and remembered, so that all commands judge by the same limit.
    pub(super) fn time_limit(&self, problem: &Problem) -> Result<Time> {
        let (stated, toolchain) = (problem.spec.limits, self.tools.toolchain);
        let Some(multiplier) = stated.time_multiplier else {
            return Ok(stated.time);
        };
        let is_accepted = |it| it == Expectation::Accepted;
        let report = &mut ProblemReport::new(&problem.entry.id);
        let mut accepted = programs::build(self, problem, is_accepted, report)?;
        // Kattis times Python with PyPy. CPython's times would let slow programs pass.
        if !accepted.iter().all(|it| it.program.is_python()) {
            accepted.retain(|it| !it.program.is_python());
        }

        let mut files = vec![problem.entry.spec_path.clone()];
        files.extend(accepted.iter().flat_map(|it| it.program.sources.clone()));
        let mut recipes = Vec::new();
        for case in problem.golden_cases()? {
            match case.content {
                Content::Files { input, .. } => files.push(input),
                Content::Recipe(_) => recipes.push((case.name, case.record.map(|it| it.input))),
            }
        }
        let states = Vec::from_iter(files.iter().map(|path| state_of(path)));
        let key = (
            self.tools.version(),
            toolchain.fingerprint(),
            states,
            recipes,
        );
        let name = format!("limit-{}", Digest::of(format!("{key:?}").as_bytes()));
        let record = toolchain.records_folder().join(name);
        let kept = fs::read_to_string(&record)
            .ok()
            .and_then(|it| it.parse().ok());
        if let Some(limit) = kept.filter(|_| !self.options.force) {
            return Ok(limit);
        }

        let Some(slowest) = self.slowest_pass(problem, accepted)? else {
            return Ok(stated.time);
        };
        let seconds = (slowest.as_secs_f64() * multiplier).round() as u64;
        let limit = Time::seconds(seconds.clamp(1, UNTIL_MEASURED.0.as_secs()));
        // A cache that cannot be written only costs time.
        let _ = write_atomically(&record, limit.to_string());
        Ok(limit)
    }

    fn slowest_pass(
        &self,
        problem: &Problem,
        mut programs: Vec<Submission>,
    ) -> Result<Option<Duration>> {
        let judge = self.tools.judge_of(problem)?.with_limits(Limits {
            time: UNTIL_MEASURED,
            ..problem.spec.limits
        });
        let mut slowest = None;
        for case in problem.golden_cases()? {
            let test = golden_test(problem, self.tools, &case)?;
            let (input, expected) = (test.input.data(), test.expected.data());
            let runs = (programs.par_iter())
                .map(|it| judge.judge(&it.program, input, expected, Keep::Start))
                .collect::<Result<Vec<_>>>()?;
            let passes = runs.iter().filter(|run| run.verdict.is_accepted());
            slowest = slowest.max(passes.map(|run| run.cpu).max());
            // One that fails is for `check` to report, and may hang on every case.
            let mut passed = runs.iter().map(|run| run.verdict.is_accepted());
            programs.retain(|_| passed.next() == Some(true));
        }
        Ok(slowest)
    }
}
