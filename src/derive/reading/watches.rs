//! Copies of the program that show how its quantities grow, and how near its comparisons come.

use rustc_hash::FxHashMap;

use super::instruments::{Instruments, node};
use super::scattered::Scattered;
use super::{is_written, value};
use crate::interp::Condition;
use crate::lang::Type;
use crate::lang::ir::{
    BinaryOp, Builtin, CompareOp, Expr, ExprKind, NodeId, Program, each_expr_mut, each_stmt_mut,
};

/// The expression that each watched value is from, by the node that the interpreter records.
pub type Watches = FxHashMap<NodeId, Condition>;

/// Watches the quantities that may keep one value for long: quotients, lengths of text, roots.
pub fn watching_quantities(program: &Program) -> (Program, Watches) {
    let is_slow = |expr: &Expr| match &expr.kind {
        ExprKind::Binary(BinaryOp::FloorDiv | BinaryOp::Shr, _, by) => value(program, by).is_some(),
        ExprKind::Builtin(Builtin::Len, of) => of[0].ty == Type::Str,
        ExprKind::Builtin(builtin, _) => {
            use Builtin::{BisectLeft, BisectRight, BitLength, FloatToInt, Isqrt};
            matches!(
                builtin,
                BitLength | Isqrt | FloatToInt | BisectLeft | BisectRight
            )
        }
        _ => false,
    };
    let is_wanted =
        |expr: &Expr| expr.ty == Type::Int && is_written(program, expr.at) && is_slow(expr);
    watching(program, &is_wanted, Instruments::watch)
}

/// Watches the difference of the sides of the comparisons, `min`, `max` and `abs` of these forks.
/// It leaves out those whose sides can jump about, since their nearest approach says nothing.
pub fn watching_margins(program: &Program, forks: &[Condition]) -> (Program, Watches) {
    let program = &mut program.clone();
    for body in program.bodies_mut() {
        each_expr_mut(body, &mut |expr| {
            if let Some(of) = expr.args_of(Builtin::IsEmpty) {
                let [length, zero] = [
                    ExprKind::Builtin(Builtin::Len, of.to_vec()),
                    ExprKind::Int(0),
                ]
                .map(|it| node(it, &Type::Int, expr.at));
                expr.kind = ExprKind::Compare(CompareOp::Eq, length.into(), zero.into());
            }
        });
    }
    let scattered = Scattered::of(program);
    let is_wanted = |expr: &Expr| {
        let is_fork = match expr.kind {
            ExprKind::Compare(..) => forks.iter().any(|fork| fork.id == expr.id),
            // Its probes are not in this copy.
            ExprKind::Builtin(Builtin::Min | Builtin::Max | Builtin::Abs, _) => {
                forks.iter().any(|fork| fork.at == expr.at)
            }
            _ => false,
        };
        is_fork
            && expr.children().iter().all(|side| side.ty == Type::Int)
            && !scattered.reaches(expr)
    };
    watching(program, &is_wanted, Instruments::watch_difference)
}

fn watching(
    program: &Program,
    is_wanted: &dyn Fn(&Expr) -> bool,
    watch: fn(&mut Instruments, &mut Expr) -> NodeId,
) -> (Program, Watches) {
    fn visit(expr: &mut Expr, is_wanted: &dyn Fn(&Expr) -> bool, watch: &mut dyn FnMut(&mut Expr)) {
        let wanted = is_wanted(expr);
        for child in expr.children_mut() {
            visit(child, is_wanted, watch);
        }
        if wanted {
            watch(expr);
        }
    }
    let (mut copy, mut instruments) = (program.clone(), Instruments::new(program));
    let mut watches = Watches::default();
    for body in copy.bodies_mut() {
        each_stmt_mut(body, &mut |stmt| {
            for expr in stmt.exprs_mut() {
                visit(expr, is_wanted, &mut |expr| {
                    let source = Condition {
                        id: expr.id,
                        at: expr.at,
                    };
                    watches.insert(watch(&mut instruments, expr), source);
                });
            }
        });
    }
    (instruments.added_to(copy), watches)
}
