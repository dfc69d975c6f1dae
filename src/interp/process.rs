//! What a whole program asks of its process: its streams, its exit, and a generator's choices.

use std::ops::ControlFlow;

use super::heap::Heap;
use super::{Outcome, Stop, Word, faults, float_word};
use crate::interval::Interval;
use crate::lang::ir::System;

/// The numbers are those of `library/steered/random.py`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChoiceKind {
    /// An integer whose size means something.
    Number,
    /// One of several alternatives, or a fraction.
    Pick,
    /// The generator's argument, or its clock.
    Seed,
}

/// Stands in for `random`.
pub trait Chooser {
    /// A run begins, or begins again with exact integers.
    fn restart(&mut self);

    /// `site` is the same for calls from the same place. Nothing ends the run, as out of budget.
    fn choose(&mut self, site: u64, kind: ChoiceKind, range: Interval) -> Option<i64>;
}

#[derive(Default)]
pub struct Process<'a> {
    input: &'a [u8],
    position: usize,
    /// How many of the printed bytes have been flushed.
    flushed: usize,
    chooser: Option<&'a mut dyn Chooser>,
}

impl<'a> Process<'a> {
    pub fn reading(input: &'a [u8]) -> Self {
        Self {
            input,
            ..Self::default()
        }
    }

    pub fn steered_by(chooser: &'a mut dyn Chooser) -> Self {
        Self {
            chooser: Some(chooser),
            ..Self::default()
        }
    }

    pub(super) fn restart(&mut self) {
        (self.position, self.flushed) = (0, 0);
        self.chooser.iter_mut().for_each(|it| it.restart());
    }

    /// Gives the call's result, or breaks if the program has exited.
    pub(super) fn serve(
        &mut self,
        call: System,
        [first, second, third]: [Word; 3],
        heap: &mut Heap,
        site: impl FnOnce() -> u64,
    ) -> Outcome<ControlFlow<(), Word>> {
        let rest = &self.input[self.position..];
        Ok(ControlFlow::Continue(match call {
            System::NextLine => self.take(
                memchr::memchr(b'\n', rest).map_or(rest.len(), |at| at + 1),
                heap,
            )?,
            System::NextBytes => self.take(rest.len().min(first.max(0) as usize), heap)?,
            System::InputSize => self.input.len() as Word,
            System::Flush => {
                self.flushed = heap.printed.len();
                0
            }
            System::Unflushed => (heap.printed.len() - self.flushed) as Word,
            System::Warn | System::Mark => 0,
            System::Exit if first == 0 => return Ok(ControlFlow::Break(())),
            System::Exit => return Err(faults::error("the program exits with an error")),
            System::Clock => float_word(self.choose(site(), 2, 0, i32::MAX.into())? as f64),
            System::Choose => self.choose(site(), first, second, third)?,
        }))
    }

    fn take(&mut self, count: usize, heap: &mut Heap) -> Outcome<Word> {
        let bytes = &self.input[self.position..][..count];
        self.position += count;
        match bytes.is_ascii() {
            true => heap.string_of(bytes),
            false => Err(faults::error("the input is not ASCII")),
        }
    }

    fn choose(&mut self, site: u64, kind: Word, lo: Word, hi: Word) -> Outcome<Word> {
        let kind = [ChoiceKind::Number, ChoiceKind::Pick, ChoiceKind::Seed][kind as usize];
        let chooser = self
            .chooser
            .as_mut()
            .ok_or_else(|| faults::error("there is no clock here"))?;
        chooser
            .choose(site, kind, Interval::between((lo, hi)))
            .ok_or(Stop::OutOfBudget)
    }
}
