//! Small constructors of typed expressions and statements.

use super::{Lowerer, Result, Ty, Type, Typed};
use crate::lang::draft::is_built_anew;
use crate::lang::ir::{
    BinaryOp, Block, Branch, Builtin, CompareOp, Expr, ExprKind, Piece, Stmt, StmtKind, UnaryOp,
};

fn boxed(value: Typed) -> Box<Expr> {
    Box::new(value.expr)
}

pub fn exprs(values: impl IntoIterator<Item = Typed>) -> Vec<Expr> {
    values.into_iter().map(|value| value.expr).collect()
}

impl Lowerer<'_> {
    pub fn node(&self, kind: ExprKind, ty: Ty) -> Typed {
        Typed::new(Expr::new(kind, self.erased(&ty), self.at()), ty)
    }

    /// A call, which has no value at all if it gives `None`.
    pub fn call_node(&self, kind: ExprKind, ty: Ty) -> Typed {
        Typed::new(Expr::new(kind, self.erased_result(&ty), self.at()), ty)
    }

    pub fn none(&self) -> Typed {
        self.node(ExprKind::Bool(false), Ty::None)
    }

    /// Zero, empty or null.
    pub fn default_of(&self, ty: &Ty) -> Typed {
        match self.erased(ty) {
            Type::Int | Type::Float | Type::Bool => self.placeholder(ty),
            _ => self.builtin(Builtin::Default, [], ty.clone()),
        }
    }

    pub fn statement_of(&self, kind: StmtKind) -> Stmt {
        Stmt::new(kind, self.at())
    }

    /// The result of a call that has been emitted as statements.
    pub fn nothing(&self) -> Typed {
        self.none()
    }

    pub fn int(&self, value: i64) -> Typed {
        self.node(ExprKind::Int(value), Ty::Int)
    }

    pub fn float(&self, value: f64) -> Typed {
        self.node(ExprKind::Float(value), Ty::Float)
    }

    pub fn boolean(&self, value: bool) -> Typed {
        self.node(ExprKind::Bool(value), Ty::Bool)
    }

    pub fn string(&self, text: &str) -> Typed {
        match text.as_bytes() {
            [byte] => self.node(ExprKind::Char(*byte), Ty::Char),
            _ => self.node(ExprKind::Str(text.to_owned()), Ty::Str),
        }
    }

    pub fn empty(&self, ty: Ty) -> Typed {
        if self.is_table(&ty) {
            return self.empty_table(ty);
        }
        self.node(ExprKind::Collection(Vec::new()), ty)
    }

    /// Any value of a type, for a variable that must start with one.
    pub fn placeholder(&self, ty: &Ty) -> Typed {
        let kind = match (self.erased(ty), ty) {
            _ if self.is_table(ty) => return self.empty(ty.clone()),
            (Type::Int, _) => ExprKind::Int(0),
            (Type::Bool, _) => ExprKind::Bool(false),
            (Type::Float, _) => ExprKind::Float(0.0),
            (Type::Number, _) => ExprKind::Builtin(Builtin::Convert, vec![self.int(0).expr]),
            (Type::Char, _) => ExprKind::Char(b' '),
            (Type::Str, _) => ExprKind::Str(String::new()),
            (_, Ty::Tuple(fields)) => {
                ExprKind::Tuple(exprs(fields.iter().map(|ty| self.placeholder(ty))))
            }
            (erased, _) if erased.item().is_some() => ExprKind::Collection(Vec::new()),
            _ => ExprKind::Builtin(Builtin::Default, Vec::new()),
        };
        self.node(kind, ty.clone())
    }

    /// A collection of these items, each converted to the type that it holds.
    pub fn collection(&mut self, items: Vec<Typed>, ty: Ty) -> Result<Typed> {
        let items = items.into_iter().map(|it| self.coerce(it, ty.parts()[0]));
        let items = exprs(items.collect::<Result<Vec<_>>>()?);
        Ok(self.node(ExprKind::Collection(items), ty))
    }

    pub fn tuple(&self, fields: Vec<Typed>) -> Typed {
        let ty = Ty::Tuple(fields.iter().map(|field| field.ty.clone()).collect());
        self.node(ExprKind::Tuple(exprs(fields)), ty)
    }

    pub fn builtin<const N: usize>(&self, op: Builtin, args: [Typed; N], ty: Ty) -> Typed {
        self.call_node(ExprKind::Builtin(op, exprs(args)), ty)
    }

    /// Emits a builtin that gives nothing.
    pub fn perform<const N: usize>(&mut self, op: Builtin, args: [Typed; N]) -> Typed {
        self.discard(self.builtin(op, args, Ty::None))
    }

    pub fn len(&self, of: Typed) -> Typed {
        if self.is_table(&of.ty) {
            return self.table_len(of);
        }
        self.builtin(Builtin::Len, [of], Ty::Int)
    }

    pub fn formatted(&self, pieces: Vec<Piece>) -> Typed {
        self.node(ExprKind::Format(super::print::flattened(pieces)), Ty::Str)
    }

    pub fn binary(&self, op: BinaryOp, left: Typed, right: Typed, ty: Ty) -> Typed {
        self.node(ExprKind::Binary(op, boxed(left), boxed(right)), ty)
    }

    /// `value + amount`, folded into a constant that is already there.
    pub fn plus(&self, value: Typed, amount: i64) -> Typed {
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
            (Some(base), Some(sum)) => (Typed::new((**base).clone(), Ty::Int), sum),
            (_, None) => (value, amount),
        };
        match amount.checked_neg() {
            Some(0) => base,
            Some(less @ 1..) => self.binary(BinaryOp::Sub, base, self.int(less), Ty::Int),
            _ => self.binary(BinaryOp::Add, base, self.int(amount), Ty::Int),
        }
    }

    pub fn relation(&self, op: CompareOp, left: Typed, right: Typed) -> Typed {
        self.node(ExprKind::Compare(op, boxed(left), boxed(right)), Ty::Bool)
    }

    pub fn both(&self, left: Typed, right: Typed) -> Typed {
        self.node(ExprKind::And(boxed(left), boxed(right)), Ty::Bool)
    }

    pub fn either(&self, left: Typed, right: Typed) -> Typed {
        self.node(ExprKind::Or(boxed(left), boxed(right)), Ty::Bool)
    }

    pub fn not(&self, value: Typed) -> Typed {
        let kind = match value.expr.kind {
            ExprKind::Bool(truth) => ExprKind::Bool(!truth),
            ExprKind::Unary(UnaryOp::Not, inner) => inner.kind,
            ExprKind::Compare(CompareOp::Eq, a, b) => ExprKind::Compare(CompareOp::Ne, a, b),
            ExprKind::Compare(CompareOp::Ne, a, b) => ExprKind::Compare(CompareOp::Eq, a, b),
            _ => ExprKind::Unary(UnaryOp::Not, boxed(value)),
        };
        self.node(kind, Ty::Bool)
    }

    pub fn index(&self, of: Typed, index: Typed) -> Typed {
        let item = of.ty.item().cloned().unwrap_or(Ty::Unknown);
        self.node(ExprKind::Index(boxed(of), boxed(index)), item)
    }

    pub fn field(&self, of: &Typed, position: usize) -> Typed {
        let ty = of.ty.parts()[position].clone();
        match &of.expr.kind {
            ExprKind::Tuple(fields) => Typed::new(fields[position].clone(), ty),
            _ => self.node(ExprKind::Field(boxed(of.clone()), position), ty),
        }
    }

    /// Python's shallow copy. A value that nothing else can hold needs none.
    pub fn copied(&self, value: Typed) -> Typed {
        if is_built_anew(&value.expr) {
            value
        } else {
            self.node(ExprKind::Copy(Box::new(value.expr)), value.ty)
        }
    }

    pub fn emit_if(&mut self, condition: Typed, body: Block, otherwise: Block) {
        let condition = condition.expr;
        let branches = vec![Branch { condition, body }];
        self.emit(StmtKind::If {
            branches,
            otherwise,
        });
    }

    pub fn when(
        &mut self,
        condition: Typed,
        body: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.block(body)
            .map(|body| self.emit_if(condition, body, Block::new()))
    }

    pub fn jump(&mut self, jump: StmtKind) -> Result<()> {
        self.emit(jump);
        Ok(())
    }

    pub fn assignment_of(&self, target: Typed, value: Typed) -> Stmt {
        let (target, value) = (target.expr, value.expr);
        Stmt::new(StmtKind::Assign { target, value }, self.at())
    }

    pub fn store(&mut self, target: Typed, value: Typed) {
        self.frame.block.push(self.assignment_of(target, value));
    }

    /// What fails it raises the exception of this name.
    pub fn check(&mut self, condition: Typed, exception: &str, otherwise: &str) {
        if !self.may_catch(exception) {
            return self.emit(StmtKind::Assert(condition.expr, otherwise.to_owned()));
        }
        let raising = self.raising(exception);
        self.emit_if(self.not(condition), raising, Block::new());
    }
}
