//! Gives a list its whole length at once, where the loop that follows adds one item a round.

use crate::lang::Type;
use crate::lang::ir::analysis::uses::{has_effects, mentions};
use crate::lang::ir::{
    Builtin, Expr, ExprKind, Program, Stmt, StmtKind, VarId, any_expr, any_stmt,
};

/// Runs after the ranges are known, so that the zeros that it fills with do not count as items.
/// `skip` picks loops to leave alone.
pub fn presize(program: &mut Program, skip: &dyn Fn(&[Stmt]) -> bool) {
    let before = program.clone();
    program
        .bodies_mut()
        .for_each(|body| presize_block(&before, body, skip));
}

fn presize_block(program: &Program, block: &mut [Stmt], skip: &dyn Fn(&[Stmt]) -> bool) {
    for at in 0..block.len() {
        let (earlier, rest) = block.split_at_mut(at);
        (rest[0].blocks_mut().into_iter()).for_each(|inner| presize_block(program, inner, skip));
        let StmtKind::ForRange {
            var,
            start,
            stop,
            step,
            body,
        } = &mut rest[0].kind
        else {
            continue;
        };
        let counts_up = start.as_int() == Some(0) && step.as_int() == Some(1);
        if !counts_up || has_effects(stop) || any_stmt(body, &jumps) || skip(body) {
            continue;
        }
        for declaration in earlier.iter_mut().rev().filter(|stmt| !stmt.is_remark()) {
            let StmtKind::Let(list, Some(value)) = &mut declaration.kind else {
                break;
            };
            if value.kind != ExprKind::Collection(Vec::new()) || mentions(program, stop, *list) {
                break;
            }
            if let Some(blank) = blank_item(&value.ty)
                && push_becomes_store(program, body, *list, *var)
            {
                value.kind = ExprKind::Builtin(Builtin::Filled, vec![blank, stop.clone()]);
            }
        }
    }
}

fn jumps(stmt: &Stmt) -> bool {
    matches!(
        stmt.kind,
        StmtKind::Break | StmtKind::Continue | StmtKind::Return(_)
    )
}

fn blank_item(list: &Type) -> Option<Expr> {
    let Type::List(item) = list else { return None };
    let kind = match **item {
        Type::Int => ExprKind::Int(0),
        Type::Float => ExprKind::Float(0.0),
        Type::Bool => ExprKind::Bool(false),
        Type::Str => ExprKind::Str(String::new()),
        Type::List(_) => ExprKind::Collection(Vec::new()),
        _ => return None,
    };
    Some(Expr::synthetic(kind, (**item).clone()))
}

/// Rewrites `list.append(x)` as `list[round] = x`, if that is the body's only use of the list.
fn push_becomes_store(program: &Program, body: &mut [Stmt], list: VarId, round: VarId) -> bool {
    let uses_list = |expr: &Expr| mentions(program, expr, list);
    let mut users =
        (body.iter_mut()).filter(|stmt| any_expr(std::slice::from_ref(stmt), &uses_list));
    let (Some(stmt), None) = (users.next(), users.next()) else {
        return false;
    };
    let StmtKind::Eval(Expr {
        kind: ExprKind::Builtin(Builtin::Push, args),
        ..
    }) = &stmt.kind
    else {
        return false;
    };
    if args[0].as_var() != Some(list) || uses_list(&args[1]) {
        return false;
    }
    let index = Box::new(Expr::synthetic(ExprKind::Var(round), Type::Int));
    let value = args[1].clone();
    let target = Expr::synthetic(
        ExprKind::Index(Box::new(args[0].clone()), index),
        value.ty.clone(),
    );
    stmt.kind = StmtKind::Assign { target, value };
    true
}
