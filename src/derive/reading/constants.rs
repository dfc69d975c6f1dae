//! The constants of the rules and the reference, by what they are used for.

use std::collections::BTreeSet;

use super::{is_written, value};
use crate::lang::ir::{
    BinaryOp, Builtin, Expr, ExprKind, Program, Stmt, StmtKind, each_expr_mut, each_stmt,
};

/// Up to this, a constant in plain arithmetic or in a comparison is left to the tests of branches.
const SMALL_CONSTANT: i64 = 128;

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
    pub fn of(program: &Program) -> Self {
        let mut found = Self::default();
        for body in program.bodies() {
            each_stmt(body, &mut |stmt| found.add_statement(program, stmt));
        }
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

/// The program with one constant in the place of another.
pub fn with_constant_replaced(program: &Program, old: i64, new: i64) -> Program {
    let mut copy = program.clone();
    for body in copy.bodies_mut() {
        each_expr_mut(body, &mut |expr| {
            if expr.ty == crate::lang::Type::Int && value(program, expr) == Some(old) {
                expr.kind = ExprKind::Int(new);
            }
        });
    }
    copy
}
