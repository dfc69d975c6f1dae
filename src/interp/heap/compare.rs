//! Compares and hashes values by their contents.

use std::cmp::Ordering;

use super::Heap;
use crate::interp::shape::{WordKind, WordLayout};
use crate::interp::{Word, float};

/// Adds a word to a hash.
#[inline]
pub fn mix(hash: u64, word: Word) -> u64 {
    let product = u128::from(hash ^ word.cast_unsigned()) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

impl Heap {
    /// Compares two runs of values item by item. Tables that differ are in no particular order.
    #[inline]
    pub fn compare(&self, a: &[Word], b: &[Word], shape: &WordLayout) -> Ordering {
        if shape.is_integral {
            let alike = a.iter().zip(b).take_while(|(a, b)| a == b).count();
            self.meter.spend(1 + alike / 2);
            return a.get(alike).cmp(&b.get(alike));
        }
        self.compare_cells(a, b, shape)
    }

    #[inline]
    pub fn equal(&self, a: &[Word], b: &[Word], shape: &WordLayout) -> bool {
        self.compare(a, b, shape).is_eq()
    }

    fn compare_cells(&self, a: &[Word], b: &[Word], shape: &WordLayout) -> Ordering {
        for ((&a, &b), cell) in a.iter().zip(b).zip(shape.cells.iter().cycle()) {
            self.meter.spend(2);
            let order = self.compare_cell(a, b, cell);
            if order.is_ne() {
                return order;
            }
        }
        a.len().cmp(&b.len())
    }

    #[inline]
    fn compare_cell(&self, a: Word, b: Word, cell: &WordKind) -> Ordering {
        match cell {
            WordKind::Integer => a.cmp(&b),
            WordKind::Float => compare_floats(float(a), float(b)),
            WordKind::Exact => self
                .compare_numbers(a, b)
                .unwrap_or_else(|| compare_floats(self.nearest_float(a), self.nearest_float(b))),
            WordKind::Shared(_) if a == b => Ordering::Equal,
            WordKind::Shared(content) => self.compare_cell(a, b, content),
            WordKind::Sequence(item) => self.compare(self[a].items(), self[b].items(), item),
            WordKind::Table { key, value } => true.cmp(&self.tables_equal(a, b, key, value)),
        }
    }

    #[inline]
    pub(super) fn hash(&self, key: &[Word], shape: &WordLayout) -> u64 {
        mix(self.hash_onto(self.seed, key, shape), 0)
    }

    #[inline]
    fn hash_onto(&self, hash: u64, values: &[Word], shape: &WordLayout) -> u64 {
        self.meter.spend(values.len());
        if shape.is_flat {
            return values.iter().fold(hash, |hash, &word| mix(hash, word));
        }
        self.hash_cells_onto(hash, values, shape)
    }

    fn hash_cells_onto(&self, mut hash: u64, values: &[Word], shape: &WordLayout) -> u64 {
        for (&word, cell) in values.iter().zip(shape.cells.iter().cycle()) {
            hash = match cell.content() {
                WordKind::Exact => mix(hash, self.digest(word)),
                WordKind::Sequence(item) => {
                    let items = self[word].items();
                    self.hash_onto(mix(hash, items.len() as Word), items, item)
                }
                _ => mix(hash, word),
            };
        }
        hash
    }
}

/// A total order, as sorting needs: NaN comes last.
fn compare_floats(a: f64, b: f64) -> Ordering {
    (a.partial_cmp(&b)).unwrap_or_else(|| a.is_nan().cmp(&b.is_nan()))
}
