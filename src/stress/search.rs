//! The stress loop: every worker takes the next input, has it answered, and judges the program.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::alarms::{
    SlowFile, affordable, same_input_warning, slow_from_many_cases, slow_on_guessed_count,
};
use super::evidence::Evidence;
use super::shrink::shrink_run;
use super::supply::InputSupply;
use super::tally::{SizeMeasure, Tally};
use crate::archive::golden::AnsweredBy;
use crate::diagnostic::{Diagnostic, Result};
use crate::judge::Verdict;
use crate::oracle::{Effort, Oracle, Rejection, Reply, Session, judge_run};
use crate::process::on_own_core;
use crate::toolchain::Runnable;

const SHRINK_TIME: Duration = Duration::from_secs(6);
/// Where inputs cannot be shrunk, the search goes on this long for a smaller failure.
const SECOND_LOOK: Duration = Duration::from_secs(2);
/// A generator whose input changes less than once in so many runs is seeded by the clock.
const MONOTONY: u64 = 10;
/// Among the first inputs, some show whether a checker needs an answer.
const VETTED_INPUTS: u64 = 40;
const VETTING_STRIDE: u64 = 8;

/// When to stop if nothing fails: at whichever comes first.
#[derive(Clone, Copy)]
pub struct SearchLimit {
    pub runs: Option<u64>,
    pub time: Option<Duration>,
}

pub enum Progress<'a> {
    Searching(&'a Tally),
    Shrinking(&'a Rejection),
}

pub struct Search<'a> {
    pub program: &'a Runnable,
    pub oracle: &'a Oracle<'a>,
    pub supply: &'a InputSupply<'a>,
    pub stop: SearchLimit,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

#[derive(Default)]
pub struct SearchResult {
    pub tally: Tally,
    /// How long the search took, without shrinking.
    pub elapsed: Duration,
    pub counterexample: Option<Rejection>,
    /// The size in bytes of the first input that failed.
    pub shrunk_from: usize,
    /// The call of the generator that printed that input.
    pub made_by: Option<String>,
    pub warnings: Vec<Diagnostic>,
}

/// What the workers share.
#[derive(Default)]
struct SharedProgress {
    tally: Tally,
    /// By the input's number, so that the outcome does not depend on which worker was quicker.
    failures: BTreeMap<u64, Result<Rejection>>,
    smallest_failure: Option<Rejection>,
    slow_files: Vec<SlowFile>,
}

struct SearchRun<'a> {
    search: &'a Search<'a>,
    size_measure: SizeMeasure,
    next: AtomicU64,
    shared: Mutex<SharedProgress>,
    evidence: Mutex<Evidence>,
}

impl Search<'_> {
    pub fn run(&self) -> Result<SearchResult> {
        let round = SearchRun {
            search: self,
            size_measure: SizeMeasure::new(self.supply.validator().format()),
            next: AtomicU64::new(0),
            evidence: Mutex::new(Evidence::new(self)),
            shared: Mutex::default(),
        };
        let mut found = SearchResult::default();
        while found.counterexample.is_none() {
            let start = Instant::now();
            let is_late = |time| found.elapsed + start.elapsed() >= time;
            round.work_until(|shared| {
                !shared.failures.is_empty()
                    || self.stop.time.is_some_and(is_late) && shared.tally.runs > 0
            });
            found.elapsed += start.elapsed();
            let Some((number, first)) = round.shared().failures.pop_first() else {
                break;
            };
            let first = first?;
            found.shrunk_from = first.question.text.len();
            found.made_by = self
                .supply
                .generator_call(number)
                .filter(|_| first.question.trace.is_none());
            (self.progress)(Progress::Shrinking(&first));
            found.counterexample = round.confirmed(first)?;
        }
        let shared = std::mem::take(&mut *round.shared());
        let evidence = round
            .evidence
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        if found.counterexample.is_none() {
            evidence
                .vet(self, &shared.tally)
                .map_err(|error| match self.oracle.distrust() {
                    Some(distrust) => error.note(distrust.message()),
                    None => error,
                })?;
        }
        Ok(SearchResult {
            warnings: self.warnings(&shared, evidence),
            tally: shared.tally,
            ..found
        })
    }

    fn warnings(&self, shared: &SharedProgress, evidence: Evidence) -> Vec<Diagnostic> {
        let repeats = shared.tally.runs.saturating_sub(1);
        let monotony = (self.supply.generator())
            .filter(|_| evidence.input_changes * MONOTONY < repeats)
            .map(|generator| same_input_warning(generator, "nearly every time"));
        let slow =
            (!shared.slow_files.is_empty()).then(|| slow_on_guessed_count(&self.program.name));
        let all = [
            monotony,
            slow,
            self.supply.warning(),
            self.oracle.distrust(),
            evidence.probes.warning,
            (!self.oracle.knows_answers()).then(|| {
                Diagnostic::warning("no output was judged: only RE, TLE and MLE could be found")
            }),
        ];
        all.into_iter().flatten().collect()
    }
}

impl SearchRun<'_> {
    /// The failure at its smallest, unless it turns out to be a false alarm.
    fn confirmed(&self, first: Rejection) -> Result<Option<Rejection>> {
        let Search {
            program,
            oracle,
            supply,
            ..
        } = self.search;
        let (judge, validator) = (oracle.judge(), supply.validator());
        let is_believed = |run: &Rejection| oracle.believes(&run.question, run.expected.as_ref());
        let is_wrong_answer = first.verdict() == Verdict::WrongAnswer;
        if is_wrong_answer && !is_believed(&first)? {
            self.shared().tally.set_aside(&first.question);
            return Ok(None);
        }
        if let Some(slow) = slow_from_many_cases(&first, program, judge, validator)? {
            self.shared().slow_files.push(slow);
            return Ok(None);
        }
        let small = if validator.format().is_some() || first.question.trace.is_some() {
            let mut session = oracle.session();
            if is_wrong_answer {
                // A session is patient with the reference until it has seen it answer.
                session.answer(&first.question, Effort::Thorough)?;
            }
            shrink_run(
                first.clone(),
                program,
                judge,
                &mut session,
                validator,
                SHRINK_TIME,
            )
        } else {
            self.smallest_failure(first.clone())
        };
        let is_confirmed = |run: &Rejection| oracle.confirms(&run.question, run.expected.as_ref());
        if is_believed(&small).unwrap_or(false) && is_confirmed(&small)? {
            return Ok(Some(small));
        } else if !is_wrong_answer {
            return Ok(Some(Rejection {
                expected: None,
                ..small
            }));
        } else if is_confirmed(&first)? {
            return Ok(Some(first));
        }
        Err(Diagnostic::error(format!("{} differs from the reference's translation on an input that python3 cannot answer", program.name))
            .note(small.question.quoted())
            .hint("make the reference cope with it, as by `sys.setrecursionlimit`; or add `--cpython`, which compares only what python3 answers"))
    }

    fn shared(&self) -> MutexGuard<'_, SharedProgress> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work_until(&self, is_over: impl Fn(&SharedProgress) -> bool + Sync) {
        let work = || {
            let mut session = self.search.oracle.session();
            while !is_over(&self.shared()) {
                let number = self.next.fetch_add(1, Relaxed);
                if self.search.stop.runs.is_some_and(|runs| number >= runs) {
                    break;
                }
                if let Some(failure) = self.try_input(number, &mut session).transpose() {
                    self.shared().note_failure(number, failure);
                }
            }
        };
        rayon::broadcast(|worker| on_own_core(worker.index(), worker.num_threads(), work));
    }

    fn smallest_failure(&self, first: Rejection) -> Rejection {
        self.shared().smallest_failure = Some(first.clone());
        let start = Instant::now();
        self.work_until(|_| start.elapsed() >= SECOND_LOOK);
        self.shared().smallest_failure.take().unwrap_or(first)
    }

    fn try_input(&self, number: u64, session: &mut Session) -> Result<Option<Rejection>> {
        let Search {
            program,
            oracle,
            supply,
            progress,
            ..
        } = self.search;
        let question = supply.question(number)?;
        let slow_files = self.shared().slow_files.clone();
        let question = affordable(question, supply.validator().format(), &slow_files);
        let expected = match session.answer(&question, Effort::Thrifty)? {
            Reply::Answered(answer) => Some(answer),
            Reply::OutOfReach => None,
            Reply::Faulty(fault) if fault.verdict() == Verdict::TimeLimit => None,
            Reply::Faulty(fault) => return Err(fault.blaming_the_solution()),
        };
        let judgement = judge_run(oracle.judge(), program, &question, expected.as_ref());
        let judgement = judgement.map_err(|error| match oracle.lone_jury() {
            Some(AnsweredBy::Checker) => error.note("with no reference, its answer file is empty"),
            _ => error,
        })?;
        if number.is_multiple_of(VETTING_STRIDE) && number < VETTED_INPUTS
            || !judgement.verdict.is_accepted()
        {
            oracle.vet_lone_checker(&question, &judgement)?;
        }
        let mut evidence = self.evidence.lock().unwrap_or_else(PoisonError::into_inner);
        evidence.add(self.search, number, &question, expected.as_ref())?;
        drop(evidence);
        let mut shared = self.shared();
        shared
            .tally
            .add(&question, expected.as_ref(), &self.size_measure);

        progress(Progress::Searching(&shared.tally));
        Ok((!judgement.verdict.is_accepted())
            .then(|| Rejection::new(&question, expected.as_ref(), judgement)))
    }
}

impl SharedProgress {
    fn note_failure(&mut self, number: u64, failure: Result<Rejection>) {
        if let (Some(smallest), Ok(failure)) = (&mut self.smallest_failure, &failure) {
            if failure.verdict() == smallest.verdict()
                && failure.question.text.len() < smallest.question.text.len()
            {
                *smallest = failure.clone();
            }
        } else {
            self.failures.insert(number, failure);
        }
    }
}
