//! Generic traversal of statements and expressions.

use super::{Block, Expr, ExprKind, Piece, Stmt, StmtKind, VarId};
use crate::lang::Type;

/// Defines the traversals once, for shared and for mutable references.
macro_rules! traversals {
    (
        $expr:ident, $children:ident, $exprs:ident, $blocks:ident, $each:ident,
        $each_stmt:ident, $each_expr:ident, $iter:ident $(, $mut:tt)?
    ) => {
        impl Piece {
            pub fn $expr(&$($mut)? self) -> Option<&$($mut)? Expr> {
                match self {
                    Self::Text(_) => None,
                    Self::Value(value) | Self::Fixed(value, _) | Self::Joined(value, _) => {
                        Some(value)
                    }
                }
            }
        }

        impl Expr {
            /// Its operands, from left to right.
            pub fn $children(&$($mut)? self) -> Vec<&$($mut)? Expr> {
                use ExprKind::*;
                match &$($mut)? self.kind {
                    Int(_) | Bool(_) | Float(_) | Char(_) | Str(_) | Var(_) | Move(_) => Vec::new(),
                    Tuple(all) | Collection(all) | Call(_, all) | Builtin(_, all) => {
                        all.$iter().collect()
                    }
                    Field(a, _) | Deref(a) | Copy(a) | Unary(_, a) => vec![a],
                    Index(a, b) | Binary(_, a, b) | Compare(_, a, b) | And(a, b) | Or(a, b) => {
                        vec![a, b]
                    }
                    Entry { dict, key, default } => vec![dict, key, default],
                    IfElse { condition, then, otherwise } => vec![condition, then, otherwise],
                    Slice { of, start, stop, step } => {
                        let bounds = [start, stop, step].into_iter().flatten();
                        std::iter::once(of).chain(bounds).map(|part| &$($mut)? **part).collect()
                    }
                    Format(pieces) => pieces.$iter().filter_map(Piece::$expr).collect(),
                }
            }

            /// Visits it, then all that is in it.
            pub fn $each(&$($mut)? self, visit: &mut impl FnMut(&$($mut)? Expr)) {
                visit(self);
                for child in self.$children() {
                    child.$each(visit);
                }
            }
        }

        impl Stmt {
            /// Its own expressions, without those of its blocks.
            pub fn $exprs(&$($mut)? self) -> Vec<&$($mut)? Expr> {
                use StmtKind::*;
                match &$($mut)? self.kind {
                    Comment(_) | Blank | Break | Continue | Fail(_) => Vec::new(),
                    Let(_, value) | Return(value) => value.$iter().collect(),
                    Unpack(_, value) | Eval(value) | Assert(value, _) | Yield(value) => vec![value],
                    Assign { target, value } | Update { target, value, .. } | Swap(target, value) => {
                        vec![target, value]
                    }
                    Print(pieces) => pieces.$iter().filter_map(Piece::$expr).collect(),
                    If { branches, .. } => {
                        branches.$iter().map(|branch| &$($mut)? branch.condition).collect()
                    }
                    While { condition, .. } => vec![condition],
                    ForRange { start, stop, step, .. } => vec![start, stop, step],
                    ForEach { items, .. } => vec![items],
                }
            }

            pub fn $blocks(&$($mut)? self) -> Vec<&$($mut)? Block> {
                use StmtKind::*;
                match &$($mut)? self.kind {
                    If { branches, otherwise } => {
                        let bodies = branches.$iter().map(|branch| &$($mut)? branch.body);
                        bodies.chain([otherwise]).collect()
                    }
                    While { body, .. } | ForRange { body, .. } | ForEach { body, .. } => vec![body],
                    _ => Vec::new(),
                }
            }
        }

        /// Visits every statement, at any depth, each before those in it.
        pub fn $each_stmt(block: &$($mut)? [Stmt], visit: &mut impl FnMut(&$($mut)? Stmt)) {
            for stmt in block {
                visit(stmt);
                for inner in stmt.$blocks() {
                    $each_stmt(inner, visit);
                }
            }
        }

        /// Visits every expression, at any depth, each before those in it.
        pub fn $each_expr(block: &$($mut)? [Stmt], visit: &mut impl FnMut(&$($mut)? Expr)) {
            $each_stmt(block, &mut |stmt| {
                for expr in stmt.$exprs() {
                    expr.$each(visit);
                }
            });
        }
    };
}

traversals!(
    expr, children, exprs, blocks, each, each_stmt, each_expr, iter
);
traversals!(
    expr_mut,
    children_mut,
    exprs_mut,
    blocks_mut,
    each_mut,
    each_stmt_mut,
    each_expr_mut,
    iter_mut,
    mut
);

pub fn any_stmt(block: &[Stmt], test: &impl Fn(&Stmt) -> bool) -> bool {
    let inside = |stmt: &Stmt| stmt.blocks().iter().any(|inner| any_stmt(inner, test));
    block.iter().any(|stmt| test(stmt) || inside(stmt))
}

pub fn any_expr(block: &[Stmt], test: &impl Fn(&Expr) -> bool) -> bool {
    any_stmt(block, &|stmt| {
        stmt.exprs().iter().any(|expr| expr.any(test))
    })
}

/// Whether the type, or any inside it short of a shared object, passes the test.
pub fn any_type(ty: &Type, test: &impl Fn(&Type) -> bool) -> bool {
    test(ty) || !ty.is_object() && ty.parts().into_iter().any(|part| any_type(part, test))
}

/// Whether equal values can be told apart, as `0.0` and `-0.0`, `1` and `1.0` or two lists can.
pub fn has_visible_ties(ty: &Type) -> bool {
    any_type(ty, &|part| {
        matches!(part, Type::Float | Type::Number | Type::Ref(_))
    })
}

impl Expr {
    /// Whether it, or anything in it, passes the test.
    pub fn any(&self, test: &impl Fn(&Expr) -> bool) -> bool {
        test(self) || self.children().iter().any(|child| child.any(test))
    }
}

impl Stmt {
    pub fn is_loop(&self) -> bool {
        use StmtKind::{ForEach, ForRange, While};
        matches!(self.kind, While { .. } | ForRange { .. } | ForEach { .. })
    }

    /// Whether it is `while True`.
    pub fn is_endless(&self) -> bool {
        matches!(&self.kind, StmtKind::While { condition, .. } if condition.kind == ExprKind::Bool(true))
    }

    /// Whether it is where a generator gives way. Only lowering has these, and no move is one.
    pub fn suspends(&self) -> bool {
        matches!(&self.kind, StmtKind::Yield(value) if value.ty == Type::Bool)
    }

    /// Whether it is a comment or a blank line.
    pub fn is_remark(&self) -> bool {
        matches!(self.kind, StmtKind::Comment(_) | StmtKind::Blank)
    }

    /// The places that it assigns, updates or swaps.
    pub fn targets(&self) -> Vec<&Expr> {
        match &self.kind {
            StmtKind::Assign { target, .. } | StmtKind::Update { target, .. } => vec![target],
            StmtKind::Swap(first, second) => vec![first, second],
            _ => Vec::new(),
        }
    }

    /// The variables that are a whole target.
    pub fn assigned(&self) -> impl Iterator<Item = VarId> {
        self.targets().into_iter().filter_map(Expr::as_var)
    }

    /// Its own expressions, less a variable that it only assigns.
    pub fn evaluated(&self) -> Vec<&Expr> {
        self.as_binding()
            .map_or_else(|| self.exprs(), |(_, value)| vec![value])
    }

    /// The variable and the value of `variable = value`.
    pub fn as_binding(&self) -> Option<(VarId, &Expr)> {
        match &self.kind {
            StmtKind::Assign { target, value } => Some((target.as_var()?, value)),
            _ => None,
        }
    }

    /// The variables that it declares itself.
    pub fn declared(&self) -> Vec<VarId> {
        match &self.kind {
            StmtKind::Let(var, _) | StmtKind::ForRange { var, .. } => vec![*var],
            StmtKind::Unpack(pattern, _) => pattern.vars(),
            StmtKind::ForEach { counter, item, .. } => {
                let counter = counter.iter().map(|counter| counter.var);
                counter.chain(item.vars()).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether control never reaches the next statement.
    pub fn diverges(&self) -> bool {
        match &self.kind {
            StmtKind::Break | StmtKind::Continue | StmtKind::Return(_) | StmtKind::Fail(_) => true,
            StmtKind::If { .. } => {
                (self.blocks().iter()).all(|body| body.iter().any(Self::diverges))
            }
            StmtKind::While { body, .. } => self.is_endless() && !body.iter().any(Self::breaks),
            _ => false,
        }
    }

    /// Whether it is, or holds, a `Break` out of the loop around it.
    pub fn breaks(&self) -> bool {
        match &self.kind {
            StmtKind::Break => true,
            StmtKind::If { .. } => self.blocks().into_iter().flatten().any(Self::breaks),
            _ => false,
        }
    }
}
