//! Lists and deques, and what strings share with them.

use super::RoutineArgs;
use crate::interp::heap::{Heap, Object};
use crate::interp::{Outcome, Word, faults};

/// Stands for a slice's missing bound. A bound that is given is first raised above it.
pub const NO_BOUND: Word = Word::MIN;

/// Where an index points, counting from the end if it is negative.
#[inline(always)]
pub fn resolve(index: Word, length: usize) -> Outcome<usize> {
    let from_start = if index < 0 {
        index + length as Word
    } else {
        index
    };
    match from_start as usize {
        at if at < length => Ok(at),
        _ => Err(faults::bad_index(index, length)),
    }
}

/// A collection of the `count` words that start at the first argument.
pub fn literal(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    let new = heap.sequence_of(args.words(0, args.call.count))?;
    args.give(new)
}

pub fn filled(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    let count = args.word(1).max(0) as usize;
    let new = heap.build(count.saturating_mul(args.width()), |heap, words| {
        match args.item(0) {
            &[word] => words.resize(count, word),
            item => (0..count).for_each(|_| words.extend_from_slice(item)),
        }
        heap.unshare(words, args.shape())
    })?;
    args.give(new)
}

pub fn repeat(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    let original = args.word(0);
    let length = (args.word(1).max(0) as usize).saturating_mul(heap[original].words.len());
    let new = heap.build(length, |heap, words| {
        words.extend(heap[original].words.iter().cycle().take(length));
        heap.unshare(words, args.shape())
    })?;
    args.give(new)
}

pub fn concatenate(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    let (a, b) = (args.word(0), args.word(1));
    let new = heap.build(heap[a].words.len() + heap[b].words.len(), |heap, words| {
        words.extend_from_slice(&heap[a].words);
        words.extend_from_slice(&heap[b].words);
        heap.unshare(words, args.shape())
    })?;
    args.give(new)
}

pub fn slice(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    let (original, step, width) = (args.word(0), args.word(3), args.width());
    if step == 0 {
        return Err(faults::error("the step of a slice is zero"));
    }
    let length = (heap[original].words.len() / width) as Word;
    let (start, count) = slice_extent(length, args.word(1), args.word(2), step);
    let new = heap.build(count * width, |heap, words| {
        let source = &heap[original].words;
        let item = |number: Word| &source[(start + number * step) as usize * width..];
        if step == 1 {
            words.extend_from_slice(&item(0)[..count * width]);
        } else {
            words.extend((0..count as Word).flat_map(|number| &item(number)[..width]));
        }
        heap.unshare(words, args.shape())
    })?;
    args.give(new)
}

/// The first index of a slice, and its number of items.
fn slice_extent(length: Word, start: Word, stop: Word, step: Word) -> (Word, usize) {
    let (lowest, highest) = if step > 0 {
        (0, length)
    } else {
        (-1, length - 1)
    };
    let clamp = |bound: Word, default: Word| match bound {
        NO_BOUND => default,
        _ if bound < 0 => (bound + length).max(lowest),
        _ => bound.min(highest),
    };
    let (start, distance) = if step > 0 {
        let start = clamp(start, lowest);
        (start, clamp(stop, highest) - start)
    } else {
        let start = clamp(start, highest);
        (start, start - clamp(stop, lowest))
    };
    let count = (distance.max(0) as u64).div_ceil(step.unsigned_abs());
    (start, count as usize)
}

pub fn contains(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    let (items, wanted, shape) = (heap[args.word(0)].items(), args.item(1), args.shape());
    let found = if let (&[wanted], true) = (wanted, shape.is_integral) {
        let before = items.iter().position(|&item| item == wanted);
        heap.meter.spend(before.unwrap_or(items.len()) / 2);
        before.is_some()
    } else {
        (items.chunks_exact(shape.width())).any(|item| heap.equal(item, wanted, shape))
    };
    args.give(found)
}

pub fn extend(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    let (target, more) = (args.word(0), args.word(1));
    heap.reserve(heap[more].items().len())?;
    heap.edit(target, |heap, words| {
        let end = words.len();
        if more == target {
            words.extend_from_within(..);
        } else {
            words.extend_from_slice(heap[more].items());
        }
        heap.unshare(&mut words[end..], args.shape())
    })
}

pub fn insert(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    let (list, index, width) = (args.word(0), args.word(1), args.width());
    let length = (heap[list].words.len() / width) as Word;
    let at = if index < 0 { index + length } else { index }.clamp(0, length) as usize * width;
    heap.reserve(width)?;
    heap.meter.afford((heap[list].words.len() - at) / 8)?;
    heap[list]
        .words
        .splice(at..at, args.item(2).iter().copied());
    Ok(())
}

pub fn remove(heap: &mut Heap, mut args: RoutineArgs) -> Outcome {
    let (list, width) = (args.word(0), args.width());
    let at = resolve(args.word(1), heap[list].words.len() / width)? * width;
    heap.meter.afford((heap[list].words.len() - at) / 8)?;
    args.give_words(heap[list].words.drain(at..at + width).as_slice());
    Ok(())
}

pub fn pop(heap: &mut Heap, mut args: RoutineArgs) -> Outcome {
    let sequence = non_empty(&mut heap[args.word(0)])?;
    let last = sequence.words.len() - args.width();
    args.give_words(&sequence.words[last..]);
    sequence.words.truncate(last);
    Ok(())
}

pub fn pop_front(heap: &mut Heap, mut args: RoutineArgs) -> Outcome {
    let (deque, width) = (non_empty(&mut heap[args.word(0)])?, args.width());
    args.give_words(&deque.items()[..width]);
    deque.start += width;
    if deque.start > 2 * deque.items().len() + 64 {
        deque.words.drain(..deque.start);
        deque.start = 0;
    }
    Ok(())
}

pub fn push_front(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    let (handle, width) = (args.word(0), args.width());
    heap.reserve(width)?;
    let deque = &mut heap[handle];
    if deque.start < width {
        let room = deque.items().len() + 4 * width;
        deque.words.splice(..0, std::iter::repeat_n(0, room));
        deque.start += room;
    }
    deque.start -= width;
    deque.words[deque.start..][..width].copy_from_slice(args.item(1));
    Ok(())
}

pub fn non_empty(sequence: &mut Object) -> Outcome<&mut Object> {
    if sequence.items().is_empty() {
        return Err(faults::empty("pop from"));
    }
    Ok(sequence)
}

pub fn reverse(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    heap.meter.afford(heap[args.word(0)].items().len() / 2)?;
    let sequence = &mut heap[args.word(0)];
    let items = &mut sequence.words[sequence.start..];
    items.reverse();
    if args.width() > 1 {
        (items.chunks_exact_mut(args.width())).for_each(<[Word]>::reverse);
    }
    Ok(())
}

pub fn clear(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    heap[args.word(0)].clear();
    Ok(())
}
