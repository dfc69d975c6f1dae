//! A program between lowering and the finished IR.
//!
//! At first it has Python's semantics: nothing is declared except by loops, and assigning a
//! collection shares it. `Copy` is Python's shallow copy.

use std::collections::BTreeSet;
use std::ops::Index;

use super::Type;
use super::ir::NodeId;

use super::ir::analysis::effects::EffectContext;
use super::ir::{
    Block, Builtin, Expr, ExprKind, FunctionId, Location, Program, Stmt, StmtKind, VarId, Variable,
};
use crate::diagnostic::Diagnostic;

/// Marks the `Blank` statements that part the reading, the rules' prologue and the code, which the
/// passes see as one block.
const SEAM: u8 = u8::MAX;

pub fn seam() -> Stmt {
    let at = Location {
        file: SEAM,
        ..Location::default()
    };
    Stmt::new(StmtKind::Blank, at)
}

pub fn is_seam(stmt: &Stmt) -> bool {
    stmt.at.file == SEAM
}

/// Whether an expression surely makes a new collection or tuple. A `Copy` of one, as the item of
/// `Filled`, says that each item is made anew.
pub fn is_built_anew(expr: &Expr) -> bool {
    use Builtin::{Concat, Filled, ParseInts, Repeat};
    use ExprKind::{Collection, Copy, Slice, Tuple};
    matches!(
        expr.kind,
        Collection(_)
            | Tuple(_)
            | Slice { .. }
            | Copy(_)
            | ExprKind::Builtin(Filled | Concat | Repeat | ParseInts, _)
    )
}

pub const GIVEN: &str = "given_";

/// Why a variable exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableRole {
    Named,
    /// What a rebound parameter is passed as; its name is the user's after [`GIVEN`].
    Given,
    Temporary,
    /// A temporary tuple, each field of which is taken once.
    Unpacked,
    /// A temporary that comes out the same in whatever order it is fed.
    Unordered,
    /// The table of a cached function, or of game search.
    Memo(Option<FunctionId>),
}

#[derive(Clone)]
pub struct Draft {
    /// The parameter of `moves`.
    pub position: Option<VarId>,
    /// What a pass has found to need a reference. The passes then start again.
    pub wanted: Vec<Wanted>,
    /// A function that a pass has found to need a frame.
    pub unframed: Option<FunctionId>,
    /// The variables that are read without a test, where a missing value would have to raise.
    pub watched: BTreeSet<VarId>,
    pub program: Program,
    /// Indexed by [`VarId`].
    pub roles: Vec<VariableRole>,
    pub context: EffectContext,
}

/// A collection or an object that should be behind a reference.
#[derive(Clone)]
pub struct Wanted {
    pub anchor: Anchor,
    /// Otherwise a copy is only slow.
    pub is_needed: bool,
    pub at: Location,
}

/// How to find a position in types again, in an earlier version of the draft.
#[derive(Clone)]
pub enum Anchor {
    Node(NodeId),
    /// By the positions of the parts that lead there.
    Input(VarId, Vec<usize>),
}

/// What the passes make of a draft.
pub enum Outcome {
    Finished(Box<Program>),
    /// Lowering must know that values of these types are shared, and try again.
    Shares(Vec<Type>),
    /// The same, where this function must keep what its closures use in the heap.
    NeedsFrame(FunctionId),
    /// The same, where the order of a set of these items may show here.
    ShowsOrder(Type, Location),
    /// The same, where these watched variables may be read before they have a value.
    Unbound(Vec<VarId>),
}

impl Index<VarId> for Draft {
    type Output = Variable;

    fn index(&self, var: VarId) -> &Variable {
        &self.program[var]
    }
}

/// One of the blocks that are not inside another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body {
    Function(FunctionId),
    Setup,
    Case,
}

impl Draft {
    pub fn bodies(&self) -> Vec<Body> {
        let functions = (0..self.program.functions.len()).map(|id| Body::Function(FunctionId(id)));
        functions.chain([Body::Setup, Body::Case]).collect()
    }

    pub fn block(&self, body: Body) -> &Block {
        match body {
            Body::Function(function) => &self.program[function].body,
            Body::Setup => &self.program.setup,
            Body::Case => &self.program.case,
        }
    }

    pub fn block_mut(&mut self, body: Body) -> &mut Block {
        match body {
            Body::Function(function) => &mut self.program.functions[function.0].body,
            Body::Setup => &mut self.program.setup,
            Body::Case => &mut self.program.case,
        }
    }

    /// Lets `edit` change each body in turn, while it has the rest of the draft at hand.
    pub fn edit_bodies(&mut self, mut edit: impl FnMut(&mut Self, Body, &mut Block)) {
        for body in self.bodies() {
            let mut block = std::mem::take(self.block_mut(body));
            edit(self, body, &mut block);
            *self.block_mut(body) = block;
        }
    }

    pub fn variable_mut(&mut self, var: VarId) -> &mut Variable {
        &mut self.program.variables[var.0]
    }

    pub fn add_variable(&mut self, variable: Variable, role: VariableRole) -> VarId {
        self.program.variables.push(variable);
        self.roles.push(role);
        VarId(self.roles.len() - 1)
    }

    pub fn is_temporary(&self, var: VarId) -> bool {
        !matches!(
            self.roles[var.0],
            VariableRole::Named | VariableRole::Given | VariableRole::Memo(_)
        )
    }

    pub fn is_memo(&self, var: VarId) -> bool {
        matches!(self.roles[var.0], VariableRole::Memo(_))
    }

    /// How a message refers to a variable.
    pub fn describe(&self, var: VarId) -> String {
        match self.roles[var.0] {
            VariableRole::Named => format!("`{}`", self[var].name),
            VariableRole::Given => format!("`{}`", &self[var].name[GIVEN.len()..]),
            VariableRole::Memo(_) => "the cache".to_owned(),
            _ => "this value".to_owned(),
        }
    }

    pub fn error(&self, at: Location, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.program.place(at))
    }
}
