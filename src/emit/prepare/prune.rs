//! Takes out what changes nothing, and what a compiler would warn of for that reason.

use std::collections::BTreeSet;

use super::hoist::own;
use crate::lang::Type;
use crate::lang::ir::analysis::uses::{has_effects, read_variables};
use crate::lang::ir::{
    BinaryOp, Block, CompareOp, Expr, ExprKind, Pattern, Program, Stmt, StmtKind, VarId,
    each_expr_mut, has_visible_ties,
};

/// Drops the variables that nothing reads, keeping the effects of what was stored in them.
pub fn drop_unread(program: &mut Program) {
    let mut read = read_variables(program);
    loop {
        program.bodies_mut().for_each(|body| prune(body, &read));
        let still_read = read_variables(program);
        if still_read == read {
            return program.constants.retain(|(var, _)| read.contains(var));
        }
        read = still_read;
    }
}

/// A format's branches may differ only in their bounds, which leaves `if` with nothing to choose.
pub fn merge_like_branches(block: &mut Block) {
    for mut stmt in std::mem::take(block) {
        stmt.blocks_mut().into_iter().for_each(merge_like_branches);
        let is_simple =
            |inner: &Stmt| matches!(inner.kind, StmtKind::Assign { .. } | StmtKind::Eval(_));
        let kinds = |body: &Block| {
            body.iter()
                .map(|inner| inner.kind.clone())
                .collect::<Vec<_>>()
        };
        match &mut stmt.kind {
            StmtKind::If {
                branches,
                otherwise,
            } if otherwise.iter().all(is_simple)
                && (branches.iter()).all(|it| {
                    !has_effects(&it.condition) && kinds(&it.body) == kinds(otherwise)
                }) =>
            {
                block.append(otherwise);
            }
            _ => block.push(stmt),
        }
    }
}

fn prune(block: &mut Block, read: &BTreeSet<VarId>) {
    block.retain_mut(|stmt| {
        (stmt.blocks_mut().into_iter()).for_each(|inner| prune(inner, read));
        let is_unread = |target: &Expr| target.as_var().is_some_and(|var| !read.contains(&var));
        let leftover = match &mut stmt.kind {
            StmtKind::Let(var, value) if !read.contains(var) => value.take(),
            StmtKind::Assign { target, value } | StmtKind::Update { target, value, .. }
                if is_unread(target) =>
            {
                Some(value.clone())
            }
            StmtKind::Assign { target, value } if is_same_value(target, value) => None,
            StmtKind::Swap(a, b) if is_same_value(a, b) => None,
            StmtKind::Eval(value) if !has_effects(value) => None,
            StmtKind::Unpack(pattern, value) => {
                ignore_unread(pattern, read);
                if !pattern.vars().is_empty() {
                    return true;
                }
                Some(value.clone())
            }
            StmtKind::ForEach { counter, item, .. } => {
                counter.take_if(|counter| !read.contains(&counter.var));
                ignore_unread(item, read);
                return true;
            }
            _ => return true,
        };
        let kept = leftover.filter(has_effects).map(for_effect);
        kept.map(|kind| stmt.kind = kind).is_some()
    });
}

/// A pick is no longer an alias once its name is dropped, so it may not go on lending.
fn for_effect(mut value: Expr) -> StmtKind {
    if let ExprKind::IfElse {
        condition,
        then,
        otherwise,
    } = &value.kind
    {
        if !has_effects(then) && !has_effects(otherwise) {
            return for_effect((**condition).clone());
        }
        own(&mut value);
    }
    StmtKind::Eval(value)
}

fn is_same_value(target: &Expr, value: &Expr) -> bool {
    match &value.kind {
        ExprKind::Move(var) => target.as_var() == Some(*var),
        ExprKind::Copy(source) => is_same_value(target, source),
        _ => target == value && !has_effects(target),
    }
}

fn ignore_unread(pattern: &mut Pattern, read: &BTreeSet<VarId>) {
    match pattern {
        Pattern::Var(var) if !read.contains(var) => *pattern = Pattern::Ignore,
        Pattern::Tuple(fields) => (fields.iter_mut()).for_each(|field| ignore_unread(field, read)),
        _ => {}
    }
}

/// Works out `x == x` and `x & 4 == 3`, which g++ takes for slips.
pub fn fold_tautologies(program: &mut Program) {
    let constants = program.constants.clone();
    let number = |expr: &Expr| {
        let named = constants
            .iter()
            .find(|(var, _)| expr.as_var() == Some(*var));
        named.map_or(expr, |(_, value)| value).as_int()
    };
    let never_equals = |masked: &Expr, other: &Expr| {
        let ExprKind::Binary(op, a, b) = &masked.kind else {
            return false;
        };
        let numbers = number(a).or(number(b)).zip(number(other));
        numbers.is_some_and(|(mask, value)| match op {
            BinaryOp::BitAnd => value & mask != value,
            BinaryOp::BitOr => value | mask != value,
            _ => false,
        })
    };
    for body in program.bodies_mut() {
        each_expr_mut(body, &mut |expr| {
            let (op, a, b) = match &expr.kind {
                ExprKind::Compare(op, a, b) => (op, a, b),
                ExprKind::Binary(BinaryOp::BitXor, a, b) if a.ty == Type::Bool => {
                    (&CompareOp::Ne, a, b)
                }
                _ => return,
            };
            let is_equality = matches!(op, CompareOp::Eq | CompareOp::Ne);
            let value = if is_same(a, b) && !has_visible_ties(&a.ty) {
                matches!(op, CompareOp::Eq | CompareOp::Le | CompareOp::Ge)
            } else if is_equality && a.ty == Type::Int && (never_equals(a, b) || never_equals(b, a))
            {
                *op == CompareOp::Ne
            } else {
                return;
            };
            if !has_effects(expr) {
                expr.kind = ExprKind::Bool(value);
            }
        });
    }
}

/// Whether they are written alike, but for the order of operands where that does not matter.
fn is_same(one: &Expr, other: &Expr) -> bool {
    use BinaryOp::{Add, BitAnd, BitOr, BitXor, Mul};
    match (&one.kind, &other.kind) {
        (ExprKind::Binary(op, a, b), ExprKind::Binary(other_op, c, d)) if op == other_op => {
            let commutes = matches!(op, Add | Mul | BitAnd | BitOr | BitXor);
            is_same(a, c) && is_same(b, d) || commutes && is_same(a, d) && is_same(b, c)
        }
        _ => one == other,
    }
}
