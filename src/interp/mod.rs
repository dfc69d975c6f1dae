//! Runs the IR under a budget, as typed register bytecode, and searches games.
//!
//! Every value is one or more 64-bit words, with no tag: a tuple is its fields side by side, and a
//! collection is a handle into the [`heap`]. [`compile`] settles all types, so an instruction knows
//! what its words mean; what is too large for one instruction is in the [`library`].

mod bytecode;
mod compile;
mod executable;
mod faults;
mod game;
mod heap;
mod library;
mod machine;
mod process;
mod processor;
mod shape;
mod vm;

#[cfg(test)]
mod tests;

pub use bytecode::Condition;
pub use executable::{Executable, Machine};
pub use process::{ChoiceKind, Chooser, Process};

use crate::diagnostic::Diagnostic;

/// What one case or query may use. Both are counted, not measured, so they repeat exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// A step is one instruction, or as much of a bulk operation: about two nanoseconds.
    pub steps: u64,
    /// Collections, call frames, output and new game positions, on top of what `setup` left.
    pub bytes: usize,
}

/// Why a run gave no answer.
#[derive(Clone, Debug)]
pub enum Stop {
    OutOfBudget,
    /// The program is at fault, as with an overflow or a bad index.
    Error(Diagnostic),
}

impl From<Diagnostic> for Stop {
    fn from(error: Diagnostic) -> Self {
        Self::Error(error)
    }
}

type Outcome<T = ()> = Result<T, Stop>;

/// An int, a bool, a character, the bits of a float, or the handle of a collection.
type Word = i64;

const WORD_BYTES: usize = size_of::<Word>();

fn float(word: Word) -> f64 {
    f64::from_bits(word.cast_unsigned())
}

fn float_word(value: f64) -> Word {
    value.to_bits().cast_signed()
}
