//! Finds the operands that must be read before a statement writes, since they go through a reference.
//!
//! Rust keeps each borrow of a `RefCell` to the end of its statement, and panics if one meets a write.

use crate::lang::Type;
use crate::lang::ir::analysis::uses::own_writes;
use crate::lang::ir::{Expr, ExprKind, HEAP, Program, VarId, any_type};

pub fn holds_guard(expr: &Expr) -> bool {
    expr.any(&|part| matches!(part.kind, ExprKind::Deref(_)))
}

/// Whether writing the variable could disturb a borrow through a reference.
pub fn is_guarded(program: &Program, var: VarId) -> bool {
    var == HEAP || any_type(&program[var].ty, &|ty| matches!(ty, Type::Ref(_)))
}

/// Whether this node, apart from its operands, makes such a write.
pub fn disturbs_guards(program: &Program, expr: &Expr) -> bool {
    own_writes(program, expr)
        .into_iter()
        .any(|var| is_guarded(program, var))
}
