//! Comparing, sorting, bisection and heaps.

use std::cmp::Ordering;

use super::RoutineArgs;
use super::sequences::non_empty;
use crate::interp::heap::Heap;
use crate::interp::shape::WordLayout;
use crate::interp::{Outcome, WORD_BYTES, Word, faults};

/// Gives -1, 0 or 1.
pub fn compare(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    let order = heap.compare(args.item(0), args.item(1), args.shape());
    args.give(order as i8)
}

pub fn min(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    choose(heap, args, Ordering::Less)
}

pub fn max(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    choose(heap, args, Ordering::Greater)
}

fn choose(heap: &Heap, mut args: RoutineArgs, better: Ordering) -> Outcome {
    let second_wins = heap.compare(args.item(1), args.item(0), args.shape()) == better;
    args.give_argument(usize::from(second_wins));
    Ok(())
}

pub fn min_of(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    best_of(heap, args, Ordering::Less)
}

pub fn max_of(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    best_of(heap, args, Ordering::Greater)
}

fn best_of(heap: &mut Heap, mut args: RoutineArgs, better: Ordering) -> Outcome {
    let (items, shape) = (heap[args.word(0)].items(), args.shape());
    heap.meter.afford(items.len() / 2)?;
    let best = if shape.is_integral && shape.width() == 1 {
        let best = if better.is_lt() {
            items.iter().min()
        } else {
            items.iter().max()
        };
        best.map(std::slice::from_ref)
    } else {
        let beats = |item, best| heap.compare(item, best, shape) == better;
        (items.chunks_exact(shape.width()))
            .reduce(|best, item| if beats(item, best) { item } else { best })
    };
    let result = args.give_words(best.ok_or_else(|| faults::empty("take the min or max of"))?);
    heap.unshare(result, shape)
}

pub fn bisect_left(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    bisect(heap, args, Ordering::is_lt)
}

pub fn bisect_right(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    bisect(heap, args, Ordering::is_le)
}

fn bisect(heap: &Heap, args: RoutineArgs, stands_before: impl Fn(Ordering) -> bool) -> Outcome {
    let (items, width) = (&heap[args.word(0)].words, args.width());
    let (mut low, mut high) = (0, items.len() / width);
    while low < high {
        let middle = low.midpoint(high);
        let item = &items[middle * width..][..width];
        if stands_before(heap.compare(item, args.item(1), args.shape())) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    args.give(low as Word)
}

pub fn sort(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    let (list, shape) = (args.word(0), args.shape());
    if !shape.is_integral || shape.width() > 2 {
        return sort_by_keys(heap, &args, (list, shape), |order| order);
    }
    heap.meter.afford(sorting_steps(heap[list].words.len()))?;
    match shape.width() {
        1 => heap[list].words.sort_unstable(),
        _ => heap[list].words.as_chunks_mut::<2>().0.sort_unstable(),
    }
    Ok(())
}

pub fn sort_by(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    sort_by_keys(heap, &args, (args.word(1), &args.call.value), |order| order)
}

pub fn sort_by_descending(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    sort_by_keys(
        heap,
        &args,
        (args.word(1), &args.call.value),
        Ordering::reverse,
    )
}

fn sorting_steps(count: usize) -> usize {
    count * (count + 1).ilog2() as usize
}

fn sort_by_keys(
    heap: &mut Heap,
    args: &RoutineArgs,
    (keys, key_shape): (Word, &WordLayout),
    direction: impl Fn(Ordering) -> Ordering,
) -> Outcome {
    let (list, width) = (args.word(0), args.width());
    let (keys, items) = (&heap[keys].words, &heap[list].words);
    let count = items.len() / width;
    heap.meter.afford(2 * sorting_steps(count) + 20)?;
    heap.meter.has_room_for(items.len() * WORD_BYTES)?;
    let key = |item: u32| &keys[item as usize * key_shape.width()..][..key_shape.width()];
    let mut order: Vec<u32> = (0..count as u32).collect();
    order.sort_by(|&a, &b| direction(heap.compare(key(a), key(b), key_shape)));
    let mut sorted = Vec::with_capacity(items.len());
    sorted.extend((order.iter()).flat_map(|&item| &items[item as usize * width..][..width]));
    heap[list].words = sorted;
    Ok(())
}

pub fn heapify(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    heap.meter.afford(2 * heap[args.word(0)].words.len())?;
    heap.edit(args.word(0), |heap, words| {
        let parents = words.len() / args.width() / 2;
        let mut tree = HeapQueue::new(heap, words, args.shape());
        (0..parents).rev().for_each(|parent| tree.sink(parent));
    });
    Ok(())
}

pub fn heap_push(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    heap.reserve(args.width())?;
    heap.edit(args.word(0), |heap, words| {
        let last = words.len() / args.width();
        words.extend(args.item(1));
        HeapQueue::new(heap, words, args.shape()).raise(last, 0);
    });
    Ok(())
}

pub fn heap_pop(heap: &mut Heap, mut args: RoutineArgs) -> Outcome {
    let (list, width) = (args.word(0), args.width());
    non_empty(&mut heap[list])?;
    heap.edit(list, |heap, words| {
        args.give_words(&words[..width]);
        let last = words.len() - width;
        words.copy_within(last.., 0);
        words.truncate(last);
        HeapQueue::new(heap, words, args.shape()).sink(0);
    });
    Ok(())
}

/// A binary heap that moves its items as `heapq` does, since a program can see where they end up.
struct HeapQueue<'a> {
    heap: &'a Heap,
    words: &'a mut [Word],
    shape: &'a WordLayout,
}

impl<'a> HeapQueue<'a> {
    fn new(heap: &'a Heap, words: &'a mut [Word], shape: &'a WordLayout) -> Self {
        Self { heap, words, shape }
    }

    fn is_less(&self, a: usize, b: usize) -> bool {
        let item = |at: usize| &self.words[at * self.shape.width()..][..self.shape.width()];
        self.heap.compare(item(a), item(b), self.shape).is_lt()
    }

    fn swap(&mut self, a: usize, b: usize) {
        let width = self.shape.width();
        self.heap.meter.spend(2 * width);
        for word in 0..width {
            self.words.swap(a * width + word, b * width + word);
        }
    }

    fn raise(&mut self, mut at: usize, root: usize) {
        while at > root && self.is_less(at, (at - 1) / 2) {
            self.swap(at, (at - 1) / 2);
            at = (at - 1) / 2;
        }
    }

    /// Takes an item all the way down, then back up to where it belongs.
    fn sink(&mut self, root: usize) {
        let count = self.words.len() / self.shape.width();
        let mut at = root;
        while 2 * at + 1 < count {
            let left = 2 * at + 1;
            let child = left + usize::from(left + 1 < count && !self.is_less(left, left + 1));
            self.swap(at, child);
            at = child;
        }
        self.raise(at, root);
    }
}
