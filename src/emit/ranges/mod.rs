//! Bounds on every integer, so that `a[i]`, `/` and `%` need Python's rules for negative numbers
//! only where such a number may come.

mod analysis;
mod builtins;
mod conditions;
mod interval;
mod knowledge;
mod values;

use std::collections::BTreeMap;

pub use interval::Interval;

use super::prepare::{Usage, any_type, optional_inputs};
use crate::input::Format;
use crate::lang::Type;
use crate::lang::ir::{Expr, ExprKind, Program, VarId, each_expr_mut};

pub struct Ranges {
    /// By the number of the expression.
    exprs: Vec<Interval>,
    /// All that each integer variable ever holds.
    variables: Vec<Interval>,
}

impl Ranges {
    /// Numbers the expressions from 1 in their `at`, which is of no further use once a program
    /// has been accepted; a clone of an expression so keeps its bounds.
    pub fn analyse(program: &mut Program, usage: &Usage, format: &Format) -> Self {
        let mut count = 0;
        for body in program.bodies_mut() {
            each_expr_mut(body, &mut |expr| {
                count += 1;
                expr.at.span.start = count;
            });
        }
        analysis::run(
            program,
            usage,
            &input_bounds(format, program),
            count as usize + 1,
        )
    }

    pub fn of(&self, expr: &Expr) -> Interval {
        match expr.kind {
            ExprKind::Int(value) => Interval::exactly(value),
            ExprKind::Var(var) if number(expr) == 0 || self.never_gives_a_value(expr) => {
                self.of_variable(var)
            }
            _ => or_any(self.exprs[number(expr)]),
        }
    }

    pub fn of_variable(&self, var: VarId) -> Interval {
        or_any(self.variables[var.0])
    }

    pub fn is_natural(&self, expr: &Expr) -> bool {
        self.of(expr).low >= 0
    }

    pub fn is_positive(&self, expr: &Expr) -> bool {
        self.of(expr).low > 0
    }

    /// Whether this integer expression is never reached, or always fails.
    pub fn never_gives_a_value(&self, expr: &Expr) -> bool {
        self.exprs[number(expr)].is_empty()
    }

    /// Whether `a * b % m` is right as it stands, in a language whose `%` truncates.
    pub fn is_plain_mul_mod(&self, args: &[Expr]) -> bool {
        let fits = self.of(&args[0]).high * self.of(&args[1]).high <= i128::from(i64::MAX);
        fits && self.is_natural(&args[0]) && self.is_natural(&args[1]) && self.is_positive(&args[2])
    }

    /// Whether every value converts to a float without rounding.
    pub fn fits_a_float(&self, expr: &Expr) -> bool {
        self.of(expr).within(Interval::new(-(1 << 53), 1 << 53))
    }
}

/// What the format promises of each input that is an integer, or lists of them.
fn input_bounds(format: &Format, program: &Program) -> BTreeMap<VarId, Interval> {
    let optional = optional_inputs(program);
    let inputs = program.inputs.iter().zip(format.details());
    let integers = inputs.filter(|(_, name)| any_type(&name.ty, &|ty| *ty == Type::Int));
    let bounds = integers.map(|(var, name)| {
        let stated = match format.is_draft() {
            true => Interval::ANY,
            false => Interval::new(name.range.0.into(), name.range.1.into()),
        };
        let unread = if optional.contains(var) {
            Interval::exactly(0)
        } else {
            Interval::EMPTY
        };
        (*var, stated.join(unread))
    });
    bounds.collect()
}

fn number(expr: &Expr) -> usize {
    expr.at.span.start as usize
}

fn or_any(interval: Interval) -> Interval {
    if interval.is_empty() {
        Interval::ANY
    } else {
        interval
    }
}
