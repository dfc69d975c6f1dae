//! The values that can jump about from one case to the next, so that a sample says little of them.

use rustc_hash::FxHashSet;

use super::dependence::changed;
use super::{TRIVIAL_CONSTANT, is_written, value};
use crate::lang::ir::{
    BinaryOp, Builtin, CompareOp, Expr, ExprKind, Program, Stmt, StmtKind, VarId, any_expr,
    each_stmt,
};

/// The variables that are computed from remainders, bits, or digits, or that count coincidences.
pub struct Scattered<'a> {
    program: &'a Program,
    variables: FxHashSet<VarId>,
}

impl<'a> Scattered<'a> {
    pub fn of(program: &'a Program) -> Self {
        let mut found = Self {
            program,
            variables: FxHashSet::default(),
        };
        loop {
            let known = found.variables.len();
            for body in program.bodies() {
                each_stmt(body, &mut |stmt| found.follow(stmt));
            }
            if found.variables.len() == known {
                return found;
            }
        }
    }

    fn follow(&mut self, stmt: &Stmt) {
        let is_equality = |part: &Expr| matches!(part.kind, ExprKind::Compare(CompareOp::Eq, ..));
        if let StmtKind::If { branches, .. } = &stmt.kind {
            for branch in branches {
                if self.reaches(&branch.condition) || branch.condition.any(&is_equality) {
                    each_stmt(&branch.body, &mut |inner| {
                        self.variables.extend(changed(inner))
                    });
                }
            }
        }
        let is_scattering = matches!(stmt.kind, StmtKind::Update { op, .. } if scatters(op));
        if !is_scattering && !stmt.exprs().iter().any(|expr| self.reaches(expr)) {
            return;
        }
        self.variables
            .extend(stmt.declared().into_iter().chain(changed(stmt)));
        let passes_on = |expr: &Expr| match &expr.kind {
            ExprKind::Call(_, given)
            | ExprKind::Builtin(Builtin::Wins | Builtin::WinsSum | Builtin::Grundy, given) => {
                given.iter().any(|it| self.reaches(it))
            }
            _ => false,
        };
        if matches!(stmt.kind, StmtKind::Yield(_))
            || stmt.exprs().iter().any(|it| it.any(&passes_on))
        {
            let functions = self.program.functions.iter();
            self.variables
                .extend(functions.flat_map(|function| &function.params));
        }
    }

    pub fn reaches(&self, expr: &Expr) -> bool {
        expr.any(&|part| match &part.kind {
            ExprKind::Call(function, _) => {
                any_expr(&self.program[*function].body, &|it| self.is_source(it))
            }
            _ => self.is_source(part),
        })
    }

    fn is_source(&self, expr: &Expr) -> bool {
        use Builtin::{BitCount, Find, FloatToInt, Gcd, MulMod, PowMod};
        match &expr.kind {
            _ if !is_written(self.program, expr.at) => false,
            ExprKind::Binary(BinaryOp::Mod, _, by) => {
                value(self.program, by).is_none_or(|by| by > TRIVIAL_CONSTANT)
            }
            ExprKind::Binary(operator, ..) => scatters(*operator),
            ExprKind::Builtin(BitCount | Find | FloatToInt | Gcd | MulMod | PowMod, _) => true,
            ExprKind::Format(_) | ExprKind::Builtin(Builtin::BoolToInt | Builtin::Get, _) => true,
            _ => expr
                .variable()
                .is_some_and(|var| self.variables.contains(&var)),
        }
    }
}

fn scatters(operator: BinaryOp) -> bool {
    use BinaryOp::{BitAnd, BitOr, BitXor, Mod};
    matches!(operator, Mod | BitAnd | BitOr | BitXor)
}
