//! The constants of the rules and the reference, by what they are used for.

use std::collections::BTreeSet;

use num_integer::Integer;

use super::dependence::Varying;
use super::{is_written, value};
use crate::lang::Type;
use crate::lang::ir::analysis::Ranges;
use crate::lang::ir::{
    BinaryOp, Builtin, Expr, ExprKind, Program, Stmt, StmtKind, each_expr, each_expr_mut, each_stmt,
};

/// Up to this, a constant in plain arithmetic or in a comparison is left to the tests of branches.
const SMALL_CONSTANT: i64 = 128;
/// A larger divisor is a threshold by itself, or the modulus of the answer.
const MAX_PERIODIC: i64 = 1000;

/// All by their sizes, with `10**6` as one and `>> 20` as a million.
#[derive(Default)]
pub struct Constants {
    pub all: BTreeSet<i64>,
    /// Those on the right of a `%`.
    pub moduli: BTreeSet<i64>,
    /// Those that an input might pass without any branch showing it, and the large ones.
    pub thresholds: BTreeSet<i64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    /// A variable's first value, such as infinity. Whatever it is compared with is a branch.
    Stored,
    Arithmetic,
    /// Within a slice, a length or the argument of a function of the library.
    Extent,
}

impl Constants {
    pub fn of(program: &Program, ranges: &Ranges) -> Self {
        let mut found = Self::default();
        for body in program.bodies() {
            each_stmt(body, &mut |stmt| found.add_statement(program, stmt));
        }
        found
            .thresholds
            .extend(common_period(program, ranges).filter(|&it| it > SMALL_CONSTANT));
        found
    }

    fn add_statement(&mut self, program: &Program, stmt: &Stmt) {
        let (operator, used) = match &stmt.kind {
            _ if !is_written(program, stmt.at) => return,
            StmtKind::Update { op, .. } => (Some(*op), Use::Arithmetic),
            StmtKind::Let(..) | StmtKind::Assign { .. } => (None, Use::Stored),
            // No branch shows that a range never took a second step.
            StmtKind::ForRange { step, .. } => {
                self.add(program, &[step], None, Use::Extent);
                (None, Use::Arithmetic)
            }
            _ => (None, Use::Arithmetic),
        };
        self.add(program, &stmt.exprs(), operator, used);
    }

    fn add(
        &mut self,
        program: &Program,
        operands: &[&Expr],
        operator: Option<BinaryOp>,
        used: Use,
    ) {
        for (at, operand) in operands.iter().enumerate() {
            let operator = operator.filter(|_| at + 1 == operands.len());
            let size = match (value(program, operand).map(i64::saturating_abs), operator) {
                (Some(size @ ..63), Some(BinaryOp::Shr)) => 1 << size,
                (Some(size), _) => size,
                (None, _) => {
                    self.add_parts(program, operand, used);
                    continue;
                }
            };
            self.all.insert(size);
            if operator == Some(BinaryOp::Mod) {
                self.moduli.insert(size);
            }
            if used == Use::Extent || (used == Use::Arithmetic && size > SMALL_CONSTANT) {
                self.thresholds.insert(size);
            }
        }
    }

    fn add_parts(&mut self, program: &Program, expr: &Expr, outer: Use) {
        let arithmetic = if outer == Use::Extent {
            outer
        } else {
            Use::Arithmetic
        };
        let (parts, operator, used) = match &expr.kind {
            ExprKind::Binary(operator, ..) => (expr.children(), Some(*operator), arithmetic),
            ExprKind::Builtin(Builtin::MulMod | Builtin::PowMod, _) => {
                (expr.children(), Some(BinaryOp::Mod), arithmetic)
            }
            ExprKind::Builtin(Builtin::Filled, given) => {
                self.add(program, &[&given[0]], None, outer);
                let is_fixed = value(program, &given[1]).is_some();
                (
                    vec![&given[1]],
                    None,
                    if is_fixed { Use::Stored } else { Use::Extent },
                )
            }
            // A slice of a number's digits first cuts anything off at a power of ten.
            ExprKind::Slice {
                of, start, stop, ..
            } if of.ty == Type::Str
                && of.as_var().is_none_or(|it| !program.inputs.contains(&it)) =>
            {
                let ends = [start, stop]
                    .into_iter()
                    .flatten()
                    .filter_map(|end| value(program, end));
                let powers = Vec::from_iter(
                    ends.filter_map(|end| 10i64.checked_pow(end.unsigned_abs().try_into().ok()?))
                        .filter(|&it| it > SMALL_CONSTANT),
                );
                self.all.extend(&powers);
                self.thresholds.extend(powers);
                (expr.children(), None, Use::Extent)
            }
            ExprKind::Slice { .. } | ExprKind::Builtin(Builtin::Repeat, _) => {
                (expr.children(), None, Use::Extent)
            }
            ExprKind::Call(function, _) if !is_written(program, program[*function].at) => {
                (expr.children(), None, Use::Extent)
            }
            _ => (expr.children(), None, arithmetic),
        };
        self.add(program, &parts, operator, used);
    }
}

/// The size at which all the small divisors of the program first come round together.
fn common_period(program: &Program, ranges: &Ranges) -> Option<i64> {
    let (mut period, varying) = (Some(1i64), Varying::of(program));
    for body in program.bodies() {
        each_expr(body, &mut |expr| {
            let ExprKind::Binary(BinaryOp::Mod, _, by) = &expr.kind else {
                return;
            };
            let (least, most) = ranges.integers(by).ends();
            // A counter that is left early counts as varying, though its range is fixed.
            let is_fixed = !varying.reaches(program, by)
                || by.as_var().is_some_and(|it| !program.inputs.contains(&it));
            let is_small = (least == most && most < MAX_PERIODIC) || most <= SMALL_CONSTANT / 2;
            for divisor in (least.max(1)..=most)
                .take_while(|_| is_small && is_fixed && is_written(program, expr.at))
            {
                period = period.map(|it| (it / it.gcd(&divisor)).saturating_mul(divisor));
            }
        });
    }
    period
}

/// The program with one constant in the place of another.
pub fn with_constant_replaced(program: &Program, old: i64, new: i64) -> Program {
    let mut copy = program.clone();
    for body in copy.bodies_mut() {
        each_expr_mut(body, &mut |expr| {
            if expr.ty == Type::Int && value(program, expr) == Some(old) {
                expr.kind = ExprKind::Int(new);
            }
        });
    }
    copy
}
