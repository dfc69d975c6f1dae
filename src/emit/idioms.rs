//! Patterns in the IR that the printers write in a special way.

use crate::lang::Type;
use crate::lang::ir::{BinaryOp, Builtin, CompareOp, Expr, ExprKind, Read, Stmt, StmtKind};

/// A string literal, or a conditional expression of them.
pub fn is_literal_text(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Str(text) => !text.contains('\0'),
        ExprKind::IfElse {
            then, otherwise, ..
        } => is_literal_text(then) && is_literal_text(otherwise),
        _ => false,
    }
}

/// `expr + 1` or `expr - 1`, folded into a constant that the expression ends with.
pub fn plus_constant(expr: &Expr, by: i64) -> Expr {
    let (base, constant) = match &expr.kind {
        ExprKind::Int(value) if value.checked_add(by).is_some() => return integer(value + by),
        ExprKind::Binary(op @ (BinaryOp::Add | BinaryOp::Sub), base, constant) => {
            match constant
                .as_int()
                .filter(|value| value.unsigned_abs() < 1 << 62)
            {
                Some(value) if *op == BinaryOp::Add => (&**base, value + by),
                Some(value) => (&**base, by - value),
                None => (expr, by),
            }
        }
        _ => (expr, by),
    };
    let op = match constant {
        0 => return base.clone(),
        1.. => BinaryOp::Add,
        _ => BinaryOp::Sub,
    };
    binary(op, base, &integer(constant.abs()))
}

pub fn integer(value: i64) -> Expr {
    Expr::synthetic(ExprKind::Int(value), Type::Int)
}

pub fn binary(op: BinaryOp, a: &Expr, b: &Expr) -> Expr {
    let kind = ExprKind::Binary(op, Box::new(a.clone()), Box::new(b.clone()));
    Expr::new(kind, a.ty.clone(), a.at)
}

/// `x + 1` or `x - 1`, as `x`.
pub fn without_one(expr: &Expr, op: BinaryOp) -> Option<&Expr> {
    match &expr.kind {
        ExprKind::Binary(found, base, one) if *found == op && one.as_int() == Some(1) => Some(base),
        _ => None,
    }
}

/// The operands of `a % b == 0` or `a % b != 0`, for which the sign of `a` does not matter.
pub fn divisibility<'a>(op: CompareOp, left: &'a Expr, right: &Expr) -> Option<[&'a Expr; 2]> {
    let tests_zero = matches!(op, CompareOp::Eq | CompareOp::Ne) && right.as_int() == Some(0);
    match &left.kind {
        ExprKind::Binary(BinaryOp::Mod, a, b) if tests_zero => Some([a, b]),
        _ => None,
    }
}

/// Whether it is `if at_eof(): return`, which reads better as the condition of the loop.
pub fn stops_at_eof(stmt: &Stmt) -> bool {
    let StmtKind::If {
        branches,
        otherwise,
    } = &stmt.kind
    else {
        return false;
    };
    let only_returns =
        matches!(&branches[0].body[..], [only] if only.kind == StmtKind::Return(None));
    let at_eof = branches[0].condition.args_of(Builtin::Read(Read::AtEof));
    branches.len() == 1 && otherwise.is_empty() && only_returns && at_eof.is_some()
}

/// The list and the item, if a loop with this body only appends to a list.
pub fn only_push(body: &[Stmt]) -> Option<&[Expr]> {
    let [only] = body else { return None };
    match &only.kind {
        StmtKind::Eval(call) => call.args_of(Builtin::Push),
        _ => None,
    }
}

/// The helper that does it, in either language.
pub fn reader_method(read: Read) -> &'static str {
    match read {
        Read::Int => "Input/read_int",
        Read::Float => "Input/read_float",
        Read::Token => "Input/read_token",
        Read::Until => "Input/read_until",
        Read::Skip => "Input/skip",
        Read::StartLine => "Input/start_line",
        Read::Line => "Input/read_line",
        Read::AtEnd => "Input/at_end",
        Read::AtEof => "Input/at_eof",
        Read::AtEol => "Input/at_eol",
    }
}

/// Without the `Fail` that follows an exit, since compilers know that to be the end.
pub fn until_exit(block: &[Stmt]) -> &[Stmt] {
    let exits = |it: &Stmt| matches!(&it.kind, StmtKind::Eval(call) if call.args_of(Builtin::System(crate::lang::ir::System::Exit)).is_some());
    block
        .iter()
        .position(exits)
        .map_or(block, |last| &block[..=last])
}
