//! Frees the objects that no register reaches. Words have no types here: any that looks like a
//! handle is taken for one.

use super::numbers::{upright, words_in};
use super::{HANDLE_TAG, Heap, Object};
use crate::interp::{WORD_BYTES, Word};

/// Little enough garbage to stay in the processor's cache.
const LEAST_GARBAGE_BYTES: usize = 256 << 10;

/// A freed object keeps a buffer of up to this many words for its next use.
const KEPT_WORDS: usize = 32;

impl Heap {
    #[inline(always)]
    pub fn needs_collection(&self) -> bool {
        self.used > self.next_collection
    }

    /// `roots` must hold every handle that is still in use outside the heap.
    pub fn collect(&mut self, roots: &[Word]) {
        let reached = self.mark(roots);
        self.free.clear();
        self.used = 0;
        let objects = self.objects.iter_mut().enumerate().skip(self.constants);
        for (number, object) in objects.rev() {
            if reached[number] {
                object.trim();
                self.used += object.size_in_words() * WORD_BYTES;
            } else {
                object.clear();
                if object.words.capacity() > KEPT_WORDS {
                    object.words = Vec::new();
                }
                self.free.push(number as u32);
            }
        }
        for (value, &is_reached) in self.numbers.iter_mut().zip(&reached) {
            if !is_reached {
                *value = Default::default();
            }
            self.used += words_in(value) * WORD_BYTES;
        }
        self.meter.live = self.used;
        self.release_spare_objects();
        self.plan_collection();
    }

    fn mark(&self, roots: &[Word]) -> Vec<bool> {
        let mut reached = vec![false; self.objects.len()];
        let mut unvisited = Vec::new();
        let mut words = roots;
        loop {
            for word in words {
                let number = (upright(*word) ^ HANDLE_TAG) as usize;
                if let Some(mark @ false) = reached.get_mut(number) {
                    *mark = true;
                    unvisited.push(number as u32);
                }
            }
            match unvisited.pop() {
                Some(number) => words = self.objects[number as usize].items(),
                None => return reached,
            }
        }
    }

    /// After a large case, drops the free objects at the end that small ones will not need.
    fn release_spare_objects(&mut self) {
        let wanted = (self.used + LEAST_GARBAGE_BYTES) / size_of::<Object>();
        let spare = self.free.len().saturating_sub(wanted);
        let from_end = (0..self.objects.len()).rev();
        let at_end = (self.free[..spare].iter().zip(from_end))
            .take_while(|&(&free, last)| free as usize == last)
            .count();
        self.free.drain(..at_end);
        self.objects.truncate(self.objects.len() - at_end);
        self.objects.shrink_to(2 * self.objects.len());
    }

    /// Lets garbage grow in proportion to the cost of collecting it, within the budget's reach.
    pub(super) fn plan_collection(&mut self) {
        let meter = &self.meter;
        let worthwhile = meter.live.max(self.objects.len() * WORD_BYTES);
        let allowed = meter.baseline.max(meter.budget().bytes / 4);
        self.next_collection = meter.live + worthwhile.min(allowed).max(LEAST_GARBAGE_BYTES);
    }
}

impl Object {
    /// Gives back the room of a collection that was once much larger.
    fn trim(&mut self) {
        if self.words.capacity() > 4 * self.words.len() + KEPT_WORDS {
            self.words.shrink_to_fit();
        }
    }
}
