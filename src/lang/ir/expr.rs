//! Expressions.

use std::cmp::Ordering;

use super::{Builtin, FunctionId, HEAP, Location, NodeId, VarId};
use crate::lang::Type;

#[derive(Clone, Debug)]
pub struct Expr {
    pub id: NodeId,
    pub kind: ExprKind,
    pub ty: Type,
    pub at: Location,
}

/// Expressions are equal if they are written alike, wherever they stand.
impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind && self.ty == other.ty
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    Int(i64),
    Bool(bool),
    /// May be infinite.
    Float(f64),
    Char(u8),
    /// ASCII, unless it is only ever printed or the program [has wide text](super::Program::has_wide_text).
    Str(String),
    Var(VarId),
    /// Also a `Union` or a `Record`, from all of its fields.
    Tuple(Vec<Expr>),
    /// A `List`, `Deque` or `Set` of these items, or an empty `Dict`, as the type says. Only a
    /// `List` ever has items here.
    Collection(Vec<Expr>),
    /// Of a `List`, `Deque` or `Str` by an `Int`, which counts from the end if negative; or of a
    /// `Dict` by its key. A bad index or a missing key is an error.
    Index(Box<Expr>, Box<Expr>),
    /// It is an error to take a member of a `Union` other than the one that holds its value.
    Field(Box<Expr>, usize),
    /// What a reference refers to: a place under [`HEAP`]. Null is an error.
    Deref(Box<Expr>),
    /// A dict's value, inserted first if the key is missing; `default` has no effect and cannot
    /// fail. It stands only within a place that is being written, or as a whole `Eval`.
    Entry {
        dict: Box<Expr>,
        key: Box<Expr>,
        default: Box<Expr>,
    },
    /// A fresh `List` or `Str`, by Python's rules. A step of zero is an error.
    Slice {
        of: Box<Expr>,
        start: Option<Box<Expr>>,
        stop: Option<Box<Expr>>,
        step: Option<Box<Expr>>,
    },
    /// The value of a variable that is not `borrowed`, belongs to the running function (or to the
    /// running `setup` or case), and is assigned again before any further use.
    Move(VarId),
    /// A deep copy of a borrowed value.
    Copy(Box<Expr>),
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    /// Two values of one type. Sequences and tuples compare item by item; a type that holds a
    /// `Dict`, `Set` or `Deque` has only `Eq` and `Ne`.
    Compare(CompareOp, Box<Expr>, Box<Expr>),
    And(Box<Expr>, Box<Expr>),
    Or(Box<Expr>, Box<Expr>),
    IfElse {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    Call(FunctionId, Vec<Expr>),
    Builtin(Builtin, Vec<Expr>),
    /// A fresh `Str`: an f-string, `str(x)` or `join`.
    Format(Vec<Piece>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    /// `Int` or `Float`.
    Negate,
    /// `Int`.
    Invert,
    /// `Bool`.
    Not,
}

/// Both operands have one type, which is the result's, except for `Div`. `Big` has every operator
/// of `Int`, and `Number` has `Add`, `Sub` and `Mul`. Any division by zero is an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    /// `Int` or `Float`, as are `Sub` and `Mul`.
    Add,
    Sub,
    Mul,
    /// Two `Float`s, or two `Int`s whose exact quotient is rounded once; gives a `Float`.
    Div,
    /// `Int`; rounds down.
    FloorDiv,
    /// `Int`; takes the divisor's sign.
    Mod,
    /// `Int`, where a negative exponent is an error; or `Float`, as C's `pow`.
    Pow,
    /// `Int` or `Bool`, as are `BitOr` and `BitXor`.
    BitAnd,
    BitOr,
    BitXor,
    /// `Int`. A negative count is an error; a count above 63 is fine where the result fits.
    Shl,
    Shr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompareOp {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

impl CompareOp {
    pub fn holds(self, order: Ordering) -> bool {
        match self {
            Self::Eq => order.is_eq(),
            Self::Ne => order.is_ne(),
            Self::Lt => order.is_lt(),
            Self::Le => order.is_le(),
            Self::Gt => order.is_gt(),
            Self::Ge => order.is_ge(),
        }
    }

    /// The same in Python, C++ and Rust.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Eq => "==",
            Self::Ne => "!=",
            Self::Lt => "<",
            Self::Le => "<=",
            Self::Gt => ">",
            Self::Ge => ">=",
        }
    }

    /// The comparison that holds where this one does not, of anything but a NaN.
    pub fn negated(self) -> Self {
        match self {
            Self::Eq => Self::Ne,
            Self::Ne => Self::Eq,
            Self::Lt => Self::Ge,
            Self::Le => Self::Gt,
            Self::Gt => Self::Le,
            Self::Ge => Self::Lt,
        }
    }

    /// The same comparison with its operands exchanged.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Eq | Self::Ne => self,
            Self::Lt => Self::Gt,
            Self::Le => Self::Ge,
            Self::Gt => Self::Lt,
            Self::Ge => Self::Le,
        }
    }
}

/// A part of printed or formatted text. No piece prints, so each may be written as it is
/// evaluated. Padding and other bases are already lowered to calls.
#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    /// Any UTF-8.
    Text(String),
    /// An `Int`, `Big`, `Char` or `Str`; or a `Bool`, as `True` or `False`.
    Value(Expr),
    /// A `Float` with this many decimals, exactly rounded as by C's `%.*f`; `inf`, `-inf`, `nan`.
    Fixed(Expr, u8),
    /// The items of a `List` or `Deque`, each as a `Value`, with this text between them.
    Joined(Expr, String),
}

impl Expr {
    pub fn new(kind: ExprKind, ty: Type, at: Location) -> Self {
        let id = NodeId::fresh();
        Self { id, kind, ty, at }
    }

    /// One that stands for nothing in the source.
    pub fn synthetic(kind: ExprKind, ty: Type) -> Self {
        Self::new(kind, ty, Location::default())
    }

    /// A variable, or an item, field or entry of a place.
    pub fn is_place(&self) -> bool {
        self.root().is_some()
    }

    /// The variable that a place is part of.
    pub fn root(&self) -> Option<VarId> {
        match &self.kind {
            ExprKind::Var(var) => Some(*var),
            ExprKind::Deref(_) => Some(HEAP),
            _ => self.container()?.root(),
        }
    }

    /// Whether it names a value that exists already, rather than making one.
    pub fn is_borrow(&self) -> bool {
        self.is_place() || self.container().is_some()
    }

    pub fn builtin(builtin: Builtin, args: Vec<Expr>, ty: Type, at: Location) -> Self {
        Self::new(ExprKind::Builtin(builtin, args), ty, at)
    }

    /// Puts a new node in its place, which has it as an operand.
    pub fn wrap(&mut self, ty: Type, kind: impl FnOnce(Expr) -> ExprKind) {
        let inner = std::mem::replace(self, Self::new(ExprKind::Bool(false), ty, self.at));
        self.kind = kind(inner);
    }

    /// What this is an item, field or entry of.
    pub fn container(&self) -> Option<&Expr> {
        match &self.kind {
            ExprKind::Index(of, _) | ExprKind::Field(of, _) | ExprKind::Entry { dict: of, .. } => {
                Some(of)
            }
            _ => None,
        }
    }

    /// Whether it is what a new item of its type holds anyway.
    pub fn is_default(&self) -> bool {
        match &self.kind {
            ExprKind::Int(0) | ExprKind::Bool(false) | ExprKind::Builtin(Builtin::Default, _) => {
                true
            }
            ExprKind::Builtin(Builtin::Convert, args) => args[0].kind == ExprKind::Int(0),
            ExprKind::Float(value) => value.to_bits() == 0,
            ExprKind::Str(text) => text.is_empty(),
            ExprKind::Collection(items) => items.is_empty(),
            _ => false,
        }
    }

    /// The arguments, if the expression is a call of this built-in.
    pub fn args_of(&self, wanted: Builtin) -> Option<&[Expr]> {
        match &self.kind {
            ExprKind::Builtin(builtin, args) if *builtin == wanted => Some(args),
            _ => None,
        }
    }

    /// The variable that it reads or moves.
    pub fn variable(&self) -> Option<VarId> {
        match self.kind {
            ExprKind::Var(var) | ExprKind::Move(var) => Some(var),
            _ => None,
        }
    }

    pub fn as_int(&self) -> Option<i64> {
        match self.kind {
            ExprKind::Int(value) => Some(value),
            _ => None,
        }
    }

    pub fn as_var(&self) -> Option<VarId> {
        match self.kind {
            ExprKind::Var(var) => Some(var),
            _ => None,
        }
    }
}
