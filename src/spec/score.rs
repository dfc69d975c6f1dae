//! Turns what a program earned on each test into its score.

use serde::Serialize;

use super::{Scoring, Spec, Subtask};
use crate::diagnostic::{Diagnostic, Result};
use crate::judge::{Credit, Data, Points};

/// What a problem without subtasks is worth.
const USUAL_POINTS: f64 = 100.0;

/// Which tests belong to which subtask. Tests are known by the order in which they were added.
pub struct Scoresheet<'a> {
    subtasks: &'a [Subtask],
    /// For each subtask, in ascending order.
    members: Vec<Vec<usize>>,
    tests: usize,
}

#[derive(Clone, Debug)]
pub struct Score {
    pub total: Points,
    pub out_of: Points,
    pub subtasks: Vec<SubtaskScore>,
}

#[derive(Clone, Debug, Serialize)]
pub struct SubtaskScore {
    pub name: String,
    pub points: Points,
    pub score: Points,
    /// Whether each of its tests earned all of its points, and so did those that it needs.
    #[serde(skip)]
    pub is_passed: bool,
}

impl<'a> Scoresheet<'a> {
    pub fn new(spec: &'a Spec) -> Self {
        Self {
            subtasks: &spec.subtasks,
            members: vec![Vec::new(); spec.subtasks.len()],
            tests: 0,
        }
    }

    /// For tests by their names and inputs. A file is read only if some subtask narrows the format.
    pub fn of<'t>(
        spec: &'a Spec,
        tests: impl IntoIterator<Item = (&'t str, Data<'t>)>,
    ) -> Result<Self> {
        let mut sheet = Self::new(spec);
        let needs_inputs = spec.subtasks.iter().any(|it| it.format().is_some());
        for (name, input) in tests {
            match input {
                Data::Bytes(input) => sheet.add(name, input),
                Data::File(path) if needs_inputs => {
                    sheet.add(name, &crate::files::read_data(path)?)
                }
                Data::File(_) => sheet.add(name, b""),
            };
        }
        Ok(sheet)
    }

    /// Gives the test's number.
    pub fn add(&mut self, name: &str, input: &[u8]) -> usize {
        for (subtask, members) in self.subtasks.iter().zip(&mut self.members) {
            members.extend(subtask.holds(name, input).then_some(self.tests));
        }
        self.tests += 1;
        self.tests - 1
    }

    pub fn members(&self, subtask: usize) -> &[usize] {
        &self.members[subtask]
    }

    /// The positions of the subtasks that a test belongs to.
    pub fn subtasks_of(&self, test: usize) -> impl Iterator<Item = usize> {
        (0..self.subtasks.len()).filter(move |&at| self.members[at].binary_search(&test).is_ok())
    }

    /// Nobody can be scored on a subtask that has no test.
    pub fn require_tests(&self) -> Result<()> {
        match self.subtasks.iter().zip(&self.members).find(|(_, it)| it.is_empty()) {
            Some((empty, _)) => Err(Diagnostic::error(format!("no golden case belongs to the subtask {}", empty.name))
                .at(empty.place.clone())
                .hint("`ojgen bless` makes cases for `set` and `require`; `tests` must match some case's name")),
            None => Ok(()),
        }
    }

    /// Whether a test can still change the score, after the `earlier` ones.
    pub fn can_count(&self, test: usize, earlier: &[Credit]) -> bool {
        let is_lost = |at: usize| {
            let earned = self.members[at].iter().filter_map(|&it| earlier.get(it));
            self.subtasks[at].scoring == Scoring::Min
                && earned.into_iter().any(|it| *it == Credit::NONE)
        };
        let is_open =
            |at: usize| !is_lost(at) && !self.subtasks[at].needs.iter().any(|&it| is_lost(it));
        self.subtasks_of(test).any(is_open)
    }

    /// The most that a test is worth in any subtask, if it belongs to one.
    pub fn worth(&self, test: usize) -> Option<f64> {
        let worths = self.subtasks_of(test).map(|at| self.worth_of_test(at));
        worths.reduce(f64::max)
    }

    /// `earned` has a credit for each test. Without subtasks, the worst test decides on 100 points.
    pub fn score(&self, earned: &[Credit]) -> Score {
        let shares = |at: usize| {
            self.members[at]
                .iter()
                .map(move |&test| earned[test].share_of(self.worth_of_test(at)))
        };
        let is_full =
            |at: usize| !self.members[at].is_empty() && shares(at).all(|share| share >= 1.0);
        let (mut subtasks, mut total, mut out_of) = (Vec::new(), 0.0, 0.0);
        for (at, subtask) in self.subtasks.iter().enumerate() {
            let is_open = subtask.needs.iter().all(|&it| is_full(it));
            let share = match subtask.scoring {
                Scoring::Min => shares(at).reduce(f64::min),
                Scoring::Sum => shares(at).reduce(|a, b| a + b),
            };
            let score = share.filter(|_| is_open).unwrap_or(0.0) * self.worth_of_test(at);
            (total, out_of) = (total + score, out_of + subtask.points);
            subtasks.push(SubtaskScore {
                name: subtask.name.clone(),
                points: Points::of(subtask.points),
                score: Points::of(score),
                is_passed: is_open && is_full(at),
            });
        }
        if self.subtasks.is_empty() {
            let worst = earned.iter().map(|it| it.share()).reduce(f64::min);
            (total, out_of) = (worst.unwrap_or(0.0) * USUAL_POINTS, USUAL_POINTS);
        }
        Score {
            total: Points::of(total),
            out_of: Points::of(out_of),
            subtasks,
        }
    }

    fn worth_of_test(&self, subtask: usize) -> f64 {
        match self.subtasks[subtask].scoring {
            Scoring::Min => self.subtasks[subtask].points,
            Scoring::Sum => {
                self.subtasks[subtask].points / self.members[subtask].len().max(1) as f64
            }
        }
    }
}
