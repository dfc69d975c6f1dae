//! Operations that are too large, or too rare, to be instructions.
//!
//! Each pays for its work, and for bulk work beforehand. Each reads its arguments before it writes
//! its result, which may share a register with one of them.

pub mod exact;
pub mod floats;
pub mod integers;
pub mod ordering;
pub mod sequences;
pub mod tables;
pub mod text;

use super::bytecode::{Frame, Register};
use super::heap::{HashTableView, Heap};
use super::shape::WordLayout;
use super::{Outcome, Word, faults};
use crate::lang::ir::primitive::PrimitiveKind;

pub type Routine = fn(&mut Heap, RoutineArgs) -> Outcome;

/// What entering a routine costs.
pub const CALL_STEPS: i64 = 3;

pub struct RoutineCall {
    pub routine: Routine,
    pub result: Register,
    pub arguments: [Register; 4],
    /// Of the values at hand, or of the items or keys of the collection at hand.
    pub item: WordLayout,
    /// Of a dict's values, or of the keys of a sort.
    pub value: WordLayout,
    /// What to write, or to write between items.
    pub text: String,
    /// A number that is known when compiling, such as a count of items or of decimals.
    pub count: usize,
    /// Of the primitive, for [`plain_function`].
    pub implementation: &'static PrimitiveKind,
}

/// A call in the running frame.
pub struct RoutineArgs<'a> {
    pub call: &'a RoutineCall,
    pub frame: &'a mut Frame,
}

impl<'a> RoutineArgs<'a> {
    fn word(&self, argument: usize) -> Word {
        self.frame[usize::from(self.call.arguments[argument])]
    }

    fn words(&self, argument: usize, count: usize) -> &[Word] {
        &self.frame[usize::from(self.call.arguments[argument])..][..count]
    }

    fn shape(&self) -> &'a WordLayout {
        &self.call.item
    }

    fn width(&self) -> usize {
        self.call.item.width()
    }

    fn item(&self, argument: usize) -> &[Word] {
        self.words(argument, self.width())
    }

    /// The first argument, as a table.
    fn table(&self) -> HashTableView<'a> {
        HashTableView {
            handle: self.word(0),
            key: &self.call.item,
            value: &self.call.value,
        }
    }

    fn give(self, result: impl Into<Word>) -> Outcome {
        self.frame[usize::from(self.call.result)] = result.into();
        Ok(())
    }

    /// Sets a result of any width, and lends it.
    fn give_words(&mut self, result: &[Word]) -> &mut [Word] {
        let registers = &mut self.frame[usize::from(self.call.result)..][..result.len()];
        match (&mut *registers, result) {
            ([register], [word]) => *register = *word,
            (registers, _) => registers.copy_from_slice(result),
        }
        registers
    }

    /// Makes an argument the result, and lends it.
    fn give_argument(&mut self, argument: usize) -> &mut [Word] {
        let (from, width) = (usize::from(self.call.arguments[argument]), self.width());
        let to = usize::from(self.call.result);
        self.frame.copy_within(from..from + width, to);
        &mut self.frame[to..to + width]
    }
}

/// A deep copy of any value.
pub fn copy(heap: &mut Heap, mut args: RoutineArgs) -> Outcome {
    let shape = args.shape();
    heap.unshare(args.give_argument(0), shape)
}

/// Runs a primitive whose row says how to compute it.
pub fn plain_function(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    match args.call.implementation {
        PrimitiveKind::Integer(function) => integers::apply(heap, args, function),
        PrimitiveKind::Float(function) => {
            let arity = args.call.count;
            floats::apply(heap, args, function.c, arity, function.compute)
        }
        PrimitiveKind::Custom => Err(faults::error("this primitive is not a plain function")),
    }
}
