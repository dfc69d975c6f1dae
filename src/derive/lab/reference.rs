//! Runs the reference, and keeps all that it has said.

use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::derive::subject::{CASE_BYTES, Subject};
use crate::diagnostic::{Diagnostic, Result};
use crate::input::Case;
use crate::interp::{Budget, Condition, Machine, Stop};

/// What asking costs apart from the reference's own steps, for a case and for a byte of it.
const STEPS_PER_CASE: u64 = 600;
const STEPS_PER_BYTE: u64 = 30;

pub struct Sample {
    pub case: Case,
    pub size: i64,
    /// Its place among [`ReferenceRuns::outputs`].
    pub output: usize,
}

/// A condition, and which way it went.
pub type BranchTaken = (Condition, bool);

/// Steps to spend on a task, and the most for one case of it.
#[derive(Clone, Copy)]
pub struct StepLimits {
    pub left: u64,
    pub each: u64,
}

enum CachedRun {
    Answered(usize),
    GaveUp { steps: u64 },
}

pub struct ReferenceRuns<'a> {
    pub subject: &'a Subject,
    pub samples: Vec<Sample>,
    pub outputs: IndexSet<String, FxBuildHasher>,
    /// The turns taken on cases that were answered, each with the least size of such a case.
    pub tested_turns: FxHashMap<BranchTaken, i64>,
    /// The turns taken on cases that were given up.
    pub untested_turns: FxHashSet<BranchTaken>,
    /// The first error of the reference's own, which ends all work.
    pub failure: Option<Diagnostic>,
    pub deadline: Instant,
    /// How many of the smallest cases are answered, with none left out.
    pub in_order: usize,
    known: FxHashMap<Vec<u8>, CachedRun>,
    /// The lock is only there so that threads can read the rest.
    machine: Mutex<Machine>,
}

impl StepLimits {
    /// `steps`, of which one case may take this share.
    pub fn new(steps: u64, shares: u64) -> Self {
        Self {
            left: steps,
            each: steps / shares,
        }
    }

    pub fn is_spent(&self) -> bool {
        self.left == 0
    }

    pub fn budget(&self) -> Budget {
        Budget {
            steps: self.each.min(self.left),
            bytes: CASE_BYTES,
        }
    }

    pub fn spend(&mut self, steps: u64) {
        self.left = self.left.saturating_sub(steps);
    }
}

impl<'a> ReferenceRuns<'a> {
    pub fn new(subject: &'a Subject, deadline: Instant) -> Result<Self> {
        Ok(Self {
            subject,
            samples: Vec::new(),
            outputs: IndexSet::default(),
            tested_turns: FxHashMap::default(),
            untested_turns: FxHashSet::default(),
            failure: None,
            deadline,
            in_order: 0,
            known: FxHashMap::default(),
            machine: subject.machine()?.into(),
        })
    }

    /// Fails if the reference has failed, or has printed nothing for any case.
    pub fn check(&mut self) -> Result<()> {
        let is_silent = self.outputs.iter().all(|output| output.trim().is_empty());
        match self.failure.take() {
            Some(failure) => Err(failure),
            None if is_silent && !self.samples.is_empty() => Err(Diagnostic::error(
                "the reference prints nothing for any case that was tried",
            )
            .hint("the `code` or `file` under `[reference]` must print each case's answer")),
            None => Ok(()),
        }
    }

    pub fn may_go_on(&self) -> bool {
        self.failure.is_none() && Instant::now() < self.deadline
    }

    /// The place of the case's output among `outputs`, unless the reference gives up.
    pub fn ask(&mut self, case: &Case, allowance: &mut StepLimits) -> Option<usize> {
        let key = self.key(case);
        let budget = allowance.budget();
        match self.known.get(&key) {
            Some(CachedRun::Answered(output)) => return Some(*output),
            Some(CachedRun::GaveUp { steps }) if *steps >= budget.steps => return None,
            _ if !self.may_go_on() => allowance.left = 0,
            _ => {}
        }
        if allowance.is_spent() {
            return None;
        }
        let machine = self
            .machine
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner);
        let result = self.subject.run(machine, case, budget);
        allowance.spend(machine.steps_used() + STEPS_PER_CASE + STEPS_PER_BYTE * key.len() as u64);
        let size = self.subject.size(case);
        for branch in machine.take_branches() {
            let ways = [
                branch.went_true.then_some(true),
                branch.went_false.then_some(false),
            ];
            for turn in ways
                .into_iter()
                .flatten()
                .map(|way| (branch.condition, way))
            {
                if result.is_ok() {
                    self.note_tested(turn, size);
                } else {
                    self.untested_turns.insert(turn);
                }
            }
        }
        match result {
            Ok(output) => return Some(self.record(case.clone(), output)),
            // A plain reference may overflow on inputs that it was never meant to reach.
            Err(Stop::Error(error))
                if self.samples.is_empty() || !error.message().contains("overflow") =>
            {
                self.failure = Some(error.note(format!(
                    "the reference was given {}",
                    self.subject.describe(case)
                )));
            }
            Err(_) => {}
        }
        self.known.insert(
            key,
            CachedRun::GaveUp {
                steps: budget.steps,
            },
        );
        None
    }

    fn note_tested(&mut self, turn: BranchTaken, size: i64) {
        let least = self.tested_turns.entry(turn).or_insert(size);
        *least = size.min(*least);
    }

    /// Keeps an answer, however it was come by.
    pub fn record(&mut self, case: Case, output: String) -> usize {
        let output = self.outputs.insert_full(output).0;
        if !matches!(
            self.known
                .insert(self.key(&case), CachedRun::Answered(output)),
            Some(CachedRun::Answered(_))
        ) {
            self.samples.push(Sample {
                size: self.subject.size(&case),
                case,
                output,
            });
        }
        output
    }

    /// Takes over what another has learnt.
    pub fn absorb(&mut self, other: Self) {
        for sample in other.samples {
            self.record(sample.case, other.outputs[sample.output].clone());
        }
        for (turn, size) in other.tested_turns {
            self.note_tested(turn, size);
        }
        self.untested_turns.extend(other.untested_turns);
        self.failure = self.failure.take().or(other.failure);
    }

    /// The cases that are answered with none left out, the smallest first.
    pub fn cases_in_order(&self) -> impl Iterator<Item = Case> + use<> {
        self.subject.format.tiny_cases().take(self.in_order)
    }

    /// The size of the largest case that was answered.
    pub fn reach(&self) -> i64 {
        self.samples
            .iter()
            .map(|sample| sample.size)
            .max()
            .unwrap_or(0)
    }

    fn key(&self, case: &Case) -> Vec<u8> {
        let mut key = Vec::new();
        self.subject.format.write_case(case, &mut key);
        key
    }
}
