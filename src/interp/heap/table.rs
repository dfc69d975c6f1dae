//! Dicts and sets: entries in order of insertion, and a hash index into them.
//!
//! An entry is known by its offset, that of its key's first word; the value follows the key.

use hashbrown::HashTable;

use super::Heap;
use crate::interp::shape::WordLayout;
use crate::interp::{Outcome, Word};

/// The hash of a removed entry, and of no key.
const REMOVED: u64 = 0;

/// What the index takes for each entry.
const INDEX_WORDS: usize = 2;

const LOOKUP_STEPS: usize = 6;

#[derive(Clone, Default)]
pub(super) struct HashIndex {
    /// The numbers of the entries that are present.
    present: HashTable<u32>,
    /// One for each entry.
    hashes: Vec<u64>,
}

impl HashIndex {
    pub(super) fn size_in_words(&self) -> usize {
        16 + self.hashes.len() * INDEX_WORDS
    }

    fn add(&mut self, hash: u64) {
        let entry = self.hashes.len() as u32;
        self.hashes.push(hash);
        (self.present).insert_unique(hash, entry, |&entry| self.hashes[entry as usize]);
    }
}

/// A table, with the shapes of its keys and values.
#[derive(Clone, Copy)]
pub struct HashTableView<'a> {
    pub handle: Word,
    pub key: &'a WordLayout,
    pub value: &'a WordLayout,
}

impl HashTableView<'_> {
    fn stride(self) -> usize {
        self.key.width() + self.value.width()
    }
}

impl Heap {
    pub fn table_len(&self, table: Word) -> usize {
        (self[table].index.as_ref()).map_or(0, |index| index.present.len())
    }

    #[inline]
    pub fn find(&self, table: HashTableView, key: &[Word]) -> Option<usize> {
        self.find_hashed(table, key, self.key_hash(table, key))
    }

    #[inline]
    fn key_hash(&self, table: HashTableView, key: &[Word]) -> u64 {
        self.meter.spend(LOOKUP_STEPS);
        self.hash(key, table.key).max(REMOVED + 1)
    }

    /// Keys that merely share a bucket cost no steps, since the seed decides which do.
    #[inline]
    fn find_hashed(&self, table: HashTableView, key: &[Word], hash: u64) -> Option<usize> {
        let object = &self[table.handle];
        let index = object.index.as_ref()?;
        let offset = |entry: u32| entry as usize * table.stride();
        let found = index.present.find(hash, |&entry| {
            let stored = &object.words[offset(entry)..][..key.len()];
            if table.key.is_integral {
                stored.iter().eq(key)
            } else {
                index.hashes[entry as usize] == hash && self.equal(stored, key, table.key)
            }
        });
        found.map(|&entry| offset(entry))
    }

    /// Stores a value under a copy of the key. If the budget stops it, the table is as before.
    pub fn put(&mut self, table: HashTableView, key: &[Word], value: &[Word]) -> Outcome<usize> {
        let hash = self.key_hash(table, key);
        if let Some(offset) = self.find_hashed(table, key, hash) {
            self[table.handle].words[offset + key.len()..][..value.len()].copy_from_slice(value);
            return Ok(offset);
        }
        self.reserve(table.stride() + INDEX_WORDS)?;
        self.meter.spend(2 * LOOKUP_STEPS);
        let offset = self[table.handle].words.len();
        self.edit(table.handle, |heap, words| {
            words.extend(key.iter().chain(value));
            let copied = heap.unshare(&mut words[offset..][..key.len()], table.key);
            copied.inspect_err(|_| words.truncate(offset))
        })?;
        self[table.handle].index.get_or_insert_default().add(hash);
        Ok(offset)
    }

    pub fn remove_entry(&mut self, table: HashTableView, offset: usize) {
        self.meter.spend(2 * LOOKUP_STEPS);
        let (object, stride) = (&mut self[table.handle], table.stride());
        let Some(index) = &mut object.index else {
            return;
        };
        let entry = offset / stride;
        let hash = std::mem::replace(&mut index.hashes[entry], REMOVED);
        if let Ok(found) = (index.present).find_entry(hash, |&other| other as usize == entry) {
            found.remove();
        }
        object.words[offset..][..stride].fill(0);
        if index.hashes.len() > 2 * index.present.len() + 8 {
            close_gaps(index, &mut object.words, stride);
        }
    }

    /// The first entry that is present at or after an offset.
    pub fn next_entry(&self, table: HashTableView, from: usize) -> Option<usize> {
        let first = from.div_ceil(table.stride());
        let hashes = self[table.handle].index.as_ref()?.hashes.get(first..)?;
        let gap = hashes.iter().take_while(|&&hash| hash == REMOVED).count();
        self.meter.spend(gap / 2);
        (gap < hashes.len()).then(|| (first + gap) * table.stride())
    }

    /// The key and the value of each entry, in order.
    pub fn entries(&self, table: HashTableView) -> impl Iterator<Item = (&[Word], &[Word])> {
        let object = &self[table.handle];
        let hashes = object.index.iter().flat_map(|index| &index.hashes);
        (object.words.chunks_exact(table.stride()).zip(hashes))
            .filter(|&(_, &hash)| hash != REMOVED)
            .map(move |(entry, _)| entry.split_at(table.key.width()))
    }

    pub(super) fn tables_equal(
        &self,
        a: Word,
        b: Word,
        key: &WordLayout,
        value: &WordLayout,
    ) -> bool {
        let table = |handle| HashTableView { handle, key, value };
        let is_in_b = |(own_key, own_value): (&[Word], &[Word])| {
            self.find(table(b), own_key).is_some_and(|offset| {
                let other = &self[b].words[offset + key.width()..][..value.width()];
                self.equal(own_value, other, value)
            })
        };
        self.table_len(a) == self.table_len(b) && self.entries(table(a)).all(is_in_b)
    }

    pub(super) fn copy_table(
        &mut self,
        original: Word,
        key: &WordLayout,
        value: &WordLayout,
    ) -> Outcome<Word> {
        self.reserve(self[original].size_in_words())?;
        let mut copy = self[original].clone();
        for entry in copy.words.chunks_exact_mut(key.width() + value.width()) {
            let (own_key, own_value) = entry.split_at_mut(key.width());
            self.unshare(own_key, key)?;
            self.unshare(own_value, value)?;
        }
        let new = self.vacancy();
        self[new] = copy;
        Ok(new)
    }
}

fn close_gaps(index: &mut HashIndex, words: &mut Vec<Word>, stride: usize) {
    let hashes = std::mem::take(index).hashes;
    for (entry, hash) in hashes.into_iter().enumerate() {
        if hash != REMOVED {
            words.copy_within(
                entry * stride..(entry + 1) * stride,
                index.hashes.len() * stride,
            );
            index.add(hash);
        }
    }
    words.truncate(index.hashes.len() * stride);
}
