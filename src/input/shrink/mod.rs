//! Makes a failing input as small as it can: fewer cases, then shorter lists, then simpler values.

mod remove;
mod values;

use std::ops::Range;
use std::time::Instant;

use rustc_hash::FxHashSet;

pub use remove::axes;

use super::model::Kind;
use super::tree::at_depth;
use super::{Case, Format, Input};
use crate::lang::Value;

/// How many places are tried for each kind of change: few while that helps, then more.
const EFFORTS: [usize; 3] = [4, 32, 512];

/// What a shrunk input must have less of: values and characters, then distance from the simplest.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Complexity {
    length: usize,
    magnitude: u128,
}

struct Shrinker<'a> {
    format: &'a Format,
    best: Input,
    deadline: Instant,
    fails: &'a mut dyn FnMut(&Input) -> bool,
    /// The hashes of the inputs that have been run.
    tried: FxHashSet<blake3::Hash>,
    effort: usize,
    /// How many changes have been kept.
    progress: usize,
}

impl Format {
    /// The smallest input found by `deadline` on which `fails` holds; all that it is shown are valid.
    pub fn shrink(
        &self,
        input: Input,
        deadline: Instant,
        mut fails: impl FnMut(&Input) -> bool,
    ) -> Input {
        let tried = FxHashSet::default();
        let mut shrinker = Shrinker {
            format: self,
            best: input,
            deadline,
            fails: &mut fails,
            tried,
            effort: 0,
            progress: 0,
        };
        let mut level = 0;
        while level < EFFORTS.len() && !shrinker.is_late() {
            let progress = shrinker.progress;
            shrinker.effort = EFFORTS[level];
            shrinker.pass();
            level = if shrinker.progress > progress {
                0
            } else {
                level + 1
            };
        }
        shrinker.best
    }

    /// The first field of each name.
    fn kinds(&self) -> impl Iterator<Item = (&Kind, usize)> {
        let fields = &self.grammar().fields;
        let first = |slot| fields.iter().find(|field| field.slot == slot);
        (0..self.grammar().names.len())
            .filter_map(first)
            .map(|field| (&field.kind, field.lists.len()))
    }

    fn complexity(&self, case: &Case) -> Complexity {
        let mut sum = Complexity::default();
        for ((kind, depth), value) in self.kinds().zip(case) {
            for leaf in at_depth(value, depth) {
                sum.length += 1;
                if let (Some(alphabet), Value::Str(text)) = (kind.alphabet(), leaf) {
                    sum.length += text.len();
                    sum.magnitude += text
                        .bytes()
                        .map(|letter| alphabet.rank(letter) as u128)
                        .sum::<u128>();
                } else if let Some(measure) = kind.measure(leaf) {
                    sum.magnitude +=
                        2 * measure.unsigned_abs().min(1 << 64) + u128::from(measure < 0);
                }
            }
        }
        sum
    }
}

impl Shrinker<'_> {
    fn is_late(&self) -> bool {
        Instant::now() >= self.deadline
    }

    fn pass(&mut self) {
        self.drop_cases();
        let cases = self.best.cases.len().min(self.effort);
        for at in 0..cases {
            self.shorten(at);
        }
        for at in 0..cases {
            self.simplify(at);
        }
    }

    /// Whether the present `best`, which has just been changed, is new, valid and failing.
    fn is_kept(&mut self) -> bool {
        let is_kept = !self.is_late()
            && self.is_within_totals()
            && self
                .tried
                .insert(blake3::hash(&self.format.write(&self.best)))
            && (self.fails)(&self.best);
        self.progress += usize::from(is_kept);
        is_kept
    }

    fn is_within_totals(&self) -> bool {
        let totals = &self.format.grammar().totals;
        let costs = || {
            self.best
                .cases
                .iter()
                .filter_map(|case| self.format.repaired(case, &mut ()))
        };
        (totals.iter().enumerate()).all(|(id, total)| {
            costs().map(|costed| costed.cost.totals[id]).sum::<i128>() <= total.limit
        })
    }

    /// Keeps a change to one case if, once repaired, it is smaller and still fails.
    fn attempt(&mut self, at: usize, change: impl FnOnce(&mut Case)) -> bool {
        if self.is_late() {
            return false;
        }
        let mut changed = self.best.cases[at].clone();
        change(&mut changed);
        let is_smaller = |case: &Case| {
            self.format.complexity(case) < self.format.complexity(&self.best.cases[at])
        };
        let Some(case) = self
            .format
            .repaired(&changed, &mut ())
            .map(|repaired| repaired.case)
            .filter(is_smaller)
        else {
            return false;
        };
        let old = std::mem::replace(&mut self.best.cases[at], case);
        let is_kept = self.is_kept();
        if !is_kept {
            self.best.cases[at] = old;
        }
        is_kept
    }

    fn drop_cases(&mut self) {
        let least = self.format.case_count().min.max(1);
        self.in_chunks(
            |shrinker| shrinker.best.cases.len(),
            |shrinker, gone| {
                if shrinker.best.cases.len() - gone.len() < least {
                    return false;
                }
                let dropped: Vec<Case> = shrinker.best.cases.drain(gone.clone()).collect();
                let is_kept = shrinker.is_kept();
                if !is_kept {
                    shrinker.best.cases.splice(gone.start..gone.start, dropped);
                }
                is_kept
            },
        );
    }

    fn shorten(&mut self, at: usize) {
        let format = self.format;
        for axis in axes(format, &self.best.cases[at], self.effort) {
            let length = |shrinker: &Self| axis.length(format, &shrinker.best.cases[at]);
            self.in_chunks(length, |shrinker, gone| {
                shrinker.attempt(at, |case| axis.remove(format, case, gone))
            });
            // Nested brackets can only lose their middle.
            let is_nested = format.plan().fields.iter().any(|it| it.is_balanced);
            let mut half = if is_nested { length(self) / 4 } else { 0 };
            while half > 0 && !self.is_late() {
                let middle = length(self) / 2;
                if half > middle
                    || !self.attempt(at, |case| {
                        axis.remove(format, case, middle - half..middle + half)
                    })
                {
                    half /= 2;
                }
            }
            // Some failures need one item alone, or an odd number of them.
            let whole = length(self);
            let alone = |kept: usize| {
                self.attempt(at, |case| {
                    axis.remove(format, case, kept + 1..whole);
                    axis.remove(format, case, 0..kept);
                })
            };
            (0..if (3..=16).contains(&whole) { whole } else { 0 }).any(alone);
        }
    }

    /// Tries `change` on ever smaller runs of something, from its end.
    fn in_chunks(
        &mut self,
        length: impl Fn(&Self) -> usize,
        mut change: impl FnMut(&mut Self, Range<usize>) -> bool,
    ) {
        let mut size = length(self).checked_next_power_of_two().unwrap_or(1 << 63);
        while size > 0 && !self.is_late() {
            let (mut end, mut misses) = (length(self), 0);
            while end > 0 && misses < self.effort && !self.is_late() {
                // The last try is at the other end, where a long list may have more to lose.
                if misses + 1 == self.effort {
                    end = end.min(size);
                }
                let start = end.saturating_sub(size);
                misses += usize::from(!change(self, start..end));
                end = start.min(length(self));
            }
            size /= 2;
        }
    }
}
