//! Moves a lookup in a conditional expression into its branches, so that nothing is copied:
//! `(a if c else b)[i]` becomes `a[i] if c else b[i]`, and likewise for `len(d.get(k, []))`.

use crate::lang::Type;
use crate::lang::draft::Draft;
use crate::lang::ir::{Builtin, Expr, ExprKind, each_stmt_mut};

pub fn move_into_branches(draft: &mut Draft) {
    draft.edit_bodies(|draft, _, block| {
        each_stmt_mut(block, &mut |stmt| {
            for expr in stmt.exprs_mut() {
                rewrite(draft, expr);
            }
        });
    });
}

fn rewrite(draft: &Draft, expr: &mut Expr) {
    for child in expr.children_mut() {
        rewrite(draft, child);
    }
    distribute(draft, expr);
}

fn distribute(draft: &Draft, lookup: &mut Expr) {
    use Builtin::{BisectLeft, BisectRight, Contains, Get, IsEmpty, Len};
    let is_lookup = matches!(
        lookup.kind,
        ExprKind::Index(..)
            | ExprKind::Slice { .. }
            | ExprKind::Builtin(Len | IsEmpty | Contains | Get | BisectLeft | BisectRight, _)
    );
    let operands = lookup.children();
    // The other operands are written twice, which nested conditionals would double again and again.
    if !is_lookup
        || operands[1..]
            .iter()
            .any(|operand| holds_conditional(operand))
    {
        return;
    }
    let Some([condition, then, otherwise]) = as_conditional(draft, operands[0]) else {
        return;
    };
    let [then, otherwise] = [then, otherwise].map(|collection| {
        let mut branch = lookup.clone();
        *branch.children_mut()[0] = collection;
        distribute(draft, &mut branch);
        Box::new(without_empty_literal(draft, branch))
    });
    lookup.kind = ExprKind::IfElse {
        condition: Box::new(condition),
        then,
        otherwise,
    };
}

/// The condition and the two branches of an expression that would copy a variable or a part of one.
pub fn as_conditional(draft: &Draft, expr: &Expr) -> Option<[Expr; 3]> {
    let is_pure = |expr: &Expr| draft.context.of_expr(expr).is_pure();
    match &expr.kind {
        ExprKind::IfElse {
            condition,
            then,
            otherwise,
        } if then.is_place() || otherwise.is_place() => {
            Some([condition, then, otherwise].map(|part| (**part).clone()))
        }
        ExprKind::Builtin(Builtin::Get, args) if args[0].is_place() && args.iter().all(is_pure) => {
            let [dict, key, default] = [0, 1, 2].map(|at| args[at].clone());
            let is_there = Expr::new(
                ExprKind::Builtin(Builtin::Contains, args[..2].to_vec()),
                Type::Bool,
                expr.at,
            );
            let value = Expr::new(
                ExprKind::Index(Box::new(dict), Box::new(key)),
                expr.ty.clone(),
                expr.at,
            );
            Some([is_there, value, default])
        }
        _ => None,
    }
}

fn holds_conditional(expr: &Expr) -> bool {
    let mut found = false;
    expr.each(&mut |inner| found |= matches!(inner.kind, ExprKind::IfElse { .. }));
    found
}

fn without_empty_literal(draft: &Draft, lookup: Expr) -> Expr {
    let ExprKind::Builtin(op, args) = &lookup.kind else {
        return lookup;
    };
    let is_empty = args[0].kind == ExprKind::Collection(Vec::new());
    let kind = match op {
        _ if !is_empty || !draft.context.of_expr(&lookup).is_pure() => return lookup,
        Builtin::Len => ExprKind::Int(0),
        Builtin::IsEmpty => ExprKind::Bool(true),
        Builtin::Contains => ExprKind::Bool(false),
        _ => return lookup,
    };
    Expr { kind, ..lookup }
}
