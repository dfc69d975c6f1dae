//! Collects instructions, and hands out labels and registers.

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Result, SourceFile};
use crate::interp::bytecode::{Address, Bytecode, FRAME_WORDS, FailedCheck, Op, Register};
use crate::interp::library::{Routine, RoutineCall};
use crate::interp::shape::WordLayout;
use crate::interp::{Word, heap};
use crate::lang::Type;
use crate::lang::ir::Location;
use crate::lang::ir::primitive::PrimitiveKind;

/// The words of all variables and temporaries that one function, or the top level, has at once.
/// At half a frame, a register plus a width is always a register.
pub const MOST_REGISTERS: usize = FRAME_WORDS / 2 - 1;

/// Stands for an address in instructions, until all addresses are known.
pub type Label = Address;

pub struct Assembler {
    pub code: Bytecode,
    /// Where the next instructions were written.
    pub at: Location,
    addresses: Vec<Address>,
    in_use: usize,
    too_large: Option<Location>,
}

impl Assembler {
    pub fn new(files: Vec<Arc<SourceFile>>) -> Self {
        Self {
            code: Bytecode {
                files,
                // A zeroed word, as in a removed entry, reads as this empty collection.
                constants: vec![Vec::new()],
                ..Bytecode::default()
            },
            at: Location::default(),
            addresses: Vec::new(),
            in_use: 0,
            too_large: None,
        }
    }

    pub fn emit(&mut self, op: Op) {
        self.code.ops.push(op);
        self.code.locations.push(self.at);
    }

    pub fn copy(&mut self, to: Register, from: Register, width: Register) {
        if to != from {
            (0..width).for_each(|word| self.emit(Op::Move(to + word, from + word)));
        }
    }

    /// Calls a routine, whose items and values are those of `shapes`. The call can be amended.
    pub fn library(
        &mut self,
        routine: Routine,
        result: Register,
        given: &[Register],
        (item, value): (WordLayout, WordLayout),
    ) -> &mut RoutineCall {
        let mut arguments = [0; 4];
        arguments[..given.len()].copy_from_slice(given);
        self.emit(Op::Library(self.code.calls.len() as u32));
        self.code.calls.push_mut(RoutineCall {
            routine,
            result,
            arguments,
            item,
            value,
            text: String::new(),
            count: 0,
            implementation: &PrimitiveKind::Custom,
        })
    }

    /// Calls a routine that works on whole values of a type.
    pub fn on_values(
        &mut self,
        routine: Routine,
        result: Register,
        given: &[Register],
        ty: &Type,
    ) -> &mut RoutineCall {
        self.library(
            routine,
            result,
            given,
            (WordLayout::of(ty), WordLayout::of(&Type::Unit)),
        )
    }

    /// Calls a routine that works on the contents of a collection of a type.
    pub fn on_contents(
        &mut self,
        routine: Routine,
        result: Register,
        given: &[Register],
        ty: &Type,
    ) -> &mut RoutineCall {
        self.library(routine, result, given, WordLayout::of_contents(ty))
    }

    pub fn fail(&mut self, message: String, shown: Vec<(String, Register, Type)>) {
        self.emit(Op::Fail(self.code.failures.len() as u32));
        self.code.failures.push(FailedCheck { message, shown });
    }

    /// The handle of a new constant collection.
    pub fn constant(&mut self, words: Vec<Word>) -> Word {
        self.code.constants.push(words);
        heap::handle(self.code.constants.len() - 1)
    }

    /// A new register that holds a word.
    pub fn load(&mut self, word: Word) -> Register {
        let register = self.registers(1);
        self.emit(Op::Const(register, word));
        register
    }

    pub fn address(&self) -> Address {
        self.code.ops.len() as Address
    }

    pub fn label(&mut self) -> Label {
        self.addresses.push(0);
        (self.addresses.len() - 1) as Label
    }

    pub fn bind(&mut self, label: Label) {
        self.addresses[label as usize] = self.address();
    }

    pub fn address_of(&self, label: Label) -> Address {
        self.addresses[label as usize]
    }

    /// The first of some new registers, above all that are in use.
    pub fn registers(&mut self, count: usize) -> Register {
        let first = self.in_use;
        if first + count > MOST_REGISTERS {
            self.too_large.get_or_insert(self.at);
            return 0;
        }
        self.in_use += count;
        self.code.largest_frame = self.code.largest_frame.max(self.in_use);
        first as Register
    }

    pub fn registers_in_use(&self) -> usize {
        self.in_use
    }

    pub fn release_to(&mut self, in_use: usize) {
        self.in_use = in_use;
    }

    pub fn finish(mut self) -> Result<Bytecode> {
        if let Some(at) = self.too_large {
            let message =
                format!("more than {MOST_REGISTERS} variables and tuple fields are in use here");
            return Err(Diagnostic::error(message)
                .at(self.code.place(at))
                .hint("keep the values in a list"));
        }
        for target in self.code.ops.iter_mut().filter_map(Op::target_mut) {
            *target = self.addresses[*target as usize];
        }
        Ok(self.code)
    }
}
