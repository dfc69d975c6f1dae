//! Shrinks an input by its choices: some are dropped or lowered, and the generator runs again.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::time::Instant;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Choice, SteeredGenerator, Trace};
use crate::interp::{ChoiceKind, Chooser};
use crate::interval::Interval;

/// How many places are tried for each size of change, in passes of growing effort.
const EFFORTS: [usize; 3] = [4, 32, 400];
/// The longest round of a loop that is cut out wherever it begins.
const LONGEST_ROUND: usize = 6;
/// How many more choices than were recorded a replay may ask for.
const SPARE_CHOICES: usize = 1000;

/// Each site gets its own recorded values in turn, so a change to one list leaves the others alone.
struct Replay<'a> {
    recorded: &'a [Choice],
    queues: FxHashMap<u64, (VecDeque<i64>, i128)>,
    choices: Vec<Choice>,
}

impl Chooser for Replay<'_> {
    fn restart(&mut self) {
        self.choices.clear();
        self.queues.clear();
        for choice in self.recorded {
            self.queues
                .entry(choice.site)
                .or_default()
                .0
                .push_back(choice.value);
        }
    }

    fn choose(&mut self, site: u64, _: ChoiceKind, range: Interval) -> Option<i64> {
        let (queue, made_up) = self.queues.entry(site).or_default();
        let value = queue.pop_front().map_or_else(
            || {
                // These differ, in case a loop waits for a new one.
                *made_up += 1;
                range.lo + (range.simplest() - range.lo + *made_up - 1) % range.width()
            },
            |value| range.nearest(value.into()),
        ) as i64;
        self.choices.push(Choice {
            site,
            value,
            range: range.ends(),
        });
        (self.choices.len() <= self.recorded.len() + SPARE_CHOICES).then_some(value)
    }
}

impl Choice {
    fn simplest(&self) -> i64 {
        Interval::between(self.range).simplest() as i64
    }
}

struct Shrinker<'a> {
    generator: &'a SteeredGenerator,
    best: Vec<Choice>,
    text: Vec<u8>,
    deadline: Instant,
    fails: &'a mut dyn FnMut(&[u8]) -> bool,
    tried: FxHashSet<blake3::Hash>,
    effort: usize,
    progress: usize,
}

impl Trace {
    /// Shows `fails` ever smaller inputs than `text`, which these choices made, until the deadline.
    pub fn shrink(&self, text: &[u8], deadline: Instant, mut fails: impl FnMut(&[u8]) -> bool) {
        let mut shrinker = Shrinker {
            generator: &self.generator,
            best: self.choices.to_vec(),
            text: text.to_vec(),
            deadline,
            fails: &mut fails,
            tried: FxHashSet::default(),
            effort: 0,
            progress: 0,
        };
        let mut level = 0;
        while level < EFFORTS.len() && !shrinker.is_late() {
            let progress = shrinker.progress;
            shrinker.effort = EFFORTS[level];
            shrinker.shorten();
            shrinker.simplify();
            level = if shrinker.progress > progress {
                0
            } else {
                level + 1
            };
        }
    }
}

fn complexity(text: &[u8], choices: &[Choice]) -> (usize, u128) {
    let distances = choices
        .iter()
        .map(|it| u128::from(it.value.abs_diff(it.simplest())));
    (text.len(), distances.sum())
}

impl Shrinker<'_> {
    fn is_late(&self) -> bool {
        Instant::now() >= self.deadline
    }

    /// Keeps a change if the input is then simpler, and still fails.
    fn attempt(&mut self, change: impl FnOnce(&mut Vec<Choice>)) -> bool {
        if self.is_late() {
            return false;
        }
        let mut changed = self.best.clone();
        change(&mut changed);
        let mut replay = Replay {
            recorded: &changed,
            queues: FxHashMap::default(),
            choices: Vec::new(),
        };
        let Ok((text, _)) = self.generator.run(&mut replay) else {
            return false;
        };
        let is_kept = complexity(&text, &replay.choices) < complexity(&self.text, &self.best)
            && (text == self.text || self.tried.insert(blake3::hash(&text)) && (self.fails)(&text));
        if is_kept {
            (self.best, self.text) = (replay.choices, text);
            self.progress += 1;
        }
        is_kept
    }

    fn is_length(&self, choice: &Choice) -> bool {
        self.generator
            .sites
            .get(&choice.site)
            .is_some_and(|it| it.is_length)
    }

    fn shorten(&mut self) {
        let mut at = 0;
        for _ in 0..self.effort {
            let Some(found) = (at..self.best.len()).find(|&it| self.is_length(&self.best[it]))
            else {
                break;
            };
            let length = |this: &Self| {
                this.best
                    .get(found)
                    .map_or(0, |it| it.value.max(0) as usize)
            };
            self.in_chunks(length, |this, gone| {
                let is_small = this.best.len() <= this.effort;
                this.attempt(|it| drop_items(it, found, gone.clone(), false))
                    || is_small && this.attempt(|it| drop_items(it, found, gone, true))
            });
            at = found + 1;
        }
        if self.best.len() <= self.effort {
            self.drop_rounds();
        }
    }

    /// Cuts out runs of choices, for loops whose rounds differ in how many they make.
    fn drop_rounds(&mut self) {
        for size in (1..=LONGEST_ROUND).rev() {
            for start in (0..self.best.len()).rev() {
                if start + size > self.best.len() {
                    continue;
                }
                let mut lengths = (0..start)
                    .rev()
                    .filter(|&it| self.is_length(&self.best[it]));
                let (inner, outer) = (lengths.next(), lengths.next_back());
                let cuts = [(inner, 1), (inner, 2), (outer, 1), (None, 0)];
                cuts.into_iter().any(|(length, rounds)| {
                    self.attempt(|choices| {
                        choices.drain(start..start + size);
                        length
                            .into_iter()
                            .for_each(|it| choices[it].value -= rounds);
                    })
                });
            }
        }
    }

    fn simplify(&mut self) {
        self.in_chunks(
            |this| this.best.len(),
            |this, chunk| {
                let mut own = Vec::from_iter(chunk);
                own.retain(|&at| {
                    !this.is_length(&this.best[at])
                        && this.best[at].value != this.best[at].simplest()
                });
                !own.is_empty()
                    && this.attempt(|all| {
                        own.iter()
                            .for_each(|&at| all[at].value = all[at].simplest())
                    })
            },
        );
        let sites = Vec::from_iter(self.groups(|it| it.site).into_keys());
        for site in sites.into_iter().take(self.effort) {
            self.attempt(|all| rank(all, site));
            while self.attempt(|all| {
                all.iter_mut()
                    .filter(|it| it.site == site)
                    .for_each(|it| it.value /= 16)
            }) {}
        }
        if self.best.len() > self.effort {
            return;
        }
        let equals = self
            .groups(|it| it.value)
            .into_values()
            .filter(|it| it.len() > 1);
        for group in equals.chain((0..self.best.len()).map(|at| vec![at])) {
            self.lower(&group);
        }
    }

    /// The positions of the choices, by some key.
    fn groups<K: Ord>(&self, key: impl Fn(&Choice) -> K) -> BTreeMap<K, Vec<usize>> {
        let mut groups = BTreeMap::<K, Vec<usize>>::new();
        for (at, choice) in self.best.iter().enumerate() {
            groups.entry(key(choice)).or_default().push(at);
        }
        groups
    }

    /// Moves equal choices together toward the simplest, by bisection.
    fn lower(&mut self, group: &[usize]) {
        let Some(&choice) = self.best.get(group[0]) else {
            return;
        };
        let set = |this: &mut Self, value: i64| {
            this.attempt(|all| {
                let own = all
                    .iter_mut()
                    .enumerate()
                    .filter(|it| group.contains(&it.0));
                own.for_each(|(_, it)| it.value = value);
            })
        };
        let (mut passes, mut fails) = (choice.simplest(), choice.value);
        if passes == fails || [0, 1, 2].into_iter().any(|above| set(self, passes + above)) {
            return;
        }
        // Stopping at the leading digits costs the input no bytes.
        while passes.abs_diff(fails) > (passes.unsigned_abs() / 16).max(1) && !self.is_late() {
            let middle = passes.midpoint(fails);
            *(if set(self, middle) {
                &mut fails
            } else {
                &mut passes
            }) = middle;
        }
    }

    /// Tries `change` on ever smaller runs of something, from its end.
    fn in_chunks(
        &mut self,
        length: impl Fn(&Self) -> usize,
        mut change: impl FnMut(&mut Self, Range<usize>) -> bool,
    ) {
        let mut size = length(self).next_power_of_two();
        while size > 0 && !self.is_late() {
            let (mut end, mut misses) = (length(self), 0);
            while end > 0 && misses < self.effort && !self.is_late() {
                let start = end.saturating_sub(size);
                misses += usize::from(!change(self, start..end));
                end = start.min(length(self));
            }
            size /= 2;
        }
    }
}

/// Lowers the length at `at`, and takes the same share out of each later site's choices. With
/// `renumbers`, positions past the gap close it.
fn drop_items(choices: &mut Vec<Choice>, at: usize, gone: Range<usize>, renumbers: bool) {
    let Choice {
        site,
        value: length,
        ..
    } = choices[at];
    choices[at].value -= gone.len() as i64;
    let end = (at + 1..choices.len()).find(|&it| choices[it].site == site);
    let scope = at + 1..end.unwrap_or(choices.len());
    let mut counts = FxHashMap::<u64, (usize, usize)>::default();
    choices[scope.clone()]
        .iter()
        .for_each(|it| counts.entry(it.site).or_default().0 += 1);
    let (mut position, length) = (0, length as usize);
    choices.retain_mut(|choice| {
        position += 1;
        let Some((count, seen)) = counts
            .get_mut(&choice.site)
            .filter(|_| scope.contains(&(position - 1)))
        else {
            return true;
        };
        *seen += 1;
        if renumbers
            && choice.range.1 <= length as i64
            && choice.value - choice.range.0 >= gone.end as i64
        {
            choice.value -= gone.len() as i64;
        }
        // A list of parents or of edges has nothing for the first item.
        let item = if *count + 1 == length {
            *seen
        } else {
            (*seen - 1) * length / *count
        };
        *count == 1 && length > 2 || !gone.contains(&item)
    });
}

/// Replaces a site's values by the smallest that are in the same order.
fn rank(choices: &mut [Choice], site: u64) {
    let mut values = Vec::from_iter(
        choices
            .iter()
            .filter(|it| it.site == site)
            .map(|it| it.value),
    );
    values.sort_unstable();
    values.dedup();
    for choice in choices.iter_mut().filter(|it| it.site == site) {
        choice.value = choice.simplest() + values.partition_point(|it| *it < choice.value) as i64;
    }
}
