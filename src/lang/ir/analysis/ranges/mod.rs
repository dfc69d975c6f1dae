//! Bounds on every number and length. They prove that 64 bits suffice, back ends need Python's rules
//! for negative numbers only where such a number may come, and `derive` need not test a branch that can go only one way.

mod conditions;
mod growth;
mod linear;
mod solver;
mod statements;
mod tokens;
mod values;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{Shape, Shapes, Usage};
use crate::interval::Interval;
use crate::lang::Type;
use crate::lang::ir::{Expr, ExprKind, MAX_LENGTH, NodeId, Program, StmtKind, VarId, each_stmt};

/// What is promised of a program's input. The default promises nothing.
#[derive(Default)]
pub struct InputBounds {
    pub inputs: BTreeMap<VarId, InputBound>,
    pub most_cases: Option<i128>,
    /// For a program that reads for itself: no run of digits in its input is a greater number.
    pub greatest_token: Option<i128>,
    /// The program is a definition, which need not end in any real time on such inputs.
    pub is_imagined: bool,
}

pub struct InputBound {
    /// Of each integer in it, at any depth.
    pub integers: Interval,
    /// Of its outermost level.
    pub length: Option<Interval>,
    /// The same, if a list may be shorter while it is being read.
    pub longest: Option<i128>,
    /// Of each string in it.
    pub longest_text: Option<i128>,
}

#[derive(Default)]
pub struct Ranges {
    pub shapes: Shapes,
    /// Of a number, or of a collection's length. For a `Number`, it is of the ints alone.
    exprs: FxHashMap<NodeId, Interval>,
    /// The same for all that each shape ever holds.
    summaries: Vec<Interval>,
    variable_count: usize,
    /// Of the collections that never change.
    lengths: FxHashMap<VarId, Interval>,
    differences: FxHashMap<NodeId, Interval>,
    /// The strings that only ever hold a piece of the input, and the range of any int in one.
    tokens: Option<(Vec<bool>, Interval)>,
}

impl Ranges {
    /// Whether a code is surely that of an ASCII character. The library makes no others.
    pub fn is_ascii(&self, code: &Expr) -> bool {
        !code.at.is_in_spec() || self.exact(code).within(Interval::new(0, 127))
    }
    /// Every integer in this is a float.
    pub const EXACT_FLOATS: Interval = Interval::new(-(1 << 53), 1 << 53);
    /// Clones of one node share their bounds, so [`Program::distinguish_clones`] tightens them.
    pub fn analyse(program: &Program, usage: &Usage, bounds: &InputBounds) -> Self {
        let mut ranges = Self {
            shapes: Shapes::of(program),
            variable_count: program.variables.len(),
            ..Self::default()
        };
        let of_tokens = |most: i128| {
            (
                tokens::pieces_of_input(program, &ranges.shapes),
                Interval::new(-most, most),
            )
        };
        ranges.tokens = bounds.greatest_token.map(of_tokens);
        let given = bounds
            .inputs
            .iter()
            .filter(|(var, _)| program[**var].is_constant());
        (ranges.lengths).extend(given.filter_map(|(var, bound)| Some((*var, bound.length?))));
        for body in program.bodies() {
            each_stmt(body, &mut |stmt| match &stmt.kind {
                StmtKind::Let(var, Some(value)) if program[*var].is_constant() => {
                    (ranges.lengths).extend(ranges.fixed_length(value).map(|it| (*var, it)));
                }
                _ => {}
            });
        }
        solver::solve(program, usage, bounds, ranges)
    }

    /// Of an `Int` that has 64 bits; never empty.
    pub fn interval(&self, expr: &Expr) -> Interval {
        match (&expr.kind, self.exprs.get(&expr.id)) {
            _ if expr.ty != Type::Int => Interval::INT,
            (&ExprKind::Int(value), _) => Interval::point(value.into()),
            (_, Some(known)) => in_a_word(*known),
            (ExprKind::Var(var), None) => self.variable_interval(*var),
            (_, None) => Interval::INT,
        }
    }

    /// Of a number of any type and size. Empty if none is ever computed.
    pub fn exact(&self, expr: &Expr) -> Interval {
        self.exprs.get(&expr.id).copied().unwrap_or(Interval::ANY)
    }

    /// Of the new value, in a statement that is an `Update`.
    pub fn update(&self, stmt: NodeId) -> Interval {
        self.exprs.get(&stmt).copied().unwrap_or(Interval::ANY)
    }

    pub fn summary(&self, shape: Shape) -> Interval {
        self.summaries[shape.0]
    }

    /// Of all that a variable ever holds; never empty.
    pub fn variable_interval(&self, var: VarId) -> Interval {
        match var.0 < self.variable_count {
            true => in_a_word(self.summary(self.shapes.variable(var))),
            false => Interval::INT,
        }
    }

    /// Of all the integers in a value of any type. Empty if none is ever computed.
    pub fn integers(&self, expr: &Expr) -> Interval {
        let Some(shape) = self.shapes.node(expr.id).filter(|_| expr.ty != Type::Int) else {
            return self.exact(expr);
        };
        let parts = self.shapes.within(shape).into_iter().map(|it| it.0);
        let integers = parts.filter(|&it| self.shapes.ty(it).is_integer());
        integers.fold(Interval::EMPTY, |all, it| all.hull(self.summary(it)))
    }

    pub fn length(&self, collection: &Expr) -> Interval {
        let most = || Interval::new(0, self.exact(collection).hi.clamp(0, MAX_LENGTH));
        self.fixed_length(collection).unwrap_or_else(most)
    }

    fn fixed_length(&self, collection: &Expr) -> Option<Interval> {
        match &collection.kind {
            ExprKind::Collection(items) => Some(Interval::point(items.len() as i128)),
            ExprKind::Str(text) => Some(Interval::point(text.chars().count() as i128)),
            ExprKind::Var(var) => self.lengths.get(var).copied(),
            _ => None,
        }
    }

    fn length_of_variable(&self, var: VarId) -> Interval {
        let most = || Interval::new(0, self.summary(self.shapes.variable(var)).hi.max(0));
        self.lengths.get(&var).copied().unwrap_or_else(most)
    }

    /// The first operand less the second, of a comparison, `min`, `max`, `//` or `%` of `Int`s; or
    /// `stop - start`, of a `ForRange`. Empty if it is never reached.
    pub fn difference(&self, node: NodeId) -> Interval {
        self.differences
            .get(&node)
            .copied()
            .unwrap_or(Interval::ANY)
    }

    pub fn is_natural(&self, expr: &Expr) -> bool {
        self.interval(expr).lo >= 0
    }

    pub fn is_positive(&self, expr: &Expr) -> bool {
        self.interval(expr).lo > 0
    }

    /// Whether this integer expression is never reached, or always fails.
    pub fn never_gives_a_value(&self, expr: &Expr) -> bool {
        expr.ty == Type::Int && self.exact(expr).restricted_to(Interval::INT).is_empty()
    }

    /// Whether `a * b % m` is right as it stands, in a language whose `%` truncates.
    pub fn is_plain_mul_mod(&self, args: &[Expr]) -> bool {
        let fits = self.interval(&args[0]).hi * self.interval(&args[1]).hi <= i128::from(i64::MAX);
        fits && self.is_natural(&args[0]) && self.is_natural(&args[1]) && self.is_positive(&args[2])
    }

    /// Whether every value converts to a float without rounding.
    pub fn fits_a_float(&self, expr: &Expr) -> bool {
        self.interval(expr).within(Self::EXACT_FLOATS)
    }
}

const ANY_LENGTH: Interval = Interval::new(0, MAX_LENGTH);

fn in_a_word(range: Interval) -> Interval {
    let part = range.restricted_to(Interval::INT);
    if part.is_empty() { Interval::INT } else { part }
}

#[cfg(test)]
mod tests;
