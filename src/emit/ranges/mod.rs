//! Bounds on every integer, so that `a[i]`, `/` and `%` need Python's rules for negative numbers
//! only where such a number may come.

mod analysis;
mod builtins;
mod conditions;
mod knowledge;
mod values;

use std::collections::BTreeMap;

use crate::interval::Interval;

use super::prepare::{Usage, any_type, optional_inputs};
use crate::input::Format;
use crate::lang::Type;
use crate::lang::ir::{Expr, ExprKind, NodeId, Program, VarId};
use rustc_hash::FxHashMap;

pub struct Ranges {
    exprs: FxHashMap<NodeId, Interval>,
    /// All that each integer variable ever holds.
    variables: Vec<Interval>,
}

impl Ranges {
    pub fn analyse(program: &mut Program, usage: &Usage, format: &Format) -> Self {
        program.distinguish_clones();
        analysis::run(program, usage, &input_bounds(format, program))
    }

    pub fn interval(&self, expr: &Expr) -> Interval {
        match expr.kind {
            ExprKind::Int(value) => Interval::point(value.into()),
            ExprKind::Var(var)
                if !self.exprs.contains_key(&expr.id) || self.never_gives_a_value(expr) =>
            {
                self.variable_interval(var)
            }
            _ => self
                .exprs
                .get(&expr.id)
                .map_or(Interval::INT, |it| or_any(*it)),
        }
    }

    pub fn variable_interval(&self, var: VarId) -> Interval {
        or_any(self.variables[var.0])
    }

    pub fn is_natural(&self, expr: &Expr) -> bool {
        self.interval(expr).lo >= 0
    }

    pub fn is_positive(&self, expr: &Expr) -> bool {
        self.interval(expr).lo > 0
    }

    /// Whether this integer expression is never reached, or always fails.
    pub fn never_gives_a_value(&self, expr: &Expr) -> bool {
        self.exprs.get(&expr.id).is_some_and(|it| it.is_empty())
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

/// What the format promises of each input that is an integer, or lists of them.
fn input_bounds(format: &Format, program: &Program) -> BTreeMap<VarId, Interval> {
    let optional = optional_inputs(program);
    let inputs = program.inputs.iter().zip(format.details());
    let integers = inputs.filter(|(_, name)| any_type(&name.ty, &|ty| *ty == Type::Int));
    let bounds = integers.map(|(var, name)| {
        let stated = Interval::clamped(name.range.0.into(), name.range.1.into());
        let unread = if optional.contains(var) {
            Interval::point(0)
        } else {
            Interval::EMPTY
        };
        (*var, stated.hull(unread))
    });
    bounds.collect()
}

fn or_any(interval: Interval) -> Interval {
    if interval.is_empty() {
        Interval::INT
    } else {
        interval
    }
}
