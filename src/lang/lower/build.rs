//! Small constructors of typed expressions and statements.

use super::{Lowerer, Step, Typed};
use crate::lang::draft::is_built_anew;
use crate::lang::ir::{
    BinaryOp, Block, Branch, Builtin, CompareOp, Expr, ExprKind, Piece, StmtKind, UnaryOp,
};
use crate::lang::ty::Ty;

fn boxed(value: Typed) -> Box<Expr> {
    Box::new(value.expr)
}

pub fn exprs(values: impl IntoIterator<Item = Typed>) -> Vec<Expr> {
    values.into_iter().map(|value| value.expr).collect()
}

impl Lowerer<'_> {
    pub(super) fn node(&self, kind: ExprKind, ty: Ty) -> Typed {
        let expr = Expr::new(kind, ty.erased(), self.at());
        Typed { expr, ty }
    }

    /// The result of a call that has been emitted as statements.
    pub(super) fn nothing(&self) -> Typed {
        self.node(ExprKind::Tuple(Vec::new()), Ty::None)
    }

    pub(super) fn int(&self, value: i64) -> Typed {
        self.node(ExprKind::Int(value), Ty::Int)
    }

    pub(super) fn float(&self, value: f64) -> Typed {
        self.node(ExprKind::Float(value), Ty::Float)
    }

    pub(super) fn boolean(&self, value: bool) -> Typed {
        self.node(ExprKind::Bool(value), Ty::Bool)
    }

    pub(super) fn string(&self, text: &str) -> Typed {
        match text.as_bytes() {
            [byte] => self.node(ExprKind::Char(*byte), Ty::Char),
            _ => self.node(ExprKind::Str(text.to_owned()), Ty::Str),
        }
    }

    pub(super) fn empty(&self, ty: Ty) -> Typed {
        self.node(ExprKind::Collection(Vec::new()), ty)
    }

    /// Any value of a type, for a variable that must start with one.
    pub(super) fn placeholder(&self, ty: &Ty) -> Typed {
        let kind = match ty {
            Ty::Unknown | Ty::None | Ty::Int | Ty::IntOrBool => ExprKind::Int(0),
            Ty::Bool => ExprKind::Bool(false),
            Ty::Float | Ty::Number => ExprKind::Float(0.0),
            Ty::Char => ExprKind::Char(b' '),
            Ty::Str => ExprKind::Str(String::new()),
            Ty::Tuple(fields) => {
                ExprKind::Tuple(exprs(fields.iter().map(|ty| self.placeholder(ty))))
            }
            _ => ExprKind::Collection(Vec::new()),
        };
        self.node(kind, ty.clone())
    }

    pub(super) fn tuple(&self, fields: Vec<Typed>) -> Typed {
        let ty = Ty::Tuple(fields.iter().map(|field| field.ty.clone()).collect());
        self.node(ExprKind::Tuple(exprs(fields)), ty)
    }

    pub(super) fn builtin<const N: usize>(&self, op: Builtin, args: [Typed; N], ty: Ty) -> Typed {
        self.node(ExprKind::Builtin(op, exprs(args)), ty)
    }

    /// Emits a builtin that gives nothing.
    pub(super) fn perform<const N: usize>(&mut self, op: Builtin, args: [Typed; N]) -> Typed {
        self.emit(StmtKind::Eval(self.builtin(op, args, Ty::None).expr));
        self.nothing()
    }

    pub(super) fn len(&self, of: Typed) -> Typed {
        self.builtin(Builtin::Len, [of], Ty::Int)
    }

    pub(super) fn formatted(&self, pieces: Vec<Piece>) -> Typed {
        self.node(ExprKind::Format(super::print::flattened(pieces)), Ty::Str)
    }

    pub(super) fn binary(&self, op: BinaryOp, left: Typed, right: Typed, ty: Ty) -> Typed {
        self.node(ExprKind::Binary(op, boxed(left), boxed(right)), ty)
    }

    /// `value + amount`, folded into a constant that is already there.
    pub(super) fn plus(&self, value: Typed, amount: i64) -> Typed {
        let (base, had) = match &value.expr.kind {
            ExprKind::Int(had) => (None, Some(*had)),
            ExprKind::Binary(BinaryOp::Add, base, had) => (Some(base), had.as_int()),
            ExprKind::Binary(BinaryOp::Sub, base, had) => {
                (Some(base), had.as_int().and_then(i64::checked_neg))
            }
            _ => (None, None),
        };
        let (base, amount) = match (base, had.and_then(|had| had.checked_add(amount))) {
            (None, Some(sum)) => return self.int(sum),
            (Some(base), Some(sum)) => (
                Typed {
                    expr: (**base).clone(),
                    ty: Ty::Int,
                },
                sum,
            ),
            (_, None) => (value, amount),
        };
        match amount.checked_neg() {
            Some(0) => base,
            Some(less @ 1..) => self.binary(BinaryOp::Sub, base, self.int(less), Ty::Int),
            _ => self.binary(BinaryOp::Add, base, self.int(amount), Ty::Int),
        }
    }

    pub(super) fn relation(&self, op: CompareOp, left: Typed, right: Typed) -> Typed {
        self.node(ExprKind::Compare(op, boxed(left), boxed(right)), Ty::Bool)
    }

    pub(super) fn both(&self, left: Typed, right: Typed) -> Typed {
        self.node(ExprKind::And(boxed(left), boxed(right)), Ty::Bool)
    }

    pub(super) fn either(&self, left: Typed, right: Typed) -> Typed {
        self.node(ExprKind::Or(boxed(left), boxed(right)), Ty::Bool)
    }

    pub(super) fn not(&self, value: Typed) -> Typed {
        let kind = match value.expr.kind {
            ExprKind::Bool(truth) => ExprKind::Bool(!truth),
            ExprKind::Unary(UnaryOp::Not, inner) => inner.kind,
            ExprKind::Compare(CompareOp::Eq, a, b) => ExprKind::Compare(CompareOp::Ne, a, b),
            ExprKind::Compare(CompareOp::Ne, a, b) => ExprKind::Compare(CompareOp::Eq, a, b),
            _ => ExprKind::Unary(UnaryOp::Not, boxed(value)),
        };
        self.node(kind, Ty::Bool)
    }

    /// An item, of a type that may still be unknown.
    pub(super) fn index(&self, of: Typed, index: Typed) -> Typed {
        let item = of.ty.item().cloned().unwrap_or(Ty::Unknown);
        self.node(ExprKind::Index(boxed(of), boxed(index)), item)
    }

    pub(super) fn field(&self, of: &Typed, position: usize) -> Typed {
        let ty = of.ty.parts()[position].clone();
        match &of.expr.kind {
            ExprKind::Tuple(fields) => Typed {
                expr: fields[position].clone(),
                ty,
            },
            _ => self.node(ExprKind::Field(boxed(of.clone()), position), ty),
        }
    }

    /// Python's shallow copy. A value that nothing else can hold needs none.
    pub(super) fn copied(&self, value: Typed) -> Typed {
        if is_built_anew(&value.expr) {
            value
        } else {
            self.node(ExprKind::Copy(Box::new(value.expr)), value.ty)
        }
    }

    pub(super) fn emit_if(&mut self, condition: Typed, body: Block, otherwise: Block) {
        let branches = vec![Branch {
            condition: condition.expr,
            body,
        }];
        self.emit(StmtKind::If {
            branches,
            otherwise,
        });
    }

    pub(super) fn when(
        &mut self,
        condition: Typed,
        body: impl FnOnce(&mut Self) -> Step<()>,
    ) -> Step<()> {
        let body = self.block(body)?;
        self.emit_if(condition, body, Block::new());
        Ok(())
    }

    pub(super) fn jump(&mut self, jump: StmtKind) -> Step<()> {
        self.emit(jump);
        Ok(())
    }

    pub(super) fn check(&mut self, condition: Typed, otherwise: &str) {
        self.emit(StmtKind::Assert(condition.expr, otherwise.to_owned()));
    }
}
