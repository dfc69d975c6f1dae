//! Draws rows of numbers that do not repeat, however few of them are left to find.

use rustc_hash::FxHashSet;

use crate::interval::Interval;
use crate::random::Rng;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowRule {
    MayRepeat,
    Distinct,
    /// Pairs with no loop, and none twice in either direction.
    Simple,
}

pub struct Rows {
    rule: RowRule,
    /// Row after row.
    pub measures: Vec<i128>,
    count: usize,
    /// Only asked, never walked, so its order cannot matter.
    seen: FxHashSet<u128>,
}

impl Rows {
    pub fn new(rule: RowRule) -> Self {
        Self {
            rule,
            measures: Vec::new(),
            count: 0,
            seen: FxHashSet::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.count
    }

    /// Adds the row, unless the rule forbids it.
    pub fn add(&mut self, row: &[i128]) -> bool {
        let is_new = match (self.rule, row) {
            (RowRule::MayRepeat, _) => true,
            (RowRule::Simple, &[a, b]) => a != b && self.seen.insert(key(&[a.min(b), a.max(b)])),
            _ => self.seen.insert(key(row)),
        };
        if is_new {
            self.measures.extend(row);
            self.count += 1;
        }
        is_new
    }

    /// Adds rows within `ranges` that `fits` until there are `wanted`, and says whether it could.
    pub fn fill(
        &mut self,
        wanted: usize,
        ranges: &[Interval],
        fits: impl Fn(&[i128]) -> bool,
        rng: &mut Rng,
    ) -> bool {
        let all = ranges
            .iter()
            .map(|range| range.width())
            .fold(1, i128::saturating_mul);
        let mut row = vec![0; ranges.len()];
        let is_sparse = all > 4 * wanted as i128 || self.rule == RowRule::MayRepeat;
        for _ in 0..if is_sparse { 16 * wanted + 64 } else { 0 } {
            if self.count >= wanted {
                break;
            }
            row.iter_mut()
                .zip(ranges)
                .for_each(|(measure, &range)| *measure = rng.within(range));
            if fits(&row) {
                self.add(&row);
            }
        }
        if self.count < wanted && all <= 16 * wanted as i128 + 4096 {
            let mut numbers: Vec<u32> = (0..all as u32).collect();
            for next in 0..numbers.len() {
                let chosen = next + rng.below(numbers.len() - next);
                numbers.swap(next, chosen);
                decode(numbers[next], ranges, &mut row);
                if fits(&row) && self.add(&row) && self.count == wanted {
                    break;
                }
            }
        }
        self.count >= wanted
    }
}

/// Exact for one or two measures. A clash among longer rows only passes one over.
fn key(row: &[i128]) -> u128 {
    let (rest, last) = row.split_at(row.len() - 1);
    let rest = rest
        .iter()
        .fold(0, |key, &measure| Rng::hash(key, measure as u64));
    u128::from(rest) << 64 | u128::from(last[0] as u64)
}

fn decode(mut number: u32, ranges: &[Interval], row: &mut [i128]) {
    for (measure, range) in row.iter_mut().zip(ranges) {
        *measure = range.lo + i128::from(number % range.width() as u32);
        number /= range.width() as u32;
    }
}
