//! Dicts and sets. Lookups give the offset of an entry among the table's words.

use super::RoutineArgs;
use crate::interp::heap::Heap;
use crate::interp::{Outcome, Word, faults};

/// The offset of an entry that is not there.
pub const ABSENT: Word = -1;

fn offset_or_absent(offset: Option<usize>) -> Word {
    offset.map_or(ABSENT, |offset| offset as Word)
}

pub fn len(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    let length = heap.table_len(args.word(0));
    args.give(length as Word)
}

pub fn contains(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    let found = heap.find(args.table(), args.item(1));
    args.give(found.is_some())
}

/// The offset of a key's value, if there is one.
pub fn find_value(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    let found = heap.find(args.table(), args.item(1));
    let value = found.map(|entry| entry + args.width());
    args.give(offset_or_absent(value))
}

/// The offset of a key's value, which must be there.
pub fn locate_value(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    let value = required_entry(heap, &args)? + args.width();
    args.give(value as Word)
}

fn required_entry(heap: &Heap, args: &RoutineArgs) -> Outcome<usize> {
    heap.find(args.table(), args.item(1)).ok_or_else(|| {
        let key = faults::shortened(heap.export(args.item(1), &args.shape().ty));
        faults::error(format!("the key {key} is missing"))
    })
}

/// Stores a value, and gives its offset.
pub fn put(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    let value = args.words(2, args.call.value.width());
    let offset = heap.put(args.table(), args.item(1), value)? + args.width();
    args.give(offset as Word)
}

pub fn add(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    heap.put(args.table(), args.item(1), &[]).map(drop)
}

pub fn remove(heap: &mut Heap, mut args: RoutineArgs) -> Outcome {
    let (table, entry) = (args.table(), required_entry(heap, &args)?);
    let value = &heap[table.handle].words[entry + args.width()..][..table.value.width()];
    args.give_words(value);
    heap.remove_entry(table, entry);
    Ok(())
}

pub fn discard(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    if let Some(entry) = heap.find(args.table(), args.item(1)) {
        heap.remove_entry(args.table(), entry);
    }
    Ok(())
}

/// The entry after the given one, which starts as [`ABSENT`] and ends so.
pub fn next_entry(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    let next = heap.next_entry(args.table(), (args.word(1) + 1) as usize);
    args.give(offset_or_absent(next))
}
