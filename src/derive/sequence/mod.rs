//! Patterns in a sequence of integers. Each is a term in [`Term::item`], the index.

mod beatty;
mod periodic;
mod polynomial;
mod recurrence;
mod self_similar;
mod sparse;
#[cfg(test)]
mod tests;
mod thresholds;

pub use beatty::floor_of_multiple;
pub use periodic::Period;
pub use polynomial::interpolate;

use super::term::{Binary, Helper, Term};

/// The most numbers that a table in a solution may spell out; judges limit a source's length.
pub const MAX_TABLE: usize = 10_000;

/// The ways to explain a sequence, the plainest first.
const FINDERS: &[fn(&Sequence) -> Vec<ClosedForm>] = &[
    thresholds::find,
    periodic::find,
    polynomial::find,
    sparse::find,
    beatty::find,
    self_similar::find,
    recurrence::find,
];

#[derive(Clone, Debug, Default)]
pub struct Sequence {
    /// The index of the first value.
    pub start: i64,
    pub values: Vec<i64>,
    /// The greatest index at which a pattern has to work.
    pub limit: i64,
    /// Beyond `values`, the last index of each run of equal values, where runs are long.
    pub later_run_ends: Vec<i64>,
    /// Numbers that the values may be remainders by.
    pub moduli: Vec<i64>,
}

#[derive(Clone)]
pub struct ClosedForm {
    pub term: Term,
    pub description: String,
    /// The index up to which the values were needed to state the pattern. Only what lies well
    /// beyond it is evidence.
    pub horizon: i64,
}

impl Sequence {
    pub fn new(start: i64, values: Vec<i64>, limit: i64) -> Self {
        Self {
            start,
            values,
            limit,
            ..Self::default()
        }
    }

    /// The patterns that give every known value, the plainest first.
    pub fn patterns(&self) -> impl Iterator<Item = ClosedForm> {
        let proposed = FINDERS.iter().flat_map(|find| find(self));
        proposed.filter(|pattern| {
            self.entries()
                .all(|(at, value)| pattern.term.of(at) == Some(value))
        })
    }

    /// The pattern that repeats, if there is one.
    pub fn repeating(&self) -> Option<ClosedForm> {
        periodic::find(self).pop()
    }

    pub fn is_complete(&self) -> bool {
        self.end() > self.limit
    }

    /// The index after the last known value.
    pub fn end(&self) -> i64 {
        self.start.saturating_add(self.values.len() as i64)
    }

    pub fn entries(&self) -> impl DoubleEndedIterator<Item = (i64, i64)> {
        self.values
            .iter()
            .enumerate()
            .map(|(offset, &value)| (self.start + offset as i64, value))
    }

    /// The values written out, for a sequence that is short.
    pub fn table(&self, name: &'static str) -> Term {
        periodic::tabulated(name, self.values.clone(), Term::item() - self.start)
    }

    pub fn get(&self, index: i64) -> Option<i64> {
        self.values
            .get(usize::try_from(index.checked_sub(self.start)?).ok()?)
            .copied()
    }

    /// The rarer value and the other, if there are just two.
    fn two_values(&self) -> Option<(i64, i64)> {
        let first = *self.values.first()?;
        let other = *self.values.iter().find(|&&value| value != first)?;
        let count = |wanted: i64| self.values.iter().filter(|&&value| value == wanted).count();
        let (firsts, others) = (count(first), count(other));
        (firsts + others == self.values.len()).then_some(if firsts <= others {
            (first, other)
        } else {
            (other, first)
        })
    }

    /// Completes a term that is right from some index on, by stating the values before that.
    fn with_exceptions(&self, tail: Term) -> Option<Term> {
        let index = Term::item;
        let wrong: Vec<(i64, i64)> = self
            .entries()
            .filter(|&(at, value)| tail.of(at) != Some(value))
            .collect();
        let Some(&(last, value)) = wrong.last() else {
            return Some(tail);
        };
        if wrong.len() <= 8 && wrong.iter().all(|entry| entry.1 == value) {
            return Some(
                index()
                    .among(wrong.iter().map(|entry| entry.0).collect())
                    .choose(value, tail),
            );
        }
        let head = Self::new(
            self.start,
            self.values[..=(last - self.start) as usize].to_vec(),
            last,
        );
        let is_early = index().with(Binary::Le, last);
        if head.values.len() > 64
            && let Some(piece) = [periodic::find, polynomial::find]
                .iter()
                .find_map(|find| find(&head).into_iter().next())
        {
            return Some(is_early.choose(piece.term, tail));
        }
        if 3 * wrong.len() <= head.values.len()
            && wrong.iter().all(|entry| tail.of(entry.0).is_some())
        {
            return (2 * wrong.len() <= MAX_TABLE)
                .then(|| Helper::dictionary("EXCEPTIONS", wrong).of([index(), tail]));
        }
        (head.values.len() <= MAX_TABLE).then(|| is_early.choose(head.table("FIRST"), tail))
    }
}
