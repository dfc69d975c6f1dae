//! Which branches the input's bounds leave free to go either way.

use crate::input::Format;
use crate::interval::Interval;
use crate::lang::Type;
use crate::lang::ir::analysis::{InputBound, InputBounds, Ranges, Usage};
use crate::lang::ir::{BinaryOp, Builtin, Expr, ExprKind, Program, Stmt};

pub fn ranges(program: &Program, format: &Format) -> Ranges {
    let inputs = program
        .inputs
        .iter()
        .zip(format.details())
        .map(|(var, name)| {
            let of_text = (name.ty == Type::Str).then_some(name.range);
            let integers = Interval::between(name.range);
            let length = name.length.or(of_text).map(Interval::between);
            let (longest, longest_text) = (length.map(|it| it.hi), of_text.map(|it| it.1.into()));
            (
                *var,
                InputBound {
                    integers,
                    length,
                    longest,
                    longest_text,
                },
            )
        });
    let bounds = InputBounds {
        inputs: inputs.collect(),
        greatest_token: None,
        is_imagined: true,
        most_cases: Some(format.case_count().max as i128),
    };
    Ranges::analyse(program, &Usage::of(program), &bounds)
}

/// Whether a comparison, `min`, `max` or `abs` may go either way, or a quotient be other than zero.
pub fn is_open(ranges: &Ranges, expr: &Expr) -> bool {
    let has_both_signs = |values: Interval| values.lo < 0 && values.hi > 0;
    let difference = ranges.difference(expr.id);
    match &expr.kind {
        ExprKind::Compare(operator, ..) => {
            let signs = difference.lo.signum()..=difference.hi.signum();
            let truths: Vec<bool> = signs.map(|sign| operator.holds(sign.cmp(&0))).collect();
            truths.contains(&true) && truths.contains(&false)
        }
        ExprKind::Builtin(Builtin::Min | Builtin::Max, _) => has_both_signs(difference),
        ExprKind::Builtin(Builtin::Abs, only) => has_both_signs(ranges.integers(&only[0])),
        ExprKind::Builtin(Builtin::IsEmpty, only) => ranges.length(&only[0]).lo == 0,
        ExprKind::Binary(BinaryOp::FloorDiv | BinaryOp::Mod, left, _) => {
            ranges.integers(left).lo < 0 || difference.hi >= 0
        }
        ExprKind::Binary(BinaryOp::Shr, ..) => ranges.integers(expr).magnitude() != 0,
        _ => false,
    }
}

/// Whether the body of a `range` loop with this step may run.
pub fn may_run(ranges: &Ranges, stmt: &Stmt, step: i64) -> bool {
    let distance = ranges.difference(stmt.id);
    if step > 0 {
        distance.hi > 0
    } else {
        distance.lo < 0
    }
}
