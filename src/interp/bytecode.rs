//! The instructions, and a whole compiled program.

use std::sync::Arc;

use super::library::RoutineCall;
use super::shape::WordLayout;
use super::{Outcome, Word, faults};
use crate::diagnostic::{Place, SourceFile};
use crate::lang::ir::{Expr, Location, NodeId};
use crate::lang::{Play, Type};

/// A word of the running frame.
pub type Register = u16;

/// Every register can index this, so no access needs a bounds check. Frames overlap: a callee's
/// begins where its caller's registers in use end.
pub type Frame = [Word; FRAME_WORDS];

pub const FRAME_WORDS: usize = 1 << Register::BITS;

/// The index of an instruction.
pub type Address = u32;

/// The first register is the destination, where there is one. `Imm` takes a constant operand.
#[derive(Clone, Copy, Debug)]
pub enum Op {
    Const(Register, Word),
    Move(Register, Register),
    /// From a register of the top level.
    GetOuter(Register, Register),
    SetOuter(Register, Register),

    Add(Register, Register, Register),
    Sub(Register, Register, Register),
    Mul(Register, Register, Register),
    FloorDiv(Register, Register, Register),
    Mod(Register, Register, Register),
    And(Register, Register, Register),
    Or(Register, Register, Register),
    Xor(Register, Register, Register),
    Shl(Register, Register, Register),
    Shr(Register, Register, Register),
    Min(Register, Register, Register),
    Max(Register, Register, Register),
    MulMod(Register, Register, Register, Register),
    Negate(Register, Register),
    Abs(Register, Register),
    AddImm(Register, Register, Word),
    MulImm(Register, Register, Word),
    /// By a positive constant, as is `ModImm`.
    FloorDivImm(Register, Register, Word),
    ModImm(Register, Register, Word),
    AndImm(Register, Register, Word),
    XorImm(Register, Register, Word),
    ShrImm(Register, Register, u32),

    FloatAdd(Register, Register, Register),
    FloatSub(Register, Register, Register),
    FloatMul(Register, Register, Register),
    FloatDiv(Register, Register, Register),
    FloatLess(Register, Register, Register),
    FloatAtMost(Register, Register, Register),
    FloatEqual(Register, Register, Register),
    IntToFloat(Register, Register),

    Jump(Address),
    JumpEq(Register, Register, Address),
    JumpNe(Register, Register, Address),
    JumpLt(Register, Register, Address),
    JumpLe(Register, Register, Address),
    JumpEqImm(Register, Word, Address),
    JumpNeImm(Register, Word, Address),
    JumpLtImm(Register, Word, Address),
    JumpGtImm(Register, Word, Address),
    /// Adds one to a counter, and jumps if it is still below the second register.
    CountUp(Register, Register, Address),
    /// The same by the step in the third register, in either direction.
    CountBy(Register, Register, Register, Address),
    /// Takes the word of a list at a cursor, advances the cursor and jumps; or else goes on.
    Next(Register, Register, Register, Address),
    /// The same for items of this many words, and for deques.
    NextItem(Register, Register, Register, u16, Address),

    /// The number of words in a sequence.
    Len(Register, Register),
    /// Indexes a list or string of one-word items, or the words of a table.
    Get(Register, Register, Register),
    /// Indexes twice, as `a[i][j]` does.
    GetNested(Register, Register, Register, Register),
    /// List, index, value.
    Set(Register, Register, Register),
    /// Indexes any sequence, for one word of the item.
    GetPart(Register, Register, Register, ItemWord),
    SetPart(Register, Register, Register, ItemWord),
    /// Sequence, word.
    Push(Register, Register),

    /// Runs one of [`Bytecode::calls`].
    Library(u32),
    /// The callee's frame starts at the register, with its arguments; so does its result.
    Call(Register, Address),
    Return(Register),
    /// The register holds the argument, then the result; frames from there on are free.
    Search(GameQuery, Register),
    /// A move that leaves the positions in this many words, from the register on.
    Yield(Register, u16),
    YieldList(Register),
    /// Notes which way one of [`Bytecode::branches`] went.
    Record(u32, bool),
    /// Notes, as one of those, whether a register differs from what it held here the first time.
    Watch(u32, Register),
    /// Asks the process: the result, then the arguments.
    System(crate::lang::ir::System, Register, [Register; 3]),
    /// Stops with one of [`Bytecode::failures`].
    Fail(u32),
    Halt,
}

/// One word within items of several.
#[derive(Clone, Copy, Debug)]
pub struct ItemWord {
    pub width: u16,
    pub offset: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameQuery {
    Wins,
    WinsSum,
    Grundy,
}

impl Op {
    pub fn target_mut(&mut self) -> Option<&mut Address> {
        match self {
            Self::Jump(to)
            | Self::JumpEq(.., to)
            | Self::JumpNe(.., to)
            | Self::JumpLt(.., to)
            | Self::JumpLe(.., to)
            | Self::JumpEqImm(.., to)
            | Self::JumpNeImm(.., to)
            | Self::JumpLtImm(.., to)
            | Self::JumpGtImm(.., to)
            | Self::CountUp(.., to)
            | Self::CountBy(.., to)
            | Self::Next(.., to)
            | Self::NextItem(.., to)
            | Self::Call(_, to) => Some(to),
            _ => None,
        }
    }
}

/// An expression whose outcomes are recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Condition {
    pub id: NodeId,
    pub at: Location,
}

impl Condition {
    pub(super) fn of(&Expr { id, at, .. }: &Expr) -> Self {
        Self { id, at }
    }
}

#[derive(Default)]
pub struct Bytecode {
    pub ops: Vec<Op>,
    /// One for each instruction.
    pub locations: Vec<Location>,
    pub files: Vec<Arc<SourceFile>>,
    pub calls: Vec<RoutineCall>,
    pub failures: Vec<FailedCheck>,
    /// The conditions whose results are recorded, if any are.
    pub branches: Vec<Condition>,
    /// The heap's first objects, which nothing changes.
    pub constants: Vec<Vec<Word>>,
    pub top: TopLevel,
    /// The most registers that any frame uses.
    pub largest_frame: usize,
    pub game: Option<GameEntry>,
}

impl Bytecode {
    pub fn place(&self, at: Location) -> Place {
        self.files[usize::from(at.file)].place(at.span)
    }

    pub fn game(&self) -> Outcome<&GameEntry> {
        (self.game.as_ref()).ok_or_else(|| faults::error("the problem has no `[game]`"))
    }
}

/// `setup`, which starts at address 0, and the case. They share the first frame.
#[derive(Default)]
pub struct TopLevel {
    /// How many registers, from the first, outlast a case.
    pub setup_registers: usize,
    /// The rules' own top level, if it must run for each case.
    pub prologue: Option<Address>,
    pub case: Address,
    pub case_number: Register,
    pub inputs: Vec<(Register, Type)>,
    pub result: Option<(Register, Type)>,
    pub cases_change_setup: bool,
    /// Whether anything that `setup` left can change, memos included.
    pub setup_can_change: bool,
}

pub struct GameEntry {
    pub play: Play,
    pub position: WordLayout,
    pub moves: Address,
    pub stuck_wins: Option<Address>,
    pub splits: bool,
    /// The case's variables on which the rules depend.
    pub parameters: Vec<(Register, WordLayout)>,
    pub at: Location,
}

/// A failed check, and the variables that help to explain it.
pub struct FailedCheck {
    pub message: String,
    pub shown: Vec<(String, Register, Type)>,
}
