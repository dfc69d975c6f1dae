//! Where collections live, and what a run may still spend.
//!
//! Every collection is an [`Object`], a run of words: items lie side by side, a string has a word
//! for each character, and a table has a key and a value for each entry.

mod collect;
mod compare;
mod convert;
mod meter;
pub mod numbers;
mod table;

use std::hash::{BuildHasher, RandomState};
use std::ops::{Index, IndexMut};

pub use compare::mix;
pub use meter::Meter;
pub use table::HashTableView;

use super::shape::{WordKind, WordLayout};
use super::{Budget, Outcome, Stop, WORD_BYTES, Word};

/// The upper half of every handle. An int that looks like one merely keeps some garbage alive.
const HANDLE_TAG: Word = 0x6f6a_9d17 << 32;

/// What an object takes beside its items, with the allocator's share.
const OBJECT_WORDS: usize = 8;

#[derive(Clone, Default)]
pub struct Object {
    pub words: Vec<Word>,
    /// Where the items begin; only a deque has room before them.
    pub start: usize,
    /// A table's, from its first entry on.
    index: Option<Box<table::HashIndex>>,
}

impl Object {
    pub fn items(&self) -> &[Word] {
        &self.words[self.start..]
    }

    pub fn clear(&mut self) {
        self.words.clear();
        self.start = 0;
        self.index = None;
    }

    fn size_in_words(&self) -> usize {
        let index = self.index.as_ref().map_or(0, |index| index.size_in_words());
        OBJECT_WORDS + self.words.len() + index
    }
}

#[derive(Clone)]
pub struct Heap {
    objects: Vec<Object>,
    /// The value of each object that is a large int, by the object's number.
    numbers: Vec<num_bigint::BigInt>,
    /// The first objects are constants, and are never collected.
    constants: usize,
    free: Vec<u32>,
    /// Bytes that were alive at the last collection, and all that were taken since.
    used: usize,
    next_collection: usize,
    /// Drawn at random, so that no input can be made to collide. It affects nothing but speed.
    seed: u64,
    pub meter: Meter,
    pub printed: Vec<u8>,
    /// The text of the strings that are being formatted.
    pub draft: Vec<u8>,
}

#[inline]
pub fn write_character(code: Word, text: &mut Vec<u8>) {
    match char::from_u32(code as u32).unwrap_or(char::REPLACEMENT_CHARACTER) {
        ascii @ ..='\x7f' => text.push(ascii as u8),
        other => text.extend(other.encode_utf8(&mut [0; 4]).bytes()),
    }
}

pub fn handle(object: usize) -> Word {
    HANDLE_TAG | object as Word
}

impl Heap {
    pub fn new(constants: &[Vec<Word>]) -> Self {
        let object = |words: &Vec<Word>| Object {
            words: words.clone(),
            ..Object::default()
        };
        Self {
            objects: constants.iter().map(object).collect(),
            constants: constants.len(),
            numbers: Vec::new(),
            free: Vec::new(),
            used: 0,
            next_collection: 0,
            seed: RandomState::new().hash_one(0),
            meter: Meter::default(),
            printed: Vec::new(),
            draft: Vec::new(),
        }
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Starts a run that has this budget.
    pub fn allow(&mut self, budget: Budget) {
        self.meter.allow(budget);
        self.draft.clear();
        self.plan_collection();
    }

    /// Pays for words before they are written.
    #[inline]
    pub fn reserve(&mut self, words: usize) -> Outcome {
        let (bytes, allowed) = (words.saturating_mul(WORD_BYTES), self.meter.budget().bytes);
        // Past this, one instruction alone has taken more than the budget.
        let most = self.next_collection.saturating_add(allowed);
        if bytes > allowed || self.used > most {
            return Err(Stop::OutOfBudget);
        }
        self.meter.afford(words / 2)?;
        self.used += bytes;
        Ok(())
    }

    #[inline]
    pub fn push(&mut self, sequence: Word, word: Word) {
        self[sequence].words.push(word);
        self.used += WORD_BYTES;
    }

    /// A new sequence of about this many words, which `fill` writes.
    #[inline]
    pub fn build(
        &mut self,
        length: usize,
        fill: impl FnOnce(&mut Self, &mut Vec<Word>) -> Outcome,
    ) -> Outcome<Word> {
        self.reserve(length.saturating_add(OBJECT_WORDS))?;
        let new = self.vacancy();
        let mut words = std::mem::take(&mut self[new].words);
        words.try_reserve(length).map_err(|_| Stop::OutOfBudget)?;
        fill(self, &mut words)?;
        self[new].words = words;
        Ok(new)
    }

    pub fn sequence_of(&mut self, items: &[Word]) -> Outcome<Word> {
        self.build(items.len(), |_, words| {
            words.extend_from_slice(items);
            Ok(())
        })
    }

    pub fn string_of(&mut self, text: &[u8]) -> Outcome<Word> {
        self.build(text.len(), |_, words| {
            match text.is_ascii() {
                true => words.extend(text.iter().map(|&byte| Word::from(byte))),
                false => words.extend(String::from_utf8_lossy(text).chars().map(|it| it as Word)),
            }
            Ok(())
        })
    }

    /// Appends a string as UTF-8.
    pub fn write_string(&self, string: Word, text: &mut Vec<u8>) {
        for &code in &self[string].words {
            write_character(code, text);
        }
    }

    fn vacancy(&mut self) -> Word {
        handle(match self.free.pop() {
            Some(free) => free as usize,
            None => {
                self.objects.push(Object::default());
                self.objects.len() - 1
            }
        })
    }

    /// Gives each of these values its own copy of the collections that it holds.
    #[inline]
    pub fn unshare(&mut self, values: &mut [Word], shape: &WordLayout) -> Outcome {
        if shape.is_flat {
            return Ok(());
        }
        for (word, cell) in values.iter_mut().zip(shape.cells.iter().cycle()) {
            match cell {
                WordKind::Integer | WordKind::Float | WordKind::Exact | WordKind::Shared(_) => {}
                WordKind::Sequence(item) => *word = self.copy_sequence(*word, item)?,
                WordKind::Table { key, value } => *word = self.copy_table(*word, key, value)?,
            }
        }
        Ok(())
    }

    fn copy_sequence(&mut self, original: Word, item: &WordLayout) -> Outcome<Word> {
        self.build(self[original].items().len(), |heap, words| {
            words.extend_from_slice(heap[original].items());
            heap.unshare(words, item)
        })
    }

    /// Lends an object's words for a change that needs the rest of the heap too.
    #[inline]
    pub fn edit<T>(&mut self, of: Word, change: impl FnOnce(&mut Self, &mut Vec<Word>) -> T) -> T {
        let mut words = std::mem::take(&mut self[of].words);
        let result = change(self, &mut words);
        self[of].words = words;
        result
    }
}

impl Index<Word> for Heap {
    type Output = Object;

    #[inline(always)]
    fn index(&self, handle: Word) -> &Object {
        &self.objects[handle as u32 as usize]
    }
}

impl IndexMut<Word> for Heap {
    #[inline(always)]
    fn index_mut(&mut self, handle: Word) -> &mut Object {
        &mut self.objects[handle as u32 as usize]
    }
}
