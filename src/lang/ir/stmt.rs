//! Statements.

use super::{BinaryOp, Expr, Location, NodeId, Piece, VarId};

pub type Block = Vec<Stmt>;

#[derive(Clone, Debug)]
pub struct Stmt {
    pub id: NodeId,
    pub kind: StmtKind,
    pub at: Location,
}

/// Statements are equal if they are written alike, wherever they stand.
impl PartialEq for Stmt {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

impl Stmt {
    pub fn new(kind: StmtKind, at: Location) -> Self {
        let id = NodeId::fresh();
        Self { id, kind, at }
    }

    /// One that stands for nothing in the source.
    pub fn synthetic(kind: StmtKind) -> Self {
        Self::new(kind, Location::default())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum StmtKind {
    /// One line of the user's comment, without its `#`.
    Comment(String),
    /// An empty line between paragraphs.
    Blank,
    /// Declares a variable. Without a value, compiled back ends give it any.
    Let(VarId, Option<Expr>),
    /// Declares the pattern's variables, which are all plain, from a borrowed tuple.
    Unpack(Pattern, Expr),
    /// Stores into a place. A dict's `Index` as the whole target inserts a missing key.
    Assign {
        target: Expr,
        value: Expr,
    },
    /// `target = target op value`, for two `Int`s, `Float`s or `Bool`s, with the place found once.
    Update {
        target: Expr,
        op: BinaryOp,
        value: Expr,
    },
    /// Exchanges two places of one type, which may be the same place: two variables, two items of
    /// one list (the same expression is indexed), or places under different variables.
    Swap(Expr, Expr),
    /// Evaluates and discards, mostly a call.
    Eval(Expr),
    /// Writes the pieces; any line end is among them.
    Print(Vec<Piece>),
    /// An `if` and its `elif`s.
    If {
        branches: Vec<Branch>,
        otherwise: Block,
    },
    While {
        condition: Expr,
        body: Block,
    },
    /// Python's `range`. The body assigns neither `var` nor anything that `stop` and `step` read,
    /// and those two call no function, so they may be evaluated once or in every round. `step` is
    /// mostly a literal; zero is an error.
    ForRange {
        var: VarId,
        start: Expr,
        stop: Expr,
        step: Expr,
        body: Block,
    },
    /// Walks a `List`, `Deque`, `Str`, `Set` or `Dict`, evaluated once. A dict gives (key, value),
    /// and its pattern is always a `Tuple` of two. The body changes nothing under the variable
    /// that `items` borrows, and assigns none of the loop's own variables.
    ForEach {
        counter: Option<Counter>,
        item: Pattern,
        items: Expr,
        /// Only for a `List`, `Deque` or `Str`. The counter still goes up.
        reversed: bool,
        body: Block,
    },
    Break,
    Continue,
    Return(Option<Expr>),
    /// The user's `assert`, or a check that CPython would make. The text says what went wrong.
    Assert(Expr, String),
    /// An error; control does not go on.
    Fail(String),
    /// One move, as a `List` of the positions that it leaves: nearly always a literal, and of one
    /// item unless the game splits. Only in [`super::Game::moves`].
    Yield(Expr),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Branch {
    pub condition: Expr,
    pub body: Block,
}

/// The index of `enumerate`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Counter {
    pub var: VarId,
    pub start: i64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Pattern {
    Ignore,
    Var(VarId),
    Tuple(Vec<Pattern>),
}

impl Pattern {
    pub fn vars(&self) -> Vec<VarId> {
        match self {
            Self::Ignore => Vec::new(),
            Self::Var(var) => vec![*var],
            Self::Tuple(fields) => fields.iter().flat_map(Self::vars).collect(),
        }
    }
}
