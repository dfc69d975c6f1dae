//! Every program of a problem on every golden case, and the time limit that would tell them apart.

use std::time::Duration;

use rayon::prelude::*;

use super::{ArchiveChecker, ProblemReport, programs};
use crate::archive::{Expectation, Problem};
use crate::diagnostic::{Diagnostic, Result};
use crate::judge::{Credit, Judgement, Keep, Limits, Time, Verdict};
use crate::oracle::{Test, golden_tests};
use crate::spec::{Score, Scoresheet};

/// A program may run this many times the limit, to show how slow it is.
const PATIENCE: u32 = 3;

pub struct Matrix {
    pub tests: Vec<String>,
    pub rows: Vec<MatrixRow>,
    /// A run is stopped after this long.
    pub cut_off: Duration,
    /// The slowest run that has to pass, and the quickest that has to fail by time.
    pub slowest_accepted: Option<Duration>,
    pub quickest_slow: Option<Duration>,
    /// The programs that could not be built.
    pub report: ProblemReport,
}

pub struct MatrixRow {
    pub name: String,
    pub expectation: Expectation,
    /// One for each test.
    pub runs: Vec<MatrixRun>,
    pub score: Option<Score>,
}

pub struct MatrixRun {
    pub verdict: Verdict,
    pub cpu: Duration,
    earned: Credit,
}

impl ArchiveChecker<'_> {
    /// `progress` gets the number of runs that there are, after each of them.
    pub fn matrix(&self, problem: &Problem, progress: impl Fn(usize) + Sync) -> Result<Matrix> {
        let id = &problem.entry.id;
        let limits = Limits {
            time: self.time_limit(problem)?,
            ..problem.spec.limits
        };
        let mut report = ProblemReport::new(id);
        let programs = programs::build(self, problem, |_| true, &mut report)?;
        let tests = golden_tests(problem, self.tools)?;
        if tests.is_empty() || programs.is_empty() && report.ok {
            return Err(
                Diagnostic::error(format!("{id} needs both golden cases and programs")).hint(
                    format!("put programs into its solutions/, and run `ojgen bless {id}`"),
                ),
            );
        }
        let sheet = Scoresheet::of(
            &problem.spec,
            tests.iter().map(|it| (it.name.as_str(), it.input.data())),
        )?;
        let cut_off = limits.time.0 * PATIENCE;
        let judge = (self.tools.judge_of(problem)?).with_limits(Limits {
            time: Time(cut_off),
            ..limits
        });
        let mut rows = Vec::new();
        for program in &programs {
            let run = |test: &Test| {
                let mut run: Judgement = judge.judge(
                    &program.program,
                    test.input.data(),
                    test.expected.data(),
                    Keep::Start,
                )?;
                if run.cpu > limits.time.0 {
                    (run.verdict, run.credit) = (Verdict::TimeLimit, None);
                }
                progress(programs.len() * tests.len());
                Ok(MatrixRun {
                    verdict: run.verdict,
                    cpu: run.cpu,
                    earned: run.earned(),
                })
            };
            let runs: Vec<MatrixRun> = tests
                .par_iter()
                .with_max_len(1)
                .map(run)
                .collect::<Result<_>>()?;
            let earned = Vec::from_iter(runs.iter().map(|run| run.earned));
            rows.push(MatrixRow {
                name: program.name.clone(),
                expectation: program.expectation,
                score: (!problem.spec.subtasks.is_empty()).then(|| sheet.score(&earned)),
                runs,
            });
        }
        let (accepted, slow): (Vec<_>, Vec<_>) = rows
            .iter()
            .flat_map(|row| row.bounds(&sheet))
            .partition(|it| it.0);
        Ok(Matrix {
            tests: tests.into_iter().map(|test| test.name).collect(),
            slowest_accepted: accepted.iter().map(|it| it.1).max(),
            quickest_slow: slow.iter().map(|it| it.1).min(),
            rows,
            cut_off,
            report,
        })
    }
}

impl Matrix {
    /// As many times above the accepted programs as below the slow ones, in tenths of a second
    /// where that fits.
    pub fn separating_limit(&self) -> Option<Time> {
        let (low, high) = (
            self.slowest_accepted?.as_millis().max(1),
            self.quickest_slow?.as_millis(),
        );
        let middle = (low * high).isqrt();
        let rounded = [middle.div_ceil(100) * 100, middle]
            .into_iter()
            .find(|it| low < *it && *it < high)?;
        Some(Time(Duration::from_millis(rounded as u64)))
    }
}

impl MatrixRow {
    /// Times that a limit has to be above (`true`) or below.
    fn bounds(&self, sheet: &Scoresheet) -> Vec<(bool, Duration)> {
        let slowest = self
            .runs
            .iter()
            .map(|run| run.cpu)
            .max()
            .unwrap_or_default();
        let subtasks = self.score.iter().flat_map(|score| &score.subtasks);
        let of_subtask = |(at, subtask): (usize, &crate::spec::SubtaskScore)| {
            let runs = || sheet.members(at).iter().map(|&test| &self.runs[test]);
            let failures = || runs().map(|run| run.verdict).filter(|it| !it.is_accepted());
            let is_only_slow =
                failures().next().is_some() && failures().all(|it| it == Verdict::TimeLimit);
            let slowest = runs().map(|run| run.cpu).max()?;
            (subtask.is_passed || is_only_slow).then_some((subtask.is_passed, slowest))
        };
        match self.expectation {
            Expectation::Accepted => vec![(true, slowest)],
            Expectation::FailsWith(Verdict::TimeLimit) => vec![(false, slowest)],
            Expectation::Score(_) => subtasks.enumerate().filter_map(of_subtask).collect(),
            _ => Vec::new(),
        }
    }
}
