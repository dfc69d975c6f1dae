//! The typed IR: the contract between the front end and the back ends.
//!
//! **Values are owned.** No two variables or items share a collection, except through a
//! [`Type::Ref`], which is itself a plain value. So a back end may copy,
//! move or count references as it likes. A value that is not [plain](Type::is_plain) is borrowed
//! wherever it is used, except where it is *stored*: in `Let` (of a variable that is not
//! `borrowed`), `Assign`, `Return` and `Yield`; as an item of a literal, a branch of `IfElse` or
//! the default of `Entry`; and as an argument that [`Builtin::stores`]. A stored expression is
//! never a bare [place](Expr::is_place), nor a part of another value: it is a fresh value, a
//! [`ExprKind::Move`] or a [`ExprKind::Copy`]. The one `IfElse` that stores nothing is the value
//! of a `borrowed` variable. A dict's key is borrowed, and copied on insertion.
//!
//! **Order of evaluation never matters** among the operands of one node. Calls that write or print
//! do stand inside expressions, but nothing beside them touches what they write. Only `And`, `Or`
//! and `IfElse` have an order. A node's own write (the target of an assignment, an argument that
//! is changed) comes after its operands, which may read the same variable, as in `a[a[0]] = a[1]`
//! or `find(parent[x])`; but no operand is then a *borrow* of that variable.
//!
//! **Operands have exactly the types stated.** Every conversion is a node.
//!
//! **Scopes are blocks.** Each variable is declared once: by `Let`, `Unpack`, a loop or a parameter
//! list, or as an input. Functions do not nest. Names are the user's and need not be distinct.
//! No statement follows one that leaves its block, and only reachable functions are present.

pub mod analysis;
mod builtins;
mod expr;
mod id;
pub mod primitive;
mod retype;
mod stmt;
#[cfg(test)]
mod test_support;
pub mod verify;
mod walk;

use std::ops::Index;
use std::sync::Arc;

pub(crate) use builtins::integer_function;
pub use builtins::{Builtin, MAX_LENGTH, Math, Read, System, bit_length};
pub use expr::{BinaryOp, CompareOp, Expr, ExprKind, Piece, UnaryOp};
pub use id::NodeId;
pub use retype::Retyper;
pub use stmt::{Block, Branch, Counter, Pattern, Stmt, StmtKind};
pub use walk::{
    any_expr, any_stmt, any_type, each_expr, each_expr_mut, each_stmt, each_stmt_mut,
    has_visible_ties,
};

use super::{Integers, Play, Repeat, Type};
use crate::diagnostic::{Place, SourceFile, Span};

#[derive(Clone, Debug)]
pub struct Program {
    /// Indexed by [`VarId`]; the first is [`HEAP`]. Some may be declared nowhere.
    pub variables: Vec<Variable>,
    /// Indexed by [`FunctionId`]; callees come before their callers where recursion allows.
    pub functions: Vec<Function>,
    /// Names bound once to a literal number, bool or char, such as `MOD`; visible everywhere.
    pub constants: Vec<(VarId, Expr)>,
    /// Runs once. What its top level declares is visible in `case`.
    pub setup: Block,
    /// Present if the unit had a reader.
    pub reading: Option<Reading>,
    /// Runs for each case. `Return` ends the case.
    pub case: Block,
    /// In the unit's order. With `reading` they are declared there; without, the back end binds
    /// them, to values that the case owns and may change.
    pub inputs: Vec<VarId>,
    /// `case`, from 1: the back end declares and binds it.
    pub case_number: VarId,
    /// What `case` returns: `Unit`, except for a compiled expression.
    pub result: Type,
    /// Present if the unit had rules and no reader.
    pub game: Option<GameFunctions>,
    /// Whether a case can change what `setup` left, memos of pure functions aside.
    pub cases_change_setup: bool,
    /// Whether an `Int` that passes 64 bits is an error.
    pub width: Integers,
    /// Whether a `Str` or a `Char` may hold more than ASCII. There is then no `Find`, no `Contains` of a
    /// `Str` and no `Joined` text.
    pub has_wide_text: bool,
    /// The integers written in `setup` and `code`, with folded ones such as `10**9 + 7`; ascending.
    pub integers: Vec<i64>,
    /// The same for the rules.
    pub rule_integers: Vec<i64>,
    /// Indexed by [`Location::file`].
    pub files: Vec<Arc<SourceFile>>,
}

impl Program {
    pub fn add_variable(&mut self, variable: Variable) -> VarId {
        self.variables.push(variable);
        VarId(self.variables.len() - 1)
    }

    pub fn place(&self, at: Location) -> Place {
        self.files[usize::from(at.file)].place(at.span)
    }

    /// Every block that is not inside another.
    pub fn bodies(&self) -> impl Iterator<Item = &Block> {
        let functions = self.functions.iter().map(|function| &function.body);
        let reading = self.reading.iter().map(|reading| &reading.body);
        functions
            .chain([&self.setup])
            .chain(reading)
            .chain([&self.case])
    }

    pub fn bodies_mut(&mut self) -> impl Iterator<Item = &mut Block> {
        let functions = self.functions.iter_mut().map(|function| &mut function.body);
        let reading = self.reading.iter_mut().map(|reading| &mut reading.body);
        (functions.chain([&mut self.setup]).chain(reading)).chain([&mut self.case])
    }
}

impl GameFunctions {
    /// What the search calls.
    pub fn functions(&self) -> Vec<FunctionId> {
        [self.moves].into_iter().chain(self.stuck_wins).collect()
    }
}

impl Index<VarId> for Program {
    type Output = Variable;

    fn index(&self, var: VarId) -> &Variable {
        &self.variables[var.0]
    }
}

impl Index<FunctionId> for Program {
    type Output = Function;

    fn index(&self, function: FunctionId) -> &Function {
        &self.functions[function.0]
    }
}

#[derive(Clone, Debug)]
pub struct Reading {
    pub repeat: Repeat,
    /// Runs before each case, in one scope with it. `Return` here means that no case is left.
    pub body: Block,
}

/// What the interpreter's own search needs.
#[derive(Clone, Debug)]
pub struct GameFunctions {
    pub play: Play,
    /// Made of `Int`, `Bool`, `Str`, `Tuple` and `List`.
    pub position: Type,
    /// Takes a position, which it leaves unchanged, and runs a `Yield` for each move. It prints
    /// nothing, starts no search, and changes no outer variable but memos.
    pub moves: FunctionId,
    /// From a position to a `Bool`; never present if the game `splits`.
    pub stuck_wins: Option<FunctionId>,
    /// Whether any `Yield` may have other than one part.
    pub splits: bool,
    /// What the rules read of [`Program::inputs`], by position. Results hold while these are the
    /// same; no case changes them.
    pub inputs_read: Vec<usize>,
    /// How many statements at the start of [`Program::case`] are the rules' own top level. They
    /// must have run before `moves` is called.
    pub prologue: usize,
}

/// Where something was written; see [`Program::place`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Location {
    pub file: u8,
    pub span: Span,
    /// The code is the library's or the search's, and this is only the first call that led to it.
    pub is_first_call: bool,
}

impl Location {
    /// Whether it is in `code`, or in the main file of a whole program.
    pub fn is_in_own_file(self) -> bool {
        self.file == super::unit::Part::Code.file()
    }

    /// Whether the user wrote it, as against the reader, the search and the library.
    pub fn is_in_spec(self) -> bool {
        self.file != super::unit::Part::Reader.file() && !self.is_first_call
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct VarId(pub usize);

/// Stands for all that references refer to, so that analyses treat that as one more outer variable.
pub const HEAP: VarId = VarId(0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FunctionId(pub usize);

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub ty: Type,
    pub scope: Scope,
    /// Some function uses it as an outer variable. It is then declared at the top level of `setup`
    /// or of the case, before any call that reaches it, and is never `borrowed`.
    pub captured: bool,
    /// A reference to a value that lives elsewhere, and never reassigned. These are the parameters
    /// and `ForEach` variables that are not plain, and aliases such as `row = grid[i]`, whose `Let`
    /// has a bare place, or `IfElse`s among such, that nothing changes until the alias's last use.
    /// Of these, only parameters can be `mutated`.
    pub borrowed: bool,
    /// It is the whole target of an `Assign`, `Update` or `Swap`.
    pub reassigned: bool,
    /// It, or a part of it, is changed in place, here or by a function that it is passed to; or
    /// a function writes it as an outer variable.
    pub mutated: bool,
    /// Its value matters to something other than its own next value.
    pub read: bool,
    /// Declared without a value, and perhaps read before it has one, which is an error.
    pub may_be_unbound: bool,
}

impl Variable {
    pub fn new(name: &str, ty: Type, scope: Scope) -> Self {
        Self {
            name: name.to_owned(),
            ty,
            scope,
            captured: false,
            borrowed: false,
            reassigned: false,
            mutated: false,
            read: false,
            may_be_unbound: false,
        }
    }

    /// Whether it keeps the value that it is declared with.
    pub fn is_constant(&self) -> bool {
        !self.reassigned && !self.mutated
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Heap,
    Constant,
    /// Declared somewhere in `setup`.
    Setup,
    /// An input, or declared somewhere in the reading or the case.
    Case,
    Local(FunctionId),
}

/// `@cache` is already lowered, to a dict among the `outer` variables.
#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    /// The comment lines above it, and its docstring.
    pub comments: Vec<String>,
    /// Plain ones are passed by value, the rest by reference; the function changes the caller's
    /// value if the parameter is `mutated`. Such an argument is a place, and overlaps neither
    /// another argument nor an `outer` variable; nor does any argument overlap a written one.
    pub params: Vec<VarId>,
    /// Unless this is `Unit`, the body never runs off its end.
    pub result: Type,
    pub body: Block,
    /// The variables of `setup` and the case that it uses, callees included; in order of id.
    pub outer: Vec<Outer>,
    /// Callees included.
    pub prints: bool,
    /// It can reach itself.
    pub recursive: bool,
    pub at: Location,
}

impl Function {
    /// The outer variables that exist at run time.
    pub fn captures(&self) -> impl Iterator<Item = &Outer> {
        self.outer.iter().filter(|outer| outer.var != HEAP)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outer {
    pub var: VarId,
    /// Reassigned, or changed in place.
    pub written: bool,
}
