//! The heap from which the rules of a one-heap game can hold no more surprises.
//!
//! That is known only where the heap enters nothing but linear bounds and comparisons. Each of those
//! changes for the last time at a heap that its constants limit.

use rustc_hash::FxHashMap;

use crate::lang::Type;
use crate::lang::ir::analysis::Ranges;
use crate::lang::ir::{
    BinaryOp, Builtin, Expr, ExprKind, Program, Scope, Stmt, StmtKind, UnaryOp, VarId,
};

/// A counter that stays within this is one of a fixed few values, whatever the heap.
const MAX_FIXED_COUNTER: i128 = 64;

/// A value that is linear in the heap.
#[derive(Clone, Copy)]
struct LinearInHeap {
    /// At least the sum of the sizes of its coefficients and its constant.
    size: i128,
    /// The product of all that it was divided by.
    divisor: i128,
}

#[derive(Clone, Copy)]
enum Use {
    /// It has nothing to do with the heap, or is a truth value whose changes are accounted for.
    Fixed,
    Linear(LinearInHeap),
}

struct Settling<'a> {
    program: &'a Program,
    ranges: &'a Ranges,
    linear: FxHashMap<VarId, LinearInHeap>,
    /// Bounds build on one another, so the heaps at which they change are added up.
    heap: i128,
}

pub fn settling_heap(program: &Program, ranges: &Ranges) -> Option<i64> {
    let moves = &program[program.game.as_ref()?.moves];
    let heap = LinearInHeap {
        size: 1,
        divisor: 1,
    };
    let mut settling = Settling {
        program,
        ranges,
        linear: [(*moves.params.first()?, heap)].into_iter().collect(),
        heap: 0,
    };
    settling.block(&moves.body)?;
    settling.heap.try_into().ok()
}

impl LinearInHeap {
    fn plus(self, other: Self) -> Self {
        Self {
            size: self.size.saturating_add(other.size),
            divisor: self.divisor.saturating_mul(other.divisor),
        }
    }
}

impl Settling<'_> {
    fn block(&mut self, block: &[Stmt]) -> Option<()> {
        block.iter().try_for_each(|stmt| self.statement(stmt))
    }

    fn statement(&mut self, stmt: &Stmt) -> Option<()> {
        let uses = stmt.exprs().into_iter().map(|expr| self.use_of(expr));
        match (&stmt.kind, &uses.collect::<Option<Vec<Use>>>()?[..]) {
            (StmtKind::Assign { .. } | StmtKind::Update { .. } | StmtKind::Swap(..), _) => {
                return None;
            }
            (StmtKind::Let(var, _), &[Use::Linear(value)]) => {
                self.linear.insert(*var, value);
            }
            (StmtKind::ForRange { var, step, .. }, uses @ [_, _, Use::Fixed]) => {
                if let Use::Linear(mut counter) = self.combined(&stmt.exprs(), uses) {
                    let stride = self.ranges.interval(step).magnitude();
                    counter.divisor = counter.divisor.saturating_mul(stride);
                    self.changes_by(counter);
                    if self.ranges.variable_interval(*var).magnitude() > MAX_FIXED_COUNTER {
                        self.linear.insert(*var, counter);
                    }
                }
            }
            (StmtKind::ForEach { item, .. }, &[Use::Linear(items)]) => {
                (self.linear).extend(item.vars().into_iter().map(|var| (var, items)));
            }
            (StmtKind::Yield(_), &[Use::Linear(parts)]) => self.changes_by(parts),
            (_, uses) if uses.iter().all(|it| matches!(it, Use::Fixed)) => {}
            _ => return None,
        }
        (stmt.blocks().into_iter()).try_for_each(|body| self.block(body))
    }

    fn changes_by(&mut self, bound: LinearInHeap) {
        self.heap = (self.heap).saturating_add(bound.size.saturating_mul(bound.divisor));
    }

    fn size(&self, fixed: &Expr) -> i128 {
        match fixed.ty {
            Type::Bool => 1,
            _ => self.ranges.integers(fixed).magnitude(),
        }
    }

    fn combined(&self, parts: &[&Expr], uses: &[Use]) -> Use {
        let as_linear = |(part, used): (&&Expr, &Use)| match *used {
            Use::Linear(value) => value,
            Use::Fixed => LinearInHeap {
                size: self.size(part),
                divisor: 1,
            },
        };
        let has_heap = uses.iter().any(|it| matches!(it, Use::Linear(_)));
        let sum = parts
            .iter()
            .zip(uses)
            .map(as_linear)
            .reduce(LinearInHeap::plus);
        sum.filter(|_| has_heap).map_or(Use::Fixed, Use::Linear)
    }

    fn use_of(&mut self, expr: &Expr) -> Option<Use> {
        if let Some(var) = expr.variable() {
            let is_outer = !matches!(self.program[var].scope, Scope::Local(_));
            let used = self
                .linear
                .get(&var)
                .copied()
                .map_or(Use::Fixed, Use::Linear);
            return (is_outer || self.program[var].is_constant()).then_some(used);
        }
        let parts = expr.children();
        let uses = parts.iter().map(|part| self.use_of(part));
        let uses: Vec<Use> = uses.collect::<Option<_>>()?;
        let Use::Linear(sum) = self.combined(&parts, &uses) else {
            return Some(Use::Fixed);
        };
        let linear = match (&expr.kind, &uses[..]) {
            (ExprKind::Compare(..) | ExprKind::Builtin(Builtin::Contains, _), _) => {
                self.changes_by(sum);
                return Some(Use::Fixed);
            }
            (ExprKind::Builtin(Builtin::Min | Builtin::Max | Builtin::Abs, _), _) => {
                self.changes_by(sum);
                sum
            }
            (
                ExprKind::Binary(BinaryOp::Add | BinaryOp::Sub, ..)
                | ExprKind::Unary(UnaryOp::Negate, _)
                | ExprKind::IfElse { .. }
                | ExprKind::Collection(_),
                _,
            ) => sum,
            (ExprKind::Binary(BinaryOp::Mul, _, factor), &[Use::Linear(value), Use::Fixed])
            | (ExprKind::Binary(BinaryOp::Mul, factor, _), &[Use::Fixed, Use::Linear(value)]) => {
                LinearInHeap {
                    size: value.size.saturating_mul(self.size(factor)),
                    ..value
                }
            }
            (ExprKind::Binary(BinaryOp::FloorDiv, _, by), &[Use::Linear(value), Use::Fixed]) => {
                LinearInHeap {
                    divisor: value.divisor.saturating_mul(self.size(by)),
                    ..value
                }
            }
            _ => return None,
        };
        Some(Use::Linear(linear))
    }
}
