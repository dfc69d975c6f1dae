//! What is known about the positions of a game, and about games with other parameters.

use std::collections::HashMap;

use super::positions::{Id, Numbering};
use super::sums::SumMemo;
use crate::interp::heap::Meter;
use crate::interp::{Outcome, WORD_BYTES, Word};

/// Between cases, a machine forgets what its searches found once that takes more than this.
const MOST_KEPT_BYTES: usize = 128 << 20;

/// What a position takes beside its words: its facts, and its share of an index.
const POSITION_BYTES: usize = 24;

pub const LOOKUP_STEPS: usize = 8;
const INSERTION_STEPS: usize = 20;

/// The progress of a search, or its result: a Grundy value, or else [`LOST`] or [`WON`].
pub type SearchState = u32;

pub const LOST: SearchState = 0;
pub const WON: SearchState = 1;
/// The position is on the path that is being searched.
pub const OPEN: SearchState = SearchState::MAX - 1;
pub const UNKNOWN: SearchState = SearchState::MAX;

/// Numbered runs of words, each with what is known of it.
pub struct Interner<T> {
    pub runs: Numbering,
    pub facts: Vec<T>,
}

impl<T: Copy> Interner<T> {
    pub fn new(width: Option<usize>, seed: u64) -> Self {
        Self {
            runs: Numbering::new(width, seed),
            facts: Vec::new(),
        }
    }

    /// The id of a run, which starts with `blank` facts if it is new.
    pub fn id(&mut self, run: &[Word], blank: T, meter: &Meter) -> Outcome<Id> {
        meter.spend(LOOKUP_STEPS + run.len());
        if let Some(id) = self.runs.find(run) {
            return Ok(id);
        }
        meter.spend(INSERTION_STEPS);
        meter.hold(POSITION_BYTES + run.len() * WORD_BYTES)?;
        self.facts.push(blank);
        Ok(self.runs.add(run))
    }

    pub fn bytes(&self) -> usize {
        self.runs.bytes() + self.facts.len() * size_of::<T>()
    }
}

#[derive(Clone, Copy)]
pub struct Facts {
    pub outcome: SearchState,
    pub grundy: SearchState,
}

impl Facts {
    pub const BLANK: Self = Self {
        outcome: UNKNOWN,
        grundy: UNKNOWN,
    };
}

pub struct Memo {
    pub positions: Interner<Facts>,
    pub sums: SumMemo,
}

impl Memo {
    fn new(width: Option<usize>, seed: u64) -> Self {
        Self {
            positions: Interner::new(width, seed),
            sums: SumMemo::new(seed),
        }
    }

    pub fn facts(&mut self, position: Id) -> &mut Facts {
        &mut self.positions.facts[position as usize]
    }

    fn bytes(&self) -> usize {
        2 * size_of::<Self>() + self.positions.bytes() + self.sums.bytes()
    }
}

/// A memo for each value of the variables that the rules read.
pub struct Memos {
    pub current: Memo,
    parameters: Vec<Word>,
    shelved: HashMap<Vec<Word>, Memo>,
    shelved_bytes: usize,
    /// Of a position's flat form, if that is always the same.
    width: Option<usize>,
    seed: u64,
}

impl Memos {
    pub fn new(width: Option<usize>, seed: u64) -> Self {
        Self {
            current: Memo::new(width, seed),
            parameters: Vec::new(),
            shelved: HashMap::new(),
            shelved_bytes: 0,
            width,
            seed,
        }
    }

    pub fn select(&mut self, parameters: &[Word]) {
        if self.parameters == parameters {
            return;
        }
        let (parameters, memo) = match self.shelved.remove_entry(parameters) {
            Some((parameters, memo)) => {
                self.shelved_bytes -= memo.bytes() + size_of_val(&parameters[..]);
                (parameters, memo)
            }
            None => (parameters.to_vec(), Memo::new(self.width, self.seed)),
        };
        let parameters = std::mem::replace(&mut self.parameters, parameters);
        let memo = std::mem::replace(&mut self.current, memo);
        self.shelved_bytes += memo.bytes() + size_of_val(&parameters[..]);
        self.shelved.insert(parameters, memo);
    }

    /// Forgets other games first, and the current one only if it alone is too large.
    pub fn stay_within_bounds(&mut self) {
        let current_bytes = self.current.bytes();
        if current_bytes + self.shelved_bytes > MOST_KEPT_BYTES {
            self.shelved = HashMap::new();
            self.shelved_bytes = 0;
        }
        if current_bytes > MOST_KEPT_BYTES {
            self.current = Memo::new(self.width, self.seed);
        }
    }
}
