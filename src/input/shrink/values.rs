//! Moves numbers toward zero, and letters toward the first of their alphabet.

use std::collections::BTreeSet;

use super::Shrinker;
use crate::input::model::{Alphabet, Kind, Slot, text_of};
use crate::input::tree::{at_depth, at_depth_mut};
use crate::input::{Case, NameRole};
use crate::lang::Value;

/// How many of the very simplest values are tried before halving, which misses failures that come
/// and go, as those of a remainder do.
const SIMPLEST_TRIED: i128 = 4;

/// A name that is not a string.
#[derive(Clone, Copy)]
struct NumericName<'a> {
    slot: Slot,
    kind: &'a Kind,
    depth: usize,
}

impl NumericName<'_> {
    fn measures(self, case: &Case) -> Vec<i128> {
        at_depth(&case[self.slot], self.depth)
            .into_iter()
            .map(|leaf| self.kind.measure(leaf).unwrap_or(0))
            .collect()
    }

    /// `change` is given each measure with its position.
    fn change(self, case: &mut Case, change: impl Fn(usize, i128) -> i128) {
        for (at, leaf) in at_depth_mut(&mut case[self.slot], self.depth)
            .into_iter()
            .enumerate()
        {
            let Some(old) = self.kind.measure(leaf) else {
                continue;
            };
            let new = match self.kind {
                Kind::Word(words) => change(at, old).clamp(0, words.len() as i128 - 1),
                _ => change(at, old),
            };
            if new != old {
                *leaf = self.kind.value(new);
            }
        }
    }
}

impl Shrinker<'_> {
    pub(super) fn simplify(&mut self, at: usize) {
        let mut numbers = Vec::new();
        for (slot, (kind, depth)) in self.format.kinds().enumerate() {
            match kind.alphabet() {
                Some(alphabet) => self.simplify_letters(at, slot, depth, alphabet),
                None => numbers.push(NumericName { slot, kind, depth }),
            }
        }
        let is_value = |each: &NumericName| {
            self.format.details()[each.slot].role == NameRole::Value
                && matches!(each.kind, Kind::Int { .. })
        };
        let values: Vec<NumericName> = numbers.iter().copied().filter(is_value).collect();
        self.simplify_together(at, &values);
        for each in numbers {
            self.simplify_each(at, each);
        }
    }

    /// Changes that keep values equal, or in order, or as far apart.
    fn simplify_together(&mut self, at: usize, names: &[NumericName]) {
        let all = |shrinker: &mut Self, change: &dyn Fn(i128) -> i128| {
            shrinker.attempt(at, |case| {
                names
                    .iter()
                    .for_each(|each| each.change(case, |_, old| change(old)))
            })
        };
        let different = |shrinker: &Self| -> Vec<i128> {
            let measures = names
                .iter()
                .flat_map(|each| each.measures(&shrinker.best.cases[at]));
            measures.collect::<BTreeSet<_>>().into_iter().collect()
        };
        let sorted = different(self);
        let below = |value: i128| sorted.partition_point(|&other| other < value) as i128;
        all(self, &|old| {
            if old > 0 {
                below(old) - below(1) + 1
            } else {
                below(old) - below(0)
            }
        });
        for shift in [16, 4, 1] {
            while all(self, &|old| old / (1 << shift)) {}
        }
        for value in different(self).into_iter().rev().take(self.effort) {
            self.toward_zero(value, |shrinker, from, to| {
                all(shrinker, &|old| if old == from { to } else { old })
            });
        }
        for each in names.iter().filter(|each| each.depth > 0) {
            let least = each
                .measures(&self.best.cases[at])
                .into_iter()
                .min()
                .unwrap_or(0);
            self.toward_zero(least, |shrinker, from, to| {
                shrinker.attempt(at, |case| each.change(case, |_, old| old - from + to))
            });
        }
    }

    fn simplify_each(&mut self, at: usize, each: NumericName) {
        let count =
            |shrinker: &Self| at_depth(&shrinker.best.cases[at][each.slot], each.depth).len();
        self.in_chunks(count, |shrinker, run| {
            shrinker.attempt(at, |case| {
                each.change(
                    case,
                    |position, old| if run.contains(&position) { 0 } else { old },
                )
            })
        });
        let simplest = self.format.plan().slot_ranges[each.slot].simplest();
        let measures = each.measures(&self.best.cases[at]).into_iter().enumerate();
        for (position, measure) in measures
            .filter(|&(_, measure)| measure != simplest)
            .take(self.effort)
        {
            self.toward_zero(measure - simplest, |shrinker, _, to| {
                shrinker.attempt(at, |case| {
                    each.change(case, |other, old| {
                        if other == position {
                            simplest + to
                        } else {
                            old
                        }
                    })
                })
            });
        }
    }

    /// `replace` tries its second number in the place of its first.
    fn toward_zero(
        &mut self,
        mut value: i128,
        mut replace: impl FnMut(&mut Self, i128, i128) -> bool,
    ) {
        let small = (0..=SIMPLEST_TRIED).flat_map(|size| [size, -size]).skip(1);
        let is_simpler = |other: &i128| (other.abs(), *other < 0) < (value.abs(), value < 0);
        if small
            .filter(is_simpler)
            .any(|other| replace(self, value, other))
        {
            return;
        }
        if value < 0 && replace(self, value, -value) {
            value = -value;
        }
        // Powers of two keep a value's low bits, on which many failures depend.
        let mut step = (value.unsigned_abs().next_power_of_two() / 2) as i128;
        while step > 0 && !self.is_late() {
            let other = value - step * value.signum();
            if step < value.abs() && replace(self, value, other) {
                value = other;
            }
            step /= 2;
        }
    }

    fn simplify_letters(&mut self, at: usize, slot: Slot, depth: usize, alphabet: &Alphabet) {
        let letters = |shrinker: &Self| -> Vec<u8> {
            let leaves = at_depth(&shrinker.best.cases[at][slot], depth).into_iter();
            leaves
                .flat_map(|leaf| {
                    if let Value::Str(text) = leaf {
                        text.as_bytes()
                    } else {
                        &[]
                    }
                })
                .copied()
                .collect()
        };
        let total = letters(self).len();
        self.in_chunks(
            |_| total,
            |shrinker, run| {
                let first = |position, letter| {
                    if run.contains(&position) {
                        alphabet.letters[0]
                    } else {
                        letter
                    }
                };
                shrinker.attempt(at, |case| change_letters(&mut case[slot], depth, first))
            },
        );
        // In all strings at once, since one may have to match another.
        let strings: Vec<_> = self
            .format
            .kinds()
            .enumerate()
            .filter(|(_, (kind, _))| kind.alphabet().is_some())
            .collect();
        for old in letters(self).into_iter().collect::<BTreeSet<_>>() {
            for &new in alphabet.letters.iter().take(alphabet.rank(old).min(3)) {
                let replaced = |_, letter| if letter == old { new } else { letter };
                self.attempt(at, |case| {
                    strings.iter().for_each(|&(slot, (_, depth))| {
                        change_letters(&mut case[slot], depth, replaced)
                    })
                });
            }
        }
    }
}

/// `change` is given each letter with its position among all of them.
fn change_letters(value: &mut Value, depth: usize, change: impl Fn(usize, u8) -> u8) {
    let mut positions = 0..;
    for leaf in at_depth_mut(value, depth) {
        if let Value::Str(text) = leaf {
            *text = text_of(
                text.bytes()
                    .zip(&mut positions)
                    .map(|(letter, at)| change(at, letter))
                    .collect(),
            );
        }
    }
}
