//! Asks a game's rules about positions.

use std::ops::ControlFlow;

use super::memo::{LOST, OPEN, WON};
use super::positions::Id;
use super::{END_OF_MOVE, Searches};
use crate::diagnostic::Diagnostic;
use crate::interp::bytecode::{Address, Bytecode, GameEntry};
use crate::interp::heap::Heap;
use crate::interp::vm::Vm;
use crate::interp::{Outcome, Stop, Word, faults};
use crate::lang::{Play, Value};

/// A longer cycle is shown without its middle.
const LONGEST_CYCLE_SHOWN: usize = 12;

const MOVE_STEPS: usize = 2;
const POSITION_STEPS: usize = 12;

/// What a search wants from `moves`, and what it has found so far.
#[derive(Default)]
pub struct MoveRequest {
    wanted: Wanted,
    found: MovesFound,
}

#[derive(Clone, Copy, Default)]
enum Wanted {
    #[default]
    AllMoves,
    /// The positions whose outcome is not known, unless one is known to be lost.
    UndecidedMoves,
    AnyMove,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum MovesFound {
    #[default]
    NoMove,
    Moves,
    WinningMove,
    /// A move to a position on the search's path.
    Repetition(Id),
}

impl Searches {
    /// Takes note of a move that leaves these positions, and says whether to go on.
    #[inline(always)]
    pub fn note_move(&mut self, heap: &Heap, parts: &[Word]) -> Outcome<ControlFlow<()>> {
        heap.meter.spend(MOVE_STEPS);
        self.request.found = MovesFound::Moves;
        match self.request.wanted {
            Wanted::AnyMove => return Ok(ControlFlow::Break(())),
            Wanted::AllMoves => {
                let mut rest = parts;
                while let Some((part, others)) = rest.split_at_checked(self.position.width()) {
                    heap.meter.spend(MOVE_STEPS);
                    let id = self.id(heap, part)?;
                    self.moves.push(id);
                    rest = others;
                }
                self.moves.push(END_OF_MOVE);
            }
            Wanted::UndecidedMoves => {
                let id = self.id(heap, parts)?;
                match self.memo().facts(id).outcome {
                    WON => return Ok(ControlFlow::Continue(())),
                    LOST => self.request.found = MovesFound::WinningMove,
                    OPEN => self.request.found = MovesFound::Repetition(id),
                    _ => self.moves.push(id),
                }
                if self.request.found != MovesFound::Moves {
                    return Ok(ControlFlow::Break(()));
                }
            }
        }
        let stacks = size_of_val(&self.moves[..]) + size_of_val(&self.path[..]);
        heap.meter.has_room_for(stacks).map(ControlFlow::Continue)
    }
}

/// One search: a machine, and the place on its stack where the rules run.
pub struct GameSearch<'a> {
    pub vm: &'a mut Vm,
    pub code: &'a Bytecode,
    pub game: &'a GameEntry,
    pub base: usize,
}

impl GameSearch<'_> {
    pub fn searches(&mut self) -> &mut Searches {
        &mut self.vm.searches
    }

    /// The position that the search was asked about.
    pub fn argument(&mut self) -> Outcome<Id> {
        let position = &self.vm.stack[self.base..][..self.game.position.width()];
        self.vm.searches.id(&self.vm.heap, position)
    }

    pub fn list_argument(&mut self) -> Outcome<Vec<Id>> {
        let (heap, searches) = (&self.vm.heap, &mut self.vm.searches);
        let list = heap[self.vm.stack[self.base]].items();
        heap.meter.afford(list.len() * MOVE_STEPS)?;
        let parts = list.chunks_exact(self.game.position.width());
        parts.map(|part| searches.id(heap, part)).collect()
    }

    /// Adds every move from a position to the search's moves.
    pub fn add_moves(&mut self, position: Id) -> Outcome {
        self.ask(position, Wanted::AllMoves).map(drop)
    }

    /// Adds the positions that are left to search, in a game that never splits.
    pub fn add_undecided_moves(&mut self, position: Id) -> Outcome<MovesFound> {
        self.ask(position, Wanted::UndecidedMoves)
    }

    pub fn has_moves(&mut self, position: Id) -> Outcome<bool> {
        Ok(self.ask(position, Wanted::AnyMove)? != MovesFound::NoMove)
    }

    /// Whether a player who has no move here wins.
    pub fn stuck_wins(&mut self, position: Id) -> Outcome<bool> {
        match self.game.stuck_wins {
            Some(function) => {
                self.call(function, position)?;
                Ok(self.vm.stack[self.base] != 0)
            }
            None => Ok(self.game.play == Play::Misere),
        }
    }

    fn ask(&mut self, position: Id, wanted: Wanted) -> Outcome<MovesFound> {
        let found = MovesFound::NoMove;
        self.searches().request = MoveRequest { wanted, found };
        self.call(self.game.moves, position)?;
        Ok(self.searches().request.found)
    }

    fn call(&mut self, function: Address, position: Id) -> Outcome {
        self.vm.heap.meter.spend(POSITION_STEPS);
        self.load(position)?;
        if self.vm.heap.needs_collection() {
            self.vm.collect(self.code, self.base)?;
        }
        let outcome = self.vm.execute(self.code, function, self.base);
        outcome.map_err(|stop| match stop {
            Stop::Error(error) => {
                let position = self.shown(position);
                error.note(format!("the position is {position}")).into()
            }
            Stop::OutOfBudget => stop,
        })
    }

    /// Puts a position where the rules take their argument.
    fn load(&mut self, position: Id) -> Outcome {
        let shape = &self.game.position;
        let flat = self.vm.searches.memos.current.positions.runs.get(position);
        let registers = &mut self.vm.stack[self.base..][..shape.width()];
        self.vm.heap.unflatten(flat, shape, registers).map(drop)
    }

    pub fn value(&mut self, position: Id) -> Outcome<Value> {
        self.load(position)?;
        Ok((self.vm.heap).export(&self.vm.stack[self.base..], &self.game.position.ty))
    }

    pub fn shown(&mut self, position: Id) -> String {
        (self.value(position)).map_or_else(|_| "…".into(), faults::shortened)
    }

    /// The error for a line of play that goes from its last position back to its first.
    pub fn cycle(&mut self, line: &[Id], show: fn(&mut Self, Id) -> String) -> Stop {
        let half = LONGEST_CYCLE_SHOWN / 2;
        let mut shown = Vec::new();
        for (number, &position) in line.iter().chain(line.first()).enumerate() {
            if number < half || number + half > line.len() {
                shown.push(show(self, position));
            } else if number == half {
                shown.push("…".into());
            }
        }
        Diagnostic::error("under these rules a position can come back")
            .at(self.code.place(self.game.at))
            .note(format!("the cycle is {}", shown.join(" → ")))
            .hint("every line of play must end; check that each move makes progress")
            .into()
    }
}
