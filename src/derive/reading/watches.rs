//! Copies of the program that show how its quantities grow, and how near its comparisons come.

use rustc_hash::{FxHashMap, FxHashSet};

use super::dependence::changed;
use super::instruments::Instruments;
use super::{TRIVIAL_CONSTANT, is_written, value};
use crate::lang::Type;
use crate::lang::ir::{
    BinaryOp, Builtin, Expr, ExprKind, Location, NodeId, Program, Stmt, StmtKind, VarId, any_expr,
    each_stmt, each_stmt_mut,
};

/// Where each watched value is written, by the node that the interpreter records.
pub type Watches = FxHashMap<NodeId, Location>;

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

/// Watches the difference of the sides of the comparisons, `min`, `max` and `abs` at these places.
/// It leaves out those whose sides can jump about, since their nearest approach says nothing.
pub fn watching_margins(program: &Program, places: &[Location]) -> (Program, Watches) {
    let scattered = Scattered::of(program);
    let is_wanted = |expr: &Expr| {
        let has_sides = matches!(
            expr.kind,
            ExprKind::Compare(..)
                | ExprKind::Builtin(Builtin::Min | Builtin::Max | Builtin::Abs, _)
        );
        has_sides
            && places.contains(&expr.at)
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
                    let at = expr.at;
                    watches.insert(watch(&mut instruments, expr), at);
                });
            }
        });
    }
    (instruments.added_to(copy), watches)
}

/// The variables that are computed from remainders, bits, digits or tables.
struct Scattered<'a> {
    program: &'a Program,
    variables: FxHashSet<VarId>,
}

impl<'a> Scattered<'a> {
    fn of(program: &'a Program) -> Self {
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

    fn reaches(&self, expr: &Expr) -> bool {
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
            ExprKind::Format(_) => true,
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
