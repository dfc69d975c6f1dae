//! What a condition says of the integers in it, and what follows from that for sums.

use std::mem::take;

use super::analysis::{Analysis, Stage};
use super::builtins::operate;
use super::knowledge::{Atom, Knowledge, Linear};
use crate::interval::Interval;
use crate::lang::Type;
use crate::lang::ir::{BinaryOp, Builtin, CompareOp, Expr, ExprKind, UnaryOp};

impl Analysis<'_> {
    /// Goes on as if the condition holds, and gives what is known if it does not.
    pub fn split(&mut self, condition: &Expr) -> Knowledge {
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
            ExprKind::Compare(op, a, b) if a.ty == Type::Int => {
                let (left, right) = ((&**a, self.eval(a)[0]), (&**b, self.eval(b)[0]));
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
        if self.stage == Stage::TestingForTheEnd {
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
        let below = Interval::at_most(high.1.hi - i128::from(gap));
        let above = Interval::at_least(low.1.lo + i128::from(gap));
        for (expr, bound) in [(low.0, below), (high.0, above)] {
            if let Some(var) = expr.as_var().filter(|var| self.is_followed(*var)) {
                let narrowed = self.value_of(var)[0].restricted_to(bound);
                self.here.values.insert(var, narrowed);
            }
        }
        self.learn_order(self.linear(low.0), gap, self.linear(high.0));
    }

    pub fn learn_order(&mut self, low: Option<Linear>, gap: i64, high: Option<Linear>) {
        let difference = || high?.plus(-1, &low?)?.plus(-gap, &Linear::constant(1));
        difference()
            .into_iter()
            .for_each(|fact| self.here.learn(fact));
    }

    pub fn linear(&self, expr: &Expr) -> Option<Linear> {
        match &expr.kind {
            ExprKind::Int(value) => Some(Linear::constant(*value)),
            ExprKind::Var(var) => self
                .is_followed(*var)
                .then(|| Linear::atom(Atom::Value(*var))),
            ExprKind::Binary(op, a, b) => self.linear_of(*op, a, b),
            ExprKind::Builtin(Builtin::Len, args) => {
                let is_sized = matches!(args[0].ty, Type::List(_) | Type::Str);
                let var = args[0]
                    .as_var()
                    .filter(|var| !self.usage.resized.contains(var))?;
                is_sized.then(|| Linear::atom(Atom::Length(var)))
            }
            _ => None,
        }
    }

    fn linear_of(&self, op: BinaryOp, a: &Expr, b: &Expr) -> Option<Linear> {
        match op {
            BinaryOp::Add => self.linear(a)?.plus(1, &self.linear(b)?),
            BinaryOp::Sub => self.linear(a)?.plus(-1, &self.linear(b)?),
            BinaryOp::Mul => Linear::default().plus(a.as_int()?, &self.linear(b)?),
            _ => None,
        }
    }

    pub fn arithmetic(&self, op: BinaryOp, a: (&Expr, Interval), b: (&Expr, Interval)) -> Interval {
        let range = operate(op, a.1, b.1);
        if range.lo >= 0 || self.stage == Stage::TestingForTheEnd {
            return range;
        }
        let range_of = |atom| match atom {
            Atom::Value(var) => self.value_of(var)[0],
            Atom::Length(_) => Interval::NATURAL,
        };
        let sum = self.linear_of(op, a.0, b.0);
        let least = sum.and_then(|sum| self.here.least(&sum, &range_of));
        least.map_or(range, |least| {
            range.restricted_to(Interval::at_least(least))
        })
    }
}
