//! Bounds on every integer. Back ends need Python's rules for negative numbers only where such a
//! number may come, and `derive` need not test a branch that can go only one way.

mod conditions;
mod leaves;
mod linear;
mod solver;
mod values;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Usage;
use crate::interval::Interval;
use crate::lang::Type;
use crate::lang::ir::{Expr, ExprKind, MAX_LENGTH, NodeId, Program, StmtKind, VarId, each_stmt};

/// What is promised of a program's input. The default promises nothing.
#[derive(Default)]
pub struct InputBounds {
    pub inputs: BTreeMap<VarId, InputBound>,
    pub most_cases: Option<i128>,
}

pub struct InputBound {
    /// Of each integer in it, at any depth.
    pub integers: Interval,
    /// Of its outermost level.
    pub length: Option<Interval>,
}

#[derive(Default)]
pub struct Ranges {
    /// Of all the integers in an expression's value, as are `variables` for each variable.
    exprs: FxHashMap<NodeId, Interval>,
    variables: Vec<Interval>,
    /// Of the collections that never change.
    lengths: FxHashMap<VarId, Interval>,
    differences: FxHashMap<NodeId, Interval>,
}

impl Ranges {
    /// Clones of one node share their bounds, so [`Program::distinguish_clones`] tightens them.
    pub fn analyse(program: &Program, usage: &Usage, bounds: &InputBounds) -> Self {
        let mut ranges = Self::default();
        let given = bounds
            .inputs
            .iter()
            .filter(|(var, _)| program[**var].is_constant());
        (ranges.lengths).extend(given.filter_map(|(var, bound)| Some((*var, bound.length?))));
        for body in program.bodies() {
            each_stmt(body, &mut |stmt| match &stmt.kind {
                StmtKind::Let(var, Some(value)) if program[*var].is_constant() => {
                    ranges.lengths.insert(*var, ranges.length(value));
                }
                _ => {}
            });
        }
        solver::solve(program, usage, bounds, ranges)
    }

    /// Of an `Int`; never empty.
    pub fn interval(&self, expr: &Expr) -> Interval {
        let known = self.exprs.get(&expr.id).filter(|it| !it.is_empty());
        match (&expr.kind, known) {
            _ if expr.ty != Type::Int => Interval::INT,
            (&ExprKind::Int(value), _) => Interval::point(value.into()),
            (_, Some(known)) => *known,
            (ExprKind::Var(var), None) => self.variable_interval(*var),
            (_, None) => Interval::INT,
        }
    }

    /// Of all that a variable ever holds; never empty.
    pub fn variable_interval(&self, var: VarId) -> Interval {
        let known = self.variables.get(var.0).filter(|it| !it.is_empty());
        known.copied().unwrap_or(Interval::INT)
    }

    /// Of all the integers in a value of any type. Empty if none is ever computed.
    pub fn integers(&self, expr: &Expr) -> Interval {
        self.exprs.get(&expr.id).copied().unwrap_or(Interval::INT)
    }

    pub fn length(&self, collection: &Expr) -> Interval {
        match &collection.kind {
            ExprKind::Collection(items) => Interval::point(items.len() as i128),
            ExprKind::Str(text) if text.is_ascii() => Interval::point(text.len() as i128),
            ExprKind::Var(var) => self.length_of_variable(*var),
            _ => ANY_LENGTH,
        }
    }

    fn length_of_variable(&self, var: VarId) -> Interval {
        self.lengths.get(&var).copied().unwrap_or(ANY_LENGTH)
    }

    /// The first operand less the second, of a comparison, `min`, `max`, `//` or `%` of `Int`s; or
    /// `stop - start`, of a `ForRange`. Empty if it is never reached.
    pub fn difference(&self, node: NodeId) -> Interval {
        self.differences
            .get(&node)
            .copied()
            .unwrap_or(Interval::INT)
    }

    pub fn is_natural(&self, expr: &Expr) -> bool {
        self.interval(expr).lo >= 0
    }

    pub fn is_positive(&self, expr: &Expr) -> bool {
        self.interval(expr).lo > 0
    }

    /// Whether this integer expression is never reached, or always fails.
    pub fn never_gives_a_value(&self, expr: &Expr) -> bool {
        expr.ty == Type::Int && self.integers(expr).is_empty()
    }

    /// Whether `a * b % m` is right as it stands, in a language whose `%` truncates.
    pub fn is_plain_mul_mod(&self, args: &[Expr]) -> bool {
        let fits = self.interval(&args[0]).hi * self.interval(&args[1]).hi <= i128::from(i64::MAX);
        fits && self.is_natural(&args[0]) && self.is_natural(&args[1]) && self.is_positive(&args[2])
    }

    /// Whether every value converts to a float without rounding.
    pub fn fits_a_float(&self, expr: &Expr) -> bool {
        self.interval(expr)
            .within(Interval::clamped(-(1 << 53), 1 << 53))
    }
}

const ANY_LENGTH: Interval = Interval::new(0, MAX_LENGTH);

#[cfg(test)]
mod tests;
