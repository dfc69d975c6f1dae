//! Keeps each `Number` as a plain `Float`, in a program that cannot tell.

use crate::lang::Type;
use crate::lang::ir::analysis::Ranges;
use crate::lang::ir::{
    BinaryOp, Builtin, CompareOp, Expr, ExprKind, Program, Stmt, StmtKind, UnaryOp, VarId,
    any_stmt, any_type, each_expr, each_expr_mut, each_stmt,
};

/// Says whether it did.
pub fn narrow_numbers(program: &mut Program, ranges: &Ranges) -> bool {
    if !can_narrow(program, ranges) {
        return false;
    }
    for body in program.bodies_mut() {
        each_expr_mut(body, &mut rewrite);
    }
    program.replace_types(&|ty| (*ty == Type::Number).then_some(Type::Float));
    true
}

fn can_narrow(program: &Program, ranges: &Ranges) -> bool {
    let is_number = |ty: &Type| *ty == Type::Number;
    // Ints have no negative zero, which a product or a negation of floats could make.
    let is_plain_product = |a: &Expr, b: &Expr| {
        let (a, b) = (ranges.exact(a), ranges.exact(b));
        a.is_empty() || b.is_empty() || !(a.contains(0) && b.lo < 0 || b.contains(0) && a.lo < 0)
    };
    let (mut is_used, mut is_exact, mut asks, mut has_finite_floats) = (false, true, 0, false);
    for body in program.bodies() {
        each_stmt(body, &mut |stmt| match &stmt.kind {
            StmtKind::Update { target, op, value } if is_number(&target.ty) => {
                is_exact &= ranges.update(stmt.id).within(Ranges::EXACT_FLOATS)
                    && (*op != BinaryOp::Mul || is_plain_product(target, value));
            }
            _ => {}
        });
        each_expr(body, &mut |expr| {
            is_used |= is_number(&expr.ty);
            is_exact &= !any_type(
                &expr.ty,
                &|ty| matches!(ty, Type::Dict(key, _) | Type::Set(key) if any_type(key, &is_number)),
            );
            match &expr.kind {
                ExprKind::Builtin(Builtin::IsFloat, _) => asks += 1,
                ExprKind::IfElse {
                    condition,
                    otherwise,
                    ..
                } if as_quotient(expr).is_some() => {
                    is_exact &= otherwise
                        .children()
                        .iter()
                        .all(|it| ranges.exact(it).within(Ranges::EXACT_FLOATS));
                    condition
                        .each(&mut |it| asks -= i32::from(it.args_of(Builtin::IsFloat).is_some()));
                }
                _ if !is_number(&expr.ty) => return,
                ExprKind::Binary(BinaryOp::Mul, a, b) => is_exact &= is_plain_product(a, b),
                ExprKind::Unary(_, operand) => is_exact &= !ranges.exact(operand).contains(0),

                ExprKind::Builtin(Builtin::Convert, args) if args[0].ty == Type::Float => {
                    has_finite_floats |= !is_infinite(program, &args[0]);
                }
                _ => {}
            }
            is_exact &= !is_number(&expr.ty) || ranges.exact(expr).within(Ranges::EXACT_FLOATS);
        });
    }
    is_used && is_exact && !(asks > 0 && has_finite_floats)
}

/// Whether it is an infinity as written, or a name that is only ever that.
fn is_infinite(program: &Program, expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Float(value) => value.is_infinite(),
        ExprKind::Unary(_, operand) => is_infinite(program, operand),
        &ExprKind::Var(var) if program[var].is_constant() => {
            let is_it = |name: VarId, value: &Expr| name == var && is_infinite(program, value);
            let declares = |stmt: &Stmt| matches!(&stmt.kind, StmtKind::Let(name, Some(value)) if is_it(*name, value));
            program
                .constants
                .iter()
                .any(|(name, value)| is_it(*name, value))
                || program.bodies().any(|body| any_stmt(body, &declares))
        }
        _ => false,
    }
}

/// The division of floats in a choice between that and the division of ints. The two agree wherever
/// floats hold the ints.
fn as_quotient(expr: &Expr) -> Option<&Expr> {
    let ExprKind::IfElse {
        condition,
        then,
        otherwise,
    } = &expr.kind
    else {
        return None;
    };
    let (ExprKind::Binary(BinaryOp::Div, a, b), ExprKind::Binary(BinaryOp::Div, c, d)) =
        (&then.kind, &otherwise.kind)
    else {
        return None;
    };
    fn source(it: &Expr) -> &Expr {
        it.args_of(Builtin::Convert)
            .or(it.args_of(Builtin::IntToFloat))
            .map_or(it, |it| &it[0])
    }
    let is_same = |real: &Expr, whole: &Expr| {
        source(real) == source(whole)
            || whole
                .as_int()
                .is_some_and(|it| real.kind == ExprKind::Float(it as f64))
    };
    (condition.any(&|it| it.args_of(Builtin::IsFloat).is_some()) && is_same(a, c) && is_same(b, d))
        .then_some(then)
}

fn rewrite(expr: &mut Expr) {
    if let Some(quotient) = as_quotient(expr) {
        *expr = quotient.clone();
    }
    let at = expr.at;
    let ExprKind::Builtin(builtin, args) = &mut expr.kind else {
        return;
    };
    match (*builtin, args.first().map(|it| &it.ty), &expr.ty) {
        (Builtin::Convert, Some(Type::Int), Type::Number) => *builtin = Builtin::IntToFloat,
        (Builtin::Convert, Some(Type::Number), Type::Int) => *builtin = Builtin::FloatToInt,
        (Builtin::Convert, ..) => {
            *expr = args.remove(0);
            rewrite(expr);
        }
        // The only floats are infinities and NaN, which are what lies beyond every int.
        (Builtin::IsFloat, ..) => {
            let size = Expr::builtin(Builtin::Abs, std::mem::take(args), Type::Float, at);
            let infinity = Expr::new(ExprKind::Float(f64::INFINITY), Type::Float, at);
            let is_finite = ExprKind::Compare(CompareOp::Lt, Box::new(size), Box::new(infinity));
            expr.kind =
                ExprKind::Unary(UnaryOp::Not, Box::new(Expr::new(is_finite, Type::Bool, at)));
        }
        _ => {}
    }
}
