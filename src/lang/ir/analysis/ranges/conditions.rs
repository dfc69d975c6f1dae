//! What a condition says of the integers in it, and what follows from that for sums.

use std::mem::take;

use super::linear::{Atom, Linear, PathFacts};
use super::solver::{Section, Solver};
use super::values::operate;
use crate::interval::Interval;
use crate::lang::Type;
use crate::lang::ir::{BinaryOp, Builtin, CompareOp, Expr, ExprKind, NodeId, UnaryOp};

impl Solver<'_> {
    /// Goes on as if the condition holds, and gives what is known if it does not.
    pub fn split(&mut self, condition: &Expr) -> PathFacts {
        match &condition.kind {
            ExprKind::And(a, b) => {
                let first_fails = self.split(a);
                first_fails.join(self.split(b))
            }
            ExprKind::Or(a, b) => {
                let first_fails = self.split(a);
                let first_holds = std::mem::replace(&mut self.here, first_fails);
                let both_fail = self.split(b);
                self.here = take(&mut self.here).join(first_holds);
                both_fail
            }
            ExprKind::Unary(UnaryOp::Not, inner) => {
                let fails = self.split(inner);
                std::mem::replace(&mut self.here, fails)
            }
            ExprKind::Compare(op, a, b) if a.ty.is_integer() => {
                let (left, right) = ((&**a, self.eval(a)), (&**b, self.eval(b)));
                self.record_difference(condition.id, a, b);
                let before = self.here.clone();
                self.assume(op.negated(), left, right);
                let fails = std::mem::replace(&mut self.here, before);
                self.assume(*op, left, right);
                fails
            }
            _ => {
                self.eval(condition);
                self.here.clone()
            }
        }
    }

    fn assume(&mut self, op: CompareOp, left: (&Expr, Interval), right: (&Expr, Interval)) {
        if self.section == Section::TestingForTheEnd {
            return;
        }
        match op {
            CompareOp::Lt => self.assume_order(left, 1, right),
            CompareOp::Le => self.assume_order(left, 0, right),
            CompareOp::Gt => self.assume_order(right, 1, left),
            CompareOp::Ge => self.assume_order(right, 0, left),
            CompareOp::Eq => {
                self.assume_order(left, 0, right);
                self.assume_order(right, 0, left);
            }
            CompareOp::Ne if left.1.lo >= right.1.hi => self.assume_order(right, 1, left),
            CompareOp::Ne if right.1.lo >= left.1.hi => self.assume_order(left, 1, right),
            CompareOp::Ne => {}
        }
    }

    /// Assumes `low + gap <= high`.
    fn assume_order(&mut self, low: (&Expr, Interval), gap: i64, high: (&Expr, Interval)) {
        let step = Interval::point(gap.into());
        let below = Interval::at_most(high.1.minus(step).hi);
        let above = Interval::at_least(low.1.plus(step).lo);
        for (expr, bound) in [(low.0, below), (high.0, above)] {
            if let Some(var) = expr.as_var().filter(|var| self.is_tracked(*var)) {
                let narrowed = self.value_of(var).restricted_to(bound);
                self.here.values.insert(var, narrowed);
            }
        }
        self.learn_order(self.linear(low.0), gap, self.linear(high.0));
    }

    pub fn learn_order(&mut self, low: Option<Linear>, gap: i64, high: Option<Linear>) {
        let difference = || {
            high?
                .plus(-1, &low?)?
                .plus(-gap, &Linear::within(Interval::point(1))?)
        };
        difference()
            .into_iter()
            .for_each(|fact| self.here.learn(fact));
    }

    /// Of an `Int` that has just been evaluated. What is not linear in it counts by its range.
    pub fn linear(&self, expr: &Expr) -> Option<Linear> {
        let exact = match &expr.kind {
            ExprKind::Var(var) if self.is_tracked(*var) => Some(Linear::atom(Atom::Value(*var))),
            ExprKind::Unary(UnaryOp::Negate, inner) => self.linear(inner)?.times(-1),
            ExprKind::Binary(op, a, b) => self.linear_of(*op, a, b),
            ExprKind::Builtin(Builtin::Convert, args)
                if expr.ty == Type::Big && args[0].ty == Type::Int =>
            {
                self.linear(&args[0])
            }
            ExprKind::Builtin(Builtin::Len, args)
                if matches!(args[0].ty, Type::List(_) | Type::Str) =>
            {
                let var = args[0]
                    .as_var()
                    .filter(|var| !self.usage.resized.contains(var));
                var.map(|var| Linear::atom(Atom::Length(var)))
            }
            _ => None,
        };
        exact.or_else(|| Linear::within(self.ranges.exact(expr)))
    }

    fn linear_of(&self, op: BinaryOp, a: &Expr, b: &Expr) -> Option<Linear> {
        match op {
            BinaryOp::Add => self.linear(a)?.plus(1, &self.linear(b)?),
            BinaryOp::Sub => self.linear(a)?.plus(-1, &self.linear(b)?),
            BinaryOp::Mul => a.as_int().and_then(|factor| self.linear(b)?.times(factor)),
            _ => None,
        }
    }

    pub fn arithmetic(&self, op: BinaryOp, a: (&Expr, Interval), b: (&Expr, Interval)) -> Interval {
        let range = operate(op, a.1, b.1);
        if self.section == Section::TestingForTheEnd {
            return range;
        }
        let range_of = |atom| match atom {
            Atom::Value(var) => self.value_of(var),
            Atom::Length(var) => self.ranges.length_of_variable(var),
        };
        let sum = self.linear_of(op, a.0, b.0);
        sum.map_or(range, |sum| {
            range.restricted_to(self.here.bounds(&sum, &range_of))
        })
    }

    pub fn record_difference(&mut self, node: NodeId, a: &Expr, b: &Expr) {
        if self.has_converged && a.ty == Type::Int {
            let [a, b] = [a, b].map(|operand| (operand, self.ranges.exact(operand)));
            let difference = self.arithmetic(BinaryOp::Sub, a, b);
            let known = self.ranges.differences.entry(node).or_insert(difference);
            *known = known.hull(difference);
        }
    }
}
